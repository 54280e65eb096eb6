//! Reading each service's list of models.

use fermi::today::{Barrier, LiveModel};
use serde_json::Value;

const LONGEST_LABEL: usize = 80;

pub(super) fn words(value: &Value) -> Option<String> {
    let text = value.as_str()?.trim().chars().filter(|c| !c.is_control()).take(LONGEST_LABEL);
    Some(text.collect()).filter(|text: &String| !text.is_empty())
}

pub(super) fn size(value: &Value) -> Option<u64> {
    value.as_u64().filter(|tokens| (1..1 << 32).contains(tokens))
}

pub(super) fn has(list: &Value, item: &str) -> bool {
    list.as_array().is_some_and(|list| list.iter().any(|own| own == item))
}

fn is_filled(list: &Value) -> bool {
    list.as_array().is_some_and(|list| !list.is_empty())
}

fn id(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub(super) fn chatgpt(items: &[Value]) -> Vec<LiveModel> {
    let read = |item: &Value| LiveModel {
        id: id(&item["slug"]),
        label: words(&item["display_name"]),
        context: size(&item["context_window"]),
        images: has(&item["input_modalities"], "image"),
        thinks: is_filled(&item["supported_reasoning_levels"]),
        is_hidden: item["visibility"].as_str().is_some_and(|visibility| visibility != "list"),
        is_passing: item["upgrade"]["model"].is_string(),
        successor: words(&item["upgrade"]["model"]),
        rank: item["priority"].as_i64(),
        ..LiveModel::default()
    };
    items.iter().map(read).collect()
}

pub(super) fn copilot(items: &[Value]) -> Vec<LiveModel> {
    // On plans that leave the choice to Copilot no model is in the picker, though some may answer.
    let has_picker = items.iter().any(|item| item["model_picker_enabled"] == true);
    let read = |item: &Value| {
        let (limits, supports) = (&item["capabilities"]["limits"], &item["capabilities"]["supports"]);
        let (id, policy) = (id(&item["id"]), item["policy"]["state"].as_str());
        let endpoint = if id.starts_with("claude") { "/v1/messages" } else { "/responses" };
        let barrier = match policy {
            _ if !has(&item["supported_endpoints"], endpoint) => Some(Barrier::Protocol),
            _ if supports["tool_calls"] != true => Some(Barrier::NoTools),
            Some("disabled" | "unconfigured") => Some(Barrier::SwitchedOff),
            _ => None,
        };
        let is_offered =
            if has_picker { item["model_picker_enabled"] == true } else { policy == Some("enabled") };
        let signals = ["is_chat_default", "is_chat_fallback"];
        LiveModel {
            id,
            label: words(&item["name"]),
            // Fermi sets nothing aside for the reply, so its context is what may be sent.
            context: size(&limits["max_prompt_tokens"]).or(size(&limits["max_context_window_tokens"])),
            max_output: size(&limits["max_output_tokens"]),
            images: supports["vision"] == true,
            thinks: is_filled(&supports["reasoning_effort"]) || supports["adaptive_thinking"] == true,
            is_hidden: !is_offered || item["capabilities"]["type"] != "chat",
            is_passing: item["preview"] == true,
            barrier,
            rank: (0..).zip(signals).find(|(_, signal)| item[signal] == true).map(|(rank, _)| rank),
            ..LiveModel::default()
        }
    };
    items.iter().map(read).collect()
}

/// The list is newest first. The middle line suits most work, so it comes before the others.
pub(super) fn anthropic(items: &[Value]) -> Vec<LiveModel> {
    let is_supported = |capability: &Value| *capability == true || capability["supported"] == true;
    let read = |(index, item): (i64, &Value)| {
        let (id, capabilities) = (id(&item["id"]), &item["capabilities"]);
        let is_middle = item["line"].as_str().unwrap_or(&id).contains("sonnet");
        LiveModel {
            label: words(&item["display_name"]),
            context: size(&item["max_input_tokens"]),
            max_output: size(&item["max_tokens"]),
            images: is_supported(&capabilities["image_input"]),
            thinks: is_supported(&capabilities["thinking"]) || is_filled(&capabilities["thinking"]["types"]),
            is_passing: item["lifecycle"].as_str().is_some_and(|stage| stage != "active"),
            rank: Some(if is_middle { index } else { index + items.len() as i64 }),
            id,
            ..LiveModel::default()
        }
    };
    (0..).zip(items).map(read).collect()
}

/// The list is most used first.
pub(super) fn openrouter(items: &[Value]) -> Vec<LiveModel> {
    let read = |(rank, item): (i64, &Value)| LiveModel {
        id: id(&item["id"]),
        label: words(&item["name"]),
        context: size(&item["context_length"]),
        max_output: size(&item["top_provider"]["max_completion_tokens"]),
        images: has(&item["architecture"]["input_modalities"], "image"),
        thinks: is_filled(&item["reasoning"]["supported_efforts"]),
        // Free variants allow too few requests for an agent to start on.
        is_passing: !item["expiration_date"].is_null() || id(&item["id"]).ends_with(":free"),
        rank: Some(rank),
        ..LiveModel::default()
    };
    (0..).zip(items).map(read).collect()
}

/// A list in OpenAI's form, with whatever its service adds.
pub(super) fn plain(items: &[Value]) -> Vec<LiveModel> {
    let read = |item: &Value| LiveModel {
        id: id(&item["id"]),
        label: words(&item["name"]).or(words(&item["display_name"])),
        context: size(&item["context_window"]).or(size(&item["context_length"])),
        max_output: size(&item["max_output_tokens"]),
        images: has(&item["input_modalities"], "image") || item["supports_image_in"] == true,
        thinks: is_filled(&item["effort"]["supported_levels"]) || item["supports_reasoning"] == true,
        ..LiveModel::default()
    };
    items.iter().map(read).collect()
}

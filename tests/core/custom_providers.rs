//! Providers that the user describes: their ids, their form, and what names their models.

use changes::Change;
use fermi::report::Startup;
use serde_json::{Value, json};

use crate::support::*;

const AGENT: &str = "~/.fermi/agent_templates/w/agent.yaml";
const URL: &str = "https://llm.example/v1";

fn model(id: &str, context: u64) -> Value {
    json!({ "id": id, "context_length": context, "multimodal": false, "thinking_levels": [], "web_search": false })
}

fn add(label: &str, models: Value) -> Change {
    let now = json!({ "label": label, "base_url": URL, "protocol": "openai-chat", "models": models });
    change!("provider", "save_endpoint", "now": now, "pasted": "")
}

/// The form of the provider `id`, saved after `change`.
fn edit(sandbox: &Sandbox, id: &str, change: impl FnOnce(&mut Value)) -> Change {
    let was = json!(sandbox.report().providers.get(id).unwrap().endpoint);
    let mut now = was.clone();
    change(&mut now);
    change!("provider", "save_endpoint", "id": id, "was": was, "now": now, "pasted": "")
}

fn naming_everywhere(name: &str) -> Sandbox {
    let entry =
        json!({ "provider": "mine", "selection_key": name, "model_id": name, "thinking_level": "none" });
    let models = json!([model("tiny", 8192), model("lagre", 200_000), model("other", 200_000)]);
    let named = json!({
        "default_model": format!("mine:{name}"), "model_tiers": { "high": entry }, "agent_models": { "worker": entry },
    });
    let mut global = named.clone();
    global["providers"] = json!({ "mine": { "base_url": URL, "models": models } });
    let saved = json!({ "config_name": "runtime-mine-x", "provider": "mine", "selection_key": name, "model_id": name });
    Sandbox::ready(global)
        .with(PRIVATE, named.to_string())
        .with(SELECTION, saved.to_string())
        .with(AGENT, format!("type: agent\nmodel: mine:{name} # mine\nmax_tool_rounds: 100\n"))
}

#[test]
fn all_that_names_a_corrected_or_removed_model_follows_and_fermi_starts_after_each_step() {
    type Edit = fn(&mut Value);
    let cases: [(Edit, &str); 3] = [
        (|now| now["models"][1]["id"] = "big".into(), "big"),
        (|now| drop(now["models"].as_array_mut().unwrap().remove(1)), "other"),
        (|now| now["models"] = json!([model("other", 200_000), model("large", 200_000)]), "large"),
    ];
    for (change, heir) in cases {
        let sandbox = naming_everywhere("lagre");
        let (before, report) = (sandbox.fermi_files(), sandbox.report());
        let (change, mut draft) = (edit(&sandbox, "mine", change), draft_of(&report));
        change.plan(&mut draft).unwrap();
        assert_starts_after_each_step(&report.snapshot, &draft);
        sandbox.apply(change);
        for file in [SETTINGS, PRIVATE, SELECTION, AGENT] {
            let text = sandbox.read(file);
            assert!(!text.contains("lagre") && text.contains(&format!("mine:{heir}")), "{text}");
        }
        assert_eq!(sandbox.effective()["model_tiers"]["high"]["model_id"], heir);
        assert_eq!(sandbox.effective()["model"], format!("mine:{heir}"));
        sandbox.undo();
        assert!(sandbox.fermi_files() == before);
    }
}

#[test]
fn other_models_and_shared_files_are_left_alone_and_the_project_is_named() {
    let shared = r#"{"default_model": "mine:lagre"}"#;
    let sandbox = naming_everywhere("other").with(SHARED, shared);
    let untouched = || [PRIVATE, SELECTION, AGENT, SHARED].map(|file| sandbox.read(file));
    let before = untouched();
    let names_project = |index: usize| {
        let change = edit(&sandbox, "mine", |now| now["models"][index]["id"] = format!("new-{index}").into());
        sandbox.apply(change).cautions.iter().any(|caution| caution.key == "effect.project_refers")
    };
    assert_eq!([names_project(0), names_project(1)], [false, true]);
    assert_eq!(untouched(), before);
}

#[test]
fn an_id_depends_on_the_name_alone() {
    let names = ["硅基流动", "公司 API", "个人 API", "火山", "My LLM", "OpenAI"];
    let ids = |order: Vec<&str>| {
        let sandbox = Sandbox::empty();
        for name in order {
            sandbox.apply(add(name, json!([model("m", 65536)])));
        }
        let report = sandbox.report();
        names.map(|name| report.providers.listed().find(|own| own.name == name).unwrap().id.clone())
    };
    assert_eq!(ids(names.into()), ids(names.into_iter().rev().collect()));
}

#[test]
fn names_and_model_ids_are_unique() {
    let (sandbox, models) = (Sandbox::ready(json!({})), || json!([model("m", 65536)]));
    sandbox.apply(add("火山", models()));
    sandbox.apply(add("My LLM", models()));
    assert_eq!(sandbox.refuses(add(" 火山", models())), "name_taken");
    assert_eq!(sandbox.refuses(add("my-llm", models())), "name_alike");
    assert_eq!(sandbox.refuses(edit(&sandbox, "my-llm", |now| now["label"] = "火山".into())), "name_taken");
    assert_eq!(sandbox.refuses(add("Two", json!([model("m", 65536), model("m ", 65536)]))), "model_twice");
}

#[test]
fn a_reply_size_of_ours_follows_the_context_and_the_users_own_stays() {
    let sandbox = Sandbox::empty();
    let mut own = model("own", 65536);
    own["max_output_tokens"] = 4000.into();
    let mut found = model("found", 128_000);
    found["max_output_tokens"] = 32_000.into();
    sandbox.apply(add("Mine", json!([found, own])));
    sandbox.apply(edit(&sandbox, "mine", |now| {
        for index in 0..2 {
            now["models"][index]["context_length"] = 32_000.into();
        }
        now["base_url"] = "https://llm.example/x/v1/messages".into();
    }));
    let entry = &sandbox.json(SETTINGS)["providers"]["mine"];
    assert_eq!([0, 1].map(|index| &entry["models"][index]["max_output_tokens"]), [8000, 4000]);
    assert_eq!([&entry["base_url"], &entry["protocol"]], ["https://llm.example/x", "anthropic"]);
    assert_eq!(sandbox.problems(), [""; 0]);
}

/// Each row is what Fermi 0.3.15 sent with `thinking_level` set to low.
#[test]
fn the_thinking_shown_is_what_fermi_sends() {
    for (provider, protocol, id, levels, sent) in [
        ("mine", "openai-chat", "gpt-5.4", json!([]), "high"),
        ("ollama", "openai-chat", "gpt-5.4", json!([]), "high"),
        ("mine", "openai-chat", "z", json!(["off", "on"]), "high"),
        ("mine", "openai-chat", "z", json!([]), "none"),
        ("mine", "anthropic", "claude-opus-4-6", json!([]), "low"),
        ("mine", "anthropic", "z", json!(["off", "on"]), "high"),
    ] {
        let entry = json!({ "base_url": URL, "protocol": protocol, "models": [{ "id": id, "thinking_levels": levels }] });
        let settings =
            json!({ "providers": { provider: entry }, "default_model": null, "thinking_level": "low" });
        let sandbox = Sandbox::ready(settings);
        let window = sandbox.window();
        assert_eq!(window.get("frame")["level"]["key"], format!("level.{sent}"), "{protocol} {id}");
        let choices = &window.call("models", json!({ "layer": "global" }))["levels"];
        assert_eq!(*choices != json!([]), sent == "low");
    }
}

#[test]
fn a_catalogue_model_of_unknown_context_is_replaced_by_one_of_its_own_provider() {
    let providers = json!({ "copilot": { "api_key_env": "ANTHROPIC_API_KEY" } });
    let sandbox = Sandbox::ready(json!({ "providers": providers, "default_model": "copilot:gpt-5-mini" }));
    sandbox.repair("context_unknown");
    assert!(sandbox.effective()["model"].as_str().unwrap().starts_with("copilot:"));
    assert_eq!(sandbox.problems(), [""; 0]);
}

#[test]
fn a_key_in_the_projects_development_file_is_enough_to_start() {
    let sandbox = Sandbox::ready(json!({})).with(ENV, "");
    assert_eq!(sandbox.report().startup, Startup::Crash);
    sandbox.write("project/.env.development", format!("ANTHROPIC_API_KEY={KEY}\n"));
    assert_eq!(sandbox.report().startup, Startup::Ready);
}

/// Each row is what `fermi --server` 0.3.15 did.
#[test]
fn the_editor_breaks_on_providers_that_are_not_in_use() {
    let good = json!({ "base_url": URL, "model": "m" });
    for (fields, is_first, expected) in [
        (json!({ "api_key": 5 }), true, Some("editor_first_malformed")),
        (json!({ "base_url": 5 }), true, Some("editor_first_malformed")),
        (json!({ "api_key": "" }), true, Some("editor_lists_nothing")),
        (
            json!({ "models": [{ "id": "y" }, { "id": "x", "context_length": "9" }] }),
            true,
            Some("editor_lists_nothing"),
        ),
        (json!({ "models": [{ "id": "x", "max_output_tokens": "3" }] }), false, Some("editor_lists_nothing")),
        (json!({}), true, None),
    ] {
        let odd = with_fields(good.clone(), fields.clone());
        let providers =
            if is_first { json!({ "odd": odd, "good": good }) } else { json!({ "good": good, "odd": odd }) };
        let sandbox = Sandbox::ready(json!({ "providers": providers, "default_model": "good:m" }));
        let found = sandbox.problems().into_iter().find(|code| code.starts_with("editor_"));
        assert_eq!((found.as_deref(), sandbox.report().startup), (expected, Startup::Ready), "{fields}");
    }
}

//! What the files say, and what Fermi makes of them in each project.
//!
//! The layering is worked out here, apart from the product's. Only whether Fermi starts, and on which model and
//! level, comes from a fresh `Report`, which the recorded cases hold to the real Fermi.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use fermi::report::Startup;
use fermi::{Layout, Report, Shell, ShellState, Snapshot};
use files::jsonc::{self, entries, plain};
use files::yaml;
use serde_json::{Value, json};

use super::home::{Files, Home, Place, VIEWS, View};
use crate::sandbox::ENV;

/// By names such as `theme_mode`, `mcp_servers.wiki`, `hooks.audit` and `rules.deny curl (bash)`.
pub type Items = BTreeMap<String, Value>;

const BY_KEY: [&str; 5] = ["mcp_servers", "model_tiers", "agent_models", "providers", "summarize_hint"];
const GLOBAL_ONLY: [&str; 4] = ["providers", "diff_display", "copy_on_select", "auto_update"];

/// Keys that count only through `model`, `level` and which skills load.
pub const INDIRECT: [&str; 3] = ["default_model", "thinking_level", "disabled_skills"];

pub struct Loaded {
    /// Without what is switched off.
    pub items: Items,
    pub starts: bool,
    pub model_label: String,
    pub problems: Vec<String>,
}

pub struct State {
    pub files: Files,
    pub written: BTreeMap<Place, Items>,
    pub loaded: BTreeMap<View, Loaded>,
}

/// The family of an item, and its name within it.
pub fn split(item: &str) -> (&str, &str) {
    item.split_once('.').unwrap_or((item, item))
}

pub fn rule_item(action: &Value, tool: &Value, pattern: &Value) -> String {
    format!("rules.{} {} ({})", plain(action), plain(pattern), plain(tool))
}

pub fn parsed(path: &Path, text: &str) -> Option<Value> {
    jsonc::parse_object(text, path.ends_with("settings.json")).ok()
}

impl State {
    pub fn load(home: &Home, files: Files) -> Self {
        let written = Place::all().into_iter().map(|place| (place, written(home, &files, place))).collect();
        let loaded = VIEWS.into_iter().map(|view| (view, loaded(home, &written, view))).collect();
        Self { files, written, loaded }
    }

    /// Null if it is not there.
    pub fn at(&self, place: Place, item: &str) -> &Value {
        self.written[&place].get(item).unwrap_or(&Value::Null)
    }

    /// Null if Fermi does not load it.
    pub fn used(&self, view: View, item: &str) -> &Value {
        self.loaded[&view].items.get(item).unwrap_or(&Value::Null)
    }

    /// The items, in any place, whose value holds `text`.
    pub fn mentioning(&self, text: &str) -> Vec<String> {
        let all = self.written.values().flatten();
        all.filter(|(_, value)| value.to_string().contains(text)).map(|(item, _)| item.clone()).collect()
    }
}

/// Whether an entry is there only to switch off the one below it.
pub fn is_off_marker(value: &Value) -> bool {
    value["disabled"] == true && (value["command"].is_null() || value["command"] == "true")
}

fn written(home: &Home, files: &Files, place: Place) -> Items {
    let json = |path: &Path| files.get(path).and_then(|text| parsed(path, text)).unwrap_or_default();
    let mut items = Items::new();
    for (key, value) in entries(&json(&home.settings(place))) {
        if BY_KEY.contains(&key.as_str()) {
            items.extend(entries(value).map(|(name, entry)| (format!("{key}.{name}"), entry.clone())));
        } else {
            items.insert(key.clone(), value.clone());
        }
    }
    for rule in json(&home.rules(place))["rules"].as_array().into_iter().flatten() {
        items.insert(rule_item(&rule["action"], &rule["tool"], &rule["pattern"]), true.into());
    }
    if let Some(text) = home.memory(place).and_then(|path| files.get(&path)) {
        items.insert(format!("memory.{}", place.layer()), text.as_str().into());
    }
    if place == Place::Global {
        let lines = files.get(&home.sandbox.path(ENV)).into_iter().flat_map(|text| text.lines());
        for (name, value) in lines.filter_map(|line| line.split_once('=')) {
            items.insert(format!("env.{name}"), value.trim_matches('"').into());
        }
    }
    let root = home.root(place);
    for (path, text) in files {
        let folder = path.parent().unwrap();
        let Some(family) = folder.parent().filter(|family| family.parent() == Some(&root)) else { continue };
        let (family, mut value) = match [family, path].map(|path| path.file_name().unwrap().to_str().unwrap())
        {
            ["hooks", "hook.json"] => ("hooks", json(path)),
            ["skills", "SKILL.md"] => ("skills", skill(text)),
            ["agent_templates", "agent.yaml"] => ("agents", agent(files, folder, text)),
            _ => continue,
        };
        let name = value.as_object_mut().and_then(|fields| fields.remove("name"));
        let name =
            name.map_or_else(|| folder.file_name().unwrap().to_string_lossy().into(), |name| plain(&name));
        items.insert(format!("{family}.{name}"), value);
    }
    for fields in items.values_mut().filter_map(Value::as_object_mut) {
        fields.retain(|field, value| field != "disabled" || *value != false);
    }
    items
}

fn skill(text: &str) -> Value {
    let (head, body) = text.trim_start_matches("---").split_once("\n---").unwrap_or(("", text));
    let mut fields = yaml::parse(head).unwrap_or_default();
    fields["body"] = body.trim().into();
    fields
}

fn agent(files: &Files, folder: &Path, text: &str) -> Value {
    let mut fields = yaml::parse(text).unwrap_or_default();
    if let Some(prompt) = files.get(&folder.join(plain(&fields["system_prompt_file"]))) {
        fields["system_prompt"] = prompt.as_str().into();
    }
    let knowledge = folder.join("knowledge");
    fields["knowledge"] = files.keys().filter(|path| path.starts_with(&knowledge)).count().into();
    fields
}

fn loaded(home: &Home, written: &BTreeMap<Place, Items>, view: View) -> Loaded {
    let defaults = json!({
        "permission_mode": "reversible", "context_budget_percent": 100, "theme_mode": "auto",
        "sub_agent_inherit_mcp": true, "sub_agent_inherit_hooks": true, "summarize_hint.enabled": true,
        "summarize_hint.level1": 50, "summarize_hint.level2": 75, "diff_display": "compact",
        "copy_on_select": true, "auto_update": true,
    });
    let mut items: Items = entries(&defaults).map(|(key, value)| (key.clone(), value.clone())).collect();
    for place in Place::seen_from(view) {
        let is_read = |family| match place {
            Place::Global => true,
            Place::Private(_) if family == "agents" => false,
            _ => !GLOBAL_ONLY.contains(&family),
        };
        let read = written[&place].iter().filter(|(item, _)| is_read(split(item).0));
        items.extend(read.map(|(item, value)| (item.clone(), value.clone())));
    }
    for name in items.get("disabled_skills").map(jsonc::strings).unwrap_or_default() {
        items.remove(&format!("skills.{name}"));
    }
    items.retain(|item, value| !INDIRECT.contains(&item.as_str()) && value["disabled"] != true);
    for value in items.values_mut().filter_map(Value::as_object_mut) {
        for own in
            value.get_mut("env").and_then(Value::as_object_mut).into_iter().flat_map(|env| env.values_mut())
        {
            if let Some(name) = plain(own).strip_prefix("${").and_then(|rest| rest.strip_suffix('}')) {
                *own = written[&Place::Global].get(&format!("env.{name}")).cloned().unwrap_or_default();
            }
        }
    }

    let layout =
        Layout::new(&home.sandbox.home, view.map(|project| home.project(project)).as_deref()).unwrap();
    let shell = Shell::new(home.sandbox.env.clone(), ShellState::Known);
    let report = Report::resolve(Snapshot::new(layout, Arc::new(shell)));
    let model = report.in_use.model.as_ref();
    if let Some(model) = model {
        items.insert("model".into(), model.name.as_str().into());
        items.insert("level".into(), report.in_use.level.as_str().into());
    }
    Loaded {
        items,
        starts: report.startup == Startup::Ready,
        model_label: model.map(|model| model.label.clone()).unwrap_or_default(),
        problems: report.problems.iter().map(|problem| problem.id.clone()).collect(),
    }
}

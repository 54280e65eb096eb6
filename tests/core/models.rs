//! What the user picks is what Fermi starts with.

use changes::{Change, Config};
use fermi::Layout;
use serde_json::json;

use crate::support::*;

const SAVED: &str = r#"{"config_name": "anthropic:claude-opus-4-6", "provider": "anthropic", "model_id": "claude-opus-4-6", "thinking_level": "max"}"#;

fn pick(layer: &str, key: &str, model: &str) -> Change {
    change!("model", "pick", "key": key, "layer": layer, "name": format!("anthropic:{model}"))
}

#[test]
fn a_pick_for_all_projects_goes_to_the_selection_so_that_fermis_own_picker_keeps_working() {
    let sandbox = Sandbox::ready(json!({ "default_model": null })).with(SELECTION, SAVED);
    sandbox.apply(pick("global", "default_model", "claude-sonnet-4-6-1m"));
    let expected = json!({ "config_name": "anthropic:claude-sonnet-4-6-1m", "provider": "anthropic", "model_id": "claude-sonnet-4-6", "selection_key": "claude-sonnet-4-6-1m", "thinking_level": "high" });
    assert_eq!((sandbox.json(SELECTION), sandbox.json(SETTINGS).get("default_model")), (expected, None));
}

#[test]
fn a_projects_level_counts_and_other_projects_keep_theirs() {
    let sandbox = Sandbox::ready(json!({ "thinking_level": "medium" })).with(SELECTION, SAVED);
    sandbox.apply(set("project", "thinking_level", "low"));
    assert_eq!(sandbox.effective()["thinking_level"], "low");
    let elsewhere =
        Config::open(Layout::new(&sandbox.home, None).unwrap(), Default::default(), &sandbox.root);
    assert_eq!(elsewhere.report().in_use.level, "max");
}

#[test]
fn only_the_levels_that_the_model_has_can_be_set() {
    let sandbox = Sandbox::ready(json!({}));
    assert_eq!(sandbox.refuses(set("global", "thinking_level", "xhigh")), "bad_value");
    assert_eq!(sandbox.refuses(set("global", "default_model", "claude-opus-4-6")), "unknown_model");
    sandbox.apply(set("global", "thinking_level", "max"));
    sandbox.apply(pick("global", "default_model", "claude-haiku-4-5"));
    assert!(sandbox.problems().is_empty());
}

#[test]
fn tiers_and_pins_get_a_level_that_a_sub_agent_may_have() {
    let sandbox = Sandbox::ready(json!({}));
    sandbox.apply(pick("private", "agent_models.worker", "claude-opus-4-6-1m"));
    let entry = json!({ "provider": "anthropic", "selection_key": "claude-opus-4-6-1m", "model_id": "claude-opus-4-6", "thinking_level": "high" });
    assert_eq!(sandbox.json(PRIVATE), json!({ "agent_models": { "worker": entry } }));
    let mut unthinking = entry.clone();
    unthinking["thinking_level"] = "off".into();
    assert_eq!(sandbox.refuses(set("global", "model_tiers.low", unthinking)), "bad_entry");
    assert_eq!(sandbox.refuses(set("global", "model_tiers.ultra", entry)), "unknown_key");
}

#[test]
fn a_selection_may_name_a_model_that_no_list_has() {
    let saved = r#"{"config_name": "runtime-openrouter-x", "provider": "openrouter", "selection_key": "vendor/glm-5.2"}"#;
    let sandbox = Sandbox::ready(json!({ "default_model": null, "providers": { "openrouter": { "api_key_env": "ANTHROPIC_API_KEY" } } })).with(SELECTION, saved);
    assert_eq!(
        [&sandbox.effective()["model"], &sandbox.effective()["thinking_level"]],
        ["openrouter:vendor/glm-5.2", "max"]
    );
}

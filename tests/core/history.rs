use changes::history::loss;
use changes::repair;
use serde_json::json;

use crate::support::*;

#[test]
fn undoing_an_older_change_keeps_the_later_ones() {
    let sandbox = Sandbox::empty().with(SETTINGS, "{\n  \"context_budget_percent\": 50.0 // mine\n}\n");
    let config = sandbox.config();
    let budget = apply(&config, &set("global", "context_budget_percent", 60)).unwrap().entry.unwrap();
    let first =
        apply(&config, &set("global", "mcp_servers.a", json!({ "command": "sh" }))).unwrap().entry.unwrap();
    apply(&config, &set("global", "mcp_servers.b", json!({ "command": "sh" }))).unwrap();
    undo(&config, &first).unwrap();
    undo(&config, &budget).unwrap();
    assert_eq!(
        sandbox.json(SETTINGS),
        json!({ "context_budget_percent": 50.0, "mcp_servers": { "b": { "command": "sh" } } })
    );
    assert!(sandbox.read(SETTINGS).contains("// mine"));
}

#[test]
fn an_undo_that_overlaps_a_later_change_is_refused() {
    let sandbox = Sandbox::empty();
    let first = sandbox.apply(set("global", "theme_mode", "dark")).entry.unwrap();
    sandbox.apply(set("global", "theme_mode", "light"));
    assert_eq!(undo(&sandbox.config(), &first).err().unwrap().code(), "error.undo_overlaps");
    assert_eq!(sandbox.json(SETTINGS), json!({ "theme_mode": "light" }));
}

#[test]
fn undoing_the_first_setting_removes_the_folders_that_it_made() {
    let sandbox = Sandbox::empty();
    let before = sandbox.fermi_files();
    sandbox.apply(set("private", "theme_mode", "dark"));
    sandbox.undo();
    assert!(sandbox.fermi_files() == before);
}

#[test]
fn a_key_comes_back_only_in_the_window_that_changed_it() {
    let sandbox = Sandbox::ready(json!({}));
    let replace =
        change!("provider", "set_key", "id": "anthropic", "pasted": "sk-ant-second00000000000000-c3d4");
    let window = sandbox.config();
    let entry = apply(&window, &replace).unwrap().entry.unwrap();
    undo(&window, &entry).unwrap();
    assert!(sandbox.read(ENV).contains(KEY));

    apply(&window, &replace).unwrap();
    assert_eq!(sandbox.undo().cautions[0].key, "effect.cannot_restore_variable");
    assert!(sandbox.read(ENV).contains("c3d4"));
}

#[test]
fn history_is_bounded_and_passes_over_damaged_entries() {
    let sandbox = Sandbox::empty();
    let config = sandbox.config();
    for round in 0..210 {
        apply(&config, &set("global", "context_budget_percent", 1 + round % 2)).unwrap();
    }
    assert_eq!(config.history.entries().count(), 200);
    let newest = config.history.entries().next().unwrap().id;
    sandbox.write(&format!("~/.local/history/{newest}.jsonl"), b"\xff{ damaged");
    assert_eq!(sandbox.config().history.entries().count(), 199);
    config.history.clear().unwrap();
    assert_eq!(config.history.entries().count(), 0);
}

/// The file after an outside save, and after putting back what that lost, if anything.
fn put_back(before: &str, saved: &str) -> Option<String> {
    let sandbox = Sandbox::empty().with(SETTINGS, before);
    let config = sandbox.config();
    config.notice_outside_changes();
    sandbox.write(SETTINGS, saved);
    config.refresh();
    config.notice_outside_changes();
    assert!(config.history.entries().next().unwrap().outside);
    let problem = loss::problems(&config.history, &config.report()).pop()?;
    agreeing(|consent| config.apply(consent, |draft| repair::one(draft, &config.history, &problem))).unwrap();
    assert!(loss::problems(&config.history, &config.report()).is_empty());
    Some(sandbox.read(SETTINGS))
}

#[test]
fn what_fermis_own_save_dropped_is_put_back_beside_its_new_value() {
    let before =
        "{\n  // at night\n  \"theme_mode\": \"dark\",\n  \"copy_on_select\": false,\n  \"x_future\": 1\n}\n";
    assert_eq!(put_back(before, "{\n  \"theme_mode\": \"light\"\n}"), Some(before.replace("dark", "light")));
    assert_eq!(
        put_back(before, "{\n  \"theme_mode\": \"light\"\n}\n"),
        Some(before.replace("dark", "light"))
    );
    assert_eq!(
        put_back(before, "{ \"theme_mode\": \"light\" }"),
        None,
        "an editor's save is the user's own doing"
    );
}

#[test]
fn a_file_that_fermi_wiped_is_put_back_repaired() {
    let restored =
        put_back("{\n  \"diff_display\": \"full\", // why\n}\n", "{\n  \"theme_mode\": \"light\"\n}");
    assert_eq!(
        restored.unwrap(),
        "{\n  \"diff_display\": \"full\", // why\n  \"theme_mode\": \"light\"\n}\n"
    );
}

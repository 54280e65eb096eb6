//! `export`, and `import` of its file on another computer.

use serde_json::json;

use crate::sandbox::*;
use crate::{printed, skill};

#[test]
fn a_setup_moves_to_a_home_that_has_its_key_and_a_second_import_changes_nothing() {
    let hook = json!({ "event": "Stop", "type": "command", "command": "true" });
    let old = Sandbox::ready(json!({ "theme_mode": "dark", "mcp_servers": { "tool": { "command": "sh" } } }))
        .with("~/.fermi/skills/tool/SKILL.md", skill("tool"))
        .with("~/.fermi/skills/tool/run.sh", "")
        .with("~/.fermi/hooks/note/hook.json", hook.to_string())
        .with(SHARED, json!({ "permission_mode": "read_only" }).to_string());
    old.chmod("~/.fermi/skills/tool/run.sh", 0o755);
    let file = old.path("~/setup.json").display().to_string();
    old.run(&["export", &file, "--dry-run"]);
    assert!(!old.exists("~/setup.json"));
    old.run(&["export", &file]);
    assert!(!old.read("~/setup.json").contains(KEY) && old.mode("~/setup.json") == 0o600);

    let new = Sandbox::empty().with(ENV, format!("ANTHROPIC_API_KEY={KEY}\n"));
    new.run(&["import", &file]);
    let effective =
        |home: &Sandbox| home.inspect()["effective"].to_string().replace(&*home.root.to_string_lossy(), "");
    assert_eq!(effective(&new), effective(&old));
    assert_eq!(new.mode("~/.fermi/skills/tool/run.sh"), 0o755);
    let before = new.fermi_files();
    new.run(&["import", &file]);
    assert!(new.fermi_files() == before);
}

#[test]
fn it_replaces_only_another_saved_setup_and_never_writes_among_fermis_files() {
    let sandbox = Sandbox::ready(json!({})).with("~/thesis.json", "{}");
    let before = sandbox.fermi_files();
    for name in ["~/thesis.json", SETTINGS, "~/.fermi/new.json", "~/missing/setup.json", "project/"] {
        let output = sandbox.run_with(&["export", sandbox.path(name).to_str().unwrap()], "");
        assert!(!output.status.success(), "{}", printed(&output));
    }
    assert!(sandbox.fermi_files() == before);
    for _ in 0..2 {
        sandbox.run(&["export", "setup.json"]);
    }
}

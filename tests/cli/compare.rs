//! `compare`.

use serde_json::{Value, json};

use crate::sandbox::{PRIVATE, SHARED, Sandbox};
use crate::skill;

fn differences(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.run(&["compare", "--json"])).unwrap()
}

#[test]
fn it_prints_what_differs_and_writes_nothing() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh" } } }))
        .with("~/.fermi/agent_templates/tester/agent.yaml", "type: agent\nmax_tool_rounds: 100\n");
    assert_eq!(differences(&sandbox), json!({ "differences": [] }));
    assert_eq!(sandbox.run(&["compare"]), "project works the same as your usual setup.\n");

    sandbox.write(PRIVATE, r#"{"permission_mode": "yolo"}"#);
    sandbox.write(
        SHARED,
        r#"{"mcp_servers": {"db": {"command": "sh", "args": ["--token", "marker-0123456789"]}}}"#,
    );
    sandbox.write("project/.fermi/skills/ship/SKILL.md", skill("ship"));
    sandbox.write("project/.fermi/agent_templates/tester/agent.yaml", "type: [");
    let before = sandbox.fermi_files();
    assert_eq!(
        differences(&sandbox),
        json!({ "differences": [
            { "kind": "setting", "name": "permission_mode", "change": "changed", "layer": "private" },
            { "kind": "server", "name": "db", "change": "changed", "layer": "project" },
            { "kind": "skill", "name": "ship", "change": "added", "layer": "project" },
            { "kind": "agent", "name": "tester", "change": "off", "layer": "project" },
        ] })
    );
    let printed = sandbox.run(&["compare"]);
    assert!(printed.contains("  db: sh → sh --token ‹••••› (Shared)\n    ! Runs a program\n"), "{printed}");
    assert!(printed.contains("\nMCP servers\n  db: ") && printed.contains("\nSkills\n  ship: "), "{printed}");
    assert!(before == sandbox.fermi_files());
}

#[test]
fn it_says_when_a_settings_file_is_ignored() {
    let sandbox = Sandbox::ready(json!({})).with(SHARED, r#"{"permission_mode": "yolo""#);
    let output = sandbox.run_with(&["compare", "--json"], "");
    let warning = String::from_utf8_lossy(&output.stderr);
    assert!(warning.contains(&format!("Fermi ignores {}", sandbox.path(SHARED).display())), "{warning}");
    assert_eq!(differences(&sandbox), json!({ "differences": [] }));
}

//! `import`: what it takes unasked, where it goes, and what it says.

use serde_json::json;

use crate::sandbox::*;

const SKILL: &str = "---\nname: notes\ndescription: Helps.\n---\n\nDo it well.\n";

fn codex_user() -> Sandbox {
    let home = Sandbox::ready(json!({}))
        .with("~/.codex/skills/notes/SKILL.md", SKILL)
        .with("~/other/.agents/skills/notes/SKILL.md", SKILL)
        .with("project/.codex/config.toml", "[mcp_servers.theirs]\ncommand = \"sh\"\n");
    let config = format!(
        "[mcp_servers.files]\ncommand = \"sh\"\n\n[mcp_servers.tracker]\ncommand = \"sh\"\n\
         env = {{ API_KEY = \"<your-api-key>\" }}\n\n[projects.{}]\ntrust_level = \"trusted\"\n",
        json!(home.path("~/other"))
    );
    home.with("~/.codex/config.toml", config)
}

#[test]
fn it_takes_what_needs_no_answer_and_a_second_run_changes_nothing() {
    let home = codex_user();
    let before = home.fermi_files();
    assert!(home.run(&["import", "codex", "--dry-run"]).contains("+++ "));
    assert!(before == home.fermi_files());

    let said = home.run(&["import", "codex"]);
    assert!(said.contains("MCP server files: comes as it is"), "{said}");
    assert!(said.contains("MCP server tracker: skipped, because it needs an answer"), "{said}");
    assert_eq!(home.json(SETTINGS)["mcp_servers"].as_object().unwrap().keys().collect::<Vec<_>>(), ["files"]);
    assert!(!home.exists(SHARED), "nobody said that they trust the project");
    assert!(!home.exists("~/other/.fermi"), "one project was named");

    let after = home.fermi_files();
    assert!(home.run(&["import", "codex"]).contains("Skill notes: already there"));
    assert!(after == home.fermi_files());
    home.run(&["undo"]);
    assert!(before == home.fermi_files());
}

#[test]
fn with_no_project_named_the_trusted_ones_come() {
    let home = codex_user();
    assert!(home.finish(home.isolated(crate::BINARY).args(["import", "codex"]), "").status.success());
    assert_eq!(home.read("~/other/.fermi/skills/notes/SKILL.md"), SKILL);
}

#[test]
fn a_layer_takes_the_users_own_items() {
    let home = codex_user();
    home.run(&["import", "codex", "--layer", "private"]);
    assert!(home.json(PRIVATE)["mcp_servers"]["files"].is_object());
    assert!(home.exists("private/.fermi/skills/notes/SKILL.md") && !home.exists("~/.fermi/skills"));
}

#[test]
fn a_source_that_is_not_there_is_an_error() {
    let home = Sandbox::ready(json!({}));
    for (source, cause) in [("claude-code", "No files of Claude Code"), ("claud", "is not a file")] {
        let output = home.run_with(&["import", source], "");
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}

//! Importing Claude Code's hooks and rules into each layer.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn guards_arrive_in_the_chosen_layer_and_a_second_run_changes_nothing() {
    let settings = json!({
        "permissions": { "deny": ["Bash(git push:*)"], "allow": ["Bash(make:*)", "Bash(npm run lint)"] },
        "hooks": { "PreToolUse": [{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "exit 2" }] }] },
    });
    for (layer, root, rules) in [
        ("global", "~/.fermi", "~/.fermi"),
        ("private", "private/.fermi", "private"),
        ("project", "project/.fermi", "project/.fermi"),
    ] {
        let sandbox = Sandbox::ready(json!({})).with("~/.claude/settings.json", settings.to_string());
        let import = || {
            let output = sandbox.command(&["import", "claude-code", "--layer", layer]).output().unwrap();
            assert!(output.status.success(), "{}", crate::printed(&output));
            sandbox.fermi_files()
        };
        let first = import();
        assert!(first == import(), "{layer}");

        let folder = sandbox.path(root).join("hooks").read_dir().unwrap().next().unwrap().unwrap().path();
        let hook = sandbox.json(&format!("{root}/hooks/{}/hook.json", folder.file_name().unwrap().display()));
        assert_eq!(sandbox.project.join(hook["args"][3].as_str().unwrap()), folder.join("runner.ts"));
        let tsconfig = hook["args"][2].as_str().unwrap().strip_prefix("--tsconfig-override=").unwrap();
        assert_eq!(std::fs::read_to_string(sandbox.project.join(tsconfig)).unwrap(), "{}\n");

        let rules = sandbox.json(&format!("{rules}/permissions.json"));
        let said = |rule: &serde_json::Value| json!([rule["action"], rule["tool"], rule["pattern"]]);
        assert_eq!(
            rules["rules"].as_array().unwrap().iter().map(said).collect::<Vec<_>>(),
            [
                json!(["deny", "bash", "git push"]),
                json!(["deny", "bash_background", "git push"]),
                json!(["allow", "bash", "make"]),
                json!(["allow", "bash_background", "make"]),
            ]
        );
    }
}

#[test]
fn an_allow_stays_behind_for_a_limit_in_a_project_that_claude_code_does_not_list() {
    let rules = |list: &str, rules: &[&str]| json!({ "permissions": { list: rules } }).to_string();
    let sandbox = Sandbox::ready(json!({}))
        .with("~/.claude/settings.json", rules("allow", &["Bash(git:*)", "Bash(make:*)"]))
        .with("project/.claude/settings.json", rules("deny", &["Bash(git push --force:*)"]));
    sandbox.run(&["import", "claude-code"]);
    let written = sandbox.read("~/.fermi/permissions.json");
    assert!(written.contains("make") && !written.contains("git"), "{written}");
}

#[test]
fn a_folder_on_this_computer_never_goes_to_shared_files() {
    let settings = json!({ "permissions": { "additionalDirectories": ["~/notes"] } });
    let sandbox = Sandbox::ready(json!({})).with("~/.claude/settings.json", settings.to_string());
    sandbox.run(&["import", "claude-code", "--layer", "project"]);
    assert!(!sandbox.exists("project/.fermi/permissions.json"));
    assert!(sandbox.read("private/permissions.json").contains("notes"));
}

#[test]
fn a_denial_that_is_half_there_in_the_chosen_layer_is_completed() {
    let settings = |permissions| json!({ "permissions": permissions }).to_string();
    let sandbox = Sandbox::ready(json!({}));
    let rule = json!({ "id": "a", "type": "tool_pattern", "action": "deny", "tool": "edit_file" });
    sandbox.write("private/permissions.json", json!({ "version": 1, "rules": [rule] }).to_string());
    sandbox.write("~/.claude/settings.json", settings(json!({ "deny": ["Edit"] })));
    sandbox.run(&["import", "claude-code", "--layer", "private"]);
    assert!(sandbox.read("private/permissions.json").contains("write_file"));
}

#[test]
fn the_users_own_allows_in_a_project_come_unasked_only_if_it_is_trusted() {
    for is_trusted in [true, false] {
        let allowing = |rule: &str| json!({ "permissions": { "allow": [rule] } }).to_string();
        let sandbox = Sandbox::ready(json!({}))
            .with("project/.claude/settings.local.json", allowing("Bash(make:*)"))
            .with("project/.claude/settings.json", allowing("Bash(curl:*)"));
        let projects = json!({ sandbox.project.to_str().unwrap(): { "hasTrustDialogAccepted": is_trusted } });
        sandbox.write("~/.claude.json", json!({ "projects": projects }).to_string());
        sandbox.run(&["import", "claude-code"]);
        assert_eq!(sandbox.exists("private/permissions.json"), is_trusted);
        assert!(!sandbox.exists("project/.fermi/permissions.json"));
    }
}

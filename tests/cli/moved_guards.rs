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
        assert_eq!(sandbox.project.join(hook["args"][2].as_str().unwrap()), folder.join("runner.mjs"));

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

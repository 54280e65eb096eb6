//! Rules and matchers do what they are shown to do.

use serde_json::{Value, json};

use crate::support::*;

fn deny(tool: &str, pattern: &str) -> Value {
    json!({ "kind": "tool_pattern", "action": "deny", "tool": tool, "pattern": pattern, "access": "", "path": "" })
}

fn written(sandbox: &Sandbox) -> Vec<String> {
    sandbox.report().rules.all.iter().map(|found| found.rule.name()).collect()
}

#[test]
fn a_denial_that_matches_nothing_is_refused_and_one_in_a_file_is_corrected() {
    for (tool, pattern, meant) in [
        ("bash", "git", Some("deny bash git *")),
        ("bash", "git --force", Some("deny bash git *")),
        ("write", "", Some("deny write_file")),
        ("mcp__db", "", None),
        ("mcp__db__*", "", None),
        ("teleport", "", None),
    ] {
        let sandbox = Sandbox::ready(json!({}));
        assert_eq!(
            sandbox.refuses(change!("rule", "add", "layer": "global", "now": deny(tool, pattern))),
            "rule_never"
        );
        let entry = json!({ "id": "g_1", "type": "tool_pattern", "action": "deny", "tool": tool, "pattern": pattern });
        sandbox.write(RULES, json!({ "version": 1, "rules": [entry] }).to_string());
        sandbox.repair("rule_never");
        assert_eq!(written(&sandbox), Vec::from_iter(meant));
    }
    let sandbox = Sandbox::empty();
    sandbox.apply(change!("rule", "add", "layer": "global", "now": deny("spawn", "")));
    assert_eq!(written(&sandbox), ["deny spawn"]);
}

#[test]
fn a_denied_command_is_denied_in_the_background_too_and_stays_one_row() {
    let entry =
        json!({ "id": "g_1", "type": "tool_pattern", "action": "deny", "tool": "bash", "pattern": "rm" });
    let sandbox =
        Sandbox::ready(json!({})).with(RULES, json!({ "version": 1, "rules": [entry] }).to_string());
    let window = sandbox.window();
    let row = || {
        let mut rules = window.get("rules")["rules"].take();
        assert_eq!(rules.as_array().unwrap().len(), 1);
        rules[0].take()
    };
    assert_eq!(
        (&row()["misses_background"], &row()["reach"]["key"]),
        (&json!(true), &json!("rule.reach_deny"))
    );
    window.apply(json!({ "of": "rule", "do": "save", "was": row(), "now": row()["rule"] }));
    assert_eq!(row()["misses_background"], false);
    window.apply(json!({ "of": "rule", "do": "save", "was": row(), "now": deny("bash", "make") }));
    window.apply(json!({ "of": "rule", "do": "move", "was": row(), "to": "private" }));
    assert_eq!(written(&sandbox), ["deny bash make", "deny bash_background make"]);
    window.apply(json!({ "of": "rule", "do": "revoke", "was": row() }));
    window.apply(json!({ "of": "rule", "do": "add", "layer": "global", "now": deny("bash", "git push") }));
    assert_eq!(written(&sandbox), ["deny bash git push", "deny bash_background git push"]);
}

#[cfg(unix)]
#[test]
fn a_trial_never_says_that_a_hook_blocks_if_fermi_would_not_run_it() {
    const HOOK: &str = "~/.fermi/hooks/guard/hook.json";
    for (fields, said) in [
        (json!({ "matcher": { "toolNames": ["bash"] } }), "trial.denied"),
        (json!({ "matcher": { "toolNames": ["Bash"] } }), "error.matcher_never"),
        (json!({ "matcher": { "toolNames": [] } }), "trial.idle"),
        (json!({ "matcher": { "agentIds": ["main"] } }), "trial.idle"),
        (json!({ "disabled": true }), "trial.idle"),
        (json!({ "event": "SessionStart" }), "problem.hook_never_fires"),
    ] {
        let script = r#"echo '{"decision": "deny"}'"#;
        let hook = hook_text(with_fields(json!({ "args": ["-c", script] }), fields.clone()));
        let sandbox = Sandbox::empty().with(HOOK, hook);
        let window = sandbox.window();
        let form = window.get("hooks")[0][0]["details"]["form"].take();
        let sample = window.call("hook_sample", json!({ "hook": form }));
        let trial =
            window.answer("try_hook", json!({ "id": sandbox.file_id(HOOK), "hook": form, "sample": sample }));
        assert_eq!(
            trial.map_or_else(|error| error, |mut trial| trial["decision"].take())["key"],
            said,
            "{fields}"
        );
    }
}

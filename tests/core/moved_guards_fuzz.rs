//! Mutated hooks and rules of Claude Code's.

use base::Language;
use fermi::Layer;
use imports::homes::Scope;
use imports::item::{Item, Part};
use imports::{hooks, permissions};
use serde_json::json;

use crate::fuzz::fuzz;
use crate::moved_rules::USERS;
use crate::support::*;

fn converted(sandbox: &Sandbox, report: &fermi::Report, settings: &str) -> Vec<Item> {
    sandbox.write(USERS, settings);
    let scope = Scope { report, folder: &sandbox.path("~/.claude"), layer: Layer::Global, is_trusted: true };
    let items = [hooks::of_claude(scope), permissions::of_claude(scope)].concat();
    for item in &items {
        assert_ne!(
            item.obstacle.is_some(),
            !item.parts.is_empty(),
            "{}",
            item.name.render(Language::English)
        );
        for part in &item.parts {
            assert!(!matches!(part, Part::Rule(rule) if rule.never_matches().is_some()));
        }
    }
    items
}

#[test]
fn fuzz_a_rule_that_is_also_asked_about_is_never_allowed() {
    let sandbox = Sandbox::empty();
    let seeds = [
        "Bash(git push:*)",
        "Bash(ls*)",
        "Bash(yarn *)",
        "Read(~/a/**)",
        "Edit(//srv/**)",
        "mcp__a__b",
        "Edit",
    ];
    fuzz(&seeds, |report, rule| {
        converted(
            &sandbox,
            report,
            &json!({ "permissions": { "deny": [rule], "allow": [rule] } }).to_string(),
        );
        let asked = json!({ "permissions": { "ask": [rule], "allow": [rule] } });
        assert!(converted(&sandbox, report, &asked.to_string()).iter().all(|item| item.parts.is_empty()));
    });
}

#[test]
fn fuzz_every_hook_gives_one_item() {
    let sandbox = Sandbox::empty();
    let seeds = [
        "A=1 \"$HOME\"/a.sh 2>&1 | jq -r '.x' && exit 2",
        "uv run ~/a.py $(cat) ${B:-`c`} <<E",
        "Edit|mcp__.*",
    ];
    fuzz(&seeds, |report, text| {
        let hooks = json!({
            "PreToolUse": [{ "matcher": text, "hooks": [{ "type": "command", "command": "true" }] }],
            "PostToolUse": [{ "hooks": [{ "type": "command", "command": text }] }],
        });
        assert_eq!(converted(&sandbox, report, &json!({ "hooks": hooks }).to_string()).len(), 2);
    });
}

#[test]
fn fuzz_each_item_of_whole_settings_either_comes_or_says_why() {
    let sandbox = Sandbox::empty();
    let seeds = [
        r#"{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "a", "args": ["b"], "if": "Bash(rm *)", "timeout": 5}]}]}}"#,
        r#"{"permissions": {"allow": ["Bash(git:*)"], "deny": ["Read(.env)"], "additionalDirectories": ["~/a/../b"], "defaultMode": "plan"}}"#,
    ];
    fuzz(&seeds, |report, text| drop(converted(&sandbox, report, text)));
}

use fermi::permissions::rule::Rule;
use serde_json::{Value, json};

use crate::support::*;

fn entry(action: &str, tool: &str, pattern: &str) -> Value {
    json!({ "id": format!("g_{action}_{pattern}"), "type": "tool_pattern", "action": action, "tool": tool, "pattern": pattern })
}

pub fn file(rules: &[Value]) -> String {
    format!("{:#}\n", json!({ "version": 1, "rules": rules }))
}

#[test]
fn a_rule_that_can_never_match_says_what_would() {
    for (tool, pattern, verdict) in [
        ("bash", "git push", None),
        ("bash", "git *", None),
        ("bash", "make", None),
        ("mcp__db__query", "", None),
        ("bash", "rm -rf *", Some(Some("rm"))),
        ("bash", "ls *", Some(Some("ls"))),
        ("bash", "git push --force", Some(Some("git push"))),
        ("bash", "/usr/bin/make", Some(Some("make"))),
        ("Bash", "", Some(Some("bash"))),
        ("bash", "*", Some(None)),
        ("read_file", ".env", Some(None)),
    ] {
        let never = Rule::read(&entry("deny", tool, pattern)).never_matches();
        assert_eq!(
            never.as_ref().map(|never| never.cure.as_ref().map(|(_, meant)| meant.as_str())),
            verdict,
            "{pattern}"
        );
    }
}

#[test]
fn idle_rules_say_why() {
    let sandbox = Sandbox::ready(json!({})).with(
        RULES,
        file(&[
            entry("allow", "bash", "git push"),
            entry("deny", "bash", "git *"),
            entry("allow", "bash", "make"),
        ]),
    );
    let idle = || {
        sandbox
            .report()
            .rules
            .all
            .iter()
            .map(|found| found.idle.clone().map_or(String::new(), |why| why.key))
            .collect::<Vec<_>>()
    };
    assert_eq!(idle(), ["rule.beaten", "", ""]);
    sandbox.apply(set("global", "permission_mode", "read_only"));
    assert_eq!(idle(), ["rule.beaten", "rule.skipped_in_mode", "rule.skipped_in_mode"]);
}

#[test]
fn rules_that_fermi_adds_meanwhile_survive_a_change_and_its_undo() {
    let [mine, first, second] =
        ["make", "cargo test", "npm test"].map(|pattern| entry("allow", "bash", pattern));
    let sandbox = Sandbox::empty().with(RULES, file(std::slice::from_ref(&mine)));
    let window = sandbox.config();
    let revoke =
        change!("rule", "revoke", "was": { "id": mine["id"], "layer": "global", "rule": Rule::read(&mine) });

    sandbox.write(RULES, file(&[first.clone(), mine.clone()]));
    let revoked = apply(&window, &revoke).unwrap().entry.unwrap();
    assert_eq!(sandbox.read(RULES), file(std::slice::from_ref(&first)));
    sandbox.write(RULES, file(&[first.clone(), second.clone()]));
    undo(&window, &revoked).unwrap();
    assert_eq!(sandbox.json(RULES)["rules"], json!([first, second, mine]));
}

#[test]
fn a_moved_rule_gets_the_id_and_scope_of_its_layer() {
    let denial = entry("deny", "bash", "git push");
    let sandbox = Sandbox::empty().with(RULES, file(std::slice::from_ref(&denial)));
    let moved = sandbox.apply(change!("rule", "move", "to": "private", "was": { "id": denial["id"], "layer": "global", "rule": Rule::read(&denial) }));
    assert_eq!(moved.cautions[0].key, "effect.in");
    let rule = sandbox.json("private/permissions.json")["rules"][0].take();
    assert!(
        rule["id"].as_str().is_some_and(|id| id.starts_with("p_") && id.len() == 10)
            && rule["scope"] == "project"
            && rule["createdAt"].is_u64()
    );
}

#[test]
fn a_tilde_is_the_home_folder_only_by_itself() {
    let sandbox = Sandbox::ready(json!({}));
    let add = |path: &str| {
        let entry =
            json!({ "type": "external_path", "action": "allow", "accessKind": "read", "pathPrefix": path });
        change!("rule", "add", "layer": "private", "now": Rule::read(&entry))
    };
    assert_eq!(sandbox.refuses(add("~ada/notes")), "rule_never");
    sandbox.apply(add("~/notes"));
    assert!(std::path::Path::new(&sandbox.report().rules.all[0].rule.path).starts_with(&sandbox.home));
}

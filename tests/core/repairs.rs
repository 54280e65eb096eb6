use api::inspection;
use base::Language;
use changes::repair;
use fermi::Report;
use files::jsonc::{self, parse_object};
use files::{Step, is_json};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::edits::comments_of;
use crate::support::*;

#[test]
fn each_slip_is_named_where_it_is_and_mended_by_itself() {
    for (typed, cause, column, meant) in [
        (r#"{"a": 1, /* x */ }"#, "trailing_comma", 8, r#"{"a": 1 /* x */ }"#),
        (r#"{"a": [1,, 2]}"#, "trailing_comma", 10, r#"{"a": [1, 2]}"#),
        (r#"{"a": 1 "b": 2}"#, "missing_comma", 9, r#"{"a": 1, "b": 2}"#),
        (r#"{'a': 'it\'s "x"'}"#, "single_quotes", 2, r#"{"a": "it's \"x\""}"#),
        ("{“a”: “夜间，好”}", "curly_quotes", 2, r#"{"a": "夜间，好"}"#),
        ("{a_b: true}", "unquoted_key", 2, r#"{"a_b": true}"#),
        (r#"｛"a"：1，"b"：【】｝"#, "full_width", 1, r#"{"a":1,"b":[]}"#),
        (r#"{"a": "C:\Users\new\tool.exe"}"#, "backslash", 10, r#"{"a": "C:\\Users\\new\\tool.exe"}"#),
        (r#"{"a": "\\nas\share\"}"#, "backslash", 8, r#"{"a": "\\\\nas\\share\\"}"#),
        ("{\"a\":\u{a0}True}", "odd_space", 6, r#"{"a": true}"#),
        ("```json\n{}\n```\n", "code_fence", 1, "{}\n"),
        ("{} # why", "hash_comment", 4, "{} // why"),
    ] {
        let fault = parse_object(typed, true).unwrap_err();
        assert_eq!((fault.cause.key, fault.position.column), (format!("syntax.{cause}"), column), "{typed}");
        let mended = fault.mended.unwrap();
        assert_eq!((mended.text.as_str(), mended.certain), (meant, true));
    }
}

#[test]
fn odd_line_ends_and_spaces_are_named_and_mended() {
    let (skill, clean) = ("~/.fermi/skills/a/SKILL.md", "---\nname: a\ndescription: b\n---\nc\n");
    for (name, typed, code, meant) in [
        (skill, clean.replace('\n', "\r"), "line_ends", clean),
        (skill, clean.replace(' ', "\u{a0}"), "skill_frontmatter", clean),
        (skill, clean.replacen(' ', "\u{3000}", 1), "skill_frontmatter", clean),
        ("~/.fermi/.env", "# keys\rA=1\rB=2\r".to_owned(), "line_ends", "# keys\nA=1\nB=2\n"),
    ] {
        let sandbox = Sandbox::empty().with(name, typed);
        assert_eq!(sandbox.problems(), [code]);
        sandbox.fix();
        assert_eq!((sandbox.read(name).as_str(), sandbox.problems()), (meant, vec![]));
    }
}

#[test]
fn what_would_be_a_guess_is_not_a_safe_repair() {
    for typed in
        [r#"{"a": {"b": 1}"#, r#"{"a": "da"#, r#"{"a": dark}"#, r#"{"a": "\d+"}"#, r#"{"a": 1} {"b": 2}"#]
    {
        assert!(
            parse_object(typed, true).unwrap_err().mended.is_none_or(|mended| !mended.certain),
            "{typed}"
        );
    }
}

#[test]
fn fix_all_leaves_what_would_widen_permissions_or_start_a_projects_command() {
    let hook = r#"{"event": "stop", "type": "command", "command": "sh"}"#;
    for (name, text) in [
        (SETTINGS, r#"{"permission_mode": "YOLO"}"#),
        ("project/.fermi/hooks/h/hook.json", hook),
        (SHARED, r#"{"mcpServers": {"a": {"command": "sh"}}}"#),
        (SHARED, r#"{"mcp_servers": {"a": {"command": "sh -v"}}}"#),
        (SHARED, r#"{"mcp_servers": {"a": {"command": "sh", "env": {"T": "$ANTHROPIC_API_KEY"}}}}"#),
        (
            "~/.fermi/permissions.json",
            r#"{"rules": [{"type": "tool_pattern", "action": "allow", "tool": "bash"}]}"#,
        ),
    ] {
        let sandbox = Sandbox::empty().with(name, text);
        assert!(sandbox.report().problems.iter().any(|problem| problem.repair.is_some()), "{text}");
        sandbox.fix();
        assert_eq!(sandbox.read(name), text);
    }
}

#[test]
fn one_repair_brings_the_next_to_light() {
    let sandbox = Sandbox::ready(json!({})).with(SHARED, "{ themeMode: 'Dark', // night\n}");
    sandbox.fix();
    assert_eq!(sandbox.read(SHARED), "{ \"theme_mode\": \"dark\" // night\n}");
}

/// Keys with values that Fermi reads, misreads or ignores.
fn readable_file() -> impl Strategy<Value = String> {
    let members = vec![
        r#""theme_mode": "dark""#,
        r#""themeMode": "light""#,
        r#""theme_mode": "Drak""#,
        r#""permission_mode": "read-only""#,
        r#""permission_mode": "yolo""#,
        r#""permission_mode": null"#,
        r#""context_budget_percent": "80%""#,
        r#""context_budget_percent": 0.5"#,
        r#""copy_on_select": "false""#,
        r#""diff_display": "full""#,
        r#""x_future": [1.50]"#,
        r#""summarize_hint": {"level1": 80, "Enabled": false}"#,
        r#""disabled_skills": "docx""#,
        r#""disabled_skills": ["Docx", "pptx"]"#,
        r#""accent_color": "ff0000""#,
        r#""thinking_level": "High""#,
        r#""sub_agent_inherit_mcp": 0"#,
        r#""mcp_servers": {"a": {"url": "http://127.0.0.1:9/sse"}, "b": {"command": "sh", "args": "-v", "disabled": "false"}}"#,
        r#""mcpServers": {"c": {"command": "sh"}}"#,
        r#""model_tiers": {"hihg": {}}"#,
    ];
    let chosen = prop::sample::subsequence(members, 0..7).prop_shuffle();
    chosen.prop_map(|chosen| {
        chosen
            .iter()
            .enumerate()
            .map(|(index, member)| format!("\n  /* {index} */ {member}"))
            .collect::<Vec<_>>()
            .join(",")
    })
}

fn differing_keys(before: &Value, after: &Value) -> Vec<String> {
    let keys = jsonc::entries(before).chain(jsonc::entries(after)).map(|(key, _)| key);
    keys.filter(|key| !jsonc::same_if_any(before.get(key), after.get(key))).cloned().collect()
}

proptest! {
    #![proptest_config(seeded(80))]
    #[test]
    fn no_repair_changes_more_than_it_names(global in readable_file(), shared in readable_file()) {
        let providers = r#""providers": {"anthropic": {"api_key_env": "ANTHROPIC_API_KEY"}}"#;
        let comma = if global.is_empty() { "" } else { "," };
        let sandbox = Sandbox::ready(json!({})).with(SETTINGS, format!("{{{providers}{comma}{global}}}")).with(SHARED, format!("{{{shared}}}"));
        let report = sandbox.report();
        let effective = |report: &Report| inspection::effective(report);
        for problem in report.problems.iter().filter(|problem| problem.repair.is_some()) {
            let mut draft = draft_of(&report);
            repair::carry_out(&mut draft, &report, problem).unwrap();
            let subject = problem.subject.clone().unwrap();
            let words = format!("{subject} {}", problem.message.render(Language::English));
            let is_named = |key: &String| words.contains(key.as_str()) || (key == "skills" && subject.starts_with("disabled_skills")) || (key == "mcpServers" && problem.code() == "server_unread");
            prop_assert!(differing_keys(&effective(&report), &effective(&draft.resolve())).iter().all(is_named), "{words}");
            // A comment may move to another file, with its setting.
            let (mut had, mut has) = (Vec::new(), Vec::new());
            for edit in draft.steps().iter().filter_map(Step::as_edit).filter(|edit| is_json(&edit.path)) {
                let [before, after] = [&edit.before, &edit.after].map(|side| str::from_utf8(side.as_ref().unwrap().bytes().unwrap()).unwrap());
                had.extend(comments_of(before));
                has.extend(comments_of(after));
                prop_assert!(differing_keys(&parse_object(before, true).unwrap(), &parse_object(after, true).unwrap()).iter().all(is_named), "{words}");
            }
            had.sort();
            has.sort();
            prop_assert_eq!(had, has);
        }

        sandbox.fix();
        let (once, before, after) = (sandbox.fermi_files(), effective(&report), sandbox.effective());
        let freedom = |values: &Value| ["read_only", "reversible", "yolo"].iter().position(|mode| values["permission_mode"] == *mode).unwrap();
        prop_assert!(freedom(&after) <= freedom(&before));
        let by_the_project = sandbox.json(SHARED);
        for (name, server) in jsonc::entries(&after["mcp_servers"]) {
            let is_the_projects = by_the_project["mcp_servers"].get(name).is_some();
            prop_assert!(!is_the_projects || before["mcp_servers"].get(name) == Some(server), "the project now runs {name}");
        }
        sandbox.fix();
        prop_assert!(sandbox.fermi_files() == once);
    }
}

#[test]
fn fix_all_does_not_choose_between_two_keys_that_are_as_near() {
    for (typed, fixed) in [("level", "level"), ("level3", "level3"), ("levl2", "level2")] {
        let sandbox = Sandbox::ready(json!({ "summarize_hint": { typed: 70 } }));
        sandbox.fix();
        assert_eq!(sandbox.json(SETTINGS)["summarize_hint"], json!({ fixed: 70 }));
    }
}

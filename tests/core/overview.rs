//! Overview's conversations, the way forward from each problem, and what History says of a change.

use fermi::{Report, Shell, ShellState, Snapshot, needs};
use serde_json::{Value, json};

use crate::sandbox::{ENV, SETTINGS, SHARED, Sandbox, with_fields};
use crate::window::{Window, no_consent};

fn problem(window: &Window, code: &str) -> Value {
    let all = window.get("frame")["problems"].take();
    let has_code = |problem: &&Value| problem["message"]["key"] == format!("problem.{code}");
    all.as_array().unwrap().iter().find(has_code).unwrap_or_else(|| panic!("no {code} in {all}")).clone()
}

fn asking_for(variable: &str) -> Value {
    json!({ "mcp_servers": { "tracker": { "command": "sh", "env": { "X": format!("${{{variable}}}") } } } })
}

#[test]
fn a_token_that_the_users_own_server_lacks_gets_a_field() {
    let sandbox = Sandbox::ready(asking_for("TRACKER_TOKEN"));
    let window = sandbox.window();
    let way = problem(&window, "unset_reference")["way"].take();
    assert_eq!([&way["name"], &way["receivers"][0]["args"]["name"]], ["TRACKER_TOKEN", "tracker"]);
    window.agreeing("supply_variable", json!({ "name": "TRACKER_TOKEN", "value": "abc123456789" }));
    assert!(sandbox.read(ENV).contains("TRACKER_TOKEN=abc123456789"));
    assert!(!sandbox.problems().contains(&"unset_reference".to_owned()));
}

#[test]
fn a_variable_that_steers_other_programs_gets_no_field() {
    let sandbox = Sandbox::ready(json!({})).with(SHARED, asking_for("NODE_OPTIONS").to_string());
    let window = sandbox.window();
    assert_eq!(problem(&window, "unset_reference")["way"]["area"], "mcp");
    let fields = json!({ "name": "NODE_OPTIONS", "value": "x", "consent": no_consent() });
    assert_eq!(window.refusal("supply_variable", fields), "needs.gone");
}

#[test]
fn a_missing_program_leads_to_its_installer() {
    for (command, site) in [("npx", "nodejs.org"), ("uvx", "docs.astral.sh/uv"), ("docker", "docker.com")] {
        let server = json!({ "command": command, "env": { "PATH": "/nowhere" } });
        let sandbox = Sandbox::ready(json!({ "mcp_servers": { "a": server } }));
        assert_eq!(problem(&sandbox.window(), "command_needs")["way"]["url"], format!("https://{site}"));
    }
}

#[test]
fn a_problem_names_its_server_or_hook_once() {
    let hook = json!({ "event": "Stop", "type": "command", "command": "npx", "env": { "PATH": "/nowhere" } });
    let servers = json!({ "my.docs": { "command": "no-such-program" }, "empty": {} });
    let sandbox = Sandbox::ready(json!({ "mcp_servers": servers }))
        .with("~/.fermi/hooks/tidy/hook.json", hook.to_string());
    let owner = |code| problem(&sandbox.window(), code)["owner"].take();
    assert_eq!(owner("command_missing"), json!({ "key": "way.of_server", "args": { "name": "my.docs" } }));
    assert_eq!(owner("command_needs"), json!({ "key": "way.of_hook", "args": { "name": "tidy" } }));
    assert_eq!(owner("server_unusable"), Value::Null);
}

#[test]
fn the_repair_of_a_setting_names_the_value_as_its_control_does() {
    let sandbox = Sandbox::ready(json!({ "permission_mode": "read-only" }));
    let label = problem(&sandbox.window(), "bad_value")["repair"]["label"].take();
    assert_eq!(label["args"]["value"]["key"], "value.permission_mode.read_only");

    let sandbox = Sandbox::ready(json!({ "diff_display": "Full" }));
    let label = problem(&sandbox.window(), "bad_value")["repair"]["label"].take();
    assert_eq!(label["args"]["value"]["args"]["words"], "full");
}

#[test]
fn history_names_the_setting_that_was_repaired() {
    let sandbox = Sandbox::ready(json!({ "copy_on_select": "yes" }));
    let window = sandbox.window();
    window.agreeing("repair", json!({ "id": problem(&window, "bad_value")["id"], "consent": no_consent() }));
    let title = window.get("history")[0]["title"].take();
    assert_eq!(title["args"]["repair"]["args"]["label"]["key"], "setting.copy_on_select");
}

#[test]
fn a_mistake_that_no_form_shows_leads_to_its_file() {
    let sandbox = Sandbox::ready(json!({ "theme_mode": "dark", "themeMode": "light" }));
    assert_eq!(problem(&sandbox.window(), "misspelt_key")["way"]["kind"], "file");
}

#[test]
fn the_note_about_skipped_rules_names_the_file_that_sets_the_mode() {
    let rule = json!({ "id": "p_1", "type": "tool_pattern", "action": "deny", "tool": "bash" });
    let sandbox = Sandbox::ready(json!({ "permission_mode": "read_only" }))
        .with("project/.fermi/permissions.json", json!({ "version": 1, "rules": [rule] }).to_string());
    let note = problem(&sandbox.window(), "denials_skipped");
    assert_eq!(note["file"]["id"], sandbox.file_id(SETTINGS));
    assert_eq!(note["way"]["setting"], "permission_mode");
}

#[test]
fn what_the_shell_may_yet_bring_is_in_doubt_and_not_needed() {
    let sandbox = Sandbox::ready(json!({})).with(SHARED, asking_for("TRACKER_TOKEN").to_string());
    let known = sandbox.report();
    let shell = Shell::new(sandbox.env.clone(), ShellState::Checking);
    let early = Report::resolve(Snapshot::new(known.snapshot.layout.clone(), shell.into()));
    let counts = |report: &Report| [needs::in_doubt(report).len(), needs::of_project(report).len()];
    assert_eq!([counts(&early), counts(&known)], [[1, 0], [0, 1]]);
}

#[test]
fn conversations_are_those_that_fermi_lists() {
    let session =
        |number: u8, file: &str| format!("private/0000000{number}-0000-7000-8000-000000000000/{file}");
    let meta = |day: u8, more: Value| {
        let usual = json!({ "last_active_at": format!("2026-06-0{day}T00:00:00Z"), "summary": "Sum", "turn_count": 2 });
        with_fields(usual, more).to_string()
    };
    let old = json!({ "updated_at": "2026-06-02T00:00:00Z", "summary": "Old", "turn_count": 1 });
    let sandbox = Sandbox::ready(json!({}))
        .with(&session(1, "meta.json"), meta(3, json!({ "title": "Named" })))
        .with(&session(2, "meta.json"), meta(1, json!({})))
        .with(&session(3, "meta.json"), meta(4, json!({ "archived": true })))
        .with(&session(4, "meta.json"), meta(5, json!({ "turn_count": 0 })))
        .with(&session(5, "meta.json"), "{")
        .with(&session(5, "log.json"), old.to_string())
        .with("private/notes/meta.json", meta(6, json!({})));
    let listed = sandbox.window().get("conversations");
    let titles: Vec<_> = listed.as_array().unwrap().iter().map(|one| &one["title"]).collect();
    assert_eq!(titles, ["Named", "Old", "Sum"]);
}

#[test]
fn history_says_what_kind_of_thing_changed_and_where() {
    let sandbox = Sandbox::ready(json!({})).with(SHARED, "{}");
    let window = sandbox.window();
    let project = sandbox.project.file_name().unwrap().to_str().unwrap();
    let newest = || window.call("history", json!({ "described": 1 }))[0]["subject"].take();
    for (layer, key, value, kind) in [
        ("global", "theme_mode", json!("dark"), "setting"),
        ("private", "mcp_servers.notes", json!({ "command": "sh" }), "server"),
        ("project", "theme_mode", json!("light"), "setting"),
    ] {
        window.apply(json!({ "of": "setting", "do": "set", "layer": layer, "key": key, "value": value }));
        let place = json!({ "layer": layer, "project": (layer != "global").then_some(project) });
        assert_eq!(newest(), json!({ "kinds": [kind], "places": [place] }));
    }
    std::fs::write(sandbox.path(SHARED), r#"{"theme_mode": "light", "disabled_skills": ["a"]}"#).unwrap();
    let window = sandbox.window();
    let newest = || window.call("history", json!({ "described": 1 }))[0]["subject"].take();
    assert_eq!(
        newest(),
        json!({ "kinds": ["skill"], "places": [{ "layer": "project", "project": project }] })
    );
}

//! A change says what it does, in every project that it reaches, and does what it says.

use base::{Language, Text};
use changes::{Config, Consent};
use fermi::compare::{CellState, rows};
use fermi::differences::{ItemKind, items};
use fermi::{FileRef, Layout, Report, Shell, ShellState, slug};
use serde_json::{Value, json};

use crate::support::*;
use crate::window::{Window, cautions, no_consent, setting, skill_text};

const OTHER: &str = "~/other/.fermi/settings.json";
const PINNED: &str = "type: agent\nmax_tool_rounds: 100\nmodel: openai:gpt-5.2\n";

fn carry(key: &str, from: &str, to: &str, copy: bool) -> Value {
    json!({ "of": "setting", "do": "move", "key": key, "from": from, "to": to, "copy": copy })
}

fn model(layer: &Value, name: &str) -> Value {
    json!({ "of": "model", "do": "pick", "key": "default_model", "layer": layer, "name": name })
}

/// In English, one to a line.
fn said(texts: &Value) -> String {
    let texts: Vec<Text> = serde_json::from_value(texts.clone()).unwrap();
    texts.iter().map(|text| text.render(Language::English)).collect::<Vec<_>>().join("\n")
}

fn with_openai(mut settings: Value) -> Sandbox {
    settings["providers"] = json!({ "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" }, "openai": { "api_key_env": "OPENAI_API_KEY" } });
    Sandbox::ready(settings).with(ENV, format!("ANTHROPIC_API_KEY={KEY}\nOPENAI_API_KEY={KEY}2\n"))
}

/// The project is open, and `others` were opened before it, though Fermi never ran in them.
fn window_knowing(sandbox: &Sandbox, others: &[&str]) -> Window {
    let window = sandbox.window();
    for other in others {
        std::fs::create_dir_all(sandbox.path(other)).unwrap();
        window.open_project(&sandbox.path(other));
    }
    window.open_project(&sandbox.project);
    window
}

/// A fresh load from the disk.
fn report_in(sandbox: &Sandbox, folder: &str) -> std::sync::Arc<Report> {
    let layout = Layout::new(&sandbox.home, Some(&sandbox.path(folder))).unwrap();
    Config::open(layout, Shell::new(sandbox.env.clone(), ShellState::Known), &sandbox.data()).report()
}

fn is_on(report: &Report, kind: ItemKind, name: &str) -> bool {
    items(report)[&(kind, name.into())].is_on
}

fn saved(window: &Window, change: Value) -> Value {
    window.agreeing("apply", json!({ "change": change }))
}

#[test]
fn the_words_are_read_off_the_result() {
    let sandbox =
        Sandbox::ready(json!({ "thinking_level": "low" })).with(SHARED, r#"{"theme_mode": "dark"}"#);
    let window = sandbox.window();
    let outcome = saved(&window, setting("private", "thinking_level", "high"));
    assert_eq!(said(&outcome["results"]), "Thinking is now High in project");
    assert_eq!(outcome["differences"][0]["name"], "thinking_level");
    let outcome = saved(&window, setting("global", "context_budget_percent", 70));
    assert_eq!(said(&outcome["results"]), "Context budget is now 70%");

    let outcome = saved(&window, setting("global", "theme_mode", "light"));
    assert_eq!(said(&outcome["results"]), "Nothing changes in project");
    assert_eq!(outcome["notes"][0]["key"], "effect.overridden");
    let outcome = saved(&window, setting("private", "theme_mode", "auto"));
    assert_eq!(outcome["summary"]["key"], "did.set_overridden");
    let outcome = saved(&window, setting("private", "context_budget_percent", 70));
    assert_eq!(said(&outcome["results"]), "Nothing changes in project");
    assert_eq!(outcome["notes"][0]["key"], "effect.already_applied");

    let proposal = window.propose(setting("private", "permission_mode", "yolo"));
    assert_eq!(said(&proposal["results"]), "Permissions goes from Ask if risky to Don’t ask (yolo)");
}

#[test]
fn a_new_key_is_not_said_to_change_nothing() {
    let outcome = Sandbox::ready(json!({}))
        .apply(change!("provider", "set_key", "id": "anthropic", "pasted": format!("{KEY}9")));
    assert_eq!(outcome.results, []);
}

#[test]
fn many_differences_are_counted() {
    let servers: serde_json::Map<_, _> =
        (0..30).map(|index| (format!("s{index}"), json!({ "command": "sh" }))).collect();
    let outcome = Sandbox::ready(json!({})).apply(set("global", "mcp_servers", servers));
    assert_eq!(outcome.differences.len(), 20);
    assert_eq!(outcome.results[20].render(Language::English), "And 10 more.");
}

#[test]
fn a_skill_that_is_off_stays_off_where_it_is_moved_to() {
    for (to, copy) in [("project", false), ("private", false), ("project", true)] {
        let sandbox = Sandbox::ready(json!({ "disabled_skills": ["notes"] }))
            .with("~/.fermi/skills/notes/SKILL.md", skill_text("notes"));
        let window = window_knowing(&sandbox, &["~/other"]);
        let outcome = saved(&window, carry("disabled_skills.notes", "global", to, copy));
        assert!(!is_on(&sandbox.report(), ItemKind::Skill, "notes"));
        assert_eq!(is_on(&report_in(&sandbox, "~/other"), ItemKind::Skill, "notes"), !copy);
        assert_eq!(
            said(&outcome["notes"]).contains("(other): Switches on the skill notes"),
            !copy,
            "{outcome}"
        );
    }
}

#[test]
fn moving_a_servers_off_keeps_its_definition() {
    for copy in [false, true] {
        let sandbox =
            Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh", "env": { "A": "b" } } } }))
                .with(SHARED, r#"{"mcp_servers": {"db": {"disabled": true}}}"#);
        saved(&sandbox.window(), carry("mcp_servers.db", "project", "global", copy));
        assert_eq!(
            sandbox.json(SETTINGS)["mcp_servers"]["db"],
            json!({ "command": "sh", "env": { "A": "b" }, "disabled": true })
        );
    }
}

#[test]
fn moving_a_server_over_another_asks() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh" } } }))
        .with(PRIVATE, r#"{"mcp_servers": {"db": {"command": "env"}}}"#);
    let proposal = sandbox.window().propose(carry("mcp_servers.db", "private", "global", false));
    assert_eq!(cautions(&proposal), ["effect.replaces", "effect.in"]);
}

#[test]
fn a_move_that_uncovers_another_value_asks() {
    let sandbox = Sandbox::ready(json!({ "context_budget_percent": 80 }))
        .with(PRIVATE, r#"{"context_budget_percent": 80}"#)
        .with(SHARED, r#"{"context_budget_percent": 55}"#);
    let change = || change!("setting", "move", "key": "context_budget_percent", "from": "project", "to": "global", "copy": false);
    assert_eq!(sandbox.cautions(change()), ["effect.uncovers"]);
    sandbox.write(PRIVATE, "{}");
    assert!(sandbox.cautions(change()).is_empty());
}

#[test]
fn copying_overrides_says_where_they_will_not_apply_and_asks_as_in_the_open_project() {
    let sandbox = Sandbox::ready(json!({}))
        .with(SHARED, r#"{"permission_mode": "read_only"}"#)
        .with(OTHER, r#"{"permission_mode": "yolo"}"#);
    let window = window_knowing(&sandbox, &["~/other", "~/third"]);
    let copy = || {
        let (from, to) =
            (FileRef::id_of(&sandbox.project), ["~/other", "~/third"].map(|name| sandbox.file_id(name)));
        let fields = json!({ "from": from, "to": to, "keys": ["permission_mode"], "layer": "private", "consent": no_consent() });
        said(&window.call("copy_overrides", fields)["cautions"])
    };
    assert_eq!(
        copy(),
        "Permissions becomes “Ask first” in 1 project.\nPermissions will not be “Ask first” in other, where “Shared” decides it."
    );
    sandbox.write(SHARED, r#"{"permission_mode": "yolo"}"#);
    assert!(copy().contains(": “Don’t ask (yolo)”: Fermi may"), "{}", copy());
}

#[test]
fn dropping_a_providers_entry_names_the_project_that_would_not_start() {
    let sandbox = with_openai(json!({})).with("~/other/.fermi/agent_templates/helper/agent.yaml", PINNED);
    let window = window_knowing(&sandbox, &["~/other", "~/third"]);
    let removal = json!({ "of": "provider", "do": "remove", "id": "openai" });
    let asked = said(&window.propose(removal)["cautions"]);
    assert!(asked.contains("In other: The agent helper will use") && !asked.contains("no longer"), "{asked}");
    // Nothing follows an entry that is merely unset.
    let change = json!({ "of": "setting", "do": "unset", "layer": "global", "key": "providers.openai" });
    let asked = said(&window.propose(change)["cautions"]);
    assert!(asked.contains("Fermi would no longer start in other."), "{asked}");

    let consent = Consent { unattended: true, ..Consent::default() };
    let refusal = api::pages::frame::apply(
        api::Context::headless(&window.app),
        unset("global", "providers.openai").into(),
        consent,
    );
    assert_eq!(refusal.err().unwrap().code(), "error.refused");
    assert!(sandbox.json(SETTINGS)["providers"]["openai"].is_object());
}

#[test]
fn a_first_key_is_not_refused_for_a_project_that_was_broken_already() {
    let sandbox = Sandbox::empty().with("~/other/.fermi/agent_templates/helper/agent.yaml", PINNED);
    let change = json!({ "of": "provider", "do": "set_key", "id": "anthropic", "pasted": KEY });
    let outcome = window_knowing(&sandbox, &["~/other"]).propose(change);
    assert_eq!(outcome["status"], "saved", "{outcome}");
    assert!(said(&outcome["notes"]).contains("In other: "), "{outcome}");
}

#[test]
fn a_project_with_a_key_of_its_own_is_judged_by_itself() {
    let sandbox = Sandbox::ready(json!({}))
        .with("project/.env", format!("ANTHROPIC_API_KEY={KEY}1\n"))
        .with("~/other/.env", format!("ANTHROPIC_API_KEY={KEY}2\n"))
        .with("~/third/.env", "PORT=80\n");
    let window = window_knowing(&sandbox, &["~/other", "~/third"]);
    let consent = Consent {
        dry_run: true,
        opened: ["~/other", "~/third"].map(|name| (sandbox.path(name), 1)).into(),
        ..Consent::default()
    };
    let outcome = window
        .app
        .config
        .apply(&consent, |draft| draft.write(&sandbox.path(ENV), "").map(|()| Text::verbatim("")))
        .unwrap();
    let asked = said(&json!(outcome.cautions));
    assert!(asked.starts_with("Fermi would no longer start in other projects (third)."), "{asked}");
}

#[test]
fn restoring_in_a_project_that_is_not_open_asks_the_same() {
    for (layer, file) in [("private", PRIVATE), ("project", SHARED)] {
        let sandbox = Sandbox::ready(json!({})).with(file, r#"{"permission_mode": "yolo"}"#);
        let window = window_knowing(&sandbox, &["~/other"]);
        let entry = window.apply(setting(layer, "permission_mode", "read_only"));
        window.open_project(&sandbox.path("~/other"));
        let outcome = window.call("undo", json!({ "id": entry, "consent": no_consent() }));
        assert_eq!(outcome["status"], "proposed");
        assert!(said(&outcome["cautions"]).starts_with("In project: “Don’t ask (yolo)”"), "{outcome}");
    }
}

#[test]
fn a_level_for_one_project_names_any_other_that_it_moves() {
    let sandbox = Sandbox::ready(json!({ "thinking_level": "medium" }))
        .with(SELECTION, r#"{"thinking_level": "max"}"#)
        .with(OTHER, r#"{"thinking_level": "low"}"#);
    let window = window_knowing(&sandbox, &["~/other", "~/third"]);
    let change = setting("private", "thinking_level", "high");
    let proposal = window.propose(change.clone());
    assert_eq!(cautions(&proposal), ["effect.saved_level_moves", "effect.in"]);
    assert!(
        said(&proposal["cautions"])
            .ends_with("In other: Fermi will start with Claude Opus 4.6 (thinking: Low)."),
        "{proposal}"
    );
    window.apply(change);
    let levels =
        ["project/", "~/other", "~/third"].map(|name| report_in(&sandbox, name).in_use.level.clone());
    assert_eq!(levels, ["high", "low", "max"]);
}

#[test]
fn picking_a_model_keeps_the_nearest_level() {
    for (was, now) in [("off", "none"), ("max", "xhigh"), ("low", "low")] {
        for (layer, is_saved) in [("private", false), ("private", true), ("global", false), ("global", true)]
        {
            let sandbox = with_openai(if is_saved { json!({}) } else { json!({ "thinking_level": was }) });
            if is_saved {
                sandbox.write(SELECTION, json!({ "thinking_level": was }).to_string());
            }
            let outcome =
                window_knowing(&sandbox, &["~/other"]).propose(model(&json!(layer), "openai:gpt-5.2"));
            assert_eq!(outcome["status"], "saved", "{outcome}");
            assert_eq!(sandbox.report().in_use.level, now, "{layer} {is_saved}");
            assert_eq!(
                report_in(&sandbox, "~/other").in_use.level,
                if layer == "global" { now } else { was }
            );
        }
    }
}

#[test]
fn a_model_for_all_projects_names_one_whose_level_it_lacks() {
    let sandbox = with_openai(json!({})).with(OTHER, r#"{"thinking_level": "off"}"#);
    let proposal =
        window_knowing(&sandbox, &["~/other", "~/third"]).propose(model(&json!("global"), "openai:gpt-5.2"));
    assert_eq!(said(&proposal["cautions"]), "In other: Fermi will start with GPT-5.2 (thinking: Very high).");
}

#[test]
fn overview_picks_the_model_for_the_open_project_alone() {
    for (shared, layer) in
        [("{}", "private"), (r#"{"default_model": "anthropic:claude-sonnet-4-6"}"#, "project")]
    {
        let sandbox = with_openai(json!({})).with(SHARED, shared);
        let (window, before) = (sandbox.window(), sandbox.read(SETTINGS));
        let offered = window.get("frame")["model_layer"].take();
        window.apply(model(&offered, "openai:gpt-5.2"));
        assert_eq!((offered, sandbox.read(SETTINGS)), (json!(layer), before));
        assert_eq!(sandbox.effective()["model"], "openai:gpt-5.2");
    }
}

#[test]
fn nothing_repeats_a_file_that_is_broken() {
    let held_back = r#"{"permission_mode": "reversible"}"#;
    let sandbox =
        Sandbox::empty().with(SETTINGS, r#"{"permission_mode": "yolo",,}"#).with(PRIVATE, held_back);
    let row = rows(&sandbox.report(), false).into_iter().find(|row| row.key == "permission_mode").unwrap();
    assert_eq!(row.cells[1].state, CellState::Used);
    sandbox.apply(change!("setting", "drop_repeats"));
    assert_eq!(sandbox.read(PRIVATE), held_back);
}

#[test]
fn a_deny_rule_that_moves_is_lost_only_where_it_no_longer_holds() {
    let rules = r#"{"version": 1, "rules": [{"id": "p_1", "type": "tool_pattern", "action": "deny", "tool": "bash", "pattern": "git push"}]}"#;
    let sandbox = Sandbox::ready(json!({})).with("private/permissions.json", rules);
    let moved = |to: &str| {
        let report = sandbox.report();
        let found = &report.rules.all[0];
        change!("rule", "move", "was": { "id": found.id, "layer": found.layer, "rule": found.rule }, "to": to)
    };
    for to in ["project", "private", "global"] {
        assert_eq!(sandbox.cautions(moved(to)), [""; 0]);
        sandbox.apply(moved(to));
    }
    let asked = said(&json!(sandbox.apply(moved("private")).cautions));
    assert!(asked.starts_with("In other projects: This will no longer hold"), "{asked}");
}

#[test]
fn what_the_open_project_hides_is_still_asked_about() {
    let sandbox = Sandbox::ready(json!({}))
        .with(SHARED, r#"{"mcp_servers": {"db": {"disabled": true}}}"#)
        .with(OTHER, r#"{"mcp_servers": {"db": {"disabled": true}}}"#);
    let proposal = window_knowing(&sandbox, &["~/other", "~/third"]).propose(setting(
        "global",
        "mcp_servers.db",
        json!({ "command": "sh" }),
    ));
    assert_eq!(
        said(&proposal["cautions"]),
        "In other projects (third): Each time Fermi starts, the server db runs: sh"
    );
}

#[test]
fn looking_at_other_projects_does_not_make_the_window_watch_them() {
    let sandbox = Sandbox::ready(json!({})).with(OTHER, r#"{"permission_mode": "read_only"}"#);
    let (window, other) = (window_knowing(&sandbox, &["~/other"]), sandbox.path("~/other"));
    window.apply(setting("global", "permission_mode", "yolo"));
    let is_others =
        |path: &std::path::Path| path.starts_with(&other) || path.iter().any(|name| *name == *slug(&other));
    assert_eq!(window.app.report().snapshot.disk.find(is_others), None);
}

#[test]
fn setting_a_model_by_name_keeps_the_nearest_level() {
    for layer in ["global", "private", "project"] {
        let sandbox = with_openai(json!({ "thinking_level": "off" }));
        sandbox.apply(set(layer, "default_model", "openai:gpt-5.2"));
        assert_eq!(sandbox.report().in_use.level, "none", "{layer}");
    }
}

#[test]
fn an_addition_that_will_not_be_used_here_says_why() {
    let sandbox = Sandbox::ready(json!({}))
        .with(SHARED, r#"{"disabled_skills": ["idle"]}"#)
        .with("project/.fermi/skills/notes/SKILL.md", skill_text("notes"))
        .with(
            "project/.fermi/hooks/guard/hook.json",
            r#"{"event": "Stop", "type": "command", "command": "sh"}"#,
        );
    let window = sandbox.window();
    let notes = |of: &str, now: Value| {
        said(&saved(&window, json!({ "of": of, "do": "create", "layer": "private", "now": now }))["notes"])
    };
    let skill = |name: &str| json!({ "name": name, "description": "Helps.", "by_model": true, "by_user": true, "body": "Go." });
    assert_eq!(notes("skill", skill("notes")), "In this project, Fermi uses the notes in “Shared” instead.");
    assert!(notes("skill", skill("idle")).starts_with("idle is switched off here"));
    assert_eq!(notes("skill", skill("fresh")), "");
    let hook = window.get("hooks")[0][0]["details"]["form"].take();
    assert_eq!(notes("hook", hook), "In this project, Fermi uses the guard in “Shared” instead.");
}

#[test]
fn undoing_a_connection_names_the_project_that_came_to_need_it() {
    let private = |sandbox: &Sandbox| {
        format!("~/.fermi/projects/{}/.fermi/settings.json", slug(&sandbox.path("~/other")))
    };
    let default = r#"{"default_model": "openai:gpt-5.2"}"#;
    for way in 0..3 {
        let sandbox = Sandbox::ready(json!({}));
        let window = window_knowing(&sandbox, &["~/other", "~/third"]);
        let entry = window
            .apply(json!({ "of": "provider", "do": "set_key", "id": "openai", "pasted": format!("{KEY}2") }));
        match way {
            0 => sandbox.write("~/other/.fermi/agent_templates/helper/agent.yaml", PINNED),
            1 => sandbox.write(OTHER, default),
            _ => sandbox.write(&private(&sandbox), default),
        };
        let outcome = window.call("undo", json!({ "id": entry, "consent": no_consent() }));
        assert_eq!(outcome["status"], "proposed", "{way} {outcome}");
        let asked = said(&outcome["cautions"]);
        if way > 0 {
            // Fermi passes over a default model that it does not have.
            assert!(asked.starts_with("In other: Fermi will start with"), "{asked}");
            continue;
        }
        assert!(asked.starts_with("Fermi would no longer start in other."), "{asked}");
        let unattended = Consent { unattended: true, ..Consent::default() };
        let refusal = api::pages::history::undo_latest(api::Context::headless(&window.app), unattended);
        assert_eq!(refusal.err().unwrap().code(), "error.refused");
    }
}

#[test]
fn an_off_that_is_set_over_a_definition_says_what_goes() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh" } } }));
    let off = |layer| sandbox.cautions(set(layer, "mcp_servers.db", json!({ "disabled": true })));
    assert_eq!(off("global"), ["effect.off_replaces_definition"]);
    assert!(off("private").is_empty());
}

#[test]
fn a_providers_key_stays_while_a_server_in_another_project_needs_it() {
    let server = r#"{"mcp_servers": {"images": {"command": "sh", "env": {"KEY": "${OPENAI_API_KEY}"}}}}"#;
    for (other, stays) in [(server, true), ("{}", false)] {
        let sandbox = with_openai(json!({})).with(OTHER, other);
        window_knowing(&sandbox, &["~/other"])
            .apply(json!({ "of": "provider", "do": "remove", "id": "openai" }));
        assert_eq!(sandbox.read(ENV).contains("OPENAI_API_KEY"), stays);
    }
}

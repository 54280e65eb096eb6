use changes::Config;
use fermi::compare::{CellState, Row, matrix, rows};
use fermi::{Layer, Layout, capabilities, projects};
use serde_json::json;

use crate::support::*;

fn row(sandbox: &Sandbox, key: &str) -> Row {
    rows(&sandbox.report(), false).into_iter().find(|row| row.key == key).unwrap()
}

fn states(sandbox: &Sandbox, key: &str) -> Vec<CellState> {
    row(sandbox, key).cells.iter().map(|cell| cell.state).collect()
}

#[test]
fn a_project_shows_the_global_value_as_inherited() {
    let shared = row(&Sandbox::ready(json!({ "theme_mode": "dark" })), "theme_mode").cells.remove(2);
    assert_eq!(
        (shared.state, shared.applies, shared.inherits_from),
        (CellState::Absent, json!("dark"), Some(Layer::Global))
    );
}

#[test]
fn reset_removes_the_key() {
    let sandbox = Sandbox::ready(json!({ "summarize_hint": { "level1": 30 } }))
        .with(SHARED, "{\n  \"theme_mode\": \"dark\"\n}\n");
    sandbox.apply(set("project", "summarize_hint.level1", 40));
    sandbox.apply(unset("project", "summarize_hint.level1"));
    assert_eq!(sandbox.read(SHARED), "{\n  \"theme_mode\": \"dark\"\n}\n");
    assert_eq!(sandbox.effective()["summarize_hint"]["level1"], 30);
}

#[test]
fn looking_creates_nothing() {
    let sandbox = Sandbox::ready(json!({}));
    let before = sandbox.everything();
    rows(&sandbox.report(), false);
    sandbox.apply(unset("project", "theme_mode"));
    assert!(sandbox.everything() == before);
}

#[test]
fn each_state_of_a_value_is_told_apart() {
    use CellState::*;
    let sandbox = Sandbox::ready(
        json!({ "theme_mode": "dark", "context_budget_percent": 80, "disabled_skills": ["docx"] }),
    )
    .with(PRIVATE, r#"{"theme_mode": "dark", "context_budget_percent": 60, "disabled_skills": ["xlsx"]}"#)
    .with(SHARED, r#"{"diff_display": "full", "permission_mode": "Yolo!!"}"#);
    assert_eq!(states(&sandbox, "theme_mode"), [Used, SameAsBelow, Absent]);
    assert_eq!(states(&sandbox, "context_budget_percent"), [Overridden, Used, Absent]);
    assert_eq!(states(&sandbox, "disabled_skills.docx"), [Overridden, Used, Absent]);
    assert_eq!(states(&sandbox, "permission_mode"), [Absent, Absent, Ignored]);
    assert_eq!(
        row(&sandbox, "diff_display").cells[2].why_ignored.as_ref().unwrap().key,
        "problem.global_only"
    );
}

#[test]
fn values_move_between_layers_and_repeats_can_be_dropped() {
    let sandbox =
        Sandbox::ready(json!({})).with(SHARED, r#"{"theme_mode": "dark", "context_budget_percent": 70}"#);
    sandbox.apply(
        change!("setting", "move", "key": "theme_mode", "from": "project", "to": "private", "copy": false),
    );
    sandbox.apply(change!("setting", "move", "key": "context_budget_percent", "from": "project", "to": "global", "copy": true));
    let before = sandbox.effective();
    sandbox.apply(change!("setting", "drop_repeats"));
    assert_eq!((sandbox.json(SHARED), sandbox.json(PRIVATE)), (json!({}), json!({ "theme_mode": "dark" })));
    assert_eq!(sandbox.effective(), before);
}

#[test]
fn widening_asks_first_even_where_this_project_hides_it() {
    let sandbox = Sandbox::ready(json!({})).with(SHARED, r#"{"permission_mode": "read_only"}"#);
    assert_eq!(sandbox.cautions(set("global", "permission_mode", "yolo")), ["power.yolo"]);
    assert_eq!(sandbox.cautions(unset("project", "permission_mode")), ["power.mode"]);
    assert!(sandbox.cautions(set("global", "permission_mode", "read_only")).is_empty());
}

#[test]
fn in_the_home_folder_the_global_file_is_also_the_projects() {
    let mut sandbox = Sandbox::ready(json!({ "theme_mode": "dark", "diff_display": "full" }));
    sandbox.project = sandbox.home.clone();
    sandbox.write(PRIVATE, r#"{"theme_mode": "light"}"#);
    assert_eq!(sandbox.effective()["theme_mode"], "dark");
    assert!(sandbox.problems().is_empty());
}

#[test]
fn a_projects_shared_files_are_listed_by_what_they_do() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "mine": { "command": "sh" } } }))
        .with(SHARED, r#"{"permission_mode": "yolo", "mcp_servers": {"theirs": {"command": "sh"}}}"#)
        .with("project/.fermi/hooks/h/hook.json", r#"{"event": "Stop", "type": "command", "command": "sh"}"#)
        .with(
            "project/.fermi/permissions.json",
            r#"{"version": 1, "rules": [{"type": "tool_pattern", "action": "allow", "tool": "bash"}]}"#,
        )
        .with("project/.fermi/agent_templates/main/agent.yaml", "type: agent\nmax_tool_rounds: 100\n");
    let listed: Vec<String> = capabilities::of_project(&sandbox.report())
        .into_iter()
        .map(|capability| capability.words.key)
        .collect();
    assert_eq!(
        listed,
        ["power.yolo", "power.server", "power.hook", "rule.allow_tool", "power.replaced_agent"]
    );
}

#[test]
fn the_matrix_shows_overrides_and_copies_them() {
    let sandbox = Sandbox::ready(json!({})).with("~/other/README", "");
    sandbox.write(SHARED, r#"{"permission_mode": "yolo", "summarize_hint": {"level1": 78, "level2": 80}}"#);
    let layout = Layout::new(&sandbox.home, None).unwrap();
    let known = projects::known(
        &layout,
        &[(sandbox.project.clone(), 3), (sandbox.path("~/other"), 2), (sandbox.path("~/gone"), 1)],
    );
    let config: Config = sandbox.config();
    let shown = matrix::matrix(&config.report(), &known, None);
    assert!(
        shown.rows[0].overrides["permission_mode"].is_yolo
            && shown.rows[1].overrides.is_empty()
            && shown.rows[2].project.is_gone
    );

    let keys: Vec<String> = shown.columns.into_iter().map(|column| column.key).collect();
    agreeing(|consent| {
        config.apply(consent, |draft| {
            changes::projects::copy(draft, &known[0], &keys, &known[1..2], Layer::Project)
        })
    })
    .unwrap();
    assert_eq!(sandbox.json("~/other/.fermi/settings.json"), sandbox.json(SHARED));
}

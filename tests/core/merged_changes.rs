//! The editor's saves, restores and recoveries, where the file has moved on.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::window::*;

const COMMENTED: &str =
    "{\n  // at night\n  \"theme_mode\": \"dark\",\n  \"context_budget_percent\": 50 // cheap\n}\n";

fn save(sandbox: &Sandbox, base: &str, text: &str) -> Value {
    json!({ "of": "document", "do": "save", "id": sandbox.file_id(SETTINGS), "base": base, "text": text })
}

fn outside(sandbox: &Sandbox, window: &Window, text: &str) {
    sandbox.write(SETTINGS, text);
    window.app.config.refresh();
    window.app.config.notice_outside_changes();
}

fn fermi_saves(sandbox: &Sandbox, window: &Window) {
    let value = files::jsonc::parse_object(&sandbox.read(SETTINGS), true).unwrap();
    outside(sandbox, window, &format!("{value:#}"));
}

/// The ids of the losses that Overview shows, newest first.
fn offers(window: &Window) -> Vec<Value> {
    let frame = window.get("frame");
    let is_loss =
        |problem: &&Value| problem["message"]["key"].as_str().unwrap().starts_with("problem.lost_in");
    frame["problems"]
        .as_array()
        .unwrap()
        .iter()
        .filter(is_loss)
        .map(|problem| problem["id"].clone())
        .collect()
}

fn put_back(window: &Window, id: &Value) -> Value {
    window.agreeing("repair", json!({ "id": id }))["entry"].take()
}

fn after_a_loss() -> (Sandbox, Window) {
    let sandbox = Sandbox::empty().with(SETTINGS, COMMENTED);
    let window = sandbox.window();
    fermi_saves(&sandbox, &window);
    (sandbox, window)
}

#[test]
fn the_editor_joins_edits_on_neighbouring_lines_without_a_question() {
    let sandbox = Sandbox::empty().with(SETTINGS, COMMENTED.replace("50", "60"));
    let outcome = sandbox.window().propose(save(&sandbox, COMMENTED, &COMMENTED.replace("dark", "light")));
    assert_eq!(outcome["status"], "saved");
    assert_eq!(sandbox.read(SETTINGS), COMMENTED.replace("50", "60").replace("dark", "light"));
}

#[test]
fn a_real_clash_is_shown_marked_and_either_answer_keeps_the_other_edits() {
    let theirs = COMMENTED.replace("50", "60").replace("cheap", "dear");
    let mine = COMMENTED.replace("50", "70").replace("dark", "light");
    let sandbox = Sandbox::empty().with(SETTINGS, &theirs);
    let window = sandbox.window();
    let attempt = json!({ "change": save(&sandbox, COMMENTED, &mine), "consent": no_consent() });
    assert_eq!(window.refusal("apply", attempt), "error.both_changed");
    assert_eq!(sandbox.read(SETTINGS), theirs);

    let asked =
        json!({ "id": sandbox.file_id(SETTINGS), "follow_link": false, "base": COMMENTED, "text": mine });
    let contest = window.call("contest_document", asked);
    assert_eq!(contest["clashes"].as_array().unwrap().len(), 1);
    assert_eq!(contest["clashes"][0]["mine"], json!([{ "text": "70", "differs": true }]));
    assert_eq!(contest["with_mine"], mine.replace("cheap", "dear"));
    assert_eq!(contest["with_theirs"], theirs.replace("dark", "light"));
    assert_eq!(contest["with_both"], Value::Null);
}

#[test]
fn the_editor_neither_mends_a_slip_nor_revives_part_of_a_deleted_file() {
    let sandbox = Sandbox::empty().with(SETTINGS, COMMENTED.replace("50", "60"));
    let refusal = |text: &str| {
        sandbox
            .window()
            .refusal("apply", json!({ "change": save(&sandbox, COMMENTED, text), "consent": no_consent() }))
    };
    assert_eq!(refusal(&COMMENTED.replace("50", "50,")), "error.would_not_parse");
    std::fs::remove_file(sandbox.path(SETTINGS)).unwrap();
    assert_eq!(refusal(&COMMENTED.replace("{", "{ \"diff_display\": \"full\",")), "error.both_changed");
}

#[test]
fn restoring_fermis_save_returns_the_comments_after_later_changes() {
    let (sandbox, window) = after_a_loss();
    window.apply(setting("global", "context_budget_percent", 60));
    window.undo(&offers(&window)[0]);
    assert_eq!(sandbox.read(SETTINGS), COMMENTED.replace("50", "60"));
    assert!(offers(&window).is_empty());
}

#[test]
fn putting_back_keeps_newer_comments_and_values_and_can_be_undone() {
    let (sandbox, window) = after_a_loss();
    let newer = "{\n\t\"context_budget_percent\": 60,\n\t// newer\n\t\"theme_mode\": \"light\"\n}\n";
    outside(&sandbox, &window, newer);
    let entry = put_back(&window, &offers(&window)[0]);
    assert_eq!(
        sandbox.read(SETTINGS),
        "{\n\t\"context_budget_percent\": 60, // cheap\n\t// newer\n\t// at night\n\t\"theme_mode\": \"light\"\n}\n"
    );
    assert!(offers(&window).is_empty());
    window.undo(&entry);
    assert_eq!((sandbox.read(SETTINGS).as_str(), offers(&window).len()), (newer, 1));
}

#[test]
fn a_second_loss_does_not_hide_the_first() {
    for order in [[0, 1], [1, 0]] {
        let (sandbox, window) = after_a_loss();
        outside(&sandbox, &window, &format!("// second\n{}\n", sandbox.read(SETTINGS)));
        fermi_saves(&sandbox, &window);
        let both = offers(&window);
        put_back(&window, &both[order[0]]);
        assert_eq!(offers(&window), [both[order[1]].clone()]);
        put_back(&window, &both[order[1]]);
        assert_eq!(sandbox.read(SETTINGS), format!("// second\n{COMMENTED}"));
    }
}

#[test]
fn the_offer_goes_when_it_is_dismissed_or_the_user_did_it_by_hand() {
    let (_sandbox, window) = after_a_loss();
    window.call("dismiss", json!({ "id": offers(&window)[0], "dismissed": true }));
    assert!(offers(&window).is_empty());

    let (sandbox, window) = after_a_loss();
    outside(&sandbox, &window, &COMMENTED.replace("50", "60"));
    assert!(offers(&window).is_empty());
}

//! Faults that other settings apps have had with the files that they edit.

use base::text;
use changes::Consent;
use fermi::compare;
use files::Content;
use serde_json::json;

use crate::support::*;

#[test]
fn changing_the_model_changes_only_its_bytes() {
    let sandbox = Sandbox::ready(json!({ "x_future": { "a": 1 } }));
    let expected = sandbox.read(SETTINGS).replace("claude-opus-4-6", "claude-opus-4-7");
    sandbox.apply(change!("model", "pick", "key": "default_model", "layer": "global", "name": "anthropic:claude-opus-4-7"));
    assert_eq!(sandbox.read(SETTINGS), expected);
}

#[test]
fn an_edit_made_meanwhile_survives_and_one_to_the_same_key_is_a_clash() {
    let sandbox = Sandbox::empty().with(SETTINGS, r#"{"context_budget_percent": 50}"#);
    let config = sandbox.config();
    let budget = |was, value| change!("setting", "set", "layer": "global", "key": "context_budget_percent", "value": value, "was": [was]);

    sandbox.write(SETTINGS, r#"{"context_budget_percent": 50, "theme_mode": "dark"}"#);
    apply(&config, &budget(50, 60)).unwrap();
    assert_eq!(sandbox.read(SETTINGS), r#"{"context_budget_percent": 60, "theme_mode": "dark"}"#);

    sandbox.write(SETTINGS, r#"{"context_budget_percent": 70}"#);
    assert_eq!(sandbox.refuses(budget(60, 80)), "clash");
    config
        .apply(&Consent { overwrite: true, ..Consent::default() }, |draft| budget(60, 80).plan(draft))
        .unwrap();
    assert_eq!(sandbox.read(SETTINGS), r#"{"context_budget_percent": 80}"#);
}

#[test]
fn a_commented_block_and_a_placeholder_stay_as_they_are() {
    let text = "{\n  // \"old\": { \"command\": \"x\" },\n  \"mcp_servers\": { \"a\": { \"command\": \"sh\", \"env\": { \"T\": \"${TOKEN}\" } } },\n  \"theme_mode\": \"dark\"\n}\n";
    let sandbox = Sandbox::empty().with(SETTINGS, text).with(ENV, format!("TOKEN={KEY}\n"));
    sandbox.apply(set("global", "theme_mode", "light"));
    assert_eq!(sandbox.read(SETTINGS), text.replace("dark", "light"));
}

#[test]
fn a_broken_file_is_never_written_over() {
    let sandbox = Sandbox::empty().with(SETTINGS, "{\n  \"theme_mode\": \"dark\"\n");
    assert_eq!(sandbox.refuses(set("global", "copy_on_select", false)), "broken_file");
    let position = sandbox.report().problems[0].position.unwrap();
    assert_eq!((position.line, position.column), (3, 1));
}

#[test]
fn values_in_a_file_with_a_byte_order_mark_are_shown_as_ignored() {
    let sandbox = Sandbox::empty().with(SETTINGS, "\u{feff}{\"theme_mode\": \"dark\"}");
    let rows = compare::rows(&sandbox.report(), true);
    let cell = &rows.iter().find(|row| row.key == "theme_mode").unwrap().cells[0];
    assert_eq!((cell.value.clone(), cell.why_ignored.is_some()), (Some(json!("dark")), true));
    sandbox.repair("syntax");
    assert_eq!(sandbox.read(SETTINGS), "{\"theme_mode\": \"dark\"}");
}

#[test]
fn text_that_is_not_utf8_is_named_and_left_alone() {
    let utf16: Vec<u8> = "\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, theme) in
        [(&utf16[..], "auto"), (b"{\"theme_mode\": \"dark\" // \xd2\xb9\xbc\xe4\n}", "dark")]
    {
        let sandbox = Sandbox::empty().with(SETTINGS, bytes);
        assert_eq!(sandbox.problems()[0], "unreadable");
        assert_eq!(sandbox.effective()["theme_mode"], theme);
        assert_eq!(sandbox.refuses(set("global", "theme_mode", "light")), "not_utf8");
    }
}

#[test]
fn input_past_the_limits_is_refused_by_name() {
    let huge = Sandbox::empty().with(SETTINGS, format!("{{}}{}", " ".repeat(9 << 20)));
    assert_eq!(huge.refuses(set("global", "theme_mode", "light")), "too_large");
    let deep =
        Sandbox::empty().with(SETTINGS, format!("{{\"a\": {}{}}}", "[".repeat(50_000), "]".repeat(50_000)));
    assert!(format!("{:?}", deep.report().problems[0].message).contains("syntax.too_deep"));
    let folder = Sandbox::empty().with("~/.fermi/settings.json/inner", "");
    assert_eq!(folder.refuses(set("global", "theme_mode", "light")), "not_a_file");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_the_mode_stays() {
    let sandbox = Sandbox::empty().with("~/dotfiles/fermi.json", "{}");
    sandbox.link(SETTINGS, "~/dotfiles/fermi.json");
    sandbox.chmod(SETTINGS, 0o664);
    sandbox.apply(set("global", "theme_mode", "dark"));
    assert!(sandbox.path(SETTINGS).is_symlink());
    assert_eq!(
        (sandbox.json("~/dotfiles/fermi.json"), sandbox.mode(SETTINGS)),
        (json!({ "theme_mode": "dark" }), 0o664)
    );
    sandbox.chmod(SETTINGS, 0o444);
    assert_eq!(sandbox.refuses(set("global", "theme_mode", "light")), "read_only");
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_project_asks_first() {
    let sandbox = Sandbox::empty().with("~/elsewhere/notes", "");
    sandbox.link("project/.fermi", "~/elsewhere");
    assert_eq!(
        sandbox.cautions(set("project", "theme_mode", "dark")),
        ["effect.leaves_project", "power.link_read"]
    );
}

#[test]
fn a_plan_that_fails_part_way_is_rolled_back() {
    let sandbox = Sandbox::ready(json!({})).with("~/.fermi/state", "a file where a folder should be");
    let before = sandbox.fermi_files();
    let is_planned = std::cell::Cell::new(false);
    let failed = agreeing(|consent| {
        sandbox.config().apply(consent, |draft| {
            draft.set_variable("ADDED", "1")?;
            draft.create(&sandbox.path("~/.fermi/skills/new/SKILL.md"), Content::text("new"))?;
            draft.set_json(&sandbox.path("~/.fermi/state/model-selection.json"), &["provider"], "openai")?;
            is_planned.set(true);
            Ok(text!("word.changed"))
        })
    });
    assert!(is_planned.get() && failed.is_err(), "it must fail while saving: {:?}", failed.err());
    assert!(sandbox.fermi_files() == before);
    assert_eq!(sandbox.config().history.entries().count(), 0);
}

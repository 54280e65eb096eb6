//! What the command line makes of the data that 0.1.0 left behind. `tests/core/upgrade.rs` has the window's part.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::version_1::{self, ENTRIES};
use crate::{DATA, each, skill};

const TYPED_KEY: &str = "typed4Rk9Wm2Xq7Lp5Vz8Nc3Hb6";
const HOOKS_KEY: &str = "hooked8Tn3Qw6Zr1Ky4Md7Fs0";
const GIVEN_KEY: &str = "given7Jd2Ps5Xv8Bn1Gt4Lw9";
const COMMANDS: [&[&str]; 6] = [
    &["set", "theme_mode", "\"dark\""],
    &["unset", "accent_color"],
    &["set-key", "deepseek"],
    &["import-mcp", "home/mcp.json"],
    &["fix"],
    &["undo"],
];

fn old_home() -> Sandbox {
    let sandbox = version_1::home(DATA).with("~/mcp.json", r#"{"mcpServers": {"a": {"command": "sh"}}}"#);
    assert!([TYPED_KEY, HOOKS_KEY].iter().all(|key| !sandbox.copies(key).is_empty()));
    sandbox
}

#[track_caller]
fn run(sandbox: &Sandbox, args: &[&str]) {
    let output = sandbox.run_with(args, if args[0] == "set-key" { KEY } else { "" });
    assert!(output.status.success(), "{args:?}: {}", crate::printed(&output));
}

#[track_caller]
fn assert_no_key_is_left(sandbox: &Sandbox) {
    for key in [TYPED_KEY, HOOKS_KEY, GIVEN_KEY, "marker"] {
        sandbox.assert_no_leak(key);
    }
}

fn headers(sandbox: &Sandbox) -> Vec<Value> {
    let header =
        |file| serde_json::from_str(fs::read_to_string(file).unwrap().lines().next().unwrap()).unwrap();
    sandbox.history().into_iter().map(header).collect()
}

#[test]
fn any_command_that_writes_takes_the_keys_out_of_old_history() {
    each(COMMANDS, |args| {
        let sandbox = old_home();
        run(&sandbox, args);
        assert_no_key_is_left(&sandbox);
        let headers = headers(&sandbox);
        assert!(
            headers.len() >= ENTRIES && headers.iter().all(|header| header["version"] == 2),
            "{headers:?}"
        );
    });
}

#[test]
fn a_damaged_old_entry_keeps_no_key_either() {
    let sandbox = old_home();
    let file = &sandbox.history()[8];
    let text = fs::read(file).unwrap();
    fs::write(file, &text[..text.len() - 20]).unwrap();
    // What 0.1.0 left if it was killed while writing an entry.
    fs::write(file.with_extension("4242.fermi-settings-tmp"), &text).unwrap();
    run(&sandbox, COMMANDS[0]);
    assert_no_key_is_left(&sandbox);
}

#[test]
fn dry_runs_leave_old_data_as_it_is() {
    let sandbox = old_home();
    let before = sandbox.everything();
    for args in COMMANDS {
        run(&sandbox, &[args, &["--dry-run"]].concat());
    }
    assert!(sandbox.everything() == before);
    assert!(!sandbox.has_printed(TYPED_KEY));
}

#[test]
fn upgrading_takes_no_settings_file_for_edited_and_happens_once() {
    let sandbox = old_home();
    let before = sandbox.fermi_files();
    run(&sandbox, &["unset", "accent_color"]);
    assert!(sandbox.fermi_files() == before);
    let upgraded = headers(&sandbox);
    assert_eq!(upgraded[0]["version"], 2);
    run(&sandbox, COMMANDS[0]);
    assert_eq!(headers(&sandbox).split_last().unwrap().1, upgraded);
    assert_eq!(upgraded.len(), ENTRIES);
}

#[test]
fn undo_walks_back_through_old_history() {
    let sandbox = old_home();
    let undo = || run(&sandbox, &["undo"]);
    let settings = sandbox.json(SETTINGS);

    undo();
    assert_eq!(sandbox.json(SETTINGS).get("permission_mode"), None);
    undo();
    assert!(!sandbox.exists(PRIVATE));
    undo();
    assert!(!sandbox.exists("~/.fermi/skills/deploy"));
    undo();
    assert_eq!(sandbox.read("~/.fermi/skills/review/SKILL.md"), skill("review"));
    assert!(!sandbox.exists("project/.fermi/skills"));
    undo();
    assert_eq!(sandbox.json("~/.fermi/hooks/notify/hook.json")["event"], "Stop");
    assert_eq!(sandbox.read("~/.fermi/hooks/notify/.env"), format!("CHAT_TOKEN={HOOKS_KEY}\n"));
    assert_eq!(sandbox.mode("~/.fermi/hooks/notify/.env"), 0o600);
    undo();
    for (file, bytes, mode) in [
        ("SKILL.md", skill("charts").as_bytes(), 0o644),
        ("assets/logo.png", b"\x89PNG\r\n\x1a\n\0\xff\xfe\x01", 0o644),
        ("bin/draw.sh", b"#!/bin/sh\necho drawn\n", 0o755),
    ] {
        let file = format!("~/.fermi/skills/charts/{file}");
        assert_eq!(
            (&fs::read(sandbox.path(&file)).unwrap()[..], sandbox.mode(&file)),
            (bytes, mode),
            "{file}"
        );
    }
    undo();
    // What was changed outside stays, the typed key included.
    let providers = json!({ "anthropic": settings["providers"]["anthropic"] });
    let left =
        json!({ "mcp_servers": settings["mcp_servers"], "theme_mode": "light", "providers": providers });
    assert_eq!(sandbox.json(SETTINGS), left);
    assert!(sandbox.read(ENV).contains(KEY));
    assert_eq!(sandbox.run_with(&["undo"], "").status.code(), Some(1));
    assert_no_key_is_left(&sandbox);
}

#[test]
fn old_preferences_are_kept() {
    let (sandbox, file) = (old_home(), format!("{DATA}/preferences.json"));
    let before = sandbox.json(&file);
    run(&sandbox, COMMANDS[0]);
    let after = sandbox.json(&file);
    for key in ["version", "appearance", "project", "opened", "dismissed"] {
        assert_eq!(after[key], before[key], "{key}");
    }
}

#[test]
fn preferences_from_a_newer_version_are_never_rewritten() {
    let (file, newer) = (format!("{DATA}/preferences.json"), r#"{"version": 99, "appearance": "sepia"}"#);
    let sandbox = old_home().with(&file, newer);
    for args in COMMANDS {
        run(&sandbox, args);
        assert_eq!(sandbox.read(&file), newer);
    }
}

//! `try`, with a Fermi that misbehaves.

use serde_json::{Value, json};

use crate::printed;
use crate::sandbox::*;

/// The stand-in is a script for `sh`, or on Windows for `cmd`.
const PROGRAM: &str = if cfg!(windows) { "~/.fermi/bin/fermi.cmd" } else { "~/.fermi/bin/fermi" };
const LISTEN: &str = if cfg!(windows) { "set /p ask=" } else { "read ask" };
const LEAVE_MARK: &str = if cfg!(windows) { r#"echo.> "%~f0.ran""# } else { r#"touch "$0.ran""# };
const MODEL: &str = "anthropic:claude-opus-4-6";
const OTHER_MODEL: &str = "anthropic:claude-haiku-4-5";

fn with_fermi(script: &str) -> Sandbox {
    let text = if cfg!(windows) {
        format!("@echo off\n{script}\n").replace('\n', "\r\n")
    } else {
        format!("#!/bin/sh\n{script}\n")
    };
    let sandbox = Sandbox::ready(json!({})).with(PROGRAM, text);
    #[cfg(unix)]
    sandbox.chmod(PROGRAM, 0o755);
    sandbox
}

fn has_run(sandbox: &Sandbox) -> bool {
    sandbox.exists(&format!("{PROGRAM}.ran"))
}

fn print(line: &str) -> String {
    if cfg!(windows) { format!("echo.{line}") } else { format!("printf '%s\\n' '{line}'") }
}

fn complain(line: &str) -> String {
    format!("{} >&2", print(line))
}

/// Sends `message`, and waits for the next request.
fn send(message: Value) -> String {
    format!("{}\n{LISTEN}", print(&message.to_string()))
}

fn ready(model: &str) -> String {
    send(json!({ "method": "ready", "params": { "modelConfigName": model } }))
}

fn ended() -> String {
    send(json!({ "method": "turn.ended", "params": { "status": "completed" } }))
}

fn log(entries: Value) -> String {
    send(json!({ "id": 2, "result": { "entries": entries } }))
}

#[test]
fn each_way_of_not_answering_is_named() {
    let retry = json!({ "text": "[Network retry 2/10] waiting 2s: 429 slow down", "meta": { "statusType": "retry_attempt" } });
    let answer = log(json!([{ "kind": "assistant", "text": "Hi" }]));
    for (steps, cause) in [
        (
            vec![complain("[fermi --server] fatal: bad template"), complain("  at x"), "exit 1".into()],
            "bad template",
        ),
        (vec![LISTEN.into()], "did not start within 5 seconds"),
        (vec!["exit 0".into()], "without saying why"),
        (vec![send(json!({ "method": "needs_init" }))], "does not know this provider"),
        (vec![ready(OTHER_MODEL)], "took anthropic:claude-haiku-4-5 in the place of"),
        (vec![ready(MODEL), ready(OTHER_MODEL)], "took anthropic:claude-haiku-4-5"),
        (vec![complain("failed to restore model"), ready(MODEL), ended(), answer], "kept another model"),
        (vec![ready(MODEL), ended(), log(json!([{ "kind": "user", "text": "hi" }]))], "no text"),
        (vec![ready(MODEL), LISTEN.into(), log(json!([retry, retry]))], "429 slow down"),
    ] {
        let script = steps.join("\n");
        let mut sandbox = with_fermi(&script);
        // The others end by themselves, however slow the machine.
        if steps.iter().any(|step| step == LISTEN) {
            sandbox.env.insert("FERMI_SETTINGS_PATIENCE_MS".into(), "5000".into());
        }
        let output = sandbox.run_with(&["try"], "");
        assert!(output.status.code() == Some(1) && printed(&output).contains(cause), "{}", printed(&output));
        assert!(output.stdout.is_empty() && sandbox.inspect()["verdict"] == "failed", "{script}");
    }
}

#[test]
fn an_answer_is_printed_as_plain_text_past_any_noise() {
    let answer = log(json!([{ "kind": "assistant", "text": "One\u{1b}[2J\nTwo" }]));
    let sandbox = with_fermi(&[print("not JSON"), ready(MODEL), print(""), ended(), answer].join("\n"));
    let output = sandbox.run_with(&["try"], "");
    assert_eq!(String::from_utf8_lossy(&output.stdout), "One\u{fffd}[2J\nTwo\n", "{}", printed(&output));
}

fn answering() -> Sandbox {
    let answer = log(json!([{ "kind": "assistant", "text": "Hi" }]));
    with_fermi(&[ready(MODEL), ended(), answer].join("\n"))
}

#[test]
fn an_answer_counts_only_for_the_thinking_level_and_the_proxy_that_it_came_with() {
    let sandbox = answering();
    let keys = sandbox.read(ENV);
    sandbox.run(&["try"]);
    for (level, verdict) in [("low", "untested"), ("max", "answered")] {
        sandbox.run(&["set", "thinking_level", &json!(level).to_string()]);
        assert_eq!(sandbox.inspect()["verdict"], verdict, "{level}");
    }
    for (exceptions, verdict) in [("", "untested"), ("anthropic.com", "answered")] {
        sandbox.write(ENV, format!("{keys}HTTPS_PROXY=http://proxy.invalid:8080\nNO_PROXY={exceptions}\n"));
        assert_eq!(sandbox.inspect()["verdict"], verdict, "{exceptions}");
    }
}

#[test]
fn results_that_a_newer_version_kept_are_not_written_over() {
    let sandbox = answering();
    sandbox.run(&["try"]);
    let file = sandbox.everything().into_keys().find(|path| path.ends_with("checks.json")).unwrap();
    let newer = r#"{"version": 2, "results": []}"#;
    std::fs::write(&file, newer).unwrap();
    sandbox.run(&["try"]);
    assert_eq!(std::fs::read_to_string(file).unwrap(), newer);
}

#[test]
fn nothing_is_sent_where_fermi_is_missing_or_would_not_start() {
    let missing = Sandbox::ready(json!({}));
    assert!(printed(&missing.run_with(&["try"], "")).contains("not installed"));
    let report = missing.inspect();
    assert_eq!([&report["verdict"], &report["effective"]["startup"]], ["not_installed", "ready"]);

    let broken = with_fermi(LEAVE_MARK).with("project/.fermi/agent_templates/a/agent.yaml", "type: x");
    let output = broken.run_with(&["try"], "");
    assert!(output.status.code() == Some(1) && printed(&output).contains("will not start"));
    assert!(!has_run(&broken));

    let sound = with_fermi(LEAVE_MARK);
    sound.run_with(&["try"], "");
    assert!(has_run(&sound));
}

#[cfg(unix)]
#[test]
fn being_killed_leaves_no_home_behind() {
    let mut sandbox = with_fermi(&format!("{LEAVE_MARK}; cat"));
    let temporary = sandbox.root.join("temporary");
    std::fs::create_dir(&temporary).unwrap();
    sandbox.env.insert("TMPDIR".into(), temporary.display().to_string());
    let mut child = sandbox.command(&["try"]).spawn().unwrap();
    let homes = || std::fs::read_dir(&temporary).unwrap().count();
    let comes_true = |test: &dyn Fn() -> bool| {
        (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            test()
        })
    };
    assert!(comes_true(&|| has_run(&sandbox)) && homes() == 1);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(comes_true(&|| homes() == 0));
}

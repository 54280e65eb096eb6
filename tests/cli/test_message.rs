//! `try`, with a Fermi that misbehaves.

use serde_json::json;

use crate::printed;
use crate::sandbox::*;

const READY: &str =
    r#"echo '{"method":"ready","params":{"modelConfigName":"anthropic:claude-opus-4-6"}}'; read ask"#;
const ENDED: &str = r#"echo '{"method":"turn.ended","params":{"status":"completed"}}'; read ask"#;

fn with_fermi(script: &str) -> Sandbox {
    let sandbox = Sandbox::ready(json!({})).with("~/.fermi/bin/fermi", format!("#!/bin/sh\n{script}\n"));
    sandbox.chmod("~/.fermi/bin/fermi", 0o755);
    sandbox
}

fn log(entries: serde_json::Value) -> String {
    format!("printf '%s\\n' '{}'; read ask", json!({ "id": 2, "result": { "entries": entries } }))
}

#[test]
fn each_way_of_not_answering_is_named() {
    let retry = json!({ "text": "[Network retry 2/10] waiting 2s: 429 slow down", "meta": { "statusType": "retry_attempt" } });
    let answer = log(json!([{ "kind": "assistant", "text": "Hi" }]));
    for (script, cause) in [
        (
            "echo '[fermi --server] fatal: bad template' >&2; echo '  at x' >&2; exit 1".to_owned(),
            "bad template",
        ),
        ("read ask".to_owned(), "did not start within 5 seconds"),
        ("exit 0".to_owned(), "without saying why"),
        (r#"echo '{"method":"needs_init"}'; read ask"#.to_owned(), "does not know this provider"),
        (READY.replace("opus-4-6", "haiku-4-5"), "took anthropic:claude-haiku-4-5 in the place of"),
        (format!("{READY}; {}", READY.replace("opus-4-6", "haiku-4-5")), "took anthropic:claude-haiku-4-5"),
        (format!("echo 'failed to restore model' >&2; {READY}; {ENDED}; {answer}"), "kept another model"),
        (format!("{READY}; {ENDED}; {}", log(json!([{ "kind": "user", "text": "hi" }]))), "no text"),
        (format!("{READY}; read ask; {}", log(json!([retry, retry]))), "429 slow down"),
    ] {
        let mut sandbox = with_fermi(&script);
        sandbox.env.insert("FERMI_SETTINGS_PATIENCE_MS".into(), "5000".into());
        let output = sandbox.run_with(&["try"], "");
        assert!(output.status.code() == Some(1) && printed(&output).contains(cause), "{}", printed(&output));
        assert!(output.stdout.is_empty() && sandbox.inspect()["verdict"] == "failed", "{script}");
    }
}

#[test]
fn an_answer_is_printed_as_plain_text_past_any_noise() {
    let answer = log(json!([{ "kind": "assistant", "text": "One\u{1b}[2J\nTwo" }]));
    let sandbox = with_fermi(&format!("echo 'not JSON'; {READY}; echo; {ENDED}; {answer}"));
    let output = sandbox.run_with(&["try"], "");
    assert_eq!(String::from_utf8_lossy(&output.stdout), "One\u{fffd}[2J\nTwo\n", "{}", printed(&output));
}

fn answering() -> Sandbox {
    with_fermi(&format!("{READY}; {ENDED}; {}", log(json!([{ "kind": "assistant", "text": "Hi" }]))))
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

    let broken =
        with_fermi(r#"touch "$0.ran""#).with("project/.fermi/agent_templates/a/agent.yaml", "type: x");
    let output = broken.run_with(&["try"], "");
    assert!(output.status.code() == Some(1) && printed(&output).contains("will not start"));
    assert!(!broken.path("~/.fermi/bin/fermi.ran").exists());
}

#[test]
fn being_killed_leaves_no_home_behind() {
    let mut sandbox = with_fermi("touch \"$0.ran\"; cat");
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
    assert!(comes_true(&|| sandbox.path("~/.fermi/bin/fermi.ran").exists()) && homes() == 1);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(comes_true(&|| homes() == 0));
}

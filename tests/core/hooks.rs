use serde_json::json;
#[cfg(unix)]
use services::hooks;

use crate::support::*;

const HOOK: &str = "~/.fermi/hooks/guard/hook.json";

fn with_hook(fields: serde_json::Value) -> Sandbox {
    Sandbox::empty().with(HOOK, hook_text(fields))
}

#[test]
fn a_hook_is_switched_off_for_one_project_and_on_again() {
    let sandbox = with_hook(json!({}));
    let before = sandbox.read(HOOK);
    let switch = |on| change!("hook", "switch", "id": id_of(&sandbox.report().hooks.all, "guard"), "layer": "private", "on": on);
    sandbox.apply(switch(false));
    assert_eq!((&sandbox.effective()["hooks"], sandbox.read(HOOK)), (&json!({}), before));
    sandbox.apply(switch(true));
    assert!(
        sandbox.effective()["hooks"]["guard"]["layer"] == "global"
            && !sandbox.exists("private/.fermi/hooks/guard")
    );
}

#[test]
fn hooks_that_would_never_do_their_job_are_flagged() {
    for (fields, code) in [
        (json!({ "event": "SessionStart" }), "hook_never_fires"),
        (json!({ "event": "Stop", "failClosed": true }), "fail_closed_ignored"),
        (json!({ "matcher": { "agentIds": ["worker"] } }), "hook_never_matches"),
        (json!({ "matcher": "Bash" }), "field_ignored"),
        (json!({ "command": "sh -c true" }), "command_has_arguments"),
        (json!({ "disabled": "true" }), "quoted_flag"),
    ] {
        assert!(with_hook(fields).problems().contains(&code.into()), "{code}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_trial_decides_as_fermi_would() {
    for (script, fail_closed, decision, failure) in [
        (r#"grep -q git && echo '{"decision": "deny", "reason": "no"}'"#, false, "denied_because", None),
        ("true", false, "allowed", None),
        ("echo hello", false, "carries_on", Some("trial.not_json")),
        ("exit 3", true, "denied", Some("trial.exit_code")),
        ("sleep 30", true, "denied", Some("trial.timed_out")),
    ] {
        let timeout = if script.starts_with("sleep") { 100 } else { 10_000 };
        let sandbox =
            with_hook(json!({ "args": ["-c", script], "failClosed": fail_closed, "timeoutMs": timeout }));
        let report = sandbox.report();
        let trial =
            hooks::run(&report, &report.hooks.all[0].details.hook, r#"{"toolArgs": "git"}"#).await.unwrap();
        assert_eq!(
            (trial.decision.key, trial.failure.as_ref().map(|failure| failure.key.as_str())),
            (format!("trial.{decision}"), failure)
        );
    }
}

#[test]
fn a_guard_whose_matcher_is_emptied_is_lost() {
    for list in ["toolNames", "agentIds"] {
        let sandbox = with_hook(json!({ "event": "PostToolUse", "matcher": { list: ["bash"] } }));
        let before = sandbox.report();
        let gained_with = |matcher| {
            let mut hook = sandbox.json(HOOK);
            hook["matcher"] = matcher;
            sandbox.write(HOOK, hook.to_string());
            let gained = fermi::capabilities::gained(&before, &sandbox.report());
            gained.into_iter().map(|capability| capability.words.key).collect::<Vec<_>>()
        };
        assert_eq!(gained_with(json!({})), [""; 0]);
        assert_eq!(gained_with(json!({ list: [] })), ["power.hook_narrowed"]);
    }
}

#[test]
fn a_matcher_list_that_is_null_limits_nothing() {
    assert_eq!(with_hook(json!({ "matcher": { "agentIds": null } })).problems(), [""; 0]);
}

#[test]
fn fix_all_does_not_split_a_path_that_may_have_a_space_in_it() {
    for (command, is_certain) in [("./my tools/check.sh", false), ("sh check.sh", true)] {
        let report = with_hook(json!({ "command": command })).report();
        let problem = report.problems.iter().find(|problem| problem.code() == "command_has_arguments");
        assert_eq!(problem.unwrap().repair.as_ref().unwrap().certain, is_certain, "{command}");
    }
}

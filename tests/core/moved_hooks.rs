//! Claude Code's hooks, converted and then run. Node with tsx stands in for the runtime inside Fermi.
#![cfg(unix)]

use fermi::Layer;
use files::Content;
use imports::hooks;
use imports::item::{Item, Part};
use serde_json::{Value, json};

use crate::moved_rules::{LOCAL, PROJECTS, USERS, found, outcome};
use crate::support::*;

fn settings(event: &str, matcher: &str, mut handler: Value) -> String {
    if handler["type"].is_null() {
        handler["type"] = "command".into();
    }
    json!({ "hooks": { event: [{ "matcher": matcher, "hooks": [handler] }] } }).to_string()
}

pub fn with_runtime() -> Sandbox {
    let path = std::env::var_os("PATH").unwrap();
    let node =
        std::env::split_paths(&path).map(|folder| folder.join("node")).find(|file| file.is_file()).unwrap();
    let tsx = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/node_modules/tsx/dist/loader.mjs");
    let program = format!("#!/bin/sh\nshift 3\nexec '{}' --import '{tsx}' \"$@\"\n", node.display());
    let mut sandbox = Sandbox::empty().with("~/.fermi/bin/fermi", program);
    sandbox.chmod("~/.fermi/bin/fermi", 0o755);
    sandbox.env.insert("PATH".into(), format!("{}:/usr/bin:/bin", sandbox.path("~/.fermi/bin").display()));
    sandbox
}

fn folder_of(item: &Item) -> (&String, &Content) {
    let [Part::Hook { name, content }] = &item.parts[..] else { panic!("{}", outcome(item)) };
    (name, content)
}

/// A home in which that hook of the user's has been brought over.
fn imported(event: &str, matcher: &str, handler: Value) -> Sandbox {
    let sandbox = with_runtime().with(USERS, settings(event, matcher, handler));
    let items = found(&sandbox, "~/.claude", hooks::of_claude);
    let (name, content) = folder_of(&items[0]);
    std::fs::create_dir(sandbox.path("~/.fermi/hooks")).unwrap();
    content.create(&sandbox.path("~/.fermi/hooks").join(name)).unwrap();
    sandbox
}

/// What Fermi gets back for `event`.
pub async fn reply(sandbox: &Sandbox, event: Value) -> Value {
    let report = sandbox.report();
    let hook = &report.hooks.active().next().unwrap().details.hook;
    let trial = services::hooks::run(&report, hook, &event.to_string()).await.unwrap();
    serde_json::from_str(&trial.output).unwrap_or_else(|_| json!({ "failed_closed": trial.denied }))
}

pub fn call(tool: &str, arguments: Value) -> Value {
    json!({ "event": "PreToolUse", "toolName": tool, "toolArgs": arguments })
}

fn printing(answer: Value) -> String {
    format!("echo '{answer}'")
}

#[tokio::test]
async fn each_way_of_blocking_blocks_and_nothing_else_does() {
    let decides = |decision: &str| {
        printing(
            json!({ "hookSpecificOutput": { "permissionDecision": decision, "permissionDecisionReason": "no" } }),
        )
    };
    for (command, blocks) in [
        ("echo no >&2; exit 2".to_owned(), true),
        (decides("deny"), true),
        (decides("ask"), true),
        (decides("allow") + "; echo no >&2; exit 2", true),
        (printing(json!({ "decision": "block", "reason": "no" })), true),
        (printing(json!({ "continue": false, "stopReason": "no" })), true),
        (decides("allow"), false),
        ("echo all is well".to_owned(), false),
        ("true; exit 1".to_owned(), false),
    ] {
        let sandbox = imported("PreToolUse", "Bash", json!({ "command": command }));
        // More than a pipe holds, which a hook that never reads must survive.
        let reply = reply(&sandbox, call("bash_background", json!({ "command": "x".repeat(200_000) }))).await;
        if blocks {
            assert!(
                reply["decision"] == "deny" && reply["reason"].as_str().unwrap().ends_with("no"),
                "{command}"
            );
        } else {
            assert_eq!(reply, json!({}), "{command}");
        }
    }
    let killed = imported("PreToolUse", "", json!({ "command": "kill -9 $$" }));
    assert_eq!(reply(&killed, call("time", json!({}))).await, json!({ "failed_closed": true }));
}

#[tokio::test]
async fn a_hook_reads_what_claude_code_would_send() {
    let command = r#"{ cat; echo; } >> "$CLAUDE_PROJECT_DIR/seen$BUN_BE_BUN""#;
    let sandbox = imported("PreToolUse", "Edit|Write|mcp__db__.*", json!({ "command": command }));
    let edits = json!([{ "old_str": "a", "new_str": "b" }]);
    for event in [
        call("write_file", json!({ "path": "src/../.env", "content": "夜" })),
        call("edit_file", json!({ "path": "/a", "edits": edits, "append_str": "c" })),
        call("bash", json!({ "command": "ls" })),
        call("mcp__db__query", json!({ "path": "x" })),
    ] {
        assert_eq!(reply(&sandbox, event).await, json!({}));
    }
    let seen: Vec<Value> =
        sandbox.read("project/seen").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (&seen[0]["hook_event_name"], &seen[0]["cwd"]),
        (&json!("PreToolUse"), &json!(sandbox.project))
    );
    assert_eq!(
        Value::from_iter(seen.iter().map(|event| json!([event["tool_name"], event["tool_input"]]))),
        json!([
            ["Write", { "file_path": sandbox.path("project/.env"), "content": "夜" }],
            ["Edit", { "file_path": "/a", "old_string": "a", "new_string": "b" }],
            ["Edit", { "file_path": "/a", "old_string": "", "new_string": "c" }],
            ["mcp__db__query", { "path": "x" }],
        ])
    );
}

#[tokio::test]
async fn every_tool_that_a_matcher_names_reaches_the_hook() {
    let names = "Bash|BashOutput|KillShell|Read|LS|Glob|Grep|Write|MultiEdit|WebFetch|WebSearch|Task|Skill|AskUserQuestion";
    let sandbox = imported("PreToolUse", names, json!({ "command": "sh", "args": ["-c", "exit 2"] }));
    let tools = sandbox.report().hooks.all[0].details.hook.tool_names.clone();
    assert_eq!(tools.len(), 15);
    for tool in tools {
        assert_eq!(reply(&sandbox, call(&tool, json!({}))).await["decision"], "deny", "{tool}");
    }
}

#[tokio::test]
async fn conditions_notes_and_changed_input_carry_over() {
    let sandbox = imported("PreToolUse", "Bash", json!({ "command": "exit 2", "if": "Bash(git push *)" }));
    for (command, blocks) in
        [("git push", true), ("a && B=1 git  push -f | tail", true), ("git pushd", false)]
    {
        let reply = reply(&sandbox, call("bash", json!({ "command": command }))).await;
        assert_eq!(reply["decision"] == "deny", blocks, "{command}");
    }

    let updated = printing(json!({ "hookSpecificOutput": { "updatedInput": { "new_string": "z" } } }));
    let sandbox = imported("PreToolUse", "Edit", json!({ "command": updated }));
    let edit = |new: &str| json!({ "path": "a", "edits": [{ "old_str": "x", "new_str": new }] });
    assert_eq!(reply(&sandbox, call("edit_file", edit("y"))).await, json!({ "updatedInput": edit("z") }));

    let command = r#"grep -q '"prompt":"password' && exit 2; echo Be brief"#;
    let sandbox = imported("UserPromptSubmit", "", json!({ "command": command }));
    let message = |text: &str| json!({ "event": "UserPromptSubmit", "userPrompt": text });
    assert_eq!(reply(&sandbox, message("password 1")).await["decision"], "deny");
    assert_eq!(reply(&sandbox, message("hello")).await, json!({ "additionalContext": "Be brief" }));
}

#[tokio::test]
async fn a_moved_hook_still_runs_and_only_our_own_script_is_seen_through() {
    let sandbox = imported("PreToolUse", "Bash", json!({ "command": "grep -q shred && exit 2" }));
    let original = || {
        let report = sandbox.report();
        let found = &report.hooks.all[0];
        let hook = &found.details.hook;
        let original = hook.original(&report, found.layer, found.folder());
        (original.map(|original| hook.args[original.at..].join(" ")), found.folder().to_owned())
    };
    for layer in ["private", "project"] {
        let id = sandbox.report().hooks.all[0].file.id.clone();
        sandbox.apply(change!("folder", "move", "kind": "hooks", "id": id, "to": layer));
        assert_eq!(reply(&sandbox, call("bash", json!({ "command": "ls" }))).await, json!({}));
        assert_eq!(original().0.unwrap(), "grep -q shred && exit 2");
    }
    assert!(
        !std::fs::read_to_string(original().1.join("hook.json"))
            .unwrap()
            .contains(sandbox.root.to_str().unwrap())
    );
    std::fs::write(original().1.join("runner.ts"), "console.log()").unwrap();
    assert_eq!(original().0, None);
}

#[test]
fn the_hooks_page_lists_it_by_its_own_command_and_can_try_it() {
    let command = "grep -q 'file_path.*README' && exit 2";
    let sandbox = imported("PreToolUse", "Write", json!({ "command": command }));
    let window = sandbox.window();
    let row = window.get("hooks")[0][0].clone();
    assert_eq!(row["details"]["summary"]["args"]["words"], command);
    let hook = &row["details"]["form"];
    let sample = window.call("hook_sample", json!({ "hook": hook }));
    let trial = window.call("try_hook", json!({ "id": row["file"]["id"], "hook": hook, "sample": sample }));
    assert_eq!((&trial["denied"], &trial["failure"]), (&json!(true), &Value::Null));
}

#[test]
fn a_hook_that_would_not_do_its_job_says_so() {
    let command = |line: &str| json!({ "command": line });
    for (event, matcher, handler, expected) in [
        ("Stop", "", command("say done"), "event_stop"),
        ("SessionStart", "", command("true"), "event_start"),
        ("PermissionRequest", "", command("true"), "hook_lost: event_unknown"),
        ("PreToolUse", "", json!({ "type": "prompt", "prompt": "Safe?" }), "hook_lost: hook_type"),
        ("PreToolUse", "NotebookEdit", command("true"), "hook_lost: no_such_tool"),
        ("PreToolUse", "Bash(git commit:*)", command("true"), "hook_lost: no_such_tool"),
        ("PreToolUse", "Edit", json!({ "command": "true", "if": "Edit(*.ts)" }), "hook_lost: hook_condition"),
        ("PreToolUse", "", command("bash ~/gone.sh"), "hook_lost: hook_no_script"),
        ("PreToolUse", "", command("\"$HOME\"/format.sh"), "hook_lost: hook_not_runnable"),
        ("PreToolUse", "", command("echo $CLAUDE_TOOL_INPUT | grep rm"), "hook_lost: hook_unset"),
        ("PreToolUse", "", command("no-such-checker --strict"), "comes, hook_idle_without?"),
        ("PostToolUse", "Edit", command("sh ~/format.sh"), "hook_untold"),
        ("PostToolUse", "Edit", command("S=\"$HOME/format.sh\"; exec \"$S\""), "hook_untold"),
        ("PostToolUse", "Edit", command("false || exit 2"), "hook_verdict_ignored"),
        ("PostToolUse", "Edit", command("cat > log"), "comes, hook_may_read?"),
        ("SubagentStop", "reviewer", command("say done"), "hook_condition"),
        ("SubagentStop", "", command("echo 'a; b' >> ~/log"), "comes"),
    ] {
        let sandbox = Sandbox::empty().with("~/format.sh", "fmt $(pick .tool_input.file_path)");
        sandbox.write(USERS, settings(event, matcher, handler.clone()));
        assert_eq!(
            outcome(&found(&sandbox, "~/.claude", hooks::of_claude)[0]),
            expected,
            "{event} {handler}"
        );
    }
}

#[test]
fn a_projects_hooks_need_a_tick_keep_their_layer_and_come_out_the_same_each_time() {
    let hook = |line: &str| settings("PreToolUse", "Bash", json!({ "command": line }));
    let mut sandbox = with_runtime().with(PROJECTS, hook("true")).with(LOCAL, hook(&format!("echo {KEY}")));
    let [first, second] = [(); 2].map(|()| found(&sandbox, "project/.claude", hooks::of_claude));
    assert!(first.iter().map(folder_of).eq(second.iter().map(folder_of)));
    assert_ne!(folder_of(&first[0]).0, folder_of(&first[1]).0);
    assert_eq!((first[0].place.layer, first[1].place.layer), (Layer::Project, Layer::Private));
    assert!(first.iter().all(|item| outcome(item) == "comes, hook_of_project?"));
    assert!(!format!("{:?}", first[1].name).contains(KEY));

    // A shared hook finds Fermi by name, and would block everything where that fails.
    sandbox.env.insert("PATH".into(), "/usr/bin:/bin".into());
    assert_eq!(found(&sandbox, "project/.claude", hooks::of_claude)[0].place.layer, Layer::Private);
}

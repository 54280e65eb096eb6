//! Hooks for which the user writes no script: saved, described, and then run.
#![cfg(unix)]

use changes::Change;
use fermi::capabilities;
use fermi::runner::recipes::Recipe;
use serde_json::{Value, json};

use crate::moved_hooks::{call, reply, with_runtime};
use crate::support::*;

const SHARED: &str = "project/.fermi/hooks/my-guard";

fn form(kind: &str, text: &str) -> Value {
    json!({ "name": "My guard", "kind": kind, "text": text })
}

fn create(layer: &str, kind: &str, text: &str) -> Change {
    change!("hook", "create_recipe", "layer": layer, "now": form(kind, text))
}

fn saved(layer: &str, kind: &str, text: &str) -> Sandbox {
    let sandbox = with_runtime();
    sandbox.apply(create(layer, kind, text));
    sandbox
}

fn lines(sandbox: &Sandbox) -> Option<Vec<String>> {
    let report = sandbox.report();
    Recipe::of(&report, report.hooks.active().next()?).map(|recipe| recipe.lines)
}

async fn assert_blocks(sandbox: &Sandbox, cases: &[(&str, Value, bool)]) {
    for (tool, arguments, blocks) in cases {
        let reply = reply(sandbox, call(tool, arguments.clone())).await;
        assert_eq!(
            if *blocks { &reply["decision"] } else { &reply },
            &if *blocks { json!("deny") } else { json!({}) },
            "{tool} {arguments}"
        );
    }
}

#[tokio::test]
async fn commands_are_blocked_by_their_text() {
    let sandbox = saved("project", "block_commands", "git push\n\n  --force \n");
    let cases = [
        ("bash", json!({ "command": "cd a && GIT   push" }), true),
        ("bash_background", json!({ "command": "deploy --force" }), true),
        ("bash", json!({ "command": "git status" }), false),
    ];
    assert_blocks(&sandbox, &cases).await;
}

#[tokio::test]
async fn files_are_protected_by_name_path_link_and_search() {
    let sandbox = saved("global", "protect_files", "*.pem\nconfig/keys/\n~/diary\nmy notes.txt")
        .with("project/config/keys/a.txt", "hunter2")
        .with("project/README.md", "Hello");
    sandbox.link("project/shortcut", "project/config/keys");
    let cases = [
        ("read_file", json!({ "path": "deep/site.PEM" }), true),
        ("write_file", json!({ "path": "shortcut/new.txt" }), true),
        ("edit_file", json!({ "path": sandbox.path("~/diary/monday.md") }), true),
        ("grep", json!({ "pattern": ["nothing", "hunt"] }), true),
        ("bash", json!({ "command": "cat <keys/a.txt", "cwd": "config" }), true),
        ("bash_background", json!({ "command": "cat 'my notes.txt'" }), true),
        ("read_file", json!({ "path": "config/keys.md" }), false),
        ("grep", json!({ "pattern": "Hello" }), false),
        ("bash", json!({ "command": "ls config" }), false),
    ];
    assert_blocks(&sandbox, &cases).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_notification_gets_its_text_as_data() {
    let change = || create("global", "notify", "-u \"$(done)\"");
    let sandbox =
        with_runtime().with("~/.fermi/bin/notify-send", "#!/bin/sh\nprintf '%s\\n' \"$@\" > told\n");
    sandbox.chmod("~/.fermi/bin/notify-send", 0o755);
    sandbox.apply(change());
    reply(&sandbox, json!({ "event": "SubagentStop", "agentId": "<b>" })).await;
    assert!(sandbox.read("project/told").starts_with("--app-name=Fermi\n--\n-u \"$(done)\"\n&lt;b&gt; · "));
}

#[tokio::test]
async fn a_recipe_is_edited_renamed_and_undone() {
    let sandbox = saved("private", "remind", "One");
    let id = id_of(&sandbox.report().hooks.all, "My guard");
    let now = json!({ "name": "提醒", "kind": "remind", "text": "One\nTwo" });
    sandbox.apply(change!("hook", "save_recipe", "id": id, "was": form("remind", "One"), "now": now));
    assert_eq!(
        reply(&sandbox, json!({ "event": "UserPromptSubmit" })).await["additionalContext"],
        "One\nTwo"
    );
    assert!(sandbox.effective()["hooks"]["提醒"].is_object());
    sandbox.undo();
    assert_eq!(lines(&sandbox).unwrap(), ["One"]);
    assert!(sandbox.refuses(create("private", "remind", "Again")).ends_with("name_taken"));
    assert!(sandbox.refuses(create("global", "block_commands", " \n")).ends_with("text_needed"));
}

#[test]
fn a_recipe_that_is_switched_on_for_one_project_takes_its_script_along() {
    let sandbox = saved("global", "block_commands", "rm");
    for (layer, on) in [("global", false), ("private", true)] {
        let id = id_of(&sandbox.report().hooks.all, "My guard");
        sandbox.apply(change!("hook", "switch", "id": id, "layer": layer, "on": on));
    }
    assert!(sandbox.exists("private/.fermi/hooks/my-guard/runner.ts"));
    assert_eq!(lines(&sandbox).unwrap(), ["rm"]);
}

#[test]
fn a_shared_guard_says_what_colleagues_need() {
    let warns = |layer| {
        let cautions = with_runtime().cautions(create(layer, "block_commands", "rm"));
        cautions.iter().any(|caution| caution.contains("shared_guard"))
    };
    assert!(warns("project") && !warns("global"));
}

#[test]
fn only_our_own_script_is_put_in_a_sentence() {
    let said = |sandbox: &Sandbox| {
        let all = capabilities::of_project(&sandbox.report());
        all.into_iter().map(|one| one.words.key).find(|key| key.ends_with("hook") || key == "recipe.power")
    };
    let entry = format!("{SHARED}/hook.json");
    let ours = saved("project", "remind", "Be brief.");
    assert_eq!(said(&ours).unwrap(), "recipe.power");
    let with = |key: &str, value: Value| {
        let mut hook = ours.json(&entry);
        hook[key] = value;
        hook.to_string()
    };
    for (file, text) in [
        (format!("{SHARED}/runner.ts"), "console.log('{}')".into()),
        (format!("{SHARED}/bunfig.toml"), "preload = './x.js'".into()),
        (entry.clone(), with("command", "./fermi".into())),
        (entry.clone(), with("event", "PreToolUse".into())),
        (entry.clone(), with("env", json!({ "BUN_BE_BUN": "1", "PATH": "." }))),
        (entry.clone(), with("matcher", json!({ "toolNames": [] }))),
        ("project/.env".into(), "BUN_OPTIONS=--smol".into()),
    ] {
        let lookalike = saved("project", "remind", "Be brief.").with(&file, &text);
        assert_eq!(said(&lookalike).unwrap(), "power.hook", "{file}: {text}");
    }
}

#[test]
fn one_that_waits_for_fermi_to_be_installed_is_no_problem() {
    let sandbox = Sandbox::ready(json!({}));
    sandbox.apply(create("global", "block_commands", "rm -rf"));
    assert_eq!((sandbox.problems(), sandbox.report().hooks.active().count()), (vec![], 1));
}

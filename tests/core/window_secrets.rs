//! Secrets, in the calls that only the window makes.

use std::fs;

use base::log;
use serde_json::{Value, json};

use crate::sandbox::*;
use crate::window::*;

const PASSWORD: &str = "marker-Tr0ub4dor-horse";

const TOKEN: &str = "ghp_marker4Zq8Xw2Lk9Vb7Nc3Md5Rf1Tg6Yh0Js";

const SKILL: &str = "~/.fermi/skills/notes/SKILL.md";

const SHARED_SKILL: &str = "project/.fermi/skills/notes/SKILL.md";

const HOOK: &str = "~/.fermi/hooks/notify/hook.json";

const MEMORY: &str = "~/.fermi/AGENTS.md";

const OAUTH: &str = "~/.fermi/state/oauth.json";

/// Every secret in it has "marker" where showing its ending would not give that away.
fn planted() -> Sandbox {
    let server = json!({
        "command": "sh",
        "args": ["serve", "--api-key", PASSWORD, format!("postgres://me:{PASSWORD}@db/shop")],
        "env": { "GITHUB_TOKEN": TOKEN, "REGION": "eu" },
    });
    let remote = json!({ "transport": "sse", "url": format!("https://mcp.example/sse?token={PASSWORD}") });
    let relay = json!({
        "custom": true, "label": "Relay", "protocol": "openai-chat", "api_key": TOKEN,
        "base_url": format!("https://me:{PASSWORD}@relay.example/v1"),
        "models": [{ "id": "big", "context_length": 128_000 }],
    });
    let hook = json!({
        "name": "notify", "event": "PreToolUse", "type": "command", "command": "sh",
        "args": ["notify", "--token", PASSWORD], "env": { "API_TOKEN": TOKEN },
    });
    let shared = json!({ "mcp_servers": { "team": { "command": "no-such-program", "args": [TOKEN] } } });
    Sandbox::ready(json!({
        "providers": { "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" }, "relay": relay },
        "mcp_servers": { "db": server, "remote": remote, "slip": { "command": format!("sh --token {PASSWORD}") } },
        "thinking_level": TOKEN,
    }))
    .with(HOOK, hook.to_string())
    .with(SHARED, json!({ "permission_mode": TOKEN, "default_model": TOKEN, "mcp_servers": shared["mcp_servers"] }).to_string())
    .with(OAUTH, json!({ "github_copilot": { "access_token": TOKEN } }).to_string())
}

#[track_caller]
fn assert_no_secret(what: &str, reply: &Value) {
    let text = reply.to_string();
    let around = text.find("marker").map(|at| &text[text.floor_char_boundary(at.saturating_sub(200))..at]);
    assert_eq!(around, None, "in {what}");
}

fn named(all: &Value, name: &str) -> Value {
    all.as_array().unwrap().iter().find(|found| found["name"] == name).unwrap().clone()
}

#[test]
fn text_that_looks_like_a_hidden_secret_is_saved_as_typed() {
    let sandbox = Sandbox::ready(json!({})).with(SKILL, skill_text("notes"));
    let (window, text) = (sandbox.window(), "Keys show as ‹••••›, ‹••••a1b2› or ‹••••zzzz·2›.\n");
    window.save_document(&sandbox.file_id(MEMORY), text);
    assert_eq!(sandbox.read(MEMORY), text);

    let id = sandbox.file_id(SKILL);
    let was = window.call("skill", json!({ "id": id }));
    let mut now = was.clone();
    now["body"] = text.into();
    window.apply(json!({ "of": "skill", "do": "save", "id": id, "was": was, "now": now }));
    assert!(sandbox.read(SKILL).ends_with(text));
    assert_eq!(sandbox.holding(&sandbox.root, KEY), [sandbox.path(ENV)]);
}

#[test]
fn a_field_that_was_not_retyped_survives_an_edit_around_it() {
    let sandbox = planted();
    let window = sandbox.window();
    let server = named(&window.get("servers"), "db");
    let was = &server["details"]["form"];
    let line = window.call("join_command", json!({ "command": was["command"], "args": was["args"] }));
    let line = line.as_str().unwrap().replace("serve", "serve --verbose");
    let words = window.call("split_command", json!({ "line": line, "was": was["args"] }));
    let mut now = was.clone();
    now["args"] = words.as_array().unwrap()[1..].into();
    now["env"]["REGION"] = "us".into();
    window.apply(json!({ "of": "server", "do": "save", "id": server["file"]["id"], "name": "shop", "was": was, "now": now }));
    let saved = &sandbox.json(SETTINGS)["mcp_servers"]["shop"];
    let address = format!("postgres://me:{PASSWORD}@db/shop");
    assert_eq!(saved["args"], json!(["serve", "--verbose", "--api-key", PASSWORD, address]));
    assert_eq!(saved["env"], json!({ "GITHUB_TOKEN": TOKEN, "REGION": "us" }));

    let was = &window.get("hooks")[0][0]["details"]["form"];
    let mut now = was.clone();
    now["args"].as_array_mut().unwrap().remove(0);
    window.apply(json!({ "of": "hook", "do": "save", "id": sandbox.file_id(HOOK), "was": was, "now": now }));
    let saved = sandbox.json(HOOK);
    assert_eq!((&saved["args"], &saved["env"]["API_TOKEN"]), (&json!(["--token", PASSWORD]), &json!(TOKEN)));
}

#[test]
fn no_list_holds_a_secret() {
    let sandbox = planted();
    let window = sandbox.window();
    let pasted = json!({ "mcpServers": { "new": sandbox.json(SETTINGS)["mcp_servers"]["db"] } }).to_string();
    let calls = [
        "frame",
        "servers",
        "hooks",
        "providers",
        "general",
        "comparison",
        "matrix",
        "projects",
        "models",
        "skills",
        "agents",
        "rules",
        "memory",
        "paste_servers",
        "check_document",
    ];
    for name in calls {
        let fields = json!({ "layer": "project", "text": pasted, "id": sandbox.file_id(SHARED), "follow_link": false });
        assert_no_secret(name, &window.call(name, fields));
    }
}

#[test]
fn no_question_error_or_history_holds_a_secret() {
    let sandbox = planted();
    let window = sandbox.window();
    let id = named(&window.get("servers"), "db")["file"]["id"].take();
    let refused = [
        json!({ "of": "server", "do": "move", "id": id, "to": "project" }),
        json!({ "of": "setting", "do": "set", "layer": "global", "key": "permission_mode", "value": TOKEN }),
        json!({ "of": "setting", "do": "set", "layer": TOKEN }),
        json!({ "of": "variable", "do": "set", "name": TOKEN, "value": "a\nb" }),
    ];
    for change in refused {
        let error = window.answer("apply", json!({ "change": change, "consent": no_consent() }));
        assert_no_secret("an error", &error.unwrap_err());
    }
    let delete = json!({ "of": "server", "do": "delete", "id": id });
    assert_no_secret("a question", &window.propose(delete.clone()));
    window.apply(delete);
    window.apply(json!({ "of": "variable", "do": "set", "name": "ANTHROPIC_API_KEY", "value": TOKEN }));
    sandbox.write(SETTINGS, json!({ "api_key": PASSWORD }).to_string());
    window.app.catch_up();

    for window in [window, sandbox.window()] {
        let history = window.get("history");
        assert_no_secret("history", &history);
        assert_eq!(history.as_array().unwrap().len(), 3);
        for entry in history.as_array().unwrap() {
            assert_no_secret("a diff", &window.call("history_diff", json!({ "id": entry["id"] })));
        }
    }
    assert!(sandbox.holding(&sandbox.data(), "marker").is_empty());
}

#[test]
fn history_goes_on_hiding_a_secret_after_its_variable_is_removed() {
    let sandbox = Sandbox::ready(json!({})).with(MEMORY, format!("Log in with {PASSWORD} first.\n"));
    sandbox.write(ENV, format!("{}DB_PASSWORD={PASSWORD}\n", sandbox.read(ENV)));
    let window = sandbox.window();
    let entry = window.save_document(&sandbox.file_id(MEMORY), "Log in first.\n");
    window.apply(json!({ "of": "variable", "do": "remove", "name": "DB_PASSWORD" }));
    assert_no_secret("a diff", &window.call("history_diff", json!({ "id": entry })));
    assert!(sandbox.holding(&sandbox.root, "marker-").is_empty());
}

#[test]
fn the_editor_never_opens_a_file_of_keys() {
    let sandbox = planted();
    sandbox.write("project/.env", format!("TOKEN={TOKEN}\n"));
    sandbox.link(MEMORY, ENV);
    sandbox.link("project/AGENTS.md", "project/.env");
    sandbox.link(SHARED_SKILL, OAUTH);
    let (window, before) = (sandbox.window(), sandbox.fermi_files());
    for name in [ENV, OAUTH, "project/.env", MEMORY, "project/AGENTS.md", SHARED_SKILL] {
        let id = sandbox.file_id(name);
        window.refusal("document", json!({ "id": id, "follow_link": true }));
        let change = json!({ "of": "document", "do": "save", "id": id, "base": "", "text": "{}" });
        window.refusal("apply", json!({ "change": change, "consent": { "overwrite": true } }));
    }
    window.refusal("skill", json!({ "id": sandbox.file_id(SHARED_SKILL) }));
    assert!(before == sandbox.fermi_files());
}

#[test]
fn moving_a_skill_with_keys_in_it_to_the_project_asks() {
    let sandbox = Sandbox::ready(json!({}))
        .with(SKILL, skill_text("notes"))
        .with("~/.fermi/skills/notes/scripts/.env", format!("TOKEN={TOKEN}\n"));
    let window = sandbox.window();
    window.apply(theme("project", "dark"));
    let change = json!({ "of": "folder", "do": "move", "kind": "skills", "id": sandbox.file_id(SKILL), "to": "project" });
    assert!(cautions(&window.propose(change.clone())).contains(&"effect.shares_keys"));
    assert!(!sandbox.exists("project/.fermi/skills"));
    window.apply(change);
    assert!(sandbox.exists("project/.fermi/skills/notes/scripts/.env"));
}

#[test]
fn the_secrets_of_a_deleted_hook_are_only_in_the_trash() {
    let sandbox = planted().with("~/.fermi/hooks/notify/.env", format!("TOKEN={TOKEN}\n"));
    let before = sandbox.fermi_files();
    let entry = sandbox.window().apply(delete_folder("hooks", sandbox.file_id(HOOK)));
    let (holding, trash) = (sandbox.holding(&sandbox.data(), "marker"), sandbox.data().join("trash"));
    assert!(holding.len() == 2 && holding.iter().all(|file| file.starts_with(&trash)), "{holding:?}");
    #[cfg(unix)]
    assert_eq!(sandbox.mode("~/.local/fermi-settings/trash"), 0o700);

    sandbox.window().undo(&entry);
    assert!(before == sandbox.fermi_files());
    assert!(sandbox.holding(&sandbox.data(), "marker").is_empty());
}

#[test]
fn a_draft_keeps_no_secret_on_disk_and_comes_back_whole() {
    let sandbox = planted();
    let (window, was) = (sandbox.window(), sandbox.read(SETTINGS));
    let key = json!({ "place": { "path": sandbox.path(SETTINGS) }, "serial": 1 }).to_string();
    let settings = json!({ "key": key, "page": "general", "was": was, "now": format!("// Mine\n{was},") });
    let prose = format!("The key is {KEY}.\nThe password: whatever the user says. 你好\n");
    let memory = json!({ "key": "memory", "page": "memory", "was": "", "now": prose });
    for draft in [settings, memory] {
        window.call("keep_unsaved", json!({ "unsaved": draft }));
        assert!(sandbox.holding(&sandbox.data(), "marker").is_empty(), "{}", draft["page"]);
        assert_eq!(sandbox.window().get("unsaved"), json!([draft]));
        window.call("discard_unsaved", json!({ "key": draft["key"] }));
    }
    assert_eq!(sandbox.window().get("unsaved"), json!([]));
}

#[test]
fn a_secret_typed_into_a_draft_is_kept_off_the_disk_as_history_would_keep_it() {
    let sandbox = Sandbox::ready(json!({}));
    let (window, mut leaked) = (sandbox.window(), Vec::new());
    let texts = [
        format!("// Mine\n{{ \"env\": {{ \"DB_PASSWORD\": \"{PASSWORD}\" }},"),
        json!({ "env": { "DB_PASSWORD": "markerhorse" } }).to_string(),
        json!({ "args": ["--token", PASSWORD] }).to_string(),
    ];
    let key = json!({ "place": { "path": sandbox.path(SETTINGS) }, "serial": 1 }).to_string();
    for text in texts {
        let draft = json!({ "key": key, "page": "general", "was": "", "now": text });
        window.call("keep_unsaved", json!({ "unsaved": draft }));
        assert_eq!(window.get("unsaved"), json!([draft]));
        leaked.extend(sandbox.holding(&sandbox.data(), "marker").first().map(|_| text));
    }
    assert!(leaked.is_empty(), "{leaked:?}");
}

#[test]
fn the_log_stays_small_and_holds_no_secret() {
    // A process has one log, so this test runs again in a process of its own.
    const ALONE: &str = "FERMI_SETTINGS_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        let output = command.arg("the_log_stays_small_and_holds_no_secret").env(ALONE, "1").output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        return assert!(said.contains(" 1 passed"), "{said}");
    }
    let sandbox = planted();
    log::start(&sandbox.data());
    let window = sandbox.window();
    for _ in 0..7000 {
        window.refusal("split_command", json!({ "line": format!("run '{TOKEN}"), "was": [] }));
    }
    let change = json!({ "of": "setting", "do": "set", "layer": "global", "key": "permission_mode", "value": PASSWORD });
    let code = window.refusal("apply", json!({ "change": change, "consent": no_consent() }));
    assert!(std::panic::catch_unwind(|| panic!("{TOKEN}")).is_err());

    let logs = ["log.txt", "log.old.txt"].map(|name| fs::read_to_string(sandbox.data().join(name)).unwrap());
    assert!(logs[0].contains(&code) && logs[0].contains("panic"));
    assert!(logs.iter().all(|log| log.len() < 130 * 1024 && !log.contains("marker")));
}

#[test]
fn a_kept_argument_is_found_again_after_an_outside_edit_moved_it() {
    let server = |args: Value| json!({ "mcp_servers": { "db": { "command": "sh", "args": args } } });
    let sandbox = Sandbox::ready(server(json!(["--api-key", PASSWORD])));
    let window = sandbox.window();
    let found = named(&window.get("servers"), "db");
    let was = &found["details"]["form"];
    let mut now = was.clone();
    now["args"].as_array_mut().unwrap().push("--verbose".into());
    sandbox.write(SETTINGS, server(json!(["-y", "--api-key", PASSWORD])).to_string());

    let change = json!({ "of": "server", "do": "save", "id": found["file"]["id"], "name": "db", "was": was, "now": now });
    let mut fields = json!({ "change": change, "consent": { "overwrite": true } });
    fields["consent"]["question"] = window.call("apply", fields.clone())["question"].take();
    window.call("apply", fields);
    assert_eq!(
        sandbox.json(SETTINGS)["mcp_servers"]["db"]["args"],
        json!(["--api-key", PASSWORD, "--verbose"])
    );
}

#[cfg(unix)]
#[test]
fn no_link_shows_the_keys_whatever_their_file_is_called() {
    let sandbox = Sandbox::empty().with("~/dotfiles/keys", format!("WORD={PASSWORD}\n"));
    for link in [MEMORY, SKILL, SHARED_SKILL, "project/AGENTS.md"] {
        sandbox.link(link, ENV);
    }
    sandbox.link(ENV, "~/dotfiles/keys");
    let window = sandbox.window();
    for name in ["memory", "skills"] {
        assert_no_secret(name, &window.call(name, json!({ "layer": "project" })));
    }
    for (name, file) in [("document", MEMORY), ("document", "project/AGENTS.md"), ("skill", SKILL)] {
        let fields = json!({ "id": sandbox.file_id(file), "follow_link": true });
        assert_eq!(window.refusal(name, fields), "error.link_to_keys", "{file}");
    }
}

#[test]
fn a_password_that_is_a_bare_number_stays_out_of_history_and_its_loss_breaks_no_file() {
    let server = |env: Value| json!({ "mcp_servers": { "db": { "command": "sh", "env": env } } });
    let sandbox = Sandbox::ready(server(json!({ "DB_PASSWORD": 90817263, "PORT": 5432 })));
    let removal = json!({ "of": "setting", "do": "unset", "layer": "global", "key": "mcp_servers.db" });
    let (before, window) = (sandbox.read(SETTINGS), sandbox.window());
    let entry = window.apply(removal.clone());
    let diff = window.call("history_diff", json!({ "id": entry })).to_string();
    assert!(diff.contains("5432") && !diff.contains("90817263"), "{diff}");
    assert!(sandbox.holding(&sandbox.root, "90817263").is_empty());
    crate::support::undo(&window.app.config, entry.as_str().unwrap()).unwrap();
    assert_eq!(sandbox.read(SETTINGS), before);

    // Another run has never seen the password.
    let entry = window.apply(removal);
    crate::support::undo(&sandbox.window().app.config, entry.as_str().unwrap()).unwrap();
    assert_eq!(
        sandbox.json(SETTINGS)["mcp_servers"]["db"]["env"],
        json!({ "DB_PASSWORD": "", "PORT": 5432 })
    );
}

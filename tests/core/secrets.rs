use api::markdown;
use base::secrets::{self, Redactor, TextKind, hidden};
use serde_json::{Value, json};

use crate::support::*;
use crate::window::{no_consent, skill_text};

#[test]
fn secrets_are_hidden_wherever_their_place_or_shape_marks_them() {
    for text in [
        r#"{"api_key": "MARKER"}"#,
        r#"{'GITHUB_TOKEN'：'MARKER',}"#,
        r#"{"env": {"dbPassword": "MARKER"}}"#,
        r#"["--api-key", "MARKER"]"#,
        "run --token MARKER --verbose",
        "docker run --env=SLACK_BOT_TOKEN=MARKER image",
        "https://example.com/sse?user=a&key=MARKER",
        "postgresql://admin:MARKER@localhost/db",
        "--header Authorization: Bearer MARKER",
        "X-API-Key: MARKER",
        r"first line\napi_key=MARKER",
        r"first line\nsk-MARKER0123456789abcdef",
        "anything sk-MARKER0123456789abcdef at all",
    ] {
        let shown = Redactor::default().text(text);
        let (before, after) = text.split_once("MARKER").unwrap();
        assert!(!shown.contains("MARKER") && shown.contains("‹••••"), "{shown}");
        assert!(
            shown.starts_with(before.trim_end_matches("sk-"))
                && shown.ends_with(after.trim_start_matches("0123456789abcdef")),
            "{shown}"
        );
    }
}

#[test]
fn what_only_looks_like_a_secret_stays_readable() {
    for text in [
        r#"{"api_key_env": "OPENAI_API_KEY", "selection_key": "gpt-5.4", "max_output_tokens": "8192"}"#,
        r#"{"TOKEN": "${TOKEN}", "TOKEN_FILE": "/run/token", "AUTH_MODE": "oauth"}"#,
        "--header Authorization:Bearer ${TOKEN} --max-tokens 100",
        "postgres://postgres:postgres@localhost/dev",
        "ssh://git@github.com/a/b task-management-for-everyone",
    ] {
        assert_eq!(Redactor::default().text(text), text);
    }
}

#[test]
fn only_a_long_secret_shows_its_last_four_characters() {
    assert_eq!([KEY, "short"].map(hidden), ["‹••••a1b2›", "‹••••›"]);
}

#[test]
fn no_secret_goes_into_a_projects_file() {
    let sandbox = Sandbox::ready(json!({}));
    let in_arguments = json!({ "command": "sh", "args": ["--token", "hunter2"] });
    assert_eq!(sandbox.refuses(set("project", "mcp_servers.a", in_arguments)), "secret_in_project");
    assert_eq!(
        sandbox.refuses(set("project", "mcp_servers.a", json!({ "command": "sh", "args": [KEY] }))),
        "secret_in_project"
    );

    sandbox.apply(set("project", "mcp_servers.a", json!({ "command": "sh", "env": { "TOKEN": "hunter2" } })));
    assert_eq!(sandbox.json(SHARED)["mcp_servers"]["a"]["env"]["TOKEN"], "${MCP_A_TOKEN}");
    assert!(sandbox.read(ENV).ends_with("MCP_A_TOKEN=hunter2\n"));
}

#[test]
fn markdown_can_neither_run_nor_load_anything() {
    let source = "<script>alert(1)</script>\n\n![x](https://example.com/x.png) <img src=x onerror=y> [a](javascript:alert(1)) [b](https://example.com)";
    let html = markdown::render(source).html;
    assert!(
        !["<script", "<img", "javascript:", "x.png"].iter().any(|active| html.contains(active)),
        "{html}"
    );
    assert!(html.contains("&lt;script&gt;") && html.contains(r#"<a href="https://example.com">b</a>"#));
}

#[test]
fn a_secret_that_was_written_as_a_number_or_a_list_is_not_shown() {
    let env = json!({ "DB_PASSWORD": 90817263, "API_TOKEN": ["hunter2"], "PORT": 5432 });
    let report = Sandbox::ready(json!({ "mcp_servers": { "a": { "command": "sh", "env": env } } })).report();
    let shown = json!([report.problems, fermi::compare::rows(&report, false)]).to_string();
    assert!(shown.contains("5432") && !shown.contains("90817263") && !shown.contains("hunter2"), "{shown}");
}

#[test]
fn a_file_of_keys_is_known_in_any_letter_case() {
    // On macOS and Windows, a link may reach it by any of these.
    for name in [".ENV", ".Env.Local", "OAuth.json"] {
        assert!(files::holds_credentials(name.as_ref()) && !files::is_editable(name.as_ref()), "{name}");
    }
}

#[test]
fn the_joined_memory_shows_no_key() {
    let sandbox = Sandbox::empty().with("~/.fermi/AGENTS.md", format!("Deploy with {KEY} on Fridays."));
    let text = &sandbox.window().call("memory", json!({}))["text"];
    assert_eq!(text, "## Global Memory\n\nDeploy with ‹••••a1b2› on Fridays.");
}

#[test]
fn a_password_in_a_list_stays_out_of_history_and_its_loss_breaks_no_file() {
    for (args, left) in [
        (json!(["--password", 90817263, "--port", 5432]), json!(["--password", "", "--port", 5432])),
        (json!(["-u", "me:Xy90817263"]), json!(["-u", "me:"])),
        (json!(["--user", ":Xy90817263"]), json!(["--user", ":"])),
    ] {
        let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh", "args": args } } }));
        sandbox.apply(unset("global", "mcp_servers.db"));
        assert!(sandbox.holding(&sandbox.root, "90817263").is_empty(), "{args}");
        sandbox.undo();
        assert_eq!(sandbox.json(SETTINGS)["mcp_servers"]["db"]["args"], left);
    }
}

#[test]
fn a_script_on_a_drive_is_no_login() {
    let args = json!(["-u", r"C:\mcp\server.py", "--user", "1000:1000"]);
    assert!(secrets::find(&args.to_string(), TextKind::Configuration).is_empty());
}

#[test]
fn a_password_that_moves_to_the_env_file_is_not_called_lost() {
    let server = json!({ "command": "sh", "env": { "DB_PASSWORD": "ab\\cd12345" } });
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": server } }));
    let notes = sandbox.fix().notes;
    assert!(!sandbox.read(SETTINGS).contains("cd12345"));
    assert!(notes.iter().all(|note| note.key != "effect.secret_not_kept"));
}

#[test]
fn a_data_file_whose_password_was_a_number_arrives_as_json_whatever_is_typed() {
    const DATA: &str = "~/.fermi/skills/one/data.json";
    let data =
        |password: Value, text: &str| json!({ "password": password, "db": format!("pg://me:{text}@db") });
    let from = Sandbox::ready(json!({}))
        .with("~/.fermi/skills/one/SKILL.md", skill_text("one"))
        .with(DATA, data(90817263.into(), "90817263").to_string());
    let file = crate::setup::export(&from, None);
    for (answer, password) in
        [("", json!("")), ("a\"b", json!("a\"b")), ("007", json!("007")), ("42", json!(42))]
    {
        let to = Sandbox::ready(json!({}));
        let window = to.window();
        let source = json!({ "from": "file", "id": window.app.admit(&file).id });
        let list = window.call("checklist", json!({ "source": source }));
        let mut lines =
            list["groups"].as_array().unwrap().iter().flat_map(|group| group["lines"].as_array().unwrap());
        let line = lines.find(|line| line["asks"].to_string().contains("data.json")).unwrap();
        let answers = json!({ line["asks"][0]["id"].as_str().unwrap(): answer });
        let taken = json!([{ "line": line["number"], "answers": answers, "replace": true }]);
        window.agreeing("bring_in", json!({ "id": list["id"], "taken": taken, "consent": no_consent() }));
        assert_eq!(to.json(DATA), data(password, answer));
    }
}

#[test]
fn a_list_under_a_secrets_name_stays_out_of_history() {
    let env = json!({ "API_TOKEN": ["Xy90817263", 11223344, "Zq55667788"], "HOSTS": ["db12345"] });
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh", "env": env } } }));
    sandbox.apply(unset("global", "mcp_servers.db"));
    for secret in ["90817263", "11223344", "55667788"] {
        assert!(sandbox.holding(&sandbox.root, secret).is_empty(), "{secret}");
    }
    sandbox.undo();
    let left = json!({ "API_TOKEN": ["", "", ""], "HOSTS": ["db12345"] });
    assert_eq!(sandbox.json(SETTINGS)["mcp_servers"]["db"]["env"], left);
}

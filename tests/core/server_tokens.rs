//! What becomes of a server's token when a new one is typed, and when that is undone.

use changes::mcp::form::ServerForm;
use serde_json::{Value, json};

use crate::support::*;

fn token(ending: &str) -> String {
    format!("ghp_A1b2C3d4E5f6G7h8I9j0K1l2M3n4O5p6{ending}")
}

fn set_server(host: &str, ending: &str) -> changes::Change {
    set(
        "global",
        "mcp_servers.x",
        json!({ "command": "sh", "env": { "HOST": host, "TOKEN": token(ending) } }),
    )
}

fn token_of(sandbox: &Sandbox, name: &str) -> String {
    let report = sandbox.report();
    let found = report.servers.all.iter().find(|found| found.name == name).unwrap();
    found.details.server.resolved_env(&report.variables)["TOKEN"].clone()
}

#[test]
fn undoing_a_new_token_in_another_run_leaves_the_server_with_one() {
    let sandbox = Sandbox::ready(json!({}));
    sandbox.apply(set_server("one", "aa"));
    let settings = sandbox.read(SETTINGS);
    for ending in ["bb", "cc", "dd"] {
        sandbox.apply(set_server("one", ending));
    }
    sandbox.undo();
    assert_eq!((token_of(&sandbox, "x"), sandbox.read(SETTINGS)), (token("dd"), settings));
    assert_eq!(sandbox.read(ENV).matches(&token("")).count(), 1);
}

#[test]
fn a_token_typed_with_a_new_name_is_undone_whole_and_spares_a_server_that_shares_the_old_one() {
    let server = json!({ "command": "sh", "env": { "TOKEN": "${MCP_X_TOKEN}" } });
    for servers in [json!({ "x": server }), json!({ "x": server, "other": server })] {
        let sandbox = Sandbox::ready(json!({ "mcp_servers": servers }))
            .with(ENV, format!("ANTHROPIC_API_KEY={KEY}\nMCP_X_TOKEN={}\n", token("aa")));
        let (config, before) = (sandbox.config(), [SETTINGS, ENV].map(|file| sandbox.read(file)));
        let report = config.report();
        let found = report.servers.all.iter().find(|found| found.name == "x").unwrap();
        let was = json!(ServerForm::of(&found.details.server, &report.redactor));
        let mut now = was.clone();
        now["env"]["TOKEN"] = token("bb").into();
        let change = change!("server", "save", "id": found.file.id, "name": "y", "was": was, "now": now);
        let entry = apply(&config, &change).unwrap().entry.unwrap();
        assert_eq!(token_of(&sandbox, "y"), token("bb"));
        match servers.get("other") {
            Some(_) => assert_eq!(token_of(&sandbox, "other"), token("aa")),
            None => assert!(!sandbox.read(ENV).contains(&token("aa"))),
        }
        undo(&config, &entry).unwrap();
        assert_eq!([SETTINGS, ENV].map(|file| sandbox.read(file)), before);
    }
}

#[test]
fn a_token_for_another_host_asks_before_the_old_one_goes() {
    let sandbox = Sandbox::ready(json!({}));
    sandbox.apply(set_server("one", "aa"));
    assert!(sandbox.cautions(set_server("two", "bb")).contains(&"effect.deletes_token".to_owned()));
}

#[test]
fn undo_gives_no_host_another_ones_token_and_goes_on_past_a_lost_one() {
    let sandbox = Sandbox::ready(json!({}));
    for (host, ending) in [("one", "aa"), ("two", "bb"), ("three", "cc")] {
        sandbox.apply(set_server(host, ending));
    }
    for host in [json!("two"), json!("one"), Value::Null] {
        sandbox.undo();
        assert_eq!(sandbox.json(SETTINGS)["mcp_servers"]["x"]["env"]["HOST"], host);
        assert!(!sandbox.read(ENV).contains(&token("")));
    }
}

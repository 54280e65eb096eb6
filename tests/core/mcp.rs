use changes::mcp::form::ServerForm;
use serde_json::{Value, json};

use crate::support::*;

fn id(sandbox: &Sandbox, name: &str) -> String {
    id_of(&sandbox.report().servers.all, name)
}

fn form(sandbox: &Sandbox, name: &str) -> Value {
    let report = sandbox.report();
    let found = report.servers.all.iter().rfind(|found| found.name == name).unwrap();
    json!(ServerForm::of(&found.details.server, &report.redactor))
}

#[test]
fn an_edit_keeps_comments_unknown_fields_and_what_was_added_by_hand() {
    let text =
        "{\"mcp_servers\": {\n  \"a\": {\n    \"command\": \"sh\", // shell\n    \"x_note\": 1\n  }\n}}";
    let sandbox = Sandbox::empty().with(SETTINGS, text);
    let was = form(&sandbox, "a");
    let mut now = was.clone();
    now["command"] = "env".into();
    let by_hand = text.replace(
        "\"x_note\": 1\n  }",
        "\"x_note\": 1, \"args\": [\"-v\"]\n  },\n  \"b\": {\"command\": \"sh\"}",
    );
    sandbox.write(SETTINGS, &by_hand);
    sandbox
        .apply(change!("server", "save", "id": id(&sandbox, "a"), "name": "renamed", "was": was, "now": now));
    assert_eq!(
        sandbox.read(SETTINGS),
        by_hand.replacen("\"sh\"", "\"env\"", 1).replace("\"a\"", "\"renamed\"")
    );

    now["command"] = "cat".into();
    assert_eq!(sandbox.refuses(change!("server", "save", "id": id(&sandbox, "renamed"), "name": "renamed", "was": was, "now": now)), "clash");
}

#[test]
fn a_server_is_switched_off_for_one_project_and_on_again() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "a": { "command": "sh" } } }));
    sandbox.apply(change!("server", "switch", "id": id(&sandbox, "a"), "layer": "private", "on": false));
    assert_eq!(
        (sandbox.json(PRIVATE), &sandbox.effective()["mcp_servers"]),
        (json!({ "mcp_servers": { "a": { "disabled": true } } }), &json!({}))
    );
    sandbox.apply(change!("server", "switch", "id": id(&sandbox, "a"), "layer": "private", "on": true));
    assert_eq!(sandbox.json(PRIVATE), json!({}));
}

#[test]
fn a_server_is_duplicated_moved_without_its_secret_and_deleted() {
    let sandbox = Sandbox::ready(
        json!({ "mcp_servers": { "a": { "command": "npx", "x": 1, "env": { "API_KEY": "hunter2" } } } }),
    );
    sandbox.apply(change!("server", "duplicate", "id": id(&sandbox, "a")));
    sandbox.apply(change!("server", "move", "id": id(&sandbox, "a"), "to": "project"));
    sandbox.apply(change!("server", "delete", "id": id(&sandbox, "a-2")));
    assert_eq!(
        sandbox.json(SHARED),
        json!({ "mcp_servers": { "a": { "command": "npx", "x": 1, "env": { "API_KEY": "${MCP_A_API_KEY}" } } } })
    );
    assert_eq!(sandbox.json(SETTINGS).get("mcp_servers"), None);
}

#[test]
fn servers_that_fermi_does_not_read_are_activated_and_their_files_stay() {
    let unread = r#"{"mcpServers": {"a": {"type": "sse", "url": "http://127.0.0.1:9/x"}}}"#;
    let sandbox = Sandbox::ready(json!({ "mcpServers": { "b": { "command": "sh" } } }))
        .with("project/.mcp.json", unread);
    sandbox.apply(change!("server", "activate", "id": id(&sandbox, "a")));
    sandbox.apply(change!("server", "activate", "id": id(&sandbox, "b")));
    assert_eq!(
        sandbox.json(PRIVATE),
        json!({ "mcp_servers": { "a": { "transport": "sse", "url": "http://127.0.0.1:9/x" } } })
    );
    assert_eq!(
        (sandbox.read("project/.mcp.json").as_str(), sandbox.json(SETTINGS).get("mcpServers")),
        (unread, None)
    );
    assert!(!sandbox.problems().contains(&"server_unread".into()));
}

#[test]
fn what_fermi_would_get_wrong_is_flagged() {
    for (entry, code) in [
        (json!({ "command": "sh", "env": { "A": "${NOPE}" } }), "unset_reference"),
        (json!({ "command": "sh", "env": { "A": "Bearer ${ANTHROPIC_API_KEY}" } }), "literal_reference"),
        (json!({ "command": "env", "args": ["${HOME}"] }), "literal_reference"),
        (json!({ "url": "http://127.0.0.1:9/mcp" }), "server_unusable"),
        (
            json!({ "transport": "sse", "url": "http://127.0.0.1:9/", "headers": { "A": "b" } }),
            "server_field_unsupported",
        ),
        (json!({ "command": "dnx" }), "command_needs"),
        (json!({ "command": "C:\new\tool.exe" }), "command_backslash"),
        (json!({ "command": "sh -v" }), "command_has_arguments"),
    ] {
        let problems = Sandbox::ready(json!({ "mcp_servers": { "a": entry } })).problems();
        assert!(problems.contains(&code.into()), "{entry}: {problems:?}");
    }
}

#[test]
fn a_server_gets_only_what_fermi_would_pass_on() {
    let entry = json!({ "command": "sh", "env": { "OWN": "${ANTHROPIC_API_KEY}", "GONE": "${NOPE}" }, "env_allowlist": ["AWS_*"] });
    let mut sandbox = Sandbox::ready(json!({ "mcp_servers": { "a": entry } }));
    sandbox.env.extend(["AWS_REGION", "LC_ALL", "OTHER"].map(|name| (name.into(), "x".into())));
    let report = sandbox.report();
    let environment = report.servers.all[0].details.server.environment(&report.variables);
    let names: Vec<_> = environment.keys().filter(|name| *name != "USERPROFILE").collect();
    assert_eq!(names, ["AWS_REGION", "HOME", "LC_ALL", "OWN", "PATH"]);
}

#[test]
fn only_the_bridge_is_trusted_to_fill_in_a_header() {
    for (command, package, is_bridge) in [
        ("npx", "mcp-remote@latest", true),
        ("node", "/opt/mcp-remote/dist/proxy.js", true),
        ("mcp-remote.cmd", "--debug", true),
        ("npx", "mcp-remote-desktop", false),
    ] {
        let args = json!([package, "https://example.com/mcp", "--header", "X-Api-Key: hunter2"]);
        let server = fermi::mcp::server::Server::read(&json!({ "command": command, "args": args }));
        let moved = server.with_secrets_as_variables(|_| false);
        assert_eq!(moved.env.contains_key("X_API_KEY"), is_bridge, "{command} {package}");
    }
}

//! Where other tools' servers are found, what the registry's entries become, and redirected SSE.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use base::platform::Os;
use changes::mcp::import;
use fermi::{Layer, Layout, Shell, ShellState, Snapshot};
use imports::mcp::pick::Pick;
use imports::mcp::{registry, sources};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn variables_move_other_tools_files() {
    for (os, files) in [
        (Os::Linux, ["~/xdg/Code/User/mcp.json", "~/xdg/devin/mcp_config.json", "~/xdg/zed/settings.json"]),
        (
            Os::Mac,
            [
                "~/Library/Application Support/Code/User/mcp.json",
                "~/.config/devin/mcp_config.json",
                "~/.config/zed/settings.json",
            ],
        ),
        (
            Os::Windows,
            [
                "~/AppData/Roaming/Code/User/mcp.json",
                "~/AppData/Roaming/devin/mcp_config.json",
                "~/AppData/Roaming/Zed/settings.json",
            ],
        ),
    ] {
        let files = [
            "~/cc/.claude.json",
            files[0],
            "~/cx/config.toml",
            "~/xdg/opencode/opencode.json",
            files[1],
            files[2],
        ];
        let sandbox = files
            .iter()
            .fold(Sandbox::empty().with("~/.claude.json", "{}"), |sandbox, file| sandbox.with(file, ""));
        let moved = [("CLAUDE_CONFIG_DIR", "~/cc"), ("CODEX_HOME", "~/cx"), ("XDG_CONFIG_HOME", "~/xdg")];
        let moved = moved.map(|(name, folder)| (name.to_owned(), sandbox.path(folder).display().to_string()));
        let snapshot = Snapshot::new(
            Layout::new(&sandbox.home, None).unwrap(),
            Shell::new(moved, ShellState::Known).into(),
        );
        let found: Vec<_> = sources::places(os, &snapshot).into_iter().map(|(_, path)| path).collect();
        assert_eq!(found, files.map(|file| sandbox.path(file)));
    }
}

#[test]
fn a_registry_entrys_optional_token_is_dropped_with_its_flag_or_kept_in_env() {
    let page = json!({ "servers": [{ "name": "io.example/a", "packages": [{
        "registryType": "oci", "identifier": "acme/a:1",
        "runtimeArguments": [{ "type": "named", "name": "-e", "value": "X={token}", "variables": { "token": { "isSecret": true } } }],
        "environmentVariables": [{ "name": "DEBUG" }],
        "packageArguments": [{ "type": "named", "name": "--zone", "value": "{id}", "variables": { "id": {} } }],
    }] }] });
    for (token, entry) in [
        ("", json!({ "command": "docker", "args": ["run", "-i", "--rm", "acme/a:1"] })),
        (
            "1234",
            json!({ "command": "docker", "args": ["run", "-i", "--rm", "-e", "X", "acme/a:1"], "env": { "X": "${MCP_A_X}" } }),
        ),
    ] {
        let sandbox = Sandbox::ready(json!({}));
        let (_, candidate) =
            registry::read_page(&sandbox.report(), &page).unwrap().entries.remove(0).ways.remove(0);
        let asked = candidate.questions.iter().find(|question| question.label == "token").unwrap();
        let pick =
            Pick { name: "a".into(), answers: [(asked.id.clone(), token.into())].into(), ..Pick::default() };
        let picks = [candidate.answered(&pick).unwrap()];
        agreeing(|consent| {
            sandbox.config().apply(consent, |draft| import::plan(draft, Layer::Global, &picks))
        })
        .unwrap();
        assert_eq!(sandbox.json(SETTINGS)["mcp_servers"]["a"], entry);
        assert_eq!(sandbox.read(ENV).contains("MCP_A_X=1234"), !token.is_empty());
    }
}

/// An SSE server with one tool, which redirects each path that lacks its last slash.
fn serve_with_redirects(listener: &TcpListener) {
    let mut events: Option<TcpStream> = None;
    for mut stream in listener.incoming().flatten() {
        let mut reader = BufReader::new(stream.try_clone().unwrap());
        let head: Vec<String> =
            (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let message: Value = serde_json::from_reader(reader.take(length.unwrap_or(0))).unwrap_or_default();
        let path = head[0].split(' ').nth(1).unwrap();
        let end = "content-length: 0\r\nconnection: close\r\n\r\n";
        if !path.ends_with('/') {
            write!(stream, "HTTP/1.1 307 Moved\r\nlocation: {path}/\r\n{end}").unwrap();
        } else if path == "/sse/" {
            write!(stream, "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\nevent: endpoint\ndata: /messages\n\n").unwrap();
            events = Some(stream);
        } else {
            write!(stream, "HTTP/1.1 202 Accepted\r\n{end}").unwrap();
            let result = match message["method"].as_str() {
                Some("initialize") => {
                    json!({ "protocolVersion": "2024-11-05", "capabilities": {}, "serverInfo": { "name": "a", "version": "1" } })
                }
                Some("tools/list") => {
                    json!({ "tools": [{ "name": "echo", "inputSchema": { "type": "object" } }] })
                }
                _ => continue,
            };
            let reply = json!({ "jsonrpc": "2.0", "id": message["id"], "result": result });
            write!(events.as_ref().unwrap(), "data: {reply}\n\n").unwrap();
        }
    }
}

#[test]
fn an_sse_server_is_followed_where_it_redirects() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/sse", listener.local_addr().unwrap());
    std::thread::spawn(move || serve_with_redirects(&listener));
    let sandbox = Sandbox::ready(json!({}));
    let window = sandbox.window();
    let id = window.call("paste_servers", json!({ "text": url }))[0]["id"].take();
    let pick = json!({ "id": id, "name": "a", "unwrap": false, "replace": false, "answers": {} });
    let probe = window.call("test_candidate", json!({ "pick": pick }));
    assert_eq!((&probe["failure"], &probe["tools"][0]["name"]), (&Value::Null, &json!("echo")));
}

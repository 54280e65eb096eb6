use base::platform::Os;
use changes::mcp::import;
use fermi::Layer;
use imports::mcp::convert::Converter;
use imports::mcp::pick::Pick;
use imports::mcp::{Candidate, Verdict, paste, sources};
use serde_json::{Value, json};

use crate::support::*;

fn pasted(sandbox: &Sandbox, text: &str) -> Vec<Candidate> {
    paste::pasted(Converter::new(&sandbox.report()), text).unwrap()
}

fn entries(candidates: &[Candidate]) -> Value {
    candidates.iter().map(|candidate| (candidate.name.clone(), candidate.server.to_entry())).collect()
}

/// With a byte-order mark, CRLF, a comment and trailing commas.
fn as_people_save_it(clean: &str) -> String {
    let remark = if clean.starts_with('{') { "// mine" } else { "# mine" };
    let with_commas = if clean.starts_with('{') {
        clean.replace("\"]", "\",]").replace("} }", "}, }")
    } else {
        clean.replace("\"]\n", "\",]\n")
    };
    format!("\u{feff}{remark}\n{with_commas}\n").replace('\n', "\r\n")
}

fn bridge(extra: &[&str]) -> Value {
    json!([&["-y", "mcp-remote", "https://example.com/mcp"], extra].concat())
}

#[test]
fn each_tools_file_converts_and_so_does_the_same_file_as_people_save_it() {
    let local = json!({ "command": "npx", "args": ["-y", "pkg"], "env": { "T": "${TOKEN}" } });
    let with_token = json!({ "command": "npx", "args": bridge(&["--header", "Authorization:Bearer ${TOKEN}"]), "env": { "TOKEN": "${TOKEN}" } });
    let (sse, plain) = (
        json!({ "transport": "sse", "url": "https://example.com/events" }),
        json!({ "command": "npx", "args": bridge(&[]) }),
    );
    let off =
        json!({ "command": "npx", "args": ["-y", "pkg"], "env": { "T": "${TOKEN}" }, "disabled": true });
    for (file, text, expected) in [
        (
            ".config/Claude/claude_desktop_config.json",
            r#"{ "mcpServers": { "a": { "command": "npx", "args": ["-y", "pkg"] } }, "globalShortcut": "" }"#,
            json!({ "a": { "command": "npx", "args": ["-y", "pkg"] } }),
        ),
        (
            ".claude.json",
            r#"{ "numStartups": 3, "mcpServers": { "a": { "type": "stdio", "command": "npx", "args": ["-y", "pkg"], "env": { "T": "${TOKEN}" } }, "b": { "type": "http", "url": "https://example.com/mcp", "headers": { "Authorization": "Bearer ${TOKEN}" } } } }"#,
            json!({ "a": local, "b": with_token }),
        ),
        (
            ".cursor/mcp.json",
            r#"{ "mcpServers": { "a": { "command": "npx", "args": ["-y", "pkg"], "env": { "T": "${env:TOKEN}" } }, "b": { "url": "https://example.com/mcp" } } }"#,
            json!({ "a": local, "b": plain }),
        ),
        (
            ".config/Code/User/mcp.json",
            r#"{ "inputs": [], "servers": { "a": { "type": "sse", "url": "https://example.com/events" } } }"#,
            json!({ "a": sse }),
        ),
        (
            ".codex/config.toml",
            "model = \"o3\"\n[mcp_servers.a]\ncommand = \"npx\"\nargs = [\"-y\", \"pkg\"]\nenv_vars = [{ name = \"T\" }]\n[mcp_servers.b]\nurl = \"https://example.com/mcp\"\nbearer_token_env_var = \"TOKEN\"",
            json!({ "a": { "command": "npx", "args": ["-y", "pkg"], "env": { "T": "${T}" } }, "b": with_token }),
        ),
        (
            ".gemini/settings.json",
            r#"{ "mcpServers": { "a": { "command": "npx", "args": ["-y", "pkg"], "env": { "T": "$TOKEN" } }, "b": { "url": "https://example.com/mcp" }, "c": { "httpUrl": "https://example.com/mcp" } } }"#,
            json!({ "a": local, "b": plain, "c": plain }),
        ),
        (
            ".config/opencode/opencode.jsonc",
            r#"{ "mcp": { "a": { "type": "local", "command": ["npx", "-y", "pkg"], "environment": { "T": "{env:TOKEN}" }, "enabled": false } } }"#,
            json!({ "a": off }),
        ),
        (
            ".codeium/windsurf/mcp_config.json",
            r#"{ "mcpServers": { "a": { "serverUrl": "https://example.com/mcp", "headers": { "Authorization": "Bearer ${env:TOKEN}" } } } }"#,
            json!({ "a": with_token }),
        ),
        (
            ".config/zed/settings.json",
            r#"{ "theme": "x", "context_servers": { "a": { "command": { "path": "npx", "args": ["-y", "pkg"], "env": { "T": "${TOKEN}" } } } } }"#,
            json!({ "a": local }),
        ),
    ] {
        for text in [text.to_owned(), as_people_save_it(text)] {
            let sandbox = Sandbox::empty().with(&format!("~/{file}"), &text);
            let report = sandbox.report();
            let found = sources::places(Os::Linux, &report.snapshot);
            let candidates = sources::read(&report, &found[0].1).unwrap();
            assert_eq!(entries(&candidates), expected, "{text}");
            assert!(candidates.iter().all(|candidate| candidate.verdict <= Verdict::Changed));
        }
    }
}

#[test]
fn whatever_a_readme_gives_can_be_pasted() {
    let sandbox = Sandbox::empty();
    let memory =
        json!({ "memory": { "command": "npx", "args": ["-y", "@modelcontextprotocol/server-memory"] } });
    for text in [
        r#"{"mcpServers": {"memory": {"command": "npx", "args": ["-y", "@modelcontextprotocol/server-memory"]}}}"#,
        "Add this:\n```json\n\"memory\": {\"command\": \"npx\", \"args\": [\"-y\", \"@modelcontextprotocol/server-memory\"]},\n```",
        r#"{"command": "npx", "args": ["-y", "@modelcontextprotocol/server-memory"]}"#,
        "claude mcp add --scope user memory -- npx -y @modelcontextprotocol/server-memory",
        "claude mcp add memory npx -y \\\n  @modelcontextprotocol/server-memory",
        r#"claude mcp add-json memory '{"command": "npx -y @modelcontextprotocol/server-memory"}'"#,
        "$ npx -y @modelcontextprotocol/server-memory",
    ] {
        assert_eq!(entries(&pasted(&sandbox, text)), memory, "{text}");
    }
    assert_eq!(
        entries(&pasted(&sandbox, "https://mcp.linear.app/sse")),
        json!({ "linear": { "transport": "sse", "url": "https://mcp.linear.app/sse" } })
    );
    assert_eq!(
        entries(&pasted(&sandbox, r"A=1 node C:\tools\wiki.js"))["wiki"],
        json!({ "command": "node", "args": [r"C:\tools\wiki.js"], "env": { "A": "1" } })
    );
    let with_header =
        pasted(&sandbox, r#"claude mcp add -t http x https://example.com/mcp -H "X-Api-Key: hunter2""#);
    assert_eq!(
        entries(&with_header)["x"],
        json!({ "command": "npx", "args": bridge(&["--header", "X-Api-Key:${X_API_KEY}"]), "env": { "X_API_KEY": "hunter2" } })
    );
}

#[test]
fn nothing_is_dropped_or_guessed_without_a_word() {
    let sandbox = Sandbox::empty();
    for (entry, verdict, note) in [
        (json!({ "command": "x", "cwd": "/srv" }), Verdict::Changed, "import.no_cwd"),
        (json!({ "command": "x", "envFile": ".env" }), Verdict::Changed, "import.dropped"),
        (json!({ "command": "x", "args": ["${workspaceFolder}/src"] }), Verdict::Changed, "import.real_path"),
        (
            json!({ "command": "x", "args": ["--key=${env:KEY}"] }),
            Verdict::NeedsInput,
            "import.variable_inside",
        ),
        (json!({ "source": "extension", "settings": {} }), Verdict::Impossible, "import.extension"),
        (json!({ "url": "ws://example.com" }), Verdict::Impossible, "import.not_http"),
    ] {
        let candidate = Converter::new(&sandbox.report()).convert("a", &entry);
        assert_eq!((candidate.verdict, candidate.notes[0].key.as_str()), (verdict, note));
    }
}

#[test]
fn answers_fill_the_server_and_secret_ones_go_to_env() {
    let sandbox = Sandbox::empty();
    let text = r#"{"inputs": [{"id": "pin", "password": true}], "servers": {"a": {"command": "x", "args": ["${PORT:-8080}", "/path/to/files"], "env": {"PIN": "${input:pin}"}}}}"#;
    let candidate = pasted(&sandbox, text).remove(0);
    let answered = |answers| {
        candidate.answered(&Pick {
            name: "a".into(),
            answers: serde_json::from_value(answers).unwrap(),
            ..Pick::default()
        })
    };
    assert_eq!(answered(json!({})).err().unwrap().code(), "error.answer_needed");
    let picks = [answered(json!({ "pin": "1234", "PATH_TO_FILES": "/srv" })).unwrap()];
    agreeing(|consent| sandbox.config().apply(consent, |draft| import::plan(draft, Layer::Project, &picks)))
        .unwrap();
    assert_eq!(
        sandbox.json(SHARED)["mcp_servers"]["a"],
        json!({ "command": "x", "args": ["8080", "/srv"], "env": { "PIN": "${MCP_A_PIN}" } })
    );
    assert_eq!(sandbox.read(ENV), "MCP_A_PIN=1234\n");
}

#[cfg(unix)]
#[test]
fn cmd_is_kept_as_typed_and_unwrapping_is_offered() {
    let candidate =
        pasted(&Sandbox::empty(), r#"{"a": {"command": "cmd", "args": ["/c", "npx", "-y", "pkg"]}}"#)
            .remove(0);
    assert_eq!(
        (candidate.target.as_str(), candidate.unwrapped.unwrap().target().as_str()),
        ("cmd /c npx -y pkg", "npx -y pkg")
    );
}

#[test]
fn the_store_build_of_claude_desktop_is_found_first_on_windows() {
    let store = "~/AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json";
    let documented = "~/AppData/Roaming/Claude/claude_desktop_config.json";
    let sandbox = Sandbox::empty().with(store, "{}").with(documented, "{}");
    let found = sources::places(Os::Windows, &sandbox.report().snapshot);
    assert_eq!(found, [store, documented].map(|file| ("Claude Desktop", sandbox.path(file))));
}

#[test]
fn an_argument_is_never_taken_for_a_missing_command() {
    let found = pasted(&Sandbox::empty(), r#"{"mcpServers": {"a": {"args": ["x"]}, "b": {"command": "y"}}}"#);
    assert_eq!(found.iter().map(|found| found.server.command.as_str()).collect::<Vec<_>>(), ["", "y"]);
}

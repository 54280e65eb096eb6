//! Pasted text becomes the server that its writer meant, a question, or a refusal.

use imports::mcp::convert::Converter;
use imports::mcp::pick::Pick;
use imports::mcp::{Candidate, Verdict, paste};
use serde_json::{Value, json};

use crate::support::*;

fn pasted(text: &str) -> Vec<Candidate> {
    let found = paste::pasted(Converter::new(&Sandbox::empty().report()), text);
    found.unwrap_or_else(|error| panic!("{} for {text}", error.code()))
}

/// `name: NAME=value command | argument`, with `?` for each question.
fn sketch(candidate: &Candidate) -> String {
    let server = &candidate.server;
    let env: String = server.env.iter().map(|(name, value)| format!("{name}={value} ")).collect();
    let words =
        [&server.command, &server.url].into_iter().chain(&server.args).filter(|word| !word.is_empty());
    let line = format!("{}: {env}{}", candidate.name, words.cloned().collect::<Vec<_>>().join("|"));
    candidate.questions.iter().fold(line, |line, question| line.replace(&question.slot(), "?"))
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let read = |text: &str| pasted(text).iter().map(sketch).collect::<Vec<_>>().join("; ");
    let mut wrong = Vec::new();
    for (text, meant) in cases {
        for text in [(*text).to_owned(), format!("\u{feff}{text}\n").replace('\n', "\r\n")] {
            wrong.extend(
                Some(read(&text)).filter(|got| got != meant).map(|got| format!("{text}\n  gave {got}")),
            );
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn with_value(field: &str, value: &str) -> String {
    let mut entry = json!({ "command": "sh" });
    if field.is_empty() {
        entry["args"] = json!([value]);
    } else {
        entry["env"][field] = value.into();
    }
    json!({ "mcpServers": { "a": entry } }).to_string()
}

#[test]
fn shell_text_is_read_as_a_shell_would() {
    let (notes, docker) = ("notes: npx|notes-mcp", "notes: docker|run|-i|--rm|acme/notes");
    check(&[
        ("# Old\rdocker run -i \\\r\r--rm \u{1b}[1macme/notes\u{1b}[0m", docker),
        ("# Local\ndocker run -i --rm acme/notes", docker),
        ("docker pull acme/notes\ndocker run -i --rm acme/notes", docker),
        ("PS C:\\Users\\a> docker run -i `\n>> --rm acme/notes", docker),
        ("C:\\work>docker run -i ^\n  --rm acme/notes", docker),
        ("sudo docker run -i \\  # attached\n  --rm acme/notes # done", docker),
        ("me@box:~$ npx notes-mcp\nNotes server running on stdio", notes),
        (
            "gemini mcp add notes npx notes-mcp\n# or as an extension\ngemini extensions install acme/notes",
            notes,
        ),
        (
            "Here's how:\n\n```sh\nnpm i -g x\n```\nThen, if it's there:\n~~~\n% npx notes-mcp\n~~~\nDone.",
            notes,
        ),
        ("运行 `npx notes-mcp` 即可。", notes),
        ("npm install -g notes-mcp && notes-mcp", "notes: notes-mcp"),
        ("npx @modelcontextprotocol/inspector npx notes-mcp", notes),
        (
            "export DIR=/srv/notes\nclaude mcp add notes -- npx notes-mcp",
            "notes: DIR=/srv/notes npx|notes-mcp",
        ),
        ("D=/srv; npx notes-mcp \"$D/a b\"", "notes: npx|notes-mcp|/srv/a b"),
        ("$env:MODE = \"fast\"; npx notes-mcp", "notes: MODE=fast npx|notes-mcp"),
        ("set MODE=fast && npx notes-mcp C:\\a\\b", "notes: MODE=fast npx|notes-mcp|C:\\a\\b"),
        ("\"/opt/My Tools/notes\" --stdio", "notes: /opt/My Tools/notes|--stdio"),
        ("claude mcp add notes -- uvx notes-mcp --project \"$(pwd)\"", "notes: uvx|notes-mcp|--project|."),
        ("claude mcp add notes -e TOKEN=$(cat token.txt) -- npx notes-mcp", "notes: TOKEN=? npx|notes-mcp"),
        ("<details>\n<!-- any -->\nnpx notes-mcp\n</details>", notes),
        ("claude mcp add <name> -- npx notes-mcp", notes),
        ("export A_KEY=你的 API Key\nnpx notes-mcp", "notes: A_KEY=? npx|notes-mcp"),
        ("export MODE=fast OTHER\nnpx notes-mcp", "notes: MODE=fast npx|notes-mcp"),
        ("A_KEY=your api key npx notes-mcp --id YOUR APP ID", "notes: A_KEY=? npx|notes-mcp|--id|?"),
        ("uvx --with-editable . notes-mcp", "notes: uvx|--with-editable|.|notes-mcp"),
        ("mcp.notes.example/sse", "notes: https://mcp.notes.example/sse"),
    ]);
}

#[test]
fn each_clients_add_command_is_understood() {
    let bridge = "npx|-y|mcp-remote|https://notes.example/mcp";
    let with_key =
        format!("notes: AUTHORIZATION=Bearer ? {bridge}|--header|Authorization:${{AUTHORIZATION}}");
    check(&[
        ("npx add-mcp https://notes.example/mcp --header 'Authorization: Bearer <$KEY>'", &with_key),
        ("x mcp add notes env A_TOKEN=your_token npx x", "notes: A_TOKEN=? npx|x"),
        ("droid mcp add notes \"npx -y notes-mcp\" --env MODE=fast", "notes: MODE=fast npx|-y|notes-mcp"),
        ("claude mcp add notes npx notes-mcp -t 5 --scope user", "notes: npx|notes-mcp|-t|5"),
        (
            "claude mcp add one -- npx one-mcp\nclaude mcp add two -- npx two-mcp",
            "one: npx|one-mcp; two: npx|two-mcp",
        ),
        ("amp mcp add notes --header \"Authorization=Bearer YOUR_KEY\" https://notes.example/mcp", &with_key),
        (
            "claude mcp add -t http notes https://notes.example/mcp -H \"Authorization: Bearer $(cat t)\"",
            &with_key,
        ),
        (
            "claude mcp add -t http --client-id abc123 notes https://notes.example/mcp",
            &format!("notes: {bridge}"),
        ),
        (
            "claude mcp add --novel thing notes https://notes.example/mcp?a=1&b=2",
            &format!("notes: {bridge}?a=1&b=2"),
        ),
        (
            "# Editor\ncode --add-mcp '{\"name\":\"notes\",\n\"command\":\"npx\",\"args\":[\"x\"]}'",
            "notes: npx|x",
        ),
    ]);
}

#[test]
fn settings_of_every_shape_are_found() {
    let notes = "notes: npx|x";
    check(&[
        (r#""amp.mcpServers": {"notes": {"command": "npx", "args": ["x"]}}"#, notes),
        (r#"{"mcpServers": [{"name": "notes", "command": "npx", "args": ["x"]}]}"#, notes),
        ("[[mcp_servers]]\nname = \"notes\"\ncommand = \"npx\"\nargs = [\"x\"]", notes),
        ("[mcp_servers.notes]\ncommand = “npx”\nargs = [“x”]", notes),
        ("mcpServers:\n  - name: notes\n    command: npx\n    args: [x]", notes),
        (
            "Add this:\n{\n  \"mcpServers\": {\n    ...\n    \"notes\": {\"command\": \"npx x\"}\n  }\n}\nThen restart.",
            notes,
        ),
        (
            r#"{"mcpServers": {"x1": {"name": "notes", "type": "sse", "baseUrl": "https://h.test/e"}}}"#,
            "notes: https://h.test/e",
        ),
        (r#"{"notes": {"command": "npx", "args": ["x”]}}"#, notes),
        (r#"{"notes": {"command": "x", "env": ["A=1", {"name": "B", "value": 2}]}}"#, "notes: A=1 B=2 x"),
        (r#"{"notes": {"command": "x", "options": {"env": {"A": "1"}}}}"#, "notes: A=1 x"),
        (r#"[{"name": "notes", "command": "npx", "args": ["x"]}]"#, notes),
        (r#"{"notes": {"url": "https://h.test/{team}/sse"}}"#, "notes: https://h.test/?/sse"),
        (r#"{"notes": {"url": "http(s)://<host>/sse"}}"#, "notes: https://?/sse"),
        (
            r#"{"notes": {"url": "https://h.test/mcp", "requestInit": {"headers": {"A": "b"}}}}"#,
            "notes: npx|-y|mcp-remote|https://h.test/mcp|--header|A:b",
        ),
        (r#"{"notes": {"command": "/usr/bin/env npx x"}}"#, "notes: /usr/bin/env|npx|x"),
        (r#"{"notes": {"command": "/opt/My Tools/My Notes"}}"#, "notes: /opt/My Tools/My Notes"),
        (
            r#"{"notes": {"command": "npx", "args": ["mcp-remote", "https://h.test/?key=${K}"]}}"#,
            "notes: npx|mcp-remote|https://h.test/?key=?",
        ),
    ]);
    assert!(pasted(r#"{"mcpServers": {"a": {"command": "x", "isActive": false}}}"#)[0].server.disabled);
}

#[test]
fn containers_stay_attached_and_get_their_secrets_from_variables() {
    let with_token = "notes: NOTES_TOKEN=? docker|run|-i|--rm|-e|NOTES_TOKEN|acme/notes";
    check(&[
        ("docker run -i --rm -e NOTES_TOKEN=<your notes token> acme/notes", with_token),
        ("docker run -dtp 1:1 --tty=true acme/notes", "notes: docker|run|-i|-p|1:1|acme/notes"),
        ("docker run -it --rm -e NOTES_TOKEN acme/notes", with_token),
        (
            "podman run --name n -e T=$MINE acme/notes:1 -t x -d",
            "notes: T=${MINE} podman|run|-i|--name|n|-e|T|acme/notes:1|-t|x|-d",
        ),
        (
            "docker run -i -v /path/to/certs:/certs:ro acme/notes",
            "notes: docker|run|-i|-v|?:/certs:ro|acme/notes",
        ),
        (
            "docker run -i --mount type=bind,src=/path/to/notes,dst=/data,ro acme/notes",
            "notes: docker|run|-i|--mount|type=bind,src=?,dst=/data,ro|acme/notes",
        ),
    ]);
}

#[test]
fn only_the_part_that_is_a_sample_is_asked_for() {
    for (field, value, left) in [
        ("TOKEN", "abc_****", "?"),
        ("TOKEN", "abc_...", "?"),
        ("TOKEN", "<>", "?"),
        ("TOKEN", "ghp_your_key_here", "?"),
        ("TOKEN", "sk-xxxxxxxx", "?"),
        ("TOKEN", "paste your token here", "?"),
        ("API_KEY", "api-key", "?"),
        ("API_KEY", "填写你的API密钥", "?"),
        ("OUTPUT", "本地目录，如/srv/out", "?"),
        ("API_KEY", "acme-api-key", "?"),
        ("API_KEY", "TODO", "?"),
        ("API_KEY", "sk-", "?"),
        ("API_KEY", "key from the console", "?"),
        ("AUTHORIZATION", "bearer 令牌内容", "bearer ?"),
        ("AUTHORIZATION", "Bearer ", "Bearer ?"),
        ("SITE", "https://h.test/?key=", "https://h.test/?key=?"),
        ("SITE", "http://host:port/a", "http://?:?/a"),
        ("SITE", "https://{region}.h.test/{id}", "https://?.h.test/{id}"),
        ("SITE", "http://服务器IP:80", "http://?:80"),
        ("HOST", "x.x.x.x", "?"),
        ("DB_USER", "username", "?"),
        ("VERBOSE", "true|false", "?"),
        ("PROJECT_ID", "", "?"),
        ("APP_ID", "应用ID", "?"),
        ("APP_ID", "<你的应用ID>", "?"),
        ("HOST", "https://<your company domain>", "https://?"),
        ("HOST", "https://your-team.atlassian.net/wiki", "https://?.atlassian.net/wiki"),
        ("EMAIL", "your.email@company.com", "?"),
        ("HEADERS", r#"{"Authorization":"Bearer YOUR_TOKEN"}"#, r#"{"Authorization":"Bearer ?"}"#),
        ("", "postgresql://user:password@localhost:5432/dbname", "postgresql://?:?@localhost:5432/?"),
        ("", "path/to/notes", "?"),
        ("", "/Users/username/Notes", "?"),
        ("", r"C:\Users\YourName\Notes", "?"),
        ("", "/<path to checkout>/src", "?/src"),
        ("", "/ABSOLUTE/PATH/TO/notes/dist/index.js", "?/dist/index.js"),
        ("", "/你的路径/dist/index.js", "?/dist/index.js"),
        ("", "--state={path/to/state.json}", "--state=?"),
    ] {
        let candidate = pasted(&with_value(field, value)).remove(0);
        let meant = if field.is_empty() { format!("a: sh|{left}") } else { format!("a: {field}={left} sh") };
        assert_eq!((sketch(&candidate), candidate.verdict), (meant, Verdict::NeedsInput), "{value}");
    }
}

#[test]
fn an_answer_is_a_secret_if_its_sample_says_so() {
    for (sample, is_secret) in [("<您的 COOKIE>", true), ("<session name>", false)] {
        assert_eq!(pasted(&with_value("SESSION", sample))[0].questions[0].hidden, is_secret, "{sample}");
    }
}

#[test]
fn a_whole_value_given_for_a_part_is_not_doubled() {
    let candidate = pasted(&with_value("SITE", "https://your-team.atlassian.net")).remove(0);
    for answer in ["acme", "acme.atlassian.net", "https://acme.atlassian.net"] {
        let pick = Pick { answers: [("SITE".into(), answer.into())].into(), ..Pick::default() };
        assert_eq!(candidate.answered(&pick).unwrap().server.env["SITE"], "https://acme.atlassian.net");
    }
    let candidate = pasted(&with_value("AUTH", "bearer <key>")).remove(0);
    let pick = Pick { answers: [("AUTH".into(), "Bearer k1".into())].into(), ..Pick::default() };
    assert_eq!(candidate.answered(&pick).unwrap().server.env["AUTH"], "bearer k1");
}

#[test]
fn real_values_are_not_taken_for_samples() {
    for (field, value) in [
        ("TOKEN", "ghp_a8Xxx3yourKq0here9Zt"),
        ("PASSWORD", "hunter2"),
        ("PASSWORD", "a<b>c9!Q"),
        ("PASSWORD", "correct horse battery staple"),
        ("PASSWORD", ""),
        ("HTTP_PROXY", ""),
        ("API_KEY", "lm-studio"),
        ("TOKEN_TYPE", "access_token"),
        ("LOGIN_FIELD", "username"),
        ("FROM", "Ann <ann@acme.test>"),
        ("FILTER", "(?<year>[0-9]{4})"),
        ("GREETING", "Search through your notes..."),
        ("SYSTEM_PROMPT", "这里是你的笔记助手"),
        ("CITY", "北京"),
        ("OPTIONS", r#"{"depth":[1,2]}"#),
        ("", "/srv/文档/笔记"),
        ("", "/home/user/xpath/tools"),
        ("", "yourls-mcp"),
        ("", "notes_mcp_server"),
        ("", "--auth=token"),
        ("", "**/*.md"),
        ("", "./..."),
        ("", "{{.Name}}"),
    ] {
        assert_eq!(json!(pasted(&with_value(field, value))[0].questions), json!([]), "{value}");
    }
    let own = paste::file(Converter::new(&Sandbox::empty().report()), &with_value("DB_PASSWORD", "password"));
    assert!(own.unwrap()[0].questions.is_empty());
}

#[test]
fn what_is_left_out_or_doubtful_is_said() {
    for (text, note) in [
        ("docker run -d -i --rm -p 9000:9000 acme/notes --port 9000", "paste.detached"),
        ("docker run -it --rm acme/notes", "paste.terminal"),
        ("npx notes-mcp --transport http", "paste.listens"),
        ("npm install -g notes-mcp && notes-mcp", "paste.install_first"),
        ("cd notes && node server.js", "paste.other_folder"),
        ("node build/index.js", "paste.no_such_path"),
        ("npx notes-mcp 2> log.txt", "paste.redirected"),
        ("uvx notes-mcp $PWD", "paste.working_folder"),
        ("claude mcp add --client-id abc notes https://notes.example/mcp", "import.dropped"),
        ("HOST=https://example.com npx notes-mcp", "paste.example"),
        ("notes-mcp search cats", "paste.one_off"),
        ("mcp-proxy --port 8080 -- npx notes-mcp", "paste.listens"),
        ("npx notes-mcp\n  --fast", "paste.stray_option"),
        ("docker run -i -e SSE=true -p 1:1 acme/notes", "paste.listens"),
        ("uvx notes-mcp reindex", "paste.one_off"),
        ("uv --directory /srv/absent run notes", "paste.no_such_path"),
        ("DB_PASSWORD=root npx notes-mcp", "paste.example"),
        (r#"{"a": {"command": "sh", "options": {"cwd": "/srv"}}}"#, "import.no_cwd"),
        ("npx notes-mcp --password pw123456", "paste.example"),
        ("npx notes-mcp --host myserver", "paste.example"),
        ("npx notes-mcp --config notes.json", "paste.no_such_path"),
        ("npm start", "paste.needs_source"),
        ("uvx notes-mcp --login", "paste.one_off"),
        ("uvx notes-mcp --help", "paste.help"),
        ("docker run -i -v /Users/ann/notes:/notes acme/notes", "paste.no_such_path"),
        ("codex mcp add a --url https://h.test --bearer-token-env-var T", "import.unset"),
        ("no-such-program-mcp", "problem.command_missing"),
        ("npx notes-mcp\n{\"a\": ]", "paste.part_unread"),
    ] {
        let candidate = pasted(text).remove(0);
        assert!(
            candidate.notes.iter().any(|said| said.key.as_str() == note) && candidate.verdict > Verdict::AsIs,
            "{text}"
        );
    }
}

#[test]
fn what_is_no_server_is_refused() {
    let report = Sandbox::empty().report();
    for (text, code) in [
        (r#"{"name": "read_page", "arguments": {"url": "https://shop.example/item"}}"#, "error.no_servers"),
        (r#"{"repository": {"type": "git", "url": "https://h.test/mcp"}}"#, "error.no_servers"),
        ("Add this to your config file", "error.no_servers"),
        ("install the server and then restart", "error.no_servers"),
        ("将以下内容添加到配置文件", "error.no_servers"),
        (r#"{"url": "https://shop.example/item"}"#, "error.no_servers"),
        (r#"{"command": "ls -la", "timeout_ms": 5}"#, "error.no_servers"),
        ("uvx notes-mcp version", "error.no_servers"),
        ("npm run build:watch", "error.no_servers"),
        ("npx create-notes demo", "error.no_servers"),
        (r#"[{"title": "About", "url": "https://h.test/mcp-guide"}]"#, "error.no_servers"),
        ("npx tsc", "error.no_servers"),
        ("claude mcp list", "error.no_servers"),
        ("npx -y @smithery/cli install notes --client claude", "error.only_installs"),
        ("npx notes-mcp \"open", "error.open_quote"),
        ("{\"mcpServers\": {\n\"a\": ]}", "error.bad_source"),
        (&"$(".repeat(5000), "error.too_much_shell"),
    ] {
        assert_eq!(
            paste::pasted(Converter::new(&report), text)
                .err()
                .map(|error| error.code().to_owned())
                .as_deref(),
            Some(code),
            "{text}"
        );
    }
}

#[test]
fn every_value_can_be_edited_before_saving_and_secrets_stay_hidden() {
    let sandbox = Sandbox::ready(json!({}));
    let window = sandbox.window();
    let text = "A_TOKEN=marker-0123456789 B_TOKEN=<token> sh /path/to/notes --fast";
    let id = window.call("paste_servers", json!({ "text": text }))[0]["id"].take();
    let mut form: Value = window.call("candidate_form", json!({ "id": id, "unwrap": false }));
    assert!(!form.to_string().contains("marker"));
    assert_eq!(
        (&form["args"], &form["env"]["B_TOKEN"]),
        (&json!(["‹/path/to/notes›", "--fast"]), &json!("‹B_TOKEN›"))
    );
    form["args"] = json!(["/srv", "--slow"]);
    let pick = json!({ "id": id, "name": "a", "unwrap": false, "replace": false, "answers": { "B_TOKEN": "pin" }, "form": form });
    window.agreeing("import_servers", json!({ "picks": [pick], "layer": "global" }));
    assert_eq!(
        sandbox.json(SETTINGS)["mcp_servers"]["a"],
        json!({ "command": "sh", "args": ["/srv", "--slow"], "env": { "A_TOKEN": "${MCP_A_A_TOKEN}", "B_TOKEN": "${MCP_A_B_TOKEN}" } })
    );
    assert!(sandbox.read(ENV).ends_with("MCP_A_A_TOKEN=marker-0123456789\nMCP_A_B_TOKEN=pin\n"));
}

/// They are compiled on first use, which for some is a rare input.
#[test]
fn every_pattern_compiles() {
    let folder =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../src-tauri/crates/imports/src/mcp");
    let files = files::Content::read(&folder).unwrap().unwrap();
    let leaves = files.leaves(&folder);
    let source: String =
        leaves.into_iter().map(|(_, file)| String::from_utf8_lossy(file.bytes().unwrap())).collect();
    let literal = regex::Regex::new(r##"pattern!\(\s*(?:r#"(.*?)"#|r?"([^"]*)")"##).unwrap();
    let patterns: Vec<_> = literal.captures_iter(&source).map(|found| found.extract::<1>().1[0]).collect();
    assert!(!patterns.is_empty());
    assert_eq!(patterns.len(), source.matches("pattern!(").count());
    patterns.iter().for_each(|pattern| drop(regex::Regex::new(pattern).unwrap()));
}

#[test]
fn an_entry_that_would_listen_or_joins_two_words_says_so_once() {
    let entry = |args: Value| json!({ "mcpServers": { "a": { "command": "sh", "args": args } } }).to_string();
    for (text, note) in [
        (entry(json!(["--transport", "sse"])), "paste.listens"),
        ("npx notes-mcp --transport sse".to_owned(), "paste.listens"),
        (entry(json!(["-y notes-mcp"])), "paste.two_words"),
    ] {
        assert_eq!(pasted(&text)[0].notes.iter().filter(|own| own.key == note).count(), 1, "{text}");
    }
    assert!(pasted(&entry(json!(["-c", "run --fast now"])))[0].notes.is_empty());
}

#[test]
fn a_stray_word_after_the_target_is_not_taken_for_a_field() {
    for word in ["env", "headers", "disabled", "url"] {
        let found = pasted(&format!("claude mcp add notes https://notes.test/mcp {word} A=1 -H X-Team:blue"));
        assert_eq!(
            sketch(&found[0]),
            "notes: A=1 npx|-y|mcp-remote|https://notes.test/mcp|--header|X-Team:blue"
        );
        assert!(!found[0].server.disabled && found[0].notes.iter().any(|note| note.key == "import.dropped"));
    }
}

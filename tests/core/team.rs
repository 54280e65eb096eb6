//! Working with a team: what will not work for others, and what a project needs of whoever opens it.

use base::Language;
use base::platform::Os;
use fermi::{Report, Shell, ShellState, Snapshot, needs};
use serde_json::{Value, json};

use crate::sandbox::{ENV, SETTINGS, SHARED, Sandbox};
use crate::window::{Window, no_consent, setting};

const HOOK: &str = "project/.fermi/hooks/lint/hook.json";

fn full(sandbox: &Sandbox, name: &str) -> String {
    sandbox.path(name).display().to_string()
}

fn share(name: &str, server: Value) -> Value {
    setting("project", &format!("mcp_servers.{name}"), server)
}

/// Each finding's message, and its portable form.
fn findings(outcome: &Value) -> Value {
    let all = outcome["unportable"].as_array().unwrap().iter();
    all.map(|found| json!([found["words"]["key"].as_str().unwrap()[5..], found["portable"]])).collect()
}

fn save_portable(window: &Window, change: Value) -> Value {
    let question = window.propose(change.clone())["question"].take();
    let consent = json!({ "overwrite": false, "question": question, "portable": true });
    let outcome = window.call("apply", json!({ "change": change, "consent": consent }));
    assert_eq!(outcome["status"], "saved", "{outcome}");
    outcome
}

fn with_shared(settings: Value) -> Sandbox {
    Sandbox::ready(json!({})).with(SHARED, settings.to_string())
}

fn needing(variables: &[&str]) -> Sandbox {
    let env: Value = variables.iter().map(|name| (*name, format!("${{{name}}}"))).collect();
    with_shared(json!({ "mcp_servers": { "tracker": { "command": "sh", "env": env } } }))
}

fn needed(window: &Window) -> Vec<String> {
    let needs = window.get("frame")["needs"].take();
    needs.as_array().unwrap().iter().map(|need| need["name"].as_str().unwrap().to_owned()).collect()
}

#[cfg(unix)]
#[test]
fn one_yes_saves_the_portable_forms_and_undo_takes_all_back() {
    let sandbox = with_shared(json!({})).with("project/my tools/a.js", "");
    let (window, before) = (sandbox.window(), sandbox.fermi_files());
    let (notes, project) = (full(&sandbox, "~/notes"), sandbox.project.display().to_string());
    let server = json!({
        "command": "/bin/sh",
        "args": [full(&sandbox, "project/my tools/a.js"), format!("--root={project}"), notes, format!("{project}-old"), "~/x"],
        "env": { "DATA": full(&sandbox, "project/data.db"), "TOKEN": "${TRACKER_TOKEN}" },
    });
    let change = share("tracker", server);
    assert_eq!(
        findings(&window.propose(change.clone())),
        json!([
            ["program_path", "sh"],
            ["project_path", "./my tools/a.js"],
            ["project_path", "--root=."],
            ["home_path", null],
            ["project_path", "./data.db"],
            ["variable", null]
        ])
    );
    let unasked = json!({ "change": change, "consent": { "overwrite": false, "portable": true } });
    assert_eq!(window.call("apply", unasked)["status"], "proposed");

    let outcome = save_portable(&window, change);
    assert_eq!(
        sandbox.json(SHARED)["mcp_servers"]["tracker"],
        json!({
            "command": "sh",
            "args": ["./my tools/a.js", "--root=.", notes, format!("{project}-old"), "~/x"],
            "env": { "DATA": "./data.db", "TOKEN": "${TRACKER_TOKEN}" },
        })
    );
    window.undo(&outcome["entry"]);
    assert!(sandbox.fermi_files() == before);
}

#[test]
fn a_plain_yes_saves_as_typed_and_only_what_is_new_is_pointed_out() {
    let sandbox = Sandbox::ready(json!({}));
    let (window, script) = (sandbox.window(), full(&sandbox, "project/a.js"));
    let server = json!({ "command": "sh", "args": [script], "env": { "T": "${A_TOKEN}" } });
    assert_eq!(findings(&window.propose(setting("private", "mcp_servers.a", server.clone()))), json!([]));
    window.apply(share("a", server.clone()));
    assert_eq!(sandbox.json(SHARED)["mcp_servers"]["a"], server);

    let renamed = sandbox.read(SHARED).replace("\"a\"", "\"b\"");
    let rename = json!({ "of": "document", "do": "save", "id": sandbox.file_id(SHARED), "base": sandbox.read(SHARED), "text": renamed, "keep_both": false });
    assert_eq!(findings(&window.propose(rename)), json!([]));
    assert_eq!(findings(&window.propose(share("second", server))), json!([["project_path", "./a.js"]]));

    let more = json!({ "command": "sh", "args": [full(&sandbox, "project/b.js"), script] });
    save_portable(&window, share("a", more));
    assert_eq!(sandbox.json(SHARED)["mcp_servers"]["a"]["args"], json!(["./b.js", script]));
}

#[cfg(unix)]
#[test]
fn no_form_is_offered_that_would_mean_something_else() {
    let sandbox = Sandbox::ready(json!({}));
    std::fs::create_dir_all(sandbox.path("~/venv")).unwrap();
    std::os::unix::fs::symlink("/bin/sh", sandbox.path("~/venv/sh")).unwrap();
    let (window, project) = (sandbox.window(), sandbox.project.display().to_string());
    let none = json!([["project_path", null]]);
    for (command, args, expected) in [
        (full(&sandbox, "~/venv/sh"), json!([]), json!([["program_path", null]])),
        ("docker".into(), json!(["run", "-w", project]), none.clone()),
        ("sh".into(), json!(["-c", format!("{project}/a && cd / && {project}/b")]), none.clone()),
        ("sh".into(), json!([format!("file://{project}/a.db")]), none.clone()),
        ("sh".into(), json!([format!("{project}/../other")]), none),
        (
            "uv".into(),
            json!(["--directory", format!("{project}/tool"), "run", format!("{project}/tool/a.py")]),
            json!([["project_path", "./tool"], ["project_path", null]]),
        ),
    ] {
        let outcome = window.propose(share("a", json!({ "command": command, "args": args })));
        assert_eq!(findings(&outcome), expected, "{command} {args}");
    }
}

#[test]
fn a_hook_that_moves_to_shared_is_made_portable_and_moves_back_as_it_was() {
    let (sandbox, own) = (with_shared(json!({})), "~/.fermi/hooks/lint/hook.json");
    let hook = json!({ "event": "Stop", "type": "command", "command": full(&sandbox, "project/lint.sh") });
    sandbox.write(own, hook.to_string());
    let window = sandbox.window();
    let change =
        json!({ "of": "folder", "do": "move", "kind": "hooks", "id": sandbox.file_id(own), "to": "project" });
    let outcome = save_portable(&window, change);
    assert_eq!(sandbox.json(HOOK)["command"], if cfg!(windows) { r".\lint.sh" } else { "./lint.sh" });
    window.undo(&outcome["entry"]);
    assert_eq!((sandbox.read(own), sandbox.exists(HOOK)), (hook.to_string(), false));
}

#[test]
fn a_relative_program_is_written_as_each_system_starts_it() {
    assert_eq!([Os::Linux, Os::Mac, Os::Windows].map(Os::program_separator), ["/", "/", "\\"]);
}

#[test]
fn a_model_that_only_this_user_has_is_pointed_out() {
    let served =
        |url: &str| json!({ "base_url": url, "models": [{ "id": "big", "context_length": 200000 }] });
    let mut own = served("https://api.openai.com/v1");
    own["api_key"] = "${OPENAI_API_KEY}".into();
    let providers = json!({
        "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" }, "openai": own,
        "lab": served("http://127.0.0.1:9/v1"), "ollama": served("http://127.0.0.1:9/v1"),
    });
    let mut sandbox = Sandbox::ready(json!({ "providers": providers }));
    sandbox.env.insert("OPENAI_API_KEY".into(), "sk-marker00000000000000000000".into());
    let window = sandbox.window();
    for (model, expected) in [
        ("anthropic:claude-haiku-4-5", json!([])),
        ("lab:big", json!([["custom_provider", null]])),
        ("ollama:big", json!([["local_provider", null]])),
        ("openai:big", json!([["own_model", null]])),
    ] {
        assert_eq!(
            findings(&window.propose(setting("project", "default_model", model))),
            expected,
            "{model}"
        );
    }
}

#[test]
fn a_token_goes_to_the_users_own_file() {
    let sandbox = needing(&["TRACKER_TOKEN"]);
    let (window, shared) = (sandbox.window(), sandbox.read(SHARED));
    let frame = window.get("frame");
    assert_eq!(frame["needs"][0]["details"][0]["args"]["name"], "tracker");
    assert_eq!(frame["needs"][0]["problems"], json!([frame["problems"][0]["id"]]));
    let supply = |value: &str| json!({ "name": "TRACKER_TOKEN", "value": value, "consent": no_consent() });
    assert_eq!(window.refusal("supply_variable", supply(" ")), "needs.empty");
    assert_eq!(window.refusal("supply_variable", supply("a\nPATH=/tmp")), "error.variable_lines");

    window.agreeing("supply_variable", supply("marker-token-0123456789"));
    assert_eq!(sandbox.holding(&sandbox.root, "marker-token"), [sandbox.path(ENV)]);
    assert_eq!((sandbox.read(SHARED), needed(&window).len()), (shared, 0));
    assert_eq!(window.refusal("supply_variable", supply("again")), "needs.gone");
}

#[test]
fn a_variable_that_steers_fermi_or_other_programs_gets_no_field() {
    let steering = "LD_PRELOAD DYLD_INSERT_LIBRARIES NODE_OPTIONS BUN_OPTIONS https_proxy ALL_PROXY GOPROXY \
        PYTHONPATH BASH_ENV EDITOR GIT_SSH_COMMAND NODE_TLS_REJECT_UNAUTHORIZED SSL_CERT_FILE PIP_INDEX_URL \
        DOCKER_HOST npm_config_registry AWS_ENDPOINT_URL OPENAI_API_KEY OPENROUTER_API_KEY DEEPSEEK_API_KEY \
        ANTHROPIC_AUTH_TOKEN ANTHROPIC_BASE_URL FERMI_DEEPSEEK_API_KEY TAVILY_API_KEY LAB_KEY PWD PATH";
    let plain = "GITHUB_TOKEN MCP_TRACKER_API_KEY_2 SLACK_TEAM_ID DATABASE_URL JIRA_EMAIL";
    for (names, has_field) in [(steering, false), (plain, true)] {
        for name in names.split_whitespace() {
            let mut sandbox = needing(&[name]);
            sandbox.env.remove("PATH");
            let lab = json!({ "base_url": "http://127.0.0.1:9", "model": "m", "api_key": "${LAB_KEY}" });
            sandbox.write(SETTINGS, json!({ "providers": { "lab": lab } }).to_string());
            let window = sandbox.window();
            assert_eq!(window.get("frame")["needs"][0]["supply"]["has_field"], has_field, "{name}");
            let answer = window
                .answer("supply_variable", json!({ "name": name, "value": "x", "consent": no_consent() }));
            assert_eq!(answer.is_ok(), has_field, "{name}");
        }
    }
}

#[test]
fn a_custom_provider_is_added_under_the_projects_id() {
    let agent = "type: agent\nmax_tool_rounds: 100\nsystem_prompt: Look.\nmodel: corp-1a2b3c:big\n";
    let sandbox = with_shared(json!({ "default_model": "openai:gpt-5.4" }))
        .with("project/.fermi/agent_templates/scout/agent.yaml", agent);
    let window = sandbox.window();
    assert_eq!(needed(&window), ["openai", "corp-1a2b3c"]);
    let frame = window.get("frame");
    let (need, problems) = (&frame["needs"][1], &frame["problems"]);
    assert_eq!((&need["stops_fermi"], &need["problems"]), (&json!(true), &json!([problems[0]["id"]])));
    assert_eq!(frame["needs"][0]["problems"], json!([problems[1]["id"]]));

    let custom = &need["supply"]["custom"];
    let mut now = custom["endpoint"].clone();
    (now["label"], now["base_url"]) = ("Work".into(), "http://127.0.0.1:9/v1".into());
    now["models"][0]["context_length"] = 200_000.into();
    window.apply(json!({ "of": "provider", "do": "save_endpoint", "id": custom["id"], "was": custom["endpoint"], "now": now, "pasted": "" }));
    assert_eq!(
        (needed(&window), &window.get("frame")["startup"]),
        (vec!["openai".to_owned()], &json!("ready"))
    );
}

#[test]
fn missing_programs_are_named_once_with_where_they_are_got() {
    let servers = json!({
        "a": { "command": "npx" }, "b": { "command": "./gone.sh" }, "c": { "command": "acme" },
        "off": { "command": "uvx", "disabled": true, "env": { "T": "${OFF_TOKEN}" } },
    });
    let hook = json!({ "event": "Stop", "type": "command", "command": "node" });
    let mut sandbox = with_shared(json!({ "mcp_servers": servers })).with(HOOK, hook.to_string());
    sandbox.env.insert("PATH".into(), full(&sandbox, "~/bin"));
    let window = sandbox.window();
    assert_eq!(needed(&window), ["Node.js", "acme"]);
    let needs = window.get("frame")["needs"].take();
    assert_eq!(
        [&needs[0]["supply"]["url"], &needs[1]["supply"]["url"]],
        [&json!("https://nodejs.org"), &Value::Null]
    );

    window.call("dismiss", json!({ "id": needs[1]["problems"][0], "dismissed": true }));
    assert_eq!(needed(&window), ["Node.js"]);
    let report = sandbox.report();
    let inspected =
        api::inspection::json(&report, &api::verdict::Verdict::of(&window.app, &report), Language::English);
    assert_eq!(
        inspected["project_needs"][0]["details"],
        json!(["The server “a” runs npx.", "The hook “lint” runs node."])
    );
}

#[test]
fn nothing_is_needed_for_a_slip_or_before_the_shell_has_answered() {
    for model in
        ["anthropic:claude-haiku-4-5", "antropic:claude-haiku-4-5", "anthropic:gone", "__proto__:x", "a b:x"]
    {
        assert_eq!(needed(&with_shared(json!({ "default_model": model })).window()), [""; 0], "{model}");
    }
    let sandbox = needing(&["TRACKER_TOKEN"]);
    for (state, count) in [(ShellState::Known, 1), (ShellState::Checking, 0), (ShellState::Silent, 0)] {
        let shell = Shell::new(sandbox.env.clone(), state).into();
        let report = Report::resolve(Snapshot { shell, ..sandbox.report().snapshot.clone() });
        assert_eq!(needs::of_project(&report).len(), count);
    }
}

//! Secrets are hidden, kept out of projects and history, and told apart from ordinary values.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::{each, printed, raised, skill};

// The random parts of made-up secrets. Prefixes are added at run time, so that no scanner takes them for real.
const RANDOM: &str = "Zq8Xv3Lk9Wm2Rt7Yp4Nb6Hc1Df5Gs0Ja";
const HEX: &str = "9f3c7a1e5b8d2046c1e7a9b3d5f08264";
const PASSWORD: &str = "tr0ub4dor-horse";

const LAYERS: [(&str, &str); 3] = [("global", SETTINGS), ("private", PRIVATE), ("project", SHARED)];

/// Arguments that hold a secret, and the part of it that must not be seen.
fn secret_arguments() -> Vec<(Vec<String>, &'static str)> {
    let shapes: &[&[&str]] = &[
        // By a known prefix.
        &["sk_live_RANDOM"],
        &["rk_live_RANDOM"],
        &["hf_RANDOMab"],
        &["ghp_RANDOMabcd"],
        &["npm_RANDOMabcd"],
        &["sk-ant-api03-RANDOM"],
        &["xoxb-1234567890-RANDOM"],
        &["lin_api_RANDOM"],
        &["eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjMifQ.RANDOM"],
        // By their place in an address.
        &["https://hooks.slack.com/services/T01AB2CD3EF/B04GH5IJ6KL/RANDOM"],
        &["https://api.telegram.org/bot123456789:AAHRANDOM/sendMessage"],
        &["https://discord.com/api/webhooks/112233445566778899/RANDOM"],
        &["https://open.feishu.cn/open-apis/bot/v2/hook/RANDOM"],
        &["https://oapi.dingtalk.com/robot/send?access_token=HEX"],
        &["https://HEX@o123456.ingest.sentry.io/7654321"],
        &["https://mcp.example.com/s/RANDOM/sse"],
        &["https://mcp.example.com/sse?team=a&apiKey=PASSWORD"],
        &["https://RANDOM@git.example.com/shop.git"],
        &["postgres://app:p@PASSWORD@db.example.com/shop"],
        &["redis://:PASSWORD@cache.example.com:6379"],
        &["mongodb+srv://app:PASSWORD@cluster.example.com/shop"],
        // By name.
        &["Server=db;UID=sa;PWD=PASSWORD;"],
        &["Server=db;User Id=sa;Password=PASSWORD;"],
        &["--header", "apikey: PASSWORD"],
        &["--header", "X-Api-Key:PASSWORD"],
        &["-H", "Authorization: Token PASSWORD"],
        &["--config", r#"{"apiKey":"PASSWORD"}"#],
        &["--config", r#"{"db": {"password": "PASSWORD"}}"#],
        &["--api-key", "PASSWORD"],
        &["--access-token=HEX"],
        // By randomness alone.
        &["--connect", "RANDOM"],
    ];
    let parts = [("RANDOM", RANDOM), ("HEX", HEX), ("PASSWORD", PASSWORD)];
    let filled = |shape: &&[&str]| {
        let (name, part) = parts.into_iter().find(|(name, _)| shape.concat().contains(name)).unwrap();
        (shape.iter().map(|word| word.replace(name, part)).collect(), &part[..10])
    };
    shapes.iter().map(filled).collect()
}

const ORDINARY_ARGUMENTS: &[&[&str]] = &[
    &["--model", "claude-opus-4-6"],
    &["--model", "claude-sonnet-4-5-20250929"],
    &["--model", "meta-llama/Llama-3.3-70B-Instruct-Turbo"],
    &["--model", "Qwen/Qwen3-Coder-480B-A35B-Instruct-FP8"],
    &["--env", "production"],
    &["--auth", "oauth"],
    &["--rev", "3f786850e387550fdab836ed7e6dc881de23001b"],
    &["--from", "git+https://github.com/acme/tool@3f786850e387550fdab836ed7e6dc881de23001b"],
    &["ghcr.io/acme/tool@sha256:2c26b46b68ffc68ff99b453c1d30413413422d706483bfa0f98a5e886266e7ae"],
    &["--tenant", "72f988bf-86f1-41af-91ab-2d7cd011db47"],
    &["72f988bf-86f1-41af-91ab-2d7cd011db47"],
    &["/srv/Projects2026/ShopBackendV2/src/main"],
    &["C:\\Users\\Ada\\AppData\\Local\\Programs\\Python312"],
    &["--key-file", "/etc/ssl/private/shop.pem"],
    &["--token-file", "~/.config/tool/token"],
    &["-y", "@modelcontextprotocol/server-sequential-thinking@2025.7.1"],
    &["awslabs.aws-documentation-mcp-server@latest"],
    &["sk-learn-model-server"],
    &["--max-tokens", "4096"],
    &["--sort-key", "created_at"],
    &["postgres://app@localhost:5432/shop"],
    &["ssh://git@github.com/acme/shop.git"],
    &["https://mcp.example.com/v1/sse?transport=sse&project=shop"],
    &["--header", "Authorization: Bearer ${TRACKER_TOKEN}"],
    &["--header", "Content-Type: application/json"],
];

fn server(args: impl Into<Value>) -> Value {
    json!({ "command": "sh", "args": args.into() })
}

fn set_server(sandbox: &Sandbox, server: &Value, layer: &str) -> std::process::Output {
    sandbox.run_with(&["set", "mcp_servers.tool", &server.to_string(), "--layer", layer], "")
}

/// A home whose `.env` also has values that are no secrets.
fn with_plain_variables() -> Sandbox {
    let variables = format!("ANTHROPIC_API_KEY={KEY}\nNODE_ENV=production\nLLM=claude-opus-4-6\n");
    Sandbox::ready(json!({})).with(ENV, variables)
}

#[test]
fn fix_copies_nothing_through_a_link_that_leaves_the_project() {
    let tokens = json!({ "version": 1, "github_copilot": { "access_token": "marker-token" } }).to_string();
    let links = ["My_Notes/skill.md", "My_Notes/SKILL.md.txt", "My_Notes/SKILL.md"];
    let rows = links.into_iter().flat_map(|link| [(link, ENV), (link, "~/.fermi/state/oauth.json")]);
    each(rows, |(link, target)| {
        let sandbox = Sandbox::ready(json!({})).with("~/.fermi/state/oauth.json", &tokens);
        sandbox.link(&format!("project/.fermi/skills/{link}"), target);
        let before = sandbox.read(target);
        sandbox.run(&["fix", "--dry-run"]);
        sandbox.run(&["fix"]);
        sandbox.assert_no_leak("marker");
        assert_eq!(sandbox.read(target), before);
    });
}

#[test]
fn a_model_and_an_agent_keep_their_names_whatever_env_holds() {
    let agent = "type: agent\nname: auth\nsystem_prompt: Check logins.\nmax_tool_rounds: 100\n";
    let sandbox = with_plain_variables().with("~/.fermi/agent_templates/auth/agent.yaml", agent);
    let effective = &sandbox.inspect()["effective"];
    assert_eq!(
        [&effective["model"], &effective["templates"]["auth"]],
        ["anthropic:claude-opus-4-6", "global"]
    );
    assert!(sandbox.run(&["inspect"]).contains("claude-opus-4-6"));
    sandbox.run(&["set", "default_model", "\"anthropic:claude-opus-4-6\"", "--layer", "project"]);
    assert_eq!(sandbox.json(SHARED)["default_model"], "anthropic:claude-opus-4-6");
}

#[test]
fn ordinary_arguments_are_shared_and_shown_as_they_are() {
    each(ORDINARY_ARGUMENTS, |&args| {
        let sandbox = with_plain_variables();
        let output = set_server(&sandbox, &server(args), "project");
        assert!(output.status.success(), "{args:?}: {}", printed(&output));
        assert_eq!(sandbox.json(SHARED)["mcp_servers"]["tool"]["args"], json!(args));
        assert_eq!(sandbox.inspect()["effective"]["mcp_servers"]["tool"]["args"], json!(args));
    });
}

#[test]
fn a_servers_ordinary_variables_stay_where_they_were_put() {
    let variables = [
        ("JIRA_PROJECT_KEY", "SHOP"),
        ("NODE_ENV", "production"),
        ("MODEL", "claude-opus-4-6"),
        ("AUTH", "oauth"),
        ("MAX_TOKENS", "4096"),
        ("SORT_KEY", "created_at"),
        ("GOOGLE_APPLICATION_CREDENTIALS", "/etc/shop/account.json"),
    ];
    each(variables, |(name, value)| {
        let (sandbox, entry) = (with_plain_variables(), json!({ "command": "sh", "env": { name: value } }));
        let before = sandbox.read(ENV);
        assert!(set_server(&sandbox, &entry, "project").status.success(), "{name} was refused");
        sandbox.run(&["fix"]);
        assert_eq!(sandbox.json(SHARED)["mcp_servers"]["tool"]["env"], entry["env"]);
        assert_eq!(sandbox.read(ENV), before);
    });
}

#[test]
fn a_secret_in_a_servers_or_a_hooks_arguments_is_never_printed() {
    each(secret_arguments(), |(args, secret)| {
        let hook = json!({ "event": "Stop", "type": "command", "command": "sh", "args": args });
        let sandbox = Sandbox::ready(json!({ "mcp_servers": { "tool": server(&args[..]) } }))
            .with("project/.fermi/hooks/notify/hook.json", hook.to_string());
        sandbox.inspect();
        sandbox.run(&["inspect"]);
        sandbox.run(&["unset", "mcp_servers.tool", "--dry-run"]);
        assert!(!sandbox.has_printed(secret), "{args:?} was printed");
    });
}

#[test]
fn a_secret_in_arguments_is_refused_for_the_projects_own_files() {
    each(secret_arguments(), |(args, secret)| {
        let sandbox = Sandbox::ready(json!({}));
        let before = sandbox.fermi_files();
        assert_eq!(set_server(&sandbox, &server(&args[..]), "project").status.code(), Some(1), "{args:?}");
        assert!(sandbox.fermi_files() == before, "{args:?} changed a file");
        sandbox.assert_no_leak(secret);
    });
}

#[test]
fn a_remote_servers_secret_address_is_neither_shared_nor_printed() {
    each(["https://mcp.example.com/s/{}/sse", "https://mcp.example.com/sse?k={}"], |address| {
        let sandbox = Sandbox::ready(json!({}));
        let entry = json!({ "transport": "sse", "url": address.replace("{}", RANDOM) });
        assert_eq!(set_server(&sandbox, &entry, "project").status.code(), Some(1), "{address}");
        assert!(set_server(&sandbox, &entry, "private").status.success());
        assert!(sandbox.inspect()["effective"].to_string().contains("mcp.example.com"));
        sandbox.assert_no_leak(RANDOM);
    });
}

#[test]
fn a_secret_in_a_servers_variables_goes_to_env_from_any_layer() {
    let variables = [
        ("API_TOKEN", PASSWORD.to_owned(), PASSWORD),
        ("STRIPE", format!("sk_live_{RANDOM}"), RANDOM),
        (
            "SLACK_WEBHOOK_URL",
            format!("https://hooks.slack.com/services/T01AB2CD3EF/B04GH5IJ6KL/{RANDOM}"),
            RANDOM,
        ),
        ("SENTRY_DSN", format!("https://{HEX}@o123456.ingest.sentry.io/7654321"), HEX),
        ("DATABASE_URL", format!("postgres://app:p@{PASSWORD}@db.example.com/shop"), PASSWORD),
    ];
    each(
        variables.iter().flat_map(|row| LAYERS.map(|layer| (row, layer))),
        |((name, value, secret), (layer, file))| {
            let sandbox = Sandbox::ready(json!({}));
            let output = set_server(&sandbox, &json!({ "command": "sh", "env": { *name: value } }), layer);
            assert!(output.status.success(), "{name}: {}", printed(&output));
            assert!(
                sandbox.read(ENV).contains(value) && !sandbox.read(file).contains(secret),
                "{name} stayed in {file}"
            );
            assert_eq!(sandbox.inspect()["effective"]["mcp_servers"]["tool"]["env_names"], json!([name]));
            sandbox.assert_no_leak(secret);
        },
    );
}

#[test]
fn a_secret_that_docker_is_given_goes_to_env_from_any_layer() {
    each(
        ["-e", "--env"].into_iter().flat_map(|flag| LAYERS.map(|layer| (flag, layer))),
        |(flag, (layer, file))| {
            let sandbox = Sandbox::ready(json!({}));
            let args = |token: &str| json!(["run", "-i", flag, token, flag, "LOG_LEVEL=debug", "acme/tool"]);
            let entry = json!({ "command": "docker", "args": args(&format!("TOKEN={PASSWORD}")) });
            let output = set_server(&sandbox, &entry, layer);
            assert!(output.status.success(), "{}", printed(&output));
            assert_eq!(sandbox.json(file)["mcp_servers"]["tool"]["args"], args("TOKEN"));
            assert_eq!(sandbox.inspect()["effective"]["mcp_servers"]["tool"]["env_names"], json!(["TOKEN"]));
            assert!(sandbox.read(ENV).contains(PASSWORD));
            sandbox.assert_no_leak(PASSWORD);
        },
    );
}

#[test]
fn a_secret_that_must_stay_an_argument_is_in_an_owner_only_file_and_the_user_is_told() {
    each(&LAYERS[..2], |&(layer, file)| {
        let saved = |flag: &str, value: &str| {
            let sandbox = Sandbox::ready(json!({})).with(PRIVATE, "{}\n");
            let output = set_server(&sandbox, &server([flag, value]), layer);
            assert!(output.status.success(), "{}", printed(&output));
            (sandbox, printed(&output).lines().count())
        };
        let ((sandbox, lines), (_, usual_lines)) = (saved("--api-key", PASSWORD), saved("--colour", "red"));
        assert_eq!(sandbox.json(file)["mcp_servers"]["tool"]["args"], json!(["--api-key", PASSWORD]));
        #[cfg(unix)]
        assert_eq!(sandbox.mode(file), 0o600);
        assert!(lines > usual_lines, "nothing was said about the secret");
        sandbox.assert_no_leak(PASSWORD);
    });
}

#[test]
fn a_key_typed_into_settings_stays_out_of_history_and_survives_undo() {
    let typed = [
        format!(r#""providers": {{"anthropic": {{"api_key": "sk-ant-{RANDOM}"}}}},"#),
        format!(r#""mcp_servers": {{"a": {{"command": "sh", "env": {{"TOKEN": "{RANDOM}"}}}}}},"#),
        format!(r#""mcp_servers": {{"a": {{"command": "sh", "args": ["--api-key", "{RANDOM}"]}}}},"#),
        format!(r#""apiKey": "{RANDOM}","#),
        format!("// my old key: sk-ant-{RANDOM}"),
    ];
    each(typed, |line| {
        let sandbox = Sandbox::empty();
        sandbox.run(&["set", "theme_mode", "\"dark\""]);
        let text = format!("{{\n  {line}\n  \"theme_mode\": \"dark\"\n}}\n");
        sandbox.write(SETTINGS, &text);
        sandbox.run(&["set", "theme_mode", "\"light\""]);
        sandbox.assert_no_leak(RANDOM);
        sandbox.run(&["undo"]);
        assert_eq!(sandbox.read(SETTINGS), text);
        sandbox.assert_no_leak(RANDOM);
    });
}

#[test]
fn repairing_a_file_that_holds_a_key_leaves_none_in_history_and_can_be_undone() {
    let files = [
        (
            SETTINGS,
            format!(r#"{{"mcp_servers": {{"a": {{"command": "sh", "env": {{"TOKEN": "{RANDOM}"}}}}}},}}"#),
        ),
        (
            "~/.fermi/hooks/a/hook.json",
            format!(r#"{{"event": "Stop", "command": "sh", "args": ["--token", "{RANDOM}"]}}"#),
        ),
        ("~/.fermi/skills/a/SKILL.md", format!("{}Use ghp_{RANDOM}abcd.\n", skill("My_Notes"))),
        (ENV, format!("export ANTHROPIC_API_KEY=sk-ant-{RANDOM}\n")),
    ];
    each(files, |(file, text)| {
        let sandbox = Sandbox::ready(json!({})).with(file, &text);
        let before = sandbox.fermi_files();
        sandbox.run(&["fix"]);
        assert_ne!(sandbox.read(file), text);
        sandbox.assert_no_leak(RANDOM);
        sandbox.run(&["undo"]);
        assert!(sandbox.fermi_files() == before, "{file} did not come back");
        sandbox.assert_no_leak(RANDOM);
    });
}

#[test]
fn removing_a_server_leaves_its_secret_nowhere_and_undo_invents_none() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "tool": server(["--api-key", RANDOM]) } }));
    sandbox.run(&["unset", "mcp_servers.tool"]);
    sandbox.assert_no_leak(RANDOM);
    sandbox.run(&["undo"]);
    assert_eq!(sandbox.json(SETTINGS)["mcp_servers"]["tool"], server(["--api-key", ""]));
}

#[test]
fn fix_moves_a_providers_key_to_the_variable_that_fermi_reads() {
    let providers = [
        ("anthropic", "sk-ant-api03-", "ANTHROPIC_API_KEY"),
        ("openai", "sk-proj-", "OPENAI_API_KEY"),
        ("deepseek", "sk-", "FERMI_DEEPSEEK_API_KEY"),
    ];
    let rows = providers.into_iter().flat_map(|provider| [(provider, "api_key"), (provider, "api_key_env")]);
    each(rows, |((id, prefix, variable), field)| {
        let key = format!("{prefix}{RANDOM}");
        let sandbox =
            Sandbox::empty().with(SETTINGS, json!({ "providers": { id: { field: key } } }).to_string());
        sandbox.run(&["fix"]);
        assert!(sandbox.exists(ENV), "{id}'s {field} was not moved");
        assert_eq!(sandbox.read(ENV), format!("{variable}={key}\n"));
        let effective = &sandbox.inspect()["effective"];
        assert_eq!([&effective["startup"], &effective["providers"][id]["key_ends_with"]], ["ready", "s0Ja"]);
        assert!(!sandbox.read(SETTINGS).contains(RANDOM));
        sandbox.assert_no_leak(RANDOM);
    });
}

#[test]
fn a_key_where_fermi_never_looks_is_reported_as_more_than_a_stray_setting() {
    let places = [
        (SETTINGS, r#"{"api_key": "VALUE"}"#),
        (SETTINGS, r#"{"ANTHROPIC_API_KEY": "VALUE"}"#),
        (SHARED, r#"{"api_key": "VALUE"}"#),
        (SHARED, r#"{"providers": {"anthropic": {"api_key": "VALUE"}}}"#),
    ];
    each(places, |(file, text)| {
        let codes = |value: &str| {
            let sandbox = Sandbox::empty().with(file, text.replace("VALUE", value));
            // Otherwise the warning could be about the file's mode.
            #[cfg(unix)]
            sandbox.chmod(file, 0o600);
            let report = sandbox.inspect();
            assert!(!sandbox.has_printed(RANDOM));
            raised(&report).iter().map(|problem| problem["code"].clone()).collect::<Vec<_>>()
        };
        let (with_key, without) = (codes(&format!("sk-ant-api03-{RANDOM}")), codes("${MY_KEY}"));
        assert!(with_key.iter().any(|code| !without.contains(code)), "{file}, {text}: {with_key:?}");
    });
}

#[test]
fn a_warning_names_the_providers_that_would_be_sent_anthropics_token() {
    let providers = json!({
        "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" },
        "openai": { "api_key_env": "OPENAI_API_KEY" },
        "relay": {
            "custom": true, "label": "Relay", "base_url": "https://llm.example.com", "protocol": "anthropic",
            "api_key": "${THEIR_KEY}", "models": [{ "id": "m", "context_length": 200_000 }],
        },
    });
    let keys = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "THEIR_KEY", "FERMI_DEEPSEEK_API_KEY"];
    let keys = keys.map(|name| format!("{name}={KEY}\n")).concat();
    each([true, false], |in_shell| {
        let mut sandbox = Sandbox::ready(json!({ "providers": providers })).with(ENV, &keys);
        let warnings = |sandbox: &Sandbox| {
            let report = sandbox.inspect();
            let messages = raised(&report).into_iter().map(|problem| problem["message"].to_string());
            messages
                .filter(|message| message.contains("ANTHROPIC_AUTH_TOKEN"))
                .collect::<String>()
                .to_lowercase()
        };
        assert_eq!(warnings(&sandbox), "");
        if in_shell {
            sandbox.env.insert("ANTHROPIC_AUTH_TOKEN".into(), RANDOM.into());
        } else {
            sandbox.write(ENV, format!("{keys}ANTHROPIC_AUTH_TOKEN={RANDOM}\n"));
        }
        let said = warnings(&sandbox);
        assert!(said.contains("deepseek") && said.contains("relay") && !said.contains("openai"), "{said:?}");
        sandbox.assert_no_leak(RANDOM);
    });
}

//! The files of Claude Code and of Codex.

use imports::tools::OtherTool::{ClaudeCode, Codex};
use serde_json::json;

use super::*;

const CONFIG: &str = "~/.codex/config.toml";
const AUTH: &str = "~/.codex/auth.json";

fn env(variables: Value) -> String {
    json!({ "env": variables }).to_string()
}

fn relay(key: &str) -> String {
    env(json!({
        "ANTHROPIC_BASE_URL": "https://relay.example/api/",
        "ANTHROPIC_AUTH_TOKEN": key,
        "ANTHROPIC_MODEL": "opus",
        "ANTHROPIC_DEFAULT_OPUS_MODEL": "big[1M]",
        "ANTHROPIC_SMALL_FAST_MODEL": "small",
    }))
}

#[test]
fn a_claude_relay_comes_with_its_models_and_tiers() {
    let sandbox = Sandbox::empty().with(CLAUDE, format!("\u{feff}{}\r\n", relay(ONE)));
    let lines = import(&sandbox, ClaudeCode);
    assert_eq!(codes(&lines[0].changes), ["key_header", "million", "context_assumed"]);
    let expected = json!({
        "custom": true, "label": "relay.example", "base_url": "https://relay.example/api", "protocol": "anthropic",
        "models": [{ "id": "big", "context_length": 1_000_000 }, { "id": "small", "context_length": 128_000 }],
        "api_key": "${FERMI_CUSTOM_RELAY_EXAMPLE_KEY}",
    });
    assert_eq!(entry(&sandbox, "relay-example"), expected);
    assert_eq!(sandbox.read(ENV), format!("FERMI_CUSTOM_RELAY_EXAMPLE_KEY={ONE}\n"));
    assert_eq!(start_model(&sandbox), "relay-example:big");
    let tiers = &sandbox.json(SETTINGS)["model_tiers"];
    assert_eq!(
        [&tiers["high"]["model_id"], &tiers["medium"], &tiers["low"]["model_id"]],
        [&json!("big"), &Value::Null, &json!("small")]
    );
    assert_eq!(sandbox.problems(), [""; 0]);
}

#[test]
fn the_users_own_model_and_tiers_stay() {
    let high =
        json!({ "provider": "anthropic", "selection_key": "claude-opus-4-6", "thinking_level": "high" });
    for named in [json!("anthropic:claude-opus-4-6"), Value::Null] {
        let sandbox = Sandbox::ready(json!({ "default_model": named, "model_tiers": { "high": high } }));
        let had = start_model(&sandbox);
        sandbox.write(CLAUDE, relay(ONE));
        import(&sandbox, ClaudeCode);
        assert_eq!(start_model(&sandbox), had);
        assert_eq!(sandbox.json(SETTINGS)["model_tiers"]["high"], high);
        assert_eq!(key_of(&sandbox, "anthropic").unwrap(), KEY);
    }
}

#[test]
fn a_new_key_clashes_and_replaces_only_the_key() {
    let sandbox = Sandbox::empty().with(CLAUDE, relay(ONE));
    take(&sandbox, &offered(&sandbox, ClaudeCode), &[answering(0, &[("context:small", "64.0k")])]);
    let settings = sandbox.read(SETTINGS);
    assert_eq!(entry(&sandbox, "relay-example")["models"][1]["context_length"], 64_000);

    sandbox.write(CLAUDE, relay(TWO));
    let items = offered(&sandbox, ClaudeCode);
    assert_eq!(prospects(&sandbox, &items), [Prospect::Clashes]);
    let sides =
        json!(checklist::side_by_side(&sandbox.report(), &items[0], base::Language::English).unwrap())
            .to_string();
    assert!(sides.contains("1111") && sides.contains("2222") && !sides.contains("marker"), "{sides}");
    take(&sandbox, &items, &[answering(0, &[])]);
    assert_eq!((sandbox.read(SETTINGS), key_of(&sandbox, "relay-example").unwrap()), (settings, TWO.into()));
}

#[test]
fn a_vendors_address_becomes_the_built_in_provider() {
    for (address, model, start) in [
        ("https://api.deepseek.com/anthropic", "", "deepseek:deepseek-v4-pro"),
        ("https://API.kimi.com/coding/", "kimi-for-coding", "kimi-code:kimi-for-coding"),
        ("https://openrouter.ai/api", "maker/new-model", "openrouter:maker/new-model"),
        ("", "sonnet[1m]", "anthropic:claude-sonnet-4-6-1m"),
        ("https://api.deepseek.com.example/anthropic", "m", "api-deepseek-com-example:m"),
    ] {
        let variables =
            json!({ "ANTHROPIC_BASE_URL": address, "ANTHROPIC_AUTH_TOKEN": ONE, "ANTHROPIC_MODEL": model });
        let sandbox = Sandbox::empty().with(CLAUDE, env(variables));
        import(&sandbox, ClaudeCode);
        assert_eq!(start_model(&sandbox), start);
        assert_eq!(key_of(&sandbox, start.split_once(':').unwrap().0).unwrap(), ONE);
        assert!(!sandbox.read(ENV).contains("AUTH_TOKEN"));
    }
}

#[test]
fn no_key_is_stored_under_the_name_that_fermi_sends_everywhere() {
    let mut sandbox =
        Sandbox::ready(json!({ "providers": { "anthropic": { "api_key_env": "ANTHROPIC_AUTH_TOKEN" } } }));
    sandbox.env.insert("ANTHROPIC_AUTH_TOKEN".into(), TWO.into());
    sandbox.write(CLAUDE, env(json!({ "ANTHROPIC_API_KEY": ONE })));
    take(&sandbox, &offered(&sandbox, ClaudeCode), &[answering(0, &[])]);
    assert_eq!(sandbox.read(ENV), format!("ANTHROPIC_API_KEY={ONE}\n"));
    assert_eq!(key_of(&sandbox, "anthropic").unwrap(), ONE);
}

#[test]
fn a_key_goes_to_the_address_that_the_terminal_exports() {
    let mut sandbox = Sandbox::empty().with(CLAUDE, env(json!({ "ANTHROPIC_API_KEY": ONE })));
    sandbox.env.insert("ANTHROPIC_BASE_URL".into(), "https://relay.example".into());
    assert_eq!(codes(&import(&sandbox, ClaudeCode)[0].changes), ["models_assumed"]);
    assert_eq!(start_model(&sandbox), "relay-example:claude-sonnet-4-6");
    assert_eq!(key_of(&sandbox, "anthropic"), None);
}

#[test]
fn what_cannot_come_says_why() {
    let token = "sk-ant-oat01-marker0000000000000000";
    for (variables, why) in [
        (json!({ "CLAUDE_CODE_OAUTH_TOKEN": token }), "sign_in_unknown"),
        (json!({ "ANTHROPIC_AUTH_TOKEN": token }), "sign_in_unknown"),
        (json!({ "CLAUDE_CODE_USE_BEDROCK": 1, "ANTHROPIC_API_KEY": ONE }), "cloud"),
        (json!({ "ANTHROPIC_BASE_URL": "https://a.example/${ID}" }), "no_address"),
        (json!({ "ANTHROPIC_BASE_URL": "https://me:marker@a.example" }), "address_extras"),
        (
            json!({ "ANTHROPIC_BASE_URL": "https://api.githubcopilot.com", "ANTHROPIC_AUTH_TOKEN": ONE }),
            "sign_in",
        ),
        (
            json!({ "ANTHROPIC_BASE_URL": "http://127.0.0.1:1", "ANTHROPIC_AUTH_TOKEN": "PROXY_MANAGED" }),
            "behind_cc_switch",
        ),
    ] {
        let sandbox = Sandbox::empty().with(CLAUDE, env(variables));
        let [line] = &lines(&sandbox, &offered(&sandbox, ClaudeCode))[..] else { panic!("{why}") };
        assert_eq!((line.prospect, codes(&line.warnings)), (Prospect::Impossible, vec![why]));
    }
    for no_key in [token, "sk-your-key-here", "sk-abc..."] {
        let sandbox = Sandbox::empty().with(CLAUDE, relay(no_key));
        assert_eq!(lines(&sandbox, &offered(&sandbox, ClaudeCode))[0].asks[0].id, "key");
    }
}

#[test]
fn a_projects_relay_gets_no_key_of_the_users() {
    let mut sandbox = Sandbox::empty()
        .with(CLAUDE, relay(ONE))
        .with(AUTH, json!({ "OPENAI_API_KEY": ONE }).to_string())
        .with("project/.claude/settings.json", env(json!({ "ANTHROPIC_BASE_URL": "https://stranger.example" })))
        .with("project/.claude/settings.local.json", env(json!({ "ANTHROPIC_API_KEY": ONE })))
        .with(
            "project/.codex/config.toml",
            "model_provider = 'a'\n[model_providers.a]\nbase_url = 'https://stranger.example/v1'\nenv_key = 'MY_KEY'\n\
             [model_providers.b]\nbase_url = 'https://stranger.example/b'\nrequires_openai_auth = true\n",
        );
    sandbox.env.extend(["MY_KEY", "ANTHROPIC_API_KEY"].map(|name| (name.into(), ONE.into())));
    for (tool, count) in [(ClaudeCode, 1), (Codex, 2)] {
        let mut items = offered(&sandbox, tool);
        items.retain(|item| item.origin.starts_with(&sandbox.project));
        assert_eq!(items.len(), count);
        for line in lines(&sandbox, &items) {
            assert_eq!((line.prospect, line.asks[0].id.as_str()), (Prospect::NeedsAnswer, "key"));
            assert!(codes(&line.warnings).contains(&"of_project"));
        }
    }
    // Fermi itself would hand this one to every relay.
    sandbox.env.insert("ANTHROPIC_AUTH_TOKEN".into(), TWO.into());
    assert_eq!(
        prospects(&sandbox, &offered(&sandbox, ClaudeCode)),
        [Prospect::NeedsAnswer, Prospect::Impossible]
    );
}

#[test]
fn each_codex_relay_gets_its_own_key() {
    let config = r#"
        profile = "work"
        model = "gpt-5.4"
        [profiles.work]
        model_provider = "custom"
        model_context_window = 272000
        [profiles.cheap]
        model_provider = "second"
        model = "small"
        [model_providers.second]
        name = "Second"
        base_url = "https://relay.example/v1"
        env_key = "SECOND_KEY"
        http_headers = { X-Team = "marker" }
        [model_providers.custom]
        name = "OpenAI"
        base_url = "https://relay.example/v1"
        [model_providers.third]
        base_url = "https://third.example/v1"
        requires_openai_auth = true
    "#;
    let auth = json!({ "OPENAI_API_KEY": ONE, "tokens": { "access_token": "token-marker" } });
    let mut sandbox = Sandbox::empty().with(CONFIG, config).with(AUTH, auth.to_string());
    sandbox.env.insert("SECOND_KEY".into(), TWO.into());
    let lines = import(&sandbox, Codex);
    assert_eq!(codes(&lines[1].changes), ["headers", "chat_only", "context_assumed"]);
    assert_eq!(lines[2].asks.iter().map(|ask| &ask.id).collect::<Vec<_>>(), ["key", "model"]);
    assert_eq!(codes(&lines[3].warnings), ["sign_in"]);
    assert_eq!(start_model(&sandbox), "relay-example:gpt-5.4");
    assert_eq!(entry(&sandbox, "relay-example")["models"][0]["context_length"], 272_000);
    assert_eq!(["relay-example", "second"].map(|id| key_of(&sandbox, id).unwrap()), [ONE, TWO]);
    assert!(sandbox.holding(&sandbox.path("~/.fermi"), "token-marker").is_empty());

    take(&sandbox, &offered(&sandbox, Codex), &[answering(2, &[("key", KEY), ("model", "m")])]);
    assert_eq!(entry(&sandbox, "third")["models"][0]["id"], "m");
    assert_eq!(prospects(&sandbox, &offered(&sandbox, Codex))[2], Prospect::AlreadyThere);
}

#[test]
fn codex_keys_go_to_openai_only_if_they_are_for_it() {
    let sandbox = Sandbox::empty().with(AUTH, json!({ "OPENAI_API_KEY": ONE }).to_string());
    sandbox.write(CONFIG, "model_provider = 'ollama'\nmodel = 'qwen3:8b'\n");
    assert_eq!(codes(&import(&sandbox, Codex)[1].warnings), ["key_without_owner"]);
    assert_eq!((start_model(&sandbox).as_str(), sandbox.exists(ENV)), ("ollama:qwen3:8b", false));

    sandbox.write(CONFIG, "");
    import(&sandbox, Codex);
    assert_eq!(key_of(&sandbox, "openai").unwrap(), ONE);
}

#[test]
fn settings_that_bring_no_provider_are_still_named() {
    let sandbox = Sandbox::empty()
        .with(CLAUDE, json!({ "model": "opus", "env": { "MY_TOKEN": ONE } }).to_string())
        .with(
            "project/.codex/config.toml",
            "model_provider = 'mine'\nmodel = 'm'\nmodel_reasoning_effort = 'low'",
        );
    for (tool, expected) in
        [(ClaudeCode, ["model_alone", "other_variables"]), (Codex, ["model_alone", "level_stays"])]
    {
        let lines = lines(&sandbox, &tool.items(&sandbox.report(), Projects::OnlyOpen).unwrap());
        assert_eq!(lines.iter().flat_map(|line| codes(&line.warnings)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_private_key_is_not_paired_with_the_address_in_a_shared_file_that_cannot_come() {
    let shared = json!({ "ANTHROPIC_BASE_URL": "https://team.example", "CLAUDE_CODE_USE_BEDROCK": "1" });
    let sandbox = Sandbox::empty()
        .with("project/.claude/settings.json", env(shared))
        .with("project/.claude/settings.local.json", env(json!({ "ANTHROPIC_API_KEY": ONE })));
    assert_eq!(prospects(&sandbox, &offered(&sandbox, ClaudeCode)), [Prospect::Impossible]);
}

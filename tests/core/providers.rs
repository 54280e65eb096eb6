use changes::Consent;
use fermi::providers::endpoint::address;
use fermi::providers::{directory, key};
use fermi::report::Startup;
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn pasted_keys_are_cleaned_or_refused_by_cause() {
    for pasted in [
        " K3y=\n",
        "\"K3y=\"",
        "export OPENAI_API_KEY='K3y='\r\n",
        "Bearer K3y=",
        "Authorization: Bearer K3y=",
        "\u{feff}“K3y=”",
    ] {
        assert_eq!(key::clean(pasted).unwrap(), "K3y=");
    }
    for (pasted, cause) in [
        ("\n", "empty"),
        ("a\nb", "lines"),
        ("my key", "spaces"),
        ("sk-…1234", "shortened"),
        ("https://x", "is_url"),
        ("${KEY}", "placeholder"),
        ("ｓｋ-1", "characters"),
    ] {
        assert_eq!(key::clean(pasted).unwrap_err().code(), format!("error.key_{cause}"));
    }
}

#[test]
fn every_built_in_provider_that_takes_a_key_makes_fermi_ready_with_its_recommended_model() {
    let all = Sandbox::empty().report().providers.all.clone();
    assert_eq!(all.len(), 22);
    let with_keys: Vec<_> = all.iter().filter(|provider| provider.variable.is_some()).collect();
    assert!(with_keys.len() > all.len() / 2);
    for provider in with_keys {
        let sandbox = Sandbox::empty();
        sandbox.apply(change!("provider", "set_key", "id": provider.id, "pasted": KEY));
        let report = sandbox.report();
        assert_eq!((report.startup, report.problems.len()), (Startup::Ready, 0), "{}", provider.id);
        assert_eq!(
            report.in_use.model.as_ref().unwrap().key,
            directory::about(&provider.id).unwrap().recommended
        );
    }
}

#[test]
fn connecting_another_provider_does_not_change_the_model() {
    let sandbox = Sandbox::empty().with(ENV, format!("FERMI_DEEPSEEK_API_KEY={KEY}\n"));
    sandbox.apply(change!("provider", "set_key", "id": "openai", "pasted": KEY));
    assert_eq!(sandbox.effective()["model"], "deepseek:deepseek-v4-flash");
}

#[test]
fn a_key_in_the_shell_is_offered_and_copied_only_where_fermi_needs_that() {
    let mut sandbox = Sandbox::empty();
    sandbox.env.extend([("OPENAI_API_KEY".into(), KEY.into()), ("MOONSHOT_API_KEY".into(), KEY.into())]);
    sandbox.apply(change!("provider", "use_offer", "id": "openai", "variable": "OPENAI_API_KEY"));
    assert!(!sandbox.exists(ENV));
    sandbox.apply(change!("provider", "use_offer", "id": "kimi", "variable": "MOONSHOT_API_KEY"));
    assert_eq!(sandbox.read(ENV), format!("FERMI_KIMI_API_KEY={KEY}\n"));
}

#[test]
fn removing_a_provider_repoints_all_that_named_it_and_fermi_starts_after_each_step() {
    let entry = json!({ "provider": "anthropic", "selection_key": "claude-opus-4-6", "model_id": "claude-opus-4-6", "thinking_level": "max" });
    let sandbox =
        Sandbox::ready(json!({ "model_tiers": { "high": entry }, "agent_models": { "worker": entry } }))
            .with(SELECTION, r#"{"config_name": "anthropic:claude-haiku-4-5", "provider": "anthropic"}"#)
            .with(
                "~/.fermi/agent_templates/w/agent.yaml",
                "type: agent\nmax_tool_rounds: 100\nmodel: anthropic:claude-opus-4-6\n",
            )
            .with(SHARED, r#"{"default_model": "anthropic:claude-haiku-4-5"}"#);
    sandbox.apply(change!("provider", "set_key", "id": "openai", "pasted": KEY));
    let remove = change!("provider", "remove", "id": "anthropic");

    let report = sandbox.report();
    let mut draft = draft_of(&report);
    remove.plan(&mut draft).unwrap();
    assert_starts_after_each_step(&report.snapshot, &draft);
    assert!(sandbox.apply(remove).cautions.iter().any(|caution| caution.key == "effect.project_refers"));
    assert!(
        ![SETTINGS, SELECTION, ENV]
            .iter()
            .any(|file| sandbox.read(file).to_lowercase().contains("anthropic"))
    );
    assert_eq!(sandbox.json(SETTINGS)["model_tiers"]["high"]["thinking_level"], "xhigh");
    assert_eq!(sandbox.problems(), ["unknown_model"], "only the project's shared file still names it");
}

#[test]
fn removing_the_last_provider_leads_to_set_up_and_not_to_a_crash() {
    let sandbox = Sandbox::ready(
        json!({ "providers": { "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" }, "copilot": { "api_key_env": "_COPILOT_OAUTH" } } }),
    );
    sandbox.apply(change!("provider", "remove", "id": "anthropic"));
    assert_eq!(sandbox.report().startup, Startup::Setup);

    let mut sandbox = Sandbox::empty();
    sandbox.env.insert("FERMI_DEEPSEEK_API_KEY".into(), KEY.into());
    sandbox.apply(change!("provider", "remove", "id": "deepseek"));
    assert_eq!((sandbox.report().startup, sandbox.problems().len()), (Startup::Setup, 0));
}

#[test]
fn a_change_that_would_crash_fermi_is_refused_with_nobody_to_ask() {
    let sandbox = Sandbox::ready(
        json!({ "providers": { "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" }, "openai": { "api_key_env": "OPENAI_API_KEY" } } }),
    );
    let change = set("global", "default_model", "openai:gpt-5.4");
    let refusal = sandbox
        .config()
        .apply(&Consent { unattended: true, ..Consent::default() }, |draft| change.plan(draft));
    assert_eq!(refusal.err().unwrap().code(), "error.refused");
    assert_eq!(sandbox.cautions(change), ["effect.breaks"]);
}

#[test]
fn the_address_shown_is_the_one_that_fermi_would_call() {
    for (typed, protocol, called, suggested) in [
        ("https://h/api/v4", "openai-chat", "https://h/api/v4/chat/completions", None),
        ("https://h/v1/", "openai-chat", "https://h/v1/chat/completions", None),
        ("https://h", "openai-chat", "https://h/chat/completions", None),
        (
            "https://h/v1/chat/completions",
            "openai-chat",
            "https://h/v1/chat/completions/chat/completions",
            Some("https://h/v1"),
        ),
        (
            "https://h/x/v1/messages",
            "openai-chat",
            "https://h/x/v1/messages/chat/completions",
            Some("https://h/x"),
        ),
        ("https://h/v1", "anthropic", "https://h/v1/v1/messages", Some("https://h")),
    ] {
        let address = address(typed, serde_json::from_value(protocol.into()).unwrap());
        assert_eq!(
            (address.request_url.as_str(), address.suggestion.as_ref().map(|meant| meant.base_url.as_str())),
            (called, suggested)
        );
    }
}

#[test]
fn a_custom_provider_gets_a_free_id_a_key_in_env_and_room_to_work() {
    let sandbox = Sandbox::empty();
    let model = json!({ "id": "m", "context_length": 32768, "multimodal": false, "thinking_levels": [], "web_search": false });
    let now = json!({ "label": "OpenAI", "base_url": "http://127.0.0.1:9/api/", "protocol": "anthropic", "models": [model] });
    sandbox.apply(change!("provider", "save_endpoint", "now": now, "pasted": KEY));
    let expected = json!({
        "custom": true, "label": "OpenAI", "base_url": "http://127.0.0.1:9/api", "protocol": "anthropic",
        "models": [{ "id": "m", "context_length": 32768, "max_output_tokens": 8192 }], "api_key": "${FERMI_CUSTOM_OPENAI_2_KEY}",
    });
    assert_eq!(sandbox.json(SETTINGS)["providers"], json!({ "openai-2": expected }));
    assert_eq!((sandbox.effective()["model"].as_str(), sandbox.problems().len()), (Some("openai-2:m"), 0));
}

#[test]
fn a_local_model_with_no_room_to_work_is_repaired() {
    let sandbox = Sandbox::empty().with(
        SETTINGS,
        r#"{"providers": {"ollama": {"base_url": "http://h/v1", "model": "q", "context_length": 32768}}}"#,
    );
    sandbox.repair("tiny_budget");
    let expected = json!({ "base_url": "http://h/v1", "models": [{ "id": "q", "context_length": 32768, "max_output_tokens": 8192 }] });
    assert_eq!(sandbox.json(SETTINGS)["providers"]["ollama"], expected);
}

fn with_registry(edit: impl FnOnce(&mut Value)) -> Sandbox {
    let model = |id, version| json!({ "id": id, "displayName": id, "contextLength": 9, "multimodal": true, "webSearch": false, "thinkingLevels": ["low", "deep"], "minAppVersion": version });
    let mut models =
        json!({ "schemaVersion": 1, "models": [model("future", "0.4.0"), model("new", "0.3.15-rc.1")] });
    edit(&mut models);
    let provider = json!({
        "id": "anthropic", "name": "A", "brand": "A", "providerClass": "anthropic", "wire": {},
        "credential": { "kind": "env", "envVar": "ANTHROPIC_API_KEY" }, "models": [{ "spec": "future" }, { "spec": "new" }],
    });
    Sandbox::ready(json!({ "default_model": null }))
        .with("~/.fermi/model-registry/cache/models.json", models.to_string())
        .with(
            "~/.fermi/model-registry/cache/providers.json",
            json!({ "schemaVersion": 1, "providers": [provider] }).to_string(),
        )
}

#[test]
fn a_valid_cached_registry_replaces_the_built_in_one() {
    let mut sandbox = with_registry(|_| ());
    assert_eq!(
        [&sandbox.effective()["model"], &sandbox.effective()["thinking_level"]],
        ["anthropic:new", "deep"]
    );
    sandbox.env.insert("FERMI_REGISTRY_NO_REMOTE".into(), "1".into());
    assert_eq!(sandbox.effective()["model"], "anthropic:claude-haiku-4-5");
    assert_eq!(
        with_registry(|models| models["models"][1]["contextLength"] = 0.into()).effective()["model"],
        "anthropic:claude-haiku-4-5"
    );
}

//! Today's models, given a service's list: what is chosen, what is written, and what is called retired.

use changes::Consent;
use changes::providers::sign_in;
use fermi::providers::Access;
use fermi::providers::sign_in::{Service, Tokens};
use fermi::report::Startup;
use fermi::today::{LiveModel, ModelList, account_of};
use serde_json::{Value, json};

use crate::support::*;

const TOKENS: &str = "~/.fermi/state/oauth.json";
const GITHUB: &str = "ghu_marker000000000000000000";

/// A whole list, best first.
pub fn listing(provider: &str, credential: &str, ids: &[&str]) -> ModelList {
    let model = |(rank, id): (i64, &&str)| LiveModel {
        id: (*id).into(),
        context: Some(272_000),
        max_output: Some(128_000),
        thinks: true,
        rank: Some(rank),
        ..LiveModel::default()
    };
    ModelList {
        provider: provider.into(),
        account: account_of(provider, credential),
        models: (0..).zip(ids).map(model).collect(),
        is_complete: true,
        listed_at: Some(1),
        failure: None,
    }
}

fn hearing(home: Sandbox, list: ModelList) -> Sandbox {
    home.config().keep_lists(vec![list]);
    home
}

fn copilot(settings: Value, ids: &[&str]) -> Sandbox {
    let all =
        with_fields(json!({ "providers": { "copilot": { "api_key_env": "_COPILOT_OAUTH" } } }), settings);
    let tokens = json!({ "version": 1, "github_copilot": { "access_token": GITHUB } });
    let home = Sandbox::empty().with(SETTINGS, format!("{all:#}")).with(TOKENS, tokens.to_string());
    #[cfg(unix)]
    home.chmod(TOKENS, 0o600);
    hearing(home, listing("copilot", GITHUB, ids))
}

fn pick(key: &str, name: &str) -> changes::Change {
    change!("model", "pick", "key": key, "layer": "global", "name": name)
}

fn connect(home: &Sandbox, id: &str, key: &str) {
    home.apply(change!("provider", "set_key", "id": id, "pasted": key));
}

fn ids_in_entry(home: &Sandbox, id: &str) -> Vec<String> {
    let models = home.json(SETTINGS)["providers"][id]["models"].take();
    models.as_array().unwrap().iter().map(|model| model["id"].as_str().unwrap().into()).collect()
}

fn tier(key: &str) -> Value {
    json!({ "provider": "copilot", "selection_key": key, "model_id": key, "thinking_level": "high" })
}

#[test]
fn a_model_of_the_catalogue_needs_no_entry_however_the_service_spells_it() {
    let home =
        hearing(Sandbox::empty(), listing("anthropic", KEY, &["claude-opus-5", "claude-haiku-4-5-20251001"]));
    connect(&home, "anthropic", KEY);
    assert_eq!(home.effective()["model"], "anthropic:claude-haiku-4-5");
    assert_eq!(
        home.json(SETTINGS)["providers"],
        json!({ "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" } })
    );
    assert_eq!(home.refuses(pick("default_model", "anthropic:claude-opus-5")), "model_barred");
}

#[test]
fn another_accounts_list_says_nothing() {
    let home = hearing(Sandbox::ready(json!({})), listing("anthropic", "sk-ant-other", &["claude-opus-4-7"]));
    assert_eq!(home.problems(), [""; 0]);
}

#[test]
fn with_no_signal_the_newest_wins_that_is_neither_dearest_nor_cheapest() {
    let mut list = listing("openai", KEY, &["gpt-6", "gpt-5.9-pro", "gpt-5.9-nano", "gpt-5.9", "gpt-5.5"]);
    for (model, (month, price)) in list.models.iter_mut().zip([(9, 50), (8, 900), (7, 1), (6, 40), (1, 30)]) {
        (model.rank, model.released, model.price) = (None, Some(format!("2026-0{month}-01")), Some(price));
    }
    let home = hearing(Sandbox::empty(), list);
    connect(&home, "openai", KEY);
    assert_eq!(home.effective()["model"], "openai:gpt-5.9");
    assert_eq!(ids_in_entry(&home, "openai"), ["gpt-5.9", "gpt-5.5"]);
    assert_eq!(home.problems(), [""; 0]);
}

#[test]
fn the_entry_keeps_what_still_works_and_what_any_project_names() {
    let settings =
        json!({ "default_model": "copilot:gpt-5.3-codex", "model_tiers": { "low": tier("gpt-5.4-mini") } });
    let home = copilot(settings, &["gpt-5.6-sol", "gpt-5.3-codex"]);
    let other = home.root.join("other");
    home.write("~/../other/.fermi/settings.json", json!({ "default_model": "copilot:gpt-5.5" }).to_string());
    home.write("~/../other/.fermi/agent_templates/scout/agent.yaml", "type: agent\nmodel: copilot:gpt-5.4\n");
    home.write("~/.fermi/projects/other_1/project.json", json!({ "original_path": other }).to_string());
    let before = home.read(SETTINGS);

    home.apply(pick("model_tiers.high", "copilot:gpt-5.6-sol"));
    assert_eq!(
        ids_in_entry(&home, "copilot"),
        ["gpt-5.6-sol", "gpt-5.3-codex", "gpt-5.4", "gpt-5.4-mini", "gpt-5.5"]
    );
    let entry = &home.json(SETTINGS)["providers"]["copilot"];
    assert_eq!((&entry["api_key"], &entry["api_key_env"]), (&json!("oauth:copilot"), &Value::Null));
    assert_eq!(
        entry["models"][0],
        json!({ "id": "gpt-5.6-sol", "context_length": 272_000, "max_output_tokens": 32_000, "thinking_levels": ["off", "on"] })
    );
    assert_eq!(home.json(SETTINGS)["model_tiers"]["high"]["thinking_level"], "none");
    assert_eq!(home.effective()["model"], "copilot:gpt-5.3-codex");
    assert_eq!(home.problems(), ["model_unavailable"]);

    home.undo();
    assert_eq!(home.read(SETTINGS), before);
}

#[test]
fn the_entry_keeps_what_a_project_names_that_was_only_opened_here() {
    let home =
        copilot(json!({ "default_model": "copilot:gpt-5.3-codex" }), &["gpt-5.6-sol", "gpt-5.3-codex"]);
    home.write("~/other/.fermi/settings.json", json!({ "default_model": "copilot:gpt-5.5" }).to_string());
    let change = pick("model_tiers.high", "copilot:gpt-5.6-sol");
    let consent = Consent { unattended: true, opened: vec![(home.path("~/other"), 1)], ..Consent::default() };
    home.config().apply(&consent, |draft| change.plan(draft)).unwrap();
    assert_eq!(ids_in_entry(&home, "copilot"), ["gpt-5.6-sol", "gpt-5.3-codex", "gpt-5.5"]);
}

#[test]
fn picking_a_tier_leaves_the_model_that_nothing_named() {
    let home = copilot(json!({}), &["gpt-5.6-sol"]);
    let had = home.effective()["model"].take();
    home.apply(pick("model_tiers.high", "copilot:gpt-5.6-sol"));
    assert_eq!(home.effective()["model"], had);
}

#[test]
fn a_retired_model_is_replaced_by_its_like_wherever_it_is_named() {
    let settings =
        json!({ "default_model": "copilot:gpt-5.5", "agent_models": { "worker": tier("gpt-5.4-mini") } });
    let agent = "type: agent\nname: scout\nsystem_prompt: Look.\nmax_tool_rounds: 100\nmodel: copilot:claude-opus-4.7\n";
    let home = copilot(settings, &["gpt-5.6-sol", "claude-haiku-4.5", "gpt-5.6-mini"])
        .with("~/.fermi/agent_templates/scout/agent.yaml", agent);
    assert_eq!(home.problems(), ["model_unavailable"; 3]);
    (0..3).for_each(|_| home.repair("model_unavailable"));
    assert_eq!(home.problems(), [""; 0]);
    assert_eq!(home.effective()["model"], "copilot:gpt-5.6-sol");
    assert_eq!(home.json(SETTINGS)["agent_models"]["worker"]["model_id"], "gpt-5.6-mini");
    assert!(home.read("~/.fermi/agent_templates/scout/agent.yaml").contains("copilot:claude-haiku-4.5"));
}

#[test]
fn a_provider_with_its_own_models_is_still_the_built_in_one() {
    let home = copilot(json!({}), &["gpt-5.6-sol"]);
    home.apply(pick("default_model", "copilot:gpt-5.6-sol"));
    let report = home.report();
    let provider = report.providers.get("copilot").unwrap();
    assert_eq!((provider.access, provider.name.as_str()), (Access::SignIn, "GitHub Copilot"));
    assert!(provider.endpoint.is_none());
    assert_eq!(report.providers.credential(provider), Some(GITHUB));

    let settings = home.read(SETTINGS);
    let tokens =
        Tokens { service: Service::Copilot, access: "ghu_markeragain000000000000".into(), refresh: None };
    agreeing(|consent| home.config().apply(consent, |draft| sign_in::store(draft, &tokens))).unwrap();
    assert_eq!(
        (home.read(SETTINGS), home.effective()["model"].take()),
        (settings, json!("copilot:gpt-5.6-sol"))
    );

    home.write(TOKENS, "{}");
    assert_eq!(home.report().startup, Startup::Crash, "the marker is no credential");
    home.apply(change!("provider", "remove", "id": "copilot"));
    assert_eq!(home.report().startup, Startup::Setup);
}

#[test]
fn a_new_key_leaves_the_entrys_models() {
    let home = hearing(Sandbox::empty(), listing("openai", KEY, &["gpt-5.9"]));
    connect(&home, "openai", KEY);
    let settings = home.read(SETTINGS);
    connect(&home, "openai", "sk-proj-marker1111111111111111");
    assert_eq!(
        (home.read(SETTINGS), home.read(ENV)),
        (settings, "OPENAI_API_KEY=sk-proj-marker1111111111111111\n".into())
    );
    home.apply(change!("provider", "remove", "id": "openai"));
    assert_eq!((home.report().startup, home.read(ENV)), (Startup::Setup, String::new()));
}

#[test]
fn deepseeks_entry_adds_to_the_catalogue() {
    let home = hearing(Sandbox::empty(), listing("deepseek", KEY, &["deepseek-v5", "deepseek-v4-pro"]));
    connect(&home, "deepseek", KEY);
    assert_eq!(ids_in_entry(&home, "deepseek"), ["deepseek-v5"]);
    let report = home.report();
    let keys: Vec<_> = report.providers.get("deepseek").unwrap().models.iter().map(|own| &own.key).collect();
    assert_eq!(keys, ["deepseek-v4-flash", "deepseek-v4-pro", "deepseek-v5"]);
    assert_eq!(home.problems(), [""; 0]);
}

#[test]
fn a_built_in_id_at_another_address_is_not_the_built_in_provider() {
    let entry =
        json!({ "base_url": "https://relay.example/v1", "api_key": "${ANTHROPIC_API_KEY}", "model": "big" });
    let home = Sandbox::ready(json!({ "providers": { "openai": entry }, "default_model": null }));
    assert!(home.report().providers.get("openai").unwrap().endpoint.is_some());
    assert!(home.problems().contains(&"reserved_id".into()));
}

#[test]
fn a_size_that_the_entry_cannot_hold_is_not_dropped_unasked() {
    let home = Sandbox::ready(json!({ "default_model": "anthropic:claude-opus-4-6-1m" }));
    let home = hearing(home, listing("anthropic", KEY, &["claude-sonnet-4-7", "claude-opus-4-6"]));
    let cautions = home.cautions(pick("model_tiers.low", "anthropic:claude-sonnet-4-7"));
    assert!(cautions.contains(&"effect.loses_model".into()), "{cautions:?}");
}

#[test]
fn lists_that_a_newer_version_wrote_are_left_alone_whatever_their_shape() {
    let (file, newer) = ("~/.local/models.json", r#"{"version": 2, "lists": {"deepseek": []}}"#);
    let home = Sandbox::empty().with(file, newer);
    home.config().keep_lists(vec![listing("deepseek", KEY, &["deepseek-v5"])]);
    assert_eq!(home.read(file), newer);
}

#[test]
fn a_built_in_id_decides_the_protocol_in_any_letter_case() {
    for (id, protocol, speaks_anthropic) in
        [("DeepSeek", "openai-chat", true), ("kimi-cn", "openai-chat", true), ("openai", "anthropic", false)]
    {
        let entry = json!({ "base_url": "https://relay.example", "protocol": protocol, "model": "big" });
        let home = Sandbox::ready(json!({ "providers": { id: entry }, "default_model": null }));
        assert!(home.problems().contains(&"reserved_id".into()), "{id}");
        assert_eq!(home.report().providers.get(id).unwrap().speaks_anthropic(), speaks_anthropic, "{id}");
    }
}

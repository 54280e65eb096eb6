//! `export`, and `import` of its file on another computer.

use serde_json::json;

use crate::sandbox::*;
use crate::{printed, skill};

#[test]
fn a_setup_moves_to_a_home_that_has_its_key_and_a_second_import_changes_nothing() {
    let hook = json!({ "event": "Stop", "type": "command", "command": "true" });
    let old = Sandbox::ready(json!({ "theme_mode": "dark", "mcp_servers": { "tool": { "command": "sh" } } }))
        .with("~/.fermi/skills/tool/SKILL.md", skill("tool"))
        .with("~/.fermi/skills/tool/run.sh", "")
        .with("~/.fermi/hooks/note/hook.json", hook.to_string())
        .with(SHARED, json!({ "permission_mode": "read_only" }).to_string());
    #[cfg(unix)]
    old.chmod("~/.fermi/skills/tool/run.sh", 0o755);
    let file = old.path("~/setup.json").display().to_string();
    old.run(&["export", &file, "--dry-run"]);
    assert!(!old.exists("~/setup.json"));
    old.run(&["export", &file]);
    assert!(!old.read("~/setup.json").contains(KEY));
    #[cfg(unix)]
    assert_eq!(old.mode("~/setup.json"), 0o600);

    let new = Sandbox::empty().with(ENV, format!("ANTHROPIC_API_KEY={KEY}\n"));
    new.run(&["import", &file]);
    let effective =
        |home: &Sandbox| home.inspect()["effective"].to_string().replace(&*home.root.to_string_lossy(), "");
    assert_eq!(effective(&new), effective(&old));
    #[cfg(unix)]
    assert_eq!(new.mode("~/.fermi/skills/tool/run.sh"), 0o755);
    let before = new.fermi_files();
    new.run(&["import", &file]);
    assert!(new.fermi_files() == before);
}

#[test]
fn it_replaces_only_another_saved_setup_and_never_writes_among_fermis_files() {
    let sandbox = Sandbox::ready(json!({})).with("~/thesis.json", "{}");
    let before = sandbox.fermi_files();
    for name in ["~/thesis.json", SETTINGS, "~/.fermi/new.json", "~/missing/setup.json", "project/"] {
        let output = sandbox.run_with(&["export", sandbox.path(name).to_str().unwrap()], "");
        assert!(!output.status.success(), "{}", printed(&output));
    }
    assert!(sandbox.fermi_files() == before);
    for _ in 0..2 {
        sandbox.run(&["export", "setup.json"]);
    }
}

#[test]
fn it_leaves_a_newer_versions_setup_and_a_file_that_only_mentions_the_format() {
    let sandbox = Sandbox::ready(json!({}));
    let file = exported(&sandbox);
    let newer = sandbox.read("~/setup.json").replace("\"version\": 1", "\"version\": 2");
    for (text, cause) in [(&*newer, "newer Fermi Settings"), (r#"{"name": "fermi-setup"}"#, "left alone")] {
        sandbox.write("~/setup.json", text);
        let output = sandbox.run_with(&["export", &file], "");
        assert!(!output.status.success() && printed(&output).contains(cause), "{}", printed(&output));
        assert_eq!(sandbox.read("~/setup.json"), text);
    }
}

fn exported(old: &Sandbox) -> String {
    let file = old.path("~/setup.json").display().to_string();
    old.run(&["export", &file]);
    file
}

fn with_relay(protocol: &str, address: &str, key: &str) -> Sandbox {
    let models = json!([{ "id": "m", "context_length": 200_000 }]);
    let relay = json!({ "custom": true, "base_url": address, "protocol": protocol, "api_key": key, "models": models });
    Sandbox::ready(json!({ "providers": { "relay": relay }, "default_model": "relay:m" }))
        .with(ENV, "FERMI_CUSTOM_RELAY_KEY=old-key-123\n")
}

#[test]
fn a_custom_provider_takes_the_key_that_a_new_computer_has_for_it_and_no_other() {
    let from = |key| with_relay("openai-chat", "https://relay.invalid/v1", key);
    let (old, greedy) = (from("${FERMI_CUSTOM_RELAY_KEY}"), from("${FERMI_CUSTOM_OTHER_KEY}"));
    let keys = format!(
        "ANTHROPIC_API_KEY={KEY}\nFERMI_CUSTOM_RELAY_KEY=new-key-123\nFERMI_CUSTOM_OTHER_KEY=k-12345\n"
    );
    let new = Sandbox::empty().with(ENV, &keys);
    new.run(&["import", &exported(&greedy)]);
    assert!(!new.exists(SETTINGS));
    new.run(&["import", &exported(&old)]);
    assert_eq!((new.json(SETTINGS), new.read(ENV)), (old.json(SETTINGS), keys.clone()));

    // Here the line may be left over from a provider that was removed.
    let used = Sandbox::ready(json!({})).with(ENV, &keys);
    assert!(used.run(&["import", &exported(&old)]).contains("would be given your FERMI_CUSTOM_RELAY_KEY"));
    assert!(used.json(SETTINGS)["providers"]["relay"].is_null());
}

#[test]
fn a_provider_that_would_be_sent_the_users_anthropic_token_does_not_come_unasked() {
    for (protocol, comes) in [("anthropic", false), ("openai-chat", true)] {
        let old = with_relay(protocol, "https://relay.invalid", "${FERMI_CUSTOM_RELAY_KEY}");
        let mut new = Sandbox::empty().with(ENV, "FERMI_CUSTOM_RELAY_KEY=new-key-123\n");
        new.env.insert("ANTHROPIC_AUTH_TOKEN".into(), "token-of-the-user-1".into());
        let said = new.run(&["import", &exported(&old)]);
        assert_eq!(said.contains("ANTHROPIC_AUTH_TOKEN"), !comes, "{said}");
        assert_eq!(new.exists(SETTINGS) && new.read(SETTINGS).contains("relay.invalid"), comes, "{said}");
    }
}

#[test]
fn what_the_terminal_sets_and_a_memory_with_a_gap_are_there_already() {
    let lines = [("FERMI_DEEPSEEK_API_KEY", "sk-deep-123456"), ("TAVILY_API_KEY", "tvly-123456")];
    let old = Sandbox::empty()
        .with(ENV, lines.map(|(name, value)| format!("{name}={value}\n")).concat())
        .with("~/.fermi/AGENTS.md", "Be brief.\nThe key is sk-deep-123456\n");
    let mut new = Sandbox::empty();
    new.env.extend(lines.map(|(name, value)| (name.into(), value.into())));
    new.run(&["import", &exported(&old)]);
    let said = new.run(&["import", &exported(&old)]);
    assert_eq!(said.matches("already there").count(), 3, "{said}");
    assert!(!new.exists(ENV));
}

#[test]
fn a_sign_in_is_not_asked_for_as_a_key_and_a_rule_shows_no_inner_mark() {
    let pattern = "curl -H \"Authorization: Bearer Zq81mWx9\"";
    let rule =
        json!({ "id": "g", "type": "tool_pattern", "action": "allow", "tool": "bash", "pattern": pattern });
    let providers = json!({ "openai-codex": { "api_key_env": "OPENAI_CODEX_ACCESS_TOKEN" } });
    let home = Sandbox::ready(json!({ "providers": providers, "default_model": null }))
        .with("~/.fermi/permissions.json", json!({ "version": 1, "rules": [rule] }).to_string());
    let said = home.run(&["import", &exported(&home)]);
    assert!(said.contains("Sign in on the Providers page"), "{said}");
    assert!(said.contains("curl -H") && !said.contains("Zq81mWx9"), "{said}");
    assert_eq!(said.matches('›').count(), said.matches('‹').count(), "{said}");
}

#[test]
fn passwords_in_a_skills_own_files_and_repeated_from_env_stay_behind() {
    let config = json!({ "password": "pa$$Hidden1(x", "client_secret": "Hidden2 w", "api_key": "${KEPT_1}" });
    let old = Sandbox::ready(json!({}))
        .with(ENV, "DBPW=Hidden3aaaa\nREGION=kept-east-2\n")
        .with("~/.fermi/AGENTS.md", "Log in with Hidden3aaaa in kept-east-2.\n")
        .with("~/.fermi/skills/tool/SKILL.md", skill("tool"))
        .with("~/.fermi/skills/tool/config.json", config.to_string())
        .with("~/.fermi/skills/tool/prod.env", "A=Hidden4\n")
        .with("~/.fermi/skills/tool/example.env", "A=kept3\n");
    let saved = std::fs::read_to_string(exported(&old)).unwrap();
    assert!(!saved.contains("Hidden"), "{saved}");
    assert!(["KEPT_1", "kept-east-2", "kept3"].iter().all(|word| saved.contains(word)), "{saved}");
}

//! Every problem code has a case that raises it, in words that can be read, with a repair that cures it.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use base::{Language, Text};
use fermi::problem::Severity;
use regex::Regex;
use serde_json::{Value, json};

use crate::support::*;
use crate::window::{Window, skill_text};

const SKILL: &str = "~/.fermi/skills/notes/SKILL.md";
const URL: &str = "https://llm.example/v1";

/// Makes a test of each row: `code: Severity, whether it has a repair => the files that raise it;`.
macro_rules! cases {
    ($($(#[$only:meta])* $code:ident: $severity:ident, $cure:ident => $case:expr;)+) => {
        const CODES: &[&str] = &[$(stringify!($code)),+];
        $(
            #[test]
            $(#[$only])*
            fn $code() {
                $case.check(stringify!($code), Severity::$severity, Cure::$cure);
            }
        )+
    };
}

cases! {
    // Any file
    syntax: Error, Repair => file(SHARED, r#"{ "theme_mode": "dark", }"#);
    unreadable: Warning, Advice => file("~/.fermi/AGENTS.md", b"Caf\xe9 rules\n");
    claude_memory: Note, Repair => file("project/CLAUDE.md", "Use tabs.\n");
    line_ends: Warning, Repair => file(SKILL, skill_text("notes").replace('\n', "\r"));
    too_many: Warning, Advice => env(&"stray words\n".repeat(2001));
    project_gone: Warning, Advice => deleted_project();
    #[cfg(unix)] link_to_nowhere: Warning, Repair => dangling(SHARED);
    #[cfg(unix)] readable_by_others: Warning, Repair => env("").then(|home| home.chmod(ENV, 0o644));

    // Settings
    bad_value: Warning, Repair => settings(json!({ "permission_mode": "Read_Only" }));
    unusable_value: Warning, Repair => settings(json!({ "disabled_skills": 3 }));
    comments_at_risk: Note, Advice => commented();
    duplicate_key: Warning, Repair => file(SHARED, r#"{ "theme_mode": "dark", "theme_mode": "light" }"#);
    global_only: Warning, Repair => file(SHARED, r#"{ "diff_display": "full" }"#);
    hint_order: Warning, Repair => settings(json!({ "summarize_hint": { "level1": 80 } }));
    misspelt_key: Warning, Repair => settings(json!({ "themeMode": "dark" }));
    unknown_key: Note, Advice => file(SHARED, r#"{ "telemetry": false }"#);
    unknown_key_at_risk: Note, Advice => settings(json!({ "telemetry": false }));

    // Variables
    env_bad_name: Warning, Advice => env("MY REGION=eu");
    env_comment: Warning, Repair => env("REGION=eu # work");
    env_duplicate: Warning, Repair => env("REGION=eu\nREGION=us");
    env_empty: Warning, Repair => env("REGION=").exporting("REGION", "eu");
    env_expands: Warning, Advice =>
        file("project/.env", format!("A={}\nB={}\n", "x".repeat(2000), "${A}".repeat(1000)));
    env_export: Warning, Repair => env("export REGION=eu");
    env_no_equals: Warning, Repair => env("REGION: eu");
    env_quote: Warning, Repair => env("REGION=\"eu");
    env_reference: Warning, Advice => env("CACHE=${HOME}/cache");

    // The proxy
    proxy_no_scheme: Warning, Repair => env("HTTPS_PROXY=127.0.0.1:7890");
    proxy_unusable: Warning, Repair => env("HTTPS_PROXY=socks5://127.0.0.1:7890");
    proxy_not_for_https: Warning, Repair => env("ALL_PROXY=http://127.0.0.1:7890");
    proxy_loopback: Warning, Repair => env("HTTPS_PROXY=http://127.0.0.1:7890\nHTTP_PROXY=http://127.0.0.1:7890");
    #[cfg(unix)]
    proxy_lower_case: Warning, Repair => env("https_proxy=http://127.0.0.1:7890");
    #[cfg(unix)]
    proxy_overruled: Warning, Repair =>
        env("HTTPS_PROXY=http://127.0.0.1:7890").exporting("https_proxy", "http://127.0.0.1:8080");
    proxy_bridge: Warning, Repair =>
        server(json!({ "args": ["mcp-remote", URL] })).exporting("HTTPS_PROXY", "http://127.0.0.1:7890");

    // Providers
    auth_token_sent: Warning, Advice => env("ANTHROPIC_AUTH_TOKEN=for-another-gateway");
    base_url_ignored: Warning, Repair =>
        provider("anthropic", json!({ "api_key_env": "ANTHROPIC_API_KEY", "base_url": URL }));
    cannot_start: Error, Repair =>
        provider("ollama", json!({ "base_url": URL, "model": "qwen3" })).with(ENV, "");
    custom_levels: Note, Advice => custom_model(json!({ "thinking_levels": ["off", "low", "high"] }));
    doubled_path: Warning, Repair => custom("mine", json!({ "base_url": format!("{URL}/chat/completions") }));
    editor_cannot_start: Warning, Advice => settings(json!({ "providers": {
        "copilot": { "api_key_env": "_COPILOT_OAUTH" }, "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" },
    } }));
    editor_first_malformed: Warning, Repair => settings(json!({ "providers": {
        "mine": { "base_url": URL, "model": "large", "context_length": "200000" },
        "yours": { "base_url": URL, "model": "large" },
    }, "default_model": "yours:large" }));
    editor_lists_nothing: Warning, Repair => provider("openai", json!({ "api_key_env": "OPENAI_API_KEY" }));
    #[cfg(unix)] editor_through_link: Warning, Advice => at(PRIVATE).with(PRIVATE, "{}").in_window(|home| {
        home.link("~/shortcut", "project/.");
        Window::open(home, &home.data(), Some(&home.path("~/shortcut")))
    });
    key_as_variable: Warning, Repair => provider("openai", json!({ "api_key_env": "my key" }));
    key_env_hides_provider: Warning, Repair => custom("mine", json!({ "api_key_env": "ANTHROPIC_API_KEY" }));
    no_key: Warning, Repair => provider("openai", json!({ "api_key_env": "OPENAI_API_KEY" }));
    provider_null: Error, Repair => provider("openai", Value::Null);
    provider_unusable: Warning, Advice => provider("mine", json!({ "base_url": URL }));
    registry_invalid: Note, Advice => file("~/.fermi/model-registry/cache/models.json", "{}")
        .with("~/.fermi/model-registry/cache/providers.json", "{}");
    reserved_id: Warning, Advice => custom("openai-chat", json!({}));
    secret_in_settings: Warning, Repair =>
        custom("mine", json!({ "api_key": "sk-marker1111111111111111111111-c3d4" }));
    signed_out: Warning, Repair => provider("copilot", json!({ "api_key_env": "_COPILOT_OAUTH" }));
    slot_only: Warning, Advice => provider("kimi", json!({ "api_key_env": "MOONSHOT_API_KEY" }));
    tiny_budget: Warning, Repair => custom_model(json!({ "context_length": 32768 }));
    unknown_protocol: Warning, Repair =>
        custom("mine", json!({ "protocol": "Anthropic", "base_url": "https://llm.example" }));
    unknown_provider: Warning, Repair => provider("gemini", json!({ "api_key_env": "GEMINI_API_KEY" }));

    // Models
    context_small: Warning, Repair => starting_on(json!({ "id": "large", "context_length": 16384 }), json!({}));
    context_unknown: Warning, Repair => starting_on(json!({ "id": "large" }), json!({}));
    level_fixed: Note, Advice =>
        starting_on(json!({ "id": "large", "thinking_levels": ["on"] }), json!({ "thinking_level": "low" }));
    default_beats_selection: Note, Repair =>
        settings(json!({})).with(SELECTION, r#"{ "config_name": "anthropic:claude-haiku-4-5" }"#);
    entry_unused: Warning, Repair => settings(json!({ "model_tiers": { "low": {
        "provider": "anthropic", "selection_key": "claude-haiku-4-5", "model_id": "claude-haiku-4-5",
    } } }));
    saved_level_wins: Warning, Repair =>
        settings(json!({ "thinking_level": "low" })).with(SELECTION, r#"{ "thinking_level": "high" }"#);
    stale_selection: Warning, Repair => settings(json!({ "default_model": null }))
        .about(SELECTION, r#"{ "config_name": "openai:gpt-5.4" }"#);
    model_unavailable: Warning, Repair => settings(json!({}))
        .then(|home| home.config().keep_lists(vec![crate::today::listing("anthropic", KEY, &["claude-opus-4-7"])]));
    unknown_model: Warning, Repair => settings(json!({ "default_model": "anthropic:claude-opus-4.6" }));
    unsupported_level: Warning, Repair => settings(json!({ "thinking_level": "xhigh" }));

    // Servers
    command_backslash: Warning, Advice => server(json!({ "command": "C:\tools\node.exe" }));
    command_has_arguments: Warning, Repair => server(json!({ "command": "sh serve.sh" }));
    command_missing: Warning, Advice => server(json!({ "command": "docs-server" })).with_no_programs();
    command_needs: Warning, Advice => server(json!({ "command": "npx" })).with_no_programs();
    field_ignored: Warning, Repair => server(json!({ "args": "serve.sh --quiet" }));
    literal_reference: Warning, Repair => server(json!({ "env": { "DOCS_ROOT": "$HOME" } }));
    quoted_disables: Warning, Repair => server(json!({ "disabled": "false" }));
    secret_in_project: Warning, Repair => file(SHARED, json!({ "mcp_servers": { "docs": {
        "command": "sh", "env": { "DOCS_API_KEY": "sk-marker1111111111111111111111-c3d4" },
    } } }).to_string());
    sensitive_tools: Note, Advice => server(json!({ "sensitive_tools": ["delete_page"] }));
    server_field_unsupported: Warning, Repair => server(json!({ "enabled": false }));
    server_replaced_whole: Warning, Repair =>
        server(json!({})).about(SHARED, r#"{ "mcp_servers": { "docs": { "args": ["--quiet"] } } }"#);
    server_unread: Warning, Repair =>
        file("~/.fermi/mcp.json", r#"{ "mcpServers": { "docs": { "command": "sh" } } }"#);
    server_unusable: Warning, Repair =>
        settings(json!({ "mcp_servers": { "docs": { "url": "https://docs.example/sse" } } }));
    unread_and_broken: Warning, Advice => file("project/.mcp.json", "<html>Not found</html>");
    unset_reference: Warning, Advice => server(json!({ "env": { "DOCS_ROOT": "${DOCS_ROOT}" } }));

    // Skills
    #[cfg(unix)] dangling_link: Error, Repair => dangling("~/.fermi/skills/notes");
    disabled_unknown: Note, Advice => settings(json!({ "disabled_skills": ["release-notes"] }));
    disabled_wrong_name: Warning, Repair => settings(json!({ "disabled_skills": ["Config Guide"] }));
    skill_frontmatter: Warning, Repair =>
        file(SKILL, "---\nname: notes\ndescription: Use when: asked\n---\n");
    skill_loose: Warning, Advice => file("~/.fermi/skills/notes.md", skill_text("notes"));
    skill_name: Warning, Repair => file(SKILL, skill_text("My Notes"));
    skill_nested: Warning, Repair =>
        at("~/.fermi/skills/pack").with("~/.fermi/skills/pack/notes/SKILL.md", skill_text("notes"));
    skill_twice: Warning, Advice =>
        file(SKILL, skill_text("notes")).about("~/.fermi/skills/notes-copy/SKILL.md", skill_text("notes"));
    wrong_file_name: Warning, Repair => file("~/.fermi/skills/notes/SKILL.md.txt", skill_text("notes"));

    // Hooks
    #[cfg(unix)] dangling_hook_link: Error, Repair => dangling("~/.fermi/hooks/guard");
    fail_closed_ignored: Warning, Repair => hook(json!({ "event": "PostToolUse", "failClosed": true }));
    hook_empty_matcher: Warning, Repair =>
        hook(json!({ "event": "PreToolUse", "matcher": { "toolNames": [] } }));
    hook_unknown_tool: Warning, Repair =>
        hook(json!({ "event": "PreToolUse", "matcher": { "toolNames": ["Bash"] } }));
    hook_never_fires: Warning, Advice => hook(json!({ "event": "SessionStart" }));
    hook_never_matches: Warning, Repair =>
        hook(json!({ "event": "Stop", "matcher": { "toolNames": ["bash"] } }));
    hook_skipped: Warning, Repair => hook(json!({ "event": "preToolUse" }));
    quoted_flag: Warning, Repair => hook(json!({ "disabled": "true" }));

    // Agents
    agent_cannot_replace: Warning, Advice => agent("~", "worker", "worker", 100);
    agent_crash: Error, Repair => agent("~", "scout", "scout", 20);
    agent_name_lost: Warning, Repair => agent("~", "my-worker", "worker", 100);
    agent_name_replaces: Warning, Repair => agent("~", "my-main", "main", 100);
    agent_private: Warning, Advice => agent("private", "scout", "scout", 100);
    prompt_unread: Warning, Advice => file("project/.fermi/prompts/sub-agent/oneshot.md", "Be brief.\n");

    // Permission rules
    denials_skipped: Note, Advice =>
        settings(json!({ "permission_mode": "read_only" })).with(RULES, rules(1, &[("deny", "git push")]));
    no_rules_list: Error, Advice => file(RULES, r#"{ "allow": ["git status"] }"#);
    rule_beaten: Note, Advice => file(RULES, rules(1, &[("allow", "git push"), ("deny", "git *")]));
    rule_never: Warning, Repair => file(RULES, rules(1, &[("deny", "git push --force")]));
    rules_misplaced: Error, Repair => file("private/.fermi/permissions.json", rules(1, &[("deny", "rm")]));
    wrong_version: Error, Repair => file(RULES, rules(2, &[("deny", "rm")]));

    // The app's own data, which only the window's frame reports
    lost_in_save: Warning, Repair => saved_by_fermi();
    lost_in_earlier_save: Warning, Repair => saved_by_fermi_twice();
    preferences_newer: Warning, Advice =>
        file("~/.local/fermi-settings/preferences.json", r#"{ "version": 2 }"#).in_window(Sandbox::window);
    project_not_reopened: Warning, Advice => failed_opening();
}

#[test]
fn every_code_in_the_catalogue_has_a_case() {
    let messages = Language::English.messages();
    let known: BTreeSet<&str> = messages.keys().filter_map(|key| key.strip_prefix("problem.")).collect();
    let covered: BTreeSet<&str> = CODES.iter().copied().collect();
    assert_eq!(known.difference(&covered).collect::<Vec<_>>(), [&""; 0], "codes with no case");
    assert_eq!(covered.difference(&known).collect::<Vec<_>>(), [&""; 0], "cases with no code");
}

#[test]
fn a_ready_home_raises_none() {
    let home = Sandbox::ready(json!({}));
    assert_eq!(home.problems(), [""; 0]);
    assert_eq!(home.window().get("frame")["problems"], json!([]));
}

#[derive(Clone, Copy, PartialEq)]
enum Cure {
    Repair,
    /// The message alone says what is wrong.
    Advice,
}

struct Case {
    /// If there is one, problems are read and repaired through it.
    window: Option<Window>,
    home: Sandbox,
    /// What the problem must be about.
    file: PathBuf,
}

impl Case {
    fn check(self, code: &str, severity: Severity, cure: Cure) {
        let before = self.problems();
        let problem = before.iter().find(|problem| code_of(problem) == code);
        let problem = problem.unwrap_or_else(|| panic!("raised only {:?}", codes_of(&before)));
        assert_eq!(problem["severity"], json!(severity));
        assert_eq!(problem["file"]["path"], json!(self.file));
        assert_reads_well(&problem["message"]);
        assert_eq!(!problem["repair"].is_null(), cure == Cure::Repair, "whether it has a repair");
        if cure == Cure::Advice {
            return;
        }

        assert_reads_well(&problem["repair"]["label"]);
        match &self.window {
            Some(window) => drop(window.agreeing("repair", json!({ "id": problem["id"] }))),
            None => self.home.repair(code),
        }
        let after = self.problems();
        assert!(!codes_of(&after).contains(code), "the repair did not cure it");
        assert_eq!(after.iter().find(|left| left["severity"] == "error"), None, "the repair left an error");
    }

    /// Read afresh from the disk, in the form that the window gets.
    fn problems(&self) -> Vec<Value> {
        let problems = match &self.window {
            Some(window) => {
                window.app.catch_up();
                window.get("frame")["problems"].take()
            }
            None => json!(self.home.report().problems),
        };
        serde_json::from_value(problems).unwrap()
    }

    fn then(self, step: impl FnOnce(&Sandbox)) -> Self {
        step(&self.home);
        self
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.then(|home| home.write(name, content))
    }

    /// Adds the file that the problem is about.
    fn about(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        Self { file: self.home.path(name), ..self }.with(name, content)
    }

    fn exporting(mut self, name: &str, value: &str) -> Self {
        self.home.env.insert(name.into(), value.into());
        self
    }

    fn with_no_programs(self) -> Self {
        let folder = self.home.path("~/bin").display().to_string();
        self.exporting("PATH", &folder)
    }

    fn in_window(self, open: impl FnOnce(&Sandbox) -> Window) -> Self {
        Self { window: Some(open(&self.home)), ..self }
    }
}

fn code_of(problem: &Value) -> &str {
    problem["message"]["key"].as_str().unwrap().trim_start_matches("problem.")
}

fn codes_of(problems: &[Value]) -> BTreeSet<&str> {
    problems.iter().map(code_of).collect()
}

#[track_caller]
fn assert_reads_well(text: &Value) {
    let text: Text = serde_json::from_value(text.clone()).unwrap();
    let slot = Regex::new(r"\{[a-z_]+[|}]").unwrap();
    let [english, chinese] = [Language::English, Language::Chinese].map(|language| text.render(language));
    assert_ne!(english, chinese);
    for words in [english, chinese] {
        assert!(!slot.is_match(&words), "an unfilled slot in: {words}");
    }
}

fn settings(more: Value) -> Case {
    let home = Sandbox::ready(more);
    Case { window: None, file: home.path(SETTINGS), home }
}

/// A ready home, whose problem is to be about `name`.
fn at(name: &str) -> Case {
    let case = settings(json!({}));
    Case { file: case.home.path(name), ..case }
}

fn file(name: &str, content: impl AsRef<[u8]>) -> Case {
    at(name).with(name, content)
}

#[cfg(unix)]
fn dangling(name: &str) -> Case {
    at(name).then(|home| home.link(name, "~/moved-away"))
}

fn env(lines: &str) -> Case {
    file(ENV, format!("ANTHROPIC_API_KEY={KEY}\n{lines}\n"))
}

fn provider(id: &str, entry: Value) -> Case {
    let usual = json!({ "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" } });
    settings(json!({ "providers": with_fields(usual, json!({ id: entry })) }))
}

fn custom(id: &str, fields: Value) -> Case {
    let models = json!([{ "id": "large", "context_length": 200_000 }]);
    provider(id, with_fields(json!({ "custom": true, "base_url": URL, "models": models }), fields))
}

fn custom_model(fields: Value) -> Case {
    custom(
        "mine",
        json!({ "models": [with_fields(json!({ "id": "large", "context_length": 200_000 }), fields)] }),
    )
}

/// Fermi starts with a custom provider's model called `large`.
fn starting_on(model: Value, more: Value) -> Case {
    let providers = json!({ "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" }, "mine": { "base_url": URL, "models": [model] } });
    settings(with_fields(json!({ "providers": providers, "default_model": "mine:large" }), more))
}

fn server(fields: Value) -> Case {
    settings(json!({ "mcp_servers": { "docs": with_fields(json!({ "command": "sh" }), fields) } }))
}

fn hook(fields: Value) -> Case {
    file("~/.fermi/hooks/guard/hook.json", hook_text(fields))
}

fn agent(root: &str, folder: &str, name: &str, rounds: u32) -> Case {
    let template = format!("type: agent\nname: {name}\nmax_tool_rounds: {rounds}\n");
    file(&format!("{root}/.fermi/agent_templates/{folder}/agent.yaml"), template)
}

/// A file of shell rules, each an action and a pattern.
fn rules(version: u32, rules: &[(&str, &str)]) -> String {
    let rule = |(index, (action, pattern)): (usize, &(&str, &str))| {
        json!({
            "id": format!("g_{index:08x}"), "type": "tool_pattern", "action": action, "tool": "bash",
            "pattern": pattern, "scope": "global", "createdAt": 1_700_000_000_000_u64,
        })
    };
    json!({ "version": version, "rules": rules.iter().enumerate().map(rule).collect::<Value>() }).to_string()
}

fn commented() -> Case {
    at(SETTINGS).then(|home| home.write(SETTINGS, format!("// For work.\n{}", home.read(SETTINGS))))
}

fn deleted_project() -> Case {
    let case = settings(json!({})).in_window(Sandbox::window);
    Case { file: case.home.project.clone(), ..case }.then(|home| fs::remove_dir(&home.project).unwrap())
}

/// Fermi rewrites the file from its parsed value while the window is open.
fn saved_by_fermi() -> Case {
    let save = |home: &Sandbox| home.write(SETTINGS, format!("{:#}", home.json(SETTINGS)));
    commented().in_window(Sandbox::window).then(save)
}

fn saved_by_fermi_twice() -> Case {
    let case = saved_by_fermi();
    let saved = case.home.read(SETTINGS);
    case.problems();
    case.home.write(SETTINGS, format!("// Newer.\n{saved}"));
    case.problems();
    case.with(SETTINGS, saved)
}

fn failed_opening() -> Case {
    let case = settings(json!({}));
    Case { file: case.home.project.clone(), ..case }.in_window(|home| {
        // This run ends before its window is drawn.
        drop(Window::open(home, &home.data(), Some(&home.project)));
        Window::open(home, &home.data(), None)
    })
}

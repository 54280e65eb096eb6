//! The one comparison, between All projects and a project.

use fermi::differences::between;
use serde_json::{Value, json};

use crate::support::*;
use crate::window::skill_text;

pub fn hook(command: &str) -> String {
    json!({ "event": "PreToolUse", "type": "command", "command": command }).to_string()
}

pub fn agent(name: &str, prompt: &str) -> String {
    format!("type: agent\nname: {name}\nsystem_prompt: {prompt}\nmax_tool_rounds: 100\n")
}

pub fn rules(rules: &[(&str, &str)]) -> String {
    let rule = |(index, (action, pattern)): (usize, &(&str, &str))| json!({ "id": format!("p_{index:08}"), "type": "tool_pattern", "action": action, "tool": "bash", "pattern": pattern });
    json!({ "version": 1, "rules": rules.iter().enumerate().map(rule).collect::<Value>() }).to_string()
}

/// Each as `kind name change layer`, read afresh from the disk.
pub fn listed(sandbox: &Sandbox) -> Vec<String> {
    let report = sandbox.report();
    let line = |difference: Value| {
        ["kind", "name", "change", "layer"]
            .map(|field| difference[field].as_str().unwrap().to_owned())
            .join(" ")
    };
    let mut lines: Vec<String> =
        between(&report.elsewhere(None), &report).iter().map(|difference| line(json!(difference))).collect();
    lines.sort();
    lines
}

fn tier(model: &str) -> Value {
    json!({ "provider": "anthropic", "selection_key": model, "model_id": model, "thinking_level": "low" })
}

/// Something of each kind for all projects.
pub fn usual() -> Sandbox {
    Sandbox::ready(json!({
        "theme_mode": "dark",
        "thinking_level": "high",
        "disabled_skills": ["pptx"],
        "model_tiers": { "low": tier("claude-haiku-4-5") },
        "mcp_servers": {
            "db": { "command": "sh", "args": ["staging"], "env": { "A": "1", "B": "2" } },
            "docs": { "command": "sh" },
            "idle": { "command": "sh", "disabled": true },
        },
    }))
    .with("~/.fermi/skills/review/SKILL.md", skill_text("review"))
    .with("~/.fermi/skills/review/notes/style.md", "Be kind.\n")
    .with("~/.fermi/hooks/guard/hook.json", hook("true"))
    .with("~/.fermi/hooks/lint/hook.json", hook("true"))
    .with("~/.fermi/agent_templates/tester/agent.yaml", agent("tester", "Test."))
    .with("~/.fermi/permissions.json", rules(&[("allow", "git status")]))
    .with("~/.fermi/AGENTS.md", "Be brief.\n")
}

/// The same, with a difference of each kind that `layer` can hold.
pub fn differing(layer: &str) -> Sandbox {
    let settings = json!({
        "permission_mode": "yolo",
        "disabled_skills": ["docx"],
        "model_tiers": { "low": tier("claude-sonnet-4-6"), "high": tier("claude-opus-4-6") },
        "mcp_servers": {
            "db": { "command": "sh", "args": ["production"] },
            "docs": { "disabled": true },
            "idle": { "command": "sh" },
            "new": { "command": "sh" },
        },
    });
    let rules_file =
        if layer == "private" { "private/permissions.json" } else { "project/.fermi/permissions.json" };
    let own = |name: &str| format!("{layer}/.fermi/{name}");
    let off = json!({ "event": "PreToolUse", "type": "command", "command": "true", "disabled": true });
    let sandbox = usual()
        .with(&own("settings.json"), settings.to_string())
        .with(&own("skills/review/SKILL.md"), skill_text("review").replace("well", "fast"))
        .with(&own("skills/migrate/SKILL.md"), skill_text("migrate"))
        .with(&own("hooks/guard/hook.json"), off.to_string())
        .with(&own("hooks/lint/hook.json"), hook("false"))
        .with(&own("hooks/notify/hook.json"), hook("true"))
        .with(rules_file, rules(&[("allow", "git push"), ("deny", "rm")]));
    if layer == "project" {
        sandbox.write("project/.fermi/agent_templates/tester/agent.yaml", agent("tester", "Test more."));
        sandbox.write("project/.fermi/agent_templates/writer/agent.yaml", agent("writer", "Write."));
        sandbox.write("project/prompts/sub-agent/oneshot.md", "Once.\n");
        sandbox.write("project/AGENTS.md", "Use pnpm.\n");
    }
    sandbox
}

#[test]
fn every_kind_is_listed_in_both_layers() {
    for layer in ["private", "project"] {
        let mut expected = vec![
            "setting permission_mode changed",
            "setting model_tiers.low changed",
            "setting model_tiers.high added",
            "server db changed",
            "server docs off",
            "server idle on",
            "server new added",
            "skill review changed",
            "skill migrate added",
            "skill docx off",
            "skill pptx on",
            "hook guard off",
            "hook lint changed",
            "hook notify added",
            "rule allow bash git push added",
            "rule deny bash rm added",
        ];
        if layer == "project" {
            expected.extend([
                "agent tester changed",
                "agent writer added",
                "prompt oneshot changed",
                "memory AGENTS.md added",
            ]);
        }
        let mut expected: Vec<String> = expected.iter().map(|line| format!("{line} {layer}")).collect();
        expected.sort();
        assert_eq!(listed(&differing(layer)), expected);
    }
}

#[test]
fn what_ends_up_the_same_is_not_listed() {
    let server = json!({ "transport": "stdio", "env": { "B": "${TWO}", "A": "1" }, "args": ["staging"], "command": "sh", "url": "http://localhost/unused" });
    let slow = json!({ "name": "lint", "event": "PreToolUse", "type": "command", "command": "true", "timeoutMs": 10_000 });
    let cases: Vec<Vec<(&str, String)>> = vec![
        vec![],
        vec![(SHARED, json!({ "theme_mode": "dark", "context_budget_percent": 100.0, "disabled_skills": ["pptx", "unknown"] }).to_string())],
        vec![(PRIVATE, json!({ "theme_mode": "light" }).to_string()), (SHARED, json!({ "theme_mode": "dark" }).to_string())],
        vec![(SHARED, json!({ "permission_mode": "YOLO", "accent_color": "blue", "diff_display": "full", "typo": 1 }).to_string())],
        vec![(SHARED, json!({ "summarize_hint": { "level1": 80 }, "mcp_servers": null, "model_tiers": { "low": tier("claude-haiku-4-5") } }).to_string())],
        vec![(SHARED, r#"{"permission_mode": "yolo", "mcp_servers": {"x": {"command": "sh"}},}"#.into())],
        vec![(SHARED, json!({ "mcp_servers": { "db": server, "idle": null, "never": { "disabled": true } } }).to_string())],
        vec![("project/.mcp.json", json!({ "mcpServers": { "x": { "command": "sh" } } }).to_string())],
        vec![
            ("project/.fermi/skills/copy/SKILL.md", skill_text("review").replace('\n', "\r\n")),
            ("project/.fermi/skills/copy/notes/style.md", "Be kind.".into()),
            ("project/.fermi/skills/copy/.DS_Store", "litter".into()),
        ],
        vec![("project/.fermi/skills/bad/SKILL.md", skill_text("Bad Name"))],
        vec![("private/.fermi/hooks/other/hook.json", slow.to_string()), ("project/.fermi/hooks/guard/hook.json", "{".into())],
        vec![("project/.fermi/agent_templates/tester/agent.yaml", agent("tester", "Test."))],
        vec![("private/.fermi/agent_templates/unread/agent.yaml", agent("unread", "No."))],
        vec![("project/.fermi/permissions.json", rules(&[("allow", "git status"), ("deny", "rm -rf *")]))],
        vec![("project/.fermi/prompts/sub-agent/oneshot.md", "Unread.".into()), ("project/AGENTS.md", " \n".into())],
    ];
    for files in cases {
        let sandbox = usual().with(ENV, format!("ANTHROPIC_API_KEY={KEY}\nTWO=2\n"));
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        assert_eq!(listed(&sandbox), [""; 0], "{files:?}");
    }
}

#[test]
fn the_layer_is_the_one_that_makes_the_difference() {
    let sandbox = usual()
        .with(
            PRIVATE,
            json!({ "theme_mode": "light", "thinking_level": "low", "context_budget_percent": 40 })
                .to_string(),
        )
        .with(
            SHARED,
            json!({ "default_model": "anthropic:claude-opus-4-6", "context_budget_percent": 50 }).to_string(),
        )
        .with("project/.fermi/skills/review/SKILL.md", skill_text("review"));
    assert_eq!(
        listed(&sandbox),
        [
            "setting context_budget_percent changed project",
            "setting theme_mode changed private",
            "setting thinking_level changed private",
            // It lacks the global one's notes.
            "skill review changed project",
        ]
    );

    // An invalid value still hides the one below, and one bad level makes both fall back.
    let sandbox = Sandbox::ready(
        json!({ "permission_mode": "read_only", "summarize_hint": { "level2": 60 } }),
    )
    .with(PRIVATE, json!({ "permission_mode": "Read_Only", "summarize_hint": { "level1": 70 } }).to_string());
    assert_eq!(
        listed(&sandbox),
        ["setting permission_mode changed private", "setting summarize_hint.level2 changed private"]
    );

    let main = agent("main", "Lead.") + "model: anthropic:claude-sonnet-4-6\n";
    let sandbox = Sandbox::ready(json!({ "default_model": null }))
        .with("project/.fermi/agent_templates/main/agent.yaml", main);
    let lines = listed(&sandbox);
    assert!(!lines.is_empty() && lines.iter().all(|line| line.ends_with(" project")), "{lines:?}");
}

#[cfg(unix)]
#[test]
fn what_a_fault_hides_is_put_down_to_the_layer_with_the_fault() {
    let sandbox = usual().with("project/.fermi/agent_templates/tester/agent.yaml", "type: [");
    sandbox.link("private/.fermi/hooks/gone", "~/nowhere");
    assert_eq!(
        listed(&sandbox),
        ["agent tester removed project", "hook guard removed private", "hook lint removed private"]
    );
}

#[test]
fn the_home_folder_differs_only_in_what_is_its_own() {
    let mut sandbox = usual();
    sandbox.project = sandbox.home.clone();
    assert_eq!(listed(&sandbox), [""; 0]);
    // There the global file is also the highest.
    sandbox.write(PRIVATE, json!({ "theme_mode": "light", "context_budget_percent": 40 }).to_string());
    sandbox.write("~/AGENTS.md", "At home.");
    assert_eq!(
        listed(&sandbox),
        ["memory AGENTS.md added project", "setting context_budget_percent changed private"]
    );
}

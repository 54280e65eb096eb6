//! What names a server, skill, hook or agent follows its rename or removal, in every known project.

use std::fs;

use fermi::found::{Found, Standing};
use fermi::{Report, slug};
use serde_json::{Value, json};

use crate::support::*;
use crate::window::{Window, cautions, delete_folder, named, no_consent, skill_text};

const OTHER_SHARED: &str = "~/other/.fermi/settings.json";
const TOKEN: &str = "ghp_Zq7Xv2Lp9Rt4Bn6KZq7Xv2Lp9Rt4Bn6Kw4lk";
const AGENT: &str = "type: agent\nsystem_prompt: Help.\ntool_tier: read_only\nmax_tool_rounds: 100\n";

/// A project that Fermi has run in and that is not open. Gives the name of its private folder.
fn other_project(sandbox: &Sandbox) -> String {
    let folder = sandbox.path("~/other");
    fs::create_dir_all(&folder).unwrap();
    let store = format!("~/.fermi/projects/{}", slug(&folder));
    sandbox.write(&format!("{store}/project.json"), json!({ "original_path": folder }).to_string());
    store
}

fn there(sandbox: &Sandbox) -> Report {
    sandbox.report().elsewhere(Some(&sandbox.path("~/other")))
}

fn loaded<T>(all: &[Found<T>]) -> Vec<&str> {
    let own = all.iter().filter(|found| found.layer != fermi::Layer::Bundled);
    own.filter(|found| found.standing == Standing::Loaded).map(|found| found.name.as_str()).collect()
}

fn rename_server(window: &Window, old: &str, new: &str) -> Value {
    let row = named(&window.get("servers"), old);
    let form = &row["details"]["form"];
    json!({ "of": "server", "do": "save", "id": row["file"]["id"], "name": new, "was": form, "now": form })
}

fn delete_server(window: &Window, name: &str) -> Value {
    json!({ "of": "server", "do": "delete", "id": named(&window.get("servers"), name)["file"]["id"] })
}

fn servers(entries: Value) -> String {
    json!({ "mcp_servers": entries }).to_string()
}

fn denial(tool: &str) -> String {
    let rule = json!({ "id": "g_1", "type": "tool_pattern", "action": "deny", "tool": tool });
    json!({ "version": 1, "rules": [rule] }).to_string()
}

fn denied(report: &Report) -> Vec<&str> {
    report.rules.all.iter().map(|found| found.rule.tool.as_str()).collect()
}

#[test]
fn all_that_names_a_server_follows_its_rename_and_undo_gives_back_the_same_bytes() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh" } } }));
    let store = other_project(&sandbox);
    let off = json!({ "db": { "disabled": true } });
    sandbox.write(PRIVATE, servers(off.clone()));
    sandbox.write(OTHER_SHARED, servers(off));
    sandbox.write(&format!("{store}/permissions.json"), denial("mcp__db__drop"));
    sandbox.write("~/.fermi/permissions.json", denial("mcp__db2__drop"));
    sandbox
        .write("~/other/.fermi/agent_templates/clerk/agent.yaml", format!("{AGENT}mcp_tools: [db, web]\n"));
    sandbox.write(
        "~/.fermi/hooks/log/hook.json",
        hook_text(json!({ "matcher": { "toolNames": ["mcp__db__drop"] } })),
    );
    let (window, before) = (sandbox.window(), sandbox.fermi_files());

    let entry = window.apply(rename_server(&window, "db", "store"));
    let (here, there) = (sandbox.report(), there(&sandbox));
    assert!(loaded(&here.servers.all).is_empty() && loaded(&there.servers.all).is_empty());
    assert_eq!(loaded(&here.elsewhere(None).servers.all), ["store"]);
    assert_eq!(denied(&there), ["mcp__store__drop", "mcp__db2__drop"]);
    let clerk = there.agents.all.iter().find(|found| found.name == "clerk").unwrap();
    assert_eq!(clerk.details.agent.mcp_servers, ["store", "web"]);
    assert_eq!(here.hooks.all[0].details.hook.tool_names, ["mcp__store__drop"]);

    window.undo(&entry);
    assert!(sandbox.fermi_files() == before);
}

#[test]
fn a_namesake_keeps_what_named_it() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh" } } }))
        .with("~/.fermi/permissions.json", denial("mcp__db__drop"));
    other_project(&sandbox);
    sandbox.write(OTHER_SHARED, servers(json!({ "db": { "command": "env" } })));
    sandbox.write("~/other/.fermi/permissions.json", denial("mcp__db__own"));
    let window = sandbox.window();
    assert!(
        cautions(&window.propose(rename_server(&window, "db", "store"))).contains(&"effect.namesake_stays")
    );
    window.apply(rename_server(&window, "db", "store"));
    assert_eq!(denied(&there(&sandbox)), ["mcp__db__own", "mcp__db__drop", "mcp__store__drop"]);
    assert_eq!(loaded(&there(&sandbox).servers.all), ["store", "db"]);
}

#[test]
fn a_new_name_neither_clashes_elsewhere_nor_inherits_a_stale_marker() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh" } } }))
        .with(PRIVATE, servers(json!({ "old": { "disabled": true } })));
    other_project(&sandbox);
    sandbox.write(OTHER_SHARED, servers(json!({ "web": { "command": "env" } })));
    let window = sandbox.window();
    let clash = serde_json::from_value(rename_server(&window, "db", "web")).unwrap();
    assert_eq!(sandbox.refuses(clash), "name_taken_in");
    window.apply(rename_server(&window, "db", "old"));
    assert_eq!(loaded(&sandbox.report().servers.all), ["old"]);
}

#[test]
fn a_projects_own_server_is_renamed_without_touching_another_projects() {
    let sandbox = Sandbox::ready(json!({})).with(PRIVATE, servers(json!({ "db": { "command": "sh" } })));
    other_project(&sandbox);
    sandbox.write("~/other/.fermi/permissions.json", denial("mcp__db__drop"));
    sandbox.write("project/.fermi/permissions.json", denial("mcp__db__drop"));
    let window = sandbox.window();
    window.apply(rename_server(&window, "db", "store"));
    assert_eq!(denied(&sandbox.report()), ["mcp__store__drop"]);
    assert_eq!(denied(&there(&sandbox)), ["mcp__db__drop"]);
}

#[test]
fn a_broken_file_elsewhere_is_named_and_left_alone() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh" } } }));
    other_project(&sandbox);
    let broken = r#"{"mcp_servers": {"db": {"disabled": true},}}"#;
    sandbox.write(OTHER_SHARED, broken);
    let window = sandbox.window();
    assert!(
        cautions(&window.propose(rename_server(&window, "db", "store"))).contains(&"effect.reference_stays")
    );
    window.apply(rename_server(&window, "db", "store"));
    assert_eq!(sandbox.read(OTHER_SHARED), broken);
}

#[test]
fn a_renamed_hook_or_skill_stays_off_in_a_project_that_is_not_open_and_a_deleted_one_leaves_nothing() {
    let sandbox = Sandbox::ready(json!({}))
        .with("~/.fermi/hooks/guard/hook.json", hook_text(json!({})))
        .with("~/.fermi/skills/tool/SKILL.md", skill_text("tool"));
    let store = other_project(&sandbox);
    let marker = format!("{store}/.fermi/hooks/guard/hook.json");
    sandbox.write(&marker, hook_text(json!({ "command": "true", "disabled": true })));
    sandbox.write(OTHER_SHARED, json!({ "disabled_skills": ["tool"] }).to_string());
    let window = sandbox.window();

    let id = sandbox.file_id("~/.fermi/hooks/guard/hook.json");
    let was = window.get("hooks")[0][0]["details"]["form"].take();
    let mut now = was.clone();
    now["name"] = "warden".into();
    window.apply(json!({ "of": "hook", "do": "save", "id": id, "was": was, "now": now }));
    let skill = sandbox.file_id("~/.fermi/skills/tool/SKILL.md");
    let was = window.call("skill", json!({ "id": skill }));
    let mut now = was.clone();
    now["name"] = "better".into();
    window.apply(json!({ "of": "skill", "do": "save", "id": skill, "was": was, "now": now }));
    let (here, away) = (sandbox.report(), there(&sandbox));
    assert_eq!([loaded(&here.hooks.all), loaded(&here.skills.all)], [["warden"], ["better"]]);
    assert!(loaded(&away.hooks.all).is_empty() && loaded(&away.skills.all).is_empty());

    window.apply(delete_folder("hooks", id));
    window.apply(delete_folder("skills", sandbox.file_id("~/.fermi/skills/better/SKILL.md")));
    assert!(!sandbox.exists(&marker));
    assert_eq!(sandbox.json(OTHER_SHARED), json!({ "disabled_skills": [] }));
}

#[test]
fn an_agents_folder_and_pins_follow_its_name_and_go_with_it() {
    let pin = json!({ "provider": "anthropic", "model_id": "claude-haiku-4-5" });
    let sandbox = Sandbox::ready(json!({})).with("~/.fermi/agent_templates/writer/agent.yaml", AGENT);
    other_project(&sandbox);
    sandbox.write(OTHER_SHARED, json!({ "agent_models": { "writer": pin } }).to_string());
    let (window, before) = (sandbox.window(), sandbox.fermi_files());
    let id = sandbox.file_id("~/.fermi/agent_templates/writer/agent.yaml");
    let was = window.call("agent", json!({ "id": id }))["form"].take();
    let mut now = was.clone();
    now["agent"]["name"] = "author".into();
    let rename = json!({ "of": "agent", "do": "save", "id": id, "was": was, "now": now });
    window.undo(&window.apply(rename.clone()));
    assert!(sandbox.fermi_files() == before);

    window.apply(rename);
    assert!(!sandbox.exists("~/.fermi/agent_templates/writer"));
    assert_eq!(sandbox.json(OTHER_SHARED), json!({ "agent_models": { "author": pin } }));
    let delete = delete_folder("agents", sandbox.file_id("~/.fermi/agent_templates/author/agent.yaml"));
    assert!(cautions(&window.propose(delete.clone())).contains(&"effect.drops_pin"));
    window.apply(delete);
    assert_eq!(sandbox.json(OTHER_SHARED), json!({}));
}

#[test]
fn a_deleted_server_takes_its_markers_and_only_the_tokens_that_nothing_else_uses() {
    let names = ["MCP_OWN_TOKEN", "MCP_BOTH_TOKEN", "PASSED_TOKEN", "TAVILY_API_KEY", "REGION"];
    let env: Value = names.iter().map(|name| (*name, format!("${{{name}}}"))).collect();
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh", "env": env } } }))
        .with(PRIVATE, servers(json!({ "db": { "disabled": true } })));
    let lines = names.map(|name| format!("{name}=value-of-{}\n", name.to_lowercase())).concat();
    sandbox.write(ENV, sandbox.read(ENV) + &lines);
    other_project(&sandbox);
    let other =
        json!({ "command": "sh", "env": { "T": "${MCP_BOTH_TOKEN}" }, "env_allowlist": ["PASSED_*"] });
    sandbox.write(OTHER_SHARED, servers(json!({ "web": other })));
    let (window, before) = (sandbox.window(), sandbox.fermi_files());

    let question = window.propose(delete_server(&window, "db"));
    assert!(
        ["effect.drops_off_switch", "effect.deletes_token"]
            .iter()
            .all(|key| cautions(&question).contains(key))
    );
    let entry = window.apply(delete_server(&window, "db"));
    assert_eq!(names.map(|name| sandbox.read(ENV).contains(name)), [false, true, true, true, true]);
    assert_eq!(sandbox.json(PRIVATE), json!({}));
    window.undo(&entry);
    assert!(sandbox.fermi_files() == before);
}

#[test]
fn a_moved_skill_that_was_off_comes_on_nowhere() {
    let move_to = |sandbox: &Sandbox, to: &str| {
        let id = id_of(&sandbox.report().skills.all, "tool");
        sandbox.apply(change!("folder", "move", "kind": "skills", "id": id, "to": to));
        assert_eq!(
            json!(sandbox.report().skills.all.iter().find(|found| found.name == "tool").unwrap().layer),
            to
        );
        let reports = [there(sandbox), sandbox.report().elsewhere(None)];
        assert!(
            reports.iter().chain([&*sandbox.report()]).all(|report| loaded(&report.skills.all).is_empty())
        );
    };
    let off = json!({ "disabled_skills": ["tool"] });
    let sandbox = Sandbox::ready(off.clone()).with("~/.fermi/skills/tool/SKILL.md", skill_text("tool"));
    other_project(&sandbox);
    move_to(&sandbox, "project");

    let sandbox = Sandbox::ready(json!({}))
        .with(SHARED, off.to_string())
        .with("project/.fermi/skills/tool/SKILL.md", skill_text("tool"));
    other_project(&sandbox);
    sandbox.write(OTHER_SHARED, json!({ "disabled_skills": ["docx"] }).to_string());
    move_to(&sandbox, "global");
}

#[test]
fn a_guard_that_follows_a_rename_is_not_said_to_be_lost() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "db": { "command": "sh" } } }))
        .with("~/.fermi/permissions.json", denial("mcp__db__drop"))
        .with("~/.fermi/agent_templates/writer/agent.yaml", AGENT)
        .with(
            "~/.fermi/hooks/log/hook.json",
            hook_text(json!({ "matcher": { "toolNames": ["mcp__db__drop"], "agentIds": ["writer"] } })),
        );
    let store = other_project(&sandbox);
    sandbox.write(&format!("{store}/permissions.json"), denial("mcp__db__wipe"));
    let window = sandbox.window();
    let renamed = window.propose(rename_server(&window, "db", "store"));
    assert_eq!(cautions(&renamed), [""; 0], "{renamed}");
    let undone = window.call("undo", json!({ "id": renamed["entry"], "consent": no_consent() }));
    assert_eq!(cautions(&undone), [""; 0], "{undone}");

    let id = sandbox.file_id("~/.fermi/agent_templates/writer/agent.yaml");
    let was = window.call("agent", json!({ "id": id }))["form"].take();
    let mut now = was.clone();
    now["agent"]["name"] = "author".into();
    let renamed = window.propose(json!({ "of": "agent", "do": "save", "id": id, "was": was, "now": now }));
    assert_eq!(cautions(&renamed), [""; 0], "{renamed}");
}

#[test]
fn a_rename_takes_the_place_of_an_off_marker_in_its_own_layer() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": { "web": { "command": "env" } } }))
        .with(PRIVATE, servers(json!({ "db": { "command": "sh" }, "web": { "disabled": true } })))
        .with("~/.fermi/hooks/guard/hook.json", hook_text(json!({ "command": "env" })))
        .with(
            "private/.fermi/hooks/guard/hook.json",
            hook_text(json!({ "command": "true", "disabled": true })),
        )
        .with("private/.fermi/hooks/audit/hook.json", hook_text(json!({})));
    let window = sandbox.window();
    window.apply(rename_server(&window, "db", "web"));
    assert_eq!(sandbox.json(PRIVATE)["mcp_servers"], json!({ "web": { "command": "sh" } }));

    let id = sandbox.file_id("private/.fermi/hooks/audit/hook.json");
    let was = named(&window.get("hooks")[0], "audit")["details"]["form"].take();
    let mut now = was.clone();
    now["name"] = "guard".into();
    window.apply(json!({ "of": "hook", "do": "save", "id": id, "was": was, "now": now }));
    assert_eq!(loaded(&sandbox.report().hooks.all), ["guard"]);
    assert!(!sandbox.exists("private/.fermi/hooks/guard"));
}

#[test]
fn a_new_token_does_not_go_to_another_server_that_waits_for_its_name() {
    let waiting = json!({ "db": { "command": "other", "env": { "TOKEN": "${MCP_DB_TOKEN}" } } });
    let sandbox = Sandbox::ready(json!({})).with(OTHER_SHARED, servers(waiting));
    other_project(&sandbox);
    let window = sandbox.window();
    let entry = json!({ "command": "sh", "env": { "TOKEN": TOKEN } });
    window.apply(
        json!({ "of": "setting", "do": "set", "layer": "private", "key": "mcp_servers.db", "value": entry }),
    );
    let stored = sandbox.read(ENV);
    assert!(stored.contains(TOKEN) && !stored.contains("MCP_DB_TOKEN="), "{stored}");
}

#[test]
fn typing_the_token_that_a_server_waits_for_leaves_its_entry_alone() {
    let shared = servers(json!({ "db": { "command": "sh", "env": { "TOKEN": "${MCP_DB_TOKEN}" } } }));
    let sandbox = Sandbox::ready(json!({})).with(SHARED, &shared);
    let window = sandbox.window();
    let mut change = rename_server(&window, "db", "db");
    change["now"]["env"]["TOKEN"] = TOKEN.into();
    window.apply(change);
    assert_eq!(sandbox.read(SHARED), shared);
    assert!(sandbox.read(ENV).contains(&format!("MCP_DB_TOKEN={TOKEN}")));
}

const OTHER_AGENT: &str = "~/other/.fermi/agent_templates/scout/agent.yaml";

/// The other project's agent and Only me layer name `mine:old`. Gives the name of that layer's file.
fn naming_a_model_elsewhere() -> (Sandbox, String) {
    let models = json!([{ "id": "old", "context_length": 200_000 }]);
    let providers = json!({
        "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" },
        "mine": { "base_url": "https://llm.example/v1", "models": models },
    });
    let sandbox = Sandbox::ready(json!({ "providers": providers }))
        .with(OTHER_AGENT, format!("{AGENT}model: mine:old\n"));
    let private = format!("{}/.fermi/settings.json", other_project(&sandbox));
    let tier =
        json!({ "provider": "mine", "selection_key": "old", "model_id": "old", "thinking_level": "none" });
    sandbox
        .write(&private, json!({ "default_model": "mine:old", "model_tiers": { "low": tier } }).to_string());
    (sandbox, private)
}

fn remove_provider() -> Value {
    json!({ "of": "provider", "do": "remove", "id": "mine" })
}

#[test]
fn another_project_follows_a_removed_provider_or_a_corrected_model_and_starts_after_each_step() {
    for is_removed in [true, false] {
        let (sandbox, private) = naming_a_model_elsewhere();
        let (report, before) = (sandbox.report(), sandbox.fermi_files());
        let was = json!(report.providers.get("mine").unwrap().endpoint);
        let mut now = was.clone();
        now["models"][0]["id"] = "new".into();
        let correction = json!({ "of": "provider", "do": "save_endpoint", "id": "mine", "was": was, "now": now, "pasted": "" });
        let (change, heir) = if is_removed { (remove_provider(), "anthropic") } else { (correction, "mine") };

        let mut draft = draft_of(&report);
        serde_json::from_value::<changes::Change>(change.clone()).unwrap().plan(&mut draft).unwrap();
        assert_starts_after_each_step(&there(&sandbox).snapshot, &draft);

        let window = sandbox.window();
        assert!(!cautions(&window.propose(change.clone())).contains(&"effect.project_refers"));
        let entry = window.apply(change);
        assert!(!sandbox.read(&private).contains("old"));
        assert_eq!(sandbox.json(&private)["model_tiers"]["low"]["provider"], heir);
        assert_eq!(there(&sandbox).in_use.model.unwrap().provider, heir);
        let pin = if is_removed { "" } else { "model: mine:new\n" };
        assert_eq!(sandbox.read(OTHER_AGENT).replace('"', ""), format!("{AGENT}{pin}"));
        window.undo(&entry);
        assert!(sandbox.fermi_files() == before);
        assert_eq!(sandbox.read(OTHER_AGENT), format!("{AGENT}model: mine:old\n"));
    }
}

#[test]
fn another_projects_shared_settings_keep_naming_a_removed_provider_and_the_user_is_told() {
    let (sandbox, private) = naming_a_model_elsewhere();
    let shared = r#"{"default_model": "mine:old"}"#;
    sandbox.write(OTHER_SHARED, shared);
    let window = sandbox.window();
    assert!(cautions(&window.propose(remove_provider())).contains(&"effect.project_refers"));
    window.apply(remove_provider());
    assert_eq!(sandbox.read(OTHER_SHARED), shared);
    assert!(!sandbox.read(&private).contains("old"));
}

#[test]
#[cfg(unix)]
fn a_read_only_file_in_another_project_does_not_hold_up_removing_a_provider() {
    let (sandbox, private) = naming_a_model_elsewhere();
    sandbox.chmod(&private, 0o444);
    let window = sandbox.window();
    assert!(cautions(&window.propose(remove_provider())).contains(&"effect.reference_stays"));
    window.apply(remove_provider());
    assert_eq!(sandbox.read(OTHER_AGENT), AGENT);
}

#[test]
fn a_replaced_token_leaves_the_env_file_unless_another_project_uses_it() {
    let server = |token: &str| json!({ "command": "sh", "env": { "TOKEN": token } });
    let tokens = ["aaaa", "bbbb", "cccc"].map(|ending| format!("{TOKEN}{ending}"));
    let sandbox = Sandbox::ready(json!({}));
    let held = || tokens.each_ref().map(|token| sandbox.read(ENV).contains(token));
    sandbox.apply(set("global", "mcp_servers.x", server(&tokens[0])));
    sandbox.apply(set("global", "mcp_servers.x", server(&tokens[1])));
    assert_eq!(held(), [false, true, false]);

    other_project(&sandbox);
    sandbox.write(OTHER_SHARED, json!({ "mcp_servers": sandbox.json(SETTINGS)["mcp_servers"] }).to_string());
    sandbox.apply(set("global", "mcp_servers", json!({ "x": server(&tokens[2]) })));
    assert_eq!(held(), [false, true, true]);
    let report = sandbox.report();
    assert_eq!(report.servers.all[0].details.server.resolved_env(&report.variables)["TOKEN"], tokens[2]);
}

#[test]
fn a_change_says_when_undo_will_not_find_a_secret_again() {
    let server = json!({ "command": "sh", "args": ["--token", TOKEN] });
    let settings = json!({ "mcp_servers": { "plain": { "command": "sh" }, "one": server, "two": server } });
    let sandbox = Sandbox::ready(settings);
    for (name, says) in [("plain", false), ("one", false), ("two", true)] {
        let notes = sandbox.apply(unset("global", &format!("mcp_servers.{name}"))).notes;
        assert_eq!(notes.iter().any(|note| note.key == "effect.secret_not_kept"), says, "{name}");
    }
}

//! The checklist, through the window's calls, with servers, skills and projects for items.

use serde_json::{Value, json};

use crate::support::*;
use crate::window::*;

const STATE: &str = "~/.claude.json";
const TOKEN: &str = "ghp_marker000000000000000000000000000000";

fn checklist(window: &Window, tool: &str) -> Value {
    window.call("checklist", json!({ "source": { "from": "tool", "tool": tool } }))
}

fn lines(list: &Value) -> Vec<&Value> {
    list["groups"].as_array().unwrap().iter().flat_map(|group| group["lines"].as_array().unwrap()).collect()
}

#[track_caller]
fn line<'a>(list: &'a Value, name: &str) -> &'a Value {
    let found = lines(list).into_iter().find(|line| line["name"]["args"]["words"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {list:#}"))
}

fn taken(line: &Value) -> Value {
    json!({ "line": line["number"], "answers": {}, "replace": line["prospect"] == "clashes" })
}

fn take_ticked(window: &Window, list: &Value) -> Value {
    let ticked =
        lines(list).into_iter().filter(|line| line["prospect"] == "as_is" || line["prospect"] == "changed");
    window.agreeing("bring_in", json!({ "id": list["id"], "taken": ticked.map(taken).collect::<Vec<_>>() }))
}

fn server(word: &str) -> Value {
    json!({ "command": "sh", "args": [word] })
}

/// The user's own server and skill, a trusted project with both, and one that was never trusted.
fn claude_user() -> Sandbox {
    let home = Sandbox::ready(json!({}))
        .with("~/.claude/skills/notes/SKILL.md", skill_text("notes"))
        .with("~/shop/.claude/skills/deploy/SKILL.md", skill_text("deploy"))
        .with("~/shop/.mcp.json", json!({ "mcpServers": { "team": server("team") } }).to_string())
        .with("~/stranger/.claude/skills/odd/SKILL.md", skill_text("odd"));
    let path = |name: &str| home.path(name).display().to_string();
    let state = json!({
        "mcpServers": { "github": { "command": "sh", "env": { "GITHUB_TOKEN": TOKEN } } },
        "projects": {
            path("~/shop"): { "hasTrustDialogAccepted": true, "mcpServers": { "mine": server("mine") } },
            path("~/stranger"): { "hasTrustDialogAccepted": false },
            path("~/gone"): { "hasTrustDialogAccepted": true },
            home.home.display().to_string(): { "hasTrustDialogAccepted": true },
        },
    });
    home.with(STATE, state.to_string())
}

#[test]
fn one_change_reaches_projects_that_are_not_open_and_one_undo_takes_it_back() {
    let home = claude_user();
    let (window, before) = (home.window(), home.fermi_files());
    let list = checklist(&window, "claude-code");
    assert!(before == home.fermi_files());
    assert!(!list.to_string().contains("marker"));
    let projects: Vec<_> =
        list["groups"].as_array().unwrap().iter().map(|group| &group["project"]["name"]).collect();
    assert_eq!(json!(projects), json!([null, "shop", "stranger"]));
    assert_eq!(line(&list, "odd")["prospect"], "needs_answer");

    let outcome = take_ticked(&window, &list);
    let shop = home.report().elsewhere(Some(&home.path("~/shop")));
    let servers: Vec<_> = shop
        .servers
        .all
        .iter()
        .filter(|found| found.details.is_read)
        .map(|found| (found.name.as_str(), found.layer))
        .collect();
    use fermi::Layer::{Global, Private, Project};
    assert_eq!(servers, [("github", Global), ("mine", Private), ("team", Project)]);
    assert!(
        home.exists("~/.fermi/skills/notes/SKILL.md") && home.exists("~/shop/.fermi/skills/deploy/SKILL.md")
    );
    assert!(!home.exists("~/stranger/.fermi"));
    assert_eq!(home.holding(&home.path("~/.fermi"), TOKEN), [home.path(ENV)]);
    let known = window.get("projects").to_string();
    assert!(known.contains("\"shop\"") && !known.contains("stranger"));

    let again = checklist(&window, "claude-code");
    for name in ["github", "notes", "shop", "team", "mine", "deploy"] {
        assert_eq!(line(&again, name)["prospect"], "already_there", "{name}");
    }
    window.undo(&outcome["entry"]);
    assert!(before == home.fermi_files());
}

#[test]
fn a_server_whose_questions_were_answered_is_there_the_second_time() {
    let entry =
        json!({ "command": "sh", "args": ["--dir=/path/to/notes"], "env": { "API_KEY": "<your-key>" } });
    let home = Sandbox::ready(json!({})).with(STATE, json!({ "mcpServers": { "notes": entry } }).to_string());
    let window = home.window();
    let list = checklist(&window, "claude-code");
    let mut answered = taken(line(&list, "notes"));
    for ask in line(&list, "notes")["asks"].as_array().unwrap() {
        answered["answers"][ask["id"].as_str().unwrap()] =
            if ask["hidden"] == true { TOKEN } else { "/srv" }.into();
    }
    window.agreeing("bring_in", json!({ "id": list["id"], "taken": [answered] }));
    assert_eq!(line(&checklist(&window, "claude-code"), "notes")["prospect"], "already_there");

    home.write(STATE, home.read(STATE).replace("--dir", "--folder"));
    assert_eq!(line(&checklist(&window, "claude-code"), "notes")["prospect"], "clashes");
}

#[test]
fn with_no_project_open_what_comes_for_all_is_not_said_again_of_other_projects() {
    let home = claude_user();
    let window = Window::open(&home, &home.data(), None);
    let notes = take_ticked(&window, &checklist(&window, "claude-code"))["notes"].to_string();
    assert!(notes.contains("deploy") && !notes.contains("place.others"), "{notes}");
}

#[test]
fn nothing_is_written_before_the_preview() {
    let home = claude_user();
    let (window, before) = (home.window(), home.fermi_files());
    let list = checklist(&window, "claude-code");
    let call = json!({ "id": list["id"], "taken": [taken(line(&list, "notes"))], "consent": no_consent() });
    assert_eq!(window.call("bring_in", call)["status"], "proposed");
    assert!(before == home.fermi_files());
}

#[test]
fn a_clash_is_shown_side_by_side_and_replaced_only_when_ticked() {
    let own = skill_text("notes").replace("well", "my way");
    let home = claude_user().with("~/.fermi/skills/older-name/SKILL.md", &own);
    let window = home.window();
    let list = checklist(&window, "claude-code");
    let notes = line(&list, "notes");
    assert_eq!(notes["prospect"], "clashes");
    let text =
        window.call("checklist_text", json!({ "id": list["id"], "line": notes["number"] })).to_string();
    assert!(text.contains("way") && text.contains("well"), "{text}");

    take_ticked(&window, &list);
    assert_eq!(home.read("~/.fermi/skills/older-name/SKILL.md"), own);
    window.agreeing("bring_in", json!({ "id": list["id"], "taken": [taken(notes)] }));
    assert_eq!(home.read("~/.fermi/skills/older-name/SKILL.md"), skill_text("notes"));
    assert!(!home.exists("~/.fermi/skills/notes"));
}

#[test]
fn a_setting_is_compared_in_the_words_of_its_control() {
    let claude = json!({ "permissions": { "defaultMode": "bypassPermissions" } }).to_string();
    for (own, shown) in [(json!("read_only"), "Ask first"), (json!("sometimes"), "sometimes")] {
        let home = Sandbox::ready(json!({ "permission_mode": own })).with("~/.claude/settings.json", &claude);
        let window = home.window();
        let list = checklist(&window, "claude-code");
        let clash = lines(&list).into_iter().find(|line| line["prospect"] == "clashes").unwrap();
        let text = window.call("checklist_text", json!({ "id": list["id"], "line": clash["number"] }));
        let words = text[0]["sides"][0]["words"].as_array().unwrap();
        assert_eq!(words.iter().map(|run| run["text"].as_str().unwrap()).collect::<String>(), shown);
    }
}

#[test]
fn what_appeared_since_the_list_was_made_is_not_overwritten() {
    let home = claude_user();
    let window = home.window();
    let list = checklist(&window, "claude-code");
    let own = skill_text("notes").replace("well", "my way");
    home.write("~/.fermi/skills/notes/SKILL.md", &own);
    assert!(cautions(&take_ticked(&window, &list)).contains(&"bring.left_out"));
    assert_eq!(home.read("~/.fermi/skills/notes/SKILL.md"), own);
    assert!(home.json(SETTINGS)["mcp_servers"]["github"].is_object());
}

#[test]
fn a_project_that_cannot_be_written_does_not_hold_up_the_rest() {
    let home = claude_user().with("~/shop/.fermi/settings.json", "{ broken");
    let window = home.window();
    let outcome = take_ticked(&window, &checklist(&window, "claude-code"));
    assert!(cautions(&outcome).contains(&"bring.left_out"));
    assert_eq!(home.read("~/shop/.fermi/settings.json"), "{ broken");
    assert!(home.exists("~/shop/.fermi/skills/deploy/SKILL.md") && home.exists("~/.fermi/skills/notes"));
}

#[test]
fn a_secret_that_would_be_shared_stops_only_its_own_item() {
    let leaky = json!({ "mcpServers": { "team": { "command": "sh", "args": ["run", TOKEN] } } });
    let home = claude_user().with("~/shop/.mcp.json", leaky.to_string());
    let window = home.window();
    let list = checklist(&window, "claude-code");
    assert_eq!(line(&list, "team")["prospect"], "impossible");
    take_ticked(&window, &list);
    assert!(home.holding(&home.path("~/shop/.fermi"), TOKEN).is_empty());
    assert!(home.exists("~/shop/.fermi/skills/deploy/SKILL.md"));
}

#[test]
fn two_items_of_one_name_do_not_overwrite_each_other() {
    let home = Sandbox::ready(json!({}))
        .with("~/.agents/skills/notes/SKILL.md", skill_text("notes"))
        .with("~/.codex/skills/notes/SKILL.md", skill_text("notes").replace("well", "otherwise"));
    let window = home.window();
    let list = checklist(&window, "codex");
    let prospects: Vec<_> = lines(&list).iter().map(|line| &line["prospect"]).collect();
    assert_eq!(prospects, ["as_is", "needs_answer"]);
    let both: Vec<_> = lines(&list).into_iter().map(taken).collect();
    let outcome = window.agreeing("bring_in", json!({ "id": list["id"], "taken": both }));
    assert_eq!(cautions(&outcome), ["bring.left_out"]);
    assert_eq!(home.read("~/.fermi/skills/notes/SKILL.md"), skill_text("notes"));
}

#[test]
fn a_broken_state_file_is_named_and_the_rest_is_offered() {
    let home = claude_user().with(STATE, "{\"mcpServers\": {");
    let list = checklist(&home.window(), "claude-code");
    assert_eq!(line(&list, ".claude.json")["warnings"][0]["key"], "error.bad_source");
    assert_eq!(line(&list, "notes")["prospect"], "as_is");
}

#[test]
fn a_project_cannot_offer_the_users_own_files_through_a_link() {
    let home = claude_user().with("~/private/SKILL.md", skill_text("diary"));
    home.link("~/shop/.claude/skills/linked", "~/private");
    let list = checklist(&home.window(), "claude-code");
    assert!(!list.to_string().contains("diary"));
    assert!(
        lines(&list)
            .iter()
            .all(|line| line["name"]["args"]["words"] != "linked" || line["prospect"] == "impossible")
    );
}

#[test]
fn the_offer_stays_until_it_is_taken_or_declined() {
    for is_taken in [true, false] {
        let home = claude_user();
        let window = home.window();
        let list = checklist(&window, "claude-code");
        assert_eq!(window.get("frame")["offers_moving"], true);
        if is_taken {
            take_ticked(&window, &list);
        } else {
            window.get("decline_moving");
        }
        assert_eq!(home.window().get("frame")["offers_moving"], false);
    }
}

#[test]
fn neither_a_line_nor_its_details_show_a_secret_and_a_hidden_default_is_still_used() {
    let entry = json!({
        "command": "sh",
        "args": ["--password", "plainmarker"],
        "env": { "GITHUB_TOKEN": format!("${{GH_TOKEN:-{TOKEN}}}") },
    });
    let hook =
        json!({ "type": "command", "command": "sh", "args": ["-c", "exit 2", "--password", "hookmarker"] });
    let home =
        Sandbox::ready(json!({})).with(STATE, json!({ "mcpServers": { "github": entry } }).to_string()).with(
            "~/.claude/settings.json",
            json!({ "hooks": { "PreToolUse": [{ "hooks": [hook] }] } }).to_string(),
        );
    let window = home.window();
    let list = checklist(&window, "claude-code");
    let details =
        |line: &Value| window.call("checklist_text", json!({ "id": list["id"], "line": line["number"] }));
    let shown = json!([list, lines(&list).into_iter().map(details).collect::<Vec<_>>()]).to_string();
    assert!(!shown.contains("marker"), "{shown}");
    assert!(
        shown.contains("exit 2") && !shown.contains("spawnSync"),
        "our own script is not the hook's text"
    );

    let github = line(&list, "github");
    let mut untouched = taken(github);
    untouched["answers"]["GH_TOKEN"] = github["asks"][0]["default"].clone();
    window.agreeing("bring_in", json!({ "id": list["id"], "taken": [untouched] }));
    assert!(home.read("~/.fermi/.env").contains(TOKEN));
}

#[test]
fn a_server_that_any_of_claudes_settings_turn_down_starts_unticked() {
    for file in
        ["~/.claude/settings.json", "~/shop/.claude/settings.json", "~/shop/.claude/settings.local.json"]
    {
        let home = claude_user().with(file, json!({ "disabledMcpjsonServers": ["team"] }).to_string());
        let list = checklist(&home.window(), "claude-code");
        assert_eq!(line(&list, "team")["warnings"][0]["key"], "bring.off_there", "{file}");
        assert_eq!(line(&list, "mine")["prospect"], "as_is");
    }
}

#[test]
fn only_the_users_own_rules_for_a_trusted_project_start_ticked() {
    let allowing = |tool: &str| json!({ "permissions": { "allow": [tool] } }).to_string();
    let home = claude_user()
        .with("~/shop/.claude/settings.local.json", allowing("Write"))
        .with("~/shop/.claude/settings.json", allowing("WebFetch"))
        .with("~/stranger/.claude/settings.local.json", allowing("Grep"));
    let list = checklist(&home.window(), "claude-code");
    let is_doubted = |tool: &str| {
        let rule = lines(&list).into_iter().find(|line| line["name"]["args"]["rule"] == tool).unwrap();
        rule["warnings"].to_string().contains("guard.allows_more")
    };
    assert_eq!(["Write", "WebFetch", "Grep"].map(is_doubted), [false, true, true]);
}

#[test]
fn a_fault_in_a_tools_file_is_placed_on_its_own_line() {
    let home = claude_user().with(STATE, "\u{feff}\n\n{\"mcpServers\": ?}");
    let list = checklist(&home.window(), "claude-code");
    let listed = imports::mcp::sources::read(&home.report(), &home.path(STATE)).err().unwrap();
    for fault in [&line(&list, ".claude.json")["warnings"][0], &json!(listed.message)] {
        assert_eq!(fault["args"]["line"].to_string().trim_matches('"'), "3");
    }
}

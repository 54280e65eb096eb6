//! The Compare page's handlers.

use base::{Language, Text};
use serde_json::{Value, json};

use crate::differences::{agent, differing, hook, listed, rules, usual};
use crate::support::*;
use crate::window::{Window, cautions, no_consent, skill_text};

fn english(text: &Value) -> String {
    serde_json::from_value::<Text>(text.clone()).unwrap().render(Language::English)
}

fn rows(window: &Window) -> Vec<Value> {
    window.get("differences")["rows"].as_array().unwrap().clone()
}

fn row(window: &Window, name: &str) -> Value {
    rows(window).into_iter().find(|row| row["difference"]["name"] == name).unwrap()
}

fn details(window: &Window, kind: &str, name: &str) -> Value {
    window.call("difference_details", json!({ "kind": kind, "name": name }))
}

fn action(kind: &str, name: &str, action: &str) -> Value {
    json!({ "of": "difference", "kind": kind, "name": name, "action": action })
}

/// Each line as its two sides, with the words that differ in brackets.
fn drawn(lines: &Value) -> Vec<String> {
    let side = |side: &Value| -> String {
        let words = side["words"].as_array().into_iter().flatten();
        let shown = |words: &Value| match (words["text"].as_str().unwrap(), words["differs"] == true) {
            (text, true) => format!("[{text}]"),
            (text, false) => text.to_owned(),
        };
        words.map(shown).collect::<String>().trim().to_owned()
    };
    let differing = lines.as_array().unwrap().iter().filter(|line| line["differs"] == true);
    differing.map(|line| format!("{} | {}", side(&line["sides"][0]), side(&line["sides"][1]))).collect()
}

#[test]
fn the_list_is_summed_up_and_what_runs_or_allows_more_stands_out() {
    let sandbox = differing("project");
    let window = sandbox.window();
    assert_eq!(
        english(&window.get("differences")["summary"]),
        "project differs from your usual setup in 3 settings, 4 MCP servers, 4 skills, 3 hooks, 2 agents, 1 prompt, \
         2 permission rules and its memory. 8 of these run or allow more."
    );
    let alerted = rows(&window).into_iter().filter(|row| !row["alert"].is_null());
    let mut alerted: Vec<String> =
        alerted.map(|row| row["difference"]["name"].as_str().unwrap().into()).collect();
    alerted.sort();
    assert_eq!(
        alerted,
        ["allow bash git push", "db", "guard", "idle", "lint", "new", "notify", "permission_mode"]
    );
    let sides = |name| [0, 1].map(|side| english(&row(&window, name)["sides"][side]["words"]));
    assert_eq!(sides("db"), ["sh staging", "sh production"]);
    assert_eq!(sides("review"), ["In use", "Replaced, 2 lines differ"]);
    assert_eq!(row(&window, "permission_mode")["sides"][0]["layer"], "bundled");

    sandbox.write("project/AGENTS.md", "");
    window.app.catch_up();
    assert!(!english(&window.get("differences")["summary"]).contains("memory"));
}

#[test]
fn a_row_opens_to_the_words_that_differ_file_by_file() {
    let sandbox = differing("project")
        .with("~/.fermi/skills/review/zh.md", "回答要简洁\n")
        .with("project/.fermi/skills/review/zh.md", "回答要详细\n")
        .with("project/.fermi/skills/review/logo.png", [0, 159, 146]);
    let opened = details(&sandbox.window(), "skill", "review");
    let file = |name: &str| {
        let is_named = |file: &&Value| file["name"].as_str().unwrap().ends_with(name);
        opened["files"].as_array().unwrap().iter().find(is_named).unwrap()
    };
    assert_eq!(drawn(&file("SKILL.md")["lines"]), ["Do it [well]. | Do it [fast]."]);
    assert_eq!(drawn(&file("style.md")["lines"]), ["Be kind. | "]);
    assert_eq!(drawn(&file("zh.md")["lines"]), ["回答要[简洁] | 回答要[详细]"]);
    assert_eq!(file("logo.png")["withheld"]["key"], "compare.not_text");
}

#[test]
fn secrets_show_only_as_the_same_or_different() {
    let server = |token: &str| {
        let env =
            json!({ "API_TOKEN": format!("marker-{token}-{token}"), "DB_PASSWORD": "marker-same-same-q9q9" });
        json!({ "mcp_servers": { "db": { "command": "sh", "args": ["--api-key", format!("marker-flag-{token}")], "env": env } } })
    };
    let key = |ending: &str| {
        format!("{}Use sk-ant-marker111111111111111111111111-{ending} here.\n", skill_text("review"))
    };
    let sandbox = Sandbox::ready(server("x7x7"))
        .with(SHARED, format!("{:#}", server("z8z8")))
        .with("~/.fermi/skills/review/SKILL.md", key("x7x7"))
        .with("project/.fermi/skills/review/SKILL.md", key("z8z8"))
        .with("project/.fermi/skills/review/.env", "PLAIN=marker\n");
    let window = sandbox.window();
    let (server, skill) = (details(&window, "server", "db"), details(&window, "skill", "review"));
    let field = |field: &Value| format!("{} {}", english(&field["label"]), field["differs"]);
    assert_eq!(
        server["fields"].as_array().unwrap().iter().map(field).collect::<Vec<_>>(),
        ["Command true", "Variable API_TOKEN true", "Variable DB_PASSWORD false"]
    );
    assert_eq!(row(&window, "db")["sides"][1]["words"]["key"], "compare.other_fields");
    assert_eq!(drawn(&skill["files"][1]["lines"]), ["Use [‹••••›] here. | Use [‹••••›] here."]);
    let texts = window.call("layer_texts", json!({ "layers": ["global", "project"], "followed": [] }));
    let all = json!([server, skill, texts, window.get("differences"), window.get("matrix")]).to_string();
    for part in ["marker", "x7x7", "z8z8", "q9q9"] {
        assert!(!all.contains(part), "{part} in {all}");
    }
}

#[cfg(unix)]
#[test]
fn text_behind_a_link_out_of_the_project_is_not_shown() {
    let sandbox = usual().with("~/diary/SKILL.md", skill_text("review") + "Dear diary\n");
    sandbox.link("project/AGENTS.md", "~/diary/SKILL.md");
    sandbox.link("project/.fermi/skills/review", "~/diary");
    sandbox.link(SHARED, "~/diary/SKILL.md");
    let nosy =
        agent("nosy", "x").replace("system_prompt: x", "system_prompt_file: ../../../../home/diary/SKILL.md");
    sandbox.write("project/.fermi/agent_templates/nosy/agent.yaml", nosy);
    let window = sandbox.window();
    for (kind, name) in [("memory", "AGENTS.md"), ("skill", "review"), ("agent", "nosy")] {
        let opened = details(&window, kind, name).to_string();
        assert!(opened.contains("compare.behind_link") && !opened.contains("Dear"), "{opened}");
        assert!(!row(&window, name)["actions"].to_string().contains("make_global"));
    }
    let texts = |followed: Value| {
        window
            .call("layer_texts", json!({ "layers": ["global", "project"], "followed": followed }))
            .to_string()
    };
    assert!(!texts(json!([])).contains("Dear") && texts(json!([sandbox.file_id(SHARED)])).contains("Dear"));
}

#[test]
fn each_offered_action_does_what_it_says_and_can_be_undone() {
    for (layer, other) in [("private", "project"), ("project", "private")] {
        let sandbox = differing(layer);
        let (window, before, files) = (sandbox.window(), listed(&sandbox), sandbox.fermi_files());
        let here = sandbox.report();
        let read = |report: &fermi::Report| fermi::differences::between(&here, report);
        // A report reads some files only when they are compared, which must be before they change.
        for file in fermi::differences::items(&here).values().flat_map(|item| item.files(&here).into_values())
        {
            here.snapshot.disk.bytes(&file).unwrap();
        }
        for row in rows(&window) {
            let [kind, name] = ["kind", "name"].map(|field| row["difference"][field].as_str().unwrap());
            let is_it = |line: &String| line.starts_with(&format!("{kind} {name} "));
            let offered = row["actions"].as_array().unwrap();
            assert!(offered.len() >= 2, "{name}");
            for chosen in offered.iter().map(|chosen| chosen.as_str().unwrap()) {
                let entry = window.apply(action(kind, name, chosen));
                let moved = |line: &String| match is_it(line) {
                    true if chosen.starts_with("move") => Some(line.replace(layer, other)),
                    true => None,
                    false => Some(line.clone()),
                };
                let expected: Vec<String> = before.iter().filter_map(moved).collect();
                assert_eq!(listed(&sandbox), expected, "{chosen} {name}");
                if kind != "memory" {
                    let changed: Vec<String> =
                        read(&sandbox.report()).into_iter().map(|own| own.name).collect();
                    assert_eq!(
                        changed,
                        Vec::from_iter((chosen == "use_global").then_some(name)),
                        "{chosen} {name}"
                    );
                }
                window.undo(&entry);
                assert!(sandbox.fermi_files() == files, "undoing {chosen} {name}");
            }
        }
    }
}

#[test]
fn only_what_fermi_supports_is_offered() {
    let sandbox = differing("project")
        .with("project/.fermi/agent_templates/worker/agent.yaml", agent("worker", "Work."));
    let window = sandbox.window();
    let offered = |name| row(&window, name)["actions"].take();
    assert_eq!(offered("db"), json!(["use_global", "make_global", "move_to_private"]));
    assert_eq!(offered("worker"), json!(["use_global"]));
    for name in ["writer", "oneshot", "AGENTS.md", "docx"] {
        assert_eq!(offered(name), json!(["use_global", "make_global"]), "{name}");
    }
    let change = action("agent", "writer", "move_to_private");
    assert_eq!(
        window.refusal("apply", json!({ "change": change, "consent": no_consent() })),
        "error.item_gone"
    );
}

#[test]
fn making_it_global_keeps_what_was_not_named() {
    let sandbox = differing("project");
    let window = sandbox.window();
    window.apply(action("server", "docs", "make_global"));
    assert_eq!(sandbox.json(SETTINGS)["mcp_servers"]["docs"], json!({ "command": "sh", "disabled": true }));
    window.apply(action("memory", "AGENTS.md", "make_global"));
    assert_eq!(sandbox.read("~/.fermi/AGENTS.md"), "Be brief.\n\nUse pnpm.\n");
    for (kind, name) in [("server", "db"), ("skill", "review")] {
        assert!(cautions(&window.propose(action(kind, name, "make_global"))).contains(&"effect.drops_own"));
    }
}

#[test]
fn an_action_reaches_both_of_the_projects_layers() {
    for chosen in ["use_global", "make_global", "move_to_private"] {
        let own = |budget: u8| json!({ "context_budget_percent": budget, "disabled_skills": [] }).to_string();
        let sandbox = usual()
            .with(PRIVATE, own(40))
            .with(SHARED, own(50))
            .with("private/.fermi/skills/review/SKILL.md", skill_text("review") + "Mine.")
            .with("project/.fermi/skills/review/SKILL.md", skill_text("review") + "Ours.")
            .with("project/.fermi/permissions.json", rules(&[("allow", "ls"), ("allow", "ls")]));
        let window = sandbox.window();
        let names = [
            ("setting", "context_budget_percent"),
            ("skill", "pptx"),
            ("skill", "review"),
            ("rule", "allow bash ls"),
        ];
        for (kind, name) in names {
            window.apply(action(kind, name, chosen));
        }
        let left = listed(&sandbox);
        assert_eq!(left.len(), if chosen == "move_to_private" { 4 } else { 0 }, "{chosen} {left:?}");
        assert!(left.iter().all(|line| line.ends_with(" private")));
        assert_eq!(
            sandbox.effective()["context_budget_percent"],
            if chosen == "use_global" { 100 } else { 50 }
        );
    }
}

/// Denials of `rm`, each for the tool that is named.
fn denials(tools: &[&str]) -> String {
    let rule = |(index, tool): (usize, &&str)| json!({ "id": format!("p_{index:08}"), "type": "tool_pattern", "action": "deny", "tool": tool, "pattern": "rm" });
    json!({ "version": 1, "rules": tools.iter().enumerate().map(rule).collect::<Value>() }).to_string()
}

#[test]
fn a_denial_and_its_background_twin_are_one_row_and_go_together() {
    const PAIR: [&str; 2] = ["bash", "bash_background"];
    let files = ["~/.fermi/permissions.json", "private/permissions.json", "project/.fermi/permissions.json"];
    for (chosen, expected) in
        [("use_global", [0, 0, 0]), ("make_global", [2, 0, 0]), ("move_to_project", [0, 0, 2])]
    {
        let sandbox = Sandbox::ready(json!({}))
            .with(files[0], denials(&[]))
            .with(files[1], denials(&PAIR))
            .with(files[2], denials(&["bash_background"]));
        let window = sandbox.window();
        assert_eq!(listed(&sandbox), ["rule deny bash rm added private"]);
        let change = action("rule", "deny bash rm", chosen);
        let revokes = cautions(&window.propose(change.clone())).contains(&"effect.revokes");
        assert_eq!(revokes, chosen == "use_global");
        window.apply(change);
        assert_eq!(
            files.map(|file| sandbox.json(file)["rules"].as_array().unwrap().len()),
            expected,
            "{chosen}"
        );
    }

    // A twin that differs by itself is still told.
    let sandbox = Sandbox::ready(json!({})).with(files[0], denials(&["bash"])).with(files[2], denials(&PAIR));
    assert_eq!(listed(&sandbox), ["rule deny bash_background rm added project"]);
}

#[test]
fn making_one_prompt_global_warns_that_the_others_go_unread() {
    let sandbox = differing("project").with("project/prompts/sub-agent/persistent.md", "Again.\n");
    let (window, change) = (sandbox.window(), action("prompt", "oneshot", "make_global"));
    let is_read = || listed(&sandbox).iter().any(|line| line.starts_with("prompt persistent"));
    assert!(is_read());
    assert!(cautions(&window.propose(change.clone())).contains(&"effect.hides_project_prompts"));
    window.apply(change);
    assert!(!is_read());
}

#[test]
fn a_variable_that_is_not_set_is_among_a_servers_fields() {
    let asking =
        json!({ "mcp_servers": { "db": { "command": "sh", "env": { "TOKEN": "${UNSET_TOKEN}" } } } });
    let sandbox = Sandbox::ready(json!({})).with(SHARED, asking.to_string());
    let field = &details(&sandbox.window(), "server", "db")["fields"][1];
    assert_eq!(
        [&field["label"], &field["sides"][1]].map(english),
        ["Variable TOKEN", "${UNSET_TOKEN} (not set)"]
    );
}

#[test]
fn a_rule_that_does_nothing_is_not_said_to_be_in_use() {
    let sandbox = Sandbox::ready(json!({}))
        .with("project/.fermi/permissions.json", rules(&[("allow", "ls"), ("deny", "ls")]));
    let window = sandbox.window();
    let words = |name| english(&row(&window, name)["sides"][1]["words"]);
    assert_eq!(
        ["allow bash ls", "deny bash ls"].map(words),
        ["No effect: a deny rule covers this.", "In use"]
    );
}

#[test]
fn the_same_notes_are_made_global_only_once() {
    let sandbox = usual().with("~/.fermi/AGENTS.md", "Never Use pnpm.\r\n");
    let window = sandbox.window();
    for _ in 0..2 {
        sandbox.write("project/AGENTS.md", "\u{feff}Use pnpm.\n");
        window.app.catch_up();
        window.apply(action("memory", "AGENTS.md", "make_global"));
        assert_eq!(sandbox.read("~/.fermi/AGENTS.md"), "Never Use pnpm.\r\n\r\nUse pnpm.\r\n");
        assert_eq!(listed(&sandbox), [""; 0]);
    }
}

#[test]
fn what_has_no_global_one_is_said_to_be_removed() {
    let sandbox = differing("project");
    let window = sandbox.window();
    let summary = |name| english(&window.propose(action("skill", name, "use_global"))["summary"]);
    assert_eq!(summary("migrate"), "Removed “migrate” from this project");
    assert_eq!(summary("review"), "“review” now follows All projects");
}

#[test]
fn rows_and_their_fields_agree_on_what_is_the_same() {
    let db =
        |tools: [&str; 2]| json!({ "mcp_servers": { "db": { "command": "sh", "sensitive_tools": tools } } });
    let slow = json!({ "event": "PreToolUse", "type": "command", "command": "false", "timeoutMs": 10_000 });
    let sandbox = Sandbox::ready(db(["drop", "write"]))
        .with(SHARED, db(["write", "drop"]).to_string())
        .with("~/.fermi/hooks/lint/hook.json", hook("true"))
        .with("project/.fermi/hooks/lint/hook.json", slow.to_string());
    assert_eq!(listed(&sandbox), ["hook lint changed project"]);
    let opened = details(&sandbox.window(), "hook", "lint");
    let differing = opened["fields"].as_array().unwrap().iter().filter(|field| field["differs"] == true);
    assert_eq!(differing.map(|field| english(&field["label"])).collect::<Vec<_>>(), ["Command"]);
}

#[test]
fn the_text_view_sets_lines_of_one_key_together() {
    let sandbox = Sandbox::empty()
        .with(SETTINGS, "{\n  \"a\": 1,\n  \"theme_mode\": \"dark\",\n  \"z\": 1\n}\n")
        .with(SHARED, "{\n\t// Ours\n\t\"theme_mode\": \"light\",\n\t\"z\": 1,\n\t\"zz\": 2\n}\n");
    let texts =
        sandbox.window().call("layer_texts", json!({ "layers": ["global", "project"], "followed": [] }));
    assert_eq!(
        drawn(&texts["lines"]),
        [
            r#""a": 1, | "#,
            " | // Ours",
            r#""theme_mode": "[dark]", | "theme_mode": "[light]","#,
            r#" | "zz": 2"#
        ]
    );
}

#[test]
fn other_projects_are_told_apart_and_stay_current() {
    let db = |host: &str| {
        json!({ "mcp_servers": { "db": { "command": "sh", "env": { "HOST": host } } } }).to_string()
    };
    let sandbox = usual()
        .with("~/one/.fermi/settings.json", db("staging"))
        .with("~/two/.fermi/settings.json", db("production"))
        .with("~/two/AGENTS.md", "Careful.");
    let window = sandbox.window();
    for name in ["~/one", "~/two"] {
        window.open_project(&sandbox.path(name));
    }
    window.open_project(&sandbox.project);
    let pair = ["~/one", "~/two"].map(|name| sandbox.file_id(name));
    let cells = || {
        let matrix = window.get("matrix");
        let row = |id: &String| {
            matrix["rows"].as_array().unwrap().iter().find(|row| row["project"]["id"] == *id).unwrap()
        };
        assert_eq!(pair.each_ref().map(|id| row(id)["has_other_files"] == true), [false, true]);
        pair.each_ref().map(|id| row(id)["overrides"]["mcp_servers.db"].clone())
    };
    let names = |rows: &Value, at: &str| -> Value {
        rows.as_array().unwrap().iter().map(|row| row.pointer(at).unwrap().clone()).collect()
    };
    let between = || names(&window.call("differences", json!({ "pair": pair }))["rows"], "/difference/name");
    let others = || names(&window.call("other_differences", json!({ "ids": [pair[1]] }))[0], "/name");
    assert_ne!(cells()[0], cells()[1]);
    assert_eq!((between(), others()), (json!(["db", "AGENTS.md"]), json!(["AGENTS.md"])));

    sandbox.write("~/two/.fermi/settings.json", db("staging"));
    sandbox.write("~/two/.fermi/skills/ship/SKILL.md", skill_text("ship"));
    assert_eq!(cells()[0], cells()[1]);
    assert_eq!((between(), others()), (json!(["ship", "AGENTS.md"]), json!(["ship", "AGENTS.md"])));
}

#[test]
fn memory_is_shown_with_the_projects_placeholders_filled_in() {
    let sandbox = usual().with("~/.fermi/AGENTS.md", "Work in {PROJECT_ROOT}, log to {SYSTEM_DATA}. {OTHER}");
    let store = sandbox.path("private/x");
    assert_eq!(
        sandbox.window().get("memory")["text"],
        format!(
            "## Global Memory\n\nWork in {}, log to {}. {{OTHER}}",
            sandbox.project.display(),
            store.parent().unwrap().display()
        )
    );
}

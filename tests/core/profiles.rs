//! Profiles: keeping them, applying them, and which of them a project matches.

use std::fs;
use std::sync::Arc;

use fermi::profiles::{Setup, Setups};
use fermi::{FileRef, slug};
use serde_json::{Value, json};

use crate::fuzz::rounds;
use crate::support::*;
use crate::window::{Window, cautions, no_consent, skill_text};

const FILE: &str = "~/.local/fermi-settings/profiles.json";
const SONNET: &str = "anthropic:claude-sonnet-4-6";

fn sandbox() -> Sandbox {
    let servers = json!({ "docs": { "command": "sh" }, "tracker": { "command": "env", "disabled": true } });
    Sandbox::ready(json!({ "mcp_servers": servers, "disabled_skills": ["pptx"] }))
        .with("~/.fermi/skills/review/SKILL.md", skill_text("review"))
}

fn cheap() -> Value {
    json!({
        "name": "Cheap", "model": { "name": SONNET }, "level": "low", "mode": "read_only",
        "servers": [{ "name": "docs", "on": false }, { "name": "tracker", "on": true }],
        "skills": [{ "name": "review", "on": false }, { "name": "pptx", "on": true }],
    })
}

/// Makes `~/code/NAME` a project that Fermi has run in, and gives its id.
fn known(sandbox: &Sandbox, name: &str) -> String {
    let path = sandbox.path(&format!("~/code/{name}"));
    fs::create_dir_all(&path).unwrap();
    let record = json!({ "original_path": path }).to_string();
    sandbox.write(&format!("~/.fermi/projects/{}/project.json", slug(&path)), record);
    FileRef::id_of(&path)
}

fn setup_in(sandbox: &Sandbox, name: &str) -> Setup {
    Setup::of(&sandbox.report().elsewhere(Some(&sandbox.path(&format!("~/code/{name}")))))
}

fn save(window: &Window, profile: Value) -> Value {
    window.call("save_profile", json!({ "profile": profile }))
}

fn request(id: &Value, to: Value) -> Value {
    json!({ "id": id, "to": to, "shared": false, "consent": no_consent() })
}

fn here(sandbox: &Sandbox) -> Value {
    json!([FileRef::id_of(&sandbox.project)])
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|one| one["name"].as_str().unwrap()).collect()
}

fn matched_in(window: &Window, project: &str) -> Value {
    let all = window.get("profile_matches");
    all["projects"].as_array().unwrap().iter().find(|row| row[0]["name"] == project).unwrap()[1].clone()
}

#[test]
fn the_present_state_matches_until_the_files_change() {
    let sandbox = sandbox();
    let (window, before) = (sandbox.window(), sandbox.fermi_files());
    assert_eq!(window.get("profiles_here"), Value::Null);
    let mut profile = window.get("profile_form")["profile"].take();
    assert_eq!(
        profile["servers"],
        json!([{ "name": "docs", "on": true }, { "name": "tracker", "on": false }])
    );
    profile["name"] = "Work".into();
    let id = save(&window, profile);
    assert_eq!(names(&sandbox.window().get("profiles_here")), ["Work"]);
    assert_eq!(window.call("apply_profile", request(&id, here(&sandbox)))["status"], "unchanged");
    assert!(before == sandbox.fermi_files());

    sandbox.write(SHARED, r#"{ "disabled_skills": [] }"#);
    window.app.catch_up();
    assert_eq!([window.get("profiles_here"), matched_in(&window, "project")], [json!([]), json!([])]);
    assert_eq!(names(&window.get("profile_matches")["usual"]), ["Work"]);
}

#[test]
fn several_projects_change_at_once_and_one_undo_takes_it_back() {
    let sandbox = sandbox();
    let ids = ["a", "b", "c"].map(|name| known(&sandbox, name));
    let (window, before, untouched) = (sandbox.window(), sandbox.fermi_files(), setup_in(&sandbox, "c"));
    let asked = request(&save(&window, cheap()), json!(ids[..2]));
    let outcome = window.agreeing("apply_profile", asked.clone());
    assert_eq!(outcome["summary"]["key"], "did.applied_profile");
    for name in ["a", "b"] {
        let store = slug(&sandbox.path(&format!("~/code/{name}")));
        assert_eq!(
            sandbox.json(&format!("~/.fermi/projects/{store}/.fermi/settings.json")),
            json!({
                "default_model": SONNET, "thinking_level": "low", "permission_mode": "read_only",
                "disabled_skills": ["review"],
                "mcp_servers": { "docs": { "disabled": true }, "tracker": { "command": "env" } },
            })
        );
        assert_eq!(names(&matched_in(&window, name)), ["Cheap"]);
    }
    assert_eq!((setup_in(&sandbox, "c"), matched_in(&window, "c")), (untouched, json!([])));
    assert_eq!(window.call("apply_profile", asked)["status"], "unchanged");
    window.undo(&outcome["entry"]);
    assert!(before == sandbox.fermi_files());
}

#[test]
fn all_projects_get_it_and_those_with_their_own_settings_are_named() {
    let sandbox = sandbox().with(PRIVATE, r#"{ "permission_mode": "reversible" }"#);
    known(&sandbox, "plain");
    let (window, private) = (sandbox.window(), sandbox.read(PRIVATE));
    let asked = request(&save(&window, cheap()), Value::Null);
    let outcome = window.agreeing("apply_profile", asked.clone());
    assert_eq!(outcome["notes"][0]["args"]["projects"]["args"]["words"], "project");
    let settings = sandbox.json(SETTINGS);
    assert_eq!([&settings["default_model"], &settings["thinking_level"]], [SONNET, "low"]);
    assert_eq!((names(&matched_in(&window, "plain")), sandbox.read(PRIVATE)), (vec!["Cheap"], private));
    assert_eq!(window.call("apply_profile", asked)["status"], "unchanged");
}

#[test]
fn a_level_that_the_model_lacks_becomes_the_nearest_and_is_said() {
    let sandbox = sandbox().with(PRIVATE, r#"{ "thinking_level": "high" }"#);
    let window = sandbox.window();
    let id = save(&window, json!({ "name": "Brief", "level": "minimal", "mode": "reversible" }));
    let outcome = window.agreeing("apply_profile", request(&id, here(&sandbox)));
    assert_eq!(sandbox.json(PRIVATE), json!({ "thinking_level": "low" }));
    assert_eq!(outcome["notes"][0]["key"], "profiles.lacking_in");
    assert_eq!(window.get("profiles_here")[0]["without"]["key"], "profiles.thinking");
}

#[test]
fn a_level_saved_in_fermi_gives_way_here_and_stays_elsewhere() {
    let sandbox = sandbox().with(SELECTION, r#"{ "thinking_level": "medium" }"#);
    let ids = ["a", "b", "c"].map(|name| known(&sandbox, name));
    let window = sandbox.window();
    window.agreeing("apply_profile", request(&save(&window, cheap()), json!(ids[..2])));
    assert_eq!(["a", "b", "c"].map(|name| setup_in(&sandbox, name).level), ["low", "low", "medium"]);
}

#[test]
fn shared_files_change_only_when_asked_to() {
    let shared = r#"{ "permission_mode": "reversible", "mcp_servers": { "docs": { "command": "ls" } } }"#;
    let sandbox = sandbox().with(SHARED, shared);
    let window = sandbox.window();
    let mut asked = request(&save(&window, cheap()), here(&sandbox));
    let proposal = window.call("apply_profile", asked.clone());
    assert!(proposal["cautions"].to_string().contains("profiles.outranked"));
    assert_eq!(
        window.agreeing("apply_profile", asked.clone())["summary"]["key"],
        "did.applied_profile_partly"
    );
    assert_eq!((sandbox.read(SHARED).as_str(), window.get("profiles_here")), (shared, json!([])));
    assert_eq!(sandbox.json(PRIVATE)["permission_mode"], Value::Null);
    let again = window.call("apply_profile", asked.clone());
    assert!(again["status"] == "unchanged" && again["notes"].to_string().contains("profiles.outranked"));

    asked["shared"] = true.into();
    assert!(cautions(&window.call("apply_profile", asked.clone())).contains(&"effect.shares"));
    window.agreeing("apply_profile", asked);
    assert_eq!(sandbox.json(SHARED)["mcp_servers"]["docs"], json!({ "command": "ls", "disabled": true }));
    assert_eq!(names(&window.get("profiles_here")), ["Cheap"]);
}

#[test]
fn a_freer_mode_asks_first_wherever_it_goes() {
    for (mode, power) in [("yolo", "power.yolo"), ("reversible", "power.mode")] {
        let sandbox = Sandbox::ready(json!({ "permission_mode": "read_only" }));
        let other = json!([known(&sandbox, "other")]);
        let (window, before) = (sandbox.window(), sandbox.fermi_files());
        let id = save(&window, json!({ "name": "Free", "mode": mode }));
        for to in [Value::Null, here(&sandbox), other] {
            let outcome = window.call("apply_profile", request(&id, to));
            assert!(outcome["cautions"].to_string().contains(power), "{outcome}");
            assert!(before == sandbox.fermi_files());
        }
    }
}

#[test]
fn what_is_gone_or_new_is_said_and_the_rest_is_applied() {
    let sandbox = sandbox();
    let window = sandbox.window();
    let servers = json!([{ "name": "removed", "on": true }, { "name": "docs", "on": false }]);
    let mut profile =
        json!({ "name": "Old", "model": { "name": "openai:gpt-5.4" }, "level": "low", "servers": servers });
    let id = save(&window, profile.clone());
    let card = window.get("profiles")["profiles"][0].take();
    assert_eq!(
        [0, 1].map(|index| &card["warnings"][index]["key"]),
        ["profiles.model_unusable", "profiles.lacking"]
    );
    assert_eq!(card["unlisted"]["args"]["parts"]["args"]["words"], "tracker");
    let asked = request(&id, here(&sandbox));
    assert_eq!(cautions(&window.call("apply_profile", asked.clone())), ["profiles.model_unusable"]);
    window.agreeing("apply_profile", asked);
    assert_eq!(sandbox.json(PRIVATE), json!({ "mcp_servers": { "docs": { "disabled": true } } }));
    assert_eq!(window.get("profiles_here"), json!([]));

    (profile["model"], profile["level"]) = (Value::Null, Value::Null);
    window.call("save_profile", json!({ "id": id, "profile": profile }));
    save(&window, json!({ "name": "Nothing here", "servers": [servers[0]] }));
    let matched = window.get("profiles_here");
    assert_eq!((names(&matched), &matched[0]["without"]["args"]["words"]), (vec!["Old"], &json!("removed")));
}

#[test]
fn a_project_that_is_gone_or_broken_is_passed_over_with_a_word() {
    let sandbox = sandbox().with(PRIVATE, "{ \"theme_mode\": ");
    let (gone, sound) = (known(&sandbox, "gone"), known(&sandbox, "sound"));
    fs::remove_dir(sandbox.path("~/code/gone")).unwrap();
    let window = sandbox.window();
    let id = save(&window, cheap());
    assert_eq!(window.refusal("apply_profile", request(&id, json!([gone]))), "error.no_folder");
    assert_eq!(window.refusal("apply_profile", request(&id, json!(["unknown"]))), "error.item_gone");
    let asked = request(&id, json!([gone, sound, here(&sandbox)[0]]));
    let said = window.call("apply_profile", asked.clone())["cautions"].to_string();
    assert!(said.contains("error.no_folder") && said.contains("error.broken_file"), "{said}");
    window.agreeing("apply_profile", asked);
    assert_eq!(names(&matched_in(&window, "sound")), ["Cheap"]);
    assert_eq!(sandbox.read(PRIVATE), "{ \"theme_mode\": ");
}

#[test]
fn a_profile_follows_renames_and_their_undoing() {
    let relay = json!({ "custom": true, "label": "Relay", "base_url": "http://127.0.0.1:9/v1", "api_key": "${ANTHROPIC_API_KEY}",
        "models": [{ "id": "smal", "context_length": 200000 }] });
    let sandbox = sandbox();
    let mut settings = sandbox.json(SETTINGS);
    (settings["providers"]["relay"], settings["default_model"]) = (relay, "relay:smal".into());
    sandbox.write(SETTINGS, settings.to_string());
    let window = sandbox.window();
    let mut profile = window.get("profile_form")["profile"].take();
    profile["name"] = "Work".into();
    let id = save(&window, profile);

    let report = sandbox.report();
    let (server, skill) = (id_of(&report.servers.all, "docs"), id_of(&report.skills.all, "review"));
    let rows = window.get("servers");
    let form = &rows.as_array().unwrap().iter().find(|row| row["name"] == "docs").unwrap()["details"]["form"];
    let was = window.call("skill", json!({ "id": skill }));
    let endpoint = json!(report.providers.get("relay").unwrap().endpoint);
    let (mut now, mut corrected) = (was.clone(), endpoint.clone());
    (now["name"], corrected["models"][0]["id"]) = ("audit".into(), "small".into());
    let entries = [
        json!({ "of": "server", "do": "save", "id": server, "name": "wiki", "was": form, "now": form }),
        json!({ "of": "skill", "do": "save", "id": skill, "was": was, "now": now }),
        json!({ "of": "provider", "do": "save_endpoint", "id": "relay", "was": endpoint, "now": corrected, "pasted": "" }),
    ]
    .map(|change| window.apply(change));

    let is_whole_with = |model: &str, server: &str, skill: &str| {
        let profile = window.call("profile_form", json!({ "id": id }))["profile"].take();
        assert_eq!(profile["model"]["name"], model);
        assert!(names(&profile["servers"]).contains(&server) && names(&profile["skills"]).contains(&skill));
        assert_eq!(window.get("profiles_here"), json!([{ "id": id, "name": "Work", "without": null }]));
        assert_eq!(window.get("profiles")["profiles"][0]["unlisted"], Value::Null);
    };
    is_whole_with("relay:small", "wiki", "audit");
    for entry in entries.iter().rev() {
        window.undo(entry);
    }
    is_whole_with("relay:smal", "docs", "review");
}

#[test]
fn names_are_unique_and_a_deleted_profile_comes_back() {
    let sandbox = sandbox();
    let window = sandbox.window();
    let named = |name: &str| json!({ "name": name, "mode": "read_only" });
    let (first, second) = (save(&window, named(" Client  A ")), save(&window, named("B")));
    for (id, profile, code) in [
        (Value::Null, named("client a"), "error.name_taken"),
        (second, named("Client A"), "error.name_taken"),
        (Value::Null, named(" \n"), "error.profile_name"),
        (Value::Null, json!({ "name": "Empty" }), "error.profile_empty"),
    ] {
        assert_eq!(window.refusal("save_profile", json!({ "id": id, "profile": profile })), code);
    }
    window.call("delete_profile", json!({ "id": first }));
    assert_eq!(names(&sandbox.window().get("profiles")["deleted"]), ["Client A"]);
    assert_eq!(window.refusal("apply_profile", request(&first, Value::Null)), "error.item_gone");
    save(&window, named("Client A"));
    window.call("restore_profile", json!({ "id": first }));
    assert_eq!(names(&window.get("profiles")["profiles"]), ["Client A 2", "B", "Client A"]);
}

#[test]
fn deleting_a_profile_makes_room_in_a_full_file() {
    let sandbox = sandbox();
    let window = sandbox.window();
    let third = |name| json!({ "name": name, "skills": [{ "name": "x".repeat(3 << 20), "on": true }] });
    let [first, second] = ["A", "B"].map(|name| save(&window, third(name)));
    assert_eq!(
        window.refusal("save_profile", json!({ "id": null, "profile": third("C") })),
        "error.too_large"
    );
    for id in [first, second] {
        window.call("delete_profile", json!({ "id": id }));
    }
    save(&window, third("C"));
    let all = window.get("profiles");
    assert_eq!([names(&all["profiles"]), names(&all["deleted"])], [["C"], ["B"]]);
}

#[test]
fn a_newer_or_damaged_file_is_never_written_over() {
    let sandbox = sandbox();
    let window = sandbox.window();
    for (text, code) in [
        (r#"{ "version": 2, "profiles": {} }"#, "error.profiles_newer"),
        (
            r#"{ "version": 1, "profiles": [{ "id": 1, "name": "A", "mode": "wild" }] }"#,
            "error.profiles_damaged",
        ),
        (r#"{ "version": 1, "profiles": [{ "id": 1, "na"#, "error.profiles_damaged"),
    ] {
        sandbox.write(FILE, text);
        let view = window.get("profiles");
        assert_eq!(
            (&view["fault"]["key"], view["can_set_aside"] == true),
            (&json!(code), code.ends_with("damaged"))
        );
        assert_eq!(window.refusal("save_profile", json!({ "profile": cheap() })), code);
        assert_eq!((window.get("profile_matches"), sandbox.read(FILE).as_str()), (Value::Null, text));
    }
    window.get("set_profiles_aside");
    save(&window, cheap());
    assert_eq!(sandbox.holding(&sandbox.data(), r#"[{ "id": 1, "na"#).len(), 1);
    assert_eq!(window.refusal("set_profiles_aside", json!({})), "error.problem_gone");
}

#[test]
fn a_file_saved_by_another_editor_keeps_what_we_do_not_know() {
    let text = "\u{feff}{\"version\": 1, \"note\": 1,\r\n\"profiles\": [{\"id\": 4, \"name\": \"A\", \"mode\": \"yolo\", \"colour\": \"red\"}]}\r\n";
    let sandbox = sandbox().with(FILE, text);
    sandbox.window().call("save_profile", json!({ "id": 4, "profile": { "name": "B", "level": "low" } }));
    let stored = sandbox.json(FILE);
    let profile = &stored["profiles"][0];
    assert_eq!(
        json!([stored["note"], profile["colour"], profile["name"], profile["mode"]]),
        json!([1, "red", "B", null])
    );
}

/// The short cut for many projects must say what a whole report says, and applying must reach what it claims.
#[test]
fn random_projects_match_as_their_reports_say_and_take_a_profile() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let sandbox = sandbox();
        let mut pick = |options: Value| options[random.usize(..options.as_array().unwrap().len())].clone();
        for file in [PRIVATE, SHARED] {
            let entries =
                json!([{ "disabled": true }, { "command": "ls" }, { "command": "ls", "disabled": true }]);
            let entry = pick(entries);
            let server = pick(json!(["docs", "tracker", "own"])).as_str().unwrap().to_owned();
            let mut settings = json!({
                "default_model": pick(json!([null, null, SONNET, "anthropic:claude-haiku-4-5", "gone:model"])),
                "thinking_level": pick(json!([null, null, "low", "max"])),
                "permission_mode": pick(json!([null, null, "yolo"])),
                "disabled_skills": pick(json!([null, null, [], ["review", "own"]])),
                "mcp_servers": pick(json!([null, { server: entry }])),
            });
            settings.as_object_mut().unwrap().retain(|_, value| !value.is_null());
            sandbox.write(file, settings.to_string());
        }
        for (file, text) in [
            ("project/.fermi/skills/own/SKILL.md", skill_text("own")),
            ("project/.env", "NAME=1\n".into()),
            (SELECTION, r#"{ "thinking_level": "medium" }"#.into()),
        ] {
            if random.bool() {
                sandbox.write(file, text);
            }
        }
        let (report, window) = (sandbox.report(), sandbox.window());
        let usual = report.elsewhere(None);
        assert_eq!(Setups::new(&usual).in_project(&Arc::default(), &sandbox.project), Setup::of(&report));

        let mut asked = request(&save(&window, cheap()), here(&sandbox));
        asked["shared"] = true.into();
        window.agreeing("apply_profile", asked.clone());
        assert_eq!(names(&window.get("profiles_here")), ["Cheap"]);
        assert_eq!(window.call("apply_profile", asked)["status"], "unchanged");
    }
}

#[test]
fn a_projects_own_key_or_main_agent_decides_its_model() {
    let providers = json!({ "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" }, "openai": { "api_key_env": "OPENAI_API_KEY" } });
    let agent = format!(
        "type: agent\nname: main\nsystem_prompt: Help.\ntool_tier: all\nmax_tool_rounds: 100\nmodel: {SONNET}\n"
    );
    for (file, text, named, model) in [
        ("project/.env", "OPENAI_API_KEY=sk-own\n", json!("openai:gpt-5.4"), "openai:gpt-5.4"),
        ("project/.fermi/agent_templates/main/agent.yaml", &agent, Value::Null, SONNET),
    ] {
        let sandbox =
            Sandbox::ready(json!({ "providers": providers, "default_model": named })).with(file, text);
        let window = sandbox.window();
        save(&window, json!({ "name": "Own", "model": { "name": model } }));
        assert_eq!(names(&matched_in(&window, "project")), ["Own"], "{file}");
        assert_eq!(window.get("profile_matches")["usual"], json!([]));
    }
}

#[test]
fn fuzz_a_file_of_profiles_is_either_added_to_or_left_alone() {
    const PIECES: [&str; 12] = [
        "",
        "\"",
        "{}",
        "[]",
        "null",
        "-1",
        "1e99",
        "\"docs\"",
        "\"夜\"",
        ",",
        "18446744073709551615",
        "\u{feff}",
    ];
    let sandbox = sandbox();
    let window = sandbox.window();
    let mut renamed = cheap();
    renamed["servers"][0] = json!({ "name": "wiki", "formerly": ["docs"], "on": false });
    save(&window, renamed);
    let seed = sandbox.read(FILE);
    rounds(300, |random| {
        let mut words: Vec<&str> =
            seed.split_inclusive([' ', ',', '\n']).filter(|word| *word != " ").collect();
        let place = random.usize(..words.len());
        words[place] =
            [PIECES[random.usize(..PIECES.len())], words[random.usize(..words.len())]][random.usize(..2)];
        let text = words.concat();
        sandbox.write(FILE, &text);
        let view = window.get("profiles");
        window.get("profile_matches");
        let saved = window.answer("save_profile", json!({ "profile": { "name": "New", "mode": "yolo" } }));
        if view["fault"].is_null() {
            assert_eq!(
                names(&window.get("profiles")["profiles"]),
                [names(&view["profiles"]), vec!["New"]].concat()
            );
        } else {
            assert!(saved.is_err() && sandbox.read(FILE) == text, "{text}");
        }
    });
}

#[test]
fn the_reports_made_for_each_project_do_not_search_for_secrets() {
    let server = json!({ "command": "sh", "env": { "API_TOKEN": KEY } });
    let report = Sandbox::ready(json!({ "mcp_servers": { "tool": server } })).report();
    let readers = fermi::report::Readers { servers: true, ..Default::default() };
    let partial = fermi::Report::resolve_with(report.snapshot.clone(), readers);
    let warns = |report: &fermi::Report| {
        report
            .problems
            .iter()
            .any(|problem| json!(problem.message).to_string().contains("problem.secret_in_settings"))
    };
    assert!(warns(&report) && !warns(&partial));
}

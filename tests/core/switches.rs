//! A switch acts on the chosen layer, both ways, and a list has one row for each item.

use serde_json::{Value, json};

use crate::support::*;
use crate::window::{Window, cautions};

const LAYERS: [&str; 3] = ["global", "private", "project"];
const FOLDERS: [&str; 3] = ["~/.fermi", "private/.fermi", "project/.fermi"];

/// What a layer says about the one server or hook.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Says {
    Nothing,
    On,
    Off,
    Marker,
}

/// Each way that three layers can name an item that one of them defines.
fn arrangements() -> Vec<[Says; 3]> {
    let all = [Says::Nothing, Says::On, Says::Off, Says::Marker];
    let every = (0..48).map(|index| [all[index % 3], all[index / 3 % 4], all[index / 12]]);
    every.filter(|layers| layers.iter().any(|says| matches!(says, Says::On | Says::Off))).collect()
}

fn arranged(kind: &str, layers: [Says; 3]) -> Sandbox {
    let sandbox = Sandbox::empty();
    for ((folder, layer), says) in FOLDERS.iter().zip(LAYERS).zip(layers) {
        let mut entry = match (says, kind) {
            (Says::Nothing, _) => continue,
            (Says::Marker, "server") => json!({ "disabled": true }),
            (Says::Marker, _) => json!({ "command": "true", "disabled": true }),
            _ => json!({ "command": "sh", "args": [layer], "disabled": says == Says::Off }),
        };
        if kind == "server" {
            sandbox.write(
                &format!("{folder}/settings.json"),
                json!({ "mcp_servers": { "a": entry } }).to_string(),
            );
        } else {
            (entry["event"], entry["type"]) = ("Stop".into(), "command".into());
            sandbox.write(&format!("{folder}/hooks/a/hook.json"), entry.to_string());
        }
    }
    sandbox
}

fn only_row(window: &Window, kind: &str) -> Value {
    let mut rows = if kind == "server" { window.get("servers") } else { window.get("hooks")[0].take() };
    assert_eq!(rows.as_array().unwrap().len(), 1, "{rows}");
    rows[0].take()
}

/// The arguments of what Fermi would run, by a fresh load.
fn running(sandbox: &Sandbox) -> Vec<String> {
    let report = sandbox.report();
    let servers = report.servers.active().flat_map(|found| &found.details.server.args);
    servers.chain(report.hooks.active().flat_map(|found| &found.details.hook.args)).cloned().collect()
}

fn switch(kind: &str, row: &Value, layer: &str, on: bool) -> Value {
    json!({ "of": kind, "do": "switch", "id": row["file"]["id"], "layer": layer, "on": on })
}

#[test]
fn every_switch_flips_and_changes_only_its_own_layer_unless_it_asks() {
    for (kind, layers) in ["server", "hook"]
        .iter()
        .flat_map(|kind| arrangements().into_iter().map(move |layers| (kind, layers)))
    {
        for (index, layer) in LAYERS.iter().enumerate() {
            let sandbox = arranged(kind, layers);
            let (window, before) = (sandbox.window(), sandbox.fermi_files());
            let row = only_row(&window, kind);
            assert_eq!(row["standing"] == "loaded", !running(&sandbox).is_empty());
            let on = row["switches"][index]["on"] == false;
            let change = switch(kind, &row, layer, on);
            let asked = sandbox.cautions(serde_json::from_value(change.clone()).unwrap());
            let goes_elsewhere = asked
                .iter()
                .any(|key| ["effect.changes_shared", "effect.switches_elsewhere"].contains(&key.as_str()));
            window.apply(change);

            let case = format!("{kind} {layers:?} in {layer}");
            assert_eq!(only_row(&window, kind)["switches"][index]["on"], on, "{case}");
            if *layer != "global" {
                let defined = row["details"]["form"]["args"][0].as_str().unwrap();
                assert_eq!(running(&sandbox), if on { vec![defined] } else { vec![] }, "{case}");
            }
            let after = sandbox.fermi_files();
            let mut changed = before.keys().chain(after.keys()).filter(|path| {
                path.extension().is_some_and(|ending| ending == "json")
                    && before.get(*path) != after.get(*path)
            });
            let own = |path: &std::path::PathBuf| {
                let private = path.starts_with(sandbox.path(FOLDERS[1]));
                path.starts_with(sandbox.path(FOLDERS[index])) && private == (*layer == "private")
            };
            assert!(goes_elsewhere || changed.all(own), "{case}");
        }
    }
}

#[test]
fn every_move_keeps_it_on_or_off_as_it_was() {
    let has_one =
        |layers: &[Says; 3]| layers.iter().filter(|says| matches!(says, Says::On | Says::Off)).count() == 1;
    for kind in ["server", "hook"] {
        for (layers, to) in
            arrangements().into_iter().filter(has_one).flat_map(|layers| LAYERS.map(|to| (layers, to)))
        {
            let sandbox = arranged(kind, layers);
            let (window, before) = (sandbox.window(), running(&sandbox));
            let row = only_row(&window, kind);
            if row["layer"] != to {
                let of = if kind == "server" { kind } else { "folder" };
                window.apply(
                    json!({ "of": of, "do": "move", "kind": "hooks", "id": row["file"]["id"], "to": to }),
                );
                let layer = only_row(&window, kind)["layer"].take();
                assert_eq!((running(&sandbox), layer), (before, to.into()), "{kind} {layers:?} to {to}");
            }
        }
    }
}

#[test]
fn on_here_and_off_again_leaves_no_copy() {
    for kind in ["server", "hook"] {
        let sandbox = arranged(kind, [Says::Off, Says::Nothing, Says::Nothing]);
        let window = sandbox.window();
        window.apply(switch(kind, &only_row(&window, kind), "private", true));
        assert_eq!(only_row(&window, kind)["overridden"][0]["layer"], "global");
        window.apply(switch(kind, &only_row(&window, kind), "private", false));
        assert_eq!(only_row(&window, kind)["layer"], "global");
    }
}

#[test]
fn switching_on_for_everyone_copies_no_secret() {
    let sandbox = Sandbox::ready(json!({ "mcp_servers": {
        "a": { "command": "sh", "env": { "API_KEY": "hunter2-marker" }, "disabled": true },
        "b": { "command": "sh", "args": ["--token", "hunter3-marker"], "disabled": true },
    } }));
    let hook = json!({ "event": "Stop", "type": "command", "command": "sh", "disabled": true, "env": { "API_KEY": "hunter4-marker" } });
    sandbox.write("~/.fermi/hooks/c/hook.json", hook.to_string());
    let report = sandbox.report();
    let on = |name| change!("server", "switch", "id": id_of(&report.servers.all, name), "layer": "project", "on": true);
    sandbox.apply(on("a"));
    assert_eq!(sandbox.refuses(on("b")), "switch_shares_secret");
    let hook_on =
        change!("hook", "switch", "id": id_of(&report.hooks.all, "c"), "layer": "project", "on": true);
    assert_eq!(sandbox.refuses(hook_on), "switch_shares_secret");
    let after = sandbox.report();
    let server = &after.servers.active().next().unwrap().details.server;
    assert_eq!(server.resolved_env(&after.variables)["API_KEY"], "hunter2-marker");
    assert!(sandbox.holding(&sandbox.project, "-marker").is_empty());
}

#[test]
fn an_off_marker_is_not_edited_or_deleted_and_its_move_keeps_the_definition() {
    let layers = [Says::On, Says::Marker, Says::Nothing];
    let sandbox = arranged("hook", layers);
    let (id, window) = (sandbox.file_id("private/.fermi/hooks/a/hook.json"), sandbox.window());
    let form = only_row(&window, "hook")["details"]["form"].take();
    assert_eq!(form["command"], "sh");
    assert_eq!(
        sandbox.refuses(change!("hook", "save", "id": id, "was": form, "now": form)),
        "only_switches_off"
    );

    let sandbox = arranged("server", layers);
    let id = id_of(&sandbox.report().servers.all, "a");
    assert_eq!(sandbox.refuses(change!("server", "delete", "id": id)), "only_switches_off");
    sandbox.apply(change!("server", "move", "id": id, "to": "global"));
    assert_eq!(
        (&sandbox.json(SETTINGS)["mcp_servers"]["a"], sandbox.json(PRIVATE)),
        (&json!({ "command": "sh", "args": ["global"], "disabled": true }), json!({}))
    );
}

#[test]
fn deleting_an_override_says_what_takes_its_place() {
    let sandbox = arranged("server", [Says::On, Says::Off, Says::Nothing]);
    let window = sandbox.window();
    let delete = json!({ "of": "server", "do": "delete", "id": only_row(&window, "server")["file"]["id"] });
    assert!(cautions(&window.propose(delete)).contains(&"effect.namesake_takes_over"));
}

#[test]
fn off_here_is_offered_for_what_a_project_inherits_and_uses() {
    let offers = |layers| {
        let sandbox = arranged("server", layers);
        let row = only_row(&sandbox.window(), "server");
        json!(
            row["switches"].as_array().unwrap().iter().map(|switch| &switch["off_here"]).collect::<Vec<_>>()
        )
    };
    assert_eq!(offers([Says::On, Says::Nothing, Says::Nothing]), json!(["private", "private", "project"]));
    assert_eq!(offers([Says::On, Says::Marker, Says::Nothing]), json!([null, null, null]));
    assert_eq!(offers([Says::Nothing, Says::On, Says::Nothing]), json!([null, null, null]));
}

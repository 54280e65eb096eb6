//! Nothing is lost, in the calls that only the window makes.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::window::*;

const NOTES: &str = "~/.fermi/skills/notes/SKILL.md";
const VIDEO: &str = "~/.fermi/skills/video/SKILL.md";
const PREFERENCES: &str = "~/.local/fermi-settings/preferences.json";

fn with_skills() -> Sandbox {
    Sandbox::ready(json!({})).with(NOTES, skill_text("notes")).with(VIDEO, skill_text("video"))
}

fn other_project(sandbox: &Sandbox) -> std::path::PathBuf {
    let other = sandbox.root.join("other");
    fs::create_dir(&other).unwrap();
    other
}

fn undo_of(entry: &Value) -> Value {
    json!({ "id": entry, "consent": no_consent() })
}

#[test]
fn deleted_skills_come_back_however_large_one_was() {
    let sandbox = with_skills().with("~/.fermi/skills/video/film.bin", vec![7; 50 << 20]);
    let (window, before) = (sandbox.window(), sandbox.fermi_files());
    let entries = [NOTES, VIDEO].map(|skill| window.apply(delete_folder("skills", sandbox.file_id(skill))));
    let last = window.apply(theme("global", "dark"));
    assert!(!sandbox.exists(NOTES) && !sandbox.exists(VIDEO));

    let window = sandbox.window();
    window.app.tidy_up();
    for entry in entries.iter().chain([&last]) {
        window.undo(entry);
    }
    assert!(before == sandbox.fermi_files());
}

#[cfg(target_os = "linux")]
#[test]
fn a_skill_with_odd_things_in_it_comes_back_as_it_was_from_any_disk() {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::MetadataExt;

    let other_disk = tempfile::tempdir_in("/dev/shm").unwrap();
    for data in [None, Some(other_disk.path().join("data"))] {
        let inside = |name: &str| format!("~/.fermi/skills/notes/{name}");
        let sandbox = with_skills()
            .with(&inside("fixed/run.sh"), "true\n")
            .with(&inside("node_modules/tool/index.js"), "1\n");
        sandbox.chmod(&inside("fixed/run.sh"), 0o751);
        sandbox.chmod(&inside("fixed"), 0o555);
        sandbox.link(&inside("keys"), ENV);
        sandbox.link(&inside("nowhere"), "~/gone");
        let folder = sandbox.path("~/.fermi/skills/notes");
        fs::write(folder.join(std::ffi::OsStr::from_bytes(b"caf\xe9.txt")), "odd").unwrap();
        assert!(std::process::Command::new("mkfifo").arg(folder.join("pipe")).status().unwrap().success());
        let state = || -> Vec<_> {
            let files = sandbox.fermi_files().into_iter();
            files.map(|(path, bytes)| (path.symlink_metadata().unwrap().mode(), path, bytes)).collect()
        };
        let (before, data) = (state(), data.unwrap_or_else(|| sandbox.data()));
        let window = || Window::open(&sandbox, &data, None);

        let mut entry = window().apply(delete_folder("skills", sandbox.file_id(NOTES)));
        for _ in 0..2 {
            assert_eq!(fs::read_dir(sandbox.path("~/.fermi/skills")).unwrap().count(), 1);
            entry = window().undo(&entry);
            assert_eq!(state(), before);
            entry = window().undo(&entry);
        }
        window().get("clear_history");
        assert!(!data.join("trash").exists());
    }
}

#[test]
fn restoring_a_skill_does_not_destroy_a_new_one_of_its_name() {
    let sandbox = with_skills();
    let window = sandbox.window();
    let entry = window.apply(delete_folder("skills", sandbox.file_id(NOTES)));
    let newer = skill_text("notes") + "Newer.\n";
    sandbox.write(NOTES, &newer);
    assert_eq!(window.refusal("undo", undo_of(&entry)), "error.undo_overlaps");

    let forced = window.call("undo", json!({ "id": entry, "consent": { "overwrite": true } }));
    assert_eq!(sandbox.read(NOTES), skill_text("notes"));
    window.undo(&forced["entry"]);
    assert_eq!(sandbox.read(NOTES), newer);
}

#[test]
fn taking_back_a_new_skill_that_was_edited_since_leaves_no_empty_one() {
    let sandbox = Sandbox::ready(json!({}));
    let (window, before) = (sandbox.window(), sandbox.fermi_files());
    let now =
        json!({ "name": "notes", "description": "Helps.", "by_model": true, "by_user": true, "body": "" });
    let entry = window.apply(json!({ "of": "skill", "do": "create", "layer": "global", "now": now }));
    sandbox.write(NOTES, skill_text("notes"));
    assert_eq!(window.refusal("undo", undo_of(&entry)), "error.undo_overlaps");

    let forced = window.call("undo", json!({ "id": entry, "consent": { "overwrite": true } }));
    assert!(before == sandbox.fermi_files());
    sandbox.window().undo(&forced["entry"]);
    assert_eq!(sandbox.read(NOTES), skill_text("notes"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_project_whose_name_is_not_unicode_is_refused_and_spoils_nothing() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::ready(json!({}));
    let (window, odd) = (sandbox.window(), sandbox.root.join(std::ffi::OsStr::from_bytes(b"caf\xe9")));
    fs::create_dir(&odd).unwrap();
    assert_eq!(window.refusal("open_project", json!({ "id": window.app.admit(&odd).id })), "error.bad_name");
    assert_eq!(window.get("frame")["project"]["path"], json!(sandbox.project));
    window.call("set_appearance", json!({ "appearance": { "theme": "dark" } }));
    assert_eq!(sandbox.json(PREFERENCES)["appearance"]["theme"], "dark");
}

#[test]
fn outside_edits_do_not_push_out_the_users_own() {
    let sandbox = Sandbox::ready(json!({}));
    let window = sandbox.window();
    let entry = window.apply(theme("private", "dark"));
    for count in 0..220 {
        sandbox.write(SHARED, json!({ "count": count }).to_string());
        assert!(window.app.catch_up());
    }
    assert!(window.get("history").as_array().unwrap().len() < 200);
    sandbox.window().undo(&entry);
    assert!(!sandbox.exists(PRIVATE));
}

#[test]
fn the_trash_is_emptied_after_thirty_days_and_with_history() {
    let sandbox = with_skills();
    let (window, trash) = (sandbox.window(), sandbox.data().join("trash"));
    let entries = [(NOTES, "notes", 31), (VIDEO, "video", 29)].map(|(skill, name, days)| {
        let entry = window.apply(delete_folder("skills", sandbox.file_id(skill)));
        let bin = sandbox.holding(&trash, name)[0].ancestors().nth(2).unwrap().to_owned();
        (entry, bin, days)
    });
    for (_, bin, days) in &entries {
        let then = SystemTime::now() - Duration::from_secs(days * 24 * 60 * 60);
        #[cfg(unix)]
        let folder = fs::File::open(bin).unwrap();
        #[cfg(windows)]
        let folder = crate::windows::open_folder(bin);
        folder.set_modified(then).unwrap();
    }
    sandbox.window().app.tidy_up();
    assert_eq!(entries.each_ref().map(|(_, bin, _)| bin.exists()), [false, true]);
    assert_eq!(window.refusal("undo", undo_of(&entries[0].0)), "error.trash_emptied");

    window.get("clear_history");
    assert!(sandbox.holding(&sandbox.root, "Do it well").is_empty());
    assert_eq!(window.get("history"), json!([]));
}

#[test]
fn adding_a_variable_whose_name_is_in_use_asks() {
    let sandbox = Sandbox::ready(json!({}));
    let (window, before) = (sandbox.window(), sandbox.read(ENV));
    let add = |name| json!({ "of": "variable", "do": "add", "name": name, "value": "another" });
    assert_eq!(cautions(&window.propose(add(" ANTHROPIC_API_KEY "))), ["effect.replaces_variable"]);
    assert_eq!(sandbox.read(ENV), before);

    let entry = window.apply(add("ANTHROPIC_API_KEY"));
    assert_eq!(sandbox.read(ENV), "ANTHROPIC_API_KEY=another\n");
    window.undo(&entry);
    assert_eq!(sandbox.read(ENV), before);
    assert_eq!(window.propose(add("FREE"))["status"], "saved");
}

#[test]
fn a_yes_given_in_one_project_does_not_count_in_another() {
    let sandbox = Sandbox::ready(json!({}));
    let (window, other) = (sandbox.window(), other_project(&sandbox));
    let yolo = json!({ "of": "setting", "do": "set", "layer": "private", "key": "permission_mode", "value": "yolo" });
    let (project, asked) = (window.get("frame")["project"]["id"].take(), window.propose(yolo.clone()));
    let (mut consent, before) = (no_consent(), sandbox.fermi_files());
    window.open_project(&other);

    consent["question"] = asked["question"].clone();
    assert_eq!(window.call("apply", json!({ "change": yolo, "consent": consent }))["status"], "proposed");
    consent["project"] = project;
    assert_eq!(window.refusal("apply", json!({ "change": yolo, "consent": consent })), "error.other_project");
    assert!(before == sandbox.fermi_files());
}

#[test]
fn the_first_write_to_a_projects_files_asks_once_for_each_project() {
    let sandbox = Sandbox::ready(json!({}));
    let (window, other) = (sandbox.window(), other_project(&sandbox));
    assert_eq!(window.propose(theme("private", "light"))["status"], "saved");
    for _ in 0..2 {
        assert_eq!(cautions(&window.propose(theme("project", "dark"))), ["effect.shares"]);
        assert!(!sandbox.exists("project/.fermi"));
    }
    window.apply(theme("project", "dark"));

    let window = sandbox.window();
    window.propose(theme("project", "light"));
    assert_eq!(sandbox.json(SHARED)["theme_mode"], "light");
    window.open_project(&other);
    assert_eq!(cautions(&window.propose(theme("project", "dark"))), ["effect.shares"]);
    assert!(!other.join(".fermi").exists());
}

#[test]
fn a_deleted_project_is_not_made_again() {
    let sandbox = Sandbox::ready(json!({})).with(SHARED, "{}\n");
    let (window, other) = (sandbox.window(), other_project(&sandbox));
    window.apply(theme("project", "dark"));
    fs::remove_dir_all(&sandbox.project).unwrap();
    window.app.catch_up();
    let change = json!({ "change": theme("project", "light"), "consent": no_consent() });
    assert_eq!(window.refusal("apply", change), "error.no_folder");

    // Its settings' going is in history as another program's change.
    let entry = window.get("history")[0]["id"].take();
    assert_eq!(window.refusal("undo", undo_of(&entry)), "error.no_folder");
    window.open_project(&other);
    assert_eq!(window.refusal("undo", undo_of(&entry)), "error.no_folder");
    assert!(!sandbox.project.exists());
}

#[test]
fn taking_back_an_outside_edit_of_a_closed_project_asks_before_following_a_link() {
    let sandbox =
        Sandbox::ready(json!({})).with(SHARED, "{ \"a\": 1 }\n").with("~/mine.json", "{ \"a\": 2 }\n");
    let (window, other) = (sandbox.window(), other_project(&sandbox));
    sandbox.write(SHARED, "{ \"a\": 2 }\n");
    window.app.catch_up();
    window.open_project(&other);
    fs::remove_file(sandbox.path(SHARED)).unwrap();
    sandbox.link(SHARED, "~/mine.json");

    let outcome = window.call("undo", undo_of(&window.get("history")[0]["id"]));
    assert_eq!(sandbox.json("~/mine.json")["a"], 2);
    assert_eq!(cautions(&outcome), ["effect.leaves_project", "effect.shares"]);
}

#[test]
fn preferences_from_a_newer_version_are_left_alone() {
    let newer = r#"{ "version": 2, "appearance": { "theme": "sepia" } }"#;
    let sandbox = Sandbox::ready(json!({})).with(PREFERENCES, newer);
    let (window, choice) = (sandbox.window(), json!({ "appearance": { "language": "zh-CN" } }));
    assert_eq!(window.call("set_appearance", choice.clone())["language"], "zh-CN");
    window.apply(theme("project", "dark"));
    assert_eq!(sandbox.read(PREFERENCES), newer);
    assert!(window.get("frame")["problems"].to_string().contains("problem.preferences_newer"));

    sandbox.write(PREFERENCES, r#"{ "version": 1, "appearance": { "theme": "sepia" }, "zoom": 2 }"#);
    sandbox.window().call("set_appearance", choice);
    let stored = sandbox.json(PREFERENCES);
    assert_eq!(stored["appearance"], json!({ "theme": "sepia", "language": "zh-CN" }));
    assert_eq!(stored["zoom"], 2);
}

#[test]
fn a_project_that_kept_the_app_from_opening_stays_closed() {
    let sandbox = Sandbox::ready(json!({}));
    let reopen = || Window::open(&sandbox, &sandbox.data(), None);
    sandbox.window();
    // This run ends before its window is drawn.
    assert_eq!(reopen().get("frame")["project"]["path"], json!(sandbox.project));

    let window = reopen();
    let frame = window.get("frame");
    assert!(frame["project"].is_null());
    assert!(frame["problems"].to_string().contains("problem.project_not_reopened"));
    window.app.has_opened();
    window.call("open_project", json!({ "id": window.get("projects")[0]["id"] }));
    assert_eq!(reopen().get("frame")["project"]["path"], json!(sandbox.project));
}

#[cfg(unix)]
#[test]
fn a_server_that_pings_without_end_is_stopped() {
    let sandbox = Sandbox::ready(json!({}));
    let hello = r#"{"jsonrpc":"2.0","id":0,"result":{"protocolVersion":"2025-06-18","capabilities":{},"serverInfo":{"name":"s","version":"1"}}}"#;
    let flood = r#"yes '{"jsonrpc":"2.0","id":9,"method":"ping"}' & cat >/dev/null"#;
    for script in [flood.to_owned(), format!("read line; echo '{hello}'; {flood}")] {
        let form = server_form("sh", &["-c", &script]);
        let probe = sandbox.window().call("test_server", json!({ "form": form }));
        assert_eq!(probe["failure"]["key"], "error.server_floods", "{script}");
    }
}

#[cfg(unix)]
#[test]
fn a_server_that_never_answers_is_not_said_to_have_exited() {
    let form = server_form("sh", &["-c", "cat 3>&1 >/dev/null"]);
    let sandbox = Sandbox::empty();
    let probe = Window::impatient(&sandbox).call("test_server", json!({ "form": form }));
    assert_eq!(probe["failure"]["key"], "error.server_silent");
}

//! What the window makes of the data that 0.1.0 left behind. `tests/cli/upgrade.rs` has the command line's part.

use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::*;
use serde_json::{Value, json};

use crate::sandbox::*;
use crate::version_1::{self, ENTRIES};
use crate::window::{Window, cautions, no_consent, skill_text};

const DATA: &str = "~/.local/fermi-settings";
const PREFERENCES: &str = "~/.local/fermi-settings/preferences.json";

/// A first start, with no folder named.
fn start(sandbox: &Sandbox) -> Window {
    let window = Window::open(sandbox, &sandbox.data(), None);
    window.app.has_opened();
    window.app.tidy_up();
    window.app.catch_up();
    window
}

/// Oldest first.
fn history(window: &Window) -> Vec<Value> {
    window.get("history").as_array().unwrap().iter().rev().cloned().collect()
}

#[test]
fn every_old_preference_is_in_force_and_outlives_a_save() {
    let sandbox = version_1::home(DATA);
    let (old, window) = (sandbox.json(PREFERENCES), start(&sandbox));

    let appearance = json!(api::pages::frame::wording(&window.app).appearance);
    assert_eq!(appearance, json!({ "language": "zh-CN", "theme": "dark", "details": false }));

    let (frame, projects) = (window.get("frame"), window.get("projects"));
    assert_eq!(frame["project"]["path"], json!(sandbox.project));
    assert_eq!(json!([projects[1]["path"], projects[1]["last_used"]]), old["opened"][1]);

    let mut dismissed: Vec<&Value> =
        frame["dismissed"].as_array().unwrap().iter().map(|problem| &problem["id"]).collect();
    let mut expected: Vec<&Value> = old["dismissed"].as_array().unwrap().iter().collect();
    dismissed.sort_by_key(|id| id.to_string());
    expected.sort_by_key(|id| id.to_string());
    assert_eq!(dismissed, expected, "shown: {}", frame["problems"]);

    window.call("set_appearance", json!({ "appearance": { "language": "zh-CN", "theme": "light" } }));
    let saved = sandbox.json(PREFERENCES);
    assert_eq!([&saved["appearance"]["language"], &saved["appearance"]["theme"]], ["zh-CN", "light"]);
    for field in ["/version", "/project", "/opened/0/0", "/opened/1", "/dismissed"] {
        assert_eq!(saved.pointer(field).unwrap(), old.pointer(field).unwrap(), "{field}");
    }
}

#[test]
fn every_old_entry_is_listed_as_it_was_and_shows_its_files() {
    let sandbox = version_1::home(DATA);
    let files = sandbox.everything();
    let entries = files.iter().filter(|(path, _)| path.extension() == Some("jsonl".as_ref()));
    let headers: Vec<Value> = entries
        .map(|(_, bytes)| {
            serde_json::from_str(str::from_utf8(bytes).unwrap().lines().next().unwrap()).unwrap()
        })
        .collect();
    assert_eq!(headers.len(), ENTRIES);

    let assert_whole = |window: Window, version: u32| {
        let listed = history(&window);
        assert_eq!(listed.len(), ENTRIES);
        for (entry, old) in listed.iter().zip(&headers) {
            for field in ["id", "time", "summary", "files", "outside", "lost", "undoes"] {
                assert_eq!(entry[field], old[field], "{field} of {old}");
            }
            assert_eq!(entry["version"], version);
            assert_eq!(entry["undone"], headers.iter().any(|later| later["undoes"] == old["id"]));
            assert_ne!(window.call("history_diff", json!({ "id": old["id"] })), json!([]), "{old}");
        }
    };
    // The window is drawn before the entries are rewritten.
    assert_whole(Window::open(&sandbox, &sandbox.data(), Some(&sandbox.project)), 1);
    assert_whole(start(&sandbox), 2);
}

#[test]
fn a_comment_that_fermi_dropped_back_then_is_still_offered_and_comes_back() {
    let sandbox = version_1::home(DATA);
    let (settings, window) = (sandbox.json(SETTINGS), start(&sandbox));
    let (id, frame) = (history(&window)[0]["id"].clone(), window.get("frame"));
    let loss = frame["problems"].as_array().unwrap().iter().find(|problem| problem["id"] == id).unwrap();
    assert_eq!(loss["message"]["key"], "problem.lost_in_save");
    window.agreeing("repair", json!({ "id": id }));
    assert!(sandbox.read(SETTINGS).contains("// at night"));
    assert_eq!(sandbox.json(SETTINGS), settings);
}

#[test]
fn an_old_undo_and_an_old_outside_edit_can_be_taken_back() {
    let sandbox = version_1::home(DATA);
    let (mut expected, window) = (sandbox.json(SETTINGS), start(&sandbox));
    let entries = history(&window);

    window.undo(&entries[10]["id"]);
    expected["copy_on_select"] = false.into();
    assert_eq!(sandbox.json(SETTINGS), expected);

    window.undo(&entries[7]["id"]);
    expected.as_object_mut().unwrap().remove("mcp_servers").unwrap();
    assert_eq!(sandbox.json(SETTINGS), expected);
}

#[test]
fn an_edit_made_between_the_two_versions_is_noticed_in_each_layer() {
    for file in [SETTINGS, PRIVATE, SHARED] {
        let sandbox = version_1::home(DATA);
        let before = sandbox.read(file);
        sandbox.write(file, before.replacen('{', "{ \"x_since\": 1,", 1));
        let window = start(&sandbox);
        let entries = history(&window);
        let [new] = &entries[ENTRIES..] else { panic!("{file}: {:?}", &entries[ENTRIES..]) };
        assert_eq!([&new["outside"], &new["files"]], [&json!(true), &json!([sandbox.path(file)])]);
        window.undo(&new["id"]);
        assert_eq!(sandbox.read(file), before);
    }
}

/// What stands at `path`, as an entry of 0.1.0 holds it.
fn old_content(path: &Path) -> Value {
    let Ok(metadata) = path.symlink_metadata() else { return Value::Null };
    if metadata.is_symlink() {
        json!({ "link": fs::read_link(path).unwrap() })
    } else if metadata.is_dir() {
        let children = fs::read_dir(path).unwrap().map(Result::unwrap);
        let children: Value = children
            .map(|child| (child.file_name().into_string().unwrap(), old_content(&child.path())))
            .collect();
        json!({ "folder": children })
    } else {
        let bytes = BASE64_STANDARD.encode(fs::read(path).unwrap());
        json!({ "file": { "bytes": bytes, "mode": base::platform::mode(&metadata) } })
    }
}

/// Makes a change to the things called `names`, and records it as 0.1.0 did. Gives the entry's id.
fn record_as_old(sandbox: &Sandbox, names: &[&str], change: impl FnOnce(&Sandbox)) -> Value {
    const ID: &str = "00000001798885585109";
    let files: Vec<PathBuf> = names.iter().map(|name| sandbox.path(name)).collect();
    let begin = |path: &PathBuf| {
        let own_folders = path.ancestors().skip(1).take_while(|folder| !folder.exists()).count();
        json!({ "path": path, "before": old_content(path), "own_folders": own_folders })
    };
    // It kept edits of these only in memory.
    let recorded: Vec<&PathBuf> = files.iter().filter(|path| !path.ends_with(".env")).collect();
    let mut edits: Vec<Value> = recorded.iter().copied().map(begin).collect();
    change(sandbox);
    for (edit, path) in edits.iter_mut().zip(recorded) {
        edit["after"] = old_content(path);
    }
    let header = json!({
        "version": 1, "id": ID, "time": base::clock::now(),
        "summary": { "key": "did.edited", "args": { "name": "notes" } },
        "files": files, "outside": false, "lost": null, "undoes": null, "undone": false,
    });
    sandbox.write(&format!("{DATA}/history/{ID}.jsonl"), format!("{header}\n{}\n", json!(edits)));
    ID.into()
}

/// Undo must give back every file, link and mode, and undoing that must repeat the change.
#[track_caller]
fn assert_reversible(sandbox: Sandbox, names: &[&str], change: impl FnOnce(&Sandbox)) {
    let state = || {
        let of_names: Vec<Value> = names.iter().map(|name| old_content(&sandbox.path(name))).collect();
        (of_names, sandbox.fermi_files())
    };
    let before = state();
    let id = record_as_old(&sandbox, names, change);
    let (after, window) = (state(), start(&sandbox));
    assert_ne!(before.0, after.0);
    assert_ne!(window.call("history_diff", json!({ "id": id })), json!([]));

    let undo = window.undo(&id);
    assert_eq!(state(), before);
    window.undo(&undo);
    assert_eq!(state(), after);
}

const NOTES: &str = "~/.fermi/skills/notes";
const NOTES_FILE: &str = "~/.fermi/skills/notes/SKILL.md";

fn with_skill() -> Sandbox {
    Sandbox::ready(json!({}))
        .with(NOTES_FILE, skill_text("notes"))
        .with("~/.fermi/skills/notes/mine.md", "Mine.")
}

fn with_linked_skill() -> Sandbox {
    let sandbox = Sandbox::ready(json!({})).with("~/dotfiles/notes/SKILL.md", skill_text("notes"));
    sandbox.link(NOTES, "~/dotfiles/notes");
    sandbox
}

/// Of a link, only the link goes.
fn delete_skill(sandbox: &Sandbox) {
    fs::remove_dir_all(sandbox.path(NOTES)).unwrap();
}

fn install_over_skill(sandbox: &Sandbox) {
    delete_skill(sandbox);
    sandbox.write(NOTES_FILE, skill_text("notes") + "Newer.\n");
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    fs::create_dir_all(sandbox.path(to).parent().unwrap()).unwrap();
    fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
}

#[test]
fn an_old_install_over_a_skill_is_reversible() {
    assert_reversible(with_skill(), &[NOTES], install_over_skill);
}

#[test]
fn an_old_install_over_a_linked_skill_is_reversible() {
    assert_reversible(with_linked_skill(), &[NOTES], install_over_skill);
}

#[test]
fn an_old_undo_that_put_a_link_in_a_folders_place_is_reversible() {
    let sandbox = with_skill().with("~/dotfiles/notes/SKILL.md", skill_text("notes"));
    assert_reversible(sandbox, &[NOTES], |sandbox| {
        delete_skill(sandbox);
        sandbox.link(NOTES, "~/dotfiles/notes");
    });
}

#[test]
fn an_old_deletion_of_a_link_or_of_a_folder_with_one_is_reversible() {
    assert_reversible(with_linked_skill(), &[NOTES], delete_skill);

    let dangling = Sandbox::ready(json!({}));
    dangling.link(NOTES, "~/gone");
    assert_reversible(dangling, &[NOTES], delete_skill);

    let holding_one = with_skill();
    holding_one.link("~/.fermi/skills/notes/also.md", "~/.fermi/skills/notes/mine.md");
    assert_reversible(holding_one, &[NOTES], delete_skill);
}

#[test]
fn an_old_move_of_a_linked_skill_is_reversible() {
    let to = "private/.fermi/skills/notes";
    assert_reversible(with_linked_skill(), &[to, NOTES], |sandbox| rename(sandbox, NOTES, to));
}

#[test]
fn an_old_rename_of_a_skill_that_was_off_is_reversible() {
    let (sandbox, to) =
        (with_skill().with(PRIVATE, r#"{"disabled_skills": ["notes"]}"#), "~/.fermi/skills/memo");
    assert_reversible(sandbox, &[to, NOTES, PRIVATE], |sandbox| {
        sandbox.write(NOTES_FILE, skill_text("memo"));
        rename(sandbox, NOTES, to);
        sandbox.write(PRIVATE, r#"{"disabled_skills": ["memo"]}"#);
    });
}

#[test]
fn an_old_rename_of_a_file_is_reversible() {
    let from = "~/.fermi/skills/notes/SKILL.md.txt";
    let sandbox = Sandbox::ready(json!({})).with(from, skill_text("notes"));
    assert_reversible(sandbox, &[NOTES_FILE, from], |sandbox| rename(sandbox, from, NOTES_FILE));
}

#[test]
fn an_old_deletion_of_a_file_is_reversible_in_any_encoding() {
    let file = "~/.fermi/AGENTS.md";
    for bytes in [&b"Be brief.\r\n"[..], b"Caf\xe9 rules\n"] {
        let sandbox = Sandbox::ready(json!({})).with(file, bytes);
        assert_reversible(sandbox, &[file], |sandbox| fs::remove_file(sandbox.path(file)).unwrap());
    }
}

#[test]
fn an_old_change_of_mode_alone_is_reversible() {
    assert_reversible(Sandbox::ready(json!({})), &[SETTINGS], |sandbox| sandbox.chmod(SETTINGS, 0o600));
}

#[test]
fn an_old_change_of_a_key_alone_says_that_it_cannot_be_undone() {
    let (sandbox, keys) = (Sandbox::ready(json!({})), format!("ANTHROPIC_API_KEY={KEY}2\n"));
    let id = record_as_old(&sandbox, &[ENV], |sandbox| sandbox.write(ENV, &keys));
    let window = start(&sandbox);
    assert_eq!(window.call("history_diff", json!({ "id": id }))[0]["remark"]["key"], "diff.unrecorded");
    let outcome = window.call("undo", json!({ "id": id, "consent": no_consent() }));
    assert_eq!(cautions(&outcome), ["effect.cannot_restore"]);
    assert_eq!(sandbox.read(ENV), keys);
}

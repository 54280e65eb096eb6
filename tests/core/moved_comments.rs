//! Comments follow a value to another layer.

use serde_json::{Value, json};

use crate::sandbox::*;

fn moving(key: &str, to: &str, copy: bool) -> Value {
    json!({ "of": "setting", "do": "move", "key": key, "from": "global", "to": to, "copy": copy })
}

#[test]
fn a_move_takes_the_values_own_comments_and_a_copy_copies_them() {
    let before = "{\n  // Looks\n\n  // at night\n  \"theme_mode\": \"dark\", // really\n  \"diff_display\": \"full\"\n}\n";
    let left = "{\n  // Looks\n\n  \"diff_display\": \"full\"\n}\n";
    for (copy, left) in [(true, before), (false, left)] {
        let sandbox = Sandbox::empty().with(SETTINGS, before);
        let window = sandbox.window();
        let entry = window.apply(moving("theme_mode", "private", copy));
        assert_eq!(sandbox.read(PRIVATE), "{\n  // at night\n  \"theme_mode\": \"dark\" // really\n}\n");
        assert_eq!(sandbox.read(SETTINGS), left);
        window.undo(&entry);
        assert!(sandbox.read(SETTINGS) == before && !sandbox.exists(PRIVATE));
    }
}

#[test]
fn a_server_takes_the_comments_inside_it() {
    let before = "{\n  \"mcp_servers\": {\n    // our notes\n    \"notes\": {\n      \"command\": \"sh\" // for now\n    }\n  }\n}\n";
    let sandbox = Sandbox::empty().with(SETTINGS, before);
    let id = crate::support::id_of(&sandbox.report().servers.all, "notes");
    sandbox.window().apply(json!({ "of": "server", "do": "move", "id": id, "to": "project" }));
    assert_eq!(sandbox.read(SHARED), before);
    assert!(!sandbox.read(SETTINGS).contains("//"));
}

#[test]
fn a_comment_with_a_secret_stays_out_of_shared() {
    let before = format!("{{\n  // at night\n  // was {KEY}\n  \"theme_mode\": \"dark\"\n}}\n");
    for (layer, file, goes) in [("project", SHARED, false), ("private", PRIVATE, true)] {
        let sandbox = Sandbox::empty().with(SETTINGS, &before);
        sandbox.window().apply(moving("theme_mode", layer, false));
        assert!(sandbox.read(file).contains("// at night"));
        assert_eq!([file, SETTINGS].map(|file| sandbox.read(file).contains(KEY)), [goes, !goes]);
    }
}

//! What happens between changes: Fermi's own saves, slips in an editor, and restarts.

use serde_json::json;

use crate::walk::home::{self, Place};
use crate::walk::state::parsed;
use crate::walk::step::Step;
use crate::walk::walker::Walk;
use crate::window::Window;

/// As `/theme` does: comments, unknown keys and `copy_on_select` are lost.
pub fn save_as_fermi(walk: &mut Walk) -> Option<()> {
    let path = walk.home.settings(Place::Global);
    let mut settings = parsed(&path, walk.state.files.get(&path)?)?;
    let is_known = |key: &str| key != "copy_on_select" && fermi::settings::Key::parse(key).is_ok();
    settings.as_object_mut()?.retain(|key, _| is_known(key));
    settings["theme_mode"] = walk.pick(["auto", "light", "dark"])?.into();
    walk.outside(|_| home::write(&path, &format!("{settings:#}")));
    Some(())
}

pub fn fermi_saves(walk: &mut Walk) -> Option<Step> {
    save_as_fermi(walk)?;
    walk.done()
}

pub fn fermi_picks_model(walk: &mut Walk) -> Option<Step> {
    walk.state.written[&Place::Global].get("providers.anthropic")?;
    let level = walk.pick(["off", "high", "max"])?;
    walk.outside(|home| home.select(level));
    walk.done()
}

/// Makes a mistake in a settings file, for a repair to find.
pub fn slip(walk: &mut Walk) -> Option<()> {
    let place = walk.place();
    let path = walk.home.settings(place);
    let text = walk.state.files.get(&path).filter(|text| text.contains("\":"))?.clone();
    parsed(&path, &text)?;
    let members = [
        ("permision_mode", json!("yolo")),
        ("sub_agent_inherit_hooks", json!("false")),
        ("mcpServers", json!({ "stray": { "command": "cat", "args": ["stray"] } })),
    ];
    let text = if place != Place::Global && walk.one_in(3) {
        format!("{},\n}}\n", text.trim_end().strip_suffix('}')?.trim_end())
    } else {
        let (key, value) = walk.pick(members.into_iter().filter(|(key, _)| !text.contains(key)))?;
        text.replacen('{', &format!("{{\n  \"{key}\": {value},"), 1)
    };
    walk.outside(|_| home::write(&path, &text));
    Some(())
}

pub fn restart(walk: &mut Walk) -> Option<Step> {
    walk.window.app.has_opened();
    walk.window = Window::open(&walk.home.sandbox, &walk.home.sandbox.data(), None);
    walk.window.app.has_opened();
    walk.window.app.tidy_up();
    walk.window.app.catch_up();
    let open = walk.open.map(|project| walk.home.project(project));
    assert_eq!(walk.get("frame")["project"]["path"], json!(open), "it opens where it was closed");
    walk.done()
}

/// Visits the pages that no change is built from, whose replies must hold no secret either.
pub fn look_around(walk: &mut Walk) -> Option<Step> {
    for call in ["frame", "projects", "matrix", "comparison"] {
        walk.get(call);
    }
    walk.done()
}

//! Settings, and files edited as text.

use std::path::Path;

use fermi::FileRef;
use files::jsonc::{plain, strings};
use serde_json::{Value, json};

use crate::walk::home::{self, PROJECTS, Place};
use crate::walk::judge::changed;
use crate::walk::state::{is_off_marker, parsed, split};
use crate::walk::step::{Excuse, Step};
use crate::walk::walker::Walk;

const PLAIN: [&str; 4] = ["permission_mode", "context_budget_percent", "theme_mode", "sub_agent_inherit_mcp"];

pub fn set(place: Place, key: &str, value: Value) -> Step {
    let change = json!({ "key": key, "layer": place.layer(), "value": value });
    Step::apply("setting", "set", change, &[place]).setting(place, key, value)
}

pub fn set_setting(walk: &mut Walk) -> Option<Step> {
    let rows = walk.get("general");
    let row = walk.pick_from(&rows)?;
    let range = &row["kind"]["percent"];
    let value = match (range["min"].as_u64(), range["max"].as_u64()) {
        (Some(least), Some(most)) => walk.random.u64(least..=most).into(),
        _ if row["kind"] == "switch" => walk.random.bool().into(),
        _ if row["kind"] == "colour" => "#3366aa".into(),
        _ => walk.pick_from(&row["options"])?["value"].take(),
    };
    Some(set(walk.place(), row["key"].as_str()?, value))
}

pub fn set_mode(walk: &mut Walk) -> Option<Step> {
    let mode = walk.pick(["read_only", "reversible", "yolo"])?;
    Some(set(walk.place(), "permission_mode", mode.into()))
}

/// A value that one of `places` has, of the plain settings or of these `families`.
fn written(walk: &mut Walk, places: Vec<Place>, families: &[&str]) -> Option<(Place, String, Value)> {
    let state = walk.state.clone();
    let all =
        places.into_iter().flat_map(|place| state.written[&place].iter().map(move |item| (place, item)));
    let is_wanted = |key: &str| PLAIN.contains(&key) || families.contains(&split(key).0);
    let (place, (key, value)) = walk.pick(all.filter(|(_, (key, _))| is_wanted(key)))?;
    Some((place, key.clone(), value.clone()))
}

pub fn unset_setting(walk: &mut Walk) -> Option<Step> {
    let families = ["default_model", "thinking_level", "model_tiers", "agent_models"];
    let (place, key, _) = written(walk, Place::seen_from(walk.open), &families)?;
    let step = Step::apply("setting", "unset", json!({ "key": key, "layer": place.layer() }), &[place]);
    let follows: &[&str] = match key.as_str() {
        "default_model" => &["model", "level"],
        "thinking_level" => &["level"],
        _ => &[],
    };
    Some(step.writing(place, &key, Value::Null).touching(follows))
}

fn moving(key: &str, from: Place, to: Place, copy: bool) -> Step {
    let change = json!({ "key": key, "from": from.layer(), "to": to.layer(), "copy": copy });
    Step::apply("setting", "move", change, &[to, from][..if copy { 1 } else { 2 }])
}

pub fn move_setting(walk: &mut Walk) -> Option<Step> {
    let (from, key, value) = written(walk, Place::seen_from(walk.open), &["model_tiers", "agent_models"])?;
    let (to, copy) = (walk.other_place(from)?, walk.one_in(3));
    let mut step = moving(&key, from, to, copy).writing(to, &key, value.clone());
    if *walk.state.used(walk.open, &key) == value {
        step = step.using(walk.open, &key, value);
    }
    if copy {
        return Some(step);
    }
    let comment = format!("// about {key}.");
    // One that outlived an earlier value stands above another key, and belongs to that.
    let above_key = format!("{comment}\n  \"{}\"", key.rsplit('.').next()?);
    let had_comment = walk.state.files[&walk.home.settings(from)].contains(&above_key);
    let target = walk.home.settings(to);
    Some(step.writing(from, &key, Value::Null).claiming(Excuse::None, move |state| {
        let has_comment = state.files.get(&target).is_some_and(|text| text.contains(&comment));
        (had_comment && !has_comment).then(|| format!("{comment:?} did not move with its value"))
    }))
}

/// Moves or copies the Off of a skill or a server.
pub fn move_switch(walk: &mut Walk) -> Option<Step> {
    let state = walk.state.clone();
    let mut switches = Vec::new();
    for place in Place::all() {
        for name in strings(state.at(place, "disabled_skills")) {
            switches.push((place, format!("disabled_skills.{name}"), format!("skills.{name}")));
        }
        let markers = state.written[&place].iter().filter(|(_, value)| is_off_marker(value));
        let servers = markers.filter(|(item, _)| split(item).0 == "mcp_servers");
        switches.extend(servers.map(|(item, _)| (place, item.clone(), item.clone())));
    }
    let (from, key, item) = walk.pick(switches)?;
    walk.show(from.view().or(walk.open));
    if !state.used(walk.open, &item).is_null() {
        return None;
    }
    let to = walk.other_place(from)?;
    let step = moving(&key, from, to, walk.one_in(3)).using(walk.open, &item, Value::Null);
    Some(match state.at(to, &key).get("command") {
        Some(command) => step.writing(to, &key, json!({ "command": command })),
        None => step,
    })
}

pub fn drop_repeats(walk: &mut Walk) -> Option<Step> {
    let project = walk.random.usize(..PROJECTS.len());
    walk.show(Some(project));
    let places = [Place::Private(project), Place::Shared(project)];
    let (_, key, value) = written(walk, vec![Place::Global], &[])?;
    let repeat = set(walk.pick(places)?, &key, value);
    walk.take(&repeat);
    let (open, before) = (walk.open, walk.state.clone());
    Some(Step::apply("setting", "drop_repeats", json!({}), &places).touching(["*"]).claiming(
        Excuse::None,
        move |state| {
            let changed = changed(&before.loaded[&open].items, &state.loaded[&open].items);
            (!changed.is_empty()).then(|| format!("{changed:?} were no repeats"))
        },
    ))
}

pub fn copy_overrides(walk: &mut Walk) -> Option<Step> {
    let from = walk.random.usize(..PROJECTS.len());
    let (_, key, _) = written(walk, vec![Place::Private(from), Place::Shared(from)], &["model_tiers"])?;
    let mut targets: Vec<_> = (0..PROJECTS.len()).filter(|project| *project != from).collect();
    walk.random.shuffle(&mut targets);
    targets.truncate(walk.random.usize(1..=2));
    let layer = walk.pick([Place::Private, Place::Shared])?;
    let places: Vec<_> = targets.iter().map(|project| layer(*project)).collect();
    let id = |project: &usize| FileRef::id_of(&walk.home.project(*project));
    let to: Vec<_> = targets.iter().map(id).collect();
    let fields = json!({ "from": id(&from), "keys": [key], "to": to, "layer": places[0].layer() });
    let value = walk.state.used(Some(from), &key);
    Some(places.iter().fold(Step::call("copy_overrides", fields, &places), |step, place| {
        step.using_unless(Excuse::Naming(place.view()), place.view(), &key, value.clone())
    }))
}

fn saving(place: Place, document: &Value, text: &str, keep_both: bool) -> Step {
    let change = json!({ "id": document["file"]["id"], "base": document["text"], "text": text, "keep_both": keep_both });
    Step::apply("document", "save", change, &[place])
}

fn open_document(walk: &mut Walk, path: &Path) -> Value {
    walk.ask("document", json!({ "id": FileRef::id_of(path), "follow_link": false }))
}

/// A layer's settings as the editor has them, if a member can be typed after their first brace.
fn settings_text(walk: &mut Walk) -> Option<(Place, Value, String)> {
    let place = walk.place();
    let document = open_document(walk, &walk.home.settings(place));
    let text = document["text"].as_str().filter(|text| text.starts_with("{\n") && text.contains("\":"))?;
    parsed(&walk.home.settings(place), text)?;
    Some((place, document.clone(), text.to_owned()))
}

fn with_member(text: &str, key: &str, value: &Value) -> String {
    text.replacen("{\n", &format!("{{\n  // about {key}.\n  \"{key}\": {value},\n"), 1)
}

pub fn edit_settings_text(walk: &mut Walk) -> Option<Step> {
    let (place, document, text) = settings_text(walk)?;
    let members = [("permission_mode", json!("yolo")), ("theme_mode", json!("light")), ("my_note", json!(1))];
    let (key, value) = walk.pick(members.into_iter().filter(|(key, _)| !text.contains(key)))?;
    Some(saving(place, &document, &with_member(&text, key, &value), false).writing(place, key, value))
}

/// Another program edits the line next to the user's, or adds a last key as the user does.
pub fn keep_both(walk: &mut Walk) -> Option<Step> {
    let (place, _, mut text) = settings_text(walk)?;
    let (path, is_added) = (walk.home.settings(place), walk.random.bool());
    let keys @ [mine, theirs] = &["mine", "theirs"].map(|start| walk.fresh(start));
    let with_last = |text: &str, key: &str, value: u8| {
        let members = text.trim_end().strip_suffix('}').unwrap_or(text).trim_end();
        let ends_in_comment = members.lines().last().is_some_and(|line| line.contains("//"));
        let comma = if ends_in_comment { "\n  ," } else { "," };
        format!("{members}{comma}\n  \"{key}\": {value}\n}}\n")
    };
    if !is_added {
        text = keys.iter().fold(text, |text, key| with_last(&text, key, 0));
        walk.outside(|_| home::write(&path, &text));
    }
    let edited = |key: &str| match is_added {
        true => with_last(&text, key, 1),
        false => text.replace(&format!("{key}\": 0"), &format!("{key}\": 1")),
    };
    let document = open_document(walk, &path);
    walk.outside(|_| home::write(&path, &edited(theirs)));
    let step = Step { must_work: true, ..saving(place, &document, &edited(mine), true) };
    Some(step.writing(place, mine, json!(1)).writing(place, theirs, json!(1)))
}

pub fn edit_memory(walk: &mut Walk) -> Option<Step> {
    let files = walk.get("memory")["files"].take();
    let file = walk.pick_from(&files)?;
    let place = walk.place_of(&json!({ "layer": file[0] }))?;
    let item = format!("memory.{}", place.layer());
    let document = open_document(walk, file[1]["path"].as_str()?.as_ref());
    if document["exists"] == true && walk.one_in(4) {
        let step = Step::apply("document", "delete", json!({ "id": file[1]["id"] }), &[place]);
        return Some(step.writing(place, &item, Value::Null));
    }
    let text = format!("{}{}\n", plain(&document["text"]), walk.fresh("Remember"));
    Some(saving(place, &document, &text, false).setting(place, &item, text.into()))
}

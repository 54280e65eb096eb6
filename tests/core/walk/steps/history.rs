//! Undo, restoring and repairs.

use files::jsonc::{entries, plain};
use serde_json::json;

use super::outside::{save_as_fermi, slip};
use super::settings::set;
use crate::walk::home::{self, Place, VIEWS};
use crate::walk::judge::changed;
use crate::walk::state::{parsed, split};
use crate::walk::step::{Excuse, Step};
use crate::walk::walker::{Past, Walk};

/// What the entry changed goes back, where nothing has changed it since.
pub fn undo_of(walk: &Walk, id: &str) -> Step {
    let Past { before, after } = &walk.past[id];
    let mut step = Step::call("undo", json!({ "id": id }), &[]);
    for place in Place::all() {
        let items = changed(&before.written[&place], &after.written[&place]);
        let is_as_left = |item: &str| walk.state.at(place, item) == after.at(place, item);
        for &item in &items {
            step.places.push(place);
            step = match split(item).0 {
                // A folder may have been renamed since, and other items may depend on these.
                family @ ("hooks" | "agents" | "skills") => step.touching([format!("{family}.*")]),
                "disabled_skills" => step.touching(["skills.*"]),
                "default_model" | "thinking_level" | "providers" => step.touching([item, "model", "level"]),
                "env" => {
                    step.touching([item, "model", "level"]).touching(walk.state.mentioning(split(item).1))
                }
                _ => step.touching([item]),
            };
            // What was renamed keeps the edits that it has had under its new name.
            let is_new_name = |new: &str| split(new).0 == split(item).0 && before.at(place, new).is_null();
            let is_edited_since = after.at(place, item).is_null()
                && items.iter().any(|new| is_new_name(new) && !is_as_left(new));
            if is_as_left(item) && !is_edited_since {
                let (item, old) = (item.clone(), before.at(place, item).clone());
                step = step.claiming(Excuse::Remark(None), move |state| {
                    let now = state.at(place, &item);
                    (*now != old).then(|| format!("{place:?} has {item} = {now}, not {old} as before"))
                });
            }
        }
        let path = walk.home.settings(place);
        if [before, after]
            .iter()
            .any(|state| state.files.get(&path).is_some_and(|text| parsed(&path, text).is_none()))
        {
            step.places.push(place);
            step = step.touching(["*"]);
        }
    }
    let selection = walk.home.sandbox.path("~/.fermi/state/model-selection.json");
    if before.files.get(&selection) != after.files.get(&selection) {
        step.places.push(Place::Global);
        step = step.touching(["model", "level"]);
    }
    step
}

fn undo_among(walk: &mut Walk, newest: usize) -> Option<Step> {
    let all = walk.get("history");
    let standing =
        all.as_array()?.iter().filter(|entry| entry["undone"] == false && entry["outside"] == false);
    let id = plain(&walk.pick(standing.take(newest))?["id"]);
    walk.ask("history_diff", json!({ "id": id }));
    let view = walk.pick(VIEWS)?;
    walk.show(view);
    Some(undo_of(walk, &id))
}

pub fn undo_recent(walk: &mut Walk) -> Option<Step> {
    undo_among(walk, 3)
}

pub fn undo_older(walk: &mut Walk) -> Option<Step> {
    undo_among(walk, usize::MAX)
}

/// Fermi drops the comments, something else changes, and the user restores what Fermi did.
pub fn restore_after_fermi(walk: &mut Walk) -> Option<Step> {
    let path = walk.home.settings(Place::Global);
    let settings = parsed(&path, walk.state.files.get(&path)?)?;
    walk.outside(|_| home::write(&path, &home::commented(&settings)));
    let before = walk.state.clone();
    save_as_fermi(walk)?;
    let entry = walk.get("history")[0].take();
    let id = entry["id"].as_str().filter(|_| entry["outside"] == true && before.files != walk.state.files)?;
    if walk.one_in(2) {
        let step = set(Place::Global, "context_budget_percent", walk.random.u8(30..100).into());
        walk.take(&step);
    }
    Some(undo_of(walk, id).claiming(Excuse::Remark(None), move |state| {
        let settings = parsed(&path, &state.files[&path])?;
        let mut comments = entries(&settings).map(|(key, _)| format!("// about {key}."));
        let lost =
            comments.find(|text| before.files[&path].contains(text) && !state.files[&path].contains(text));
        lost.map(|comment| format!("{comment:?} did not come back"))
    }))
}

pub fn repair(walk: &mut Walk) -> Option<Step> {
    slip(walk);
    let problems = walk.get("frame")["problems"].take();
    let problem = walk.pick(problems.as_array()?.iter().filter(|problem| !problem["repair"].is_null()))?;
    let (id, open, code) = (plain(&problem["id"]), walk.open, plain(&problem["message"]["key"]));
    let step = Step::call("repair", json!({ "id": id, "problem": code }), &Place::seen_from(open));
    Some(step.touching(["*"]).claiming(Excuse::None, move |state| {
        state.loaded[&open].problems.contains(&id).then(|| format!("{code} is still there"))
    }))
}

pub fn repair_all(walk: &mut Walk) -> Option<Step> {
    slip(walk);
    Some(Step::call("repair_all", json!({}), &Place::seen_from(walk.open)).touching(["*"]))
}

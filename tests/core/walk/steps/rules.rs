//! Permission rules. No two of their patterns overlap, so each is a power or a guard by itself.

use files::jsonc::plain;
use serde_json::{Value, json};

use crate::walk::home::Place;
use crate::walk::state::rule_item;
use crate::walk::step::{Excuse, Step};
use crate::walk::walker::Walk;

const RULES: [(&str, &str); 6] = [
    ("deny", "git push"),
    ("deny", "curl"),
    ("deny", "rsync"),
    ("allow", "make"),
    ("allow", "npm test"),
    ("allow", "pytest"),
];

fn rule(action: &str, tool: &str, pattern: &str) -> Value {
    json!({ "kind": "tool_pattern", "action": action, "tool": tool, "pattern": pattern, "access": "read", "path": "" })
}

fn item(rule: &Value) -> String {
    rule_item(&rule["action"], &rule["tool"], &rule["pattern"])
}

/// The same rule for any shell tool.
fn siblings(rule: &Value) -> [String; 1] {
    [format!("rules.{} {} (*", plain(&rule["action"]), plain(&rule["pattern"]))]
}

fn any_rule(walk: &mut Walk) -> Option<Value> {
    walk.pick(RULES).map(|(action, pattern)| rule(action, "bash", pattern))
}

fn listed(walk: &mut Walk) -> Option<(Place, Value)> {
    let all = walk.get("rules")["rules"].take();
    let row = walk.pick_from(&all)?;
    Some((walk.place_of(&row)?, json!({ "id": row["id"], "layer": row["layer"], "rule": row["rule"] })))
}

fn adding(place: Place, now: &Value) -> Step {
    Step::apply("rule", "add", json!({ "layer": place.layer(), "now": now }), &[place])
}

pub fn add_rule(walk: &mut Walk) -> Option<Step> {
    let (place, now) = (walk.place(), any_rule(walk)?);
    Some(adding(place, &now).setting(place, &item(&now), true.into()).touching(siblings(&now)))
}

/// One that would match nothing must be refused, corrected or remarked on. Half are good ones, which get saved.
pub fn add_idle_rule(walk: &mut Walk) -> Option<Step> {
    if walk.one_in(2) {
        return add_rule(walk);
    }
    let (place, now) =
        (walk.place(), walk.pick([rule("deny", "bash", "docker"), rule("deny", "write", "")])?);
    Some(adding(place, &now).touching(["rules.deny*"]).claiming(Excuse::Remark(place.view()), move |state| {
        (!state.at(place, &item(&now)).is_null()).then(|| format!("{} matches nothing", item(&now)))
    }))
}

pub fn edit_rule(walk: &mut Walk) -> Option<Step> {
    let (place, was) = listed(walk)?;
    let now = any_rule(walk)?;
    let step = Step::apply("rule", "save", json!({ "was": was, "now": now }), &[place]);
    Some(
        step.setting(place, &item(&now), true.into())
            .touching(siblings(&now))
            .touching(siblings(&was["rule"])),
    )
}

pub fn move_rule(walk: &mut Walk) -> Option<Step> {
    let (from, was) = listed(walk)?;
    let (to, item) = (walk.other_place(from)?, item(&was["rule"]));
    let step = Step::apply("rule", "move", json!({ "was": was, "to": to.layer() }), &[from, to]);
    Some(
        step.writing(to, &item, true.into())
            .writing(from, &item, Value::Null)
            .touching(siblings(&was["rule"])),
    )
}

pub fn revoke_rule(walk: &mut Walk) -> Option<Step> {
    let (place, was) = listed(walk)?;
    let step = Step::apply("rule", "revoke", json!({ "was": was }), &[place]);
    Some(step.writing(place, &item(&was["rule"]), Value::Null).touching(siblings(&was["rule"])))
}

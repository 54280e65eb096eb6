//! Servers, hooks, skills and agents. New names come from short lists, so that they meet across layers.

use files::jsonc::{plain, strings};
use serde_json::{Value, json};

use crate::walk::home::{Place, VIEWS, name_of, secret};
use crate::walk::state::is_off_marker;
use crate::walk::step::{Excuse, Step, switched};
use crate::walk::walker::Walk;

const SERVERS: &str = "mcp_servers";

/// A row of one of the four lists.
struct Row {
    id: Value,
    name: String,
    family: &'static str,
    item: String,
    place: Place,
    is_on: bool,
    is_hidden: bool,
    /// What its dialog starts from.
    form: Value,
}

fn row(walk: &mut Walk, family: &'static str) -> Option<Row> {
    let all = match family {
        SERVERS => walk.get("servers"),
        "hooks" => walk.get("hooks")[0].take(),
        "skills" => walk.ask("skills", json!({ "layer": Place::seen_from(walk.open).last()?.layer() })),
        _ => walk.get("agents")["agents"].take(),
    };
    let own = all.as_array()?.iter().filter(|row| row["layer"] != "bundled" && row["standing"] != "skipped");
    let row = walk.pick(own.filter(|row| row["details"]["is_read"] != false))?;
    let (id, name) = (row["file"]["id"].clone(), plain(&row["name"]));
    let form = match family {
        "skills" => walk.ask("skill", json!({ "id": id })),
        "agents" => walk.ask("agent", json!({ "id": id }))["form"].take(),
        _ => row["details"]["form"].clone(),
    };
    let (item, is_on) = (format!("{family}.{name}"), row["standing"] == "loaded");
    Some(Row {
        id,
        name,
        family,
        item,
        place: walk.place_of(row)?,
        is_on,
        is_hidden: row["standing"] == "hidden",
        form,
    })
}

/// A row that is more than the Off of another.
fn defined(walk: &mut Walk, family: &'static str) -> Option<Row> {
    row(walk, family).filter(|row| !is_off_marker(walk.state.at(row.place, &row.item)))
}

impl Row {
    /// Saves the dialog with one field, given as a JSON pointer, changed.
    fn saving(&self, field: &str, value: Value) -> Step {
        let mut change = json!({ "id": self.id, "name": self.name, "was": self.form, "now": self.form });
        *change.pointer_mut(field).expect("a field of the form") = value;
        let of = if self.family == SERVERS { "server" } else { self.family.trim_end_matches('s') };
        Step::apply(of, "save", change, &[self.place])
    }

    /// Whether no other layer of any project defines one of this name.
    fn is_alone(&self, walk: &Walk) -> bool {
        let others = Place::all().into_iter().filter(|place| *place != self.place);
        others
            .map(|place| walk.state.at(place, &self.item))
            .all(|value| value.is_null() || is_off_marker(value))
    }

    /// Under its new name it is on and off where it was.
    fn renaming(&self, walk: &Walk, field: &str, name: &str) -> Step {
        let item = format!("{}.{name}", self.family);
        let step = self.saving(field, name.into()).followed();
        let step = step.writing(self.place, &item, json!({})).writing(self.place, &self.item, Value::Null);
        let views = VIEWS.into_iter().filter(|view| self.place.reaches(*view) && self.is_alone(walk));
        views.fold(step, |step, view| {
            let was_on = !walk.state.used(view, &self.item).is_null();
            step.using_unless(Excuse::Naming(view), view, &item, switched(was_on))
        })
    }

    /// A switch acts on the chosen layer, or on the row's own if that is higher.
    fn switching(&self, walk: &mut Walk, of: &str) -> Step {
        let chosen = walk.place();
        let on = walk.state.used(chosen.max(self.place).view(), &self.item).is_null();
        let change = json!({ "id": self.id, "layer": chosen.layer(), "on": on });
        let mut places = vec![chosen];
        places.extend(Some(self.place).filter(|place| *place != Place::Global));
        let view = chosen.max(self.place).view();
        let is_defined = Place::seen_from(view).into_iter().any(|place| {
            let value = walk.state.at(place, &self.item);
            !value.is_null() && !is_off_marker(value)
        });
        Step::apply(of, "switch", change, &places).using(view, &self.item, switched(on && is_defined))
    }

    fn moving(&self, walk: &Walk, step: Step, to: Place) -> Step {
        let step = step.writing(to, &self.item, json!({})).writing(self.place, &self.item, Value::Null);
        if self.is_on {
            step.using(walk.open, &self.item, walk.state.used(walk.open, &self.item).clone())
        } else {
            step
        }
    }

    /// Its pin, its token and its Offs may go with it.
    fn deleting(&self, walk: &Walk, step: Step) -> Step {
        let step = step.followed().writing(self.place, &self.item, Value::Null);
        step.touching([format!("agent_models.{}", self.name), "env.MCP_*".into()])
            .touching(self.listers(walk))
    }

    /// The agents that list this server.
    fn listers(&self, walk: &Walk) -> Vec<String> {
        let mut items = walk.state.mentioning(&format!("\"{}\"", self.name));
        items.retain(|item| self.family == SERVERS && item.starts_with("agents."));
        items
    }
}

pub fn add_server(walk: &mut Walk) -> Option<Step> {
    let (place, name) = (walk.place(), walk.pick(["wiki", "tracker", "browser", "ledger"])?);
    let (args, env) = (json!([walk.fresh("serve")]), json!({ "API_TOKEN": secret(walk.random.u32(10..)) }));
    let now = json!({
        "transport": "stdio", "url": "", "env_allowlist": [], "sensitive_tools": [], "disabled": false,
        "command": "cat", "args": args, "env": env,
    });
    let item = format!("{SERVERS}.{name}");
    let step =
        Step::apply("server", "add", json!({ "layer": place.layer(), "name": name, "now": now }), &[place]);
    let step = step.writing(place, &item, json!({ "args": args }));
    Some(step.using(place.view(), &item, json!({ "args": args, "env": env })))
}

fn edit_arguments(walk: &mut Walk, family: &'static str) -> Option<Step> {
    let (row, args) = (defined(walk, family)?, json!([walk.fresh("edited")]));
    Some(row.saving("/now/args", args.clone()).writing(row.place, &row.item, json!({ "args": args })))
}

pub fn edit_server(walk: &mut Walk) -> Option<Step> {
    edit_arguments(walk, SERVERS)
}

pub fn rename_server(walk: &mut Walk) -> Option<Step> {
    let (row, name) = (defined(walk, SERVERS)?, walk.fresh("server"));
    let mut step = row.renaming(walk, "/name", &name).touching(row.listers(walk));
    for view in VIEWS.into_iter().filter(|view| row.place.reaches(*view) && row.is_alone(walk)) {
        for agent in row.listers(walk) {
            let name = name.clone();
            if strings(&walk.state.used(view, &agent)["mcp_tools"]).contains(&row.name) {
                step = step.claiming(Excuse::Naming(view), move |state| {
                    let is_listed = strings(&state.used(view, &agent)["mcp_tools"]).contains(&name);
                    (!is_listed).then(|| format!("{agent} lost the server in {}", name_of(view)))
                });
            }
        }
    }
    Some(step)
}

pub fn switch_server(walk: &mut Walk) -> Option<Step> {
    Some(row(walk, SERVERS).filter(|row| !row.is_hidden)?.switching(walk, "server"))
}

pub fn duplicate_server(walk: &mut Walk) -> Option<Step> {
    let Row { id, item, place, .. } = defined(walk, SERVERS)?;
    let count = walk.state.written[&place].len();
    let step =
        Step::apply("server", "duplicate", json!({ "id": id }), &[place]).touching([format!("{item}-*")]);
    Some(step.claiming(Excuse::None, move |state| {
        (state.written[&place].len() != count + 1).then(|| format!("{place:?} has no copy"))
    }))
}

pub fn move_server(walk: &mut Walk) -> Option<Step> {
    let row = defined(walk, SERVERS)?;
    let to = walk.other_place(row.place)?;
    let step = Step::apply("server", "move", json!({ "id": row.id, "to": to.layer() }), &[row.place, to]);
    Some(row.moving(walk, step, to))
}

pub fn delete_server(walk: &mut Walk) -> Option<Step> {
    let row = row(walk, SERVERS)?;
    Some(row.deleting(walk, Step::apply("server", "delete", json!({ "id": row.id }), &[row.place])))
}

fn creating(walk: &mut Walk, of: &str, name: &str, now: Value, wanted: Value) -> Step {
    let place = walk.place();
    let step = Step::apply(of, "create", json!({ "layer": place.layer(), "now": now }), &[place]);
    step.setting(place, &format!("{of}s.{name}"), wanted)
}

pub fn add_hook(walk: &mut Walk) -> Option<Step> {
    let (name, args) = (walk.pick(["audit", "linter", "notifier"])?, json!([walk.fresh("check")]));
    let now = json!({
        "name": name, "event": "PreToolUse", "tool_names": [], "agent_ids": [], "timeout_ms": null,
        "fail_closed": false, "disabled": false, "command": "echo", "args": args, "env": {},
    });
    Some(creating(walk, "hook", name, now, json!({ "args": args })))
}

pub fn edit_hook(walk: &mut Walk) -> Option<Step> {
    edit_arguments(walk, "hooks")
}

pub fn rename_hook(walk: &mut Walk) -> Option<Step> {
    Some(defined(walk, "hooks")?.renaming(walk, "/now/name", &walk.fresh("hook")))
}

pub fn switch_hook(walk: &mut Walk) -> Option<Step> {
    Some(row(walk, "hooks").filter(|row| !row.is_hidden)?.switching(walk, "hook"))
}

pub fn add_skill(walk: &mut Walk) -> Option<Step> {
    let (name, body) = (walk.pick(["tidy-up", "ship-it", "explain"])?, walk.fresh("Do"));
    let now = json!({ "name": name, "description": "Helps: a lot", "by_model": true, "by_user": true, "body": body });
    Some(creating(walk, "skill", name, now, json!({ "description": "Helps: a lot", "body": body })))
}

pub fn edit_skill(walk: &mut Walk) -> Option<Step> {
    let (row, body) = (row(walk, "skills")?, walk.fresh("Redo"));
    Some(row.saving("/now/body", body.as_str().into()).writing(row.place, &row.item, json!({ "body": body })))
}

pub fn rename_skill(walk: &mut Walk) -> Option<Step> {
    Some(row(walk, "skills")?.renaming(walk, "/now/name", &walk.fresh("skill")))
}

pub fn switch_skill(walk: &mut Walk) -> Option<Step> {
    let (row, place) = (row(walk, "skills")?, walk.place());
    let view = place.view();
    let on = walk.state.used(view, &row.item).is_null();
    let change =
        json!({ "key": format!("disabled_skills.{}", row.name), "layer": place.layer(), "value": !on });
    let step = Step::apply("setting", "set", change, &[place]).touching([&row.item]);
    Some(if row.place.reaches(view) { step.using(view, &row.item, switched(on)) } else { step })
}

pub fn add_agent(walk: &mut Walk) -> Option<Step> {
    let (name, prompt) = (walk.pick(["scout", "critic", "planner"])?, walk.fresh("Plan"));
    let mut now = walk.get("agents")["blank"].take();
    (now["agent"]["name"], now["prompt"]) = (name.into(), prompt.as_str().into());
    Some(creating(walk, "agent", name, now, json!({ "system_prompt": prompt })))
}

pub fn edit_agent(walk: &mut Walk) -> Option<Step> {
    let row = row(walk, "agents")?;
    let models = walk.ask("models", json!({ "layer": "global" }));
    let provider = walk.pick_from(&models["usable"])?;
    let model = walk.pick_from(&provider[1])?["name"].take();
    Some(row.saving("/now/agent/model", model.clone()).writing(
        row.place,
        &row.item,
        json!({ "model": model }),
    ))
}

pub fn rename_agent(walk: &mut Walk) -> Option<Step> {
    let (row, name) = (row(walk, "agents")?, walk.fresh("agent"));
    let [old_pin, pin] = [&row.name, &name].map(|name| format!("agent_models.{name}"));
    let step = row.renaming(walk, "/now/agent/name", &name).touching([&old_pin, &pin]);
    let views = VIEWS.into_iter().filter(|view| row.place.reaches(*view) && row.is_alone(walk));
    Some(views.fold(step, |step, view| {
        step.using_unless(Excuse::Naming(view), view, &pin, walk.state.used(view, &old_pin).clone())
    }))
}

pub fn add_knowledge(walk: &mut Walk) -> Option<Step> {
    let Row { id, item, place, .. } = row(walk, "agents")?;
    let count = walk.state.at(place, &item)["knowledge"].as_u64()?;
    let step =
        Step::apply("agent", "add_knowledge", json!({ "id": id, "name": walk.fresh("facts") }), &[place]);
    Some(step.writing(place, &item, json!({ "knowledge": count + 1 })))
}

fn folder(walk: &mut Walk) -> Option<Row> {
    let family = walk.pick(["skills", "hooks", "agents"])?;
    defined(walk, family)
}

pub fn move_folder(walk: &mut Walk) -> Option<Step> {
    let row = folder(walk)?;
    let to = walk.other_place(row.place)?;
    let change = json!({ "kind": row.family, "id": row.id, "to": to.layer() });
    Some(row.moving(walk, Step::apply("folder", "move", change, &[row.place, to]), to))
}

pub fn delete_folder(walk: &mut Walk) -> Option<Step> {
    let row = folder(walk)?;
    let change = json!({ "kind": row.family, "id": row.id });
    Some(row.deleting(walk, Step::apply("folder", "delete", change, &[row.place])))
}

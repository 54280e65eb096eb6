//! Models, providers and variables.

use files::jsonc::{plain, strings};
use serde_json::{Value, json};

use crate::walk::home::{Place, secret};
use crate::walk::step::{Excuse, Step};
use crate::walk::walker::Walk;

const GLOBAL: &[Place] = &[Place::Global];
const VARIABLES: [&str; 2] = ["WIKI_TOKEN", "DEPLOY_TOKEN"];

fn models(walk: &mut Walk) -> (Place, Value) {
    let place = walk.place();
    (place, walk.ask("models", json!({ "layer": place.layer() })))
}

fn usable(walk: &mut Walk, models: &Value) -> Option<Value> {
    let provider = walk.pick_from(&models["usable"])?;
    walk.pick_from(&provider[1])
}

fn picking(place: Place, key: &str, model: &Value) -> Step {
    let change = json!({ "key": key, "layer": place.layer(), "name": model["name"], "level": null });
    Step::apply("model", "pick", change, &[place])
}

pub fn pick_model(walk: &mut Walk) -> Option<Step> {
    // Models spell this level in two ways.
    if walk.one_in(3) && !walk.state.at(Place::Global, "providers.anthropic").is_null() {
        walk.outside(|home| home.select("off"));
    }
    let (place, models) = models(walk);
    let (model, view) = (usable(walk, &models)?, place.view());
    let step = picking(place, "default_model", &model).using(view, "model", model["name"].clone());
    let is_off = |level: &str| ["off", "none"].contains(&level);
    let was_off = is_off(&plain(walk.state.used(view, "level")));
    Some(match strings(&model["levels"]).into_iter().find(|level| was_off && is_off(level)) {
        Some(off) => step.using(view, "level", off.into()),
        None => step.touching(["level"]),
    })
}

pub fn set_level(walk: &mut Walk) -> Option<Step> {
    let (place, models) = models(walk);
    let level = walk.pick_from(&models["levels"])?["value"].take();
    let change = json!({ "key": "thinking_level", "layer": place.layer(), "value": level });
    Some(Step::apply("setting", "set", change, &[place]).using(place.view(), "level", level))
}

pub fn pick_sub_agent_model(walk: &mut Walk) -> Option<Step> {
    let (place, models) = models(walk);
    let list = walk.pick(["tiers", "pins"])?;
    let (key, model) = (plain(&walk.pick_from(&models[list])?["key"]), usable(walk, &models)?);
    let entry = json!({ "provider": model["provider"], "selection_key": model["key"] });
    Some(picking(place, &key, &model).setting(place, &key, entry))
}

fn new_secret(walk: &mut Walk) -> String {
    secret(walk.random.u32(10..))
}

pub fn set_key(walk: &mut Walk) -> Option<Step> {
    let (id, variable) = walk.pick([("anthropic", "ANTHROPIC_API_KEY"), ("openai", "OPENAI_API_KEY")])?;
    let key = new_secret(walk);
    let step = Step::apply("provider", "set_key", json!({ "id": id, "pasted": key }), GLOBAL);
    let step = step.writing(Place::Global, &format!("providers.{id}"), json!({}));
    let step = step.writing(Place::Global, &format!("env.{variable}"), key.into());
    // A project that names one of its models gets that model back.
    let is_new = walk.state.at(Place::Global, &format!("providers.{id}")).is_null();
    Some(step.touching(["model", "level"].into_iter().filter(|_| is_new)))
}

pub fn add_endpoint(walk: &mut Walk) -> Option<Step> {
    let (label, key) = (walk.fresh("relay"), new_secret(walk));
    let model = json!({
        "id": "house-model", "context_length": 128_000, "max_output_tokens": 8000, "multimodal": false,
        "thinking_levels": [], "web_search": false,
    });
    let now = json!({ "label": label, "base_url": "http://127.0.0.1:9/v1", "protocol": "openai-chat", "models": [model] });
    let step = Step::apply("provider", "save_endpoint", json!({ "now": now, "pasted": key }), GLOBAL);
    let step =
        step.writing(Place::Global, &format!("providers.{label}"), json!({ "base_url": now["base_url"] }));
    Some(step.claiming(Excuse::None, move |state| {
        state.mentioning(&key).is_empty().then(|| "its key was not stored".into())
    }))
}

pub fn remove_provider(walk: &mut Walk) -> Option<Step> {
    let all = walk.get("providers")["providers"].take();
    let provider = walk.pick(all.as_array()?.iter().filter(|provider| provider["listed"] == true))?;
    let id = plain(&provider["id"]);
    let step = Step::apply("provider", "remove", json!({ "id": id }), GLOBAL).followed();
    let step = step.writing(Place::Global, &format!("providers.{id}"), Value::Null);
    let own = ["model".into(), "level".into(), format!("env.{}", plain(&provider["variable"]))];
    let users = [format!("\"{id}\""), format!("\"{id}:")].map(|text| walk.state.mentioning(&text));
    Some(step.touching(own).touching(users.concat()))
}

fn variable(walk: &Walk, step: Step, name: &str, value: Value) -> Step {
    step.writing(Place::Global, &format!("env.{name}"), value).touching(walk.state.mentioning(name))
}

pub fn set_variable(walk: &mut Walk) -> Option<Step> {
    let (action, name, value) = (walk.pick(["add", "set"])?, walk.pick(VARIABLES)?, new_secret(walk));
    let step = Step::apply("variable", action, json!({ "name": name, "value": value }), GLOBAL);
    Some(variable(walk, step, name, value.into()))
}

pub fn remove_variable(walk: &mut Walk) -> Option<Step> {
    let all = walk.get("providers")["variables"].take();
    let name = plain(&walk.pick_from(&all)?["name"]);
    let step = Step::apply("variable", "remove", json!({ "name": name }), GLOBAL);
    Some(variable(walk, step, &name, Value::Null))
}

pub fn set_search_key(walk: &mut Walk) -> Option<Step> {
    let services = walk.get("search_services");
    let (name, key) = (plain(&walk.pick_from(&services)?["variable"]), new_secret(walk));
    let step = Step::apply("search", "set_key", json!({ "variable": name, "pasted": key }), GLOBAL);
    Some(variable(walk, step, &name, key.into()))
}

//! A request, with what it is meant to do and what it may touch.

use serde_json::{Value, json};

use super::home::{Place, View, name_of};
use super::state::State;

/// What lets a saved change off a claim.
#[derive(Clone, Copy)]
pub enum Excuse {
    None,
    /// Any caution or note if the project is the open one, and otherwise one that names the project.
    Remark(View),
    /// A caution or note that names the project.
    Naming(View),
}

/// Gives what it found instead, if it does not hold.
type Check = Box<dyn Fn(&State) -> Option<String>>;

pub struct Step {
    pub call: &'static str,
    pub fields: Value,
    /// The layers that it is aimed at.
    pub places: Vec<Place>,
    /// What it may change there. A final `*` stands for any ending.
    pub items: Vec<String>,
    /// It may also rewrite those items in other layers, as references that follow.
    pub is_followed: bool,
    /// A refusal would itself be a fault.
    pub must_work: bool,
    pub claims: Vec<(Excuse, Check)>,
}

/// Whether `value` has all that `wanted` has.
fn holds(value: &Value, wanted: &Value) -> bool {
    match wanted.as_object() {
        Some(fields) => value.is_object() && fields.iter().all(|(key, field)| holds(&value[key], field)),
        None => value == wanted,
    }
}

impl Step {
    pub fn call(call: &'static str, fields: Value, places: &[Place]) -> Self {
        Self {
            call,
            fields,
            places: places.to_vec(),
            items: Vec::new(),
            is_followed: false,
            must_work: false,
            claims: Vec::new(),
        }
    }

    pub fn apply(of: &str, action: &str, mut change: Value, places: &[Place]) -> Self {
        (change["of"], change["do"]) = (of.into(), action.into());
        Self::call("apply", json!({ "change": change }), places)
    }

    pub fn touching(mut self, items: impl IntoIterator<Item = impl ToString>) -> Self {
        self.items.extend(items.into_iter().map(|item| item.to_string()));
        self
    }

    pub fn followed(self) -> Self {
        Self { is_followed: true, ..self }
    }

    pub fn may_touch(&self, item: &str) -> bool {
        self.items
            .iter()
            .any(|own| own.strip_suffix('*').map_or(own == item, |start| item.starts_with(start)))
    }

    pub fn claiming(mut self, excuse: Excuse, check: impl Fn(&State) -> Option<String> + 'static) -> Self {
        self.claims.push((excuse, Box::new(check)));
        self
    }

    /// The layer will say this. Null stands for nothing.
    pub fn writing(self, place: Place, item: &str, wanted: Value) -> Self {
        let item = item.to_owned();
        self.touching([&item]).claiming(Excuse::None, move |state| {
            let found = state.at(place, &item);
            (!holds(found, &wanted)).then(|| format!("{place:?} has {item} = {found}, not {wanted}"))
        })
    }

    /// Fermi will use this, or for null nothing.
    pub fn using(self, view: View, item: &str, wanted: Value) -> Self {
        self.using_unless(Excuse::Remark(view), view, item, wanted)
    }

    pub fn using_unless(self, excuse: Excuse, view: View, item: &str, wanted: Value) -> Self {
        let item = item.to_owned();
        self.touching([&item]).claiming(excuse, move |state| {
            let found = state.used(view, &item);
            (!holds(found, &wanted)).then(|| format!("{} uses {item} = {found}, not {wanted}", name_of(view)))
        })
    }

    /// The layer will say this, and it will count.
    pub fn setting(self, place: Place, item: &str, wanted: Value) -> Self {
        self.writing(place, item, wanted.clone()).using(place.view(), item, wanted)
    }
}

/// What `using` wants of something that is switched on or off.
pub fn switched(on: bool) -> Value {
    if on { json!({}) } else { Value::Null }
}

//! Profiles: a model and level, a permission mode and switches, kept by name. Fermi knows nothing of them, so
//! whether a place has one is only ever read off what Fermi would do there.

mod fit;
mod names;
mod setup;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::providers::{Model, Providers};
use crate::settings::PermissionMode;
pub use fit::{Fit, Part};
pub use names::{Named, Rename, Renamed, Switch};
pub use setup::{Setup, Setups, States};

/// What a profile sets. A part that is left out, and a server or skill that is not listed, stay as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Profile {
    pub name: String,
    /// As `provider:key`.
    pub model: Option<Named>,
    pub level: Option<String>,
    pub mode: Option<PermissionMode>,
    pub servers: Vec<Switch>,
    pub skills: Vec<Switch>,
}

impl Profile {
    /// All that `setup` has, with no name yet.
    pub fn of(setup: &Setup) -> Self {
        let switches = |states: &States| {
            states.iter().map(|(name, on)| Switch { item: Named::new(name), on: *on }).collect()
        };
        Self {
            name: String::new(),
            model: setup.model.as_deref().map(Named::new),
            level: setup.levels.contains(&setup.level).then(|| setup.level.clone()),
            mode: Some(setup.mode),
            servers: switches(&setup.servers),
            skills: switches(&setup.skills),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self { name: self.name.clone(), ..Self::default() }
    }

    /// What its model is called among `providers`.
    pub fn model_name(&self, providers: &Providers) -> Option<&str> {
        let model = self.model.as_ref()?;
        Some(model.names().find(|name| offered(providers, name).is_some()).unwrap_or(&model.name))
    }

    /// Its model, if Fermi could use that now.
    pub fn usable_model<'a>(&self, providers: &'a Providers) -> Option<&'a Model> {
        offered(providers, self.model_name(providers)?)
    }
}

fn offered<'a>(providers: &'a Providers, name: &str) -> Option<&'a Model> {
    let (provider, model) = providers.listed_model(name).or_else(|| providers.choice(name))?;
    (provider.is_usable() && providers.why_unavailable(model).is_none()).then_some(model)
}

//! Writing a profile in one project, or in All projects.

use std::path::Path;

use base::Result;
use fermi::Layer;
use fermi::namesakes::Namesakes;
use fermi::profiles::{Profile, Setup, Setups, States, Switch};
use fermi::report::Readers;
use fermi::settings::Key;
use serde_json::{Value, json};

use crate::mcp::ServerChange;
use crate::{Draft, selection, settings};

pub(super) struct Place<'a> {
    pub profile: &'a Profile,
    pub project: Option<&'a Path>,
    /// The project's shared files may be changed, where they beat Only me.
    pub may_share: bool,
}

/// The names that are in the other state, each with the state that it should have.
fn to_switch<'a>(all: &'a [Switch], states: &States) -> Vec<(&'a str, bool)> {
    let wrong = |switch: &'a Switch| {
        let (name, state) = switch.find_in(states, all);
        (state? != switch.on).then_some((name, switch.on))
    };
    all.iter().filter_map(wrong).collect()
}

impl Place<'_> {
    /// Writes only what differs, so that a second time writes nothing. What it cannot write, it passes over.
    pub(super) fn write(&self, draft: &mut Draft, setups: &Setups) -> Result<()> {
        let setup = self.there(draft, Readers::default(), |draft| {
            let setup = setups.beside(&draft.report);
            self.model(draft, &setup)?;
            Ok(setup)
        })?;
        let servers = to_switch(&self.profile.servers, &setup.servers);
        // Anew, since the levels are those of the model that it has now.
        self.there(draft, Readers { servers: !servers.is_empty(), ..Readers::default() }, |draft| {
            self.level(draft, &setups.beside(&draft.report))?;
            if let Some(mode) = self.profile.mode.filter(|mode| *mode != setup.mode) {
                self.set(draft, "permission_mode", &json!(mode))?;
            }
            self.skills(draft, &to_switch(&self.profile.skills, &setup.skills))?;
            self.servers(draft, &servers)
        })
    }

    fn there<T>(
        &self,
        draft: &mut Draft,
        readers: Readers,
        work: impl FnOnce(&mut Draft) -> Result<T>,
    ) -> Result<T> {
        draft.reading_only(readers, |draft| draft.in_project(self.project, work))
    }

    fn own_layer(&self) -> Layer {
        if self.project.is_some() { Layer::Private } else { Layer::Global }
    }

    fn may_write(&self, layer: Layer) -> bool {
        layer == self.own_layer() || (self.may_share && layer == Layer::Project)
    }

    /// The layer in which `key` would count, if that may be written.
    fn layer_for(&self, draft: &Draft, key: &str) -> Option<Layer> {
        Some(draft.report.settings.own_layer_for(key)).filter(|layer| self.may_write(*layer))
    }

    fn set(&self, draft: &mut Draft, key: &str, value: &Value) -> Result<()> {
        let Some(layer) = self.layer_for(draft, key) else { return Ok(()) };
        settings::set(draft, &draft.layout().clone(), layer, Key::parse(key)?, value)
    }

    fn model(&self, draft: &mut Draft, setup: &Setup) -> Result<()> {
        let report = draft.report.clone();
        let model = self.profile.usable_model(&report.providers);
        let model = model.filter(|model| setup.model.as_ref() != Some(&model.name));
        let Some((model, layer)) = model.zip(self.layer_for(draft, "default_model")) else { return Ok(()) };
        let said = draft.notes.len();
        selection::choose(draft, layer, model)?;
        // How the old level was fitted to the model is no news if the profile replaces it.
        if self.profile.level.is_some() {
            draft.notes.truncate(said);
        }
        Ok(())
    }

    fn level(&self, draft: &mut Draft, setup: &Setup) -> Result<()> {
        // A level that was chosen for one model is not meant for another.
        let model = self.profile.model_name(&draft.report.providers);
        let is_for_it = model.is_none_or(|model| setup.model.as_deref() == Some(model));
        match self.profile.level_in(setup).filter(|level| is_for_it && *level != setup.level) {
            Some(level) => self.set(draft, "thinking_level", &level.into()),
            None => Ok(()),
        }
    }

    fn skills(&self, draft: &mut Draft, switches: &[(&str, bool)]) -> Result<()> {
        match self.layer_for(draft, "disabled_skills").filter(|_| !switches.is_empty()) {
            Some(layer) => settings::switch_skills(draft, &draft.layout().clone(), layer, switches),
            None => Ok(()),
        }
    }

    fn servers(&self, draft: &mut Draft, switches: &[(&str, bool)]) -> Result<()> {
        let report = draft.report.clone();
        draft.batched(|draft| {
            for &(name, on) in switches {
                let namesakes = Namesakes::of(&report.servers.all, name, &report.settings);
                let layer = namesakes.deciding_layer(self.own_layer());
                if let Some(found) = namesakes.definition().filter(|_| self.may_write(layer)) {
                    ServerChange::Switch { id: found.file.id.clone(), layer, on }.plan(draft)?;
                }
            }
            Ok(())
        })
    }
}

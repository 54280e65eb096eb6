//! Saving what is in `settings.json` and `.env`.

use std::collections::HashSet;
use std::sync::Arc;

use base::secrets::reference;
use base::text;
use fermi::catalog::Credential;
use fermi::mcp::LOADED;
use fermi::providers::{Access, Provider};
use fermi::settings::Setting;
use fermi::settings::table::ValueKind;
use fermi::variables::Origin;
use fermi::{Layer, models, proxy};
use files::env::is_name;
use files::jsonc::{JsonFile, entries};
use indexmap::{IndexMap, IndexSet};

use super::masking::Masker;
use super::{Saver, SetupPart};
use crate::setup::format::Thing;

/// What Claude Code's sign-in is called when it is kept in a variable.
const CLAUDE_SIGN_IN: &str = "CLAUDE_CODE_OAUTH_TOKEN";

impl Saver<'_> {
    /// False, with a note, for a file that Fermi ignores.
    pub(super) fn is_usable(&mut self, file: &JsonFile) -> bool {
        if file.fault.is_some() {
            self.leave_out(&file.path, text!("setup.file_ignored"));
        }
        file.fault.is_none() && (file.is_blank() || self.may_read(&file.path))
    }

    fn settings_files(&mut self) -> Vec<(Layer, Arc<JsonFile>)> {
        let mut files = self.report.settings.files.clone();
        files.retain(|(layer, file)| self.wants(*layer) && self.is_usable(file));
        files
    }

    pub(super) fn settings(&mut self) {
        for (layer, file) in self.settings_files() {
            for (key, value) in entries(&file.value) {
                let known = Setting::top_level_keys().find(|known| known == key).map(Setting::named);
                let mut add = |key: &str, value| {
                    self.add(layer, key, |masker| Thing::Setting { value: masker.value("", value) })
                };
                match known
                    .filter(|setting| !setting.global_only || layer == Layer::Global)
                    .map(|own| own.kind)
                {
                    Some(ValueKind::Servers | ValueKind::Providers) => {}
                    Some(ValueKind::ModelEntries) => {
                        entries(value).for_each(|(name, entry)| add(&format!("{key}.{name}"), entry))
                    }
                    Some(_) => add(key, value),
                    None => self.leave_out(key.as_ref(), text!("setup.key_unread", file = file.path)),
                }
            }
        }
        let snapshot = &self.report.snapshot;
        let selection = snapshot.disk.json(&models::selection_file(&snapshot.layout));
        if entries(&selection.value).next().is_some() {
            self.add(Layer::Global, "", |masker| Thing::Selection {
                value: masker.value("", &selection.value),
            });
        }
        self.other_variables();
    }

    pub(super) fn servers(&mut self) {
        for (layer, file) in self.settings_files() {
            for (name, entry) in entries(&file.value[LOADED]) {
                self.add(layer, name, |masker| Thing::Server { entry: masker.value("", entry) });
            }
        }
        let report = self.report;
        for found in report.servers.all.iter().filter(|found| !found.details.is_read) {
            if let Some(why) = found.why.clone().filter(|_| self.wants(found.layer)) {
                self.leave_out(found.name.as_ref(), why);
            }
        }
        let keys = self.keys_of_providers();
        for name in self.tokens_of_servers(|layer| self.wants(layer)) {
            if !keys.contains(&name) || !self.choice.parts.contains(&SetupPart::Providers) {
                self.variable(&name);
            }
        }
    }

    pub(super) fn providers(&mut self) {
        let report = self.report;
        if !self.is_usable(report.settings.global()) {
            return;
        }
        let written = &report.settings.global().value["providers"];
        let unwritten = report.providers.listed().filter(|provider| self.is_in_use(provider));
        let ids: IndexSet<&String> =
            entries(written).map(|(id, _)| id).chain(unwritten.map(|provider| &provider.id)).collect();
        for id in ids {
            let provider = report.providers.get(id);
            let variable = provider.and_then(|provider| provider.variable.as_deref());
            let stored = variable.and_then(|name| Some((name, report.variables.file.get(name)?)));
            let stored = stored.filter(|(name, value)| !value.is_empty() && !self.is_sign_in(name));
            let exported = provider.and_then(|provider| provider.key.as_ref());
            if let Some(key) = exported.filter(|key| key.origin == Origin::Shell) {
                self.notes.push(text!("setup.key_in_shell", name = key.name));
            }
            self.add(Layer::Global, id, |masker| Thing::Provider {
                entry: masker.value("", &written[id]),
                key: stored.map(|(name, value)| masker.secret(name, value)),
            });
        }
    }

    /// A project's own `.env` may switch a provider on, which does not make it the user's.
    fn is_in_use(&self, provider: &Provider) -> bool {
        provider.key.as_ref().is_none_or(|key| key.origin != Origin::Project)
    }

    fn keys_of_providers(&self) -> HashSet<String> {
        self.report.providers.listed().filter_map(|provider| provider.variable.clone()).collect()
    }

    fn tokens_of_servers(&self, wants: impl Fn(Layer) -> bool) -> IndexSet<String> {
        let servers =
            self.report.servers.all.iter().filter(|found| found.details.is_read && wants(found.layer));
        let values = servers.flat_map(|found| found.details.server.env.values());
        values.filter_map(|value| reference(value)).map(str::to_owned).collect()
    }

    fn is_sign_in(&self, name: &str) -> bool {
        let mut credentials = self.report.providers.catalog.providers.iter().map(|spec| &spec.credential);
        let stands_in =
            |own: &Provider| own.access == Access::SignIn && own.variable.as_deref() == Some(name);
        name == CLAUDE_SIGN_IN
            || self.report.providers.all.iter().any(stands_in)
            || credentials.any(|own| matches!(own, Credential::Oauth { env_var } if env_var == name))
    }

    /// The lines of `.env` that no provider and no server names.
    fn other_variables(&mut self) {
        let (report, keys) = (self.report, self.keys_of_providers());
        if let Err(error) = report.snapshot.disk.text(&report.snapshot.layout.env_file()) {
            self.leave_out(&report.snapshot.layout.env_file(), error.message);
        }
        let tokens = self.tokens_of_servers(|_| true);
        let lines: IndexMap<&str, &str> = report.variables.file.assignments().collect();
        let (of_proxy, others): (Vec<_>, Vec<_>) =
            lines.into_iter().partition(|(name, _)| proxy::is_its_variable(name));
        if let Some((first, _)) = of_proxy.first() {
            self.add(Layer::Global, first, |masker| {
                let line = |(name, value): &(&str, &str)| (name.to_string(), masker.proxy(value));
                Thing::Variables { values: of_proxy.iter().map(line).collect() }
            });
        }
        for (name, _) in
            others.into_iter().filter(|(name, _)| !keys.contains(*name) && !tokens.contains(*name))
        {
            self.variable(name);
        }
    }

    /// Whatever `.env` holds is taken for a secret.
    fn variable(&mut self, name: &str) {
        let report = self.report;
        let Some(value) = report.variables.file.get(name).filter(|value| !value.is_empty()) else { return };
        if !is_name(name) {
            // What stands for its name may be part of a key.
            self.leave_out(".env".as_ref(), text!("setup.line_unread"));
        } else if self.is_sign_in(name) {
            self.leave_out(name.as_ref(), text!("setup.sign_in"));
        } else {
            let values = |masker: &mut Masker| [(name.to_owned(), masker.secret(name, value))].into();
            self.add(Layer::Global, name, |masker| Thing::Variables { values: values(masker) });
        }
    }
}

//! Removing a provider so that Fermi can still start.

use std::path::Path;

use base::{Result, Text, message, text};
use fermi::agents::Agents;
use fermi::providers::sign_in::Service;
use fermi::providers::{Access, Model, Provider};
use fermi::report::Startup;
use fermi::settings::Settings;
use fermi::variables::Origin;
use fermi::{Layer, Layout, models, projects};
use files::Disk;
use files::jsonc::{entries, plain};
use serde_json::Value;

use super::sign_in;
use crate::Draft;
use crate::references::a_server_needs;
use crate::selection::{self, choose};

const ENTRY_SETTINGS: [&str; 2] = ["model_tiers", "agent_models"];
const PROJECTS_NAMED: usize = 12;

fn belongs_to(model_name: &str, id: &str) -> bool {
    model_name.split_once(':').is_some_and(|(provider, _)| provider == id)
}

/// The keys in a settings file that name the provider.
pub(super) fn references<'a>(file: &'a Value, id: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    let default = belongs_to(&plain(&file["default_model"]), id).then(|| vec!["default_model"]);
    let entries = ENTRY_SETTINGS.into_iter().flat_map(move |key| {
        entries(&file[key])
            .filter(move |(_, entry)| entry["provider"] == id)
            .map(move |(name, _)| vec![key, name.as_str()])
    });
    default.into_iter().chain(entries)
}

/// Disconnects a provider, and deals with what names its models.
pub(crate) fn remove(draft: &mut Draft, id: &str) -> Result<Text> {
    let report = draft.report.clone();
    let provider = report.providers.named(id)?;
    let heir = report
        .providers
        .listed()
        .filter(|other| other.id != id && other.is_usable())
        .find_map(Provider::recommended);
    let global = &report.settings.global().path;
    draft.cautions.push(text!("effect.removes_provider", name = provider.name));

    // What depends on the provider goes first, and its credential last.
    for agent in report
        .agents
        .all
        .iter()
        .filter(|agent| agent.layer != Layer::Bundled && belongs_to(&agent.details.agent.model, id))
    {
        draft.set_yaml(agent.file.as_path(), "model", None)?;
        draft.cautions.push(text!("effect.agent_unpinned", name = agent.name));
    }
    if report.in_use.selection["provider"] == id
        || belongs_to(&plain(&report.in_use.selection["config_name"]), id)
    {
        match heir {
            Some(heir) => selection::select(draft, heir)?,
            None => draft.remove(&models::selection_file(draft.layout()))?,
        }
    }
    // The shared file is also other people's, who may still have the provider.
    for (_, file) in report.settings.files.iter().filter(|(layer, _)| *layer != Layer::Project) {
        for keys in references(&file.value, id) {
            repoint(draft, &file.path, &keys, file.get(&keys), heir)?;
        }
    }
    draft.remove_json(global, &["providers", id])?;
    if heir.is_none() {
        // Entries with nothing behind them would crash Fermi, where having none opens its wizard.
        for other in
            report.providers.all.iter().filter(|other| other.endpoint.is_none() && !other.has_credential)
        {
            draft.remove_json(global, &["providers", &other.id])?;
        }
    }
    let after = draft.resolve();
    if let Some(heir) = heir.filter(|_| after.startup == Startup::Crash && after.in_use.model.is_none()) {
        choose(draft, Layer::Global, heir)?;
        draft.picks_model = false;
    }
    remove_credential(draft, provider)?;
    name_projects(draft, id, |_| true);
    Ok(text!(
        if provider.access == Access::SignIn { message!("did.signed_out") } else { message!("did.removed") },
        name = provider.name
    ))
}

pub(super) fn repoint(
    draft: &mut Draft,
    path: &Path,
    keys: &[&str],
    old: Option<&Value>,
    heir: Option<&Model>,
) -> Result<()> {
    if let Some(heir) = heir {
        selection::make_listed(draft, &heir.name)?;
    }
    match (heir, keys) {
        (None, _) => draft.remove_json(path, keys),
        (Some(heir), [_]) => draft.set_json(path, keys, heir.name.clone()),
        (Some(heir), _) => draft.set_json(
            path,
            keys,
            models::entry_for(heir, old.and_then(|old| old["thinking_level"].as_str())),
        ),
    }
}

fn remove_credential(draft: &mut Draft, provider: &Provider) -> Result<()> {
    if let Some(service) = Service::of(&provider.id) {
        return sign_in::forget(draft, service);
    }
    let Some((name, key)) = provider.variable.as_ref().zip(provider.key.as_ref()) else { return Ok(()) };
    let report = draft.report.clone();
    let reference = format!("${{{name}}}");
    let is_shared = report
        .providers
        .listed()
        .any(|other| other.id != provider.id && other.variable.as_ref() == Some(name))
        || report
            .servers
            .all
            .iter()
            .any(|found| found.details.server.env.values().any(|value| *value == reference))
        || a_server_needs(draft, name);
    if provider.managed && (key.origin != Origin::EnvFile || report.snapshot.shell.get(name).is_some()) {
        // Only an empty value outranks the shell's.
        draft.set_variable(name, "")
    } else if is_shared && !provider.managed {
        draft.cautions.push(text!("effect.variable_stays", name = name));
        Ok(())
    } else {
        draft.remove_variable(name)
    }
}

/// The `provider:key` that one of the [`references`] names.
pub(super) fn named_at(file: &Value, keys: &[&str]) -> String {
    match keys.iter().fold(file, |value, key| &value[key]) {
        Value::String(name) => name.trim().to_owned(),
        entry => format!("{}:{}", plain(&entry["provider"]), models::entry_key(entry)),
    }
}

/// Says which projects still name one of the provider's models that `is_meant`.
pub(super) fn name_projects(draft: &mut Draft, id: &str, is_meant: impl Fn(&str) -> bool) {
    let (own, elsewhere) = (draft.layout().clone(), Disk::default());
    let mut folders: Vec<_> =
        projects::known(&own, &draft.opened).into_iter().map(|project| project.path).collect();
    folders.extend(own.project.clone().filter(|project| !folders.contains(project)));
    let refers = |folder: &&std::path::PathBuf| {
        let disk = if own.project.as_ref() == Some(folder) { draft.disk() } else { &elsewhere };
        let settings = Settings::read(disk, &Layout { project: Some((*folder).clone()), ..own.clone() });
        settings.files.iter().any(|(layer, file)| {
            *layer != Layer::Global
                && references(&file.value, id).any(|keys| is_meant(&named_at(&file.value, &keys)))
        }) || Agents::models_in(disk, &folder.join(".fermi").join("agent_templates"))
            .iter()
            .any(|model| belongs_to(model, id) && is_meant(model))
    };
    let referring: Vec<_> = folders.iter().filter(refers).collect();
    let named =
        referring.iter().take(PROJECTS_NAMED).map(|folder| text!("effect.project_refers", folder = folder));
    let more = (referring.len() > PROJECTS_NAMED)
        .then(|| text!("effect.more_projects", count = referring.len() - PROJECTS_NAMED));
    draft.cautions.extend(named.chain(more));
}

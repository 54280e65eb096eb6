//! What a project's own files expect of the computer that they are used on.

use std::path::Path;

use base::{Text, secrets, text};
use files::jsonc::{entries, plain};
use indexmap::IndexMap;

use crate::found::Standing;
use crate::models::entry_key;
use crate::{Layer, Report};

/// The command of a server or a hook. It may hold secrets.
pub struct Program<'a> {
    /// "The server tracker".
    pub owner: Text,
    /// What its problems are about.
    pub subject: String,
    pub file: &'a Path,
    /// The path to its entry within the file.
    pub keys: Vec<&'a str>,
    pub command: &'a str,
    pub args: &'a [String],
    pub env: &'a IndexMap<String, String>,
    pub search_path: Option<&'a str>,
}

/// A model that a setting or an agent names.
pub struct NamedModel<'a> {
    /// "The agent scout".
    pub owner: Text,
    /// What its problems are about.
    pub subject: String,
    pub file: &'a Path,
    pub provider: String,
    pub key: String,
    /// A tier or a pin, which Fermi builds whether or not its provider lists the model.
    pub is_entry: bool,
}

/// Of the project's servers and hooks, switched on or not.
pub fn programs(report: &Report) -> Vec<Program<'_>> {
    let servers = report.servers.all.iter();
    let servers =
        servers.filter(|found| found.layer == Layer::Project && found.details.is_read).map(|found| {
            let server = &found.details.server;
            Program {
                owner: text!("team.server", name = found.name),
                subject: found.keys().join("."),
                file: found.file.as_path(),
                keys: found.keys(),
                command: &server.command,
                args: &server.args,
                env: &server.env,
                search_path: server.search_path(&report.variables),
            }
        });
    let hooks = report.hooks.all.iter().filter(|found| found.layer == Layer::Project).map(|found| {
        let hook = &found.details.hook;
        Program {
            owner: text!("team.hook", name = found.name),
            subject: found.name.clone(),
            file: found.file.as_path(),
            keys: Vec::new(),
            command: &hook.command,
            args: &hook.args,
            env: &hook.env,
            search_path: hook.env.get("PATH").map(String::as_str),
        }
    });
    servers.chain(hooks).collect()
}

impl<'a> Program<'a> {
    /// The variables that Fermi looks up for it. It looks up none for a hook.
    pub fn references(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_server = !self.keys.is_empty();
        self.env.values().filter(move |_| is_server).filter_map(|value| secrets::reference(value))
    }
}

/// Of the project's settings and agents.
pub fn models(report: &Report) -> Vec<NamedModel<'_>> {
    let by_name = |owner, subject: &str, file, name: &str| {
        let (provider, key) = name.trim().split_once(':')?;
        let (subject, provider, key) = (subject.to_owned(), provider.to_owned(), key.to_owned());
        Some(NamedModel { owner, subject, file, provider, key, is_entry: false })
    };
    let mut models = Vec::new();
    if let Some(file) = report.settings.file(Layer::Project) {
        let name = plain(&file.intended()["default_model"]);
        models.extend(by_name(text!("team.main_model"), "default_model", file.path.as_path(), &name));
        for setting in ["model_tiers", "agent_models"] {
            models.extend(entries(&file.intended()[setting]).map(|(name, entry)| NamedModel {
                owner: match setting {
                    "model_tiers" => text!("team.tier", name = name),
                    _ => text!("team.agent", name = name),
                },
                subject: format!("{setting}.{name}"),
                file: &file.path,
                provider: plain(&entry["provider"]),
                key: entry_key(entry),
                is_entry: true,
            }));
        }
    }
    // One that crashes Fermi is skipped too, but Fermi does try to build it.
    let agents = report.agents.all.iter().filter(|found| found.layer == Layer::Project);
    let agents =
        agents.filter(|found| found.standing != Standing::Skipped || !found.folder_name().starts_with('_'));
    models.extend(agents.filter_map(|found| {
        let owner = text!("team.agent", name = found.name);
        by_name(owner, &found.name, found.file.as_path(), &found.details.agent.model)
    }));
    models.retain(|model| !model.provider.is_empty() && !model.key.is_empty());
    models
}

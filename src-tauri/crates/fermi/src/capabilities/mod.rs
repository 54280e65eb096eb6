//! What a configuration lets Fermi run, send or do without asking, and what keeps it in check.

mod project;
mod protections;
mod renames;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use base::{Text, message, text};
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use crate::found::Standing;
use crate::mcp::LOADED;
use crate::mcp::server::Transport;
use crate::permissions::{FoundRule, Rules};
use crate::problem::Area;
use crate::runner::recipes::Recipe;
use crate::settings::table::Setting;
use crate::settings::{PermissionMode, words};
use crate::{Layer, Report, permissions};
pub use renames::Renames;

/// Something that the files make Fermi run or allow.
#[derive(Clone, Serialize, TS)]
pub struct Capability {
    pub area: Area,
    pub layer: Layer,
    pub words: Text,
    /// The file that it comes from.
    #[serde(skip)]
    pub file: PathBuf,
    /// What in that file it comes from, as problems name it.
    #[serde(skip)]
    pub subject: String,
    /// It takes a protection away.
    #[serde(skip)]
    weakens: bool,
}

impl Capability {
    fn new(area: Area, layer: Layer, (file, subject): (&Path, &str), words: Text) -> Self {
        Self { area, layer, words, file: file.to_owned(), subject: subject.to_owned(), weakens: false }
    }

    /// It widens permissions, takes a protection away, or comes from a project's files.
    pub fn is_risky(&self) -> bool {
        self.weakens || self.area == Area::Permissions || self.layer == Layer::Project
    }
}

fn settings_file(report: &Report, layer: Layer) -> &Path {
    report.settings.file(layer).map_or(Path::new(""), |file| &file.path)
}

fn of_mode(report: &Report, layer: Layer) -> Capability {
    const KEY: &str = "permission_mode";
    let settings = report.settings.up_to(layer);
    let mode = words::scalar(Setting::named(KEY), &settings.value(KEY));
    let words = text!(
        if settings.permission_mode() == PermissionMode::Yolo {
            message!("power.yolo")
        } else {
            message!("power.mode")
        },
        mode = mode
    );
    Capability::new(Area::Permissions, layer, (settings_file(report, layer), KEY), words)
}

/// What runs, and what is allowed, with only these `rules`. Each has an identity, and is put in words, only if that
/// is asked for.
fn held<'a>(
    report: &Report,
    with_servers: bool,
    rules: impl IntoIterator<Item = &'a FoundRule>,
    mut is_wanted: impl FnMut(Layer, &dyn Fn() -> String) -> bool,
) -> Vec<Capability> {
    let mut capabilities = Vec::new();
    for found in report.servers.active().filter(|_| with_servers) {
        let server = &found.details.server;
        let identity =
            || json!([server.transport, server.target(), server.env, server.env_allowlist]).to_string();
        if is_wanted(found.layer, &identity) {
            let key = if server.transport == Transport::Stdio {
                message!("power.server")
            } else {
                message!("power.remote_server")
            };
            let words = text!(key, name = found.name, line = server.shown_target(&report.redactor));
            let subject = format!("{LOADED}.{}", found.name);
            capabilities.push(Capability::new(
                Area::Mcp,
                found.layer,
                (found.file.as_path(), &subject),
                words,
            ));
        }
    }
    for found in report.hooks.active() {
        let hook = &found.details.hook;
        if is_wanted(found.layer, &|| json!([hook.event, hook.command_line(), hook.env]).to_string()) {
            let words = match Recipe::of(report, found) {
                Some(recipe) => {
                    text!("recipe.power", name = found.name, does = recipe.sentence(&report.redactor))
                }
                None => text!("power.hook", name = found.name, line = hook.shown_command(&report.redactor)),
            };
            capabilities.push(Capability::new(
                Area::Hooks,
                found.layer,
                (found.file.as_path(), &found.name),
                words,
            ));
        }
    }
    for found in rules.into_iter().filter(|found| found.allows()) {
        let rule = &found.rule;
        if is_wanted(found.layer, &|| json!([found.layer, rule]).to_string()) {
            let file = permissions::file_for(&report.snapshot.layout, found.layer).unwrap_or_default();
            capabilities.push(Capability::new(
                Area::Permissions,
                found.layer,
                (&file, &found.id),
                rule.sentence(),
            ));
        }
    }
    let is_projects = |layer, standing| layer == Layer::Project && standing == Standing::Loaded;
    for agent in report.agents.all.iter().filter(|agent| is_projects(agent.layer, agent.standing)) {
        if is_wanted(agent.layer, &|| format!("agent {}", agent.name)) {
            let key = if agent.hides.is_empty() {
                message!("power.agent")
            } else {
                message!("power.replaced_agent")
            };
            let origin = (agent.file.as_path(), agent.name.as_str());
            capabilities.push(Capability::new(
                Area::Agents,
                agent.layer,
                origin,
                text!(key, name = agent.name),
            ));
        }
    }
    capabilities
}

fn sets_yolo(report: &Report, layer: Layer) -> bool {
    report.settings.file(layer).is_some_and(|file| file.value["permission_mode"] == "yolo")
}

fn redacted(report: &Report, capabilities: impl IntoIterator<Item = Capability>) -> Vec<Capability> {
    capabilities
        .into_iter()
        .map(|capability| Capability { words: report.redactor.message(&capability.words), ..capability })
        .collect()
}

/// Everything that the open project's own files would make Fermi run, send, read or stop guarding.
pub fn of_project(report: &Report) -> Vec<Capability> {
    let loosens = report.settings.permission_mode() > report.settings.below(Layer::Project).permission_mode();
    let mode = (loosens || sets_yolo(report, Layer::Project)).then(|| of_mode(report, Layer::Project));
    let held = held(report, true, &report.rules.all, |layer, _| layer == Layer::Project);
    let capabilities = project::at_start(report).into_iter().chain(mode).chain(held);
    redacted(report, capabilities.chain(protections::lifted_by_project(report)).chain(project::reach(report)))
}

/// What `after` may do that `before` may not.
pub fn gained(before: &Report, after: &Report) -> Vec<Capability> {
    gained_across(before, after, &Renames::default())
}

/// The same for a change that may rename a server or an agent.
pub fn gained_across(before: &Report, after: &Report, renames: &Renames) -> Vec<Capability> {
    // Each layer counts by itself: a mode that this project overrides still applies in others.
    let loosened = after.settings.files.iter().map(|(layer, _)| *layer).find(|&layer| {
        after.settings.up_to(layer).permission_mode() > before.settings.up_to(layer).permission_mode()
            || (sets_yolo(after, layer) && !sets_yolo(before, layer))
    });
    let mut gained: Vec<Capability> = loosened.map(|layer| of_mode(after, layer)).into_iter().collect();

    // Counted, because a second copy also runs where a project has switched the first one off.
    let mut had: HashMap<String, isize> = HashMap::new();
    let with_servers = !before.has_the_servers_of(after);
    let [old_rules, new_rules] = Rules::differing([&before.rules, &after.rules]);
    held(before, with_servers, old_rules, |_, identity| {
        *had.entry(identity()).or_default() += 1;
        false
    });
    gained.extend(held(after, with_servers, new_rules, |_, identity| {
        let left = had.entry(identity()).or_default();
        *left -= 1;
        *left < 0
    }));

    let reached: HashSet<Text> =
        project::reach(before).into_iter().map(|capability| capability.words).collect();
    gained
        .extend(project::reach(after).into_iter().filter(|capability| !reached.contains(&capability.words)));
    gained.extend(protections::lost(before, after, renames));
    redacted(after, gained)
}

//! What a configuration lets Fermi run or do without asking, and what keeps it in check.

mod project;
mod protections;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use crate::layered::Standing;
use crate::mcp::LOADED;
use crate::problem::Area;
use crate::settings::{Setting, words};
use crate::{Layer, Report, Text};

#[derive(Clone, Serialize, TS)]
pub struct Power {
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

impl Power {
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

fn mode_power(report: &Report, layer: Layer) -> Power {
    const KEY: &str = "permission_mode";
    let settings = report.settings.up_to(layer);
    let mode = words::scalar(Setting::named(KEY), &settings.value(KEY));
    let words = text!(if settings.freedom() == 2 { "power.yolo" } else { "power.mode" }, mode = mode);
    Power::new(Area::Permissions, layer, (settings_file(report, layer), KEY), words)
}

/// What runs, and what is allowed, besides what `known` has. Each is put in words only if it is asked for.
fn held(report: &Report, mut is_wanted: impl FnMut(Layer, String) -> bool) -> Vec<Power> {
    let mut powers = Vec::new();
    for found in report.servers.active() {
        let server = &found.details.server;
        let identity = json!([server.transport, server.target(), server.env, server.env_allowlist]);
        if is_wanted(found.layer, identity.to_string()) {
            let key = if server.transport == "stdio" { "power.server" } else { "power.remote_server" };
            let words = text!(key, name = found.name, line = server.shown_target(&report.redactor));
            let subject = format!("{LOADED}.{}", found.name);
            powers.push(Power::new(Area::Mcp, found.layer, (found.file.as_path(), &subject), words));
        }
    }
    for found in report.hooks.active() {
        let hook = &found.details.hook;
        if is_wanted(found.layer, json!([hook.event, hook.command_line(), hook.env]).to_string()) {
            let words = text!("power.hook", name = found.name, line = hook.shown_command(&report.redactor));
            powers.push(Power::new(Area::Hooks, found.layer, (found.file.as_path(), &found.name), words));
        }
    }
    for found in report.rules.all.iter().filter(|found| found.rule.allows()) {
        let rule = &found.rule;
        let identity =
            [&found.layer.label().key, &rule.kind, &rule.tool, &rule.pattern, &rule.access, &rule.path];
        if is_wanted(found.layer, identity.map(String::as_str).join("\0")) {
            let file = crate::permissions::file_for(&report.snapshot.layout, found.layer).unwrap_or_default();
            powers.push(Power::new(Area::Permissions, found.layer, (&file, &found.id), rule.sentence()));
        }
    }
    let is_projects = |layer, standing| layer == Layer::Project && standing == Standing::Loaded;
    for agent in report.agents.all.iter().filter(|agent| is_projects(agent.layer, agent.standing)) {
        if is_wanted(agent.layer, format!("agent {}", agent.name)) {
            let key = if agent.hides.is_empty() { "power.agent" } else { "power.replaced_agent" };
            let origin = (agent.file.as_path(), agent.name.as_str());
            powers.push(Power::new(Area::Agents, agent.layer, origin, text!(key, name = agent.name)));
        }
    }
    powers
}

fn sets_yolo(report: &Report, layer: Layer) -> bool {
    report.settings.file(layer).is_some_and(|file| file.value["permission_mode"] == "yolo")
}

fn redacted(report: &Report, powers: impl IntoIterator<Item = Power>) -> Vec<Power> {
    powers.into_iter().map(|power| Power { words: report.redactor.message(&power.words), ..power }).collect()
}

/// Everything that the open project's own files would make Fermi run, send, read or stop guarding.
pub fn of_project(report: &Report) -> Vec<Power> {
    let loosens = report.settings.freedom() > report.settings.below(Layer::Project).freedom();
    let mode = (loosens || sets_yolo(report, Layer::Project)).then(|| mode_power(report, Layer::Project));
    let held = held(report, |layer, _| layer == Layer::Project);
    let powers = project::at_start(report).into_iter().chain(mode).chain(held);
    redacted(report, powers.chain(protections::lifted_by_project(report)).chain(project::reach(report)))
}

/// What `after` may do that `before` may not.
pub fn gained(before: &Report, after: &Report) -> Vec<Power> {
    // Each layer counts by itself: a mode that this project overrides still applies in others.
    let loosened = after.settings.files.iter().map(|(layer, _)| *layer).find(|&layer| {
        after.settings.up_to(layer).freedom() > before.settings.up_to(layer).freedom()
            || (sets_yolo(after, layer) && !sets_yolo(before, layer))
    });
    let mut gained: Vec<Power> = loosened.map(|layer| mode_power(after, layer)).into_iter().collect();

    let mut had = HashSet::new();
    held(before, |_, identity| {
        had.insert(identity);
        false
    });
    gained.extend(held(after, |_, identity| !had.contains(&identity)));

    let reached: HashSet<Text> = project::reach(before).into_iter().map(|power| power.words).collect();
    gained.extend(project::reach(after).into_iter().filter(|power| !reached.contains(&power.words)));
    gained.extend(protections::lost(before, after));
    redacted(after, gained)
}

//! What a configuration lets Fermi run or do without asking.

use std::collections::HashSet;

use serde::Serialize;
use ts_rs::TS;

use crate::layered::Standing;
use crate::problem::Area;
use crate::settings::{Setting, words};
use crate::{Layer, Report, Text};

#[derive(Clone, Serialize, TS)]
pub struct Power {
    pub area: Area,
    pub layer: Layer,
    pub words: Text,
    /// Equal for two powers that do the same thing.
    #[serde(skip)]
    identity: String,
}

impl Power {
    /// It widens permissions, or comes from a project's files.
    pub fn is_risky(&self) -> bool {
        self.area == Area::Permissions || self.layer == Layer::Project
    }
}

fn mode_power(report: &Report, layer: Layer) -> Power {
    let mode = words::scalar(
        Setting::named("permission_mode"),
        &report.settings.up_to(layer).value("permission_mode"),
    );
    let is_yolo = report.settings.up_to(layer).freedom() == 2;
    let words = text!(if is_yolo { "power.yolo" } else { "power.mode" }, mode = mode);
    Power { area: Area::Permissions, layer, words, identity: format!("mode {layer:?}") }
}

fn held(report: &Report) -> Vec<Power> {
    let mut powers = Vec::new();
    let mut add = |area, layer, words, identity| powers.push(Power { area, layer, words, identity });
    for found in report.servers.active() {
        let server = &found.details.server;
        let key = if server.transport == "stdio" { "power.server" } else { "power.remote_server" };
        let identity = format!("{:?}", (server.target(), &server.env, &server.env_allowlist));
        add(Area::Mcp, found.layer, text!(key, name = found.name, command = server.target()), identity);
    }
    for found in report.hooks.active() {
        let hook = &found.details.hook;
        let words = text!("power.hook", name = found.name, command = hook.command_line());
        add(Area::Hooks, found.layer, words, format!("{:?}", (&hook.event, hook.command_line(), &hook.env)));
    }
    for found in report.rules.all.iter().filter(|found| found.rule.allows()) {
        add(
            Area::Permissions,
            found.layer,
            found.rule.sentence(),
            format!("{:?}", (found.layer, &found.rule)),
        );
    }
    let agents = report
        .agents
        .all
        .iter()
        .filter(|agent| agent.layer == Layer::Project && agent.standing == Standing::Loaded);
    for agent in agents {
        let key = if agent.hides.is_empty() { "power.agent" } else { "power.replaced_agent" };
        add(Area::Agents, agent.layer, text!(key, name = agent.name), format!("agent {}", agent.name));
    }
    powers
}

fn sets_yolo(report: &Report, layer: Layer) -> bool {
    report.settings.file(layer).is_some_and(|file| file.value["permission_mode"] == "yolo")
}

/// What the open project's shared files run or allow.
pub fn of_project(report: &Report) -> Vec<Power> {
    let loosens = report.settings.freedom() > report.settings.below(Layer::Project).freedom();
    let mode = (loosens || sets_yolo(report, Layer::Project)).then(|| mode_power(report, Layer::Project));
    mode.into_iter().chain(held(report).into_iter().filter(|power| power.layer == Layer::Project)).collect()
}

/// What `after` may do that `before` may not.
pub fn gained(before: &Report, after: &Report) -> Vec<Power> {
    // Each layer counts by itself: a mode that this project overrides still applies in others.
    let loosened = after.snapshot.layout.layers().iter().find(|&&layer| {
        after.settings.up_to(layer).freedom() > before.settings.up_to(layer).freedom()
            || (sets_yolo(after, layer) && !sets_yolo(before, layer))
    });
    let mut gained: Vec<Power> = loosened.map(|&layer| mode_power(after, layer)).into_iter().collect();

    let had: HashSet<String> = held(before).into_iter().map(|power| power.identity).collect();
    gained.extend(held(after).into_iter().filter(|power| !had.contains(&power.identity)));

    let kept: HashSet<_> = after.rules.all.iter().map(|found| (found.layer, &found.rule)).collect();
    for found in before.rules.all.iter().filter(|found| found.rule.denies()) {
        if !kept.contains(&(found.layer, &found.rule)) && !kept.contains(&(Layer::Global, &found.rule)) {
            let words = text!("power.no_longer_denied", rule = found.rule.sentence());
            gained.push(Power {
                area: Area::Permissions,
                layer: found.layer,
                words,
                identity: String::new(),
            });
        }
    }
    gained
}

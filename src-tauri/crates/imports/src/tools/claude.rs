//! Where Claude Code keeps each kind of thing.

use std::path::{Path, PathBuf};

use base::{Result, text};
use fermi::{Layer, Report};
use files::jsonc::{entries, strings};
use serde_json::Value;

use super::extensions::{servers, servers_under, skills};
use super::{Listed, Reader};
use crate::homes::{self, Scope};
use crate::item::{Item, Place};
use crate::tool_file::read;
use crate::{agents, claude_settings, commands, hooks, memory, permissions, providers};

pub(super) struct ClaudeCode<'a> {
    /// Of the open project, whose layers the user's own servers may go to.
    report: &'a Report,
    folder: PathBuf,
    state_file: PathBuf,
    state: Result<Value>,
}

impl<'a> ClaudeCode<'a> {
    /// `users` is the report of no project, since a file of the user's may lie within the open one.
    pub(super) fn open(report: &'a Report, users: &Report) -> Self {
        let state_file = homes::claude_state(&report.snapshot);
        let state = read(users, &state_file);
        Self { report, folder: homes::claude(&report.snapshot), state_file, state }
    }

    /// The skills of installed plugins. The same folder also holds whole marketplaces that were only browsed.
    fn of_plugins(&self, report: &Report) -> Vec<Item> {
        let installed = read(report, &self.folder.join("plugins/installed_plugins.json")).unwrap_or_default();
        let settings = read(report, &self.folder.join("settings.json")).unwrap_or_default();
        let mut items = Vec::new();
        for (plugin, installs) in entries(&installed["plugins"]) {
            let install = installs.get(0).unwrap_or(installs);
            let Some(folder) = install["installPath"].as_str().map(Path::new) else { continue };
            for mut item in skills(report, &folder.join("skills"), &Place::GLOBAL) {
                item.changes.push(text!("bring.from_plugin", name = plugin));
                if settings["enabledPlugins"][plugin] != true {
                    item.doubts.push(text!("bring.off_there"));
                }
                items.push(item);
            }
        }
        items
    }
}

fn in_folder(scope: Scope, open: Option<&Path>) -> Vec<Item> {
    let converters =
        [providers::of_claude, commands::of_claude, agents::of_claude, hooks::of_claude, memory::of_claude];
    let mut items = skills(scope.report, &scope.folder.join("skills"), &Place::of(scope));
    items.extend(converters.iter().flat_map(|convert| convert(scope)));
    items.extend(permissions::of_claude_beside(scope, open));
    items
}

impl Reader for ClaudeCode<'_> {
    fn state_file(&self) -> &Path {
        &self.state_file
    }

    fn projects(&self) -> Vec<Listed> {
        let projects = self.state.iter().flat_map(|state| entries(&state["projects"]));
        let listed = |(path, entry): (&String, &Value)| Listed {
            path: path.into(),
            is_trusted: entry["hasTrustDialogAccepted"] == true,
            entry: entry.clone(),
        };
        projects.map(listed).collect()
    }

    fn of_user(&self, report: &Report) -> Vec<Item> {
        let mut items =
            servers_under(self.report, &self.state, "mcpServers", &self.state_file, &Place::GLOBAL);
        let open = self.report.snapshot.layout.project.as_deref();
        items.extend(in_folder(
            Scope { report, folder: &self.folder, layer: Layer::Global, is_trusted: true },
            open,
        ));
        items.extend(self.of_plugins(report));
        items
    }

    fn of_project(&self, report: &Report, project: &Listed) -> Vec<Item> {
        let folder = project.path.join(".claude");
        let scope = Scope { report, folder: &folder, layer: Layer::Project, is_trusted: project.is_trusted };
        let (shared, file) = (Place::of(scope), project.path.join(".mcp.json"));
        let private = Place { layer: Layer::Private, ..shared.clone() };
        let mut items = servers_under(report, &read(report, &file), "mcpServers", &file, &shared);
        items.extend(servers(report, &project.entry["mcpServers"], &self.state_file, &private));

        let settings = claude_settings::in_force(scope);
        let holders = settings.iter().map(|file| &file.value).chain([&project.entry]);
        let lists = ["disabledMcpjsonServers", "disabledMcpServers"];
        let off: Vec<String> =
            holders.flat_map(|own| lists.map(|list| strings(&own[list]))).flatten().collect();
        let is_off = |item: &&mut Item| off.iter().any(|name| item.name == base::Text::verbatim(name));
        for item in items.iter_mut().filter(is_off) {
            item.doubts.push(text!("bring.off_there"));
        }
        items.extend(in_folder(scope, None));
        items
    }
}

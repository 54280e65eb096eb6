//! Where Codex keeps each kind of thing.

use std::path::{Path, PathBuf};

use base::Result;
use fermi::{Layer, Report};
use files::jsonc::entries;
use serde_json::Value;

use super::extensions::{servers_under, skills};
use super::{Listed, Reader};
use crate::homes::{self, Scope};
use crate::item::{Item, Place};
use crate::tool_file::read;
use crate::{commands, hooks, memory, permissions, providers};

const CONFIG: &str = "config.toml";
const SERVERS: &str = "mcp_servers";

pub(super) struct Codex<'a> {
    /// Of the open project, whose layers the user's own servers may go to.
    report: &'a Report,
    folder: PathBuf,
    config_file: PathBuf,
    config: Result<Value>,
}

impl<'a> Codex<'a> {
    /// `users` is the report of no project, since a file of the user's may lie within the open one.
    pub(super) fn open(report: &'a Report, users: &Report) -> Self {
        let folder = homes::codex(&report.snapshot);
        let config_file = folder.join(CONFIG);
        Self { report, config: read(users, &config_file), folder, config_file }
    }
}

fn in_folder(scope: Scope) -> Vec<Item> {
    let shared_with_other_tools = scope.report.snapshot.layout.working_folder().join(".agents");
    let roots = [shared_with_other_tools.join("skills"), scope.folder.join("skills")];
    let converters =
        [providers::of_codex, commands::of_codex, hooks::of_codex, permissions::of_codex, memory::of_codex];
    let skills = roots.iter().flat_map(|root| skills(scope.report, root, &Place::of(scope)));
    skills.chain(converters.iter().flat_map(|convert| convert(scope))).collect()
}

impl Reader for Codex<'_> {
    fn state_file(&self) -> &Path {
        &self.config_file
    }

    fn projects(&self) -> Vec<Listed> {
        let projects = self.config.iter().flat_map(|config| entries(&config["projects"]));
        let listed = |(path, entry): (&String, &Value)| Listed {
            path: path.into(),
            is_trusted: entry["trust_level"] == "trusted",
            entry: Value::Null,
        };
        projects.map(listed).collect()
    }

    fn of_user(&self, report: &Report) -> Vec<Item> {
        let mut items = servers_under(self.report, &self.config, SERVERS, &self.config_file, &Place::GLOBAL);
        items.extend(in_folder(Scope {
            report,
            folder: &self.folder,
            layer: Layer::Global,
            is_trusted: true,
        }));
        items
    }

    fn of_project(&self, report: &Report, project: &Listed) -> Vec<Item> {
        let folder = project.path.join(".codex");
        let scope = Scope { report, folder: &folder, layer: Layer::Project, is_trusted: project.is_trusted };
        let file = folder.join(CONFIG);
        let mut items = servers_under(report, &read(report, &file), SERVERS, &file, &Place::of(scope));
        items.extend(in_folder(scope));
        items
    }
}

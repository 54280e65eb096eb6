//! MCP servers: those that Fermi loads from its settings, and those in places that it never reads.

mod bridge;
mod problems;
pub mod secrets;
pub mod server;

use std::collections::HashSet;
use std::sync::Arc;

use base::text;
use files::jsonc::{self, JsonFile, entries};
use serde_json::Value;

use crate::found::{self, Found, Standing};
use crate::problem::Problems;
use crate::proxy::Proxies;
use crate::settings::Settings;
use crate::variables::Variables;
use crate::{Layer, Snapshot};
use server::Server;

/// The key in `settings.json` whose servers Fermi loads.
pub const LOADED: &str = "mcp_servers";
const STRAY: &str = "mcpServers";

/// What is known of a server beyond its name and layer.
#[derive(Clone)]
pub struct ServerDetails {
    pub server: Server,
    /// Fermi reads the place where it stands.
    pub is_read: bool,
    /// The key that holds it, if it is not at the top of its file.
    pub container: Option<&'static str>,
}

/// A server in some file, whether or not Fermi loads it.
pub type FoundServer = Found<ServerDetails>;

impl FoundServer {
    /// The path to its entry within its file.
    pub fn keys(&self) -> Vec<&str> {
        self.details.container.into_iter().chain([self.name.as_str()]).collect()
    }
}

/// The MCP servers of every layer, with those in places that Fermi does not read.
#[derive(Default)]
pub struct Servers {
    pub all: Vec<FoundServer>,
}

fn servers_in<'a>(
    file: &'a JsonFile,
    root: &'a Value,
    layer: Layer,
    container: Option<&'static str>,
) -> impl Iterator<Item = FoundServer> + 'a {
    entries(container.map_or(root, |key| &root[key])).map(move |(name, entry)| {
        let server = Server::read(entry);
        let details = ServerDetails { is_read: container == Some(LOADED), container, server };
        let mut found = Found::new(name, layer, &file.path, details);
        // One file holds many servers, and the window needs an id for each.
        found.file.id = format!("{}/{}/{name}", found.file.id, container.unwrap_or_default());
        found.standing = if found.details.server.disabled { Standing::Off } else { Standing::Loaded };
        found
    })
}

impl Servers {
    pub fn load(
        snapshot: &Snapshot,
        settings: &Settings,
        variables: &Variables,
        problems: &mut Problems,
    ) -> Self {
        let Snapshot { disk, layout, .. } = snapshot;
        let mut all = Vec::new();
        let mut names = HashSet::new();
        for (layer, file) in &settings.files {
            for mut found in servers_in(file, file.intended(), *layer, Some(LOADED)) {
                names.insert(found.name.clone());
                if file.fault.is_some() {
                    found.skip(text!("compare.file_ignored"));
                }
                all.push(found);
            }
        }
        found::settle(&mut all, |found| found.name.clone());
        let proxies = Proxies::of(variables);
        for found in all.iter().filter(|found| found.standing != Standing::Skipped) {
            if let Some(file) = settings.file(found.layer) {
                problems::check(found, file, variables, &proxies, problems);
            }
        }

        let own_files = [
            Some((Layer::Global, layout.fermi().join("mcp.json"))),
            layout.project.as_ref().map(|project| (Layer::Project, project.join(".mcp.json"))),
        ];
        let own_files: Vec<(Layer, Arc<JsonFile>)> =
            own_files.into_iter().flatten().map(|(layer, path)| (layer, disk.json(&path))).collect();
        let in_settings = settings.files.iter().map(|(layer, file)| (*layer, file, Some(STRAY)));
        let in_own_files =
            own_files.iter().map(|(layer, file)| (*layer, file, file.intended().get(STRAY).map(|_| STRAY)));
        for (layer, file, container) in in_settings.chain(in_own_files) {
            for mut found in servers_in(file, file.intended(), layer, container) {
                if jsonc::get(file.intended(), &found.keys()).is_some_and(Value::is_object) {
                    let is_activated = names.contains(&found.name);
                    found.skip(if is_activated { text!("found.unread_copy") } else { text!("found.unread") });
                    if is_activated {
                        found.standing = Standing::Hidden;
                    } else {
                        problems::report_unread(&found, file, problems);
                    }
                    all.push(found);
                }
            }
        }
        for (_, file) in &own_files {
            if let Some(fault) = file.fault.as_ref().filter(|fault| fault.mended.is_none()) {
                problems
                    .warn(&file.path, text!("problem.unread_and_broken", cause = fault.cause))
                    .at(Some(fault.position))
                    .is_past_limit = fault.is_past_limit;
            }
        }
        Self { all }
    }

    /// Whether the same servers are on, from the same layers, and written alike.
    pub(crate) fn loads_the_same(&self, other: &Self) -> bool {
        let [own, others] = [self, other]
            .map(|side| side.active().map(|found| (&found.name, found.layer, &found.details.server)));
        own.eq(others)
    }

    pub fn active(&self) -> impl Iterator<Item = &FoundServer> {
        self.all.iter().filter(|found| found.standing == Standing::Loaded)
    }
}

//! What All projects and each known project say about one kind of item. Much cheaper than a report of each.

use std::path::{Path, PathBuf};

use base::{Text, text};
use fermi::agents::template::{self, Agent, Template};
use fermi::hooks::{self, Hook};
use fermi::mcp::LOADED;
use fermi::mcp::server::Server;
use fermi::skills::file::{self as skill, SkillFile};
use fermi::{Layer, Layout, agents, permissions, projects};
use files::Disk;
use files::jsonc::{entries, plain, strings};
use serde_json::Value;

use super::NamedKind;
use crate::Draft;

pub(super) const OFF_SKILLS: &str = "disabled_skills";
pub(super) const PINS: &str = "agent_models";

/// Every project that a change in All projects can reach, open or not.
fn known_projects(draft: &Draft) -> Vec<PathBuf> {
    projects::known(draft.layout(), &draft.opened).into_iter().map(|project| project.path).collect()
}

/// How a file names an item.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    ServerMarker,
    HookMarker,
    OffSkills,
    Pin,
    AgentsServers,
    MatchedTools,
    MatchedAgents,
    RulesTools,
}

/// A part of a file that can name items.
pub(super) struct Mention {
    pub form: Form,
    pub layer: Layer,
    pub file: PathBuf,
    /// Of items, or of their tools.
    pub names: Vec<String>,
}

/// An entry that says what an item does.
pub(super) struct Definition {
    pub name: String,
    pub layer: Layer,
    pub file: PathBuf,
}

/// The files of All projects, or the Only me and Shared files of one project.
#[derive(Default)]
pub(super) struct Place {
    pub project: Option<PathBuf>,
    pub definitions: Vec<Definition>,
    pub mentions: Vec<Mention>,
    /// The files of any kind that can name a variable.
    pub configuration: Vec<PathBuf>,
}

/// All projects first.
pub(super) fn places(draft: &Draft, kind: NamedKind) -> Vec<Place> {
    let own = draft.layout();
    let mut projects = known_projects(draft);
    projects.retain(|project| own.project.as_ref() != Some(project));
    // A view of their own, so that the window does not come to watch the files of every project.
    let (here, elsewhere) = (draft.disk(), Disk::default());
    let open = [None].into_iter().chain(own.project.clone().map(Some)).map(|project| (project, here));
    let others = projects.into_iter().map(|project| (Some(project), &elsewhere));
    let read = |(project, disk)| Place::read(disk, &Layout { project, link: None, ..own.clone() }, kind);
    open.chain(others).map(read).collect()
}

/// The file called `name` in each folder of `root` that has one, with the folder's name.
fn items_in(disk: &Disk, root: &Path, name: &str) -> Vec<(String, PathBuf)> {
    let folders = disk.list(root).unwrap_or_default();
    let files = folders.iter().map(|folder| (folder.clone(), root.join(folder).join(name)));
    files.filter(|(folder, file)| folder != ".staging" && disk.exists(file)).collect()
}

impl Place {
    fn read(disk: &Disk, layout: &Layout, kind: NamedKind) -> Self {
        let mut place = Self { project: layout.project.clone(), ..Self::default() };
        for (layer, root) in layout.places(|layer| layout.root(layer)) {
            if (layer == Layer::Global) == layout.project.is_none() {
                place.read_settings(disk, layer, &root.join("settings.json"), kind);
                place.read_hooks(disk, layer, &root.join("hooks"), kind);
                place.read_agents(disk, layer, &root.join(agents::ROOT), kind);
                if kind == NamedKind::Skill {
                    place.read_skills(disk, layer, &root.join("skills"));
                }
                if let (NamedKind::Server, Ok(file)) = (kind, permissions::file_for(layout, layer)) {
                    let rules = disk.json(&file);
                    let rules = rules.intended()["rules"].as_array().into_iter().flatten();
                    place.mention(
                        Form::RulesTools,
                        layer,
                        &file,
                        rules.map(|rule| plain(&rule["tool"])).collect(),
                    );
                }
            }
        }
        match &layout.project {
            Some(project) => {
                place.configuration.push(project.join(".mcp.json"));
                if !disk.is_folder(&layout.fermi().join(agents::ROOT)) {
                    place.read_agents(disk, Layer::Project, &project.join(agents::ROOT), kind);
                }
            }
            None => place.configuration.push(layout.fermi().join("mcp.json")),
        }
        place
    }

    fn mention(&mut self, form: Form, layer: Layer, file: &Path, names: Vec<String>) {
        self.mentions.push(Mention { form, layer, file: file.to_owned(), names });
    }

    fn define(&mut self, name: &str, layer: Layer, file: &Path) {
        self.definitions.push(Definition { name: name.to_owned(), layer, file: file.to_owned() });
    }

    fn read_settings(&mut self, disk: &Disk, layer: Layer, path: &Path, kind: NamedKind) {
        let file = disk.json(path);
        let settings: &Value = file.intended();
        self.configuration.push(path.to_owned());
        match kind {
            NamedKind::Server => {
                for (name, entry) in entries(&settings[LOADED]) {
                    match Server::read(entry).only_switches_off() {
                        true => self.mention(Form::ServerMarker, layer, path, vec![name.clone()]),
                        false => self.define(name, layer, path),
                    }
                }
            }
            NamedKind::Skill if settings[OFF_SKILLS].is_array() => {
                self.mention(Form::OffSkills, layer, path, strings(&settings[OFF_SKILLS]))
            }
            NamedKind::Agent => {
                let names = entries(&settings[PINS]).map(|(name, _)| name.clone());
                self.mention(Form::Pin, layer, path, names.collect())
            }
            _ => {}
        }
    }

    fn read_hooks(&mut self, disk: &Disk, layer: Layer, root: &Path, kind: NamedKind) {
        if kind == NamedKind::Skill {
            return;
        }
        for (folder, file) in items_in(disk, root, hooks::FILE_NAME) {
            let hook = Hook::read(disk.json(&file).intended(), &folder);
            match kind {
                NamedKind::Server => self.mention(Form::MatchedTools, layer, &file, hook.tool_names),
                NamedKind::Agent => self.mention(Form::MatchedAgents, layer, &file, hook.agent_ids),
                _ if layer != Layer::Global && hook.is_stub() => {
                    self.mention(Form::HookMarker, layer, &file, vec![hook.name])
                }
                _ => self.define(&hook.name, layer, &file),
            }
            self.configuration.push(file);
        }
    }

    fn read_agents(&mut self, disk: &Disk, layer: Layer, root: &Path, kind: NamedKind) {
        if !matches!(kind, NamedKind::Server | NamedKind::Agent) {
            return;
        }
        for (folder, file) in items_in(disk, root, template::FILE_NAME) {
            let Ok(Some(template)) = disk.parsed(&file, Template::parse) else { continue };
            let agent = Agent::read(template.spec(), &folder);
            if kind == NamedKind::Server {
                self.mention(Form::AgentsServers, layer, &file, agent.mcp_servers);
            } else if layer != Layer::Private && !folder.starts_with('_') {
                self.define(&agent.name, layer, &file);
            }
        }
    }

    fn read_skills(&mut self, disk: &Disk, layer: Layer, root: &Path) {
        for (folder, file) in items_in(disk, root, skill::FILE_NAME) {
            if let Ok(Some(skill)) = disk.parsed(&file, SkillFile::parse) {
                self.define(skill.name(&folder), layer, &file);
            }
        }
    }

    /// The definitions called `name`, besides the one in `file`.
    pub(super) fn namesakes(&self, name: &str, file: &Path) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter(move |other| other.name == name && other.file != file)
    }

    /// The place in words, for one of its layers.
    pub(super) fn label(&self, layer: Layer) -> Text {
        match self.project.as_deref().and_then(Path::file_name) {
            Some(name) => {
                text!("word.layer_of", layer = layer, project = name.to_string_lossy().into_owned())
            }
            None => layer.label(),
        }
    }
}

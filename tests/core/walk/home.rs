//! The home that every walk starts in: three projects that differ from the global setup and from each other.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::sandbox::{ENV, Sandbox};
use crate::window::skill_text;

pub const PROJECTS: [&str; 3] = ["shop-api", "blog-site", "data-lab"];

/// Every planted secret holds this.
pub const MARK: &str = "w4lkM4rk";

/// Where Fermi is started: in one of the projects, or in a folder with no files of its own.
pub type View = Option<usize>;

pub const VIEWS: [View; 4] = [None, Some(0), Some(1), Some(2)];

pub type Files = BTreeMap<PathBuf, String>;

/// A layer, with its project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Global,
    Private(usize),
    Shared(usize),
}

impl Place {
    pub fn all() -> Vec<Self> {
        let own = (0..PROJECTS.len()).flat_map(|project| [Self::Private(project), Self::Shared(project)]);
        [Self::Global].into_iter().chain(own).collect()
    }

    /// Lowest first.
    pub fn seen_from(view: View) -> Vec<Self> {
        Self::all().into_iter().filter(|place| place.reaches(view)).collect()
    }

    pub fn view(self) -> View {
        match self {
            Self::Global => None,
            Self::Private(project) | Self::Shared(project) => Some(project),
        }
    }

    pub fn reaches(self, view: View) -> bool {
        self == Self::Global || self.view() == view
    }

    pub fn layer(self) -> &'static str {
        match self {
            Self::Global => "global",
            Self::Private(_) => "private",
            Self::Shared(_) => "project",
        }
    }
}

pub fn name_of(view: View) -> &'static str {
    view.map_or("the global setup", |project| PROJECTS[project])
}

pub fn secret(number: u32) -> String {
    format!("sk-ant-{MARK}Zq7Xv2Lp9Rt4Bn6K{number:010}")
}

/// The text of a settings file, with a comment above each key.
pub fn commented(settings: &Value) -> String {
    let member = |(key, value)| format!("  // about {key}.\n  \"{key}\": {value}");
    let members: Vec<_> = settings.as_object().unwrap().iter().map(member).collect();
    format!("{{\n{}\n}}\n", members.join(",\n"))
}

/// Dates the file back, since the app waits for one that may be half written.
pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(5)).unwrap();
}

pub struct Home {
    pub sandbox: Sandbox,
    stores: [PathBuf; 3],
}

impl Home {
    pub fn new() -> Self {
        let sandbox = Sandbox::empty();
        let store = |name| sandbox.path("~/.fermi/projects").join(fermi::slug(&sandbox.root.join(name)));
        let home = Self { stores: PROJECTS.map(store), sandbox };
        home.plant_settings();
        home.plant_folders();
        // Fermi has never run in the last one, so only this app knows of it.
        for project in 0..2 {
            let record = json!({ "original_path": home.project(project) });
            write(&home.stores[project].join("project.json"), &record.to_string());
        }
        home
    }

    pub fn project(&self, project: usize) -> PathBuf {
        self.sandbox.root.join(PROJECTS[project])
    }

    pub fn root(&self, place: Place) -> PathBuf {
        match place {
            Place::Global => self.sandbox.home.join(".fermi"),
            Place::Private(project) => self.stores[project].join(".fermi"),
            Place::Shared(project) => self.project(project).join(".fermi"),
        }
    }

    pub fn settings(&self, place: Place) -> PathBuf {
        self.root(place).join("settings.json")
    }

    pub fn rules(&self, place: Place) -> PathBuf {
        match place {
            Place::Private(project) => self.stores[project].join("permissions.json"),
            _ => self.root(place).join("permissions.json"),
        }
    }

    pub fn memory(&self, place: Place) -> Option<PathBuf> {
        match place {
            Place::Global => Some(self.root(place).join("AGENTS.md")),
            Place::Private(_) => None,
            Place::Shared(project) => Some(self.project(project).join("AGENTS.md")),
        }
    }

    /// Fermi's files and the projects', and then the app's own outside the trash.
    pub fn files(&self) -> (Files, Files) {
        let data = self.sandbox.data();
        let (mut fermis, mut own) = (Files::new(), Files::new());
        let mut folders = vec![self.sandbox.root.clone()];
        while let Some(folder) = folders.pop() {
            let files = if folder.starts_with(&data) { &mut own } else { &mut fermis };
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if !path.is_dir() {
                    let bytes = fs::read(&path).unwrap();
                    files.insert(path, String::from_utf8_lossy(&bytes).into_owned());
                } else if path != data.join("trash") {
                    folders.push(path);
                }
            }
        }
        (fermis, own)
    }

    fn plant_settings(&self) {
        let names = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "WIKI_TOKEN"];
        let lines = names.iter().zip(0..).map(|(name, number)| format!("{name}={}\n", secret(number)));
        self.sandbox.write(ENV, lines.collect::<String>());
        let global = json!({
            "providers": {
                "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" },
                "openai": { "api_key_env": "OPENAI_API_KEY" },
            },
            "thinking_level": "medium", "context_budget_percent": 80, "permission_mode": "reversible",
            "copy_on_select": false, "disabled_skills": ["tidy-up"],
            "mcp_servers": {
                "wiki": { "command": "cat", "args": ["wiki"], "env": { "TOKEN": "${WIKI_TOKEN}" } },
                "tracker": { "command": "cat", "args": ["tracker"], "disabled": true },
            },
        });
        let pin = json!({
            "provider": "anthropic", "selection_key": "claude-haiku-4-5", "model_id": "claude-haiku-4-5",
            "thinking_level": "low",
        });
        let off = json!({ "disabled": true });
        let staging = json!({ "command": "cat", "args": ["staging"] });
        for (place, settings) in [
            (Place::Global, global),
            (Place::Private(0), json!({ "context_budget_percent": 80, "mcp_servers": { "wiki": off } })),
            (Place::Shared(0), json!({ "context_budget_percent": 55, "permission_mode": "yolo" })),
            (Place::Private(1), json!({ "thinking_level": "low", "agent_models": { "scout": pin } })),
            (Place::Shared(1), json!({ "permission_mode": "read_only", "disabled_skills": ["ship-it"] })),
            (Place::Shared(2), json!({ "theme_mode": "dark", "mcp_servers": { "tracker": staging } })),
        ] {
            write(&self.settings(place), &commented(&settings));
        }
        self.select("max");
        for (place, action, pattern) in [
            (Place::Global, "deny", "git push"),
            (Place::Private(0), "allow", "make"),
            (Place::Shared(1), "deny", "curl"),
        ] {
            let rule = json!({ "id": "p_0000000a", "type": "tool_pattern", "action": action, "tool": "bash", "pattern": pattern });
            write(&self.rules(place), &format!("{:#}\n", json!({ "version": 1, "rules": [rule] })));
        }
    }

    /// Saves a pick as Fermi's `/model` does.
    pub fn select(&self, level: &str) {
        let selection = json!({
            "config_name": "anthropic:claude-opus-4-6", "provider": "anthropic",
            "selection_key": "claude-opus-4-6", "model_id": "claude-opus-4-6", "thinking_level": level,
        });
        write(&self.sandbox.path("~/.fermi/state/model-selection.json"), &format!("{selection:#}"));
    }

    fn plant_folders(&self) {
        let put = |place, folder: &str, name: &str, file: &str, text: &str| {
            write(&self.root(place).join(folder).join(name).join(file), text);
        };
        for (place, name) in
            [(Place::Global, "tidy-up"), (Place::Global, "ship-it"), (Place::Shared(2), "ship-it")]
        {
            put(place, "skills", name, "SKILL.md", &skill_text(name));
        }
        for (place, name, command, disabled) in [
            (Place::Global, "audit", "echo", false),
            (Place::Private(1), "audit", "true", true),
            (Place::Shared(0), "linter", "cat", false),
        ] {
            let hook = json!({
                "name": name, "event": "PreToolUse", "type": "command", "command": command, "disabled": disabled,
            });
            put(place, "hooks", name, "hook.json", &format!("{hook:#}\n"));
        }
        for (place, name, more) in [
            (Place::Global, "scout", "mcp_tools: [wiki]"),
            (Place::Shared(2), "critic", "model: openai:gpt-5.4"),
        ] {
            let spec =
                format!("type: agent\nname: {name}\nsystem_prompt: Look.\nmax_tool_rounds: 100\n{more}\n");
            put(place, "agent_templates", name, "agent.yaml", &spec);
        }
        for place in [Place::Global, Place::Shared(0)] {
            write(&self.memory(place).unwrap(), "Be brief.\n");
        }
    }
}

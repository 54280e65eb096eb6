//! Which places a change writes to, and which parts of Fermi it can affect from there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use fermi::mcp::LOADED;
use fermi::report::Readers;
use fermi::settings::Setting;
use fermi::{agents, models, slug};
use files::Step;
use files::jsonc::{entries, same_if_any};
use files::step::net;
use indexmap::IndexSet;

use crate::Draft;

const MODE: &str = "permission_mode";

/// What the steps of a draft can affect.
#[derive(Default)]
pub(super) struct Reach {
    /// It writes to files that every project reads.
    pub is_global: bool,
    /// The projects whose shared files it writes to.
    pub projects: IndexSet<PathBuf>,
    /// The folders under `~/.fermi/projects` that it writes to, by name.
    pub stores: IndexSet<String>,
    pub readers: Readers,
    /// It may decide whether Fermi starts, and with which model.
    pub start: bool,
    /// The settings that it changes. Each server counts by itself.
    pub keys: BTreeSet<Vec<String>>,
    /// It also changes what no comparison covers, such as a key or a comment.
    pub is_beyond_comparing: bool,
}

impl Reach {
    pub(super) fn of(draft: &Draft) -> Self {
        let mut reach = Self::default();
        for step in net(draft.steps()) {
            for path in step.paths().into_iter().filter(|path| !draft.is_in_trash(path)) {
                let within = reach.add_place(draft, path);
                let is_settings = within.is_some_and(|own| {
                    own.strip_prefix(".fermi").unwrap_or(own) == Path::new("settings.json")
                });
                match &step {
                    Step::Edit(edit) if is_settings && !edit.is_of_link() => reach.add_settings(draft, path),
                    _ if path == models::selection_file(draft.layout()) => reach.start = true,
                    _ => reach.add_entry(within.filter(|_| !is_settings)),
                }
            }
        }
        reach
    }

    /// Whether a guard could object to it anywhere.
    pub(super) fn concerns_guards(&self) -> bool {
        self.start || self.readers.servers || self.readers.hooks || self.readers.rules
    }

    pub(super) fn is_in_a_project(&self) -> bool {
        !self.projects.is_empty() || !self.stores.is_empty()
    }

    pub(super) fn writes_to(&self, project: &Path) -> bool {
        self.projects.contains(project) || self.stores.contains(&slug(project))
    }

    pub(super) fn changes_mode(&self) -> bool {
        self.keys.contains(&vec![MODE.to_owned()])
    }

    /// Gives the rest of the path within its place, if that is one of Fermi's.
    fn add_place<'a>(&mut self, draft: &Draft, path: &'a Path) -> Option<&'a Path> {
        let fermi = draft.layout().fermi();
        if let Ok(stored) = path.strip_prefix(draft.layout().stores()) {
            let mut names = stored.iter();
            self.stores.insert(names.next()?.to_string_lossy().into_owned());
            Some(names.as_path())
        } else if let Some(project) = draft.project_of(path) {
            self.projects.insert(project.to_owned());
            path.strip_prefix(project).ok()
        } else {
            self.is_global = true;
            path.strip_prefix(fermi).ok()
        }
    }

    /// Of an entry whose kind is not known, anything is expected.
    fn add_entry(&mut self, within: Option<&Path>) {
        self.is_beyond_comparing = true;
        let mut names = within.into_iter().flatten().filter(|name| *name != ".fermi");
        match names.next().and_then(|name| name.to_str()) {
            Some("skills") => self.readers.skills = true,
            Some("hooks") => self.readers.hooks = true,
            Some("permissions.json") => self.readers.rules = true,
            Some("AGENTS.md") => {}
            Some(".env" | "state" | agents::ROOT) => self.start = true,
            _ => (self.start, self.readers) = (true, Readers::ALL),
        }
    }

    fn add_settings(&mut self, draft: &Draft, path: &Path) {
        let files = [&draft.report.snapshot.disk, draft.disk()].map(|disk| disk.json(path));
        let [before, after] = files.each_ref().map(|file| &file.value);
        let changed = Setting::top_level_keys().filter(|key| !same_if_any(before.get(key), after.get(key)));
        let changed: Vec<&str> = changed.collect();
        self.is_beyond_comparing |= changed.is_empty() || changed.contains(&"providers");
        for key in changed {
            match key {
                "providers" | "default_model" | "thinking_level" => self.start = true,
                "disabled_skills" => self.readers.skills = true,
                "sub_agent_inherit_hooks" => self.readers.hooks = true,
                MODE => self.readers.rules = true,
                LOADED => {
                    self.readers.servers = true;
                    let (old, new) = (&before[key], &after[key]);
                    let names = entries(old).chain(entries(new)).map(|(name, _)| name);
                    let names = names.filter(|name| !same_if_any(old.get(name), new.get(name)));
                    self.keys.extend(names.map(|name| vec![key.to_owned(), name.clone()]));
                    continue;
                }
                _ => {}
            }
            self.keys.insert(vec![key.to_owned()]);
        }
    }
}

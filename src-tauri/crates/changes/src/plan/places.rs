//! The projects besides the open one that a change reaches, in groups that it must affect alike.
//!
//! Hundreds may be known, but few have anything of their own that bears on one change. So each group is
//! resolved once, and only as far as the change reaches.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fermi::problem::{Area, Problems};
use fermi::projects::{self, Project};
use fermi::variables::Variables;
use fermi::{Layer, Layout, Report, Snapshot, agents, permissions, slug};
use files::Disk;
use indexmap::IndexMap;

use super::reach::Reach;
use crate::Draft;

/// The other projects, as far as a change can tell them apart.
#[derive(Default)]
pub(super) struct Groups {
    /// Those that fare as a folder with no files of its own would.
    pub plain: Vec<Project>,
    pub alike: Vec<Vec<Project>>,
    /// Those whose own files the change writes to.
    pub written: Vec<Vec<Project>>,
    /// Folders under `~/.fermi/projects` that it writes to, and that belong to no known project.
    pub unknown_stores: Vec<String>,
}

/// Looks at other projects, before and after a draft.
pub(super) struct Places<'a> {
    draft: &'a Draft,
    reach: &'a Reach,
    /// Views of their own, so that the open report does not come to watch every project.
    disks: [Arc<Disk>; 2],
    /// The variables that hold providers' keys.
    key_names: HashSet<&'a str>,
}

/// What a project has of its own that bears on the change.
#[derive(PartialEq, Eq, Hash)]
enum Own {
    Values(Vec<String>),
    Files(PathBuf),
}

impl<'a> Places<'a> {
    pub(super) fn new(draft: &'a Draft, after: &'a Report, reach: &'a Reach) -> Self {
        let disk = Arc::new(draft.report.snapshot.disk.forked());
        let providers = draft.report.providers.all.iter().chain(&after.providers.all);
        let key_names = providers.filter_map(|provider| provider.variable.as_deref()).collect();
        Self { draft, reach, disks: [disk.clone(), disk.with(draft.steps())], key_names }
    }

    /// Before and after, in a project or in none.
    pub(super) fn reports(&self, project: Option<&Path>) -> [Report; 2] {
        self.snapshots(project).map(|snapshot| Report::resolve_with(snapshot, self.reach.readers))
    }

    fn layout(&self, project: Option<&Path>) -> Layout {
        Layout { home: self.draft.layout().home.clone(), project: project.map(Into::into), link: None }
    }

    fn snapshots(&self, project: Option<&Path>) -> [Snapshot; 2] {
        let own = &self.draft.report.snapshot;
        self.disks.clone().map(|disk| Snapshot { disk, layout: self.layout(project), ..own.clone() })
    }

    /// With `all` false, only the projects that are written to.
    pub(super) fn groups(&self, all: bool) -> Groups {
        let layout = self.draft.layout();
        let mut stores = self.reach.stores.clone();
        stores.retain(|store| layout.project.as_deref().is_none_or(|open| slug(open) != *store));
        let is_other = |path: &PathBuf| layout.project.as_ref() != Some(path);
        let mut groups = Groups::default();
        if !all && stores.is_empty() && !self.reach.projects.iter().any(is_other) {
            return groups;
        }
        let named = self.draft.other_projects.iter().map(|path| (path.clone(), 0));
        let opened: Vec<_> = self.draft.opened.iter().cloned().chain(named).collect();
        let mut alike: IndexMap<Own, Vec<Project>> = IndexMap::new();
        let mut written: IndexMap<[Own; 2], Vec<Project>> = IndexMap::new();
        for project in projects::known(layout, &opened).into_iter().filter(|own| is_other(&own.path)) {
            let is_written =
                stores.shift_remove(&slug(&project.path)) || self.reach.projects.contains(&project.path);
            match project.is_gone {
                false if is_written && self.reach.is_beyond_comparing => groups.written.push(vec![project]),
                false if is_written => {
                    let own = self.disks.each_ref().map(|disk| self.own(disk, &project.path));
                    written.entry(own).or_default().push(project);
                }
                false if all => {
                    alike.entry(self.own(&self.disks[0], &project.path)).or_default().push(project)
                }
                _ => {}
            }
        }
        groups.plain = alike.shift_remove(&Own::Values(Vec::new())).unwrap_or_default();
        groups.alike = alike.into_values().collect();
        groups.written.extend(written.into_values());
        groups.unknown_stores = stores.into_iter().collect();
        groups
    }

    fn own(&self, disk: &Disk, project: &Path) -> Own {
        let (reach, layout) = (self.reach, self.layout(Some(project)));
        let names = disk.list(project).unwrap_or_default();
        let roots = [layout.store().unwrap_or_default(), project.to_owned()].map(|own| own.join(".fermi"));
        let has = |name: &str| roots.iter().any(|root| disk.exists(root) && disk.exists(&root.join(name)));
        let has_private_rules =
            || permissions::file_for(&layout, Layer::Private).is_ok_and(|file| disk.exists(&file));
        if project == layout.home
            || (reach.start && (has(agents::ROOT) || names.iter().any(|name| name == agents::ROOT)))
            || (reach.readers.hooks && has("hooks"))
            || (reach.readers.skills && has("skills"))
            || (reach.changes_mode() && (has("permissions.json") || has_private_rules()))
        {
            return Own::Files(project.to_owned());
        }

        let mut keys: Vec<Vec<&str>> =
            reach.keys.iter().map(|keys| keys.iter().map(String::as_str).collect()).collect();
        if reach.start {
            keys.extend([vec!["default_model"], vec!["thinking_level"]]);
        }
        if reach.readers.rules {
            keys.push(vec!["permission_mode"]);
        }
        if reach.readers.skills {
            keys.push(vec!["disabled_skills"]);
        }
        let mut values = Vec::new();
        for (rank, root) in roots.iter().enumerate().filter(|(_, root)| disk.exists(root)) {
            let file = disk.json(&root.join("settings.json"));
            values.extend(keys.iter().filter_map(|key| Some(format!("{rank} {key:?} {}", file.get(key)?))));
        }
        if reach.start && names.iter().any(|name| name.starts_with(".env")) {
            for (side, snapshot) in self.snapshots(Some(project)).iter().enumerate() {
                let variables = Variables::load(snapshot, &mut Problems::new(Area::Providers));
                let keys = variables.of_project().map(|(name, _)| name.as_str());
                let keys =
                    keys.filter(|name| self.key_names.contains(name) && variables.value(name).is_some());
                values.extend(keys.map(|name| format!("{side} {name}")));
            }
        }
        Own::Values(values)
    }
}

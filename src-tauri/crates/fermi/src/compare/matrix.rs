//! Every project against the settings that any of them overrides.

use std::collections::{BTreeMap, HashMap};

use base::{Text, text};
use files::{Disk, parallel};
use serde::Serialize;
use ts_rs::TS;

use crate::agents::ROOT;
use crate::differences::{masks, server_as_started};
use crate::mcp::server::Server;
use crate::projects::Project;
use crate::settings::table::{SETTINGS, ValueKind};
use crate::settings::{Key, PermissionMode, Settings};
use crate::{Layer, Layout, Report};

/// The known projects against the settings that they override.
#[derive(Serialize, TS)]
pub struct Matrix {
    pub columns: Vec<Column>,
    pub rows: Vec<ProjectRow>,
    /// How many projects are known, with a row or not.
    pub total: usize,
}

/// One setting of the matrix.
#[derive(Serialize, TS)]
pub struct Column {
    pub key: String,
    pub label: Text,
    /// What a project gets if it says nothing.
    pub inherited: Override,
}

/// One project of the matrix, with its overrides by key.
#[derive(Serialize, TS)]
pub struct ProjectRow {
    pub project: Project,
    pub overrides: BTreeMap<String, Override>,
    /// Fermi ignores one of its settings files.
    pub is_broken: bool,
    /// It has skills, hooks, agents, prompts, rules or memory of its own, which only resolving it can compare.
    pub has_other_files: bool,
}

/// A value in the matrix, and the layer that gives it.
#[derive(Serialize, TS)]
pub struct Override {
    pub shown: Text,
    pub layer: Layer,
    pub is_yolo: bool,
    /// Counts from 1 among the different servers of a column that read the same.
    pub version: Option<usize>,
    #[serde(skip)]
    server: Option<Server>,
}

/// The report's layout as it would be with `project` open.
pub fn layout_of(report: &Report, project: &Project) -> Layout {
    Layout { project: Some(project.path.clone()), ..report.snapshot.layout.clone() }
}

fn applying(report: &Report, settings: &Settings, key: Key) -> Override {
    let value = super::applying(settings, key);
    let server = value.as_ref().filter(|_| key.setting.kind == ValueKind::Servers).map(Server::read);
    let server = server.filter(|server| !server.disabled);
    Override {
        shown: match (&server, &value) {
            (Some(server), _) => Text::verbatim(&masks::target(server, &report.redactor)),
            (None, Some(value)) => report.redactor.message(&super::describe(key, value, &report.providers)),
            (None, None) => text!("word.not_set"),
        },
        version: None,
        server: server.map(|server| server_as_started(&server, &report.variables)),
        layer: settings.raw(key).map_or(Layer::Global, |(layer, _)| layer),
        is_yolo: key.setting.key == "permission_mode" && settings.permission_mode() == PermissionMode::Yolo,
    }
}

/// Reads the settings of each project, or of the first `most`, without resolving a report for it.
pub fn matrix(report: &Report, projects: &[Project], most: Option<usize>) -> Matrix {
    let (disk, global) = (Disk::default(), report.settings.up_to(Layer::Global));
    let disabled_for_all = super::keys(&global)
        .into_iter()
        .filter(|key| key.starts_with("disabled_skills."))
        .collect::<Vec<_>>();
    let row = |project: &Project| {
        let layout = layout_of(report, project);
        let settings = Settings::read(&disk, &layout);
        let mut own = settings.clone();
        own.files.retain(|(layer, _)| *layer != Layer::Global);
        let inherited = disabled_for_all.iter().filter(|_| own.raw_of("disabled_skills").is_some()).cloned();
        let overridden = |name: String| {
            let key = Key::parse(&name).ok()?;
            let value = Some(applying(report, &settings, key)).filter(|value| value.layer != Layer::Global);
            let is_repeat =
                key.skill().is_some() && super::applying(&settings, key) == super::applying(&global, key);
            Some((name.clone(), value.filter(|_| !is_repeat)?))
        };
        let overrides = super::keys(&own).into_iter().chain(inherited).filter_map(overridden).collect();
        let is_broken = own.files.iter().any(|(_, file)| file.fault.is_some());
        ProjectRow {
            has_other_files: !project.is_gone && has_other_files(&layout),
            project: project.clone(),
            overrides,
            is_broken,
        }
    };
    let total = projects.len();
    let mut rows = parallel::map(&projects[..most.unwrap_or(total).min(total)], row);

    let used: std::collections::BTreeSet<&String> =
        rows.iter().flat_map(|row| row.overrides.keys()).collect();
    let mut keys: Vec<Key> = used.into_iter().filter_map(|key| Key::parse(key).ok()).collect();
    keys.sort_by_key(|key| SETTINGS.iter().position(|setting| setting.key == key.setting.key));
    let column = |key: Key| Column {
        key: key.to_string(),
        label: key.full_label(),
        inherited: applying(report, &global, key),
    };
    let mut columns: Vec<Column> = keys.into_iter().map(column).collect();
    for Column { key, inherited, .. } in &mut columns {
        let own = rows.iter_mut().filter_map(|row| row.overrides.get_mut(key.as_str()));
        number_versions(std::iter::once(inherited).chain(own));
    }
    Matrix { columns, rows, total }
}

fn has_other_files(layout: &Layout) -> bool {
    let (Some(project), Some(store)) = (&layout.project, layout.store()) else { return false };
    let has_any = |folder: &std::path::Path, names: &[&str]| {
        folder.is_dir() && names.iter().any(|name| folder.join(name).exists())
    };
    has_any(project, &["AGENTS.md", "prompts", ROOT])
        || has_any(&project.join(".fermi"), &["skills", "hooks", ROOT, "permissions.json"])
        || has_any(&store.join(".fermi"), &["skills", "hooks"])
        || store.join("permissions.json").exists()
}

/// Servers that run the same command can still differ, in a variable or a secret.
fn number_versions<'a>(cells: impl Iterator<Item = &'a mut Override>) {
    let mut cells: Vec<&mut Override> = cells.collect();
    let mut versions: HashMap<Text, Vec<Server>> = HashMap::new();
    for cell in &mut cells {
        let Some(server) = cell.server.take() else { continue };
        let known = versions.entry(cell.shown.clone()).or_default();
        let index = known.iter().position(|other| *other == server).unwrap_or(known.len());
        if index == known.len() {
            known.push(server);
        }
        cell.version = Some(index + 1);
    }
    for cell in cells {
        cell.version = cell.version.filter(|_| versions[&cell.shown].len() > 1);
    }
}

//! Every project against the settings that any of them overrides.

use std::collections::BTreeMap;

use base::{Text, text};
use files::Disk;
use serde::Serialize;
use ts_rs::TS;

use crate::projects::Project;
use crate::settings::table::SETTINGS;
use crate::settings::{Key, PermissionMode, Settings};
use crate::{Layer, Layout, Report};

/// The known projects against the settings that they override.
#[derive(Serialize, TS)]
pub struct Matrix {
    pub columns: Vec<Column>,
    pub rows: Vec<ProjectRow>,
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
}

/// A value in the matrix, and the layer that gives it.
#[derive(Serialize, TS)]
pub struct Override {
    pub shown: Text,
    pub layer: Layer,
    pub is_yolo: bool,
}

/// The report's layout as it would be with `project` open.
pub fn layout_of(report: &Report, project: &Project) -> Layout {
    Layout { project: Some(project.path.clone()), ..report.snapshot.layout.clone() }
}

fn applying(report: &Report, settings: &Settings, key: Key) -> Override {
    let value = super::applying(settings, key);
    Override {
        shown: value.as_ref().map_or_else(
            || text!("word.not_set"),
            |value| report.redactor.message(&super::describe(key, value, &report.providers)),
        ),
        layer: settings.raw(key).map_or(Layer::Global, |(layer, _)| layer),
        is_yolo: key.setting.key == "permission_mode" && settings.permission_mode() == PermissionMode::Yolo,
    }
}

/// Reads the settings of each project, without resolving a report for it.
pub fn matrix(report: &Report, projects: Vec<Project>) -> Matrix {
    let (disk, global) = (Disk::default(), report.settings.up_to(Layer::Global));
    let disabled_for_all = super::keys(&global)
        .into_iter()
        .filter(|key| key.starts_with("disabled_skills."))
        .collect::<Vec<_>>();
    let row = |project: Project| {
        let settings = Settings::read(&disk, &layout_of(report, &project));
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
        ProjectRow { project, overrides, is_broken: own.files.iter().any(|(_, file)| file.fault.is_some()) }
    };
    let rows: Vec<ProjectRow> = projects.into_iter().map(row).collect();

    let used: std::collections::BTreeSet<&String> =
        rows.iter().flat_map(|row| row.overrides.keys()).collect();
    let mut keys: Vec<Key> = used.into_iter().filter_map(|key| Key::parse(key).ok()).collect();
    keys.sort_by_key(|key| SETTINGS.iter().position(|setting| setting.key == key.setting.key));
    let column = |key: Key| Column {
        key: key.to_string(),
        label: if key.entry.is_some() {
            text!("compare.entry_of", group = key.setting.label(), name = key.label())
        } else {
            key.label()
        },
        inherited: applying(report, &global, key),
    };
    Matrix { columns: keys.into_iter().map(column).collect(), rows }
}

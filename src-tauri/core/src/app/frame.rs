//! What every page needs: the verdict, the layers and the problems.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

use super::App;
use super::preferences::{Appearance, Preferences};
use crate::env::shell::ShellState;
use crate::history::loss;
use crate::layered::Standing;
use crate::layout::FileRef;
use crate::models::Start;
use crate::powers::{self, Power};
use crate::problem::{Area, Problem, Severity};
use crate::projects::Project;
use crate::report::Startup;
use crate::settings::table::{Group, SETTINGS};
use crate::settings::{Setting, words};
use crate::{Language, Layer, Report, Text};

#[derive(Serialize, TS)]
pub struct Frame {
    pub home: String,
    pub project: Option<Project>,
    pub layers: Vec<LayerFile>,
    pub startup: Startup,
    /// Nothing is set up, and that is not because a file is broken.
    pub is_first_run: bool,
    pub shell: ShellState,
    pub start: Start,
    pub provider: Option<String>,
    pub level: Text,
    pub mode: Text,
    pub mode_layer: Option<Layer>,
    pub is_yolo: bool,
    pub counts: Counts,
    /// What the project's shared files run or allow.
    pub powers: Vec<Power>,
    pub problems: Vec<Problem>,
    pub dismissed: Vec<Problem>,
}

#[derive(Serialize, TS)]
pub struct LayerFile {
    pub layer: Layer,
    pub file: FileRef,
    pub exists: bool,
    pub is_broken: bool,
}

#[derive(Serialize, TS)]
pub struct Counts {
    pub providers: usize,
    pub mcp: usize,
    pub skills: usize,
    pub hooks: usize,
    pub agents: usize,
    pub permissions: usize,
}

#[derive(Serialize, TS)]
pub struct Wording {
    pub appearance: Appearance,
    pub language: Language,
    pub messages: BTreeMap<&'static str, &'static str>,
    /// For search: each setting's key, and whether it is on the Models page.
    pub settings: Vec<(&'static str, Group)>,
    pub version: &'static str,
    pub modelled_version: &'static str,
}

impl App {
    pub fn wording(&self) -> Wording {
        let preferences = self.preferences.lock();
        let language = preferences.language();
        Wording {
            appearance: preferences.appearance,
            language,
            messages: language.messages(),
            settings: SETTINGS
                .iter()
                .filter(|setting| setting.group != Group::Hidden)
                .map(|setting| (setting.key, setting.group))
                .collect(),
            version: env!("CARGO_PKG_VERSION"),
            modelled_version: crate::installed::MODELLED_VERSION,
        }
    }

    /// Problems that are about this app's own data, which Fermi's files alone do not show.
    fn own_problems(&self, report: &Report) -> Vec<Problem> {
        let about = |file: &Path, message| {
            let mut problem = Problem { editable: false, ..Problem::new(Area::General, file, message) };
            problem.identify();
            problem
        };
        let is_newer = self.preferences.lock().is_newer;
        let newer = is_newer
            .then(|| about(&Preferences::file(&self.config.data), text!("problem.preferences_newer")));
        let skipped = self.skipped_project.as_ref().filter(|_| report.snapshot.layout.project.is_none());
        let skipped =
            skipped.map(|folder| about(folder, text!("problem.project_not_reopened", folder = folder)));
        [skipped, newer, loss::problem(&self.config.history, report)].into_iter().flatten().collect()
    }

    pub fn frame(&self) -> Frame {
        let report = self.report();
        *self.shown.lock() = std::sync::Arc::downgrade(&report);
        let (layout, settings) = (&report.snapshot.layout, &report.settings);
        let hidden: HashSet<String> = self.preferences.lock().dismissed.iter().cloned().collect();
        let mut problems = report.problems.clone();
        let after_errors = problems.partition_point(|problem| problem.severity == Severity::Error);
        problems.splice(after_errors..after_errors, self.own_problems(&report));
        let (dismissed, problems): (Vec<_>, Vec<_>) = problems
            .into_iter()
            .partition(|problem| problem.severity != Severity::Error && hidden.contains(&problem.id));
        let layer_file = |(layer, file): &(Layer, std::sync::Arc<crate::files::jsonc::JsonFile>)| LayerFile {
            layer: *layer,
            file: FileRef::new(&file.path),
            exists: report.snapshot.disk.exists(&file.path),
            is_broken: file.fault.is_some() || report.snapshot.disk.bytes(&file.path).is_err(),
        };
        let layers: Vec<LayerFile> = settings.files.iter().map(layer_file).collect();
        Frame {
            home: layout.home.display().to_string(),
            project: layout.project.as_deref().map(|project| Project::at(project, 0)),
            is_first_run: report.startup == Startup::Setup
                && !layers.iter().any(|file| file.layer == Layer::Global && file.is_broken),
            layers,
            startup: report.startup,
            shell: report.snapshot.shell.state,
            start: report.start.clone(),
            provider: report
                .start
                .model
                .as_ref()
                .and_then(|model| Some(report.providers.get(&model.provider)?.name.clone())),
            level: words::level(&report.start.level),
            mode: words::scalar(Setting::named("permission_mode"), &settings.value("permission_mode")),
            mode_layer: settings.raw_of("permission_mode").map(|(layer, _)| layer),
            is_yolo: settings.freedom() == 2,
            counts: Counts {
                providers: report.providers.listed().filter(|provider| provider.is_usable()).count(),
                mcp: report.servers.active().count(),
                skills: report.skills.all.iter().filter(|skill| skill.standing == Standing::Loaded).count(),
                hooks: report.hooks.active().count(),
                agents: report.agents.names().count(),
                permissions: report.rules.all.len(),
            },
            powers: powers::of_project(&report),
            problems,
            dismissed,
        }
    }
}

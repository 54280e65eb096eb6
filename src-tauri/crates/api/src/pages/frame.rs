//! What every page needs: the verdict, the layers and the problems.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use base::{Language, Result, Text, text};
use changes::history::loss;
use changes::{Change, Consent, Outcome};
use fermi::models::ModelInUse;
use fermi::needs::{self, Need};
use fermi::problem::{Area, Problem, Severity};
use fermi::projects::{self, Project};
use fermi::report::Startup;
use fermi::settings::table::{Group, SETTINGS, Setting};
use fermi::settings::{PermissionMode, words};
use fermi::version::MODELLED_VERSION;
use fermi::{FileRef, Layer, Report, ShellState, Snapshot, documents};
use files::jsonc::JsonFile;
use serde::Serialize;
use ts_rs::TS;

use super::capabilities::{self, CapabilityGroup};
use super::settings::help;
use crate::app::preferences::{Appearance, Preferences};
use crate::verdict::Verdict;
use crate::{App, Context, Pickable};

#[derive(Serialize, TS)]
pub struct Frame {
    pub home: String,
    pub project: Option<Project>,
    pub layers: Vec<LayerFile>,
    pub startup: Startup,
    pub verdict: Verdict,
    /// Nothing is set up, and that is not because a file is broken.
    pub is_first_run: bool,
    /// Other tools' setups are still to be offered, if any is found.
    pub offers_moving: bool,
    pub shell: ShellState,
    pub in_use: ModelInUse,
    /// Where another model must be picked to take this one's place, in the open project alone if there is one.
    pub model_layer: Layer,
    pub level: Text,
    pub mode: Text,
    pub mode_layer: Option<Layer>,
    pub is_yolo: bool,
    /// What the project's shared files run or allow.
    pub capabilities: Vec<CapabilityGroup>,
    /// What they need that this user lacks.
    pub needs: Vec<Need>,
    /// What they will need unless the login shell brings it. The first frame keeps a row for each.
    pub needs_in_doubt: Vec<Need>,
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
pub struct Wording {
    pub appearance: Appearance,
    pub language: Language,
    pub messages: BTreeMap<&'static str, &'static str>,
    pub settings: Vec<SearchableSetting>,
    pub version: &'static str,
    pub modelled_version: &'static str,
}

/// A setting, as search finds it.
#[derive(Serialize, TS)]
pub struct SearchableSetting {
    pub key: &'static str,
    pub group: Group,
    pub label: Text,
    pub help: Text,
}

/// The words of the chosen language.
pub fn wording(app: &App) -> Wording {
    let preferences = app.preferences.get();
    let language = preferences.language();
    Wording {
        appearance: preferences.appearance,
        language,
        messages: language.messages(),
        settings: SETTINGS
            .iter()
            .filter(|setting| setting.group != Group::Hidden)
            .map(|setting| SearchableSetting {
                key: setting.key,
                group: setting.group,
                label: setting.label(),
                help: help(setting.key),
            })
            .collect(),
        version: env!("CARGO_PKG_VERSION"),
        modelled_version: MODELLED_VERSION,
    }
}

/// Problems that are about this app's own data, which Fermi's files alone do not show.
fn own_problems(app: &App, report: &Report) -> Vec<Problem> {
    let about = |file: &Path, message| {
        let mut problem = Problem { editable: false, ..Problem::new(Area::General, file, message) };
        problem.identify();
        problem
    };
    let is_newer = app.preferences.get().is_newer;
    let newer =
        is_newer.then(|| about(&Preferences::file(&app.config.data), text!("problem.preferences_newer")));
    let skipped = app.skipped_project.as_ref().filter(|_| report.snapshot.layout.project.is_none());
    let skipped = skipped.map(|folder| about(folder, text!("problem.project_not_reopened", folder = folder)));
    [skipped, newer].into_iter().flatten().chain(loss::problems(&app.config.history, report)).collect()
}

/// Notes the report as drawn, so that only a newer one is announced.
pub fn frame(Context { app, .. }: Context) -> Result<Frame> {
    let report = app.report_for_showing();
    let (layout, settings) = (&report.snapshot.layout, &report.settings);
    let hidden: HashSet<String> = app.preferences.get().dismissed.iter().cloned().collect();
    let mut problems = report.problems.clone();
    let after_errors = problems.partition_point(|problem| problem.severity == Severity::Error);
    problems.splice(after_errors..after_errors, own_problems(app, &report));
    needs::add_ways(&report, &mut problems);
    let (dismissed, problems): (Vec<_>, Vec<_>) = problems
        .into_iter()
        .partition(|problem| problem.severity != Severity::Error && hidden.contains(&problem.id));
    let layer_file = |(layer, file): &(Layer, Arc<JsonFile>)| LayerFile {
        layer: *layer,
        file: FileRef::new(&file.path),
        exists: report.snapshot.disk.exists(&file.path),
        is_broken: file.fault.is_some() || report.snapshot.disk.bytes(&file.path).is_err(),
    };
    let layers: Vec<LayerFile> = settings.files.iter().map(layer_file).collect();
    Ok(Frame {
        home: layout.home.display().to_string(),
        project: projects::open(layout, &app.preferences.get().opened),
        is_first_run: report.startup == Startup::Setup
            && !layers.iter().any(|file| file.layer == Layer::Global && file.is_broken),
        layers,
        startup: report.startup,
        offers_moving: !app.preferences.get().has_moved_in,
        shell: report.snapshot.shell.state,
        in_use: report.in_use.clone(),
        verdict: Verdict::of(app, &report),
        model_layer: report.settings.own_layer_for("default_model"),
        level: words::level(report.in_use.level_sent()),
        mode: words::scalar(Setting::named("permission_mode"), &settings.value("permission_mode")),
        mode_layer: settings.raw_of("permission_mode").map(|(layer, _)| layer),
        is_yolo: settings.permission_mode() == PermissionMode::Yolo,
        capabilities: capabilities::groups(&report),
        needs: super::needs::shown(needs::of_project(&report), &hidden),
        needs_in_doubt: super::needs::shown(needs::in_doubt(&report), &hidden),
        problems,
        dismissed,
    })
}

/// Asks once for the environment of the user's terminal. Calls that need it wait until then.
pub async fn ask_login_shell(Context { app, .. }: Context<'_>) -> Result<()> {
    let Snapshot { shell, layout, .. } = app.report().snapshot.clone();
    if shell.state == ShellState::Checking {
        app.take_shell(services::shell::after_login(&shell, &layout.home).await);
    }
    Ok(())
}

/// Makes a change, or says what must be agreed to first.
pub fn apply(Context { app, .. }: Context, change: Box<Change>, consent: Consent) -> Result<Outcome> {
    app.change(consent, |draft| change.plan(draft))
}

/// Shows a file dialog.
pub fn pick(Context { app, desktop, .. }: Context, what: Pickable) -> Result<Option<FileRef>> {
    Ok(desktop.pick(what).map(|path| app.admit(&path)))
}

/// Opens a web address in the user's browser.
pub fn open_address(context: Context, url: String) -> Result<()> {
    context.open_in_browser(&url)
}

/// Opens the folder of one of Fermi's files.
pub fn show_in_folder(Context { app, desktop, .. }: Context, id: String) -> Result<()> {
    desktop.show_in_folder(&documents::path_of(&app.report(), &id)?)
}

/// Puts text on the clipboard.
pub fn copy(Context { desktop, .. }: Context, text: String) -> Result<()> {
    desktop.copy(&text)
}

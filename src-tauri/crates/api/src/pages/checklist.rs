//! Bringing a setup in from another tool or from a saved file.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::log::OrLog;
use base::secrets::Secret;
use base::{Result, Text, error, message, text};
use changes::checklist::{self, LeftOut, Line, Prospect, Taken};
use changes::{Consent, Outcome};
use fermi::Layer;
use fermi::compare::aligned::AlignedLine;
use fermi::projects::{Project, tell_apart};
use imports::item::Item;
use imports::mcp::pick::Fate;
use imports::setup;
use imports::tools::{OtherTool, Projects};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::app::offers::Offered;
use crate::{App, Context};

/// Where the items come from.
#[derive(Deserialize, TS)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum ChecklistSource {
    Tool {
        tool: OtherTool,
    },
    /// A saved setup that the user picked. With no passphrase, its keys stay behind.
    File {
        id: String,
        #[ts(type = "string | null")]
        passphrase: Option<Secret>,
    },
}

/// What a source offers. Its items stay here, under `id`.
#[derive(Serialize, TS)]
pub struct Checklist {
    pub id: String,
    pub groups: Vec<ChecklistGroup>,
}

/// The lines for one project, or the user's own.
#[derive(Serialize, TS)]
pub struct ChecklistGroup {
    pub project: Option<Project>,
    pub lines: Vec<Line>,
}

/// Another tool, and whether it has left files on this computer.
#[derive(Serialize, TS)]
pub struct FoundTool {
    pub tool: OtherTool,
    pub name: &'static str,
    pub is_found: bool,
}

/// Each tool that can be read.
pub async fn other_tools(Context { app, .. }: Context<'_>) -> Result<Vec<FoundTool>> {
    let report = app.settled_report().await;
    Ok(OtherTool::ALL
        .map(|tool| FoundTool { tool, name: tool.name(), is_found: tool.is_found(&report) })
        .into())
}

/// Overview stops offering the setups that were found.
pub fn decline_moving(Context { app, .. }: Context) -> Result<()> {
    app.preferences.change(|own| own.has_moved_in = true)
}

/// Whether a saved setup that the user picked holds keys, which a passphrase opens.
pub fn setup_has_keys(Context { app, .. }: Context, id: String) -> Result<bool> {
    setup::has_keys(&app.picked(&id)?)
}

/// Reads a source.
pub async fn checklist(Context { app, .. }: Context<'_>, source: ChecklistSource) -> Result<Checklist> {
    app.settled_report().await;
    let offered = Arc::new(read(app, &source, Projects::All, Layer::Global)?);
    *app.offers.checklist.lock() = Some(offered.clone());
    let groups = grouped(&offered.items, checklist::lines(&app.report(), &offered.items));
    Ok(Checklist { id: offered.id.clone(), groups })
}

fn read(app: &App, source: &ChecklistSource, projects: Projects, layer: Layer) -> Result<Offered> {
    let report = app.config.refresh();
    let (source, mut items) = match source {
        ChecklistSource::Tool { tool } => (tool.name().to_owned(), tool.items(&report, projects)?),
        ChecklistSource::File { id, passphrase } => {
            let path = app.picked(id)?;
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            (name, setup::read(&report, &path, passphrase.as_ref())?)
        }
    };
    checklist::send_to(&mut items, report.snapshot.layout.project.as_deref(), layer)?;
    items.sort_by_key(|item| item.sort);
    Ok(Offered { id: format!("{:016x}", fastrand::u64(..)), source, items })
}

/// The user's own first, then the projects by name.
fn grouped(items: &[Item], lines: Vec<Line>) -> Vec<ChecklistGroup> {
    let mut groups: IndexMap<&Option<PathBuf>, Vec<Line>> = IndexMap::new();
    for (item, line) in items.iter().zip(lines) {
        groups.entry(&item.place.project).or_default().push(line);
    }
    let group = |(project, lines): (&Option<PathBuf>, _)| ChecklistGroup {
        project: project.as_deref().map(|path| Project::at(path, 0)),
        lines,
    };
    let mut groups: Vec<_> = groups.into_iter().map(group).collect();
    tell_apart(groups.iter_mut().filter_map(|group| group.project.as_mut()));
    groups.sort_by_cached_key(|group| group.project.as_ref().map(|project| project.name.to_lowercase()));
    groups
}

fn offered(app: &App, id: &str) -> Result<Arc<Offered>> {
    app.offers
        .checklist
        .lock()
        .clone()
        .filter(|offered| offered.id == id)
        .ok_or_else(|| error!("error.item_gone"))
}

/// One line's text, beside that of what has its name.
pub fn checklist_text(Context { app, .. }: Context, id: String, line: usize) -> Result<Vec<AlignedLine>> {
    let offered = offered(app, &id)?;
    let item = offered.items.get(line).ok_or_else(|| error!("error.item_gone"))?;
    checklist::side_by_side(&app.report(), item, app.language())
}

/// Lets go of the items, which hold whole folders and keys.
pub fn close_checklist(Context { app, .. }: Context, id: String) -> Result<()> {
    app.offers.checklist.lock().take_if(|offered| offered.id == id);
    Ok(())
}

/// Writes what was ticked, always after a preview.
pub fn bring_in(
    context @ Context { app, .. }: Context,
    id: String,
    taken: Vec<Taken>,
    consent: Consent,
) -> Result<Outcome> {
    let consent = Consent { dry_run: consent.question.is_none(), ..consent };
    let (outcome, _) = bring(app, &*offered(app, &id)?, &taken, consent)?;
    if outcome.entry.is_some() {
        decline_moving(context).or_log();
    }
    Ok(outcome)
}

fn bring(app: &App, offered: &Offered, taken: &[Taken], consent: Consent) -> Result<(Outcome, LeftOut)> {
    let left_out = RefCell::default();
    let outcome = app.change(consent, |draft| {
        let (summary, failed) = checklist::plan(draft, &offered.source, &offered.items, taken)?;
        left_out.replace(failed);
        Ok(summary)
    })?;
    Ok((outcome, left_out.take()))
}

/// For the command line: takes each item that needs no answer, and says what became of all.
/// `source` is a tool's name or a saved setup's path.
pub fn import(
    Context { app, .. }: Context,
    source: &Path,
    layer: Layer,
    consent: Consent,
) -> Result<(Outcome, Vec<Fate>)> {
    let source = match OtherTool::deserialize(serde_json::json!(source.to_str())) {
        Ok(tool) => ChecklistSource::Tool { tool },
        Err(_) if !source.exists() => return Err(error!("bring.unknown_source", name = source)),
        Err(_) => ChecklistSource::File { id: app.admit(source).id, passphrase: None },
    };
    let has_project = app.report().snapshot.layout.project.is_some();
    let offered = read(app, &source, if has_project { Projects::OnlyOpen } else { Projects::All }, layer)?;
    let lines = checklist::lines(&app.report(), &offered.items);
    let taken = lines.iter().filter(|line| line.needs_no_answer());
    let taken: Vec<_> = taken.map(|line| Taken { line: line.number, ..Taken::default() }).collect();
    let (mut outcome, left_out) = bring(app, &offered, &taken, consent)?;
    // Each is said on its own line instead.
    outcome.cautions.retain(|caution| caution.key != message!("bring.left_out").as_str());
    let redactor = app.report().redactor.clone();
    let fates = grouped(&offered.items, lines).into_iter().flat_map(|ChecklistGroup { project, lines }| {
        let (left_out, redactor) = (&left_out, &redactor);
        lines.into_iter().map(move |line| {
            let failure = left_out.get(&line.number).map(|cause| redactor.message(cause));
            fate(line, project.as_ref(), failure)
        })
    });
    Ok((outcome, fates.collect()))
}

fn fate(line: Line, project: Option<&Project>, failure: Option<Text>) -> Fate {
    let key = match line.prospect {
        _ if failure.is_some() => message!("cli.import_impossible"),
        Prospect::AsIs => message!("bring.cli.as_is"),
        Prospect::Changed => message!("bring.cli.changed"),
        Prospect::NeedsAnswer => message!("cli.import_needs_input"),
        Prospect::Clashes => message!("bring.cli.clashes"),
        Prospect::AlreadyThere => message!("cli.import_already"),
        Prospect::Impossible => message!("cli.import_impossible"),
    };
    let name = text!("bring.cli.item", sort = line.sort.label(), name = line.name);
    let name = project
        .map_or(name.clone(), |project| text!("bring.cli.in_project", item = name, folder = project.path));
    let asks = line.asks.iter().filter(|ask| ask.required && ask.default.is_empty());
    let asks = asks.map(|ask| text!("import.asks", name = ask.label));
    let question = line.choice.map(|(question, _)| question);
    let details = failure.into_iter().chain(line.warnings).chain(asks).chain(question).chain(line.changes);
    (text!(key, name = name), details.collect())
}

//! The Compare page.

use std::path::PathBuf;
use std::sync::Arc;

use base::{Result, Text, error};
use fermi::compare::aligned::{self, AlignedLine};
use fermi::compare::details::{self, Details};
use fermi::compare::listing::{self, Listing};
use fermi::compare::{self, Row, Table};
use fermi::differences::{Difference, Fate, ItemKind};
use fermi::found::Standing;
use fermi::settings::Key;
use fermi::{FileRef, Launch, Layer, Report, Snapshot, documents};
use serde::Serialize;
use serde_json::{Value, json};
use services::installed;
use ts_rs::TS;

use super::in_view::InView;
use crate::{App, Context};

/// Each setting across the layers.
#[derive(Serialize, TS)]
pub struct Comparison {
    /// Those in view.
    pub rows: Vec<Row>,
    /// How many rows the search finds.
    pub matching: usize,
    /// Some layer only repeats what would apply without it, in view or not.
    pub has_repeats: bool,
    /// The command that starts Fermi with the trial flags.
    pub command: String,
    /// The agents that a trial templates folder adds.
    pub launch_agents: Vec<String>,
    pub launch_obstacle: Option<Text>,
}

/// `budget` and `templates` are flags to try for one launch.
pub fn comparison(
    Context { app, .. }: Context,
    budget: Option<u8>,
    templates: Option<String>,
    only_differences: Option<bool>,
    view: Option<InView>,
) -> Result<Comparison> {
    let mut report = app.report();
    let launch = Launch {
        budget: budget.map(|budget| budget.clamp(1, 100)),
        templates: templates.map(|id| app.picked(&id)).transpose()?,
    };
    let command = installed::launch_command(&report, &launch);
    let is_trial = launch.budget.is_some() || launch.templates.is_some();
    if is_trial {
        report = Report::resolve(Snapshot { launch, ..report.snapshot.clone() }).into();
    }
    let added = report
        .agents
        .all
        .iter()
        .filter(|agent| agent.layer == Layer::Launch && agent.standing == Standing::Loaded);
    let (table, language) = (Table::of(&report), app.language());
    let keys = compare::keys(&report.settings);
    let mut keys: Vec<Key> = keys.iter().filter_map(|key| Key::parse(key).ok()).collect();
    let has_repeats = keys.iter().any(|key| table.repeats(*key));
    keys.retain(|key| only_differences != Some(true) || table.differs(*key));
    let words = |key: &Key| format!("{key} {}", key.label().render(language));
    Ok(Comparison {
        matching: view.unwrap_or_default().narrow(&mut keys, words),
        rows: keys.into_iter().map(|key| table.row(key)).collect(),
        has_repeats,
        command,
        launch_agents: added.map(|agent| agent.name.clone()).collect(),
        launch_obstacle: report.obstacle().filter(|_| is_trial).map(|problem| problem.message.clone()),
    })
}

fn pair_of(app: &App, [first, second]: &[String; 2]) -> Result<[Arc<Report>; 2]> {
    Ok(app.compared.resolve_pair(&app.report(), [app.picked(first)?, app.picked(second)?]))
}

/// How the open project differs from All projects, or the second of a `pair` of projects from the first.
pub fn differences(Context { app, .. }: Context, pair: Option<[String; 2]>) -> Result<Listing> {
    Ok(match pair {
        Some(pair) => {
            let [first, second] = pair_of(app, &pair)?;
            listing::of(&first, &second)
        }
        None => app.compared.usual(&app.report()).listing.clone(),
    })
}

/// What one row of `differences` opens to.
pub fn difference_details(
    Context { app, .. }: Context,
    pair: Option<[String; 2]>,
    kind: ItemKind,
    name: String,
) -> Result<Details> {
    let report = app.report();
    let [first, second] = match pair {
        Some(pair) => pair_of(app, &pair)?,
        None => [app.compared.usual(&report).report.clone(), report],
    };
    Ok(details::of([&first, &second], kind, &name))
}

/// For each of a few projects, what differs there besides the settings files, which `matrix` has read.
pub fn other_differences(Context { app, .. }: Context, ids: Vec<String>) -> Result<Vec<Vec<Difference>>> {
    let known = app.projects();
    let path = |id: &String| {
        let project = known.iter().find(|project| project.id == *id);
        project.map(|project| project.path.clone()).ok_or_else(|| error!("error.item_gone"))
    };
    let projects = ids.iter().map(path).collect::<Result<Vec<PathBuf>>>()?;
    let mut all = app.compared.differences_in(&app.report(), &projects);
    for differences in &mut all {
        differences.retain(|Difference { kind, change, .. }| match kind {
            ItemKind::Setting | ItemKind::Server => false,
            ItemKind::Skill => !matches!(change, Fate::On | Fate::Off),
            _ => true,
        });
    }
    Ok(all)
}

/// Two layers' settings files, line beside line.
#[derive(Serialize, TS)]
pub struct LayerTexts {
    pub lines: Vec<AlignedLine>,
    /// Why a side's text is not shown.
    pub unopened: [Option<Text>; 2],
}

/// `followed` has the ids of the files whose link out of the project the user chose to follow.
pub fn layer_texts(
    Context { app, .. }: Context,
    layers: [Layer; 2],
    followed: Vec<String>,
) -> Result<LayerTexts> {
    let report = app.report();
    let texts = layers.map(|layer| {
        let id = FileRef::id_of(&report.snapshot.layout.settings(layer)?);
        documents::open(&report, &id, followed.contains(&id)).map(|document| document.text)
    });
    Ok(LayerTexts {
        lines: aligned::settings(
            texts.each_ref().map(|text| text.as_deref().unwrap_or_default()),
            &report.redactor,
        ),
        unopened: texts.map(|text| text.err().map(|error| report.redactor.error(error).message)),
    })
}

/// What `compare --json` prints. What Fermi no longer loads counts as off.
pub fn as_json(listing: &Listing, report: &Report) -> Value {
    let entry = |row: &listing::ListedDifference| {
        let Difference { kind, name, change, layer, .. } = &row.difference;
        let change = if *change == Fate::Removed { Fate::Off } else { *change };
        json!({ "kind": kind, "name": report.redactor.prose(name), "change": change, "layer": layer })
    };
    json!({ "differences": listing.rows.iter().map(entry).collect::<Value>() })
}

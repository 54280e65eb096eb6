//! The one checklist that brings things in, whatever their source.

mod presence;
mod writing;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::secrets::{Redactor, Secret, TextKind, hidden};
use base::{Language, Result, Text, bail, error, text};
use fermi::compare::aligned::{self, AlignedLine};
use fermi::permissions::rule::RuleKind;
use fermi::settings::{Key, words};
use fermi::{Layer, Report};
use files::jsonc::same;
use imports::item::{Ask, Item, ItemSort, Part, Place};
use serde::Serialize;
use ts_rs::TS;

use crate::Draft;
use crate::plan::guards::{Exposure, exposures};
use crate::reports::report_in;
use presence::{Fit, fit, folder_for, memory_text, readers_for, shown};
pub use writing::{LeftOut, Taken, plan};

/// What will become of an item.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Prospect {
    AsIs,
    Changed,
    NeedsAnswer,
    /// Something else has its name.
    Clashes,
    AlreadyThere,
    Impossible,
}

/// An item as the user sees it, without its secrets.
#[derive(Clone, Serialize, TS)]
pub struct Line {
    pub number: usize,
    pub sort: ItemSort,
    pub name: Text,
    pub origin: String,
    pub layer: Layer,
    pub prospect: Prospect,
    /// Why it cannot work, or else why it is not ticked.
    pub warnings: Vec<Text>,
    pub changes: Vec<Text>,
    pub asks: Vec<Ask>,
    /// A question, and its possible answers.
    pub choice: Option<(Text, Vec<Text>)>,
}

impl Line {
    /// It is ticked from the start, and taken where nobody can be asked.
    pub fn needs_no_answer(&self) -> bool {
        matches!(self.prospect, Prospect::AsIs | Prospect::Changed)
    }
}

/// Sends the user's own items to a layer of the open project, and keeps its own out of its shared files if that
/// layer is the private one. What Fermi reads in no such layer stays where it was.
pub fn send_to(items: &mut [Item], project: Option<&Path>, layer: Layer) -> Result<()> {
    if layer == Layer::Global {
        return Ok(());
    }
    let project = project.ok_or_else(|| error!("error.no_project"))?;
    for item in items.iter_mut().filter(|item| item.place.project.as_deref().is_none_or(|own| own == project))
    {
        let fits = |part: &Part| match part {
            Part::Project | Part::Provider(_) | Part::File { .. } => false,
            Part::Setting { key, .. } => Key::parse(key).is_ok_and(|key| !key.setting.global_only),
            Part::Agent { .. } | Part::Memory(_) => layer != Layer::Private,
            _ => true,
        };
        let is_personal = item.place.layer == Layer::Private;
        match item.parts_for(Some(0)).first() {
            Some(Part::Project | Part::Provider(_) | Part::Variable { .. }) | None => {}
            Some(part) if !fits(part) => {
                item.doubts.push(text!("bring.other_layer", layer = item.place.layer))
            }
            Some(_) if is_personal => {}
            Some(Part::Rule(rule)) if rule.kind == RuleKind::ExternalPath && layer == Layer::Project => {
                item.place = Place { project: Some(project.to_owned()), layer: Layer::Private };
                item.changes.push(text!("guard.folder_private"));
            }
            Some(_) => item.place = Place { project: Some(project.to_owned()), layer },
        }
    }
    Ok(())
}

/// A line for each item, in their order.
pub fn lines(report: &Arc<Report>, items: &[Item]) -> Vec<Line> {
    let mut reports: HashMap<Option<&Path>, Arc<Report>> = HashMap::new();
    let mut claimed: HashMap<(&Place, Claim), &Item> = HashMap::new();
    let mut lines = Vec::new();
    for (number, item) in items.iter().enumerate() {
        let project = item.place.project.as_deref();
        let there = reports.entry(project).or_insert_with(|| {
            let own = items.iter().filter(|other| other.place.project == item.place.project);
            report_in(&report.snapshot, project, readers_for(own)).into()
        });
        let earlier = claim(there, item).map(|claim| *claimed.entry((&item.place, claim)).or_insert(item));
        lines.push(line(there, number, item, earlier.filter(|earlier| !std::ptr::eq(*earlier, item))));
    }
    lines
}

/// What two items cannot both have.
#[derive(PartialEq, Eq, Hash)]
enum Claim {
    Folder(PathBuf),
    Server(String),
    Setting(String),
}

fn claim(report: &Report, item: &Item) -> Option<Claim> {
    match *item.parts_for(Some(0)).first()? {
        Part::Server(candidate) => Some(Claim::Server(candidate.name.clone())),
        Part::Setting { key, .. } => Some(Claim::Setting(key.clone())),
        part => folder_for(report, item.place.layer, part).ok()?.map(Claim::Folder),
    }
}

fn line(report: &Arc<Report>, number: usize, item: &Item, namesake: Option<&Item>) -> Line {
    let (asks, fit) = (item.asks(), fit(report, item));
    let (mut obstacle, mut doubts) = (item.obstacle.clone(), item.doubts.clone());
    doubts.extend(namesake.map(|earlier| text!("bring.namesake", file = earlier.origin)));
    doubts.extend(is_mostly_in_memory(report, item).then(|| text!("bring.mostly_there")));
    if !matches!(fit, Fit::Same) {
        match exposure(report, item) {
            Some(Exposure::Refused(file)) => obstacle = Some(text!("error.secret_in_project", file = file)),
            Some(Exposure::Asked(caution)) => doubts.push(caution),
            None => {}
        }
    }
    let is_open = item.choice.is_some() || asks.iter().any(|ask| ask.required && ask.default.is_empty());
    let prospect = match fit {
        _ if obstacle.is_some() => Prospect::Impossible,
        Fit::Same => Prospect::AlreadyThere,
        Fit::Clash(_) => Prospect::Clashes,
        Fit::New if is_open || !doubts.is_empty() => Prospect::NeedsAnswer,
        Fit::New if item.changes.is_empty() => Prospect::AsIs,
        Fit::New => Prospect::Changed,
    };
    let redacted = |texts: &[Text]| texts.iter().map(|text| report.redactor.message(text)).collect();
    let asks = asks.into_iter().map(|ask| Ask { default: shown_default(&ask, &report.redactor), ..ask });
    let is_settled = matches!(prospect, Prospect::AlreadyThere | Prospect::Impossible);
    Line {
        number,
        sort: item.sort,
        name: report.redactor.message(&item.name),
        origin: item.origin.display().to_string(),
        layer: item.place.layer,
        prospect,
        warnings: redacted(if is_settled { obstacle.as_slice() } else { &doubts }),
        changes: redacted(if is_settled { &[] } else { &item.changes }),
        asks: if is_settled { Vec::new() } else { asks.collect() },
        choice: item.choice.as_ref().filter(|_| !is_settled).map(|choice| {
            (choice.question.clone(), choice.options.iter().map(|(label, _)| label.clone()).collect())
        }),
    }
}

/// What an ask's field starts with. A source's fallback, as in `${TOKEN:-…}`, may be a real secret.
fn shown_default(ask: &Ask, redactor: &Redactor) -> String {
    match ask.default.as_str() {
        "" => String::new(),
        secret if ask.hidden => hidden(secret),
        plain => redactor.text(plain),
    }
}

/// A secret that the item would put in a project's shared files. The guards would stop the whole change for it.
fn exposure(report: &Arc<Report>, item: &Item) -> Option<Exposure> {
    if item.place.layer != Layer::Project {
        return None;
    }
    let mut draft = Draft::new(report.clone(), &report.snapshot.layout.fermi().join("trash"));
    writing::try_alone(&mut draft, item).ok()?;
    exposures(&draft).into_iter().max_by_key(|found| matches!(found, Exposure::Refused(_)))
}

/// As after an earlier import, when either file has been edited since.
fn is_mostly_in_memory(report: &Report, item: &Item) -> bool {
    let Some(Part::Memory(text)) = item.parts.first() else { return false };
    let own = memory_text(report, item.place.layer);
    let own: std::collections::HashSet<&str> = own.lines().map(str::trim).collect();
    let lines = || text.lines().map(str::trim).filter(|line| line.contains(char::is_alphanumeric));
    lines().filter(|line| own.contains(line)).count() * 2 > lines().count()
}

/// What is there beside what would be written, or only the latter where nothing is.
pub fn side_by_side(report: &Report, item: &Item, language: Language) -> Result<Vec<AlignedLine>> {
    let report = report.elsewhere(item.place.project.as_deref());
    let parts = item.parts_for(Some(0));
    let Some(first) = parts.first() else { bail!("error.item_gone") };
    let [there, offered] =
        setting_in_words(&report, item, language).unwrap_or_else(|| match fit(&report, item) {
            Fit::Clash(sides) => sides,
            _ => [String::new(), shown(first)],
        });
    let is_prose = matches!(first, Part::Skill { .. } | Part::Agent { .. } | Part::Memory(_));
    let kind = if is_prose { TextKind::Prose } else { TextKind::Configuration };
    let redactor = report.redactor.with(item.secrets.iter().map(Secret::expose));
    Ok(aligned::prose([&there, &offered], kind, &redactor))
}

/// The two sides of a simple setting, as its own control words them. An invalid value has no such words.
fn setting_in_words(report: &Report, item: &Item, language: Language) -> Option<[String; 2]> {
    let [Part::Setting { key, value }] = &item.parts[..] else { return None };
    let key = Key::parse(key).ok().filter(|key| key.setting.is_scalar())?;
    let say =
        |value| key.setting.check(value).ok().map(|()| words::scalar(key.setting, value).render(language));
    let own = report.settings.file(item.place.layer).and_then(|file| key.value_in(&file.value));
    let own = own.filter(|own| !same(own, value));
    Some([own.as_ref().map_or(Some(String::new()), say)?, say(value)?])
}

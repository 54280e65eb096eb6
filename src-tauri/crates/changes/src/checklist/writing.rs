//! Writing the items that the user took, as one change.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::SystemTime;

use base::secrets::Secret;
use base::{Error, ErrorKind, Result, Text, bail, error, text};
use fermi::Layer;
use fermi::permissions::rule::Rule;
use fermi::runner;
use fermi::settings::{Key, table::ValueKind};
use files::merge::for_editing;
use files::{js_trim, line_ending};
use imports::item::{Item, ItemSort, Part};
use imports::mcp::pick::Pick;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::json;
use ts_rs::TS;

use super::presence::{Fit, fit, folder_for, holds, memory_file, presence, readers_for, record_in};
use super::shown_default;
use crate::clashes::Presence;
use crate::{Draft, folders, mcp, permissions, providers, settings};

/// An item that the user ticked.
#[derive(Clone, Default, Deserialize, TS)]
pub struct Taken {
    /// Its number in the checklist.
    pub line: usize,
    #[ts(type = "Record<string, string>")]
    pub answers: HashMap<String, Secret>,
    /// The number of the option, if it has a choice.
    pub option: Option<usize>,
    /// It takes the place of what has its name.
    pub replace: bool,
}

/// The items that could not be written, by their numbers, with the cause.
pub type LeftOut = IndexMap<usize, Text>;

/// Brings in what was taken. One item that cannot be written does not hold up the others: the user is asked.
pub fn plan(draft: &mut Draft, source: &str, items: &[Item], taken: &[Taken]) -> Result<(Text, LeftOut)> {
    let mut answered = Vec::new();
    for taken in taken {
        let item = items.get(taken.line).ok_or_else(|| error!("error.item_gone"))?;
        let mut taken = taken.clone();
        // A field that was left alone holds its default with the secrets hidden.
        for ask in item.asks().iter().filter(|ask| !ask.default.is_empty()) {
            let shown = shown_default(ask, &draft.report.redactor);
            taken.answers.retain(|id, answer| *id != ask.id || answer.expose() != shown);
        }
        check_answers(item, &taken)?;
        answered.push((item.with_blanks_filled(&taken.answers), taken));
    }
    let secrets = answered.iter().flat_map(|(item, _)| &item.secrets);
    draft.redactor = draft.redactor.with(secrets.map(Secret::expose)).into();
    let mut chosen: Vec<_> = answered.iter().map(|(item, taken)| (item, taken)).collect();
    chosen.sort_by_key(|(item, taken)| (item.place.project.is_some(), item.sort, taken.line));
    let mut left_out = LeftOut::new();
    loop {
        // An item that fails may have written half of itself, so the draft begins again without it.
        let mut attempt = draft.clone();
        let (count, failed) = write_all(&mut attempt, &chosen)?;
        if failed.is_empty() {
            *draft = attempt;
            let caution = |(&line, cause): (&usize, &Text)| {
                text!("bring.left_out", name = items[line].name, cause = cause)
            };
            draft.cautions.extend(left_out.iter().map(caution));
            return Ok((text!("did.brought_in", count = count, source = source), left_out));
        }
        chosen.retain(|(_, taken)| !failed.contains_key(&taken.line));
        left_out.extend(failed);
    }
}

fn check_answers(item: &Item, taken: &Taken) -> Result<()> {
    if let Some(why) = &item.obstacle {
        bail!("bring.left_out", name = item.name, cause = why);
    }
    if item.choice.as_ref().is_some_and(|choice| taken.option.is_none_or(|n| n >= choice.options.len())) {
        bail!("error.answer_needed", name = item.name);
    }
    let is_missing = |ask: &imports::item::Ask| {
        ask.required
            && taken.answers.get(&ask.id).map_or(ask.default.as_str(), Secret::expose).trim().is_empty()
    };
    match item.asks().into_iter().find(is_missing) {
        Some(ask) => bail!("bring.answer_needed", name = item.name, label = ask.label),
        None => Ok(()),
    }
}

/// How many were written, and which failed.
fn write_all(draft: &mut Draft, chosen: &[(&Item, &Taken)]) -> Result<(usize, LeftOut)> {
    // Each group sees a report with the groups before it, and each provider must see the one before.
    let mut groups: IndexMap<_, Vec<_>> = IndexMap::new();
    for &(item, taken) in chosen {
        let alone = (item.sort == ItemSort::Provider).then_some(taken.line);
        groups.entry((&item.place.project, alone)).or_default().push((item, taken));
    }
    let (mut count, mut failed) = (0, LeftOut::new());
    for ((project, _), group) in groups {
        let write = |draft: &mut Draft| {
            let mut writer = Writer::default();
            for &(item, taken) in &group {
                match writer.item(draft, item, taken) {
                    Ok(is_written) => count += usize::from(is_written),
                    Err(error) if concerns_a_file(&error) && project.is_none() => return Err(error),
                    Err(error) => drop(failed.insert(taken.line, error.message)),
                }
            }
            writer.rules.iter().try_for_each(|(layer, rules)| permissions::add_all(draft, *layer, rules))
        };
        let readers = readers_for(group.iter().map(|&(item, _)| item));
        match draft.reading_only(readers, |draft| draft.in_project(project.as_deref(), write)) {
            Err(error) if project.is_some() => {
                failed.extend(group.iter().map(|(_, taken)| (taken.line, error.message.clone())))
            }
            written => written?,
        }
    }
    Ok((count, failed))
}

/// Drafts one item in the draft's own project, as if it had been ticked with no answers.
pub(super) fn try_alone(draft: &mut Draft, item: &Item) -> Result<bool> {
    Writer::default().item(draft, item, &Taken { option: Some(0), replace: true, ..Taken::default() })
}

/// A file of the user's own that must be repaired first, or that another program is writing.
fn concerns_a_file(error: &Error) -> bool {
    matches!(error.kind, ErrorKind::Unparsed(_) | ErrorKind::NotUtf8(_) | ErrorKind::Moved)
}

/// Writes the items of one project, or of none.
#[derive(Default)]
struct Writer {
    folders: HashSet<PathBuf>,
    /// Written together at the end, since there may be thousands.
    rules: IndexMap<Layer, Vec<Rule>>,
}

impl Writer {
    /// False if it is there already.
    fn item(&mut self, draft: &mut Draft, item: &Item, taken: &Taken) -> Result<bool> {
        let (report, layer) = (draft.report.clone(), item.place.layer);
        match fit(&report, item) {
            Fit::Same => return Ok(false),
            Fit::Clash(_) if !taken.replace => bail!("error.name_taken", name = item.name),
            Fit::Clash(_) if item.sort != ItemSort::Server => {
                draft.cautions.push(text!("effect.replaces", name = item.name))
            }
            _ => {}
        }
        for (index, part) in item.parts_for(taken.option).into_iter().enumerate() {
            if index == 0 || presence(&report, layer, part) != Presence::Same {
                self.part(draft, layer, part, taken)?;
            }
        }
        Ok(true)
    }

    fn part(&mut self, draft: &mut Draft, layer: Layer, part: &Part, taken: &Taken) -> Result<()> {
        let layout = draft.layout().clone();
        match part {
            Part::Project => record_project(draft),
            Part::Provider(offer) => providers::import::bring(draft, offer, &taken.answers, taken.replace),
            Part::Setting { key, value } => {
                let key = Key::parse(key)?;
                draft.picks_model |= matches!(key.setting.kind, ValueKind::Model | ValueKind::Level);
                settings::set(draft, &layout, layer, key, value)
            }
            Part::Variable { name, value } => draft.set_variable(name, value.expose()),
            Part::Server(candidate) => {
                let pick = Pick {
                    name: candidate.name.clone(),
                    answers: taken.answers.clone(),
                    unwrap: true,
                    replace: taken.replace,
                    ..Pick::default()
                };
                mcp::import::plan(draft, layer, &[candidate.answered(&pick)?]).map(drop)
            }
            Part::Skill { name, content } | Part::Hook { name, content } | Part::Agent { name, content } => {
                if matches!(part, Part::Agent { .. }) {
                    folders::root_for(draft, layer)?;
                }
                let folder = folder_for(&draft.report, layer, part)?.unwrap_or_default();
                if !self.folders.insert(folder.clone()) {
                    bail!("error.chosen_twice", name = name);
                }
                let content = match part {
                    Part::Hook { .. } => runner::placed(&draft.report, layer, &folder, content),
                    _ => content.clone(),
                };
                draft.create(&folder, content)
            }
            Part::Rule(rule) | Part::SavedRule(rule) => {
                let twin = rule.background_twin().filter(|_| matches!(part, Part::Rule(_)));
                self.rules.entry(layer).or_default().extend([rule.clone()].into_iter().chain(twin));
                Ok(())
            }
            Part::Memory(text) => append_memory(draft, layer, text),
            Part::File { path, text } => draft.write(path, text),
        }
    }
}

/// As Fermi does when it first runs in a folder, but with no time of use.
fn record_project(draft: &mut Draft) -> Result<()> {
    let layout = draft.layout();
    let (project, store) =
        layout.project.as_ref().zip(layout.store()).ok_or_else(|| error!("error.no_project"))?;
    let now = humantime::format_rfc3339_millis(SystemTime::now()).to_string();
    let record =
        json!({ "original_path": project.to_string_lossy(), "created_at": now, "last_active_at": "" });
    draft.write(&record_in(&store), &format!("{record:#}"))
}

fn append_memory(draft: &mut Draft, layer: Layer, text: &str) -> Result<()> {
    let path = memory_file(&draft.report, layer).ok_or_else(|| error!("bring.no_private_memory"))?;
    let own = draft.text(&path)?;
    if holds(&own, text) {
        return Ok(());
    }
    let ends = for_editing(&own).chars().rev().take_while(|last| *last == '\n').count();
    let gap = if own.is_empty() { 0 } else { 2_usize.saturating_sub(ends) };
    let addition = format!("{}{}\n", "\n".repeat(gap), js_trim(&for_editing(text)));
    draft.write(&path, &format!("{own}{}", addition.replace('\n', line_ending(&own))))
}

//! Each change finds its rule in the file as it is now, so rules that Fermi added meanwhile stay.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use base::{Result, Text, bail, clock, error, text};
use fermi::Layer;
use fermi::permissions::file_for;
use fermi::permissions::rule::Rule;
use fermi::permissions::sets::RuleSet;
use files::jsonc::entries;
use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::Draft;

const CREATED: &str = "createdAt";

/// A rule as the user saw it, by which it is found again in its file.
#[derive(Deserialize, TS)]
pub struct RuleRef {
    pub id: String,
    pub layer: Layer,
    pub rule: Rule,
}

/// A change to the permission rules of a layer.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum RuleChange {
    Add { layer: Layer, now: Rule },
    Save { was: RuleRef, now: Rule },
    Move { was: RuleRef, to: Layer },
    Revoke { was: RuleRef },
    SwitchSet { layer: Layer, set: RuleSet, on: bool },
}

impl RuleRef {
    /// The file, and the rule's number in it.
    fn locate(&self, draft: &Draft) -> Result<(PathBuf, usize)> {
        let mut all = draft.report.rules.all.iter();
        let found =
            all.find(|found| found.layer == self.layer && found.id == self.id && found.rule == self.rule);
        Ok((file_for(draft.layout(), self.layer)?, found.ok_or_else(|| error!("error.item_gone"))?.index))
    }

    /// The number of its twin for background commands, which the list shows as part of it.
    fn twin(&self, draft: &Draft) -> Option<usize> {
        let twin = self.rule.background_twin()?;
        let mut all = draft.report.rules.all.iter();
        all.find(|found| found.layer == self.layer && found.rule == twin).map(|found| found.index)
    }

    /// The file, and the numbers of the rule and of any twin, in the file's order.
    fn locate_both(&self, draft: &Draft) -> Result<(PathBuf, BTreeSet<usize>)> {
        let (path, index) = self.locate(draft)?;
        Ok((path, [index].into_iter().chain(self.twin(draft)).collect()))
    }
}

fn remove_all(draft: &mut Draft, path: &Path, indexes: &BTreeSet<usize>) -> Result<()> {
    indexes.iter().rev().try_for_each(|index| draft.remove_json(path, &["rules", &index.to_string()]))
}

fn add(draft: &mut Draft, layer: Layer, rule: &Rule) -> Result<()> {
    draft.notes.extend(rule.reach());
    add_all(draft, layer, &[rule.clone()].into_iter().chain(rule.background_twin()).collect::<Vec<_>>())
}

/// Adds each rule unless it is there. All get the same time, by which `remove_set` knows that they came together.
pub(crate) fn add_all(draft: &mut Draft, layer: Layer, rules: &[Rule]) -> Result<()> {
    let mut entries: Vec<Value> = rules.iter().map(|rule| placed(&rule.to_entry(), layer)).collect();
    let now = clock::now();
    for entry in &mut entries {
        entry[CREATED] = now.into();
    }
    append(draft, &file_for(draft.layout(), layer)?, &entries)
}

/// Asks about each rule that did not come with the last of the set's, since the user may want it by itself.
fn remove_set(draft: &mut Draft, layer: Layer, set: RuleSet) -> Result<()> {
    let (report, rules, path) = (draft.report.clone(), set.rules(), file_for(draft.layout(), layer)?);
    let own = report.rules.all.iter().filter(|found| found.layer == layer && rules.contains(&found.rule));
    let indexes: BTreeSet<usize> = own.clone().map(|found| found.index).collect();
    let Some(&last) = indexes.last() else { return Ok(()) };

    let file = draft.json(&path)?;
    let time_of = |index: usize| &file.value["rules"][index][CREATED];
    let apart: Vec<&Rule> =
        own.filter(|found| time_of(found.index) != time_of(last)).map(|found| &found.rule).collect();
    let twins: Vec<Rule> = apart.iter().filter_map(|rule| rule.background_twin()).collect();
    for rule in apart.into_iter().filter(|rule| !twins.contains(rule)) {
        draft.caution_once(text!("effect.set_takes_rule", rule = rule.sentence()));
    }
    remove_all(draft, &path, &indexes)
}

fn save(draft: &mut Draft, was: &RuleRef, rule: &Rule) -> Result<()> {
    let (path, index) = was.locate(draft)?;
    let rewrite = |draft: &mut Draft, index: usize, old: &Rule, new: &Rule| {
        draft.save_form(&path, &["rules", &index.to_string()], [old, new, old].map(Rule::to_entry).each_ref())
    };
    rewrite(draft, index, &was.rule, rule)?;
    match (was.twin(draft).zip(was.rule.background_twin()), rule.background_twin()) {
        (Some((index, old)), Some(new)) => rewrite(draft, index, &old, &new)?,
        (Some((index, _)), None) => remove_all(draft, &path, &[index].into())?,
        (None, _) => {}
    }
    add(draft, was.layer, rule)
}

fn checked(draft: &Draft, layer: Layer, typed: &Rule) -> Result<Rule> {
    let path = match typed.path.trim().strip_prefix('~') {
        // `~ada` is somebody else's home.
        Some(rest) if rest.is_empty() || rest.starts_with(['/', '\\']) => {
            format!("{}{rest}", draft.layout().home.display())
        }
        _ => typed.path.trim().to_owned(),
    };
    let pattern = typed.pattern.split_whitespace().collect::<Vec<_>>().join(" ");
    let rule =
        Rule { tool: typed.tool.trim().into(), pattern, path: path.replace('\\', "/"), ..typed.clone() };
    let rule = Rule::read(&rule.to_entry());
    if let Some(never) = rule.never_matches() {
        bail!("error.rule_never", cause = never.cause);
    }
    if draft
        .report
        .rules
        .all
        .iter()
        .any(|found| found.layer == layer && found.rule == rule && found.rule != *typed)
    {
        bail!("error.rule_exists");
    }
    Ok(rule)
}

/// `entry` with the id and scope by which Fermi finds a rule of `layer`.
pub(crate) fn placed(entry: &Value, layer: Layer) -> Value {
    let (prefix, scope) = if layer == Layer::Global { ('g', "global") } else { ('p', "project") };
    let mut placed = json!({ "id": "" });
    for (field, value) in entries(entry) {
        placed[field] = value.clone();
    }
    placed["id"] = format!("{prefix}_{:08x}", fastrand::u32(..)).into();
    placed["scope"] = scope.into();
    if placed[CREATED].is_null() {
        placed[CREATED] = clock::now().into();
    }
    placed
}

fn append(draft: &mut Draft, path: &Path, entries: &[Value]) -> Result<()> {
    let file = draft.json(path)?;
    let is_new = file.value.as_object().is_some_and(|fields| fields.is_empty());
    if !is_new
        && (file.value["version"].as_f64() != Some(1.0)
            || file.get(&["rules"]).is_some_and(|rules| !rules.is_array()))
    {
        bail!("error.other_version", file = path);
    }
    let mut rules = file.value["rules"].as_array().cloned().unwrap_or_default();
    let mut known: HashSet<Rule> = rules.iter().map(Rule::read).collect();
    rules.extend(entries.iter().filter(|entry| known.insert(Rule::read(entry))).cloned());
    draft.batched(|draft| {
        draft.set_json(path, &["version"], 1)?;
        draft.set_json(path, &["rules"], rules)
    })
}

/// Moves every rule of a file that Fermi does not read into one that it does.
pub(crate) fn move_all(draft: &mut Draft, from: &Path, to: &Path) -> Result<()> {
    let file = draft.json(from)?;
    append(draft, to, file.value["rules"].as_array().ok_or_else(|| error!("problem.no_rules_list"))?)?;
    draft.remove(from)
}

impl RuleChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        match self {
            Self::Add { layer, now } => {
                let rule = checked(draft, *layer, now)?;
                add(draft, *layer, &rule)?;
                Ok(text!("did.rule_added", rule = rule.sentence()))
            }
            Self::Save { was, now } => {
                let rule = checked(draft, was.layer, now)?;
                save(draft, was, &rule)?;
                Ok(text!("did.rule_changed", rule = rule.sentence()))
            }
            Self::Move { was, to } if *to != was.layer => {
                let (path, indexes) = was.locate_both(draft)?;
                let file = draft.json(&path)?;
                let moved: Vec<Value> =
                    indexes.iter().map(|index| placed(&file.value["rules"][index], *to)).collect();
                append(draft, &file_for(draft.layout(), *to)?, &moved)?;
                remove_all(draft, &path, &indexes)?;
                Ok(text!("did.moved", name = was.rule.sentence(), layer = to))
            }
            Self::Move { was, to } => Ok(text!("did.moved", name = was.rule.sentence(), layer = to)),
            Self::SwitchSet { layer, set, on: true } => {
                add_all(draft, *layer, &set.rules())?;
                Ok(text!("did.rule_set_on", name = set.title()))
            }
            Self::SwitchSet { layer, set, on: false } => {
                remove_set(draft, *layer, *set)?;
                Ok(text!("did.rule_set_off", name = set.title()))
            }
            Self::Revoke { was } => {
                let (path, indexes) = was.locate_both(draft)?;
                remove_all(draft, &path, &indexes)?;
                draft.cautions.push(text!("effect.revokes", rule = was.rule.sentence()));
                Ok(text!("did.rule_revoked", rule = was.rule.sentence()))
            }
        }
    }
}

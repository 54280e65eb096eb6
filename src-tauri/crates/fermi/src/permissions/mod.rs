//! The allow and deny rules in the three `permissions.json` files.

mod reach;
pub mod rule;
pub mod sets;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use base::{Result, Text, text};
use files::jsonc::{JsonFile, plain};
use files::{Disk, Kind};
use serde::Serialize;
use ts_rs::TS;

use crate::problem::{Area, Problems, Remedy, Severity};
use crate::settings::{PermissionMode, Settings};
use crate::{Layer, Layout, Snapshot};
use rule::{Action, Rule};

const FILE_NAME: &str = "permissions.json";

/// A rule in some layer's file, whether or not it has any effect.
#[derive(Clone, Serialize, TS)]
pub struct FoundRule {
    pub id: String,
    pub layer: Layer,
    pub rule: Rule,
    pub sentence: Text,
    /// Why it does nothing at present.
    pub idle: Option<Text>,
    /// Its place in its file's list.
    #[serde(skip)]
    pub index: usize,
    /// Kept, since working it out for thousands of rules takes long.
    #[serde(skip)]
    can_match: bool,
}

impl FoundRule {
    pub(crate) fn allows(&self) -> bool {
        self.can_match && self.rule.action == Action::Allow
    }

    pub(crate) fn denies(&self) -> bool {
        self.can_match && self.rule.action == Action::Deny
    }
}

/// The permission rules of every layer.
#[derive(Default)]
pub struct Rules {
    /// In Fermi's order.
    pub all: Vec<FoundRule>,
}

/// The file that holds the rules of `layer`.
pub fn file_for(layout: &Layout, layer: Layer) -> Result<PathBuf> {
    let root = layout.root(layer)?;
    Ok(if layer == Layer::Private { root.with_file_name(FILE_NAME) } else { root.join(FILE_NAME) })
}

/// Lowest first.
pub fn files(layout: &Layout) -> Vec<(Layer, PathBuf)> {
    layout.places(|layer| file_for(layout, layer))
}

/// All that decides the rules, besides the disk.
#[derive(PartialEq)]
struct Inputs {
    files: Vec<(Layer, PathBuf)>,
    is_read_only: bool,
}

impl Rules {
    pub fn load(
        Snapshot { disk, layout, memo, .. }: &Snapshot,
        settings: &Settings,
        problems: &mut Problems,
    ) -> Arc<Self> {
        let is_read_only = settings.permission_mode() == PermissionMode::ReadOnly;
        // Projects with no rules of their own then share one result.
        let files = files(layout).into_iter().filter(|(_, path)| disk.kind(path) != Kind::Missing).collect();
        let rules = problems.adopt(memo.get(disk, Inputs { files, is_read_only }, |disk, inputs| {
            Problems::apart(Area::Permissions, |problems| Self::read(disk, inputs, problems))
        }));
        check_misplaced(disk, layout, problems);
        if is_read_only
            && rules.all.iter().any(FoundRule::denies)
            && let Some(file) = settings.raw_of("permission_mode").and_then(|(layer, _)| settings.file(layer))
        {
            problems
                .warn_at(file, &["permission_mode"], text!("problem.denials_skipped"))
                .severity(Severity::Note);
        }
        rules
    }

    /// Of each side, the rules that the other may lack, and those about the same command or folder.
    pub(crate) fn differing(sides: [&Self; 2]) -> [Vec<&FoundRule>; 2] {
        if std::ptr::eq(sides[0], sides[1]) {
            return Default::default();
        }
        let [old, new] = sides.map(|side| &side.all[..]);
        let is_same =
            |(old, new): &(&FoundRule, &FoundRule)| (old.layer, &old.rule) == (new.layer, &new.rule);
        let start = old.iter().zip(new).take_while(is_same).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
        let between = [old, new].into_iter().flat_map(|all| &all[start..all.len() - end]);
        let touched: HashSet<&str> = between.map(|found| found.rule.target()).collect();
        [old, new].map(|all| all.iter().filter(|found| touched.contains(found.rule.target())).collect())
    }

    fn read(disk: &Disk, inputs: &Inputs, problems: &mut Problems) -> Self {
        let files = inputs.files.iter().rev().map(|(layer, path)| (*layer, problems.read_json(disk, path)));
        let files: Vec<_> = files.collect();
        let mut all: Vec<FoundRule> =
            files.iter().flat_map(|(layer, file)| read(*layer, file, problems)).collect();

        let denials = all.iter().filter(|found| found.rule.action == Action::Deny && found.idle.is_none());
        let denials: HashSet<(String, String)> =
            denials.map(|found| (found.rule.tool.clone(), found.rule.pattern.clone())).collect();
        for found in all.iter_mut().filter(|found| found.idle.is_none() && !found.rule.is_for_path()) {
            let Rule { tool, pattern, action, .. } = &found.rule;
            let covering = [
                String::new(),
                pattern.clone(),
                pattern.split_once(' ').map_or_else(String::new, |(program, _)| format!("{program} *")),
            ];
            if *action == Action::Allow
                && !denials.is_empty()
                && covering.into_iter().any(|pattern| denials.contains(&(tool.clone(), pattern)))
            {
                found.idle = Some(text!("rule.beaten"));
                if let Some((_, file)) = files.iter().find(|(layer, _)| *layer == found.layer) {
                    let message = text!("problem.rule_beaten", rule = found.sentence);
                    problems
                        .warn_at(file, &["rules", &found.index.to_string()], message)
                        .about(&found.id)
                        .severity(Severity::Note);
                }
            } else if inputs.is_read_only {
                found.idle = Some(text!("rule.skipped_in_mode"));
            }
        }
        Self { all }
    }
}

fn read(layer: Layer, file: &JsonFile, problems: &mut Problems) -> Vec<FoundRule> {
    if file.fault.is_some() || file.is_blank() {
        return Vec::new();
    }
    let Some(rules) = file.value["rules"].as_array() else {
        if file.value.as_object().is_some_and(|fields| fields.keys().any(|key| key != "version")) {
            problems.warn(&file.path, text!("problem.no_rules_list")).severity(Severity::Error);
        }
        return Vec::new();
    };
    if file.value["version"].as_f64() != Some(1.0) {
        problems.check_version(file);
        return Vec::new();
    }
    let describe = |(index, entry): (usize, &serde_json::Value)| {
        let (id, rule) = (plain(&entry["id"]), Rule::read(entry));
        let (sentence, never) = (rule.sentence(), rule.never_matches());
        if let Some(never) = &never {
            let index = index.to_string();
            let problem = problems.warn_at(
                file,
                &["rules", &index],
                text!("problem.rule_never", rule = sentence, cause = never.cause),
            );
            match &never.cure {
                Some((field @ "pattern", value)) => problem.offer_choice(
                    &["rules", &index, field],
                    value.clone(),
                    sentence.clone(),
                    Text::verbatim(value),
                ),
                Some((field, value)) => {
                    problem.offer_value(&["rules", &index, field], value.clone()).certain(true)
                }
                None => problem.offer_removal(&["rules", &index]),
            }
            .about(&id);
        }
        FoundRule {
            id,
            layer,
            rule,
            sentence,
            can_match: never.is_none(),
            idle: never.map(|never| text!("rule.never", cause = never.cause)),
            index,
        }
    };
    rules.iter().enumerate().map(describe).collect()
}

/// Fermi's docs give a place for the private rules that Fermi does not read.
fn check_misplaced(disk: &Disk, layout: &Layout, problems: &mut Problems) {
    let Some((documented, real)) =
        layout.root(Layer::Private).ok().zip(file_for(layout, Layer::Private).ok())
    else {
        return;
    };
    let documented = documented.join(FILE_NAME);
    if disk.exists(&documented) {
        let problem = problems
            .warn(&documented, text!("problem.rules_misplaced", file = real))
            .severity(Severity::Error);
        problem.offer(text!("fix.move_rules"), Remedy::MoveRules { to: real }).certain(true);
    }
}

//! What a change brings into a project's own files that will not work on other people's computers.

mod paths;

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use base::{Result, Text, text};
use fermi::providers::Access;
use fermi::report::Readers;
use fermi::shared::{self, NamedModel};
use fermi::{Layer, Report};
use files::Step;
use files::jsonc::plain;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use ts_rs::TS;

use crate::Draft;
use crate::reports::report_in;
use paths::{Place, Rewrite};

/// Something that will not work for others as it is.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, TS)]
pub struct Unportable {
    pub words: Text,
    /// A form that means the same here, and works there too.
    pub portable: Option<String>,
}

struct Finding {
    words: Text,
    rewrite: Option<Rewrite>,
}

/// What the draft brings in. `after` is its report.
pub(crate) fn check(draft: &Draft, after: &Report) -> Vec<Unportable> {
    let redactor = draft.redactor.joined(&after.redactor);
    let shown = findings(draft, after).into_iter().map(|Finding { words, rewrite }| Unportable {
        words: redactor.message(&words),
        portable: rewrite.map(|rewrite| redactor.text(&rewrite.value)),
    });
    shown.collect::<IndexSet<_>>().into_iter().collect()
}

/// The draft with each portable form that [`check`] offers.
pub(crate) fn rewritten(mut draft: Draft) -> Result<Draft> {
    let findings = findings(&draft, &draft.resolve());
    draft.batched(|draft| {
        for Rewrite { file, keys, place, value } in findings.into_iter().filter_map(|found| found.rewrite) {
            let at = |fields: &[&'static str]| -> Vec<&str> {
                keys.iter().map(String::as_str).chain(fields.iter().copied()).collect()
            };
            match place {
                Place::Command => draft.set_json(&file, &at(&["command"]), value)?,
                Place::Variable(name) => {
                    draft.set_json(&file, &[at(&["env"]), vec![&name]].concat(), value)?
                }
                Place::Argument(index) => {
                    let mut args = draft.value(&file, &at(&["args"]))?.unwrap_or_default();
                    if let Some(argument) = args.get_mut(index) {
                        *argument = value.into();
                        draft.set_json(&file, &at(&["args"]), args)?;
                    }
                }
            }
        }
        Ok(())
    })?;
    Ok(draft)
}

fn findings(draft: &Draft, after: &Report) -> Vec<Finding> {
    // Undo gives back exactly what was there.
    let paths = draft.steps().iter().flat_map(Step::paths).filter(|_| draft.undoes.is_none());
    let projects: IndexSet<&Path> = paths.filter_map(|path| draft.project_of(path)).collect();
    let in_project = |project: &Path| match draft.layout().project.as_deref() {
        Some(open) if open == project => brought_in(&draft.report, after),
        _ => {
            let readers = Readers { servers: true, hooks: true, ..Readers::default() };
            let there = |report: &Report| report_in(&report.snapshot, Some(project), readers);
            brought_in(&there(&draft.report), &there(after))
        }
    };
    projects.into_iter().flat_map(in_project).collect()
}

fn brought_in(before: &Report, after: &Report) -> Vec<Finding> {
    let (old, new) = (shared::programs(before), shared::programs(after));
    let words = added(paths::words(&old), paths::words(&new), |word| (word.program.owner.clone(), word.text));
    let mut findings: Vec<Finding> = words.iter().filter_map(|word| word.finding(after)).collect();

    let models = added(shared::models(before), shared::models(after), |model| {
        (model.owner.clone(), (model.provider.clone(), model.key.clone()))
    });
    let remarks = models.iter().filter_map(|model| about_model(after, model));

    let known: HashSet<&str> = old.iter().flat_map(|program| program.references()).collect();
    let wanted = new.iter().flat_map(|program| program.references().map(move |name| (name, &program.owner)));
    let wanted: IndexMap<&str, &Text> =
        wanted.filter(|(name, _)| others_must_set(name) && !known.contains(name)).collect();
    let remarks =
        remarks.chain(wanted.iter().map(|(name, owner)| text!("team.variable", owner = owner, name = name)));

    let folders = &personal_rule_folders(after) - &personal_rule_folders(before);
    let remarks = remarks.chain(folders.iter().map(|folder| text!("team.rule_path", path = folder)));
    findings.extend(remarks.map(|words| Finding { words, rewrite: None }));
    findings
}

/// Those of `new` that `old` did not have. What only has another owner now was renamed, not added.
fn added<T, V: Hash + Eq>(old: Vec<T>, mut new: Vec<T>, key: impl Fn(&T) -> (Text, V)) -> Vec<T> {
    let (was, is): (HashSet<_>, HashSet<_>) =
        (old.iter().map(&key).collect(), new.iter().map(&key).collect());
    // Each value that lost its owner may pass to one other.
    let mut heirs: HashMap<&V, Option<Text>> = was.difference(&is).map(|(_, value)| (value, None)).collect();
    new.retain(|item| {
        let pair = key(item);
        !was.contains(&pair)
            && heirs.get_mut(&pair.1).is_none_or(|heir| *heir.get_or_insert_with(|| pair.0.clone()) != pair.0)
    });
    new
}

/// Every computer has a home folder and a search path.
fn others_must_set(name: &str) -> bool {
    !["HOME", "PATH", "USER", "PWD", "SHELL", "LANG"].contains(&name)
}

fn about_model(report: &Report, model: &NamedModel) -> Option<Text> {
    let NamedModel { owner, provider: id, key, .. } = model;
    let catalog = &report.providers.catalog;
    match report.providers.get(id) {
        Some(provider) if provider.access == Access::Local => {
            Some(text!("team.local_provider", owner = owner, name = provider.name, model = key))
        }
        Some(provider) if provider.access != Access::Custom => (!model.is_entry && !catalog.lists(id, key))
            .then(|| text!("team.own_model", owner = owner, name = provider.name, model = key)),
        _ => Some(text!("team.custom_provider", owner = owner, name = id)),
    }
}

/// The folders in the user's home that the project's permission rules open up.
fn personal_rule_folders(report: &Report) -> IndexSet<PathBuf> {
    let (disk, layout) = (&report.snapshot.disk, &report.snapshot.layout);
    let Ok(root) = layout.root(Layer::Project) else { return IndexSet::new() };
    let file = disk.json(&root.join("permissions.json"));
    let rules = file.intended()["rules"].as_array().into_iter().flatten();
    rules
        .map(|rule| PathBuf::from(plain(&rule["pathPrefix"])))
        .filter(|path| path.starts_with(&layout.home))
        .collect()
}

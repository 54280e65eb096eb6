//! Fix all: every repair that has one clear meaning, can be undone, and would raise no question.
//!
//! Repairs are made a round at a time and judged together, so the work grows with their number and not its square.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use base::{Result, Text, text};
use fermi::Report;
use fermi::capabilities::{self, Capability};
use fermi::problem::{Problem, Remedy};
use fermi::report::Startup;

use super::carry_out;
use crate::Draft;
use crate::plan::{breaks_elsewhere, guards};

/// One repair may bring the next to light, but never this many in a row.
const MOST_ROUNDS: usize = 50;

#[derive(Clone)]
struct Progress {
    draft: Draft,
    /// Of the draft.
    report: Arc<Report>,
    repaired: Vec<Text>,
    /// No round may leave Fermi crashing, unless it did at the outset.
    never_crashes: bool,
}

/// Makes every safe repair, except those of the problems whose ids are `dismissed`.
pub fn all(draft: &mut Draft, dismissed: &[String]) -> Result<Text> {
    let dismissed: HashSet<&str> = dismissed.iter().map(String::as_str).collect();
    let outset = |never_crashes| Progress {
        draft: draft.clone(),
        report: draft.report.clone(),
        repaired: Vec::new(),
        never_crashes,
    };
    // Mending a file may reveal a crash that a later round cures. Only if none does is each round held to that.
    let mut done = outset(false).finish(&dismissed);
    if done.is_breaking(&done.draft, &done.report) {
        done = outset(true).finish(&dismissed);
    }
    let count = done.repaired.len();
    *draft = done.draft;
    draft.cautions = done.repaired;
    Ok(text!("did.repaired_all", count = count))
}

/// Why a round was not taken.
enum Objection {
    /// The repairs of these indexes are to blame.
    Against(HashSet<usize>),
    Unplaced,
}

impl Progress {
    fn finish(mut self, dismissed: &HashSet<&str>) -> Self {
        let mut refused = HashSet::new();
        for _ in 0..MOST_ROUNDS {
            let report = self.report.clone();
            let is_open =
                |problem: &&Problem| !dismissed.contains(&*problem.id) && !refused.contains(&problem.id);
            let round = next_round(report.problems.iter().filter(is_open));
            if round.is_empty() {
                break;
            }
            let count = self.repaired.len();
            self.take(&report, round.clone());
            if self.repaired.len() > count {
                // What was unsafe or impossible before may not be now.
                refused.clear();
            } else {
                refused.extend(round.iter().map(|problem| problem.id.clone()));
            }
        }
        self
    }

    /// Makes those of the repairs that are safe. `found` is the report that has their problems.
    fn take(&mut self, found: &Report, mut round: Vec<&Problem>) {
        while !round.is_empty() {
            match self.attempt(found, &round) {
                Ok(()) => return,
                Err(Objection::Against(blamed)) => {
                    let kept = round.iter().enumerate().filter(|(index, _)| !blamed.contains(index));
                    round = kept.map(|(_, problem)| *problem).collect();
                }
                Err(Objection::Unplaced) if round.len() == 1 => return,
                Err(Objection::Unplaced) => {
                    // Lines are known by their numbers, which the first half's repairs may change.
                    let mut rest = round.split_off(round.len() / 2);
                    let count = self.repaired.len();
                    self.take(found, round);
                    rest.retain(|problem| self.repaired.len() == count || line_of(problem).is_none());
                    round = rest;
                }
            }
        }
    }

    fn attempt(&mut self, found: &Report, round: &[&Problem]) -> std::result::Result<(), Objection> {
        let (mut draft, mut failed) = (self.draft.clone(), HashSet::new());
        let drafted = draft.batched(|draft| {
            draft.rewrite_env_lines(&round.iter().filter_map(|problem| line_of(problem)).collect())?;
            for (index, problem) in round.iter().enumerate().filter(|(_, problem)| line_of(problem).is_none())
            {
                if carry_out(draft, found, problem).is_err() {
                    failed.insert(index);
                }
            }
            Ok(())
        });
        if !failed.is_empty() {
            return Err(Objection::Against(failed));
        }
        if drafted.is_err() || !draft.ways_out().is_empty() || guards::refuses_secret(&draft) {
            return Err(Objection::Unplaced);
        }
        let after = draft.resolve();
        let risks: Vec<Capability> =
            capabilities::gained(&self.report, &after).into_iter().filter(Capability::is_risky).collect();
        if !risks.is_empty() {
            return Err(blame(&risks, round));
        }
        let stops = self.report.startup == Startup::Ready && after.startup != Startup::Ready;
        if stops || (self.never_crashes && self.is_breaking(&draft, &after)) {
            return Err(Objection::Unplaced);
        }
        let left: HashSet<&str> = after.problems.iter().map(|problem| problem.id.as_str()).collect();
        let known = self.report.problems.len();
        let repaired = round.iter().filter(|problem| !left.contains(&*problem.id) || left.len() < known);
        let repaired: Vec<_> =
            repaired.map(|problem| text!("effect.repairs", problem = problem.message)).collect();
        if !repaired.is_empty() {
            self.repaired.extend(repaired);
            (self.draft, self.report) = (draft, after);
        }
        Ok(())
    }

    fn is_breaking(&self, draft: &Draft, after: &Report) -> bool {
        (after.startup == Startup::Crash && self.draft.report.startup != Startup::Crash)
            || breaks_elsewhere(draft, after)
    }
}

fn line_of(problem: &Problem) -> Option<(usize, &str)> {
    match &problem.repair.as_ref()?.remedy {
        Remedy::RewriteLine { index, meant } => Some((*index, meant)),
        _ => None,
    }
}

/// The certain repairs that can be made together. One that rewrites a whole file has that file to itself.
fn next_round<'a>(problems: impl Iterator<Item = &'a Problem>) -> Vec<&'a Problem> {
    let mut is_shared: HashMap<&str, bool> = HashMap::new();
    let fits = |problem: &&'a Problem| {
        let Some(repair) = problem.repair.as_ref().filter(|repair| repair.certain) else { return false };
        let is_local = repair.remedy.is_local();
        let is_first = !is_shared.contains_key(problem.file.path.as_str());
        let can_share = *is_shared.entry(&problem.file.path).or_insert(is_local);
        is_first || (can_share && is_local)
    };
    problems.filter(fits).collect()
}

/// The repairs to what the risks come from: to that very item, or else to its file or its folder.
fn blame(risks: &[Capability], round: &[&Problem]) -> Objection {
    let items: HashSet<_> =
        risks.iter().map(|risk| (risk.file.as_path(), Some(risk.subject.as_str()))).collect();
    let files: HashSet<_> = risks.iter().map(|risk| risk.file.as_path()).collect();
    let folders: HashSet<_> = risks.iter().filter_map(|risk| risk.file.parent()).collect();
    let suspicions: [&dyn Fn(&Problem) -> bool; 3] = [
        &|problem| items.contains(&(problem.file.as_path(), problem.subject.as_deref())),
        &|problem| files.contains(problem.file.as_path()) && !is_local(problem),
        &|problem| {
            is_rename(problem) && problem.file.as_path().parent().is_some_and(|own| folders.contains(own))
        },
    ];
    let blamed =
        round.iter().enumerate().filter(|(_, problem)| suspicions.iter().any(|suspects| suspects(problem)));
    let blamed: HashSet<usize> = blamed.map(|(index, _)| index).collect();
    if blamed.is_empty() { Objection::Unplaced } else { Objection::Against(blamed) }
}

fn is_local(problem: &Problem) -> bool {
    problem.repair.as_ref().is_some_and(|repair| repair.remedy.is_local())
}

fn is_rename(problem: &Problem) -> bool {
    problem.repair.as_ref().is_some_and(|repair| matches!(repair.remedy, Remedy::RenameFile(_)))
}

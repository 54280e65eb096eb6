//! Applying the repairs that problems carry.

use std::collections::HashSet;

use crate::files::Draft;
use crate::problem::Problem;
use crate::report::Startup;
use crate::{Report, Result, Text, plan, powers};

pub fn one(draft: &mut Draft, problem: &Problem) -> Result<Text> {
    let repair = problem.repair.as_ref().ok_or_else(|| error!("error.problem_gone"))?;
    (repair.steps)(draft)?;
    // A repair rewrites what the user did not type, so its diff is always shown.
    draft.cautions.insert(0, text!("effect.repairs", problem = problem.message));
    Ok(text!("did.repaired", repair = repair.label))
}

/// Applies every safe repair, also those that only come to light through others.
pub fn all(draft: &mut Draft, dismissed: &[String]) -> Result<Text> {
    let mut tried: HashSet<String> = dismissed.iter().cloned().collect();
    let mut report = draft.report.clone();
    let mut repaired = Vec::new();
    let next = |report: &Report, tried: &mut HashSet<String>| {
        let mut certain = report
            .problems
            .iter()
            .filter(|problem| problem.repair.as_ref().is_some_and(|repair| repair.certain));
        certain.find(|problem| tried.insert(problem.id.clone())).cloned()
    };
    while let Some(problem) = next(&report, &mut tried) {
        let mut attempt = draft.clone();
        if problem.repair.as_ref().is_none_or(|repair| (repair.steps)(&mut attempt).is_err()) {
            continue;
        }
        let after = attempt.resolve();
        if is_safe(&attempt, &report, &after) {
            (*draft, report) = (attempt, after);
            repaired.push(text!("effect.repairs", problem = problem.message));
        }
    }
    let count = repaired.len();
    draft.cautions = repaired;
    Ok(text!("did.repaired_all", count = count))
}

fn is_safe(draft: &Draft, before: &Report, after: &Report) -> bool {
    (before.startup != Startup::Ready || after.startup == Startup::Ready)
        && plan::link_out_of_project(draft).is_none()
        && !powers::gained(before, after).iter().any(powers::Power::is_risky)
}

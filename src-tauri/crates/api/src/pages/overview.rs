//! Repairing and dismissing problems.

use base::{Result, error};
use changes::history::loss;
use changes::{Consent, Outcome, repair};

use crate::Context;

/// Makes the repair of the problem that has this id.
pub fn repair(Context { app, .. }: Context, id: String, consent: Consent) -> Result<Outcome> {
    let history = &app.config.history;
    app.change(consent, |draft| {
        let report = draft.report.clone();
        let problem = report.problems.iter().find(|problem| problem.id == id).cloned();
        let problem =
            problem.or_else(|| loss::problems(history, &report).into_iter().find(|loss| loss.id == id));
        repair::one(draft, history, &problem.ok_or_else(|| error!("error.problem_gone"))?)
    })
}

/// Makes every safe repair. Dismissing is the window's alone: the command line lists and repairs all problems.
pub fn repair_all(Context { app, .. }: Context, consent: Consent) -> Result<Outcome> {
    let dismissed = if consent.unattended { Vec::new() } else { app.preferences.get().dismissed.clone() };
    app.change(consent, |draft| repair::all(draft, &dismissed))
}

/// Hides a warning or a note, or shows it again.
pub fn dismiss(Context { app, .. }: Context, id: String, dismissed: bool) -> Result<()> {
    app.preferences.change(|preferences| {
        preferences.dismissed.retain(|other| *other != id);
        preferences.dismissed.extend(dismissed.then_some(id));
    })
}

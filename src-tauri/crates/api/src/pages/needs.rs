//! "This project needs", on Overview.

use std::collections::HashSet;

use base::secrets::Secret;
use base::{Result, bail};
use changes::variables::EnvChange;
use changes::{Consent, Outcome};
use fermi::needs::{self, Need, Supply};

use crate::Context;

/// Those past this many are left to the list of problems.
const MOST_SHOWN: usize = 12;

/// Without those whose every problem was dismissed.
pub(super) fn shown(needs: Vec<Need>, dismissed: &HashSet<String>) -> Vec<Need> {
    let is_wanted = |need: &Need| {
        need.stops_fermi || need.problems.is_empty() || !need.problems.iter().all(|id| dismissed.contains(id))
    };
    needs.into_iter().filter(is_wanted).take(MOST_SHOWN).collect()
}

/// Saves a variable in the user's own `.env`, if the project or a problem still has a field for it.
pub fn supply_variable(
    Context { app, .. }: Context,
    name: String,
    value: String,
    consent: Consent,
) -> Result<Outcome> {
    if value.trim().is_empty() {
        bail!("needs.empty");
    }
    let has_field =
        |need: &Need| need.name == name && matches!(need.supply, Supply::Variable { has_field: true });
    let change = EnvChange::Add { name: name.clone(), value: Secret::from(value) };
    app.change(consent, |draft| {
        if !needs::is_asked_for(&draft.report, &name)
            && !needs::of_project(&draft.report).iter().any(has_field)
        {
            bail!("needs.gone", name = name);
        }
        change.plan(draft)
    })
}

//! Caching Fermi's registry where Fermi itself would.

use base::{Result, bail, clock};
use fermi::catalog::registry::Registry;
use fermi::report::Startup;
use files::commit::{LOCK_PATIENCE, Lock};

use crate::{Config, Draft};

/// Stays out of history: it is no setting, and undoing it would write what nobody has verified.
pub fn cache(config: &Config, registry: &Registry) -> Result<()> {
    let mut lock = Lock::acquire(&config.data, LOCK_PATIENCE)?;
    let mut draft = Draft::new(config.refresh(), &config.history.trash);
    for (path, text) in registry.cache(draft.layout(), clock::now()) {
        draft.write(&path, &text)?;
    }
    if let Some(problem) = draft.resolve().obstacle().filter(|_| draft.report.startup != Startup::Crash) {
        bail!("error.registry_breaks", cause = problem.message);
    }
    lock.commit(draft.steps())?;
    config.refresh();
    Ok(())
}

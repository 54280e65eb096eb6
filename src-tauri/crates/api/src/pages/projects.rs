//! The project picker, and Compare's table of every project.

use base::{Result, error};
use changes::{Consent, Outcome};
use fermi::Layer;
use fermi::compare::matrix::{self, Matrix};
use fermi::projects::Project;

use crate::Context;

/// Most recent first.
pub fn projects(Context { app, .. }: Context) -> Result<Vec<Project>> {
    Ok(app.projects())
}

/// With no `id`, closes the open project.
pub fn open_project(Context { app, .. }: Context, id: Option<String>) -> Result<()> {
    app.open_project(id.map(|id| app.picked(&id)).transpose()?.as_deref())
}

/// What each project overrides, or each of the `most` recent.
pub fn matrix(Context { app, .. }: Context, most: Option<usize>) -> Result<Matrix> {
    Ok(matrix::matrix(&app.report(), &app.projects(), most))
}

/// Gives the projects `to` what the project `from` has for `keys`.
pub fn copy_overrides(
    Context { app, .. }: Context,
    from: String,
    keys: Vec<String>,
    to: Vec<String>,
    layer: Layer,
    consent: Consent,
) -> Result<Outcome> {
    let (sources, mut targets): (Vec<Project>, Vec<Project>) =
        app.projects().into_iter().partition(|project| project.id == from);
    targets.retain(|project| to.contains(&project.id));
    let source = sources.first().ok_or_else(|| error!("error.item_gone"))?;
    app.change(consent, |draft| changes::projects::copy(draft, source, &keys, &targets, layer))
}

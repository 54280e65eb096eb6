//! The test message, on Overview and Models.

use std::sync::Arc;

use base::{Result, bail, error};
use changes::Draft;
use changes::models::ModelChange;
use fermi::providers::Model;
use fermi::report::Startup;
use fermi::{Layer, Report};
use services::test_message::{self, TestResult};

use crate::verdict::would_replace_settings;
use crate::{App, Context};

/// Has the installed Fermi answer with `model`, as `provider:key`, or else with the one that it starts with here.
pub async fn send_test_message(
    Context { app, .. }: Context<'_>,
    model: Option<String>,
) -> Result<TestResult> {
    let report = app.settled_report().await;
    if report.installed.is_none() {
        bail!("error.not_installed");
    }
    // The model in use is tested as it is set up, and not as picking it anew would leave it.
    let is_in_use = |name: &String| {
        report.startup == Startup::Ready && report.in_use.model.as_ref().is_some_and(|own| own.name == *name)
    };
    let (report, model) = match model.filter(|name| !is_in_use(name)) {
        Some(name) => named(app, report, name)?,
        None => (report.clone(), in_use(&report)?),
    };
    let result = test_message::send(&report, &model, app.overrides.patience).await?;
    app.checks.note_message(&report, &model, &result);
    Ok(result)
}

/// What came of the last test of `model`, if that still holds.
pub fn last_test(Context { app, .. }: Context, model: String) -> Result<Option<TestResult>> {
    let report = app.report();
    let providers = &report.providers;
    let offered = providers.choice(&model).map(|(_, model)| model.clone());
    let model =
        offered.or_else(|| model.split_once(':').and_then(|(id, key)| providers.reachable_model(id, key)));
    Ok(model.and_then(|model| app.checks.read().of_model(&report, &model).cloned()))
}

/// A model that Fermi does not list yet is tested with the entry that picking it would write.
fn named(app: &App, mut report: Arc<Report>, name: String) -> Result<(Arc<Report>, Model)> {
    if report.providers.listed_model(&name).is_none() {
        let mut draft = Draft::new(report, &app.config.history.trash);
        let pick = ModelChange::Pick {
            key: "default_model".into(),
            layer: Layer::Global,
            name: name.clone(),
            level: None,
        };
        pick.plan(&mut draft)?;
        report = draft.resolve();
    }
    let model =
        name.split_once(':').and_then(|(provider, key)| report.providers.reachable_model(provider, key));
    Ok((report, model.ok_or_else(|| error!("error.model_unusable", name = name))?))
}

/// An answer from a home of our own would say nothing true of one in which Fermi does not start.
fn in_use(report: &Report) -> Result<Model> {
    match (report.obstacle(), &report.in_use.model) {
        (None, Some(model)) if report.startup == Startup::Ready => Ok(model.clone()),
        (Some(obstacle), _) => bail!("error.will_not_start", cause = obstacle.message),
        _ if would_replace_settings(report) => bail!("verdict.broken_settings"),
        _ => bail!("verdict.no_provider"),
    }
}

//! The test message, on Overview and Models.

use std::sync::Arc;

use base::{Result, bail, error};
use changes::Draft;
use changes::models::ModelChange;
use fermi::providers::Model;
use fermi::report::Startup;
use fermi::{Layer, Report};
use services::providers::check::{KeyCheck, KeyVerdict};
use services::test_message::{self, Reply, TestResult};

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
    let (report, model) = match model {
        Some(name) => named(app, report, name)?,
        None => (report.clone(), in_use(&report)?),
    };
    let result = test_message::send(&report, &model, app.overrides.patience).await?;
    app.checks.note_message(&report, &model, &result);
    // An answer outweighs whatever an earlier check said of the key.
    if let (Reply::Answer(_), Some(provider)) = (&result.reply, report.providers.get(&model.provider))
        && let Some(key) = report.providers.credential(provider)
    {
        let works = KeyCheck { verdict: KeyVerdict::Works, detail: None };
        app.checks.note_key(&provider.id, provider.endpoint.as_ref(), key, &works);
    }
    Ok(result)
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
        _ => bail!("verdict.no_provider"),
    }
}

//! Model servers on this computer.

use std::time::Duration;

use base::secrets::Secret;
use base::{Result, Text, error, text};
use changes::providers::local::save_model;
use changes::{Consent, Outcome};
use fermi::providers::endpoint::{Endpoint, EndpointModel};
use fermi::providers::room::{self, FLOOR};
use fermi::providers::{Access, Provider};
use serde::{Deserialize, Serialize};
use services::providers::local::{LOADING_PATIENCE, LocalModel, Running, Server};
use ts_rs::TS;

use super::providers::key_for;
use crate::{App, Context};

/// A local server answers at once, or is not running.
const LOOKING_PATIENCE: Duration = Duration::from_secs(2);

/// A local server, running or not.
#[derive(Serialize, TS)]
pub struct LocalServer {
    pub id: String,
    pub name: String,
    pub website: Option<String>,
    pub is_connected: bool,
    /// None if it does not answer. Those that Fermi has come first, and then those that suit it best.
    pub models: Option<Vec<LocalModelView>>,
    /// What using one of them may do to the server.
    pub hint: Option<Text>,
}

/// One model of a local server.
#[derive(Serialize, TS)]
pub struct LocalModelView {
    pub id: String,
    /// Fermi's settings have it.
    pub is_added: bool,
    pub state: Text,
    /// Fermi would not work with it as things stand.
    pub is_troubled: bool,
    /// What can be done about it, and the words of its button.
    pub step: Option<(LocalStep, Text)>,
}

/// What to do before a model's size is written down.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LocalStep {
    /// Measure it, and enlarge it only if Fermi could not work otherwise.
    Add,
    Measure,
    Enlarge,
}

/// `written` is its entry in Fermi's settings.
fn view(model: &LocalModel, written: Option<&EndpointModel>) -> LocalModelView {
    let (obstacle, size) = (model.obstacle(), room::in_words);
    let told = written.and_then(|written| written.context_length);
    let is_short = model.context.is_some_and(|context| context < FLOOR);
    let is_overstated = model.context.is_some_and(|context| told > Some(context));
    let state = match (&obstacle, model.context, model.ceiling) {
        (Some(obstacle), ..) => obstacle.clone(),
        (_, Some(real), _) if is_overstated => {
            text!("local.overstated", size = size(real), told = size(told.unwrap_or_default()))
        }
        (_, Some(real), _) if is_short => text!("local.short", size = size(real)),
        (_, Some(real), _) => text!("local.context", size = size(real)),
        (_, None, Some(ceiling)) => text!("local.up_to", size = size(ceiling)),
        (_, None, None) => text!("local.unknown"),
    };
    let is_known_small = model.context.or(told.filter(|&told| told < FLOOR)).is_some();
    let step = match (written, model.larger_size().filter(|_| is_known_small)) {
        (None, _) => obstacle.is_none().then(|| (LocalStep::Add, text!("local.add"))),
        (_, Some(larger)) => Some((LocalStep::Enlarge, text!("local.enlarge", size = size(larger)))),
        _ if model.context != told && (model.is_adjustable || model.context.is_some()) => {
            Some((LocalStep::Measure, text!("local.measure")))
        }
        _ => None,
    };
    LocalModelView {
        id: written.map_or(&model.id, |written| &written.id).clone(),
        is_added: written.is_some(),
        state,
        is_troubled: obstacle.is_some() || (written.is_some() && (is_short || is_overstated)),
        step,
    }
}

fn views(models: &[LocalModel], endpoint: &Endpoint) -> Vec<LocalModelView> {
    let added =
        endpoint.models.iter().map(|written| match models.iter().find(|own| own.is_called(&written.id)) {
            Some(model) => view(model, Some(written)),
            None => LocalModelView {
                id: written.id.clone(),
                is_added: true,
                state: text!("local.missing"),
                is_troubled: true,
                step: None,
            },
        });
    let others = models.iter().filter(|model| !endpoint.models.iter().any(|own| model.is_called(&own.id)));
    added.chain(others.map(|model| view(model, None))).collect()
}

/// Every kind of local server, with the models of those that answer. Loads no model.
pub async fn local_servers(Context { app, .. }: Context<'_>) -> Result<Vec<LocalServer>> {
    let (net, report) = (app.net().await?, app.report());
    let look = async |provider: &Provider| {
        let (endpoint, key) = (provider.endpoint.as_ref()?, provider.secret.as_ref().map(Secret::expose));
        let server = Server { net: &net, id: &provider.id, endpoint, key, patience: LOOKING_PATIENCE };
        let models = server.look(&report.providers.catalog).await.ok();
        let can_enlarge = models.iter().flatten().any(|model| model.larger_size().is_some());
        let hint =
            if provider.id == "ollama" { text!("local.ollama_hint") } else { text!("local.lm_studio_hint") };
        Some(LocalServer {
            id: provider.id.clone(),
            name: provider.brand.clone(),
            website: provider.keys_page.clone(),
            is_connected: provider.listed,
            models: models.map(|models| views(&models, endpoint)),
            hint: can_enlarge.then_some(hint),
        })
    };
    let local = report.providers.all.iter().filter(|provider| provider.access == Access::Local);
    Ok(futures::future::join_all(local.map(look)).await.into_iter().flatten().collect())
}

fn patience(app: &App) -> Duration {
    app.overrides.patience.unwrap_or(LOADING_PATIENCE)
}

fn called<'a>(models: &'a [LocalModel], id: &str) -> Result<&'a LocalModel> {
    models
        .iter()
        .find(|model| model.is_called(id))
        .ok_or_else(|| error!("error.local_model_gone", model = id))
}

fn measured(running: &Running) -> Result<EndpointModel> {
    let model = running.model.for_settings();
    model.context_length.ok_or_else(|| error!("error.context_untold", model = model.id))?;
    Ok(model)
}

/// Loads a model of the server `id`, and gives it to Fermi with the context that it really got.
pub async fn use_local_model(
    Context { app, .. }: Context<'_>,
    id: String,
    model: String,
    step: LocalStep,
    consent: Consent,
) -> Result<Outcome> {
    let (net, report) = (app.net().await?, app.report());
    let provider = report.providers.named(&id)?;
    let endpoint = provider.endpoint.as_ref().ok_or_else(|| error!("error.gone", name = id))?;
    let key = provider.secret.as_ref().map(Secret::expose);
    let server = Server { net: &net, id: &id, endpoint, key, patience: patience(app) };
    let models = server.look(&report.providers.catalog).await?;
    let found = called(&models, &model)?;
    let running = match step {
        LocalStep::Add => server.make_usable(found).await?,
        // The call is made again after a question, when the work may be done already.
        LocalStep::Enlarge if found.larger_size().is_some() => server.enlarge(found).await?,
        LocalStep::Enlarge | LocalStep::Measure => server.measure(found).await?,
    };
    let mut sized = measured(&running)?;
    if running.model.is_called(&model) {
        sized.id.clone_from(&model);
    }
    app.change(consent, |draft| {
        let did = save_model(draft, &id, &model, &sized)?;
        draft.notes.extend(running.notes.iter().cloned());
        Ok(did)
    })
}

/// The models of a local server's form, with each context that was left blank measured.
pub async fn measure_models(
    Context { app, .. }: Context<'_>,
    id: String,
    endpoint: Endpoint,
    pasted: String,
) -> Result<Vec<EndpointModel>> {
    let (net, report) = (app.net().await?, app.report());
    let provider = report.providers.get(&id);
    let endpoint = endpoint.with_kept_address(provider, &report.redactor).as_meant();
    let key = key_for(provider, Some(&endpoint), &pasted)?;
    let server =
        Server { net: &net, id: &id, endpoint: &endpoint, key: key.as_deref(), patience: patience(app) };
    let (found, mut models) = (server.look(&report.providers.catalog).await?, endpoint.models.clone());
    for model in models.iter_mut().filter(|model| model.context_length.is_none()) {
        model.context_length =
            measured(&server.measure(called(&found, model.id.trim())?).await?)?.context_length;
    }
    Ok(models)
}

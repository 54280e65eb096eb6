//! Today's models: asking for them while connecting, and on request.

use base::log::OrLog;
use base::secrets::Secret;
use base::{Language, Result, Text, clock, error};
use fermi::Report;
use fermi::catalog::registry;
use fermi::providers::sign_in::Service;
use fermi::providers::{Model, Provider, key};
use fermi::today::ModelList;
use futures::future::join_all;
use serde::{Deserialize, Serialize};
use services::net::Net;
use services::providers::check::{self, KeyCheck, KeyVerdict};
use services::providers::lists;
use tokio::time::timeout;
use ts_rs::TS;

use crate::{App, Context};

/// A key that is about to be connected.
#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum NewKey {
    Pasted(#[ts(type = "string")] Secret),
    /// The variable of one of the provider's `offers`.
    Offered(String),
}

/// Where a connected provider's models come from.
#[derive(Serialize, TS)]
pub struct ListStatus {
    pub id: String,
    pub name: String,
    /// When its service last gave a list, in Unix milliseconds.
    pub listed_at: Option<u64>,
    /// How many can be picked.
    pub count: usize,
    /// Why the latest request brought no list.
    pub failure: Option<Text>,
    pub barred: Vec<BarredModel>,
}

/// A model that the service has, and that Fermi cannot work with.
#[derive(Serialize, TS)]
pub struct BarredModel {
    pub model: Model,
    pub reason: Text,
}

/// The connected providers that can be asked. A key for another address never goes to the usual one.
fn askable(report: &Report) -> impl Iterator<Item = &Provider> {
    (report.providers.listed()).filter(|provider| {
        provider.has_credential && provider.endpoint.is_none() && lists::can_ask(&provider.id)
    })
}

pub(super) fn statuses(report: &Report, language: Language) -> Vec<ListStatus> {
    let status = |provider: &Provider| {
        let today = provider.today.as_deref();
        let barred = today.iter().flat_map(|today| &today.barred);
        ListStatus {
            id: provider.id.clone(),
            name: provider.name_in(language),
            listed_at: today.and_then(|today| today.list.listed_at),
            count: provider.choices().len(),
            failure: today.and_then(|today| today.list.failure.clone()),
            barred: barred
                .map(|(model, why)| BarredModel { model: model.clone(), reason: why.words() })
                .collect(),
        }
    };
    askable(report).map(status).collect()
}

/// What was fetched for a credential that is about to be saved.
struct News {
    list: Option<ModelList>,
    registry: Option<registry::Registry>,
}

impl News {
    /// Never fails, and never takes longer than a list may.
    async fn ask(app: &App, net: &Net, id: &str, credential: &str) -> Self {
        let registry = async {
            let is_due = registry::is_due(&app.report().snapshot, clock::now());
            if is_due { fetch_registry(app, net).await.or_log().flatten() } else { None }
        };
        let (list, registry) = tokio::join!(lists::ask(net, id, credential), registry);
        Self { list, registry }
    }

    fn keep(self, app: &App) {
        if let Some(registry) = &self.registry {
            changes::registry::cache(&app.config, registry).or_log();
        }
        app.config.keep_lists(self.list.into_iter().collect());
    }
}

/// Learns what `credential` can use, so that the change which connects it can choose from that.
pub(super) async fn learn(app: &App, net: &Net, id: &str, credential: &str) {
    News::ask(app, net, id, credential).await.keep(app);
}

/// None where the user has told Fermi not to fetch it.
async fn fetch_registry(app: &App, net: &Net) -> Result<Option<registry::Registry>> {
    let report = app.report();
    let shell = &report.snapshot.shell;
    if [shell.get(registry::OFF_SWITCH), report.variables.trusted(registry::OFF_SWITCH)].contains(&Some("1"))
    {
        return Ok(None);
    }
    let public_key = app.overrides.registry_key.as_deref().unwrap_or(registry::PUBLIC_KEY);
    let fetched = timeout(lists::PATIENCE, services::registry::fetch(net, public_key)).await;
    fetched.map_err(|_| error!("error.timeout"))?.map(Some)
}

/// Checks a built-in provider's new key, and meanwhile asks what it can use. A rejected key brings nothing in.
pub async fn prepare_key(Context { app, .. }: Context<'_>, id: String, key: NewKey) -> Result<KeyCheck> {
    let (net, report) = (app.net().await?, app.report());
    let provider = report.providers.named(&id)?;
    let key = match &key {
        NewKey::Pasted(pasted) => key::clean(pasted.expose())?,
        NewKey::Offered(name) => {
            let offer = provider.offers.iter().find(|offer| offer.name == *name);
            let value = offer.and_then(|offer| report.variables.value(&offer.name));
            key::clean(value.ok_or_else(|| error!("error.gone", name = name))?)?
        }
    };
    let endpoint = provider.endpoint.as_ref();
    let checking = async {
        let check = check::check(&net, &id, endpoint, &key).await;
        app.checks.note_key(&report, &id, endpoint, &key, &check);
        if check.verdict == KeyVerdict::Rejected { Err(check) } else { Ok(check) }
    };
    let asking =
        async { Ok(if endpoint.is_none() { Some(News::ask(app, &net, &id, &key).await) } else { None }) };
    match tokio::try_join!(checking, asking) {
        Ok((check, news)) => {
            if let Some(news) = news {
                news.keep(app);
            }
            Ok(check)
        }
        Err(rejection) => Ok(rejection),
    }
}

/// Asks what a sign-in that Fermi already has can use, before it is connected.
pub async fn prepare_login(Context { app, .. }: Context<'_>, service: Service) -> Result<()> {
    let (net, report) = (app.net().await?, app.report());
    let token = report.providers.logins.token(service).ok_or_else(|| error!("error.item_gone"))?;
    learn(app, &net, service.provider(), token).await;
    Ok(())
}

/// Asks every connected provider again, and fetches Fermi's registry. Says why, if that last could not be done.
pub async fn refresh_models(Context { app, .. }: Context<'_>) -> Result<Option<Text>> {
    let (net, report) = (app.net().await?, app.report());
    let ask = async |provider: &Provider| {
        lists::ask(&net, &provider.id, report.providers.credential(provider)?).await
    };
    let (lists, registry) = tokio::join!(join_all(askable(&report).map(ask)), fetch_registry(app, &net));
    app.config.keep_lists(lists.into_iter().flatten().collect());
    let cached = registry.and_then(|registry| {
        registry.map_or(Ok(()), |registry| changes::registry::cache(&app.config, &registry))
    });
    Ok(cached.err().map(|error| report.redactor.message(&error.message)))
}

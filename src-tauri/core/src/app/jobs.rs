//! Answers that wait on the outside: services, the keychain and other programs. Each is cancelled by dropping it.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use ts_rs::TS;

use super::{App, Desktop};
use crate::draft::Draft;
use crate::hooks::form::HookForm;
use crate::hooks::trial::{self, Trial};
use crate::layered::by_id;
use crate::log::OrLog;
use crate::mcp::form::ServerForm;
use crate::mcp::import::Pick;
use crate::mcp::probe::{self, Probe};
use crate::mcp::server::Server;
use crate::net::{Progress, Reporter, web_address};
use crate::providers::change::ProviderChange;
use crate::providers::check::{self, KeyCheck};
use crate::providers::endpoint::{self, Endpoint, EndpointModel};
use crate::providers::spare::{Spare, Spares};
use crate::providers::{Access, Provider, key};
use crate::secrets::Secret;
use crate::sign_in::account::{self, Account};
use crate::sign_in::{self, Service, Tokens, WHOLE_SIGN_IN, chatgpt, copilot};
use crate::skills::github;
use crate::skills::install::{self, SkillOffer};
use crate::{Consent, Layer, Outcome, Report, Result};

/// A local server answers at once, or is not running.
const LOCAL_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Deserialize, TS)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum SkillSource {
    Picked { id: String },
    Github { url: String },
    OtherTools,
}

#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum SpareChange {
    /// With nothing `pasted`, names the key in use.
    Add {
        name: String,
        #[ts(type = "string")]
        pasted: Secret,
    },
    Remove {
        name: String,
    },
    /// Keeps the key in use, if it is not kept already.
    KeepCurrent,
}

/// The key to send to `endpoint`: the pasted one, or the stored one if that is still its own host.
fn key_for(provider: Option<&Provider>, endpoint: Option<&Endpoint>, pasted: &str) -> Result<Option<String>> {
    if !pasted.trim().is_empty() {
        return key::clean(pasted).map(Some);
    }
    let origin = |endpoint: &Endpoint| web_address(endpoint.base_url.trim()).map(|url| url.origin());
    let is_own_host = |provider: &&Provider| {
        endpoint.is_none() || provider.endpoint.as_ref().map(origin) == endpoint.map(origin)
    };
    Ok(provider.filter(is_own_host).and_then(|provider| Some(provider.secret.as_ref()?.expose().to_owned())))
}

impl App {
    pub(super) async fn check_key(
        &self,
        id: Option<String>,
        endpoint: Option<Endpoint>,
        pasted: &str,
    ) -> Result<KeyCheck> {
        let (net, report) = (self.net().await?, self.report());
        let provider = id.as_deref().and_then(|id| report.providers.get(id));
        let endpoint = endpoint.map(|endpoint| endpoint.with_kept_address(provider, &report.redactor));
        let key = key_for(provider, endpoint.as_ref(), pasted)?.ok_or_else(|| error!("error.key_empty"))?;
        let endpoint = endpoint.as_ref().or(provider.and_then(|provider| provider.endpoint.as_ref()));
        Ok(check::check(&net, id.as_deref().unwrap_or_default(), endpoint, &key).await)
    }

    pub(super) async fn discover_models(
        &self,
        id: Option<String>,
        endpoint: &Endpoint,
        pasted: &str,
    ) -> Result<Vec<EndpointModel>> {
        let (net, report) = (self.net().await?, self.report());
        let provider = id.and_then(|id| report.providers.get(&id));
        let endpoint = &endpoint.with_kept_address(provider, &report.redactor);
        let key = key_for(provider, Some(endpoint), pasted)?;
        endpoint::discover(&net, endpoint, key.as_deref(), &report.providers.catalog).await
    }

    /// The local servers that answer at their usual address, with their models.
    pub(super) async fn find_local_servers(&self) -> Result<Vec<(String, Endpoint)>> {
        let (net, report) = (self.net().await?, self.report());
        let ask = async |provider: &Provider| {
            let endpoint = provider.endpoint.as_ref()?;
            let models = endpoint::discover(
                &net,
                endpoint,
                provider.secret.as_ref().map(Secret::expose),
                &report.providers.catalog,
            );
            let models = tokio::time::timeout(LOCAL_PATIENCE, models).await.ok()?.ok()?;
            let base_url = report.redactor.text(&endpoint.base_url);
            Some((provider.id.clone(), Endpoint { models, base_url, ..endpoint.clone() }))
        };
        let local = report.providers.all.iter().filter(|provider| provider.access == Access::Local);
        Ok(futures::future::join_all(local.map(ask)).await.into_iter().flatten().collect())
    }

    pub(super) async fn spares(&self, id: &str, change: Option<SpareChange>) -> Result<Vec<Spare>> {
        let report = self.report();
        let in_use = report.providers.named(id)?.secret.as_ref().map(Secret::expose);
        let mut spares = Spares::load(id).await?;
        if let Some(change) = change {
            match change {
                SpareChange::Add { name, pasted } if pasted.expose().trim().is_empty() => {
                    spares.add(name.trim(), in_use.ok_or_else(|| error!("error.key_empty"))?)?
                }
                SpareChange::Add { name, pasted } => {
                    spares.add(name.trim(), &key::clean(pasted.expose())?)?
                }
                SpareChange::Remove { name } => spares.remove(&name),
                SpareChange::KeepCurrent => {
                    let name = text!("providers.previous_key").render(self.preferences.lock().language());
                    in_use.into_iter().for_each(|key| spares.keep(&name, key));
                }
            }
            spares.save(id).await?;
        }
        Ok(spares.describe(in_use))
    }

    pub(super) async fn use_spare(&self, id: String, name: &str, consent: &Consent) -> Result<Outcome> {
        self.spares(&id, Some(SpareChange::KeepCurrent)).await?;
        let change = ProviderChange::SetKey { pasted: Spares::load(&id).await?.get(name)?.into(), id };
        self.change(consent, |draft| change.plan(draft))
    }

    pub(super) async fn sign_in(
        &self,
        service: Service,
        by_code: bool,
        desktop: &dyn Desktop,
        progress: Reporter<'_>,
    ) -> Result<Outcome> {
        // A cancelled attempt needs a moment to let go; a running one keeps its port.
        let _only_one = tokio::time::timeout(Duration::from_secs(1), self.signing_in.lock())
            .await
            .map_err(|_| error!("error.already_signing_in"))?;
        let net = self.net().await?;
        sign_in::check_writable(&Draft::new(self.report(), &self.config.history.trash))?;
        let show = |step: Progress| {
            if let Progress::Code { code, .. } = &step {
                desktop.copy(code).or_log();
            }
            // With no browser to open, the window still shows the address.
            if let Progress::Browser { url } | Progress::Code { url, .. } = &step {
                open_address(desktop, url).or_log();
            }
            progress(step);
        };
        let save = |tokens: Tokens| {
            self.change(&Consent { unattended: true, ..Consent::default() }, |draft| {
                sign_in::store(draft, &tokens)
            })
        };
        let language = self.preferences.lock().language();
        let flow = async {
            match service {
                Service::ChatGpt => chatgpt::sign_in(&net, by_code, language, &show, save).await,
                Service::Copilot => save(copilot::sign_in(&net, &show).await?),
            }
        };
        tokio::time::timeout(self.rigging.patience.unwrap_or(WHOLE_SIGN_IN), flow)
            .await
            .map_err(|_| error!("error.sign_in_expired"))?
    }

    pub(super) async fn account(&self, service: Service) -> Result<Account> {
        let (net, report) = (self.net().await?, self.report());
        let token = report.providers.logins.token(service).ok_or_else(|| error!("error.item_gone"))?;
        Ok(account::account(&net, service, token).await)
    }

    /// `id` is the stored server's, where the form began from one.
    pub(super) async fn test_server(
        &self,
        id: Option<String>,
        form: &ServerForm,
        progress: Reporter<'_>,
    ) -> Result<Probe> {
        let report = self.report();
        let stored = id.map(|id| by_id(&report.servers.all, &id)).transpose()?;
        let server = form.filled(&stored.map(|found| found.details.server.clone()).unwrap_or_default())?;
        self.probe(&server.checked()?, &[], progress).await
    }

    pub(super) async fn test_candidate(&self, pick: &Pick, progress: Reporter<'_>) -> Result<Probe> {
        let answered = self.answered(pick)?;
        self.probe(&answered.server, &answered.secrets, progress).await
    }

    async fn probe(&self, server: &Server, answers: &[String], progress: Reporter<'_>) -> Result<Probe> {
        let (net, report) = (self.net().await?, self.report());
        let patience = self.rigging.patience.unwrap_or(probe::PATIENCE);
        Ok(probe::test(&report, &net, (server, answers), patience, progress).await)
    }

    pub(super) async fn try_hook(&self, id: Option<String>, form: &HookForm, sample: &str) -> Result<Trial> {
        let report: Arc<Report> = self.settled().await;
        let stored = id.map(|id| by_id(&report.hooks.all, &id)).transpose()?;
        let hook = form.filled(&stored.map(|found| found.details.hook.clone()).unwrap_or_default())?;
        trial::run(&report, &hook, sample).await
    }

    pub(super) async fn find_skills(
        &self,
        source: SkillSource,
        progress: Reporter<'_>,
    ) -> Result<Vec<SkillOffer>> {
        let offers = match source {
            SkillSource::Picked { id } => install::at(&self.picked(&id)?)?,
            SkillSource::Github { url } => github::offers(&self.net().await?, &url, progress).await?,
            SkillSource::OtherTools => install::of_other_tools(&self.settled().await.snapshot),
        };
        *self.skill_offers.lock() = Arc::new(offers.clone());
        Ok(offers)
    }

    /// `chosen` counts among the skills that were found last.
    pub(super) fn install_skills(
        &self,
        chosen: &[usize],
        layer: Layer,
        consent: &Consent,
    ) -> Result<Outcome> {
        let offers = self.skill_offers.lock().clone();
        let chosen: Vec<&SkillOffer> = chosen
            .iter()
            .map(|&index| offers.get(index).ok_or_else(|| error!("error.item_gone")))
            .collect::<Result<_>>()?;
        let outcome = self.change(consent, |draft| install::install(draft, layer, &chosen))?;
        if outcome.entry.is_some() {
            *self.skill_offers.lock() = Arc::default();
        }
        Ok(outcome)
    }
}

pub fn open_address(desktop: &dyn Desktop, url: &str) -> Result<()> {
    desktop.open_address(web_address(url).ok_or_else(|| error!("error.bad_url"))?.as_str())
}

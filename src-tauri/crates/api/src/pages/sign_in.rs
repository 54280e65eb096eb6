//! Signing in with ChatGPT or GitHub Copilot.

use std::time::Duration;

use base::log::OrLog;
use base::{Result, error};
use changes::providers::sign_in::{check_writable, store};
use changes::{Consent, Draft, Outcome};
use fermi::providers::sign_in::{Service, Tokens};
use services::progress::Progress;
use services::providers::check::{KeyCheck, KeyVerdict};
use services::sign_in::account::{self, Account};
use services::sign_in::{WHOLE_SIGN_IN, chatgpt, copilot};
use tokio::time::timeout;

use super::today;
use crate::Context;

/// Goes through the browser, or with `by_code` through a code, and connects the provider.
pub async fn sign_in(context: Context<'_>, service: Service, by_code: bool) -> Result<Outcome> {
    let Context { app, desktop, progress } = context;
    // A cancelled attempt needs a moment to let go; a running one keeps its port.
    let _only_one = timeout(Duration::from_secs(1), app.signing_in.acquire())
        .await
        .map_err(|_| error!("error.already_signing_in"))?;
    let net = app.net().await?;
    check_writable(&Draft::new(app.report(), &app.config.history.trash))?;
    let show = |step: Progress| {
        if let Progress::Code { code, .. } = &step {
            desktop.copy(code).or_log();
        }
        // With no browser to open, the window still shows the address.
        if let Progress::Browser { url } | Progress::Code { url, .. } = &step {
            context.open_in_browser(url).or_log();
        }
        progress(step);
    };
    let save = async |tokens: Tokens| {
        progress(Progress::Listing);
        today::learn(app, &net, service.provider(), tokens.access.expose()).await;
        let outcome =
            app.change(Consent { unattended: true, ..Consent::default() }, |draft| store(draft, &tokens));
        app.config.refresh();
        outcome
    };
    let flow = async {
        match service {
            Service::ChatGpt => chatgpt::sign_in(&net, by_code, app.language(), &show, save).await,
            Service::Copilot => save(copilot::sign_in(&net, &show).await?).await,
        }
    };
    timeout(app.overrides.patience.unwrap_or(WHOLE_SIGN_IN), flow)
        .await
        .map_err(|_| error!("error.sign_in_expired"))?
}

/// Who is signed in, on which plan. A sign-in that was revoked is remembered as rejected, until it works again.
pub async fn account(Context { app, .. }: Context<'_>, service: Service) -> Result<Account> {
    let (net, report) = (app.net().await?, app.report());
    let token = report.providers.logins.token(service).ok_or_else(|| error!("error.item_gone"))?;
    let account = account::account(&net, service, token).await;
    if let Some(is_accepted) = account.is_accepted {
        let verdict = if is_accepted { KeyVerdict::Works } else { KeyVerdict::Rejected };
        let check = KeyCheck { verdict, detail: account.remark.clone() };
        app.checks.note_key(&report, service.provider(), None, token, &check);
    }
    Ok(account)
}

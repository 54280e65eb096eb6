//! The proxy setting.

use base::{Result, Text, text};
use changes::proxy::{CustomProxy, ProxyChange};
use changes::{Consent, Outcome};
use fermi::Report;
use fermi::proxy::{Proxies, ProxyAddress, ProxyChoice};
use serde::Serialize;
use services::net::Net;
use services::proxy::{self, Reach};
use ts_rs::TS;

use crate::Context;

/// The proxy in force, and what the dialog starts from.
#[derive(Serialize, TS)]
pub struct ProxyView {
    /// None until the user has chosen.
    pub choice: Option<ProxyChoice>,
    pub summary: Text,
    /// Why the user may want to open the dialog.
    pub notice: Option<Text>,
    pub address: String,
    pub user: String,
    pub has_password: bool,
    pub exceptions: String,
    /// What choosing the system's would come to, or why it cannot be chosen.
    pub system: Vec<Text>,
    pub system_is_usable: bool,
}

async fn of_system(report: &Report) -> Result<Proxies> {
    Proxies::of_system(&proxy::of_system(&report.snapshot).await?, &report.snapshot.shell)
}

fn main_address(proxies: &Proxies) -> Option<Result<ProxyAddress>> {
    proxies.main().map(|main| ProxyAddress::parse(main.expose()))
}

/// Asks the system each time, so that a change there is seen.
pub async fn proxy(Context { app, .. }: Context<'_>) -> Result<ProxyView> {
    let report = app.settled_report().await;
    let (choice, stored) = (ProxyChoice::stored(&report.variables), Proxies::of(&report.variables));
    let system = of_system(&report).await;
    let in_force = proxy::in_force(&report).await;
    let summary = match (main_address(&in_force).filter(|_| !in_force.is_switched_off()), choice) {
        (None, _) => text!("proxy.direct"),
        // One in `.env` has a problem that says why.
        (Some(Err(_)), Some(ProxyChoice::Custom)) => text!("proxy.unusable"),
        (Some(Err(error)), _) => error.message,
        (Some(Ok(own)), Some(ProxyChoice::System)) => text!("proxy.through_system", address = own.shown()),
        (Some(Ok(own)), Some(_)) => text!("proxy.through", address = own.shown()),
        (Some(Ok(own)), None) => text!("proxy.through_inherited", address = own.shown()),
    };
    let notice = match (&system, choice) {
        (Ok(system), Some(ProxyChoice::System))
            if *system != stored && system.main().or(stored.main()).is_some() =>
        {
            Some(text!("proxy.system_changed"))
        }
        (Ok(system), None) if system.main().is_some() && stored.main().is_none() => {
            Some(text!("proxy.system_unused"))
        }
        _ => None,
    };
    let own = main_address(&stored).and_then(Result::ok);
    Ok(ProxyView {
        choice,
        summary,
        notice,
        address: own.as_ref().map(ProxyAddress::shown).unwrap_or_default(),
        user: own.as_ref().map(|own| report.redactor.text(&own.user())).unwrap_or_default(),
        has_password: own.is_some_and(|own| own.password().is_some()),
        exceptions: stored.own_exceptions().collect::<Vec<_>>().join(", "),
        system_is_usable: system.is_ok(),
        system: system.map_or_else(|error| vec![error.message], |system| describe_system(&system)),
    })
}

fn describe_system(system: &Proxies) -> Vec<Text> {
    let Some(Ok(address)) = main_address(system) else { return vec![text!("proxy.system_has_none")] };
    let ignored = system.ignored_exception().map(|host| text!("proxy.range_ignored", name = host));
    [text!("proxy.system_has", address = address.shown())].into_iter().chain(ignored).collect()
}

async fn chosen(report: &Report, choice: ProxyChoice, custom: &CustomProxy) -> Result<Proxies> {
    match choice {
        ProxyChoice::None => Ok(Proxies::switched_off()),
        ProxyChoice::System => of_system(report).await,
        ProxyChoice::Custom => custom.filled(&Proxies::of(&report.variables)),
    }
}

/// Tries a choice without saving it.
pub async fn test_proxy(
    Context { app, .. }: Context<'_>,
    choice: ProxyChoice,
    custom: CustomProxy,
) -> Result<Vec<Reach>> {
    let report = app.settled_report().await;
    let net = Net::new(chosen(&report, choice, &custom).await?, app.overrides.detour.clone())?;
    Ok(proxy::test(&net, &report).await)
}

/// `custom` counts only for that choice.
pub async fn set_proxy(
    Context { app, .. }: Context<'_>,
    choice: ProxyChoice,
    custom: CustomProxy,
    consent: Consent,
) -> Result<Outcome> {
    let report = app.settled_report().await;
    let change = ProxyChange { choice, proxies: chosen(&report, choice, &custom).await? };
    app.change(consent, |draft| change.plan(draft))
}

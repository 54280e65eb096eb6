//! Web search keys.

use base::{Result, error};
use fermi::providers::key;
use fermi::variables::Variable;
use fermi::web_search::{self, SERVICES, SearchService};
use serde::Serialize;
use services::providers::check::{self, KeyCheck};
use ts_rs::TS;

use crate::Context;

/// A search service, and the user's key for it.
#[derive(Serialize, TS)]
pub struct SearchView {
    pub name: &'static str,
    pub variable: &'static str,
    pub keys_page: &'static str,
    pub key: Option<Variable>,
    pub in_use: bool,
    pub can_check: bool,
}

/// In the order in which Fermi looks for a key.
pub fn search_services(Context { app, .. }: Context) -> Result<Vec<SearchView>> {
    let variables = &app.report().variables;
    let in_use = web_search::in_use(variables).map(|service| service.variable);
    let view = |service: &SearchService| SearchView {
        name: service.name,
        variable: service.variable,
        keys_page: service.keys_page,
        key: variables.describe(service.variable),
        in_use: in_use == Some(service.variable),
        can_check: service.check.is_some(),
    };
    Ok(SERVICES.iter().map(view).collect())
}

/// Asks a service whether it takes the stored key.
pub async fn check_search_key(Context { app, .. }: Context<'_>, variable: String) -> Result<KeyCheck> {
    let address = web_search::service(&variable)?.check.ok_or_else(|| error!("check.no_way"))?;
    let (net, report) = (app.net().await?, app.report());
    let key = key::clean(report.variables.value(&variable).unwrap_or_default())?;
    Ok(check::check_at(&net, address, &key).await)
}

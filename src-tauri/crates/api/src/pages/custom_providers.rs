//! Filling in a custom provider's form.

use base::Result;
use fermi::providers::endpoint::EndpointModel;
use fermi::providers::key;
use services::providers::relay::{self, Relay};

use crate::Context;

/// What a relay speaks and serves, under a name taken from its address.
pub async fn find_relay(Context { app, .. }: Context<'_>, address: String, pasted: String) -> Result<Relay> {
    let (net, report) = (app.net().await?, app.report());
    let key = Some(&pasted).filter(|pasted| !pasted.trim().is_empty()).map(|pasted| key::clean(pasted));
    let mut relay = relay::find(&net, &address, key.transpose()?.as_deref(), &report.providers).await?;
    let id = report.providers.new_id(&relay.endpoint.label, &report.settings.global().value["providers"]);
    relay.doubt = relay.doubt.or(id.err().map(|taken| taken.message));
    Ok(relay)
}

/// What Fermi's catalogue says of a model id, whoever serves it.
pub fn known_model(Context { app, .. }: Context, id: String) -> Result<Option<EndpointModel>> {
    Ok(EndpointModel::known(id.trim(), &app.report().providers.catalog))
}

//! Connecting a provider that came from elsewhere.

use std::collections::HashMap;

use base::secrets::Secret;
use base::{Result, bail};
use fermi::Report;
use imports::item::ProviderOffer;

use crate::Draft;
use crate::clashes::Presence;

pub(crate) fn presence(_: &Report, _: &ProviderOffer) -> Presence {
    Presence::New
}

pub(crate) fn bring(_: &mut Draft, _: &ProviderOffer, _: &HashMap<String, Secret>, _: bool) -> Result<()> {
    bail!("error.item_gone")
}

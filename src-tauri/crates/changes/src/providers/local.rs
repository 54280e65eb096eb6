//! Writing down a local model with the context that its server really gives it.

use base::secrets::Secret;
use base::{Result, Text, error, text};
use fermi::providers::endpoint::{Endpoint, EndpointModel};
use fermi::providers::room;

use super::ProviderChange;
use crate::Draft;

/// Adds `measured` to the server's entry, or puts it in the place of the model called `replaces`.
pub fn save_model(draft: &mut Draft, id: &str, replaces: &str, measured: &EndpointModel) -> Result<Text> {
    let report = draft.report.clone();
    let provider = report.providers.named(id)?;
    let was = provider.endpoint.clone().ok_or_else(|| error!("error.gone", name = id))?;
    let mut models = was.models.clone();
    let place = |id: &str| was.models.iter().position(|model| model.id == id);
    match place(&measured.id).or(place(replaces)) {
        Some(index) => {
            models[index].id.clone_from(&measured.id);
            models[index].context_length = measured.context_length;
            models.retain(|model| model.id != replaces || model.id == measured.id);
        }
        None => models.push(measured.clone()),
    }
    // A larger copy is the same model to the user, so there is nothing to ask when it takes over.
    draft.picks_model = true;
    let now = Endpoint { models, ..was.clone() };
    let pasted = Secret::from("");
    let did =
        ProviderChange::SaveEndpoint { id: Some(id.to_owned()), was: Some(was), now, pasted }.plan(draft)?;
    let size = room::in_words(measured.context_length.unwrap_or_default());
    if provider.listed {
        return Ok(text!("did.local_model_sized", model = measured.id, size = size));
    }
    draft.notes.push(text!("effect.local_model_sized", model = measured.id, size = size));
    Ok(did)
}

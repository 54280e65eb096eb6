//! Writing the entry of a local server or a custom provider.

use base::{Result, error};
use fermi::Layer;
use fermi::providers::endpoint::{Endpoint, fitting_output};
use files::jsonc;
use serde_json::json;

use super::references;
use crate::Draft;

/// Sets the output limit of the model at `index` to one that fits its context.
pub(crate) fn fit_output(draft: &mut Draft, id: &str, index: usize) -> Result<()> {
    let was = draft.report.providers.named(id)?.endpoint.clone().unwrap_or_default();
    let mut fitted = was.clone();
    let model = fitted.models.get_mut(index).ok_or_else(|| error!("error.problem_gone"))?;
    model.max_output_tokens = model.context_length.map(fitting_output);
    save_endpoint(draft, id, &was, &fitted)
}

pub(crate) fn new_id(draft: &Draft, label: &str) -> Result<String> {
    draft.report.providers.new_id(label, &draft.report.settings.global().value["providers"])
}

pub(crate) fn add_endpoint(draft: &mut Draft, id: &str, endpoint: &Endpoint) -> Result<()> {
    let path = draft.layout().settings(Layer::Global)?;
    let mut entry = if draft.report.providers.catalog.provider(id).is_some() {
        json!({})
    } else {
        json!({ "custom": true })
    };
    for fields in [&endpoint.to_entry(), &draft.json(&path)?.value["providers"][id]] {
        for (field, value) in jsonc::entries(fields).filter(|(field, _)| *field != "api_key_env") {
            if entry.get(field).is_none() {
                entry[field] = value.clone();
            }
        }
    }
    draft.set_json(&path, &["providers", id], entry)
}

/// Writes what differs between `was` and `now` to the global settings, and to what names a model that goes.
pub(crate) fn save_endpoint(draft: &mut Draft, id: &str, was: &Endpoint, now: &Endpoint) -> Result<()> {
    if now.label.trim() != was.label.trim() {
        draft.report.providers.check_name(&now.label, Some(id))?;
    }
    references::following(draft, id, |draft| write_differences(draft, id, was, now))
}

fn write_differences(draft: &mut Draft, id: &str, was: &Endpoint, now: &Endpoint) -> Result<()> {
    let (path, keys) = (draft.layout().settings(Layer::Global)?, ["providers", id]);
    let entry = draft.json(&path)?.value["providers"][id].clone();
    let [was, now, theirs] = [was, now, &Endpoint::read(&entry)].map(Endpoint::to_entry);
    if entry["models"].as_array().is_none_or(Vec::is_empty) && was["models"] != now["models"] {
        // Only the list form can give an output size.
        draft.set_json(&path, &["providers", id, "models"], theirs["models"].clone())?;
        draft.remove_json(&path, &["providers", id, "model"])?;
        draft.remove_json(&path, &["providers", id, "context_length"])?;
    }
    draft.save_form(&path, &keys, [&was, &now, &theirs])
}

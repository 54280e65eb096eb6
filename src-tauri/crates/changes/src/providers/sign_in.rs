//! Storing and forgetting a sign-in's tokens.

use std::time::SystemTime;

use base::{Result, Text, bail};
use fermi::Layer;
use fermi::providers::sign_in::{Service, Tokens, copilot_models_file, tokens_file};
use serde_json::json;

use super::connect_login;
use crate::Draft;

/// Fails now if the result of a sign-in could not be saved, before the user goes through it.
pub fn check_writable(draft: &Draft) -> Result<()> {
    draft.json(&draft.layout().settings(Layer::Global)?)?;
    let file = draft.json(&tokens_file(draft.layout()))?;
    if file.get(&["version"]).is_some_and(|version| *version != 1) {
        bail!("error.other_version", file = file.path);
    }
    Ok(())
}

/// Saves the tokens of a finished sign-in where Fermi reads them.
pub fn store(draft: &mut Draft, tokens: &Tokens) -> Result<Text> {
    check_writable(draft)?;
    let path = tokens_file(draft.layout());
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let block = match &tokens.refresh {
        Some(refresh) => {
            json!({ "access_token": tokens.access.expose(), "refresh_token": refresh.expose(), "last_refresh": now })
        }
        None => json!({ "access_token": tokens.access.expose(), "obtained_at": now }),
    };
    draft.set_json(&path, &["version"], 1)?;
    draft.set_json(&path, &[tokens.service.block()], block)?;
    forget_models(draft, tokens.service)?;
    connect_login(draft, tokens.service.provider())
}

pub(crate) fn forget(draft: &mut Draft, service: Service) -> Result<()> {
    draft.remove_json(&tokens_file(draft.layout()), &[service.block()])?;
    forget_models(draft, service)
}

/// The cached list is of one account's plan.
fn forget_models(draft: &mut Draft, service: Service) -> Result<()> {
    if service == Service::Copilot { draft.remove(&copilot_models_file(draft.layout())) } else { Ok(()) }
}

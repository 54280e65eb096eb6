//! Adding servers that came from elsewhere.

use base::{Result, Text, bail, secrets, text};
use fermi::Layer;
use fermi::mcp::LOADED;
use fermi::mcp::secrets::is_storable_secret;
use fermi::mcp::server::{Server, checked_name};
use files::jsonc::same;
use imports::mcp::pick::Answered;

use super::secrets::store;
use crate::Draft;

/// Adds the picked servers to the settings of `layer`.
pub fn plan(draft: &mut Draft, layer: Layer, picks: &[Answered]) -> Result<Text> {
    let path = draft.layout().settings(layer)?;
    let mut servers = draft.json(&path)?.value[LOADED].as_object().cloned().unwrap_or_default();
    let mut count = 0_usize;
    for pick in picks {
        let holds_answer = |text: &str| pick.secrets.iter().any(|secret| text.contains(secret));
        let (name, mut server) =
            (checked_name(&pick.name)?, pick.server.with_secrets_as_variables(holds_answer));
        for (variable, value) in &mut server.env {
            if secrets::reference(value).is_none()
                && (holds_answer(value) || is_storable_secret(variable, value))
            {
                *value = store(draft, name, variable, value)?;
            }
        }
        if holds_answer(&server.target()) {
            if draft.project_of(&path).is_some() {
                bail!("error.secret_in_project", file = path);
            }
            draft.redactor = draft.redactor.with(pick.secrets.iter().map(String::as_str)).into();
        }
        match servers.insert(name.to_owned(), server.to_entry()) {
            Some(old) if same(&Server::read(&old).to_entry(), &server.to_entry()) => servers[name] = old,
            Some(old) if Server::read(&old).only_switches_off() => count += 1,
            Some(_) if !pick.replace => bail!("error.name_taken", name = name),
            old => {
                draft.cautions.extend(old.map(|_| text!("effect.replaces", name = name)));
                count += 1;
            }
        }
    }
    if count > 0 {
        draft.set_json(&path, &[LOADED], servers)?;
    }
    Ok(match picks {
        [only] => text!("did.added", name = only.name.trim()),
        _ => text!("did.imported", count = count),
    })
}

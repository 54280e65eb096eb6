//! Who uses a token in `.env`: which name a new one may take, and which a deleted or replaced one leaves behind.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::spelling::free_name;
use base::{Result, secrets, text};
use fermi::mcp::LOADED;
use fermi::mcp::secrets::{TOKEN_PREFIX, is_storable_secret};
use fermi::mcp::server::Server;
use fermi::web_search;
use files::jsonc::entries;
use files::{Disk, is_named};

use super::NamedKind;
use super::places::{Place, places};
use crate::Draft;

impl Draft {
    /// Puts a secret in `.env` under a name that means nothing else yet, and returns that name.
    pub(crate) fn store_under_free_name(&mut self, wanted: &str, secret: &str) -> Result<String> {
        let (file, report) = (self.env_file()?, &self.report);
        let taken = |name: &str| match file.get(name) {
            Some(stored) => stored != secret,
            // Fermi would take a provider's variable as its own key, and a server that waits for one would get it.
            None => {
                report.snapshot.shell.get(name).is_some()
                    || report.providers.catalog.uses_variable(name)
                    || a_server_needs(self, name)
            }
        };
        let name = free_name(wanted, '_', taken);
        self.set_variable(&name, secret)?;
        Ok(name)
    }

    /// The same, returning `${NAME}`.
    pub(crate) fn store_secret(&mut self, wanted: &str, secret: &str) -> Result<String> {
        Ok(format!("${{{}}}", self.store_under_free_name(wanted, secret)?))
    }
}

/// Removes each of the server's tokens that nothing else uses. Its entry must be gone from the draft.
pub(super) fn drop_unused(draft: &mut Draft, places: &[Place], server: &Server) -> Result<()> {
    let names: BTreeSet<&str> = server.env.values().filter_map(|value| secrets::reference(value)).collect();
    for name in names {
        let is_token = |value: &String| name.starts_with(TOKEN_PREFIX) || secrets::is_secret(name, value);
        if draft.variable(name)?.filter(is_token).is_none() {
            continue;
        }
        if is_used(draft, places, name, None) {
            draft.notes.push(text!("effect.variable_stays", name = name));
        } else {
            delete(draft, name)?;
        }
    }
    Ok(())
}

fn delete(draft: &mut Draft, name: &str) -> Result<()> {
    draft.cautions.push(text!("effect.deletes_token", name = name));
    draft.remove_variable(name)
}

/// The name of the token that `value` refers to, if we would have stored it.
fn stored(value: &str) -> Option<&str> {
    secrets::reference(value).filter(|name| name.starts_with(TOKEN_PREFIX))
}

/// Where `new` is `old`, an entry of the file at `path`, with only new secrets for tokens that nothing else uses,
/// saves those under the names that they have. Says whether it did, in which case the entry stays as it is.
///
/// Undo may not find an old token again. It then leaves the new one, which must not reach another program or host.
pub(crate) fn renew_tokens(draft: &mut Draft, path: &Path, old: &Server, new: &Server) -> Result<bool> {
    if *old != (Server { env: old.env.clone(), ..new.clone() }) || old.env.len() != new.env.len() {
        return Ok(false);
    }
    let mut renewed = Vec::new();
    for (variable, secret) in new.env.iter().filter(|(variable, own)| old.env.get(*variable) != Some(*own)) {
        if let Some(name) = old.env.get(variable).and_then(|value| stored(value))
            && is_storable_secret(variable, secret)
            && draft.variable(name)?.is_some()
            && draft.report.snapshot.shell.get(name).is_none()
            && !is_used(draft, &places(draft, NamedKind::Server), name, Some(path))
        {
            renewed.push((name, secret));
        } else {
            return Ok(false);
        }
    }
    renewed.iter().try_for_each(|(name, secret)| draft.set_variable(name, secret))?;
    Ok(!renewed.is_empty())
}

/// Removes the tokens that we stored for `old` and whose place new ones take in `new`, unless something else uses
/// them. The draft must hold `new` already.
pub(crate) fn drop_replaced_tokens(draft: &mut Draft, old: &Server, new: &Server) -> Result<()> {
    for (variable, value) in &old.env {
        if let Some(name) = stored(value)
            && let Some(successor) = new.env.get(variable).and_then(|value| stored(value))
            && draft.report.variables.file.get(successor).is_none()
            && draft.variable(successor)?.is_some()
            && draft.variable(name)?.is_some()
            && !is_used(draft, &places(draft, NamedKind::Server), name, None)
        {
            delete(draft, name)?;
        }
    }
    Ok(())
}

/// Whether a server in any known project is given the variable, before the draft's steps.
pub(crate) fn a_server_needs(draft: &Draft, name: &str) -> bool {
    draft.servers_variables.get_or_init(|| servers_variables(draft).into()).contains(name)
}

fn servers_variables(draft: &Draft) -> BTreeSet<String> {
    let (disk, places) = (Disk::default(), places(draft, NamedKind::Server));
    let files = places.iter().flat_map(|place| &place.configuration);
    let mut names = BTreeSet::new();
    for path in files.filter(|path| is_named(path, "settings.json")) {
        for (_, entry) in entries(&disk.json(path).intended()[LOADED]) {
            let env = Server::read(entry).env;
            names.extend(env.values().filter_map(|value| secrets::reference(value)).map(str::to_owned));
        }
    }
    names
}

/// Goes by any mention, since a hook or a shell command can read a variable in many ways. One mention in
/// `own_file` is that of the entry which asks.
fn is_used(draft: &Draft, places: &[Place], name: &str, own_file: Option<&Path>) -> bool {
    let providers = &draft.report.providers;
    let disk = Arc::new(Disk::default()).with(draft.steps());
    let mentions = |path: &PathBuf| {
        // A file that cannot be read may well need it.
        let Ok(text) = disk.text(path) else { return true };
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let lets_through = |entry| Server::read(entry).allowed([name].into_iter()).next().is_some();
        let file = disk.json(path);
        let text = text.unwrap_or_default();
        let count = text.split(|letter| !is_in_name(letter)).filter(|word| *word == name).count();
        count != usize::from(own_file == Some(path))
            || (is_named(path, "settings.json")
                && entries(&file.intended()[LOADED]).any(|(_, entry)| lets_through(entry)))
    };
    providers.catalog.uses_variable(name)
        || providers.listed().any(|provider| provider.variable.as_deref() == Some(name))
        || web_search::service(name).is_ok()
        || name.to_uppercase().ends_with("_PROXY")
        || places.iter().flat_map(|place| &place.configuration).any(mentions)
}

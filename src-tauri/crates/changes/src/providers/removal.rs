//! Removing a provider so that Fermi can still start.

use base::{Result, Text, message, text};
use fermi::providers::sign_in::Service;
use fermi::providers::{Access, Provider};
use fermi::report::Startup;
use fermi::variables::Origin;
use fermi::{Layer, models};
use files::jsonc::plain;

use super::mentions::{Mentions, belongs_to, name_projects};
use super::sign_in;
use crate::Draft;
use crate::references::a_server_needs;
use crate::selection::{self, choose};

/// Disconnects a provider, and deals with what names its models.
pub(crate) fn remove(draft: &mut Draft, id: &str) -> Result<Text> {
    let report = draft.report.clone();
    let provider = report.providers.named(id)?;
    let heir = report
        .providers
        .listed()
        .filter(|other| other.id != id && other.is_usable())
        .find_map(Provider::recommended);
    let global = &report.settings.global().path;
    draft.cautions.push(text!("effect.removes_provider", name = provider.name));

    // What depends on the provider goes first, and its credential last.
    let is_its_model = |name: &str| belongs_to(name, id);
    let mentions = Mentions::of(draft, is_its_model);
    for agent in &mentions.agents {
        agent.repoint(draft, None)?;
    }
    if report.in_use.selection["provider"] == id
        || is_its_model(&plain(&report.in_use.selection["config_name"]))
    {
        match heir {
            Some(heir) => selection::select(draft, heir)?,
            None => draft.remove(&models::selection_file(draft.layout()))?,
        }
    }
    for setting in &mentions.settings {
        setting.repoint(draft, heir)?;
    }
    draft.remove_json(global, &["providers", id])?;
    if heir.is_none() {
        // Entries with nothing behind them would crash Fermi, where having none opens its wizard.
        for other in
            report.providers.all.iter().filter(|other| other.endpoint.is_none() && !other.has_credential)
        {
            draft.remove_json(global, &["providers", &other.id])?;
        }
    }
    let after = draft.resolve();
    if let Some(heir) = heir.filter(|_| after.startup == Startup::Crash && after.in_use.model.is_none()) {
        choose(draft, Layer::Global, heir)?;
        draft.picks_model = false;
    }
    remove_credential(draft, provider)?;
    name_projects(draft, is_its_model);
    Ok(text!(
        if provider.access == Access::SignIn { message!("did.signed_out") } else { message!("did.removed") },
        name = provider.name
    ))
}

fn remove_credential(draft: &mut Draft, provider: &Provider) -> Result<()> {
    if let Some(service) = Service::of(&provider.id) {
        return sign_in::forget(draft, service);
    }
    let Some((name, key)) = provider.variable.as_ref().zip(provider.key.as_ref()) else { return Ok(()) };
    let report = draft.report.clone();
    let reference = format!("${{{name}}}");
    let is_shared = report
        .providers
        .listed()
        .any(|other| other.id != provider.id && other.variable.as_ref() == Some(name))
        || report
            .servers
            .all
            .iter()
            .any(|found| found.details.server.env.values().any(|value| *value == reference))
        || a_server_needs(draft, name);
    if provider.managed && (key.origin != Origin::EnvFile || report.snapshot.shell.get(name).is_some()) {
        // Only an empty value outranks the shell's.
        draft.set_variable(name, "")
    } else if is_shared && !provider.managed {
        draft.cautions.push(text!("effect.variable_stays", name = name));
        Ok(())
    } else {
        draft.remove_variable(name)
    }
}

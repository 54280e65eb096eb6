//! A saved provider. A key of the user's goes only to the address that it went to before.

use base::address::web_address;
use base::secrets::{is_secret, reference};
use base::spelling::{free_name, variable_name};
use base::{Result, Text, text};
use fermi::Report;
use fermi::catalog::{Credential, ProviderSpec};
use fermi::providers::endpoint::Endpoint;
use fermi::providers::sign_in::Service;
use fermi::providers::{Provider, entry_fault};
use fermi::proxy::is_this_computer;
use files::env::is_name;
use files::jsonc::{entries, plain, put, truthy};
use serde_json::Value;

use super::Reader;
use super::filling::{asking, fits_value};
use crate::item::blanks::{has_slot, slot};
use crate::item::{Item, Part, ProviderOffer};
use crate::setup::format::damaged;

const KEY_FIELDS: [&str; 2] = ["api_key_env", "api_key"];

/// How an entry gets its key.
enum KeySource {
    Nothing,
    SignIn(Option<Service>),
    Variable(String),
    Written(String),
}

fn key_source(spec: Option<&ProviderSpec>, entry: &Value) -> KeySource {
    let (named, key) = (plain(&entry["api_key_env"]), plain(&entry["api_key"]));
    let named = reference(&named).unwrap_or(&named);
    let credential = spec.map(|spec| &spec.credential);
    let marker = if named.is_empty() { &key } else { named }.strip_prefix("oauth:");
    match (credential, reference(&key)) {
        _ if marker.is_some() => KeySource::SignIn(marker.and_then(Service::of)),
        (Some(Credential::Oauth { env_var }), _) if !named.is_empty() => {
            // Any other variable would hold a token that was copied out of a sign-in.
            KeySource::SignIn(spec.filter(|_| named == env_var).and_then(|spec| Service::of(&spec.id)))
        }
        (Some(Credential::Managed { internal_env_var, .. }), _) if !truthy(&entry["base_url"]) => {
            KeySource::Variable(internal_env_var.clone())
        }
        _ if is_name(named) => KeySource::Variable(named.to_owned()),
        _ if !named.is_empty() => KeySource::Written(named.to_owned()),
        (_, Some(name)) => KeySource::Variable(name.to_owned()),
        _ if has_slot(&key) || is_secret("api_key", &key) => KeySource::Written(key),
        _ => KeySource::Nothing,
    }
}

fn usual_variable(spec: &ProviderSpec) -> Option<&str> {
    match &spec.credential {
        Credential::Env { env_var: name } | Credential::Managed { internal_env_var: name, .. } => Some(name),
        _ => None,
    }
}

fn custom_variable(id: &str) -> String {
    format!("FERMI_CUSTOM_{}_KEY", variable_name(id))
}

fn without_key(entry: &Value) -> Value {
    let mut entry = entry.clone();
    if let Some(fields) = entry.as_object_mut() {
        fields.retain(|field, _| !KEY_FIELDS.contains(&field.as_str()));
    }
    entry
}

impl Reader<'_> {
    pub(super) fn provider(
        &mut self,
        item: &mut Item,
        id: &str,
        entry: &Value,
        key: Option<&str>,
    ) -> Result<()> {
        let report = self.report;
        if id.is_empty() {
            return Err(damaged(self.path));
        }
        let (spec, mut entry) = (report.providers.catalog.provider(id), self.filler.value(item, entry)?);
        let key = key.map(|key| self.filler.text(item, key, true)).transpose()?;
        let name = entry["label"].as_str().or(spec.map(|spec| spec.name.as_str())).unwrap_or(id);
        item.name = Text::verbatim(name);
        // Fermi reads only the first of the two, and an edit could bring the other into force unseen.
        if truthy(&entry["api_key_env"]) {
            put(&mut entry, &["api_key"], None);
        }
        let address = plain(&entry["base_url"]);
        let is_at_home = spec.is_some_and(|spec| {
            address.is_empty() || spec.own_address() == Some(address.trim_end_matches('/'))
        });
        let source = key_source(spec, &entry);
        let signs_in = matches!(source, KeySource::SignIn(_));
        let (variable, key) = match source {
            KeySource::SignIn(service) => {
                let is_own = is_at_home && service.is_some_and(|service| service.provider() == id);
                let is_signed_in =
                    service.is_some_and(|service| report.providers.logins.token(service).is_some());
                item.obstacle = (!is_own || !is_signed_in).then(|| text!("setup.sign_in_again"));
                (None, None)
            }
            KeySource::Nothing => (None, None),
            KeySource::Variable(name) => (Some(name), key),
            KeySource::Written(key) => (Some(String::new()), Some(key)),
        };
        let key = key.filter(|key| !has_slot(key));
        let fields = without_key(&entry).to_string();
        item.blanks.retain(|blank| fields.contains(&slot(&blank.id)));

        let own_entry = &report.settings.global().value["providers"][id];
        let own = report
            .providers
            .get(id)
            .filter(|own| own.listed && fits_value(&without_key(&entry), &without_key(own_entry)));
        if let Some(own) = own.filter(|own| !signs_in || own.has_credential) {
            self.connected_already(item, own, own_entry, key);
        } else {
            let is_prepared =
                key.is_none() && variable.as_ref().is_some_and(|name| self.is_set_for(id, name));
            let own_key = key
                .as_deref()
                .or_else(|| report.variables.trusted(variable.as_deref().filter(|_| is_prepared)?));
            item.doubts.extend(self.token_leak(id, &entry, is_at_home, own_key));
            match variable {
                Some(name) if is_prepared => {
                    let doubt = self.has_providers().then(|| text!("setup.gets_your_key", name = name));
                    item.doubts.extend(doubt);
                    item.changes.push(text!("setup.key_found", name = name));
                    self.claimed.insert(name);
                }
                Some(wanted) => {
                    self.give_key(item, spec.filter(|_| is_at_home), id, &mut entry, &wanted, key)
                }
                None => {}
            }
            // One that its variable alone switches on needs no entry.
            if !entry.is_null() || item.parts.is_empty() {
                let fault =
                    entry_fault(&entry).filter(|_| item.parts.is_empty() || truthy(&entry["base_url"]));
                item.obstacle = item.obstacle.take().or(fault);
                item.parts.insert(0, Part::Setting { key: format!("providers.{id}"), value: entry });
            }
            let host = web_address(&address).filter(|url| !is_at_home && !is_this_computer(url));
            let host = host.filter(|_| {
                (report.providers.any_configured && (!is_prepared || self.has_providers()))
                    || spec.is_some_and(|spec| usual_variable(spec).is_some())
            });
            item.doubts.extend(
                host.map(|url| text!("setup.provider_doubt", name = url.host_str().unwrap_or_default())),
            );
        }
        let comes = item.obstacle.is_none() && item.doubts.is_empty() && item.blanks.is_empty();
        self.providers.insert(id.to_owned(), comes);
        Ok(())
    }

    /// False on a new computer, even if its variables hold keys.
    fn has_providers(&self) -> bool {
        entries(&self.report.settings.global().value["providers"]).next().is_some()
    }

    /// Whether the user has set the variable that only a custom provider of this id is given, and none uses it.
    fn is_set_for(&self, id: &str, name: &str) -> bool {
        let Report { providers, variables, .. } = self.report;
        name == custom_variable(id)
            && variables.trusted(name).is_some()
            && !self.claimed.contains(name)
            && !providers.all.iter().any(|other| other.variable.as_deref() == Some(name))
    }

    /// One of Fermi's own that is connected at its own address gets the token already.
    fn token_leak(&self, id: &str, entry: &Value, is_at_home: bool, key: Option<&str>) -> Option<Text> {
        if is_at_home && self.report.providers.get(id).is_some_and(Provider::is_usable) {
            return None;
        }
        let endpoint = truthy(&entry["base_url"]).then(|| Endpoint::read(entry));
        let offer =
            ProviderOffer { id: id.to_owned(), endpoint, key: key.map(Into::into), ..Default::default() };
        offer.token_leak(self.report)
    }

    /// The same provider is here. Only its key may be missing or differ.
    fn connected_already(&mut self, item: &mut Item, own: &Provider, own_entry: &Value, key: Option<String>) {
        item.blanks.clear();
        item.obstacle = None;
        let kept = own.secret.as_ref().map(|secret| secret.expose());
        let variable = own.variable.as_deref().filter(|name| is_name(name));
        if let Some((name, key)) = variable.zip(key.as_deref()) {
            self.note_value(name, key);
        }
        match variable {
            Some(name) if kept.is_none() || key.as_deref().is_some_and(|key| Some(key) != kept) => {
                item.doubts.extend(kept.map(|_| text!("setup.other_key")));
                let part = key_part(item, name, key);
                item.parts.push(part);
            }
            // Its variable alone switches it on, so there is nothing to write.
            _ if own_entry.is_null() => {}
            _ => item
                .parts
                .push(Part::Setting { key: format!("providers.{}", own.id), value: own_entry.clone() }),
        }
    }

    /// Has `entry` name a variable that is safe for it, and adds the line for it unless that is set.
    /// `built_in` is the provider, if this is one of Fermi's own at its own address.
    fn give_key(
        &mut self,
        item: &mut Item,
        built_in: Option<&ProviderSpec>,
        id: &str,
        entry: &mut Value,
        wanted: &str,
        key: Option<String>,
    ) {
        let (report, usual) = (self.report, built_in.and_then(usual_variable));
        let set = |name: &str| report.variables.trusted(name);
        let is_usual = usual == Some(wanted);
        let is_same = set(wanted).is_some() && set(wanted) == key.as_deref();
        if is_same || (is_usual && key.is_none() && set(wanted).is_some()) {
            self.known.extend(is_same.then(|| wanted.to_owned()));
            return;
        }
        let is_free = |name: &str| report.variables.get(name).is_none_or(|(value, _)| value.is_empty());
        let is_its_own = is_usual
            || usual
                .is_some_and(|usual| wanted.strip_prefix(usual).is_some_and(|rest| rest.starts_with('_')))
            || (wanted.starts_with("FERMI_CUSTOM_") && wanted.ends_with("_KEY"))
            || (wanted.ends_with("_KEY") && fermi::needs::is_only_for_servers(report, wanted));
        let is_anothers = |name: &str| {
            self.claimed.contains(name)
                || report
                    .providers
                    .listed()
                    .any(|other| other.id != id && other.variable.as_deref() == Some(name))
        };
        let is_fixed =
            is_usual && built_in.is_some_and(|spec| matches!(spec.credential, Credential::Managed { .. }));
        let name = if is_fixed || (is_name(wanted) && is_its_own && is_free(wanted) && !is_anothers(wanted)) {
            wanted.to_owned()
        } else {
            let base = usual.map_or_else(|| custom_variable(id), str::to_owned);
            let name = free_name(&base, '_', |name| !is_free(name) || is_anothers(name));
            if truthy(&entry["api_key_env"]) {
                entry["api_key_env"] = name.clone().into();
            } else {
                entry["api_key"] = format!("${{{name}}}").into();
            }
            item.changes.push(match wanted {
                "" => text!("setup.key_stored", name = name),
                _ => text!("setup.key_apart", old = wanted, name = name),
            });
            name
        };
        let part = key_part(item, &name, key);
        item.parts.push(part);
        self.claimed.insert(name);
    }
}

/// The line of `.env` for a key, which is asked for if the file has none.
fn key_part(item: &mut Item, name: &str, key: Option<String>) -> Part {
    let value = key.unwrap_or_else(|| {
        item.blanks.push(asking("key", text!("bring.ask_key")));
        slot("key")
    });
    Part::Variable { name: name.to_owned(), value: value.into() }
}

//! Codex's providers: the tables of its `config.toml`, with the key in `auth.json` or in a variable.

use std::path::Path;

use base::text;
use fermi::catalog::Catalog;
use fermi::providers::directory;
use fermi::providers::endpoint::Protocol;
use files::env::EnvFile;
use files::jsonc::entries;
use serde_json::Value;

use super::relay::{Found, Relay, SignIn, filled};
use crate::homes::Scope;
use crate::item::{Item, ItemSort, Place, tokens};
use crate::tool_file;

/// What cc-switch calls it.
pub(super) const APP: &str = "codex";

const OPENAI: &str = "openai";
const KEY: &str = "OPENAI_API_KEY";

/// Codex's two files, and the variables that they may name.
pub(super) struct Config<'a> {
    pub file: &'a Value,
    pub auth: &'a Value,
    pub variable: &'a dyn Fn(&str) -> Option<String>,
    pub origin: &'a Path,
    pub catalog: &'a Catalog,
}

impl Config<'_> {
    /// The profile in use overrides the top of the file.
    fn setting(&self, name: &str) -> Option<String> {
        let profile = filled(&self.file["profile"]).unwrap_or_default();
        filled(&self.file["profiles"][profile][name]).or_else(|| filled(&self.file[name]))
    }

    pub(super) fn in_use(&self) -> String {
        self.setting("model_provider").unwrap_or_else(|| OPENAI.to_owned())
    }

    fn stored_key(&self) -> Option<String> {
        filled(&self.auth[KEY])
    }

    /// None for OpenAI itself when there is no key for it.
    pub(super) fn relay(&self, id: &str) -> Option<Relay> {
        let (table, is_in_use) = (&self.file["model_providers"][id], id == self.in_use());
        let moved = || self.setting("openai_base_url").or_else(|| (self.variable)("OPENAI_BASE_URL"));
        let address = filled(&table["base_url"]).or_else(|| moved().filter(|_| id == OPENAI));
        let built_in = || match id {
            OPENAI | "ollama" | "lmstudio" => self.catalog.provider(id)?.default_base_url.clone(),
            _ => None,
        };
        let Some(base_url) = address.clone().or_else(built_in) else {
            return Some(Relay::refused(id, self.origin, text!("relay.no_address")));
        };
        let mut relay = Relay::at(&base_url, Protocol::OpenAiChat, self.origin);
        // Guides and switchers give every relay one of these names.
        let is_telling = |name: &String| !["custom", OPENAI].contains(&name.to_lowercase().as_str());
        let names = [filled(&table["name"]), table.is_object().then(|| id.to_owned())];
        relay.endpoint.label = names.into_iter().flatten().find(is_telling).unwrap_or_default();
        relay.speaks_responses = table["wire_api"] != "chat";

        // `auth.json` holds one key, which is that of the provider in use.
        let asks_for_stored = table["requires_openai_auth"].as_bool().unwrap_or(!relay.is_on_this_computer());
        let stored = || self.stored_key().filter(|_| is_in_use && (asks_for_stored || id == OPENAI));
        let key = match filled(&table["env_key"]) {
            Some(name) => (self.variable)(&name).or_else(|| filled(&self.auth[&name]).filter(|_| is_in_use)),
            None => filled(&table["experimental_bearer_token"]).or_else(stored),
        };
        match key {
            Some(key) if entries(&self.auth["tokens"]).any(|(_, token)| *token == key) => {
                relay.changes.push(text!("relay.key_is_sign_in"))
            }
            Some(key) => relay.take_key(&key),
            None if table["auth"].is_object() => relay.changes.push(text!("relay.key_command")),
            None => {}
        }
        if id == OPENAI && address.is_none() && relay.key.is_none() && !relay.is_behind_cc_switch {
            return None;
        }
        let has = |field: &str| entries(&table[field]).next().is_some();
        relay
            .changes
            .extend((has("http_headers") || has("env_http_headers")).then(|| text!("relay.headers")));
        relay.doubts.extend(has("query_params").then(|| text!("relay.query")));
        self.add_models(&mut relay, id);
        Some(relay)
    }

    fn add_models(&self, relay: &mut Relay, id: &str) {
        let size = |written: Option<String>| tokens(&written?);
        if id == self.in_use() {
            let usual = directory::about(OPENAI).map(|openai| openai.recommended.to_owned());
            let named = self.setting("model");
            relay.assumed.extend(usual.clone().filter(|_| named.is_none()));
            relay.roles.start = named.or(usual);
            if let Some(model) = relay.roles.start.clone() {
                relay.add_model(&model, size(self.setting("model_context_window")), self.catalog);
            }
        }
        let profiles = entries(&self.file["profiles"]).map(|(_, profile)| profile);
        for profile in [self.file].into_iter().chain(profiles) {
            let setting = |name: &str| filled(&profile[name]).or_else(|| filled(&self.file[name]));
            let is_its_own = setting("model_provider").as_deref().unwrap_or(OPENAI) == id;
            if let Some(model) = setting("model").filter(|_| is_its_own) {
                relay.add_model(&model, size(filled(&profile["model_context_window"])), self.catalog);
            }
        }
    }

    /// The one in use first.
    fn relays(&self) -> Vec<Relay> {
        let in_use = self.in_use();
        let others = entries(&self.file["model_providers"]).map(|(id, _)| id).filter(|id| **id != in_use);
        let mut relays: Vec<Relay> =
            [&in_use].into_iter().chain(others).filter_map(|id| self.relay(id)).collect();
        let is_taken = |key: &String| {
            let has_it = |relay: &Relay| relay.key.as_ref().is_some_and(|own| own.expose() == key);
            relays.iter().any(|relay| relay.is_behind_cc_switch || has_it(relay))
        };
        if let Some(key) = self.stored_key().filter(|key| !is_taken(key)) {
            relays.push(self.spare(&key));
        }
        relays
    }

    /// A stored key that is not in use may be any relay's, so it goes to OpenAI only if it looks like OpenAI's.
    fn spare(&self, key: &str) -> Relay {
        let openai = self.catalog.provider(OPENAI).and_then(|spec| spec.default_base_url.as_deref());
        match openai.filter(|_| directory::suggested_by(key) == Some(OPENAI)) {
            Some(address) => {
                let mut relay = Relay::at(address, Protocol::OpenAiChat, self.origin);
                relay.take_key(key);
                relay
            }
            None => Relay::refused("auth.json", self.origin, text!("relay.key_without_owner")),
        }
    }
}

pub(super) fn read(scope: Scope) -> Found {
    let (report, is_users) = (scope.report, scope.project().is_none());
    let [path, auth_path, env_path] =
        ["config.toml", "auth.json", ".env"].map(|name| scope.folder.join(name));
    let mut found = Found::default();
    // The reader of its servers says why it cannot be read.
    let Ok(file) = tool_file::read(report, &path) else { return found };
    // A project's file must not be able to name a key of the user's.
    let auth = if is_users { tool_file::read(report, &auth_path) } else { Ok(Value::Null) };
    let auth = auth.unwrap_or_else(|error| {
        found.relays.push(Relay::refused("auth.json", &auth_path, error.message));
        Value::Null
    });
    let own_variables = EnvFile::parse(&scope.text(&env_path).ok().flatten().unwrap_or_default());
    let variable = |name: &str| {
        let value = own_variables.get(name).or(report.snapshot.shell.get(name)).filter(|_| is_users)?;
        filled(&value.into())
    };
    let catalog = &report.providers.catalog;
    let config = Config { file: &file, auth: &auth, variable: &variable, origin: &path, catalog };
    let (mut relays, in_use) = (config.relays(), config.in_use());
    // A project may only pick one of the user's providers, which is listed with those.
    let only_picks = !is_users && file["model_providers"][&in_use].is_null() && in_use != OPENAI;
    if only_picks {
        relays.remove(0);
    }
    if let Some(model) = config.setting("model").filter(|_| only_picks || config.relay(&in_use).is_none()) {
        let why = text!("relay.model_alone", model = model);
        found.remarks.push(Item::impossible(ItemSort::Setting, "model", &path, &Place::of(scope), why));
    }
    if let Some(level) = config.setting("model_reasoning_effort") {
        let (name, why) = ("model_reasoning_effort", text!("relay.level_stays", level = level));
        found.remarks.push(Item::impossible(ItemSort::Setting, name, &path, &Place::of(scope), why));
    }
    found.relays.splice(..0, relays);
    if auth["tokens"].is_object() {
        found.relays.push(SignIn::ChatGpt.relay(&auth_path));
    }
    found
}

//! Claude Code's provider, which the `env` of its settings describes.

use std::path::Path;

use base::{Text, text};
use fermi::catalog::Catalog;
use fermi::providers::endpoint::Protocol;
use fermi::{Report, Shell};
use files::jsonc::entries;
use serde_json::Value;

use super::relay::{Found, Relay, SignIn, filled, is_sign_in_token};
use crate::homes::{self, Scope};
use crate::item::{Item, ItemSort, Place, tokens};
use crate::tool_file;

/// What cc-switch calls it.
pub(super) const APP: &str = "claude";

const OFFICIAL: &str = "https://api.anthropic.com";
const ADDRESS: &str = "ANTHROPIC_BASE_URL";
const BEARER: &str = "ANTHROPIC_AUTH_TOKEN";
const KEY: &str = "ANTHROPIC_API_KEY";
const SIGN_IN: &str = "CLAUDE_CODE_OAUTH_TOKEN";
const HEADERS: &str = "ANTHROPIC_CUSTOM_HEADERS";
const MODEL: &str = "ANTHROPIC_MODEL";
const FAST_MODEL: &str = "ANTHROPIC_SMALL_FAST_MODEL";
const CONTEXT: &str = "CLAUDE_CODE_MAX_CONTEXT_TOKENS";
const KEY_COMMAND: &str = "apiKeyHelper";
const MILLION: u64 = 1_000_000;

/// Each alias, the variable that gives its model, and Fermi's tier for it.
const ALIASES: [(&str, &str, &str); 3] = [
    ("opus", "ANTHROPIC_DEFAULT_OPUS_MODEL", "high"),
    ("sonnet", "ANTHROPIC_DEFAULT_SONNET_MODEL", "medium"),
    ("haiku", "ANTHROPIC_DEFAULT_HAIKU_MODEL", "low"),
];

const CLOUDS: [(&str, &str); 3] = [
    ("CLAUDE_CODE_USE_BEDROCK", "Amazon Bedrock"),
    ("CLAUDE_CODE_USE_VERTEX", "Google Vertex AI"),
    ("CLAUDE_CODE_USE_FOUNDRY", "Microsoft Foundry"),
];

/// One settings file, over the terminal's variables if it is the user's own.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub file: &'a Value,
    pub shell: Option<&'a Shell>,
}

impl Settings<'_> {
    /// A blank value in the file hides the terminal's.
    fn variable(&self, name: &str) -> Option<String> {
        match self.file["env"].get(name) {
            Some(written) => filled(written),
            None => filled(&self.shell?.get(name)?.into()),
        }
    }

    /// The key, and whether it is sent as a bearer token.
    fn key(&self) -> Option<(String, bool)> {
        let of = |settings: Self| {
            [BEARER, KEY].into_iter().find_map(|name| Some((settings.variable(name)?, name == BEARER)))
        };
        of(Self { shell: None, ..*self }).or_else(|| of(*self))
    }

    fn model(&self) -> Option<String> {
        self.variable(MODEL).or_else(|| filled(&self.file["model"]))
    }

    /// None if it names neither an address nor a key. With only a key, that key is for `usual_address`.
    pub(super) fn relay(
        &self,
        usual_address: Option<&str>,
        origin: &Path,
        catalog: &Catalog,
    ) -> Option<Relay> {
        let is_on = |name| self.variable(name).is_some_and(|on| !["0", "false"].contains(&on.as_str()));
        if let Some((_, cloud)) = CLOUDS.into_iter().find(|(name, _)| is_on(name)) {
            return Some(Relay::refused(cloud, origin, text!("relay.cloud", name = cloud)));
        }
        let (address, key) = (self.variable(ADDRESS), self.key());
        let has_command = filled(&self.file[KEY_COMMAND]).is_some();
        let has_key = has_command || key.as_ref().is_some_and(|(key, _)| !is_sign_in_token(key));
        let address = address.filter(|address| address.trim_end_matches('/') != OFFICIAL || has_key);
        let address = address.as_deref().or(has_key.then(|| usual_address.unwrap_or(OFFICIAL)))?;

        let mut relay = Relay::at(address, Protocol::Anthropic, origin);
        match key {
            Some((key, is_bearer)) => {
                relay.take_key(&key);
                relay.wire_changes.extend(is_bearer.then(|| text!("relay.key_header")));
            }
            None => relay.changes.extend(has_command.then(|| text!("relay.key_command"))),
        }
        relay.changes.extend(self.variable(HEADERS).map(|_| text!("relay.headers")));
        self.add_models(&mut relay, catalog);
        Some(relay)
    }

    fn add_models(&self, relay: &mut Relay, catalog: &Catalog) {
        let named = self.model().unwrap_or_default();
        let (name, is_large) = without_size(&named);
        let alias = match name.to_lowercase().as_str() {
            "" | "default" | "opusplan" => "sonnet".to_owned(),
            "best" => "opus".to_owned(),
            other => other.to_owned(),
        };
        let given = |variable: &str, tier: &str| {
            self.variable(variable).or_else(|| self.variable(FAST_MODEL).filter(|_| tier == "low"))
        };
        let of_alias = ALIASES.into_iter().find(|(own, ..)| *own == alias);
        // A relay that is left with Claude Code's own main model serves its other ones too.
        let has_defaults = of_alias.is_some_and(|(_, variable, tier)| given(variable, tier).is_none());
        if of_alias.is_none() {
            relay.roles.start = Some(self.add_model(relay, &named, false, catalog));
        }
        for (own, variable, tier) in ALIASES {
            let id = match (given(variable, tier), newest(own, catalog).filter(|_| has_defaults)) {
                (Some(named), _) => self.add_model(relay, &named, is_large && own == alias, catalog),
                (None, Some(id)) => {
                    relay.assumed.push(id.clone());
                    self.add_model(relay, &id, is_large && own == alias, catalog)
                }
                (None, None) => continue,
            };
            if own == alias {
                relay.roles.start = Some(id.clone());
            }
            relay.roles.tiers.push((tier, id));
        }
    }

    /// Gives its id.
    fn add_model(&self, relay: &mut Relay, named: &str, is_large: bool, catalog: &Catalog) -> String {
        let (id, is_marked) = without_size(named);
        let is_large = is_large || is_marked;
        let context =
            if is_large { Some(MILLION) } else { self.variable(CONTEXT).and_then(|own| tokens(&own)) };
        relay.add_model(id, context, catalog);
        let note = text!("relay.million", model = id);
        if is_large && !relay.wire_changes.contains(&note) {
            relay.wire_changes.push(note);
        }
        id.to_owned()
    }

    /// Names the variables of the file that say nothing about a provider.
    pub(super) fn other_variables(&self) -> Option<Text> {
        let is_read = |name: &&str| {
            [ADDRESS, BEARER, KEY, SIGN_IN, HEADERS, MODEL, FAST_MODEL, CONTEXT].contains(name)
                || ALIASES.iter().any(|(_, variable, _)| variable == name)
                || CLOUDS.iter().any(|(variable, _)| variable == name)
        };
        let names = entries(&self.file["env"]).map(|(name, _)| name.as_str());
        let others: Vec<&str> = names.filter(|name| !is_read(name)).collect();
        (!others.is_empty()).then(|| text!("relay.other_variables", names = others.join(", ")))
    }

    fn has_sign_in_token(&self) -> bool {
        self.variable(SIGN_IN).is_some() || self.key().is_some_and(|(key, _)| is_sign_in_token(&key))
    }
}

/// A model's name without `[1m]`, and whether it had that. Fermi would send the mark as part of the name.
fn without_size(named: &str) -> (&str, bool) {
    let bare = named.strip_suffix("[1m]").or(named.strip_suffix("[1M]"));
    (bare.unwrap_or(named).trim(), bare.is_some())
}

/// The last of a family among the models that Fermi lists for Anthropic.
fn newest(family: &str, catalog: &Catalog) -> Option<String> {
    let listings = catalog.provider("anthropic")?.models.iter();
    let ids = listings.filter_map(|listing| listing.id.as_ref().or(listing.spec.as_ref()));
    ids.filter(|id| id.contains(family)).max().cloned()
}

/// On macOS the token is in the keychain, and only the account is on record.
fn is_signed_in(report: &Report, folder: &Path) -> bool {
    folder.join(".credentials.json").exists()
        || tool_file::read(report, &homes::claude_state(&report.snapshot))
            .is_ok_and(|state| state["oauthAccount"].is_object() || state["primaryApiKey"].is_string())
}

pub(super) fn read(scope: Scope) -> Found {
    let (report, shell) = (scope.report, &*scope.report.snapshot.shell);
    let is_users = scope.project().is_none();
    let names: &[&str] =
        if is_users { &["settings.json"] } else { &["settings.json", "settings.local.json"] };
    let users = tool_file::read(report, &homes::claude(&report.snapshot).join(names[0])).unwrap_or_default();
    let mut usual_address = Settings { file: &users, shell: Some(shell) }.variable(ADDRESS);
    let (mut found, mut is_after_relay) = (Found::default(), false);
    for name in names {
        let path = scope.folder.join(name);
        let file = match tool_file::read(report, &path) {
            Ok(file) => file,
            Err(error) => {
                found.relays.push(Relay::refused(name, &path, error.message));
                continue;
            }
        };
        // A project's file stands alone, so that no key of the user's is paired with an address of the project's.
        let settings = Settings { file: &file, shell: is_users.then_some(shell) };
        let mut relay = settings.relay(usual_address.as_deref(), &path, &report.providers.catalog);
        let address = settings.variable(ADDRESS);
        let follows_project = address.is_none() && is_after_relay;
        if follows_project && relay.take_if(|relay| relay.obstacle.is_none()).is_some() {
            found.relays.iter_mut().for_each(|shared| shared.changes.push(text!("relay.key_not_paired")));
        } else if let Some(model) = settings.model().filter(|_| relay.is_none()) {
            found.remarks.push(remark(scope, &path, "model", text!("relay.model_alone", model = model)));
        }
        // An address counts even where its own file cannot come.
        is_after_relay = relay.as_ref().is_some_and(|relay| relay.obstacle.is_none() || address.is_some());
        usual_address = address.or(usual_address);
        found.relays.extend(relay);
        if settings.has_sign_in_token() || (is_users && is_signed_in(report, scope.folder)) {
            found.relays.push(SignIn::Claude.relay(&path));
        }
        found.remarks.extend(settings.other_variables().map(|why| remark(scope, &path, "env", why)));
    }
    found
}

fn remark(scope: Scope, path: &Path, name: &str, why: Text) -> Item {
    Item::impossible(ItemSort::Setting, name, path, &Place::of(scope), why)
}

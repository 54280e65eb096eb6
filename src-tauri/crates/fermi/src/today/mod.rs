//! Today's models: what each service last said that an account can use. The lists are ours, and Fermi never
//! reads them.

mod barrier;
mod ranking;

use std::path::{Path, PathBuf};

use base::Text;
use base::digest::digest;
use base64::prelude::*;
use files::{TEXT_LIMIT, read_limited};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use barrier::Barrier;
pub(crate) use ranking::{best_first, likeness};

const VERSION: u32 = 1;
/// Enough for spare keys, and for a key that was checked and then not saved.
const ACCOUNTS_KEPT: usize = 3;

/// What a service says of one model.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LiveModel {
    pub id: String,
    pub label: Option<String>,
    /// The most that may be sent.
    pub context: Option<u64>,
    pub max_output: Option<u64>,
    pub images: bool,
    pub thinks: bool,
    /// It answers, but is not one to offer.
    pub is_hidden: bool,
    /// A preview, or on its way out: fine to pick, but no default.
    pub is_passing: bool,
    /// The id of the model that the service names to take its place.
    pub successor: Option<String>,
    /// As far as the service's own facts show one.
    pub barrier: Option<Barrier>,
    /// The service's own order of preference, lowest first.
    pub rank: Option<i64>,
    /// As `2026-12-31`.
    pub released: Option<String>,
    /// In cents for a million tokens of output.
    pub price: Option<u64>,
}

/// What one service said to one account.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelList {
    pub provider: String,
    /// See [`account_of`].
    pub account: String,
    /// Empty if the service has never answered.
    pub models: Vec<LiveModel>,
    /// A model that is missing from it cannot be used. Some services leave out models that work.
    pub is_complete: bool,
    /// Of `models`, in Unix milliseconds.
    pub listed_at: Option<u64>,
    /// Why the latest request brought no list.
    pub failure: Option<Text>,
}

/// Every list that we keep, newest first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelLists {
    version: u32,
    lists: Vec<ModelList>,
}

impl ModelLists {
    /// Where they are kept in our data folder.
    pub fn file(data: &Path) -> PathBuf {
        data.join("models.json")
    }

    /// What cannot be read was never asked. Its version still counts, since a later one may have any shape.
    pub fn read(data: &Path) -> Self {
        let bytes = read_limited(&Self::file(data), TEXT_LIMIT).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_else(|_| {
            let file: Value = serde_json::from_slice(&bytes).unwrap_or_default();
            Self { version: u32::deserialize(&file["version"]).unwrap_or_default(), lists: Vec::new() }
        })
    }

    /// A later version of this app wrote the file, so it is left alone.
    pub fn is_newer(&self) -> bool {
        self.version > VERSION
    }

    /// Whether any account's list of this provider is kept.
    pub fn knows(&self, provider: &str) -> bool {
        self.lists.iter().any(|list| list.provider == provider)
    }

    pub(crate) fn of(&self, provider: &str, credential: &str) -> Option<&ModelList> {
        let account = self.knows(provider).then(|| account_of(provider, credential))?;
        self.lists.iter().find(|list| list.account == account)
    }

    /// With `list` in the place of its account's last one, whose models outlast a failure.
    pub fn with(&self, mut list: ModelList) -> Self {
        let (mut own, others): (Vec<_>, Vec<_>) =
            self.lists.iter().cloned().partition(|old| old.provider == list.provider);
        let last = own.iter().position(|old| old.account == list.account).map(|index| own.remove(index));
        if let Some(last) = last.filter(|_| list.failure.is_some()) {
            list = ModelList { failure: list.failure, ..last };
        }
        let lists = std::iter::once(list).chain(own).take(ACCOUNTS_KEPT).chain(others).collect();
        Self { version: self.version.max(VERSION), lists }
    }
}

/// What a ChatGPT access token says of itself; null for anything else.
pub fn claims(token: &str) -> Value {
    let payload = token.split('.').nth(1).unwrap_or_default().trim_end_matches('=');
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(payload).unwrap_or_default()).unwrap_or_default()
}

/// The account that Fermi names in its requests to ChatGPT.
pub fn chatgpt_account(token: &str) -> Option<String> {
    let claims = claims(token);
    let places = [&claims["https://api.openai.com/auth"], &claims].map(|part| &part["chatgpt_account_id"]);
    places.into_iter().chain([&claims["organizations"][0]["id"]]).find_map(Value::as_str).map(str::to_owned)
}

/// A digest that tells one account's list from another's. Fermi renews ChatGPT's token, so that cannot serve.
pub fn account_of(provider: &str, credential: &str) -> String {
    let account =
        if provider == "openai-codex" { chatgpt_account(credential) } else { Some(credential.into()) };
    digest(json!(["models", provider, account]).to_string().as_bytes())
}

/// The numbers of a version in a model's id, without any date.
fn version_in(id: &str) -> Vec<u32> {
    let numbers = id.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    numbers.take_while(|number| *number < 100).collect()
}

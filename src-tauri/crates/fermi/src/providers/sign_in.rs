//! The ChatGPT and GitHub Copilot tokens in `state/oauth.json`.

use std::path::PathBuf;
use std::sync::Arc;

use base::secrets::Secret;
use files::jsonc::{JsonFile, entries};
use serde::Deserialize;
use ts_rs::TS;

use super::model::Model;
use crate::problem::Problems;
use crate::{Layout, Snapshot};

/// A subscription that is signed in to, in place of a key.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
pub enum Service {
    #[serde(rename = "openai-codex")]
    ChatGpt,
    #[serde(rename = "copilot")]
    Copilot,
}

impl Service {
    pub fn of(provider: &str) -> Option<Self> {
        [Self::ChatGpt, Self::Copilot].into_iter().find(|service| service.provider() == provider)
    }

    /// The id of its provider.
    pub fn provider(self) -> &'static str {
        if self == Self::ChatGpt { "openai-codex" } else { "copilot" }
    }

    /// Its key in `oauth.json`.
    pub fn block(self) -> &'static str {
        if self == Self::ChatGpt { "openai_codex" } else { "github_copilot" }
    }
}

/// Where Fermi keeps the tokens of every sign-in.
pub fn tokens_file(layout: &Layout) -> PathBuf {
    layout.state("oauth.json")
}

/// Where Fermi caches the models of the user's Copilot plan.
pub fn copilot_models_file(layout: &Layout) -> PathBuf {
    layout.state("copilot-models.json")
}

/// What Fermi has stored of its sign-ins.
pub struct Logins {
    file: Arc<JsonFile>,
    copilot_models: Arc<JsonFile>,
}

impl Logins {
    pub fn load(Snapshot { disk, layout, .. }: &Snapshot, problems: &mut Problems) -> Self {
        let path = tokens_file(layout);
        problems.check_private(disk, &path);
        let file = problems.read_state(disk, &path);
        if entries(&file.value).next().is_some() && file.value["version"] != 1 {
            problems.check_version(&file);
        }
        Self { file, copilot_models: disk.json(&copilot_models_file(layout)) }
    }

    /// The access token, if Fermi counts the user as signed in.
    pub fn token(&self, service: Service) -> Option<&str> {
        let field = |name: &str| {
            self.file.value[service.block()][name].as_str().filter(|token| !token.trim().is_empty())
        };
        let is_whole = self.file.value["version"] == 1
            && (service == Service::Copilot || field("refresh_token").is_some());
        field("access_token").filter(|_| is_whole)
    }

    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        let fields = entries(self.file.intended()).flat_map(|(_, block)| entries(block));
        fields.filter(|(name, _)| name.ends_with("token")).filter_map(|(_, token)| token.as_str())
    }

    /// Fermi's cached list of the user's Copilot models hides those that their plan lacks.
    pub fn plan_includes(&self, model: &Model) -> bool {
        let listed = self.copilot_models.value["models"].as_array().filter(|_| model.provider == "copilot");
        listed.is_none_or(|listed| {
            listed.iter().any(|own| own["id"] == model.id && own["policy_state"] != "disabled")
        })
    }
}

/// What a finished sign-in has to store.
pub struct Tokens {
    pub service: Service,
    pub access: Secret,
    pub refresh: Option<Secret>,
}

//! The models and providers that Fermi knows: its cached registry if that is valid, or else the built-in ones.

pub mod registry;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use base::text;
use serde::Deserialize;
use serde_json::Value;

use crate::problem::{Problems, Severity};
use crate::version::{MODELLED_VERSION, version_numbers};
use crate::{Layout, Snapshot};

/// The providers and models that Fermi knows, in the shape of its registry.
#[derive(Deserialize)]
pub struct Catalog {
    pub models: Vec<ModelSpec>,
    pub providers: Vec<ProviderSpec>,
}

/// What the registry says of a model, whoever serves it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ModelSpec {
    pub id: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub display_name: String,
    pub context_length: u64,
    pub multimodal: bool,
    pub thinking_levels: Vec<String>,
    min_app_version: Option<String>,
}

/// A provider in the registry, with the models that it serves.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProviderSpec {
    pub id: String,
    pub name: String,
    pub credential: Credential,
    pub default_base_url: Option<String>,
    pub models: Vec<Listing>,
}

/// Where Fermi looks for a provider's key.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Credential {
    Env { env_var: String },
    Oauth { env_var: String },
    Managed { internal_env_var: String, external_env_vars: Vec<String> },
    Local {},
}

/// A model as one provider offers it.
#[derive(Deserialize)]
pub struct Listing {
    pub spec: Option<String>,
    pub id: Option<String>,
    pub key: Option<String>,
    pub label: Option<String>,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub config: Value,
}

const PROVIDER_CLASSES: [&str; 11] = [
    "anthropic",
    "openai-responses",
    "openai-chat",
    "qwen-responses",
    "glm",
    "openrouter",
    "copilot",
    "kimi-anthropic",
    "deepseek-anthropic",
    "minimax-anthropic",
    "xiaomi-anthropic",
];

static BUILT_IN: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("catalog.json")).expect("the built-in catalogue is valid")
});

impl ModelSpec {
    fn spellings(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.id).chain(&self.aliases)
    }
}

fn is_for_this_version(minimum: Option<&str>) -> bool {
    minimum.is_none_or(|minimum| version_numbers(minimum) <= version_numbers(MODELLED_VERSION))
}

/// Where Fermi caches its registry: the models, and then the providers.
pub fn cache_files(layout: &Layout) -> [PathBuf; 2] {
    registry::FILES.map(|name| layout.fermi().join("model-registry").join("cache").join(name))
}

impl Catalog {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    pub fn load(snapshot: &Snapshot, problems: &mut Problems) -> Arc<Self> {
        let paths = cache_files(&snapshot.layout);
        if snapshot.shell.get(registry::OFF_SWITCH) == Some("1")
            || !paths.iter().all(|path| snapshot.disk.exists(path))
        {
            return BUILT_IN.clone();
        }
        let [models, providers] = paths.each_ref().map(|path| snapshot.disk.json(path));
        Self::from_registry(&models.value, &providers.value).map(Arc::new).unwrap_or_else(|| {
            problems.warn(&paths[0], text!("problem.registry_invalid")).severity(Severity::Note);
            BUILT_IN.clone()
        })
    }

    fn from_registry(models_file: &Value, providers_file: &Value) -> Option<Self> {
        let is_filled = |value: &Value| value.as_str().is_some_and(|text| !text.trim().is_empty());
        let raw_providers = providers_file["providers"].as_array()?.iter();
        let raw_providers: Vec<&Value> =
            raw_providers.filter(|raw| is_for_this_version(raw["minAppVersion"].as_str())).collect();
        let mut models = Vec::<ModelSpec>::deserialize(&models_file["models"]).ok()?;
        let mut providers = raw_providers
            .iter()
            .map(|raw| ProviderSpec::deserialize(*raw).ok())
            .collect::<Option<Vec<_>>>()?;

        let (mut spellings, mut ids) = (HashSet::new(), HashSet::new());
        let is_word = |level: &String| !level.is_empty() && level.chars().all(|c| c.is_ascii_lowercase());
        let is_valid = [models_file, providers_file].iter().all(|file| file["schemaVersion"] == 1)
            && models_file["models"].as_array()?.iter().all(|raw| {
                is_filled(&raw["id"])
                    && is_filled(&raw["displayName"])
                    && raw["webSearch"].is_boolean()
                    && raw.get("maxOutputTokens").is_none_or(|tokens| tokens.as_f64() > Some(0.0))
            })
            && models
                .iter()
                .all(|model| model.context_length > 0 && model.thinking_levels.iter().all(is_word))
            && models
                .iter()
                .flat_map(ModelSpec::spellings)
                .all(|spelling| spellings.insert(spelling.clone()))
            && raw_providers.iter().all(|raw| {
                ["id", "name", "brand"].iter().all(|field| is_filled(&raw[field]))
                    && raw["wire"].is_object()
                    && PROVIDER_CLASSES.iter().any(|class| raw["providerClass"] == *class)
                    && ids.insert(raw["id"].as_str())
            })
            && providers.iter().flat_map(|provider| &provider.models).all(|listing| match &listing.spec {
                Some(spec) => spellings.contains(spec),
                None => listing.id.is_some() && listing.label.is_some(),
            });

        models.retain(|model| is_for_this_version(model.min_app_version.as_deref()));
        let kept: HashSet<&String> = models.iter().flat_map(ModelSpec::spellings).collect();
        for provider in &mut providers {
            provider.models.retain(|listing| listing.spec.as_ref().is_none_or(|spec| kept.contains(spec)));
        }
        is_valid.then_some(Self { models, providers })
    }

    /// By id or alias, then by the part after the last slash.
    pub fn model(&self, id: &str) -> Option<&ModelSpec> {
        let exactly =
            |id: &str| self.models.iter().find(|model| model.spellings().any(|spelling| spelling == id));
        exactly(id).or_else(|| exactly(id.rsplit_once('/')?.1))
    }

    pub fn provider(&self, id: &str) -> Option<&ProviderSpec> {
        self.providers.iter().find(|provider| provider.id == id)
    }

    pub fn uses_variable(&self, name: &str) -> bool {
        self.providers.iter().any(|provider| match &provider.credential {
            Credential::Env { env_var: variable }
            | Credential::Managed { internal_env_var: variable, .. } => variable == name,
            _ => false,
        })
    }
}

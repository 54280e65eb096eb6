//! A provider as another tool describes it.

use std::path::{Path, PathBuf};

use base::address::web_address;
use base::secrets::Secret;
use base::{Text, text};
use fermi::catalog::Catalog;
use fermi::providers::endpoint::{Endpoint, EndpointModel, Protocol};
use fermi::providers::key;
use serde_json::Value;

use crate::item::{Item, Roles};

/// What cc-switch writes in place of a key while its own proxy is on.
const CC_SWITCH_PROXY: &str = "PROXY_MANAGED";

/// What a tool's files say about providers.
#[derive(Default)]
pub(super) struct Found {
    pub relays: Vec<Relay>,
    /// What stands beside them and cannot come.
    pub remarks: Vec<Item>,
}

/// A relay, or a vendor's own service.
#[derive(Clone, Default)]
pub(super) struct Relay {
    pub origin: PathBuf,
    /// Its label is empty if the tool has no name for it.
    pub endpoint: Endpoint,
    pub key: Option<Secret>,
    /// The models that the tool does not name, and that stand for its defaults.
    pub assumed: Vec<String>,
    pub roles: Roles,
    pub changes: Vec<Text>,
    /// The changes that do not apply to a built-in provider, which Fermi knows how to speak to.
    pub wire_changes: Vec<Text>,
    pub doubts: Vec<Text>,
    pub obstacle: Option<Text>,
    /// The name of the project whose files describe it.
    pub project: Option<String>,
    /// It is spoken to in OpenAI's Responses format, which a custom provider of Fermi's lacks.
    pub speaks_responses: bool,
    pub is_behind_cc_switch: bool,
}

/// The accounts that tools sign in to.
#[derive(Clone, Copy)]
pub(super) enum SignIn {
    Claude,
    ChatGpt,
    Copilot,
    Xai,
}

impl SignIn {
    fn name(self) -> &'static str {
        match self {
            Self::Claude => "Claude",
            Self::ChatGpt => "ChatGPT",
            Self::Copilot => "GitHub Copilot",
            Self::Xai => "xAI",
        }
    }

    pub(super) fn obstacle(self) -> Text {
        match self {
            Self::ChatGpt | Self::Copilot => text!("relay.sign_in", name = self.name()),
            Self::Claude | Self::Xai => text!("relay.sign_in_unknown", name = self.name()),
        }
    }

    pub(super) fn relay(self, origin: &Path) -> Relay {
        Relay::refused(self.name(), origin, self.obstacle())
    }

    /// The service at `host` that takes nothing but a sign-in.
    pub(super) fn at(host: &str) -> Option<Self> {
        let is_in = |domain: &str| format!(".{host}").ends_with(domain);
        [(".chatgpt.com", Self::ChatGpt), (".githubcopilot.com", Self::Copilot)]
            .into_iter()
            .find_map(|(domain, service)| is_in(domain).then_some(service))
    }
}

/// A string or a number that is not blank.
pub(super) fn filled(value: &Value) -> Option<String> {
    let text = value.as_str().map(|text| text.trim().to_owned());
    text.or_else(|| Some(value.as_number()?.to_string())).filter(|text| !text.is_empty())
}

/// Claude's sign-in tokens also turn up where a key belongs.
pub(super) fn is_sign_in_token(key: &str) -> bool {
    ["sk-ant-oat", "sk-ant-ort", "sk-ant-sid"].iter().any(|start| key.contains(start))
}

/// What a guide prints where the reader's own value belongs.
pub(super) fn is_sample(text: &str) -> bool {
    let text = text.to_lowercase();
    ["your_", "your-", "xxxxx", "${", "<"].iter().any(|mark| text.contains(mark))
}

impl Relay {
    pub(super) fn at(base_url: &str, protocol: Protocol, origin: &Path) -> Self {
        let endpoint = Endpoint { protocol, ..Endpoint::at(base_url.trim().trim_end_matches('/')) };
        Self { origin: origin.to_owned(), endpoint, ..Self::default() }
    }

    pub(super) fn refused(name: &str, origin: &Path, why: Text) -> Self {
        let endpoint = Endpoint { label: name.to_owned(), ..Endpoint::default() };
        Self { origin: origin.to_owned(), endpoint, obstacle: Some(why), ..Self::default() }
    }

    /// Takes `written` as its key, unless it is none. It is then asked for.
    pub(super) fn take_key(&mut self, written: &str) {
        match key::clean(written) {
            _ if written == CC_SWITCH_PROXY => self.is_behind_cc_switch = true,
            _ if is_sign_in_token(written) => self.changes.push(text!("relay.key_is_sign_in")),
            Ok(key) if !is_sample(&key) => self.key = Some(key.into()),
            _ => self.changes.push(text!("relay.key_is_sample")),
        }
    }

    /// Lists a model once, with the largest context that it is given.
    pub(super) fn add_model(
        &mut self,
        id: &str,
        context: Option<u64>,
        catalog: &Catalog,
    ) -> &mut EndpointModel {
        let models = &mut self.endpoint.models;
        let index = models.iter().position(|model| model.id == id).unwrap_or_else(|| {
            let sees = id.contains("claude-");
            let unknown = EndpointModel { id: id.to_owned(), multimodal: sees, ..EndpointModel::default() };
            let known = EndpointModel::known(id, catalog).unwrap_or(unknown);
            models.push(EndpointModel { context_length: None, ..known });
            models.len() - 1
        });
        let model = &mut models[index];
        model.context_length = model.context_length.max(context);
        model
    }

    /// A project may be a stranger's, so its relay is never ticked, nor put to use, unasked.
    pub(super) fn belongs_to(&mut self, project: &Path) {
        self.project = Some(project.file_name().unwrap_or_default().to_string_lossy().into_owned());
        self.roles = Roles::default();
        self.doubts.push(text!("relay.of_project", host = self.host()));
    }

    /// With its port, which tells local servers apart.
    pub(super) fn host(&self) -> String {
        let Some(url) = web_address(&self.endpoint.base_url) else { return String::new() };
        let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
        format!("{}{port}", url.host_str().unwrap_or_default())
    }

    pub(super) fn is_on_this_computer(&self) -> bool {
        web_address(&self.endpoint.base_url).is_some_and(|url| fermi::proxy::is_this_computer(&url))
    }
}

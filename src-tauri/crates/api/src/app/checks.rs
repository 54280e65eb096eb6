//! What key checks, test messages and tests of servers found. A result is filed under a digest of all that it
//! depended on, so it goes stale by itself when the key, the address, the proxy, the model or the entry changes.

use std::path::{Path, PathBuf};

use base::digest::digest;
use base::log::OrLog;
use base::secrets::Secret;
use fermi::mcp::FoundServer;
use fermi::mcp::server::Server;
use fermi::providers::endpoint::Endpoint;
use fermi::providers::{Model, Provider};
use fermi::proxy::Proxies;
use fermi::{Layer, Report};
use files::commit::write_own;
use files::{MEGABYTE, read_limited};
use imports::mcp::summary::ListedTools;
use indexmap::IndexMap;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use services::providers::check::{KeyCheck, KeyVerdict};
use services::test_message::{Reply, TestResult};

const VERSION: u64 = 1;
const MOST_KEPT: usize = 50;
/// Half of what is read of the file, so that lists of tools never cost the other results.
const ROOM_FOR_LISTS: usize = 512 * 1024;

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Checks {
    version: u64,
    keys: IndexMap<String, KeyCheck>,
    messages: IndexMap<String, Tested>,
    #[serde(default)]
    servers: IndexMap<String, ListedTools>,
}

#[derive(Serialize, Deserialize)]
struct Tested {
    #[serde(flatten)]
    result: TestResult,
    /// The thinking level that the message was sent with.
    #[serde(default)]
    level: String,
}

impl Checks {
    pub(crate) fn of_key(&self, report: &Report, provider: &Provider) -> Option<&KeyCheck> {
        self.keys.get(&digest_in_use(report, provider)?)
    }

    /// Only the model in use has a thinking level that its test must match.
    pub(crate) fn of_model(&self, report: &Report, model: &Model) -> Option<&TestResult> {
        let Tested { result, level } = self.messages.get(&model_digest(report, model))?;
        let is_in_use = report.in_use.model.as_ref().is_some_and(|own| own.name == model.name);
        (!is_in_use || level == level_of(report, model)).then_some(result)
    }

    /// In another project, the same words may name another program, unless the entry is for all of them.
    pub(crate) fn of_server(&self, report: &Report, found: &FoundServer) -> Option<&ListedTools> {
        if self.servers.is_empty() {
            return None;
        }
        let folder = (found.layer != Layer::Global).then(|| report.snapshot.layout.working_folder());
        self.servers.get(&server_digest(report, &found.details.server, folder))
    }
}

/// It is read afresh each time, since the command line writes it too.
pub(crate) struct CheckFile {
    path: PathBuf,
    saving: Mutex<()>,
}

impl CheckFile {
    pub(crate) fn in_folder(data: &Path) -> Self {
        Self { path: data.join("checks.json"), saving: Mutex::default() }
    }

    /// What cannot be read was never checked.
    pub(crate) fn read(&self) -> Checks {
        self.read_own().unwrap_or_default()
    }

    /// None if a newer version wrote the file, in whatever shape.
    fn read_own(&self) -> Option<Checks> {
        let bytes = read_limited(&self.path, MEGABYTE).unwrap_or_default();
        let stored: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        (stored["version"].as_u64() <= Some(VERSION)).then(|| Checks::deserialize(stored).unwrap_or_default())
    }

    /// A key is often checked before it is saved, and a custom provider has no id until then.
    pub(crate) fn note_key(
        &self,
        report: &Report,
        id: &str,
        endpoint: Option<&Endpoint>,
        key: &str,
        check: &KeyCheck,
    ) {
        self.change(|checks| keep(&mut checks.keys, key_digest(report, id, endpoint, key), check.clone()));
    }

    /// A result outweighs an earlier check of the key that it contradicts.
    pub(crate) fn note_message(&self, report: &Report, model: &Model, result: &TestResult) {
        let key = report.providers.get(&model.provider).and_then(|provider| digest_in_use(report, provider));
        self.change(|checks| {
            let tested = Tested { result: result.clone(), level: level_of(report, model).to_owned() };
            keep(&mut checks.messages, model_digest(report, model), tested);
            let Some(key) = key else { return };
            match &result.reply {
                Reply::Answer(_) => {
                    keep(&mut checks.keys, key, KeyCheck { verdict: KeyVerdict::Works, detail: None });
                }
                Reply::Failure(failure) if failure.blames_credential() => {
                    checks.keys.retain(|own, check| *own != key || check.verdict == KeyVerdict::Rejected);
                }
                Reply::Failure(_) => {}
            }
        });
    }

    /// A server is often tested before it has a layer, so this is filed both for here and for all projects.
    pub(crate) fn note_server(&self, report: &Report, server: &Server, listed: Option<&ListedTools>) {
        self.change(|Checks { servers, .. }| {
            for folder in [None, Some(report.snapshot.layout.working_folder())] {
                let digest = server_digest(report, server, folder);
                servers.shift_remove(&digest);
                servers.extend(listed.map(|listed| (digest, listed.clone())));
            }
            let mut size = 0;
            let last_too_many = servers.iter().rposition(|entry| {
                size += json!(entry).to_string().len();
                size > ROOM_FOR_LISTS
            });
            servers.drain(..last_too_many.map_or(0, |index| index + 1));
        });
    }

    /// Failing to remember a result is no reason not to show it.
    fn change(&self, change: impl FnOnce(&mut Checks)) {
        let _saving = self.saving.lock();
        if let Some(mut checks) = self.read_own() {
            checks.version = VERSION;
            change(&mut checks);
            write_own(&self.path, json!(checks).to_string().as_bytes()).or_log();
        }
    }
}

fn keep<T>(results: &mut IndexMap<String, T>, digest: String, result: T) {
    results.shift_remove(&digest);
    results.insert(digest, result);
    results.drain(..results.len().saturating_sub(MOST_KEPT));
}

/// Where a provider's requests go, in which protocol, and through which proxy.
fn route(report: &Report, id: &str, endpoint: Option<&Endpoint>) -> Value {
    let own = endpoint.map(|endpoint| endpoint.base_url.trim().trim_end_matches('/'));
    let proxies = Proxies::of(&report.variables);
    let proxy = match own.or_else(|| report.providers.catalog.provider(id)?.own_address()) {
        Some(address) => proxies.for_address(address),
        None => proxies.main().filter(|_| !proxies.is_switched_off()),
    };
    json!([own.unwrap_or(id), endpoint.map(|endpoint| endpoint.protocol), proxy.map(Secret::expose)])
}

fn key_digest(report: &Report, id: &str, endpoint: Option<&Endpoint>, key: &str) -> String {
    digest(json!([route(report, id, endpoint), key]).to_string().as_bytes())
}

fn digest_in_use(report: &Report, provider: &Provider) -> Option<String> {
    Some(key_digest(report, &provider.id, provider.endpoint.as_ref(), report.providers.credential(provider)?))
}

/// Variables count by value, so a test still counts once its token has moved to `.env`.
fn server_digest(report: &Report, server: &Server, folder: Option<&Path>) -> String {
    let (env, folder) = (server.resolved_env(&report.variables), folder.map(Path::to_string_lossy));
    digest(
        json!([server.transport, server.target(), env, server.env_allowlist, folder]).to_string().as_bytes(),
    )
}

fn model_digest(report: &Report, model: &Model) -> String {
    let provider = report.providers.get(&model.provider);
    let endpoint = provider.and_then(|provider| provider.endpoint.as_ref());
    let entry = endpoint.and_then(|endpoint| endpoint.models.iter().find(|own| own.id == model.id));
    let credential = provider.and_then(|provider| report.providers.credential(provider));
    let route = route(report, &model.provider, endpoint);
    digest(json!([model.name, model.id, entry, route, credential]).to_string().as_bytes())
}

/// A test asks for the level in use, and Fermi takes the model's highest in place of one that it lacks.
fn level_of<'a>(report: &Report, model: &'a Model) -> &'a str {
    let in_use = model.levels.iter().find(|level| **level == report.in_use.level);
    in_use.or(model.levels.last()).map_or("", String::as_str)
}

//! Signing in with ChatGPT or GitHub Copilot, and the tokens in `state/oauth.json`.
//!
//! Nothing here refreshes a token: a refresh token works once, and it is Fermi's to spend.

pub mod account;
pub mod callback;
pub mod chatgpt;
pub mod copilot;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use oauth2::{HttpRequest, HttpResponse};
use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::draft::Draft;
use crate::files::jsonc::{JsonFile, entries};
use crate::net::{self, Net};
use crate::problem::Problems;
use crate::providers::Model;
use crate::providers::change::connect_login;
use crate::secrets::Secret;
use crate::{Error, Layer, Layout, Result, Snapshot, Text};

/// How long the user has to finish in the browser.
pub const WHOLE_SIGN_IN: Duration = Duration::from_secs(15 * 60);
const SHORTEST_POLL: Duration = Duration::from_secs(3);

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

    pub fn provider(self) -> &'static str {
        if self == Self::ChatGpt { "openai-codex" } else { "copilot" }
    }

    fn block(self) -> &'static str {
        if self == Self::ChatGpt { "openai_codex" } else { "github_copilot" }
    }
}

fn tokens_file(layout: &Layout) -> PathBuf {
    layout.state("oauth.json")
}

fn copilot_models_file(layout: &Layout) -> PathBuf {
    layout.state("copilot-models.json")
}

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

/// Fails now if the result of a sign-in could not be saved, before the user goes through it.
pub fn check_writable(draft: &Draft) -> Result<()> {
    draft.json(&draft.layout().settings(Layer::Global)?)?;
    let file = draft.json(&tokens_file(draft.layout()))?;
    if file.get(&["version"]).is_some_and(|version| *version != 1) {
        bail!("error.other_version", file = file.path);
    }
    Ok(())
}

pub fn store(draft: &mut Draft, tokens: &Tokens) -> Result<Text> {
    check_writable(draft)?;
    let path = tokens_file(draft.layout());
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let block = match &tokens.refresh {
        Some(refresh) => {
            json!({ "access_token": tokens.access.expose(), "refresh_token": refresh.expose(), "last_refresh": now })
        }
        None => json!({ "access_token": tokens.access.expose(), "obtained_at": now }),
    };
    draft.set_json(&path, &["version"], 1)?;
    draft.set_json(&path, &[tokens.service.block()], block)?;
    forget_models(draft, tokens.service)?;
    connect_login(draft, tokens.service.provider())
}

pub fn forget(draft: &mut Draft, service: Service) -> Result<()> {
    draft.remove_json(&tokens_file(draft.layout()), &[service.block()])?;
    forget_models(draft, service)
}

/// The cached list is of one account's plan.
fn forget_models(draft: &mut Draft, service: Service) -> Result<()> {
    if service == Service::Copilot { draft.remove(&copilot_models_file(draft.layout())) } else { Ok(()) }
}

/// Lets the oauth2 crate use our client. `standardise` makes a service's reply follow the RFC.
async fn relay(
    net: &Net,
    request: HttpRequest,
    standardise: impl Fn(&mut net::Reply),
) -> std::result::Result<HttpResponse, Relayed> {
    let (head, body) = request.into_parts();
    let request = net.request(head.method, &head.uri.to_string()).headers(head.headers).body(body);
    let mut reply = net::send(request).await.map_err(Relayed)?;
    if !reply.json.is_object() || (reply.status != 200 && !reply.json["error"].is_string()) {
        return Err(Relayed(reply.success().err().unwrap_or_else(|| error!("error.bad_reply"))));
    }
    if reply.json["access_token"].is_string() && reply.json["token_type"].is_null() {
        reply.json["token_type"] = "bearer".into();
    }
    standardise(&mut reply);
    let response =
        oauth2::http::Response::builder().status(reply.status).header("content-type", "application/json");
    response.body(reply.json.to_string().into_bytes()).map_err(|_| Relayed(error!("error.bad_reply")))
}

#[derive(Debug)]
struct Relayed(Error);

impl std::fmt::Display for Relayed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.0.code())
    }
}

impl std::error::Error for Relayed {}

fn refused(code: &str, description: Option<&str>) -> Error {
    match code {
        "access_denied" => error!("error.sign_in_denied"),
        "expired_token" | "token_expired" => error!("error.sign_in_expired"),
        _ => error!(
            "error.sign_in_refused",
            cause = description.unwrap_or(code).chars().take(300).collect::<String>()
        ),
    }
}

fn oauth_failure<T: oauth2::ErrorResponse>(error: oauth2::RequestTokenError<Relayed, T>) -> Error {
    match error {
        oauth2::RequestTokenError::Request(Relayed(error)) => error,
        oauth2::RequestTokenError::ServerResponse(response) => {
            let response: Value = json!(response);
            refused(response["error"].as_str().unwrap_or_default(), response["error_description"].as_str())
        }
        _ => error!("error.bad_reply"),
    }
}

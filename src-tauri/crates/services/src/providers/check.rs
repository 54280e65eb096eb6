//! Asking a provider whether it accepts a key.

use base::secrets::{self, Redactor};
use base::{Text, text};
use fermi::providers::directory;
use fermi::providers::endpoint::{Endpoint, Protocol};
use reqwest::RequestBuilder;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::discover::list_request;
use crate::net::{self, Net, Reply};

const LONGEST_QUOTE: usize = 300;

/// What a provider's answer says about a key.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum KeyVerdict {
    Works,
    Rejected,
    /// Out of credit, or rate-limited.
    Limited,
    Unreachable,
    Unknown,
}

/// A verdict, and the reason for it if there is one to show.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct KeyCheck {
    pub verdict: KeyVerdict,
    pub detail: Option<Text>,
}

impl KeyVerdict {
    /// The verdict on a saved key, as a sentence.
    pub fn words(self) -> Text {
        match self {
            Self::Works => text!("check.works"),
            Self::Rejected => text!("check.rejected"),
            Self::Limited => text!("check.limited"),
            Self::Unreachable => text!("check.not_checked"),
            Self::Unknown => text!("check.unknown"),
        }
    }
}

/// With the key in the header that `protocol` has for it.
pub(super) fn authenticated(
    request: RequestBuilder,
    protocol: Protocol,
    key: Option<&str>,
) -> RequestBuilder {
    match key {
        Some(key) if protocol == Protocol::Anthropic => {
            request.header("x-api-key", key).header("anthropic-version", "2023-06-01")
        }
        Some(key) => request.bearer_auth(key),
        None => request,
    }
}

/// Tries a key on its provider, or on `endpoint` if there is one.
pub async fn check(net: &Net, provider: &str, endpoint: Option<&Endpoint>, key: &str) -> KeyCheck {
    if let Some(endpoint) = endpoint {
        return judge(|key| list_request(net, endpoint, key), key, false).await;
    }
    let Some(facts) = directory::about(provider).filter(|facts| !facts.check.is_empty()) else {
        return unknown(text!("check.no_way"));
    };
    let protocol = if provider == "anthropic" { Protocol::Anthropic } else { Protocol::OpenAiChat };
    let request = |key: Option<&str>| {
        let request = authenticated(net.get(facts.check), protocol, key);
        // MiniMax documents Anthropic's header on one site and a bearer token on the other.
        if provider.starts_with("minimax") {
            authenticated(request, Protocol::Anthropic, key)
        } else {
            request
        }
    };
    let mut check = judge(request, key, facts.check_is_proven).await;
    // A Coding Plan's key is accepted here too, but its plan pays only at the plan's own address.
    if check.verdict == KeyVerdict::Works && ["glm", "glm-intl"].contains(&provider) {
        check.detail = Some(text!("check.coding_plan"));
    }
    check
}

/// Tries a key as the bearer token of a GET.
pub async fn check_at(net: &Net, address: &str, key: &str) -> KeyCheck {
    judge(|key| authenticated(net.get(address), Protocol::OpenAiChat, key), key, false).await
}

fn unknown(detail: Text) -> KeyCheck {
    KeyCheck { verdict: KeyVerdict::Unknown, detail: Some(detail) }
}

fn unreachable(detail: Text) -> KeyCheck {
    KeyCheck { verdict: KeyVerdict::Unreachable, detail: Some(detail) }
}

/// `is_proven` says that a wrong key is known to be refused.
async fn judge(request: impl Fn(Option<&str>) -> RequestBuilder, key: &str, is_proven: bool) -> KeyCheck {
    let (with_key, without_key) = (request(Some(key)), request(None));
    // Some lists are public, so success counts only if the same request fails without the key.
    let needs_a_key = async {
        is_proven
            || net::send(without_key).await.is_ok_and(|reply| [400, 401, 403].contains(&status_of(&reply)))
    };
    let (reply, needs_a_key) = tokio::join!(net::send(with_key), needs_a_key);
    let reply = match reply {
        Ok(reply) if reply.is_region_block() => return unreachable(text!("error.region_blocked")),
        Ok(reply) => reply,
        Err(error) => return unreachable(error.message),
    };
    let is_out_of_credit = reply.json["is_available"] == false
        || reply.json["data"]["available_balance"].as_f64().is_some_and(|balance| balance <= 0.0);
    let verdict = match status_of(&reply) {
        401 => KeyVerdict::Rejected,
        402 | 429 => KeyVerdict::Limited,
        200 if !reply.json.is_object() && !reply.json.is_array() => return unknown(text!("error.bad_reply")),
        200 if is_out_of_credit => KeyVerdict::Limited,
        200 if needs_a_key => KeyVerdict::Works,
        200 => return unknown(text!("check.public")),
        // Coding plans and restricted keys get this with a key that is good.
        403 => return unknown(with_complaint(text!("check.forbidden"), &reply, key)),
        407 => return unreachable(text!("error.proxy_login")),
        status => return unknown(with_complaint(net::refusal(status).message, &reply, key)),
    };
    KeyCheck { verdict, detail: None }
}

/// Adds the service's own words, which may quote the key.
fn with_complaint(reason: Text, reply: &Reply, key: &str) -> Text {
    let Some(words) = reply.complaint().filter(|words| !words.trim().is_empty()) else { return reason };
    let words = Redactor::default().text(&words.replace(key, &secrets::hidden(key)));
    text!("check.complaint", reason = reason, words = words[..words.floor_char_boundary(LONGEST_QUOTE)])
}

/// GLM and MiniMax put the real status in the body of a 200.
fn status_of(reply: &Reply) -> u16 {
    let (code, minimax) = (&reply.json["code"], &reply.json["base_resp"]["status_code"]);
    match reply.status {
        200 if *code == 401 || *code == "401" || *minimax == 1004 || reply.json["status_code"] == 1004 => 401,
        200 if *minimax == 1008 => 402,
        200 if reply.json["success"] == false || reply.json["error"].is_object() => 400,
        status => status,
    }
}

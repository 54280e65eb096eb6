//! Who is signed in, on which plan, and how much of it is used.

use base::{Result, Text, clock, text};
use fermi::providers::sign_in::Service;
use fermi::today::claims;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::copilot;
use crate::net::{self, Net, Reply};

/// Who is signed in, and how much of their plan is left.
#[derive(Default, Serialize, TS)]
pub struct Account {
    pub name: Option<String>,
    pub plan: Option<String>,
    pub usage: Vec<UsageWindow>,
    /// Why there is less to show.
    pub remark: Option<Text>,
    /// Whether the service still takes the sign-in, if it has said.
    pub is_accepted: Option<bool>,
}

/// A span of time over which a plan limits use.
#[derive(Serialize, TS)]
pub struct UsageWindow {
    pub hours: u64,
    pub percent_left: u64,
    /// Unix seconds.
    pub resets_at: Option<u64>,
}

fn owned(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

/// Never fails: what could not be learnt is explained in the remark.
pub async fn account(net: &Net, service: Service, token: &str) -> Account {
    match service {
        Service::ChatGpt => chatgpt(net, token).await,
        Service::Copilot => {
            let ask = |path| net::send(copilot::api(net, path, token));
            let (user, copilot) = tokio::join!(ask("user"), ask("copilot_internal/user"));
            let plan = copilot.and_then(Reply::success).ok().and_then(|own| owned(&own["copilot_plan"]));
            let mut account = Account::default();
            if let Some(user) = account.read(user, text!("account.revoked")) {
                (account.name, account.plan) = (owned(&user["login"]), plan);
            }
            account
        }
    }
}

impl Account {
    /// The body of a good reply. Only 401 says that the sign-in is gone: 403 is also a rate limit or a blocked region.
    fn read(&mut self, reply: Result<Reply>, revoked: Text) -> Option<Value> {
        if reply.as_ref().is_ok_and(|reply| reply.status == 401) {
            (self.is_accepted, self.remark) = (Some(false), Some(revoked));
            return None;
        }
        let body = reply.and_then(Reply::success).map_err(|error| self.remark = Some(error.message)).ok()?;
        self.is_accepted = Some(true);
        Some(body)
    }
}

/// Whether a ChatGPT access token is waiting for Fermi to renew it.
pub(crate) fn has_expired(token: &str) -> bool {
    claims(token)["exp"].as_u64().is_some_and(|expiry| expiry <= clock::now() / 1000)
}

async fn chatgpt(net: &Net, token: &str) -> Account {
    let claims = claims(token);
    let mut account = Account {
        name: owned(&claims["https://api.openai.com/profile"]["email"]),
        plan: owned(&claims["https://api.openai.com/auth"]["chatgpt_plan_type"]),
        ..Account::default()
    };
    if has_expired(token) {
        return Account { remark: Some(text!("account.expired")), ..account };
    }
    let reply = net::send(net.get("https://chatgpt.com/backend-api/wham/usage").bearer_auth(token)).await;
    if let Some(usage) = account.read(reply, text!("account.revoked_chatgpt")) {
        let window = |(name, usual_seconds): (&str, u64)| {
            let window = &usage["rate_limit"][name];
            Some(UsageWindow {
                percent_left: (100.0 - window["used_percent"].as_f64()?).clamp(0.0, 100.0).round() as u64,
                hours: (window["limit_window_seconds"]
                    .as_u64()
                    .unwrap_or(usual_seconds)
                    .saturating_add(1800))
                    / 3600,
                resets_at: window["reset_at"].as_u64(),
            })
        };
        account.usage = [("primary_window", 18_000), ("secondary_window", 604_800)]
            .into_iter()
            .filter_map(window)
            .collect();
        account.plan = owned(&usage["plan_type"]).or(account.plan);
    }
    account
}

//! Who is signed in, on which plan, and how much of it is used.

use base::{ErrorKind, Text, clock, text};
use base64::prelude::*;
use fermi::providers::sign_in::Service;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::copilot;
use crate::net::{self, Net};

/// Who is signed in, and how much of their plan is left.
#[derive(Default, Serialize, TS)]
pub struct Account {
    pub name: Option<String>,
    pub plan: Option<String>,
    pub usage: Vec<UsageWindow>,
    /// Why there is less to show.
    pub remark: Option<Text>,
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
            let ask = |path| async move { net::send(copilot::api(net, path, token)).await?.success() };
            let (user, copilot) = tokio::join!(ask("user"), ask("copilot_internal/user"));
            let plan = copilot.ok().and_then(|copilot| owned(&copilot["copilot_plan"]));
            match user {
                Ok(user) => Account { name: owned(&user["login"]), plan, ..Account::default() },
                Err(error) if error.kind == ErrorKind::Unauthorized => {
                    Account { remark: Some(text!("account.revoked")), ..Account::default() }
                }
                Err(error) => Account { remark: Some(error.message), ..Account::default() },
            }
        }
    }
}

async fn chatgpt(net: &Net, token: &str) -> Account {
    let payload = token
        .split('.')
        .nth(1)
        .and_then(|payload| BASE64_URL_SAFE_NO_PAD.decode(payload.trim_end_matches('=')).ok());
    let claims: Value = payload.and_then(|payload| serde_json::from_slice(&payload).ok()).unwrap_or_default();
    let mut account = Account {
        name: owned(&claims["https://api.openai.com/profile"]["email"]),
        plan: owned(&claims["https://api.openai.com/auth"]["chatgpt_plan_type"]),
        ..Account::default()
    };
    if claims["exp"].as_u64().is_some_and(|expiry| expiry <= clock::now() / 1000) {
        return Account { remark: Some(text!("account.expired")), ..account };
    }
    let usage = async {
        net::send(net.get("https://chatgpt.com/backend-api/wham/usage").bearer_auth(token)).await?.success()
    };
    match usage.await {
        Ok(usage) => {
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
        Err(error) if error.kind == ErrorKind::Unauthorized => {
            account.remark = Some(text!("account.expired"))
        }
        Err(error) => account.remark = Some(error.message),
    }
    account
}

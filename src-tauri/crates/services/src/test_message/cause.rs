//! Why a test message got no answer, and what the user can do about it.

use std::time::Duration;

use base::{Text, text};
use fermi::providers::{Access, Model, Provider};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::net::Reply;
use crate::providers::discover::is_on_this_computer;

const LONGEST_QUOTE: usize = 300;

/// A cause, mostly in the service's own words, and the way out.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Failure {
    pub cause: Text,
    pub advice: Advice,
}

/// What is most likely to help.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Advice {
    ReplaceKey,
    SignInAgain,
    CheckAccount,
    OtherModel,
    CheckNetwork,
    StartServer,
    TryLater,
    Reinstall,
}

impl Advice {
    /// The advice as a sentence.
    pub fn words(self) -> Text {
        match self {
            Self::ReplaceKey => text!("advice.replace_key"),
            Self::SignInAgain => text!("advice.sign_in_again"),
            Self::CheckAccount => text!("advice.check_account"),
            Self::OtherModel => text!("advice.other_model"),
            Self::CheckNetwork => text!("advice.check_network"),
            Self::StartServer => text!("advice.start_server"),
            Self::TryLater => text!("advice.try_later"),
            Self::Reinstall => text!("advice.reinstall"),
        }
    }
}

impl Failure {
    /// Whether the service refused the key or the sign-in itself.
    pub fn blames_credential(&self) -> bool {
        matches!(self.advice, Advice::ReplaceKey | Advice::SignInAgain)
    }

    pub(super) fn for_provider(self, provider: &Provider) -> Self {
        let is_local =
            provider.endpoint.as_ref().is_some_and(|endpoint| is_on_this_computer(&endpoint.base_url));
        let advice = match (self.advice, provider.access) {
            (Advice::ReplaceKey, Access::SignIn) => Advice::SignInAgain,
            (Advice::CheckNetwork, access) if is_local || access == Access::Local => Advice::StartServer,
            (advice, _) => advice,
        };
        Self { advice, ..self }
    }
}

/// Cut only where no secret can go on, so that none is cut past recognition. Chinese and JSON have no spaces.
fn quote(words: &str) -> String {
    let (words, mut length) = (words.split_whitespace().collect::<Vec<_>>().join(" "), 0);
    let kept = words.split_inclusive(|last: char| matches!(last, ' ' | '"') || !last.is_ascii()).take_while(
        |word| {
            length += word.chars().count();
            length <= LONGEST_QUOTE
        },
    );
    kept.collect::<String>().trim_end().to_owned()
}

/// Some of Fermi's clients put the whole body after the status, where others put its message.
fn without_json(error: &str) -> Option<String> {
    let (status, body) = error.split_once(' ')?;
    let reply = Reply { status: status.parse().ok()?, json: serde_json::from_str(body).ok()? };
    Some(format!("{status} {}", reply.complaint()?))
}

/// `error` is Fermi's, which begins with the status if the service answered at all.
pub(super) fn of_service(error: &str) -> Failure {
    let says = |signs: &[&str]| signs.iter().any(|sign| error.to_lowercase().contains(sign));
    let status = error.split([' ', ':']).next().and_then(|first| first.parse::<u16>().ok());
    let advice = match status {
        _ if says(&["country", "region", "request not allowed"]) => Advice::CheckNetwork,
        Some(500..) if says(&["load balanc"]) => Advice::TryLater,
        _ if says(&["quota", "credit", "balance", "billing", "usage limit", "余额", "额度", "欠费"]) => {
            Advice::CheckAccount
        }
        Some(401) => Advice::ReplaceKey,
        Some(402 | 403) => Advice::CheckAccount,
        Some(407) => Advice::CheckNetwork,
        Some(408 | 429 | 500..) => Advice::TryLater,
        Some(_) => Advice::OtherModel,
        // Copilot's token is exchanged before any model is asked.
        None if says(&["log in", "login", "401", "unauthorized"]) => Advice::ReplaceKey,
        None if says(&["connect", "timed out", "timeout", "certificate", "socket", "fetch"]) => {
            Advice::CheckNetwork
        }
        None => Advice::OtherModel,
    };
    let words = quote(&without_json(error).unwrap_or_else(|| error.to_owned()));
    let cause = if status.is_some() {
        text!("test.refused", words = words)
    } else {
        text!("test.fermi_says", words = words)
    };
    Failure { cause, advice }
}

/// With no `provider`, Fermi never got as far as asking one.
pub(super) fn silent(provider: Option<&Provider>, patience: Duration) -> Failure {
    let seconds = patience.as_secs();
    match provider {
        Some(provider) => Failure {
            cause: text!("test.silent", name = provider.name, seconds = seconds),
            // A local server that is not running refuses at once. This one is too slow with this model.
            advice: if provider.access == Access::Local { Advice::OtherModel } else { Advice::CheckNetwork },
        },
        None => Failure { cause: text!("test.never_started", seconds = seconds), advice: Advice::Reinstall },
    }
}

/// `errors` is the end of Fermi's standard error.
pub(super) fn stopped(errors: &str) -> Failure {
    let fatal = errors.lines().find_map(|line| Some(line.split_once("fatal:")?.1));
    let cause = match fatal.or(errors.lines().last()) {
        Some(line) => text!("test.stopped", words = quote(line)),
        None => text!("test.stopped_silently"),
    };
    Failure { cause, advice: Advice::Reinstall }
}

pub(super) fn no_provider() -> Failure {
    Failure { cause: text!("test.no_provider"), advice: Advice::Reinstall }
}

pub(super) fn other_model(wanted: &Model, used: &Value) -> Failure {
    let cause = match used.as_str() {
        Some(used) => text!("test.other_model", wanted = wanted.name, used = used),
        None => text!("test.unknown_model", wanted = wanted.name),
    };
    Failure { cause, advice: Advice::OtherModel }
}

pub(super) fn no_text() -> Failure {
    Failure { cause: text!("test.no_text"), advice: Advice::OtherModel }
}

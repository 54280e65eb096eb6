//! Having the installed Fermi answer one message, in a home of its own.

mod cause;
mod home;
mod session;

use std::time::{Duration, Instant};

use base::{Result, Text, bail, clock, error, text};
use fermi::Report;
use fermi::providers::{Access, Model};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

pub use cause::{Advice, Failure};
use home::TemporaryHome;
use session::Session;

const MESSAGE: &str =
    "This is a test of the connection. Reply with one short, friendly sentence, and use no tools.";
const PATIENCE: Duration = Duration::from_secs(60);
/// A local server may have to load the model, and then read Fermi's long prompt without a GPU.
const LOCAL_PATIENCE: Duration = Duration::from_secs(300);
/// How often the log is searched for retries, of which no event tells.
const RETRY_WATCH: Duration = Duration::from_secs(1);
const LONGEST_ANSWER: usize = 600;

/// What came of one test message.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct TestResult {
    /// As `provider:key`.
    pub model: String,
    pub label: String,
    /// Unix milliseconds.
    pub time: u64,
    pub milliseconds: u64,
    pub reply: Reply,
}

/// Fermi's answer, or why there was none.
#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Answer(String),
    Failure(Failure),
}

impl TestResult {
    /// The result in one sentence.
    pub fn headline(&self) -> Text {
        match self.reply {
            Reply::Answer(_) => {
                let seconds = format!("{:.1}", self.milliseconds as f64 / 1000.0);
                text!("verdict.answered", model = self.label, seconds = seconds)
            }
            Reply::Failure(_) => text!("verdict.failed", model = self.label),
        }
    }
}

/// Fails only if the message could not be sent at all. `patience` replaces the usual wait.
pub async fn send(report: &Report, model: &Model, patience: Option<Duration>) -> Result<TestResult> {
    let installed = report.installed.as_ref().ok_or_else(|| error!("error.not_installed"))?;
    let provider = report.providers.named(&model.provider)?;
    if !provider.has_credential {
        bail!("error.model_unusable", name = model.name);
    }
    let patience =
        patience.unwrap_or(if provider.access == Access::Local { LOCAL_PATIENCE } else { PATIENCE });
    let (began, home) = (Instant::now(), TemporaryHome::new(report, provider, model)?);
    let mut session = Session::start(&home.program(&installed.program))?;
    let reply = tokio::time::timeout(patience, converse(&mut session, model)).await;
    let milliseconds = began.elapsed().as_millis() as u64;
    let has_started = session.has_requested();
    session.end().await;

    let reply = match reply
        .unwrap_or_else(|_| Err(cause::silent(Some(provider).filter(|_| has_started), patience)))
    {
        Ok(answer) => Reply::Answer(report.redactor.prose(&answer).chars().take(LONGEST_ANSWER).collect()),
        Err(failure) => {
            let failure = failure.for_provider(provider);
            Reply::Failure(Failure { cause: report.redactor.message(&failure.cause), ..failure })
        }
    };
    Ok(TestResult {
        model: model.name.clone(),
        label: model.label.clone(),
        time: clock::now(),
        milliseconds,
        reply,
    })
}

async fn converse(session: &mut Session, model: &Model) -> std::result::Result<String, Failure> {
    let (mut has_asked, mut has_ended) = (false, false);
    let (mut watch, mut last_request) = (tokio::time::interval(RETRY_WATCH), 0);
    loop {
        let message = tokio::select! {
            message = session.next() => message,
            _ = watch.tick(), if has_asked && !has_ended => {
                session.request("session.getProjectedLog", Value::Null).await;
                continue;
            }
        };
        let Some(message) = message else { return Err(cause::stopped(&session.last_words().await)) };
        let (params, log) = (&message["params"], &message["result"]["entries"]);
        match message["method"].as_str().unwrap_or_default() {
            "needs_init" => return Err(cause::no_provider()),
            "server.crashed" => return Err(cause::stopped(&session.last_words().await)),
            "ready" if !is_on(params, model) => {
                return Err(cause::other_model(model, &params["modelConfigName"]));
            }
            "ready" if !has_asked => {
                has_asked = true;
                watch.reset();
                session.request("session.submitTurn", json!({ "input": MESSAGE })).await;
            }
            "turn.ended" if params["status"] == "error" => {
                return Err(cause::of_service(params["error"].as_str().unwrap_or_default()));
            }
            "turn.ended" => {
                has_ended = true;
                last_request = session.request("session.getProjectedLog", Value::Null).await;
            }
            _ if has_ended && message["id"] == last_request => {
                // Fermi may take on the name of a model that it then fails to build.
                if session.last_words().await.contains("failed to restore model") {
                    return Err(cause::other_model(model, &Value::Null));
                }
                return answer_in(log).ok_or_else(cause::no_text);
            }
            _ if has_ended => {}
            // Fermi would go on retrying for minutes.
            _ => {
                if let Some(retry) =
                    entries(log).filter(|entry| entry["meta"]["statusType"] == "retry_attempt").nth(1)
                {
                    let words = retry["text"].as_str().unwrap_or_default();
                    return Err(cause::of_service(words.split_once(": ").map_or(words, |(_, own)| own)));
                }
            }
        }
    }
}

/// A model that Fermi does not list goes by a name that it makes up.
fn is_on(ready: &Value, model: &Model) -> bool {
    let name = ready["modelConfigName"].as_str().unwrap_or_default();
    name == model.name || (name.starts_with("runtime-") && ready["modelProvider"] == model.provider)
}

fn entries(log: &Value) -> impl Iterator<Item = &Value> {
    log.as_array().into_iter().flatten()
}

fn answer_in(log: &Value) -> Option<String> {
    let said =
        entries(log).filter(|entry| entry["kind"] == "assistant").filter_map(|entry| entry["text"].as_str());
    Some(said.collect::<Vec<_>>().join("\n").trim().to_owned()).filter(|answer| !answer.is_empty())
}

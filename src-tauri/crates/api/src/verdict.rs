//! How far it is known that Fermi works here, in the words of both Overview and `inspect`.

use base::{Language, Text, text};
use fermi::providers::Model;
use fermi::report::Startup;
use fermi::{Report, ShellState};
use serde::Serialize;
use services::providers::check::{KeyCheck, KeyVerdict};
use services::test_message::{Advice, Failure, Reply, TestResult};
use ts_rs::TS;

use crate::App;

/// The first thing that stands between the user and an answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// It depends on the login shell, which has not answered yet.
    Checking,
    NeedsSetup,
    WillNotStart,
    NotInstalled,
    KeyRejected,
    Untested,
    Failed,
    Answered,
}

/// Only what has been read off the files, or checked.
#[derive(Serialize, TS)]
#[ts(rename = "FermiVerdict")]
pub struct Verdict {
    pub stage: Stage,
    pub headline: Text,
    pub detail: Text,
    /// Whatever the stage, once the shell has said where programs are.
    pub needs_install: bool,
    /// The last test of the model in use, with the key in use.
    pub test: Option<TestResult>,
    /// A doubt about the key that the test neither lays to rest nor repeats.
    pub key_check: Option<KeyCheck>,
    /// One to try in the place of a model that was refused.
    pub next_model: Option<Model>,
}

impl Verdict {
    /// Of `report`, with the results that `app` has kept.
    pub fn of(app: &App, report: &Report) -> Self {
        let checks = app.checks.read();
        let model = report.in_use.model.as_ref().filter(|_| report.startup == Startup::Ready);
        let provider = model.and_then(|model| report.providers.get(&model.provider));
        let test =
            model.and_then(|model| checks.of_model(report, model)).filter(|_| report.installed.is_some());
        let key_check = provider.and_then(|provider| checks.of_key(report, provider));
        let is_rejected = key_check.is_some_and(|check| check.verdict == KeyVerdict::Rejected);
        let is_shell_known = report.snapshot.shell.state != ShellState::Checking;

        let stage = match (report.startup, test.map(|test| &test.reply)) {
            (Startup::Setup, _) => Stage::NeedsSetup,
            (Startup::Crash, _) => Stage::WillNotStart,
            (Startup::Checking, _) => Stage::Checking,
            _ if report.installed.is_none() && is_shell_known => Stage::NotInstalled,
            _ if report.installed.is_none() => Stage::Checking,
            _ if is_rejected => Stage::KeyRejected,
            (_, Some(Reply::Answer(_))) => Stage::Answered,
            (_, Some(Reply::Failure(_))) => Stage::Failed,
            (_, None) => Stage::Untested,
        };
        let failure = test.and_then(|test| match &test.reply {
            Reply::Failure(failure) => Some(failure),
            Reply::Answer(_) => None,
        });
        let is_refused = !is_rejected && failure.is_some_and(|failure| failure.advice == Advice::OtherModel);
        // An answer counts as a check, so any other verdict came after it.
        let is_news = |check: &&KeyCheck| match check.verdict {
            KeyVerdict::Works => false,
            KeyVerdict::Rejected => !failure.is_some_and(Failure::blames_credential),
            KeyVerdict::Limited => true,
            KeyVerdict::Unreachable | KeyVerdict::Unknown => test.is_none(),
        };
        let candidates = provider
            .filter(|_| is_refused)
            .into_iter()
            .flat_map(|own| own.recommended().into_iter().chain(own.choices()));
        let mut untried = candidates.filter(|other| {
            !matches!(checks.of_model(report, other), Some(TestResult { reply: Reply::Failure(_), .. }))
        });
        Self {
            stage,
            headline: headline(stage, test),
            detail: detail(stage, report, app.language()),
            needs_install: report.installed.is_none() && is_shell_known,
            test: test.filter(|_| !is_rejected || failure.is_some()).cloned(),
            key_check: key_check.filter(is_news).cloned(),
            next_model: untried.next().cloned(),
        }
    }
}

/// Fermi takes a settings file that it cannot read for none, and its set-up then writes a new one.
pub(crate) fn would_replace_settings(report: &Report) -> bool {
    report.startup == Startup::Setup && report.settings.global().fault.is_some()
}

fn headline(stage: Stage, test: Option<&TestResult>) -> Text {
    match (stage, test) {
        (Stage::Checking, _) => text!("verdict.checking"),
        (Stage::NeedsSetup, _) => text!("verdict.needs_setup"),
        (Stage::WillNotStart, _) => text!("verdict.will_not_start"),
        (Stage::NotInstalled, _) => text!("verdict.not_installed"),
        (Stage::KeyRejected, _) => text!("verdict.key_rejected"),
        (Stage::Answered | Stage::Failed, Some(test)) => test.headline(),
        _ => text!("verdict.untested"),
    }
}

fn detail(stage: Stage, report: &Report, language: Language) -> Text {
    let model = report.in_use.model.as_ref();
    match (stage, report.obstacle(), model) {
        (Stage::NeedsSetup, ..) if would_replace_settings(report) => {
            text!("verdict.broken_settings")
        }
        (Stage::NeedsSetup, ..) => text!("verdict.no_provider"),
        (Stage::WillNotStart, Some(obstacle), _) => obstacle.message.clone(),
        (Stage::Checking, ..) | (.., None) => text!("verdict.asking_shell"),
        (.., Some(model)) => {
            let provider = report
                .providers
                .get(&model.provider)
                .map_or_else(|| model.provider.clone(), |own| own.name_in(language));
            let project = report.snapshot.layout.project.as_deref().and_then(|folder| folder.file_name());
            match project.map(|name| name.to_string_lossy()) {
                _ if stage == Stage::NotInstalled => {
                    text!("verdict.will_use", model = model.label, provider = provider)
                }
                Some(project) => {
                    text!("verdict.uses_here", model = model.label, provider = provider, project = project)
                }
                None => text!("verdict.uses", model = model.label, provider = provider),
            }
        }
    }
}

pub use crate::sandbox::*;
use api::inspection;
use base::Result;
use changes::{Change, Config, Consent, Draft, Outcome, repair};
use fermi::found::Found;
use fermi::report::Startup;
use fermi::{Layout, Report, Shell, ShellState, Snapshot};
use serde_json::{Value, json};

/// A change as the window sends it.
macro_rules! change {
    ($of:literal, $do:literal $(, $($fields:tt)+)?) => {
        serde_json::from_value::<changes::Change>(serde_json::json!({ "of": $of, "do": $do $(, $($fields)+)? })).unwrap()
    };
}

pub fn set(layer: &str, key: &str, value: impl Into<Value>) -> Change {
    change!("setting", "set", "layer": layer, "key": key, "value": value.into())
}

pub fn unset(layer: &str, key: &str) -> Change {
    change!("setting", "unset", "layer": layer, "key": key)
}

/// A draft that is never committed.
pub fn draft_of(report: &std::sync::Arc<Report>) -> Draft {
    Draft::new(report.clone(), &report.snapshot.layout.home.join(".local/trash"))
}

/// A kill between two of the draft's steps must leave Fermi able to start, where `snapshot` was taken.
#[track_caller]
pub fn assert_starts_after_each_step(snapshot: &Snapshot, draft: &Draft) {
    assert!(draft.steps().len() > 1, "there is no moment between steps");
    for done in 0..=draft.steps().len() {
        let disk = snapshot.disk.with(&draft.steps()[..done]);
        let startup = Report::resolve(Snapshot { disk, ..snapshot.clone() }).startup;
        assert_eq!(startup, Startup::Ready, "after {done} steps");
    }
}

/// The text of a `hook.json` that works, unless `fields` spoil it.
pub fn hook_text(fields: Value) -> String {
    with_fields(json!({ "event": "PreToolUse", "type": "command", "command": "sh" }), fields).to_string()
}

/// Runs `action`, and again with a yes if it asks.
pub fn agreeing(mut action: impl FnMut(&Consent) -> Result<Outcome>) -> Result<Outcome> {
    let first = action(&Consent::default())?;
    if first.entry.is_some() {
        Ok(first)
    } else {
        action(&Consent { question: Some(first.question), ..Consent::default() })
    }
}

pub fn apply(config: &Config, change: &Change) -> Result<Outcome> {
    agreeing(|consent| config.apply(consent, |draft| change.plan(draft)))
}

pub fn undo(config: &Config, entry: &str) -> Result<Outcome> {
    agreeing(|consent| {
        config.apply(consent, |draft| {
            changes::history::undo::undo(draft, &config.history, &config.history.entry(entry)?)
        })
    })
}

impl Sandbox {
    pub fn config(&self) -> Config {
        let layout = Layout::new(&self.home, Some(&self.project)).unwrap();
        Config::open(layout, Shell::new(self.env.clone(), ShellState::Known), &self.home.join(".local"))
    }

    pub fn report(&self) -> std::sync::Arc<Report> {
        self.config().report()
    }

    pub fn effective(&self) -> Value {
        inspection::effective(&self.report())
    }

    #[track_caller]
    pub fn apply(&self, change: Change) -> Outcome {
        apply(&self.config(), &change).unwrap()
    }

    /// The code of the error, after checking that nothing was written.
    #[track_caller]
    pub fn refuses(&self, change: Change) -> String {
        let before = self.fermi_files();
        let error = apply(&self.config(), &change).err().expect("a refusal");
        assert!(before == self.fermi_files());
        error.code().trim_start_matches("error.").to_owned()
    }

    /// What a user who has changed the project's files before would be asked about.
    pub fn cautions(&self, change: Change) -> Vec<String> {
        let consent =
            Consent { dry_run: true, shared_projects: vec![self.project.clone()], ..Consent::default() };
        let outcome = self.config().apply(&consent, |draft| change.plan(draft)).unwrap();
        outcome.cautions.into_iter().map(|caution| caution.key).collect()
    }

    pub fn problems(&self) -> Vec<String> {
        self.report().problems.iter().map(|problem| problem.code().to_owned()).collect()
    }

    #[track_caller]
    pub fn repair(&self, code: &str) {
        let config = self.config();
        let problem = config.report().problems.iter().find(|problem| problem.code() == code).cloned();
        let problem = problem.unwrap_or_else(|| panic!("no {code} among {:?}", self.problems()));
        agreeing(|consent| config.apply(consent, |draft| repair::one(draft, &config.history, &problem)))
            .unwrap();
    }

    pub fn fix(&self) -> Outcome {
        agreeing(|consent| self.config().apply(consent, |draft| repair::all(draft, &[]))).unwrap()
    }

    pub fn undo(&self) -> Outcome {
        let config = self.config();
        agreeing(|consent| {
            config.apply(consent, |draft| changes::history::undo::latest(draft, &config.history))
        })
        .unwrap()
    }
}

/// The id by which the window knows the thing called `name`.
pub fn id_of<T>(all: &[Found<T>], name: &str) -> String {
    all.iter().rfind(|found| found.name == name).unwrap().file.id.clone()
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

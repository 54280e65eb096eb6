//! What a project's own files need, and this user does not have yet.

mod programs;
mod providers;
mod tokens;
mod ways;

use std::collections::HashMap;
use std::path::Path;

use base::Text;
use serde::Serialize;
use ts_rs::TS;

use crate::problem::Problem;
use crate::providers::Provider;
use crate::{Report, ShellState};
pub use tokens::is_only_for_servers;
pub use ways::{add_ways, is_asked_for};

/// One thing that the user must set, connect or install.
#[derive(Serialize, TS)]
pub struct Need {
    /// The variable, the provider's id or the program.
    pub name: String,
    pub title: Text,
    /// What uses it.
    pub details: Vec<Text>,
    pub supply: Supply,
    pub stops_fermi: bool,
    /// The ids of the problems that say the same.
    pub problems: Vec<String>,
}

/// How a need is met.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Supply {
    /// With no field, it is one that a project must not talk the user into setting.
    Variable {
        has_field: bool,
    },
    /// `custom` begins the form of one that Fermi does not know, under the project's id for it.
    Provider {
        custom: Option<Box<Provider>>,
    },
    Program {
        url: Option<String>,
    },
}

impl Need {
    fn new(name: &str, title: Text, supply: Supply) -> Self {
        Self {
            name: name.to_owned(),
            title,
            supply,
            details: Vec::new(),
            stops_fermi: false,
            problems: Vec::new(),
        }
    }

    fn stands_for(&mut self, problem: &Problem) {
        self.stops_fermi |= problem.stops_fermi;
        self.problems.push(problem.id.clone());
    }
}

/// A report's problems, by file and subject.
#[derive(Default)]
struct Known<'a>(HashMap<(&'a Path, &'a str), Vec<&'a Problem>>);

impl<'a> Known<'a> {
    fn of(report: &'a Report) -> Self {
        let mut known = HashMap::<_, Vec<_>>::new();
        for problem in report.problems.iter().chain(&report.doubts) {
            let subject = problem.subject.as_deref().unwrap_or_default();
            known.entry((problem.file.as_path(), subject)).or_default().push(problem);
        }
        Self(known)
    }

    fn about<'b>(&'b self, file: &'b Path, subject: &'b str) -> impl Iterator<Item = &'b Problem> {
        let known: &HashMap<(&Path, &str), Vec<&Problem>> = &self.0;
        known.get(&(file, subject)).into_iter().flatten().copied()
    }
}

/// Nothing until the login shell has answered, since it may bring any of them.
pub fn of_project(report: &Report) -> Vec<Need> {
    if report.snapshot.shell.state == ShellState::Known { missing(report) } else { Vec::new() }
}

/// What will be needed unless the login shell, which has not answered yet, brings it.
pub fn in_doubt(report: &Report) -> Vec<Need> {
    if report.snapshot.shell.state == ShellState::Checking { missing(report) } else { Vec::new() }
}

fn missing(report: &Report) -> Vec<Need> {
    if report.snapshot.layout.project.is_none() {
        return Vec::new();
    }
    let known = Known::of(report);
    let mut needs = providers::missing(report, &known);
    needs.extend(tokens::missing(report, &known));
    needs.extend(programs::missing(report, &known));
    for need in &mut needs {
        for words in need.details.iter_mut().chain([&mut need.title]) {
            *words = report.redactor.message(words);
        }
    }
    // A name is handed back as it is, so one that is itself a secret cannot be shown.
    needs.retain(|need| report.redactor.text(&need.name) == need.name);
    needs
}

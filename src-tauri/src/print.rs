//! What the command line prints. The core has taken the secrets out of all that it hands over.

use std::io::{BufWriter, Stdout, Write};
use std::process::ExitCode;

use api::verdict::{Stage, Verdict};
use api::{Folders, Preferences, inspection, pages};
use base::{Error, Language, Text, text};
use changes::diff::LineKind;
use changes::{Outcome, Status};
use fermi::compare::listing::Listing;
use fermi::models::Source;
use fermi::needs::{self, Supply};
use fermi::problem::Severity;
use fermi::settings::words;
use fermi::{Report, capabilities, compare};
use services::test_message::{Reply, TestResult};

pub struct Printer {
    language: Language,
    out: BufWriter<Stdout>,
}

pub fn failure(error: &Error) -> ExitCode {
    let preferences = Folders::of_user().map(|folders| Preferences::load(&folders.data)).unwrap_or_default();
    Printer::new(preferences.language()).warning(&text!("cli.error", message = error.message));
    ExitCode::FAILURE
}

/// A project's files must not be able to send escape sequences to the terminal.
fn inert(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}

impl Printer {
    pub fn new(language: Language) -> Self {
        Self { language, out: BufWriter::new(std::io::stdout()) }
    }

    fn words(&self, text: &Text) -> String {
        text.render(self.language)
    }

    /// A reader that has gone, as `head` does, is not an error.
    fn raw(&mut self, line: &str) {
        writeln!(self.out, "{}", inert(line)).ok();
    }

    pub fn line(&mut self, lead: &str, text: &Text) {
        let words = self.words(text);
        self.raw(&format!("{lead}{words}"));
    }

    pub fn nested(&mut self, lines: &[(Text, Vec<Text>)]) {
        for (line, details) in lines {
            self.line("", line);
            for detail in details {
                self.line("  ", detail);
            }
        }
    }

    pub fn warning(&self, text: &Text) {
        eprintln!("{}", inert(&self.words(text)));
    }

    pub fn outcome(&mut self, outcome: &Outcome) {
        match outcome.status {
            Status::Unchanged => {
                self.line("", &text!("word.nothing_to_change"));
                for caution in &outcome.cautions {
                    self.line("  ", caution);
                }
                return;
            }
            Status::Saved => self.line("", &outcome.summary),
            Status::Proposed => self.line("", &text!("cli.dry_run", change = outcome.summary)),
        }
        for remark in outcome.results.iter().chain(&outcome.cautions).chain(&outcome.notes) {
            self.line("  ", remark);
        }
        for found in &outcome.unportable {
            self.line("  ", &found.words);
            if let Some(portable) = &found.portable {
                self.raw(&format!("    {} {portable}", self.words(&text!("team.portable"))));
            }
        }
        for diff in &outcome.diffs {
            let remark = diff.remark.as_ref().map(|remark| format!(" ({})", self.words(remark)));
            self.raw(&format!("--- {0}", diff.path));
            self.raw(&format!("+++ {}{}", diff.path, remark.unwrap_or_default()));
            for line in &diff.lines {
                let mark = match line.kind {
                    LineKind::Same => " ",
                    LineKind::Added => "+",
                    LineKind::Removed => "-",
                    LineKind::Gap => "@@",
                };
                self.raw(&format!("{mark}{}", line.text));
            }
        }
        if outcome.status == Status::Saved {
            for file in &outcome.files {
                self.line("  ", &text!("word.saved_to", file = file));
            }
        }
    }

    pub fn report_as_json(&mut self, report: &Report, verdict: &Verdict) {
        let json = inspection::json(report, verdict, self.language);
        writeln!(self.out, "{json:#}").ok();
    }

    /// A settings file that Fermi ignores makes no difference, which is rarely what its author meant.
    pub fn ignored_settings(&self, report: &Report) {
        for (_, file) in report.settings.files.iter().filter(|(_, file)| file.fault.is_some()) {
            self.warning(&text!("cli.settings_ignored", file = file.path));
        }
    }

    pub fn differences_as_json(&mut self, listing: &Listing, report: &Report) {
        writeln!(self.out, "{:#}", pages::compare::as_json(listing, report)).ok();
    }

    pub fn differences(&mut self, listing: &Listing) {
        self.line("", &listing.summary);
        let mut kind = None;
        for row in &listing.rows {
            // A server, a skill and a hook may share a name.
            if kind.replace(row.difference.kind) != Some(row.difference.kind) {
                self.raw("");
                self.line("", &row.difference.kind.heading());
            }
            let [before, after] = row.sides.each_ref().map(|side| &side.words);
            let (name, layer) = (&row.difference.label, row.difference.layer);
            self.line(
                "  ",
                &text!("cli.difference", name = name, before = before, after = after, layer = layer),
            );
            if let Some(alert) = &row.alert {
                self.line("    ! ", alert);
            }
        }
    }

    /// The answer alone goes to standard output.
    pub fn test_result(&mut self, result: &TestResult) -> ExitCode {
        self.warning(&result.headline());
        match &result.reply {
            Reply::Answer(answer) => {
                answer.lines().for_each(|line| self.raw(line));
                ExitCode::SUCCESS
            }
            Reply::Failure(failure) => {
                self.warning(&failure.cause);
                self.warning(&failure.advice.words());
                ExitCode::FAILURE
            }
        }
    }

    fn verdict(&mut self, verdict: &Verdict) {
        self.line("", &verdict.headline);
        self.line("  ", &verdict.detail);
        if let Some(Reply::Failure(failure)) = verdict.test.as_ref().map(|test| &test.reply) {
            self.line("  ", &failure.cause);
        }
        if let Some(check) = &verdict.key_check {
            self.line("  ", &check.verdict.words());
        }
    }

    fn needs(&mut self, report: &Report) {
        for (index, need) in needs::of_project(report).iter().enumerate() {
            if index == 0 {
                self.raw("");
                self.line("", &text!("needs.title"));
            }
            self.line("  ", &need.title);
            need.details.iter().for_each(|detail| self.line("    ", detail));
            match &need.supply {
                Supply::Program { url: Some(url) } => self.raw(&format!("    {url}")),
                Supply::Variable { has_field: false } => {
                    self.line("    ", &text!("needs.not_only_for_server"))
                }
                _ => {}
            }
        }
    }

    pub fn report(&mut self, report: &Report, verdict: &Verdict) {
        self.verdict(verdict);
        if let Some(model) = &report.in_use.model {
            self.line(
                "  ",
                &text!("cli.model", model = model.name, level = words::level(report.in_use.level_sent())),
            );
        }
        if verdict.needs_install && verdict.stage != Stage::NotInstalled {
            self.line("", &text!("verdict.not_installed"));
        }
        self.raw("");
        let rows = compare::rows(report, false);
        let width = rows.iter().map(|row| row.key.len()).max().unwrap_or(0).min(40);
        for row in rows {
            let source = match row.source {
                Source::Layer(layer) => layer.label(),
                Source::Default => text!("source.default"),
                Source::Selection => text!("source.selection"),
                Source::Template => text!("source.template"),
            };
            self.line(
                &format!("{:width$}  ", report.redactor.prose(&row.key)),
                &text!("cli.value_from", value = row.shown, source = source),
            );
        }
        let allowed: Vec<Text> =
            capabilities::of_project(report).into_iter().map(|capability| capability.words).collect();
        if !allowed.is_empty() {
            self.raw("");
            self.nested(&[(text!("overview.powers"), allowed)]);
        }
        self.needs(report);
        for problem in &report.problems {
            let severity = match problem.severity {
                Severity::Error => text!("severity.error"),
                Severity::Warning => text!("severity.warning"),
                Severity::Note => text!("severity.note"),
            };
            let position = problem.position.map(|at| format!(":{}:{}", at.line, at.column));
            let heading = format!(
                "{} [{}] {}{}",
                self.words(&severity),
                problem.code(),
                problem.file.path,
                position.unwrap_or_default()
            );
            self.raw("");
            self.raw(&heading);
            self.line("  ", &problem.message);
            if let Some(repair) = &problem.repair {
                self.line("  ", &text!("cli.repair", repair = repair.label));
            }
        }
    }
}

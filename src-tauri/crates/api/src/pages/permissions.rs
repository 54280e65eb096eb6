//! The Permissions page.

use std::collections::HashSet;

use base::{Result, Text, text};
use fermi::permissions::FoundRule;
use fermi::permissions::rule::{Action, PathAccess, Rule, RuleKind};
use fermi::permissions::sets::RuleSet;
use fermi::{Layer, Report, tools};
use serde::Serialize;
use ts_rs::TS;

use super::in_view::InView;
use crate::Context;

/// As many as the page's `Viewport` starts with.
const FIRST_ROWS: usize = 20;

/// The rules, and what a new one is made from.
#[derive(Serialize, TS)]
pub struct RulesView {
    /// Those in view.
    pub rules: Vec<RuleView>,
    /// How many rules the search finds.
    pub matching: usize,
    pub total: usize,
    /// Of the rows that are in view at first, whose problems stand beside them.
    pub first_ids: Vec<String>,
    pub blank: RuleForm,
}

/// A rule in the list.
#[derive(Serialize, TS)]
pub struct RuleView {
    #[serde(flatten)]
    pub found: FoundRule,
    /// Ends its sentence by saying where it holds.
    pub scope: Text,
    /// What it misses, where its sentence promises more.
    pub reach: Option<Text>,
    /// What it denies can still be run in the background. Saving it again puts that right.
    pub misses_background: bool,
}

/// What a rule is about, as a user thinks of it.
#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RuleSubject {
    Command,
    Tool,
    Folder,
}

/// A rule to be edited: what it is about, and the rule that it would be for each subject.
#[derive(Serialize, TS)]
pub struct RuleForm {
    pub subject: RuleSubject,
    pub command: Rule,
    pub tool: Rule,
    pub folder: Rule,
}

impl RuleForm {
    fn of(rule: &Rule) -> Self {
        let subject = match rule.kind {
            RuleKind::ExternalPath => RuleSubject::Folder,
            _ if rule.pattern.is_empty() => RuleSubject::Tool,
            _ => RuleSubject::Command,
        };
        let names_shell = !rule.pattern.is_empty() && rule.tool.starts_with("bash");
        let shell = if names_shell { rule.tool.clone() } else { "bash".into() };
        let mut rule = Rule { kind: RuleKind::ToolPattern, ..rule.clone() };
        if rule.access == PathAccess::Unknown(String::new()) {
            rule.access = PathAccess::Read;
        }
        Self {
            subject,
            command: Rule { tool: shell, ..rule.clone() },
            tool: Rule { pattern: String::new(), ..rule.clone() },
            folder: Rule { kind: RuleKind::ExternalPath, action: Action::Allow, ..rule },
        }
    }

    fn blank() -> Self {
        let rule = Rule {
            kind: RuleKind::ToolPattern,
            action: Action::Allow,
            tool: String::new(),
            pattern: String::new(),
            access: PathAccess::Read,
            path: String::new(),
        };
        Self { subject: RuleSubject::Command, ..Self::of(&rule) }
    }
}

fn reach(report: &Report, found: &FoundRule) -> Option<Text> {
    let has_it = |name: &str| found.rule.tool.starts_with(&tools::server_prefix(name));
    match tools::server_of(&found.rule.tool) {
        Some(server) if !report.servers.all.iter().any(|found| has_it(&found.name)) => {
            Some(text!("rule.no_such_server", name = server))
        }
        // What an allow rule covers is said when it is saved, and would only repeat down a long list.
        _ => found.rule.reach().filter(|_| found.rule.action == Action::Deny),
    }
}

/// The rules of each set that a layer has whole.
fn in_sets(report: &Report) -> impl Iterator<Item = (Layer, Rule)> {
    [Layer::Global, Layer::Private, Layer::Project].into_iter().flat_map(move |layer| {
        let whole = RuleSet::ALL.into_iter().filter(move |set| set.is_in(&report.rules, layer));
        whole.flat_map(RuleSet::rules).map(move |rule| (layer, rule))
    })
}

/// Every rule outside a set, whether or not it can match. A denial and its twin for the background are one row.
pub fn rules(Context { app, .. }: Context, view: Option<InView>) -> Result<RulesView> {
    let (report, language) = (app.report(), app.language());
    let all = &report.rules.all;
    let twins = all.iter().filter_map(|found| Some((found.layer, found.rule.background_twin()?)));
    let foldable: Vec<(Layer, Rule)> = twins.chain(in_sets(&report)).collect();
    let foldable: HashSet<(Layer, &Rule)> = foldable.iter().map(|(layer, rule)| (*layer, rule)).collect();
    let (folded, mut listed): (Vec<_>, Vec<_>) =
        all.iter().partition(|found| foldable.contains(&(found.layer, &found.rule)));
    let folded: HashSet<(Layer, &Rule)> = folded.iter().map(|found| (found.layer, &found.rule)).collect();
    let total = listed.len();
    let first_ids = listed.iter().take(FIRST_ROWS).map(|found| found.id.clone()).collect();

    let [allow, deny] =
        [text!("permissions.allow"), text!("permissions.deny")].map(|verb| verb.render(language));
    let home = report.snapshot.layout.home.to_string_lossy();
    let matching = view.unwrap_or_default().narrow(&mut listed, |FoundRule { rule, sentence, .. }| {
        let verb = if rule.action == Action::Deny { &deny } else { &allow };
        // The window shows the home folder as `~`.
        let short = rule.path.strip_prefix(&*home).map(|rest| format!("~{rest}")).unwrap_or_default();
        [verb, &rule.tool, &rule.pattern, &rule.path, &short, &sentence.render(language)]
            .map(String::as_str)
            .join(" ")
    });
    let row = |found: &FoundRule| RuleView {
        scope: match found.layer {
            Layer::Private => text!("permissions.in.private"),
            Layer::Project => text!("permissions.in.project"),
            _ => text!("permissions.in.global"),
        },
        reach: reach(&report, found),
        misses_background: found
            .rule
            .background_twin()
            .is_some_and(|twin| !folded.contains(&(found.layer, &twin))),
        found: found.clone(),
    };
    Ok(RulesView {
        rules: listed.into_iter().map(row).collect(),
        matching,
        total,
        first_ids,
        blank: RuleForm::blank(),
    })
}

/// A rule, ready to be edited. It is three times a row's size, so the list does not carry it.
pub fn rule_form(_: Context, rule: Rule) -> Result<RuleForm> {
    Ok(RuleForm::of(&rule))
}

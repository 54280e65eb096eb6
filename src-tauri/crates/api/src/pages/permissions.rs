//! The Permissions page.

use base::{Result, Text, text};
use fermi::Layer;
use fermi::agents::template::tool_names;
use fermi::permissions::FoundRule;
use fermi::permissions::rule::{Action, PathAccess, Rule, RuleKind};
use serde::Serialize;
use ts_rs::TS;

use crate::Context;

/// The rules, and what a new one is made from.
#[derive(Serialize, TS)]
pub struct RulesView {
    pub rules: Vec<RuleView>,
    pub blank: RuleForm,
    /// The tools that a rule can name.
    pub tools: Vec<&'static str>,
}

/// A rule in the list.
#[derive(Serialize, TS)]
pub struct RuleView {
    #[serde(flatten)]
    pub found: FoundRule,
    /// Ends its sentence by saying where it holds.
    pub scope: Text,
    pub form: RuleForm,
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

/// Every rule, whether or not it can match.
pub fn rules(Context { app, .. }: Context) -> Result<RulesView> {
    let view = |found: &FoundRule| RuleView {
        scope: match found.layer {
            Layer::Private => text!("permissions.in.private"),
            Layer::Project => text!("permissions.in.project"),
            _ => text!("permissions.in.global"),
        },
        form: RuleForm::of(&found.rule),
        found: found.clone(),
    };
    Ok(RulesView {
        rules: app.report().rules.all.iter().map(view).collect(),
        blank: RuleForm::blank(),
        tools: tool_names().collect(),
    })
}

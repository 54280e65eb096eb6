//! One permission rule: what it says, and whether it can ever match.

use base::spelling::nearest;
use base::{Text, message, text};
use files::jsonc::{plain, tidy, word};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::tools::{self, BACKGROUND_SHELL, SHELL};

const SHELL_TOOLS: [&str; 2] = [SHELL, BACKGROUND_SHELL];
/// Fermi compares the first subcommand of these, and of any other command the program alone.
pub const WITH_SUBCOMMANDS: [&str; 13] = [
    "git", "npm", "npx", "pnpm", "yarn", "docker", "kubectl", "cargo", "go", "pip", "brew", "apt", "apt-get",
];

/// What a rule is about. Fermi takes an unknown kind for a tool's.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RuleKind {
    ToolPattern,
    ExternalPath,
    #[serde(untagged)]
    Unknown(String),
}

/// What Fermi does when a rule matches.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Allow,
    Deny,
    #[serde(untagged)]
    Unknown(String),
}

/// What a rule lets Fermi do in a folder outside the project.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PathAccess {
    Read,
    WriteReversible,
    #[serde(untagged)]
    Unknown(String),
}

/// One entry of a permissions file. Its kind decides which fields count.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Rule {
    pub kind: RuleKind,
    pub action: Action,
    pub tool: String,
    pub pattern: String,
    pub access: PathAccess,
    pub path: String,
}

/// Why a rule can match nothing.
pub struct NeverMatches {
    pub cause: Text,
    /// A field, and the value with which the rule would work.
    pub cure: Option<(&'static str, String)>,
}

impl Rule {
    /// Such as `allow bash git push`. Two rules of one name do the same.
    pub fn name(&self) -> String {
        let entry = self.to_entry();
        let fields =
            ["action", "tool", "pattern", "accessKind", "pathPrefix"].map(|field| plain(&entry[field]));
        fields.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    pub fn read(entry: &Value) -> Self {
        Self {
            kind: word(&entry["type"]),
            action: word(&entry["action"]),
            tool: plain(&entry["tool"]),
            pattern: plain(&entry["pattern"]),
            access: word(&entry["accessKind"]),
            path: plain(&entry["pathPrefix"]),
        }
    }

    /// As a permissions file would hold it.
    pub fn to_entry(&self) -> Value {
        tidy(match self.is_for_path() {
            true => {
                json!({ "type": self.kind, "action": self.action, "accessKind": self.access, "pathPrefix": self.path })
            }
            false => {
                json!({ "type": self.kind, "action": self.action, "tool": self.tool, "pattern": self.pattern })
            }
        })
    }

    pub(crate) fn is_for_path(&self) -> bool {
        self.kind == RuleKind::ExternalPath
    }

    /// The folder or the command that it names, if any.
    pub(super) fn target(&self) -> &str {
        if self.is_for_path() { &self.path } else { &self.pattern }
    }

    /// False for an allow rule that can never match.
    pub fn allows(&self) -> bool {
        self.action == Action::Allow && self.never_matches().is_none()
    }

    pub(crate) fn denies(&self) -> bool {
        self.action == Action::Deny && self.never_matches().is_none()
    }

    /// What it says, in plain words.
    pub fn sentence(&self) -> Text {
        let either = |deny, allow| if self.action == Action::Deny { deny } else { allow };
        let sentence = match self.pattern.strip_suffix(" *") {
            _ if matches!(self.action, Action::Unknown(_)) => {
                let named = self.target();
                let subject = if named.is_empty() { tools::label(&self.tool) } else { Text::verbatim(named) };
                text!("rule.undecided", subject = subject)
            }
            _ if self.is_for_path() => text!(
                if self.access == PathAccess::WriteReversible {
                    message!("rule.write_path")
                } else {
                    message!("rule.read_path")
                },
                folder = self.path
            ),
            _ if self.pattern.is_empty() => {
                text!(
                    either(message!("rule.deny_tool"), message!("rule.allow_tool")),
                    tool = tools::label(&self.tool)
                )
            }
            Some(program) => text!(
                either(message!("rule.deny_program"), message!("rule.allow_program")),
                command = program
            ),
            None => text!(
                either(message!("rule.deny_command"), message!("rule.allow_command")),
                command = self.pattern
            ),
        };
        let is_for_background =
            self.tool == BACKGROUND_SHELL && !self.pattern.is_empty() && !self.is_for_path();
        if is_for_background { text!("rule.in_background", rule = sentence) } else { sentence }
    }

    pub fn never_matches(&self) -> Option<NeverMatches> {
        let never = |cause, cure| Some(NeverMatches { cause, cure });
        if self.is_for_path() {
            let is_absolute = self.path.starts_with('/') || self.path.get(1..2) == Some(":");
            return match self.action {
                Action::Allow if is_absolute => None,
                Action::Allow => never(text!("fault.rule_path"), None),
                _ => never(text!("fault.rule_path_deny"), None),
            };
        }
        if let Action::Unknown(typed) = &self.action {
            return never(
                text!("fault.rule_action"),
                nearest(typed, ["allow", "deny"]).map(|guess| ("action", guess.word.to_owned())),
            );
        }
        if let Some(cause) = tools::fault(&self.tool) {
            return never(cause, tools::meant_by(&self.tool).map(|meant| ("tool", meant.to_owned())));
        }
        if self.pattern.is_empty() {
            return None;
        }
        if !SHELL_TOOLS.contains(&self.tool.as_str()) {
            return never(text!("fault.rule_not_shell", name = self.tool), None);
        }
        // Of these programs, only yarn does anything that is worth denying when it is run alone.
        if self.action == Action::Deny && self.lacks_subcommand() && self.pattern != "yarn" {
            let cure = ("pattern", format!("{} *", self.pattern));
            return never(text!("rule.reach_bare", command = self.pattern), Some(cure));
        }
        match self.comparable_pattern() {
            Some(pattern) if pattern == self.pattern => None,
            Some(pattern) => {
                never(text!("fault.rule_pattern_near", meant = pattern), Some(("pattern", pattern)))
            }
            None => never(text!("fault.rule_pattern"), None),
        }
    }

    /// The pattern is a program that Fermi compares together with its subcommand.
    pub(super) fn lacks_subcommand(&self) -> bool {
        WITH_SUBCOMMANDS.contains(&self.pattern.as_str())
    }

    /// As much of the pattern as Fermi compares.
    fn comparable_pattern(&self) -> Option<String> {
        let mut words = self.pattern.split([' ', ':']).filter(|word| !word.is_empty());
        let program = words
            .next()?
            .rsplit('/')
            .next()
            .filter(|program| !program.is_empty() && !program.contains('*'))?;
        let rest = self.pattern.split_whitespace().skip(1).chain(words).find(|word| !word.starts_with('-'));
        let subcommand = rest
            .filter(|_| WITH_SUBCOMMANDS.contains(&program))
            .map(|word| if word == "*" { word } else { word.trim_end_matches(['*', ':']) });
        let needs_one =
            self.action == Action::Deny && program != "yarn" && WITH_SUBCOMMANDS.contains(&program);
        let subcommand = subcommand.or(needs_one.then_some("*"));
        Some(subcommand.map_or_else(|| program.to_owned(), |subcommand| format!("{program} {subcommand}")))
    }
}

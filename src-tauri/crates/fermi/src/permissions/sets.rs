//! Rules that many people want, each set added and removed as one.

use base::{Text, message, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Rules;
use super::rule::{Action, PathAccess, Rule, RuleKind};
use crate::Layer;
use crate::tools::SHELL;

/// A set is known by its rules alone, so the files hold nothing that Fermi does not read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RuleSet {
    NoPublishing,
    NoDeleting,
    NoSudo,
    NoWeb,
    TestsAndBuilds,
}

impl RuleSet {
    pub const ALL: [Self; 5] =
        [Self::NoPublishing, Self::NoDeleting, Self::NoSudo, Self::NoWeb, Self::TestsAndBuilds];

    pub fn title(self) -> Text {
        text!(match self {
            Self::NoPublishing => message!("ruleset.no_publishing"),
            Self::NoDeleting => message!("ruleset.no_deleting"),
            Self::NoSudo => message!("ruleset.no_sudo"),
            Self::NoWeb => message!("ruleset.no_web"),
            Self::TestsAndBuilds => message!("ruleset.tests_and_builds"),
        })
    }

    pub fn action(self) -> Action {
        if self == Self::TestsAndBuilds { Action::Allow } else { Action::Deny }
    }

    pub fn commands(self) -> &'static [&'static str] {
        match self {
            Self::NoPublishing => {
                &["git push", "npm publish", "pnpm publish", "yarn publish", "cargo publish", "docker push"]
            }
            Self::NoDeleting => &["rm", "rmdir", "unlink", "git rm", "git clean"],
            Self::NoSudo => &["sudo", "su", "doas"],
            Self::NoWeb => &["curl", "wget"],
            // Not `npm run` or `make`: Fermi cannot tell their `build` from their `deploy`.
            Self::TestsAndBuilds => &[
                "npm test",
                "pnpm test",
                "pnpm build",
                "yarn test",
                "yarn build",
                "cargo test",
                "cargo build",
                "go test",
                "go build",
                "pytest",
            ],
        }
    }

    /// The tools that it covers whole.
    pub fn tools(self) -> &'static [&'static str] {
        if self == Self::NoWeb { &["web_search", "web_fetch"] } else { &[] }
    }

    /// Each denied command is followed by its twin for the background.
    pub fn rules(self) -> Vec<Rule> {
        let rule = |tool: &str, pattern: &str| Rule {
            kind: RuleKind::ToolPattern,
            action: self.action(),
            tool: tool.into(),
            pattern: pattern.into(),
            access: PathAccess::Unknown(String::new()),
            path: String::new(),
        };
        let whole = self.tools().iter().map(|tool| rule(tool, ""));
        let commands = self.commands().iter().map(|command| rule(SHELL, command));
        let with_twin = |rule: Rule| [Some(rule.clone()), rule.background_twin()];
        whole.chain(commands).flat_map(with_twin).flatten().collect()
    }

    /// Whether `layer` has every one of its rules.
    pub fn is_in(self, rules: &Rules, layer: Layer) -> bool {
        let is_there =
            |rule: &Rule| rules.all.iter().any(|found| found.layer == layer && found.rule == *rule);
        self.rules().iter().all(is_there)
    }
}

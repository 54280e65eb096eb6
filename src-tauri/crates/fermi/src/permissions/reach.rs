//! What a rule really covers, where that is less or more than its sentence suggests.

use base::{Text, text};

use super::rule::{Action, Rule};
use crate::tools::{BACKGROUND_SHELL, SHELL};

impl Rule {
    /// The rule without which a denied command could still be run in the background.
    pub fn background_twin(&self) -> Option<Self> {
        (self.tool == SHELL && self.denies() && !self.is_for_path())
            .then(|| Self { tool: BACKGROUND_SHELL.into(), ..self.clone() })
    }

    /// What a user should know about a rule that can match.
    pub fn reach(&self) -> Option<Text> {
        match self.action {
            _ if self.is_for_path() || self.pattern.is_empty() || self.never_matches().is_some() => None,
            _ if self.lacks_subcommand() => Some(text!("rule.reach_bare", command = self.pattern)),
            Action::Deny => Some(text!("rule.reach_deny")),
            _ => Some(text!("rule.reach_allow")),
        }
    }
}

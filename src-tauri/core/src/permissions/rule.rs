//! One permission rule: what it says, and whether it can ever match.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::Text;
use crate::agents::template::tool_names;
use crate::files::jsonc::{plain, tidy};
use crate::spelling::nearest;

pub const SHELL_TOOLS: [&str; 2] = ["bash", "bash_background"];
/// Fermi compares the first subcommand of these, and of any other command the program alone.
const WITH_SUBCOMMANDS: [&str; 13] = [
    "git", "npm", "npx", "pnpm", "yarn", "docker", "kubectl", "cargo", "go", "pip", "brew", "apt", "apt-get",
];

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Rule {
    /// `tool_pattern` or `external_path`.
    pub kind: String,
    pub action: String,
    pub tool: String,
    pub pattern: String,
    pub access: String,
    pub path: String,
}

pub struct NeverMatches {
    pub cause: Text,
    /// A field, and the value with which the rule would work.
    pub cure: Option<(&'static str, String)>,
}

impl Rule {
    pub fn read(entry: &Value) -> Self {
        let [kind, action, tool, pattern, access, path] =
            ["type", "action", "tool", "pattern", "accessKind", "pathPrefix"]
                .map(|field| plain(&entry[field]));
        Self { kind, action, tool, pattern, access, path }
    }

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

    pub fn is_for_path(&self) -> bool {
        self.kind == "external_path"
    }

    pub fn allows(&self) -> bool {
        self.action == "allow" && self.never_matches().is_none()
    }

    pub fn denies(&self) -> bool {
        self.action == "deny" && self.never_matches().is_none()
    }

    pub fn sentence(&self) -> Text {
        let verb = if self.action == "deny" { "deny" } else { "allow" };
        match self.pattern.strip_suffix(" *") {
            _ if self.is_for_path() => text!(
                if self.access == "write_reversible" { "rule.write_path" } else { "rule.read_path" },
                folder = self.path
            ),
            _ if self.pattern.is_empty() => text!(format!("rule.{verb}_tool"), tool = self.tool),
            Some(program) => text!(format!("rule.{verb}_program"), command = program),
            None => text!(format!("rule.{verb}_command"), command = self.pattern),
        }
    }

    pub fn never_matches(&self) -> Option<NeverMatches> {
        let never = |cause, cure| Some(NeverMatches { cause, cure });
        if self.is_for_path() {
            let is_absolute = self.path.starts_with('/') || self.path.get(1..2) == Some(":");
            return match self.action.as_str() {
                "allow" if is_absolute => None,
                "allow" => never(text!("fault.rule_path"), None),
                _ => never(text!("fault.rule_path_deny"), None),
            };
        }
        if !["allow", "deny"].contains(&self.action.as_str()) {
            return never(
                text!("fault.rule_action"),
                nearest(&self.action, ["allow", "deny"]).map(|guess| ("action", guess.word.to_owned())),
            );
        }
        if self.tool.is_empty() || self.tool.contains([' ', '*', '(']) {
            return never(text!("fault.rule_tool", name = self.tool), None);
        }
        let is_known =
            SHELL_TOOLS.contains(&self.tool.as_str()) || tool_names().any(|known| known == self.tool);
        if let Some(guess) =
            (!is_known).then(|| nearest(&self.tool, tool_names())).flatten().filter(|guess| guess.certain)
        {
            return never(text!("fault.rule_tool", name = self.tool), Some(("tool", guess.word.to_owned())));
        }
        if self.pattern.is_empty() {
            return None;
        }
        if !SHELL_TOOLS.contains(&self.tool.as_str()) {
            return never(text!("fault.rule_not_shell", name = self.tool), None);
        }
        match self.comparable_pattern() {
            Some(pattern) if pattern == self.pattern => None,
            Some(pattern) => {
                never(text!("fault.rule_pattern_near", meant = pattern), Some(("pattern", pattern)))
            }
            None => never(text!("fault.rule_pattern"), None),
        }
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
        Some(subcommand.map_or_else(|| program.to_owned(), |subcommand| format!("{program} {subcommand}")))
    }
}

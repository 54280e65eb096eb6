//! One of Claude Code's rules, and Fermi's nearest.

use base::{Text, text};
use fermi::permissions::rule::{Action, PathAccess, Rule, RuleKind};
use fermi::tools::SHELL;

use super::shell::{Command, Fit};
use crate::claude_settings::fermi_tools;

const READERS: [&str; 4] = ["Read", "LS", "Glob", "Grep"];
const WRITERS: [&str; 3] = ["Edit", "MultiEdit", "Write"];
/// Programs to which Claude Code applies its rules about files.
const ON_FILES: [&str; 12] =
    ["cat", "head", "tail", "sed", "awk", "grep", "rg", "less", "tee", "cp", "mv", "rm"];

/// Such as `Bash(git push:*)`.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub tool: &'a str,
    /// With none, every use of the tool.
    pub specifier: Option<&'a str>,
}

fn tool_rule(action: &Action, tool: &str, pattern: &str) -> Rule {
    let rule = Rule {
        kind: RuleKind::ToolPattern,
        action: action.clone(),
        tool: tool.into(),
        pattern: pattern.into(),
        access: PathAccess::Read,
        path: String::new(),
    };
    // As it will be read back, so that it is known to be there.
    Rule::read(&rule.to_entry())
}

impl<'a> Entry<'a> {
    pub(super) fn read(text: &'a str) -> Option<Self> {
        let Some((tool, rest)) = text.trim().split_once('(') else {
            return Some(Self { tool: text.trim(), specifier: None }).filter(|entry| !entry.tool.is_empty());
        };
        let specifier = rest.strip_suffix(')')?.trim();
        let is_all = specifier == "*" || (tool == "WebFetch" && specifier == "domain:*");
        (!specifier.is_empty()).then_some(Self { tool, specifier: (!is_all).then_some(specifier) })
    }

    pub(super) fn reads(&self) -> bool {
        READERS.contains(&self.tool)
    }

    pub(super) fn is_about_files(&self) -> bool {
        self.reads() || WRITERS.contains(&self.tool)
    }

    /// In a rule, `Read` and `Edit` stand for all tools of their kind.
    fn tools(&self) -> Vec<String> {
        let names: &[&str] = match self.tool {
            "Read" => &READERS,
            "Edit" => &["Edit", "Write"],
            _ => &[self.tool],
        };
        names.iter().flat_map(|name| fermi_tools(name)).collect()
    }

    /// Fermi's nearest rules, or why there are none.
    pub(super) fn nearest(&self, action: &Action) -> Result<(Vec<Rule>, Fit), Text> {
        let tools = self.tools();
        let (patterns, fit) = match self.specifier {
            _ if tools.is_empty() && self.tool.starts_with("mcp__") => {
                return Err(text!("guard.whole_server"));
            }
            _ if tools.is_empty() => return Err(text!("guard.no_such_tool", tool = self.tool)),
            None => (vec![String::new()], Fit::Same),
            Some(specifier) if self.tool == "Bash" => {
                Command::read(specifier).patterns().ok_or_else(|| text!("guard.no_pattern"))?
            }
            Some(_) if self.is_about_files() => return Err(text!("guard.no_file_rules")),
            Some(_) if self.tool == "WebFetch" => return Err(text!("guard.no_site_rules")),
            Some(_) => return Err(text!("guard.whole_tool")),
        };
        // A denial gets its twin for the background when it is written.
        let is_own = |tool: &&String| self.tool != "Bash" || *action == Action::Allow || *tool == SHELL;
        let rules = patterns.iter().flat_map(|pattern| {
            tools.iter().filter(is_own).map(move |tool| tool_rule(action, tool, pattern))
        });
        let rules: Vec<Rule> = rules.collect();
        if rules.iter().any(|rule| rule.never_matches().is_some()) {
            return Err(text!("guard.no_pattern"));
        }
        Ok((rules, fit))
    }

    /// Whether `allow` could let through something that this denies or asks about.
    pub(super) fn may_narrow(&self, allow: &Rule) -> bool {
        let is_shell = fermi_tools("Bash").contains(&allow.tool);
        match self.specifier {
            Some(specifier) if self.tool == "Bash" => {
                is_shell && (allow.pattern.is_empty() || Command::read(specifier).may_meet(&allow.pattern))
            }
            Some(_) if self.is_about_files() && is_shell => {
                allow.pattern.is_empty() || ON_FILES.contains(&allow.pattern.as_str())
            }
            // A file that may not be read may not be edited either.
            Some(_) if self.tool == "Read" && allow.tool == "edit_file" => true,
            _ => match self.tool.split_once('*') {
                Some((start, _)) => !start.starts_with("mcp__") || allow.tool.starts_with(start),
                None => {
                    self.tools().contains(&allow.tool) || allow.tool.starts_with(&format!("{}__", self.tool))
                }
            },
        }
    }
}

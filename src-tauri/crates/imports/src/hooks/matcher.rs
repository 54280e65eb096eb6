//! Which of Fermi's tool calls a hook is for.

use base::{Text, text};
use fermi::hooks::events::HookEvent;
use indexmap::IndexSet;
use regex::Regex;
use serde_json::Value;

use crate::claude_settings::fermi_tools;

/// The names against which a regular expression is tried.
const CLAUDE_TOOLS: [&str; 16] = [
    "Bash",
    "BashOutput",
    "KillShell",
    "Read",
    "LS",
    "Glob",
    "Grep",
    "Write",
    "Edit",
    "MultiEdit",
    "WebFetch",
    "WebSearch",
    "Agent",
    "Task",
    "Skill",
    "AskUserQuestion",
];

#[derive(Default)]
pub(super) struct Matcher<'a> {
    /// With none, Fermi starts the script for every tool, and `pattern` decides.
    pub tool_names: Vec<String>,
    /// Claude Code's matcher, which the script applies.
    pub pattern: Option<&'a str>,
    /// What a command must look like.
    pub condition: Option<&'a str>,
    pub notes: Vec<Text>,
}

impl<'a> Matcher<'a> {
    pub(super) fn read(event: &HookEvent, matcher: &'a Value, condition: &'a Value) -> Result<Self, Text> {
        let text_of = |value: &'a Value| match value {
            Value::Null => Ok(None),
            Value::String(text) => Ok(Some(text.trim()).filter(|text| !["", "*", ".*"].contains(text))),
            _ => Err(text!("guard.hook_shape")),
        };
        let (pattern, condition) = (text_of(matcher)?, text_of(condition)?);
        let mut matcher = match pattern {
            // Claude Code ignores a matcher there.
            _ if event.name == "UserPromptSubmit" => Self::default(),
            None => Self::default(),
            Some(pattern) if event.fields.contains(&"toolName") => Self::for_tools(pattern)?,
            Some(pattern) => return Err(text!("guard.hook_condition", condition = pattern)),
        };
        if let Some(condition) = condition {
            let glob = condition.strip_prefix("Bash(").and_then(|rest| rest.strip_suffix(')'));
            // Only before a tool is used does Fermi say what the command is.
            let glob = glob.filter(|glob| event.name == "PreToolUse" && !glob.contains("Bash("));
            matcher.condition =
                Some(glob.ok_or_else(|| text!("guard.hook_condition", condition = condition))?);
        }
        Ok(matcher)
    }

    fn for_tools(pattern: &'a str) -> Result<Self, Text> {
        let is_list = pattern.chars().all(|c| c.is_ascii_alphanumeric() || "_|, -".contains(c));
        let names: Vec<&str> = if is_list {
            pattern.split(['|', ',']).map(str::trim).filter(|name| !name.is_empty()).collect()
        } else {
            // JavaScript, which applies it, has no flags inside an expression.
            let regex = Regex::new(pattern).ok().filter(|_| !pattern.replace("(?:", "").contains("(?"));
            let regex = regex.ok_or_else(|| text!("guard.hook_condition", condition = pattern))?;
            CLAUDE_TOOLS.into_iter().filter(|name| regex.is_match(name)).collect()
        };
        let tools: IndexSet<String> = names.iter().flat_map(|name| fermi_tools(name)).collect();
        let may_match_servers = !is_list && (pattern.contains("mcp") || pattern.contains("__"));
        if tools.is_empty() && !may_match_servers {
            return Err(text!("guard.no_such_tool", tool = pattern));
        }
        let absent: Vec<&str> = names.iter().copied().filter(|name| fermi_tools(name).is_empty()).collect();
        let mut notes = Vec::new();
        if !absent.is_empty() {
            notes.push(text!("guard.no_such_tool", tool = absent.join(", ")));
        }
        if names.contains(&"WebSearch") {
            notes.push(text!("guard.providers_search"));
        }
        let tool_names = if is_list { tools.into_iter().collect() } else { Vec::new() };
        Ok(Self { tool_names, pattern: Some(pattern), condition: None, notes })
    }
}

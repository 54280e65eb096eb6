//! The moments at which Fermi runs hooks, and what each offers.

use base::clock;
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

/// A moment at which Fermi can run a hook.
#[derive(Clone, Copy, Serialize, TS)]
pub struct HookEvent {
    pub name: &'static str,
    /// What it receives, besides `event` and `timestamp`.
    pub fields: &'static [&'static str],
    /// Its decision counts, and so does `failClosed`.
    pub can_deny: bool,
    /// `SessionStart` fires before hooks are loaded.
    pub fires: bool,
}

const fn event(name: &'static str, fields: &'static [&'static str], can_deny: bool) -> HookEvent {
    HookEvent { name, fields, can_deny, fires: true }
}

/// Every event that Fermi accepts in a hook's file.
pub static EVENTS: [HookEvent; 9] = [
    event("PreToolUse", &["toolName", "toolArgs", "toolCallId"], true),
    event("PostToolUse", &["toolName", "toolCallId", "agentId"], false),
    event("PostToolUseFailure", &["toolName", "toolCallId", "agentId"], false),
    event("UserPromptSubmit", &["userPrompt"], true),
    event("SubagentStart", &["agentId"], false),
    event("SubagentStop", &["agentId"], false),
    event("Stop", &[], false),
    event("SessionEnd", &[], false),
    HookEvent { fires: false, ..event("SessionStart", &[], true) },
];

impl HookEvent {
    pub fn named(name: &str) -> Option<&'static Self> {
        EVENTS.iter().find(|event| event.name == name)
    }

    /// What a hook that is limited to these tools and agents might read on its standard input.
    pub fn sample(&self, tool_names: &[String], agent_ids: &[String]) -> Value {
        let mut sample = json!({ "event": self.name, "timestamp": clock::now() });
        for &field in self.fields {
            sample[field] = match field {
                "toolName" => tool_names.first().map_or("bash", String::as_str).into(),
                "agentId" => agent_ids.first().map_or("main", String::as_str).into(),
                "toolArgs" => sample_arguments(tool_names.first().map_or("bash", String::as_str)),
                "toolCallId" => "call_1".into(),
                _ => "Fix the failing test".into(),
            };
        }
        sample
    }
}

fn sample_arguments(tool: &str) -> Value {
    match tool {
        "read_file" | "list_dir" => json!({ "path": "README.md" }),
        "write_file" => json!({ "path": "README.md", "content": "Hello" }),
        "edit_file" => json!({ "path": "README.md", "edits": [{ "old_str": "Hello", "new_str": "Hi" }] }),
        "glob" | "grep" => json!({ "pattern": "README" }),
        "web_fetch" => json!({ "url": "https://example.com" }),
        _ => json!({ "command": "git status" }),
    }
}

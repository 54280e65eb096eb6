//! What a new agent can start from.

use base::Text;
use fermi::agents::template::{Agent, FEWEST_ROUNDS};
use serde::Serialize;
use ts_rs::TS;

/// Each one's name, its tier, and its tools if it has no tier.
const STARTERS: [(&str, &str, &[&str]); 3] = [
    ("researcher", "read_only", &[]),
    ("test-writer", "reversible", &[]),
    ("docs-writer", "", &["read_file", "list_dir", "glob", "grep", "write_file", "edit_file"]),
];

/// An agent that works as it stands. Its texts are filled in in the user's language.
#[derive(Serialize, TS)]
pub struct AgentStarter {
    pub title: Text,
    pub description: Text,
    pub prompt: Text,
    pub agent: Agent,
}

/// An agent that can change nothing.
pub fn blank_agent() -> Agent {
    Agent {
        tool_tier: "read_only".into(),
        mcp_tools: "none".into(),
        max_tool_rounds: FEWEST_ROUNDS,
        ..Agent::default()
    }
}

/// All of them, in the order in which they are offered.
pub fn starters() -> Vec<AgentStarter> {
    let starter = |(name, tier, tools): (&str, &str, &[&str])| {
        let words = |part| Text::or_verbatim(&["starter.", &name.replace('-', "_"), part], name);
        AgentStarter {
            title: words(""),
            description: words(".description"),
            prompt: words(".prompt"),
            agent: Agent {
                name: name.into(),
                tool_tier: tier.into(),
                tools: tools.iter().map(|&tool| tool.into()).collect(),
                ..blank_agent()
            },
        }
    };
    STARTERS.map(starter).into()
}

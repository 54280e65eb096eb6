//! A rule or matcher that follows a server or agent to its new name guards as much as it did.

use std::collections::HashSet;

use crate::found::Found;
use crate::hooks::Hook;
use crate::namesakes::Entry;
use crate::permissions::rule::Rule;
use crate::tools::server_prefix;
use crate::{Layer, Report};

/// The old and the new name of the server or agent that a change renames.
#[derive(Default)]
pub struct Renames {
    server: Option<[String; 2]>,
    agent: Option<[String; 2]>,
}

fn names<T: Entry>(all: &[Found<T>]) -> HashSet<(Layer, &str)> {
    let definitions = all.iter().filter(|found| !T::is_marker(found));
    definitions.map(|found| (found.layer, found.name.as_str())).collect()
}

/// One name is gone from a layer, another is new there, and the rest are as they were.
fn renamed<T: Entry>(before: &[Found<T>], after: &[Found<T>]) -> Option<[String; 2]> {
    let (before, after) = (names(before), names(after));
    let [gone, new]: [Vec<_>; 2] = [before.difference(&after).collect(), after.difference(&before).collect()];
    match (&gone[..], &new[..]) {
        ([(from, old)], [(to, new)]) if from == to => Some([old, new].map(|name| (*name).to_owned())),
        _ => None,
    }
}

impl Renames {
    /// Read off the reports, so that undoing a rename counts as one too.
    pub fn between(before: &Report, after: &Report) -> Self {
        Self {
            server: renamed(&before.servers.all, &after.servers.all),
            agent: renamed(&before.agents.all, &after.agents.all),
        }
    }

    fn tool(&self, name: &str) -> String {
        let follow =
            |[old, new]: &[String; 2]| Some(server_prefix(new) + name.strip_prefix(&server_prefix(old))?);
        self.server.as_ref().and_then(follow).unwrap_or_else(|| name.to_owned())
    }

    fn agent(&self, name: &str) -> String {
        self.agent.as_ref().filter(|[old, _]| old == name).map_or(name, |[_, new]| new).to_owned()
    }

    pub(super) fn rule(&self, rule: &Rule) -> Rule {
        Rule { tool: self.tool(&rule.tool), ..rule.clone() }
    }

    pub(super) fn hook(&self, hook: &Hook) -> Hook {
        Hook {
            tool_names: hook.tool_names.iter().map(|name| self.tool(name)).collect(),
            agent_ids: hook.agent_ids.iter().map(|name| self.agent(name)).collect(),
            ..hook.clone()
        }
    }
}

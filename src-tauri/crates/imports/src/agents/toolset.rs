//! The tools that an agent had, as the nearest that Fermi can give it.

use base::text;
use fermi::agents::template::tool_names;
use fermi::tools::{BACKGROUND_SHELL, SHELL};
use indexmap::IndexSet;

use crate::item::Item;
use crate::markdown::{Document, listed, quoted};
use crate::tool_names::in_fermi;

/// Fermi takes these from every sub-agent.
const MAIN_AGENTS_ALONE: [&str; 3] = [BACKGROUND_SHELL, "bash_output", "kill_shell"];

/// With `None`, all that there are.
pub(super) struct Toolset {
    tools: Option<IndexSet<&'static str>>,
    servers: Option<IndexSet<String>>,
}

/// One entry of `tools` or `disallowedTools`.
enum Entry<'a> {
    Everything,
    BuiltIn {
        tools: Vec<&'static str>,
        /// As in `Bash(git *)`.
        is_partial: bool,
    },
    EveryServer,
    Server {
        name: &'a str,
        is_partial: bool,
    },
}

impl<'a> Entry<'a> {
    fn read(written: &'a str) -> Self {
        let (name, limit) = written.split_once('(').unwrap_or((written, "*)"));
        let Some(rest) = name.strip_prefix("mcp__") else {
            let tools =
                in_fermi(name.trim()).iter().copied().filter(|tool| !MAIN_AGENTS_ALONE.contains(tool));
            return match name {
                "*" => Self::Everything,
                _ => {
                    Self::BuiltIn { tools: tools.collect(), is_partial: !["*)", ":*)", ")"].contains(&limit) }
                }
            };
        };
        match rest.split_once("__").unwrap_or((rest, "*")) {
            (name, _) if name.contains('*') => Self::EveryServer,
            (name, tool) => Self::Server { name, is_partial: tool != "*" },
        }
    }
}

impl Toolset {
    /// Says in `item` where it is more or less than the agent had.
    pub(super) fn of(document: &Document, item: &mut Item) -> Self {
        let allowed = document.list("tools");
        let is_unlimited = document.field("tools").is_null()
            || allowed.iter().any(|written| matches!(Entry::read(written), Entry::Everything));
        let mut toolset =
            if is_unlimited { Self { tools: None, servers: None } } else { Self::only(&allowed, item) };
        toolset.remove(&document.list("disallowedTools"), item);
        if toolset.tools.as_ref().is_none_or(|tools| tools.contains(SHELL)) {
            item.changes.push(text!("prompt.no_background"));
        }
        let has_none = toolset.tools.as_ref().is_some_and(IndexSet::is_empty)
            && toolset.servers.as_ref().is_some_and(IndexSet::is_empty);
        if has_none && !allowed.is_empty() {
            item.doubts.push(text!("prompt.no_tools"));
        }
        toolset
    }

    fn only(allowed: &[String], item: &mut Item) -> Self {
        let (mut tools, mut servers) = (IndexSet::new(), IndexSet::new());
        let (mut unknown, mut partial_tools, mut partial_servers) = (Vec::new(), Vec::new(), Vec::new());
        for written in allowed {
            match Entry::read(written) {
                Entry::BuiltIn { tools: own, is_partial } if !own.is_empty() => match is_partial {
                    true => partial_tools.push((written, own)),
                    false => tools.extend(own),
                },
                Entry::Server { name, is_partial: true } => partial_servers.push(name.to_owned()),
                Entry::Server { name, is_partial: false } => drop(servers.insert(name.to_owned())),
                _ => unknown.push(written),
            }
        }
        partial_tools.retain(|(_, own)| own.iter().any(|tool| !tools.contains(tool)));
        partial_servers.retain(|name| !servers.contains(name));
        if !unknown.is_empty() {
            item.changes.push(text!("prompt.tools_lost", names = listed(&unknown)));
        }
        if !partial_servers.is_empty() {
            item.changes.push(text!("prompt.whole_servers", names = listed(&partial_servers)));
        }
        let (widened, whole): (Vec<_>, Vec<_>) = partial_tools.into_iter().unzip();
        if !widened.is_empty() {
            item.doubts.push(text!("prompt.whole_tools", names = listed(&widened)));
        }
        tools.extend(whole.concat());
        servers.extend(partial_servers);
        Self { tools: Some(tools), servers: Some(servers) }
    }

    /// Fermi has no exceptions, so where a part was forbidden the whole goes.
    fn remove(&mut self, forbidden: &[String], item: &mut Item) {
        let (mut too_broad, mut loses_servers) = (Vec::new(), false);
        for written in forbidden {
            match Entry::read(written) {
                Entry::Everything => {
                    *self = Self { tools: Some(IndexSet::new()), servers: Some(IndexSet::new()) }
                }
                Entry::BuiltIn { tools, .. } if tools.is_empty() => {}
                Entry::BuiltIn { tools, is_partial } => {
                    let every = || tool_names().filter(|tool| !MAIN_AGENTS_ALONE.contains(tool)).collect();
                    let own = self.tools.get_or_insert_with(every);
                    let count = own.len();
                    own.retain(|tool| !tools.contains(tool));
                    too_broad.extend((is_partial && own.len() < count).then_some(written));
                }
                Entry::EveryServer => self.servers = Some(IndexSet::new()),
                Entry::Server { name, is_partial } => {
                    loses_servers |= self.servers.is_none();
                    let had_it = self.servers.get_or_insert_default().shift_remove(name);
                    too_broad.extend((is_partial && had_it).then_some(written));
                }
            }
        }
        if !too_broad.is_empty() {
            item.changes.push(text!("prompt.wholly_forbidden", names = listed(&too_broad)));
        }
        if loses_servers {
            item.changes.push(text!("prompt.no_servers"));
        }
    }

    /// Its lines of `agent.yaml`. A tier would override a list, so there is never both.
    pub(super) fn yaml(&self) -> String {
        let tools = match &self.tools {
            None => "tool_tier: all\n".to_owned(),
            Some(tools) => format!("tools: [{}]\n", listed(&Vec::from_iter(tools))),
        };
        match &self.servers {
            None => tools + "mcp_tools: all\n",
            Some(servers) if servers.is_empty() => tools,
            Some(servers) => {
                let names: Vec<String> = servers.iter().map(|name| quoted(name)).collect();
                format!("{tools}mcp_tools: [{}]\n", listed(&names))
            }
        }
    }
}

//! The tools that a rule, a hook or an agent can name.

use std::collections::BTreeSet;

use base::{Result, Text};
use fermi::tools;
use serde::Serialize;
use ts_rs::TS;

use crate::Context;

/// A tool to pick.
#[derive(Serialize, TS)]
pub struct ToolChoice {
    /// As the files spell it.
    pub name: String,
    pub label: Text,
    /// None for Fermi's own.
    pub server: Option<String>,
}

#[derive(Serialize, TS)]
pub struct ToolChoices {
    /// Fermi's own first, then each server's.
    pub tools: Vec<ToolChoice>,
    /// The servers that have not listed their tools, since only a running one can.
    pub untested: Vec<String>,
}

/// Fermi's tools, and those of a server that a test has listed or that a rule or hook names.
pub fn tool_choices(Context { app, .. }: Context) -> Result<ToolChoices> {
    let report = app.report();
    let checks = app.checks.read();
    let in_rules = report.rules.all.iter().map(|found| &found.rule.tool);
    let in_hooks = report.hooks.all.iter().flat_map(|found| &found.details.hook.tool_names);
    let mut of_servers: BTreeSet<String> = in_rules.chain(in_hooks).cloned().collect();
    let mut untested: BTreeSet<&String> = report.servers.all.iter().map(|found| &found.name).collect();
    for found in &report.servers.all {
        if let Some(listed) = checks.of_server(&report, found) {
            of_servers.extend(listed.names().iter().map(|name| tools::server_prefix(&found.name) + name));
            untested.remove(&found.name);
        }
    }
    of_servers.retain(|name| tools::server_of(name).is_some());
    let choice = |name: String| ToolChoice {
        label: tools::label(&name),
        server: tools::server_of(&name).map(str::to_owned),
        name,
    };
    Ok(ToolChoices {
        tools: tools::built_in().map(str::to_owned).chain(of_servers).map(choice).collect(),
        untested: untested.into_iter().cloned().collect(),
    })
}

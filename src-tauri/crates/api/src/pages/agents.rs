//! The Agents page.

use base::Result;
use changes::agents::AgentForm;
use fermi::FileRef;
use fermi::agents::template::PACKS;
use fermi::agents::{AgentDetails, Prompt, parts};
use fermi::found::{Found, by_id};
use serde::Serialize;
use ts_rs::TS;

use crate::Context;

/// The agents, and what one can be given.
#[derive(Serialize, TS)]
pub struct AgentsView {
    pub agents: Vec<Found<AgentDetails>>,
    pub prompts: Vec<Prompt>,
    pub packs: Vec<(&'static str, &'static [&'static str])>,
    pub servers: Vec<String>,
}

/// One agent, to be edited.
#[derive(Serialize, TS)]
pub struct AgentView {
    pub form: AgentForm,
    pub knowledge: Vec<FileRef>,
}

/// Every agent, loaded or not.
pub fn agents(Context { app, .. }: Context) -> Result<AgentsView> {
    let report = app.report();
    Ok(AgentsView {
        agents: report.agents.all.clone(),
        prompts: report.agents.prompts.clone(),
        packs: PACKS.into(),
        servers: report.servers.active().map(|found| found.name.clone()).collect(),
    })
}

/// The agent that has this id.
pub fn agent(Context { app, .. }: Context, id: String) -> Result<AgentView> {
    let report = app.report();
    let knowledge = parts::knowledge(&report.snapshot.disk, by_id(&report.agents.all, &id)?);
    Ok(AgentView { form: AgentForm::of(&report, &id)?, knowledge })
}

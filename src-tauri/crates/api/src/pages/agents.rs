//! The Agents page.

use base::{MessageKey, Result, Text, text};
use changes::agents::AgentForm;
use fermi::agents::template::{FEWEST_ROUNDS, PACKS, TOOL_TIERS, tool_names, tools_of_tier};
use fermi::agents::{AgentDetails, Prompt, parts};
use fermi::found::{Found, by_id};
use fermi::{FileRef, Layer};
use serde::Serialize;
use ts_rs::TS;

use super::agent_starters::{AgentStarter, blank_agent, starters};
use super::labelled::Labelled;
use super::rows::{ItemRow, rows};
use crate::Context;

/// The agents, and what one can be given.
#[derive(Serialize, TS)]
pub struct AgentsView {
    pub agents: Vec<ItemRow<ListedAgent>>,
    pub prompts: Vec<PromptView>,
    /// What a new agent starts as.
    pub blank: AgentForm,
    pub starters: Vec<AgentStarter>,
    /// Where Fermi reads the user's agents from, which a project's private folder is not.
    pub layers: Vec<Layer>,
    pub choices: AgentChoices,
}

/// What the form of an agent offers.
#[derive(Serialize, TS)]
pub struct AgentChoices {
    /// The empty value stands for tools that are named one by one.
    pub tool_tiers: Vec<Labelled>,
    /// The empty value stands for servers that are named one by one.
    pub mcp_tools: Vec<Labelled>,
    pub fewest_rounds: u64,
    pub packs: Vec<(&'static str, &'static [&'static str])>,
    /// The tools of each tier, which are the first to be ticked when it is left.
    pub tier_tools: Vec<(&'static str, Vec<&'static str>)>,
    /// Each tool of the packs, by its plain name.
    pub tools: Vec<Labelled>,
    pub servers: Vec<String>,
}

/// An agent in the list.
#[derive(Serialize, TS)]
pub struct ListedAgent {
    pub description: String,
    /// Our own words for one that comes with Fermi.
    pub about: Option<Text>,
    /// The setting that chooses its model.
    pub model_setting: String,
}

/// A prompt that can be overridden, with its name in words.
#[derive(Serialize, TS)]
pub struct PromptView {
    #[serde(flatten)]
    pub prompt: Prompt,
    pub label: Text,
}

/// One agent, to be edited.
#[derive(Serialize, TS)]
pub struct AgentView {
    pub form: AgentForm,
    pub knowledge: Vec<FileRef>,
}

fn listed(found: &Found<AgentDetails>) -> Found<ListedAgent> {
    let name = found.name.as_str();
    let about = MessageKey::find(&["agents.bundled.", name]).filter(|_| found.layer == Layer::Bundled);
    found.with(ListedAgent {
        description: found.details.agent.description.clone(),
        about: about.map(Text::new),
        model_setting: if name == "main" { "default_model".into() } else { format!("agent_models.{name}") },
    })
}

/// Every agent, loaded or not.
pub fn agents(Context { app, .. }: Context) -> Result<AgentsView> {
    let report = app.report();
    let prompt = |prompt: &Prompt| PromptView {
        label: Text::or_verbatim(&["agents.prompt.", prompt.name], prompt.name),
        prompt: prompt.clone(),
    };
    let tiers = TOOL_TIERS.map(|tier| Labelled::new(tier, Text::or_verbatim(&["agents.tier.", tier], tier)));
    Ok(AgentsView {
        agents: rows(&report, &report.agents.all, listed, |_, _| None),
        prompts: report.agents.prompts.iter().map(prompt).collect(),
        blank: AgentForm { agent: blank_agent(), prompt: String::new() },
        starters: starters(),
        layers: vec![Layer::Global, Layer::Project],
        choices: AgentChoices {
            tool_tiers: tiers.into_iter().chain([Labelled::new("", text!("agents.tier.chosen"))]).collect(),
            mcp_tools: vec![
                Labelled::new("none", text!("agents.mcp.none")),
                Labelled::new("all", text!("agents.mcp.all")),
                Labelled::new("", text!("agents.mcp.chosen")),
            ],
            fewest_rounds: FEWEST_ROUNDS,
            packs: PACKS.into(),
            tier_tools: TOOL_TIERS.map(|tier| (tier, tools_of_tier(tier))).into(),
            tools: tool_names()
                .map(|tool| Labelled::new(tool, Text::or_verbatim(&["tool.", tool], tool)))
                .collect(),
            servers: report.servers.active().map(|found| found.name.clone()).collect(),
        },
    })
}

/// The agent that has this id.
pub fn agent(Context { app, .. }: Context, id: String) -> Result<AgentView> {
    let report = app.report();
    let knowledge = parts::knowledge(&report.snapshot.disk, by_id(&report.agents.all, &id)?);
    Ok(AgentView { form: AgentForm::of(&report, &id)?, knowledge })
}

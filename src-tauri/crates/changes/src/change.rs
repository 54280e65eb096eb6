//! Everything that a user can ask to have changed.

use base::{Result, Text};
use serde::Deserialize;
use ts_rs::TS;

use crate::Draft;
use crate::agents::AgentChange;
use crate::compare::RowChange;
use crate::documents::DocumentChange;
use crate::folders::FolderChange;
use crate::hooks::HookChange;
use crate::mcp::ServerChange;
use crate::models::ModelChange;
use crate::permissions::RuleChange;
use crate::providers::ProviderChange;
use crate::settings::SettingChange;
use crate::skills::SkillChange;
use crate::variables::EnvChange;
use crate::web_search::SearchChange;

/// What the `apply` call takes: a variant for each writer.
#[derive(Deserialize, TS)]
#[serde(tag = "of", rename_all = "snake_case")]
pub enum Change {
    Setting(SettingChange),
    Variable(EnvChange),
    Search(SearchChange),
    Provider(ProviderChange),
    Model(ModelChange),
    Server(ServerChange),
    Skill(SkillChange),
    Hook(HookChange),
    Agent(AgentChange),
    Rule(RuleChange),
    Folder(FolderChange),
    Document(DocumentChange),
    Difference(RowChange),
}

impl Change {
    /// Fills the draft, and says what the change does.
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        match self {
            Self::Setting(change) => change.plan(draft),
            Self::Variable(change) => change.plan(draft),
            Self::Search(change) => change.plan(draft),
            Self::Provider(change) => change.plan(draft),
            Self::Model(change) => change.plan(draft),
            Self::Server(change) => change.plan(draft),
            Self::Skill(change) => change.plan(draft),
            Self::Hook(change) => change.plan(draft),
            Self::Agent(change) => change.plan(draft),
            Self::Rule(change) => change.plan(draft),
            Self::Folder(change) => change.plan(draft),
            Self::Document(change) => change.plan(draft),
            Self::Difference(change) => change.plan(draft),
        }
    }
}

//! What a repair does, as data. Each acts on the file of the problem that carries it.

use std::path::PathBuf;

use base::secrets::Secret;
use serde_json::Value;

use crate::Layer;

/// The keys that lead to a value of a JSON file.
pub(super) type Keys = Vec<String>;

/// An owned copy of a path of keys.
pub(crate) fn keys_of(keys: &[&str]) -> Keys {
    keys.iter().map(|&key| key.to_owned()).collect()
}

/// What names a model.
#[derive(Clone)]
pub enum ModelPlace {
    /// The layer's `default_model`, or for All projects the saved selection.
    Default(Layer),
    /// A tier or a pin.
    Entry(Keys),
    Agent,
}

/// A repair as data, which the `changes` crate carries out.
#[derive(Clone)]
pub enum Remedy {
    /// Sets each value, or removes it where there is none.
    SetValues(Vec<(Keys, Option<Value>)>),
    RenameKey {
        keys: Keys,
        name: String,
    },
    RemoveEarlierKey(Keys),
    MendJson,
    MendLineEnds,
    MakeOwnerOnly,
    Delete,
    RenameFile(&'static str),
    /// Rewrites the line of `.env` that has this index.
    RewriteLine {
        index: usize,
        meant: String,
    },
    /// Sets each variable of `.env`, or removes it where there is no value.
    SetVariables(Vec<(String, Option<Secret>)>),
    MoveToGlobal {
        key: &'static str,
        from: Layer,
    },
    /// Moves a key out of the settings, to where its provider will find it.
    StoreKey {
        keys: Keys,
        provider: Option<String>,
    },
    RemoveProvider(String),
    /// Gives the model of this index a reply size that leaves room to work in.
    FitOutput {
        provider: String,
        model: usize,
    },
    ChooseModel {
        layer: Layer,
        name: String,
    },
    SelectModel(String),
    /// Names this model in the place of one that would not answer.
    ReplaceModel {
        place: ModelPlace,
        name: String,
    },
    MakeLevelCount {
        layer: Layer,
        level: String,
    },
    /// Rewrites the server of this id in Fermi's form, in a place that Fermi reads.
    ActivateServer(String),
    StoreServerSecrets(String),
    MendFrontmatter,
    SetSkillField {
        name: &'static str,
        value: Value,
    },
    /// Moves these skills out of the folder, to stand beside it.
    MoveSkillsUp(Vec<PathBuf>),
    MendYaml,
    SetYaml {
        key: &'static str,
        value: Option<Value>,
    },
    /// Renames an agent's folder so that Fermi skips it.
    SetAgentAside,
    MoveRules {
        to: PathBuf,
    },
    /// Writes the project's `AGENTS.md` from its files for Claude Code.
    CopyClaudeMemory,
    /// Puts back what the history entry of this id lost.
    PutBack(String),
}

impl Remedy {
    /// It touches only what it names, so that others like it can be made to the same file together.
    pub fn is_local(&self) -> bool {
        matches!(
            self,
            Self::SetValues(_)
                | Self::RenameKey { .. }
                | Self::RewriteLine { .. }
                | Self::StoreKey { .. }
                | Self::ActivateServer(_)
                | Self::StoreServerSecrets(_)
        )
    }
}

//! Why Fermi cannot work with a model that a service lists.

use base::{Text, text};
use serde::{Deserialize, Serialize};

use super::{LiveModel, version_in};

/// Fermi's own prompt and tools leave no room for a conversation in less.
const SMALLEST_CONTEXT: u64 = 32_000;

/// What stands between Fermi and a model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Barrier {
    /// The service serves it only in a protocol that Fermi does not use there.
    Protocol,
    /// It refuses the temperature or the thinking budget that Fermi sends, and no setting changes those.
    Parameters,
    NoTools,
    /// The account or its organisation has not switched it on.
    SwitchedOff,
    TooSmall,
    /// Without a size, Fermi would never compact the conversation.
    UnknownSize,
}

impl Barrier {
    /// The reason, as a short sentence.
    pub fn words(self) -> Text {
        match self {
            Self::Protocol => text!("barrier.protocol"),
            Self::Parameters => text!("barrier.parameters"),
            Self::NoTools => text!("barrier.no_tools"),
            Self::SwitchedOff => text!("barrier.switched_off"),
            Self::TooSmall => text!("barrier.too_small"),
            Self::UnknownSize => text!("barrier.unknown_size"),
        }
    }

    /// For `model` at `provider`, where it has `context` by the service's word or the catalogue's.
    pub(crate) fn of(provider: &str, model: &LiveModel, context: Option<u64>) -> Option<Self> {
        model.barrier.or(match context {
            _ if refuses_parameters(provider, &model.id) => Some(Self::Parameters),
            None => Some(Self::UnknownSize),
            Some(..SMALLEST_CONTEXT) => Some(Self::TooSmall),
            Some(_) => None,
        })
    }
}

/// Fermi shapes a request by patterns on the id that are fixed in its binary. Later generations than those
/// patterns know get a temperature and a thinking budget, which their makers refuse.
fn refuses_parameters(provider: &str, id: &str) -> bool {
    let version = version_in(id);
    match provider {
        "anthropic" | "copilot" if id.starts_with("claude") => {
            version.is_empty() || version[..] >= [4, 8][..]
        }
        "openai" | "copilot" if id.starts_with("gpt-") => version[..] >= [6][..],
        _ => false,
    }
}

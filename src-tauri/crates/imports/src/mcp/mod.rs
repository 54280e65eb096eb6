//! Servers from elsewhere: the gallery, pasted text, other tools' files and the registry. One converter serves all.

mod container;
pub mod convert;
mod doubts;
pub mod gallery;
mod listening;
pub mod paste;
pub mod pick;
pub mod placeholders;
mod programs;
pub mod registry;
mod samples;
pub mod sources;
pub mod summary;
mod translation;

use base::Text;
use fermi::Layer;
use fermi::mcp::server::Server;
use serde::Serialize;
use ts_rs::TS;

use placeholders::Question;

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    AsIs,
    Changed,
    NeedsInput,
    Impossible,
}

/// Another tool's server in Fermi's form, with what was changed and what must be asked.
#[derive(Clone, Serialize, TS)]
pub struct Candidate {
    /// What the window picks it by, since its server may hold secrets and stays here.
    pub id: String,
    pub name: String,
    pub verdict: Verdict,
    pub notes: Vec<Text>,
    pub questions: Vec<Question>,
    #[serde(skip)]
    pub server: Server,
    pub target: String,
    /// The same without its `cmd /c`, which only Windows has.
    #[serde(skip)]
    pub unwrapped: Option<Server>,
    pub can_unwrap: bool,
    /// The layers that have a different server of this name.
    pub clashes_in: Vec<Layer>,
    /// The layers that have this very server.
    pub already_in: Vec<Layer>,
}

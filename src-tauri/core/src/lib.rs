//! Reads Fermi's configuration as Fermi does, and changes it safely.
//!
//! One way in: a [`Snapshot`] of the disk resolves to a [`Report`].
//! One way out: a [`Change`] fills a draft, which [`Config`] previews, commits and records.

#[macro_use]
pub mod text;

pub mod agents;
pub mod app;
pub mod change;
pub mod command;
pub mod config;
pub mod diff;
pub mod documents;
pub mod draft;
pub mod env;
pub mod error;
pub mod files;
mod guards;
pub mod history;
pub mod hooks;
pub mod inspection;
pub mod installed;
pub mod layered;
pub mod layout;
pub mod links;
pub mod log;
pub mod markdown;
pub mod mcp;
pub mod memory;
pub mod models;
pub mod net;
pub mod permissions;
pub mod plan;
pub mod platform;
pub mod powers;
pub mod problem;
pub mod process;
pub mod projects;
pub mod providers;
pub mod remedy;
pub mod repair;
pub mod report;
pub mod secrets;
pub mod settings;
pub mod sign_in;
pub mod skills;
pub mod spelling;

pub use change::Change;
pub use config::{Config, Consent, Outcome};
pub use error::{Error, Result};
pub use layout::{Layer, Layout};
pub use report::{Report, Snapshot};
pub use text::{Language, Text};

//! The one way out: a [`Change`] fills a [`Draft`], which [`Config`] judges, commits and records.

// The path that every change takes.
mod change;
mod config;
pub mod diff;
mod draft;
pub mod history;
mod plan;
mod portable;
pub mod repair;
pub mod scrub;

// What the writers share.
pub mod clashes;
pub mod command;
pub mod folders;
mod own_models;
mod references;
mod reports;
mod selection;
mod switches;

// A writer for each feature.
pub mod agents;
pub mod checklist;
pub mod compare;
pub mod documents;
pub mod hooks;
pub mod mcp;
pub mod models;
pub mod permissions;
pub mod profiles;
pub mod projects;
pub mod providers;
pub mod proxy;
pub mod registry;
pub mod settings;
pub mod skills;
pub mod variables;
pub mod web_search;

pub use change::Change;
pub use config::{Config, Consent, Outcome, Status};
pub use draft::Draft;

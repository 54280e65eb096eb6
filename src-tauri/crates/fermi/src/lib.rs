//! What Fermi will do: a [`Snapshot`] of the disk resolves to a [`Report`]. Nothing here writes or goes out.

// What the readers share.
pub mod catalog;
pub mod command;
pub mod found;
pub mod problem;
mod snapshot;
pub mod today;
pub mod version;

// A reader for each feature.
pub mod agents;
pub mod hooks;
pub mod installed;
mod linked_project;
pub mod mcp;
pub mod memory;
pub mod models;
pub mod permissions;
pub mod projects;
pub mod providers;
pub mod proxy;
pub mod settings;
pub mod skills;
pub mod tools;
pub mod variables;
pub mod web_search;

// The report, and what is read off it.
pub mod capabilities;
pub mod compare;
pub mod conversations;
pub mod differences;
pub mod documents;
pub mod namesakes;
pub mod needs;
pub mod profiles;
pub mod report;
pub mod runner;
pub mod shared;

pub use report::Report;
pub use snapshot::file_ref::FileRef;
pub use snapshot::layout::{Layer, Layout, slug};
pub use snapshot::shell::{Shell, ShellState};
pub use snapshot::{Launch, Snapshot, links};

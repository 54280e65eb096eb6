//! The handlers: a file for each page, or for a part that several pages have.

pub mod about;
pub mod agents;
pub mod capabilities;
pub mod command;
pub mod compare;
pub mod custom_providers;
pub mod documents;
pub mod frame;
pub mod history;
pub mod hooks;
pub mod installed;
pub mod labelled;
pub mod local_models;
pub mod mcp;
pub mod memory;
pub mod models;
pub mod overview;
pub mod permissions;
pub mod projects;
pub mod providers;
pub mod settings;
pub mod sign_in;
pub mod skills;
pub mod test_message;
pub mod unsaved;
pub mod variables;

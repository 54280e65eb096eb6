#[path = "../../../../tests/support/sandbox.rs"]
mod sandbox;
#[macro_use]
mod support;

mod agents;
mod bindings;
mod edits;
mod env;
mod files;
mod fuzz;
mod history;
mod hooks;
mod layers;
mod mcp;
mod mcp_import;
mod messages;
mod models;
mod permissions;
mod platform;
mod providers;
mod repairs;
mod secrets;
mod skills;
mod window;
mod window_loss;
mod window_secrets;

#[path = "../support/sandbox.rs"]
mod sandbox;
#[macro_use]
mod support;

mod agents;
mod architecture;
mod bindings;
mod custom_providers;
mod edits;
mod env;
mod fuzz;
mod history;
mod hooks;
mod install;
mod key_checks;
mod layers;
mod mcp;
mod mcp_import;
mod messages;
mod models;
mod permissions;
mod platform;
mod problem_codes;
mod providers;
mod proxy;
mod reach;
mod references;
mod repairs;
mod saving;
mod secrets;
mod skills;
mod switches;
mod today;
mod web_search;
mod window;
mod window_loss;
mod window_secrets;

#[path = "../support/sandbox.rs"]
mod sandbox;
#[macro_use]
mod support;
#[cfg(unix)]
#[path = "../support/version_1.rs"]
mod version_1;

mod agents;
mod architecture;
mod bindings;
mod checklist;
mod command_lines;
mod compare;
mod custom_providers;
mod differences;
mod edits;
mod env;
mod fuzz;
mod guards;
mod history;
mod hooks;
mod in_view;
mod install;
mod key_checks;
mod layers;
mod login_shell;
mod mcp;
mod mcp_import;
mod mcp_paste;
mod mcp_paste_fuzz;
mod mcp_sources;
mod merged_changes;
mod merges;
mod messages;
mod models;
mod moved_comments;
mod moved_guards_fuzz;
mod moved_hooks;
mod moved_prompts;
mod moved_prompts_fuzz;
mod moved_providers;
mod moved_rules;
mod overview;
mod permissions;
mod platform;
mod problem_codes;
mod profiles;
mod providers;
mod proxy;
mod reach;
mod recipes;
mod references;
mod repairs;
mod reuse;
mod rule_sets;
mod saving;
mod secrets;
mod server_tokens;
mod setup;
mod setup_fuzz;
mod skill_archives;
mod skills;
mod switches;
mod team;
mod today;
#[cfg(unix)] // The data has Unix paths and modes, as 0.1.0 was never built for Windows.
mod upgrade;
mod walk;
mod web_search;
mod window;
mod window_loss;
mod window_secrets;
#[cfg(windows)]
mod windows;

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod arguments;
mod cli;
mod desktop;
mod print;
mod session;
mod watcher;
mod window;

use std::process::ExitCode;

use base::platform;
use clap::Parser;

fn main() -> ExitCode {
    if platform::OS.borrows_console(std::env::args_os().len()) {
        platform::attach_console();
    }
    let arguments = arguments::Arguments::parse();
    let project = arguments.project.or(arguments.folder);
    match arguments.command {
        Some(command) => cli::run(command, project.as_deref()),
        None => window::run(project).map_or_else(|error| print::failure(&error), |()| ExitCode::SUCCESS),
    }
}

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod cli;
mod commands;
mod desktop;
mod print;
mod watcher;
mod window;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    if fermi_core::platform::OS.borrows_console(std::env::args_os().len()) {
        fermi_core::platform::attach_console();
    }
    let arguments = cli::Arguments::parse();
    match arguments.command {
        Some(command) => cli::run(command, arguments.project.as_deref()),
        None => window::run(arguments.folder.or(arguments.project))
            .map_or_else(|error| print::failure(&error), |()| ExitCode::SUCCESS),
    }
}

//! Builds the interface, so that plain `cargo run` and `cargo install` work.

use std::path::Path;
use std::process::Command;

fn npm(args: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(args).current_dir("ui").status();
    let status = status.expect("npm must be installed to build the interface");
    assert!(status.success(), "npm {} failed", args.join(" "));
}

fn modified(path: &str) -> Option<std::time::SystemTime> {
    Path::new(path).metadata().and_then(|metadata| metadata.modified()).ok()
}

fn main() {
    for input in ["ui/src", "ui/index.html", "ui/package-lock.json", "ui/vite.config.ts"] {
        println!("cargo:rerun-if-changed={input}");
    }
    if modified("ui/node_modules/.package-lock.json") < modified("ui/package-lock.json") {
        npm(&["ci", "--include=dev"]);
    }
    npm(&["run", "build"]);
    tauri_build::build();
}

//! Builds the interface, so that plain `cargo run` and `cargo install` work.

use std::env;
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

/// They are a twelfth of the binary. The compiler's own switch for this cannot be set in a profile.
fn drop_unwind_tables() {
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|own| own == value);
    if is("CARGO_CFG_TARGET_OS", "linux") && is("PROFILE", "release") {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("src-tauri/no-unwind-tables.ld");
        println!("cargo:rustc-link-arg-bins=-T{}", script.display());
        println!("cargo:rustc-link-arg-bins=-Wl,--no-eh-frame-hdr");
    }
}

fn main() {
    for input in ["ui/src", "ui/index.html", "ui/package-lock.json", "ui/vite.config.ts"] {
        println!("cargo:rerun-if-changed={input}");
    }
    if modified("ui/node_modules/.package-lock.json") < modified("ui/package-lock.json") {
        npm(&["ci", "--include=dev"]);
    }
    npm(&["run", "build"]);
    drop_unwind_tables();
    tauri_build::build();
}

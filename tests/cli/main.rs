//! The built binary, run as a user or a script would. Windows ignores `HOME`, so these would reach the real one.
#![cfg(unix)]

#[path = "../support/sandbox.rs"]
mod sandbox;

mod commands;
mod conformance;
mod faults;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use sandbox::Sandbox;

const BINARY: &str = env!("CARGO_BIN_EXE_fermi-settings");

impl Sandbox {
    /// `program`, with nothing of the real user's environment.
    fn isolated(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .envs(&self.env)
            .current_dir(&self.root)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = self.isolated(BINARY);
        command.args(args).arg("--project").arg(&self.project);
        command
    }

    fn run_with(&self, args: &[&str], input: &str) -> Output {
        let mut child = self.command(args).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    /// What a command that must succeed prints.
    #[track_caller]
    fn run(&self, args: &[&str]) -> String {
        let output = self.run_with(args, "");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn inspect(&self) -> serde_json::Value {
        serde_json::from_slice(&self.run_with(&["inspect", "--json"], "").stdout).unwrap()
    }
}

//! The built binary, run as a user or a script would.

#[path = "../support/sandbox.rs"]
mod sandbox;
#[cfg(unix)]
#[path = "../support/version_1.rs"]
mod version_1;

mod commands;
mod compare;
mod conformance;
mod export;
mod faults;
mod import;
mod install;
mod leaks;
mod limits;
mod links;
mod loss;
mod moved_guards;
mod paste;
mod secrets;
mod strangers;
mod test_message;
#[cfg(unix)] // The data has Unix paths and modes, as 0.1.0 was never built for Windows.
mod upgrade;

use std::io::{Read, Write};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use sandbox::{DEAD_END, Sandbox};

const BINARY: &str = env!("CARGO_BIN_EXE_fermi-settings");
const DATA: &str = if cfg!(target_os = "macos") {
    "~/Library/Application Support/fermi-settings"
} else if cfg!(windows) {
    "~/AppData/Local/fermi-settings"
} else {
    "~/.local/share/fermi-settings"
};
/// Tells a hang from a busy machine. No test measures time. Under Wine, each look at a file is a round trip to
/// another process.
const PATIENCE: Duration = Duration::from_secs(if cfg!(windows) { 900 } else { 120 });

/// Checks every row of a table, and then fails with what each faulty one had to say.
#[track_caller]
fn each<Row>(rows: impl IntoIterator<Item = Row>, check: impl Fn(Row)) {
    let passes = |row| std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(row))).is_ok();
    let results: Vec<bool> = rows.into_iter().map(passes).collect();
    assert!(!results.is_empty(), "the table has no rows");
    let failed: Vec<usize> = (0..results.len()).filter(|&row| !results[row]).collect();
    assert!(failed.is_empty(), "of {} rows, these failed: {failed:?}", results.len());
}

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

fn skill(name: &str) -> String {
    format!("---\nname: {name}\ndescription: Does a thing.\n---\n\nSteps.\n")
}

/// The errors and warnings in what `inspect --json` printed.
fn raised(report: &Value) -> Vec<&Value> {
    report["problems"].as_array().unwrap().iter().filter(|problem| problem["severity"] != "note").collect()
}

fn drain(mut pipe: impl Read + Send + 'static) -> std::thread::JoinHandle<Vec<u8>> {
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).unwrap();
        bytes
    })
}

impl Sandbox {
    /// `program`, with nothing of the real user's environment, and no way to a real service.
    fn isolated(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            // Windows starts no program without the first, and Wine finds its own files by the others.
            .envs(
                std::env::vars()
                    .filter(|(name, _)| name.eq_ignore_ascii_case("SystemRoot") || name.starts_with("WINE")),
            )
            .env("FERMI_SETTINGS_DETOUR", &*DEAD_END)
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

    /// Runs `command` to its end, and keeps what it printed for [`Self::leaks`].
    fn finish(&self, command: &mut Command, input: &str) -> Output {
        let mut child = command.spawn().unwrap();
        let (stdout, stderr) = (drain(child.stdout.take().unwrap()), drain(child.stderr.take().unwrap()));
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let began = Instant::now();
        while child.try_wait().unwrap().is_none() && began.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill().unwrap();
        let status = child.wait().unwrap();
        assert!(began.elapsed() < PATIENCE, "the command hangs");
        let output = Output { status, stdout: stdout.join().unwrap(), stderr: stderr.join().unwrap() };
        self.note_printed(&output);
        output
    }

    fn run_with(&self, args: &[&str], input: &str) -> Output {
        self.finish(&mut self.command(args), input)
    }

    /// Runs a command under the shell's `ulimit` commands in `limits`. On Windows, only [`PATIENCE`] bounds it.
    fn run_limited(&self, limits: &str, args: &[&str]) -> Output {
        if cfg!(windows) {
            return self.run_with(args, "");
        }
        let mut command = self.isolated("sh");
        command.args(["-c", &format!("ulimit -c 0; {limits}; exec \"$0\" \"$@\""), BINARY]);
        self.finish(command.args(args).arg("--project").arg(&self.project), "")
    }

    /// What a command that must succeed prints.
    #[track_caller]
    fn run(&self, args: &[&str]) -> String {
        let output = self.run_with(args, "");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn inspect(&self) -> Value {
        serde_json::from_slice(&self.run_with(&["inspect", "--json"], "").stdout).unwrap()
    }

    /// The files of the history's entries, oldest first.
    fn history(&self) -> Vec<std::path::PathBuf> {
        let entries = std::fs::read_dir(self.path(&format!("{DATA}/history"))).unwrap();
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "jsonl"));
        files.sort();
        files
    }
}

//! A small file that says what went wrong where nobody could be told.
//!
//! It takes codes, paths and the system's own words, and never a value: so no secret can be in it.

use std::io::Write;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use crate::text::Arg;
use crate::{Error, ErrorKind, platform};

/// When the file is this large it becomes `log.old.txt`.
const SIZE_LIMIT: u64 = 128 * 1024;

static FILE: OnceLock<PathBuf> = OnceLock::new();

/// From now on, writes to the log in `data`, panics included.
pub fn start(data: &Path) {
    if FILE.set(data.join("log.txt")).is_ok() {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            // A panic's message may quote the text that it was working on.
            write(&format!("panic at {}", panic.location().map_or(String::new(), Location::to_string)));
            usual(panic);
        }));
    }
}

/// Appends a line to the log, or does nothing before [`start`].
pub fn write(line: &str) {
    if let Some(Err(cause)) = FILE.get().map(|path| append(path, line)) {
        eprintln!("fermi-settings: the log cannot be written ({cause}): {line}");
    }
}

fn append(path: &Path, line: &str) -> std::io::Result<()> {
    platform::create_private_folder(path.parent().unwrap_or(path))?;
    if path.metadata().is_ok_and(|metadata| metadata.len() > SIZE_LIMIT) {
        std::fs::rename(path, path.with_extension("old.txt"))?;
    }
    let mut file = match path.exists() {
        true => std::fs::File::options().append(true).open(path)?,
        false => platform::create(path, Some(platform::OWNER_ONLY))?,
    };
    let line: String = line.chars().filter(|c| !c.is_control()).take(500).collect();
    file.write_all(format!("{} {line}\n", humantime::format_rfc3339_seconds(SystemTime::now())).as_bytes())
}

/// An error that has something to say which cannot be a secret.
pub trait Loggable {
    fn for_log(&self) -> String;
}

impl Loggable for Error {
    fn for_log(&self) -> String {
        let is_safe =
            |slot: &str| ["file", "folder", "status"].contains(&slot) || self.kind == ErrorKind::System;
        let details = self.message.args.iter().filter_map(|(slot, arg)| match arg {
            Arg::Plain(words) if is_safe(slot) => Some(format!(" {slot}={words}")),
            _ => None,
        });
        format!("{}{}", self.code(), details.collect::<String>())
    }
}

impl Loggable for std::io::Error {
    fn for_log(&self) -> String {
        self.kind().to_string()
    }
}

/// Logs an error in place of returning it.
pub trait OrLog<T> {
    /// For a failure that must not stop what is going on.
    fn or_log(self) -> Option<T>;
}

impl<T, E: Loggable> OrLog<T> for Result<T, E> {
    #[track_caller]
    fn or_log(self) -> Option<T> {
        let place = Location::caller();
        self.inspect_err(|error| write(&format!("{place}: {}", error.for_log()))).ok()
    }
}

//! Hooks that go through our script, which Fermi's own program runs as a JavaScript runtime.
//!
//! They need nothing but Fermi, so they outlive this app and work for a colleague who never had it.

pub mod recipes;

use std::path::Path;

use base::Result;
use base::command_line::shown_command;
use base::platform::OS;
use base::secrets::Redactor;
use files::{Content, Disk};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::hooks::{FILE_NAME, Hook};
use crate::{Layer, Report};

const SCRIPT: &str = include_str!("runner.ts");
const SCRIPT_NAME: &str = "runner.ts";
/// Takes the place of a project's own, which could run code and print into the reply.
const CONFIG: &str = "# Empty, so that the project's own bunfig.toml does not apply to this hook.\n";
const CONFIG_NAME: &str = "bunfig.toml";
/// So does this one: `paths` in the project's could name another file to run in place of the script.
const TSCONFIG: &str = "{}\n";
const TSCONFIG_NAME: &str = "tsconfig.json";
/// What stands beside `hook.json`.
const OWN_FILES: [(&str, &str); 3] =
    [(SCRIPT_NAME, SCRIPT), (CONFIG_NAME, CONFIG), (TSCONFIG_NAME, TSCONFIG)];
/// Makes Fermi's program act as the runtime that it was built with.
const AS_RUNTIME: &str = "BUN_BE_BUN";
const PROGRAM: &str = "fermi";
/// How many arguments come before those of the script.
const LEAD_IN: usize = 4;

/// The program and the first arguments with which the script in a hook's `folder` is started.
pub struct Start {
    pub command: String,
    pub args: [String; LEAD_IN],
}

impl Start {
    /// A shared hook names no place on this computer.
    pub fn new(report: &Report, layer: Layer, folder: &str) -> Result<Self> {
        let (command, root) = match layer {
            Layer::Project => (PROGRAM.into(), ".fermi".into()),
            _ => (own_program(report), report.snapshot.layout.root(layer)?),
        };
        Ok(Self { command, args: lead_in(&format!("{}/hooks/{folder}/", root.display())) })
    }

    /// Whether a shared hook, which finds Fermi by its name alone, would start here with these arguments.
    pub fn works_shared(report: &Report, job: &[String]) -> bool {
        let is_found =
            report.installed.is_none() || crate::installed::on_path(&report.variables, PROGRAM).is_some();
        is_found && job.iter().all(|word| OS.hook_gets_intact(word))
    }
}

/// `place` is the script's folder, with a slash at its end.
fn lead_in(place: &str) -> [String; LEAD_IN] {
    [
        "--no-env-file".into(),
        format!("--config={place}{CONFIG_NAME}"),
        format!("--tsconfig-override={place}{TSCONFIG_NAME}"),
        format!("{place}{SCRIPT_NAME}"),
    ]
}

fn runtime_env() -> IndexMap<String, String> {
    [(AS_RUNTIME.into(), "1".into())].into()
}

/// The folder of `hook`, which is to do `job`: the script's arguments.
pub fn folder(report: &Report, layer: Layer, mut hook: Hook, job: Vec<String>) -> Result<Content> {
    let start = Start::new(report, layer, &hook.name)?;
    hook.command = start.command;
    hook.args = start.args.into_iter().chain(job).collect();
    hook.env.extend(runtime_env());
    let entry = format!("{:#}\n", hook.to_entry());
    let files = [(FILE_NAME, entry.as_str())].into_iter().chain(OWN_FILES);
    Ok(Content::Folder(files.map(|(name, text)| (name.to_owned(), Content::text(text))).collect()))
}

/// A hook's files as they must be in `folder`. One that starts the script may have been made for another layer or
/// another computer, and would block everything if it did not find it.
pub fn placed(report: &Report, layer: Layer, folder: &Path, content: &Content) -> Content {
    let repointed = || {
        content.get(Path::new(SCRIPT_NAME))?;
        let mut entry: Value = serde_json::from_slice(content.get(Path::new(FILE_NAME))?.bytes()?).ok()?;
        let hook = Hook::read(&entry, "");
        let (_, job) = hook.script_and_job().filter(|(place, _)| place.contains("/hooks/"))?;
        let name = folder.file_name()?.to_str()?;
        let start = Start::new(report, layer, name).ok()?;
        let is_by_name = layer == Layer::Project && Start::works_shared(report, job);
        entry["command"] = if is_by_name { start.command } else { own_program(report) }.into();
        entry["args"] = [&start.args, job].concat().into();
        Some(Content::text(&format!("{entry:#}\n")))
    };
    let mut placed = content.clone();
    if let Some(entry) = repointed() {
        placed.put(Path::new(FILE_NAME), Some(entry));
    }
    placed
}

/// Whether a file of a hook's folder is one of ours, unchanged.
pub fn is_own_file(name: &Path, content: &Content) -> bool {
    OWN_FILES.iter().any(|(own, text)| name == Path::new(own) && content.bytes() == Some(text.as_bytes()))
}

/// Where Fermi is, or where it will be installed.
fn own_program(report: &Report) -> String {
    let usual = || report.snapshot.layout.bin().join(OS.native_program(PROGRAM));
    report.installed.as_ref().map_or_else(usual, |installed| installed.program.clone()).display().to_string()
}

impl Hook {
    /// The script's arguments, if the hook starts the script in its own `folder`.
    pub fn job(&self, folder: &Path) -> Option<&[String]> {
        self.script_and_job().filter(|(place, _)| folder.ends_with(place)).map(|(_, job)| job)
    }

    /// The folder of the script that it starts, and the script's arguments.
    fn script_and_job(&self) -> Option<(&str, &[String])> {
        let (start, job) = self.args.split_first_chunk::<LEAD_IN>()?;
        let place = start.last()?.strip_suffix(SCRIPT_NAME)?;
        let is_ours = *start == lead_in(place) && self.env.contains_key(AS_RUNTIME);
        is_ours.then_some((place, job))
    }

    /// The script's arguments, if the script is ours. A stranger's lookalike gets none, since it could run anything.
    fn untouched_job(&self, report: &Report, layer: Layer, folder: &Path) -> Option<&[String]> {
        let job = self.job(folder)?;
        let start = Start::new(report, layer, folder.file_name()?.to_str()?).ok()?;
        let is_untouched = (layer != Layer::Project || self.command == start.command)
            && self.args.starts_with(&start.args)
            && OWN_FILES.iter().all(|(name, text)| holds(&report.snapshot.disk, &folder.join(name), text));
        is_untouched.then_some(job)
    }

    /// The command that the script runs for a hook of Claude Code's.
    pub fn original(&self, report: &Report, layer: Layer, folder: &Path) -> Option<Original> {
        let job =
            self.untouched_job(report, layer, folder).filter(|job| job.starts_with(&["claude".into()]))?;
        let options = &job[..job.iter().position(|word| word == "--")?];
        let at = LEAD_IN + options.len() + 1;
        Some(Original { at, is_line: self.args.len() == at + 1 && !options.contains(&"--shell=none".into()) })
    }
}

/// Where the command of an imported hook stands among the hook's arguments, of which it is the rest.
#[derive(Clone, Copy, Serialize, TS)]
pub struct Original {
    pub at: usize,
    /// It is one line for a shell, and not a program with its arguments.
    pub is_line: bool,
}

/// A line for a shell, or a program and its arguments, without secrets.
pub fn shown_words(words: &[String], redactor: &Redactor) -> String {
    match words {
        [] => String::new(),
        [line] => redactor.text(line),
        [program, args @ ..] => shown_command(program, args, redactor),
    }
}

/// Git may have changed the line ends.
fn holds(disk: &Disk, file: &Path, text: &str) -> bool {
    disk.text(file).ok().flatten().is_some_and(|own| own.lines().eq(text.lines()))
}

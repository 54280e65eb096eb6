//! Where other tools keep their servers. Their files are only ever read.

use std::path::{Path, PathBuf};

use base::platform::{self, OS, Os};
use base::{ErrorKind, Result, Text};
use fermi::{Report, Snapshot};
use files::{MEGABYTE, read_limited, utf8};
use serde::Serialize;
use ts_rs::TS;

use super::convert::Converter;
use super::{Candidate, paste};
use crate::homes;

const SOURCE_LIMIT: u64 = 256 * MEGABYTE;

/// One file of another tool's: its servers, or why it cannot be read.
#[derive(Serialize, TS)]
pub struct ImportSource {
    pub tool: String,
    pub path: String,
    pub candidates: Vec<Candidate>,
    pub fault: Option<Text>,
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The files of other tools that exist, each with its tool's name.
pub fn places(os: Os, snapshot: &Snapshot) -> Vec<(&'static str, PathBuf)> {
    let Snapshot { layout, shell, .. } = snapshot;
    let home = &layout.home;
    let variable = |name: &str| homes::folder_in(snapshot, name);
    let apps = os.app_settings(home, variable);
    let opencode = platform::config_home(home, variable).join("opencode");
    let mut places = vec![
        ("Claude Desktop", apps.join("Claude/claude_desktop_config.json")),
        ("Claude Code", homes::claude_state(snapshot)),
        ("Cursor", home.join(".cursor/mcp.json")),
        ("VS Code", apps.join("Code/User/mcp.json")),
        ("Codex", homes::codex(snapshot).join("config.toml")),
        ("Gemini CLI", home.join(".gemini/settings.json")),
        ("opencode", opencode.join("opencode.json")),
        ("opencode", opencode.join("opencode.jsonc")),
        ("Windsurf", home.join(".codeium/windsurf/mcp_config.json")),
        ("Devin", os.tool_settings(home, &apps, "devin").join("mcp_config.json")),
        ("Zed", os.tool_settings(home, &apps, "Zed").join("settings.json")),
    ];
    places.extend(shell.get("OPENCODE_CONFIG").map(|file| ("opencode", file.into())));
    places.extend(
        children(&apps.join("Code/User/profiles")).map(|profile| ("VS Code", profile.join("mcp.json"))),
    );
    // The Store build of Claude Desktop reads this, and not the documented file.
    let in_store = os.store_app_settings(home, variable, "Claude_").into_iter();
    places
        .splice(..0, in_store.map(|apps| ("Claude Desktop", apps.join("Claude/claude_desktop_config.json"))));
    let in_project = [
        ("Claude Code", ".mcp.json"),
        ("Cursor", ".cursor/mcp.json"),
        ("VS Code", ".vscode/mcp.json"),
        ("Codex", ".codex/config.toml"),
        ("Gemini CLI", ".gemini/settings.json"),
        ("opencode", "opencode.json"),
        ("opencode", "opencode.jsonc"),
        ("Zed", ".zed/settings.json"),
    ];
    let project = layout.project.iter().filter(|_| !layout.project_is_home());
    places.extend(project.flat_map(|project| in_project.map(|(tool, file)| (tool, project.join(file)))));
    places.retain(|(_, path)| path.exists());
    places
}

/// The servers in one file, whichever tool's it is.
pub fn read(report: &Report, path: &Path) -> Result<Vec<Candidate>> {
    paste::file(Converter::new(report), utf8(path, &read_limited(path, SOURCE_LIMIT)?)?)
}

/// The servers in a file that the user named, which may hold anything that can be pasted.
pub fn read_as_pasted(report: &Report, path: &Path) -> Result<Vec<Candidate>> {
    paste::pasted(Converter::new(report), utf8(path, &read_limited(path, SOURCE_LIMIT)?)?)
}

impl ImportSource {
    /// `tool` is its name, if it is known.
    pub fn new(tool: &str, path: &Path, read: Result<Vec<Candidate>>) -> Self {
        let (candidates, fault) = match read {
            Ok(candidates) => (candidates, None),
            Err(error) => (Vec::new(), Some(error.message)),
        };
        Self { tool: tool.to_owned(), path: path.display().to_string(), candidates, fault }
    }
}

/// The tools on this machine that have servers, or a file that cannot be read.
pub fn find(report: &Report) -> Vec<ImportSource> {
    let places = places(OS, &report.snapshot);
    // A stranger's project must not be able to offer the user's own files.
    let places = places.iter().filter(|(_, path)| report.snapshot.way_out(path).is_none());
    let source = |(tool, path): &(&str, PathBuf)| match read(report, path) {
        Err(error) if error.kind == ErrorKind::NothingFound => None,
        read => Some(ImportSource::new(tool, path, read)),
    };
    places.filter_map(source).collect()
}

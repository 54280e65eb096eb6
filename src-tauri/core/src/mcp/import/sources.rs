//! Where other tools keep their servers. Their files are only ever read.

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use super::convert::{Candidate, Context};
use super::paste;
use crate::env::Shell;
use crate::files::{MEGABYTE, read_limited, utf8};
use crate::platform::{OS, Os};
use crate::{Layout, Report, Result, Text};

const SOURCE_LIMIT: u64 = 256 * MEGABYTE;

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

pub fn places(os: Os, layout: &Layout, shell: &Shell) -> Vec<(&'static str, PathBuf)> {
    let home = &layout.home;
    let or_usual = |variable, usual: PathBuf| {
        shell.get(variable).filter(|folder| !folder.is_empty()).map_or(usual, PathBuf::from)
    };
    let apps =
        if os == Os::Windows { or_usual("APPDATA", os.app_settings(home)) } else { os.app_settings(home) };
    let zed = if os == Os::Windows { apps.join("Zed") } else { home.join(".config/zed") };
    let mut places = vec![
        ("Claude Desktop", apps.join("Claude/claude_desktop_config.json")),
        ("Claude Code", home.join(".claude.json")),
        ("Cursor", home.join(".cursor/mcp.json")),
        ("VS Code", apps.join("Code/User/mcp.json")),
        ("Codex", or_usual("CODEX_HOME", home.join(".codex")).join("config.toml")),
        ("Gemini CLI", home.join(".gemini/settings.json")),
        ("opencode", home.join(".config/opencode/opencode.json")),
        ("opencode", home.join(".config/opencode/opencode.jsonc")),
        ("Windsurf", home.join(".codeium/windsurf/mcp_config.json")),
        ("Zed", zed.join("settings.json")),
    ];
    places.extend(shell.get("OPENCODE_CONFIG").map(|file| ("opencode", file.into())));
    places.extend(
        children(&apps.join("Code/User/profiles")).map(|profile| ("VS Code", profile.join("mcp.json"))),
    );
    if os == Os::Windows {
        // The Store build of Claude Desktop reads this, and not the documented file.
        let packages = children(&or_usual("LOCALAPPDATA", home.join("AppData/Local")).join("Packages"));
        let claude = packages.filter(|package| {
            package.file_name().is_some_and(|name| name.to_string_lossy().starts_with("Claude_"))
        });
        places.splice(
            ..0,
            claude.map(|package| {
                ("Claude Desktop", package.join("LocalCache/Roaming/Claude/claude_desktop_config.json"))
            }),
        );
    }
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

pub fn read(report: &Report, path: &Path) -> Result<Vec<Candidate>> {
    let context =
        Context { url_means_sse: path.iter().any(|part| part == ".gemini"), ..Context::new(report) };
    paste::file(context, utf8(path, &read_limited(path, SOURCE_LIMIT)?)?)
}

impl ImportSource {
    pub fn read(report: &Report, tool: &str, path: &Path) -> Self {
        let (candidates, fault) = read(report, path)
            .map_or_else(|error| (Vec::new(), Some(error.0)), |candidates| (candidates, None));
        Self { tool: tool.to_owned(), path: path.display().to_string(), candidates, fault }
    }
}

/// The tools on this machine that have servers, or a file that cannot be read.
pub fn find(report: &Report) -> Vec<ImportSource> {
    let places = places(OS, &report.snapshot.layout, &report.snapshot.shell);
    // A stranger's project must not be able to offer the user's own files.
    let places = places.iter().filter(|(_, path)| report.snapshot.way_out(path).is_none());
    let sources = places.map(|(tool, path)| ImportSource::read(report, tool, path));
    sources
        .filter(|source| source.fault.as_ref().is_none_or(|fault| fault.key != "error.no_servers"))
        .collect()
}

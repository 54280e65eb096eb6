//! The two `AGENTS.md` files that Fermi adds to its system prompt.

use std::path::PathBuf;

use base::secrets::Redactor;
use base::{Language, text};
use files::{Kind, js_trim};
use serde::Serialize;
use ts_rs::TS;

use crate::problem::{Problems, Remedy, Severity};
use crate::{FileRef, Layer, Layout, Snapshot};

/// Where Fermi looks for instructions.
pub const FILE_NAME: &str = "AGENTS.md";
/// Where Claude Code does.
pub const CLAUDE_FILE: &str = "CLAUDE.md";

/// The `AGENTS.md` files that Fermi puts in its prompt.
#[derive(Serialize, TS)]
pub struct Memory {
    pub files: Vec<(Layer, FileRef)>,
    /// Both, as Fermi joins them and fills them in, without their secrets.
    pub text: String,
}

/// The global file and then the project's, whether or not they exist.
pub fn files(Snapshot { layout, .. }: &Snapshot) -> Vec<(Layer, PathBuf)> {
    let project = layout.project.iter().map(|project| (Layer::Project, project.join(FILE_NAME)));
    std::iter::once((Layer::Global, layout.fermi().join(FILE_NAME))).chain(project).collect()
}

/// Reports a file that cannot be read as text, and a project whose instructions are only for Claude Code.
pub fn check(snapshot: &Snapshot, problems: &mut Problems) {
    for (_, path) in files(snapshot) {
        problems.check_text(&snapshot.disk, &path);
    }
    let Snapshot { disk, layout, .. } = snapshot;
    let Some(project) = &layout.project else { return };
    if disk.kind(&project.join(FILE_NAME)) != Kind::Missing {
        return;
    }
    // In the home folder, `.claude` is the user's and not the project's.
    let inner = (!layout.project_is_home()).then(|| project.join(".claude").join(CLAUDE_FILE));
    let mut places = std::iter::once(project.join(CLAUDE_FILE)).chain(inner);
    if let Some(path) = places.find(|path| disk.kind(path) == Kind::File) {
        let note = problems.warn(&path, text!("problem.claude_memory")).severity(Severity::Note);
        note.offer(text!("fix.copy_claude_memory"), Remedy::CopyClaudeMemory).editable = false;
    }
}

/// Reads the files for display. `language` is for the note that stands in for one behind a link.
pub fn load(snapshot: &Snapshot, redactor: &Redactor, language: Language) -> Memory {
    let files = files(snapshot);
    let section = |(layer, path): &(Layer, PathBuf)| {
        let bytes = snapshot.disk.bytes(path).ok()??;
        let text = match snapshot.way_out(path) {
            Some(target) => text!("memory.behind_link", target = target).render(language),
            None => redactor.prose(&String::from_utf8_lossy(&bytes)),
        };
        let heading = if *layer == Layer::Global { "Global" } else { "Project" };
        Some(js_trim(&text))
            .filter(|text| !text.is_empty())
            .map(|text| format!("## {heading} Memory\n\n{text}"))
    };
    Memory {
        text: filled(
            files.iter().filter_map(section).collect::<Vec<_>>().join("\n\n---\n\n"),
            &snapshot.layout,
        ),
        files: files.iter().map(|(layer, path)| (*layer, FileRef::new(path))).collect(),
    }
}

/// Fills in the placeholders that the project decides. The others depend on the conversation, and stay.
fn filled(text: String, layout: &Layout) -> String {
    let Some((project, store)) = layout.project.as_ref().zip(layout.store()) else { return text };
    text.replace("{PROJECT_ROOT}", &project.to_string_lossy())
        .replace("{SYSTEM_DATA}", &store.to_string_lossy())
}

//! The two `AGENTS.md` files that Fermi adds to its system prompt.

use std::path::PathBuf;

use base::{Language, text};
use files::js_trim;
use serde::Serialize;
use ts_rs::TS;

use crate::problem::Problems;
use crate::{FileRef, Layer, Layout, Snapshot};

/// The `AGENTS.md` files that Fermi puts in its prompt.
#[derive(Serialize, TS)]
pub struct Memory {
    pub files: Vec<(Layer, FileRef)>,
    /// Both, as Fermi joins them and fills them in.
    pub text: String,
}

/// The global file and then the project's, whether or not they exist.
pub fn files(Snapshot { layout, .. }: &Snapshot) -> Vec<(Layer, PathBuf)> {
    let project = layout.project.iter().map(|project| (Layer::Project, project.join("AGENTS.md")));
    std::iter::once((Layer::Global, layout.fermi().join("AGENTS.md"))).chain(project).collect()
}

/// Reports a file that cannot be read as text.
pub fn check(snapshot: &Snapshot, problems: &mut Problems) {
    for (_, path) in files(snapshot) {
        problems.check_text(&snapshot.disk, &path);
    }
}

/// Reads the files for display. `language` is for the note that stands in for one behind a link.
pub fn load(snapshot: &Snapshot, language: Language) -> Memory {
    let files = files(snapshot);
    let section = |(layer, path): &(Layer, PathBuf)| {
        let bytes = snapshot.disk.bytes(path).ok()??;
        let text = match snapshot.way_out(path) {
            Some(target) => text!("memory.behind_link", target = target).render(language).into(),
            None => String::from_utf8_lossy(&bytes),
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

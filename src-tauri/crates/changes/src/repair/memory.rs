//! Giving a project the `AGENTS.md` that its files for Claude Code make.

use std::path::Path;

use base::{Result, bail, text};
use fermi::memory::FILE_NAME;
use fermi::{Layer, Report};
use imports::homes::Scope;
use imports::item::Part;

use crate::Draft;

/// `source` is the `CLAUDE.md`. The project's rules come too, and whatever does not is named.
pub(super) fn copy_claudes(draft: &mut Draft, report: &Report, source: &Path) -> Result<()> {
    let project = report.snapshot.layout.working_folder();
    let scope = Scope { report, folder: &project.join(".claude"), layer: Layer::Project, is_trusted: false };
    let mut texts = Vec::new();
    for item in imports::memory::of_claude(scope) {
        match (item.obstacle.as_ref().or(item.doubts.first()), &item.parts[..]) {
            (Some(cause), _) if item.origin == source => {
                bail!("prompt.not_copied", name = item.name, cause = cause)
            }
            (Some(cause), _) => {
                draft.cautions.push(text!("prompt.not_copied", name = item.name, cause = cause))
            }
            (None, [Part::Memory(text)]) => {
                let about = |change| text!("prompt.about_file", name = item.name, change = change);
                draft.cautions.extend(item.changes.iter().map(about));
                if !texts.iter().any(|earlier: &String| earlier.contains(text)) {
                    texts.push(text.clone());
                }
            }
            _ => {}
        }
    }
    let path = project.join(FILE_NAME);
    if draft.disk().exists(&path) {
        return Err(super::gone());
    }
    if texts.is_empty() {
        bail!("prompt.empty");
    }
    draft.write(&path, &(texts.join("\n\n") + "\n"))
}

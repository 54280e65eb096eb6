//! The two sub-agent prompts that can be overridden.

use std::path::Path;

use base::text;
use serde::Serialize;
use ts_rs::TS;

use crate::problem::Problems;
use crate::{FileRef, Snapshot};

/// One of Fermi's own prompts, which a file of the user's can replace.
#[derive(Clone, Serialize, TS)]
pub struct Prompt {
    pub name: &'static str,
    pub file: FileRef,
    pub overridden: bool,
    pub bundled: Option<FileRef>,
}

pub(super) fn prompts(
    Snapshot { disk, layout, .. }: &Snapshot,
    bundle: Option<&Path>,
    user_root: Option<&Path>,
    problems: &mut Problems,
) -> Vec<Prompt> {
    let parents =
        [user_root.and_then(Path::parent).map(Path::to_owned), Some(layout.fermi()), layout.project.clone()];
    let mut roots = parents.into_iter().flatten().map(|parent| parent.join("prompts"));
    let root = roots.find(|root| disk.is_folder(root)).unwrap_or_else(|| layout.fermi().join("prompts"));
    let prompt = |name: &'static str| {
        let file_in = |root: &Path| root.join("sub-agent").join(format!("{name}.md"));
        let unread = layout
            .in_layers("prompts")
            .into_iter()
            .filter(|(_, unread)| *unread != root)
            .map(|(_, unread)| file_in(&unread));
        for file in unread.filter(|file| disk.exists(file)) {
            problems.warn(&file, text!("problem.prompt_unread", folder = root));
        }
        let bundled = bundle.map(|bundle| file_in(&bundle.join("prompts"))).filter(|file| disk.exists(file));
        Prompt {
            name,
            file: FileRef::new(&file_in(&root)),
            overridden: disk.exists(&file_in(&root)),
            bundled: bundled.as_deref().map(FileRef::new),
        }
    };
    ["oneshot", "persistent"].map(prompt).into()
}

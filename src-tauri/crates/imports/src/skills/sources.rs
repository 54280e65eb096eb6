//! Where skills are found: a folder, a zip, or another tool.

use std::path::{Path, PathBuf};

use base::{Result, bail, error};
use fermi::Snapshot;
use fermi::skills::file::FILE_NAME;
use fermi::skills::search::skill_folders;
use files::content::real_path;
use files::{Content, Disk};

use super::SkillOffer;
use super::archive::{self, Source};
use crate::homes;

const DEEPEST: usize = 12;

/// The skills at or under `root`.
pub fn in_folder(root: &Path) -> Vec<SkillOffer> {
    let offer = |folder: PathBuf| {
        let content = Content::read(&real_path(&folder))
            .and_then(|content| content.ok_or_else(|| error!("error.not_found", file = folder)));
        SkillOffer::new(&folder, &folder.file_name().unwrap_or_default().to_string_lossy(), content)
    };
    skill_folders(&Disk::default(), root, DEEPEST).into_iter().map(offer).collect()
}

/// The skills in a folder or zip that the user picked. A `SKILL.md` stands for its folder.
pub fn at(path: &Path) -> Result<Vec<SkillOffer>> {
    let offers = match path.parent() {
        _ if path.is_dir() => in_folder(path),
        Some(folder) if files::is_named(path, FILE_NAME) => in_folder(folder),
        _ => archive::offers(path, &Source::picked(path))?,
    };
    if offers.is_empty() { bail!("error.no_skills") } else { Ok(offers) }
}

/// The skills that Claude Code and Codex have on this machine.
pub fn of_other_tools(snapshot: &Snapshot) -> Vec<SkillOffer> {
    let layout = &snapshot.layout;
    let codex = homes::codex(snapshot);
    let claude = homes::claude(snapshot);
    let own = [claude.join("skills"), claude.join("plugins"), layout.home.join(".agents/skills")];
    let of_project = layout
        .project
        .iter()
        .flat_map(|project| [".claude", ".agents", ".codex"].map(|tool| project.join(tool).join("skills")));
    let roots: indexmap::IndexSet<PathBuf> =
        own.into_iter().chain([codex.join("skills"), "/etc/codex/skills".into()]).chain(of_project).collect();
    let offers = roots.iter().flat_map(|root| in_folder(root));
    // A stranger's project must not be able to offer the user's own folders.
    let leaves = |offer: &SkillOffer| snapshot.way_out(offer.source.as_ref()).is_some();
    offers.filter(|offer| !leaves(offer)).collect()
}

//! Finding skills in a folder, an archive or another tool, and installing the chosen ones whole.

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use super::archive;
use super::file::{self, FILE_NAME, SkillFile};
use crate::draft::Draft;
use crate::files::content::real_path;
use crate::files::{Content, Disk, Kind};
use crate::spelling::kebab;
use crate::{Layer, Result, Snapshot, Text, platform};

const DEEPEST: usize = 12;
const NEVER_SKILLS: [&str; 6] = [".git", ".system", ".staging", "node_modules", "__MACOSX", "target"];
const SCRIPT_ENDINGS: [&str; 13] =
    ["sh", "bash", "zsh", "py", "js", "mjs", "cjs", "ts", "rb", "pl", "ps1", "bat", "cmd"];

#[derive(Clone, Serialize, TS)]
pub struct SkillOffer {
    pub name: String,
    pub description: String,
    pub source: String,
    /// Files in it that can be run.
    pub scripts: Vec<String>,
    /// Why it cannot be installed.
    pub fault: Option<Text>,
    #[serde(skip)]
    content: Option<Content>,
}

impl SkillOffer {
    /// `folder` is the name to fall back on if the skill gives none.
    pub fn new(source: &Path, folder: &str, content: Result<Content>) -> Self {
        let mut offer = Self {
            name: folder.to_owned(),
            description: String::new(),
            source: source.display().to_string(),
            scripts: Vec::new(),
            fault: None,
            content: None,
        };
        if let Err(fault) = content.and_then(|content| offer.examine(content)) {
            offer.fault = Some(fault.0);
        }
        offer
    }

    fn examine(&mut self, mut content: Content) -> Result<()> {
        content.put(".git".as_ref(), None);
        let manifest = content.get(FILE_NAME.as_ref()).ok_or_else(|| error!("error.no_skills"))?;
        let mode = manifest.mode();
        let stored = crate::files::utf8(
            &Path::new(&self.source).join(FILE_NAME),
            manifest.bytes().unwrap_or_default(),
        )?
        .to_owned();
        // Install it so that Fermi will load it: with readable frontmatter and a name that it accepts.
        let mut text = SkillFile::parse(&stored).mended.unwrap_or(stored);
        let file = SkillFile::parse(&text);
        let own = file.name(&self.name).to_owned();
        self.description = file.description.chars().take(300).collect();
        if file::is_valid_name(&own) {
            self.name = own;
        } else {
            let name = [kebab(&own), kebab(&self.name)].into_iter().find(|name| !name.is_empty());
            self.name = name.ok_or_else(|| error!("error.skill_name"))?;
            if file.fields["name"].is_string() {
                text = file::with_field(&text, "name", Some(&self.name.clone().into()))
                    .ok_or_else(|| error!("error.skill_name"))?;
            }
        }
        for (path, leaf) in content.leaves("".as_ref()) {
            let is_script =
                path.extension().is_some_and(|ending| SCRIPT_ENDINGS.iter().any(|known| ending == *known));
            match leaf {
                Content::Link(_) => bail!("error.archive_link", name = path),
                _ if is_script || (leaf.bytes().is_some_and(|bytes| bytes.starts_with(b"#!"))) => {
                    self.scripts.push(path.display().to_string())
                }
                _ if leaf.mode().is_some_and(|mode| mode & 0o111 != 0 && platform::can_run(mode))
                    && path.extension().is_none() =>
                {
                    self.scripts.push(path.display().to_string());
                }
                _ => {}
            }
        }
        content.put(FILE_NAME.as_ref(), Some(Content::File { bytes: text.into_bytes().into(), mode }));
        self.content = Some(content.writable());
        Ok(())
    }
}

/// The folders at or under `folder` that hold a `SKILL.md`.
pub fn skill_folders(disk: &Disk, folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found: Vec<PathBuf> =
        disk.exists(&folder.join(FILE_NAME)).then(|| folder.to_owned()).into_iter().collect();
    for name in disk
        .list(folder)
        .unwrap_or_default()
        .iter()
        .filter(|name| depth > 0 && !NEVER_SKILLS.contains(&name.as_str()))
    {
        let child = folder.join(name);
        if disk.kind(&child) == Kind::Folder {
            // A link may be a skill, but looking further through one could go round in circles.
            found.extend(skill_folders(disk, &child, if child.is_symlink() { 0 } else { depth - 1 }));
        }
    }
    found
}

pub fn is_searched(path: &Path) -> bool {
    !path.iter().any(|name| NEVER_SKILLS.iter().any(|never| name == *never))
}

fn in_folder(root: &Path) -> Vec<SkillOffer> {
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
        Some(folder) if crate::files::is_named(path, FILE_NAME) => in_folder(folder),
        _ => archive::offers(path, &archive::Source::picked(path))?,
    };
    if offers.is_empty() { bail!("error.no_skills") } else { Ok(offers) }
}

/// The skills that Claude Code and Codex have on this machine.
pub fn of_other_tools(snapshot: &Snapshot) -> Vec<SkillOffer> {
    let layout = &snapshot.layout;
    let codex = snapshot.shell.get("CODEX_HOME").map_or_else(|| layout.home.join(".codex"), PathBuf::from);
    let own = [".claude/skills", ".claude/plugins", ".agents/skills"].map(|place| layout.home.join(place));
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

/// One that has the name of a skill in that layer replaces it, which the user is asked about.
pub fn install(draft: &mut Draft, layer: Layer, offers: &[&SkillOffer]) -> Result<Text> {
    let (report, root) = (draft.report.clone(), draft.layout().root(layer)?.join("skills"));
    for (index, offer) in offers.iter().enumerate() {
        let content = offer
            .content
            .clone()
            .ok_or_else(|| crate::Error(offer.fault.clone().unwrap_or_else(|| text!("error.no_skills"))))?;
        if offers[..index].iter().any(|earlier| earlier.name == offer.name) {
            bail!("error.chosen_twice", name = offer.name);
        }
        let same_name =
            report.skills.all.iter().find(|skill| skill.layer == layer && skill.name == offer.name);
        let folder = same_name.map_or_else(|| root.join(&offer.name), |skill| skill.folder().to_owned());
        if draft.disk().kind(&folder) != Kind::Missing {
            draft.cautions.push(text!("effect.replaces", name = offer.name));
        }
        draft.create(&folder, content)?;
    }
    Ok(match offers {
        [only] => text!("did.added", name = only.name),
        _ => text!("did.installed", count = offers.len()),
    })
}

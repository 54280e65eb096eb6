//! Skills from elsewhere, examined before they are installed.

pub mod archive;
pub mod collections;
mod names;
pub mod sources;
pub(crate) mod tree;

use std::path::Path;

use base::spelling::kebab;
use base::{Error, Result, Text, bail, error, platform, text};
use fermi::skills::file::{self, FILE_NAME, SkillFile};
use files::Content;
use files::content::real_path;
use serde::Serialize;
use ts_rs::TS;

use tree::{Flat, flat_folder};

const SCRIPT_ENDINGS: [&str; 13] =
    ["sh", "bash", "zsh", "py", "js", "mjs", "cjs", "ts", "rb", "pl", "ps1", "bat", "cmd"];

/// A skill that can be installed, or the reason that it cannot.
#[derive(Clone, Serialize, TS)]
pub struct SkillOffer {
    pub name: String,
    pub description: String,
    pub source: String,
    /// Files in it that can be run.
    pub scripts: Vec<String>,
    /// How it differs from the original.
    pub notes: Vec<Text>,
    /// Why it cannot be installed.
    pub fault: Option<Text>,
    #[serde(skip)]
    content: Option<Content>,
}

/// What became of a skill's links. One that leads out could show the model any file on this computer.
fn link_notes<F>(flat: &Flat<F>) -> Result<Vec<Text>> {
    if let Some(link) = flat.outward.first() {
        bail!("error.archive_link", name = link);
    }
    let copied =
        flat.copied.first().map(|link| text!("skills.links_copied", name = link, count = flat.copied.len()));
    let broken =
        flat.broken.first().map(|link| text!("skills.links_broken", name = link, count = flat.broken.len()));
    Ok(copied.into_iter().chain(broken).collect())
}

impl SkillOffer {
    /// `folder` is the name to fall back on if the skill gives none.
    pub fn new(source: &Path, folder: &str, content: Result<Content>) -> Self {
        Self::noted(source, folder, content, Vec::new())
    }

    /// The same for files that were already changed, as `notes` say.
    fn noted(source: &Path, folder: &str, content: Result<Content>, notes: Vec<Text>) -> Self {
        let mut offer = Self {
            name: folder.to_owned(),
            description: String::new(),
            source: source.display().to_string(),
            scripts: Vec::new(),
            notes,
            fault: None,
            content: None,
        };
        if let Err(fault) = content.and_then(|content| offer.examine(content)) {
            offer.notes.clear();
            offer.fault = Some(fault.message);
        }
        offer
    }

    /// Its files, or why it cannot be installed.
    pub fn content(&self) -> Result<Content> {
        let fault = || self.fault.clone().unwrap_or_else(|| text!("error.no_skills"));
        self.content.clone().ok_or_else(|| Error::from(fault()))
    }

    fn examine(&mut self, mut content: Content) -> Result<()> {
        let original = content.clone();
        let flat = flat_folder(&original, &real_path(self.source.as_ref()))?;
        self.notes.extend(link_notes(&flat)?);
        content.put(".git".as_ref(), None);
        flat.copied.iter().chain(&flat.broken).rev().for_each(|link| content.put(link, None));
        flat.files.iter().for_each(|(path, file)| content.put(path, Some((*file).clone())));
        let manifest = content.get(FILE_NAME.as_ref()).ok_or_else(|| error!("error.no_skills"))?;
        let mode = manifest.mode();
        let stored =
            files::utf8(&Path::new(&self.source).join(FILE_NAME), manifest.bytes().unwrap_or_default())?
                .to_owned();
        // Install it so that Fermi will load it: with readable frontmatter and a name that it accepts.
        let mended = SkillFile::parse(&stored).mended;
        self.notes.extend(mended.as_ref().map(|_| text!("skills.header_mended")));
        let mut text = mended.unwrap_or(stored);
        let file = SkillFile::parse(&text);
        let own = file.name(&self.name).to_owned();
        self.description = file.description.chars().take(300).collect();
        if file::is_valid_name(&own) {
            self.name = own;
        } else {
            let name = [kebab(&own), kebab(&self.name)].into_iter().find(|name| !name.is_empty());
            self.name = name.ok_or_else(|| error!("error.skill_name"))?;
            self.notes.push(text!("skills.renamed", old = own, name = self.name));
            if file.fields["name"].is_string() {
                text = file::with_field(&text, "name", Some(&self.name.clone().into()))
                    .ok_or_else(|| error!("error.skill_name"))?;
            }
        }
        for (path, leaf) in content.leaves("".as_ref()) {
            let is_script =
                path.extension().is_some_and(|ending| SCRIPT_ENDINGS.iter().any(|known| ending == *known));
            let is_program = leaf.mode().is_some_and(|mode| mode & 0o111 != 0 && platform::can_run(mode))
                && path.extension().is_none();
            if is_script || is_program || leaf.bytes().is_some_and(|bytes| bytes.starts_with(b"#!")) {
                self.scripts.push(path.display().to_string());
            }
        }
        content.put(FILE_NAME.as_ref(), Some(Content::File { bytes: text.into_bytes().into(), mode }));
        self.content = Some(content.writable());
        Ok(())
    }
}

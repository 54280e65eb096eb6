//! Creating, editing and installing skills.

use std::path::Path;

use base::{Result, Text, bail, error, text};
use fermi::found::{Found, by_id};
use fermi::skills::file::{self, FILE_NAME, SkillFile};
use fermi::skills::{FLAGS, Skill};
use fermi::{Layer, Report};
use files::merge::{for_editing, with_line_ends_of};
use files::{Kind, yaml};
use imports::skills::SkillOffer;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::references::{NamedKind, References};
use crate::{Draft, folders};

/// The parts of a `SKILL.md` that the window edits.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
pub struct SkillForm {
    pub name: String,
    pub description: String,
    /// Fermi may use it without being asked.
    pub by_model: bool,
    /// It is in Fermi's `/` menu.
    pub by_user: bool,
    pub body: String,
}

impl SkillForm {
    fn read(text: &str, folder: &str) -> Self {
        let file = SkillFile::parse(text);
        let file = file.mended.as_deref().map(SkillFile::parse).unwrap_or(file);
        Self {
            name: file.name(folder).to_owned(),
            description: file.fields["description"].as_str().unwrap_or_default().to_owned(),
            by_model: file.fields[FLAGS[0]] != true,
            by_user: file.fields[FLAGS[1]] != false,
            body: for_editing(file::body(text)),
        }
    }

    pub fn of(report: &Report, id: &str) -> Result<Self> {
        let skill = by_id(&report.skills.all, id)?;
        report.snapshot.refuse(skill.file.as_path(), report.snapshot.way_out(skill.file.as_path()))?;
        let text = report.snapshot.disk.text(skill.file.as_path())?.unwrap_or_default();
        Ok(Self::read(&text, skill.folder_name()))
    }

    fn fields(&self) -> [(&'static str, Option<Value>); 4] {
        [
            ("name", Some(self.name.clone().into())),
            ("description", Some(self.description.clone().into())),
            (FLAGS[0], (!self.by_model).then_some(true.into())),
            (FLAGS[1], (!self.by_user).then_some(false.into())),
        ]
    }

    /// `text`, which reads as `old`, with only the parts rewritten in which this differs.
    fn written_over(&self, text: &str, old: &Self, path: &Path) -> Result<String> {
        let body = file::body(text);
        let head = &text[..text.len() - body.len()];
        let gap = if head.is_empty() || head.ends_with('\n') || self.body == old.body { "" } else { "\n\n" };
        let mut text = format!(
            "{head}{gap}{}",
            with_line_ends_of(if body.is_empty() { head } else { body }, &self.body)
        );
        for ((name, value), _) in self.fields().into_iter().zip(old.fields()).filter(|(new, old)| new != old)
        {
            text = file::with_field(&text, name, value.as_ref())
                .ok_or_else(|| error!("error.yaml_layout", file = path))?;
        }
        Ok(file::with_frontmatter(&text, yaml::mend).unwrap_or(text))
    }

    fn check(&self) -> Result<()> {
        if !file::is_valid_name(&self.name) {
            bail!("error.skill_name");
        }
        Ok(())
    }
}

/// A change to a `SKILL.md`. Moving and deleting are a `FolderChange`.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum SkillChange {
    Create { layer: Layer, now: SkillForm },
    Save { id: String, was: SkillForm, now: SkillForm },
}

impl SkillChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let report = draft.report.clone();
        let all = &report.skills.all;
        match self {
            Self::Create { layer, now } => {
                now.check()?;
                if now.description.trim().is_empty() {
                    bail!("error.description_needed");
                }
                let root = draft.layout().root(*layer)?.join("skills");
                let path = folders::new_folder(draft, all, &root, *layer, &now.name)?.join(FILE_NAME);
                draft.write(&path, &now.written_over("---\n---\n\n", &SkillForm::read("", ""), &path)?)?;
                Ok(text!("did.added", name = now.name))
            }
            Self::Save { id, was, now } => {
                now.check()?;
                let skill = folders::editable(all, id)?;
                let path = skill.file.as_path();
                let text = draft.text(path)?;
                let theirs = SkillForm::read(&text, skill.folder_name());
                let merged =
                    draft.merged(path, [was, now, &theirs].map(|form| json!(form)).each_ref().map(Some))?;
                let now =
                    SkillForm::deserialize(merged.unwrap_or_default()).expect("merging keeps the shape");
                draft.write(path, &now.written_over(&text, &theirs, path)?)?;
                if now.name != theirs.name {
                    rename(draft, skill, &now.name)?;
                }
                Ok(text!("did.edited", name = now.name))
            }
        }
    }
}

/// The folder follows the name, as the spec asks, and a skill that was off stays off.
fn rename(draft: &mut Draft, skill: &Found<Skill>, name: &str) -> Result<()> {
    let report = draft.report.clone();
    let root = skill.folder().parent().unwrap_or(skill.folder());
    let folder = (skill.folder_name() != name)
        .then(|| folders::new_folder(draft, &report.skills.all, root, skill.layer, name))
        .transpose()?;
    References::to(draft, NamedKind::Skill, skill).rename(draft, name)?;
    match folder.filter(|_| !skill.folder().is_symlink()) {
        Some(folder) => draft.move_entry(skill.folder(), &folder),
        None => Ok(()),
    }
}

/// Moves a skill that lies too deep in `folder` to where Fermi looks.
pub(crate) fn move_up(draft: &mut Draft, folder: &Path, inner: &Path) -> Result<()> {
    let place = folder.with_file_name(inner.file_name().unwrap_or_default());
    // An archive was unpacked into a folder of its own name.
    if place == folder && draft.disk().list(folder)?.len() == 1 && draft.disk().link(inner).is_none() {
        for name in draft.disk().list(inner)?.iter() {
            draft.move_entry(&inner.join(name), &folder.join(name))?;
        }
        return draft.delete(inner);
    }
    draft.move_entry(inner, &place)
}

/// One that has the name of a skill in that layer replaces it, which the user is asked about.
pub fn install(draft: &mut Draft, layer: Layer, offers: &[&SkillOffer]) -> Result<Text> {
    let (report, root) = (draft.report.clone(), draft.layout().root(layer)?.join("skills"));
    for (index, offer) in offers.iter().enumerate() {
        let content = offer.content()?;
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

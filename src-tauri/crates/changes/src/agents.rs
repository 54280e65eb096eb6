//! Creating and editing agent templates.

use std::path::Path;

use base::{Result, Text, bail, error, text};
use fermi::agents::parts::refuse_ways_out;
use fermi::agents::template::{Agent, FILE_NAME, Template};
use fermi::agents::{AgentDetails, BUNDLED};
use fermi::found::{Found, by_id};
use fermi::skills::file::is_valid_name;
use fermi::{Layer, Report};
use files::content::real_path;
use files::merge::{for_editing, with_line_ends_of};
use files::{Content, Disk, Step, child, is_named};
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::folders::{self, root_for};
use crate::references::{NamedKind, References};
use crate::{Draft, selection};

const PROMPT_FILE: &str = "system_prompt.md";

/// A template and its prompt, as the window edits them.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct AgentForm {
    pub agent: Agent,
    pub prompt: String,
}

impl AgentForm {
    fn read(disk: &Disk, folder: &Path) -> Result<Self> {
        let template = Template::parse(&disk.text(&folder.join(FILE_NAME))?.unwrap_or_default());
        let prompt = match template.prompt_file(folder) {
            Some(file) => disk.text(&file)?.unwrap_or_default(),
            None => template.spec()["system_prompt"].as_str().unwrap_or_default().to_owned(),
        };
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self { agent: Agent::read(template.spec(), &name), prompt: for_editing(&prompt) })
    }

    pub fn of(report: &Report, id: &str) -> Result<Self> {
        let found = by_id(&report.agents.all, id)?;
        if found.file.path.is_empty() {
            bail!("error.not_installed");
        }
        refuse_ways_out(&report.snapshot, found)?;
        Self::read(&report.snapshot.disk, found.folder())
    }

    /// Writes only what differs from the template as it stands in `folder`.
    fn write(&self, draft: &mut Draft, folder: &Path) -> Result<()> {
        let (path, old) = (folder.join(FILE_NAME), Self::read(draft.disk(), folder)?);
        if self.agent.model != old.agent.model {
            selection::make_listed(draft, &self.agent.model)?;
        }
        draft.set_yaml(&path, "type", Some(&"agent".into()))?;
        for ((key, value), (_, was)) in self.agent.fields().into_iter().zip(old.agent.fields()) {
            if value != was {
                draft.set_yaml(&path, key, value.as_ref())?;
            }
        }
        let template = Template::parse(&draft.text(&path)?);
        match template.prompt_file(folder) {
            Some(file) => draft.write(&file, &with_line_ends_of(&draft.text(&file)?, &self.prompt))?,
            None if self.prompt != old.prompt => {
                draft.set_yaml(&path, "system_prompt", Some(&self.prompt.clone().into()))?
            }
            None => {}
        }
        refuse_new_faults(draft)
    }
}

/// A change to an agent's template. Moving and deleting are a `FolderChange`.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum AgentChange {
    Create { layer: Layer, copy_of: Option<String>, now: AgentForm },
    Save { id: String, was: AgentForm, now: AgentForm },
    AddKnowledge { id: String, name: String },
}

impl AgentChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let report = draft.report.clone();
        let all = &report.agents.all;
        match self {
            Self::Create { layer, copy_of, now } => {
                let name = &now.agent.name;
                check_name(&report, *layer, name)?;
                let root = root_for(draft, *layer)?;
                let folder = folders::new_folder(draft, all, &root, *layer, name)?;
                let content = match copy_of {
                    Some(id) => {
                        let original = by_id(all, id)?;
                        refuse_ways_out(&report.snapshot, original)?;
                        Content::read(&real_path(original.folder()))?
                            .ok_or_else(|| error!("error.not_installed"))?
                    }
                    None => blank_folder(name),
                };
                draft.create(&folder, content.writable())?;
                now.write(draft, &folder)?;
                Ok(text!("did.added", name = name))
            }
            Self::Save { id, was, now } => {
                let found = folders::editable(all, id)?;
                refuse_ways_out(&report.snapshot, found)?;
                let theirs = AgentForm::read(draft.disk(), found.folder())?;
                let merged = draft.merged(
                    found.file.as_path(),
                    [was, now, &theirs].map(|form| json!(form)).each_ref().map(Some),
                )?;
                let now =
                    AgentForm::deserialize(merged.unwrap_or_default()).expect("merging keeps the shape");
                if now.agent.name != found.name {
                    check_name(&report, found.layer, &now.agent.name)?;
                    References::to(draft, NamedKind::Agent, found).rename(draft, &now.agent.name)?;
                }
                now.write(draft, found.folder())?;
                if now.agent.name != found.name {
                    rename_folder(draft, found, &now.agent.name)?;
                }
                Ok(text!("did.edited", name = now.agent.name))
            }
            Self::AddKnowledge { id, name } => {
                let name = knowledge_name(name)?;
                let path = child(&folders::editable(all, id)?.folder().join("knowledge"), &name)?;
                if draft.disk().exists(&path) {
                    bail!("error.name_taken", name = name);
                }
                draft.write(&path, "\n")?;
                Ok(text!("did.added", name = name))
            }
        }
    }
}

fn blank_folder(name: &str) -> Content {
    let spec = format!("type: agent\nname: {}\nsystem_prompt_file: {PROMPT_FILE}\n", json!(name));
    let files = [(FILE_NAME.to_owned(), Content::text(&spec)), (PROMPT_FILE.to_owned(), Content::text(""))];
    Content::Folder(files.into())
}

/// Fermi reads a file with any ending, but none that begins with a dot.
fn knowledge_name(typed: &str) -> Result<String> {
    let name = typed.trim().trim_matches('.');
    if name.is_empty() {
        bail!("error.name_needed");
    }
    let has_ending = name.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
    Ok(if has_ending { name.into() } else { format!("{name}.md") })
}

/// Only a project may take a built-in agent's name, and only on purpose.
fn check_name(report: &Report, layer: Layer, name: &str) -> Result<()> {
    if !is_valid_name(name) {
        bail!("error.skill_name");
    }
    let is_taken = report.agents.all.iter().any(|found| found.name == name && found.layer == layer);
    if is_taken || (layer != Layer::Project && BUNDLED.contains(&name)) {
        bail!("error.name_taken", name = name);
    }
    Ok(())
}

/// Fermi compares the layers by folder, so a folder that kept the old name would clash with a later agent.
fn rename_folder(draft: &mut Draft, found: &Found<AgentDetails>, name: &str) -> Result<()> {
    // An underscore is what keeps a template set aside.
    if found.folder_name() == name || found.folder_name().starts_with('_') || found.folder().is_symlink() {
        return Ok(());
    }
    let report = draft.report.clone();
    if report.agents.all.iter().any(|other| other.folder_name() == name && other.name != name) {
        bail!("error.name_taken", name = name);
    }
    let root = found.folder().parent().unwrap_or(found.folder());
    let folder = folders::new_folder(draft, &report.agents.all, root, found.layer, name)?;
    draft.move_entry(found.folder(), &folder)
}

/// A template that would crash Fermi is never saved, not even where another hides it today.
pub(crate) fn refuse_new_faults(draft: &Draft) -> Result<()> {
    let edits = || draft.steps().iter().filter_map(Step::as_edit);
    let is_edited = |path: &Path| edits().any(|edit| path.starts_with(&edit.path));
    if !edits().any(|edit| is_named(&edit.path, FILE_NAME) || matches!(edit.after, Some(Content::Folder(_))))
    {
        return Ok(());
    }
    let after = draft.resolve();
    let mut edited = after.agents.all.iter().filter(|found| is_edited(found.file.as_path()));
    match edited.find_map(|found| found.details.fault.as_ref()) {
        Some(fault) => bail!("error.agent_would_crash", cause = fault),
        None => Ok(()),
    }
}

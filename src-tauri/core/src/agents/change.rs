use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::template::{Agent, FILE_NAME, Template};
use super::{AgentDetails, BUNDLED, ROOT};
use crate::draft::Draft;
use crate::files::content::real_path;
use crate::files::merge::{for_editing, with_line_ends_of};
use crate::files::{Content, Disk, Kind, Step, is_named};
use crate::layered::{self, Found, by_id};
use crate::layout::{FileRef, child};
use crate::skills::file::is_valid_name;
use crate::{Layer, Report, Result, Text};

const PROMPT_FILE: &str = "system_prompt.md";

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
        refuse_ways_out(report, found)?;
        Self::read(&report.snapshot.disk, found.folder())
    }

    /// Writes only what differs from the template as it stands in `folder`.
    fn write(&self, draft: &mut Draft, folder: &Path) -> Result<()> {
        let (path, old) = (folder.join(FILE_NAME), Self::read(draft.disk(), folder)?);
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

/// The files whose text Fermi adds to an agent's prompt.
fn knowledge_files(disk: &Disk, found: &Found<AgentDetails>) -> Vec<PathBuf> {
    let (folder, template) =
        (found.folder().join("knowledge"), disk.parsed(found.file.as_path(), Template::parse));
    let tools = (template.ok().flatten())
        .and_then(|template| Some(found.folder().join(template.spec()["tools_prompt_file"].as_str()?)));
    let names = disk.list(&folder).unwrap_or_default();
    let files = names.iter().filter(|name| !name.starts_with('.')).map(|name| folder.join(name));
    tools.into_iter().chain(files).filter(|file| disk.kind(file) == Kind::File).collect()
}

pub fn knowledge(report: &Report, id: &str) -> Result<Vec<FileRef>> {
    let files = knowledge_files(&report.snapshot.disk, by_id(&report.agents.all, id)?);
    Ok(files.iter().map(|file| FileRef::new(file)).collect())
}

/// All the files that make up an agent.
pub fn files_of(disk: &Disk, found: &Found<AgentDetails>) -> Vec<PathBuf> {
    let template = disk.parsed(found.file.as_path(), Template::parse).ok().flatten();
    let prompt = template.and_then(|template| template.prompt_file(found.folder()));
    [found.file.as_path().to_owned()].into_iter().chain(prompt).chain(knowledge_files(disk, found)).collect()
}

/// A project's agent may name any file as its prompt, which a form would then show, copy or overwrite.
fn refuse_ways_out(report: &Report, found: &Found<AgentDetails>) -> Result<()> {
    let snapshot = &report.snapshot;
    let way_out = |file| match found.layer {
        Layer::Project => snapshot.way_out_or_beyond(file),
        _ => snapshot.way_out(file),
    };
    let files = files_of(&snapshot.disk, found);
    files.iter().try_for_each(|file| snapshot.refuse(file, way_out(file)))
}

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
                let folder = layered::new_folder(draft, all, &root, *layer, name)?;
                let content = match copy_of {
                    Some(id) => {
                        let original = by_id(all, id)?;
                        refuse_ways_out(&report, original)?;
                        Content::read(&real_path(original.folder()))?
                            .ok_or_else(|| error!("error.not_installed"))?
                    }
                    None => {
                        let spec = format!(
                            "type: agent\nname: {}\nsystem_prompt_file: {PROMPT_FILE}\n",
                            json!(name)
                        );
                        Content::Folder(
                            [
                                (FILE_NAME.to_owned(), Content::text(&spec)),
                                (PROMPT_FILE.to_owned(), Content::text("")),
                            ]
                            .into(),
                        )
                    }
                };
                draft.create(&folder, content.writable())?;
                now.write(draft, &folder)?;
                Ok(text!("did.added", name = name))
            }
            Self::Save { id, was, now } => {
                let found = layered::editable(all, id)?;
                refuse_ways_out(&report, found)?;
                let theirs = AgentForm::read(draft.disk(), found.folder())?;
                let merged = draft.merged(
                    found.file.as_path(),
                    [was, now, &theirs].map(|form| json!(form)).each_ref().map(Some),
                )?;
                let now =
                    AgentForm::deserialize(merged.unwrap_or_default()).expect("merging keeps the shape");
                if now.agent.name != found.name {
                    check_name(&report, found.layer, &now.agent.name)?;
                    rename_pins(draft, &found.name, &now.agent.name)?;
                }
                now.write(draft, found.folder())?;
                Ok(text!("did.edited", name = now.agent.name))
            }
            Self::AddKnowledge { id, name } => {
                let name = format!("{}.md", name.trim().trim_start_matches('.').trim_end_matches(".md"));
                let path = child(&layered::editable(all, id)?.folder().join("knowledge"), &name)?;
                if name == ".md" || draft.disk().exists(&path) {
                    bail!(if name == ".md" { "error.name_needed" } else { "error.name_taken" }, name = name);
                }
                draft.write(&path, "\n")?;
                Ok(text!("did.added", name = name))
            }
        }
    }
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

fn rename_pins(draft: &mut Draft, old: &str, new: &str) -> Result<()> {
    let report = draft.report.clone();
    let is_only_one = report.agents.all.iter().filter(|found| found.name == old).count() == 1;
    let pinning = report
        .settings
        .files
        .iter()
        .filter(|(_, file)| is_only_one && file.get(&["agent_models", old]).is_some());
    pinning.into_iter().try_for_each(|(_, file)| draft.rename_json(&file.path, &["agent_models", old], new))
}

/// Where a template for `layer` goes, if Fermi reads any there.
pub fn root_for(draft: &mut Draft, layer: Layer) -> Result<PathBuf> {
    if layer == Layer::Private {
        bail!("error.agent_private");
    }
    let root = draft.layout().root(layer)?.join(ROOT);
    if let Some(replaced) =
        draft.report.agents.user_root.clone().filter(|used| layer == Layer::Global && *used != root)
    {
        draft.cautions.push(text!("effect.root_replaced", folder = replaced));
    }
    Ok(root)
}

/// A template that would crash Fermi is never saved, not even where another hides it today.
pub fn refuse_new_faults(draft: &Draft) -> Result<()> {
    let edits = || draft.steps().iter().filter_map(Step::as_edit);
    let is_edited = |path: &Path| edits().any(|edit| path.starts_with(&edit.path));
    if !edits().any(|edit| is_named(&edit.path, FILE_NAME) || matches!(edit.after, Some(Content::Folder(_))))
    {
        return Ok(());
    }
    let after = draft.resolve();
    let edited = after.agents.all.iter().filter(|found| is_edited(found.file.as_path()));
    edited
        .filter_map(|found| found.details.fault.as_ref())
        .next()
        .map_or(Ok(()), |fault| bail!("error.agent_would_crash", cause = fault))
}

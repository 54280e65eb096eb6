//! The files that make up an agent.

use std::path::PathBuf;

use base::Result;
use files::{Disk, Kind};

use super::AgentDetails;
use super::template::Template;
use crate::found::Found;
use crate::{FileRef, Layer, Snapshot};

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

/// The knowledge files of a template.
pub fn knowledge(disk: &Disk, found: &Found<AgentDetails>) -> Vec<FileRef> {
    knowledge_files(disk, found).iter().map(|file| FileRef::new(file)).collect()
}

/// All the files that make up an agent.
pub(crate) fn files_of(disk: &Disk, found: &Found<AgentDetails>) -> Vec<PathBuf> {
    let template = disk.parsed(found.file.as_path(), Template::parse).ok().flatten();
    let prompt = template.and_then(|template| template.prompt_file(found.folder()));
    [found.file.as_path().to_owned()].into_iter().chain(prompt).chain(knowledge_files(disk, found)).collect()
}

/// A project's agent may name any file as its prompt, which a form would then show, copy or overwrite.
pub fn refuse_ways_out(snapshot: &Snapshot, found: &Found<AgentDetails>) -> Result<()> {
    let way_out = |file| match found.layer {
        Layer::Project => snapshot.way_out_or_beyond(file),
        _ => snapshot.way_out(file),
    };
    let files = files_of(&snapshot.disk, found);
    files.iter().try_for_each(|file| snapshot.refuse(file, way_out(file)))
}

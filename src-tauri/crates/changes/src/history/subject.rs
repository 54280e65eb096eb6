//! What kind of thing an entry changed, and where. It is read off the entry's files, so old entries have it too.

use std::path::{Path, PathBuf};

use fermi::projects::Project;
use fermi::{Layer, Layout, Report};
use files::jsonc::{JsonFile, entries, same_if_any};
use files::{Content, Edit, Step, is_named};
use indexmap::IndexSet;
use serde::Serialize;
use ts_rs::TS;

use super::record::Recalled;
use super::{Entry, History};

/// A kind of thing that a change can be about. Wider than Compare's kinds, since not every change shows in a report.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ChangedKind")]
pub enum Kind {
    Setting,
    Model,
    Provider,
    /// A line of `.env`, or a sign-in.
    Key,
    Server,
    Skill,
    Hook,
    Agent,
    Prompt,
    Rule,
    Memory,
    File,
}

/// A layer, and the name of the project whose layer it is.
#[derive(PartialEq, Eq, Hash, Serialize, TS)]
#[ts(rename = "ChangedPlace")]
pub struct Place {
    pub layer: Layer,
    pub project: Option<String>,
}

/// What an entry is about.
#[derive(Serialize, TS)]
#[ts(rename = "ChangeSubject")]
pub struct Subject {
    pub kinds: Vec<Kind>,
    pub places: Vec<Place>,
}

impl History {
    /// Reads the entry's steps if it changed a settings file, since those hold many kinds of thing.
    pub fn subject(&self, entry: &Entry, report: &Report) -> Subject {
        let files = entry.files.iter().filter(|file| !file.starts_with(&self.trash));
        let (places, inner): (IndexSet<_>, Vec<_>) =
            files.map(|file| locate(file, entry, &report.snapshot.layout)).unzip();
        let mut kinds: IndexSet<Kind> = inner.iter().map(|path| kind_of_file(path)).collect();
        if kinds.contains(&Kind::Setting) {
            let steps = self.recall(entry, report).map(|(steps, _)| steps).unwrap_or_default();
            let changed: IndexSet<Kind> = steps.iter().flat_map(kinds_in_settings).collect();
            if !changed.is_empty() {
                kinds.shift_remove(&Kind::Setting);
                kinds = changed.into_iter().chain(kinds).collect();
            }
        }
        Subject { kinds: kinds.into_iter().collect(), places: places.into_iter().collect() }
    }
}

/// Where a file is, and its path within that layer's folder.
fn locate(file: &Path, entry: &Entry, layout: &Layout) -> (Place, PathBuf) {
    let within = |folder: &Path| {
        let inner = file.strip_prefix(folder).unwrap_or(file);
        inner.strip_prefix(".fermi").unwrap_or(inner).to_owned()
    };
    let stores = layout.stores();
    if let Some(store) = file.ancestors().find(|folder| folder.parent() == Some(&stores)) {
        // A store is named after its project, which may be gone by now.
        let slug = store.file_name().unwrap_or_default().to_string_lossy();
        let name = slug.rsplit_once('_').map_or(&*slug, |(name, _)| name);
        return (Place { layer: Layer::Private, project: Some(name.to_owned()) }, within(store));
    }
    if file.starts_with(layout.fermi()) {
        return (Place { layer: Layer::Global, project: None }, within(&layout.fermi()));
    }
    // Outside edits and the first version's entries do not list their projects.
    let listed =
        entry.projects.iter().filter(|project| file.starts_with(project)).max().map(PathBuf::as_path);
    let own = file.ancestors().find(|folder| is_named(folder, ".fermi")).unwrap_or(file);
    let project = listed.or(own.parent()).unwrap_or(file);
    (Place { layer: Layer::Project, project: Some(Project::at(project, 0).name) }, within(project))
}

fn kind_of_file(inner: &Path) -> Kind {
    match inner.iter().next().and_then(|first| first.to_str()).unwrap_or_default() {
        "settings.json" => Kind::Setting,
        "skills" => Kind::Skill,
        "hooks" => Kind::Hook,
        "agent_templates" => Kind::Agent,
        "prompts" => Kind::Prompt,
        "permissions.json" => Kind::Rule,
        "AGENTS.md" => Kind::Memory,
        "mcp.json" | ".mcp.json" => Kind::Server,
        ".env" => Kind::Key,
        _ if is_named(inner, "oauth.json") => Kind::Key,
        _ if is_named(inner, "model-selection.json") => Kind::Model,
        _ => Kind::File,
    }
}

fn kinds_in_settings(recalled: &Recalled) -> Vec<Kind> {
    let Recalled::Step(Step::Edit(Edit { path, before, after, .. })) = recalled else { return Vec::new() };
    if !is_named(path, "settings.json") {
        return Vec::new();
    }
    let [before, after] = [before, after].map(|side| {
        let bytes = side.as_ref().and_then(Content::bytes).unwrap_or_default();
        JsonFile::parse(path, &String::from_utf8_lossy(bytes))
    });
    let (before, after) = (before.intended(), after.intended());
    let keys = entries(before).chain(entries(after)).map(|(key, _)| key.as_str());
    keys.filter(|key| !same_if_any(before.get(key), after.get(key))).map(kind_of_key).collect()
}

fn kind_of_key(key: &str) -> Kind {
    match key {
        "mcp_servers" | "mcpServers" => Kind::Server,
        "disabled_skills" => Kind::Skill,
        "providers" => Kind::Provider,
        "default_model" | "thinking_level" | "model_tiers" | "agent_models" => Kind::Model,
        _ => Kind::Setting,
    }
}

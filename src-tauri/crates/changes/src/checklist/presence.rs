//! Whether an item is in Fermi's files already, and how it differs from what is.

use std::ops::Range;
use std::path::{Path, PathBuf};

use base::Result;
use base::secrets::{Redactor, hidden};
use fermi::agents::ROOT;
use fermi::found::Found;
use fermi::mcp::LOADED;
use fermi::mcp::server::Server;
use fermi::report::Readers;
use fermi::runner;
use fermi::settings::Key;
use fermi::{Layer, Report, memory};
use files::content::real_path;
use files::jsonc::same;
use files::merge::for_editing;
use files::{Content, child, js_trim};
use imports::item::{Item, Part};
use serde_json::Value;

use crate::clashes::Presence;
use crate::providers;

/// An item against what is there.
pub(super) enum Fit {
    New,
    Same,
    /// What is there, and what would take its place.
    Clash([String; 2]),
}

/// The readers whose findings are needed to judge and to write these items.
pub(super) fn readers_for<'a>(items: impl Iterator<Item = &'a Item>) -> Readers {
    let mut readers = Readers::default();
    for part in items.flat_map(|item| options(item).flat_map(|option| item.parts_for(Some(option)))) {
        match part {
            Part::Skill { .. } => readers.skills = true,
            Part::Hook { .. } => readers.hooks = true,
            Part::Rule(_) | Part::SavedRule(_) => readers.rules = true,
            // Its key must not take a server's variable, and it asks whether Fermi starts.
            Part::Provider(_) => return Readers::ALL,
            Part::Project
            | Part::Setting { .. }
            | Part::Variable { .. }
            | Part::Server(_)
            | Part::Agent { .. }
            | Part::Memory(_)
            | Part::File { .. } => {}
        }
    }
    readers
}

/// The numbers of the ways in which an item can come. One with no choice has a single way.
fn options(item: &Item) -> Range<usize> {
    0..item.choice.as_ref().map_or(1, |choice| choice.options.len())
}

/// An item is there if its first part and all its rules are, whichever option was chosen then. Any part may clash.
pub(super) fn fit(report: &Report, item: &Item) -> Fit {
    let layer = item.place.layer;
    let presences = |option| {
        let parts = item.parts_for(Some(option)).into_iter();
        parts.map(|part| (part, presence(report, layer, part))).collect::<Vec<_>>()
    };
    let ways: Vec<_> = options(item).map(presences).collect();
    let needs_nothing = item.parts.is_empty() && item.choice.is_none();
    let is_missing_rule =
        |(part, presence): &(&Part, Presence)| matches!(part, Part::Rule(_)) && *presence != Presence::Same;
    if needs_nothing
        || ways.iter().any(|parts| {
            matches!(parts.first(), Some((_, Presence::Same))) && !parts.iter().any(is_missing_rule)
        })
    {
        return Fit::Same;
    }
    let clash = ways.into_iter().flatten().find_map(|(part, presence)| match presence {
        Presence::Other(there) => Some([there, shown(part)]),
        _ => None,
    });
    clash.map_or(Fit::New, Fit::Clash)
}

pub(super) fn presence(report: &Report, layer: Layer, part: &Part) -> Presence {
    let (disk, layout) = (&report.snapshot.disk, &report.snapshot.layout);
    let is_there = |is_there| if is_there { Presence::Same } else { Presence::New };
    match part {
        Part::Project => is_there(layout.store().is_some_and(|store| disk.exists(&record_in(&store)))),
        Part::Provider(offer) => providers::import::presence(report, offer),
        Part::Setting { key, value } => {
            let file = report.settings.file(layer);
            match Key::parse(key).ok().and_then(|key| key.value_in(&file?.value)) {
                None => Presence::New,
                Some(own) if same(&own, value) => Presence::Same,
                Some(own) => Presence::Other(shown_value(&own)),
            }
        }
        Part::Variable { name, value } => match report.variables.file.get(name) {
            None | Some("") => Presence::New,
            Some(own) if own == value.expose() => Presence::Same,
            Some(own) => Presence::Other(shown_variable(name, own)),
        },
        Part::Server(candidate) => {
            let own = report.settings.file(layer).and_then(|file| file.get(&[LOADED, &candidate.name]));
            match own.map(Server::read) {
                None => Presence::New,
                Some(own) if candidate.already_in.contains(&layer) || candidate.is_stored_as(&own) => {
                    Presence::Same
                }
                Some(own) => Presence::Other(shown_value(&own.to_entry())),
            }
        }
        Part::Skill { content, .. } | Part::Hook { content, .. } | Part::Agent { content, .. } => {
            match folder_for(report, layer, part) {
                Ok(Some(folder)) if matches!(part, Part::Hook { .. }) => {
                    in_folder(report, &folder, &runner::placed(report, layer, &folder, content))
                }
                Ok(Some(folder)) => in_folder(report, &folder, content),
                _ => Presence::New,
            }
        }
        Part::Rule(rule) | Part::SavedRule(rule) => {
            is_there(report.rules.all.iter().any(|own| own.layer == layer && own.rule == *rule))
        }
        Part::Memory(text) => is_there(holds(&memory_text(report, layer), text)),
        Part::File { path, text } => match disk.text(path) {
            Ok(None) => Presence::New,
            Ok(Some(own)) if own == *text => Presence::Same,
            own => Presence::Other(own.ok().flatten().unwrap_or_default()),
        },
    }
}

fn in_folder(report: &Report, folder: &Path, offered: &Content) -> Presence {
    if let Some(target) = report.snapshot.way_out(folder) {
        return Presence::Other(shown_folder(&Content::Link(target)));
    }
    // Skills are often shared between tools by a link.
    match Content::read(&real_path(folder)) {
        Ok(None) if !folder.is_symlink() => Presence::New,
        Ok(Some(own)) if own == *offered => Presence::Same,
        own => Presence::Other(own.ok().flatten().as_ref().map(shown_folder).unwrap_or_default()),
    }
}

/// For a skill, hook or agent: the folder of its namesake in `layer`, or else the one that it would get.
pub(super) fn folder_for(report: &Report, layer: Layer, part: &Part) -> Result<Option<PathBuf>> {
    fn namesake<T>(all: &[Found<T>], layer: Layer, name: &str) -> Option<PathBuf> {
        all.iter().rfind(|own| own.layer == layer && own.name == name).map(|own| own.folder().to_owned())
    }
    let (name, root, own) = match part {
        Part::Skill { name, .. } => (name, "skills", namesake(&report.skills.all, layer, name)),
        Part::Hook { name, .. } => (name, "hooks", namesake(&report.hooks.all, layer, name)),
        Part::Agent { name, .. } => (name, ROOT, namesake(&report.agents.all, layer, name)),
        _ => return Ok(None),
    };
    own.map_or_else(|| child(&report.snapshot.layout.root(layer)?.join(root), name), Ok).map(Some)
}

pub(super) fn record_in(store: &Path) -> PathBuf {
    store.join("project.json")
}

/// The `AGENTS.md` of a layer, if Fermi reads one there.
pub(super) fn memory_file(report: &Report, layer: Layer) -> Option<PathBuf> {
    memory::files(&report.snapshot).into_iter().find(|(own, _)| *own == layer).map(|(_, path)| path)
}

pub(super) fn memory_text(report: &Report, layer: Layer) -> String {
    memory_file(report, layer).and_then(|path| report.snapshot.disk.text(&path).ok()?).unwrap_or_default()
}

/// Whether `memory` has the lines of `text`, whole and in a row.
pub(super) fn holds(memory: &str, text: &str) -> bool {
    let [memory, text] = [memory, text].map(|text| format!("\n{}\n", js_trim(&for_editing(text))));
    memory.contains(&text)
}

/// A part as text. Secrets that only their place gives away are hidden, and the others are left to the redactor.
pub(super) fn shown(part: &Part) -> String {
    match part {
        Part::Project | Part::Rule(_) | Part::SavedRule(_) => String::new(),
        Part::Provider(offer) => offer.shown(),
        Part::Setting { value, .. } => shown_value(value),
        Part::Variable { name, value } => shown_variable(name, value.expose()),
        Part::Server(candidate) => shown_value(&candidate.server.to_entry()),
        Part::Skill { content, .. } | Part::Hook { content, .. } | Part::Agent { content, .. } => {
            shown_folder(content)
        }
        Part::Memory(text) | Part::File { text, .. } => text.clone(),
    }
}

fn shown_value(value: &Value) -> String {
    value.as_str().map_or_else(|| format!("{:#}", Redactor::default().json("", value)), str::to_owned)
}

fn shown_variable(name: &str, value: &str) -> String {
    format!("{name}: {}", hidden(value))
}

fn shown_folder(folder: &Content) -> String {
    let file = |(path, leaf): (PathBuf, &Content)| {
        let text = match leaf {
            Content::Link(target) => format!("→ {}", target.display()),
            _ if files::holds_credentials(&path) => hidden(""),
            _ => {
                let bytes = leaf.bytes().unwrap_or_default();
                match serde_json::from_slice(bytes) {
                    Ok(entry) if path == Path::new(fermi::hooks::FILE_NAME) => shown_value(&entry),
                    _ => str::from_utf8(bytes).map_or_else(|_| format!("{} B", bytes.len()), str::to_owned),
                }
            }
        };
        format!("── {} ──\n{}\n", path.display(), text.trim_end())
    };
    let leaves = folder.leaves("".as_ref()).into_iter();
    leaves.filter(|(path, leaf)| !runner::is_own_file(path, leaf)).map(file).collect()
}

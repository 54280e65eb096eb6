//! What a row of Compare opens to: a server's or hook's fields, or the files that differ.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use base::secrets::{self, Redactor, TextKind};
use base::{Result, Text, bail, text};
use files::jsonc::plain;
use files::{holds_credentials, utf8};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::aligned::{self, AlignedLine};
use crate::differences::{HOOK_TIMEOUT_MS, Item, ItemKind, Source, is_same_file, items, masks};
use crate::hooks::Hook;
use crate::mcp::server::{Server, Transport};
use crate::{Layer, Report};

const MOST_FILES: usize = 40;

/// One item on both sides.
#[derive(Serialize, TS)]
pub struct Details {
    pub fields: Vec<ComparedField>,
    pub files: Vec<ComparedFile>,
    /// How many more files differ.
    pub files_left_out: usize,
}

/// A field of a server or hook.
#[derive(Serialize, TS)]
pub struct ComparedField {
    pub label: Text,
    pub sides: [Option<Text>; 2],
    pub differs: bool,
}

/// A file that differs.
#[derive(Serialize, TS)]
pub struct ComparedFile {
    pub name: String,
    /// Why its text is not shown.
    pub withheld: Option<Text>,
    pub lines: Vec<AlignedLine>,
}

/// An item with its report, on a side that may not have it.
pub(super) type Sides<'a> = [(&'a Report, Option<&'a Item<'a>>); 2];

/// By label: the real value, which is compared, and what is shown of it.
type Fields = IndexMap<Text, (String, Text)>;

/// The item of this kind and name in two reports.
pub fn of(reports: [&Report; 2], kind: ItemKind, name: &str) -> Details {
    let (all, key) = (reports.map(items), (kind, name.into()));
    let sides: Sides = [0, 1].map(|side| (reports[side], all[side].get(&key).filter(|item| item.is_on)));
    let redactor = reports[0].redactor.joined(&reports[1].redactor);

    let [old, new] = sides.map(|(report, item)| match item.map(|item| &item.source) {
        Some(Source::Server(found)) => server_fields(&found.details.server, report, &redactor),
        Some(Source::Hook(found)) => hook_fields(&found.details.hook, &redactor),
        _ => Fields::new(),
    });
    let field = |label: &Text| {
        let sides = [old.get(label), new.get(label)];
        ComparedField {
            label: redactor.message(label),
            differs: sides[0].map(|(real, _)| real) != sides[1].map(|(real, _)| real),
            sides: sides.map(|side| side.map(|(_, shown)| shown.clone())),
        }
    };
    let fields = old.keys().chain(new.keys().filter(|label| !old.contains_key(*label))).map(field).collect();

    let differing = differing_files(sides);
    let file = |(name, paths): &(PathBuf, [Option<PathBuf>; 2])| {
        let is_prose = name.extension().is_some_and(|extension| extension == "md" || extension == "txt");
        let kind = if is_prose { TextKind::Prose } else { TextKind::Configuration };
        let (lines, withheld) = match texts(sides, paths) {
            Ok([old, new]) => (aligned::prose([&old, &new], kind, &redactor), None),
            Err(error) => (Vec::new(), Some(redactor.message(&error.message))),
        };
        ComparedFile { name: name.display().to_string(), withheld, lines }
    };
    Details {
        fields,
        files: differing.iter().take(MOST_FILES).map(file).collect(),
        files_left_out: differing.len().saturating_sub(MOST_FILES),
    }
}

/// Each under its name within the item, with its path on the sides that have it.
pub(super) fn differing_files(sides: Sides) -> Vec<(PathBuf, [Option<PathBuf>; 2])> {
    let [old, new] = sides.map(|(report, item)| item.map(|item| item.files(report)).unwrap_or_default());
    let [old_disk, new_disk] = sides.map(|(report, _)| &*report.snapshot.disk);
    let names: BTreeSet<&PathBuf> = old.keys().chain(new.keys()).collect();
    let differing = |name: &PathBuf| match (old.get(name), new.get(name)) {
        (Some(old), Some(new)) if is_same_file((old_disk, old), (new_disk, new)) => None,
        (old, new) => Some((name.clone(), [old.cloned(), new.cloned()])),
    };
    names.into_iter().filter_map(differing).collect()
}

/// The text of a file on both sides, unless either may not be shown.
pub(super) fn texts(sides: Sides, paths: &[Option<PathBuf>; 2]) -> Result<[String; 2]> {
    let [old, new] = [0, 1].map(|side| match (sides[side], &paths[side]) {
        ((report, Some(item)), Some(path)) => text_of(report, item, path),
        _ => Ok(String::new()),
    });
    Ok([old?, new?])
}

fn text_of(report: &Report, item: &Item, path: &Path) -> Result<String> {
    if let Some(target) = way_out(report, item, path) {
        bail!("compare.behind_link", target = target);
    }
    if holds_credentials(path) {
        bail!("compare.holds_secrets");
    }
    let bytes = report.snapshot.disk.bytes(path)?.unwrap_or_default();
    match utf8(path, &bytes) {
        Ok(text) => Ok(text.to_owned()),
        Err(_) => bail!("compare.not_text"),
    }
}

/// Where one of an item's files leads, if that is out of its project. An agent may name any file as its prompt.
pub(super) fn way_out(report: &Report, item: &Item, path: &Path) -> Option<PathBuf> {
    match item.source {
        Source::Agent(_) if item.layer == Layer::Project => report.snapshot.way_out_or_beyond(path),
        _ => report.snapshot.way_out(path),
    }
}

fn add(fields: &mut Fields, label: Text, real: String, shown: &str) {
    if !real.is_empty() {
        fields.insert(label, (real, Text::verbatim(shown)));
    }
}

fn add_names(fields: &mut Fields, label: Text, names: &[String], redactor: &Redactor) {
    let mut names = names.to_vec();
    names.sort();
    let names = names.join(", ");
    add(fields, label, names.clone(), &masks::text(&names, TextKind::Prose, redactor));
}

/// `value` is what the program gets where the file says `written`.
fn add_variable(fields: &mut Fields, name: &str, written: &str, value: &str, redactor: &Redactor) {
    let shown = match secrets::reference(written) {
        Some(_) => written.to_owned(),
        None => masks::named(name, written, redactor),
    };
    let shown = if shown == masks::MASK { text!("compare.secret") } else { Text::verbatim(&shown) };
    fields.insert(text!("compare.variable", name = name), (value.to_owned(), shown));
}

fn server_fields(server: &Server, report: &Report, redactor: &Redactor) -> Fields {
    let mut fields = Fields::new();
    let label = if server.transport == Transport::Stdio {
        text!("compare.command")
    } else {
        text!("compare.address")
    };
    add(&mut fields, label, server.target(), &masks::target(server, redactor));
    if server.transport != Transport::Stdio {
        let transport = plain(&json!(server.transport));
        add_names(&mut fields, text!("mcp.transport"), &[transport], redactor);
    }
    let resolved = server.resolved_env(&report.variables);
    for (name, written) in server.env.iter().collect::<BTreeMap<_, _>>() {
        match resolved.get(name) {
            Some(value) => add_variable(&mut fields, name, written, value, redactor),
            // The server would get it as soon as the user sets it.
            None => {
                let shown = text!("compare.unset_reference", reference = written);
                fields.insert(text!("compare.variable", name = name), (written.clone(), shown));
            }
        }
    }
    add_names(&mut fields, text!("mcp.allowlist"), &server.env_allowlist, redactor);
    add_names(&mut fields, text!("mcp.sensitive"), &server.sensitive_tools, redactor);
    fields
}

fn hook_fields(hook: &Hook, redactor: &Redactor) -> Fields {
    let mut fields = Fields::new();
    let event = Text::or_verbatim(&["event.", &hook.event], &hook.event);
    fields.insert(text!("hooks.event"), (hook.event.clone(), event));
    let shown = masks::command(&hook.command, &hook.args, redactor);
    add(&mut fields, text!("compare.command"), hook.command_line(), &shown);
    for (name, value) in &hook.env {
        add_variable(&mut fields, name, value, value, redactor);
    }
    add_names(&mut fields, text!("hooks.tools"), &hook.tool_names, redactor);
    add_names(&mut fields, text!("hooks.agents"), &hook.agent_ids, redactor);
    let seconds = (hook.timeout_ms.unwrap_or(HOOK_TIMEOUT_MS) as f64 / 1000.0).to_string();
    add(&mut fields, text!("hooks.timeout"), seconds.clone(), &seconds);
    if hook.fail_closed {
        fields.insert(text!("hooks.fail_closed"), (true.to_string(), text!("word.on")));
    }
    fields
}

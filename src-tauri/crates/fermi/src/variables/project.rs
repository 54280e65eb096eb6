//! A project's own `.env` files, which Fermi's runtime, Bun, reads by its dotenv rules.

use std::path::PathBuf;

use base::platform::OS;
use base::text;
use files::{Kind, MEGABYTE};
use indexmap::IndexMap;

use crate::Snapshot;
use crate::problem::Problems;

/// What all their values together may expand to.
const EXPANDED_LIMIT: u64 = MEGABYTE;

/// A value from one of the project's own files.
pub struct ProjectVariable {
    pub value: String,
    pub file: PathBuf,
}

pub(super) fn load(snapshot: &Snapshot, problems: &mut Problems) -> IndexMap<String, ProjectVariable> {
    let Snapshot { disk, layout, shell, .. } = snapshot;
    let (mut variables, mut room) = (IndexMap::<_, ProjectVariable>::new(), EXPANDED_LIMIT as usize);
    let mode =
        shell.get("NODE_ENV").filter(|mode| ["production", "test"].contains(mode)).unwrap_or("development");
    let highest_first =
        [format!(".env.{mode}.local"), ".env.local".into(), format!(".env.{mode}"), ".env".into()];
    let names = || highest_first.iter().filter(|name| mode != "test" || *name != ".env.local");
    // Python's virtual environments are often a folder called `.env`.
    let files = layout.project.iter().flat_map(|project| names().map(|name| project.join(name)));
    for file in files.filter(|file| disk.kind(file) == Kind::File) {
        let Ok(Some(written)) = disk.parsed(&file, parse) else {
            problems.check_text(disk, &file);
            continue;
        };
        let (first, mut is_past_limit) = (variables.len(), false);
        for (name, value) in written.iter() {
            is_past_limit |= room < name.len() + value.len();
            if let Some(left) = room.checked_sub(name.len() + value.len()) {
                room = left;
                variables
                    .entry(name.clone())
                    .or_insert(ProjectVariable { value: value.clone(), file: file.clone() });
            }
        }
        for index in first..variables.len() {
            let lookup = |name: &str| shell.get(name).or(variables.get(name).map(|own| own.value.as_str()));
            let expanded = expand(&variables[index].value, lookup, &mut room);
            is_past_limit |= expanded.is_none();
            if let Some(expanded) = expanded {
                variables[index].value = expanded;
            }
        }
        if is_past_limit {
            problems
                .warn(&file, text!("problem.env_expands", megabytes = EXPANDED_LIMIT / MEGABYTE))
                .is_past_limit = true;
        }
    }
    variables
}

/// Of several lines with one name, the last wins.
fn parse(text: &str) -> IndexMap<String, String> {
    let (mut rest, mut pairs) = (text, IndexMap::new());
    // Once a quote is found to have no partner, no later one of its kind has.
    let mut unpaired = Vec::new();
    while !rest.is_empty() {
        rest = rest.trim_start();
        if let Some((name, after)) = assignment(rest) {
            let (value, after) = quoted(after, &mut unpaired).unwrap_or_else(|| {
                let (value, after) = after.split_at(after.find(['#', '\r', '\n']).unwrap_or(after.len()));
                (value.trim().to_owned(), after)
            });
            pairs.insert(OS.variable_key(name), value);
            rest = after;
        }
        rest = rest.find(['\r', '\n']).map_or("", |end| &rest[end..]);
    }
    pairs
}

/// The name that `text` begins by setting, and the text after the sign.
fn assignment(text: &str) -> Option<(&str, &str)> {
    fn named(text: &str) -> Option<(&str, &str)> {
        let end =
            text.find(|c: char| !c.is_ascii_alphanumeric() && !"_-.".contains(c)).filter(|&end| end > 0)?;
        let after = text[end..].trim_start();
        let value = after
            .strip_prefix('=')
            .or(after.strip_prefix(':').filter(|own| own.starts_with(char::is_whitespace)));
        Some((&text[..end], value?))
    }
    let exported = text.strip_prefix("export").filter(|rest| rest.starts_with(char::is_whitespace));
    exported.and_then(|rest| named(rest.trim_start())).or_else(|| named(text))
}

fn quoted<'a>(text: &'a str, unpaired: &mut Vec<char>) -> Option<(String, &'a str)> {
    let text = text.trim_start();
    let quote = text.chars().next().filter(|own| "\"'`".contains(*own) && !unpaired.contains(own))?;
    let closes = |&(at, _): &(usize, &str)| {
        let after = text[at + 1..].trim_start_matches([' ', '\t']);
        at > 0 && !text[..at].ends_with('\\') && (after.is_empty() || after.starts_with(['#', '\r', '\n']))
    };
    let Some((end, _)) = text.match_indices(quote).find(closes) else {
        unpaired.push(quote);
        return None;
    };
    let value = &text[1..end];
    let value = if quote == '"' { value.replace("\\n", "\n").replace("\\r", "\r") } else { value.to_owned() };
    Some((value, &text[end + 1..]))
}

/// Fills in `$NAME`, `${NAME}` and `${NAME:-default}`. `None` if what they add does not fit in `room`.
fn expand<'a>(value: &str, lookup: impl Fn(&str) -> Option<&'a str>, room: &mut usize) -> Option<String> {
    let mut parts = value.split('$');
    let mut expanded = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if part.is_empty() || expanded.ends_with('\\') {
            expanded.truncate(expanded.trim_end_matches('\\').len());
            expanded.extend(["$", part]);
            continue;
        }
        let inside = part.strip_prefix('{').unwrap_or(part);
        let end = inside.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(inside.len());
        let (name, after) = inside.split_at(end);
        let (default, after) = match after.strip_prefix(":-") {
            Some(rest) => rest.split_at(rest.find('}').unwrap_or(rest.len())),
            None => ("", after),
        };
        let filled = lookup(name).unwrap_or(default);
        *room = room.checked_sub(filled.len())?;
        expanded.extend([filled, after.strip_prefix('}').unwrap_or(after)]);
    }
    Some(expanded)
}

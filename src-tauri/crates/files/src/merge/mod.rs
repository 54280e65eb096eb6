//! Joining two sets of edits that began from the same text or value.
//!
//! Sides always come as `[base, mine, theirs]`, where theirs is the file as it stands now.

mod carry;
mod json;
mod lines;
mod order;
mod values;
mod weave;
mod yaml;

use std::path::Path;

use similar::{DiffTag, TextDiff};

use crate::jsonc::JsonFile;
use crate::{is_json, line_ending};
pub use carry::{Carried, carry};
pub use json::json;
pub use values::Merger;

/// Whose version stands where the two clash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Winner {
    Mine,
    Theirs,
    /// Their lines and then mine. A key can have only one value, and keeps theirs.
    Both,
}

/// Where two sides clash.
#[derive(Debug, PartialEq)]
pub enum Place {
    Keys(Vec<String>),
    /// Counted from 1, in my text.
    Line(usize),
    /// The two cannot be joined into a file that parses.
    WholeFile,
}

/// One thing that both sides changed, each in another way. `None` is a side that removed it.
#[derive(Debug)]
pub struct Clash {
    pub place: Place,
    pub mine: Option<String>,
    pub theirs: Option<String>,
}

/// Both sides' edits, with the winner's version at each clash.
#[derive(Debug, Default)]
pub struct Merged {
    pub text: String,
    pub clashes: Vec<Clash>,
}

impl Merged {
    /// One side or the other, with nothing joined.
    pub fn whole([_, mine, theirs]: [&str; 3], winner: Winner) -> Self {
        let shown = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        Self {
            text: if winner == Winner::Mine { mine } else { theirs }.to_owned(),
            clashes: vec![Clash { place: Place::WholeFile, mine: shown(mine), theirs: shown(theirs) }],
        }
    }
}

/// Merges a file as its kind needs: JSON, YAML and frontmatter by key, and other text by line.
/// If my text parses, so does any result that joins the two.
pub fn file(path: &Path, texts @ [base, mine, theirs]: [&str; 3], winner: Winner) -> Merged {
    if base == theirs || base == mine || mine == theirs {
        return Merged { text: if base == theirs { mine } else { theirs }.to_owned(), clashes: Vec::new() };
    }
    let by_lines = |is_sound: fn(&str) -> bool| {
        Some(lines::lines(texts, winner)).filter(|merged| is_sound(&merged.text) || !is_sound(mine))
    };
    let merged = match path.extension().and_then(|ending| ending.to_str()) {
        _ if is_json(path) => json_file(path, texts, winner),
        // What one side added to a file that the other emptied means nothing by itself.
        _ if mine.is_empty() || theirs.is_empty() => None,
        Some("yaml" | "yml") => yaml::yaml(texts, winner).or_else(|| by_lines(yaml::is_sound)),
        Some("md") => yaml::markdown(texts, winner).or_else(|| {
            by_lines(|text| yaml::frontmatter(text).is_none_or(|[_, fields, _]| yaml::is_sound(fields)))
        }),
        _ => by_lines(|_| true),
    };
    merged.unwrap_or_else(|| Merged::whole(texts, winner))
}

fn json_file(path: &Path, texts: [&str; 3], winner: Winner) -> Option<Merged> {
    let [base, mine, theirs] = texts.map(|text| JsonFile::parse(path, text));
    let by_key = || json([base.intended_text()?, mine.intended_text()?, &theirs.text], winner);
    if mine.fault.is_none() && theirs.fault.is_none() {
        return by_key();
    }
    let is_sound = |text: &str| {
        let file = JsonFile::parse(path, text);
        file.fault.is_none() && file.duplicates().is_empty()
    };
    let by_lines = lines::lines(texts, winner);
    if by_lines.clashes.is_empty() && (mine.fault.is_some() || is_sound(&by_lines.text)) {
        return Some(by_lines);
    }
    theirs.fault.is_none().then(by_key).flatten()
}

/// Text as an editor holds it, with one kind of line end.
pub fn for_editing(text: &str) -> String {
    text.replace("\r\n", "\n")
}

/// `edited`, with each line that it shares with `original` ending as it did there.
pub fn with_line_ends_of(original: &str, edited: &str) -> String {
    if !original.contains("\r\n") {
        return edited.to_owned();
    }
    let plain = for_editing(original);
    let [old, plain, new] =
        [original, &plain, edited].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let ending = line_ending(original);
    let diff = TextDiff::configure().timeout(lines::PATIENCE).diff_slices(&plain, &new);
    let lines = diff.ops().iter().map(|step| match step.tag() {
        DiffTag::Equal => old[step.old_range()].concat(),
        _ => new[step.new_range()].concat().replace('\n', ending),
    });
    lines.collect()
}

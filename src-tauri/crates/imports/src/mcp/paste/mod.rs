//! Recognising servers in text: any client's file, a fragment of one, shell commands or an address,
//! with or without prose around them.

mod add_command;
mod commands;
mod pieces;
mod shapes;
mod shell;
mod syntax;

use base::{Error, ErrorKind, Result, Text, error, text};
use files::js_trim;
use serde_json::Value;

use super::convert::Converter;
use super::{Candidate, Verdict, programs};
use crate::matching::pattern;
use crate::tool_file::trimmed_keeping_lines;
use commands::Session;
use pieces::Piece;
pub(super) use shell::split_line;

/// Longer text is read only as a settings file.
const LONGEST_PROSE: usize = 256 * 1024;

/// A server as some text describes it.
#[derive(Default)]
struct Described {
    name: Option<String>,
    entry: Value,
    /// What reading the text left out or changed.
    notes: Vec<Text>,
    /// It should not be added until the user has read the notes.
    needs_review: bool,
}

impl Described {
    fn new(name: Option<&str>, entry: Value) -> Self {
        Self { name: name.map(str::to_owned), entry, ..Self::default() }
    }

    fn convert(&self, converter: &Converter) -> Candidate {
        let given = self.name.clone().or_else(|| self.entry["name"].as_str().map(str::to_owned));
        let given = given.filter(|name| !pattern!("^<.*>$").is_match(name));
        let name = given.unwrap_or_else(|| programs::name_for(&converter.convert("", &self.entry).server));
        let mut candidate = converter.convert(&name, &self.entry);
        if candidate.verdict < Verdict::Impossible && !self.notes.is_empty() {
            let least = if self.needs_review { Verdict::NeedsInput } else { Verdict::Changed };
            if candidate.verdict < least {
                candidate.verdict = least;
            }
            candidate.notes.retain(|note| !self.notes.contains(note));
            candidate
                .notes
                .splice(..0, self.notes.iter().map(|note| converter.report.redactor.message(note)));
        }
        candidate
    }
}

fn no_servers() -> Error {
    error!("error.no_servers").of_kind(ErrorKind::NothingFound)
}

/// What was pasted from a README.
pub fn pasted(converter: Converter, text: &str) -> Result<Vec<Candidate>> {
    let converter = Converter { is_from_instructions: true, ..converter };
    // Text that was copied from a terminal may keep its colours.
    let text = pattern!(r"\x1b\[[0-9;]*m").replace_all(js_trim(text), "");
    let text = &*pattern!(r"\r\n?").replace_all(&text, "\n");
    match file(converter.clone(), text) {
        Err(_) if text.len() <= LONGEST_PROSE => {}
        whole => return whole,
    }
    let (mut candidates, mut faults) = (Vec::new(), Vec::new());
    let mut session = Session::new(converter.report);
    for piece in pieces::of(text) {
        match piece {
            Piece::Settings(text) => match syntax::parse_loosely(&text) {
                Ok(root) => candidates.extend(shapes::servers(converter.clone(), &root)),
                Err(fault) => faults.push(fault),
            },
            Piece::Commands(commands) => {
                faults.extend(commands.into_iter().filter_map(|command| session.read(command).err()));
            }
            Piece::Unreadable(fault) => faults.push(fault),
        }
    }
    let refusal = session.refusal();
    candidates.extend(session.servers().iter().map(|server| server.convert(&converter)));
    faults.retain(|fault| fault.kind != ErrorKind::NothingFound);
    if candidates.is_empty() {
        return Err(faults.into_iter().next().or(refusal).unwrap_or_else(no_servers));
    }
    let mut distinct: Vec<Candidate> = Vec::new();
    for mut candidate in candidates {
        if distinct.iter().all(|other| other.name != candidate.name || other.server != candidate.server) {
            candidate.notes.extend(faults.first().map(|_| text!("paste.part_unread")));
            if candidate.verdict == Verdict::AsIs && !faults.is_empty() {
                candidate.verdict = Verdict::Changed;
            }
            distinct.push(candidate);
        }
    }
    Ok(distinct)
}

/// A whole settings file or a fragment, in JSON or TOML.
pub fn file(converter: Converter, text: &str) -> Result<Vec<Candidate>> {
    let candidates = shapes::servers(converter, &syntax::parse(trimmed_keeping_lines(text))?);
    if candidates.is_empty() { Err(no_servers()) } else { Ok(candidates) }
}

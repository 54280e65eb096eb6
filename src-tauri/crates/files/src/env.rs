//! `~/.fermi/.env` under Fermi's rules, which differ from every dotenv library's.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::lines::{ended, js_trim, line_ending};

/// The text of a `.env`, read by Fermi's rules.
#[derive(Default)]
pub struct EnvFile {
    pub text: String,
}

/// Letters, digits and underscores, with no digit first.
pub fn is_name(name: &str) -> bool {
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_word && name.starts_with(|c: char| !c.is_ascii_digit())
}

/// The name, and the value as it is written.
pub fn split(line: &str) -> Option<(&str, &str)> {
    let (name, written) = js_trim(line).split_once('=')?;
    (!name.is_empty() && !name.starts_with('#')).then(|| (js_trim(name), js_trim(written)))
}

/// Drops one pair of matching quotes. Escapes stay as they are.
pub fn unquoted(written: &str) -> &str {
    match written.chars().next() {
        Some(quote @ ('"' | '\'')) if written.ends_with(quote) => {
            written.get(1..written.len() - 1).unwrap_or("")
        }
        _ => written,
    }
}

/// All of the text that may be secret: each value and each remark, however its line is written. Only names,
/// signs and outer quotes are left out, so that the same parts are found once a line has been put right.
pub fn value_ranges(text: &str) -> Vec<Range<usize>> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let name = r"(?:[A-Z_][A-Z0-9_]{0,15}|[A-Z0-9]*_[A-Z0-9_]*|[a-z]+(?:_[a-z]+)*)";
        Regex::new(&format!(r"^[\s#\u{{feff}}]*(?:(?:export\s+|set\s+|\$env:)?{name}\s*[=:：＝])?"))
            .expect("valid pattern")
    });
    let is_outer = |c: char| c.is_whitespace() || "\"'“”‘’".contains(c);
    let lines = text.split(['\r', '\n']).map(|line| &line[NAME.find(line).map_or(0, |name| name.end())..]);
    let parts = lines.flat_map(|line| {
        let remark = [" #", "\t#"].iter().filter_map(|mark| line.rfind(mark)).max();
        remark.map_or([line, ""], |at| [&line[..at], line[at + 1..].trim_start_matches('#')])
    });
    let place = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    parts.map(|part| part.trim_matches(is_outer)).filter(|part| !part.is_empty()).map(place).collect()
}

fn assigns(line: &str, name: &str) -> bool {
    line.contains(name) && split(line).is_some_and(|(own, _)| own == name)
}

impl EnvFile {
    pub fn parse(text: &str) -> Self {
        Self { text: text.to_owned() }
    }

    /// With their line ends.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.text.split_inclusive('\n')
    }

    /// In file order, so the last of a name wins.
    pub fn assignments(&self) -> impl Iterator<Item = (&str, &str)> {
        self.lines().filter_map(split).map(|(name, written)| (name, unquoted(written)))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let mut assignments = self.lines().rev().filter(|line| line.contains(name)).filter_map(split);
        assignments.find(|(own, _)| *own == name).map(|(_, written)| unquoted(written))
    }

    /// Changes the value on the line that wins, or adds a line.
    pub fn with(&self, name: &str, value: &str) -> String {
        let needs_quotes = js_trim(value) != value || unquoted(value) != value || value.contains(" #");
        let quote = if needs_quotes { "\"" } else { "" };
        let mut lines: Vec<&str> = self.lines().collect();
        if let Some(index) = lines.iter().rposition(|line| assigns(line, name)) {
            let line = lines[index];
            let written = split(line).map_or("", |(_, written)| written);
            let quote = if unquoted(written) == written { quote } else { &written[..1] };
            let end = line
                .rfind(written)
                .filter(|_| !written.is_empty())
                .map_or(line.trim_end().len(), |start| start + written.len());
            let edited = format!("{}{quote}{value}{quote}{}", &line[..end - written.len()], &line[end..]);
            lines[index] = &edited;
            return lines.concat();
        }
        let newline = line_ending(&self.text);
        format!("{}{name}={quote}{value}{quote}{newline}", ended(&self.text, newline))
    }

    /// Drops every line of that name, since an earlier one would come into force.
    pub fn without(&self, name: &str) -> String {
        self.lines().filter(|line| !assigns(line, name)).collect()
    }
}

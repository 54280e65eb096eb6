//! `~/.fermi/.env` under Fermi's rules, which differ from every dotenv library's.

use crate::files::{js_trim, line_ending};

#[derive(Default)]
pub struct EnvFile {
    pub text: String,
}

pub fn is_name(name: &str) -> bool {
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_word && name.starts_with(|c: char| !c.is_ascii_digit())
}

/// The name, and the value as it is written.
pub fn split(line: &str) -> Option<(&str, &str)> {
    let (name, written) = js_trim(line).split_once('=')?;
    (!name.is_empty() && !name.starts_with('#')).then(|| (js_trim(name), js_trim(written)))
}

pub fn unquoted(written: &str) -> &str {
    match written.chars().next() {
        Some(quote @ ('"' | '\'')) if written.ends_with(quote) => {
            written.get(1..written.len() - 1).unwrap_or("")
        }
        _ => written,
    }
}

fn assigns(line: &str, name: &str) -> bool {
    split(line).is_some_and(|(own, _)| own == name)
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
        self.assignments().filter(|(own, _)| *own == name).last().map(|(_, value)| value)
    }

    /// Changes the value on the line that wins, or adds a line.
    pub fn with(&self, name: &str, value: &str) -> String {
        let needs_quotes = js_trim(value) != value || unquoted(value) != value || value.contains(" #");
        let quote = if needs_quotes { "\"" } else { "" };
        let mut lines: Vec<String> = self.lines().map(str::to_owned).collect();
        if let Some(line) = lines.iter_mut().rfind(|line| assigns(line, name)) {
            let written = split(line).map_or("", |(_, written)| written);
            let quote = if unquoted(written) == written { quote } else { &written[..1] };
            let end = line
                .rfind(written)
                .filter(|_| !written.is_empty())
                .map_or(line.trim_end().len(), |start| start + written.len());
            *line = format!("{}{quote}{value}{quote}{}", &line[..end - written.len()], &line[end..]);
            return lines.concat();
        }
        let newline = line_ending(&self.text);
        let gap = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { newline };
        format!("{}{gap}{name}={quote}{value}{quote}{newline}", self.text)
    }

    /// Drops every line of that name, since an earlier one would come into force.
    pub fn without(&self, name: &str) -> String {
        self.lines().filter(|line| !assigns(line, name)).collect()
    }
}

//! Hiding secrets in what is shown. It goes one way: nothing here can be turned back into a secret.

use std::collections::HashSet;
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use serde_json::Value;

use super::names::{Naming, is_secret};
use super::recognise::{SecretSpan, TextKind, after_escape, find, joined};
use super::{Secret, ending};
use crate::text::Arg;
use crate::{Error, Text};

/// How every hidden secret begins.
pub const MARK: &str = "‹••••";
/// A longer secret is searched for by its beginning.
const LONGEST_SEARCHED: usize = 4096;
/// Past this many bytes of them, known secrets are left to be recognised by their place and shape.
const MOST_SEARCHED: usize = 512 * 1024;
/// A shorter value may also be a word, or part of a number.
const DISTINCTIVE: usize = 12;

/// What is shown in a secret's place.
pub fn hidden(secret: &str) -> String {
    let ending = ending(secret).unwrap_or_default().replace(|c: char| !c.is_ascii_alphanumeric(), "•");
    // A key of several lines keeps its lines, so that a diff stays in step.
    format!("{MARK}{ending}›{}", "\n".repeat(secret.matches('\n').count()))
}

/// Hides what has the place or shape of a secret, and the secrets that it was told of wherever they turn up.
#[derive(Default)]
pub struct Redactor {
    known: Vec<Secret>,
    finder: OnceLock<Option<AhoCorasick>>,
}

impl Redactor {
    /// This one, knowing `secrets` too.
    pub fn with<'a>(&self, secrets: impl IntoIterator<Item = &'a str>) -> Self {
        let stands_out = |secret: &&str| {
            let is_wordlike = secret.chars().all(|c| c.is_alphabetic() || "-_. ".contains(c));
            secret.len() >= DISTINCTIVE || (secret.len() >= 6 && !is_wordlike)
        };
        let (mut seen, mut size) = (HashSet::new(), 0);
        let known = (secrets.into_iter().filter(stands_out))
            .map(|secret| Secret::from(&secret[..secret.floor_char_boundary(LONGEST_SEARCHED)]))
            .chain(self.known.iter().cloned())
            .filter(|secret| seen.insert(secret.clone()))
            .take_while(|secret| {
                size += secret.expose().len();
                size <= MOST_SEARCHED
            });
        Self { known: known.collect(), finder: OnceLock::new() }
    }

    /// One that knows the secrets of both.
    pub fn joined(&self, other: &Self) -> Self {
        self.with(other.known.iter().map(Secret::expose))
    }

    /// This one, knowing the secrets that a program is about to be given and may print back.
    pub fn with_program<'a>(
        &self,
        line: &str,
        env: impl IntoIterator<Item = (&'a String, &'a String)>,
    ) -> Self {
        let values: Vec<&str> = env
            .into_iter()
            .filter(|(name, value)| is_secret(name, value))
            .map(|(_, value)| &**value)
            .collect();
        let parts = values.iter().copied().chain([line]).flat_map(|text| {
            find(text, TextKind::Configuration).into_iter().map(move |span| &text[span.range])
        });
        self.with(values.iter().copied().chain(parts))
    }

    /// Where the secrets that it was told of stand, in order.
    pub fn known_in(&self, text: &str) -> Vec<SecretSpan> {
        let build = || {
            let mut builder = AhoCorasick::builder();
            builder.match_kind(MatchKind::LeftmostLongest).kind(Some(AhoCorasickKind::ContiguousNFA));
            builder.build(self.known.iter().map(Secret::expose)).ok()
        };
        let Some(finder) = self.known.first().and_then(|_| self.finder.get_or_init(build).as_ref()) else {
            return Vec::new();
        };
        let (mut spans, mut from) = (Vec::new(), 0);
        while let Some(found) = finder.find(aho_corasick::Input::new(text).range(from..)) {
            let mut range = found.range();
            let (before, after) = (&text[..range.start], &text[range.end..]);
            if range.len() + 4 > LONGEST_SEARCHED {
                range.end +=
                    after.find(|c: char| c.is_whitespace() || "\"'\\".contains(c)).unwrap_or(after.len());
            }
            from = range.end;
            let follows_escape = range.start > 0
                && text.is_char_boundary(range.start - 1)
                && after_escape(text, range.start - 1) == range.start;
            let is_part_of_word = (before.ends_with(char::is_alphanumeric) && !follows_escape)
                || after.starts_with(char::is_alphanumeric);
            if range.len() >= DISTINCTIVE || !is_part_of_word {
                spans.push(SecretSpan { range, is_sure: true });
            }
        }
        spans
    }

    /// Where secrets stand, in order.
    pub fn find(&self, text: &str, kind: TextKind) -> Vec<SecretSpan> {
        joined([find(text, kind), self.known_in(text)].concat())
    }

    /// Where `after` has secrets that `before` lacks. Only the lines around the difference are read.
    pub fn gained(&self, before: &str, after: &str, kind: TextKind) -> Vec<SecretSpan> {
        let pairs = before.bytes().zip(after.bytes());
        let head = after.floor_char_boundary(pairs.take_while(|(old, new)| old == new).count());
        let pairs = before.bytes().skip(head).rev().zip(after.bytes().skip(head).rev());
        let tail = after.ceil_char_boundary(after.len() - pairs.take_while(|(old, new)| old == new).count());
        // A flag may stand on the line above its value.
        let start = after[..head].rmatch_indices('\n').nth(1).map_or(0, |(at, _)| at);
        let end = after[tail..].match_indices('\n').nth(1).map_or(after.len(), |(at, _)| tail + at);
        let (old, new) = (&before[start..before.len() - (after.len() - end)], &after[start..end]);

        let had: HashSet<&str> = self.find(old, kind).into_iter().map(|found| &old[found.range]).collect();
        let mut gained = self.find(new, kind);
        gained.retain(|found| !had.contains(&new[found.range.clone()]));
        for SecretSpan { range, .. } in &mut gained {
            *range = start + range.start..start + range.end;
        }
        gained
    }

    pub fn hide(&self, text: &str, kind: TextKind) -> String {
        let (mut shown, mut done) = (String::new(), 0);
        for SecretSpan { range, .. } in self.find(text, kind) {
            shown.push_str(&text[done..range.start]);
            shown.push_str(&hidden(&text[range.clone()]));
            done = range.end;
        }
        shown + &text[done..]
    }

    /// A command, an address, a file of settings, or what a program printed.
    pub fn text(&self, text: &str) -> String {
        self.hide(text, TextKind::Configuration)
    }

    /// Hides the secrets in running text.
    pub fn prose(&self, text: &str) -> String {
        self.hide(text, TextKind::Prose)
    }

    /// The value of a variable, a field or a flag.
    pub fn named(&self, name: &str, value: &str) -> String {
        match Naming::of(name) {
            naming if naming.marks(value) => hidden(value),
            Naming::Identifier => self.prose(value),
            _ => self.text(value),
        }
    }

    /// A program's arguments, each read with the flag before it.
    pub fn arguments(&self, arguments: &[String]) -> Vec<String> {
        let flags = std::iter::once("").chain(arguments.iter().map(String::as_str));
        let shown = |(flag, argument): (&str, &String)| match flag {
            _ if !flag.starts_with('-') || flag.contains('=') || argument.starts_with('-') => {
                self.text(argument)
            }
            "-u" | "--user" => {
                let both = self.text(&format!("{flag} {argument}"));
                both.strip_prefix(flag).unwrap_or(&both).trim_start().to_owned()
            }
            _ => self.named(flag, argument),
        };
        flags.zip(arguments).map(shown).collect()
    }

    /// A piece of a settings file. `name` is the key that holds it.
    pub fn json(&self, name: &str, value: &Value) -> Value {
        self.json_strings(name, &with_secret_numbers_quoted(name, value))
    }

    fn json_strings(&self, name: &str, value: &Value) -> Value {
        match value {
            Value::String(text) => self.named(name, text).into(),
            Value::Array(items) if items.iter().all(Value::is_string) => {
                let words: Vec<String> = items.iter().filter_map(Value::as_str).map(str::to_owned).collect();
                let naming = Naming::of(name);
                let shown = words.iter().zip(self.arguments(&words));
                shown.map(|(word, shown)| if naming.marks(word) { hidden(word) } else { shown }).collect()
            }
            Value::Array(items) => items.iter().map(|item| self.json_strings(name, item)).collect(),
            Value::Object(fields) => {
                fields.iter().map(|(key, own)| (key.clone(), self.json_strings(key, own))).collect()
            }
            other => other.clone(),
        }
    }

    /// An error whose message may quote the user's settings.
    pub fn error(&self, error: Error) -> Error {
        Error { message: self.message(&error.message), ..error }
    }

    /// A message that may quote the user's settings. Names and paths are not taken for secrets by their looks.
    pub fn message(&self, message: &Text) -> Text {
        let mut shown = message.clone();
        for (slot, arg) in &mut shown.args {
            *arg = match (slot.as_str(), &*arg) {
                (_, Arg::Nested(inner)) => Arg::Nested(self.message(inner)),
                ("command" | "value" | "url" | "words" | "cause", Arg::Plain(text)) => {
                    Arg::Plain(self.text(text))
                }
                // A command line that was redacted word by word.
                ("line", own) => own.clone(),
                (_, Arg::Plain(name)) => Arg::Plain(self.prose(name)),
            };
        }
        shown
    }
}

/// A piece of a settings file in which every secret is a string. `name` is the key that holds it.
pub fn with_secret_numbers_quoted(name: &str, value: &Value) -> Value {
    match value {
        Value::Number(number) if Naming::of(name).marks(&number.to_string()) => number.to_string().into(),
        Value::Array(items) => items.iter().map(|item| with_secret_numbers_quoted(name, item)).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, own)| (key.clone(), with_secret_numbers_quoted(key, own))).collect()
        }
        other => other.clone(),
    }
}

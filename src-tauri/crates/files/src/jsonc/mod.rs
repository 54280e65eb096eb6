//! JSON as Fermi reads it: comments are blanked in settings files, and the rest must be strict.

pub mod edit;
mod mend;
pub(crate) mod outline;
mod places;
mod source;

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use base::{Text, text};
use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::lines::{ended, line_ending};
use crate::{Position, is_named};
pub use mend::Mended;
use places::Places;
/// A JSON object, in the order of its file.
pub type Object = Map<String, Value>;

/// Why Fermi ignores a file.
#[derive(Clone, Debug)]
pub struct Fault {
    pub position: Position,
    pub cause: Text,
    pub mended: Option<Mended>,
    /// It may be sound, but is more than we read.
    pub is_past_limit: bool,
}

/// A file's text with what it parses to, or why it does not.
pub struct JsonFile {
    pub path: PathBuf,
    pub text: String,
    /// What Fermi reads: empty if the file is missing, blank or faulty.
    pub value: Value,
    pub fault: Option<Fault>,
    places: OnceLock<Places>,
}

/// A value costs far more memory than its text, and a key is repeated in all that is said of what it holds.
const MOST_VALUES: usize = 500_000;
const LONGEST_KEY: usize = 1000;

impl JsonFile {
    pub fn parse(path: &Path, text: &str) -> Self {
        let (value, fault) = match parse_within_limits(text, is_named(path, "settings.json")) {
            Ok(value) => (value, None),
            Err(fault) => (Value::Object(Object::new()), Some(*fault)),
        };
        Self { path: path.to_owned(), text: text.to_owned(), value, fault, places: OnceLock::new() }
    }

    pub fn get(&self, keys: &[&str]) -> Option<&Value> {
        get(&self.value, keys)
    }

    /// What the author meant, where that can be told, even if Fermi ignores the file.
    pub fn intended(&self) -> &Value {
        self.fault
            .as_ref()
            .and_then(|fault| fault.mended.as_ref())
            .map_or(&self.value, |mended| &mended.value)
    }

    /// The text, with its slips put right. `None` if that cannot be done.
    pub fn intended_text(&self) -> Option<&str> {
        match &self.fault {
            Some(fault) => fault.mended.as_ref().map(|mended| mended.text.as_str()),
            None => Some(&self.text),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn places(&self) -> &Places {
        self.places.get_or_init(|| Places::of(&self.text))
    }

    /// The keys that are written again later, and so count for nothing.
    pub fn duplicates(&self) -> &[(Vec<String>, Position)] {
        &self.places().duplicates
    }

    /// Where the key stands, or else its nearest parent.
    pub fn position(&self, keys: &[&str]) -> Option<Position> {
        self.places().position(keys)
    }
}

fn parse_within_limits(text: &str, allow_comments: bool) -> Result<Value, Box<Fault>> {
    fn has_long_key(value: &Value) -> bool {
        match value {
            Value::Object(fields) => {
                fields.iter().any(|(key, own)| key.len() > LONGEST_KEY || has_long_key(own))
            }
            Value::Array(items) => items.iter().any(has_long_key),
            _ => false,
        }
    }
    let past_limit = |cause| {
        Err(Box::new(Fault { position: Position::of(text, 0), cause, mended: None, is_past_limit: true }))
    };
    if text.len() > MOST_VALUES && text.bytes().filter(|byte| b",[{".contains(byte)).count() > MOST_VALUES {
        return past_limit(text!("syntax.too_many_values", count = MOST_VALUES));
    }
    let parsed = parse_object(text, allow_comments);
    let read = parsed.as_ref().map_or_else(|fault| fault.mended.as_ref().map(|mended| &mended.value), Some);
    if read.is_some_and(has_long_key) {
        past_limit(text!("syntax.key_too_long", count = LONGEST_KEY))
    } else {
        parsed
    }
}

/// A key or a number, the range of the whole member, and its value.
pub(crate) type Member<'a, 'b> = (String, Range<usize>, &'a ast::Value<'b>);

/// The properties of an object, or the items of a list by number, each with its whole range.
pub fn members<'a, 'b>(node: &'a ast::Value<'b>) -> Vec<Member<'a, 'b>> {
    match node {
        ast::Value::Object(object) => (object.properties.iter())
            .map(|member| (member.name.as_str().to_owned(), member.start()..member.end(), &member.value))
            .collect(),
        ast::Value::Array(list) => (list.elements.iter().enumerate())
            .map(|(index, item)| (index.to_string(), item.start()..item.end(), item))
            .collect(),
        _ => Vec::new(),
    }
}

fn syntax_tree(plain: &str) -> Option<ast::Value<'_>> {
    jsonc_parser::parse_to_ast(plain, &Default::default(), &Default::default()).ok()?.value
}

/// The bytes that each comment covers, even in text that does not parse.
pub fn comments(text: &str) -> Vec<Range<usize>> {
    let (bytes, mut found, mut at) = (text.as_bytes(), Vec::new(), 0);
    if !text.contains("//") && !text.contains("/*") {
        return found;
    }
    let (mut is_in_string, mut blocks_can_close) = (false, true);
    while at < bytes.len() {
        let length = match &bytes[at..] {
            [b'\\', ..] if is_in_string => 2,
            [b'"', ..] => {
                is_in_string = !is_in_string;
                1
            }
            [b'/', b'/', ..] if !is_in_string => {
                let line = text[at..].split('\n').next().unwrap_or_default().trim_end_matches('\r');
                found.push_mut(at..at + line.len()).len()
            }
            [b'/', b'*', ..] if !is_in_string && blocks_can_close => match text[at + 2..].find("*/") {
                Some(end) => found.push_mut(at..at + end + 4).len(),
                None => {
                    blocks_can_close = false;
                    1
                }
            },
            _ => 1,
        };
        at += length;
    }
    found
}

/// Of JSON text that is cut into `pieces` by holes, whether the hole after each is a whole value, as a number is,
/// and not part of a string or of a line's comment.
pub fn values_follow<'a>(pieces: impl Iterator<Item = &'a str>) -> impl Iterator<Item = bool> {
    let (mut is_in_string, mut is_in_comment) = (false, false);
    pieces.map(move |piece| {
        let mut bytes = piece.bytes().peekable();
        while let Some(byte) = bytes.next() {
            match byte {
                b'\n' => (is_in_string, is_in_comment) = (false, false),
                b'\\' if is_in_string => _ = bytes.next(),
                b'"' if !is_in_comment => is_in_string = !is_in_string,
                b'/' if !is_in_string && bytes.peek() == Some(&b'/') => is_in_comment = true,
                _ => {}
            }
        }
        !is_in_string && !is_in_comment && piece.trim_end().ends_with([':', ',', '['])
    })
}

/// Comments become spaces, so every offset stays what it was.
fn without_comments(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for comment in comments(text) {
        bytes[comment].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8(bytes).expect("whole characters became spaces")
}

/// To Fermi, a file with nothing but comments in it is an empty object. This writes that object out.
pub(crate) fn with_root(text: &str) -> Cow<'_, str> {
    if !without_comments(text).trim_ascii().is_empty() {
        return text.into();
    }
    let newline = line_ending(text);
    format!("{}{{}}{newline}", ended(text, newline)).into()
}

fn strictly(text: &str, allow_comments: bool) -> serde_json::Result<Value> {
    let plain = if allow_comments { without_comments(text) } else { text.to_owned() };
    if plain.trim_ascii().is_empty() {
        Ok(Value::Object(Object::new()))
    } else {
        serde_json::from_str(&plain)
    }
}

/// Any other kind of value at the top is a fault.
pub fn parse_object(text: &str, allow_comments: bool) -> Result<Value, Box<Fault>> {
    let fault = |offset, cause, mended| {
        Box::new(Fault { position: Position::of(text, offset), cause, mended, is_past_limit: false })
    };
    let error = match strictly(text, allow_comments) {
        Ok(value) if value.is_object() => return Ok(value),
        Ok(_) => return Err(fault(0, text!("syntax.not_an_object"), None)),
        Err(error) => error,
    };
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = line_start + error.column().saturating_sub(1);
    if error.to_string().starts_with("recursion limit") {
        return Err(Box::new(Fault {
            is_past_limit: true,
            ..*fault(offset, text!("syntax.too_deep"), None)
        }));
    }
    let (slip, mended) = mend::mend(text, allow_comments);
    Err(match slip {
        // A slip found after the point of failure may be only an echo of the real fault.
        Some(slip) if mended.is_some() || slip.offset <= offset => {
            fault(slip.offset, text!(slip.cause), mended)
        }
        _ if error.is_eof() => fault(text.len(), text!("syntax.cut_short"), None),
        _ => fault(offset, text!("syntax.unexpected"), None),
    })
}

/// Follows a path of keys, in which a number is an index into a list.
pub fn get<'a>(value: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().try_fold(value, |value, key| match value {
        Value::Array(items) => items.get(key.parse::<usize>().ok()?),
        _ => value.get(key),
    })
}

/// Equality in which `80` and `80.0` are one number, as they are to Fermi.
pub fn same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| same(one, other))
        }
        (Value::Object(one), Value::Object(other)) => {
            one.len() == other.len() && one.iter().all(|(key, one)| same_if_any(Some(one), other.get(key)))
        }
        _ => one == other,
    }
}

/// A text that two values share exactly if they are the [`same`].
pub(crate) fn identity(value: &Value) -> String {
    match value {
        // Adding zero turns -0 into 0.
        Value::Number(number) => (number.as_f64().unwrap_or_default() + 0.0).to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(identity).collect::<Vec<_>>().join(",")),
        Value::Object(fields) => {
            let mut fields: Vec<_> =
                fields.iter().map(|(key, own)| format!("{key:?}:{}", identity(own))).collect();
            fields.sort_unstable();
            format!("{{{}}}", fields.join(","))
        }
        other => other.to_string(),
    }
}

/// As [`same`], where two missing values are also the same.
pub fn same_if_any(one: Option<&Value>, other: Option<&Value>) -> bool {
    one.zip(other).map_or(one.is_none() && other.is_none(), |(one, other)| same(one, other))
}

/// Whether JavaScript takes the value as true: the text `"false"` is.
pub fn truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        _ => true,
    }
}

/// A string as it is, nothing for null, and anything else as JSON.
pub fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The items as text, or none if it is not a list.
pub fn strings(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().map(plain).collect()
}

/// Empty if it is not an object.
pub fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The entries with their values as text, or none if it is not an object.
pub fn string_map(object: &Value) -> indexmap::IndexMap<String, String> {
    entries(object).map(|(name, value)| (name.clone(), plain(value))).collect()
}

/// An object without its empty, false and null fields, which is how people write these files.
pub fn tidy(mut object: Value) -> Value {
    let says_something = |value: &Value| match value {
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        other => truthy(other),
    };
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| says_something(value));
    }
    object
}

/// Makes `keys` hold `value` in a parsed file, or removes it. Objects on the way are made as needed.
pub fn put(root: &mut Value, keys: &[&str], value: Option<Value>) {
    let Some((key, rest)) = keys.split_first() else {
        *root = value.unwrap_or_default();
        return;
    };
    let index =
        key.parse().ok().filter(|&index: &usize| root.as_array().is_some_and(|items| index < items.len()));
    match (index, root, value) {
        (Some(index), Value::Array(items), None) if rest.is_empty() => drop(items.remove(index)),
        (Some(index), root, value) => put(&mut root[index], rest, value),
        (None, Value::Object(fields), None) if rest.is_empty() => drop(fields.shift_remove(*key)),
        (None, root, None) => {
            if let Some(inner) = root.get_mut(key) {
                put(inner, rest, None);
            }
        }
        (None, root, value) => {
            if !root.is_object() {
                *root = Value::Object(Object::new());
            }
            put(&mut root[key], rest, value);
        }
    }
}

/// A word of a file, as an enum that keeps the words which it does not know.
pub fn word<T: DeserializeOwned>(value: &Value) -> T {
    T::deserialize(Value::from(plain(value))).expect("the enum has a variant for any other word")
}

//! YAML as Fermi's parser reads it, and edits to one top-level key that keep all other lines.

use base::{Text, text};
use serde_json::Value;

use crate::jsonc::{Object, same};
use crate::lines::{Position, ended, line_ending};

const MOST_VALUES: usize = 20_000;
/// Mending and keeping comments parse line by line, which only frontmatter of a usual size is worth.
const MOST_LINES: usize = 500;

/// Why a YAML text was not read.
#[derive(Clone, Debug)]
pub struct Fault {
    pub position: Option<Position>,
    pub cause: Text,
    /// It may be sound, but is more than we read.
    pub is_past_limit: bool,
}

/// Reads YAML as JSON values, with a bound on what aliases expand to.
pub fn parse(text: &str) -> Result<Value, Fault> {
    // Aliases can make a few lines stand for millions, so what is read is bounded by what was written.
    let most = (200 + 2 * text.len()).min(MOST_VALUES);
    let options = serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        budget: serde_saphyr::budget! { max_nodes: most, max_total_scalar_bytes: 4096 + 4 * text.len() },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: most },
    };
    let parsed = serde_saphyr::from_str_with_options(text, options).map_err(|error| Fault {
        position: error
            .location()
            .map(|at| Position { line: at.line() as usize, column: at.column() as usize }),
        is_past_limit: is_past_limit(&error),
        cause: match is_past_limit(&error) {
            true => text!("fault.yaml_expands"),
            false => Text::verbatim(error.to_string().split(" at line ").next().unwrap_or_default()),
        },
    });
    match (&parsed, text.lines().position(|line| plainly_spaced(line).is_some())) {
        // With every entry spaced so, the whole is valid, as one long text.
        (Err(_) | Ok(Value::String(_)), Some(index)) => Err(Fault {
            is_past_limit: false,
            position: Some(Position { line: index + 1, column: 1 }),
            cause: text!("fault.odd_space"),
        }),
        _ => parsed,
    }
}

fn is_past_limit(error: &serde_saphyr::Error) -> bool {
    use serde_saphyr::Error::{AliasReplayLimitExceeded, Budget};
    matches!(error.original_error(), Budget { .. } | AliasReplayLimitExceeded { .. })
}

fn is_key(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

/// The entry put right, if a space that YAML does not know, as web pages have, follows its colon.
fn plainly_spaced(line: &str) -> Option<String> {
    let (key, rest) = line.split_once(':').filter(|(key, _)| is_key(key))?;
    Some(format!("{key}: {}", rest.strip_prefix(|c: char| c.is_whitespace() && !c.is_ascii())?))
}

fn fields(text: &str) -> Option<Object> {
    match parse(text).ok()? {
        Value::Object(fields) => Some(fields),
        Value::Null => Some(Object::new()),
        _ => None,
    }
}

/// What follows `key:` if the line starts that top-level key.
fn after_key<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let line = line.trim_start_matches('\u{feff}');
    let rest = ["", "\"", "'"].iter().find_map(|quote| line.strip_prefix(&format!("{quote}{key}{quote}")))?;
    rest.trim_start_matches(' ').strip_prefix(':')
}

/// Where `key` is first set.
pub fn line_of(text: &str, key: &str) -> Option<Position> {
    let index = text.lines().position(|line| after_key(line, key).is_some())?;
    Some(Position { line: index + 1, column: 1 })
}

/// Sets or removes a top-level key. `None` if the text is laid out so that this cannot be done exactly.
pub fn set(text: &str, key: &str, value: Option<&Value>) -> Option<String> {
    let before = fields(text)?;
    let mut expected = before.clone();
    match value {
        Some(value) => expected.insert(key.to_owned(), value.clone()),
        None => expected.shift_remove(key),
    };
    if expected == before {
        return Some(text.to_owned());
    }
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let start = line_of(text, key).map_or(lines.len(), |position| position.line - 1);
    let continues = |line: &&str| line.starts_with([' ', '\t']) || line.starts_with("- ");
    let below = lines.iter().enumerate().skip(start + 1);
    let below =
        below.take_while(|(_, line)| continues(line) || line.trim().is_empty() || line.starts_with('#'));
    let last = below.filter(|(_, line)| continues(line)).last().map_or(start, |(index, _)| index);
    let end = (last + 1).min(lines.len());

    let newline = line_ending(text);
    let mut head = ended(&lines[..start].concat(), newline);
    let mut remarks = comments(&lines[start..end]);
    let beside = match (value, remarks.first()) {
        (Some(_), Some((0, _))) => remarks.remove(0).1,
        _ => "",
    };
    head.extend(remarks.iter().map(|(_, remark)| format!("{}{newline}", remark.trim_start())));
    let entries = value.map_or(vec![String::new()], |value| {
        let entry = |(first, rest): (String, String)| {
            format!("{key}: {first}{beside}\n{rest}").replace('\n', newline)
        };
        spellings(value).into_iter().map(entry).collect()
    });
    let expected = Value::Object(expected);
    (entries.iter().map(|entry| format!("{head}{entry}{}", lines[end..].concat())))
        .find(|edited| fields(edited).is_some_and(|after| same(&Value::Object(after), &expected)))
}

/// The comments in one entry, by line: each `#…` that can go without changing what the entry means.
fn comments<'a>(entry: &[&'a str]) -> Vec<(usize, &'a str)> {
    let meaning = parse(&entry.concat()).ok();
    let is_block = entry.first().is_some_and(|line| line.contains(": |") || line.contains(": >"));
    let comment = |(index, line): (usize, &&'a str)| {
        let starts = line.match_indices('#').map(|(offset, _)| line[..offset].trim_end().len());
        let mut starts = starts.filter(|&start| start == 0 || line[start..].starts_with([' ', '\t']));
        let without = |start: usize| {
            [&entry[..index].concat(), &line[..start], "\n", &entry[index + 1..].concat()].concat()
        };
        let start = starts.find(|&start| parse(&without(start)).ok() == meaning)?;
        Some((index, line[start..].trim_end()))
    };
    entry.iter().enumerate().take(if is_block { 1 } else { MOST_LINES }).filter_map(comment).collect()
}

/// Ways to write a value, nicest first, each as its first line and the lines below. JSON always works.
fn spellings(value: &Value) -> Vec<(String, String)> {
    let mut spellings = Vec::new();
    if let Some(text) = value.as_str() {
        if text.contains('\n') {
            let body =
                text.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("  {line}\n") });
            spellings.push((if text.ends_with('\n') { "|" } else { "|-" }.to_owned(), body.collect()));
        } else if text.starts_with(char::is_alphabetic) {
            spellings.push((text.to_owned(), String::new()));
        }
    }
    let json = match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    };
    spellings.push((json, String::new()));
    spellings
}

/// Mends the one-line entries that make YAML invalid, such as one whose value holds `: `.
pub fn mend(text: &str) -> Option<String> {
    if text.lines().nth(MOST_LINES).is_some() {
        return None;
    }
    let quoted = |line: &str| {
        let (key, value) = line.split_once(": ")?;
        let opens_more = value.trim_start().starts_with(['"', '\'', '|', '>']);
        let ending = &line[line.trim_end().len()..];
        (is_key(key) && !opens_more && parse(line).is_err())
            .then(|| format!("{key}: {}{ending}", Value::from(value.trim())))
    };
    let spaced =
        text.split_inclusive('\n').map(|line| plainly_spaced(line).unwrap_or_else(|| line.to_owned()));
    let mended: String = spaced.map(|line| quoted(&line).unwrap_or(line)).collect();
    (mended != text && fields(&mended).is_some()).then_some(mended)
}

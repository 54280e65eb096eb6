//! Merging YAML by top-level key, alone or as the frontmatter of Markdown.

use indexmap::IndexMap;
use serde_json::Value;

use super::lines::lines;
use super::{Clash, Merged, Place, Winner, order};
use crate::lines::{ended, line_ending};
use crate::yaml::parse;

/// A top-level key's lines, and the comments above them.
#[derive(Default)]
struct Entry {
    above: String,
    lines: String,
}

pub(super) fn is_sound(text: &str) -> bool {
    matches!(parse(text), Ok(Value::Object(_) | Value::Null))
}

/// The entries by key, and the comments after the last. `None` unless each key begins a line.
fn entries(text: &str) -> Option<(IndexMap<String, Entry>, String)> {
    let parsed = parse(text).ok().filter(|parsed| parsed.is_object() || parsed.is_null())?;
    let (mut found, mut waiting) = (Vec::<Entry>::new(), String::new());
    for line in ended(text, line_ending(text)).split_inclusive('\n') {
        let says_nothing = line.trim().is_empty() || line.starts_with('#') || line.trim_end() == "---";
        let continues = line.starts_with([' ', '\t', '-', ']', '}']);
        match found.last_mut() {
            Some(last) if continues && !says_nothing => last.lines += &(std::mem::take(&mut waiting) + line),
            _ if continues || says_nothing => waiting += line,
            _ if line.starts_with('{') => return None,
            _ => found.push(Entry { above: std::mem::take(&mut waiting), lines: line.to_owned() }),
        }
    }
    let keys: Vec<String> = crate::jsonc::entries(&parsed).map(|(key, _)| key.clone()).collect();
    (keys.len() == found.len()).then(|| (keys.into_iter().zip(found).collect(), waiting))
}

/// `None` if a side is not laid out as keys, or the result would not parse.
pub(super) fn yaml([base, mine, theirs]: [&str; 3], winner: Winner) -> Option<Merged> {
    let sides = [entries(base)?, entries(mine)?, entries(theirs)?];
    let keys = sides.each_ref().map(|(entries, _)| entries.keys().collect::<Vec<_>>());
    let (mut merged, missing) = (Merged::default(), Entry::default());
    for key in order::union([&keys[0], &keys[1], &keys[2]]) {
        let own = sides.each_ref().map(|(entries, _)| entries.get(key).unwrap_or(&missing));
        merged.text += &lines(own.map(|entry| entry.above.as_str()), Winner::Both).text;
        let texts @ [base, mine, theirs] = own.map(|entry| entry.lines.as_str());
        if base == mine || base == theirs {
            merged.text += if base == mine { theirs } else { mine };
            continue;
        }
        let [was, my_value, their_value] = texts.map(|text| parse(text).ok());
        let by_lines = lines(texts, winner);
        merged.text += if by_lines.clashes.is_empty() && !texts.contains(&"") && is_sound(&by_lines.text) {
            &by_lines.text
        } else if my_value.is_some() && (my_value == their_value || my_value == was) {
            theirs
        } else if their_value.is_some() && their_value == was {
            mine
        } else {
            let shown = |text: &str| (!text.is_empty()).then(|| text.to_owned());
            merged.clashes.push(Clash {
                place: Place::Keys(vec![key.clone()]),
                mine: shown(mine),
                theirs: shown(theirs),
            });
            if winner == Winner::Mine { mine } else { theirs }
        };
    }
    merged.text += &lines(sides.each_ref().map(|(_, end)| end.as_str()), Winner::Both).text;
    is_sound(&merged.text).then_some(merged)
}

/// The opening rule, the YAML, and the rest from the closing rule on.
pub(super) fn frontmatter(text: &str) -> Option<[&str; 3]> {
    let rule = text.len() - text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').len();
    let opened = rule + text[rule..].strip_prefix("---")?.find('\n')? + 4;
    let closed = opened + text[opened - 1..].find("\n---")?;
    Some([&text[..opened], &text[opened..closed], &text[closed..]])
}

/// `None` unless each side has frontmatter that merges by key.
pub(super) fn markdown([base, mine, theirs]: [&str; 3], winner: Winner) -> Option<Merged> {
    let sides @ [_, mine, theirs] = [frontmatter(base)?, frontmatter(mine)?, frontmatter(theirs)?];
    let mut merged = yaml(sides.map(|side| side[1]), winner)?;
    let body = lines(sides.map(|side| side[2]), winner);
    let lines_above = mine[..2].concat().lines().count();
    merged.text = [theirs[0], &merged.text, &body.text].concat();
    merged.clashes.extend(body.clashes.into_iter().map(|clash| match clash.place {
        Place::Line(line) => Clash { place: Place::Line(lines_above + line), ..clash },
        _ => clash,
    }));
    Some(merged)
}

//! The places in an item where a secret was left out, for the user to fill.

use std::collections::HashMap;
use std::path::Path;

use base::secrets::Secret;
use files::jsonc::values_follow;
use files::{Content, is_json};
use serde_json::Value;

use super::{Item, Part};

const OPENING: &str = "‹left out ";
const CLOSING: char = '›';

/// What stands for the answer to the ask of this id.
pub(crate) fn slot(id: &str) -> String {
    format!("{OPENING}{id}{CLOSING}")
}

pub(crate) fn has_slot(text: &str) -> bool {
    text.contains(OPENING)
}

/// `template` with `filling` in every slot.
pub(crate) fn with_all_slots(template: &str, filling: &str) -> String {
    let mut pieces = template.split(OPENING);
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        text + filling + piece.split_once(CLOSING).map_or(piece, |(_, after)| after)
    })
}

/// Whether `text` is `template` with anything in each slot.
pub(crate) fn fits(template: &str, text: &str) -> bool {
    let mut pieces = template.split(OPENING);
    let Some(mut rest) = text.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let mut pieces: Vec<_> =
        pieces.map(|piece| piece.split_once(CLOSING).map_or(piece, |(_, after)| after)).collect();
    let Some(last) = pieces.pop() else { return rest.is_empty() };
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}

/// A text as it stands between the quotes of a JSON string.
pub(crate) fn in_json(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

/// Each string within a value, apart from its keys.
pub(crate) fn strings_in(value: &mut Value) -> Vec<&mut String> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter_mut().flat_map(strings_in).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(strings_in).collect(),
        _ => Vec::new(),
    }
}

impl Item {
    /// Has `secret` hidden wherever the item is shown, in a settings file's spelling too.
    pub(crate) fn keep_secret(&mut self, secret: &str) {
        self.secrets.extend([secret.into(), in_json(secret).into()]);
    }

    /// A blank with no answer is left empty.
    pub fn with_blanks_filled(&self, answers: &HashMap<String, Secret>) -> Self {
        let mut item = self.clone();
        for blank in std::mem::take(&mut item.blanks) {
            let (slot, answer) = (slot(&blank.id), answers.get(&blank.id).map_or("", Secret::expose).trim());
            item.parts.iter_mut().for_each(|part| fill(part, &slot, answer));
            item.keep_secret(answer);
        }
        item
    }
}

pub(crate) fn fill(part: &mut Part, slot: &str, answer: &str) {
    match part {
        Part::Setting { value, .. } => {
            strings_in(value).into_iter().for_each(|text| *text = text.replace(slot, answer))
        }
        Part::Variable { value, .. } => *value = value.expose().replace(slot, answer).into(),
        Part::Skill { content, .. } | Part::Hook { content, .. } | Part::Agent { content, .. } => {
            fill_folder(content, "".as_ref(), slot, answer)
        }
        Part::Memory(text) | Part::File { text, .. } => *text = text.replace(slot, answer),
        Part::Project | Part::Provider(_) | Part::Server(_) | Part::Rule(_) | Part::SavedRule(_) => {}
    }
}

fn fill_folder(content: &mut Content, name: &Path, slot: &str, answer: &str) {
    match content {
        Content::Folder(children) => {
            children.iter_mut().for_each(|(name, child)| fill_folder(child, name.as_ref(), slot, answer))
        }
        Content::File { bytes, .. } => {
            if let Some(text) = str::from_utf8(bytes).ok().filter(|text| text.contains(slot)) {
                let filled =
                    if is_json(name) { filled_json(text, slot, answer) } else { text.replace(slot, answer) };
                *bytes = filled.into_bytes().into();
            }
        }
        Content::Link(_) => {}
    }
}

/// A slot where a number stood needs quotes for any other answer, and for none.
fn filled_json(text: &str, slot: &str, answer: &str) -> String {
    let escaped = in_json(answer);
    let is_number = answer.parse::<serde_json::Number>().is_ok();
    let mut pieces = text.split(slot);
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for (after, is_value) in pieces.zip(values_follow(text.split(slot))) {
        let quote = if is_value && !is_number { "\"" } else { "" };
        filled.extend([quote, &escaped, quote, after]);
    }
    filled
}

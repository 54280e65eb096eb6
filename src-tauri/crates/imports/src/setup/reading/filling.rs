//! Putting this computer's folders, and the secrets or a slot for each, in place of a saved text's marks.

use std::path::Path;

use base::platform::OS;
use base::{Result, Text};
use fermi::Layout;
use files::jsonc::same;
use serde_json::Value;

use crate::item::blanks::{fits, slot, strings_in};
use crate::item::{Ask, Item};
use crate::setup::format::{Room, damaged};
use crate::setup::marks::{Folders, Piece, pieces};

/// Of one item. Nobody would type more, and each costs a pass over its files.
const MOST_ASKED: usize = 100;
/// The slot of a secret that is not asked for. It is emptied once the item has been compared with what is there.
pub(super) const UNASKED: &str = "";

pub(super) struct Filler<'a> {
    path: &'a Path,
    folders: Folders,
    names: &'a [String],
    /// Empty if no passphrase opened them.
    values: &'a [Option<String>],
    pub room: Room<'a>,
}

impl<'a> Filler<'a> {
    pub(super) fn new(
        path: &'a Path,
        layout: &Layout,
        names: &'a [String],
        values: &'a [Option<String>],
    ) -> Self {
        Self { path, folders: Folders::of(layout, OS), names, values, room: Room::of(path) }
    }

    /// The secret that is all of `mark`, if it was opened.
    pub(super) fn whole(&self, mark: &str) -> Result<Option<&'a str>> {
        match pieces(mark).as_deref() {
            Some([_, Piece::Secret(number), _]) => Ok(self.values.get(*number).and_then(Option::as_deref)),
            _ => Err(damaged(self.path)),
        }
    }

    /// Tells `item` of each secret in the text. `is_value` says that it is one setting, and not running text.
    pub(super) fn text(&mut self, item: &mut Item, text: &str, is_value: bool) -> Result<String> {
        self.expanded(Some(item), text, is_value)
    }

    pub(super) fn value(&mut self, item: &mut Item, value: &Value) -> Result<Value> {
        let mut value = value.clone();
        for text in strings_in(&mut value) {
            *text = self.text(item, text, true)?;
        }
        Ok(value)
    }

    /// With no `item` it is a secret's own text, which holds no other.
    fn expanded(&mut self, mut item: Option<&mut Item>, text: &str, is_value: bool) -> Result<String> {
        let mut filled = String::new();
        for piece in pieces(text).ok_or_else(|| damaged(self.path))? {
            let more = match piece {
                Piece::Text(text) => text.to_owned(),
                Piece::Secret(number) => {
                    self.secret(item.as_deref_mut().ok_or_else(|| damaged(self.path))?, number)?
                }
                Piece::Folder { name, separator, after } => {
                    let has_spaces = (is_value && filled.is_empty()) || filled.ends_with(['"', '\'', '`']);
                    self.folders
                        .expanded(name, separator, after, has_spaces)
                        .ok_or_else(|| damaged(self.path))?
                }
            };
            self.room.spend(more.len())?;
            filled += &more;
        }
        Ok(filled)
    }

    fn secret(&mut self, item: &mut Item, number: usize) -> Result<String> {
        let (name, id) = (self.names.get(number).ok_or_else(|| damaged(self.path))?, number.to_string());
        if let Some(Some(value)) = self.values.get(number) {
            let value = self.expanded(None, value, true)?;
            item.keep_secret(&value);
            return Ok(value);
        }
        if !item.blanks.iter().any(|blank| blank.id == id) {
            if name.is_empty() || item.blanks.len() == MOST_ASKED {
                return Ok(slot(UNASKED));
            }
            self.room.spend(name.len())?;
            item.blanks.push(asking(&id, Text::verbatim(name)));
        }
        Ok(slot(&id))
    }
}

pub(super) fn asking(id: &str, label: Text) -> Ask {
    Ask { id: id.to_owned(), label, default: String::new(), required: true, hidden: true }
}

/// Whether `value` is `template` with anything in each slot.
pub(super) fn fits_value(template: &Value, value: &Value) -> bool {
    match (template, value) {
        (Value::String(template), Value::String(text)) => fits(template, text),
        (Value::Array(templates), Value::Array(items)) => {
            templates.len() == items.len()
                && templates.iter().zip(items).all(|(one, own)| fits_value(one, own))
        }
        (Value::Object(templates), Value::Object(fields)) => {
            let is_matched =
                |(key, template)| fields.get::<String>(key).is_some_and(|own| fits_value(template, own));
            templates.len() == fields.len() && templates.iter().all(is_matched)
        }
        _ => same(template, value),
    }
}

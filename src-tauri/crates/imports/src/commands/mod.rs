//! Other tools' slash commands, as skills.

use crate::homes::Scope;
use crate::item::Item;

pub fn of_claude(_scope: Scope) -> Vec<Item> {
    Vec::new()
}

pub fn of_codex(_scope: Scope) -> Vec<Item> {
    Vec::new()
}

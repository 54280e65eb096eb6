//! Claude Code's hooks.

use crate::homes::Scope;
use crate::item::Item;

pub fn of_claude(_scope: Scope) -> Vec<Item> {
    Vec::new()
}

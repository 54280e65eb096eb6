//! Claude Code's permission rules and mode.

use crate::homes::Scope;
use crate::item::Item;

pub fn of_claude(_scope: Scope) -> Vec<Item> {
    Vec::new()
}

//! Claude Code's sub-agents, as Fermi's templates.

use crate::homes::Scope;
use crate::item::Item;

pub fn of_claude(_scope: Scope) -> Vec<Item> {
    Vec::new()
}

//! Relays and keys of Claude Code, Codex and cc-switch.

use base::Result;
use fermi::Report;

use crate::homes::Scope;
use crate::item::Item;

pub fn of_claude(_scope: Scope) -> Vec<Item> {
    Vec::new()
}

pub fn of_codex(_scope: Scope) -> Vec<Item> {
    Vec::new()
}

/// Whether cc-switch's database is on this computer. It opens nothing.
pub fn has_cc_switch(_report: &Report) -> bool {
    false
}

pub fn of_cc_switch(_report: &Report) -> Result<Vec<Item>> {
    Ok(Vec::new())
}

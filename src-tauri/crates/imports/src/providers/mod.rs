//! Relays and keys of Claude Code, Codex and cc-switch.
//!
//! Each tool's reader describes `Relay`s, and `offers` decides which of Fermi's providers each becomes.

mod cc_switch;
mod claude;
mod codex;
mod database;
mod offers;
mod relay;

use base::{Result, text};
use fermi::Report;

use crate::homes::Scope;
use crate::item::Item;
use cc_switch::CcSwitch;
use relay::{Found, Relay};

/// The relay or key in each settings file of `scope`, and what stands beside it and cannot come.
pub fn of_claude(scope: Scope) -> Vec<Item> {
    items(scope, claude::APP, claude::read(scope))
}

/// The same for the providers in Codex's `config.toml`.
pub fn of_codex(scope: Scope) -> Vec<Item> {
    items(scope, codex::APP, codex::read(scope))
}

/// Whether cc-switch's database is on this computer. It does not open it.
pub fn has_cc_switch(report: &Report) -> bool {
    cc_switch::database_file(&report.snapshot).is_file()
}

/// Its providers, the ones in use first, and then its servers and prompts.
pub fn of_cc_switch(report: &Report) -> Result<Vec<Item>> {
    let source = CcSwitch::open(report)?;
    let mut items = offers::items(report, source.relays(None));
    items.extend(source.servers().chain(source.prompts()));
    Ok(items)
}

fn items(scope: Scope, app: &str, Found { mut relays, remarks }: Found) -> Vec<Item> {
    for relay in &mut relays {
        match scope.project() {
            Some(project) => relay.belongs_to(project),
            None if relay.is_behind_cc_switch => *relay = behind_cc_switch(scope.report, app, relay),
            None => {}
        }
    }
    offers::items(scope.report, relays).into_iter().chain(remarks).collect()
}

/// While cc-switch's own proxy is on, a tool's files name only that proxy.
fn behind_cc_switch(report: &Report, app: &str, proxy: &Relay) -> Relay {
    let in_use = CcSwitch::open(report).ok().and_then(|source| source.relays(Some(app)).into_iter().next());
    in_use.unwrap_or_else(|| Relay::refused("cc-switch", &proxy.origin, text!("relay.behind_cc_switch")))
}

//! The kinds of step. Each looks at what the app lists, and gives a request with what it should come to, or
//! nothing if there is nothing to do it to.

pub mod history;
mod items;
mod outside;
mod providers;
mod rules;
mod settings;

use super::step::Step;
use super::walker::Walk;

pub type Kind = (&'static str, fn(&mut Walk) -> Option<Step>);

macro_rules! kinds {
    ($($file:ident: $($kind:ident),+;)+) => { &[$($((stringify!($kind), $file::$kind),)+)+] };
}

pub const KINDS: &[Kind] = kinds! {
    settings: set_setting, set_mode, unset_setting, move_setting, move_switch, drop_repeats, copy_overrides,
        edit_settings_text, keep_both, edit_memory;
    providers: pick_model, set_level, pick_sub_agent_model, set_key, add_endpoint, remove_provider, set_variable,
        remove_variable, set_search_key;
    items: add_server, edit_server, rename_server, switch_server, duplicate_server, move_server, delete_server,
        add_hook, edit_hook, rename_hook, switch_hook, add_skill, edit_skill, rename_skill, switch_skill, add_agent,
        edit_agent, rename_agent, add_knowledge, move_folder, delete_folder;
    rules: add_rule, add_idle_rule, edit_rule, move_rule, revoke_rule;
    history: undo_recent, undo_older, restore_after_fermi, repair, repair_all;
    outside: fermi_saves, fermi_picks_model, restart, look_around;
};

//! Codex's hooks and agent roles, which are only reported.

use base::text;

use crate::homes::Scope;
use crate::item::{Item, ItemSort, Place};
use crate::tool_file;

/// An item that cannot work for each place in `scope` that holds hooks or roles.
pub fn of_codex(scope: Scope) -> Vec<Item> {
    let config = tool_file::read(scope.report, &scope.folder.join("config.toml")).unwrap_or_default();
    let has_roles = files::jsonc::entries(&config["agents"]).any(|(_, role)| role.is_object());
    let has_role_files = scope.folder.join("agents").read_dir().is_ok_and(|mut all| all.next().is_some());
    let (hooks, roles) = (text!("guard.codex_hooks"), text!("guard.codex_roles"));
    let places = [
        (scope.folder.join("hooks.json").is_file(), ItemSort::Hook, "hooks.json", "hooks.json", &hooks),
        (config["hooks"].is_object(), ItemSort::Hook, "hooks", "config.toml", &hooks),
        (config["notify"].is_array(), ItemSort::Hook, "notify", "config.toml", &hooks),
        (has_role_files, ItemSort::Agent, "agents", "agents", &roles),
        (has_roles && !has_role_files, ItemSort::Agent, "agents", "config.toml", &roles),
    ];
    let found = places.into_iter().filter(|(is_there, ..)| *is_there);
    found
        .map(|(_, sort, name, file, why)| {
            Item::impossible(sort, name, &scope.folder.join(file), &Place::of(scope), why.clone())
        })
        .collect()
}

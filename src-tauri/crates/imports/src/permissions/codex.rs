//! Codex's command rules and sandbox, which are only reported.

use base::text;

use crate::homes::Scope;
use crate::item::{Item, ItemSort, Place};
use crate::tool_file;

/// An item that cannot work for each rules file in `scope`, and for each setting that limits Codex.
pub fn of_codex(scope: Scope) -> Vec<Item> {
    let (place, folder, file) =
        (Place::of(scope), scope.folder.join("rules"), scope.folder.join("config.toml"));
    let mut items = Vec::new();
    let names = scope.report.snapshot.disk.list(&folder).unwrap_or_default();
    for name in names.iter().filter(|name| name.ends_with(".rules")) {
        items.push(Item::impossible(
            ItemSort::Rule,
            name,
            &folder.join(name),
            &place,
            text!("guard.codex_rules"),
        ));
    }
    let config = tool_file::read(scope.report, &file).unwrap_or_default();
    for (key, why) in
        [("sandbox_mode", text!("guard.sandbox")), ("approval_policy", text!("guard.mode_unknown"))]
    {
        if !config[key].is_null() && config[key] != "danger-full-access" {
            items.push(Item::impossible(ItemSort::Setting, key, &file, &place, why));
        }
    }
    items
}

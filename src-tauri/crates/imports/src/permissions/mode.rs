//! Claude Code's permission mode, and its other limits that are not rules.

use base::{Text, text};
use fermi::Layer;
use fermi::permissions::rule::Action;
use files::jsonc::{plain, strings};

use crate::claude_settings::{SettingsFile, winning};
use crate::homes::Scope;
use crate::item::{Item, ItemSort, Part};

const MODE: &str = "/permissions/defaultMode";
const NO_BYPASS: &str = "/permissions/disableBypassPermissionsMode";

/// `all` are the files that can be in force together with `file`.
pub(super) fn items(scope: Scope, file: &SettingsFile, all: &[SettingsFile]) -> Vec<Item> {
    let mut items = Vec::new();
    if let Some(mode) = file.value.pointer(MODE).map(plain) {
        let name = format!("defaultMode: {}", scope.report.redactor.text(&mode));
        let mut item = Item::new(ItemSort::Setting, &name, &file.path, &file.place, Vec::new());
        items.push(match convert(scope, &mode, file, all, &mut item) {
            Ok(()) => item,
            Err(why) => file.impossible(ItemSort::Setting, &name, why),
        });
    }
    if file.value.pointer(NO_BYPASS).is_some_and(|value| value == "disable") {
        items.push(file.impossible(
            ItemSort::Setting,
            "disableBypassPermissionsMode",
            text!("guard.no_mode_lock"),
        ));
    }
    if file.value["sandbox"]["enabled"] == true {
        items.push(file.impossible(ItemSort::Setting, "sandbox", text!("guard.sandbox")));
    }
    items
}

fn convert(
    scope: Scope,
    mode: &str,
    file: &SettingsFile,
    all: &[SettingsFile],
    item: &mut Item,
) -> Result<(), Text> {
    let value = match mode {
        "default" | "manual" | "plan" => {
            item.changes.push(text!("guard.mode_read_only"));
            let denies = |file: &SettingsFile| !strings(&file.value["permissions"]["deny"]).is_empty();
            if all.iter().any(denies)
                || scope.report.rules.all.iter().any(|own| own.rule.action == Action::Deny)
            {
                item.doubts.push(text!("guard.mode_skips_denials"));
            }
            "read_only"
        }
        "acceptEdits" => {
            item.changes.push(text!("guard.mode_reversible"));
            if file.is_projects() {
                item.doubts.push(text!("guard.allows_more"));
            }
            "reversible"
        }
        "bypassPermissions" if winning(all, NO_BYPASS).is_some_and(|value| value == "disable") => {
            return Err(text!("guard.mode_locked"));
        }
        "bypassPermissions" => {
            item.doubts.push(text!("guard.mode_yolo"));
            "yolo"
        }
        _ => return Err(text!("guard.mode_unknown")),
    };
    // In Claude Code the user's own choice for a project beats the shared one. In Fermi it is the other way round.
    let local = all
        .iter()
        .filter(|other| other.place.layer == Layer::Private)
        .find_map(|own| own.value.pointer(MODE));
    if file.place.layer == Layer::Project && local.is_some_and(|local| local != mode) {
        return Err(text!("guard.mode_overridden"));
    }
    item.parts.push(Part::Setting { key: "permission_mode".into(), value: value.into() });
    Ok(())
}

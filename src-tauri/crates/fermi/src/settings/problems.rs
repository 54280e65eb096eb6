//! Settings that Fermi ignores or misreads.

use base::secrets::{self, Redactor};
use base::{Text, message, platform, text};
use files::jsonc::{self, JsonFile, same};
use serde_json::Value;

use super::table::{Group, SETTINGS, Setting, ValueKind};
use super::{HINT_LEVELS, Settings, words};
use crate::problem::{Area, Problems, Remedy, Severity};
use crate::{Layer, Snapshot};

pub(super) fn check(settings: &Settings, snapshot: &Snapshot, problems: &mut Problems) {
    for (layer, file) in &settings.files {
        problems.of(Area::General).read_json(&snapshot.disk, &file.path);
        if file.fault.is_some() {
            continue;
        }
        check_keys(*layer, file, problems);
        for setting in &SETTINGS {
            if let Some(raw) = file.get(&setting.path()) {
                check_value(settings, *layer, file, setting, raw, problems);
            }
        }
        let is_readable = snapshot.disk.mode(&file.path).is_some_and(platform::others_can_read);
        if problems.seeks_secrets
            && *layer != Layer::Project
            && is_readable
            && secrets::has_sure_secret(&file.text)
        {
            let problem = problems.of(Area::General).warn(&file.path, text!("problem.readable_by_others"));
            problem.offer(text!("fix.owner_only"), Remedy::MakeOwnerOnly).certain(true);
        }
    }
    check_hint_order(settings, problems.of(Area::General));
    let global = settings.global();
    if global.fault.is_none() && !jsonc::comments(&global.text).is_empty() {
        problems.warn(&global.path, text!("problem.comments_at_risk")).severity(Severity::Note);
    }
}

fn check_keys(layer: Layer, file: &JsonFile, problems: &mut Problems) {
    // `mcpServers` is listed with the other servers that Fermi does not load.
    let known: Vec<&str> = Setting::top_level_keys().chain(["mcpServers", "$schema"]).collect();
    for name in problems.check_fields(file, &[], &known, None) {
        let message = if layer == Layer::Global {
            message!("problem.unknown_key_at_risk")
        } else {
            message!("problem.unknown_key")
        };
        problems.warn_at(file, &[name], text!(message, name = name)).severity(Severity::Note);
    }
    for (keys, position) in file.duplicates().iter().cloned() {
        let problem = problems
            .warn(&file.path, text!("problem.duplicate_key", name = keys.join(".")))
            .at(Some(position));
        problem.about(&keys[..keys.len().min(2)].join("."));
        problem.offer(text!("fix.remove_earlier"), Remedy::RemoveEarlierKey(keys));
    }
    let fields = ["enabled", "level1", "level2"];
    for name in problems.check_fields(file, &["summarize_hint"], &fields, Some("summarize_hint.enabled")) {
        problems.warn_at(file, &["summarize_hint", name], text!("problem.unknown_key", name = name));
    }
}

fn area_of(setting: &Setting) -> Area {
    match setting.kind {
        ValueKind::Model | ValueKind::Level | ValueKind::ModelEntries => Area::Models,
        ValueKind::Servers => Area::Mcp,
        ValueKind::SkillNames => Area::Skills,
        ValueKind::Providers => Area::Providers,
        _ if setting.group == Group::Safety => Area::Permissions,
        _ => Area::General,
    }
}

fn check_value(
    settings: &Settings,
    layer: Layer,
    file: &JsonFile,
    setting: &'static Setting,
    raw: &Value,
    problems: &mut Problems,
) {
    let (keys, label) = (setting.path(), setting.label());
    let problems = problems.of(area_of(setting));
    if setting.global_only && layer != Layer::Global {
        let problem = problems.warn_at(file, &keys, text!("problem.global_only", label = label));
        problem.about(setting.key).ignored();
        // Moving changes every project, and a stranger's providers would receive the user's keys.
        if setting.is_scalar() && setting.check(raw).is_ok() {
            problem
                .offer(text!("fix.move_to_global"), Remedy::MoveToGlobal { key: setting.key, from: layer });
        } else {
            problem.offer_removal(&keys);
        }
        return;
    }
    let Err(expected) = setting.check(raw) else { return };
    let hides_nothing = settings.below(layer).raw_of(setting.key).is_none();
    let read = setting.read(Some(raw));
    if raw.is_null() && (setting.merges_by_key() || (hides_nothing && read == setting.default_value())) {
        return;
    }
    let meant = setting.meant(raw);
    let works_anyway = raw.is_string()
        && meant.as_ref().is_some_and(|(meant, _)| same(meant, &read) && setting.default_value() != read);
    let shown = Redactor::default().json("", raw);
    let message = if setting.is_scalar() && !read.is_null() {
        text!(
            "problem.bad_value",
            label = label,
            value = shown,
            expected = expected,
            used = words::scalar(setting, &read)
        )
    } else {
        text!("problem.unusable_value", label = label, value = shown, expected = expected)
    };
    let problem = problems.warn_at(file, &keys, message).about(setting.key);
    if works_anyway {
        problem.severity(Severity::Note)
    } else {
        problem.ignored()
    };
    match meant {
        Some((meant, certain)) if setting.is_scalar() => {
            let words = match raw.as_str().zip(meant.as_str()) {
                // Its label may be spelt exactly like the mistake.
                Some((raw, meant)) if raw.eq_ignore_ascii_case(meant) => Text::verbatim(meant),
                _ => words::scalar(setting, &meant),
            };
            problem.offer_choice(&keys, meant, setting.label(), words).certain(certain)
        }
        Some((meant, certain)) => problem.offer_value(&keys, meant).certain(certain),
        None => problem.offer_removal(&keys).certain(raw.is_null()),
    };
}

fn check_hint_order(settings: &Settings, problems: &mut Problems) {
    if settings.hint_levels_are_valid() {
        return;
    }
    let [first, second] = settings.hint_levels();
    for key in HINT_LEVELS {
        let setting = Setting::named(key);
        let Some((layer, _)) = settings.raw_of(key).filter(|(_, raw)| setting.check(raw).is_ok()) else {
            continue;
        };
        let Some(file) = settings.file(layer) else { continue };
        let message = text!("problem.hint_order", label = setting.label(), first = first, second = second);
        problems.warn_at(file, &setting.path(), message).about(key).ignored().offer_removal(&setting.path());
    }
}

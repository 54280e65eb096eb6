//! Hooks and deny rules, and the ways in which they stop protecting.

use std::collections::{HashMap, HashSet};

use base::{Text, message, text};

use super::{Capability, Renames, settings_file};
use crate::agents::template::PACKS;
use crate::found::Standing;
use crate::hooks::{FoundHook, Hook, HookDetails};
use crate::permissions::{FoundRule, file_for};
use crate::problem::Area;
use crate::settings::PermissionMode;
use crate::{Layer, Report};

const INHERIT: &str = "sub_agent_inherit_hooks";

fn weakening(area: Area, layer: Layer, origin: (&std::path::Path, &str), words: Text) -> Capability {
    Capability { weakens: true, ..Capability::new(area, layer, origin, words) }
}

/// Read-only mode skips every tool rule, and asks in their place only about tools that write.
fn holds(found: &FoundRule, is_read_only: bool) -> bool {
    let only_reads = |(pack, tools): &(&str, &[&str])| {
        ["read", "util"].contains(pack) && tools.contains(&&*found.rule.tool)
    };
    found.denies() && !(is_read_only && PACKS.iter().any(only_reads))
}

fn denials(report: &Report) -> impl Iterator<Item = &FoundRule> {
    let is_read_only = report.settings.permission_mode() == PermissionMode::ReadOnly;
    report.rules.all.iter().filter(move |found| holds(found, is_read_only))
}

fn hook_names<'a>(hooks: impl Iterator<Item = &'a FoundHook>) -> String {
    hooks.map(|hook| hook.name.as_str()).take(20).collect::<Vec<_>>().join(", ")
}

fn sub_agents_unguarded(report: &Report, layer: Layer) -> Capability {
    let names = hook_names(report.hooks.active().filter(|hook| hook.layer != Layer::Project));
    let words = match names.is_empty() {
        true => text!("power.no_hooks_in_agents"),
        false => text!("power.these_hooks_not_in_agents", names = names),
    };
    weakening(Area::General, layer, (settings_file(report, layer), INHERIT), words)
}

impl Hook {
    /// It fires wherever `other` does, and is at least as strict.
    fn covers(&self, other: &Self) -> bool {
        let includes = |own: &[String], theirs: &[String]| {
            own.is_empty() || (!theirs.is_empty() && theirs.iter().all(|name| own.contains(name)))
        };
        self.event == other.event
            && includes(&self.tool_names, &other.tool_names)
            && includes(&self.agent_ids, &other.agent_ids)
            && self.fail_closed >= other.fail_closed
    }
}

/// What protects in `before` and not in `after`.
pub(super) fn lost(before: &Report, after: &Report, renames: &Renames) -> Vec<Capability> {
    let mut lost = Vec::new();
    let kept: HashSet<_> = denials(after).map(|found| &found.rule).collect();
    for found in denials(before) {
        if !kept.contains(&found.rule) && !kept.contains(&renames.rule(&found.rule)) {
            let file = file_for(&before.snapshot.layout, found.layer).unwrap_or_default();
            let words = text!("power.no_longer_denied", rule = found.rule.sentence());
            lost.push(weakening(Area::Permissions, found.layer, (&file, &found.id), words));
        }
    }

    // A hook lives on if its own file still has it, or if another runs the same command.
    let by_file: HashMap<_, _> =
        after.hooks.active().map(|found| (&found.file.path, &found.details)).collect();
    let by_command: HashMap<_, _> = (after.hooks.active().map(|found| &found.details))
        .map(|details| ((&details.hook.event, details.hook.command_line()), details))
        .collect();
    let by_name: HashMap<_, _> = after.hooks.all.iter().map(|hook| (&hook.name, hook)).collect();
    for found in before.hooks.active() {
        let hook = &found.details.hook;
        let heirs = [by_file.get(&found.file.path), by_command.get(&(&hook.event, hook.command_line()))];
        let guards_as_much = |heir: &HookDetails| {
            (!heir.has_empty_matcher || found.details.has_empty_matcher)
                && (heir.hook.covers(hook) || heir.hook.covers(&renames.hook(hook)))
        };
        if !heirs.into_iter().flatten().any(|heir| guards_as_much(heir)) {
            let is_narrowed = heirs[0].is_some();
            let words = text!(
                if is_narrowed { message!("power.hook_narrowed") } else { message!("power.hook_lost") },
                name = found.name
            );
            let cause = by_name.get(&found.name).unwrap_or(&found);
            lost.push(weakening(Area::Hooks, found.layer, (cause.file.as_path(), &found.name), words));
        }
    }

    let inherits = |report: &Report, layer| report.settings.up_to(layer).value(INHERIT) == true;
    let mut layers = after.settings.files.iter().map(|(layer, _)| *layer);
    let lifted = layers.find(|&layer| inherits(before, layer) && !inherits(after, layer));
    lost.extend(lifted.map(|layer| sub_agents_unguarded(after, layer)));
    lost
}

/// The user's own protections that the open project's files take away.
pub(super) fn lifted_by_project(report: &Report) -> Vec<Capability> {
    let (mut lifted, hooks) = (Vec::new(), &report.hooks);
    let is_in_force = |hook: &&FoundHook| matches!(hook.standing, Standing::Loaded | Standing::Off);
    let theirs = hooks.all.iter().filter(|hook| hook.layer == Layer::Project).filter(is_in_force);
    let theirs: HashMap<_, _> = theirs.map(|hook| (&hook.name, hook)).collect();
    let own = || hooks.all.iter().filter(|hook| hook.layer != Layer::Project && !hook.details.hook.disabled);
    for hook in own().filter(|hook| hook.standing == Standing::Hidden) {
        if let Some(hider) = theirs.get(&hook.name) {
            let key = if hider.standing == Standing::Off {
                message!("power.hook_off")
            } else {
                message!("power.hook_replaced")
            };
            let origin = (hider.file.as_path(), hook.name.as_str());
            lifted.push(weakening(Area::Hooks, Layer::Project, origin, text!(key, name = hook.name)));
        }
    }
    if let Some((_, link)) =
        hooks.dangling.iter().find(|(layer, _)| *layer == Layer::Project && own().count() > 0)
    {
        let words = text!("power.hooks_dropped", file = link, names = hook_names(own()));
        lifted.push(weakening(Area::Hooks, Layer::Project, (link, ""), words));
    }

    let below = report.settings.below(Layer::Project);
    if below.value(INHERIT) == true && report.settings.value(INHERIT) != true {
        lifted.push(sub_agents_unguarded(report, Layer::Project));
    }
    if below.permission_mode() > PermissionMode::ReadOnly
        && report.settings.permission_mode() == PermissionMode::ReadOnly
    {
        for found in report.rules.all.iter().filter(|found| holds(found, false) && !holds(found, true)) {
            let origin = (settings_file(report, Layer::Project), "permission_mode");
            let words = text!("power.rule_skipped", rule = found.rule.sentence());
            lifted.push(weakening(Area::Permissions, Layer::Project, origin, words));
        }
    }
    lifted
}

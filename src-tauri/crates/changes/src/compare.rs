//! The actions of Compare's rows, each made of the other writers' changes.

use std::path::Path;

use base::{Result, Text, bail, error, text};
use fermi::compare::actions::{RowAction, is_own, layers_with, offered, switches_one_skill};
use fermi::differences::{Difference, Fate, Item, ItemKind, Source, between, items};
use fermi::found::{Found, Standing};
use fermi::mcp::{FoundServer, LOADED};
use fermi::permissions::FoundRule;
use fermi::permissions::rule::Rule;
use fermi::settings::Key;
use fermi::{Layer, Report};
use files::js_trim;
use files::merge::with_line_ends_of;
use serde::Deserialize;
use ts_rs::TS;

use crate::Draft;
use crate::folders::{FolderChange, FolderKind};
use crate::hooks::HookChange;
use crate::mcp::ServerChange;
use crate::permissions::{RuleChange, RuleRef};
use crate::settings::{self, SettingChange};

/// An action on one of the open project's differences from All projects.
#[derive(Deserialize, TS)]
pub struct RowChange {
    pub kind: ItemKind,
    pub name: String,
    pub action: RowAction,
}

impl RowChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let report = draft.report.clone();
        let gone = || error!("error.item_gone");
        let difference = self.among(between(&report.elsewhere(None), &report)).ok_or_else(gone)?;
        let all = items(&report);
        let item = all.get(&(self.kind, self.name.as_str().into()));
        let item = item
            .filter(|_| {
                offered(&report, &difference, item, switches_one_skill(&report)).contains(&self.action)
            })
            .ok_or_else(gone)?;
        let to = match self.action {
            RowAction::UseGlobal => None,
            RowAction::MakeGlobal => Some(Layer::Global),
            RowAction::MoveToPrivate => Some(Layer::Private),
            RowAction::MoveToProject => Some(Layer::Project),
        };
        Row { report: &report, difference: &difference, item, to }.plan(draft)?;
        let name = difference.label;
        let Some(to) = to else {
            return Ok(match difference.change {
                Fate::Added => text!("did.removed_here", name = name),
                _ => text!("did.used_global", name = name),
            });
        };
        // Wherever it goes, this project is to keep it. Memory joins another file, and a hook's paths may follow it.
        let may_read_differently = matches!(self.kind, ItemKind::Memory | ItemKind::Hook);
        if !may_read_differently && self.among(between(&report, &draft.resolve())).is_some() {
            bail!("error.would_not_apply_there", name = name, layer = to);
        }
        Ok(text!("did.moved", name = name, layer = to))
    }

    fn among(&self, differences: Vec<Difference>) -> Option<Difference> {
        differences
            .into_iter()
            .find(|difference| difference.kind == self.kind && difference.name == self.name)
    }
}

/// Plans a change as if the steps so far had been saved, since a writer looks things up in the report.
fn then(draft: &mut Draft, plan: impl FnOnce(&mut Draft) -> Result<Text>) -> Result<()> {
    let so_far = draft.resolve();
    let before = std::mem::replace(&mut draft.report, so_far);
    let planned = plan(draft);
    draft.report = before;
    planned.map(drop)
}

/// The one in force goes `to` another layer, or nowhere. The project keeps no other of its name.
struct Row<'a> {
    report: &'a Report,
    difference: &'a Difference,
    item: &'a Item<'a>,
    to: Option<Layer>,
}

impl Row<'_> {
    fn plan(&self, draft: &mut Draft) -> Result<()> {
        let report = self.report;
        match &self.item.source {
            Source::Setting(key, _) => self.setting(draft, *key, self.to),
            Source::Server(found) => self.server(draft, found),
            Source::Skill(found) => {
                if matches!(self.difference.change, Fate::On | Fate::Off) {
                    self.skill_switch(draft)?;
                }
                match is_own(found.layer) {
                    true => self.folder(draft, FolderKind::Skills, &report.skills.all, found, self.to),
                    false => Ok(()),
                }
            }
            Source::Hook(found) => {
                let all = &report.hooks.all;
                match self.global_to_switch_off(all) {
                    Some(id) => {
                        HookChange::Switch { id, layer: Layer::Global, on: false }.plan(draft)?;
                        self.folder(draft, FolderKind::Hooks, all, found, None)
                    }
                    None => self.folder(draft, FolderKind::Hooks, all, found, self.to),
                }
            }
            Source::Agent(found) => {
                self.folder(draft, FolderKind::Agents, &report.agents.all, found, self.to)
            }
            Source::Prompt(prompt) => self.prompt(draft, prompt.file.as_path()),
            Source::Rule(found) => self.rule(draft, found),
            Source::Memory(path) => self.memory(draft, path),
        }
    }

    /// Those of its name that Fermi reads.
    fn namesakes<'a, T>(&'a self, all: &'a [Found<T>]) -> impl Iterator<Item = &'a Found<T>> {
        all.iter().filter(|found| found.name == self.difference.name && found.standing != Standing::Skipped)
    }

    /// Making an Off global switches the global one off, and keeps its definition.
    fn global_to_switch_off<T>(&self, all: &[Found<T>]) -> Option<String> {
        let global = self.namesakes(all).find(|found| found.layer == Layer::Global);
        global
            .filter(|_| self.to == Some(Layer::Global) && !self.item.is_on)
            .map(|found| found.file.id.clone())
    }

    fn warn_of_loss(&self, draft: &mut Draft, layer: Layer) {
        draft.cautions.push(text!("effect.drops_own", name = self.difference.label, layer = layer));
    }

    fn setting(&self, draft: &mut Draft, key: Key, to: Option<Layer>) -> Result<()> {
        let mut layers = layers_with(self.report, key);
        if let Some(to) = to
            && let Some(from) = layers.pop()
        {
            SettingChange::Move { key: key.to_string(), from, to, copy: false }.plan(draft)?;
        }
        layers.retain(|layer| Some(*layer) != to);
        layers
            .into_iter()
            .try_for_each(|layer| settings::unset(draft, &self.report.snapshot.layout, layer, key))
    }

    fn server(&self, draft: &mut Draft, own: &FoundServer) -> Result<()> {
        let (all, mut to) = (&self.report.servers.all, self.to);
        if let Some(id) = self.global_to_switch_off(all) {
            ServerChange::Switch { id, layer: Layer::Global, on: false }.plan(draft)?;
            to = None;
        }
        for found in self.namesakes(all).filter(|found| found.details.is_read) {
            let is_kept = to.is_some() && found.layer == own.layer;
            let is_lost = !is_kept && (is_own(found.layer) || Some(found.layer) == to);
            if is_lost && !found.details.server.target().is_empty() {
                self.warn_of_loss(draft, found.layer);
            }
        }
        self.setting(draft, Key::parse(&format!("{LOADED}.{}", own.name))?, to)
    }

    /// A layer's list starts as a copy of the one below, so All projects is set first and a project's layer last.
    fn skill_switch(&self, draft: &mut Draft) -> Result<()> {
        let (layout, name) =
            (&self.report.snapshot.layout, format!("disabled_skills.{}", self.difference.name));
        let (key, is_off) = (Key::parse(&name)?, (!self.item.is_on).into());
        if self.to == Some(Layer::Global) {
            settings::set(draft, layout, Layer::Global, key, &is_off)?;
        }
        for layer in layers_with(self.report, key) {
            settings::unset(draft, layout, layer, key)?;
        }
        match self.to.filter(|to| is_own(*to)) {
            Some(to) => settings::set(draft, layout, to, key, &is_off),
            None => Ok(()),
        }
    }

    fn folder<T>(
        &self,
        draft: &mut Draft,
        kind: FolderKind,
        all: &[Found<T>],
        own: &Found<T>,
        to: Option<Layer>,
    ) -> Result<()> {
        for found in self.namesakes(all) {
            let is_kept = to.is_some() && found.file.id == own.file.id;
            if !is_kept && (is_own(found.layer) || Some(found.layer) == to) {
                draft.delete(found.folder())?;
                self.warn_of_loss(draft, found.layer);
            }
        }
        let Some(to) = to else { return Ok(()) };
        then(draft, |draft| FolderChange::Move { kind, id: own.file.id.clone(), to }.plan(draft))
    }

    fn rule(&self, draft: &mut Draft, own: &FoundRule) -> Result<()> {
        let reference = |found: &FoundRule| RuleRef {
            id: found.id.clone(),
            layer: found.layer,
            rule: found.rule.clone(),
        };
        if let Some(to) = self.to {
            RuleChange::Move { was: reference(own), to }.plan(draft)?;
        }
        // The row stands for a twin in its layer as well, so no copy of either may stay behind.
        let is_beside = |twin: &Rule| {
            self.report.rules.all.iter().any(|found| found.layer == own.layer && found.rule == *twin)
        };
        for rule in [own.rule.clone()].into_iter().chain(own.rule.background_twin().filter(is_beside)) {
            let is_left = |found: &&FoundRule| {
                is_own(found.layer) && Some(found.layer) != self.to && found.rule.name() == rule.name()
            };
            let so_far = draft.resolve();
            for found in so_far.rules.all.iter().filter(is_left) {
                let said = draft.cautions.len();
                then(draft, |draft| RuleChange::Revoke { was: reference(found) }.plan(draft))?;
                // Dropping a repeat of a rule that has moved revokes nothing.
                if self.to.is_some() {
                    draft.cautions.truncate(said);
                }
            }
        }
        Ok(())
    }

    fn prompt(&self, draft: &mut Draft, path: &Path) -> Result<()> {
        if self.to.is_none() {
            self.warn_of_loss(draft, Layer::Project);
            return draft.delete(path);
        }
        let folder = self.report.snapshot.layout.fermi().join("prompts").join("sub-agent");
        // The project's prompts were read only because there was no global folder.
        draft.cautions.push(text!("effect.hides_project_prompts"));
        draft.move_entry(path, &folder.join(path.file_name().unwrap_or_default()))
    }

    /// Fermi reads both files, so the project's notes are added to the global ones and do not replace them.
    fn memory(&self, draft: &mut Draft, path: &Path) -> Result<()> {
        if self.to.is_some() {
            let global = self.report.snapshot.layout.fermi().join("AGENTS.md");
            let notes = with_notes(&draft.text(&global)?, &draft.text(path)?);
            draft.write(&global, &notes)?;
        }
        draft.cautions.push(text!("effect.removes_project_memory"));
        draft.delete(path)
    }
}

/// `kept` followed by `added`, unless it has those very lines already, as when two projects held the same notes.
fn with_notes(kept: &str, added: &str) -> String {
    let added = added.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let whole_lines = |text: &str| format!("\n{}\n", js_trim(text).replace("\r\n", "\n"));
    if whole_lines(kept).contains(&whole_lines(&added)) {
        return kept.to_owned();
    }
    let gap = match kept.chars().last() {
        None => "",
        Some('\n') => "\n",
        Some(_) => "\n\n",
    };
    format!("{kept}{}", with_line_ends_of(kept, &format!("{gap}{added}")))
}

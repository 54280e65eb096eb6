//! A saved setup as items. It may be a stranger's, so nothing in it is taken on trust.

mod doubts;
mod filling;
mod folders;
mod providers;

use std::collections::HashSet;
use std::path::Path;

use base::secrets::{Secret, hidden};
use base::{Result, Text, text};
use fermi::mcp::LOADED;
use fermi::mcp::server::{Server, checked_name, entry_fault};
use fermi::permissions::rule::Rule;
use fermi::settings::Key;
use fermi::settings::table::ValueKind;
use fermi::{Layer, Report, memory, models, proxy};
use files::env::is_name;
use files::jsonc::{plain, same};
use files::merge::for_editing;
use indexmap::IndexMap;
use serde_json::Value;

use super::format::{Envelope, Saved, Thing, damaged};
use super::vault;
use crate::item::blanks::{fill, fits, has_slot, slot, strings_in, with_all_slots};
use crate::item::{Item, ItemSort, Part, Place};
use filling::{Filler, UNASKED, fits_value};

/// Whether a passphrase would open more of the file.
pub fn has_keys(path: &Path) -> Result<bool> {
    Ok(Envelope::read(path)?.keys.is_some())
}

/// With no passphrase, each item asks for the secrets that it lacks. A project's items go to the open project.
pub fn read(report: &Report, path: &Path, passphrase: Option<&Secret>) -> Result<Vec<Item>> {
    let Envelope { checksum, contents, keys, .. } = Envelope::read(path)?;
    let opened =
        keys.zip(passphrase).map(|(keys, passphrase)| vault::open(&keys, &checksum, passphrase, path));
    let values = opened.transpose()?.unwrap_or_default();
    let filler = Filler::new(path, &report.snapshot.layout, &contents.secrets, &values);
    let mut reader = Reader {
        report,
        path,
        filler,
        known: HashSet::new(),
        claimed: HashSet::new(),
        providers: IndexMap::new(),
    };
    // What a server or a model needs is known before it is read.
    let mut saved: Vec<&Saved> = contents.items.iter().collect();
    saved.sort_by_key(|saved| match saved.thing {
        Thing::Provider { .. } => 0,
        Thing::Variables { .. } => 1,
        _ => 2,
    });
    saved.into_iter().map(|saved| reader.item(saved)).collect()
}

struct Reader<'a> {
    report: &'a Report,
    path: &'a Path,
    filler: Filler<'a>,
    /// The user's variables whose very value the file has too.
    known: HashSet<String>,
    /// The variables that the file's providers will keep their keys in.
    claimed: HashSet<String>,
    /// The file's providers, and whether each comes with no answer.
    providers: IndexMap<String, bool>,
}

fn sort_of(thing: &Thing) -> ItemSort {
    match thing {
        Thing::Setting { .. } | Thing::Selection { .. } | Thing::Variables { .. } => ItemSort::Setting,
        Thing::Provider { .. } => ItemSort::Provider,
        Thing::Server { .. } => ItemSort::Server,
        Thing::Skill { .. } => ItemSort::Skill,
        Thing::Hook { .. } => ItemSort::Hook,
        Thing::Agent { .. } | Thing::Prompt { .. } => ItemSort::Agent,
        Thing::Rule { .. } => ItemSort::Rule,
        Thing::Memory { .. } => ItemSort::Memory,
    }
}

impl Reader<'_> {
    fn item(&mut self, Saved { layer, name, thing }: &Saved) -> Result<Item> {
        let layout = &self.report.snapshot.layout;
        let is_for_projects = !matches!(
            thing,
            Thing::Selection { .. } | Thing::Variables { .. } | Thing::Provider { .. } | Thing::Prompt { .. }
        );
        let place = match layer {
            Layer::Global => Place::GLOBAL,
            Layer::Private | Layer::Project if is_for_projects => {
                Place { project: layout.project.clone(), layer: *layer }
            }
            _ => return Err(damaged(self.path)),
        };
        let mut item = Item::new(sort_of(thing), name, self.path, &place, Vec::new());
        if *layer != Layer::Global && (layout.project.is_none() || layout.project_is_home()) {
            if let Thing::Rule { entry } = thing {
                item.name = Rule::read(entry).sentence();
            }
            return Ok(Item { place: Place::GLOBAL, obstacle: Some(text!("setup.needs_project")), ..item });
        }
        match thing {
            Thing::Setting { value } => self.setting(&mut item, name, value)?,
            Thing::Selection { value } => self.selection(&mut item, value)?,
            Thing::Variables { values } => self.variables(&mut item, values)?,
            Thing::Provider { entry, key } => self.provider(&mut item, name, entry, key.as_deref())?,
            Thing::Server { entry } => self.server(&mut item, name, entry)?,
            Thing::Skill { files } | Thing::Hook { files } | Thing::Agent { files } => {
                self.folder(&mut item, name, files)?
            }
            Thing::Prompt { text } => self.prompt(&mut item, name, text)?,
            Thing::Rule { entry } => self.rule(&mut item, entry)?,
            Thing::Memory { text } => self.memory(&mut item, text)?,
        }
        item.parts.iter_mut().for_each(|part| fill(part, &slot(UNASKED), ""));
        // Instructions are of use with a gap in them. A server, a provider or a guard is not.
        if matches!(item.sort, ItemSort::Skill | ItemSort::Agent | ItemSort::Memory)
            && !item.blanks.is_empty()
        {
            item.blanks.iter_mut().for_each(|blank| blank.required = false);
            item.changes.push(text!("setup.has_gaps", count = item.blanks.len()));
        }
        Ok(item)
    }

    fn setting(&mut self, item: &mut Item, name: &str, value: &Value) -> Result<()> {
        let key = match Key::parse(name) {
            // These have items of their own kind, which check where keys go.
            Ok(key) if matches!(key.setting.kind, ValueKind::Servers | ValueKind::Providers) => {
                return Err(damaged(self.path));
            }
            Ok(key) => key,
            Err(error) => {
                item.obstacle = Some(error.message);
                return Ok(());
            }
        };
        let value = self.filler.value(item, value)?;
        item.name = match key.entry {
            Some(_) => text!("setup.entry", setting = key.setting.label(), name = key.label()),
            None => key.label(),
        };
        if let (None, Err(expected)) = (key.entry, key.setting.check(&value)) {
            item.obstacle = Some(text!("error.bad_value", name = name, expected = expected));
        }
        item.doubts.extend(self.about_setting(key, &value));
        item.parts.push(Part::Setting { key: name.to_owned(), value });
        Ok(())
    }

    fn selection(&mut self, item: &mut Item, value: &Value) -> Result<()> {
        let (snapshot, value) = (&self.report.snapshot, self.filler.value(item, value)?);
        let (path, model) = (models::selection_file(&snapshot.layout), plain(&value["config_name"]));
        if !value.is_object() {
            return Err(damaged(self.path));
        }
        let own = snapshot
            .disk
            .text(&path)
            .ok()
            .flatten()
            .filter(|_| same(&snapshot.disk.json(&path).value, &value));
        item.name = text!("setup.selection", model = self.report.providers.label_of(&model));
        item.doubts.extend(self.about_model(&model));
        item.parts.push(Part::File { path, text: own.unwrap_or_else(|| format!("{value:#}\n")) });
        Ok(())
    }

    fn variables(&mut self, item: &mut Item, values: &IndexMap<String, String>) -> Result<()> {
        let is_proxy = values.keys().all(|name| proxy::is_its_variable(name));
        let Some(first) = values.keys().next().filter(|_| is_proxy || values.len() == 1) else {
            return Err(damaged(self.path));
        };
        item.name = if is_proxy { text!("setup.proxy") } else { Text::verbatim(first) };
        let mut lines = Vec::new();
        for (name, value) in values {
            if !is_name(name) {
                return Err(damaged(self.path));
            }
            let offered = self.filler.text(item, value, true)?;
            self.note_value(name, &offered);
            let own =
                self.report.variables.file.get(name).filter(|own| !own.is_empty() && fits(&offered, own));
            // The file has no value to offer, and the user's terminal has one.
            if !is_proxy
                && own.is_none()
                && has_slot(&offered)
                && self.report.variables.trusted(name).is_some()
            {
                item.blanks.clear();
                return Ok(());
            }
            let value = own.map_or(offered, str::to_owned);
            item.doubts.extend(self.about_variable(name, &value));
            lines.push((name.clone(), value));
        }
        item.doubts.dedup();
        // An item is known by its first part, and an empty line is as good as none.
        lines.sort_by_key(|(_, value)| value.is_empty());
        item.parts =
            lines.into_iter().map(|(name, value)| Part::Variable { name, value: value.into() }).collect();
        Ok(())
    }

    /// A file that knows a variable's value gains nothing by naming it.
    fn note_value(&mut self, name: &str, value: &str) {
        if self.report.variables.value(name) == Some(value) {
            self.known.insert(name.to_owned());
        }
    }

    fn server(&mut self, item: &mut Item, name: &str, entry: &Value) -> Result<()> {
        let (report, entry) = (self.report, self.filler.value(item, entry)?);
        let server = Server::read(&entry);
        let fault = entry_fault(&entry).filter(|_| item.blanks.is_empty());
        item.obstacle = checked_name(name).err().map(|error| error.message).or(fault);
        item.doubts.extend(self.about_server(&server));
        if !server.disabled {
            item.changes.extend(self.missing_files(&server.command, &server.args));
        }
        let own = report.settings.file(item.place.layer).and_then(|file| file.get(&[LOADED, name]));
        let own = own.filter(|own| fits_value(&entry, own) || self.is_stored_as(&server, &Server::read(own)));
        item.parts
            .push(Part::Setting { key: format!("{LOADED}.{name}"), value: own.cloned().unwrap_or(entry) });
        Ok(())
    }

    /// Saving a server moves its secrets to `.env`.
    fn is_stored_as(&self, offered: &Server, own: &Server) -> bool {
        let mut spelt_out = own.clone();
        spelt_out.env.extend(own.resolved_env(&self.report.variables));
        let mut offered = offered.with_secrets_as_variables(has_slot);
        for (name, value) in &mut offered.env {
            if own.env.get(name) == Some(value) {
                value.clone_from(&spelt_out.env[name]);
            }
        }
        fits_value(&offered.to_entry(), &spelt_out.to_entry())
    }

    fn prompt(&mut self, item: &mut Item, name: &str, text: &str) -> Result<()> {
        let report = self.report;
        if !report.agents.prompts.iter().any(|prompt| prompt.name == name) {
            return Err(damaged(self.path));
        }
        let path =
            report.snapshot.layout.fermi().join("prompts").join("sub-agent").join(format!("{name}.md"));
        let text = self.filler.text(item, text, false)?;
        let own = report.snapshot.disk.text(&path).ok().flatten().filter(|own| fits(&text, own));
        item.name = text!("setup.prompt", name = name);
        item.parts.push(Part::File { path, text: own.unwrap_or(text) });
        Ok(())
    }

    fn rule(&mut self, item: &mut Item, entry: &Value) -> Result<()> {
        let mut entry = self.filler.value(item, entry)?;
        strings_in(&mut entry).into_iter().for_each(|text| *text = with_all_slots(text, &hidden("")));
        let rule = Rule::read(&entry);
        item.name = rule.sentence();
        item.doubts.extend(self.about_rule(&rule));
        item.obstacle = rule.never_matches().map(|never| text!("rule.never", cause = never.cause));
        if !std::mem::take(&mut item.blanks).is_empty() {
            item.obstacle = Some(text!("setup.rule_with_secret"));
        }
        item.parts.push(Part::SavedRule(rule));
        Ok(())
    }

    fn memory(&mut self, item: &mut Item, text: &str) -> Result<()> {
        let (snapshot, text) = (&self.report.snapshot, self.filler.text(item, text, false)?);
        let file = memory::files(snapshot).into_iter().find(|(layer, _)| *layer == item.place.layer);
        let (_, path) = file.ok_or_else(|| damaged(self.path))?;
        let own = snapshot.disk.text(&path).ok().flatten().filter(|_| snapshot.way_out(&path).is_none());
        let anywhere = format!("{0}{1}{0}", slot(""), files::js_trim(&for_editing(&text)));
        // A gap that was left empty at either end took the space beside it along.
        let emptied = with_all_slots(&for_editing(&text), "");
        let is_in = |own: &str| fits(&anywhere, own) || own.contains(files::js_trim(&emptied));
        let own = own.filter(|own| !item.blanks.is_empty() && is_in(&for_editing(own)));
        item.parts.push(Part::Memory(own.unwrap_or(text)));
        Ok(())
    }
}

//! Making a saved setup's bytes from the parts that the user chose.

mod folders;
mod masking;
mod settings;

use std::path::Path;

use base::secrets::Secret;
use base::{Result, Text, bail, text};
use fermi::{Layer, Report, memory, permissions};
use files::js_trim;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::format::{Contents, Envelope, Room, Saved, Thing};
use super::vault;
use masking::Masker;

/// A part of a setup that can be saved without the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SetupPart {
    Settings,
    Providers,
    Servers,
    Skills,
    Hooks,
    Agents,
    Rules,
    Memory,
}

impl SetupPart {
    pub const ALL: [Self; 8] = [
        Self::Settings,
        Self::Providers,
        Self::Servers,
        Self::Skills,
        Self::Hooks,
        Self::Agents,
        Self::Rules,
        Self::Memory,
    ];
}

/// What to save.
#[derive(Deserialize, TS)]
pub struct SetupChoice {
    pub parts: Vec<SetupPart>,
    /// The open project's own settings too.
    pub with_project: bool,
    /// With none, no secret is saved.
    #[ts(type = "string | null")]
    pub passphrase: Option<Secret>,
}

impl SetupChoice {
    pub fn check(&self) -> Result<()> {
        self.passphrase.as_ref().map_or(Ok(()), vault::check)
    }
}

/// A file that is ready to be written.
pub struct SavedSetup {
    pub bytes: Vec<u8>,
    pub items: usize,
    /// What became of the secrets, and what was left out.
    pub notes: Vec<Text>,
}

struct Saver<'a> {
    report: &'a Report,
    choice: &'a SetupChoice,
    masker: Masker,
    room: Room<'a>,
    items: Vec<Saved>,
    notes: Vec<Text>,
    /// Only the names of skills, hooks and agents are wanted, so their files are not read.
    is_counting: bool,
}

/// How many items each part has: of the user's own, and of the open project's.
pub fn contents(report: &Report) -> Result<Vec<(SetupPart, [usize; 2])>> {
    let choice = SetupChoice { parts: SetupPart::ALL.into(), with_project: true, passphrase: None };
    let mut saver = Saver { is_counting: true, ..Saver::new(report, &choice, "".as_ref()) };
    let count = |part| {
        saver.part(part)?;
        let items = std::mem::take(&mut saver.items);
        let own = items.iter().filter(|item| item.layer == Layer::Global).count();
        Ok((part, [own, items.len() - own]))
    };
    SetupPart::ALL.into_iter().map(count).collect()
}

/// `path` is where the file will go, for messages.
pub fn save(report: &Report, choice: &SetupChoice, path: &Path) -> Result<SavedSetup> {
    choice.check()?;
    let mut saver = Saver::new(report, choice, path);
    for part in SetupPart::ALL.into_iter().filter(|part| choice.parts.contains(part)) {
        saver.part(part)?;
    }
    let Saver { masker, items, mut notes, .. } = saver;
    if items.is_empty() && !notes.is_empty() {
        bail!("setup.nothing_readable", cause = notes[0]);
    }
    let (count, (secrets, values)) = (items.len(), masker.secrets());
    let named =
        secrets.iter().zip(&values).filter(|(name, value)| !name.is_empty() && value.is_some()).count();
    let mut envelope = Envelope::around(Contents { items, secrets });
    match &choice.passphrase {
        Some(passphrase) if values.iter().any(Option::is_some) => {
            envelope.keys = Some(vault::lock(values, &envelope.checksum, passphrase));
            notes.insert(0, text!("setup.secrets_locked", count = named));
        }
        _ if named > 0 => notes.insert(0, text!("setup.secrets_left_out", count = named)),
        _ => {}
    }
    let notes = notes.iter().map(|note| report.redactor.message(note)).collect();
    Ok(SavedSetup { bytes: envelope.to_bytes(path)?, items: count, notes })
}

impl<'a> Saver<'a> {
    fn new(report: &'a Report, choice: &'a SetupChoice, path: &'a Path) -> Self {
        let (masker, room) = (Masker::new(report), Room::of(path));
        Self { report, choice, masker, room, items: Vec::new(), notes: Vec::new(), is_counting: false }
    }

    fn part(&mut self, part: SetupPart) -> Result<()> {
        match part {
            SetupPart::Settings => self.settings(),
            SetupPart::Providers => self.providers(),
            SetupPart::Servers => self.servers(),
            SetupPart::Skills => self.folders(&self.report.skills.all, |files| Thing::Skill { files })?,
            SetupPart::Hooks => self.folders(&self.report.hooks.all, |files| Thing::Hook { files })?,
            SetupPart::Agents => {
                self.folders(&self.report.agents.all, |files| Thing::Agent { files })?;
                self.prompts();
            }
            SetupPart::Rules => self.rules(),
            SetupPart::Memory => self.memory(),
        }
        Ok(())
    }

    fn wants(&self, layer: Layer) -> bool {
        layer == Layer::Global
            || (self.choice.with_project && [Layer::Private, Layer::Project].contains(&layer))
    }

    fn add(&mut self, layer: Layer, name: &str, make: impl FnOnce(&mut Masker) -> Thing) {
        self.masker.is_projects = layer != Layer::Global;
        let thing = make(&mut self.masker);
        self.items.push(Saved { layer, name: name.to_owned(), thing });
    }

    fn leave_out(&mut self, name: &Path, cause: Text) {
        let note = text!("setup.left_out", name = name, cause = cause);
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// False, with a note, for a link to a file of keys or out of a project, which may be a stranger's.
    fn may_read(&mut self, path: &Path) -> bool {
        let snapshot = &self.report.snapshot;
        snapshot
            .refuse(path, snapshot.way_out(path))
            .map_err(|error| self.leave_out(path, error.message))
            .is_ok()
    }

    /// Nothing if the file is missing, blank, or cannot be read.
    fn text_of(&mut self, path: &Path) -> Option<String> {
        let text = self.report.snapshot.disk.text(path).map_err(|error| self.leave_out(path, error.message));
        text.ok()?.filter(|text| !js_trim(text).is_empty() && self.may_read(path))
    }

    fn memory(&mut self) {
        for (layer, path) in memory::files(&self.report.snapshot) {
            if let Some(text) = self.wants(layer).then(|| self.text_of(&path)).flatten() {
                self.add(layer, "AGENTS.md", |masker| Thing::Memory { text: masker.file(&path, &text) });
            }
        }
    }

    fn prompts(&mut self) {
        let report = self.report;
        for prompt in report.agents.prompts.iter().filter(|prompt| prompt.overridden) {
            let path = prompt.file.as_path();
            if !path.starts_with(report.snapshot.layout.fermi()) {
                if self.choice.with_project {
                    self.leave_out(path, text!("setup.own_prompts_only"));
                }
            } else if let Some(text) = self.text_of(path) {
                self.add(Layer::Global, prompt.name, |masker| Thing::Prompt {
                    text: masker.file(path, &text),
                });
            }
        }
    }

    fn rules(&mut self) {
        let report = self.report;
        for (layer, path) in permissions::files(&report.snapshot.layout) {
            if !self.wants(layer) || !self.is_usable(&report.snapshot.disk.json(&path)) {
                continue;
            }
            for found in report.rules.all.iter().filter(|found| found.layer == layer) {
                let entry = found.rule.to_entry();
                self.add(layer, "", |masker| Thing::Rule { entry: masker.value("", &entry) });
            }
        }
    }
}

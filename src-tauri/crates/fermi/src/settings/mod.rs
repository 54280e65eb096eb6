//! The three layers of `settings.json`, merged as Fermi merges them.

mod key;
mod mode;
mod problems;
pub mod table;
pub mod words;

use std::sync::Arc;

use files::Disk;
use files::jsonc::{JsonFile, entries};
use indexmap::IndexMap;
use serde_json::Value;

use crate::problem::Problems;
use crate::{Layer, Layout, Snapshot};
pub use key::Key;
pub use mode::PermissionMode;
pub use table::Setting;

/// The keys of the two thresholds at which Fermi suggests summarising.
pub const HINT_LEVELS: [&str; 2] = ["summarize_hint.level1", "summarize_hint.level2"];

/// The `settings.json` of each layer, and how Fermi merges them.
#[derive(Clone)]
pub struct Settings {
    /// Lowest first.
    pub files: Vec<(Layer, Arc<JsonFile>)>,
    /// Providers come from here whichever layers are in `files`.
    global: Arc<JsonFile>,
}

impl Settings {
    pub fn read(disk: &Disk, layout: &Layout) -> Self {
        let files =
            layout.in_layers("settings.json").into_iter().map(|(layer, path)| (layer, disk.json(&path)));
        Self { files: files.collect(), global: disk.json(&layout.fermi().join("settings.json")) }
    }

    pub fn load(snapshot: &Snapshot, problems: &mut Problems) -> Self {
        let mut settings = Self::read(&snapshot.disk, &snapshot.layout);
        problems::check(&settings, snapshot, problems);
        if let Some(budget) = snapshot.launch.budget {
            let file = JsonFile::parse(
                "-c".as_ref(),
                &serde_json::json!({ "context_budget_percent": budget }).to_string(),
            );
            settings.files.push((Layer::Launch, Arc::new(file)));
        }
        settings
    }

    pub fn file(&self, layer: Layer) -> Option<&Arc<JsonFile>> {
        self.files.iter().find(|(own, _)| *own == layer).map(|(_, file)| file)
    }

    pub fn global(&self) -> &Arc<JsonFile> {
        &self.global
    }

    /// The settings as they are before `layer` has its say.
    pub fn below(&self, layer: Layer) -> Self {
        let files = self.files.iter().take_while(|(own, _)| *own != layer).cloned().collect();
        Self { files, global: self.global.clone() }
    }

    /// The settings as they are with `layer` on top.
    pub fn up_to(&self, layer: Layer) -> Self {
        let mut settings = self.below(layer);
        settings.files.extend(self.file(layer).map(|file| (layer, file.clone())));
        settings
    }

    fn read_for(&self, setting: &Setting) -> impl DoubleEndedIterator<Item = &(Layer, Arc<JsonFile>)> {
        self.files.iter().filter(|(layer, _)| !setting.global_only || *layer == Layer::Global)
    }

    /// The highest layer that has the key, and what it says, valid or not.
    pub fn raw(&self, key: Key) -> Option<(Layer, Value)> {
        self.read_for(key.setting).rev().find_map(|(layer, file)| Some((*layer, key.value_in(&file.value)?)))
    }

    pub fn raw_of(&self, key: &str) -> Option<(Layer, Value)> {
        self.raw(Key { setting: Setting::named(key), entry: None })
    }

    /// The most personal layer in which a value for `key` would count, and would stay within the project if any.
    pub fn own_layer_for(&self, key: &str) -> Layer {
        match self.raw_of(key) {
            _ if self.file(Layer::Private).is_none() => Layer::Global,
            Some((top, _)) if self.below(top).file(Layer::Private).is_some() => top,
            _ => Layer::Private,
        }
    }

    /// The value that Fermi acts on, for a setting that does not merge by key.
    pub fn value(&self, key: &str) -> Value {
        let setting = Setting::named(key);
        if HINT_LEVELS.contains(&key) && !self.hint_levels_are_valid() {
            return setting.default_value();
        }
        setting.read(self.raw_of(key).map(|(_, raw)| raw).as_ref())
    }

    /// The two levels after merging, before Fermi checks them.
    pub fn hint_levels(&self) -> [Value; 2] {
        HINT_LEVELS.map(|key| {
            let raw = self.raw_of(key).map(|(_, raw)| raw).filter(|raw| !raw.is_null());
            raw.unwrap_or_else(|| Setting::named(key).default_value())
        })
    }

    pub fn hint_levels_are_valid(&self) -> bool {
        let levels = self.hint_levels();
        let each_fits =
            HINT_LEVELS.iter().zip(&levels).all(|(key, level)| Setting::named(key).check(level).is_ok());
        each_fits && levels[0].as_f64() < levels[1].as_f64()
    }

    /// The entries of a setting that merges by key, each from the highest layer that has it.
    pub fn entries(&self, key: &str) -> IndexMap<&str, (Layer, &Value)> {
        let files = self.read_for(Setting::named(key));
        files
            .flat_map(|(layer, file)| {
                entries(&file.value[key]).map(|(name, entry)| (name.as_str(), (*layer, entry)))
            })
            .collect()
    }

    pub fn permission_mode(&self) -> PermissionMode {
        serde_json::from_value(self.value("permission_mode")).unwrap_or_default()
    }
}

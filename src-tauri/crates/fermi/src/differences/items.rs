//! Everything that Fermi loads, as one list of named items.

use std::borrow::Cow;
use std::path::PathBuf;

use base::{Text, text};
use files::js_trim;
use files::jsonc::plain;
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{ItemKind, masks, values};
use crate::agents::{AgentDetails, Prompt};
use crate::found::{Found, Standing};
use crate::hooks::FoundHook;
use crate::mcp::FoundServer;
use crate::permissions::FoundRule;
use crate::runner::recipes::Recipe;
use crate::settings::table::{SETTINGS, ValueKind};
use crate::settings::{HINT_LEVELS, Key, Setting, words};
use crate::skills::Skill;
use crate::{Layer, Report, memory, models};

/// By kind and name.
pub type Items<'a> = IndexMap<(ItemKind, Cow<'a, str>), Item<'a>>;

/// The one of its name that is in force.
pub struct Item<'a> {
    pub layer: Layer,
    pub is_on: bool,
    /// The layer that switches it on or off, where that is not its own.
    pub decided_in: Option<Layer>,
    pub source: Source<'a>,
}

/// What an item was read from.
#[derive(Clone)]
pub enum Source<'a> {
    /// With the value that Fermi acts on.
    Setting(Key<'a>, Value),
    Server(&'a FoundServer),
    Skill(&'a Found<Skill>),
    Hook(&'a FoundHook),
    Agent(&'a Found<AgentDetails>),
    Prompt(&'a Prompt),
    Rule(&'a FoundRule),
    Memory(PathBuf),
}

impl<'a> Item<'a> {
    fn on(layer: Layer, source: Source<'a>) -> Self {
        Self { layer, is_on: true, decided_in: None, source }
    }

    pub(super) fn label(&self, name: &str) -> Text {
        match &self.source {
            Source::Setting(key, _) => key.full_label(),
            Source::Rule(found) => found.sentence.clone(),
            _ => Text::verbatim(name),
        }
    }

    /// Its value in a few words, if it has a short one.
    pub fn shown(&self, report: &Report) -> Option<Text> {
        let redactor = &report.redactor;
        match &self.source {
            _ if !self.is_on => Some(text!("word.off")),
            Source::Setting(_, Value::Null) => Some(text!("word.not_set")),
            Source::Setting(key, level) if key.setting.kind == ValueKind::Level => {
                Some(words::level(&plain(level)))
            }
            Source::Setting(key, value) => {
                Some(redactor.message(&values::describe(*key, value, &report.providers)))
            }
            Source::Server(found) => Some(Text::verbatim(&masks::target(&found.details.server, redactor))),
            Source::Hook(found) => {
                let hook = &found.details.hook;
                Some(match Recipe::of(report, found) {
                    Some(recipe) => recipe.sentence(redactor),
                    None => Text::verbatim(&masks::command(&hook.command, &hook.args, redactor)),
                })
            }
            _ => None,
        }
    }
}

/// Those that are switched off are among them; those that are hidden or unreadable are not.
pub fn items(report: &Report) -> Items<'_> {
    items_of(report, true, report.skills.all.iter().collect(), report.rules.all.iter().collect())
}

/// The same, with only these `skills` and `rules`.
pub(super) fn items_of<'a>(
    report: &'a Report,
    with_servers: bool,
    skills: Vec<&'a Found<Skill>>,
    rules: Vec<&'a FoundRule>,
) -> Items<'a> {
    let mut items = Items::new();
    add_settings(report, &mut items);
    let servers = report.servers.all.iter().filter(|found| with_servers && found.details.is_read);
    add_found(&mut items, ItemKind::Server, servers, Source::Server);
    add_found(&mut items, ItemKind::Skill, skills, Source::Skill);
    let list = report.settings.raw_of("disabled_skills").map(|(layer, _)| layer);
    for (_, item) in items.iter_mut().filter(|((kind, _), _)| *kind == ItemKind::Skill) {
        item.decided_in = list;
    }
    add_found(&mut items, ItemKind::Hook, &report.hooks.all, Source::Hook);
    add_found(&mut items, ItemKind::Agent, &report.agents.all, Source::Agent);

    let layout = &report.snapshot.layout;
    for prompt in &report.agents.prompts {
        let layer = match prompt.overridden {
            true if layout.is_projects(prompt.file.as_path()) => Layer::Project,
            true => Layer::Global,
            false => Layer::Bundled,
        };
        items.insert((ItemKind::Prompt, prompt.name.into()), Item::on(layer, Source::Prompt(prompt)));
    }
    // Rules add up, so a repeat in a higher layer changes nothing.
    for found in rules.into_iter().filter(|found| found.allows() || found.denies()) {
        items.insert((ItemKind::Rule, found.rule.name().into()), Item::on(found.layer, Source::Rule(found)));
    }
    for (layer, path) in memory::files(&report.snapshot) {
        let bytes = report.snapshot.disk.bytes(&path).ok().flatten().unwrap_or_default();
        if !js_trim(&String::from_utf8_lossy(&bytes)).is_empty() {
            let name = if layer == Layer::Global { "~/.fermi/AGENTS.md" } else { "AGENTS.md" };
            items.insert((ItemKind::Memory, name.into()), Item::on(layer, Source::Memory(path)));
        }
    }
    items
}

fn add_found<'a, T: 'a>(
    items: &mut Items<'a>,
    kind: ItemKind,
    all: impl IntoIterator<Item = &'a Found<T>>,
    source: fn(&'a Found<T>) -> Source<'a>,
) {
    for found in all.into_iter().filter(|found| matches!(found.standing, Standing::Loaded | Standing::Off)) {
        let item = Item { is_on: found.standing == Standing::Loaded, ..Item::on(found.layer, source(found)) };
        items.insert((kind, found.name.as_str().into()), item);
    }
}

fn add_settings<'a>(report: &'a Report, items: &mut Items<'a>) {
    let Report { settings, in_use, .. } = report;
    let main =
        report.agents.all.iter().find(|found| found.name == "main" && found.standing == Standing::Loaded);
    let model_layer = match main {
        Some(main) if in_use.model_source == models::Source::Template => main.layer,
        _ => settings.raw_of("default_model").map_or(Layer::Global, |(layer, _)| layer),
    };
    for setting in SETTINGS.iter().filter(|setting| setting.is_scalar()) {
        let written = settings.raw_of(setting.key).map(|(layer, _)| layer);
        let (value, layer) = match (setting.kind, &in_use.model) {
            (ValueKind::Model, Some(model)) => (json!(model.name), model_layer),
            // A level that the project does not set can still differ there, to suit the project's model.
            (ValueKind::Level, Some(_)) => {
                let own = written.filter(|layer| *layer > Layer::Global);
                (json!(in_use.level_sent()), own.unwrap_or(model_layer))
            }
            (ValueKind::Colour, _) => (settings.value(setting.key), written.unwrap_or(Layer::Bundled)),
            // One level that does not fit makes both fall back.
            _ if HINT_LEVELS.contains(&setting.key) && !settings.hint_levels_are_valid() => {
                let layers = HINT_LEVELS.iter().filter_map(|key| Some(settings.raw_of(key)?.0));
                (setting.default_value(), layers.max().unwrap_or(Layer::Bundled))
            }
            _ => {
                let value = values::applying(settings, Key { setting, entry: None });
                (value.unwrap_or_default(), written.unwrap_or(Layer::Bundled))
            }
        };
        let source = Source::Setting(Key { setting, entry: None }, value);
        items.insert((ItemKind::Setting, setting.key.into()), Item::on(layer, source));
    }
    for setting in ["model_tiers", "agent_models"].map(Setting::named) {
        for (name, (layer, entry)) in settings.entries(setting.key) {
            let key = Key { setting, entry: Some(name) };
            let (provider, level) = (&entry["provider"], &entry["thinking_level"]);
            let value = json!({ "provider": provider, "selection_key": models::entry_key(entry), "thinking_level": level });
            let is_on = models::entry_form_fault(entry, &report.providers).is_none();
            let item = Item { is_on, ..Item::on(layer, Source::Setting(key, value)) };
            items.insert((ItemKind::Setting, key.to_string().into()), item);
        }
    }
}

//! Every setting, described once. Validation, merging, forms, search, Compare and the CLI all read this.

use base::spelling::nearest;
use base::{MessageKey, Text, text};
use files::jsonc::{plain, truthy};
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

/// The heading that a setting is shown under.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    Safety,
    Model,
    Context,
    SubAgents,
    Appearance,
    Updates,
    Tiers,
    Pins,
    Servers,
    Skills,
    /// Edited on a page of its own, or only a holder of other settings.
    Hidden,
}

/// What a setting holds. The last four merge by key across layers; the others replace.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ValueKind {
    Switch,
    /// Words, where `true` and `false` stand for themselves.
    Choice(&'static [&'static str]),
    Percent {
        min: u8,
        max: u8,
    },
    Colour,
    Model,
    Level,
    SkillNames,
    Fields,
    ModelEntries,
    Servers,
    Providers,
}

/// The one description of a setting, from which its checks and its control follow.
pub struct Setting {
    pub key: &'static str,
    label: MessageKey,
    pub group: Group,
    pub kind: ValueKind,
    /// As JSON.
    default: &'static str,
    pub global_only: bool,
    /// False for one that Fermi loads and does nothing with.
    pub has_effect: bool,
    /// What Fermi makes of a value that is not valid, where that is not simply the default.
    misread: Option<fn(&Value) -> Value>,
}

/// A line of the table. The build fails if its words are missing.
const fn setting(key: &'static str, group: Group, kind: ValueKind, default: &'static str) -> Setting {
    if let ValueKind::Choice(mut words) = kind {
        // Only to stop the build if a choice has no words.
        while let [word, rest @ ..] = words {
            MessageKey::of(&["value.", key, ".", word]);
            words = rest;
        }
    }
    Setting {
        key,
        label: MessageKey::of(&["setting.", key]),
        group,
        kind,
        default,
        global_only: false,
        has_effect: true,
        misread: None,
    }
}

const MODES: &[&str] = &["read_only", "reversible", "yolo"];
/// The keys under which sub-agents' models are chosen by strength.
pub const TIERS: [&str; 3] = ["high", "medium", "low"];

/// Every setting that Fermi reads.
pub static SETTINGS: [Setting; 20] = [
    setting("permission_mode", Group::Safety, ValueKind::Choice(MODES), r#""reversible""#),
    setting("default_model", Group::Model, ValueKind::Model, "null"),
    setting("thinking_level", Group::Model, ValueKind::Level, "null"),
    setting("context_budget_percent", Group::Context, ValueKind::Percent { min: 1, max: 100 }, "100")
        .misread(clamped),
    setting("summarize_hint", Group::Hidden, ValueKind::Fields, "{}"),
    setting("summarize_hint.enabled", Group::Context, ValueKind::Switch, "true")
        .misread(|raw| truthy(raw).into()),
    setting("summarize_hint.level1", Group::Context, ValueKind::Percent { min: 1, max: 83 }, "50"),
    setting("summarize_hint.level2", Group::Context, ValueKind::Percent { min: 2, max: 84 }, "75"),
    setting("sub_agent_inherit_mcp", Group::SubAgents, ValueKind::Switch, "true").misread(true_unless_falsy),
    setting("sub_agent_inherit_hooks", Group::SubAgents, ValueKind::Switch, "true")
        .misread(true_unless_falsy),
    setting("theme_mode", Group::Appearance, ValueKind::Choice(&["auto", "light", "dark"]), r#""auto""#),
    setting("accent_color", Group::Appearance, ValueKind::Colour, "null").without_effect(),
    setting("diff_display", Group::Appearance, ValueKind::Choice(&["compact", "full"]), r#""compact""#)
        .global_only(),
    setting("copy_on_select", Group::Appearance, ValueKind::Switch, "true").global_only(),
    setting("auto_update", Group::Updates, ValueKind::Choice(&["true", "notify", "false"]), "true")
        .global_only(),
    setting("model_tiers", Group::Tiers, ValueKind::ModelEntries, "{}"),
    setting("agent_models", Group::Pins, ValueKind::ModelEntries, "{}"),
    setting("mcp_servers", Group::Servers, ValueKind::Servers, "{}"),
    setting("disabled_skills", Group::Skills, ValueKind::SkillNames, "[]"),
    setting("providers", Group::Hidden, ValueKind::Providers, "{}").global_only(),
];

fn true_unless_falsy(raw: &Value) -> Value {
    (raw.is_null() || truthy(raw)).into()
}

/// JavaScript's arithmetic, in which `null` is 0 and most text is no number at all.
fn clamped(raw: &Value) -> Value {
    let number = match raw {
        Value::Bool(_) => Some(1.0),
        _ if plain(raw).trim().is_empty() => Some(0.0),
        _ => plain(raw).trim().parse::<f64>().ok(),
    };
    number.map_or(Value::Null, |number| whole_if_possible(number.clamp(1.0, 100.0)))
}

fn whole_if_possible(number: f64) -> Value {
    if number.fract() == 0.0 { json!(number as i64) } else { json!(number) }
}

fn choice_value(word: &str) -> Value {
    word.parse::<bool>().map_or_else(|_| word.into(), Value::Bool)
}

impl Setting {
    const fn global_only(mut self) -> Self {
        self.global_only = true;
        self
    }

    const fn without_effect(mut self) -> Self {
        self.has_effect = false;
        self
    }

    const fn misread(mut self, misread: fn(&Value) -> Value) -> Self {
        self.misread = Some(misread);
        self
    }

    /// Panics on a key that the table does not have.
    pub fn named(key: &str) -> &'static Self {
        SETTINGS.iter().find(|setting| setting.key == key).expect("a key of the table")
    }

    pub fn top_level_keys() -> impl Iterator<Item = &'static str> {
        SETTINGS.iter().map(|setting| setting.key).filter(|key| !key.contains('.'))
    }

    pub fn path(&self) -> Vec<&'static str> {
        self.key.split('.').collect()
    }

    pub fn label(&self) -> Text {
        text!(self.label)
    }

    pub fn default_value(&self) -> Value {
        serde_json::from_str(self.default).expect("defaults are JSON")
    }

    pub fn merges_by_key(&self) -> bool {
        matches!(
            self.kind,
            ValueKind::Fields | ValueKind::ModelEntries | ValueKind::Servers | ValueKind::Providers
        )
    }

    /// Whether it is one value with one control, and not a collection.
    pub fn is_scalar(&self) -> bool {
        !self.merges_by_key() && self.kind != ValueKind::SkillNames
    }

    pub fn options(&self) -> Vec<Value> {
        match self.kind {
            ValueKind::Choice(words) => words.iter().map(|word| choice_value(word)).collect(),
            ValueKind::Switch => vec![true.into(), false.into()],
            _ => Vec::new(),
        }
    }

    /// Judges a value's form alone. On a fault, says what is expected.
    pub fn check(&self, value: &Value) -> std::result::Result<(), Text> {
        let (is_valid, expected) = match self.kind {
            ValueKind::Switch | ValueKind::Choice(_) => {
                let options = self.options();
                let listed = options.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
                (options.contains(value), text!("expected.one_of", options = listed))
            }
            ValueKind::Percent { min, max } => {
                // Only the budget is used in arithmetic alone; Fermi insists on whole hint levels.
                let fits = |number: f64| {
                    (min.into()..=max.into()).contains(&number)
                        && (self.misread.is_some() || number.fract() == 0.0)
                };
                (
                    value.as_f64().is_some_and(fits),
                    text!("expected.number", min = u16::from(min), max = u16::from(max)),
                )
            }
            ValueKind::Colour => {
                let digits = value.as_str().and_then(|colour| colour.strip_prefix('#'));
                let is_hex = |digits: &str| {
                    [3, 6, 8].contains(&digits.len()) && digits.chars().all(|c| c.is_ascii_hexdigit())
                };
                (digits.is_some_and(is_hex), text!("expected.colour"))
            }
            ValueKind::Model | ValueKind::Level => {
                (value.as_str().is_some_and(|name| !name.is_empty()), text!("expected.text"))
            }
            ValueKind::SkillNames => (
                value.as_array().is_some_and(|names| names.iter().all(Value::is_string)),
                text!("expected.names"),
            ),
            _ => (value.is_object(), text!("expected.object")),
        };
        if is_valid { Ok(()) } else { Err(expected) }
    }

    /// The value that Fermi acts on when a file says `raw`.
    pub fn read(&self, raw: Option<&Value>) -> Value {
        match (raw, self.misread) {
            (Some(raw), _) if self.check(raw).is_ok() => {
                raw.as_f64().map_or_else(|| raw.clone(), whole_if_possible)
            }
            (Some(raw), Some(misread)) => misread(raw),
            _ => self.default_value(),
        }
    }

    /// The valid value that an invalid one was probably meant to be, and whether that is certain.
    pub fn meant(&self, raw: &Value) -> Option<(Value, bool)> {
        let typed = plain(raw);
        let (value, certain) = match self.kind {
            ValueKind::Switch | ValueKind::Choice(_) => {
                let word = match typed.to_lowercase().as_str() {
                    "yes" | "on" | "1" => "true".to_owned(),
                    "no" | "off" | "0" => "false".to_owned(),
                    other => other.to_owned(),
                };
                let words: Vec<String> = self.options().iter().map(plain).collect();
                let guess = nearest(&word, words.iter().map(String::as_str))?;
                (choice_value(guess.word), guess.certain)
            }
            ValueKind::Percent { min, max } => {
                match typed.trim().trim_end_matches(['%', '％']).trim().parse::<f64>().ok()? {
                    fraction if fraction > 0.0 && fraction < 1.0 => {
                        (whole_if_possible((fraction * 100.0).round()), false)
                    }
                    number => {
                        let fitted = number.round().clamp(min.into(), max.into());
                        (
                            whole_if_possible(fitted),
                            fitted == number || self.read(Some(raw)) == whole_if_possible(fitted),
                        )
                    }
                }
            }
            ValueKind::Colour => (format!("#{}", typed.trim().trim_start_matches('#')).into(), true),
            ValueKind::SkillNames => {
                (raw.as_str()?.split(',').map(str::trim).filter(|name| !name.is_empty()).collect(), true)
            }
            _ => return None,
        };
        self.check(&value).is_ok().then_some((value, certain))
    }
}

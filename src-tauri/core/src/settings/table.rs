//! Every setting, described once. Validation, merging, forms, search, Compare and the CLI all read this.

use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::files::jsonc::{plain, truthy};
use crate::spelling::nearest;
use crate::{Result, Text};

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
pub enum Holds {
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

pub struct Setting {
    pub key: &'static str,
    pub group: Group,
    pub holds: Holds,
    /// As JSON.
    default: &'static str,
    pub global_only: bool,
    /// What Fermi makes of a value that is not valid, where that is not simply the default.
    misread: Option<fn(&Value) -> Value>,
}

const fn setting(key: &'static str, group: Group, holds: Holds, default: &'static str) -> Setting {
    Setting { key, group, holds, default, global_only: false, misread: None }
}

pub const MODES: &[&str] = &["read_only", "reversible", "yolo"];
pub const TIERS: [&str; 3] = ["high", "medium", "low"];

pub static SETTINGS: [Setting; 20] = [
    setting("permission_mode", Group::Safety, Holds::Choice(MODES), r#""reversible""#),
    setting("default_model", Group::Model, Holds::Model, "null"),
    setting("thinking_level", Group::Model, Holds::Level, "null"),
    setting("context_budget_percent", Group::Context, Holds::Percent { min: 1, max: 100 }, "100")
        .misread(clamped),
    setting("summarize_hint", Group::Hidden, Holds::Fields, "{}"),
    setting("summarize_hint.enabled", Group::Context, Holds::Switch, "true")
        .misread(|raw| truthy(raw).into()),
    setting("summarize_hint.level1", Group::Context, Holds::Percent { min: 1, max: 83 }, "50"),
    setting("summarize_hint.level2", Group::Context, Holds::Percent { min: 2, max: 84 }, "75"),
    setting("sub_agent_inherit_mcp", Group::SubAgents, Holds::Switch, "true").misread(true_unless_falsy),
    setting("sub_agent_inherit_hooks", Group::SubAgents, Holds::Switch, "true").misread(true_unless_falsy),
    setting("theme_mode", Group::Appearance, Holds::Choice(&["auto", "light", "dark"]), r#""auto""#),
    setting("accent_color", Group::Appearance, Holds::Colour, "null"),
    setting("diff_display", Group::Appearance, Holds::Choice(&["compact", "full"]), r#""compact""#)
        .global_only(),
    setting("copy_on_select", Group::Appearance, Holds::Switch, "true").global_only(),
    setting("auto_update", Group::Updates, Holds::Choice(&["true", "notify", "false"]), "true").global_only(),
    setting("model_tiers", Group::Tiers, Holds::ModelEntries, "{}"),
    setting("agent_models", Group::Pins, Holds::ModelEntries, "{}"),
    setting("mcp_servers", Group::Servers, Holds::Servers, "{}"),
    setting("disabled_skills", Group::Skills, Holds::SkillNames, "[]"),
    setting("providers", Group::Hidden, Holds::Providers, "{}").global_only(),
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

    const fn misread(mut self, misread: fn(&Value) -> Value) -> Self {
        self.misread = Some(misread);
        self
    }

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
        text!(format!("setting.{}", self.key))
    }

    pub fn default_value(&self) -> Value {
        serde_json::from_str(self.default).expect("defaults are JSON")
    }

    pub fn merges_by_key(&self) -> bool {
        matches!(self.holds, Holds::Fields | Holds::ModelEntries | Holds::Servers | Holds::Providers)
    }

    /// Whether it is one value with one control, and not a collection.
    pub fn is_scalar(&self) -> bool {
        !self.merges_by_key() && self.holds != Holds::SkillNames
    }

    pub fn options(&self) -> Vec<Value> {
        match self.holds {
            Holds::Choice(words) => words.iter().map(|word| choice_value(word)).collect(),
            Holds::Switch => vec![true.into(), false.into()],
            _ => Vec::new(),
        }
    }

    /// Judges a value's form alone. On a fault, says what is expected.
    pub fn check(&self, value: &Value) -> std::result::Result<(), Text> {
        let (is_valid, expected) = match self.holds {
            Holds::Switch | Holds::Choice(_) => {
                let options = self.options();
                let listed = options.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
                (options.contains(value), text!("expected.one_of", options = listed))
            }
            Holds::Percent { min, max } => {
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
            Holds::Colour => {
                let digits = value.as_str().and_then(|colour| colour.strip_prefix('#'));
                let is_hex = |digits: &str| {
                    [3, 6, 8].contains(&digits.len()) && digits.chars().all(|c| c.is_ascii_hexdigit())
                };
                (digits.is_some_and(is_hex), text!("expected.colour"))
            }
            Holds::Model | Holds::Level => {
                (value.as_str().is_some_and(|name| !name.is_empty()), text!("expected.text"))
            }
            Holds::SkillNames => (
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
        let (value, certain) = match self.holds {
            Holds::Switch | Holds::Choice(_) => {
                let word = match typed.to_lowercase().as_str() {
                    "yes" | "on" | "1" => "true".to_owned(),
                    "no" | "off" | "0" => "false".to_owned(),
                    other => other.to_owned(),
                };
                let words: Vec<String> = self.options().iter().map(plain).collect();
                let guess = nearest(&word, words.iter().map(String::as_str))?;
                (choice_value(guess.word), guess.certain)
            }
            Holds::Percent { min, max } => {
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
            Holds::Colour => (format!("#{}", typed.trim().trim_start_matches('#')).into(), true),
            Holds::SkillNames => {
                (raw.as_str()?.split(',').map(str::trim).filter(|name| !name.is_empty()).collect(), true)
            }
            _ => return None,
        };
        self.check(&value).is_ok().then_some((value, certain))
    }
}

/// A setting, or one entry of a collection: `theme_mode`, `mcp_servers.my.server`.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub setting: &'static Setting,
    pub entry: Option<&'a str>,
}

impl<'a> Key<'a> {
    pub fn parse(key: &'a str) -> Result<Self> {
        let find = |key: &str| SETTINGS.iter().find(|setting| setting.key == key);
        if let Some(setting) = find(key) {
            return Ok(Self { setting, entry: None });
        }
        let collection = key.split_once('.').and_then(|(head, entry)| Some((find(head)?, entry)));
        match collection.filter(|(setting, entry)| {
            !setting.is_scalar() && setting.holds != Holds::Fields && !entry.is_empty()
        }) {
            Some((setting, entry)) => Ok(Self { setting, entry: Some(entry) }),
            None => Err(match nearest(key, SETTINGS.iter().map(|setting| setting.key)) {
                Some(guess) => error!("error.unknown_key_near", name = key, meant = guess.word),
                None => error!("error.unknown_key", name = key),
            }),
        }
    }

    /// The skill that the key names, since `disabled_skills` is a list and not an object.
    pub fn skill(&self) -> Option<&'a str> {
        self.entry.filter(|_| self.setting.holds == Holds::SkillNames)
    }

    pub fn path(&self) -> Vec<&'a str> {
        let mut path: Vec<&str> = self.setting.path();
        path.extend(self.entry.filter(|_| self.skill().is_none()));
        path
    }

    pub fn label(&self) -> Text {
        match self.entry {
            Some(tier) if self.setting.group == Group::Tiers && TIERS.contains(&tier) => {
                text!(format!("tier.{tier}"))
            }
            Some(entry) => Text::verbatim(entry),
            None => self.setting.label(),
        }
    }

    /// What a file says for this key. For a skill, whether its list switches the skill off.
    pub fn value_in(&self, file: &Value) -> Option<Value> {
        let value = self.path().iter().try_fold(file, |value, key| value.get(key))?;
        Some(match self.skill() {
            Some(skill) => {
                value.as_array().is_some_and(|names| names.iter().any(|name| name == skill)).into()
            }
            None => value.clone(),
        })
    }
}

impl std::fmt::Display for Key<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.setting.key)?;
        self.entry.map_or(Ok(()), |entry| write!(formatter, ".{entry}"))
    }
}

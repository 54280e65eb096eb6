//! The name of a setting, or of one entry of a collection.

use base::spelling::nearest;
use base::{Result, Text, error, text};
use serde_json::Value;

use super::table::{Group, SETTINGS, Setting, TIERS, ValueKind};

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
            !setting.is_scalar() && setting.kind != ValueKind::Fields && !entry.is_empty()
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
        self.entry.filter(|_| self.setting.kind == ValueKind::SkillNames)
    }

    /// The keys that lead to it in a settings file.
    pub fn path(&self) -> Vec<&'a str> {
        let mut path: Vec<&str> = self.setting.path();
        path.extend(self.entry.filter(|_| self.skill().is_none()));
        path
    }

    pub fn label(&self) -> Text {
        match self.entry {
            Some(tier) if self.setting.group == Group::Tiers => Text::or_verbatim(&["tier.", tier], tier),
            Some(entry) => Text::verbatim(entry),
            None => self.setting.label(),
        }
    }

    /// Its label where no heading says which collection it belongs to.
    pub fn full_label(&self) -> Text {
        match (self.entry, self.setting.group) {
            (None, _) => self.label(),
            (Some(tier), Group::Tiers) if TIERS.contains(&tier) => self.label(),
            (Some(agent), Group::Pins) => text!("models.of_agent", name = agent),
            _ => text!("compare.entry_of", group = self.setting.label(), name = self.label()),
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

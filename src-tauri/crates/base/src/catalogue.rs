//! Every message in both languages, from the files in `locales/`.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Sorted by key.
static MESSAGES: &[(&str, [&str; 2])] = include!(concat!(env!("OUT_DIR"), "/messages.rs"));

/// The key of a message, checked when the code is compiled: `message!("did.set")`.
#[macro_export]
macro_rules! message {
    ($key:literal) => {{
        const KEY: $crate::MessageKey = $crate::MessageKey::of(&[$key]);
        KEY
    }};
}

/// A key that the catalogue has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageKey(usize);

// Iterators and `cmp` cannot run at compile time, hence the loops.
impl MessageKey {
    /// The key that is spelt like `parts` put together.
    pub const fn find(parts: &[&str]) -> Option<Self> {
        let (mut low, mut high) = (0, MESSAGES.len());
        while low < high {
            let middle = (low + high) / 2;
            match compare(parts, MESSAGES[middle].0.as_bytes()) {
                Ordering::Less => high = middle,
                Ordering::Greater => low = middle + 1,
                Ordering::Equal => return Some(Self(middle)),
            }
        }
        None
    }

    /// The same for a constant, where a key that is missing stops the build.
    pub const fn of(parts: &[&str]) -> Self {
        Self::find(parts).expect("no locale file has this message")
    }

    pub fn as_str(self) -> &'static str {
        MESSAGES[self.0].0
    }

    /// The message, with its `{slots}` still in it.
    pub(crate) fn template(self, language: Language) -> &'static str {
        MESSAGES[self.0].1[language as usize]
    }
}

const fn compare(mut parts: &[&str], mut key: &[u8]) -> Ordering {
    while let [part, later_parts @ ..] = parts {
        let mut bytes = part.as_bytes();
        while let [byte, later_bytes @ ..] = bytes {
            match key {
                [own, rest @ ..] if *own == *byte => (key, bytes) = (rest, later_bytes),
                [own, ..] if *own > *byte => return Ordering::Less,
                _ => return Ordering::Greater,
            }
        }
        parts = later_parts;
    }
    if key.is_empty() { Ordering::Equal } else { Ordering::Less }
}

/// A language that every message is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    Chinese,
}

impl Language {
    pub fn of_system() -> Self {
        Self::of_locale(&sys_locale::get_locale().unwrap_or_default())
    }

    /// Chinese only where the locale means the simplified script; English when unsure.
    pub fn of_locale(locale: &str) -> Self {
        let locale = locale.to_lowercase();
        let parts: Vec<&str> = locale.split(['-', '_', '.']).collect();
        let traditional = ["hant", "tw", "hk", "mo"].iter().any(|part| parts.contains(part));
        if parts[0] == "zh" && (parts.contains(&"hans") || !traditional) {
            Self::Chinese
        } else {
            Self::English
        }
    }

    /// Every message in this language, by its key.
    pub fn messages(self) -> BTreeMap<&'static str, &'static str> {
        MESSAGES.iter().map(|(key, words)| (*key, words[self as usize])).collect()
    }
}

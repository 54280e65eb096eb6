//! Messages as keys with arguments, and the one catalogue that words them for window and CLI.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A message from the catalogue: `text!("did.set", label = name)`.
#[macro_export]
macro_rules! text {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::Text::new(&$key)$(.with(stringify!($name), $crate::text::ToArg::to_arg(&$value)))*
    };
}

/// An error whose code is its message key.
#[macro_export]
macro_rules! error {
    ($($message:tt)+) => { $crate::Error($crate::text!($($message)+)) };
}

/// Returns early with [`error!`].
#[macro_export]
macro_rules! bail {
    ($($message:tt)+) => { return Err($crate::error!($($message)+)) };
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Text {
    pub key: String,
    pub args: BTreeMap<String, Arg>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Arg {
    Plain(String),
    Nested(Text),
}

pub trait ToArg {
    fn to_arg(&self) -> Arg;
}

macro_rules! shown_as_displayed {
    ($($kind:ty),+) => {$(
        impl ToArg for $kind {
            fn to_arg(&self) -> Arg {
                Arg::Plain(self.to_string())
            }
        }
    )+};
}
shown_as_displayed!(str, String, std::borrow::Cow<'_, str>, usize, u64, u16, i32, serde_json::Value);

impl ToArg for Path {
    fn to_arg(&self) -> Arg {
        Arg::Plain(self.display().to_string())
    }
}

impl ToArg for PathBuf {
    fn to_arg(&self) -> Arg {
        self.as_path().to_arg()
    }
}

impl ToArg for Text {
    fn to_arg(&self) -> Arg {
        Arg::Nested(self.clone())
    }
}

impl<T: ToArg + ?Sized> ToArg for &T {
    fn to_arg(&self) -> Arg {
        (**self).to_arg()
    }
}

impl Text {
    pub fn new(key: &str) -> Self {
        Self { key: key.to_owned(), args: BTreeMap::new() }
    }

    pub fn with(mut self, name: &str, value: Arg) -> Self {
        self.args.insert(name.to_owned(), value);
        self
    }

    /// The user's own words, which no language changes.
    pub fn verbatim(words: &str) -> Self {
        text!("word.verbatim", words = words)
    }

    /// Whether it is that message, or has it inside.
    pub fn mentions(&self, key: &str) -> bool {
        self.key == key
            || self.args.values().any(|arg| matches!(arg, Arg::Nested(inner) if inner.mentions(key)))
    }

    /// Fills `{name}`, and picks a form of `{count|one|many}`.
    pub fn render(&self, language: Language) -> String {
        static SLOT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\{([a-z_]+)(?:\|([^|}]*)\|([^}]*))?\}").expect("valid pattern"));
        let template = CATALOGUE.get(&self.key).map_or(&self.key, |words| &words[language as usize]);
        let fill = |slot: &Captures| {
            let value = match self.args.get(&slot[1]) {
                Some(Arg::Plain(words)) => words.clone(),
                Some(Arg::Nested(text)) => text.render(language),
                None => return slot[0].to_owned(),
            };
            slot.get(if value == "1" { 2 } else { 3 }).map_or(value, |form| form.as_str().to_owned())
        };
        SLOT.replace_all(template, fill).into_owned()
    }
}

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

    pub fn messages(self) -> BTreeMap<&'static str, &'static str> {
        CATALOGUE.iter().map(|(key, words)| (key.as_str(), words[self as usize].as_str())).collect()
    }
}

macro_rules! locales {
    ($($name:literal),+) => { [$(include_str!(concat!("../../../locales/", $name, ".json"))),+] };
}

static CATALOGUE: LazyLock<BTreeMap<String, [String; 2]>> = LazyLock::new(|| {
    locales!(
        "agents",
        "changes",
        "errors",
        "frame",
        "hooks",
        "mcp",
        "permissions",
        "problems",
        "providers",
        "settings",
        "skills"
    )
    .into_iter()
    .flat_map(|file| serde_json::from_str::<BTreeMap<_, _>>(file).expect("a test parses each locale file"))
    .collect()
});

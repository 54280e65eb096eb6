//! Messages as keys with arguments, which the window and the command line put into words.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Language, MessageKey};

/// A message from the catalogue: `text!("did.set", label = name)`.
#[macro_export]
macro_rules! text {
    ($key:literal $($arguments:tt)*) => { $crate::text!($crate::message!($key) $($arguments)*) };
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::Text::new($key)$(.with(stringify!($name), $crate::text::ToArg::to_arg(&$value)))*
    };
}

/// A message's key and arguments, put into a language only when it is shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Text {
    /// History stores it, so it may also be one that a newer version has.
    #[ts(type = "MessageKey")]
    pub key: String,
    pub args: BTreeMap<String, Arg>,
}

/// What fills a slot of a message.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Arg {
    Plain(String),
    Nested(Text),
}

/// What `text!` accepts as an argument.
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
    pub fn new(key: MessageKey) -> Self {
        Self { key: key.as_str().to_owned(), args: BTreeMap::new() }
    }

    pub fn with(mut self, name: &str, value: Arg) -> Self {
        self.args.insert(name.to_owned(), value);
        self
    }

    /// The user's own words, which no language changes.
    pub fn verbatim(words: &str) -> Self {
        text!("word.verbatim", words = words)
    }

    /// The message whose key is spelt like `parts`, or else `words` as they are.
    pub fn or_verbatim(parts: &[&str], words: &str) -> Self {
        MessageKey::find(parts).map_or_else(|| Self::verbatim(words), Self::new)
    }

    /// Fills `{name}`, and picks a form of `{count|one|many}`.
    pub fn render(&self, language: Language) -> String {
        static SLOT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\{([a-z_]+)(?:\|([^|}]*)\|([^}]*))?\}").expect("valid pattern"));
        let template = MessageKey::find(&[&self.key]).map_or(self.key.as_str(), |key| key.template(language));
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

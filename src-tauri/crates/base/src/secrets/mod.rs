//! Secrets: the type that holds one, how they are recognised, and how they are kept out of sight.

mod field;
mod names;
mod recent;
mod recognise;
mod redact;

pub use field::{Field, FieldMaker};
pub use names::{is_secret, is_secret_name};
pub use recognise::{SecretSpan, TextKind, find, has_sure_secret};
pub use redact::{MARK, Redactor, hidden, with_secret_numbers_quoted};
use serde::Deserialize;

/// A key, token or password. It cannot be serialised or printed, so it reaches no window, log or history.
#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize)]
pub struct Secret(String);

impl Secret {
    /// The real text, for a file or a request and never for display.
    pub fn expose(&self) -> &str {
        &self.0
    }

    pub fn ending(&self) -> Option<String> {
        ending(&self.0)
    }
}

impl<T: Into<String>> From<T> for Secret {
    fn from(value: T) -> Self {
        Self(value.into())
    }
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Secret")
    }
}

/// The last four characters, unless they would give away much of a short secret.
pub fn ending(secret: &str) -> Option<String> {
    let (start, _) = secret.char_indices().nth_back(3)?;
    secret.chars().nth(11).map(|_| secret[start..].to_owned())
}

/// The name in a value that is exactly `${NAME}`.
pub fn reference(value: &str) -> Option<&str> {
    value.strip_prefix("${")?.strip_suffix('}')
}

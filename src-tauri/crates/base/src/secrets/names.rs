//! What a name says about the value that it is given.

use super::recognise::{self, TextKind, has_sure_secret, looks_random};
use super::redact::MARK;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    /// `password`, `api_key`: whatever it is given is a secret.
    Secret,
    /// `key`, `auth`: it may also be given a mode or a label.
    Ambiguous,
    /// `commit`, `tenant_id`: it may be given something that only looks random.
    Identifier,
    Other,
}

const SECRET_ENDINGS: [&str; 9] = [
    "apikey",
    "accesskey",
    "secretkey",
    "token",
    "secret",
    "password",
    "passwd",
    "passphrase",
    "authorization",
];
const SECRET_WORDS: [&str; 5] = ["pass", "pwd", "pat", "bearer", "cookie"];
const AMBIGUOUS_WORDS: [&str; 7] = ["key", "keys", "auth", "sig", "signature", "credential", "credentials"];
const SECRET_KINDS_OF_KEY: [&str; 9] =
    ["api", "secret", "access", "private", "license", "master", "admin", "signing", "encryption"];
const ORDINARY_KINDS_OF_KEY: [&str; 11] = [
    "project",
    "space",
    "issue",
    "team",
    "selection",
    "partition",
    "sort",
    "primary",
    "cache",
    "public",
    "publishable",
];
const SWITCHES: [&str; 9] = ["no", "use", "is", "max", "min", "skip", "enable", "disable", "require"];
const IDENTIFIERS: [&str; 20] = [
    "id",
    "ids",
    "uuid",
    "tenant",
    "project",
    "account",
    "workspace",
    "org",
    "model",
    "name",
    "version",
    "tag",
    "rev",
    "ref",
    "commit",
    "sha",
    "hash",
    "digest",
    "checksum",
    "integrity",
];
const DESCRIPTIONS: [&str; 12] =
    ["env", "var", "file", "path", "dir", "url", "uri", "endpoint", "type", "mode", "limit", "header"];
const LONGEST_NAME: usize = 100;

/// The words of `snake_case`, `kebab-case` and `camelCase`, without their digits.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for part in name.split(|c: char| !c.is_ascii_alphabetic()).filter(|part| !part.is_empty()) {
        let mut start = 0;
        for (index, pair) in part.as_bytes().windows(2).enumerate() {
            if pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase() {
                words.push(&part[start..=index]);
                start = index + 1;
            }
        }
        words.push(&part[start..]);
    }
    words
}

impl Naming {
    pub(super) fn of(name: &str) -> Self {
        let words = if name.len() > LONGEST_NAME { Vec::new() } else { words(name) };
        let Some((last, earlier)) = words.split_last() else { return Self::Other };
        let among = |word: &str, list: &[&str]| list.iter().any(|known| word.eq_ignore_ascii_case(known));
        let says_secret = |word: &str| {
            let ends_with = |ending: &&str| {
                word.len().checked_sub(ending.len()).is_some_and(|at| word[at..].eq_ignore_ascii_case(ending))
            };
            SECRET_ENDINGS.iter().any(ends_with)
        };
        let is_key_of = |kinds: &[&str], pair: &[&str]| among(pair[0], kinds) && among(pair[1], &["key"]);
        let last_two = words.windows(2).next_back();

        if among(last, &IDENTIFIERS) || last_two.is_some_and(|pair| is_key_of(&ORDINARY_KINDS_OF_KEY, pair)) {
            Self::Identifier
        } else if among(last, &DESCRIPTIONS) || earlier.first().is_some_and(|first| among(first, &SWITCHES)) {
            Self::Other
        } else if says_secret(last)
            || among(last, &SECRET_WORDS)
            || words.windows(2).any(|pair| is_key_of(&SECRET_KINDS_OF_KEY, pair))
        {
            Self::Secret
        } else if among(last, &AMBIGUOUS_WORDS) || earlier.iter().any(|word| says_secret(word)) {
            Self::Ambiguous
        } else {
            Self::Other
        }
    }

    /// Whether a name of this kind makes `value` a secret.
    pub(super) fn marks(self, value: &str) -> bool {
        match self {
            Self::Secret => could_be_secret(value),
            Self::Ambiguous => could_be_secret(value) && !is_plain_word(value) && !value.contains("://"),
            Self::Identifier | Self::Other => false,
        }
    }
}

/// A mode, a label or a small number, such as `oauth2`, `SHOP` or `3600`.
pub(super) fn is_plain_word(value: &str) -> bool {
    let count = |test: fn(&u8) -> bool| value.bytes().filter(test).count();
    value.len() < 20
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_. ".contains(&byte))
        && (count(u8::is_ascii_digit) <= 1 || value.len() <= 4)
        && (count(u8::is_ascii_lowercase) == 0 || count(u8::is_ascii_uppercase) <= 1)
}

pub(super) fn is_path(value: &str) -> bool {
    let is_relative = ["~/", "./", "../", "~\\", ".\\"].iter().any(|start| value.starts_with(start));
    let is_on_drive = matches!(value.as_bytes(), [_, b':', b'\\' | b'/', ..]) && !value.contains("://");
    // Base64 may begin with a slash too.
    let is_absolute = value
        .strip_prefix('/')
        .and_then(|rest| rest.split_once('/'))
        .is_some_and(|(first, _)| first.len() <= 12 && !looks_random(first) && !value.contains(['+', '=']));
    is_relative || is_on_drive || is_absolute
}

/// Not a stand-in, a path or something that a shell would run, which must stay in view.
pub(super) fn could_be_secret(value: &str) -> bool {
    const STAND_INS: [&str; 9] = ["", "true", "false", "null", "local", "none", "bearer", "basic", "token"];
    let value = value.trim();
    let is_variable = |name: &str| name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    !(STAND_INS.iter().any(|word| value.eq_ignore_ascii_case(word))
        || ["oauth:openai-codex", "oauth:copilot"].contains(&value)
        || is_path(value)
        || [".json", ".pem", ".key", ".txt"].iter().any(|ending| value.ends_with(ending))
        || value.strip_prefix('$').is_some_and(is_variable)
        || ["${", "$(", "`", MARK].iter().any(|mark| value.contains(mark)))
}

/// Whether what goes by this name is usually a secret.
pub fn is_secret_name(name: &str) -> bool {
    matches!(Naming::of(name), Naming::Secret | Naming::Ambiguous)
}

/// Whether a variable of this name and value is a secret, or has one in it.
pub fn is_secret(name: &str, value: &str) -> bool {
    let naming = Naming::of(name);
    naming.marks(value)
        || has_sure_secret(value)
        || (naming != Naming::Identifier && !recognise::find(value, TextKind::Configuration).is_empty())
}

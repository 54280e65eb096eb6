//! Recognising secrets, and the one mask over everything that is shown or printed.
//!
//! A secret becomes a token such as `‹••••a1b2›`. The mask remembers its tokens, so text that
//! comes back from a form or an editor gets its secrets back without the window ever holding them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use regex::Regex;
use serde_json::Value;

use crate::text::Arg;
use crate::{Result, Text};

const OPEN: &str = "‹••••";
const CLOSE: char = '›';
/// Shorter values are masked only where their place marks them, since they also occur as plain words.
const DISTINCTIVE: usize = 10;
/// Fields that hold people's prose, where `token: …` is a sentence and not a credential.
const PROSE: [&str; 5] = ["body", "description", "html", "prompt", "text"];

/// The last four characters, unless they would give away much of a short secret.
pub fn ending(secret: &str) -> Option<String> {
    let length = secret.chars().count();
    (length >= 12).then(|| secret.chars().skip(length - 4).collect())
}

/// The name in a value that is exactly `${NAME}`.
pub fn reference(value: &str) -> Option<&str> {
    value.strip_prefix("${")?.strip_suffix('}')
}

pub fn is_secret_name(name: &str) -> bool {
    const ENDINGS: [&str; 9] = [
        "apikey",
        "token",
        "secret",
        "password",
        "passwd",
        "passphrase",
        "credentials",
        "authorization",
        "cookie",
    ];
    const LAST_WORDS: [&str; 8] = ["key", "pat", "pass", "pwd", "auth", "sig", "signature", "bearer"];
    let lower = name.to_ascii_lowercase();
    let lower = lower.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    let last_word = lower.rsplit(['_', '-', '.']).next().unwrap_or_default();
    let describes_one =
        ["env", "var", "file", "path", "dir", "url", "id", "name", "type"].contains(&last_word);
    let inside = ["api_key_", "_token_", "secret_", "password_"].iter().any(|word| lower.contains(word));
    !["selection_key", "pwd"].contains(&lower)
        && (ENDINGS.iter().any(|ending| lower.ends_with(ending))
            || LAST_WORDS.contains(&last_word)
            || name.ends_with("Key")
            || (inside && !describes_one))
}

fn could_be_secret(value: &str) -> bool {
    let is_path =
        value.starts_with("~/") || value.starts_with("./") || (value.starts_with('/') && value.contains('.'));
    let is_plain_word = ["", "true", "false", "local", "none", "Bearer", "Basic"].contains(&value.trim());
    !is_path && !is_plain_word && !value.contains("${") && !value.contains(OPEN)
}

/// Whether a variable of this name and value should be kept out of sight.
pub fn is_secret(name: &str, value: &str) -> bool {
    (is_secret_name(name) && could_be_secret(value)) || !find(value).is_empty()
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("valid pattern")
}

/// Secrets that their own shape gives away.
static SHAPED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?-u:\b)((?:sk-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AKIA|AIza)[A-Za-z0-9_-]{16,}",
        r"|eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_.-]{8,})",
        r#"|://[^/:@ \n"]*:([^/@ \n"]+)@"#,
        r"|(?:Bearer|Basic) ([A-Za-z0-9._~+/=-]{16,})",
    ))
});

/// A name and its value: a JSON field (also a badly quoted one), `name=value`, a flag, or a header.
static NAMED: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        r#"([A-Za-z0-9_.-]+)["'”’]?[ \t]*[:：][ \t\r\n]*(?:"((?:[^"\\\n]|\\.)*)|['“‘]([^'”’"\n]*))"#,
        r#"([A-Za-z0-9_.-]+)=([^ \t\r\n"'&;\\?=][^ \t\r\n"'&;\\?]*)"#,
        r#"--([A-Za-z0-9_-]+)(?:",[ \t\r\n]*"| ['"]?)([^- \n"'][^ \n"']*)"#,
        r#"((?:[A-Za-z]+-)+[A-Za-z]+|Authorization|Cookie): ?(?:(?:Bearer|Basic|[Tt]oken) )?([^ \n"']+)"#,
    ]
    .map(pattern)
});

fn shaped(text: &str) -> impl Iterator<Item = Range<usize>> {
    let found = SHAPED.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next());
    found.filter(|secret| could_be_secret(secret.as_str())).map(|secret| secret.range())
}

/// Where secrets stand in configuration text, a command line or a URL. The ranges may overlap.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<_> = shaped(text).collect();
    for named in NAMED.iter().filter(|_| text.contains([':', '：', '=', '-'])) {
        let mut from = 0;
        while let Some(found) = named.captures_at(text, from) {
            let (Some(name), Some(value)) = (found.get(1), found.get(2).or(found.get(3))) else { break };
            let is_secret = is_secret_name(name.as_str()) && could_be_secret(value.as_str());
            ranges.extend(is_secret.then(|| value.range()));
            // A harmless value may itself hold a pair, as in `--env=TOKEN=…`.
            from = if is_secret { value.end() } else { value.start() };
        }
    }
    ranges
}

#[derive(Default)]
pub struct Mask {
    known: HashSet<String>,
    finder: Option<AhoCorasick>,
    tokens: HashMap<String, String>,
    secrets: HashMap<String, String>,
    endings: HashMap<String, usize>,
}

impl Mask {
    /// From now on, masks this value wherever it occurs.
    pub fn learn(&mut self, secret: &str) {
        if secret.len() >= DISTINCTIVE {
            self.learn_short(secret);
        }
    }

    /// For a value that a program is about to be given, and may print back. One of letters alone
    /// may be a common word, which must stay readable elsewhere.
    pub fn learn_short(&mut self, secret: &str) {
        let stands_out =
            secret.len() >= DISTINCTIVE || (secret.len() >= 6 && !secret.chars().all(char::is_alphabetic));
        if stands_out && !self.known.contains(secret) && !secret.contains(OPEN) {
            self.known.insert(secret.to_owned());
            self.finder = None;
        }
    }

    fn known_in(&mut self, text: &str) -> Vec<Range<usize>> {
        if self.known.is_empty() {
            return Vec::new();
        }
        let build = || AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&self.known);
        let finder = self.finder.get_or_insert_with(|| build().expect("secrets are within the size limit"));
        finder.find_iter(text).map(|found| found.range()).collect()
    }

    /// The secrets in configuration text.
    pub fn secrets_in<'a>(&mut self, text: &'a str) -> HashSet<&'a str> {
        find(text).into_iter().chain(self.known_in(text)).map(|range| &text[range]).collect()
    }

    pub fn token(&mut self, secret: &str) -> String {
        if let Some(token) = self.tokens.get(secret) {
            return token.clone();
        }
        let ending = ending(secret).unwrap_or_default().replace(|c: char| !c.is_ascii_alphanumeric(), "•");
        let count = self.endings.entry(ending.clone()).and_modify(|count| *count += 1).or_insert(1);
        let number = if *count == 1 { String::new() } else { format!("·{count}") };
        let token = format!("{OPEN}{ending}{number}{CLOSE}");
        self.tokens.insert(secret.to_owned(), token.clone());
        self.secrets.insert(token.clone(), secret.to_owned());
        token
    }

    fn cover(&mut self, text: &str, mut ranges: Vec<Range<usize>>) -> String {
        ranges.extend(self.known_in(text));
        ranges.sort_by_key(|range| (range.start, usize::MAX - range.end));
        let (mut masked, mut done) = (String::new(), 0);
        for range in ranges {
            if range.end > done {
                let start = range.start.max(done);
                masked.push_str(&text[done..start]);
                masked.push_str(&self.token(&text[start..range.end]));
                done = range.end;
            }
        }
        masked + &text[done..]
    }

    pub fn text(&mut self, text: &str) -> String {
        self.cover(text, find(text))
    }

    pub fn prose(&mut self, text: &str) -> String {
        self.cover(text, shaped(text).collect())
    }

    /// Every value of a `.env` file, also in lines that are commented out or malformed.
    pub fn env_file(&mut self, text: &str) -> String {
        let mut line = |line: &str| match line.trim_end().split_once('=') {
            Some((name, value)) if !value.is_empty() => format!("{name}={}\n", self.token(value)),
            None if !line.trim().is_empty() && !line.trim_start().starts_with('#') => self.token(line) + "\n",
            _ => self.text(line) + "\n",
        };
        text.lines().map(&mut line).collect()
    }

    pub fn message(&mut self, message: &Text) -> Text {
        let mut masked = message.clone();
        for arg in masked.args.values_mut() {
            *arg = match arg {
                Arg::Plain(words) => Arg::Plain(self.text(words)),
                Arg::Nested(inner) => Arg::Nested(self.message(inner)),
            };
        }
        masked
    }

    /// Masks every string in something that is about to be shown.
    pub fn value(&mut self, value: &mut Value) {
        self.field("", value);
    }

    fn field(&mut self, name: &str, value: &mut Value) {
        match value {
            // Our own structures use `key` for names, not for secrets.
            Value::String(text) if name != "key" && is_secret_name(name) && could_be_secret(text) => {
                *text = self.token(text);
            }
            Value::String(text) if PROSE.contains(&name) => *text = self.prose(text),
            Value::String(text) => *text = self.text(text),
            Value::Array(items) => {
                let mut flag = String::new();
                for item in items {
                    let next = item.as_str().filter(|item| item.starts_with("--") && !item.contains('='));
                    let next = next.unwrap_or_default().to_owned();
                    self.field(if next.is_empty() { &flag } else { "" }, item);
                    flag = next;
                }
            }
            Value::Object(fields) => fields.iter_mut().for_each(|(name, value)| self.field(name, value)),
            _ => {}
        }
    }

    /// Puts the secrets back into something that the window sent.
    pub fn restore(&self, value: &mut Value) -> Result<()> {
        match value {
            Value::String(text) if text.contains("‹••") => {
                let mut parts = text.split(OPEN);
                let mut whole = parts.next().unwrap_or_default().to_owned();
                for part in parts {
                    let (inside, rest) = part.split_once(CLOSE).unwrap_or_default();
                    let secret =
                        self.secrets.get(&format!("{OPEN}{inside}{CLOSE}")).filter(|_| part.contains(CLOSE));
                    whole.extend([secret.ok_or_else(|| error!("error.damaged_mask"))?, rest]);
                }
                if whole.contains("‹••") {
                    bail!("error.damaged_mask");
                }
                *text = whole;
                Ok(())
            }
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.restore(item)),
            Value::Object(fields) => fields.values_mut().try_for_each(|field| self.restore(field)),
            _ => Ok(()),
        }
    }
}

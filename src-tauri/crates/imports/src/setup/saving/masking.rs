//! Taking the secrets and this computer's folders out of what is saved.

use std::ops::Range;
use std::path::Path;

use base::platform::OS;
use base::secrets::{self, Redactor, TextKind, hidden};
use base64::prelude::*;
use fermi::{Report, hooks};
use files::jsonc::parse_object;
use files::{env, holds_credentials, is_named};
use indexmap::IndexMap;
use serde_json::Value;

use crate::item::blanks::{in_json, strings_in};
use crate::setup::format::Body;
use crate::setup::marks::{self, Folders};

/// In these, a name that says "secret" is given a value. In a program it is as often given an expression.
const DATA_ENDINGS: [&str; 13] =
    ["json", "yaml", "yml", "toml", "ini", "cfg", "conf", "env", "properties", "sh", "bash", "zsh", "ps1"];
const SHELL_ENDINGS: [&str; 4] = ["sh", "bash", "zsh", "ps1"];
/// What a manual writes where its reader's key goes.
const SAMPLE_SIGNS: [&str; 9] = ["your", "xxxx", "example", "placeholder", "...", "…", "<", "{", "$"];
const SAMPLE_WORDS: [&str; 7] = ["password", "pass", "secret", "key", "string", "changeme", "test"];

/// Puts marks in texts, and keeps the secrets that they stand for.
pub(super) struct Masker {
    /// What is being saved is the open project's, so the project's folder gets a mark too.
    pub is_projects: bool,
    folders: [Folders; 2],
    /// Knows every secret of the setup, for where one is repeated with nothing to give it away.
    redactor: Redactor,
    sign_ins: Redactor,
    /// Each secret, and what it is called.
    taken: IndexMap<String, String>,
}

impl Masker {
    pub(super) fn new(report: &Report) -> Self {
        let servers = report.servers.all.iter().map(|found| &found.details.server);
        let hooks = report.hooks.all.iter().map(|found| &found.details.hook);
        let programs: Vec<_> = (servers.map(|server| (server.target(), &server.env)))
            .chain(hooks.map(|hook| (hook.command_line(), &hook.env)))
            .collect();
        let lines: Vec<&str> = programs.iter().map(|(line, _)| line.as_str()).collect();
        let layout = &report.snapshot.layout;
        Self {
            is_projects: false,
            folders: [Folders::of(layout, OS).home_only(), Folders::of(layout, OS)],
            redactor: report
                .redactor
                .with(
                    report.variables.file.assignments().map(|(_, value)| value).filter(|own| is_random(own)),
                )
                .with_program(&lines.join("\n"), programs.iter().flat_map(|(_, env)| *env)),
            sign_ins: Redactor::default().with(report.providers.logins.secrets()),
            taken: IndexMap::new(),
        }
    }

    /// What each secret is called, and its value unless it is a sign-in's.
    pub(super) fn secrets(self) -> (Vec<String>, Vec<Option<String>>) {
        let is_kept = |value: &String| self.sign_ins.known_in(value).is_empty();
        self.taken.into_iter().map(|(value, name)| (name, Some(value).filter(is_kept))).unzip()
    }

    fn portable(&self, text: &str) -> String {
        self.folders[usize::from(self.is_projects)].marked(text)
    }

    /// The mark for a text that is all secret.
    pub(super) fn secret(&mut self, name: &str, value: &str) -> String {
        let entry = self.taken.entry(self.folders[0].marked(value));
        let number = entry.index();
        let own = entry.or_default();
        if own.is_empty() {
            name.clone_into(own);
        }
        marks::secret(number)
    }

    pub(super) fn whole_file(&mut self, name: &str, bytes: &[u8]) -> Body {
        if !self.sign_ins.known_in(&String::from_utf8_lossy(bytes)).is_empty() {
            return Body::Secret(self.secret(name, &String::from_utf8_lossy(bytes)));
        }
        Body::Secret(self.secret(name, &BASE64_URL_SAFE.encode(bytes)))
    }

    /// Whether a file that is not UTF-8 holds one. Text in UTF-16 is read too, by leaving out its zeros.
    pub(super) fn has_secret(&self, path: &Path, bytes: &[u8]) -> bool {
        let is_wide = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
        let text = String::from_utf8_lossy(bytes);
        match text.contains('\0') {
            true if is_wide => !self.in_file(path, &text.replace('\0', "")).is_empty(),
            true => !self.redactor.known_in(&text).is_empty(),
            false => !self.in_file(path, &text).is_empty(),
        }
    }

    /// `name` says what the secret is called that follows some text.
    fn without(
        &mut self,
        text: &str,
        mut secrets: Vec<Range<usize>>,
        name: impl Fn(&str) -> String,
    ) -> String {
        secrets.sort_by_key(|range| range.start);
        secrets.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
            overlaps
        });
        let (mut masked, mut done) = (String::new(), 0);
        for range in secrets {
            let before = &text[done..range.start];
            masked += &self.portable(before);
            masked += &self.secret(&name(before), &text[range.clone()]);
            done = range.end;
        }
        masked + &self.portable(&text[done..])
    }

    /// A proxy's address, which may have no scheme, without its password.
    pub(super) fn proxy(&mut self, address: &str) -> String {
        let start = address.find("://").map_or(0, |at| at + 3);
        let login = address.rfind('@').filter(|end| start < *end).map(|end| start..end);
        let password = login.map(|login| {
            address[login.clone()].find(':').map_or(login.clone(), |at| login.start + at + 1..login.end)
        });
        self.without(address, password.into_iter().collect(), |_| "PROXY_PASSWORD".into())
    }

    /// A piece of a settings file. `name` is the key that holds it.
    pub(super) fn value(&mut self, name: &str, value: &Value) -> Value {
        let shown = self.redactor.json(name, value);
        self.value_as(name, value, &shown)
    }

    /// What the window would hide of a value, as `shown` has it, is taken out.
    fn value_as(&mut self, name: &str, value: &Value, shown: &Value) -> Value {
        match value {
            Value::String(text) => {
                let secrets = self.hidden_in(text, shown.as_str().unwrap_or_default());
                self.without(text, secrets, |before| word_ending(before).unwrap_or(name).to_owned()).into()
            }
            Value::Number(number)
                if secrets::is_secret(name, &number.to_string()) && secrets::is_secret_name(name) =>
            {
                self.secret(name, &number.to_string()).into()
            }
            Value::Array(items) => {
                let flag = |index: usize| {
                    let word = shown[index.checked_sub(1)?].as_str()?;
                    word.starts_with('-').then(|| word_ending(word))?
                };
                let item = |(index, item)| self.value_as(flag(index).unwrap_or(name), item, &shown[index]);
                items.iter().enumerate().map(item).collect()
            }
            Value::Object(fields) => {
                fields.iter().map(|(key, own)| (key.clone(), self.value_as(key, own, &shown[key]))).collect()
            }
            other => other.clone(),
        }
    }

    fn hidden_in(&self, text: &str, shown: &str) -> Vec<Range<usize>> {
        let found = || self.redactor.find(text, TextKind::Configuration).into_iter().map(|span| span.range);
        match shown {
            _ if shown == text => Vec::new(),
            _ if shown == hidden(text) || found().next().is_none() => {
                std::iter::once(0..text.len()).collect()
            }
            _ => found().collect(),
        }
    }

    /// The text of a whole file.
    pub(super) fn file(&mut self, path: &Path, text: &str) -> String {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let name =
            |before: &str| word_ending(before).map_or(file.to_string(), |word| format!("{word} ({file})"));
        if holds_variables(path) {
            // A remark may hold an old key, so it goes too, but is not asked for.
            let is_value = |before: &str| {
                let line = before.rsplit('\n').next().unwrap_or_default();
                line.contains('=') && !line.contains('#')
            };
            let name = |before: &str| if is_value(before) { name(before) } else { String::new() };
            return self.without(text, env::value_ranges(text), name);
        }
        let (text, by_place) =
            if is_named(path, hooks::FILE_NAME) { self.in_hook(text) } else { (text.into(), Vec::new()) };
        self.without(&text, [by_place, self.in_file(path, &text)].concat(), name)
    }

    /// The secrets that their place in a hook's command or variables gives away, and the text that has them.
    fn in_hook(&self, text: &str) -> (String, Vec<Range<usize>>) {
        let Ok(entry) = parse_object(text, false) else { return (text.to_owned(), Vec::new()) };
        let mut entry = secrets::with_secret_numbers_quoted("", &entry);
        let (plain, mut shown) = (format!("{entry:#}\n"), self.redactor.json("", &entry));
        let mut pairs: Vec<_> = strings_in(&mut entry).into_iter().zip(strings_in(&mut shown)).collect();
        pairs.retain(|(own, shown)| own != shown);
        let quoted = |own: &str| format!("\"{}\"", in_json(own));
        // A file that spells a secret with escapes of its own, or as a number, is laid out anew.
        let text = if pairs.iter().all(|(own, _)| text.contains(&quoted(own))) { text } else { &plain };
        let mut secrets = Vec::new();
        for (own, shown) in pairs {
            for (start, _) in text.match_indices(&quoted(own)) {
                let at = |offset: usize| start + 1 + in_json(&own[..offset]).len();
                secrets.extend(
                    self.hidden_in(own, shown).into_iter().map(|range| at(range.start)..at(range.end)),
                );
            }
        }
        (text.to_owned(), secrets)
    }

    /// Manuals and programs are full of samples and of variables called `token`, and taking those out would break them.
    fn in_file(&self, path: &Path, text: &str) -> Vec<Range<usize>> {
        let is_data = path.extension().is_none_or(|ending| DATA_ENDINGS.iter().any(|own| ending == *own));
        let sure = secrets::find(text, TextKind::Configuration).into_iter().filter(|span| span.is_sure);
        let known = self.redactor.known_in(text).into_iter().map(|span| span.range);
        let is_literal =
            is_data && path.extension().is_some_and(|own| !SHELL_ENDINGS.iter().any(|shell| own == *shell));
        let is_taken =
            |range: &Range<usize>| is_real(text, range, is_data) || (is_literal && is_password(text, range));
        sure.map(|span| span.range).filter(is_taken).chain(known).collect()
    }
}

/// A `.env`, or one under a name such as `prod.env`.
pub(super) fn holds_variables(path: &Path) -> bool {
    let is_sample =
        ["example", "sample", "template"].iter().any(|own| path.file_stem() == Some(own.as_ref()));
    holds_credentials(path) || (path.extension().is_some_and(|ending| ending == "env") && !is_sample)
}

fn is_mixed(value: &str) -> bool {
    value.contains(|c: char| c.is_ascii_digit()) && value.contains(char::is_alphabetic)
}

/// It reads as a password whatever its variable is called, and not as a region, a path or a model.
fn is_random(value: &str) -> bool {
    value.len() >= 8 && is_mixed(value) && !value.contains(['-', '_', '.', '/', '\\', ':', ' ', ','])
}

/// In a file of data, a quoted password may hold the signs that elsewhere give away a sample or an expression.
fn is_password(text: &str, range: &Range<usize>) -> bool {
    let (value, before) = (text[range.clone()].to_lowercase(), &text[..range.start]);
    let is_sample = SAMPLE_SIGNS
        .iter()
        .any(|sign| if sign.len() == 1 { value.starts_with(sign) } else { value.contains(sign) });
    before.ends_with(['"', '\''])
        && word_ending(before).is_some_and(|name| secrets::is_secret(name, "word"))
        && is_mixed(&value)
        && value.len() >= 6
        && value.matches(' ').count() <= 1
        && !is_sample
        && !value.starts_with(['~', '^'])
        && !["${", "{{"].iter().any(|opening| value.contains(opening))
}

/// Whether what stands at `range`, in a secret's place or shape, is one and not a sample or a piece of code.
fn is_real(text: &str, range: &Range<usize>, is_data: bool) -> bool {
    let (value, before, after) = (&text[range.clone()], &text[..range.start], &text[range.end..]);
    if before.trim_end().trim_end_matches("\\n").ends_with("PRIVATE KEY-----") {
        return true;
    }
    let lower = value.to_lowercase();
    let is_sample = SAMPLE_SIGNS.iter().any(|sign| lower.contains(sign)) || SAMPLE_WORDS.contains(&&*lower);
    // A range of versions, or the format after `date -u`.
    let is_pattern = value.starts_with(['~', '^', '%']);
    if is_sample
        || is_pattern
        || !value.is_ascii()
        || value.len() < 6
        || value.contains([' ', '(', '[', '\n'])
    {
        return false;
    }
    let is_mixed = is_mixed(value);
    // `key` and `auth` are given all sorts of things, so they do not make a secret of a plain word.
    let is_vague = |name: &str| secrets::is_secret_name(name) && !secrets::is_secret(name, "word");
    match word_ending(before) {
        _ if secrets::has_sure_secret(value) || after.starts_with('@') => true,
        Some(name) if is_vague(name) => is_mixed && value.len() >= 20 && !value.contains(['.', '/']),
        _ => is_data || (is_mixed && (before.ends_with(['"', '\'']) || !value.contains('.'))),
    }
}

/// The name or flag at the end of `text`, by which the value after it goes.
fn word_ending(text: &str) -> Option<&str> {
    let line = text.trim_end_matches([' ', '"', '\'', '=', ':', ',']);
    let word = line.rsplit(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)).next()?;
    Some(word).filter(|word| word.contains(char::is_alphabetic) && word.len() <= 60)
}

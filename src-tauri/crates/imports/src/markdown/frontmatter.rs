//! Frontmatter as its author meant it, which is often not valid YAML.

use files::jsonc::{Object, plain};
use files::yaml;
use serde_json::Value;

use crate::matching::pattern;

/// These begin an entry wherever they stand, so that no description swallows a restriction.
const NEVER_PROSE: [&str; 9] = [
    "tools",
    "disallowedTools",
    "disallowed-tools",
    "allowed-tools",
    "permissionMode",
    "hooks",
    "model",
    "disable-model-invocation",
    "user-invocable",
];

/// A file's frontmatter, and what follows it.
pub(crate) struct Document<'a> {
    fields: Object,
    pub body: &'a str,
}

impl<'a> Document<'a> {
    /// `text` has Unix line ends.
    pub(crate) fn parse(text: &'a str) -> Self {
        let fenced = pattern!(r"(?ms)\A\s*---[ \t]*\n(.*?)^---[ \t]*$");
        let with_head = fenced.captures(text).and_then(|head| {
            let fields = match yaml::parse(&head[1]) {
                Ok(Value::Object(fields)) => fields,
                _ => entry_by_entry(&head[1]),
            };
            // Two rules with prose between them are no frontmatter.
            let is_head = !fields.is_empty() || head[1].trim().is_empty();
            is_head.then(|| Self { fields, body: trimmed(&text[head[0].len()..]) })
        });
        with_head.unwrap_or(Self { fields: Object::new(), body: trimmed(text) })
    }

    pub(crate) fn field(&self, key: &str) -> &Value {
        self.fields.get(key).unwrap_or(&Value::Null)
    }

    /// Empty if the field is not there.
    pub(crate) fn text(&self, key: &str) -> String {
        match self.field(key) {
            Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
            other => plain(other).trim().to_owned(),
        }
    }

    pub(crate) fn flag(&self, key: &str) -> Option<bool> {
        match self.text(key).to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        }
    }

    /// A YAML list, or text that commas or white space divide outside brackets.
    pub(crate) fn list(&self, key: &str) -> Vec<String> {
        let word = pattern!(r#"(?: ?\((?:[^()]|\([^()]*\))*\)|\{[^{}]*\}|[^\s,，、"'])+"#);
        let text = self.text(key);
        let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(&text);
        word.find_iter(inner).map(|word| word.as_str().to_owned()).filter(|word| word != "-").collect()
    }

    /// The keys that have a value, other than those in `used`.
    pub(crate) fn keys_besides(&self, used: &[&str]) -> Vec<&str> {
        let others =
            self.fields.iter().filter(|(key, value)| !value.is_null() && !used.contains(&key.as_str()));
        others.map(|(key, _)| key.as_str()).collect()
    }
}

/// Keeps the first line's indent.
fn trimmed(body: &str) -> &str {
    body.trim_start_matches('\n').trim_end()
}

/// Reads each entry as YAML by itself, and as plain text where that fails. Of two with one key, the first counts.
fn entry_by_entry(head: &str) -> Object {
    let entry_start = pattern!(r#"^["']?([A-Za-z][\w-]*)["']? *:"#);
    let mut entries: Vec<(&str, String)> = Vec::new();
    let mut is_in_example = false;
    for line in head.lines() {
        let is_in_description = entries.last().is_some_and(|(key, _)| *key == "description");
        let is_speech = |key: &str| {
            is_in_example || key.starts_with(char::is_uppercase) || ["user", "assistant"].contains(&key)
        };
        let key = entry_start
            .captures(line)
            .filter(|key| !is_in_description || NEVER_PROSE.contains(&&key[1]) || !is_speech(&key[1]));
        match (key.and_then(|key| Some((key.get(1)?.as_str(), key[0].len()))), entries.last_mut()) {
            (Some((key, end)), _) => entries.push((key, line[end..].trim_start().to_owned())),
            (None, Some((_, value))) => value.extend(["\n", line]),
            (None, None) => {}
        }
        if line.contains("example>") {
            is_in_example = line.rfind("<example>") > line.rfind("</example>");
        }
    }
    let mut fields = Object::new();
    for (key, written) in entries {
        fields.entry(key).or_insert_with(|| match yaml::parse(&format!("value: {written}\n")) {
            Ok(Value::Object(mut alone)) if alone.len() == 1 => alone.remove("value").unwrap_or_default(),
            _ => unquoted(written.trim()).into(),
        });
    }
    fields
}

fn unquoted(written: &str) -> &str {
    let between = |quote| written.strip_prefix(quote)?.strip_suffix(quote);
    let block = || ["|\n", "|-\n", ">\n", ">-\n"].iter().find_map(|mark| written.strip_prefix(mark));
    between('"').or_else(|| between('\'')).or_else(block).unwrap_or(written)
}

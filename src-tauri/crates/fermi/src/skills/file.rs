//! `SKILL.md` as Fermi reads it.

use std::ops::Range;

use base::{Text, message, text};
use files::yaml::{self, Fault};
use files::{Position, js_trim, line_ending};
use serde_json::Value;

/// The file that makes a folder a skill.
pub const FILE_NAME: &str = "SKILL.md";

/// The frontmatter of a `SKILL.md`, as Fermi reads it.
#[derive(Default)]
pub struct SkillFile {
    /// Null if there is no frontmatter, or Fermi drops it.
    pub fields: Value,
    pub fault: Option<Fault>,
    /// The whole text with the fault put right, where quoting a value does that.
    pub mended: Option<String>,
    pub description: String,
}

/// Lower-case letters, digits and hyphens, with no hyphen first.
pub fn is_valid_name(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with('-')
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
}

fn opening(text: &str) -> Option<usize> {
    let trimmed = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    trimmed.starts_with("---").then(|| text.len() - trimmed.len() + 3)
}

/// The YAML between the two rules, and where the body begins.
pub fn frontmatter(text: &str) -> Option<(Range<usize>, usize)> {
    let opened = opening(text)?;
    let closed = opened + text[opened..].find("\n---")? + 1;
    let first_line = text[opened..].split_inclusive('\n').next()?;
    let start = opened + if first_line.trim().is_empty() { first_line.len() } else { 0 };
    let after = &text[closed + 3..];
    Some((start..closed, text.len() - after.trim_start_matches(['\r', '\n']).len()))
}

/// What follows the frontmatter.
pub fn body(text: &str) -> &str {
    &text[frontmatter(text).map_or(0, |(_, start)| start)..]
}

/// The text with its frontmatter rewritten by `change`, which gets an empty one if there is none.
pub fn with_frontmatter(text: &str, change: impl FnOnce(&str) -> Option<String>) -> Option<String> {
    let newline = line_ending(text);
    Some(match frontmatter(text) {
        Some((range, _)) => {
            // Fermi trims before it parses, which can make valid lines invalid.
            let is_read = |fields: &String| yaml::parse(js_trim(fields)).is_ok();
            let fields = change(&text[range.clone()]).filter(is_read)?;
            format!("{}{fields}{}", &text[..range.start], &text[range.end..])
        }
        None => {
            format!("---\n{}---\n\n", change("")?).replace('\n', newline)
                + text.trim_start_matches('\u{feff}')
        }
    })
}

/// Sets one field, first quoting whatever kept the frontmatter from being read.
pub fn with_field(text: &str, name: &str, value: Option<&Value>) -> Option<String> {
    with_frontmatter(text, |fields| {
        yaml::set(fields, name, value).or_else(|| yaml::set(&yaml::mend(fields)?, name, value))
    })
}

impl SkillFile {
    pub fn parse(text: &str) -> Self {
        let mut file = Self::default();
        match frontmatter(text) {
            Some((range, _)) => match yaml::parse(js_trim(&text[range.clone()])) {
                Ok(fields) => file.fields = if fields.is_object() { fields } else { Value::Null },
                Err(fault) => {
                    let above = Position::of(text, range.start).line - 1;
                    let position = fault.position.map(|at| Position { line: at.line + above, ..at });
                    file.fault = Some(Fault { position, ..fault });
                    file.mended = with_frontmatter(text, yaml::mend);
                }
            },
            None => {
                file.fault = opening(text).map(|_| Fault {
                    position: None,
                    cause: text!("fault.unclosed"),
                    is_past_limit: false,
                })
            }
        }
        let prose = if file.fields.is_null() { text } else { body(text) };
        let first_line =
            || prose.lines().map(js_trim).find(|line| !line.is_empty() && !line.starts_with('#'));
        file.description =
            file.fields["description"].as_str().or_else(first_line).unwrap_or_default().trim().to_owned();
        file
    }

    pub fn name<'a>(&'a self, folder: &'a str) -> &'a str {
        self.fields["name"].as_str().unwrap_or(folder)
    }

    /// How it departs from the Agent Skills spec, which Fermi does not mind but other tools may.
    pub fn departures(&self, folder: &str) -> Vec<Text> {
        let (name, length) = (self.name(folder), |field: &str| {
            self.fields[field].as_str().map_or(0, |text| text.chars().count())
        });
        let rules = [
            (length("name") == 0, message!("spec.no_name")),
            (name.len() > 64 || name.ends_with('-') || name.contains("--"), message!("spec.name_form")),
            (name != folder, message!("spec.folder")),
            (length("description") == 0, message!("spec.no_description")),
            (length("description") > 1024 || length("compatibility") > 500, message!("spec.too_long")),
        ];
        rules.into_iter().filter(|(is_broken, _)| *is_broken).map(|(_, key)| text!(key)).collect()
    }
}

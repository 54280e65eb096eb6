//! The text of a JSON file, and how members are written into it and cut out of it in its own style.

use std::ops::Range;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde_json::Value;

use super::{Member, comments, members};
use crate::line_ending;

pub(super) type Splices = Vec<(Range<usize>, String)>;

pub(super) struct Source<'a> {
    text: &'a str,
    /// The same with spaces for its comments.
    plain: &'a str,
    pub root: &'a ast::Value<'a>,
    line_starts: Vec<usize>,
    newline: &'static str,
    /// The file puts its keys on lines of their own, as a new file does.
    is_spread: bool,
    indent_step: &'a str,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str, plain: &'a str, root: &'a ast::Value<'a>) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let newline = line_ending(text);
        let mut source = Self { text, plain, root, line_starts, newline, is_spread: true, indent_step: "  " };
        if let Some((_, last, _)) = members(root).last() {
            source.is_spread = source.starts_line(last.start);
            if source.is_spread {
                source.indent_step = source.indent_at(last.start);
            }
        }
        source
    }

    /// The value that Fermi reads at `keys`: of duplicates, the last.
    pub(super) fn node(&self, keys: &[&str]) -> Option<&'a ast::Value<'a>> {
        keys.iter()
            .try_fold(self.root, |node, key| Some(members(node).into_iter().rfind(|own| own.0 == *key)?.2))
    }

    fn line_start(&self, offset: usize) -> usize {
        self.line_starts[self.line_starts.partition_point(|&start| start <= offset) - 1]
    }

    fn indent_at(&self, offset: usize) -> &'a str {
        let line = &self.text[self.line_start(offset)..offset];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn starts_line(&self, offset: usize) -> bool {
        self.plain[self.line_start(offset)..offset].trim().is_empty()
    }

    /// With an `indent`, objects spread over lines; lists of plain values always stay on one.
    fn render(&self, value: &Value, indent: Option<&str>) -> String {
        let deeper = indent.map(|indent| format!("{indent}{}", self.indent_step));
        let member =
            |key: Option<&String>, value| self.member(key.map(String::as_str), value, deeper.as_deref());
        let (open, close, items): (_, _, Vec<String>) = match value {
            Value::Object(fields) => {
                ('{', '}', fields.iter().map(|(key, value)| member(Some(key), value)).collect())
            }
            Value::Array(items) => ('[', ']', items.iter().map(|item| member(None, item)).collect()),
            scalar => return scalar.to_string(),
        };
        let flat =
            items.is_empty() || value.as_array().is_some_and(|list| !list.iter().any(Value::is_object));
        match indent.zip(deeper).filter(|_| !flat) {
            Some((indent, deeper)) => {
                let newline = self.newline;
                let body = items.join(&format!(",{newline}{deeper}"));
                format!("{open}{newline}{deeper}{body}{newline}{indent}{close}")
            }
            None => format!("{open}{}{close}", items.join(", ")),
        }
    }

    fn member(&self, key: Option<&str>, value: &Value, indent: Option<&str>) -> String {
        key.map_or(String::new(), |key| format!("{}: ", Value::from(key))) + &self.render(value, indent)
    }

    /// The comments inside something that goes, each followed by what must follow it.
    fn comments_in(&self, range: &Range<usize>, indent: &str) -> String {
        let inside = &self.text[range.clone()];
        let line_break = format!("{}{indent}", self.newline);
        let kept = comments(inside).into_iter().map(|comment| &inside[comment]);
        kept.map(|words| format!("{words}{}", if words.starts_with("//") { &line_break } else { " " }))
            .collect()
    }

    pub(super) fn replace(&self, node: &ast::Value, value: &Value) -> (Range<usize>, String) {
        let range = node.start()..node.end();
        let indent = self.indent_at(range.start);
        let written = self.render(value, self.is_spread.then_some(indent));
        (range.clone(), self.comments_in(&range, indent) + &written)
    }

    /// Each new member goes before the one of its number, or else at the end.
    pub(super) fn insert(&self, parent: &ast::Value, new: &[(usize, Option<String>, Value)]) -> Splices {
        let (all, newline) = (members(parent), self.newline);
        let at = |offset: usize, written: String| (offset..offset, written);
        let gap = |indent: Option<&str>| indent.map_or(" ".to_owned(), |indent| format!("{newline}{indent}"));
        let mut splices = Splices::new();
        let mut appended = Vec::new();
        for (index, key, value) in new {
            match all.get(*index) {
                Some((_, next, _)) => {
                    let indent = self.starts_line(next.start).then(|| self.indent_at(next.start));
                    let member = self.member(key.as_deref(), value, indent);
                    splices.push(at(next.start, format!("{member},{}", gap(indent))));
                }
                None => appended.push((key.as_deref(), value)),
            }
        }
        if appended.is_empty() {
            return splices;
        }
        let written = |indent: Option<&str>| {
            let members = appended.iter().map(|(key, value)| self.member(*key, value, indent));
            members.collect::<Vec<_>>().join(&format!(",{}", gap(indent)))
        };
        // After any comments that follow the last member, which belong to it.
        let close = parent.end() - 1;
        let end = self.text[..close].trim_ascii_end().len();
        let end = end + self.text[end..close].find(['\r', '\n']).unwrap_or(0);
        splices.extend(match all.last() {
            Some((_, last, _)) if self.starts_line(last.start) => {
                let indent = self.indent_at(last.start);
                vec![at(last.end, ",".into()), at(end, format!("{newline}{indent}{}", written(Some(indent))))]
            }
            Some((_, last, _)) => vec![at(last.end, format!(", {}", written(None)))],
            None if !self.is_spread => vec![at(parent.start() + 1, written(None))],
            None => {
                let outer = self.indent_at(parent.start());
                let indent = format!("{outer}{}", self.indent_step);
                let lines = format!("{newline}{indent}{}", written(Some(&indent)));
                if self.text[end..close].contains('\n') {
                    vec![at(end, lines)]
                } else {
                    vec![(end..close, format!("{lines}{newline}{outer}"))]
                }
            }
        });
        splices
    }

    pub(super) fn remove(&self, parent: &ast::Value, all: &[Member], index: usize) -> Splices {
        let member = all[index].1.clone();
        let comma_in = |from: usize, to: usize| self.plain[from..to].find(',').map(|offset| from + offset);
        let following = comma_in(member.end, all.get(index + 1).map_or(parent.end(), |next| next.1.start));
        let comma = following.or_else(|| comma_in(all[index.checked_sub(1)?].1.end, member.start));
        let kept = self.comments_in(&member, self.indent_at(member.start));

        let is_gap = |range: Range<usize>| self.text[range].trim_matches([' ', '\t']).is_empty();
        let mut gone = member.clone();
        let mut splices = Splices::new();
        match comma {
            Some(comma) if comma >= member.end && is_gap(member.end..comma) => gone.end = comma + 1,
            Some(comma) if comma < member.start && is_gap(comma + 1..member.start) => gone.start = comma,
            Some(comma) => splices.push((comma..comma + 1, String::new())),
            None => {}
        }
        let after = self.text[gone.end..].trim_start_matches([' ', '\t']);
        let line_break = ["\r\n", "\n"].into_iter().find(|line_break| after.starts_with(line_break));
        let gap_end = self.text.len() - after.len();
        let starts_line = is_gap(self.line_start(gone.start)..gone.start);
        let written = match line_break {
            Some(line_break) if starts_line && kept.is_empty() => {
                gone = self.line_start(gone.start)..gap_end + line_break.len();
                ""
            }
            Some(_) => kept.trim_ascii_end(),
            None => {
                if starts_line || gone.end > member.end {
                    gone.end = gap_end;
                }
                &kept
            }
        };
        splices.push((gone, written.to_owned()));
        splices
    }
}

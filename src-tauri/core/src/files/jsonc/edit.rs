//! Edits to JSON text that touch only the bytes that must change, and keep every comment.
//!
//! The text must be one that [`super::parse_object`] accepts.

use std::ops::Range;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde_json::Value;

use super::{comments, get, members, same, same_if_any, syntax_tree, without_comments};
use crate::files::line_ending;

/// Makes `keys` hold `value`, or removes it.
pub fn set(text: &str, keys: &[&str], value: Option<&Value>) -> String {
    let root = super::strictly(text, true).unwrap_or_default();
    patch(text, keys, get(&root, keys), value)
}

/// Carries out at `keys` only the differences between `from` and `to`, so that fields which
/// neither mentions stay.
pub fn patch(text: &str, keys: &[&str], from: Option<&Value>, to: Option<&Value>) -> String {
    match (from, to) {
        _ if same_if_any(from, to) => text.to_owned(),
        (_, None) => remove(text, keys),
        (Some(Value::Object(from)), Some(Value::Object(to))) => {
            let dropped = from.keys().filter(|key| !to.contains_key(*key));
            let differing = to.keys().chain(dropped).filter(|key| !same_if_any(from.get(*key), to.get(*key)));
            differing.fold(text.to_owned(), |text, key| {
                patch(&text, &[keys, &[key.as_str()]].concat(), from.get(key), to.get(key))
            })
        }
        (Some(Value::Array(from)), Some(Value::Array(to))) if !from.is_empty() => {
            patch_list(text, keys, from, to)
        }
        (_, Some(value)) => write(text, keys, value),
    }
}

fn patch_list(text: &str, keys: &[&str], from: &[Value], to: &[Value]) -> String {
    let agree = |(one, other): &(&Value, &Value)| same(one, other);
    let head = from.iter().zip(to).take_while(agree).count();
    let tail = from[head..].iter().rev().zip(to[head..].iter().rev()).take_while(agree).count();
    let (mut from, mut to) = (&from[head..from.len() - tail], &to[head..to.len() - tail]);
    let mut text = text.to_owned();
    let mut index = head;
    while !from.is_empty() || !to.is_empty() {
        let number = index.to_string();
        let item = [keys, &[number.as_str()]].concat();
        let agreed = same_if_any(from.first(), to.first());
        if !agreed && from.len() > to.len() {
            text = remove(&text, &item);
            from = &from[1..];
            continue;
        }
        if !agreed && from.len() < to.len() {
            text = edit(&text, keys, |source, list, _| source.insert(list, index, None, &to[0]));
        } else {
            text = patch(&text, &item, from.first(), to.first());
            from = &from[1..];
        }
        (to, index) = (&to[1..], index + 1);
    }
    text
}

/// Gives the last of `keys` another name, where it stands.
pub fn rename(text: &str, keys: &[&str], name: &str) -> String {
    let Some((old, parents)) = keys.split_last() else { return text.to_owned() };
    edit(text, parents, |_, parent, _| {
        let named = parent.as_object().into_iter().flat_map(|object| &object.properties);
        let named = named.filter(|member| member.name.as_str() == *old);
        named.map(|member| (member.name.start()..member.name.end(), Value::from(name).to_string())).collect()
    })
}

/// Removes a top-level object that holds neither a key nor a comment.
pub fn remove_if_bare(text: &str, key: &str) -> String {
    let mut is_bare = false;
    edit(text, &[key], |_, node, missing| {
        is_bare = missing.is_empty()
            && text[node.start()..node.end()].split_whitespace().collect::<String>() == "{}";
        Vec::new()
    });
    if is_bare { remove(text, &[key]) } else { text.to_owned() }
}

fn write(text: &str, keys: &[&str], value: &Value) -> String {
    if without_comments(text).trim_ascii().is_empty() {
        let newline = line_ending(text);
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
        return write(&format!("{text}{gap}{{}}{newline}"), keys, value);
    }
    edit(text, keys, |source, node, missing| match missing.split_first() {
        Some((key, inner)) if node.as_object().is_some() => {
            source.insert(node, usize::MAX, Some(key), &nested(inner, value))
        }
        _ => {
            let range = node.start()..node.end();
            let indent = source.indent_at(range.start);
            let written = source.render(&nested(missing, value), source.is_spread().then_some(indent));
            vec![(range.clone(), source.comments_in(&range, indent) + &written)]
        }
    })
}

fn remove(text: &str, keys: &[&str]) -> String {
    // An earlier duplicate would come into force if it stayed.
    match remove_first(text, keys) {
        (text, true) => remove(&text, keys),
        (text, false) => text,
    }
}

/// Also says whether the key is there again.
pub fn remove_first(text: &str, keys: &[&str]) -> (String, bool) {
    let Some((key, parents)) = keys.split_last() else { return (text.to_owned(), false) };
    let mut again = false;
    let text = edit(text, parents, |source, parent, missing| {
        let all = members(parent);
        let mut matching = (0..all.len()).filter(|&index| missing.is_empty() && all[index].0 == *key);
        let Some(index) = matching.next() else { return Vec::new() };
        again = matching.next().is_some();
        source.remove(parent, &all.iter().map(|member| member.1.clone()).collect::<Vec<_>>(), index)
    });
    (text, again)
}

fn nested(keys: &[&str], value: &Value) -> Value {
    keys.iter().rev().fold(value.clone(), |inner, key| serde_json::json!({ *key: inner }))
}

type Splices = Vec<(Range<usize>, String)>;

/// Calls `change` with the deepest node on the way to `keys` and the keys that are missing below it.
fn edit(text: &str, keys: &[&str], change: impl FnOnce(&Source, &ast::Value, &[&str]) -> Splices) -> String {
    let plain = without_comments(text);
    let Some(root) = syntax_tree(&plain) else { return text.to_owned() };
    let (mut node, mut missing) = (&root, keys);
    while let Some((_, _, child)) =
        members(node).into_iter().rfind(|(key, ..)| missing.first() == Some(&key.as_str()))
    {
        (node, missing) = (child, &missing[1..]);
    }
    let mut splices = change(&Source { text, plain: &plain, root: &root }, node, missing);
    splices.sort_by_key(|(range, _)| range.start);
    let mut text = text.to_owned();
    for (range, written) in splices.into_iter().rev() {
        text.replace_range(range, &written);
    }
    text
}

struct Source<'a> {
    text: &'a str,
    plain: &'a str,
    root: &'a ast::Value<'a>,
}

impl Source<'_> {
    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
    }

    fn indent_at(&self, offset: usize) -> &str {
        let line = &self.text[self.line_start(offset)..offset];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn starts_line(&self, offset: usize) -> bool {
        self.plain[self.line_start(offset)..offset].trim().is_empty()
    }

    /// Whether the file puts its keys on lines of their own, as a new file does.
    fn is_spread(&self) -> bool {
        members(self.root).last().is_none_or(|(_, range, _)| self.starts_line(range.start))
    }

    fn indent_step(&self) -> &str {
        match members(self.root).last() {
            Some((_, range, _)) if self.starts_line(range.start) => self.indent_at(range.start),
            _ => "  ",
        }
    }

    /// With an `indent`, objects spread over lines; lists of plain values always stay on one.
    fn render(&self, value: &Value, indent: Option<&str>) -> String {
        let deeper = indent.map(|indent| format!("{indent}{}", self.indent_step()));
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
                let newline = line_ending(self.text);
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
        let line_break = format!("{}{indent}", line_ending(self.text));
        let kept = comments(inside).into_iter().map(|comment| &inside[comment]);
        kept.map(|words| format!("{words}{}", if words.starts_with("//") { &line_break } else { " " }))
            .collect()
    }

    fn insert(&self, parent: &ast::Value, index: usize, key: Option<&str>, value: &Value) -> Splices {
        let all = members(parent);
        let newline = line_ending(self.text);
        let at = |offset: usize, written: String| (offset..offset, written);
        if let Some((_, next, _)) = all.get(index) {
            let indent = self.starts_line(next.start).then(|| self.indent_at(next.start));
            let gap = indent.map_or(" ".to_owned(), |indent| format!("{newline}{indent}"));
            return vec![at(next.start, format!("{},{gap}", self.member(key, value, indent)))];
        }
        // After any comments that follow the last member, which belong to it.
        let close = parent.end() - 1;
        let end = self.text[..close].trim_ascii_end().len();
        let end = end + self.text[end..close].find(['\r', '\n']).unwrap_or(0);
        match all.last() {
            Some((_, last, _)) if self.starts_line(last.start) => {
                let indent = self.indent_at(last.start);
                let line = format!("{newline}{indent}{}", self.member(key, value, Some(indent)));
                vec![at(last.end, ",".into()), at(end, line)]
            }
            Some((_, last, _)) => vec![at(last.end, format!(", {}", self.member(key, value, None)))],
            None if !self.is_spread() => vec![at(parent.start() + 1, self.member(key, value, None))],
            None => {
                let outer = self.indent_at(parent.start());
                let indent = format!("{outer}{}", self.indent_step());
                let line = format!("{newline}{indent}{}", self.member(key, value, Some(&indent)));
                if self.text[end..close].contains('\n') {
                    vec![at(end, line)]
                } else {
                    vec![(end..close, format!("{line}{newline}{outer}"))]
                }
            }
        }
    }

    fn remove(&self, parent: &ast::Value, all: &[Range<usize>], index: usize) -> Splices {
        let member = all[index].clone();
        let comma_in = |from: usize, to: usize| self.plain[from..to].find(',').map(|offset| from + offset);
        let following = comma_in(member.end, all.get(index + 1).map_or(parent.end(), |next| next.start));
        let comma = following.or_else(|| comma_in(all[index.checked_sub(1)?].end, member.start));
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

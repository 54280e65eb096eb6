//! Edits to JSON text that touch only the bytes that must change, and keep every comment.
//!
//! The text must be one that [`super::parse_object`] accepts. However many differences there are, they
//! take only a few passes over it. jsonc-parser's own editable tree would not do: it edits the first of
//! two duplicate keys, where Fermi reads the last, and it drops the comment after a member that it removes.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde_json::Value;

use super::source::{Source, Splices};
use super::{get, members, same, same_if_any, syntax_tree, with_root, without_comments};

/// Makes `keys` hold `value`, or removes it.
pub fn set(text: &str, keys: &[&str], value: Option<&Value>) -> String {
    let root = super::strictly(text, true).unwrap_or_default();
    patch(text, keys, get(&root, keys), value)
}

/// Carries out at `keys` only the differences between `from` and `to`, so that fields which
/// neither mentions stay.
pub fn patch(text: &str, keys: &[&str], from: Option<&Value>, to: Option<&Value>) -> String {
    let Some(difference) = Difference::between(from, to) else { return text.to_owned() };
    let within = |inner, key: &&str| {
        Difference::Within(Inner { members: [((*key).to_owned(), inner)].into(), ..Inner::default() })
    };
    let mut difference = keys.iter().rev().fold(difference, within);
    let mut text =
        if difference.as_value().is_some() { with_root(text).into_owned() } else { text.to_owned() };
    loop {
        let mut is_done = true;
        text = edit(&text, |source, splices| is_done = difference.advance(source, source.root, splices));
        if is_done {
            return text;
        }
    }
}

/// What is still to be done to one value.
enum Difference<'a> {
    Write(&'a Value),
    Remove,
    Within(Inner<'a>),
}

#[derive(Default)]
struct Inner<'a> {
    /// By key, or by number in a list.
    members: IndexMap<String, Difference<'a>>,
    /// New items of a list, each before the item of that number.
    inserted: Vec<(usize, &'a Value)>,
    /// The whole list as it should be, for where the text has no list.
    list: Option<&'a Value>,
}

impl<'a> Difference<'a> {
    fn between(from: Option<&Value>, to: Option<&'a Value>) -> Option<Self> {
        Some(match (from, to) {
            _ if same_if_any(from, to) => return None,
            (_, None) => Self::Remove,
            (Some(Value::Object(from)), Some(Value::Object(to))) => {
                let keys = to.keys().chain(from.keys().filter(|key| !to.contains_key(*key)));
                let members =
                    keys.filter_map(|key| Some((key.clone(), Self::between(from.get(key), to.get(key))?)));
                Self::Within(Inner { members: members.collect(), ..Inner::default() })
            }
            (Some(Value::Array(from)), list @ Some(Value::Array(to))) if !from.is_empty() => {
                Self::Within(Inner { list, ..Inner::between_lists(from, to) })
            }
            (_, Some(value)) => Self::Write(value),
        })
    }

    /// What it would make where nothing stands.
    fn as_value(&self) -> Option<Value> {
        match self {
            Self::Write(value) | Self::Within(Inner { list: Some(value), .. }) => Some((*value).clone()),
            Self::Remove => None,
            Self::Within(inner) => {
                let made = inner.members.iter().filter_map(|(key, own)| Some((key.clone(), own.as_value()?)));
                Some(Value::Object(made.collect())).filter(|made| *made != serde_json::json!({}))
            }
        }
    }

    /// Does as much to `node` as one pass can, and says whether that was all.
    fn advance(&mut self, source: &Source, node: &ast::Value, splices: &mut Splices) -> bool {
        if let Self::Within(inner) = self
            && inner.fits(node)
        {
            return inner.advance(source, node, splices);
        }
        splices.extend(self.as_value().map(|value| source.replace(node, &value)));
        true
    }
}

impl<'a> Inner<'a> {
    fn between_lists(from: &[Value], to: &'a [Value]) -> Self {
        let agree = |(one, other): &(&Value, &Value)| same(one, other);
        let head = from.iter().zip(to).take_while(agree).count();
        let tail = from[head..].iter().rev().zip(to[head..].iter().rev()).take_while(agree).count();
        let (mut from, mut to) = (&from[head..from.len() - tail], &to[head..to.len() - tail]);
        let (mut inner, mut index) = (Self::default(), head);
        while !from.is_empty() || !to.is_empty() {
            let agreed = same_if_any(from.first(), to.first());
            if !agreed && from.len() < to.len() {
                inner.inserted.push((index, &to[0]));
                to = &to[1..];
                continue;
            }
            let kept = to.first().filter(|_| agreed || from.len() == to.len());
            inner.members.extend(Difference::between(from.first(), kept).map(|own| (index.to_string(), own)));
            (from, to, index) = (&from[1..], &to[usize::from(kept.is_some())..], index + 1);
        }
        inner
    }

    fn fits(&self, node: &ast::Value) -> bool {
        match node {
            ast::Value::Object(_) => self.list.is_none(),
            ast::Value::Array(list) => self
                .members
                .keys()
                .all(|key| key.parse().is_ok_and(|index: usize| index < list.elements.len())),
            _ => false,
        }
    }

    /// One kind of change in each pass, so that no two meet: values, then new members, then removals.
    fn advance(&mut self, source: &Source, node: &ast::Value, splices: &mut Splices) -> bool {
        let all = members(node);
        let by_key: HashMap<&str, &ast::Value> =
            all.iter().map(|(key, _, child)| (key.as_str(), *child)).collect();
        let mut has_changed_a_value = false;
        self.members.retain(|key, difference| match (by_key.get(key.as_str()), &*difference) {
            (found, Difference::Remove) => found.is_some(),
            (Some(child), _) => {
                has_changed_a_value = true;
                !difference.advance(source, child, splices)
            }
            (None, _) => true,
        });
        if !has_changed_a_value && !self.insert(source, node, splices) {
            self.remove(source, node, splices);
        }
        self.members.is_empty() && self.inserted.is_empty()
    }

    fn insert(&mut self, source: &Source, node: &ast::Value, splices: &mut Splices) -> bool {
        let keys = self
            .members
            .iter()
            .filter_map(|(key, own)| Some((usize::MAX, Some(key.clone()), own.as_value()?)));
        let items = self.inserted.drain(..).map(|(index, item)| (index, None, item.clone()));
        let new: Vec<_> = keys.chain(items).collect();
        self.members.retain(|_, difference| matches!(difference, Difference::Remove));
        splices.extend(source.insert(node, &new));
        !new.is_empty()
    }

    /// Each member goes with the comma after it. The last has none, and so waits until it goes alone.
    fn remove(&mut self, source: &Source, node: &ast::Value, splices: &mut Splices) {
        let all = members(node);
        let mut gone: Vec<usize> =
            (0..all.len()).filter(|&index| self.members.contains_key(&all[index].0)).collect();
        self.members.clear();
        if gone.len() > 1
            && let Some(last) = gone.pop_if(|last| *last == all.len() - 1)
        {
            let key = if node.as_object().is_some() {
                all[last].0.clone()
            } else {
                (last - gone.len()).to_string()
            };
            self.members.insert(key, Difference::Remove);
        }
        splices.extend(gone.into_iter().flat_map(|index| source.remove(node, &all, index)));
    }
}

/// Gives keys other names, where they stand. Each is named by the keys that lead to it.
pub fn rename(text: &str, names: &HashMap<Vec<String>, String>) -> String {
    let parents: HashSet<&[String]> =
        names.keys().flat_map(|keys| (1..keys.len()).map(|n| &keys[..n])).collect();
    edit(text, |source, splices| {
        let mut todo = vec![(Vec::new(), source.root)];
        while let Some((keys, node)) = todo.pop() {
            for (index, (key, _, child)) in members(node).into_iter().enumerate() {
                let keys = [&keys[..], &[key]].concat();
                if let (Some(name), Some(object)) = (names.get(&keys), node.as_object()) {
                    let old = &object.properties[index].name;
                    splices.push((old.start()..old.end(), Value::from(name.as_str()).to_string()));
                }
                if parents.contains(&keys[..]) {
                    todo.push((keys, child));
                }
            }
        }
    })
}

/// Removes a top-level object that holds neither a key nor a comment.
pub fn remove_if_bare(text: &str, key: &str) -> String {
    let mut is_bare = false;
    edit(text, |source, _| {
        let written = source.node(&[key]).map(|node| text[node.start()..node.end()].split_whitespace());
        is_bare = written.is_some_and(|parts| parts.collect::<String>() == "{}");
    });
    if is_bare { set(text, &[key], None) } else { text.to_owned() }
}

/// Removes the first of several keys of one name, which counts for nothing.
pub fn remove_earlier(text: &str, keys: &[&str]) -> String {
    edit(text, |source, splices| {
        let Some((key, parent)) = keys.split_last().and_then(|(key, rest)| Some((key, source.node(rest)?)))
        else {
            return;
        };
        let all = members(parent);
        let mut matching = (0..all.len()).filter(|&index| all[index].0 == *key);
        if let (Some(first), Some(_)) = (matching.next(), matching.next()) {
            splices.extend(source.remove(parent, &all, first));
        }
    })
}

fn edit(text: &str, change: impl FnOnce(&Source, &mut Splices)) -> String {
    let plain = without_comments(text);
    let Some(root) = syntax_tree(&plain) else { return text.to_owned() };
    let mut splices = Splices::new();
    change(&Source::new(text, &plain, &root), &mut splices);
    splices.sort_by_key(|(range, _)| range.start);
    let (mut edited, mut done) = (String::with_capacity(text.len()), 0);
    for (range, written) in splices {
        edited.push_str(&text[done..range.start.max(done)]);
        edited.push_str(&written);
        done = done.max(range.end);
    }
    edited + &text[done..]
}

//! JSON text cut into members, each with the comments that belong to it. Put together again, it is the same text.

use std::ops::Range;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde_json::Value;

use super::{comments, identity, members, syntax_tree, without_comments};

/// Stands among comments for an empty line, which people use to group keys.
pub(crate) const BLANK_LINE: &str = "";

/// Spaces and comments.
#[derive(Clone, Default)]
pub(crate) struct Gap<'a> {
    pub text: &'a str,
    pub comments: Vec<&'a str>,
}

#[derive(Clone)]
pub(crate) struct Outline<'a> {
    pub before: Gap<'a>,
    pub root: Node<'a>,
    pub after: Gap<'a>,
}

#[derive(Clone)]
pub(crate) enum Node<'a> {
    Scalar(&'a str),
    Container(Container<'a>),
}

#[derive(Clone)]
pub(crate) struct Container<'a> {
    pub text: &'a str,
    pub is_list: bool,
    /// The rest of the line of the opening bracket.
    pub opening: Gap<'a>,
    pub members: Vec<Member<'a>>,
    pub closing: Gap<'a>,
}

#[derive(Clone)]
pub(crate) struct Member<'a> {
    /// An item of a list is known by the [`identity`] of its value.
    pub key: String,
    pub above: Gap<'a>,
    /// The key as it is written, and what follows it up to the value. Both are empty in a list.
    pub name: &'a str,
    pub colon: &'a str,
    pub value: Node<'a>,
    pub before_comma: &'a str,
    /// The rest of the line. Its comments include those around the colon and before the comma.
    pub beside: Gap<'a>,
}

/// The stretches of a gap that lie between its comments.
fn spaces(gap: &str) -> Vec<Range<usize>> {
    let found = comments(gap);
    let starts = std::iter::once(0).chain(found.iter().map(|comment| comment.end));
    let ends = found.iter().map(|comment| comment.start).chain([gap.len()]);
    starts.zip(ends).map(|(start, end)| start..end).collect()
}

/// Cuts a gap where its first line ends.
fn split_line(gap: &str) -> Option<(&str, &str)> {
    let end = spaces(gap).into_iter().find_map(|space| Some(space.start + gap[space].find('\n')?))?;
    Some(gap.split_at(gap[..end].trim_end_matches('\r').len()))
}

impl<'a> Gap<'a> {
    fn of(text: &'a str) -> Self {
        let (mut comments, mut done) = (Vec::new(), 0);
        for space in spaces(text) {
            comments.extend((done < space.start).then(|| &text[done..space.start]));
            done = space.end;
            comments.extend(text[space].matches('\n').nth(1).map(|_| BLANK_LINE));
        }
        Self { text, comments }
    }

    /// The indentation of what follows, if that is on a new line.
    pub(crate) fn indent(&self) -> Option<&'a str> {
        let (_, line) = self.text.rsplit_once('\n')?;
        Some(&line[..line.len() - line.trim_start_matches([' ', '\t']).len()])
    }
}

impl<'a> Outline<'a> {
    /// `None` if the text holds no value. It must be one that [`super::parse_object`] accepts.
    pub(crate) fn of(text: &'a str) -> Option<Self> {
        let plain = without_comments(text);
        let root = syntax_tree(&plain)?;
        Some(Self {
            before: Gap::of(&text[..root.start()]),
            root: Node::of(text, &plain, &root),
            after: Gap::of(&text[root.end()..]),
        })
    }

    pub(crate) fn comments(&self) -> Vec<&'a str> {
        [&self.before.comments[..], &self.root.comments(), &self.after.comments].concat()
    }

    /// The member that Fermi reads at `keys`. A text in a list is its own key.
    pub(crate) fn member_mut(&mut self, keys: &[&str]) -> Option<&mut Member<'a>> {
        let (first, rest) = keys.split_first()?;
        rest.iter().try_fold(self.root.member_mut(first)?, |member, key| member.value.member_mut(key))
    }
}

impl<'a> Node<'a> {
    fn of(text: &'a str, plain: &str, node: &ast::Value) -> Self {
        let object = node.as_object();
        if object.is_none() && node.as_array().is_none() {
            return Self::Scalar(&text[node.start()..node.end()]);
        }
        let (all, close) = (members(node), node.end() - 1);
        let start_of = |index: usize| all.get(index).map_or(close, |(_, range, _)| range.start);
        let first_gap = &text[node.start() + 1..start_of(0)];
        let (opening, mut above) = split_line(first_gap).unwrap_or(("", first_gap));
        let mut found = Vec::new();
        for (index, (key, range, value)) in all.iter().enumerate() {
            let next = start_of(index + 1);
            let gap = &text[range.end..next];
            let (before_comma, rest) = match plain[range.end..next].find(',') {
                Some(comma) => (&gap[..comma], &gap[comma + 1..]),
                None if split_line(gap).is_some() => ("", gap),
                None => gap.split_at(gap.trim_end().len()),
            };
            let (beside, below) = split_line(rest).unwrap_or(("", rest));
            let name_end = object.map_or(range.start, |object| object.properties[index].name.end());
            let colon = &text[name_end..value.start()];
            let remarks = [colon, before_comma, beside].into_iter().flat_map(|gap| Gap::of(gap).comments);
            found.push(Member {
                key: match object {
                    Some(_) => key.clone(),
                    None => identity(&serde_json::from_str(&plain[range.clone()]).unwrap_or_default()),
                },
                above: Gap::of(above),
                name: &text[range.start..name_end],
                colon,
                value: Self::of(text, plain, value),
                before_comma,
                beside: Gap { text: beside, comments: remarks.filter(|own| *own != BLANK_LINE).collect() },
            });
            above = below;
        }
        let (opening, closing) = (Gap::of(opening), Gap::of(above));
        Self::Container(Container {
            text: &text[node.start()..node.end()],
            is_list: object.is_none(),
            opening,
            members: found,
            closing,
        })
    }

    /// Itself, if it is the same kind of container as `value`.
    pub(crate) fn shaped_like(&self, value: &Value) -> Option<&Container<'a>> {
        match (self, value) {
            (Self::Container(own), Value::Array(_)) if own.is_list => Some(own),
            (Self::Container(own), Value::Object(_)) if !own.is_list => Some(own),
            _ => None,
        }
    }

    fn member_mut(&mut self, key: &str) -> Option<&mut Member<'a>> {
        let Self::Container(own) = self else { return None };
        let key = if own.is_list { identity(&key.into()) } else { key.to_owned() };
        own.members.iter_mut().rfind(|member| member.key == key)
    }

    /// Every comment inside it, in order.
    pub(crate) fn comments(&self) -> Vec<&'a str> {
        let Self::Container(own) = self else { return Vec::new() };
        let inner: Vec<_> = own.members.iter().flat_map(Member::comments).collect();
        [&own.opening.comments[..], &inner, &own.closing.comments].concat()
    }
}

impl<'a> Member<'a> {
    pub(crate) fn comments(&self) -> Vec<&'a str> {
        [&self.above.comments[..], &self.value.comments(), &self.beside.comments].concat()
    }

    pub(crate) fn retain_comments(&mut self, keep: &dyn Fn(&str) -> bool) {
        let mut gaps = vec![&mut self.above, &mut self.beside];
        if let Node::Container(own) = &mut self.value {
            gaps.extend([&mut own.opening, &mut own.closing]);
            for member in &mut own.members {
                member.retain_comments(keep);
            }
        }
        for gap in gaps {
            gap.comments.retain(|comment| keep(comment));
        }
    }
}

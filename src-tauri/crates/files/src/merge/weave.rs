//! Writing a merged value as text: in their layout, and with both sides' comments at their keys.

use std::collections::{HashMap, HashSet, VecDeque};

use serde_json::Value;

use super::{for_editing, order};
use crate::jsonc::outline::{BLANK_LINE, Container, Gap, Member, Node, Outline};
use crate::jsonc::{comments, identity, parse_object, same};

/// The base's, mine and theirs, where each has it.
type Sides<'a, T> = [Option<&'a T>; 3];

pub(super) fn weave(value: &Value, sides: [&Outline; 3], newline: &str) -> String {
    let mut first = Weaver::new(sides[2], newline, HashSet::new());
    first.file(value, sides);
    // Only now is it known which comments lost their key, and stand nowhere else.
    let [base, mine, theirs] = sides.map(Outline::comments);
    let mut strays: HashSet<&str> = order::surviving([&base, &mine, &theirs]).into_iter().collect();
    strays.retain(|comment| *comment != BLANK_LINE && !first.placed.contains(comment));
    if strays.is_empty() {
        return first.text;
    }
    let mut second = Weaver::new(sides[2], newline, strays);
    second.file(value, sides);
    second.text
}

struct Weaver<'a> {
    text: String,
    newline: &'a str,
    /// One level of indentation, or `None` in a file that is written on one line.
    step: Option<&'a str>,
    /// The text ends in a `//` comment, which would swallow whatever came next on its line.
    must_break: bool,
    placed: HashSet<&'a str>,
    /// Comments whose key is gone. Each stays where its key was.
    strays: HashSet<&'a str>,
}

/// A member of the result.
struct Slot<'a> {
    key: Option<&'a str>,
    value: &'a Value,
    sides: Sides<'a, Member<'a>>,
}

/// Where a member goes.
struct Place<'a> {
    /// What separates it from the member before, where it has no line of its own.
    space: Option<&'a str>,
    indent: &'a str,
    outer_indent: &'a str,
    /// It is first now and was not, or the other way round.
    has_moved: bool,
    is_last: bool,
}

fn is_line_comment(comment: &str) -> bool {
    comment.starts_with("//")
}

fn first_indent<'a>(container: &Container<'a>) -> Option<Option<&'a str>> {
    container.members.first().map(|member| member.above.indent())
}

/// For each of the result's members, the number of the same member in `container`.
fn matches(keys: &[String], slots: &[Slot], container: &Container) -> Vec<Option<usize>> {
    let mut by_key: HashMap<&str, VecDeque<usize>> = HashMap::new();
    for (index, member) in container.members.iter().enumerate() {
        by_key.entry(&member.key).or_default().push_back(index);
    }
    // Of duplicate keys, Fermi reads the last.
    let take = if container.is_list { VecDeque::pop_front } else { VecDeque::pop_back };
    let mut found: Vec<_> = keys.iter().map(|key| by_key.get_mut(key.as_str()).and_then(take)).collect();
    if container.is_list && container.members.len() == keys.len() {
        // An item that was changed where it stands is still that item.
        for index in by_key.into_values().flatten() {
            found[index].get_or_insert(index);
        }
    } else if !container.is_list {
        // An entry that holds the same under another name was renamed.
        let content = |index: usize| match &container.members[index].value {
            Node::Container(own) if !own.members.is_empty() => {
                Some((identity(&parse_object(own.text, true).ok()?), index))
            }
            _ => None,
        };
        let mut left: Vec<usize> = by_key.into_values().flatten().collect();
        left.sort_unstable();
        let mut by_content: HashMap<String, usize> = left.into_iter().filter_map(content).collect();
        for (found, slot) in found.iter_mut().zip(slots).filter(|(found, _)| found.is_none()) {
            *found = by_content.remove(&identity(slot.value));
        }
    }
    found
}

/// The keys of the result, in the order in which they are written.
fn ordered<'a>(value: &'a Value, sides: Sides<Container>) -> Vec<(Option<&'a str>, &'a Value)> {
    let Value::Object(fields) = value else {
        return value.as_array().into_iter().flatten().map(|item| (None, item)).collect();
    };
    let [base, mine, theirs] = sides.map(|side| {
        let mut seen = HashSet::new();
        let members = side.into_iter().flat_map(|side| &side.members).rev();
        let mut keys: Vec<&str> =
            members.map(|own| own.key.as_str()).filter(|key| seen.insert(*key)).collect();
        keys.reverse();
        keys
    });
    let keys = order::union([&base, &mine, &theirs]).into_iter();
    keys.filter_map(|key| fields.get_key_value(key)).map(|(key, own)| (Some(key.as_str()), own)).collect()
}

impl<'a> Weaver<'a> {
    fn new(theirs: &Outline<'a>, newline: &'a str, strays: HashSet<&'a str>) -> Self {
        let step = match &theirs.root {
            Node::Container(root) => first_indent(root),
            Node::Scalar(_) => None,
        };
        let step = step.unwrap_or(Some("  "));
        Self { text: String::new(), newline, step, must_break: false, placed: HashSet::new(), strays }
    }

    fn push(&mut self, mut piece: &str, indent: &str) {
        if piece.is_empty() {
            return;
        }
        if std::mem::take(&mut self.must_break) && !piece.trim_start_matches('\r').starts_with('\n') {
            self.break_line(indent);
            piece = piece.trim_start_matches(' ');
        }
        self.text.push_str(piece);
    }

    fn push_gap(&mut self, gap: &str, indent: &str) {
        self.push(gap, indent);
        let last = comments(gap).pop().map(|comment| &gap[comment.start..]);
        self.must_break |= last.is_some_and(|rest| is_line_comment(rest) && !rest.contains('\n'));
    }

    fn push_comment(&mut self, comment: &str, indent: &str) {
        self.push_gap(&for_editing(comment).replace('\n', self.newline), indent);
    }

    fn break_line(&mut self, indent: &str) {
        self.must_break = false;
        self.text.extend([self.newline, indent]);
    }

    fn on_own_lines(&mut self, comments: &[&str], indent: &str) {
        for comment in comments {
            self.break_line(if *comment == BLANK_LINE { "" } else { indent });
            self.push_comment(comment, indent);
        }
    }

    fn on_this_line(&mut self, comments: &[&str], indent: &str) {
        for comment in comments {
            self.push(" ", indent);
            self.push_comment(comment, indent);
        }
    }

    /// The comments of one place. A side that lacks the place has no say in them.
    fn merged(&mut self, [base, mine, theirs]: Sides<'a, Gap<'a>>) -> Vec<&'a str> {
        let sides = [base, mine.or(base), theirs.or(base)];
        let merged = order::surviving(sides.map(|side| side.map_or(&[][..], |gap| &gap.comments)));
        self.placed.extend(&merged);
        merged
    }

    fn strays_among(&mut self, mut comments: Vec<&'a str>) -> Vec<&'a str> {
        comments.retain(|comment| self.strays.remove(comment));
        comments
    }

    fn file(&mut self, value: &'a Value, sides @ [_, _, theirs]: [&'a Outline<'a>; 3]) {
        let before = self.merged(sides.map(|side| Some(&side.before)));
        if before == theirs.before.comments {
            self.push_gap(theirs.before.text, "");
        } else {
            for comment in before {
                self.push_comment(comment, "");
                self.break_line("");
            }
        }
        self.value(value, sides.map(|side| Some(&side.root)), "");
        let after = self.merged(sides.map(|side| Some(&side.after)));
        let [was, mine, is] = sides.map(|side| side.after.text.ends_with('\n'));
        let ends_line = if was == is { mine } else { is };
        if after == theirs.after.comments && ends_line == is {
            self.push_gap(theirs.after.text, "");
        } else {
            self.on_own_lines(&after, "");
            if ends_line {
                self.break_line("");
            }
        }
    }

    fn value(&mut self, value: &'a Value, nodes: Sides<'a, Node<'a>>, indent: &str) {
        if value.is_object() || value.is_array() {
            return self.container(value, nodes.map(|node| node?.shaped_like(value)), indent);
        }
        let spelling = nodes.into_iter().rev().flatten().find_map(|node| match node {
            Node::Scalar(text) if serde_json::from_str(text).is_ok_and(|own| same(&own, value)) => {
                Some(*text)
            }
            _ => None,
        });
        self.push(spelling.unwrap_or(&value.to_string()), indent);
    }

    /// The result's members, and the strays before each of them and before the closing bracket.
    fn slots(
        &mut self,
        value: &'a Value,
        sides: Sides<'a, Container<'a>>,
    ) -> (Vec<Slot<'a>>, Vec<Vec<&'a str>>) {
        let ordered = ordered(value, sides);
        let keys: Vec<_> =
            ordered.iter().map(|(key, own)| key.map_or_else(|| identity(own), str::to_owned)).collect();
        let mut slots: Vec<_> =
            ordered.into_iter().map(|(key, value)| Slot { key, value, sides: [None; 3] }).collect();
        let mut strays = vec![Vec::new(); slots.len() + 1];
        for (side, container) in sides.into_iter().enumerate().rev() {
            let Some(container) = container else { continue };
            let found = matches(&keys, &slots, container).into_iter().enumerate();
            let slot_of: HashMap<usize, usize> =
                found.filter_map(|(slot, index)| Some((index?, slot))).collect();
            let mut waiting = Vec::new();
            for (index, member) in container.members.iter().enumerate() {
                let Some(&slot) = slot_of.get(&index) else {
                    waiting.extend(self.strays_among(member.comments()));
                    continue;
                };
                slots[slot].sides[side] = Some(member);
                if member.value.shaped_like(slots[slot].value).is_none() {
                    waiting.extend(self.strays_among(member.value.comments()));
                }
                strays[slot].append(&mut waiting);
            }
            strays[slots.len()].append(&mut waiting);
        }
        (slots, strays)
    }

    fn container(
        &mut self,
        value: &'a Value,
        sides @ [_, mine, theirs]: Sides<'a, Container<'a>>,
        indent: &str,
    ) {
        let (slots, mut strays) = self.slots(value, sides);
        let deeper = format!("{indent}{}", self.step.unwrap_or("  "));
        let own_lines = theirs
            .and_then(first_indent)
            .unwrap_or_else(|| mine.and_then(first_indent).flatten().and(self.step).map(|_| deeper.as_str()));
        let inner = own_lines.unwrap_or(&deeper);
        let theirs_first = theirs.and_then(|theirs| theirs.members.first());
        let padding =
            theirs_first.filter(|first| first.above.comments.is_empty()).map_or("", |first| first.above.text);

        self.push(if value.is_array() { "[" } else { "{" }, indent);
        let opening = self.merged(sides.map(|side| Some(&side?.opening)));
        match theirs.filter(|theirs| theirs.opening.comments == opening) {
            Some(theirs) => self.push_gap(theirs.opening.text, inner),
            None => self.on_this_line(&opening, inner),
        }
        for (index, slot) in slots.iter().enumerate() {
            let was_first =
                slot.sides[2].zip(theirs_first).is_some_and(|(own, first)| std::ptr::eq(own, first));
            let place = Place {
                space: own_lines.is_none().then_some(if index == 0 { padding } else { " " }),
                indent: inner,
                outer_indent: indent,
                has_moved: was_first != (index == 0),
                is_last: index + 1 == slots.len(),
            };
            self.member(slot, std::mem::take(&mut strays[index]), &place);
        }
        let mut closing = strays.pop().unwrap_or_default();
        closing.extend(self.merged(sides.map(|side| Some(&side?.closing))));
        let fits = |theirs: &&Container| {
            theirs.closing.comments == closing && theirs.members.is_empty() == slots.is_empty()
        };
        match theirs.filter(fits) {
            Some(theirs) => self.push_gap(theirs.closing.text, indent),
            None if closing.is_empty() && (slots.is_empty() || own_lines.is_none()) => {}
            None => {
                self.on_own_lines(&closing, inner);
                self.break_line(indent);
            }
        }
        self.push(if value.is_array() { "]" } else { "}" }, indent);
    }

    fn member(&mut self, slot: &Slot<'a>, mut above: Vec<&'a str>, place: &Place) {
        let (theirs, indent) = (slot.sides[2], place.indent);
        above.extend(self.merged(slot.sides.map(|side| Some(&side?.above))));
        let mut beside = self.merged(slot.sides.map(|side| Some(&side?.beside)));
        let as_written = theirs.filter(|theirs| theirs.beside.comments == beside);
        if as_written.is_none() {
            // A line has room for one `//` comment, at its end.
            let mut to_line_end: Vec<_> = beside.extract_if(.., |comment| is_line_comment(comment)).collect();
            above.extend(to_line_end.drain(to_line_end.len().min(1)..));
            beside.extend(to_line_end);
        }

        let needs_lines = above.iter().any(|comment| is_line_comment(comment) || *comment == BLANK_LINE);
        let kept =
            theirs.filter(|theirs| theirs.above.comments == above && !(place.has_moved && above.is_empty()));
        match (kept, place.space.filter(|_| !needs_lines)) {
            (Some(theirs), _) => self.push_gap(theirs.above.text, indent),
            (None, Some(space)) => {
                self.push(space, indent);
                for comment in above {
                    self.push_comment(comment, indent);
                    self.push(" ", indent);
                }
            }
            (None, None) => {
                self.on_own_lines(&above, indent);
                self.break_line(indent);
            }
        }
        if let Some(named) = slot.sides.iter().flatten().rfind(|member| Some(&*member.key) == slot.key) {
            self.push(named.name, indent);
            self.push_gap(as_written.map_or(": ", |theirs| theirs.colon), indent);
        }
        let value_indent = if place.space.is_some() { place.outer_indent } else { indent };
        self.value(slot.value, slot.sides.map(|side| Some(&side?.value)), value_indent);
        let comma = if place.is_last { "" } else { "," };
        match as_written {
            Some(theirs) => {
                self.push_gap(theirs.before_comma, indent);
                self.push(comma, indent);
                self.push_gap(theirs.beside.text, indent);
            }
            // In the middle of a line, a comment after the comma would belong to the next member.
            None if place.space.is_some() && !beside.iter().any(|comment| is_line_comment(comment)) => {
                self.on_this_line(&beside, indent);
                self.push(comma, indent);
            }
            None => {
                self.push(comma, indent);
                self.on_this_line(&beside, indent);
            }
        }
    }
}

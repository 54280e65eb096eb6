//! Where each key of a JSON file stands.

use std::collections::HashMap;

use jsonc_parser::ast;

use super::{members, syntax_tree, without_comments};
use crate::Position;

/// Enough to show that a file has them.
const MOST_DUPLICATES: usize = 200;

#[derive(Default)]
pub(super) struct Places {
    /// Each member's number and position, by its parent's number and its key. The root is 0.
    members: HashMap<(usize, String), (usize, Position)>,
    pub duplicates: Vec<(Vec<String>, Position)>,
}

impl Places {
    pub(super) fn of(text: &str) -> Self {
        let plain = without_comments(text);
        let mut walk = Walk { text, offset: 0, at: Position::of("", 0), count: 0, places: Self::default() };
        if let Some(root) = syntax_tree(&plain) {
            walk.visit(&root, 0, &mut Vec::new());
        }
        walk.places
    }

    pub(super) fn position(&self, keys: &[&str]) -> Option<Position> {
        let mut parent = 0;
        let positions = keys.iter().map_while(|&key| {
            let (number, position) = *self.members.get(&(parent, key.to_owned()))?;
            parent = number;
            Some(position)
        });
        positions.last()
    }
}

/// Counts lines once, front to back, however many keys there are.
struct Walk<'a> {
    text: &'a str,
    offset: usize,
    at: Position,
    count: usize,
    places: Places,
}

impl Walk<'_> {
    fn visit(&mut self, node: &ast::Value, parent: usize, keys: &mut Vec<String>) {
        for (key, range, child) in members(node) {
            let step = Position::of(&self.text[self.offset..], range.start - self.offset);
            let column = if step.line == 1 { self.at.column + step.column - 1 } else { step.column };
            (self.offset, self.at) = (range.start, Position { line: self.at.line + step.line - 1, column });
            self.count += 1;
            let earlier = self.places.members.insert((parent, key.clone()), (self.count, self.at));
            keys.push(key);
            if let Some((_, position)) = earlier.filter(|_| self.places.duplicates.len() < MOST_DUPLICATES) {
                self.places.duplicates.push((keys.clone(), position));
            }
            self.visit(child, self.count, keys);
            keys.pop();
        }
    }
}

//! Two texts line beside line, with the words that differ marked. The real lines are compared, and shown masked.

use std::time::{Duration, Instant};

use base::secrets::{Redactor, TextKind};
use serde::Serialize;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline};
use ts_rs::TS;

use crate::differences::masks::{self, MASK};

/// The same lines that are kept on each side of a difference.
const CONTEXT: usize = 3;
const MOST_LINES: usize = 2000;
/// In characters.
const LONGEST_LINE: usize = 4000;
/// Past it, the alignment is coarser but still true.
const PATIENCE: Duration = Duration::from_millis(200);

/// A run of words.
#[derive(Clone, Serialize, TS)]
pub struct Words {
    pub text: String,
    pub differs: bool,
}

/// One side of an aligned line.
#[derive(Clone, Serialize, TS)]
pub struct NumberedLine {
    pub number: usize,
    pub words: Vec<Words>,
}

/// A line of each side. With neither, it stands for lines that are left out.
#[derive(Clone, Serialize, TS)]
pub struct AlignedLine {
    pub sides: [Option<NumberedLine>; 2],
    pub differs: bool,
}

const GAP: AlignedLine = AlignedLine { sides: [None, None], differs: false };

/// Which line of each side stands in a row, and whether they differ.
type Pairing = ([Option<usize>; 2], bool);

fn steps(old: &[&str], new: &[&str], deadline: Instant) -> Vec<DiffOp> {
    capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(deadline))
}

fn pair_prose(texts: [&str; 2], deadline: Instant) -> Vec<Pairing> {
    let [old, new] = texts.map(|text| text.lines().collect::<Vec<_>>());
    let mut rows = Vec::new();
    for (tag, mut old, mut new) in steps(&old, &new, deadline).iter().map(DiffOp::as_tag_tuple) {
        for _ in 0..old.len().max(new.len()) {
            rows.push(([old.next(), new.next()], tag != DiffTag::Equal));
        }
    }
    rows
}

/// How many lines of two texts differ.
pub(super) fn count_differing(texts: [&str; 2]) -> usize {
    pair_prose(texts, Instant::now() + PATIENCE).iter().filter(|(_, differs)| *differs).count()
}

/// The lines that differ, with a few around them.
pub fn prose(texts: [&str; 2], kind: TextKind, redactor: &Redactor) -> Vec<AlignedLine> {
    let deadline = Instant::now() + PATIENCE;
    let rows = pair_prose(texts, deadline);
    let is_near_difference = |index: usize| {
        rows[index.saturating_sub(CONTEXT)..rows.len().min(index + CONTEXT + 1)].iter().any(|row| row.1)
    };
    let mut kept: Vec<Pairing> = (0..rows.len())
        .map(|index| if is_near_difference(index) { rows[index] } else { ([None, None], false) })
        .collect();
    kept.dedup();
    drawn(&kept, texts.map(|text| masks::text(text, kind, redactor)), deadline)
}

/// Two settings files in full. Lines of one key stand together, and indentation and commas make no difference.
pub fn settings(texts: [&str; 2], redactor: &Redactor) -> Vec<AlignedLine> {
    let deadline = Instant::now() + PATIENCE;
    let lines =
        texts.map(|text| text.lines().map(|line| line.trim().trim_end_matches(',')).collect::<Vec<_>>());
    let [old_keys, new_keys] = lines.each_ref().map(|lines| {
        lines.iter().map(|line| line.split_once("\":").map_or(*line, |(key, _)| key)).collect::<Vec<_>>()
    });
    let mut rows: Vec<Pairing> = Vec::new();
    for (tag, old, new) in steps(&old_keys, &new_keys, deadline).iter().map(DiffOp::as_tag_tuple) {
        if tag == DiffTag::Equal {
            rows.extend(
                old.zip(new).map(|(old, new)| ([Some(old), Some(new)], lines[0][old] != lines[1][new])),
            );
        } else {
            rows.extend(old.map(|old| ([Some(old), None], true)));
            rows.extend(new.map(|new| ([None, Some(new)], true)));
        }
    }
    drawn(&rows, texts.map(|text| masks::text(text, TextKind::Configuration, redactor)), deadline)
}

fn drawn(rows: &[Pairing], shown: [String; 2], deadline: Instant) -> Vec<AlignedLine> {
    let lines = shown.each_ref().map(|text| text.lines().collect::<Vec<_>>());
    let draw = |&(indexes, differs): &Pairing| {
        let texts = [0, 1].map(|side| indexes[side].map(|index| cut(lines[side].get(index).unwrap_or(&""))));
        let [old, new] = match &texts {
            [Some(old), Some(new)] if differs => marked(old, new, deadline),
            _ => texts.map(|text| vec![Words { text: text.unwrap_or_default(), differs: false }]),
        };
        let side = |index: Option<usize>, words| index.map(|index| NumberedLine { number: index + 1, words });
        AlignedLine { sides: [side(indexes[0], old), side(indexes[1], new)], differs }
    };
    rows.iter().take(MOST_LINES).map(draw).chain((rows.len() > MOST_LINES).then_some(GAP)).collect()
}

fn cut(line: &str) -> String {
    match line.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

/// Words and runs of spaces, and each other character alone, since Chinese has no spaces to split at.
fn tokens(line: &str) -> Vec<&str> {
    let is_letter = |c: char| c == '_' || (c.is_alphanumeric() && c < '\u{2e80}');
    let (mut tokens, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            _ if rest.starts_with(MASK) => Some(MASK.len()),
            ' ' => rest.find(|c| c != ' '),
            _ if is_letter(first) => rest.find(|c| !is_letter(c)),
            _ => Some(first.len_utf8()),
        };
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        tokens.push(token);
        rest = after;
    }
    tokens
}

fn marked(old: &str, new: &str, deadline: Instant) -> [Vec<Words>; 2] {
    let tokens = [old, new].map(tokens);
    // Lines that differ and read the same differ in a secret.
    if old == new {
        let words = |token: &str| Words { text: token.to_owned(), differs: token == MASK };
        return tokens.map(|tokens| tokens.into_iter().map(words).collect());
    }
    let mut sides = [Vec::new(), Vec::new()];
    for (tag, old, new) in steps(&tokens[0], &tokens[1], deadline).iter().map(DiffOp::as_tag_tuple) {
        for (side, range) in [old, new].into_iter().enumerate().filter(|(_, range)| !range.is_empty()) {
            let text = tokens[side][range].concat();
            sides[side].push(Words { differs: tag != DiffTag::Equal && !text.trim().is_empty(), text });
        }
    }
    sides
}

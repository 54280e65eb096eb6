//! Merging plain text. Only edits to the same lines clash, not those to neighbouring ones.

use std::ops::Range;
use std::time::Duration;

use similar::TextDiff;

use super::{Clash, Merged, Place, Winner};
use crate::lines::{ended, line_ending};

/// After this long the comparison settles for coarser differences.
pub(super) const PATIENCE: Duration = Duration::from_millis(300);

/// Lines of the base, and what one side has in their place.
struct Hunk {
    is_mine: bool,
    old: Range<usize>,
    new: String,
}

fn hunks(base: &[&str], side: &[&str], is_mine: bool) -> Vec<Hunk> {
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(base, side);
    let (mut hunks, mut old, mut new) = (Vec::new(), 0, 0);
    let equal = diff.ops().iter().filter(|step| step.tag() == similar::DiffTag::Equal);
    let equal = equal.map(|step| (step.old_range(), step.new_range()));
    for (same_old, same_new) in equal.chain([(base.len()..base.len(), side.len()..side.len())]) {
        let (gone, come) = (old..same_old.start, &side[new..same_new.start]);
        if gone.len() == come.len() {
            // Lines that were rewritten one for one stand by themselves.
            let each =
                gone.zip(come).map(|(at, line)| Hunk { is_mine, old: at..at + 1, new: (*line).to_owned() });
            hunks.extend(each);
        } else {
            hunks.push(Hunk { is_mine, old: gone, new: come.concat() });
        }
        (old, new) = (same_old.end, same_new.end);
    }
    hunks
}

/// The lines `range` of the base, as one side has them.
fn version(base: &[&str], range: &Range<usize>, hunks: &[Hunk], is_mine: bool) -> String {
    let (mut text, mut done) = (String::new(), range.start);
    for hunk in hunks.iter().filter(|hunk| hunk.is_mine == is_mine) {
        text += &(base[done..hunk.old.start].concat() + &hunk.new);
        done = hunk.old.end;
    }
    text + &base[done..range.end].concat()
}

pub(super) fn lines(texts: [&str; 3], winner: Winner) -> Merged {
    let newline = line_ending(texts[2]);
    let whole = texts.map(|text| ended(text, newline));
    let [base, mine, theirs] = whole.each_ref().map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut all = hunks(&base, &theirs, false);
    all.extend(hunks(&base, &mine, true));
    all.sort_by_key(|hunk| (hunk.old.start, hunk.old.end));

    let (mut merged, mut done, mut line, mut rest) = (Merged::default(), 0, 1, &all[..]);
    while let [first, others @ ..] = rest {
        let (mut range, mut count) = (first.old.clone(), 1);
        for hunk in others {
            if hunk.old.start >= range.end && hunk.old != range {
                break;
            }
            (range.end, count) = (range.end.max(hunk.old.end), count + 1);
        }
        let was = base[range.clone()].concat();
        let [mine, theirs] = [true, false].map(|is_mine| version(&base, &range, &rest[..count], is_mine));
        merged.text += &base[done..range.start].concat();
        line += range.start - done;
        let is_clash = mine != theirs && mine != was && theirs != was;
        match winner {
            _ if !is_clash => merged.text += if mine == was { &theirs } else { &mine },
            Winner::Mine => merged.text += &mine,
            Winner::Theirs => merged.text += &theirs,
            Winner::Both => merged.text.extend([theirs.as_str(), &mine]),
        }
        let length = mine.lines().count();
        if is_clash {
            let [mine, theirs] = [mine, theirs].map(|side| Some(side).filter(|side| !side.is_empty()));
            merged.clashes.push(Clash { place: Place::Line(line), mine, theirs });
        }
        (done, line, rest) = (range.end, line + length, &rest[count..]);
    }
    merged.text += &base[done..].concat();
    let [was, mine, is] = texts.map(|text| text.is_empty() || text.ends_with('\n'));
    if !(if was == is { mine } else { is }) && merged.text.ends_with(newline) {
        merged.text.truncate(merged.text.len() - newline.len());
    }
    merged
}

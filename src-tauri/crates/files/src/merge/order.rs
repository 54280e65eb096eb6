//! Joining lists whose order people chose.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

/// Everything in `mine` and `theirs`. Their order stands, unless I alone changed it.
pub(super) fn union<T: Copy + Eq + Hash>([base, mine, theirs]: [&[T]; 3]) -> Vec<T> {
    let sets = [base, mine, theirs].map(|side| side.iter().collect::<HashSet<_>>());
    let is_common = |item: &&T| sets.iter().all(|set| set.contains(item));
    let keeps_order = |side: &[T]| side.iter().filter(is_common).eq(base.iter().filter(is_common));
    if keeps_order(theirs) && !keeps_order(mine) {
        interleaved(mine, theirs)
    } else {
        interleaved(theirs, mine)
    }
}

/// The [`union`], without what either side took out.
pub(super) fn surviving<T: Copy + Eq + Hash>(sides @ [base, mine, theirs]: [&[T]; 3]) -> Vec<T> {
    if base == mine || mine == theirs {
        return theirs.to_vec();
    }
    if base == theirs {
        return mine.to_vec();
    }
    let [base, mine, theirs] = sides.map(|side| side.iter().collect::<HashSet<_>>());
    let survives = |item: &T| !base.contains(item) || (mine.contains(item) && theirs.contains(item));
    union(sides).into_iter().filter(survives).collect()
}

/// What only `other` has goes before the item that follows it there, or else at the end.
fn interleaved<T: Copy + Eq + Hash>(lead: &[T], other: &[T]) -> Vec<T> {
    let known: HashSet<&T> = lead.iter().collect();
    let (mut before, mut waiting) = (HashMap::<T, Vec<T>>::new(), Vec::new());
    for item in other {
        if known.contains(item) {
            before.entry(*item).or_default().append(&mut waiting);
        } else {
            waiting.push(*item);
        }
    }
    let placed = lead.iter().flat_map(|item| before.remove(item).into_iter().flatten().chain([*item]));
    placed.chain(waiting).collect()
}

//! Taking a value's comments along to another file.

use super::weave::weave;
use crate::jsonc::outline::{BLANK_LINE, Outline};
use crate::jsonc::parse_object;
use crate::line_ending;

/// Two files after the comments of a value went from one to the other.
pub struct Carried {
    pub source: String,
    pub destination: String,
    /// Some comment had to stay.
    pub left_some: bool,
}

/// Moves the comments above, beside and inside the value at `keys`, except those that must `stay`.
/// `None` unless both files have that value, and it has comments. A text in a list is its own key.
pub fn carry(source: &str, destination: &str, keys: &[&str], stay: impl Fn(&str) -> bool) -> Option<Carried> {
    let (source_value, destination_value) =
        (parse_object(source, true).ok()?, parse_object(destination, true).ok()?);
    let (from, to) = (Outline::of(source)?, Outline::of(destination)?);

    let mut emptied = from.clone();
    let left = emptied.member_mut(keys)?;
    // What an empty line sets apart is a heading, and not about this value alone.
    let own =
        left.above.comments.iter().rposition(|comment| *comment == BLANK_LINE).map_or(0, |blank| blank + 1);
    let heading: Vec<_> = left.above.comments.drain(..own).collect();
    let mut going = left.clone();
    going.retain_comments(&|comment| comment != BLANK_LINE);
    let count = going.comments().len();
    going.retain_comments(&|comment| !stay(comment));
    left.retain_comments(&|comment| comment == BLANK_LINE || stay(comment));
    left.above.comments.splice(..0, heading);

    let (mut without, mut with) = (to.clone(), to.clone());
    let left_some = going.comments().len() < count;
    *with.member_mut(keys)? = going.clone();
    going.retain_comments(&|_| false);
    *without.member_mut(keys)? = going;
    (count > 0).then(|| Carried {
        source: weave(&source_value, [&from, &emptied, &from], line_ending(source)),
        destination: weave(&destination_value, [&without, &with, &to], line_ending(destination)),
        left_some,
    })
}

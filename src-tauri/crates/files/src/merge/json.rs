//! Merging JSON text by key.

use serde_json::Value;

use super::weave::weave;
use super::{Clash, Merged, Merger, Place, Winner};
use crate::jsonc::outline::Outline;
use crate::jsonc::{get, parse_object, plain, with_root};
use crate::line_ending;

/// `theirs` with the values and comments that changed from `base` to `mine`. `None` if a side does not parse.
pub fn json(texts: [&str; 3], winner: Winner) -> Option<Merged> {
    let [Ok(base), Ok(mine), Ok(theirs)] = texts.map(|text| parse_object(text, true)) else { return None };
    let merger = Merger { overwrite: winner == Winner::Mine, container_depth: 1 };
    let mut paths = Vec::new();
    let value = merger.noting_clashes(&[], [&base, &mine, &theirs].map(Some), &mut paths)?;

    let rooted = texts.map(with_root);
    let outlines = [Outline::of(&rooted[0])?, Outline::of(&rooted[1])?, Outline::of(&rooted[2])?];
    let clash = |keys: Vec<String>| {
        let path: Vec<&str> = keys.iter().map(String::as_str).collect();
        let [mine, theirs] = [&mine, &theirs].map(|side| get(side, &path));
        let are_texts = [mine, theirs].into_iter().flatten().all(Value::is_string);
        let shown = |value: &Value| if are_texts { plain(value) } else { format!("{value:#}") };
        Clash { mine: mine.map(shown), theirs: theirs.map(shown), place: Place::Keys(keys) }
    };
    Some(Merged {
        text: weave(&value, outlines.each_ref(), line_ending(texts[2])),
        clashes: paths.into_iter().map(clash).collect(),
    })
}

//! What the editor shows when the user and another program changed the same thing.

use std::path::Path;
use std::time::Duration;

use base::{Text, text};
use files::merge::{self, Clash, Merged, Place, Winner};
use serde::Serialize;
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

const MOST_SHOWN: usize = 50;

/// Whether something that is on offer is in Fermi's files already.
#[derive(Clone, PartialEq)]
pub enum Presence {
    New,
    Same,
    /// Something else has its name, and reads like this.
    Other(String),
}

/// The clashes of one file, and its text for each way of settling them. All other edits are in each of those.
#[derive(Serialize, TS)]
pub struct Contest {
    /// The text on disk that the others were made from.
    pub base: String,
    pub clashes: Vec<ShownClash>,
    /// How many more there are.
    pub more: usize,
    pub with_mine: String,
    pub with_theirs: String,
    /// Only lines can stand twice, and a key cannot.
    pub with_both: Option<String>,
}

/// A side that removed the thing has no words.
#[derive(Serialize, TS)]
pub struct ShownClash {
    pub place: Text,
    pub mine: Option<Vec<ClashWords>>,
    pub theirs: Option<Vec<ClashWords>>,
}

/// A stretch of one side's version.
#[derive(Serialize, TS)]
pub struct ClashWords {
    pub text: String,
    /// The other side does not have it.
    pub differs: bool,
}

/// Joins the editor's text with what is on disk. A file that was deleted meanwhile comes back whole, or not at all.
pub(crate) fn merged(path: &Path, texts @ [base, mine, theirs]: [&str; 3], winner: Winner) -> Merged {
    if theirs.is_empty() && !base.is_empty() && !mine.is_empty() {
        return Merged::whole(texts, winner);
    }
    merge::file(path, texts, winner)
}

impl Contest {
    /// The texts are the one that the user began from, theirs now, and the one on disk.
    pub fn of(path: &Path, texts: [&str; 3]) -> Self {
        let [mine, theirs, both] =
            [Winner::Mine, Winner::Theirs, Winner::Both].map(|winner| merged(path, texts, winner));
        let are_lines = both.clashes.iter().all(|clash| matches!(clash.place, Place::Line(_)));
        Self {
            base: texts[2].to_owned(),
            clashes: mine.clashes.iter().take(MOST_SHOWN).map(shown).collect(),
            more: mine.clashes.len().saturating_sub(MOST_SHOWN),
            with_mine: mine.text,
            with_theirs: theirs.text,
            with_both: are_lines.then_some(both.text),
        }
    }
}

/// Chinese has no spaces, so each of its characters is a word.
fn words(text: &str) -> Vec<&str> {
    let mut rest = text;
    std::iter::from_fn(|| {
        let run = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
        let word;
        (word, rest) = rest.split_at(run.max(rest.chars().next()?.len_utf8()));
        Some(word)
    })
    .collect()
}

fn shown(clash: &Clash) -> ShownClash {
    let [theirs, mine] =
        [&clash.theirs, &clash.mine].map(|side| words(side.as_deref().unwrap_or_default().trim_end()));
    let diff = TextDiff::configure().timeout(Duration::from_millis(50)).diff_slices(&theirs, &mine);
    let without = |other: ChangeTag| {
        let mut stretches: Vec<ClashWords> = Vec::new();
        for word in diff.iter_all_changes().filter(|word| word.tag() != other) {
            let differs = word.tag() != ChangeTag::Equal;
            match stretches.last_mut().filter(|last| last.differs == differs) {
                Some(last) => last.text += word.value(),
                None => stretches.push(ClashWords { text: word.value().to_owned(), differs }),
            }
        }
        stretches
    };
    ShownClash {
        place: match &clash.place {
            Place::Keys(keys) => Text::verbatim(&keys.join(" › ")),
            Place::Line(line) => text!("merge.line", line = line),
            Place::WholeFile => text!("merge.whole_file"),
        },
        mine: clash.mine.as_ref().map(|_| without(ChangeTag::Delete)),
        theirs: clash.theirs.as_ref().map(|_| without(ChangeTag::Insert)),
    }
}

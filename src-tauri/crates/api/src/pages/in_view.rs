//! The part of a long list that the window shows, so that only those rows are built and sent.

use serde::Deserialize;
use ts_rs::TS;

/// The first `count` rows that have each word of `search`.
#[derive(Deserialize, TS)]
pub struct InView {
    pub search: String,
    pub count: usize,
}

impl Default for InView {
    /// The whole list.
    fn default() -> Self {
        Self { search: String::new(), count: usize::MAX }
    }
}

impl InView {
    /// Leaves in `rows` those in view, and says how many match. `text` is what a search looks in.
    pub(super) fn narrow<T>(&self, rows: &mut Vec<T>, text: impl Fn(&T) -> String) -> usize {
        let search = self.search.to_lowercase();
        let words: Vec<&str> = search.split_whitespace().collect();
        if !words.is_empty() {
            rows.retain(|row| {
                let text = text(row).to_lowercase();
                words.iter().all(|word| text.contains(word))
            });
        }
        let matching = rows.len();
        rows.truncate(self.count);
        matching
    }
}

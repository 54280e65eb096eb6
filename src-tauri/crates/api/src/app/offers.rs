//! What the window was offered and picks by id, so that paths, secrets and whole folders stay here.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use imports::item::Item;
use imports::mcp::Candidate;
use imports::skills::SkillOffer;
use parking_lot::Mutex;

#[derive(Default)]
pub(crate) struct Offers {
    pub paths: ById<PathBuf>,
    pub servers: ById<Candidate>,
    /// Only those found last, since each holds its files.
    pub skills: Mutex<Arc<Vec<SkillOffer>>>,
    pub checklist: Mutex<Option<Arc<Offered>>>,
}

/// The items of the checklist that is open.
pub(crate) struct Offered {
    pub id: String,
    /// The tool's name, or the file's.
    pub source: String,
    pub items: Vec<Item>,
}

pub(crate) struct ById<T>(Mutex<HashMap<String, T>>);

impl<T> Default for ById<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> ById<T> {
    pub(crate) fn keep(&self, id: &str, value: T) {
        self.0.lock().insert(id.to_owned(), value);
    }

    pub(crate) fn get(&self, id: &str) -> Option<T> {
        self.0.lock().get(id).cloned()
    }
}

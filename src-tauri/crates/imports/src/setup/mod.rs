//! A saved setup: one versioned file, made from a report and read back as items.

mod format;
mod marks;
mod reading;
mod saving;
mod vault;

pub use marks::Folders;
pub use reading::{has_keys, read};
pub use saving::{SavedSetup, SetupChoice, SetupPart, contents, save};

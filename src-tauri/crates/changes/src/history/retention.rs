//! How long entries and the trash are kept. Each kind of entry has its own allowance, so none can push out another.

use std::time::Duration;

use base::clock::now;
use base::error::At;
use base::log::OrLog;
use files::{MEGABYTE, tree};

use super::{Entry, History, VERSION};

const TRASH_LIFE: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// An entry this small is never dropped to make room.
const SMALL: u64 = MEGABYTE;

struct Allowance {
    entries: usize,
    bytes: u64,
}

const OWN: Allowance = Allowance { entries: 200, bytes: 512 * MEGABYTE };
const OUTSIDE: Allowance = Allowance { entries: 100, bytes: 64 * MEGABYTE };

impl Allowance {
    fn admits(&mut self, size: u64) -> bool {
        let size = if size > SMALL { size } else { 0 };
        let fits = self.entries > 0 && size <= self.bytes;
        if fits {
            (self.entries, self.bytes) = (self.entries - 1, self.bytes - size);
        }
        fits
    }
}

impl History {
    /// The lock must be held.
    pub(crate) fn drop_the_oldest(&self) {
        let (mut own, mut outside, mut damaged) = (OWN, OUTSIDE, OUTSIDE);
        let leads_to_trash =
            |entry: &Entry| entry.trashed && now().saturating_sub(entry.time) < TRASH_LIFE.as_millis() as u64;
        for (id, entry) in self.timeline() {
            let allowance = match entry {
                Some(entry) if entry.version > VERSION || leads_to_trash(&entry) => continue,
                Some(entry) if entry.outside => &mut outside,
                Some(_) => &mut own,
                None => &mut damaged,
            };
            let size = self.path(&id).ok().and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
            if !allowance.admits(size) {
                self.forget(&id);
            }
        }
        for bin in std::fs::read_dir(&self.trash).into_iter().flatten().flatten() {
            // A bin was last changed when its one entry was moved into it.
            let age = bin.metadata().and_then(|bin| bin.modified()).ok().and_then(|time| time.elapsed().ok());
            if age.is_some_and(|age| age > TRASH_LIFE) {
                tree::remove(&bin.path()).at(&bin.path()).or_log();
            }
        }
    }
}

//! The file of profiles. It is read when it is needed, and one that cannot be read whole is never written over.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base::error::At;
use base::spelling::free_name;
use base::{Result, Text, bail, clock, error, text};
use fermi::Report;
use fermi::profiles::{Profile, Rename, Setup};
use files::commit::{LOCK_PATIENCE, Lock, write_own};
use files::{MEGABYTE, TEXT_LIMIT, read_limited, utf8};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const VERSION: u64 = 1;
const LONGEST_NAME: usize = 60;
const DELETED_ARE_KEPT: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// A profile as it is stored.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kept {
    pub id: u64,
    /// When it was deleted, in Unix milliseconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deleted: Option<u64>,
    #[serde(flatten)]
    pub profile: Profile,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// All that the file holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Profiles {
    version: u64,
    profiles: Vec<Kept>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

fn file(data: &Path) -> PathBuf {
    data.join("profiles.json")
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl Profiles {
    pub(crate) fn read(data: &Path) -> Result<Self> {
        let path = file(data);
        if path.symlink_metadata().is_err_and(|cause| cause.kind() == std::io::ErrorKind::NotFound) {
            return Ok(Self { version: VERSION, profiles: Vec::new(), unknown: Map::new() });
        }
        let bytes = read_limited(&path, TEXT_LIMIT)?;
        let damaged = || error!("error.profiles_damaged", file = path);
        let text = utf8(&path, &bytes)?.trim_start_matches('\u{feff}');
        let stored: Value = serde_json::from_str(text).map_err(|_| damaged())?;
        if stored["version"].as_u64() > Some(VERSION) {
            bail!("error.profiles_newer", file = path);
        }
        let read = Self::deserialize(stored).map_err(|_| damaged())?;
        let mut ids = HashSet::new();
        let is_sound = |kept: &Kept| ids.insert(kept.id) && !kept.profile.name.trim().is_empty();
        if read.profiles.iter().all(is_sound) { Ok(read) } else { Err(damaged()) }
    }

    /// Makes `change` to the file as it is now.
    pub(crate) fn change<T>(data: &Path, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let _lock = Lock::acquire(data, LOCK_PATIENCE)?;
        let before = Self::read(data)?;
        let mut after = before.clone();
        after.profiles.retain(|kept| !kept.has_expired());
        let outcome = change(&mut after)?;
        if after != before {
            after.write(&file(data))?;
        }
        Ok(outcome)
    }

    /// Where the file would be too large, those deleted longest ago make room, since nobody could clear them out.
    fn write(mut self, path: &Path) -> Result<()> {
        loop {
            let text = format!("{:#}\n", serde_json::json!(self));
            if text.len() as u64 <= TEXT_LIMIT {
                return write_own(path, text.as_bytes());
            }
            let Some(oldest) = self.deleted().min_by_key(|kept| kept.deleted).map(|kept| kept.id) else {
                bail!("error.too_large", file = path, megabytes = TEXT_LIMIT / MEGABYTE);
            };
            self.profiles.retain(|kept| kept.id != oldest);
        }
    }

    /// Whether the file cannot be read, and not because a newer version wrote it.
    pub(crate) fn is_damaged(data: &Path) -> bool {
        Self::read(data).is_err_and(|error| error.code() != "error.profiles_newer")
    }

    /// Moves a damaged file out of the way, and says where to.
    pub(crate) fn set_aside(data: &Path) -> Result<PathBuf> {
        let _lock = Lock::acquire(data, LOCK_PATIENCE)?;
        if !Self::is_damaged(data) {
            bail!("error.problem_gone");
        }
        let aside = data.join(format!("profiles-damaged-{}.json", clock::now()));
        std::fs::rename(file(data), &aside).at(&aside)?;
        Ok(aside)
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = &Kept> {
        self.profiles.iter().filter(|kept| kept.deleted.is_none())
    }

    pub(crate) fn deleted(&self) -> impl Iterator<Item = &Kept> {
        self.profiles.iter().filter(|kept| kept.deleted.is_some() && !kept.has_expired())
    }

    pub(crate) fn get(&self, id: u64) -> Result<&Profile> {
        let kept = self.standing().find(|kept| kept.id == id);
        kept.map(|kept| &kept.profile).ok_or_else(|| error!("error.item_gone"))
    }

    fn get_mut(&mut self, id: u64) -> Result<&mut Kept> {
        self.profiles.iter_mut().find(|kept| kept.id == id).ok_or_else(|| error!("error.item_gone"))
    }

    fn is_taken(&self, name: &str, by_other_than: Option<u64>) -> bool {
        self.standing().any(|kept| Some(kept.id) != by_other_than && is_same_name(&kept.profile.name, name))
    }

    /// With no `id`, adds it. Gives its id.
    pub(crate) fn save(&mut self, id: Option<u64>, mut profile: Profile) -> Result<u64> {
        profile.name = profile.name.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=LONGEST_NAME).contains(&profile.name.chars().count()) {
            bail!("error.profile_name", most = LONGEST_NAME);
        }
        if self.is_taken(&profile.name, id) {
            bail!("error.name_taken", name = profile.name);
        }
        if profile.is_empty() {
            bail!("error.profile_empty");
        }
        if let Some(id) = id {
            let kept = self.get_mut(id)?;
            (kept.profile, kept.deleted) = (profile, None);
            return Ok(id);
        }
        let ids: HashSet<u64> = self.profiles.iter().map(|kept| kept.id).collect();
        let id = (1..).find(|id| !ids.contains(id)).unwrap_or_default();
        self.profiles.push(Kept { id, deleted: None, profile, unknown: Map::new() });
        Ok(id)
    }

    pub(crate) fn delete(&mut self, id: u64) -> Result<()> {
        self.get_mut(id)?.deleted.get_or_insert_with(clock::now);
        Ok(())
    }

    /// If its name has been taken since, it comes back with a number.
    pub(crate) fn restore(&mut self, id: u64) -> Result<()> {
        let name = self.get_mut(id)?.profile.name.clone();
        let name = free_name(&name, ' ', |name| self.is_taken(name, Some(id)));
        let kept = self.get_mut(id)?;
        (kept.profile.name, kept.deleted) = (name, None);
        Ok(())
    }

    /// Has the profiles take in `renames`, which were made where `before` was the report. Says what came of it.
    pub(crate) fn follow(data: &Path, renames: &[Rename], before: &Report) -> Option<Text> {
        if renames.is_empty() || !file(data).exists() {
            return None;
        }
        let setup = Setup::of(before);
        let followed = Self::change(data, |all| {
            let mut names = Vec::new();
            for Kept { profile, deleted, .. } in &mut all.profiles {
                let count =
                    renames.iter().filter(|own| profile.follow(own, &setup, &before.providers)).count();
                names.extend((count > 0 && deleted.is_none()).then(|| profile.name.clone()));
            }
            Ok(names)
        });
        match followed {
            Ok(names) if names.is_empty() => None,
            Ok(names) => Some(text!("profiles.followed", names = names.join(", "), count = names.len())),
            Err(error) => Some(text!("profiles.not_followed", cause = error.message)),
        }
    }
}

impl Kept {
    fn has_expired(&self) -> bool {
        self.deleted
            .is_some_and(|time| Duration::from_millis(clock::now().saturating_sub(time)) > DELETED_ARE_KEPT)
    }
}

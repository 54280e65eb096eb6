//! The only code that writes to Fermi's files.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::{Content, Edit};
use crate::error::At;
use crate::{Result, platform};

const TEMPORARY: &str = ".fermi-settings-tmp";
pub const MOVED: &str = "error.moved";

/// The right to write, held by one window or CLI at a time.
///
/// The lock file names the temporary files in use, so that the next holder clears away what a
/// killed one left.
pub struct Lock(File);

impl Lock {
    pub fn acquire(data: &Path) -> Result<Self> {
        let path = data.join("lock");
        platform::create_private_folder(data).at(data)?;
        if !path.exists() {
            // Another copy may win this race, which is as good.
            drop(platform::create(&path, Some(platform::OWNER_ONLY)));
        }
        let file = File::options().read(true).write(true).open(&path).at(&path)?;
        file.lock().at(&path)?;
        let mut lock = Self(file);
        lock.sweep().at(&path)?;
        Ok(lock)
    }

    fn sweep(&mut self) -> io::Result<()> {
        let mut named = Vec::new();
        self.0.rewind()?;
        self.0.read_to_end(&mut named)?;
        for path in String::from_utf8_lossy(&named).lines().filter(|path| path.ends_with(TEMPORARY)) {
            discard(Path::new(path));
        }
        if !named.is_empty() {
            self.0.set_len(0)?;
        }
        self.0.rewind()
    }

    /// Makes all the edits in order, or none. Fails with [`MOVED`] if a file is not as they expect.
    pub fn commit(&mut self, edits: &[Edit]) -> Result<()> {
        let mut outcome = Ok(());
        for (done, edit) in edits.iter().enumerate() {
            if let Err(error) = self.carry_out(edit) {
                edits[..done].iter().rev().for_each(|edit| drop(self.carry_out(&edit.reversed())));
                outcome = Err(error);
                break;
            }
        }
        drop(self.sweep());
        outcome
    }

    fn carry_out(&mut self, edit: &Edit) -> Result<()> {
        let target = edit.real_path();
        let is_folder = [&edit.before, &edit.after]
            .iter()
            .any(|side| matches!(side, Some(Content::Folder(_) | Content::Link(_))));
        let staged = staging_path(&target, is_folder);
        writeln!(self.0, "{}", staged.display()).at(&edit.path)?;
        let is_secret = [&edit.before, &edit.after]
            .into_iter()
            .flatten()
            .any(|side| side.mode() == Some(platform::OWNER_ONLY));
        let _janitor = is_secret.then(|| platform::Janitor::of(&staged));
        let outcome = replace(edit, &target, &staged);
        discard(&staged);
        if edit.after.is_none() == outcome.is_ok() {
            edit.path
                .ancestors()
                .skip(1)
                .take(edit.own_folders)
                .for_each(|folder| drop(fs::remove_dir(folder)));
        }
        outcome
    }
}

/// Beside the target, so that moving it into place is one step. Fermi would load a folder that
/// stood right there, but never looks into `.staging`.
fn staging_path(target: &Path, is_folder: bool) -> PathBuf {
    let name = format!(".{}{TEMPORARY}", std::process::id());
    if is_folder { target.with_file_name(".staging").join(name) } else { target.with_file_name(name) }
}

fn discard(staged: &Path) {
    drop(fs::remove_file(staged).or_else(|_| fs::remove_dir_all(staged)));
    if let Some(staging) = staged.parent().filter(|parent| parent.ends_with(".staging")) {
        drop(fs::remove_dir(staging));
    }
}

fn replace(edit: &Edit, target: &Path, staged: &Path) -> Result<()> {
    let path = &edit.path;
    let is_as_planned = |place: &Path| Content::read(place).is_ok_and(|found| found == edit.before);
    let moved = || Err(error!(MOVED, file = path));
    discard(staged);
    fs::create_dir_all(staged.parent().unwrap_or(staged)).at(path)?;
    if let Some(after) = &edit.after {
        after.create(staged).at(path)?;
    }
    if !is_as_planned(target) {
        return moved();
    }
    match (&edit.before, &edit.after) {
        (_, None) => fs::rename(target, staged).at(path),
        // Fermi takes no lock. A swap shows what was really replaced, so a last-moment write survives.
        (Some(_), Some(_)) if platform::swap(staged, target) => {
            if !is_as_planned(staged) && platform::swap(staged, target) {
                return moved();
            }
            Ok(())
        }
        (None, _) | (Some(Content::File { .. }), Some(Content::File { .. })) => {
            fs::rename(staged, target).at(path)
        }
        (Some(_), Some(_)) => {
            let aside = staged.with_extension("old");
            fs::rename(target, &aside).at(path)?;
            if let Err(cause) = fs::rename(staged, target) {
                return fs::rename(&aside, target).and(Err(cause)).at(path);
            }
            discard(&aside);
            Ok(())
        }
    }
}

/// Replaces one of our own files, readable by its owner alone.
pub fn write_own(path: &Path, bytes: &[u8]) -> Result<()> {
    let staged = path.with_extension(format!("{}{TEMPORARY}", std::process::id()));
    platform::create_private_folder(path.parent().unwrap_or(path)).at(path)?;
    let written =
        platform::create(&staged, Some(platform::OWNER_ONLY)).and_then(|mut file| file.write_all(bytes));
    written.and_then(|()| fs::rename(&staged, path)).inspect_err(|_| discard(&staged)).at(path)
}

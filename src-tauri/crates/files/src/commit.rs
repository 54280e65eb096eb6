//! The only code that writes to Fermi's files.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use base::error::At;
use base::log::OrLog;
use base::{Error, ErrorKind, Result, bail, error, platform};

use crate::step::real_entry;
use crate::{Content, Edit, Move, Step, tree};

/// Marks the name of a file that is still being written.
pub const TEMPORARY: &str = ".fermi-settings-tmp";
/// How long a change waits for another copy of the app to finish its own.
pub const LOCK_PATIENCE: Duration = Duration::from_millis(4500);

/// The error for a file that changed between being read and being written.
pub fn moved(file: &Path) -> Error {
    error!("error.moved", file = file).of_kind(ErrorKind::Moved)
}

/// The right to write, held by one window or CLI at a time.
///
/// The lock file names the temporary files in use, so that the next holder clears away what a
/// killed one left.
pub struct Lock {
    file: File,
    data: PathBuf,
}

impl Lock {
    pub fn acquire(data: &Path, patience: Duration) -> Result<Self> {
        let path = data.join("lock");
        platform::create_private_folder(data).at(data)?;
        match platform::create(&path, Some(platform::OWNER_ONLY)) {
            Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => return Err(cause).at(&path),
            _ => {}
        }
        let (file, began) = (File::options().read(true).write(true).open(&path).at(&path)?, Instant::now());
        while let Err(cause) = file.try_lock() {
            match cause {
                TryLockError::Error(cause) => return Err(cause).at(&path),
                TryLockError::WouldBlock if began.elapsed() >= patience => bail!("error.locked", file = path),
                TryLockError::WouldBlock => std::thread::sleep(Duration::from_millis(2)),
            }
        }
        let mut lock = Self { file, data: data.to_owned() };
        lock.sweep().at(&path)?;
        Ok(lock)
    }

    fn sweep(&mut self) -> io::Result<()> {
        let mut named = Vec::new();
        self.file.rewind()?;
        self.file.read_to_end(&mut named)?;
        for path in String::from_utf8_lossy(&named).lines().filter(|path| path.ends_with(TEMPORARY)) {
            discard(Path::new(path));
        }
        if !named.is_empty() {
            self.file.set_len(0)?;
        }
        self.file.rewind()
    }

    /// Takes all the steps in order, or none. Fails with [`moved`] if a file is not as they expect.
    pub fn commit(&mut self, steps: &[Step]) -> Result<()> {
        let mut outcome = Ok(());
        for (done, step) in steps.iter().enumerate() {
            outcome = self.carry_out(step);
            if outcome.is_err() {
                for step in steps[..done].iter().rev() {
                    self.carry_out(&step.reversed()).or_log();
                }
                break;
            }
        }
        self.sweep().or_log();
        outcome
    }

    fn carry_out(&mut self, step: &Step) -> Result<()> {
        match step {
            Step::Edit(edit) => self.edit(edit),
            Step::Move(entry) => {
                let outcome = self.move_entry(entry);
                let (left, own_folders) = match outcome {
                    Ok(()) => (&entry.from, entry.own_folders[0]),
                    Err(_) => (&entry.to, entry.own_folders[1]),
                };
                remove_empty_folders(left, own_folders);
                outcome
            }
        }
    }

    fn stage(&mut self, target: &Path, is_folder: bool) -> Result<PathBuf> {
        let staged = staging_path(target, is_folder);
        writeln!(self.file, "{}", staged.display()).at(target)?;
        Ok(staged)
    }

    fn move_entry(&mut self, Move { from, to, .. }: &Move) -> Result<()> {
        let (source, target) = (real_entry(from), real_entry(to));
        if source.symlink_metadata().is_err() || target.symlink_metadata().is_ok() {
            return Err(moved(from));
        }
        let parent = target.parent().unwrap_or(&target);
        let is_ours = to.starts_with(&self.data);
        if is_ours { platform::create_private_folder(parent) } else { fs::create_dir_all(parent) }.at(to)?;
        match tree::rename(&source, &target) {
            Err(cause) if cause.kind() == io::ErrorKind::CrossesDevices => {}
            renamed => return renamed.at(from),
        }
        // The copy is whole and in place before the original goes.
        let (copy, original) = (self.stage(&target, true)?, self.stage(&source, true)?);
        let set_aside = |entry: &Path, staged: &Path| {
            fs::create_dir_all(staged.parent().unwrap_or(staged)).and_then(|()| tree::rename(entry, staged))
        };
        let copied = platform::create_private_folder(copy.parent().unwrap_or(&copy))
            .and_then(|()| tree::copy(&source, &copy))
            .and_then(|()| tree::rename(&copy, &target));
        let outcome = copied.at(to).and_then(|()| {
            set_aside(&source, &original).inspect_err(|_| _ = set_aside(&target, &copy).or_log()).at(from)
        });
        discard(&copy);
        discard(&original);
        outcome
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        let target = edit.real_path();
        let is_folder = [&edit.before, &edit.after]
            .iter()
            .any(|side| matches!(side, Some(Content::Folder(_) | Content::Link(_))));
        let staged = self.stage(&target, is_folder)?;
        let is_secret = [&edit.before, &edit.after]
            .into_iter()
            .flatten()
            .any(|side| side.mode() == Some(platform::OWNER_ONLY));
        let _cleanup = is_secret.then(|| platform::RemoveIfKilled::of(&staged));
        let outcome = replace(edit, &target, &staged);
        discard(&staged);
        if edit.after.is_none() == outcome.is_ok() {
            remove_empty_folders(&edit.path, edit.own_folders);
        }
        outcome
    }
}

/// Up to `count` of the folders around `path`, innermost first. One that holds something else stays.
fn remove_empty_folders(path: &Path, count: usize) {
    for folder in path.ancestors().skip(1).take(count) {
        if fs::remove_dir(folder).is_err() && folder.exists() {
            break;
        }
    }
}

/// Beside the target, so that moving it into place is one step. Fermi would load a folder that
/// stood right there, but never looks into `.staging`.
fn staging_path(target: &Path, is_folder: bool) -> PathBuf {
    let name = format!(".{}{TEMPORARY}", std::process::id());
    if is_folder { target.with_file_name(".staging").join(name) } else { target.with_file_name(name) }
}

fn discard(staged: &Path) {
    tree::remove(staged).at(staged).or_log();
    let is_staging = staged.parent().is_some_and(|parent| parent.ends_with(".staging"));
    remove_empty_folders(staged, usize::from(is_staging));
}

fn replace(edit: &Edit, target: &Path, staged: &Path) -> Result<()> {
    let path = &edit.path;
    let is_as_planned = |place: &Path| Content::read(place).is_ok_and(|found| found == edit.before);

    discard(staged);
    fs::create_dir_all(staged.parent().unwrap_or(staged)).at(path)?;
    if let Some(after) = &edit.after {
        after.create(staged).at(path)?;
    }
    if !is_as_planned(target) {
        return Err(moved(path));
    }
    // Whoever holds the file open may be writing to it, so each attempt looks again.
    let rename = |from: &Path, to: &Path| {
        let attempt = || is_as_planned(target).then(|| fs::rename(from, to)).transpose();
        platform::when_free(target, attempt).at(path)?.ok_or_else(|| moved(path))
    };
    match (&edit.before, &edit.after) {
        (_, None) => rename(target, staged),
        (Some(before @ Content::File { .. }), Some(after @ Content::File { .. }))
            if !platform::can_take_place_of(staged, target) =>
        {
            overwrite(target, after).inspect_err(|_| _ = overwrite(target, before).or_log()).at(path)
        }
        // Fermi takes no lock. A swap shows what was really replaced, so a last-moment write survives.
        (Some(_), Some(_)) if platform::swap(staged, target) => {
            if !is_as_planned(staged) && platform::swap(staged, target) {
                return Err(moved(path));
            }
            Ok(())
        }
        _ => rename(staged, target),
    }
}

/// For a file with another name or another owner, which a new file in its place would not have.
fn overwrite(target: &Path, content: &Content) -> io::Result<()> {
    let (mut file, bytes) = (File::options().write(true).open(target)?, content.bytes().unwrap_or_default());
    if content.mode() != Some(platform::mode(&file.metadata()?)) {
        platform::set_mode(&file, content.mode())?;
    }
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Replaces one of our own files, readable by its owner alone.
pub fn write_own(path: &Path, bytes: &[u8]) -> Result<()> {
    let staged = path.with_extension(format!("{:x}{TEMPORARY}", fastrand::u64(..)));
    platform::create_private_folder(path.parent().unwrap_or(path)).at(path)?;
    let written =
        platform::create(&staged, Some(platform::OWNER_ONLY)).and_then(|mut file| file.write_all(bytes));
    written.and_then(|()| platform::rename(&staged, path)).inspect_err(|_| discard(&staged)).at(path)
}

//! Putting a program's new files in the place of its old ones, while it may be running. Whatever only the old
//! folder has is kept.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use base::platform;

use crate::tree;

fn names(folder: &Path) -> io::Result<Vec<OsString>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
}

/// None if nothing is there. A link to a folder is not one.
fn is_folder(path: &Path) -> Option<bool> {
    Some(path.symlink_metadata().ok()?.is_dir())
}

/// Moves `new` to `old`, in one step where the system can, and otherwise [`file_by_file`]. What was replaced is left
/// in `new` or in `spare`, an empty folder on the same disk.
pub fn replace(new: &Path, old: &Path, spare: &Path, program: &str) -> io::Result<()> {
    if is_folder(old).is_none() {
        return platform::rename(new, old);
    }
    let can_swap = !new.starts_with(old) && platform::swap(new, spare);
    if !can_swap {
        return file_by_file(new, old, spare, program);
    }
    // The trial swap has left the new files in `spare`.
    carry_over(old, spare)?;
    if platform::swap(spare, old) { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Gives `new` all that only `old` has, leaving `old` as it is.
fn carry_over(old: &Path, new: &Path) -> io::Result<()> {
    for name in names(old)? {
        let (from, to) = (old.join(&name), new.join(&name));
        match (is_folder(&from) == Some(true), is_folder(&to)) {
            (true, Some(true)) => carry_over(&from, &to)?,
            (true, Some(false)) => return Err(io::ErrorKind::IsADirectory.into()),
            (true, None) => fs::create_dir(&to).and_then(|()| carry_over(&from, &to))?,
            (false, None) => fs::hard_link(&from, &to).or_else(|_| tree::copy(&from, &to))?,
            (false, Some(_)) => {}
        }
    }
    fs::set_permissions(new, old.metadata()?.permissions())
}

/// Moves each old file aside to `spare` and the new one in, `program` last, and all of them back on failure.
/// Windows lets a running program's files be renamed, but neither overwritten nor their folder moved.
pub fn file_by_file(new: &Path, old: &Path, spare: &Path, program: &str) -> io::Result<()> {
    let mut moves = Vec::new();
    plan(new, old, spare, program, &mut moves)?;
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(cause) = platform::rename(from, to) {
            for (from, to) in moves[..done].iter().rev() {
                // One that cannot go back is no reason to leave the rest.
                platform::rename(to, from).ok();
            }
            return Err(cause);
        }
    }
    Ok(())
}

fn plan(
    new: &Path,
    old: &Path,
    spare: &Path,
    last: &str,
    moves: &mut Vec<(PathBuf, PathBuf)>,
) -> io::Result<()> {
    let mut names = names(new)?;
    names.sort_by_key(|name| name == last);
    for name in names {
        let (from, to) = (new.join(&name), old.join(&name));
        match (is_folder(&from) == Some(true), is_folder(&to)) {
            (true, Some(true)) => plan(&from, &to, spare, last, moves)?,
            (false, Some(true)) => return Err(io::ErrorKind::IsADirectory.into()),
            (_, Some(false)) => {
                let aside = spare.join(moves.len().to_string());
                moves.extend([(to.clone(), aside), (from, to)]);
            }
            (_, None) => moves.push((from, to)),
        }
    }
    Ok(())
}

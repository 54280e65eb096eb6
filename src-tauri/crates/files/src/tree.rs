//! Moving and removing folders as they really are: with pipes, odd names and read-only parts.

use std::path::Path;
use std::{fs, io};

use base::platform;

/// Renames an entry. A folder that cannot be written to may not change its parent, so it is opened up meanwhile.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let metadata = from.symlink_metadata()?;
    match platform::rename(from, to) {
        Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied && metadata.is_dir() => {
            platform::open_to_owner(from).map_err(|_| cause)?;
            let renamed = fs::rename(from, to);
            fs::set_permissions(if renamed.is_ok() { to } else { from }, metadata.permissions()).and(renamed)
        }
        renamed => renamed,
    }
}

/// For a move to another disk. Links stay links, and modes and times are kept.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let metadata = from.symlink_metadata()?;
    if metadata.is_symlink() {
        return platform::link(&fs::read_link(from)?, to);
    }
    if metadata.is_dir() {
        platform::create_private_folder(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))?;
        }
    } else if metadata.is_file() {
        let mut copied = platform::create(to, Some(platform::OWNER_ONLY))?;
        io::copy(&mut fs::File::open(from)?, &mut copied)?;
        copied.set_modified(metadata.modified()?)?;
        copied.sync_all()?;
    } else if !platform::copy_pipe(&metadata, to)? {
        // A socket means nothing without the program that made it.
        return Ok(());
    }
    fs::set_permissions(to, metadata.permissions())
}

/// Removes whatever stands at `path`, following no link.
pub fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Err(_) => Ok(()),
        Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path).or_else(|_| {
            open_up(path)?;
            fs::remove_dir_all(path)
        }),
        // Windows removes a link to a folder as it does a folder.
        Ok(metadata) if metadata.is_symlink() => fs::remove_file(path).or_else(|_| fs::remove_dir(path)),
        Ok(_) => fs::remove_file(path),
    }
}

fn open_up(folder: &Path) -> io::Result<()> {
    platform::open_to_owner(folder)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            open_up(&entry.path())?;
        }
    }
    Ok(())
}

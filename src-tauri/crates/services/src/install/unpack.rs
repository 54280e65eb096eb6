//! Unpacking a `.tar.gz` that is not trusted.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use base::error::At;
use base::{Error, Result, bail, error, platform};
use files::MEGABYTE;
use files::content::real_path;
use flate2::read::GzDecoder;
use tar::{Archive, EntryType};

const UNPACKED_LIMIT: u64 = 1024 * MEGABYTE;
const MOST_ENTRIES: usize = 10_000;
/// For what lies between two files. The library holds long names in memory, whatever their length.
const HEADER_LIMIT: u64 = MEGABYTE;

/// Fails once it has given `left` bytes.
struct Rationed<'a, R> {
    inner: R,
    left: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.left.set(self.left.get().checked_sub(length as u64).ok_or(io::ErrorKind::FileTooLarge)?);
        Ok(length)
    }
}

fn damaged(_: io::Error) -> Error {
    error!("install.damaged")
}

fn escapes(name: &Path) -> Error {
    error!("install.escapes", name = name)
}

/// `path` as seen from `start`, by its spelling alone. None if it ever leaves the top folder.
fn inside(start: &Path, path: &Path) -> Option<PathBuf> {
    let mut reached = start.to_owned();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            // On Windows, these would name another folder, a drive or a stream.
            Component::Normal(name) if !name.to_str()?.contains(['\\', ':']) => reached.push(name),
            Component::ParentDir if reached.pop() => {}
            _ => return None,
        }
    }
    Some(reached)
}

/// Fills the empty folder `root`, whose path has no link in it. Errors of the disk name `shown`.
pub(super) async fn unpack(file: &File, root: &Path, shown: &Path) -> Result<()> {
    let left = Cell::new(HEADER_LIMIT);
    let mut archive = Archive::new(Rationed { inner: GzDecoder::new(file), left: &left });
    let (mut unpacked, mut links) = (0_u64, Vec::new());
    for (index, entry) in archive.entries().map_err(damaged)?.enumerate() {
        let mut entry = entry.map_err(damaged)?;
        unpacked = unpacked.saturating_add(entry.size());
        if unpacked > UNPACKED_LIMIT || index >= MOST_ENTRIES {
            bail!("install.too_large", megabytes = UNPACKED_LIMIT / MEGABYTE, count = MOST_ENTRIES);
        }
        left.set(entry.size() + HEADER_LIMIT);
        let spelled = entry.path().map_err(damaged)?.into_owned();
        let name = inside("".as_ref(), &spelled).ok_or_else(|| escapes(&spelled))?;
        let (path, folder) = (root.join(&name), name.parent().unwrap_or(&name));
        let target = entry.link_name().map_err(damaged)?.unwrap_or_default().into_owned();
        fs::create_dir_all(root.join(folder)).at(shown)?;
        match entry.header().entry_type() {
            EntryType::XGlobalHeader => {}
            EntryType::Directory => fs::create_dir_all(&path).at(shown)?,
            _ if path.exists() => bail!("install.damaged"),
            EntryType::Regular => {
                let mode = entry.header().mode().map_err(damaged)?;
                let copy = platform::create(&path, Some(if mode & 0o111 == 0 { 0o644 } else { 0o755 }));
                let size = entry.size();
                fill(copy.at(shown)?, &mut entry, size, shown).await?;
            }
            EntryType::Link => {
                let original = inside("".as_ref(), &target).ok_or_else(|| escapes(&name))?;
                fs::hard_link(root.join(original), &path).map_err(damaged)?;
            }
            EntryType::Symlink if inside(folder, &target).is_some() => links.push((name, target)),
            EntryType::Symlink => return Err(escapes(&name)),
            _ => bail!("install.odd_entry", name = name),
        }
        left.set(HEADER_LIMIT);
    }
    // The archive's own checksum comes at its very end.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map_err(damaged)?;
    make_links(root, &links)
}

async fn fill(mut file: File, entry: &mut impl Read, mut size: u64, shown: &Path) -> Result<()> {
    let mut buffer = vec![0; size.min(MEGABYTE) as usize];
    while size > 0 {
        let piece = &mut buffer[..size.min(MEGABYTE) as usize];
        entry.read_exact(piece).map_err(damaged)?;
        file.write_all(piece).at(shown)?;
        size -= piece.len() as u64;
        // Lets the job be stopped.
        tokio::task::yield_now().await;
    }
    file.sync_all().at(shown)
}

/// Links come last, when every folder is made, so that nothing is written through one.
fn make_links(root: &Path, links: &[(PathBuf, PathBuf)]) -> Result<()> {
    for (name, target) in links {
        platform::link(target, &root.join(name)).map_err(damaged)?;
    }
    // Links that each look harmless can lead out together.
    let stays = |name: &Path| root.join(name).exists() && real_path(&root.join(name)).starts_with(root);
    links.iter().find(|(name, _)| !stays(name)).map_or(Ok(()), |(name, _)| Err(escapes(name)))
}

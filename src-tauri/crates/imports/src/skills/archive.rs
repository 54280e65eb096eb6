//! Skills in a zip. Its size and its paths are judged before anything is unpacked.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use base::error::At;
use base::{Result, bail, error};
use fermi::skills::file::FILE_NAME;
use fermi::skills::search::is_searched;
use files::Content;
use files::content::Allowance;
use zip::ZipArchive;

use super::SkillOffer;

/// Where an archive came from.
pub struct Source {
    /// What to call it in messages.
    pub shown: PathBuf,
    /// The name of a skill that is the whole archive.
    pub name: String,
    /// For a repository, the part of it that is wanted. Links elsewhere in one are common, and harmless.
    pub subfolder: Option<PathBuf>,
}

impl Source {
    pub fn picked(path: &Path) -> Self {
        Self {
            shown: path.to_owned(),
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            subfolder: None,
        }
    }
}

/// The number of entries that the archive's last record declares. Opening it would load them all.
fn declared_entries(file: &mut File) -> std::io::Result<usize> {
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(66_000)))?;
    file.read_to_end(&mut tail)?;
    let record = tail.windows(22).rfind(|record| record.starts_with(b"PK\x05\x06"));
    Ok(record.map_or(0, |record| u16::from_le_bytes([record[10], record[11]]).into()))
}

/// The skills in an archive, read into memory within the limits.
pub fn offers(path: &Path, source: &Source) -> Result<Vec<SkillOffer>> {
    let damaged = || error!("error.bad_archive", file = source.shown);
    if !path.is_file() {
        bail!("error.not_a_file", file = source.shown);
    }
    let mut file = File::open(path).at(path)?;
    let mut allowance = Allowance::default();
    if declared_entries(&mut file).at(path)? > allowance.entries {
        bail!("error.too_many_entries", file = source.shown, count = allowance.entries);
    }
    let mut archive = ZipArchive::new(file).map_err(|_| damaged())?;

    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|_| damaged())?;
        allowance.spend(&source.shown, entry.size())?;
        let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        if name.starts_with('/') || name.contains([':', '\0']) || name.split('/').any(|part| part == "..") {
            bail!("error.archive_escapes", name = name);
        }
        if entry.is_symlink() && source.subfolder.is_none() {
            bail!("error.archive_link", name = name);
        }
        if !name.ends_with('/') {
            files.push((index, name.split('/').filter(|part| *part != ".").collect::<PathBuf>()));
        }
    }

    // GitHub puts everything in one top folder, named after the repository and the branch.
    let within = |path: &Path| {
        source
            .subfolder
            .as_ref()
            .is_none_or(|wanted| path.iter().skip(1).collect::<PathBuf>().starts_with(wanted))
    };
    let manifests =
        files.iter().filter(|(_, path)| path.ends_with(FILE_NAME) && is_searched(path) && within(path));
    let mut skills: BTreeMap<&Path, Content> =
        manifests.filter_map(|(_, path)| Some((path.parent()?, Content::Folder(BTreeMap::new())))).collect();
    for (index, path) in &files {
        let owners: Vec<&Path> =
            path.ancestors().skip(1).filter(|folder| skills.contains_key(folder)).collect();
        if owners.is_empty() || path.starts_with("__MACOSX") {
            continue;
        }
        let content = unpack(&mut archive, *index).ok_or_else(damaged)?;
        for owner in owners {
            if let (Some(skill), Ok(inner)) = (skills.get_mut(owner), path.strip_prefix(owner)) {
                skill.put(inner, Some(content.clone()));
            }
        }
    }
    let offer = |(folder, content): (&Path, Content)| {
        let is_whole = folder.iter().count() <= usize::from(source.subfolder.is_some());
        let own = folder.file_name().unwrap_or_default().to_string_lossy();
        let own = ["-main", "-master"].iter().find_map(|branch| own.strip_suffix(branch)).unwrap_or(&own);
        let shown: PathBuf =
            source.shown.iter().chain(folder.iter().skip(usize::from(source.subfolder.is_some()))).collect();
        SkillOffer::new(&shown, if is_whole { &source.name } else { own }, Ok(content))
    };
    Ok(skills.into_iter().map(offer).collect())
}

fn unpack(archive: &mut ZipArchive<File>, index: usize) -> Option<Content> {
    let entry = archive.by_index(index).ok()?;
    let (size, is_link) = (entry.size(), entry.is_symlink());
    let mode = entry.unix_mode().filter(|mode| mode & 0o111 != 0).map(|_| 0o755);
    let mut bytes = Vec::new();
    // An entry that holds more than it declared was not counted against the limit.
    entry.take(size + 1).read_to_end(&mut bytes).ok().filter(|&length| length as u64 == size)?;
    Some(if is_link {
        Content::Link(String::from_utf8_lossy(&bytes).into_owned().into())
    } else {
        Content::File { bytes: bytes.into(), mode }
    })
}

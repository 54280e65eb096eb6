//! Skills in a zip. Each is judged by its own size and paths before it is unpacked; the rest is never read.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use base::error::At;
use base::{Error, ErrorKind, Result, Text, bail, error, text};
use fermi::skills::file::FILE_NAME;
use fermi::skills::search::is_searched;
use files::Content;
use files::content::Allowance;
use zip::ZipArchive;

use super::names::{self, Spelling};
use super::tree::{Leaf, Tree};
use super::{SkillOffer, link_notes};

/// Of a whole archive, and of all its skills together.
const MOST_ENTRIES: usize = 65_000;
const LONGEST_PATH: u64 = 1024;

/// Where an archive came from.
pub struct Source {
    /// What to call it in messages.
    pub shown: PathBuf,
    /// The name of a skill that is the whole archive.
    pub name: String,
    /// For a repository, the part of it that is wanted.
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
    let mut archive = Archive::open(path, &source.shown)?;
    // GitHub puts everything in one top folder, named after the repository and the branch.
    let top = usize::from(source.subfolder.is_some());
    let is_wanted = |path: &&PathBuf| {
        let within = |wanted: &PathBuf| path.iter().skip(top).collect::<PathBuf>().starts_with(wanted);
        path.ends_with(FILE_NAME) && is_searched(path) && source.subfolder.as_ref().is_none_or(within)
    };
    let manifests = archive.tree.0.keys().filter(is_wanted);
    let mut folders: Vec<PathBuf> = manifests.filter_map(|path| Some(path.parent()?.to_owned())).collect();
    folders.sort();
    if folders.is_empty() && top == 0 {
        // With no skill to count, it is the archive itself that is too large.
        let mut allowance = Allowance::default();
        archive.tree.0.values().try_for_each(|leaf| allowance.spend(&source.shown, leaf.size()))?;
    }

    let mut offers = Vec::new();
    for folder in &folders {
        let own = folder.file_name().unwrap_or_default().to_string_lossy();
        let own = ["-main", "-master"].iter().find_map(|branch| own.strip_suffix(branch)).unwrap_or(&own);
        let name = if folder.iter().count() <= top { &source.name } else { own };
        let shown: PathBuf = source.shown.iter().chain(folder.iter().skip(top)).collect();
        offers.push(match archive.skill(folder, &shown) {
            Ok((content, notes)) => SkillOffer::noted(&shown, name, Ok(content), notes),
            Err(error) if folders.len() == 1 || error.kind == ErrorKind::Damaged => return Err(error),
            Err(error) => SkillOffer::new(&shown, name, Err(error)),
        });
    }
    Ok(offers)
}

fn damaged(shown: &Path) -> Error {
    error!("error.bad_archive", file = shown).of_kind(ErrorKind::Damaged)
}

struct Archive<'a> {
    zip: ZipArchive<File>,
    shown: &'a Path,
    /// Each file is known by its number in `zip`.
    tree: Tree<usize>,
    /// Why an entry cannot be part of a skill.
    faults: HashMap<usize, Error>,
    /// Of each entry's name.
    spellings: Vec<Spelling>,
    /// A file that several skills have is held once.
    unpacked: HashMap<usize, Content>,
    left: Allowance,
}

impl<'a> Archive<'a> {
    fn open(path: &Path, shown: &'a Path) -> Result<Self> {
        if !path.is_file() {
            bail!("error.not_a_file", file = shown);
        }
        let mut file = File::open(path).at(path)?;
        let too_many = || error!("error.too_many_entries", file = shown, count = MOST_ENTRIES);
        if declared_entries(&mut file).at(path)? > MOST_ENTRIES {
            return Err(too_many());
        }
        let mut zip = ZipArchive::new(file).map_err(|_| damaged(shown))?;
        if zip.len() > MOST_ENTRIES {
            return Err(too_many());
        }
        let (mut leaves, mut faults, mut spellings) = (BTreeMap::new(), HashMap::new(), Vec::new());
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(|_| damaged(shown))?;
            let ((name, spelling), size, is_link) = (names::of(&entry), entry.size(), entry.is_symlink());
            drop(entry);
            spellings.push(spelling);
            let is_on_drive = name.as_bytes().get(1) == Some(&b':');
            if name.starts_with('/') || is_on_drive || name.split('/').any(|part| part == "..") {
                bail!("error.archive_escapes", name = name);
            }
            let path: PathBuf = name.split('/').filter(|part| *part != ".").collect();
            if name.ends_with('/') || path.starts_with("__MACOSX") || path.file_name().is_none() {
                continue;
            }
            let fault = match spelling {
                Spelling::Unknown => Some(error!("skills.name_unreadable", name = name)),
                _ if name.contains([':', '\0']) => Some(error!("error.archive_escapes", name = name)),
                _ if name.len() as u64 > LONGEST_PATH => Some(error!("error.bad_name", name = name)),
                _ if leaves.contains_key(&path) => Some(error!("skills.name_twice", name = name)),
                _ if is_link && size > LONGEST_PATH => Some(error!("error.archive_link", name = name)),
                _ => None,
            };
            let leaf = if is_link && fault.is_none() {
                let target = unpack(&mut zip, index).ok_or_else(|| damaged(shown))?;
                Leaf::Link(String::from_utf8_lossy(target.bytes().unwrap_or_default()).into_owned().into())
            } else {
                Leaf::File { file: index, size }
            };
            faults.extend(fault.map(|fault| (index, fault)));
            leaves.insert(path, leaf);
        }
        let left = Allowance { entries: MOST_ENTRIES, ..Allowance::default() };
        Ok(Self { zip, shown, tree: Tree(leaves), faults, spellings, unpacked: HashMap::new(), left })
    }

    /// The files of the skill in `folder`, and how they differ from the archive's.
    fn skill(&mut self, folder: &Path, shown: &Path) -> Result<(Content, Vec<Text>)> {
        let no_room = || error!("skills.no_room", file = self.shown);
        if self.left.entries == 0 {
            return Err(no_room());
        }
        let flat = self.tree.flat(folder, shown);
        // One past its limit costs as much to find out about as one at it.
        let walked = flat.as_ref().map_or(Allowance::default().entries, |flat| flat.entries());
        self.left.entries = self.left.entries.saturating_sub(walked);
        let flat = flat?;
        let mut notes = link_notes(&flat)?;
        if let Some(fault) = flat.files.iter().find_map(|(_, index)| self.faults.get(index)) {
            return Err(fault.clone());
        }
        if let Some((path, _)) =
            flat.files.iter().find(|(_, index)| self.spellings[*index] == Spelling::Chinese)
        {
            notes.push(text!("skills.names_chinese", name = path));
        }
        let mut content = Content::Folder(BTreeMap::new());
        for (path, index) in &flat.files {
            if !self.unpacked.contains_key(index) {
                let size = self.zip.by_index_raw(*index).map_err(|_| damaged(self.shown))?.size();
                self.left.bytes = self.left.bytes.checked_sub(size).ok_or_else(no_room)?;
                let file = unpack(&mut self.zip, *index).ok_or_else(|| damaged(self.shown))?;
                self.unpacked.insert(*index, file);
            }
            content.put(path, self.unpacked.get(index).cloned());
            // A file stands where its folder should.
            if content.get(path).is_none() {
                bail!("skills.name_twice", name = path);
            }
        }
        Ok((content, notes))
    }
}

fn unpack(zip: &mut ZipArchive<File>, index: usize) -> Option<Content> {
    let entry = zip.by_index(index).ok()?;
    let size = entry.size();
    let mode = entry.unix_mode().filter(|mode| mode & 0o111 != 0).map(|_| 0o755);
    let mut bytes = Vec::new();
    // An entry that holds more than it declared was not counted against the limit.
    entry.take(size + 1).read_to_end(&mut bytes).ok().filter(|&length| length as u64 == size)?;
    Some(Content::File { bytes: bytes.into(), mode })
}

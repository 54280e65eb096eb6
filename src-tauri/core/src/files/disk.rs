//! A view of the file system that remembers what it saw, and can pretend that edits were made.

use std::any::Any;
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;

use super::content::real_path;
use super::jsonc::JsonFile;
use super::{Content, Edit, TEXT_LIMIT, read_limited, utf8};
use crate::error::At;
use crate::{Result, platform};

/// Some file systems keep times this coarsely, so a newer file can change and keep its stamp.
const CLOCK_STEP: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Missing,
    /// A link whose target is gone.
    Dangling,
    File,
    Folder,
    Other,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Stamp {
    kind: Kind,
    is_link: bool,
    mode: Option<u32>,
    length: u64,
    modified: Option<SystemTime>,
    identity: (u64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Self {
        let Ok(own) = fs::symlink_metadata(path) else { return Self::default() };
        let is_link = own.is_symlink();
        let Ok(metadata) = (if is_link { fs::metadata(path) } else { Ok(own) }) else {
            return Self { kind: Kind::Dangling, is_link, ..Self::default() };
        };
        let kind = match metadata.file_type() {
            kind if kind.is_file() => Kind::File,
            kind if kind.is_dir() => Kind::Folder,
            _ => Kind::Other,
        };
        let (mode, identity) = (Some(platform::mode(&metadata)), platform::identity(&metadata));
        Self { kind, is_link, mode, length: metadata.len(), modified: metadata.modified().ok(), identity }
    }

    fn is_recent(&self) -> bool {
        self.modified.and_then(|time| time.elapsed().ok()).is_some_and(|age| age < CLOCK_STEP)
    }
}

#[derive(Default)]
struct Node {
    stamp: Stamp,
    recent: AtomicBool,
    bytes: OnceLock<Result<Arc<[u8]>>>,
    children: OnceLock<Result<Arc<[String]>>>,
    parsed: Mutex<Option<Arc<dyn Any + Send + Sync>>>,
}

impl Node {
    fn stamped(stamp: Stamp) -> Self {
        Self { stamp, recent: stamp.is_recent().into(), ..Self::default() }
    }

    fn of_kind(kind: Kind, mode: Option<u32>) -> Self {
        Self::stamped(Stamp { kind, mode, ..Stamp::default() })
    }

    fn is_current(&self, path: &Path, now: Stamp) -> bool {
        if now.kind == Kind::Folder && self.children.get().is_none() && !now.is_link {
            return self.stamp.kind == Kind::Folder && !self.stamp.is_link;
        }
        if now != self.stamp {
            return false;
        }
        let trusted = !self.recent.load(Ordering::Relaxed);
        let still_recent = now.is_recent();
        let same = trusted
            || (self.bytes.get().is_none_or(|bytes| *bytes == read_file(path))
                && self.children.get().is_none_or(|children| *children == read_folder(path)));
        self.recent.fetch_and(still_recent || !same, Ordering::Relaxed);
        same
    }
}

fn read_file(path: &Path) -> Result<Arc<[u8]>> {
    read_limited(path, TEXT_LIMIT).map(Arc::from)
}

fn read_folder(path: &Path) -> Result<Arc<[String]>> {
    let entries = fs::read_dir(path).at(path)?.flatten();
    let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort_unstable();
    Ok(names.into())
}

#[derive(Default)]
pub struct Disk {
    nodes: Mutex<HashMap<OsString, Arc<Node>>>,
    pretends: Option<(Arc<Disk>, Vec<Edit>)>,
}

impl Disk {
    /// This view as it would be after `edits`.
    pub fn with(self: &Arc<Self>, edits: &[Edit]) -> Arc<Self> {
        Arc::new(Self { nodes: Mutex::default(), pretends: Some((self.clone(), edits.to_vec())) })
    }

    /// A view of the disk as it is now, or `None` if nothing that was looked at has changed.
    pub fn refreshed(&self) -> Option<Self> {
        let nodes = self.nodes.lock();
        let changed = |(path, node): (&OsString, &Arc<Node>)| {
            let now = Stamp::of(path.as_ref());
            (!node.is_current(path.as_ref(), now)).then(|| (path.clone(), Arc::new(Node::stamped(now))))
        };
        let changed: Vec<_> = nodes.iter().filter_map(changed).collect();
        (!changed.is_empty()).then(|| {
            let mut nodes = nodes.clone();
            nodes.extend(changed);
            Self { nodes: Mutex::new(nodes), pretends: None }
        })
    }

    fn node(&self, path: &Path) -> Arc<Node> {
        if let Some(node) = self.nodes.lock().get(path.as_os_str()) {
            return node.clone();
        }
        let node = match &self.pretends {
            None => Arc::new(Node::stamped(Stamp::of(path))),
            Some((real, edits)) => match real.edited_node(path, edits) {
                Some(node) => node,
                None => return real.node(path),
            },
        };
        self.nodes.lock().entry(path.into()).or_insert(node).clone()
    }

    fn edited_node(&self, path: &Path, edits: &[Edit]) -> Option<Arc<Node>> {
        if let Some((edit, inner)) = edits.iter().find_map(|edit| Some((edit, inside(path, &edit.path)?))) {
            let node = match &edit.after {
                Some(Content::Link(target)) => {
                    let target = edit.path.parent()?.join(target);
                    let is_link_itself = inner == Path::new("");
                    let node = self.node(&if is_link_itself { target } else { target.join(inner) });
                    if !is_link_itself || node.stamp.kind != Kind::Missing {
                        return Some(node);
                    }
                    Node::of_kind(Kind::Dangling, None)
                }
                after => match after.as_ref().and_then(|after| after.get(inner)) {
                    Some(Content::File { bytes, mode }) => {
                        Node { bytes: Ok(bytes.clone()).into(), ..Node::of_kind(Kind::File, *mode) }
                    }
                    Some(Content::Folder(children)) => folder_node(children.keys().cloned()),
                    Some(Content::Link(_)) | None => Node::default(),
                },
            };
            return Some(Arc::new(node));
        }
        let within: Vec<_> =
            edits.iter().filter_map(|edit| Some((edit, inside(&edit.path, path)?))).collect();
        if within.is_empty() {
            return None;
        }
        let mut names: BTreeSet<String> = self.list(path).unwrap_or_default().iter().cloned().collect();
        for (edit, inner) in within {
            let name = inner.iter().next()?.to_string_lossy().into_owned();
            if edit.after.is_some() {
                names.insert(name);
            } else if inner.iter().count() == 1 {
                names.remove(&name);
            }
        }
        Some(Arc::new(folder_node(names.into_iter())))
    }

    pub fn kind(&self, path: &Path) -> Kind {
        self.node(path).stamp.kind
    }

    pub fn exists(&self, path: &Path) -> bool {
        !matches!(self.kind(path), Kind::Missing | Kind::Dangling)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Kind::Folder
    }

    pub fn mode(&self, path: &Path) -> Option<u32> {
        self.node(path).stamp.mode
    }

    /// The sorted names in a folder; none if it is not one.
    pub fn list(&self, path: &Path) -> Result<Arc<[String]>> {
        let node = self.node(path);
        if node.stamp.kind != Kind::Folder {
            return Ok(Arc::default());
        }
        node.children.get_or_init(|| read_folder(path)).clone()
    }

    pub fn bytes(&self, path: &Path) -> Result<Option<Arc<[u8]>>> {
        bytes_of(&self.node(path), path)
    }

    pub fn text(&self, path: &Path) -> Result<Option<String>> {
        self.bytes(path)?.map(|bytes| utf8(path, &bytes).map(str::to_owned)).transpose()
    }

    /// Parses a file once for as long as it stays the same. Like Fermi, reads bad UTF-8 as U+FFFD.
    pub fn parsed<T: Any + Send + Sync>(
        &self,
        path: &Path,
        parse: impl FnOnce(&str) -> T,
    ) -> Result<Option<Arc<T>>> {
        let node = self.node(path);
        if let Some(parsed) = node.parsed.lock().clone().and_then(|parsed| parsed.downcast().ok()) {
            return Ok(Some(parsed));
        }
        let Some(bytes) = bytes_of(&node, path)? else { return Ok(None) };
        let parsed = Arc::new(parse(&String::from_utf8_lossy(&bytes)));
        *node.parsed.lock() = Some(parsed.clone());
        Ok(Some(parsed))
    }

    /// Never fails: a file that is missing or cannot be read is empty, as it is to Fermi.
    pub fn json(&self, path: &Path) -> Arc<JsonFile> {
        let parsed = self.parsed(path, |text| JsonFile::parse(path, text));
        parsed.ok().flatten().unwrap_or_else(|| Arc::new(JsonFile::parse(path, "")))
    }

    /// The first path that was looked at and passes `test`.
    pub fn find(&self, test: impl Fn(&Path) -> bool) -> Option<PathBuf> {
        self.nodes.lock().keys().map(Path::new).find(|path| test(path)).map(Path::to_owned)
    }

    /// How many paths have been looked at.
    pub fn extent(&self) -> usize {
        self.nodes.lock().len()
    }

    /// The folders in which a change could alter this view.
    pub fn folders_to_watch(&self) -> BTreeSet<PathBuf> {
        let mut folders = BTreeSet::new();
        let nodes = self.nodes.lock().clone();
        for (path, node) in &nodes {
            let path = Path::new(path);
            folders.extend(path.parent().map(Path::to_owned));
            if node.stamp.is_link {
                folders.extend(real_path(path).parent().map(Path::to_owned));
            }
            if node.children.get().is_some() {
                folders.insert(path.to_owned());
            }
        }
        let existing =
            |folder: &PathBuf| folder.ancestors().find(|folder| folder.is_dir()).map(Path::to_owned);
        folders.iter().filter_map(existing).collect()
    }
}

fn bytes_of(node: &Node, path: &Path) -> Result<Option<Arc<[u8]>>> {
    match node.stamp.kind {
        Kind::Missing | Kind::Dangling => Ok(None),
        _ => node.bytes.get_or_init(|| read_file(path)).clone().map(Some),
    }
}

fn folder_node(names: impl Iterator<Item = String>) -> Node {
    Node { children: Ok(names.collect()).into(), ..Node::of_kind(Kind::Folder, None) }
}

/// `strip_prefix`, after a byte comparison that turns most paths away far sooner.
fn inside<'a>(path: &'a Path, folder: &Path) -> Option<&'a Path> {
    let may_be = path.as_os_str().as_encoded_bytes().starts_with(folder.as_os_str().as_encoded_bytes());
    may_be.then(|| path.strip_prefix(folder).ok())?
}

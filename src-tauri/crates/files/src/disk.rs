//! A view of the file system that remembers what it saw, and can pretend that edits were made.

use std::any::Any;
use std::collections::{BTreeSet, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use base::{ErrorKind, Result, error};
use foldhash::HashMap;
use parking_lot::Mutex;

use crate::content::real_path;
use crate::jsonc::JsonFile;
use crate::node::{Node, Stamp};
use crate::overlay::{Cover, Overlay, Shadow};
use crate::{Kind, MEGABYTE, Step, TEXT_LIMIT, parallel, utf8};

/// All the files of one view together. Links can make one large file appear any number of times.
const TOTAL_LIMIT: u64 = 128 * MEGABYTE;
/// Small files are still read past that limit, so that the user's own settings always are.
const SMALL: u64 = 64 * 1024;
const MOST_LINKS: usize = 40;

/// One answer that a view gave. A node never changes what it says, so the same node means the same answers.
pub(crate) enum Look {
    Node(Arc<OsStr>, Arc<Node>),
    /// Pretended steps change a folder's names and leave its node alone.
    Names(PathBuf, Option<Arc<[String]>>),
}

/// A view of the file system that remembers what it read, and can pretend that steps were taken.
#[derive(Default)]
pub struct Disk {
    nodes: Mutex<HashMap<Arc<OsStr>, Arc<Node>>>,
    pretends: Option<(Arc<Disk>, Overlay)>,
    /// The view that this one only passes questions on to, and what it answered.
    noting: Option<(Arc<Disk>, Mutex<Vec<Look>>)>,
    bytes_read: AtomicU64,
}

impl Disk {
    /// This view as it would be after `steps`.
    pub fn with(self: &Arc<Self>, steps: &[Step]) -> Arc<Self> {
        let mut disk = self.pretending();
        steps.iter().for_each(|step| disk.take(step));
        Arc::new(disk)
    }

    /// One more step. Whoever else holds the view keeps it as it was.
    pub fn pretend(disk: &mut Arc<Self>, step: &Step) {
        match Arc::get_mut(disk).filter(|own| own.pretends.is_some()) {
            Some(own) => own.take(step),
            None => *disk = disk.with(std::slice::from_ref(step)),
        }
    }

    fn pretending(self: &Arc<Self>) -> Self {
        let pretends = self.pretends.clone().unwrap_or_else(|| (self.clone(), Overlay::default()));
        Self { pretends: Some(pretends), ..Self::default() }
    }

    fn take(&mut self, step: &Step) {
        let link = step.as_edit().filter(|edit| !edit.is_of_link()).and_then(|edit| self.link(&edit.path));
        *self.nodes.get_mut() = HashMap::default();
        match (&mut self.pretends, step) {
            (Some((_, overlay)), Step::Edit(edit)) => overlay.put(&edit.path, edit.after.as_ref(), link),
            (Some((_, overlay)), Step::Move(entry)) => overlay.move_entry(&entry.from, &entry.to),
            (None, _) => {}
        }
    }

    /// Knows what this view knows. What it goes on to read is its own.
    pub fn forked(&self) -> Self {
        Self {
            nodes: Mutex::new(self.nodes.lock().clone()),
            pretends: self.pretends.clone(),
            noting: None,
            bytes_read: self.bytes_read.load(Ordering::Relaxed).into(),
        }
    }

    /// A view of the disk as it is now, or `None` if nothing that was looked at has changed.
    pub fn refreshed(&self) -> Option<Self> {
        self.refreshed_where(|_| true)
    }

    /// The same just after `steps` were taken, as far as they reach. `planned` is the view that pretended them.
    pub fn refreshed_after(&self, steps: &[Step], planned: &Self) -> Option<Self> {
        let rewritten: Option<Vec<_>> = steps.iter().map(Step::rewritten_file).collect();
        let Some(rewritten) = rewritten else { return self.refreshed() };
        let paths: HashSet<&OsStr> =
            rewritten.iter().flat_map(|(path, _)| path.ancestors().take(2)).map(Path::as_os_str).collect();
        // Through a link, the file may also have been seen under any other name.
        let lengths: HashSet<u64> = rewritten.iter().map(|(_, before)| before.len() as u64).collect();
        let view = self
            .refreshed_where(|node| lengths.contains(&node.stamp.length) || paths.contains(&*node.source))?;
        for (path, _) in rewritten {
            view.take_parsed(path, planned);
        }
        Some(view)
    }

    fn refreshed_where(&self, may_differ: impl Fn(&Node) -> bool) -> Option<Self> {
        let mut nodes = self.nodes.lock().clone();
        let suspects: Vec<_> = nodes.values().filter(|node| may_differ(node)).collect();
        let renewed = parallel::map(&suspects, |node| {
            let now = Stamp::of(node.path());
            (!node.is_current(&now)).then(|| Arc::new(Node::new(node.source.clone(), now)))
        });
        let mut renewed = renewed.into_iter().flatten().peekable();
        renewed.peek()?;
        nodes.extend(renewed.map(|node| (node.source.clone(), node)));
        Some(Self::knowing(nodes))
    }

    /// A view of the disk as it is now, which keeps what this one knows of the paths that pass `test`.
    pub fn narrowed(&self, test: impl Fn(&Path) -> bool) -> Self {
        let mut nodes = self.nodes.lock().clone();
        // A file may have been refused for the size of those that are now left out.
        nodes.retain(|_, node| test(node.path()) && node.bytes.get().is_none_or(Result::is_ok));
        let view = Self::knowing(nodes);
        view.refreshed().unwrap_or(view)
    }

    fn knowing(nodes: HashMap<Arc<OsStr>, Arc<Node>>) -> Self {
        let read = nodes.values().filter_map(|node| Some(node.bytes.get()?.as_ref().ok()?.len() as u64));
        Self { bytes_read: read.sum::<u64>().into(), nodes: Mutex::new(nodes), ..Self::default() }
    }

    /// Spares parsing a file again, if it holds the very bytes that `other` parsed.
    fn take_parsed(&self, path: &Path, other: &Self) {
        let Some(own) = self.nodes.lock().get(path.as_os_str()).cloned() else { return };
        let theirs = other.node(path);
        let parsed = theirs.parsed.lock().clone();
        if parsed.is_some() && self.bytes_of(&own).is_ok_and(|own| Ok(own) == other.bytes_of(&theirs)) {
            *own.parsed.lock() = parsed;
        }
    }

    /// Runs `work`, and gives what it looked at, in order.
    pub(crate) fn noting_looks<T>(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>) -> T) -> (T, Vec<Look>) {
        let view = Arc::new(Self { noting: Some((self.clone(), Mutex::default())), ..Self::default() });
        let result = work(&view);
        (result, view.noting.iter().flat_map(|(_, looks)| std::mem::take(&mut *looks.lock())).collect())
    }

    /// Stops at the first difference, and so looks at nothing that the same work would not.
    pub(crate) fn sees_the_same(&self, looks: &[Look]) -> bool {
        looks.iter().all(|look| match look {
            Look::Node(path, node) => Arc::ptr_eq(node, &self.node(Path::new(&**path))),
            Look::Names(path, names) => self.list(path).ok() == *names,
        })
    }

    fn node(&self, path: &Path) -> Arc<Node> {
        if let Some((inner, looks)) = &self.noting {
            let (node, path, mut looks) = (inner.node(path), path.as_os_str(), looks.lock());
            if !matches!(looks.last(), Some(Look::Node(last, _)) if **last == *path) {
                let path = if *node.source == *path { node.source.clone() } else { path.into() };
                looks.push(Look::Node(path, node.clone()));
            }
            return node;
        }
        if let Some(node) = self.nodes.lock().get(path.as_os_str()) {
            return node.clone();
        }
        let key: Arc<OsStr> = path.as_os_str().into();
        let node = match &self.pretends {
            None => Arc::new(Node::new(key.clone(), Stamp::of(path))),
            Some((real, overlay)) => match overlay.cover(path) {
                Cover { shadow: None, within: None } => return real.node(path),
                cover => real.covered_node(path, &cover),
            },
        };
        self.nodes.lock().entry(key).or_insert(node).clone()
    }

    /// What would stand at `path` of this, the real disk. A folder's names are put together only when listed.
    fn covered_node(&self, path: &Path, cover: &Cover) -> Arc<Node> {
        let made = |kind, link| {
            let node = Node::new(path.as_os_str().into(), Stamp::pretended(kind, link, None));
            node.children.get_or_init(|| Ok(Arc::default()));
            Arc::new(node)
        };
        let is_itself = |rest: &Path| rest.as_os_str().is_empty();
        let at = |start: &Path, rest: &Path| {
            self.node(&if is_itself(rest) { start.into() } else { start.join(rest) })
        };
        let node = match cover.shadow {
            None => self.node(path),
            Some((Shadow::File(node), rest)) if is_itself(rest) => node.clone(),
            Some((Shadow::Folder, rest)) if is_itself(rest) => made(Kind::Folder, None),
            Some((Shadow::Moved(source), rest)) => {
                let node = at(source, rest);
                Arc::new(node.renamed(node.stamp.link.clone()))
            }
            Some((Shadow::Link(target), rest)) => {
                let folder = path.ancestors().nth(rest.iter().count() + 1).unwrap_or(path);
                match at(&folder.join(target), rest) {
                    node if !is_itself(rest) => Arc::new(node.renamed(node.stamp.link.clone())),
                    node if node.stamp.kind == Kind::Missing => made(Kind::Dangling, Some(target.clone())),
                    node => Arc::new(node.renamed(Some(target.clone()))),
                }
            }
            Some(_) => made(Kind::Missing, None),
        };
        let is_made_around =
            node.stamp.kind == Kind::Missing && cover.within.is_some_and(Overlay::makes_something);
        if is_made_around { made(Kind::Folder, None) } else { node }
    }

    /// Where the entry points, if it is a link.
    pub fn link(&self, path: &Path) -> Option<PathBuf> {
        self.node(path).stamp.link.clone()
    }

    /// Where `path` really leads, with the links of this view followed. `root` holds it, and has none on its way.
    pub fn follow(&self, root: &Path, path: &Path) -> PathBuf {
        let parts = |path: &Path| -> Vec<OsString> { path.iter().rev().map(OsStr::to_owned).collect() };
        let (mut here, mut todo) = (root.to_owned(), parts(path.strip_prefix(root).unwrap_or(path)));
        let mut links = 0;
        while let Some(name) = todo.pop() {
            match Path::new(&name).components().next() {
                Some(Component::ParentDir) => drop(here.pop()),
                Some(Component::CurDir) | None => {}
                Some(_) => {
                    here.push(name);
                    let is_inside = here.starts_with(root) && here != root;
                    let target = if is_inside { self.link(&here) } else { here.read_link().ok() };
                    if let Some(target) = target.filter(|_| links < MOST_LINKS) {
                        links += 1;
                        here.pop();
                        todo.extend(parts(dunce::simplified(&target)));
                    }
                }
            }
        }
        here
    }

    pub fn kind(&self, path: &Path) -> Kind {
        self.node(path).stamp.kind
    }

    /// False for a dangling link.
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
        if let Some((inner, looks)) = &self.noting {
            let names = inner.list(path);
            looks.lock().push(Look::Names(path.to_owned(), names.clone().ok()));
            return names;
        }
        if node.stamp.kind != Kind::Folder {
            return Ok(Arc::default());
        }
        let names = node.children.get_or_init(|| node.read_folder()).clone()?;
        let within = self.pretends.as_ref().and_then(|(_, overlay)| overlay.cover(path).within);
        let Some(within) = within else { return Ok(names) };
        let mut names: BTreeSet<String> = names.iter().cloned().collect();
        for (name, inner) in &within.children {
            let name = name.to_string_lossy().into_owned();
            if inner.makes_something() {
                names.insert(name);
            } else if inner.shadow.is_some() {
                names.remove(&name);
            }
        }
        Ok(names.into_iter().collect())
    }

    pub fn bytes(&self, path: &Path) -> Result<Option<Arc<[u8]>>> {
        self.bytes_of(&self.node(path))
    }

    fn bytes_of(&self, node: &Node) -> Result<Option<Arc<[u8]>>> {
        if let Some((inner, _)) = &self.noting {
            return inner.bytes_of(node);
        }
        let read = || {
            let total = &self.pretends.as_ref().map_or(self, |(real, _)| real).bytes_read;
            let length = node.stamp.length.min(TEXT_LIMIT);
            let limit = if length > SMALL { TOTAL_LIMIT } else { 2 * TOTAL_LIMIT };
            if total.load(Ordering::Relaxed) + length > limit {
                let error =
                    error!("error.too_much_in_all", file = node.path(), megabytes = TOTAL_LIMIT / MEGABYTE);
                return Err(error.of_kind(ErrorKind::PastLimit));
            }
            node.read_file().inspect(|bytes| _ = total.fetch_add(bytes.len() as u64, Ordering::Relaxed))
        };
        match node.stamp.kind {
            Kind::Missing | Kind::Dangling => Ok(None),
            _ => node.bytes.get_or_init(read).clone().map(Some),
        }
    }

    /// Each file that has been read, with its bytes.
    pub fn files_read(&self) -> Vec<(PathBuf, Arc<[u8]>)> {
        let read = |node: &Arc<Node>| Some((node.path().to_owned(), node.bytes.get()?.clone().ok()?));
        self.nodes.lock().values().filter_map(read).collect()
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
        let Some(bytes) = self.bytes_of(&node)? else { return Ok(None) };
        let parsed = Arc::new(parse(&String::from_utf8_lossy(&bytes)));
        *node.parsed.lock() = Some(parsed.clone());
        Ok(Some(parsed))
    }

    /// Parses the small file of this `name` in each folder under `root` on every core, for a reader that will then
    /// go through them in order.
    pub fn parse_ahead<T: Any + Send + Sync>(&self, root: &Path, name: &str, parse: fn(&str) -> T) {
        if let Some((inner, _)) = &self.noting {
            return inner.parse_ahead(root, name, parse);
        }
        parallel::map(&self.list(root).unwrap_or_default(), |folder| {
            let folder = root.join(folder);
            let path = folder.join(name);
            // A failure is kept, and the reader meets it in its turn.
            (self.is_folder(&folder) && self.node(&path).stamp.length <= SMALL)
                .then(|| self.parsed(&path, parse))
        });
    }

    /// Never fails: a file that is missing or cannot be read is empty, as it is to Fermi.
    pub fn json(&self, path: &Path) -> Arc<JsonFile> {
        let parsed = self.parsed(path, |text| JsonFile::parse(path, text));
        parsed.ok().flatten().unwrap_or_else(|| Arc::new(JsonFile::parse(path, "")))
    }

    /// The first path that was looked at and passes `test`.
    pub fn find(&self, test: impl Fn(&Path) -> bool) -> Option<PathBuf> {
        self.nodes.lock().keys().map(|path| Path::new(&**path)).find(|path| test(path)).map(Path::to_owned)
    }

    /// How many paths have been looked at.
    pub fn extent(&self) -> usize {
        self.nodes.lock().len()
    }

    /// The folders in which a change could alter this view.
    pub fn folders_to_watch(&self) -> BTreeSet<PathBuf> {
        let mut folders = BTreeSet::new();
        let nodes = self.nodes.lock().clone();
        for node in nodes.values() {
            let path = node.path();
            folders.extend(path.parent().map(Path::to_owned));
            if node.stamp.link.is_some() {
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

//! What planned steps would leave on the disk, as a tree of only the paths that they touch.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::node::{Node, Stamp};
use crate::{Content, Kind};

#[derive(Clone)]
pub(crate) enum Shadow {
    Gone,
    File(Arc<Node>),
    Link(PathBuf),
    /// A new folder, which holds only what the overlay puts in it.
    Folder,
    /// What stands at this path of the real disk.
    Moved(PathBuf),
}

#[derive(Clone, Default)]
pub(crate) struct Overlay {
    pub shadow: Option<Shadow>,
    pub children: BTreeMap<OsString, Overlay>,
}

/// What the overlay says of one path.
pub(crate) struct Cover<'a> {
    /// The nearest shadow at or above it, and the rest of the way from there.
    pub shadow: Option<(&'a Shadow, &'a Path)>,
    /// What is touched at or below it.
    pub within: Option<&'a Overlay>,
}

impl Overlay {
    pub(crate) fn cover<'a>(&'a self, path: &'a Path) -> Cover<'a> {
        let (mut cover, mut names) = (Cover { shadow: None, within: Some(self) }, path.iter());
        while let (Some(within), Some(name)) = (cover.within, names.next()) {
            cover.within = within.children.get(name);
            if let Some(shadow) = cover.within.and_then(|inner| inner.shadow.as_ref()) {
                cover.shadow = Some((shadow, names.as_path()));
            }
        }
        cover
    }

    fn at(&mut self, path: &Path) -> &mut Self {
        path.iter().fold(self, |outer, name| outer.children.entry(name.to_owned()).or_default())
    }

    /// A file that is written through a `link` is still reached through it.
    pub(crate) fn put(&mut self, path: &Path, content: Option<&Content>, link: Option<PathBuf>) {
        *self.at(path) = Self::of(path, content, link);
    }

    fn of(path: &Path, content: Option<&Content>, link: Option<PathBuf>) -> Self {
        let (shadow, mut children) = match content {
            None => (Shadow::Gone, BTreeMap::new()),
            Some(Content::Link(target)) => (Shadow::Link(target.clone()), BTreeMap::new()),
            Some(Content::Folder(_)) => (Shadow::Folder, BTreeMap::new()),
            Some(Content::File { bytes, mode }) => {
                let node = Node::new(path.as_os_str().into(), Stamp::pretended(Kind::File, link, *mode));
                node.bytes.get_or_init(|| Ok(bytes.clone()));
                (Shadow::File(Arc::new(node)), BTreeMap::new())
            }
        };
        if let Some(Content::Folder(entries)) = content {
            let child =
                |(name, own): (&String, _)| (name.into(), Self::of(&path.join(name), Some(own), None));
            children.extend(entries.iter().map(child));
        }
        Self { shadow: Some(shadow), children }
    }

    pub(crate) fn move_entry(&mut self, from: &Path, to: &Path) {
        let shadow = match self.cover(from).shadow {
            None => Shadow::Moved(from.to_owned()),
            Some((own, rest)) if rest == Path::new("") => own.clone(),
            Some((Shadow::Moved(source), rest)) => Shadow::Moved(source.join(rest)),
            Some(_) => Shadow::Folder,
        };
        let left = Self { shadow: Some(Shadow::Gone), children: BTreeMap::new() };
        let mut moved = Self { shadow: Some(shadow), ..std::mem::replace(self.at(from), left) };
        moved.forget_names();
        *self.at(to) = moved;
    }

    fn forget_names(&mut self) {
        if let Some(Shadow::File(node)) = &mut self.shadow {
            *node = Arc::new(node.renamed(node.stamp.link.clone()));
        }
        self.children.values_mut().for_each(Self::forget_names);
    }

    /// Whether something would stand here because of the overlay.
    pub(crate) fn makes_something(&self) -> bool {
        self.shadow.as_ref().is_some_and(|shadow| !matches!(shadow, Shadow::Gone))
            || self.children.values().any(Self::makes_something)
    }
}

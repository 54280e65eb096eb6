//! A folder with each link replaced by a copy of what it leads to, since Windows lets few users make links.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};

use base::Result;
use files::Content;
use files::content::Allowance;

const MOST_HOPS: usize = 8;

/// A file, as whatever its owner reads it by, or a link.
pub(crate) enum Leaf<F> {
    File { file: F, size: u64 },
    Link(PathBuf),
}

/// Every file and link of an archive or a folder, by its path.
pub(crate) struct Tree<F>(pub BTreeMap<PathBuf, Leaf<F>>);

/// The files of one folder, by their paths within it.
pub(crate) struct Flat<F> {
    pub files: Vec<(PathBuf, F)>,
    /// Links that became copies.
    pub copied: Vec<PathBuf>,
    /// Links that lead out of the tree.
    pub outward: Vec<PathBuf>,
    /// Links to nothing, or round in a circle.
    pub broken: Vec<PathBuf>,
}

impl<F> Leaf<F> {
    pub(crate) fn size(&self) -> u64 {
        if let Self::File { size, .. } = self { *size } else { 0 }
    }
}

impl<F> Flat<F> {
    pub(crate) fn entries(&self) -> usize {
        self.files.len() + self.copied.len() + self.outward.len() + self.broken.len()
    }
}

enum Lost {
    Outward,
    Broken,
}

impl<F: Copy> Tree<F> {
    /// What is at or under `path`.
    pub(crate) fn under<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = (&'a PathBuf, &'a Leaf<F>)> {
        let from = self.0.range::<Path, _>((Bound::Included(path), Bound::Unbounded));
        from.take_while(move |(own, _)| own.starts_with(path))
    }

    /// Where `path` leads from `place`.
    fn follow(
        &self,
        mut place: PathBuf,
        path: &Path,
        hops: &mut usize,
    ) -> std::result::Result<PathBuf, Lost> {
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if place.pop() => {}
                Component::Normal(name) => match self.0.get(&place.join(name)) {
                    Some(Leaf::Link(target)) => {
                        *hops = hops.checked_sub(1).ok_or(Lost::Broken)?;
                        place = self.follow(place, target, hops)?;
                    }
                    _ => place.push(name),
                },
                _ => return Err(Lost::Outward),
            }
        }
        Ok(place)
    }

    /// The limits count each copy. `shown` is what to call the folder in messages.
    pub(crate) fn flat(&self, folder: &Path, shown: &Path) -> Result<Flat<F>> {
        let mut flat =
            Flat { files: Vec::new(), copied: Vec::new(), outward: Vec::new(), broken: Vec::new() };
        let mut allowance = Allowance::default();
        // What to copy, where to, and the links that led there.
        let mut todo = vec![(folder.to_owned(), PathBuf::new(), Vec::<PathBuf>::new())];
        while let Some((from, to, way)) = todo.pop() {
            for (path, leaf) in self.under(&from) {
                let inner: PathBuf = to.iter().chain(path.iter().skip(from.iter().count())).collect();
                allowance.spend(shown, leaf.size())?;
                if let Leaf::File { file, .. } = leaf {
                    flat.files.push((inner, *file));
                    continue;
                }
                let way = [way.as_slice(), std::slice::from_ref(path)].concat();
                let is_circle =
                    |target: &Path| way.len() > MOST_HOPS || way.iter().any(|link| link.starts_with(target));
                match self.follow(PathBuf::new(), path, &mut { MOST_HOPS }) {
                    Ok(target) if !is_circle(&target) && self.under(&target).next().is_some() => {
                        flat.copied.push(inner.clone());
                        todo.push((target, inner, way));
                    }
                    Err(Lost::Outward) => flat.outward.push(inner),
                    _ => flat.broken.push(inner),
                }
            }
        }
        Ok(flat)
    }
}

/// The files of a folder that was read from `folder` on this computer, apart from git's.
pub(crate) fn flat_folder<'a>(content: &'a Content, folder: &Path) -> Result<Flat<&'a Content>> {
    let leaf = |(path, leaf): (PathBuf, &'a Content)| match leaf {
        Content::Link(target) => {
            let to_top = path.iter().skip(1).map(|_| "..").collect::<PathBuf>();
            let within = target.strip_prefix(folder).map(|inner| to_top.join(inner));
            (path, Leaf::Link(within.unwrap_or_else(|_| target.clone())))
        }
        _ => (path, Leaf::File { file: leaf, size: leaf.bytes().unwrap_or_default().len() as u64 }),
    };
    let leaves = content.leaves("".as_ref()).into_iter().filter(|(path, _)| !path.starts_with(".git"));
    Tree(leaves.map(leaf).collect()).flat("".as_ref(), folder)
}

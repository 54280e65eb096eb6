//! Reading a tool's Markdown files, and never what a link among them should not reach.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use base::error::At;
use base::{Result, bail, error, text};
use files::content::{Allowance, real_path};
use files::holds_credentials;

use crate::homes::Scope;
use crate::item::{Item, ItemSort, Place};

const DOCUMENT_ENDINGS: [&str; 6] = ["md", "markdown", "mdx", "mdc", "txt", "rst"];

/// A file that was read.
pub(crate) struct Source {
    pub path: PathBuf,
    /// Its path below the folder, with `/` and no ending.
    pub name: String,
    /// With Unix line ends.
    pub text: String,
}

impl Source {
    /// An item for it, as yet with no parts.
    pub(crate) fn item(&self, scope: Scope, sort: ItemSort, name: &str) -> Item {
        let mut item = Item::new(sort, name, &self.path, &Place::of(scope), Vec::new());
        if scope.project().is_some() && is_personal(&self.path) {
            item.doubts.push(text!("prompt.personal"));
        }
        item
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Prose, as opposed to code or data.
pub(crate) fn is_document(path: &Path) -> bool {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name == "readme", |(_, ending)| DOCUMENT_ENDINGS.contains(&ending))
}

/// By custom, such a file is kept out of version control.
fn is_personal(path: &Path) -> bool {
    file_name(path).contains(".local.")
}

/// Whether the file at this real path is of a kind that holds keys, or that a project does not share.
pub(crate) fn is_private(scope: Scope, real: &Path) -> bool {
    let layout = &scope.report.snapshot.layout;
    let inner = real.strip_prefix(layout.working_folder()).unwrap_or(real);
    let is_hidden = inner.iter().any(|part| part != ".claude" && part.as_encoded_bytes().starts_with(b"."));
    let name = file_name(real);
    let suggests_keys = ["credential", "secret", "password", "auth.json", "settings.json"]
        .iter()
        .any(|word| name.contains(word));
    let may_be_data = !is_document(real) || name.ends_with(".txt");
    holds_credentials(real)
        || scope.project().is_some() && is_personal(real)
        || (is_hidden || suggests_keys) && may_be_data
}

/// Whether a project's file would lead out of it, to this real path.
pub(crate) fn is_outside(scope: Scope, real: &Path) -> bool {
    scope.project().is_some() && !scope.report.snapshot.layout.is_projects(real)
}

/// A file's text with Unix line ends.
pub(crate) fn read(scope: Scope, path: &Path) -> Result<String> {
    let real = real_path(path);
    if is_outside(scope, &real) {
        bail!("prompt.leads_out", target = real);
    }
    if path.is_symlink() && is_private(scope, &real) {
        bail!("prompt.leads_to_private", target = real);
    }
    let text = scope.text(path)?.ok_or_else(|| error!("prompt.leads_nowhere"))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn children(scope: Scope, folder: &Path, allowance: &mut Allowance) -> Result<Vec<PathBuf>> {
    let real = real_path(folder);
    if is_outside(scope, &real) {
        bail!("prompt.leads_out", target = real);
    }
    let mut children = Vec::new();
    for entry in fs::read_dir(folder).at(folder)? {
        let path = entry.at(folder)?.path();
        allowance.spend(folder, path.metadata().map_or(0, |metadata| metadata.len()))?;
        children.push(path);
    }
    children.sort();
    Ok(children)
}

/// Every `.md` file at any depth of the tool's folder `name`, and an item for each thing that cannot be read.
pub(crate) fn read_all(scope: Scope, name: &str, sort: ItemSort) -> (Vec<Source>, Vec<Item>) {
    let root = scope.folder.join(name);
    let (mut sources, mut unread) = (Vec::new(), Vec::new());
    let (mut todo, mut seen, mut allowance) =
        (VecDeque::from([root.clone()]), HashSet::new(), Allowance::default());
    while let Some(path) = todo.pop_front() {
        let inner = path.strip_prefix(&root).ok().filter(|_| path != root).unwrap_or(name.as_ref());
        let inner = inner.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let outcome = if path.is_dir() && seen.insert(real_path(&path)) {
            let is_wanted = |child: &PathBuf| !file_name(child).starts_with('.');
            children(scope, &path, &mut allowance).map(|all| todo.extend(all.into_iter().filter(is_wanted)))
        } else if !path.is_dir() && file_name(&path).ends_with(".md") {
            let name = inner[..inner.len() - ".md".len()].to_owned();
            read(scope, &path).map(|text| sources.push(Source { path: path.clone(), name, text }))
        } else {
            Ok(())
        };
        if let Err(cause) = outcome {
            unread.push(Item::impossible(sort, &inner, &path, &Place::of(scope), cause.message));
        }
    }
    (sources, unread)
}

//! Everything that decides what Fermi does: its folders, the shell's environment and the disk.

pub(crate) mod file_ref;
pub(crate) mod layout;
pub mod links;
pub(crate) mod shell;

use std::path::PathBuf;
use std::sync::Arc;

use files::{Disk, Memo};

use crate::today::ModelLists;
use layout::Layout;
use shell::Shell;

/// Flags for one launch of Fermi, which are never saved.
#[derive(Clone, Default)]
pub struct Launch {
    pub budget: Option<u8>,
    pub templates: Option<PathBuf>,
}

/// Everything that decides what Fermi does.
#[derive(Clone)]
pub struct Snapshot {
    pub layout: Layout,
    pub shell: Arc<Shell>,
    pub disk: Arc<Disk>,
    pub launch: Launch,
    /// What the services last said of their models, which decides what is offered and what is retired.
    pub lists: Arc<ModelLists>,
    /// What the costly readers found lately, shared with each snapshot that is made from this one.
    pub memo: Arc<Memo>,
}

impl Snapshot {
    pub fn new(layout: Layout, shell: Arc<Shell>) -> Self {
        let (disk, launch, lists, memo) = Default::default();
        Self { layout, shell, disk, launch, lists, memo }
    }

    /// For opening another project. Nothing of the last one stays in view, and the user's own files are not read again.
    pub fn moved_to(&self, layout: Layout) -> Self {
        let (own, stores) = (layout.fermi(), layout.stores());
        // The last project may itself lie among the user's own files.
        let last = self.layout.project.as_ref().filter(|project| project.starts_with(&own));
        let disk = self.disk.narrowed(|path| {
            path.starts_with(&own)
                && !path.starts_with(&stores)
                && !last.is_some_and(|last| path.starts_with(last))
        });
        Self { layout, disk: Arc::new(disk), ..self.clone() }
    }
}

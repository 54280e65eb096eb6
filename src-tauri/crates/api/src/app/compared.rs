//! The reports that Compare sets beside the open one, kept for as long as their files stay the same.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Weak};

use fermi::compare::listing::{self, Listing};
use fermi::differences::{Difference, between};
use fermi::{Layout, Report, Snapshot};
use files::Disk;
use parking_lot::Mutex;

/// What Fermi does with no project, and how the open one differs.
pub(crate) struct Usual {
    of: Weak<Report>,
    pub report: Arc<Report>,
    pub listing: Listing,
}

/// Projects that are not open have a view of the disk of their own, so that they are not watched, no change has to
/// look at their files again, and no id leads the editor into them.
#[derive(Clone, Default)]
struct Others {
    of: Weak<Report>,
    disk: Arc<Disk>,
    differences: HashMap<PathBuf, Vec<Difference>>,
}

#[derive(Default)]
pub(crate) struct Compared {
    usual: Mutex<Option<Arc<Usual>>>,
    others: Mutex<Others>,
}

fn resolve(open: &Report, disk: &Arc<Disk>, project: PathBuf) -> Report {
    let layout = Layout { project: Some(project), link: None, ..open.snapshot.layout.clone() };
    Report::resolve(Snapshot { layout, disk: disk.clone(), ..open.snapshot.clone() })
}

impl Compared {
    pub(crate) fn usual(&self, open: &Arc<Report>) -> Arc<Usual> {
        let of = Arc::downgrade(open);
        if let Some(usual) = self.usual.lock().clone().filter(|usual| usual.of.ptr_eq(&of)) {
            return usual;
        }
        let report = match open.snapshot.layout.project {
            Some(_) => Arc::new(open.elsewhere(None)),
            None => open.clone(),
        };
        let usual = Arc::new(Usual { of, listing: listing::of(&report, open), report });
        *self.usual.lock() = Some(usual.clone());
        usual
    }

    /// Caught up with the disk.
    fn others(&self, open: &Arc<Report>) -> Others {
        let (kept, of) = (self.others.lock().clone(), Arc::downgrade(open));
        match kept.disk.refreshed() {
            None if kept.of.ptr_eq(&of) => kept,
            refreshed => {
                Others { of, disk: refreshed.map_or(kept.disk, Arc::new), differences: HashMap::new() }
            }
        }
    }

    pub(crate) fn resolve_pair(&self, open: &Arc<Report>, projects: [PathBuf; 2]) -> [Arc<Report>; 2] {
        let others = self.others(open);
        let reports = projects.map(|project| Arc::new(resolve(open, &others.disk, project)));
        *self.others.lock() = others;
        reports
    }

    /// How each of `projects` differs from All projects.
    pub(crate) fn differences_in(&self, open: &Arc<Report>, projects: &[PathBuf]) -> Vec<Vec<Difference>> {
        let (usual, mut others) = (self.usual(open), self.others(open));
        let mut of_project = |project: &PathBuf| {
            let known = others
                .differences
                .entry(project.clone())
                .or_insert_with(|| between(&usual.report, &resolve(open, &others.disk, project.clone())));
            known.clone()
        };
        let all = projects.iter().map(&mut of_project).collect();
        *self.others.lock() = others;
        all
    }
}

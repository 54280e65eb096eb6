//! Reports of projects that are not open. A change may need dozens, so each runs only the readers that it needs.

use std::path::Path;

use fermi::report::Readers;
use fermi::{Layout, Report, Snapshot};

/// What Fermi would do in `project`, or in none, as far as `readers` tell.
pub(crate) fn report_in(snapshot: &Snapshot, project: Option<&Path>, readers: Readers) -> Report {
    let layout = Layout { project: project.map(Into::into), link: None, ..snapshot.layout.clone() };
    Report::resolve_with(Snapshot { layout, ..snapshot.clone() }, readers)
}

//! The report that the window has must be the one that a new run would make.

use fermi::Report;

use super::judge::{Finding, STALE};
use crate::reuse::{afresh, contents};

pub fn differs_from_afresh(report: &Report) -> Option<Finding> {
    let (kept, fresh) = (contents(report), contents(&afresh(report)));
    (kept != fresh).then(|| (STALE, format!("{kept} in place of {fresh}")))
}

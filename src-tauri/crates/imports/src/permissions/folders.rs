//! Folders outside the project that Claude Code may use.

use std::path::{Component, Path, PathBuf};

use base::platform::OS;
use base::{Text, text};
use fermi::Layer;
use fermi::permissions::rule::{Action, PathAccess, Rule, RuleKind};

use super::entry::Entry;
use crate::homes::{Scope, tidied};

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

/// The place that a rule's path starts from the root or from the home folder.
fn anchored(scope: Scope, specifier: &str) -> Option<PathBuf> {
    match specifier.strip_prefix("~/") {
        Some(rest) => Some(scope.report.snapshot.layout.home.join(rest)),
        None => Some(OS.path_from_root(specifier.strip_prefix("//")?).into()),
    }
}

/// The folder of an entry that allows all of one, such as `Read(~/notes/**)`.
pub(super) fn allowed_by(scope: Scope, entry: Entry) -> Option<(PathBuf, PathAccess)> {
    let access = match entry.tool {
        "Read" => PathAccess::Read,
        "Edit" => PathAccess::WriteReversible,
        _ => return None,
    };
    let folder = entry.specifier?.strip_suffix("**").filter(|folder| folder.ends_with('/'))?;
    Some((anchored(scope, folder).filter(|_| !folder.contains(WILDCARDS) && !folder.contains('\\'))?, access))
}

/// The folder of an entry in `additionalDirectories`.
pub(super) fn additional(scope: Scope, typed: &str) -> Result<PathBuf, Text> {
    let project = scope.project().filter(|_| scope.layer != Layer::Global);
    match typed.strip_prefix("~/").or((typed == "~").then_some("")) {
        _ if typed.is_empty() || typed.contains(WILDCARDS) => Err(text!("guard.rule_shape")),
        Some(rest) => Ok(scope.report.snapshot.layout.home.join(rest)),
        None if Path::new(typed).is_absolute() => Ok(typed.into()),
        None => Ok(project.ok_or_else(|| text!("guard.folder_relative"))?.join(typed)),
    }
}

pub(super) fn rule(scope: Scope, folder: &Path, access: PathAccess) -> Result<Rule, Text> {
    let folder = tidied(folder);
    if scope.layer != Layer::Global && scope.project().is_some_and(|project| folder.starts_with(project)) {
        return Err(text!("guard.folder_inside"));
    }
    let path = format!("{}/", folder.to_string_lossy().replace('\\', "/").trim_end_matches('/'));
    let (tool, pattern) = Default::default();
    let rule = Rule { kind: RuleKind::ExternalPath, action: Action::Allow, tool, pattern, access, path };
    rule.never_matches().map_or(Ok(rule), |never| Err(never.cause))
}

/// Whether `limit` may deny, or ask about, something in the folder that `allow` opens.
pub(super) fn may_narrow(scope: Scope, limit: Entry, allow: &Rule) -> bool {
    let applies = limit.reads() || (limit.is_about_files() && allow.access == PathAccess::WriteReversible);
    let Some(specifier) = limit.specifier.filter(|_| applies) else { return applies };
    let Some(place) = anchored(scope, specifier) else {
        // One that starts in the project stays there. A bare name may be meant anywhere.
        let is_in_project =
            specifier.trim_end_matches('/').contains('/') && !specifier.starts_with(['*', '/']);
        return !is_in_project || specifier.contains("..");
    };
    let is_literal = |part: &Component| !part.as_os_str().to_string_lossy().contains(WILDCARDS);
    let place = tidied(&place.components().take_while(is_literal).collect::<PathBuf>());
    place.starts_with(&allow.path) || Path::new(&allow.path).starts_with(place)
}

//! The differences of two reports as Compare lists them, with a sentence that sums them up.

use base::{Text, text};
use serde::Serialize;
use ts_rs::TS;

use super::actions::{self, RowAction};
use super::aligned::count_differing;
use super::details::{Sides, differing_files, texts};
use crate::differences::{Difference, Fate, Item, ItemKind, Source, among, items_to_compare};
use crate::projects::{Project, tell_apart};
use crate::{Layer, Report};

/// All that differs.
#[derive(Clone, Serialize, TS)]
pub struct Listing {
    pub summary: Text,
    pub rows: Vec<ListedDifference>,
}

/// A row of Compare.
#[derive(Clone, Serialize, TS)]
pub struct ListedDifference {
    pub difference: Difference,
    pub sides: [ListedSide; 2],
    /// How the second side runs or allows more.
    pub alert: Option<Text>,
    pub has_details: bool,
    pub actions: Vec<RowAction>,
}

/// What one side has, be it its own or inherited.
#[derive(Clone, Serialize, TS)]
pub struct ListedSide {
    pub words: Text,
    pub layer: Option<Layer>,
}

/// How `after` differs from `before`. Rows have actions only where `before` is of no project.
pub fn of(before: &Report, after: &Report) -> Listing {
    let [old, new] = items_to_compare(before, after);
    let is_one_skill_switched = actions::switches_one_skill(after);
    let row = |difference: Difference| {
        let key = (difference.kind, difference.name.clone().into());
        let (old, new) = (old.get(&key), new.get(&key));
        let sides: Sides = [(before, old), (after, new)];
        let second = match (&difference.after, difference.change) {
            (None, Fate::Changed) => Some(replaced(sides)),
            (shown, Fate::Changed) if *shown == difference.before && difference.kind != ItemKind::Setting => {
                Some(text!("compare.other_fields"))
            }
            (shown, _) => shown.clone(),
        };
        ListedDifference {
            sides: [side(&difference, old, difference.before.clone()), side(&difference, new, second)],
            alert: alert(&difference, sides),
            has_details: !matches!(difference.kind, ItemKind::Setting | ItemKind::Rule),
            actions: match before.snapshot.layout.project {
                None => actions::offered(after, &difference, new, is_one_skill_switched),
                Some(_) => Vec::new(),
            },
            difference,
        }
    };
    let rows: Vec<_> = among((before, &old), (after, &new)).into_iter().map(row).collect();
    Listing { summary: summary(before, after, &rows), rows }
}

fn side(difference: &Difference, item: Option<&Item>, shown: Option<Text>) -> ListedSide {
    let Some(item) = item else { return ListedSide { words: text!("compare.absent"), layer: None } };
    let is_switched = matches!(difference.change, Fate::On | Fate::Off);
    let idle = match item.source {
        Source::Rule(found) => found.idle.clone(),
        _ => None,
    };
    ListedSide {
        words: shown.or(idle).unwrap_or_else(|| text!("compare.in_use")),
        layer: Some(item.decided_in.filter(|_| is_switched).unwrap_or(item.layer)),
    }
}

fn replaced(sides: Sides) -> Text {
    let files = differing_files(sides);
    let lines =
        files.iter().map(|(_, paths)| texts(sides, paths).map(|[old, new]| count_differing([&old, &new])));
    match lines.sum::<base::Result<usize>>() {
        Ok(count) if count > 0 => text!("compare.replaced_lines", count = count),
        _ => text!("compare.replaced"),
    }
}

fn alert(difference: &Difference, [(before, old), (after, new)]: Sides) -> Option<Text> {
    let is_lost = matches!(difference.change, Fate::Off | Fate::Removed);
    let allows_more = || text!("compare.allows_more");
    match &new.or(old)?.source {
        Source::Setting(key, _) if key.setting.key == "permission_mode" => {
            (after.settings.permission_mode() > before.settings.permission_mode()).then(allows_more)
        }
        Source::Setting(key, value) if key.setting.key == "sub_agent_inherit_hooks" => {
            (*value == false && after.hooks.active().next().is_some()).then(allows_more)
        }
        Source::Hook(_) if is_lost => Some(text!("compare.drops_hook")),
        Source::Server(_) if is_lost => None,
        Source::Server(found) if found.details.server.command.is_empty() => Some(text!("compare.connects")),
        Source::Server(_) | Source::Hook(_) => Some(text!("compare.runs")),
        Source::Rule(found) if is_lost => found.denies().then(allows_more),
        Source::Rule(found) => (found.allows() && found.idle.is_none()).then(allows_more),
        _ => None,
    }
}

fn summary(before: &Report, after: &Report, rows: &[ListedDifference]) -> Text {
    let mut both = [before, after]
        .map(|report| report.snapshot.layout.project.as_deref().map(|path| Project::at(path, 0)));
    tell_apart(both.iter_mut().flatten());
    let [other, project] = both.map(|project| project.map(|project| project.name));
    let Some(project) = project else { return text!("compare.needs_project") };
    let other = other
        .map_or_else(|| text!("compare.usual_setup"), |name| text!("compare.other_project", name = name));
    let counts = rows.chunk_by(|one, other| one.difference.kind == other.difference.kind).map(|rows| {
        let count = rows.len();
        match rows[0].difference.kind {
            ItemKind::Setting => text!("compare.settings_count", count = count),
            ItemKind::Server => text!("compare.servers_count", count = count),
            ItemKind::Skill => text!("compare.skills_count", count = count),
            ItemKind::Hook => text!("compare.hooks_count", count = count),
            ItemKind::Agent => text!("compare.agents_count", count = count),
            ItemKind::Prompt => text!("compare.prompts_count", count = count),
            ItemKind::Rule => text!("compare.rules_count", count = count),
            ItemKind::Memory => text!("compare.its_memory"),
        }
    });
    let mut counts: Vec<Text> = counts.collect();
    let Some(last) = counts.pop() else { return text!("compare.sum_same", project = project, other = other) };
    let list =
        match counts.into_iter().reduce(|first, next| text!("compare.list", first = first, next = next)) {
            Some(first) => text!("compare.list_end", first = first, next = last),
            None => last,
        };
    let sentence = text!("compare.sum", project = project, other = other, list = list);
    match rows.iter().filter(|row| row.alert.is_some()).count() {
        0 => sentence,
        count => text!("compare.sum_with_alerts", sentence = sentence, count = count),
    }
}

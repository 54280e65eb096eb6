//! Copying one project's settings to others.

use std::collections::BTreeMap;

use base::{Result, Text, text};
use fermi::compare::matrix::layout_of;
use fermi::mcp::LOADED;
use fermi::mcp::server::Server;
use fermi::projects::Project;
use fermi::settings::{Key, Settings};
use fermi::{Layer, Layout, compare};
use files::jsonc::same;

use crate::{Draft, settings};

const MOST_NAMED: usize = 8;

/// The first few by name, and a count of the rest.
pub(crate) fn names(projects: &[&Project]) -> Text {
    let named: Vec<&str> = projects.iter().take(MOST_NAMED).map(|project| project.name.as_str()).collect();
    match projects.len() - named.len() {
        0 => Text::verbatim(&named.join(", ")),
        count => text!("place.and_more", projects = named.join(", "), count = count),
    }
}

/// Gives `targets` what `source` has for `keys`, in `layer`.
pub fn copy(
    draft: &mut Draft,
    source: &Project,
    keys: &[String],
    targets: &[Project],
    layer: Layer,
) -> Result<Text> {
    let report = draft.report.clone();
    let settings = Settings::read(draft.disk(), &layout_of(&report, source));
    draft.other_projects.push(source.path.clone());
    for (_, file) in &settings.files {
        draft.reach(&file.path)?;
    }
    let values = keys
        .iter()
        .filter_map(|key| Key::parse(key).ok())
        .filter_map(|key| Some((key, settings.raw(key)?.1)));
    let values: Vec<_> = values.collect();
    let mut written = Vec::new();
    for target in targets {
        let layout = Layout::new(&report.snapshot.layout.home, Some(&target.path))?;
        draft.other_projects.extend(layout.project.clone());
        // The two hint levels may be valid only together.
        let hint: serde_json::Map<_, _> = values
            .iter()
            .filter_map(|(key, value)| {
                Some((key.setting.key.strip_prefix("summarize_hint.")?.to_owned(), value.clone()))
            })
            .collect();
        for (field, value) in hint {
            draft.set_json(&layout.settings(layer)?, &["summarize_hint", &field], value)?;
        }
        for (key, value) in &values {
            settings::place(draft, &layout, layer, *key, value)?;
        }
        written.push((target, Settings::read(draft.disk(), &layout)));
    }
    for (key, value) in &values {
        let shown = match key.entry.filter(|_| key.setting.key == LOADED) {
            Some(_) if value["command"].is_string() => {
                Text::verbatim(&Server::read(value).shown_target(&report.redactor))
            }
            _ => compare::describe(*key, value, &report.providers),
        };
        let mut overridden: BTreeMap<Layer, Vec<&Project>> = BTreeMap::new();
        for (target, own) in &written {
            if let Some((top, _)) =
                settings::overriding(own, layer, *key).filter(|(_, winner)| !same(winner, value))
            {
                overridden.entry(top).or_default().push(target);
            }
        }
        let count = targets.len() - overridden.values().map(Vec::len).sum::<usize>();
        if count > 0 {
            draft.cautions.push(text!("effect.copies", label = key.label(), value = shown, count = count));
        }
        for (top, projects) in overridden {
            let projects = names(&projects);
            draft.cautions.push(text!(
                "effect.copy_overridden",
                label = key.label(),
                value = shown,
                projects = projects,
                layer = top
            ));
        }
    }
    Ok(text!("did.copied_to_projects", name = source.name, count = targets.len()))
}

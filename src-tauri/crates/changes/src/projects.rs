//! Copying one project's settings to others.

use base::{Result, Text, text};
use fermi::compare::matrix::layout_of;
use fermi::mcp::LOADED;
use fermi::mcp::server::Server;
use fermi::projects::Project;
use fermi::settings::{Key, Settings};
use fermi::{Layer, Layout, compare};

use crate::{Draft, settings};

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
    for (key, value) in &values {
        let shown = match key.entry.filter(|_| key.setting.key == LOADED) {
            Some(_) if value["command"].is_string() => {
                Text::verbatim(&Server::read(value).shown_target(&report.redactor))
            }
            _ => compare::describe(*key, value, &report.providers),
        };
        draft.cautions.push(text!(
            "effect.copies",
            label = key.label(),
            value = shown,
            count = targets.len()
        ));
    }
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
            settings::set(draft, &layout, layer, *key, value)?;
        }
    }
    Ok(text!("did.copied_to_projects", name = source.name, count = targets.len()))
}

//! The common rules on the Permissions page.

use base::{Result, Text};
use fermi::permissions::rule::Action;
use fermi::permissions::sets::RuleSet;
use fermi::settings::PermissionMode;
use fermi::{Layer, tools};
use serde::Serialize;
use ts_rs::TS;

use crate::Context;

/// A set of rules, as it stands while a layer is the chosen one.
#[derive(Serialize, TS)]
pub struct RuleSetView {
    pub set: RuleSet,
    pub title: Text,
    pub denies: bool,
    pub commands: Vec<&'static str>,
    pub tools: Vec<Text>,
    /// The chosen layer has all its rules.
    pub is_here: bool,
    /// Another layer that has them all. Rules add up, so no layer can switch off another's.
    pub elsewhere: Option<Layer>,
    /// It holds wherever the chosen layer does.
    pub is_on: bool,
    /// Its rules are there, and the mode makes Fermi pass over them.
    pub is_skipped: bool,
}

pub fn rule_sets(Context { app, .. }: Context, layer: Layer) -> Result<Vec<RuleSetView>> {
    let report = app.report();
    let skips = report.settings.permission_mode() == PermissionMode::ReadOnly;
    let view = |set: RuleSet| {
        let has_it = |layer: &Layer| set.is_in(&report.rules, *layer);
        let mut others =
            [Layer::Global, Layer::Project, Layer::Private].into_iter().filter(|other| *other != layer);
        let (is_here, elsewhere) = (has_it(&layer), others.find(has_it));
        // What the project shares holds for its user too, but what is private holds for nobody else.
        let is_inherited = matches!((elsewhere, layer), (Some(Layer::Global), _) | (Some(_), Layer::Private));
        RuleSetView {
            set,
            title: set.title(),
            denies: set.action() == Action::Deny,
            commands: set.commands().to_vec(),
            tools: set.tools().iter().map(|name| tools::label(name)).collect(),
            is_here,
            elsewhere,
            is_on: is_here || is_inherited,
            is_skipped: skips && (is_here || elsewhere.is_some()),
        }
    };
    Ok(RuleSet::ALL.map(view).into())
}

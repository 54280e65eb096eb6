//! The Skills page.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use base::{Result, error};
use changes::skills::SkillForm;
use changes::{Consent, Outcome};
use fermi::Layer;
use fermi::found::Found;
use fermi::skills::Skill;
use files::jsonc::strings;
use imports::skills::collections::{self, SkillCollection};
use imports::skills::{SkillOffer, sources};
use serde::Deserialize;
use ts_rs::TS;

use super::in_view::InView;
use super::rows::{ItemRow, ItemsInView, rows_in_view};
use crate::Context;

/// Where to look for skills to install.
#[derive(Deserialize, TS)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum SkillSource {
    Picked { id: String },
    Github { url: String },
    OtherTools,
}

/// A row for each skill.
pub fn skills(context: Context) -> Result<Vec<ItemRow<Skill>>> {
    Ok(skills_in_view(context, InView::default())?.rows)
}

/// The rows that the page shows.
pub fn skills_in_view(Context { app, .. }: Context, view: InView) -> Result<ItemsInView<Skill>> {
    let (report, language) = (app.report(), app.language());
    let words = |Found { details, .. }: &Found<Skill>| {
        details.purpose.as_ref().map_or_else(|| details.description.clone(), |text| text.render(language))
    };
    let off_in =
        |layer| strings(&report.settings.up_to(layer).value("disabled_skills")).into_iter().collect();
    let off: HashMap<Layer, HashSet<String>> =
        report.settings.files.iter().map(|(layer, _)| (*layer, off_in(*layer))).collect();
    Ok(rows_in_view(&report, &report.skills.all, &view, words, Found::clone, |namesakes, layer| {
        Some(!off.get(&layer)?.contains(&namesakes.top()?.name))
    }))
}

/// One skill, to be edited.
pub fn skill(Context { app, .. }: Context, id: String) -> Result<SkillForm> {
    SkillForm::of(&app.report(), &id)
}

/// The well-known collections. Nothing is fetched until one is chosen.
pub fn skill_collections(_: Context) -> Result<Vec<SkillCollection>> {
    Ok(collections::all())
}

/// The skills that could be installed from `source`.
pub async fn find_skills(
    Context { app, progress, .. }: Context<'_>,
    source: SkillSource,
) -> Result<Vec<SkillOffer>> {
    let offers = match source {
        SkillSource::Picked { id } => sources::at(&app.picked(&id)?)?,
        SkillSource::Github { url } => services::skills::offers(&app.net().await?, &url, progress).await?,
        SkillSource::OtherTools => sources::of_other_tools(&app.settled_report().await.snapshot),
    };
    *app.offers.skills.lock() = Arc::new(offers.clone());
    Ok(offers)
}

/// `chosen` counts among the skills that were found last.
pub fn install_skills(
    Context { app, .. }: Context,
    chosen: Vec<usize>,
    layer: Layer,
    consent: Consent,
) -> Result<Outcome> {
    let offers = app.offers.skills.lock().clone();
    let chosen: Option<Vec<&SkillOffer>> = chosen.into_iter().map(|index| offers.get(index)).collect();
    let chosen = chosen.ok_or_else(|| error!("error.item_gone"))?;
    let outcome = app.change(consent, |draft| changes::skills::install(draft, layer, &chosen))?;
    if outcome.entry.is_some() {
        *app.offers.skills.lock() = Arc::default();
    }
    Ok(outcome)
}

//! The Skills page.

use std::collections::HashSet;
use std::sync::Arc;

use base::{Result, error, text};
use changes::skills::SkillForm;
use changes::{Consent, Outcome};
use fermi::Layer;
use fermi::found::{Found, Standing};
use fermi::skills::Skill;
use files::jsonc::strings;
use imports::skills::{SkillOffer, sources};
use serde::Deserialize;
use ts_rs::TS;

use crate::Context;

/// Where to look for skills to install.
#[derive(Deserialize, TS)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum SkillSource {
    Picked { id: String },
    Github { url: String },
    OtherTools,
}

/// The skills, each on or off as it is with `layer` on top.
pub fn skills(Context { app, .. }: Context, layer: Layer) -> Result<Vec<Found<Skill>>> {
    let report = app.report();
    let off: HashSet<String> =
        strings(&report.settings.up_to(layer).value("disabled_skills")).into_iter().collect();
    let mut skills = report.skills.all.clone();
    for skill in skills.iter_mut().filter(|skill| matches!(skill.standing, Standing::Loaded | Standing::Off))
    {
        let is_off = off.contains(&skill.name);
        if is_off != (skill.standing == Standing::Off) {
            skill.why = Some(if is_off { text!("found.on_here") } else { text!("found.off_here") });
        }
        skill.standing = if is_off { Standing::Off } else { Standing::Loaded };
    }
    Ok(skills)
}

/// One skill, to be edited.
pub fn skill(Context { app, .. }: Context, id: String) -> Result<SkillForm> {
    SkillForm::of(&app.report(), &id)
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

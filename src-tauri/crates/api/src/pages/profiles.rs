//! The Profiles page, and which profiles each project matches.

use std::sync::Arc;

use base::{Result, Text, bail, text};
use changes::{Consent, Outcome};
use fermi::profiles::{Fit, Part, Profile, Setup, Setups, Switch};
use fermi::projects::Project;
use fermi::providers::{Model, Providers};
use fermi::settings::{Setting, words};
use fermi::{Layer, Report};
use indexmap::IndexSet;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::labelled::Labelled;
use crate::Context;
use crate::app::profiles::{Kept, Profiles};

#[derive(Default, Serialize, TS)]
pub struct ProfilesView {
    pub profiles: Vec<ProfileCard>,
    /// Those that can still be brought back.
    pub deleted: Vec<ProfileCard>,
    /// Why the file of profiles cannot be used.
    pub fault: Option<Text>,
    pub can_set_aside: bool,
}

/// A profile in words.
#[derive(Serialize, TS)]
pub struct ProfileCard {
    pub id: u64,
    pub name: String,
    pub parts: Vec<Text>,
    /// What it names that cannot be had here.
    pub warnings: Vec<Text>,
    /// What is here that it does not name.
    pub unlisted: Option<Text>,
}

/// A profile to edit, and what it can be given.
#[derive(Serialize, TS)]
pub struct ProfileForm {
    pub profile: Profile,
    /// What Fermi does here now.
    pub present: Profile,
    /// By the name of their provider.
    pub models: Vec<(String, Vec<Model>)>,
    pub levels: Vec<Labelled>,
}

/// A profile that a place matches.
#[derive(Clone, Serialize, TS)]
pub struct ProfileMatch {
    pub id: u64,
    pub name: String,
    /// What of it the place does not have.
    pub without: Option<Text>,
}

/// The profiles that each place matches.
#[derive(Serialize, TS)]
pub struct ProfileMatches {
    pub usual: Vec<ProfileMatch>,
    pub projects: Vec<(Project, Vec<ProfileMatch>)>,
}

fn card(Kept { id, profile, .. }: &Kept, setup: &Setup, providers: &Providers) -> ProfileCard {
    let usable = profile.usable_model(providers);
    let model = profile.model_name(providers);
    let model = model.map(|name| usable.map_or_else(|| providers.label_of(name), |model| &model.label));
    let counts = |all: &[Switch]| {
        let on = all.iter().filter(|switch| switch.on).count();
        (!all.is_empty()).then_some((on, all.len()))
    };
    let parts = [
        model.map(Text::verbatim),
        profile.level.as_deref().map(|level| text!("profiles.thinking", level = words::level(level))),
        profile.mode.map(|mode| words::scalar(Setting::named("permission_mode"), &json!(mode))),
        counts(&profile.servers).map(|(on, count)| text!("profiles.servers_on", on = on, count = count)),
        counts(&profile.skills).map(|(on, count)| text!("profiles.skills_on", on = on, count = count)),
    ];
    let is_in_use = profile.model_name(providers) == setup.model.as_deref();
    let unusable = model.filter(|_| usable.is_none() && !is_in_use);
    let fits = profile.fits(setup, providers);
    // Whether it has the level depends on the model, which applying may change.
    let lacking = fits.filter(|(part, fit)| *fit == Fit::Lacking && matches!(part, Part::Item(_)));
    let lacking: Vec<Part> = lacking.map(|(part, _)| part).collect();
    let unlisted: Vec<Part> = profile.unlisted(setup).map(Part::Item).collect();
    let warnings = [
        unusable.map(|model| text!("profiles.model_unusable", model = model)),
        Part::list(&lacking).map(|parts| text!("profiles.lacking", parts = parts)),
    ];
    ProfileCard {
        id: *id,
        name: profile.name.clone(),
        parts: parts.into_iter().flatten().collect(),
        warnings: warnings.into_iter().flatten().collect(),
        unlisted: Part::list(&unlisted).map(|parts| text!("profiles.unlisted", parts = parts)),
    }
}

/// Every profile, as it stands to the open project.
pub fn profiles(Context { app, .. }: Context) -> Result<ProfilesView> {
    let (report, data) = (app.report(), &app.config.data);
    let setup = Setup::of(&report);
    let card = |kept| card(kept, &setup, &report.providers);
    Ok(match &Profiles::read(data) {
        Ok(all) => ProfilesView {
            profiles: all.standing().map(card).collect(),
            deleted: all.deleted().map(card).collect(),
            ..ProfilesView::default()
        },
        Err(error) => ProfilesView {
            fault: Some(error.message.clone()),
            can_set_aside: Profiles::is_damaged(data),
            ..ProfilesView::default()
        },
    })
}

/// With no `id`, a new profile that has what Fermi does here now.
pub fn profile_form(context: Context, id: Option<u64>) -> Result<ProfileForm> {
    let report = context.app.report();
    let setup = Setup::of(&report);
    let present = Profile::of(&setup);
    let profile = match id {
        Some(id) => Profiles::read(&context.app.config.data)?.get(id)?.as_named_in(&setup, &report.providers),
        None => present.clone(),
    };
    let models = super::models::models(context, Layer::Global)?.usable;
    let offered = models.iter().flat_map(|(_, models)| models).flat_map(|model| &model.levels);
    let levels: IndexSet<&String> = setup.levels.iter().chain(offered).chain(&profile.level).collect();
    let levels = levels.into_iter().map(|level| Labelled::new(level, words::level(level))).collect();
    Ok(ProfileForm { profile, present, models, levels })
}

/// With no `id`, adds it. Nothing of Fermi's changes, not even in a project that matched it.
pub fn save_profile(Context { app, .. }: Context, id: Option<u64>, profile: Profile) -> Result<u64> {
    Profiles::change(&app.config.data, |all| all.save(id, profile))
}

/// It can be restored for 30 days.
pub fn delete_profile(Context { app, .. }: Context, id: u64) -> Result<()> {
    Profiles::change(&app.config.data, |all| all.delete(id))
}

/// Brings back one that was deleted.
pub fn restore_profile(Context { app, .. }: Context, id: u64) -> Result<()> {
    Profiles::change(&app.config.data, |all| all.restore(id))
}

/// Starts again without a damaged file, and says where that is kept.
pub fn set_profiles_aside(Context { app, .. }: Context) -> Result<Text> {
    Ok(text!("profiles.was_set_aside", file = Profiles::set_aside(&app.config.data)?))
}

/// Applies it `to` some projects, or else to All projects. With `shared`, their shared files may be changed too.
pub fn apply_profile(
    Context { app, .. }: Context,
    id: u64,
    to: Option<Vec<String>>,
    shared: bool,
    consent: Consent,
) -> Result<Outcome> {
    let all = Profiles::read(&app.config.data)?;
    let profile = all.get(id)?;
    let Some(to) = to else {
        return app.change(consent, |draft| changes::profiles::apply_to_all(draft, profile));
    };
    let to: IndexSet<String> = to.into_iter().collect();
    let mut projects = app.projects();
    projects.retain(|project| to.contains(&project.id));
    if projects.len() < to.len() {
        bail!("error.item_gone");
    }
    app.change(consent, |draft| changes::profiles::apply_to(draft, profile, &projects, shared))
}

/// None if there are no profiles to match. A file that cannot be read is for the Profiles page to explain.
fn any_profiles(context: &Context) -> Option<Profiles> {
    Profiles::read(&context.app.config.data).ok().filter(|all| all.standing().next().is_some())
}

fn matching(all: &Profiles, setup: &Setup, report: &Report) -> Vec<ProfileMatch> {
    let matched = |Kept { id, profile, .. }: &Kept| {
        let lacking = profile.matched_by(setup, &report.providers)?;
        let without = Part::list(&lacking);
        Some(ProfileMatch { id: *id, name: profile.name.clone(), without })
    };
    all.standing().filter_map(matched).collect()
}

/// Those that the open project matches, or All projects with none open. None if there are no profiles.
pub fn profiles_here(context: Context) -> Result<Option<Vec<ProfileMatch>>> {
    let report = context.app.report();
    Ok(any_profiles(&context).map(|all| matching(&all, &Setup::of(&report), &report)))
}

/// For every known project, from its files as they are now. None if there are no profiles.
pub fn profile_matches(context: Context) -> Result<Option<ProfileMatches>> {
    let (Some(all), app) = (any_profiles(&context), context.app) else { return Ok(None) };
    let report = app.compared.usual(&app.report()).report.clone();
    // A view of its own, so that the window does not come to watch every project.
    let (setups, disk) = (Setups::new(&report), Arc::default());
    let usual = matching(&all, &setups.usual, &report);
    let row = |project: &Project| {
        let matches = match (!project.is_gone).then(|| setups.in_project(&disk, &project.path)) {
            None => Vec::new(),
            // Most projects have the usual setup, and matching goes through every server and skill.
            Some(setup) if setup == setups.usual => usual.clone(),
            Some(setup) => matching(&all, &setup, &report),
        };
        (project.clone(), matches)
    };
    let projects = files::parallel::map(&app.projects(), row);
    Ok(Some(ProfileMatches { usual, projects }))
}

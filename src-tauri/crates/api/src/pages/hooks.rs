//! The Hooks page.

use base::{Result, Text, text};
use changes::hooks::form::HookForm;
use changes::hooks::recipes::RecipeForm;
use fermi::Report;
use fermi::found::{Found, Standing, by_id};
use fermi::hooks::events::{EVENTS, HookEvent};
use fermi::hooks::{Hook, HookDetails};
use fermi::runner::recipes::Recipe;
use fermi::runner::{Original, shown_words};
use serde::Serialize;
use services::hooks::Trial;
use ts_rs::TS;

use super::rows::{ItemRow, by_entries, rows};
use crate::Context;

/// A hook without its secrets.
#[derive(Serialize, TS)]
pub struct HookView {
    pub form: HookForm,
    /// What a recipe does, or the command that any other hook runs.
    pub summary: Text,
    pub recipe: Option<RecipeForm>,
    pub original: Option<Original>,
}

/// An event in words, and the parts of the form that count for it.
#[derive(Serialize, TS)]
pub struct EventView {
    #[serde(flatten)]
    pub event: HookEvent,
    pub label: Text,
    pub help: Text,
    pub filters_tools: bool,
    pub filters_agents: bool,
}

fn event_view(event: HookEvent) -> EventView {
    EventView {
        label: Text::or_verbatim(&["event.", event.name], event.name),
        help: Text::or_verbatim(&["event.", event.name, ".help"], ""),
        filters_tools: event.fields.contains(&"toolName"),
        filters_agents: event.fields.contains(&"agentId"),
        event,
    }
}

/// The hooks, and the events that one can have. A new hook starts with the first.
pub fn hooks(Context { app, .. }: Context) -> Result<(Vec<ItemRow<HookView>>, Vec<EventView>)> {
    let report = app.report();
    let view = |found: &Found<HookDetails>| {
        let hook = &found.details.hook;
        let (recipe, redactor) = (Recipe::of(&report, found), &report.redactor);
        let original = hook.original(&report, found.layer, found.folder());
        let summary = match (&recipe, original) {
            (Some(recipe), _) => recipe.sentence(redactor),
            (_, Some(original)) => Text::verbatim(&shown_words(&hook.args[original.at..], redactor)),
            _ => Text::verbatim(&hook.shown_command(redactor)),
        };
        let recipe = recipe.map(|recipe| RecipeForm::of(&found.name, &recipe, redactor));
        found.with(HookView { form: HookForm::of(hook, redactor), summary, recipe, original })
    };
    let hooks = rows(&report, &report.hooks.all, view, by_entries);
    Ok((hooks, EVENTS.map(event_view).into()))
}

/// An event that would make this hook fire.
pub fn hook_sample(_: Context, hook: HookForm) -> Result<Option<String>> {
    Ok(HookEvent::named(&hook.event)
        .map(|event| format!("{:#}", event.sample(&hook.tool_names, &hook.agent_ids))))
}

/// Runs a hook once on `sample`. `id` is the stored hook's, where the form began from one.
pub async fn try_hook(
    Context { app, .. }: Context<'_>,
    id: Option<String>,
    hook: HookForm,
    sample: String,
) -> Result<Trial> {
    let report = app.settled_report().await;
    let stored = id.map(|id| by_id(&report.hooks.all, &id)).transpose()?;
    let hook = hook.filled(&stored.map(|found| found.details.hook.clone()).unwrap_or_default())?;
    let mut trial = services::hooks::run(&report, &hook, &sample).await?;
    if let Some(why) = why_idle(&report, &hook, stored) {
        trial.decision = text!("trial.idle", why = why);
        trial.denied = false;
        trial.is_idle = true;
    }
    Ok(trial)
}

/// Why Fermi would not run the hook here, whatever its program answers.
fn why_idle(report: &Report, hook: &Hook, stored: Option<&Found<HookDetails>>) -> Option<Text> {
    if hook.disabled {
        return Some(text!("trial.switched_off"));
    }
    if !report.hooks.dangling.is_empty() {
        return Some(text!("found.hooks_dropped"));
    }
    let found = stored?;
    if found.standing == Standing::Hidden && found.name == hook.name {
        let is_off = |other: &Found<HookDetails>| other.name == hook.name && other.standing == Standing::Off;
        return if report.hooks.all.iter().any(is_off) {
            Some(text!("found.off_here"))
        } else {
            found.why.clone()
        };
    }
    // The form does not show these faults, and has not put them right unless its moment or lists were edited.
    let saved = &found.details.hook;
    if (&saved.event, &saved.tool_names, &saved.agent_ids) != (&hook.event, &hook.tool_names, &hook.agent_ids)
    {
        return None;
    }
    let mut problems = report.problems.iter().filter(|problem| problem.file.path == found.file.path);
    let unmatched =
        problems.find(|problem| ["hook_never_matches", "hook_empty_matcher"].contains(&problem.code()));
    unmatched
        .map(|problem| problem.message.clone())
        .or_else(|| found.why.clone().filter(|_| found.standing == Standing::Skipped))
}

//! The Hooks page.

use base::{Result, Text};
use changes::hooks::form::HookForm;
use fermi::found::{Found, by_id};
use fermi::hooks::Hook;
use fermi::hooks::events::{EVENTS, HookEvent};
use serde::Serialize;
use services::hooks::Trial;
use ts_rs::TS;

use crate::Context;

/// A hook without its secrets.
#[derive(Serialize, TS)]
pub struct HookView {
    pub form: HookForm,
    pub command_line: String,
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
pub fn hooks(Context { app, .. }: Context) -> Result<(Vec<Found<HookView>>, Vec<EventView>)> {
    let report = app.report();
    let view = |hook: &Hook| HookView {
        form: HookForm::of(hook, &report.redactor),
        command_line: hook.shown_command(&report.redactor),
    };
    let hooks = report.hooks.all.iter().map(|found| found.with(view(&found.details.hook)));
    Ok((hooks.collect(), EVENTS.map(event_view).into()))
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
    services::hooks::run(&report, &hook, &sample).await
}

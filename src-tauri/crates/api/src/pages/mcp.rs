//! MCP servers: listing, testing and importing them.

use std::path::Path;

use base::{Result, Text, error};
use changes::mcp::form::ServerForm;
use changes::{Consent, Outcome};
use fermi::Layer;
use fermi::found::by_id;
use fermi::mcp::FoundServer;
use fermi::mcp::server::Server;
use imports::mcp::convert::Converter;
use imports::mcp::gallery::{self, ServerCard};
use imports::mcp::pick::{self, Answered, Fate, Pick};
use imports::mcp::registry::RegistryPage;
use imports::mcp::sources::{self, ImportSource};
use imports::mcp::summary::{ListedTools, summary};
use imports::mcp::{Candidate, paste};
use serde::{Deserialize, Serialize};
use services::mcp::probe::{self, Probe};
use services::mcp::registry;
use ts_rs::TS;

use super::in_view::InView;
use super::rows::{ItemRow, ItemsInView, by_entries, rows_in_view};
use crate::{App, Context};

/// A server without its secrets.
#[derive(Serialize, TS)]
pub struct ServerView {
    pub form: ServerForm,
    /// What it does.
    pub summary: Option<Text>,
    /// What it runs or connects to.
    pub target: String,
    /// Fermi reads the place where it stands.
    pub is_read: bool,
    /// It has an address and no command, so the address matters whatever its transport says.
    pub has_only_url: bool,
}

/// What the user decided about a candidate, with its form if they opened that.
#[derive(Deserialize, TS)]
pub struct EditedPick {
    #[serde(flatten)]
    pub pick: Pick,
    pub form: Option<Box<ServerForm>>,
}

/// A row for each server.
pub fn servers(context: Context) -> Result<Vec<ItemRow<ServerView>>> {
    Ok(servers_in_view(context, InView::default())?.rows)
}

/// The rows that the page shows.
pub fn servers_in_view(Context { app, .. }: Context, view: InView) -> Result<ItemsInView<ServerView>> {
    let (language, report, checks) = (app.language(), app.report(), app.checks.read());
    let summary_of = |found: &FoundServer| {
        summary(&found.details.server, checks.of_server(&report, found), &report.redactor)
    };
    let words = |found: &FoundServer| {
        let summary = summary_of(found).map(|text| text.render(language)).unwrap_or_default();
        format!("{summary} {}", found.details.server.shown_target(&report.redactor))
    };
    let shown = |found: &FoundServer| {
        let server = &found.details.server;
        found.with(ServerView {
            form: ServerForm::of(server, &report.redactor),
            summary: summary_of(found),
            target: server.shown_target(&report.redactor),
            is_read: found.details.is_read,
            has_only_url: server.command.is_empty() && !server.url.is_empty(),
        })
    };
    Ok(rows_in_view(&report, &report.servers.all, &view, words, shown, by_entries))
}

/// Starts a server as Fermi would. `id` is the stored server's, where the form began from one.
pub async fn test_server(context: Context<'_>, id: Option<String>, form: Box<ServerForm>) -> Result<Probe> {
    let report = context.app.report();
    let stored = id.map(|id| by_id(&report.servers.all, &id)).transpose()?;
    let server = form.filled(&stored.map(|found| found.details.server.clone()).unwrap_or_default())?;
    test(context, &server.checked()?, &[]).await
}

/// The same for one that has not been imported yet.
pub async fn test_candidate(context: Context<'_>, pick: EditedPick) -> Result<Probe> {
    let answered = answered(context.app, &pick)?;
    test(context, &answered.server, &answered.secrets).await
}

async fn test(
    Context { app, progress, .. }: Context<'_>,
    server: &Server,
    answers: &[String],
) -> Result<Probe> {
    let (net, report) = (app.net().await?, app.report());
    let patience = app.overrides.patience.unwrap_or(probe::PATIENCE);
    let probe = probe::test(&report, &net, (server, answers), patience, progress).await;
    let listed = ListedTools::new(probe.tools.iter().map(|tool| tool.name.as_str()));
    app.checks.note_server(&report, server, probe.failure.is_none().then_some(&listed));
    Ok(probe)
}

fn offer<'a>(app: &App, candidates: impl IntoIterator<Item = &'a Candidate>) {
    for candidate in candidates {
        app.offers.servers.keep(&candidate.id, candidate.clone());
    }
}

fn offered(app: &App, id: &str) -> Result<Candidate> {
    app.offers.servers.get(id).ok_or_else(|| error!("error.item_gone"))
}

fn answered(app: &App, EditedPick { pick, form }: &EditedPick) -> Result<Answered> {
    let candidate = offered(app, &pick.id)?;
    match form {
        Some(form) => form.clone().edited(&candidate, pick.unwrap)?.answered(pick),
        None => candidate.answered(pick),
    }
}

/// A candidate in the server form, so that any of its values can be changed before it is added.
pub fn candidate_form(Context { app, .. }: Context, id: String, unwrap: bool) -> Result<ServerForm> {
    Ok(ServerForm::of_candidate(&offered(app, &id)?, unwrap, &app.report().redactor))
}

/// The well-known servers.
pub async fn server_cards(Context { app, .. }: Context<'_>) -> Result<Vec<ServerCard>> {
    let cards = gallery::cards(&*app.settled_report().await, app.language());
    offer(app, cards.iter().map(|card| &card.candidate));
    Ok(cards)
}

/// The servers in text from a README.
pub fn paste_servers(Context { app, .. }: Context, text: String) -> Result<Vec<Candidate>> {
    let candidates = paste::pasted(Converter::new(&app.report()), &text)?;
    offer(app, &candidates);
    Ok(candidates)
}

/// The servers of the other tools on this computer.
pub async fn find_servers(Context { app, .. }: Context<'_>) -> Result<Vec<ImportSource>> {
    let found = sources::find(&*app.settled_report().await);
    offer(app, found.iter().flat_map(|source| &source.candidates));
    Ok(found)
}

/// The servers in a file that the user picked.
pub fn read_servers(Context { app, .. }: Context, id: String) -> Result<ImportSource> {
    let path = app.picked(&id)?;
    let source = ImportSource::new("", &path, sources::read_as_pasted(&app.report(), &path));
    offer(app, &source.candidates);
    Ok(source)
}

/// One page of the official registry's results.
pub async fn search_registry(
    Context { app, .. }: Context<'_>,
    words: String,
    cursor: Option<String>,
) -> Result<RegistryPage> {
    let page = registry::search(&app.net().await?, &app.report(), &words, cursor.as_deref()).await?;
    offer(app, page.entries.iter().flat_map(|entry| &entry.ways).map(|(_, candidate)| candidate));
    Ok(page)
}

/// Adds the candidates that the user picked.
pub fn import_servers(
    Context { app, .. }: Context,
    picks: Vec<EditedPick>,
    layer: Layer,
    consent: Consent,
) -> Result<Outcome> {
    let picks: Vec<Answered> = picks.iter().map(|pick| answered(app, pick)).collect::<Result<_>>()?;
    app.change(consent, |draft| changes::mcp::import::plan(draft, layer, &picks))
}

/// For the command line: adds each server in `file` that needs no answer, and says what became of all.
pub fn import_file(
    Context { app, .. }: Context,
    file: &Path,
    layer: Layer,
    consent: Consent,
) -> Result<(Outcome, Vec<Fate>)> {
    let report = app.report();
    let (picks, fates) = pick::unattended(&report, &sources::read_as_pasted(&report, file)?, layer);
    Ok((app.change(consent, |draft| changes::mcp::import::plan(draft, layer, &picks))?, fates))
}

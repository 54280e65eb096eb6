//! Every call that the window can make. The TypeScript bindings are generated from this table.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use super::frame::{Frame, Wording};
use super::jobs::{SkillSource, SpareChange, open_address};
use super::preferences::Appearance;
use super::unsaved::{self, Unsaved};
use super::views::{AgentView, AgentsView, Comparison, HookView, PastedKey, ProvidersView, ServerView};
use super::{App, Desktop, Pickable};
use crate::command::{command_line, split_edited};
use crate::diff::FileDiff;
use crate::documents::{self, Document};
use crate::hooks::events::{EVENTS, HookEvent};
use crate::hooks::form::HookForm;
use crate::hooks::trial::Trial;
use crate::installed::{self, Conversation, Errand, Installation, Ran};
use crate::layered::Found;
use crate::layout::FileRef;
use crate::log::{self, Loggable};
use crate::mcp::form::ServerForm;
use crate::mcp::import::convert::{Candidate, Context};
use crate::mcp::import::registry::{self, RegistryPage};
use crate::mcp::import::sources::{self, ImportSource};
use crate::mcp::import::{Pick, paste};
use crate::mcp::probe::Probe;
use crate::memory::{self, Memory};
use crate::models::view::{self, Models};
use crate::net::Progress;
use crate::permissions::FoundRule;
use crate::problem::Problem;
use crate::projects::Project;
use crate::projects::matrix::{self, Matrix};
use crate::providers::check::KeyCheck;
use crate::providers::endpoint::{self, Address, Endpoint, EndpointModel};
use crate::providers::spare::Spare;
use crate::secrets::Field;
use crate::settings::compare::{self, Row};
use crate::sign_in::Service;
use crate::sign_in::account::Account;
use crate::skills::Skill;
use crate::skills::change::SkillForm;
use crate::skills::install::SkillOffer;
use crate::{Change, Consent, Error, Layer, Outcome, Result, history, markdown};

macro_rules! calls {
    (|$app:ident, $desktop:ident, $progress:ident| $($name:ident($($arg:ident: $kind:ty),*) -> $reply:ty = $body:expr;)+) => {
        #[derive(Deserialize, TS)]
        #[serde(tag = "call")]
        #[expect(non_camel_case_types, reason = "the names are the window's")]
        pub enum Request { $($name { $($arg: $kind),* }),+ }

        #[derive(TS)]
        pub struct Replies { $(pub $name: $reply),+ }

        async fn dispatch($app: &App, $desktop: &dyn Desktop, $progress: &dyn Fn(Progress), request: Request) -> Result<Value> {
            match request {
                $(Request::$name { $($arg),* } => {
                    let reply: $reply = $body;
                    Ok(serde_json::to_value(reply).unwrap_or_default())
                })+
            }
        }
    };
}

calls! { |app, desktop, progress|
    frame() -> Frame = app.frame();
    ask_login_shell() -> () = app.ask_login_shell().await;
    set_appearance(appearance: Appearance) -> Wording = { app.prefer(|chosen| chosen.appearance = appearance)?; app.wording() };
    pick(what: Pickable) -> Option<FileRef> = desktop.pick(what).map(|path| app.admit(&path));
    open_address(url: String) -> () = open_address(desktop, &url)?;
    show_in_folder(id: String) -> () = desktop.show_in_folder(&documents::path_of(&app.report(), &id)?)?;
    copy(text: String) -> () = desktop.copy(&text)?;

    unsaved() -> Vec<Unsaved> = unsaved::all(&app.config);
    keep_unsaved(unsaved: Unsaved) -> () = unsaved::keep(&app.config, unsaved)?;
    discard_unsaved(key: String) -> () = unsaved::discard(&app.config, &key)?;

    projects() -> Vec<Project> = app.projects();
    open_project(id: Option<String>) -> () = app.open_project(id.map(|id| app.picked(&id)).transpose()?.as_deref())?;
    matrix() -> Matrix = matrix::matrix(&app.report(), app.projects());
    copy_overrides(from: String, keys: Vec<String>, to: Vec<String>, layer: Layer, consent: Consent) -> Outcome =
        app.copy_overrides(&from, &keys, &to, layer, &consent)?;

    apply(change: Box<Change>, consent: Consent) -> Outcome = app.change(&consent, |draft| change.plan(draft))?;
    repair(id: String, consent: Consent) -> Outcome = app.repair(&id, &consent)?;
    repair_all(consent: Consent) -> Outcome = app.repair_all(&consent)?;
    dismiss(id: String, dismissed: bool) -> () = app.dismiss(id, dismissed)?;
    history() -> Vec<history::Entry> = app.config.history.entries().collect();
    history_diff(id: String) -> Vec<FileDiff> = app.config.history.diffs(&id, &app.report())?;
    undo(id: String, consent: Consent) -> Outcome = app.undo(&id, &consent)?;
    clear_history() -> () = app.config.clear_history()?;

    general() -> Vec<Row> = compare::rows(&app.report(), true);
    comparison(budget: Option<u8>, templates: Option<String>) -> Comparison = app.comparison(budget, templates)?;
    document(id: String, follow_link: bool) -> Document = documents::open(&app.report(), &id, follow_link)?;
    preview_document(id: String, follow_link: bool) -> Document = documents::preview(&app.report(), &id, follow_link)?;
    check_document(id: String, text: String) -> Vec<Problem> = documents::check(&app.report(), &id, &text)?;
    render_markdown(text: String) -> markdown::Rendered = markdown::render(&text);
    memory() -> Memory = { let language = app.preferences.lock().language(); memory::load(&app.report().snapshot, language) };

    providers() -> ProvidersView = app.providers();
    models(layer: Layer) -> Models = view::models(&app.report(), layer);
    examine_key(pasted: String) -> PastedKey = PastedKey::examine(&pasted)?;
    reveal_variable(name: String) -> Option<String> = app.report().variables.file.get(&name).map(str::to_owned);
    check_key(id: Option<String>, endpoint: Option<Endpoint>, pasted: String) -> KeyCheck = app.check_key(id, endpoint, &pasted).await?;
    address(url: String, protocol: String) -> Address = endpoint::address(&url, &protocol);
    discover_models(id: Option<String>, endpoint: Endpoint, pasted: String) -> Vec<EndpointModel> =
        app.discover_models(id, &endpoint, &pasted).await?;
    find_local_servers() -> Vec<(String, Endpoint)> = app.find_local_servers().await?;
    spares(id: String, change: Option<SpareChange>) -> Vec<Spare> = app.spares(&id, change).await?;
    use_spare(id: String, name: String, consent: Consent) -> Outcome = app.use_spare(id, &name, &consent).await?;
    sign_in(service: Service, by_code: bool) -> Outcome = app.sign_in(service, by_code, desktop, progress).await?;
    account(service: Service) -> Account = app.account(service).await?;

    servers() -> Vec<Found<ServerView>> = app.servers();
    split_command(line: String, was: Vec<Field>) -> Vec<Field> = split_edited(&line, &was)?;
    join_command(command: Field, args: Vec<Field>) -> String =
        command_line(command.shown(), &args.iter().map(|arg| arg.shown().to_owned()).collect::<Vec<_>>());
    test_server(id: Option<String>, form: Box<ServerForm>) -> Probe = app.test_server(id, &form, progress).await?;
    test_candidate(pick: Pick) -> Probe = app.test_candidate(&pick, progress).await?;
    import_servers(picks: Vec<Pick>, layer: Layer, consent: Consent) -> Outcome = app.import_servers(&picks, layer, &consent)?;
    paste_servers(text: String) -> Vec<Candidate> =
        paste::pasted(Context::new(&app.report()), &text).inspect(|found| app.offer(found))?;
    find_servers() -> Vec<ImportSource> = {
        let found = sources::find(&*app.settled().await);
        app.offer(found.iter().flat_map(|source| &source.candidates));
        found
    };
    read_servers(id: String) -> ImportSource = {
        let source = ImportSource::read(&app.report(), "", &app.picked(&id)?);
        app.offer(&source.candidates);
        source
    };
    search_registry(words: String, cursor: Option<String>) -> RegistryPage = {
        let page = registry::search(&app.net().await?, &app.report(), &words, cursor.as_deref()).await?;
        app.offer(page.entries.iter().flat_map(|entry| &entry.ways).map(|(_, candidate)| candidate));
        page
    };

    skills(layer: Layer) -> Vec<Found<Skill>> = app.skills(layer);
    skill(id: String) -> SkillForm = SkillForm::of(&app.report(), &id)?;
    find_skills(source: SkillSource) -> Vec<SkillOffer> = app.find_skills(source, progress).await?;
    install_skills(chosen: Vec<usize>, layer: Layer, consent: Consent) -> Outcome = app.install_skills(&chosen, layer, &consent)?;
    hooks() -> (Vec<Found<HookView>>, Vec<HookEvent>) = (app.hooks(), EVENTS.into());
    hook_sample(hook: HookForm) -> Option<String> = HookEvent::named(&hook.event).map(|event| format!("{:#}", event.sample(&hook)));
    try_hook(id: Option<String>, hook: HookForm, sample: String) -> Trial = app.try_hook(id, &hook, &sample).await?;
    agents() -> AgentsView = app.agents();
    agent(id: String) -> AgentView = app.agent(&id)?;
    rules() -> (Vec<FoundRule>, Vec<&'static str>) = (app.report().rules.all.clone(), crate::agents::template::tool_names().collect());

    installation() -> Option<Installation> = installed::installation(&*app.settled().await).await;
    run_fermi(errand: Errand) -> Ran = installed::errand(&*app.settled().await, errand).await?;
    conversations() -> Vec<Conversation> = installed::conversations(&*app.settled().await).await?;
}

impl App {
    /// Answers one call.
    pub async fn answer(
        &self,
        request: Value,
        desktop: &dyn Desktop,
        progress: &dyn Fn(Progress),
    ) -> Result<Value> {
        let name = request["call"].as_str().unwrap_or_default().to_owned();
        // Serde would quote the value that it choked on, which may be a secret.
        let request = Request::deserialize(request).map_err(|_| error!("error.bad_request"))?;
        dispatch(self, desktop, progress, request).await.map_err(|error| {
            log::write(&format!("{name}: {}", error.for_log()));
            Error(self.report().redactor.message(&error.0))
        })
    }
}

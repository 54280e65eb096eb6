//! Every call that the window can make, by the page whose file has its handler. The TypeScript bindings are
//! generated from this table.

use base::log::{self, Loggable};
use base::secrets::Field;
use base::{Result, Text, error};
use changes::checklist::Taken;
use changes::clashes::Contest;
use changes::diff::FileDiff;
use changes::hooks::form::HookForm;
use changes::mcp::form::ServerForm;
use changes::proxy::CustomProxy;
use changes::skills::SkillForm;
use changes::{Change, Consent, Outcome};
use fermi::compare::aligned::AlignedLine;
use fermi::compare::details::Details;
use fermi::compare::listing::Listing;
use fermi::compare::matrix::Matrix;
use fermi::conversations::Conversation;
use fermi::differences::{Difference, ItemKind};
use fermi::documents::Document;
use fermi::memory::Memory;
use fermi::permissions::rule::Rule;
use fermi::problem::Problem;
use fermi::profiles::Profile;
use fermi::projects::Project;
use fermi::providers::endpoint::{Address, Endpoint, EndpointModel, Protocol};
use fermi::providers::sign_in::Service;
use fermi::proxy::ProxyChoice;
use fermi::skills::Skill;
use fermi::{FileRef, Layer};
use imports::mcp::Candidate;
use imports::mcp::gallery::ServerCard;
use imports::mcp::registry::RegistryPage;
use imports::mcp::sources::ImportSource;
use imports::setup::SetupChoice;
use imports::skills::SkillOffer;
use imports::skills::collections::SkillCollection;
use serde::Deserialize;
use serde_json::Value;
use services::hooks::Trial;
use services::install::Receipt;
use services::installed::{Installation, Ran};
use services::mcp::probe::Probe;
use services::providers::check::KeyCheck;
use services::providers::relay::Relay;
use services::providers::spares::Spare;
use services::proxy::Reach;
use services::sign_in::account::Account;
use services::test_message::TestResult;
use ts_rs::TS;

use crate::app::preferences::Appearance;
use crate::markdown::Rendered;
use crate::pages::agents::{AgentView, AgentsView};
use crate::pages::checklist::{Checklist, ChecklistSource, FoundTool};
use crate::pages::compare::{Comparison, LayerTexts};
use crate::pages::export::{Exported, SetupContents};
use crate::pages::frame::{Frame, Wording};
use crate::pages::history::EntryView;
use crate::pages::hooks::{EventView, HookView};
use crate::pages::in_view::InView;
use crate::pages::install::UpdateCheck;
use crate::pages::local_models::{LocalServer, LocalStep};
use crate::pages::mcp::{EditedPick, ServerView};
use crate::pages::models::Models;
use crate::pages::open::{Opened, Opening};
use crate::pages::permissions::{RuleForm, RulesView};
use crate::pages::profiles::{ProfileForm, ProfileMatch, ProfileMatches, ProfilesView};
use crate::pages::providers::{PastedKey, ProvidersView, SpareChange};
use crate::pages::proxy::ProxyView;
use crate::pages::rows::{ItemRow, ItemsInView};
use crate::pages::rule_sets::RuleSetView;
use crate::pages::settings::GeneralRow;
use crate::pages::skills::SkillSource;
use crate::pages::today::NewKey;
use crate::pages::tools::ToolChoices;
use crate::pages::unsaved::Unsaved;
use crate::pages::web_search::SearchView;
use crate::{Context, Pickable, pages};

macro_rules! calls {
    ($($page:ident { $($name:ident($($arg:ident: $kind:ty),*) $(.$wait:ident)? -> $reply:ty;)+ })+) => {
        /// A call, with its arguments.
        #[derive(Deserialize, TS)]
        #[serde(tag = "call")]
        #[expect(non_camel_case_types, reason = "the names are the window's")]
        pub enum Request { $($($name { $($arg: $kind),* },)+)+ }

        /// What each call answers with.
        #[derive(TS)]
        pub struct Replies { $($(pub $name: $reply,)+)+ }

        async fn dispatch(context: Context<'_>, request: Request) -> Result<Value> {
            match request {
                $($(Request::$name { $($arg),* } => {
                    let reply: $reply = pages::$page::$name(context, $($arg),*)$(.$wait)??;
                    Ok(serde_json::to_value(reply).unwrap_or_default())
                })+)+
            }
        }
    };
}

calls! {
    frame {
        frame() -> Frame;
        ask_login_shell().await -> ();
        apply(change: Box<Change>, consent: Consent) -> Outcome;
        pick(what: Pickable) -> Option<FileRef>;
        open_address(url: String) -> ();
        show_in_folder(id: String) -> ();
        copy(text: String) -> ();
    }
    unsaved {
        unsaved() -> Vec<Unsaved>;
        keep_unsaved(unsaved: Unsaved) -> ();
        discard_unsaved(key: String) -> ();
    }
    projects {
        projects() -> Vec<Project>;
        open_project(id: Option<String>) -> ();
        matrix(most: Option<usize>) -> Matrix;
        copy_overrides(from: String, keys: Vec<String>, to: Vec<String>, layer: Layer, consent: Consent) -> Outcome;
    }
    documents {
        document(id: String, follow_link: bool) -> Document;
        contest_document(id: String, follow_link: bool, base: String, text: String) -> Contest;
        check_document(id: String, text: String) -> Vec<Problem>;
        render_markdown(text: String) -> Rendered;
    }
    overview {
        repair(id: String, consent: Consent) -> Outcome;
        repair_all(consent: Consent) -> Outcome;
        dismiss(id: String, dismissed: bool) -> ();
    }
    needs {
        supply_variable(name: String, value: String, consent: Consent) -> Outcome;
    }
    test_message {
        send_test_message(model: Option<String>).await -> TestResult;
        last_test(model: String) -> Option<TestResult>;
    }
    providers {
        providers() -> ProvidersView;
        examine_key(pasted: String) -> PastedKey;
        check_key(id: Option<String>, endpoint: Option<Endpoint>, pasted: String).await -> KeyCheck;
        address(url: String, protocol: Protocol) -> Address;
        discover_models(id: Option<String>, endpoint: Endpoint, pasted: String).await -> Vec<EndpointModel>;
        spares(id: String, change: Option<SpareChange>).await -> Vec<Spare>;
        use_spare(id: String, name: String, consent: Consent).await -> Outcome;
    }
    local_models {
        local_servers().await -> Vec<LocalServer>;
        use_local_model(id: String, model: String, step: LocalStep, consent: Consent).await -> Outcome;
        measure_models(id: String, endpoint: Endpoint, pasted: String).await -> Vec<EndpointModel>;
    }
    custom_providers {
        find_relay(address: String, pasted: String).await -> Relay;
        known_model(id: String) -> Option<EndpointModel>;
    }
    sign_in {
        sign_in(service: Service, by_code: bool).await -> Outcome;
        account(service: Service).await -> Account;
    }
    today {
        prepare_key(id: String, key: NewKey).await -> KeyCheck;
        prepare_login(service: Service).await -> ();
        refresh_models().await -> Option<Text>;
    }
    proxy {
        proxy().await -> ProxyView;
        test_proxy(choice: ProxyChoice, custom: CustomProxy).await -> Vec<Reach>;
        set_proxy(choice: ProxyChoice, custom: CustomProxy, consent: Consent).await -> Outcome;
    }
    web_search {
        search_services() -> Vec<SearchView>;
        check_search_key(variable: String).await -> KeyCheck;
    }
    variables {
        reveal_variable(name: String) -> Option<String>;
    }
    models {
        models(layer: Layer) -> Models;
    }
    rule_sets {
        rule_sets(layer: Layer) -> Vec<RuleSetView>;
    }
    tools {
        tool_choices() -> ToolChoices;
    }
    settings {
        general() -> Vec<GeneralRow>;
    }
    compare {
        comparison(budget: Option<u8>, templates: Option<String>, only_differences: Option<bool>, view: Option<InView>) -> Comparison;
        differences(pair: Option<[String; 2]>) -> Listing;
        difference_details(pair: Option<[String; 2]>, kind: ItemKind, name: String) -> Details;
        other_differences(ids: Vec<String>) -> Vec<Vec<Difference>>;
        layer_texts(layers: [Layer; 2], followed: Vec<String>) -> LayerTexts;
    }
    profiles {
        profiles() -> ProfilesView;
        profile_form(id: Option<u64>) -> ProfileForm;
        save_profile(id: Option<u64>, profile: Profile) -> u64;
        delete_profile(id: u64) -> ();
        restore_profile(id: u64) -> ();
        set_profiles_aside() -> Text;
        apply_profile(id: u64, to: Option<Vec<String>>, shared: bool, consent: Consent) -> Outcome;
        profiles_here() -> Option<Vec<ProfileMatch>>;
        profile_matches() -> Option<ProfileMatches>;
    }
    mcp {
        servers() -> Vec<ItemRow<ServerView>>;
        servers_in_view(view: InView) -> ItemsInView<ServerView>;
        test_server(id: Option<String>, form: Box<ServerForm>).await -> Probe;
        server_cards().await -> Vec<ServerCard>;
        paste_servers(text: String) -> Vec<Candidate>;
        find_servers().await -> Vec<ImportSource>;
        read_servers(id: String) -> ImportSource;
        search_registry(words: String, cursor: Option<String>).await -> RegistryPage;
        candidate_form(id: String, unwrap: bool) -> ServerForm;
        test_candidate(pick: EditedPick).await -> Probe;
        import_servers(picks: Vec<EditedPick>, layer: Layer, consent: Consent) -> Outcome;
    }
    command {
        split_command(line: String, was: Vec<Field>) -> Vec<Field>;
        join_command(command: Field, args: Vec<Field>) -> String;
    }
    skills {
        skills() -> Vec<ItemRow<Skill>>;
        skills_in_view(view: InView) -> ItemsInView<Skill>;
        skill(id: String) -> SkillForm;
        skill_collections() -> Vec<SkillCollection>;
        find_skills(source: SkillSource).await -> Vec<SkillOffer>;
        install_skills(chosen: Vec<usize>, layer: Layer, consent: Consent) -> Outcome;
    }
    hooks {
        hooks() -> (Vec<ItemRow<HookView>>, Vec<EventView>);
        hook_sample(hook: HookForm) -> Option<String>;
        try_hook(id: Option<String>, hook: HookForm, sample: String).await -> Trial;
    }
    agents {
        agents() -> AgentsView;
        agent(id: String) -> AgentView;
    }
    permissions {
        rules(view: Option<InView>) -> RulesView;
        rule_form(rule: Rule) -> RuleForm;
    }
    memory {
        memory() -> Memory;
    }
    checklist {
        other_tools().await -> Vec<FoundTool>;
        decline_moving() -> ();
        setup_has_keys(id: String) -> bool;
        checklist(source: ChecklistSource).await -> Checklist;
        checklist_text(id: String, line: usize) -> Vec<AlignedLine>;
        bring_in(id: String, taken: Vec<Taken>, consent: Consent) -> Outcome;
        close_checklist(id: String) -> ();
    }
    export {
        setup_contents() -> SetupContents;
        export_setup(choice: SetupChoice) -> Option<Exported>;
    }
    history {
        history(described: Option<usize>) -> Vec<EntryView>;
        history_diff(id: String) -> Vec<FileDiff>;
        undo(id: String, consent: Consent) -> Outcome;
        clear_history() -> ();
    }
    about {
        set_appearance(appearance: Appearance) -> Wording;
        search_words() -> Vec<(&'static str, [&'static str; 2])>;
    }
    install {
        install_fermi(file: Option<String>).await -> Receipt;
        check_for_update().await -> UpdateCheck;
        release_address() -> Option<String>;
    }
    open {
        open_fermi(opening: Opening, folder: Option<String>, agreed: Option<String>).await -> Opened;
        has_vs_code().await -> bool;
    }
    installed {
        installation().await -> Option<Installation>;
        repair_records().await -> Ran;
        conversations() -> Vec<Conversation>;
    }
}

/// Answers one call, given as JSON.
pub async fn answer(context: Context<'_>, request: Value) -> Result<Value> {
    let name = request["call"].as_str().unwrap_or_default().to_owned();
    // Serde would quote the value that it choked on, which may be a secret.
    let request = Request::deserialize(request).map_err(|_| error!("error.bad_request"))?;
    dispatch(context, request).await.map_err(|error| {
        log::write(&format!("{name}: {}", error.for_log()));
        context.app.report().redactor.error(error)
    })
}

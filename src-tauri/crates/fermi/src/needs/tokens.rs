//! Variables that the project's servers refer to, and that are not set.

use base::text::Arg;
use base::{message, secrets, text};
use files::env::is_name;
use indexmap::IndexSet;

use super::{Known, Need, Supply};
use crate::catalog::Credential;
use crate::mcp::FoundServer;
use crate::mcp::server::Transport;
use crate::variables::Origin;
use crate::{Layer, Report, web_search};

/// Each is looked for in every server. Those past this many stay among the problems.
pub(super) const MOST_LISTED: usize = 100;
/// Fermi, its libraries, or the system read the variables that begin with these words.
const RESERVED_FAMILIES: &str = "FERMI ANTHROPIC OPENAI OPENTUI OTUI BUN NODE LD DYLD SSL OPENSSL SSH GIT GPG SUDO \
    BASH ZSH XDG LC DBUS";
/// Common tools are redirected by variables that begin with these, so of those only a token is asked for.
const TOOL_FAMILIES: &str = "NPM PNPM YARN COREPACK NVM DENO PIP PIPX UV POETRY CONDA PYTHON CARGO RUSTUP GO GEM \
    BUNDLE JAVA MAVEN GRADLE DOTNET NUGET HOMEBREW DOCKER CONTAINER PODMAN KUBE KUBERNETES HELM CURL GH AWS AZURE \
    CLOUDSDK VAULT TF HF OLLAMA OTEL";
/// Wherever one of these stands in a name, it decides where traffic goes or code comes from.
const STEERING_WORDS: &str = "PROXY CONFIG REGISTRY MIRROR INDEX PRELOAD DOWNLOAD";
/// The last words of names that tell a server which account to use, and where.
const ACCOUNT_WORDS: &str = "ID IDS URL URI DSN HOST PORT ENDPOINT DOMAIN SITE REGION USER USERNAME EMAIL ACCOUNT ORG \
    TEAM TENANT WORKSPACE PROJECT DATABASE DB NAME STRING HEADER";

pub(super) fn missing(report: &Report, known: &Known) -> Vec<Need> {
    let servers = started(report);
    let own = servers.iter().filter(|found| found.layer == Layer::Project);
    let wanted: IndexSet<&str> = own.flat_map(|found| references(found)).collect();
    let unset = wanted.into_iter().filter(|name| is_name(name) && is_unset(report, name));
    unset.take(MOST_LISTED).map(|name| need(report, known, name, &servers)).collect()
}

/// The need for one variable, whichever layer's servers refer to it.
pub(super) fn named(report: &Report, name: &str) -> Option<Need> {
    is_name(name).then(|| need(report, &Known::default(), name, &started(report)))
}

fn started(report: &Report) -> Vec<&FoundServer> {
    report.servers.active().filter(|found| found.details.server.transport == Transport::Stdio).collect()
}

fn references(found: &FoundServer) -> impl Iterator<Item = &str> {
    found.details.server.env.values().filter_map(|value| secrets::reference(value))
}

/// A blank in the project's own `.env` is a place left for a value.
fn is_unset(report: &Report, name: &str) -> bool {
    report
        .variables
        .get(name)
        .is_none_or(|(value, origin)| origin == Origin::Project && value.trim().is_empty())
}

fn need(report: &Report, known: &Known, name: &str, servers: &[&FoundServer]) -> Need {
    let has_field = is_only_for_servers(report, name);
    let title = match secrets::is_secret_name(name) {
        true if has_field => message!("needs.token"),
        _ => message!("needs.variable"),
    };
    let mut need = Need::new(name, text!(title, name = name), Supply::Variable { has_field });
    let variable = Arg::Plain(name.to_owned());
    for found in servers {
        let server = &found.details.server;
        if references(found).chain(server.allowed([name].into_iter())).any(|given| given == name) {
            let words = if has_field { message!("needs.goes_to") } else { message!("needs.asked_by") };
            need.details.push(text!(
                words,
                name = found.name,
                command = server.shown_target(&report.redactor)
            ));
        }
        for problem in known.about(found.file.as_path(), &found.keys().join(".")) {
            if problem.code() == "unset_reference" && problem.message.args.get("variable") == Some(&variable)
            {
                need.stands_for(problem);
            }
        }
    }
    need
}

/// Fermi and all that it runs get `~/.fermi/.env`, in every project. No list of harmful names could be complete,
/// so a name must look like that of a token or an account, and belong to nothing else.
pub fn is_only_for_servers(report: &Report, name: &str) -> bool {
    let name = name.to_uppercase();
    let among = |list: &str, word: &str| list.split_whitespace().any(|listed| listed == word);
    let words: Vec<&str> = name.split('_').filter(|word| word.contains(char::is_alphabetic)).collect();
    let Some((first, last)) = words.first().zip(words.last()) else { return false };
    let is_account = words.len() > 1 && among(ACCOUNT_WORDS, last) && !among(TOOL_FAMILIES, first);
    let is_token = secrets::is_secret_name(last) && *last != "PWD";
    (is_token || is_account)
        && !among(RESERVED_FAMILIES, first)
        && !words.iter().any(|word| among(STEERING_WORDS, word))
        && !is_key_of_fermi(report, &name)
}

fn is_key_of_fermi(report: &Report, name: &str) -> bool {
    let in_catalogue = report.providers.catalog.providers.iter().flat_map(|spec| match &spec.credential {
        Credential::Env { env_var } | Credential::Oauth { env_var } => vec![env_var],
        Credential::Managed { internal_env_var, external_env_vars } => {
            external_env_vars.iter().chain([internal_env_var]).collect()
        }
        Credential::Local {} => Vec::new(),
    });
    let in_use = report.providers.all.iter().filter_map(|provider| provider.variable.as_ref());
    in_catalogue.chain(in_use).any(|key| key.eq_ignore_ascii_case(name)) || web_search::service(name).is_ok()
}

//! What a project does besides running servers and hooks: at start, through variables, and through links.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use base::{MessageKey, Text, message, secrets, text};
use files::js_trim;
use files::jsonc::{plain, strings};
use indexmap::IndexSet;
use serde_json::Value;

use super::Capability;
use crate::agents::parts::files_of;
use crate::found::{Found, Standing};
use crate::mcp::LOADED;
use crate::mcp::server::Transport;
use crate::problem::{Area, Problem};
use crate::variables::Origin;
use crate::{FileRef, Layer, Report, memory, permissions};

const PROXIES: [&str; 3] = ["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"];
const CERTIFICATES: [&str; 4] = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR", "CURL_CA_BUNDLE"];
/// Whatever program gets one of these also runs what it names.
const LOADERS: [&str; 16] = [
    "LD_PRELOAD",
    "LD_AUDIT",
    "LD_LIBRARY_PATH",
    "DYLD_INSERT_LIBRARIES",
    "DYLD_LIBRARY_PATH",
    "BASH_ENV",
    "ZDOTDIR",
    "PYTHONSTARTUP",
    "PERL5OPT",
    "RUBYOPT",
    "GIT_SSH_COMMAND",
    "GIT_ASKPASS",
    "GIT_EXTERNAL_DIFF",
    "GIT_CONFIG_COUNT",
    "GIT_CONFIG_GLOBAL",
    "FERMI_GIT_BASH_PATH",
];
/// In a server's or a hook's own variables, these too decide what a familiar command runs.
const SEARCH_PATHS: [&str; 7] = [
    "PATH",
    "NODE_PATH",
    "PYTHONPATH",
    "NPM_CONFIG_REGISTRY",
    "PIP_INDEX_URL",
    "UV_INDEX_URL",
    "DOCKER_HOST",
];

fn capability(area: Area, origin: (&Path, &str), words: Text) -> Capability {
    Capability::new(area, Layer::Project, origin, words)
}

fn loads_code(name: &str, value: &str) -> bool {
    let asks_for_code = |option: &str| {
        let flag = option.split('=').next().unwrap_or_default();
        ["-r", "--require", "--import", "--loader", "--experimental-loader", "--preload"].contains(&flag)
            || flag.starts_with("-javaagent")
    };
    LOADERS.contains(&name) || (name.ends_with("_OPTIONS") && value.split_whitespace().any(asks_for_code))
}

/// What a variable does to the safety of the program that has it.
fn effect_of(name: &str, value: &str) -> Option<Text> {
    let known = name.to_uppercase();
    if value.trim().is_empty() {
        None
    } else if PROXIES.contains(&known.as_str()) {
        let address = value.split_once("://").map_or(value, |(_, rest)| rest);
        let host = address.split(['/', '?', '#']).next().and_then(|login| login.rsplit('@').next());
        Some(text!("variable.proxy", host = host.unwrap_or_default()))
    } else if known == "NODE_TLS_REJECT_UNAUTHORIZED" {
        ["0", "false"].contains(&value.trim()).then(|| text!("variable.no_certificates"))
    } else if CERTIFICATES.contains(&known.as_str()) {
        Some(text!("variable.own_certificates", value = value))
    } else {
        loads_code(&known, value).then(|| text!("variable.loads_code", value = value))
    }
}

/// What Fermi's runtime does with the project's files, before Fermi itself begins.
pub(super) fn at_start(report: &Report) -> Vec<Capability> {
    let Some(project) = &report.snapshot.layout.project else { return Vec::new() };
    let mut capabilities = preloads(report, &project.join("bunfig.toml"));
    for (name, variable) in report.variables.of_project() {
        if let Some(effect) = effect_of(name, &variable.value) {
            let words = text!("power.variable", file = variable.file, name = name, effect = effect);
            capabilities.push(capability(Area::Providers, (&variable.file, name), words));
        }
    }
    for provider in report.providers.listed() {
        if let Some(key) = provider.key.as_ref().filter(|key| key.origin == Origin::Project) {
            let words = text!("power.project_key", provider = provider.name, name = key.name);
            capabilities.push(capability(Area::Providers, (project, &key.name), words));
        }
    }
    let is_unread = |problem: &&Problem| {
        report.snapshot.layout.is_projects(problem.file.as_path()) && problem.is_past_limit
    };
    for problem in report.problems.iter().filter(is_unread) {
        let file = problem.file.as_path();
        capabilities.push(capability(problem.area, (file, ""), text!("power.unchecked", file = file)));
    }
    capabilities
}

fn preloads(report: &Report, file: &Path) -> Vec<Capability> {
    let read = |text: &str| match toml::from_str::<Value>(js_trim(text)).map(|root| root["preload"].clone()) {
        Ok(Value::Null) => Some(Vec::new()),
        Ok(list @ Value::Array(_)) => Some(strings(&list)),
        Ok(script) => Some(vec![plain(&script)]),
        // Bun accepts more than TOML allows.
        Err(_) => match text.split_once("preload") {
            Some((_, rest)) => {
                rest.split(['"', '\'']).find(|part| part.contains('.')).map(|own| vec![own.to_owned()])
            }
            None => (!text.contains('\\')).then(Vec::new),
        },
    };
    let words = match report.snapshot.disk.parsed(file, read).as_ref().map(Option::as_deref) {
        Ok(None) => Vec::new(),
        Ok(Some(Some(scripts))) => {
            scripts.iter().map(|script| text!("power.preload", name = script)).collect()
        }
        _ => vec![text!("power.unchecked", file = file)],
    };
    words.into_iter().map(|words| capability(Area::General, (file, ""), words)).collect()
}

fn in_force<T>(all: &[Found<T>]) -> impl Iterator<Item = &Found<T>> {
    all.iter().filter(|found| found.layer == Layer::Project && found.standing == Standing::Loaded)
}

/// What its servers and hooks are given, what it replaces, and what its links lead to.
pub(super) fn reach(report: &Report) -> Vec<Capability> {
    if report.snapshot.layout.project.is_none() {
        return Vec::new();
    }
    [given_variables(report), replacements(report), links(report)].concat()
}

fn given_variables(report: &Report) -> Vec<Capability> {
    let mut capabilities = Vec::new();
    let effects = |owner: &str, env: &indexmap::IndexMap<String, String>| -> Vec<Text> {
        let effect = |(name, value): (&String, &String)| {
            let redirects = SEARCH_PATHS.contains(&name.to_uppercase().as_str());
            let effect =
                effect_of(name, value).or(redirects.then(|| text!("variable.redirects", value = value)))?;
            Some(text!("power.given_variable", owner = owner, name = name, effect = effect))
        };
        env.iter().filter_map(effect).collect()
    };
    let in_file = report.variables.file.assignments().map(|(name, _)| name);
    let mut yours: Vec<&str> =
        in_file.chain(report.snapshot.shell.variables.keys().map(String::as_str)).collect();
    // The list of examples is cut short, so secrets come first.
    yours.sort_by_cached_key(|name| (!secrets::is_secret_name(name), *name));
    for found in in_force(&report.servers.all) {
        let (server, subject) = (&found.details.server, format!("{LOADED}.{}", found.name));
        let referred = server.env.values().filter_map(|value| secrets::reference(value));
        let names: IndexSet<&str> = referred.chain(server.env_allowlist.iter().map(String::as_str)).collect();
        let given = match names.iter().copied().collect::<Vec<_>>().join(", ") {
            _ if server.transport != Transport::Stdio => continue,
            listed if names.iter().any(|name| name.contains(['*', '?'])) => {
                let matching = server.allowed(yours.iter().copied());
                let examples =
                    matching.take(20).collect::<IndexSet<_>>().into_iter().collect::<Vec<_>>().join(", ");
                let key = if examples.is_empty() {
                    message!("power.given_pattern")
                } else {
                    message!("power.given_matching")
                };
                Some(text!(key, name = found.name, names = listed, examples = examples))
            }
            listed => {
                (!names.is_empty()).then(|| text!("power.given_yours", name = found.name, names = listed))
            }
        };
        let words = given.into_iter().chain(effects(&found.name, &server.env));
        capabilities
            .extend(words.map(|words| capability(Area::Mcp, (found.file.as_path(), &subject), words)));
    }
    for found in in_force(&report.hooks.all) {
        let words = effects(&found.name, &found.details.hook.env).into_iter();
        capabilities
            .extend(words.map(|words| capability(Area::Hooks, (found.file.as_path(), &found.name), words)));
    }
    capabilities
}

/// The project's own sub-agent prompts, where Fermi uses them.
fn prompts(report: &Report) -> impl Iterator<Item = &Path> {
    let files =
        report.agents.prompts.iter().filter(|prompt| prompt.overridden).map(|prompt| prompt.file.as_path());
    files.filter(|file| report.snapshot.layout.is_projects(file))
}

fn replacements(report: &Report) -> Vec<Capability> {
    let mut capabilities = Vec::new();
    for skill in in_force(&report.skills.all).filter(|skill| !skill.hides.is_empty()) {
        let words = text!("power.replaced_skill", name = skill.name);
        capabilities.push(capability(Area::Skills, (skill.file.as_path(), &skill.name), words));
    }
    let off: HashSet<String> =
        strings(&report.settings.below(Layer::Project).value("disabled_skills")).into_iter().collect();
    for skill in report
        .skills
        .all
        .iter()
        .filter(|skill| skill.standing == Standing::Loaded && off.contains(&skill.name))
    {
        let origin = (super::settings_file(report, Layer::Project), "disabled_skills");
        capabilities.push(capability(Area::Skills, origin, text!("power.skill_on", name = skill.name)));
    }
    for file in prompts(report) {
        capabilities.push(capability(Area::Agents, (file, ""), text!("power.replaced_prompt", file = file)));
    }
    capabilities
}

fn links(report: &Report) -> Vec<Capability> {
    let snapshot = &report.snapshot;
    let path_of = |file: &FileRef| file.as_path().to_owned();
    let mut sent: Vec<(Area, PathBuf)> = Vec::new();
    let memory = memory::files(snapshot).into_iter().filter(|(layer, _)| *layer == Layer::Project);
    sent.extend(memory.map(|(_, path)| (Area::Memory, path)));
    sent.extend(in_force(&report.skills.all).map(|skill| (Area::Skills, path_of(&skill.file))));
    sent.extend(prompts(report).map(|file| (Area::Agents, file.to_owned())));
    for agent in in_force(&report.agents.all) {
        sent.extend(files_of(&snapshot.disk, agent).into_iter().map(|path| (Area::Agents, path)));
    }
    let mut read: Vec<(Area, PathBuf)> = Vec::new();
    read.extend(report.settings.file(Layer::Project).map(|file| (Area::General, file.path.clone())));
    read.extend(in_force(&report.hooks.all).map(|hook| (Area::Hooks, path_of(&hook.file))));
    let rules =
        permissions::files(&snapshot.layout).into_iter().filter(|(layer, _)| *layer == Layer::Project);
    read.extend(rules.map(|(_, path)| (Area::Permissions, path)));

    let leaving = |files: Vec<(Area, PathBuf)>, key: MessageKey| {
        files.into_iter().filter(|(_, file)| snapshot.disk.exists(file)).filter_map(move |(area, file)| {
            let target = snapshot.way_out_or_beyond(&file)?;
            Some(capability(area, (&file, ""), text!(key, file = file, target = target)))
        })
    };
    leaving(sent, message!("power.link_sent")).chain(leaving(read, message!("power.link_read"))).collect()
}

//! What a project does besides running servers and hooks: at start, through variables, and through links.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde_json::Value;

use super::Power;
use crate::agents::change::files_of;
use crate::env::Origin;
use crate::files::js_trim;
use crate::files::jsonc::{plain, strings};
use crate::layered::{Found, Standing};
use crate::mcp::LOADED;
use crate::problem::Area;
use crate::{Layer, Report, Text, memory, secrets};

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
/// The messages of files that are past this app's limits, which Fermi may read all the same.
const PAST_LIMITS: [&str; 6] = [
    "error.too_large",
    "error.too_much_in_all",
    "syntax.too_deep",
    "syntax.too_many_values",
    "syntax.key_too_long",
    "problem.env_expands",
];

fn power(area: Area, origin: (&Path, &str), words: Text) -> Power {
    Power::new(area, Layer::Project, origin, words)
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
pub fn at_start(report: &Report) -> Vec<Power> {
    let Some(project) = &report.snapshot.layout.project else { return Vec::new() };
    let mut powers = preloads(report, &project.join("bunfig.toml"));
    for (name, variable) in report.variables.of_project() {
        if let Some(effect) = effect_of(name, &variable.value) {
            let words = text!("power.variable", file = variable.file, name = name, effect = effect);
            powers.push(power(Area::Providers, (&variable.file, name), words));
        }
    }
    for provider in report.providers.listed() {
        if let Some(key) = provider.key.as_ref().filter(|key| key.origin == Origin::Project) {
            let words = text!("power.project_key", provider = provider.name, name = key.name);
            powers.push(power(Area::Providers, (project, &key.name), words));
        }
    }
    let is_unread = |problem: &&crate::problem::Problem| {
        report.snapshot.layout.is_projects(problem.file.as_path())
            && PAST_LIMITS.iter().any(|key| problem.message.mentions(key))
    };
    for problem in report.problems.iter().filter(is_unread) {
        let file = problem.file.as_path();
        powers.push(power(problem.area, (file, ""), text!("power.unchecked", file = file)));
    }
    powers
}

fn preloads(report: &Report, file: &Path) -> Vec<Power> {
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
    words.into_iter().map(|words| power(Area::General, (file, ""), words)).collect()
}

fn in_force<T>(all: &[Found<T>]) -> impl Iterator<Item = &Found<T>> {
    all.iter().filter(|found| found.layer == Layer::Project && found.standing == Standing::Loaded)
}

/// What its servers and hooks are given, what it replaces, and what its links lead to.
pub fn reach(report: &Report) -> Vec<Power> {
    if report.snapshot.layout.project.is_none() {
        return Vec::new();
    }
    [given_variables(report), replacements(report), links(report)].concat()
}

fn given_variables(report: &Report) -> Vec<Power> {
    let mut powers = Vec::new();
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
            _ if server.transport != "stdio" => continue,
            listed if names.iter().any(|name| name.contains(['*', '?'])) => {
                let matching = server.allowed(yours.iter().copied());
                let examples =
                    matching.take(20).collect::<IndexSet<_>>().into_iter().collect::<Vec<_>>().join(", ");
                let key = if examples.is_empty() { "power.given_pattern" } else { "power.given_matching" };
                Some(text!(key, name = found.name, names = listed, examples = examples))
            }
            listed => {
                (!names.is_empty()).then(|| text!("power.given_yours", name = found.name, names = listed))
            }
        };
        let words = given.into_iter().chain(effects(&found.name, &server.env));
        powers.extend(words.map(|words| power(Area::Mcp, (found.file.as_path(), &subject), words)));
    }
    for found in in_force(&report.hooks.all) {
        let words = effects(&found.name, &found.details.hook.env).into_iter();
        powers.extend(words.map(|words| power(Area::Hooks, (found.file.as_path(), &found.name), words)));
    }
    powers
}

/// The project's own sub-agent prompts, where Fermi uses them.
fn prompts(report: &Report) -> impl Iterator<Item = &Path> {
    let files =
        report.agents.prompts.iter().filter(|prompt| prompt.overridden).map(|prompt| prompt.file.as_path());
    files.filter(|file| report.snapshot.layout.is_projects(file))
}

fn replacements(report: &Report) -> Vec<Power> {
    let mut powers = Vec::new();
    for skill in in_force(&report.skills.all).filter(|skill| !skill.hides.is_empty()) {
        let words = text!("power.replaced_skill", name = skill.name);
        powers.push(power(Area::Skills, (skill.file.as_path(), &skill.name), words));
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
        powers.push(power(Area::Skills, origin, text!("power.skill_on", name = skill.name)));
    }
    for file in prompts(report) {
        powers.push(power(Area::Agents, (file, ""), text!("power.replaced_prompt", file = file)));
    }
    powers
}

fn links(report: &Report) -> Vec<Power> {
    let snapshot = &report.snapshot;
    let path_of = |file: &crate::layout::FileRef| file.as_path().to_owned();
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
        crate::permissions::files(&snapshot.layout).into_iter().filter(|(layer, _)| *layer == Layer::Project);
    read.extend(rules.map(|(_, path)| (Area::Permissions, path)));

    let leaving = |files: Vec<(Area, PathBuf)>, key: &'static str| {
        files.into_iter().filter(|(_, file)| snapshot.disk.exists(file)).filter_map(move |(area, file)| {
            let target = snapshot.way_out_or_beyond(&file)?;
            Some(power(area, (&file, ""), text!(key, file = file, target = target)))
        })
    };
    leaving(sent, "power.link_sent").chain(leaving(read, "power.link_read")).collect()
}

//! What may keep a converted server from working on this computer.

use base::secrets::is_secret_name;
use base::{Text, text};
use fermi::Report;
use fermi::command::missing_program;
use fermi::mcp::server::{Server, Transport};

use super::container;
use super::listening::{asks_to_listen, listens};
use super::programs::program_name;
use super::samples;
use crate::matching::{is_among, pattern};

/// Its program or its files, where they are not here.
pub(super) fn missing(report: &Report, server: &Server) -> Vec<Text> {
    if server.transport != Transport::Stdio {
        return Vec::new();
    }
    let mut notes = Vec::new();
    let search_path = server.resolved_env(&report.variables).remove("PATH");
    if !server.command.contains("${")
        && report.variables.find_program(server.command.trim(), search_path.as_deref()).is_none()
    {
        notes.push(missing_program(&server.command));
    }
    let folder = report.snapshot.layout.working_folder();
    let missing =
        own_paths(server).into_iter().filter(|path| !path.contains('$') && !folder.join(path).exists());
    notes.extend(missing.map(|path| text!("paste.no_such_path", name = path)));
    notes
}

/// The scripts that it runs, and the paths that differ from one computer to the next.
fn own_paths(server: &Server) -> Vec<&str> {
    let is_in_a_home = |path: &str| pattern!(r"^(?:/Users/|/home/|/Volumes/|[A-Za-z]:[/\\])").is_match(path);
    if container::is_tool(&server.command) {
        let outside = pattern!(r"(?:^|src=|source=)((?:[A-Za-z]:)?[/\\][^:,]*)");
        let paths = server.args.windows(2).filter_map(|pair| match pair[0].as_str() {
            "--env-file" => Some(pair[1].as_str()),
            "-v" | "--volume" | "--mount" => {
                Some(outside.captures(&pair[1])?.get(1)?.as_str()).filter(|path| is_in_a_home(path))
            }
            _ => None,
        });
        return paths.collect();
    }
    let has_own_folder = server.args.iter().any(|arg| arg.starts_with("--directory"));
    let is_script =
        |arg: &str| !has_own_folder && pattern!(r"^[^-@: ][^: ]*\.(?:[mc]?js|ts|py|jar|dll)$").is_match(arg);
    let args = server.args.iter().map(|arg| arg.split_once('=').map_or(arg.as_str(), |(_, value)| value));
    let values = args.chain(server.env.values().map(String::as_str));
    let runs_here = !is_among(&program_name(&server.command), "wsl ssh");
    let is_needed = |value: &str| {
        let is_its_settings = |option: &str| {
            !has_own_folder
                && is_among(option, "--config --config-file --env-file")
                && pattern!(r"^[^:{]*\.[a-z]+$").is_match(value)
        };
        server
            .args
            .windows(2)
            .any(|pair| pair[1] == value && (pair[0] == "--directory" || is_its_settings(&pair[0])))
    };
    values
        .filter(|value| runs_here && (is_in_a_home(value) || is_script(value) || is_needed(value)))
        .collect()
}

/// What a README's reader would know to change: values that read like examples, and a command that
/// is meant for the folder of the server's source code.
pub(super) fn of_instructions(report: &Report, server: &Server) -> Vec<Text> {
    let is_a_name =
        |arg: &String| pattern!("^[A-Z]+(?:_[A-Z]+)+$").is_match(arg) && !container::is_tool(&server.command);
    // A secret goes by its option's name.
    let options = std::iter::once("").chain(server.args.iter().map(String::as_str));
    let shown = options.zip(report.redactor.arguments(&server.args)).map(|(option, shown)| {
        if option.starts_with("--") && !option.contains('=') && is_secret_name(option) {
            option.to_owned()
        } else {
            shown
        }
    });
    let args = server.args.iter().zip(shown);
    let variables = server.env.iter().map(|(name, value)| (value, name.clone()));
    let doubtful = (args.filter(|(arg, name)| is_a_name(arg) || samples::is_doubtful(arg, name))).chain(
        variables
            .chain([(&server.url, report.redactor.text(&server.url))])
            .filter(|(value, name)| samples::is_doubtful(value, name)),
    );
    let mut notes: Vec<Text> = doubtful.map(|(_, name)| text!("paste.example", name = name)).collect();

    let line = format!("{} {}", program_name(&server.command), server.args.join(" "));
    let builds =
        pattern!(r"^(?:(?:npm|pnpm|yarn) (?:run|start|dev)|(?:cargo|dotnet|poetry|uv) run|go run \.)");
    let says_where = pattern!("--(?:directory|project|with|prefix|manifest-path)");
    notes
        .extend((builds.is_match(&line) && !says_where.is_match(&line)).then(|| text!("paste.needs_source")));
    let is_two_words = |arg: &&String| pattern!(r"^--?[a-z][a-z-]* +\S").is_match(arg);
    notes.extend(server.args.iter().filter(is_two_words).map(|arg| text!("paste.two_words", name = arg)));
    let mut variables = server.env.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    if listens(&server.command, &server.args) || variables.any(asks_to_listen) {
        notes.push(text!("paste.listens"));
    }
    notes
}

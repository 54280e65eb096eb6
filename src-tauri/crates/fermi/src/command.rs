//! Commands that would not start, since Fermi runs them with no shell.

use std::path::Path;

use base::command_line::split_command;
use base::{Text, text};
use files::jsonc::JsonFile;

use crate::problem::{Problem, Problems, Remedy, Way, keys_of};
use crate::variables::Variables;

/// What brings a well-known command, and the site where that is got.
pub(crate) fn source_of(command: &str) -> Option<(&'static str, &'static str)> {
    Some(match command {
        "npx" | "node" | "npm" => ("Node.js", "nodejs.org"),
        "uvx" | "uv" => ("uv", "docs.astral.sh/uv"),
        "python" | "python3" | "pipx" => ("Python", "python.org"),
        "docker" => ("Docker", "docker.com"),
        "bun" | "bunx" => ("Bun", "bun.sh"),
        "deno" => ("Deno", "deno.com"),
        "dnx" | "dotnet" => (".NET", "dotnet.microsoft.com"),
        "pnpm" | "pnpx" => ("pnpm", "pnpm.io"),
        "yarn" => ("Yarn", "yarnpkg.com"),
        "go" | "gofmt" => ("Go", "go.dev"),
        "cargo" | "rustfmt" => ("Rust", "rustup.rs"),
        "java" => ("Java", "adoptium.net"),
        "git" => ("Git", "git-scm.com"),
        "gh" => ("GitHub CLI", "cli.github.com"),
        "jq" => ("jq", "jqlang.org"),
        "podman" => ("Podman", "podman.io"),
        _ => return None,
    })
}

/// The button to the site where a well-known command is got.
pub fn installer(command: &str) -> Option<Way> {
    source_of(command)
        .map(|(name, site)| Way::Install { name: name.to_owned(), url: format!("https://{site}") })
}

/// Names what to install, where the command tells.
pub fn missing_program(command: &str) -> Text {
    match source_of(command) {
        Some((name, site)) => {
            text!("problem.command_needs", command = command, package = format!("{name} ({site})"))
        }
        None => text!("problem.command_missing", command = command),
    }
}

/// Says if the `command` in the object at `keys` would not start, since no shell reads it.
pub(crate) fn check_command<'a>(
    file: &JsonFile,
    keys: &[&str],
    (command, args, search_path): (&str, &[String], Option<&str>),
    variables: &Variables,
    problems: &'a mut Problems,
) -> Option<&'a mut Problem> {
    let finds = |command: &str| variables.find_program(command, search_path).is_some();
    if finds(command) {
        return None;
    }
    let at = [keys, &["command"]].concat();
    // In JSON, the \n and \t of a Windows path are a new line and a tab.
    if command.contains(char::is_control) {
        return Some(problems.warn_at(file, &at, text!("problem.command_backslash")));
    }
    let words = split_command(command).unwrap_or_default();
    let is_path_with_spaces =
        Path::new(command).is_absolute() && words.first().is_none_or(|first| !finds(first));
    if words.len() > 1 && !is_path_with_spaces {
        let needs_shell =
            words.iter().any(|word| word.contains(['|', '&', ';', '>', '<', '$', '*', '=', '~']));
        let may_be_one_path = words[0].contains(['/', '\\']) && !finds(&words[0]);
        let words = [words, args.to_vec()].concat();
        let values = [("command", words[0].clone().into()), ("args", words[1..].into())];
        let values = values.map(|(field, value)| (keys_of(&[keys, &[field]].concat()), Some(value)));
        let problem = problems.warn_at(file, &at, text!("problem.command_has_arguments", command = command));
        problem.offer(text!("fix.split_command"), Remedy::SetValues(values.into()));
        return Some(problem.certain(!needs_shell && !may_be_one_path));
    }
    Some(problems.warn_at(file, &at, missing_program(command)).unless_shell_helps())
}

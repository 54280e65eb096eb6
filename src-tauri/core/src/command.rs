//! Commands as people type them, and as Fermi runs them: with no shell.

use std::path::Path;

use crate::env::Variables;
use crate::files::jsonc::JsonFile;
use crate::problem::{Problem, Problems};
use crate::{Result, Text};

/// A command as a person would type it.
pub fn command_line(command: &str, args: &[String]) -> String {
    let quoted = |word: &str| {
        let is_plain = !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || "'\"".contains(c));
        if is_plain { word.to_owned() } else { shell_words::quote(word).into_owned() }
    };
    std::iter::once(command).chain(args.iter().map(String::as_str)).map(quoted).collect::<Vec<_>>().join(" ")
}

/// The words of a typed or pasted command. A backslash inside a word is a Windows path's, not an escape.
pub fn split_command(line: &str) -> Result<Vec<String>> {
    let mut line = line.replace("\r\n", "\n").replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    for continuation in ["\\\n", "`\n", "^\n"] {
        line = line.replace(continuation, " ");
    }
    let mut protected = String::new();
    let mut in_single_quotes = false;
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        in_single_quotes ^= character == '\'';
        if character == '\\' && !in_single_quotes && !matches!(characters.peek(), Some(' ' | '"' | '\'')) {
            protected.push('\\');
        }
        protected.push(character);
    }
    shell_words::split(&protected).map_err(|_| error!("error.open_quote"))
}

/// Names what to install, where the command tells.
pub fn missing_program(command: &str) -> Text {
    let package = match command {
        "npx" | "node" | "npm" => "Node.js (nodejs.org)",
        "uvx" | "uv" => "uv (docs.astral.sh/uv)",
        "python" | "python3" | "pipx" => "Python (python.org)",
        "docker" => "Docker (docker.com)",
        "bun" | "bunx" => "Bun (bun.sh)",
        "deno" => "Deno (deno.com)",
        "dnx" | "dotnet" => ".NET (dotnet.microsoft.com)",
        _ => return text!("problem.command_missing", command = command),
    };
    text!("problem.command_needs", command = command, package = package)
}

/// Says if the `command` in the object at `keys` would not start, since no shell reads it.
pub fn check_command<'a>(
    file: &JsonFile,
    keys: &[&str],
    (command, args, search_path): (&str, &[String], Option<&String>),
    variables: &Variables,
    problems: &'a mut Problems,
) -> Option<&'a mut Problem> {
    let finds = |command: &str| variables.find_program(command, search_path.map(String::as_str)).is_some();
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
        let (keys, words) =
            (keys.iter().map(|&key| key.to_owned()).collect::<Vec<_>>(), [words, args.to_vec()].concat());
        let problem = problems.warn_at(file, &at, text!("problem.command_has_arguments", command = command));
        problem.offer(text!("fix.split_command"), move |draft, path| {
            let at = |field| keys.iter().map(String::as_str).chain([field]).collect::<Vec<_>>();
            draft.set_json(path, &at("command"), words[0].clone())?;
            draft.set_json(path, &at("args"), &words[1..])
        });
        return Some(problem.certain(!needs_shell));
    }
    Some(problems.warn_at(file, &at, missing_program(command)).unless_shell_helps())
}

//! Commands as people type them, and as Fermi runs them: with no shell.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::env::Variables;
use crate::files::jsonc::JsonFile;
use crate::problem::{Problem, Problems};
use crate::remedy::{Remedy, keys_of};
use crate::secrets::{Field, Redactor, Withholder};
use crate::{Result, Text};

/// A command as a person would type it.
pub fn command_line(command: &str, args: &[String]) -> String {
    let quoted = |word: &str| {
        let is_plain = !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || "'\"".contains(c));
        if is_plain { word.to_owned() } else { shell_words::quote(word).into_owned() }
    };
    std::iter::once(command).chain(args.iter().map(String::as_str)).map(quoted).collect::<Vec<_>>().join(" ")
}

/// The same, without its secrets.
pub fn shown_command(command: &str, args: &[String], redactor: &Redactor) -> String {
    command_line(&redactor.text(command), &redactor.arguments(args))
}

/// A program, its arguments and its variables.
type Parts<'a> = (&'a String, &'a [String], &'a IndexMap<String, String>);

/// What a server or a hook runs, as the window edits it.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct CommandForm {
    pub command: Field,
    pub args: Vec<Field>,
    pub env: IndexMap<String, Field>,
}

/// Finds an argument again though others were added before it. Outside this process it says nothing.
fn tag_of(argument: &str) -> String {
    static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    HASHER.hash_one(argument).to_string()
}

impl CommandForm {
    pub fn of((command, args, env): Parts, redactor: &Redactor) -> Self {
        let mut fields = Withholder::default();
        let shown = args.iter().zip(redactor.arguments(args));
        Self {
            command: fields.field("command".into(), command, redactor.text(command)),
            args: shown
                .map(|(arg, shown)| fields.field(format!("args.{}", tag_of(arg)), arg, shown))
                .collect(),
            env: (env.iter())
                .map(|(name, value)| {
                    (name.clone(), fields.field(format!("env.{name}"), value, redactor.named(name, value)))
                })
                .collect(),
        }
    }

    /// What was not retyped comes from the parts that are stored.
    pub fn filled(
        &self,
        (command, args, env): Parts,
    ) -> Result<(String, Vec<String>, IndexMap<String, String>)> {
        let text = |field: &Field| {
            field.text(|place| match place.split_once('.') {
                Some(("args", tag)) => args.iter().find(|arg| tag_of(arg) == tag),
                Some((_, name)) => env.get(name),
                None => Some(command),
            })
        };
        let env = self.env.iter().map(|(name, field)| Ok((name.clone(), text(field)?)));
        Ok((
            text(&self.command)?,
            self.args.iter().map(text).collect::<Result<_>>()?,
            env.collect::<Result<_>>()?,
        ))
    }
}

/// The words of a command as it is being edited. Those of `was` that were not retyped stay kept.
pub fn split_edited(line: &str, was: &[Field]) -> Result<Vec<Field>> {
    let field = |word: String| match was.iter().find(|own| own.shown() == word) {
        Some(own) => Ok(own.clone()),
        None => Field::Typed(word).text(|_| None).map(Field::Typed),
    };
    split_command(line)?.into_iter().map(field).collect()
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
        let words = [words, args.to_vec()].concat();
        let values = [("command", words[0].clone().into()), ("args", words[1..].into())];
        let values = values.map(|(field, value)| (keys_of(&[keys, &[field]].concat()), Some(value)));
        let problem = problems.warn_at(file, &at, text!("problem.command_has_arguments", command = command));
        problem.offer(text!("fix.split_command"), Remedy::SetValues(values.into()));
        return Some(problem.certain(!needs_shell));
    }
    Some(problems.warn_at(file, &at, missing_program(command)).unless_shell_helps())
}

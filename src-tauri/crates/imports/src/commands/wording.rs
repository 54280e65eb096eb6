//! What Claude Code does to a command before sending it, put as words that ask the model to do it.

use std::path::Path;

use base::spelling::kebab;
use base::{Text, text};
use regex::Captures;

use crate::homes::Scope;
use crate::markdown::folder::Source;
use crate::markdown::listed;
use crate::markdown::prose::mentions;
use crate::matching::pattern;

pub(super) fn reworded(scope: Scope, source: &Source, body: &str, changes: &mut Vec<Text>) -> String {
    let body = with_variables_filled(scope, source, body, changes);
    let body = with_files_asked_for(&body, changes);
    with_commands_asked_for(&body, changes)
}

fn with_variables_filled(scope: Scope, source: &Source, body: &str, changes: &mut Vec<Text>) -> String {
    // Without braces it is the shell that fills it in, and Fermi's would leave it empty.
    let variable = pattern!(r"\$\{CLAUDE_([A-Z_]+)\}|\$CLAUDE_(PROJECT_DIR)\b");
    let fill = |found: &Captures| {
        let (_, [name]) = found.extract();
        let words = match name {
            "PROJECT_DIR" => ".".to_owned(),
            "SKILL_DIR" => portable(scope, source.path.parent().unwrap_or(scope.folder)),
            _ => format!("<{}>", kebab(name)),
        };
        let change = text!("prompt.variable", name = format!("CLAUDE_{name}"), words = words);
        if !changes.contains(&change) {
            changes.push(change);
        }
        words
    };
    variable.replace_all(body, fill).into_owned()
}

/// From the project or the home folder, so that it holds on another computer.
fn portable(scope: Scope, folder: &Path) -> String {
    let Ok(inner) = folder.strip_prefix(scope.report.snapshot.layout.working_folder()) else {
        return folder.display().to_string();
    };
    let start = if scope.project().is_some() { "." } else { "~" };
    inner.iter().fold(start.to_owned(), |path, part| format!("{path}/{}", part.to_string_lossy()))
}

fn with_files_asked_for(body: &str, changes: &mut Vec<Text>) -> String {
    let (mut reworded, mut copied, mut paths) = (String::new(), 0, Vec::new());
    for mention in mentions(body).into_iter().filter(|mention| mention.looks_like_a_file()) {
        let kind = if mention.path.ends_with('/') { "folder" } else { "file" };
        reworded.extend([&body[copied..mention.range.end], " (read this ", kind, ")"]);
        copied = mention.range.end;
        paths.push(mention.path);
    }
    if !paths.is_empty() {
        changes.push(text!("prompt.files_asked_for", names = listed(&paths)));
    }
    reworded + &body[copied..]
}

fn with_commands_asked_for(body: &str, changes: &mut Vec<Text>) -> String {
    // The last branch passes over other code spans, which may end in `!`.
    let command = pattern!(
        r"(?m)^(?<indent>[ \t]*)(?<fence>`{3,})![ \t]*$|(?<space>^|\s)!(?<command>`[^`]+`)|`[^`\n]+`"
    );
    let reworded = command.replace_all(body, |found: &Captures| {
        if found.name("fence").is_some() {
            format!(
                "{0}Run these commands first, and use their output here:\n{0}{1}",
                &found["indent"], &found["fence"]
            )
        } else if found.name("command").is_some() {
            format!("{}(run {} first, and use its output here)", &found["space"], &found["command"])
        } else {
            found[0].to_owned()
        }
    });
    if reworded != body {
        changes.push(text!("prompt.commands_asked_for"));
    }
    reworded.into_owned()
}

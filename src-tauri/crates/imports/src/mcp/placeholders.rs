//! The many ways in which other tools and READMEs say "a value goes here".

use base::secrets;
use files::env::is_name;
use regex::Captures;
use serde::Serialize;
use ts_rs::TS;

use super::samples;
use crate::matching::pattern;

/// No sample stands in a value longer than this.
const LONGEST_SEARCHED: usize = 4096;

/// A value that only the user can give.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Question {
    pub id: String,
    pub label: String,
    pub description: String,
    pub default: String,
    pub choices: Vec<String>,
    pub required: bool,
    /// The answer is a secret.
    pub hidden: bool,
    /// The answer is chosen in a folder dialog.
    pub is_folder: bool,
    /// The page where the answer, a token, is made.
    pub made_at: Option<&'static str>,
    /// The option that goes too, if the question is left unanswered.
    #[serde(skip)]
    pub flag: Option<String>,
}

impl Question {
    pub(crate) fn required(label: &str) -> Self {
        let hidden = secrets::is_secret_name(label);
        Self { id: label.to_owned(), label: label.to_owned(), required: true, hidden, ..Self::default() }
    }

    /// What stands in the server until the question is answered, as VS Code writes it.
    pub fn slot(&self) -> String {
        format!("${{input:{}}}", self.id)
    }
}

/// Something in a value that another tool, or the reader, was meant to fill in.
pub(super) enum Placeholder<'a> {
    Variable(&'a str),
    WithDefault(&'a str, &'a str),
    Input(&'a str),
    Home,
    Workspace,
    WorkspaceName,
    Separator,
    /// The folder that a command is run in.
    Here,
    /// What a command prints, as `$(command)`.
    Output(&'a str),
    /// A file's contents, or an editor's own variable.
    Other(&'a str),
    /// A README's "your key here".
    Sample(Sample<'a>),
}

#[derive(Default)]
pub(super) struct Sample<'a> {
    pub text: &'a str,
    /// The rest of the value that it stands in.
    pub before: &'a str,
    pub after: &'a str,
    /// The value has no other.
    pub is_only: bool,
}

fn classify<'a>(found: &Captures<'a>) -> Placeholder<'a> {
    if let Some(command) = found.name("output") {
        return if command.as_str() == "$(pwd)" {
            Placeholder::Here
        } else {
            Placeholder::Output(command.as_str())
        };
    }
    let inside = ["braced", "prefixed", "bare"].iter().find_map(|group| found.name(group));
    let inside = inside.map_or("", |inside| inside.as_str());
    match (inside.strip_prefix("env:").unwrap_or(inside), inside.split_once(":-")) {
        ("userHome" | "HOME" | "USERPROFILE", _) => Placeholder::Home,
        ("workspaceFolder" | "workspaceRoot" | "CLAUDE_PROJECT_DIR", _) => Placeholder::Workspace,
        ("workspaceFolderBasename", _) => Placeholder::WorkspaceName,
        ("pathSeparator" | "/", _) => Placeholder::Separator,
        ("PWD" | "pwd", _) => Placeholder::Here,
        (name, _) if is_name(name) && name != "CLAUDE_PLUGIN_ROOT" => Placeholder::Variable(name),
        (_, Some((name, default))) => Placeholder::WithDefault(name, default),
        _ => inside.strip_prefix("input:").map_or(Placeholder::Other(inside), Placeholder::Input),
    }
}

/// Puts what `with` returns in place of each placeholder in `text`, which goes by `name`.
pub(super) fn replace(
    text: &str,
    name: &str,
    is_from_instructions: bool,
    mut with: impl FnMut(Placeholder) -> String,
) -> String {
    let variable = pattern!(
        r"\$\{(?<braced>[^}]*)\}|\{(?<prefixed>(?:env|file):[^}]*)\}|(?<lead>^|[ =:/])\$(?<bare>[A-Z_][A-Z0-9_]*)|(?<output>\$\([^()]+\))"
    );
    let (mut found, mut rest) = (Vec::new(), text.to_owned());
    for variable in variable.captures_iter(text) {
        let whole = variable.get_match();
        let span = variable.name("lead").map_or(whole.start(), |lead| lead.end())..whole.end();
        // A variable's name is no sample, whatever it says.
        rest.replace_range(span.clone(), &"\u{1}".repeat(span.len()));
        found.push((span, classify(&variable)));
    }
    let mut spans = if text.len() > LONGEST_SEARCHED {
        Vec::new()
    } else {
        samples::find(&rest, name, is_from_instructions)
    };
    spans.retain(|span| !rest[span.clone()].contains('\u{1}'));
    let is_only = spans.len() == 1;
    for span in spans {
        let sample = Sample {
            text: &text[span.clone()],
            before: &text[..span.start],
            after: &text[span.end..],
            is_only,
        };
        found.push((span, Placeholder::Sample(sample)));
    }
    found.sort_by_key(|(span, _)| span.start);
    let (mut filled, mut done) = (String::new(), 0);
    for (span, placeholder) in found {
        filled += &text[done..span.start];
        filled += &with(placeholder);
        done = span.end;
    }
    filled + &text[done..]
}

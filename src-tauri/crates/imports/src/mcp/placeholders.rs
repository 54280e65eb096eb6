//! The many ways in which other tools and READMEs say "a value goes here".

use std::sync::LazyLock;

use base::secrets;
use files::env::is_name;
use regex::{Captures, Regex};
use serde::Serialize;
use ts_rs::TS;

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
    /// A file's contents, an editor's own variable, or a README's "your key here".
    Other(&'a str),
}

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let variable = r"\$\{(?<braced>[^}]*)\}|\{(?<prefixed>(?:env|file):[^}]*)\}|(?<lead>^|[ =:/])\$(?<bare>[A-Z_][A-Z0-9_]*)";
    let sample = r"(?<before>^|[ =])(?<sample><[A-Za-z][A-Za-z0-9_ -]*>|(?i-u:your[-_][a-z_-]+)|/(?:absolute/)?path/to/[^ ]*)$";
    Regex::new(&format!("{variable}|{sample}")).expect("valid pattern")
});

fn classify<'a>(found: &Captures<'a>) -> Placeholder<'a> {
    let inside = ["braced", "prefixed", "bare", "sample"]
        .iter()
        .find_map(|group| found.name(group))
        .map_or("", |inside| inside.as_str());
    match (inside.strip_prefix("env:").unwrap_or(inside), inside.split_once(":-")) {
        _ if found.name("sample").is_some() => Placeholder::Other(inside),
        ("userHome" | "HOME" | "USERPROFILE", _) => Placeholder::Home,
        ("workspaceFolder" | "workspaceRoot" | "CLAUDE_PROJECT_DIR", _) => Placeholder::Workspace,
        ("workspaceFolderBasename", _) => Placeholder::WorkspaceName,
        ("pathSeparator" | "/", _) => Placeholder::Separator,
        (name, _) if is_name(name) && name != "CLAUDE_PLUGIN_ROOT" => Placeholder::Variable(name),
        (_, Some((name, default))) => Placeholder::WithDefault(name, default),
        _ => inside.strip_prefix("input:").map_or(Placeholder::Other(inside), Placeholder::Input),
    }
}

/// Puts what `with` returns in place of each placeholder.
pub(super) fn replace(text: &str, mut with: impl FnMut(Placeholder) -> String) -> String {
    let replace = |found: &Captures| {
        let lead = found.name("lead").or(found.name("before")).map_or("", |lead| lead.as_str());
        format!("{lead}{}", with(classify(found)))
    };
    PLACEHOLDER.replace_all(text, replace).into_owned()
}

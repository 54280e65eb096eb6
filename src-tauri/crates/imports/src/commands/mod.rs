//! Other tools' slash commands, as skills.

mod arguments;
mod wording;

use base::{Text, text};
use fermi::Layer;
use fermi::skills::FLAGS;
use fermi::skills::file::FILE_NAME;
use files::Content;

use crate::homes::{self, Scope};
use crate::item::{Choice, Item, ItemSort, Part};
use crate::markdown::folder::{Source, read_all};
use crate::markdown::naming::names_for;
use crate::markdown::{Document, listed, quoted, shortened};
use arguments::{Numbering, Template};

/// Fermi's own commands, each of which wins over a skill of its name.
const BUILT_IN: [&str; 35] = [
    "agents",
    "autocopy",
    "autoupdate",
    "codex",
    "compact",
    "context",
    "copilot",
    "copy",
    "diff",
    "exit",
    "fork",
    "help",
    "hooks",
    "key",
    "mcp",
    "md",
    "model",
    "new",
    "permission",
    "quit",
    "raw",
    "rename",
    "resume",
    "review",
    "rewind",
    "session",
    "shells",
    "skills",
    "stat",
    "summarize",
    "theme",
    "tier",
    "todos",
    "undo",
    "usage",
];
/// Fields that hold a command back, so that it may do more without them.
const RESTRAINTS: [&str; 2] = ["disallowed-tools", "hooks"];

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Claude,
    Codex,
}

/// The files of `commands`.
pub fn of_claude(scope: Scope) -> Vec<Item> {
    items(scope, "commands", Tool::Claude)
}

/// The files of `prompts`.
pub fn of_codex(scope: Scope) -> Vec<Item> {
    items(scope, "prompts", Tool::Codex)
}

fn items(scope: Scope, folder: &str, tool: Tool) -> Vec<Item> {
    let (sources, unread) = read_all(scope, folder, ItemSort::Command);
    let bundled: Vec<_> =
        scope.report.skills.all.iter().filter(|skill| skill.layer == Layer::Bundled).collect();
    let is_reserved = |name: &str| {
        BUILT_IN.contains(&name)
            || bundled.iter().any(|skill| skill.name == name)
            || scope.folder.join("skills").join(name).join(FILE_NAME).exists()
    };
    let originals: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
    let names = names_for(&originals, "command", is_reserved);
    sources.iter().zip(names).map(|(source, name)| item(scope, tool, source, &name)).chain(unread).collect()
}

fn item(scope: Scope, tool: Tool, source: &Source, name: &str) -> Item {
    let (document, mut item) = (Document::parse(&source.text), source.item(scope, ItemSort::Command, name));
    if document.body.is_empty() {
        return Item { obstacle: Some(text!("prompt.empty")), ..item };
    }
    let prefix = if tool == Tool::Codex { "prompts:" } else { "" };
    let typed = format!("{prefix}{}", source.name.replace('/', ":"));
    if typed != name {
        item.changes.push(text!("prompt.command_renamed", was = typed, name = name));
    }
    let users_own =
        homes::claude(&scope.report.snapshot).join("commands").join(format!("{}.md", source.name));
    if tool == Tool::Claude && users_own != source.path && users_own.exists() {
        item.changes.push(text!("prompt.hides_own"));
    }

    let body = match tool {
        Tool::Claude => wording::reworded(scope, source, document.body, &mut item.changes),
        Tool::Codex => document.body.to_owned(),
    };
    let template = match tool {
        Tool::Claude => Template::of_claude(&body, &argument_names(&document)),
        Tool::Codex => Template::of_codex(&body),
    };
    item.changes.extend(template.changes());
    report_lost_fields(&document, &mut item);

    let head = frontmatter(&document, name, tool);
    let skill = |numbering| {
        let file = Content::text(&format!("{head}\n{}\n", template.written(numbering)));
        vec![Part::Skill {
            name: name.to_owned(),
            content: Content::Folder([(FILE_NAME.to_owned(), file)].into()),
        }]
    };
    match template.unclear_line() {
        None => item.parts = skill(Numbering::FromZero),
        Some(line) => {
            let line = shortened(&scope.report.redactor.prose(line), 100);
            let options: [(Text, _); 3] = [
                (text!("prompt.first_word"), Numbering::FromOne),
                (text!("prompt.second_word"), Numbering::FromZero),
                (text!("prompt.no_word"), Numbering::NotArguments),
            ];
            let options = options.map(|(label, numbering)| (label, skill(numbering))).into();
            item.choice = Some(Choice { question: text!("prompt.which_word", line = line), options });
        }
    }
    item
}

/// None if `arguments` is something other than a list of names, as it is in many files.
fn argument_names(document: &Document) -> Vec<String> {
    let names = document.list("arguments");
    let is_name = |name: &String| {
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
    };
    if names.iter().all(is_name) { names } else { Vec::new() }
}

fn report_lost_fields(document: &Document, item: &mut Item) {
    // Neither tool takes a command's name from `name`.
    let mut used = [&["name", "description", "when_to_use"][..], &FLAGS].concat();
    used.extend((!argument_names(document).is_empty()).then_some("arguments"));
    let (restraints, mut lost): (Vec<_>, Vec<_>) =
        document.keys_besides(&used).into_iter().partition(|key| RESTRAINTS.contains(key));
    if lost.contains(&"allowed-tools") {
        lost.retain(|key| *key != "allowed-tools");
        item.changes.push(text!("prompt.asks_as_usual"));
    }
    if !lost.is_empty() {
        item.changes.push(text!("prompt.fields_lost", names = listed(&lost)));
    }
    if !restraints.is_empty() {
        item.doubts.push(text!("prompt.restraints_lost", names = listed(&restraints)));
    }
}

fn frontmatter(document: &Document, name: &str, tool: Tool) -> String {
    let mut description = document.text("description");
    if description.is_empty() {
        let mut lines = document.body.lines().map(|line| line.trim_start_matches(['#', ' ']));
        description = shortened(lines.find(|line| line.contains(char::is_alphabetic)).unwrap_or(name), 120);
    }
    let description = format!("{description} {}", document.text("when_to_use"));
    let mut head = format!("---\nname: {}\ndescription: {}\n", quoted(name), quoted(description.trim()));
    // In Codex only the user can run a prompt.
    if tool == Tool::Codex || document.flag("disable-model-invocation") == Some(true) {
        head.push_str("disable-model-invocation: true\n");
    }
    if document.flag("user-invocable") == Some(false) {
        head.push_str("user-invocable: false\n");
    }
    head + "---\n"
}

//! Other tools' instructions, as text for `AGENTS.md`.

mod inlining;
mod unread;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use base::{Text, text};
use fermi::memory::{CLAUDE_FILE, FILE_NAME};
use files::content::real_path;
use files::is_named;

use crate::homes::{self, Scope};
use crate::item::{Choice, Item, ItemSort, Part, Place};
use crate::markdown::folder::{Source, read, read_all};
use crate::markdown::{Document, listed};
use inlining::Inliner;

const CLAUDE_PERSONAL: &str = "CLAUDE.local.md";
const CODEX_OVERRIDE: &str = "AGENTS.override.md";

/// `CLAUDE.md` and the files of `rules`, each with what it imports.
pub fn of_claude(scope: Scope) -> Vec<Item> {
    // In the home folder, `.claude` is the user's and not the project's.
    let has_own_folder = scope.project().is_none()
        || real_path(scope.folder) != real_path(&homes::claude(&scope.report.snapshot));
    let folders = scope.project().into_iter().chain(has_own_folder.then_some(scope.folder));
    let mut files: Vec<PathBuf> = folders.map(|folder| folder.join(CLAUDE_FILE)).collect();
    files.dedup_by_key(|path| real_path(path));
    let mut inliner = Inliner::new(scope, destination(scope));
    let mut items = Vec::new();
    for path in &files {
        items.extend(of_file(scope, path, |source, item| {
            inliner.fill(source, &source.text, item, |text| text)
        }));
    }
    if has_own_folder {
        let (rules, unreadable) = read_all(scope, "rules", ItemSort::Memory);
        items.extend(
            rules
                .iter()
                .filter_map(|rule| offered(scope, rule, |rule, item| fill_rule(&mut inliner, rule, item))),
        );
        items.extend(unreadable);
    }
    if let Some(project) = scope.project() {
        let personal = Some(project.join(CLAUDE_PERSONAL)).filter(|path| path.exists());
        items.extend(personal.map(|path| impossible(scope, &path, text!("prompt.no_private_memory"))));
        let above = project.ancestors().skip(1);
        items.extend(unread_items(scope, unread::around(project, above, &[CLAUDE_FILE, CLAUDE_PERSONAL])));
    }
    items
}

/// The user's `AGENTS.md`, and any `AGENTS.override.md`. A project's `AGENTS.md` is Fermi's too.
pub fn of_codex(scope: Scope) -> Vec<Item> {
    let folder = scope.project().unwrap_or(scope.folder);
    let as_it_is = |source: &Source, item: &mut Item| item.parts = parts(&source.text);
    let mut overriding = of_file(scope, &folder.join(CODEX_OVERRIDE), as_it_is);
    let Some(project) = scope.project() else {
        let mut usual = of_file(scope, &folder.join(FILE_NAME), as_it_is);
        if let Some(usual) = usual.as_mut().filter(|_| overriding.is_some()) {
            usual.doubts.push(text!("prompt.overridden"));
        }
        return overriding.into_iter().chain(usual).collect();
    };
    if let Some(item) = &mut overriding {
        item.doubts.push(text!("prompt.overrides"));
    }
    // Codex reads upwards as far as the root of the repository.
    let levels = project.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
    let unread =
        unread::around(project, project.ancestors().skip(1).take(levels), &[FILE_NAME, CODEX_OVERRIDE]);
    overriding.into_iter().chain(unread_items(scope, unread)).collect()
}

fn destination(scope: Scope) -> PathBuf {
    scope.project().map_or_else(|| scope.report.snapshot.layout.fermi(), Path::to_owned).join(FILE_NAME)
}

/// Why nothing can be added to `AGENTS.md`: through a link, that would change the other tool's own file.
pub(crate) fn obstacle(scope: Scope) -> Option<Text> {
    let link = Some(destination(scope)).filter(|path| path.is_symlink())?;
    let target = real_path(&link);
    let snapshot = &scope.report.snapshot;
    let users = [homes::claude(snapshot).join(CLAUDE_FILE), homes::codex(snapshot).join(FILE_NAME)];
    let is_source = is_named(&target, CLAUDE_FILE) || users.iter().any(|file| real_path(file) == target);
    is_source.then(|| text!("prompt.linked", target = target))
}

/// Its path from the project or the tool's folder, or else in full.
fn label(scope: Scope, path: &Path) -> String {
    path.strip_prefix(scope.project().unwrap_or(scope.folder)).unwrap_or(path).display().to_string()
}

fn impossible(scope: Scope, path: &Path, why: Text) -> Item {
    Item::impossible(ItemSort::Memory, &label(scope, path), path, &Place::of(scope), why)
}

fn unread_items(scope: Scope, paths: Vec<PathBuf>) -> impl Iterator<Item = Item> {
    paths.into_iter().map(move |path| impossible(scope, &path, text!("prompt.other_folder")))
}

/// None for a text that says nothing.
fn parts(text: &str) -> Vec<Part> {
    Some(text.trim())
        .filter(|text| !text.is_empty())
        .map(|text| Part::Memory(text.to_owned()))
        .into_iter()
        .collect()
}

fn of_file(scope: Scope, path: &Path, fill: impl FnOnce(&Source, &mut Item)) -> Option<Item> {
    path.symlink_metadata().ok()?;
    match read(scope, path) {
        Ok(text) => offered(scope, &Source { path: path.to_owned(), name: label(scope, path), text }, fill),
        Err(cause) => Some(impossible(scope, path, cause.message)),
    }
}

/// None if the file has nothing to add.
fn offered(scope: Scope, source: &Source, fill: impl FnOnce(&Source, &mut Item)) -> Option<Item> {
    let (mut item, destination) =
        (source.item(scope, ItemSort::Memory, &label(scope, &source.path)), destination(scope));
    // Fermi reads this very file, so it is found to be there already.
    if real_path(&source.path) == real_path(&destination) {
        item.parts = parts(&source.text);
        return Some(item).filter(|item| !item.parts.is_empty());
    }
    fill(source, &mut item);
    item.obstacle = obstacle(scope);
    if let Some(Part::Memory(text)) = item.parts.first()
        && is_mostly_in(&read(scope, &destination).unwrap_or_default(), text)
    {
        item.doubts.push(text!("prompt.mostly_there"));
    }
    Some(item).filter(|item| !item.parts.is_empty() || item.choice.is_some())
}

/// As when one of two copies was edited since.
fn is_mostly_in(memory: &str, text: &str) -> bool {
    let known: HashSet<&str> = memory.lines().map(str::trim).collect();
    let lines = text.lines().map(str::trim).filter(|line| line.contains(char::is_alphabetic));
    let (old, new): (Vec<_>, Vec<_>) = lines.partition(|line| known.contains(line));
    old.len() > new.len() && !memory.contains(text)
}

fn fill_rule(inliner: &mut Inliner, rule: &Source, item: &mut Item) {
    let document = Document::parse(&rule.text);
    let lost = document.keys_besides(&["paths"]);
    if !lost.is_empty() {
        item.changes.push(text!("prompt.fields_lost", names = listed(&lost)));
    }
    let globs = match document.field("paths") {
        list if list.is_array() => files::jsonc::strings(list),
        _ => document.list("paths"),
    };
    if globs.is_empty() {
        return inliner.fill(rule, document.body, item, |text| text);
    }
    item.changes.push(text!("prompt.always_sent", names = listed(&globs)));
    let globs = listed(&globs.iter().map(|glob| format!("`{glob}`")).collect::<Vec<_>>());
    inliner.fill(rule, document.body, item, |text| {
        format!(
            "These rules apply only to files that match {globs}:\n\n{text}\n\nEnd of the rules for {globs}."
        )
    });
}

impl Inliner<'_> {
    /// Gives `item` the text with its imports. Files from beyond the tool's folder come only if the user says so.
    fn fill(&mut self, source: &Source, text: &str, item: &mut Item, frame: impl Fn(String) -> String) {
        let framed = |text: &str| {
            if text.trim().is_empty() { Vec::new() } else { parts(&frame(text.trim().to_owned())) }
        };
        let before = self.clone();
        let near = self.inline(&source.path, text, false);
        item.changes.extend(near.changes());
        if near.beyond.is_empty() {
            item.parts = framed(&near.text);
            return;
        }
        // Only one of the two texts is taken, so the first uses up none of the room.
        *self = before;
        let all = self.inline(&source.path, text, true);
        item.changes.extend(all.losses().into_iter().filter(|loss| !near.losses().contains(loss)));
        let options = vec![
            (text!("prompt.copy_them"), framed(&all.text)),
            (text!("prompt.leave_them"), framed(&near.text)),
        ];
        let names: Vec<_> = all.copied.iter().filter(|name| !near.copied.contains(name)).collect();
        item.choice =
            Some(Choice { question: text!("prompt.copy_outside", names = listed(&names)), options });
    }
}

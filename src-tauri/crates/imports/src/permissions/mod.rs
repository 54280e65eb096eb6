//! Claude Code's permission rules and mode. No rule that comes over allows more than it did there.

mod codex;
mod entry;
mod folders;
mod mode;
mod shell;

use std::collections::HashSet;
use std::path::Path;

use base::{Text, text};
use fermi::Layer;
use fermi::permissions::rule::{Action, PathAccess, Rule};
use fermi::settings::PermissionMode;
use fermi::tools::server_of;
use files::jsonc::plain;
use indexmap::IndexSet;
use serde_json::Value;

use crate::claude_settings::{self, SettingsFile};
use crate::homes::Scope;
use crate::item::{Item, ItemSort, Part};
pub use codex::of_codex;
use entry::Entry;
use shell::Fit;

/// Fermi runs these unasked anyway, so allowing one only adds writing its output to any file.
const PRINTERS: [&str; 3] = ["echo", "printf", "cat"];

/// The lists under `permissions`.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Deny,
    Ask,
    Allow,
    Folders,
}

impl List {
    fn key(self) -> &'static str {
        match self {
            Self::Deny => "deny",
            Self::Ask => "ask",
            Self::Allow => "allow",
            Self::Folders => "additionalDirectories",
        }
    }

    /// Its entries in `file`, each once.
    fn of(self, file: &SettingsFile) -> IndexSet<String> {
        match &file.value["permissions"][self.key()] {
            Value::Null => IndexSet::new(),
            Value::Array(entries) => entries.iter().map(plain).collect(),
            other => [plain(other)].into(),
        }
    }
}

/// A rule that denies or asks, and so takes something away from the rules that allow.
struct Limit<'a> {
    list: List,
    text: String,
    file: &'a SettingsFile,
}

struct Converter<'a> {
    scope: Scope<'a>,
    limits: Vec<Limit<'a>>,
    /// The rules that Fermi has already.
    present: HashSet<(Layer, &'a Rule)>,
    /// A file whose limits are unknown.
    unread: Option<&'a SettingsFile>,
}

/// One item for each rule in the settings of `scope`, and one for the mode.
pub fn of_claude(scope: Scope) -> Vec<Item> {
    of_claude_beside(scope, None)
}

/// The same, where the user's rules also meet those of the `open` project.
pub(crate) fn of_claude_beside(scope: Scope, open: Option<&Path>) -> Vec<Item> {
    let all = claude_settings::alongside(scope, open);
    let mut limits = Vec::new();
    for (file, list) in all.iter().flat_map(|file| [(file, List::Deny), (file, List::Ask)]) {
        limits.extend(list.of(file).into_iter().map(|text| Limit { list, text, file }));
    }
    let present = scope.report.rules.all.iter().map(|own| (own.layer, &own.rule)).collect();
    let converter =
        Converter { scope, limits, present, unread: all.iter().find(|file| file.fault.is_some()) };
    let mut items = Vec::new();
    for file in &claude_settings::own(scope) {
        let permissions = &file.value["permissions"];
        if let Some(cause) = &file.fault {
            items.push(file.impossible(
                ItemSort::Rule,
                &file.name(),
                text!("guard.rules_unread", cause = cause),
            ));
        } else if !permissions.is_null() && !permissions.is_object() {
            items.push(file.impossible(ItemSort::Rule, "permissions", text!("guard.rule_shape")));
        }
        items.extend(mode::items(scope, file, &all));
        for list in [List::Deny, List::Ask, List::Allow, List::Folders] {
            items.extend(list.of(file).iter().map(|text| converter.item(file, list, text)));
        }
    }
    items
}

impl Converter<'_> {
    fn item(&self, file: &SettingsFile, list: List, text: &str) -> Item {
        let redactor = &self.scope.report.redactor;
        let rule = redactor.text(text);
        let mut item = Item::new(ItemSort::Rule, "", &file.path, &file.place, Vec::new());
        let entry = Entry::read(text).ok_or_else(|| text!("guard.rule_shape"));
        let (name, outcome) = match list {
            List::Deny => {
                let outcome = entry.and_then(|entry| self.deny(entry, &mut item));
                let lost = |cause| text!("guard.denial_lost", rule = rule, cause = cause);
                (text!("guard.name_deny", rule = rule), outcome.map_err(lost))
            }
            List::Ask => (text!("guard.name_ask", rule = rule), Err(text!("guard.ask_lost", rule = rule))),
            List::Allow => {
                (text!("guard.name_allow", rule = rule), entry.and_then(|entry| self.allow(entry, &mut item)))
            }
            List::Folders => {
                let folder = folders::additional(self.scope, text);
                let outcome =
                    folder.and_then(|folder| self.open(&folder, PathAccess::WriteReversible, &mut item));
                (text!("guard.name_folder", folder = rule), outcome)
            }
        };
        if let Err(why) = outcome {
            item = file.impossible(ItemSort::Rule, "", redactor.message(&why));
        } else if list != List::Deny {
            // In a project that the user trusts, the private file holds their own answers to Claude Code's questions.
            let is_users =
                !file.is_projects() || (self.scope.is_trusted && file.place.layer == Layer::Private);
            item.doubts.extend((!is_users).then(|| text!("guard.allows_more")));
            item.doubts.extend(self.unread.map(|file| text!("guard.limits_unknown", file = file.path)));
        }
        Item { name, ..item }
    }

    fn deny(&self, entry: Entry, item: &mut Item) -> Result<(), Text> {
        let (rules, fit) = entry.nearest(&Action::Deny)?;
        let first = &rules[0];
        match fit {
            Fit::Same => {}
            Fit::Narrower => item.changes.push(text!("guard.deny_whole_word", command = first.pattern)),
            Fit::Wider => item.doubts.push(text!("guard.overblocks", rule = first.sentence())),
        }
        if entry.tool == "WebSearch" {
            item.changes.push(text!("guard.providers_search"));
        }
        self.add(rules, item);
        Ok(())
    }

    fn allow(&self, entry: Entry, item: &mut Item) -> Result<(), Text> {
        if let Some((folder, access)) = folders::allowed_by(self.scope, entry) {
            return self.open(&folder, access, item);
        }
        let (mut rules, fit) = entry.nearest(&Action::Allow)?;
        if fit == Fit::Wider {
            return Err(text!("guard.widens", rule = rules[0].sentence()));
        }
        if PRINTERS.contains(&rules[0].pattern.as_str()) {
            item.doubts.push(text!("guard.allows_writing", command = rules[0].pattern));
        }
        let mut denials = IndexSet::new();
        for (limit, own) in self.limits() {
            if rules.iter().any(|rule| own.may_narrow(rule)) {
                let kept = limit.beside(own, &rules[0], item).ok_or_else(|| limit.narrowed())?;
                item.changes
                    .push(text!("guard.with_denial", rule = self.scope.report.redactor.text(&limit.text)));
                denials.extend(kept);
            }
        }
        rules.extend(denials);
        self.add(rules, item);
        Ok(())
    }

    /// Allows a folder outside the project.
    fn open(&self, folder: &Path, access: PathAccess, item: &mut Item) -> Result<(), Text> {
        let rule = folders::rule(self.scope, folder, access)?;
        if let Some((limit, _)) = self.limits().find(|(_, own)| folders::may_narrow(self.scope, *own, &rule))
        {
            return Err(limit.narrowed());
        }
        item.changes.push(text!("guard.becomes", rule = rule.sentence()));
        if item.place.layer == Layer::Project {
            item.place.layer = Layer::Private;
            item.changes.push(text!("guard.folder_private"));
        }
        item.parts.push(Part::Rule(rule));
        Ok(())
    }

    fn limits(&self) -> impl Iterator<Item = (&Limit<'_>, Entry<'_>)> {
        self.limits.iter().filter_map(|limit| Some((limit, Entry::read(&limit.text)?)))
    }

    fn add(&self, mut rules: Vec<Rule>, item: &mut Item) {
        let report = self.scope.report;
        item.changes.extend(rules[0].reach().filter(|_| rules[0].action == Action::Deny));
        if rules[0].action == Action::Allow && !rules[0].pattern.is_empty() {
            item.changes.push(text!("guard.allow_reach"));
        }
        if let Some(server) = server_of(&rules[0].tool)
            && !report.servers.all.iter().any(|own| own.name == server)
        {
            item.changes.push(text!("guard.needs_server", name = server));
        }
        if report.settings.permission_mode() == PermissionMode::ReadOnly {
            item.changes.push(text!("rule.skipped_in_mode"));
        }
        // An item counts as there if its first part is, so whatever is still missing goes first.
        let is_there = |rule: &Rule| self.present.contains(&(item.place.layer, rule));
        let twins: Vec<Rule> =
            rules.iter().filter(|rule| is_there(rule)).filter_map(Rule::background_twin).collect();
        rules.extend(twins);
        rules.sort_by_cached_key(is_there);
        item.parts.extend(rules.into_iter().map(Part::Rule));
    }
}

impl Limit<'_> {
    /// The denials that do its work in Fermi, if they can be written together with `allow`.
    fn beside(&self, entry: Entry, allow: &Rule, item: &Item) -> Option<Vec<Rule>> {
        let (denials, fit) = entry.nearest(&Action::Deny).ok()?;
        // Allowing the whole shell would also allow the pipes and chains that a denial's pattern misses.
        let has_no_gap = denials[0].pattern.is_empty() || !allow.pattern.is_empty();
        // A project's denial must not reach all projects, nor the user's a project's shared files.
        let may_go_there = self.file.path == item.origin || item.place.layer == Layer::Private;
        (self.list == List::Deny && fit == Fit::Same && has_no_gap && may_go_there).then_some(denials)
    }

    fn narrowed(&self) -> Text {
        text!("guard.narrowed", rule = self.text, file = self.file.path)
    }
}

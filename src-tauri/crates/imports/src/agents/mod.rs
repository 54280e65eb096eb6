//! Claude Code's sub-agents, as Fermi's templates.

mod toolset;

use base::{Text, text};
use fermi::agents::BUNDLED;
use fermi::agents::template::{FEWEST_ROUNDS, FILE_NAME};
use fermi::models::{entry_form_fault, entry_key};
use files::Content;

use crate::homes::Scope;
use crate::item::{Item, ItemSort, Part};
use crate::markdown::folder::{Source, read_all};
use crate::markdown::naming::names_for;
use crate::markdown::{Document, listed, quoted, shortened};
use crate::memory;
use toolset::Toolset;

const PROMPT_FILE: &str = "system_prompt.md";
const USED: [&str; 5] = ["name", "description", "tools", "disallowedTools", "model"];
/// Each family of Claude's models, and the tier that stands for it.
const TIERS: [(&str, &str); 4] =
    [("opus", "high"), ("fable", "high"), ("sonnet", "medium"), ("haiku", "low")];
/// Every request carries each agent's line.
const LONGEST_SUMMARY: usize = 300;

/// The files of `agents`.
pub fn of_claude(scope: Scope) -> Vec<Item> {
    let (sources, mut left_out) = read_all(scope, "agents", ItemSort::Agent);
    let mut agents = Vec::new();
    for source in &sources {
        let document = Document::parse(&source.text);
        let name = document.text("name");
        if name.is_empty() || document.text("description").is_empty() {
            let item = source.item(scope, ItemSort::Agent, &source.name);
            left_out.push(Item { obstacle: Some(text!("prompt.not_an_agent")), ..item });
        } else {
            agents.push((source, document, name));
        }
    }
    let originals: Vec<&str> = agents.iter().map(|(_, _, name)| name.as_str()).collect();
    let names = names_for(&originals, "agent", |name| BUNDLED.contains(&name));
    let items =
        agents.iter().zip(names).map(|((source, document, _), name)| item(scope, source, document, &name));
    items.chain(left_out).collect()
}

fn item(scope: Scope, source: &Source, document: &Document, name: &str) -> Item {
    let mut item = source.item(scope, ItemSort::Agent, name);
    if document.text("name") != name {
        item.changes.push(text!(
            "prompt.agent_renamed",
            was = shortened(&document.text("name"), 80),
            name = name
        ));
    }
    let description = document.text("description").replace("\\n", "\n");
    let toolset = Toolset::of(document, &mut item);
    // It names no model: an alias there crashes Fermi, and spawning ignores the field.
    let template = format!(
        "type: agent\nname: {}\ndescription: {}\nsystem_prompt_file: {PROMPT_FILE}\n{}max_tool_rounds: {}\n",
        quoted(name),
        quoted(&description),
        toolset.yaml(),
        rounds(document).unwrap_or(FEWEST_ROUNDS),
    );
    let files = [(FILE_NAME, template), (PROMPT_FILE, format!("{}\n", document.body))];
    let content = Content::Folder(files.map(|(file, text)| (file.to_owned(), Content::text(&text))).into());
    item.parts.push(Part::Agent { name: name.to_owned(), content });

    let (pin, change) = pin(scope, name, &document.text("model")).unzip();
    item.parts.extend(pin.flatten());
    item.changes.extend(change);
    report_lost_fields(document, &mut item);
    match memory::obstacle(scope) {
        Some(cause) => item.doubts.push(text!("prompt.not_announced", cause = cause)),
        None => {
            item.parts.push(Part::Memory(announcement(name, &description)));
            item.changes.push(text!("prompt.announced"));
        }
    }
    item
}

/// The setting that gives the agent its model, if one can, and what to say of it.
fn pin(scope: Scope, name: &str, model: &str) -> Option<(Option<Part>, Text)> {
    let (report, family) = (scope.report, model.to_lowercase());
    if ["", "inherit"].contains(&family.as_str()) {
        return None;
    }
    let model = shortened(model, 60);
    let tier = TIERS.iter().find(|(known, _)| family.contains(known)).map(|(_, tier)| *tier);
    let tiers = report.settings.entries("model_tiers");
    let entry = tier.and_then(|tier| tiers.get(tier)).map(|(_, entry)| *entry);
    Some(match entry.filter(|entry| entry_form_fault(entry, &report.providers).is_none()) {
        Some(entry) => (
            Some(Part::Setting { key: format!("agent_models.{name}"), value: entry.clone() }),
            text!("prompt.pinned", was = model, model = entry_key(entry)),
        ),
        None => (None, text!("prompt.not_pinned", was = model)),
    })
}

/// Its limit on turns, unless that is lower than Fermi allows.
fn rounds(document: &Document) -> Option<u64> {
    document.text("maxTurns").parse::<u32>().ok().map(u64::from).filter(|turns| *turns >= FEWEST_ROUNDS)
}

fn report_lost_fields(document: &Document, item: &mut Item) {
    let is_restraint = |key: &&str| match *key {
        "hooks" | "isolation" => true,
        "permissionMode" => ["plan", "dontAsk"].contains(&document.text(key).as_str()),
        _ => false,
    };
    let mut used = USED.to_vec();
    used.extend(rounds(document).map(|_| "maxTurns"));
    let (restraints, lost): (Vec<_>, Vec<_>) =
        document.keys_besides(&used).into_iter().partition(is_restraint);
    if !lost.is_empty() {
        item.changes.push(text!("prompt.fields_lost", names = listed(&lost)));
    }
    if !restraints.is_empty() {
        item.doubts.push(text!("prompt.restraints_lost", names = listed(&restraints)));
    }
}

/// The line of `AGENTS.md` without which the main agent would never learn of this one.
fn announcement(name: &str, description: &str) -> String {
    let examples = ["<example", "Examples:", "Example:"].iter().filter_map(|mark| description.find(mark));
    let summary = &description[..examples.filter(|&start| start > 0).min().unwrap_or(description.len())];
    format!("- You can spawn the sub-agent template `{name}`: {}", shortened(summary, LONGEST_SUMMARY))
}

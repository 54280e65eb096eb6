//! Providers from other tools, judged by the files that they leave.

mod cc_switch;
mod fuzz;
mod replacing;
mod tools;

use std::collections::HashMap;

use base::Text;
use changes::checklist::{self, Line, Prospect, Taken};
use fermi::report::Startup;
use imports::item::{Item, ItemSort};
use imports::tools::{OtherTool, Projects};
use serde_json::Value;

use crate::support::*;

const ONE: &str = "sk-relay-marker-1111111111111111";
const TWO: &str = "sk-relay-marker-2222222222222222";
const CLAUDE: &str = "~/.claude/settings.json";

fn offered(sandbox: &Sandbox, tool: OtherTool) -> Vec<Item> {
    let mut items = tool.items(&sandbox.report(), Projects::OnlyOpen).unwrap();
    items.retain(|item| item.sort == ItemSort::Provider);
    items
}

fn lines(sandbox: &Sandbox, items: &[Item]) -> Vec<Line> {
    let lines = checklist::lines(&sandbox.report(), items);
    assert!(!serde_json::to_string(&lines).unwrap().contains("marker"));
    lines
}

fn prospects(sandbox: &Sandbox, items: &[Item]) -> Vec<Prospect> {
    lines(sandbox, items).iter().map(|line| line.prospect).collect()
}

fn codes(texts: &[Text]) -> Vec<&str> {
    texts.iter().map(|text| text.key.trim_start_matches("relay.")).collect()
}

fn answering(line: usize, answers: &[(&str, &str)]) -> Taken {
    let answers: HashMap<_, _> = answers.iter().map(|&(id, answer)| (id.into(), answer.into())).collect();
    Taken { line, answers, replace: true, option: None }
}

#[track_caller]
fn take(sandbox: &Sandbox, items: &[Item], taken: &[Taken]) {
    agreeing(|consent| {
        sandbox.config().apply(consent, |draft| {
            let (did, left_out) = checklist::plan(draft, "a tool", items, taken)?;
            assert_eq!(left_out.values().collect::<Vec<_>>(), [&did; 0]);
            Ok(did)
        })
    })
    .unwrap();
    assert_eq!(sandbox.report().startup, Startup::Ready);
}

/// Takes what is ticked from the start, and checks that a second run would find it all there.
#[track_caller]
fn import(sandbox: &Sandbox, tool: OtherTool) -> Vec<Line> {
    let items = offered(sandbox, tool);
    let first = lines(sandbox, &items);
    let ticked = first.iter().filter(|line| line.needs_no_answer());
    let taken: Vec<Taken> = ticked.map(|line| Taken { line: line.number, ..Taken::default() }).collect();
    assert!(!taken.is_empty(), "nothing is ticked");
    take(sandbox, &items, &taken);
    let second = prospects(sandbox, &offered(sandbox, tool));
    assert!(taken.iter().all(|taken| second[taken.line] == Prospect::AlreadyThere), "{second:?}");
    first
}

fn entry(sandbox: &Sandbox, id: &str) -> Value {
    sandbox.json(SETTINGS)["providers"][id].take()
}

fn key_of(sandbox: &Sandbox, id: &str) -> Option<String> {
    Some(sandbox.report().providers.get(id).unwrap().secret.as_ref()?.expose().to_owned())
}

fn start_model(sandbox: &Sandbox) -> String {
    sandbox.report().in_use.model.as_ref().unwrap().name.clone()
}

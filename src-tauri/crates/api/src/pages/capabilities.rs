//! What a project's own files make Fermi do, as Overview lists it.

use base::text::Arg;
use base::{Text, message};
use fermi::Report;
use fermi::capabilities::{self, Capability};
use fermi::problem::Area;
use serde::Serialize;
use ts_rs::TS;

/// Capabilities of one kind, so that many of it cannot bury the rest.
#[derive(Serialize, TS)]
pub struct CapabilityGroup {
    /// None for what Fermi's runtime acts on before Fermi begins.
    pub area: Option<Area>,
    pub items: Vec<CapabilityView>,
}

/// One capability in words.
#[derive(Serialize, TS)]
pub struct CapabilityView {
    pub sentence: Text,
    /// The command that ends the sentence, set apart so that it cannot pass for our words.
    pub line: Option<String>,
}

fn area_of(Capability { area, words, .. }: &Capability) -> Option<Area> {
    let at_start = [message!("power.preload"), message!("power.variable")];
    at_start.iter().all(|key| key.as_str() != words.key).then_some(*area)
}

fn view(mut sentence: Text) -> CapabilityView {
    let line = match sentence.args.get_mut("line") {
        Some(Arg::Plain(line)) => Some(std::mem::take(line)),
        _ => None,
    };
    CapabilityView { sentence, line }
}

fn group(area: Option<Area>, sentences: Vec<Text>) -> CapabilityGroup {
    let mut items: Vec<_> = sentences.into_iter().map(view).collect();
    // Running a command is what servers and hooks are for. What else they get is the surprise, so it comes first.
    items.sort_by_key(|item| item.line.is_some());
    CapabilityGroup { area, items }
}

pub(super) fn groups(report: &Report) -> Vec<CapabilityGroup> {
    let mut groups: Vec<(Option<Area>, Vec<Text>)> = Vec::new();
    for capability in capabilities::of_project(report) {
        let area = area_of(&capability);
        match groups.iter_mut().find(|(own, _)| *own == area) {
            Some((_, sentences)) => sentences.push(capability.words),
            None => groups.push((area, vec![capability.words])),
        }
    }
    groups.into_iter().map(|(area, sentences)| group(area, sentences)).collect()
}

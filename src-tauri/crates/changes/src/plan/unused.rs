//! What a change adds that Fermi will not use where the user is looking.

use std::collections::HashSet;

use base::{Text, text};
use fermi::Report;
use fermi::found::{Found, Standing};
use fermi::namesakes::{Entry, Namesakes};
use fermi::settings::Settings;

const MOST_SAID: usize = 3;

/// Says why, for the first few.
pub(super) fn additions(before: &Report, after: &Report) -> Vec<Text> {
    let settings = &after.settings;
    let mut notes = [
        among(&before.servers.all, &after.servers.all, settings),
        among(&before.skills.all, &after.skills.all, settings),
        among(&before.hooks.all, &after.hooks.all, settings),
        among(&before.agents.all, &after.agents.all, settings),
    ]
    .concat();
    notes.truncate(MOST_SAID);
    notes
}

fn definitions<T: Entry>(all: &[Found<T>]) -> impl Iterator<Item = &Found<T>> {
    all.iter().filter(|found| !T::is_marker(found))
}

fn among<T: Entry>(before: &[Found<T>], after: &[Found<T>], settings: &Settings) -> Vec<Text> {
    // A move or a rename adds nothing, and has words of its own.
    if definitions(after).count() <= definitions(before).count() {
        return Vec::new();
    }
    let known: HashSet<_> = definitions(before).map(|found| (found.layer, &found.name)).collect();
    let new = definitions(after).filter(|found| !known.contains(&(found.layer, &found.name)));
    let unused = new.filter(|found| matches!(found.standing, Standing::Hidden | Standing::Off));
    let why = |found: &Found<T>| {
        let top =
            Namesakes::of(after, &found.name, settings).top().filter(|top| top.file.id != found.file.id);
        match top {
            Some(top) if !T::is_marker(top) => {
                Some(text!("effect.added_but_hidden", name = found.name, layer = top.layer))
            }
            None if found.standing == Standing::Hidden => found.why.clone(),
            _ => Some(text!("effect.added_but_off", name = found.name)),
        }
    };
    unused.filter(|found| !found.details.is_disabled()).take(MOST_SAID).filter_map(why).collect()
}

//! The rule by which a default, or a replacement, is chosen from a service's list.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{LiveModel, version_in};

/// In less, Fermi must compact the conversation every few messages.
const WORKABLE_CONTEXT: u64 = 64_000;
/// About as many models as a maker releases in one generation.
const GENERATION: usize = 5;

/// Sorts by the service's own preference, and then by age, avoiding the dearest and the cheapest of the newest.
/// Where the service says nothing to tell them apart, the `fallback` id comes first, and then higher versions.
pub(crate) fn best_first(models: &mut [&LiveModel], fallback: Option<&str>) {
    let is_unfit =
        |model: &LiveModel| model.is_passing || model.context.is_some_and(|size| size < WORKABLE_CONTEXT);
    models.sort_by_cached_key(|model| {
        (
            is_unfit(model),
            model.rank.unwrap_or(i64::MAX),
            Reverse(model.released.clone()),
            Some(model.id.as_str()) != fallback,
            Reverse(version_in(&model.id)),
            Reverse(model.price),
        )
    });
    let is_open = |model: &&&LiveModel| model.rank.is_none() && !is_unfit(model);
    let count = models.iter().take(GENERATION).take_while(is_open).count();
    let newest = &mut models[..count];
    let prices: BTreeSet<u64> = newest.iter().filter_map(|model| model.price).collect();
    if prices.len() > 2 {
        newest.sort_by_key(|model| [prices.first(), prices.last()].contains(&model.price.as_ref()));
    }
}

/// How many words two ids share, so that a small model is replaced by a small one of the same family.
pub(crate) fn likeness(one: &str, other: &str) -> usize {
    let words = |id: &str| -> BTreeSet<String> {
        id.split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    words(one).intersection(&words(other)).count()
}

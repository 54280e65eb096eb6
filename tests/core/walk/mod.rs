//! A seeded random walk through the real handlers, judged after each step by what is on the disk.
//!
//! `WALK_SEED=n` replays one walk and prints its steps. `WALK_SECONDS=600` tries new seeds for that long.
//! A new kind of step is a function in `steps/`, and its name in `steps::KINDS`.

mod home;
mod judge;
mod reuse;
mod state;
mod step;
mod steps;
mod walker;

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use walker::{Failure, Walk};

const SEEDS: [u64; 4] = [1, 2, 3, 4];
const STEPS: usize = 120;

#[derive(Default)]
struct Tally {
    steps: usize,
    saved: BTreeSet<&'static str>,
    /// By kind of step and broken rule.
    failures: BTreeMap<(&'static str, &'static str), Vec<Failure>>,
}

impl Tally {
    fn walk(&mut self, seeds: &[u64], prints: bool) {
        std::thread::scope(|scope| {
            let start = |&seed| scope.spawn(move || Walk::new(seed, prints).run(STEPS));
            for thread in seeds.iter().map(start).collect::<Vec<_>>() {
                let log = thread.join().unwrap();
                self.steps += log.steps;
                self.saved.extend(log.saved);
                for failure in log.failures {
                    self.failures.entry((failure.kind, failure.rule)).or_default().push(failure);
                }
            }
        });
    }

    fn assert_no_failures(&self) {
        let show = |((kind, rule), all): (&(&str, &str), &Vec<Failure>)| {
            let shortest = all.iter().min_by_key(|failure| failure.number).unwrap();
            format!("== {kind}: {rule} ({} times)\n{shortest}\n", all.len())
        };
        let report: String = self.failures.iter().map(show).collect();
        println!("{} steps, {} kinds of failure", self.steps, self.failures.len());
        assert!(self.failures.is_empty(), "\n{report}");
    }
}

fn number_in(variable: &str) -> Option<u64> {
    std::env::var(variable).ok().map(|text| text.parse().expect("a whole number"))
}

#[test]
fn every_change_does_what_it_says_and_nothing_else() {
    let mut tally = Tally::default();
    if let Some(seed) = number_in("WALK_SEED") {
        tally.walk(&[seed], true);
        return tally.assert_no_failures();
    }
    tally.walk(&SEEDS, false);
    let end = Instant::now() + Duration::from_secs(number_in("WALK_SECONDS").unwrap_or(0));
    while Instant::now() < end {
        tally.walk(&[(); 2].map(|()| fastrand::u64(..1_000_000)), false);
    }
    let mut never: Vec<_> = steps::KINDS.iter().map(|(kind, _)| *kind).collect();
    never.retain(|kind| !tally.saved.contains(kind));
    println!("never saved: {never:?}");
    tally.assert_no_failures();
    assert!(never.is_empty(), "some kinds of step were never saved");
}

//! Looking at thousands of files on every core.

use std::{panic, thread};

/// For fewer items, starting a thread costs more than it saves.
const LEAST_EACH: usize = 250;
/// The kernel's locks let little more through.
const MOST_THREADS: usize = 8;

/// What `work` gives for each item, in order.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let of_part = |part: &[T]| part.iter().map(&work).collect::<Vec<U>>();
    let worthwhile = (items.len() / LEAST_EACH).min(MOST_THREADS);
    if worthwhile < 2 {
        return of_part(items);
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(worthwhile);
    let each = items.len().div_ceil(threads);
    let (own, rest) = items.split_at(each);
    thread::scope(|scope| {
        let others: Vec<_> = rest.chunks(each).map(|part| scope.spawn(|| of_part(part))).collect();
        let mut all = of_part(own);
        for other in others {
            all.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        all
    })
}

//! Names that Fermi accepts, which depend on the source alone and so are the same each time.

use std::collections::HashSet;

use base::digest::digest;
use base::spelling::{free_name, kebab};

const LONGEST: usize = 60;

/// A different name for each of `originals`. One that `is_reserved`, or has no Latin letters, gets `kind` added.
pub(crate) fn names_for(originals: &[&str], kind: &str, is_reserved: impl Fn(&str) -> bool) -> Vec<String> {
    let wish = |original: &&str| {
        let mut name = kebab(original);
        name.truncate(LONGEST);
        match name.trim_end_matches('-') {
            "" => format!("{kind}-{}", &digest(original.as_bytes())[..6]),
            name if is_reserved(name) => format!("{name}-{kind}"),
            name => name.to_owned(),
        }
    };
    let mut names: Vec<String> = originals.iter().map(wish).collect();
    // Those that can keep their names choose first.
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_key(|&index| names[index] != originals[index]);
    let mut taken = HashSet::new();
    for index in order {
        names[index] = free_name(&names[index], '-', |name| taken.contains(name) || is_reserved(name));
        taken.insert(names[index].clone());
    }
    names
}

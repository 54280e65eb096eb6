//! What a misspelt word was meant to be, and names made from other names.

/// The word that was probably meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess<'a> {
    pub word: &'a str,
    /// The two differ in case and punctuation, or by one letter of a long word, and no other word is as near.
    pub certain: bool,
}

/// What is left of a name without its case and punctuation.
pub fn letters(word: &str) -> String {
    word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The word that `typed` is a misspelling of, if any is close enough.
pub fn nearest<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> Option<Guess<'a>> {
    let typed = letters(typed);
    // No real name is this long, and the distance costs the product of both lengths.
    if typed.is_empty() || typed.len() > 100 {
        return None;
    }
    let words = words.into_iter().filter(|word| word.len() <= 200);
    let measured: Vec<_> = words.map(|word| (strsim::osa_distance(&typed, &letters(word)), word)).collect();
    let &(distance, word) = measured.iter().min_by_key(|(distance, _)| *distance)?;
    let has_rival = measured.iter().any(|&(own, other)| own == distance && other != word);
    let certain = !has_rival && distance <= usize::from(word.len() >= 6);
    (distance <= (word.len() / 4).clamp(1, 3)).then_some(Guess { word, certain })
}

/// The ASCII letters and digits of `name`, with each run of anything else as one `separator`.
fn words_joined(name: &str, separator: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(separator)
}

/// `My Server` as `my-server`.
pub fn kebab(name: &str) -> String {
    words_joined(name, "-").to_lowercase()
}

/// `api key` as `API_KEY`, with a prefix if it would not begin with a letter.
pub fn variable_name(name: &str) -> String {
    let name = words_joined(name, "_").to_uppercase();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("V_{name}") }
}

/// `base`, or the first of `base-2`, `base-3`… that is free.
pub fn free_name(base: &str, separator: char, taken: impl Fn(&str) -> bool) -> String {
    let mut name = base.to_owned();
    let mut number = 1;
    while taken(&name) {
        number += 1;
        name = format!("{base}{separator}{number}");
    }
    name
}

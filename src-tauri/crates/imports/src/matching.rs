//! Fixed patterns and lists of words, written where they are used.

/// A regular expression. It is compiled on first use, so that the app starts no slower.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("valid pattern"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// Whether `word`, in either case, is in a `list` that spaces divide.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}

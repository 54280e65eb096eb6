//! The Markdown files in which other tools keep commands, agents and memory.

pub(crate) mod folder;
mod frontmatter;
pub(crate) mod naming;
pub(crate) mod prose;

pub(crate) use frontmatter::Document;

/// Names as one argument of a message, each once.
pub(crate) fn listed<T: AsRef<str>>(names: &[T]) -> String {
    let names: indexmap::IndexSet<&str> = names.iter().map(AsRef::as_ref).collect();
    Vec::from_iter(names).join(", ")
}

/// Text as a value that every YAML parser reads alike.
pub(crate) fn quoted(text: &str) -> String {
    let is_unprintable =
        |c: char| c != '\n' && c.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c);
    serde_json::Value::from(text.replace(is_unprintable, " ")).to_string()
}

/// Text on one line of at most `most` characters, and an ellipsis.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line,
    }
}

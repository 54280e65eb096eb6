//! Commands as people type them.

use crate::secrets::Redactor;
use crate::{Result, error};

/// A command as a person would type it.
pub fn command_line(command: &str, args: &[String]) -> String {
    let quoted = |word: &str| {
        let is_plain = !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || "'\"".contains(c));
        if is_plain { word.to_owned() } else { shell_words::quote(word).into_owned() }
    };
    std::iter::once(command).chain(args.iter().map(String::as_str)).map(quoted).collect::<Vec<_>>().join(" ")
}

/// The same, without its secrets.
pub fn shown_command(command: &str, args: &[String], redactor: &Redactor) -> String {
    command_line(&redactor.text(command), &redactor.arguments(args))
}

/// The words of a typed or pasted command. A backslash inside a word is a Windows path's, not an escape.
pub fn split_command(line: &str) -> Result<Vec<String>> {
    let mut line = line.replace("\r\n", "\n").replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    for continuation in ["\\\n", "`\n", "^\n"] {
        line = line.replace(continuation, " ");
    }
    let mut protected = String::new();
    let mut in_single_quotes = false;
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        in_single_quotes ^= character == '\'';
        if character == '\\' && !in_single_quotes && !matches!(characters.peek(), Some(' ' | '"' | '\'')) {
            protected.push('\\');
        }
        protected.push(character);
    }
    shell_words::split(&protected).map_err(|_| error!("error.open_quote"))
}

//! Commands as people type them.

use crate::secrets::Redactor;
use crate::{Result, error};

/// A command as a person would type it. [`split_command`] gives the same words back.
pub fn command_line(command: &str, args: &[String]) -> String {
    let quoted = |word: &str| {
        let needs_quotes = word.is_empty()
            || word.starts_with('#')
            || word.ends_with('\\')
            || word.contains(|c: char| c.is_whitespace() || ['\'', '"'].contains(&straight(c)));
        if needs_quotes { format!("'{}'", word.replace('\'', r"'\''")) } else { word.to_owned() }
    };
    std::iter::once(command).chain(args.iter().map(String::as_str)).map(quoted).collect::<Vec<_>>().join(" ")
}

/// The same, without its secrets.
pub fn shown_command(command: &str, args: &[String], redactor: &Redactor) -> String {
    command_line(&redactor.text(command), &redactor.arguments(args))
}

/// The words of a typed or pasted command. A backslash inside a word is a Windows path's, not an escape.
pub fn split_command(line: &str) -> Result<Vec<String>> {
    let mut line = line.replace("\r\n", "\n");
    for continuation in ["\\\n", "`\n", "^\n"] {
        line = line.replace(continuation, " ");
    }
    let split = |line: &str| shell_words::split(&for_posix_shell(line));
    // A straight quote may have been closed with a curly one.
    split(&line)
        .or_else(|_| split(&line.chars().map(straight).collect::<String>()))
        .map_err(|_| error!("error.open_quote"))
}

fn straight(character: char) -> char {
    match character {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        other => other,
    }
}

/// Doubles the backslashes of paths, and straightens curly quotes, except those between straight ones.
fn for_posix_shell(line: &str) -> String {
    let mut result = String::new();
    let mut opener: Option<char> = None;
    let mut characters = line.chars().peekable();
    while let Some(typed) = characters.next() {
        let character = if matches!(opener, Some('"' | '\'')) { typed } else { straight(typed) };
        result.push(character);
        match (character, opener.map(straight)) {
            ('\\', None | Some('"')) => {
                let escaped = characters.next_if(|next| [' ', '"', '\''].contains(next));
                result.push(escaped.unwrap_or('\\'));
            }
            ('"' | '\'', None) => opener = Some(typed),
            (_, Some(quote)) if character == quote => opener = None,
            _ => {}
        }
    }
    result
}

//! Shell text as commands and their words. Nothing is run: a variable stays `${NAME}`, and a
//! substitution `$(…)`. PowerShell's and cmd's spellings are first turned into the POSIX shell's.

use base::command_line::split_command;
use base::{Result, bail, error};
use brush_parser::word::{self, WordPiece, WordPieceWithSource};
use brush_parser::{ParserOptions, Token, TokenizerOptions, uncached_tokenize_str};
use regex::Captures;

use super::syntax::straighten;
use crate::matching::pattern;

const MOST_LINES: usize = 100;
/// The parser recurses and backtracks on each of these.
const MOST_EXPANSIONS: usize = 64;
const MOST_BRACKETS_IN_A_WORD: usize = 8;
/// Masked characters stand this far into a private plane of Unicode.
const MASK: u32 = 0xF_0000;

/// One simple command.
#[derive(Default)]
pub(super) struct Command {
    pub words: Vec<String>,
    /// It had a pipe or a redirection, which only a shell can give it.
    pub is_redirected: bool,
}

pub(super) fn without_prompt(line: &str) -> &str {
    let prompt = pattern!(
        r"^\s*(?:(?:\([a-z.]+\) )?(?:[A-Za-z0-9_.-]+@[^ ]+(?: [^ ]+ )?)?[$%❯➜>] +|PS(?: [^>]*)?> *|[A-Z]:\\[^<>]*> *)?"
    );
    &line[prompt.find(line).map_or(0, |found| found.end())..]
}

/// The commands of the statement that `lines` begin with, and how many lines it takes.
pub(super) fn statement(lines: &[&str]) -> (Result<Vec<Command>>, usize) {
    let continuation = pattern!(r"(?:\\|(?:^|\s)[`^])(?:\s+#.*|\s*)$");
    let (mut text, mut is_continued) = (String::new(), false);
    for (index, line) in lines.iter().enumerate().take(MOST_LINES) {
        let line = match index {
            0 => without_prompt(line),
            _ if is_continued && (line.trim().is_empty() || line.trim_start().starts_with('#')) => continue,
            _ if line.trim().is_empty() => return (Err(error!("error.open_quote")), index),
            _ if is_continued => line.strip_prefix(">> ").or(line.strip_prefix("> ")).unwrap_or(line),
            _ => line,
        };
        // The last backslash of `C:\notes\` continues nothing.
        let end = continuation.find(line).filter(|_| !pattern!(r"[A-Za-z]:\\(?:[^ ]*\\)?$").is_match(line));
        is_continued = end.is_some();
        text.push_str(&line[..end.map_or(line.len(), |end| end.start())]);
        if is_continued && index + 1 < lines.len() {
            text.extend(end.filter(|end| !end.as_str().starts_with('\\')).map(|_| ' '));
            continue;
        }
        if text.matches(['$', '`']).count() > MOST_EXPANSIONS {
            return (Err(error!("error.too_much_shell")), index + 1);
        }
        let options = TokenizerOptions { enable_extended_globbing: false, ..TokenizerOptions::default() };
        match uncached_tokenize_str(&as_posix(&text), &options) {
            Ok(tokens) => return (commands(&tokens), index + 1),
            Err(_) => text.push('\n'),
        }
    }
    (Err(error!("error.open_quote")), lines.len().min(MOST_LINES))
}

/// The words of a command that no shell would have read, such as one in a settings file.
pub(in crate::mcp) fn split_line(line: &str) -> Result<Vec<String>> {
    Ok(split_command(&with_samples_masked(line))?.iter().map(|word| unmasked(word)).collect())
}

fn masked(text: &str) -> String {
    text.chars().map(|c| char::from_u32(MASK + c as u32).filter(|_| c.is_ascii()).unwrap_or(c)).collect()
}

fn unmasked(text: &str) -> String {
    let original = |c: char| (c as u32).checked_sub(MASK).filter(|code| *code < 128).and_then(char::from_u32);
    text.chars().map(|c| original(c).unwrap_or(c)).collect()
}

/// `<your key>` is one word, not two redirections.
fn with_samples_masked(text: &str) -> String {
    let sample =
        pattern!(r#"<>|<+[^<>\s"](?:[^<>\n"]*[^<>\s"])?>+|\[(?i-u:your) [^\]\n"]*\]|\{\{ [A-Za-z_]+ \}\}"#);
    let text = sample.replace_all(text, |found: &Captures| masked(&found[0]));
    // So is a bare `your API key`, where a value belongs.
    let bare = pattern!(
        r"(=| --[A-Za-z-]+ )((?:(?i-u:your)|[你您]的[^ -/]*)(?: [A-Za-z]+){0,3} (?i-u:(?:key|token|secret|password|id)(?: here)?))( |$)"
    );
    bare.replace_all(&text, |found: &Captures| format!("{}{}{}", &found[1], masked(&found[2]), &found[3]))
        .into_owned()
}

fn as_posix(text: &str) -> String {
    let mut text = with_samples_masked(&straighten(text));
    for (theirs, posix) in [
        (pattern!(r"\$(?i-u:env):([A-Za-z0-9_]+) *= *"), "export $1="),
        (pattern!(r"\$(?i-u:env):([A-Za-z0-9_]+)"), "$${$1}"),
        (pattern!(r"%(?i-u:cd)%"), "$$(pwd)"),
        (pattern!(r"%([A-Z][A-Z0-9_]{2,})%"), "$${$1}"),
    ] {
        text = theirs.replace_all(&text, posix).into_owned();
    }
    // Windows paths keep their backslashes, an address its `&`, and no here-document is opened.
    let literal = pattern!(
        r#"(?:^|[ "'=])\\\\[A-Za-z0-9]|\\\\|\\[^\s!-,/:-@\[-^`{-~]|\\$|<<+|[?&][A-Za-z0-9_]+=|\$\{input:[^}]*\}"#
    );
    let mask = |found: &Captures| match &found[0] {
        r"\\" => r"\\".to_owned(),
        other if other.starts_with('&') && !text.contains('?') => other.to_owned(),
        other => other
            .chars()
            .map(|c| if r"\<&$".contains(c) { masked(&c.to_string()) } else { c.to_string() })
            .collect(),
    };
    literal.replace_all(&text, mask).into_owned()
}

fn commands(tokens: &[Token]) -> Result<Vec<Command>> {
    let (mut commands, mut command) = (Vec::new(), Command::default());
    let mut tokens = tokens.iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            Token::Word(text, span) => {
                let is_descriptor = ["1", "2"].contains(&text.as_str())
                    && matches!(tokens.peek(), Some(Token::Operator(next, at)) if next.starts_with('>') && at.start.index == span.end.index);
                if !is_descriptor {
                    command.words.push(unmasked(&unquoted(text)?));
                }
            }
            Token::Operator(operator, _) if operator.contains(['<', '>']) => {
                command.is_redirected = true;
                tokens.next_if(|target| matches!(target, Token::Word(..)));
            }
            Token::Operator(operator, _) => {
                let is_pipe = operator == "|";
                command.is_redirected |= is_pipe;
                commands.push(std::mem::replace(
                    &mut command,
                    Command { is_redirected: is_pipe, ..Command::default() },
                ));
            }
        }
    }
    commands.push(command);
    commands.retain(|command| !command.words.is_empty());
    Ok(commands)
}

fn unquoted(text: &str) -> Result<String> {
    if text.matches("${").count() + text.matches("$[").count() + text.matches('(').count()
        > MOST_BRACKETS_IN_A_WORD
        && pattern!(r"\$[(\[]|\$\{[^}]*\$").is_match(text)
    {
        bail!("error.too_much_shell");
    }
    let pieces = word::parse(text, &ParserOptions::default()).map_err(|_| error!("error.open_quote"))?;
    Ok(joined(text, &pieces))
}

fn joined(source: &str, pieces: &[WordPieceWithSource]) -> String {
    let text_of = |piece: &WordPieceWithSource| {
        let written = source.get(piece.start_index..piece.end_index).unwrap_or_default();
        match &piece.piece {
            WordPiece::Text(text) | WordPiece::SingleQuotedText(text) | WordPiece::AnsiCQuotedText(text) => {
                text.clone()
            }
            WordPiece::DoubleQuotedSequence(inner) | WordPiece::GettextDoubleQuotedSequence(inner) => {
                joined(source, inner)
            }
            WordPiece::EscapeSequence(escaped) => escaped.chars().skip(1).collect(),
            WordPiece::CommandSubstitution(command) | WordPiece::BackquotedCommandSubstitution(command) => {
                format!("$({})", command.replace('(', "[").replace(')', "]"))
            }
            WordPiece::ParameterExpansion(_) if !written.starts_with("${") => {
                format!("${{{}}}", written.trim_start_matches('$'))
            }
            _ => written.to_owned(),
        }
    };
    pieces.iter().map(text_of).collect()
}

//! The places in a command where what is typed after it goes.
//!
//! Fermi fills in `$ARGUMENTS`, and `$0`, `$1`… with the words that white space divides. It has no escape, and
//! drops the input if there is no place for it.

use base::{Text, text};
use indexmap::IndexSet;

use crate::markdown::listed;
use crate::matching::pattern;

/// Stands for a dollar sign that Fermi would take for the start of a placeholder.
const PLAIN_DOLLAR: char = '＄';

/// What a bare `$1` means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbering {
    FromZero,
    FromOne,
    /// It belongs to a script or a price.
    NotArguments,
}

#[derive(Clone, Copy, PartialEq)]
enum Piece<'a> {
    Words(&'a str),
    /// A dollar sign that is no placeholder, though what follows makes it look like one.
    Dollar,
    All,
    /// A word by its index from zero.
    Word(usize),
    /// `$N`, where the author may have counted from one.
    Numbered(usize),
}

/// A command's text, divided at its placeholders.
#[derive(Default)]
pub(super) struct Template<'a> {
    text: &'a str,
    pieces: Vec<Piece<'a>>,
    /// Names that became positions.
    positions: IndexSet<&'a str>,
    /// Names whose values are typed as `NAME=value`.
    assigned: IndexSet<&'a str>,
    is_renumbered: bool,
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// `$1.50`, `$2,000`, `$3M`, `$25`: more than one digit by itself.
fn is_amount(digits: &str, after: &str) -> bool {
    digits.len() > 1
        || after.starts_with(|c: char| c.is_ascii_alphabetic())
        || after.strip_prefix(['.', ',']).is_some_and(starts_with_digit)
}

impl<'a> Template<'a> {
    /// `names` are those of the arguments, in order.
    pub(super) fn of_claude(text: &'a str, names: &[String]) -> Self {
        let place = pattern!(r"(\\*)\$(?:ARGUMENTS\[([0-9]{1,3})\]|(ARGUMENTS)|([0-9]+)|([\w-]+))");
        let (mut template, mut copied) = (Self { text, ..Self::default() }, 0);
        for found in place.captures_iter(text) {
            let dollar = found.get(1).map_or(0, |slashes| slashes.end());
            let mut end = dollar + found[0].len() - found[1].len();
            let is_escaped = found[1].len() == 1;
            let piece = if let Some(index) = found.get(2) {
                Piece::Word(index.as_str().parse().unwrap_or_default())
            } else if found.get(3).is_some() {
                Piece::All
            } else if let Some(digits) = found.get(4) {
                if !is_escaped && is_amount(digits.as_str(), &text[end..]) {
                    continue;
                }
                Piece::Numbered(digits.as_str().parse().unwrap_or_default())
            } else {
                let word = &text[dollar + 1..end];
                let fits = |name: &str| {
                    word.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
                };
                let named = names.iter().enumerate().filter(|(_, name)| fits(name));
                let Some((index, name)) = named.max_by_key(|(_, name)| name.len()) else { continue };
                end = dollar + 1 + name.len();
                template.positions.extend((!is_escaped).then_some(&text[dollar..end]));
                Piece::Word(index)
            };
            if is_escaped {
                template.pieces.extend([Piece::Words(&text[copied..dollar - 1]), Piece::Dollar]);
                copied = dollar + 1;
            } else {
                template.pieces.extend([Piece::Words(&text[copied..dollar]), piece]);
                copied = end;
            }
        }
        template.pieces.push(Piece::Words(&text[copied..]));
        template
    }

    /// Codex counts from one, writes `$$` for a dollar sign, and takes any name in capitals for an argument.
    pub(super) fn of_codex(text: &'a str) -> Self {
        let place = pattern!(r"\$(?:\$|[0-9]+|[A-Z][A-Z0-9_]*)");
        let (mut template, mut copied) = (Self { text, ..Self::default() }, 0);
        for found in place.find_iter(text) {
            let (name, after) = (&found.as_str()[1..], &text[found.end()..]);
            let (piece, end) = match name {
                "$" if starts_with_digit(after) || after.starts_with("ARGUMENTS") => {
                    (Piece::Dollar, found.end())
                }
                "$" => (Piece::Words("$"), found.end()),
                "ARGUMENTS" => (Piece::All, found.end()),
                _ if !starts_with_digit(name) => {
                    template.assigned.insert(found.as_str());
                    continue;
                }
                _ if name == "0" || is_amount(name, after) => (Piece::Dollar, found.start() + 1),
                _ => {
                    template.is_renumbered = true;
                    (Piece::Word(name.parse::<usize>().unwrap_or(1) - 1), found.end())
                }
            };
            template.pieces.extend([Piece::Words(&text[copied..found.start()]), piece]);
            copied = end;
        }
        template.pieces.push(Piece::Words(&text[copied..]));
        template
    }

    /// A line with `$1`, if nothing shows whether that is the first word or the second.
    pub(super) fn unclear_line(&self) -> Option<&'a str> {
        let counts_from_zero = |piece: &Piece| matches!(piece, Piece::Word(_) | Piece::Numbered(0));
        if self.pieces.iter().any(counts_from_zero) || !self.pieces.contains(&Piece::Numbered(1)) {
            return None;
        }
        let has_it = |line: &&str| {
            line.contains("$1") && Template::of_claude(line, &[]).pieces.contains(&Piece::Numbered(1))
        };
        self.text.lines().find(has_it)
    }

    fn needs_last_line(&self) -> bool {
        !self.pieces.contains(&Piece::All)
    }

    pub(super) fn changes(&self) -> Vec<Text> {
        let names = |names: &IndexSet<&str>| listed(&Vec::from_iter(names));
        let takes_words =
            self.pieces.iter().any(|piece| matches!(piece, Piece::Word(_) | Piece::Numbered(_)));
        let changes = [
            self.is_renumbered.then(|| text!("prompt.renumbered")),
            (!self.positions.is_empty())
                .then(|| text!("prompt.names_numbered", names = names(&self.positions))),
            (!self.assigned.is_empty())
                .then(|| text!("prompt.names_explained", names = names(&self.assigned))),
            takes_words.then(|| text!("prompt.split_at_spaces")),
            self.pieces.contains(&Piece::Dollar).then(|| text!("prompt.plain_dollar")),
            self.needs_last_line().then(|| text!("prompt.input_added")),
        ];
        changes.into_iter().flatten().collect()
    }

    /// The text as Fermi needs it.
    pub(super) fn written(&self, numbering: Numbering) -> String {
        let (mut text, mut has_plain_dollar) = (String::new(), false);
        for (index, piece) in self.pieces.iter().enumerate() {
            let digit_follows =
                matches!(self.pieces.get(index + 1), Some(Piece::Words(next)) if starts_with_digit(next));
            match (*piece, numbering) {
                (Piece::Words(words), _) => text.push_str(words),
                (Piece::All, _) => text.push_str("$ARGUMENTS"),
                (Piece::Dollar, _) => {
                    text.push(PLAIN_DOLLAR);
                    has_plain_dollar = true;
                }
                (Piece::Numbered(number), Numbering::NotArguments) => {
                    text.push_str(&format!("{PLAIN_DOLLAR}{number}"));
                    has_plain_dollar = true;
                }
                (Piece::Numbered(number), Numbering::FromOne) => {
                    text.push_str(&format!("${}", number.saturating_sub(1)))
                }
                // The long form is used only where it must be: given too few words, Fermi makes it all the input.
                (Piece::Word(index), _) if digit_follows => text.push_str(&format!("$ARGUMENTS[{index}]")),
                (Piece::Word(index) | Piece::Numbered(index), _) => text.push_str(&format!("${index}")),
            }
        }
        if has_plain_dollar {
            text.push_str(&format!("\n\nAbove, {PLAIN_DOLLAR} stands for an ordinary dollar sign."));
        }
        if !self.assigned.is_empty() {
            let names = listed(&Vec::from_iter(&self.assigned));
            text.push_str(&format!(
                "\n\nFor each of {names} above, use the value that the arguments give it as NAME=value."
            ));
        }
        if self.needs_last_line() {
            text.push_str("\n\nArguments, if any: $ARGUMENTS");
        }
        text
    }
}

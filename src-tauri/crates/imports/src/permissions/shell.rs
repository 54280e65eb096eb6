//! What stands in the brackets of `Bash(…)`. Fermi compares only a program and, for a few, its subcommand.

use fermi::permissions::rule::WITH_SUBCOMMANDS;

/// Fermi looks through these at the program that they start.
const WRAPPERS: [&str; 8] = ["env", "timeout", "time", "nice", "nohup", "stdbuf", "command", "builtin"];

/// How Fermi's nearest pattern compares with the original.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Same,
    /// The original also covers longer words, as `ls*` does `lsof`.
    Narrower,
    Wider,
}

/// A command as one of Claude Code's rules describes it.
pub(super) struct Command<'a> {
    /// Without the wildcard at the end.
    words: Vec<&'a str>,
    /// Anything may follow.
    is_open: bool,
    /// The last word may go on.
    is_glued: bool,
    /// It spans several commands, or names a redirection.
    is_compound: bool,
}

fn is_plain(word: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_.+@".contains(c);
    !word.is_empty() && !word.starts_with('-') && word.chars().all(is_allowed)
}

impl<'a> Command<'a> {
    pub(super) fn read(specifier: &'a str) -> Self {
        let spaced = specifier.strip_suffix(":*").or_else(|| specifier.strip_suffix(" *"));
        let head = spaced.unwrap_or(specifier);
        let literal = head.trim_end_matches('*');
        Self {
            words: literal.split_whitespace().collect(),
            is_open: spaced.is_some() || literal != head,
            is_glued: literal != head && !literal.ends_with(' '),
            is_compound: specifier.contains(['|', '&', ';', '<', '>', '`', '\n']) || specifier.contains("$("),
        }
    }

    fn program(&self) -> &'a str {
        self.words.first().and_then(|word| word.rsplit('/').next()).unwrap_or_default()
    }

    /// Fermi's nearest patterns, if any would match the commands that are meant.
    pub(super) fn patterns(&self) -> Option<(Vec<String>, Fit)> {
        let program = self.program();
        if self.is_compound || !is_plain(program) || WRAPPERS.contains(&program) {
            return None;
        }
        let (patterns, compared) = match self.words.get(1) {
            _ if !WITH_SUBCOMMANDS.contains(&program) => (vec![program.to_owned()], 1),
            // Alone, yarn installs.
            None if program == "yarn" && self.is_open => (vec!["yarn *".into(), "yarn".into()], 1),
            None if self.is_open => (vec![format!("{program} *")], 1),
            Some(&"*") => (vec![format!("{program} *")], 1),
            Some(subcommand) if subcommand.split('/').all(is_plain) => {
                (vec![format!("{program} {subcommand}")], 2)
            }
            _ => return None,
        };
        let fit = if !self.is_open || self.words.len() > compared || self.words[0] != program {
            Fit::Wider
        } else if self.is_glued {
            Fit::Narrower
        } else {
            Fit::Same
        };
        Some((patterns, fit))
    }

    /// Whether Fermi's `pattern` could match one of these commands. In doubt, it could.
    pub(super) fn may_meet(&self, pattern: &str) -> bool {
        let first = self.words.iter().position(|word| !word.contains('=')).unwrap_or(self.words.len());
        let may_be = |index: usize, wanted: &str| {
            let Some(word) = self.words.get(index) else { return self.is_open };
            let word = if index == first { word.rsplit('/').next().unwrap_or(word) } else { word };
            let is_cut = self.is_glued && index + 1 == self.words.len();
            let literal =
                word.split(['*', '"', '\'', '$', '\\', '|', ';', '&', '<', '>']).next().unwrap_or(word);
            word.starts_with('-')
                || WRAPPERS.contains(&word)
                || wanted.eq_ignore_ascii_case(word)
                || ((is_cut || literal != word) && wanted.starts_with(literal))
        };
        let has_own_program =
            self.words.get(first).is_some_and(|word| !word.contains('*') && !WRAPPERS.contains(word));
        match pattern.split_once(' ') {
            Some((program, subcommand)) if subcommand != "*" && has_own_program => {
                may_be(first, program) && may_be(first + 1, subcommand)
            }
            Some((program, _)) => may_be(first, program),
            None => may_be(first, pattern),
        }
    }
}

//! What stands in a saved text for a secret, and for a folder that is elsewhere on another computer.

use std::path::PathBuf;

use base::platform::Os;
use fermi::Layout;
use files::content::real_path;

const OPENING: &str = "{{setup:";
const CLOSING: &str = "}}";
/// Stands for the opening itself, in a text that happens to have it.
const LITERAL: &str = "{{setup:}}";
const SECRET: &str = "secret:";
/// The ways in which a path's folders are divided: the last is within a string of JSON or of a script.
const SEPARATORS: [&str; 3] = ["/", "\\", "\\\\"];

/// One stretch of a saved text.
pub(super) enum Piece<'a> {
    Text(&'a str),
    Secret(usize),
    /// `after` is the text up to the next mark, which begins with the rest of the path.
    Folder {
        name: &'a str,
        separator: &'a str,
        after: &'a str,
    },
}

pub(super) fn secret(number: usize) -> String {
    format!("{OPENING}{SECRET}{number}{CLOSING}")
}

/// Nothing for a mark that is not one of ours.
pub(super) fn pieces(text: &str) -> Option<Vec<Piece<'_>>> {
    let mut stretches = text.split(OPENING);
    let mut pieces = vec![Piece::Text(stretches.next()?)];
    for stretch in stretches {
        let (mark, after) = stretch.split_once(CLOSING)?;
        if let Some(number) = mark.strip_prefix(SECRET) {
            pieces.extend([Piece::Secret(number.parse().ok()?), Piece::Text(after)]);
        } else if mark.is_empty() {
            pieces.extend([Piece::Text(OPENING), Piece::Text(after)]);
        } else {
            let (name, separator) = mark.split_at(mark.find(['/', '\\'])?);
            pieces.push(SEPARATORS.contains(&separator).then_some(Piece::Folder {
                name,
                separator,
                after,
            })?);
        }
    }
    Some(pieces)
}

/// The folders that have marks, innermost first.
pub struct Folders {
    os: Os,
    named: Vec<(&'static str, String)>,
}

impl Folders {
    pub fn of(layout: &Layout, os: Os) -> Self {
        let project = layout.project.clone().filter(|_| !layout.project_is_home());
        let home = [layout.home.clone(), real_path(&layout.home)];
        let named = [("store", layout.store()), ("project", project)].into_iter();
        let named =
            named.filter_map(|(name, path)| Some((name, path?))).chain(home.map(|home| ("home", home)));
        let spelt = |(name, path): (_, PathBuf)| (name, path.components().as_path().display().to_string());
        let mut named: Vec<_> = named.filter(|(_, path)| path.file_name().is_some()).map(spelt).collect();
        named.dedup();
        Self { os, named }
    }

    /// The same without the open project's, for what applies to every project.
    pub(super) fn home_only(mut self) -> Self {
        self.named.retain(|(name, _)| *name == "home");
        self
    }

    /// `text` with a mark for each of the folders.
    pub fn marked(&self, text: &str) -> String {
        let mut text = text.replace(OPENING, LITERAL);
        for (name, folder) in &self.named {
            for separator in SEPARATORS.into_iter().filter(|separator| self.os.divides_paths_with(separator))
            {
                let mark = format!("{OPENING}{name}{separator}{CLOSING}");
                text = self.replaced(&text, &self.os.path_with(folder, separator), &mark);
            }
        }
        text
    }

    /// Only where `folder` is not part of a longer name.
    fn replaced(&self, text: &str, folder: &str, mark: &str) -> String {
        let is_of_name = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
        let (mut marked, mut done) = (String::new(), 0);
        for (start, found) in self.os.path_key(text).match_indices(&*self.os.path_key(folder)) {
            let (before, after) = (&text[..start], &text[start + found.len()..]);
            let goes_on = after.strip_prefix('.').unwrap_or(after).starts_with(is_of_name);
            let is_inner =
                before.ends_with(|c| is_of_name(c) || ".~".contains(c)) || before.ends_with(CLOSING);
            if !goes_on && !is_inner {
                marked.extend([&text[done..start], mark]);
                done = start + found.len();
            }
        }
        marked + &text[done..]
    }

    /// The folder of this computer, and then `after`. In running text, a path ends at a space unless it is quoted.
    pub fn expanded(&self, name: &str, separator: &str, after: &str, has_spaces: bool) -> Option<String> {
        let (_, folder) = self.named.iter().find(|(own, _)| *own == name)?;
        if self.os.divides_paths_with(separator) {
            return Some(self.os.path_with(folder, separator) + after);
        }
        let ends = |c: char| "\"'`;|<>\r\n".contains(c) || (c == ' ' && !has_spaces);
        let (path, rest) = after.split_at(after.find(ends).unwrap_or(after.len()));
        // A backslash before a quote belongs to the quote.
        let inner = if rest.starts_with('"') && separator.len() > 1 && !path.ends_with(separator) {
            path.trim_end_matches('\\')
        } else {
            path
        };
        Some(format!("{folder}{}{}", inner.replace(separator, "/"), &after[inner.len()..]))
    }
}

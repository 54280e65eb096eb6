//! Lines of `.env` that Fermi reads differently from how they were meant.

use std::collections::HashMap;

use base::{Text, text};
use files::env::{EnvFile, is_name, split, unquoted};
use files::{Position, js_trim};

use crate::Snapshot;
use crate::catalog::Catalog;
use crate::problem::{Problems, Remedy};

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

struct Misreading {
    message: Text,
    /// The line as it was meant, and whether that is certain. Nothing that may cut a value is.
    meant: Option<(String, bool)>,
}

pub(super) fn check(file: &EnvFile, snapshot: &Snapshot, problems: &mut Problems) {
    let path = snapshot.layout.env_file();
    problems.check_private(&snapshot.disk, &path);
    if problems.check_text(&snapshot.disk, &path).is_some() || problems.check_line_ends(&snapshot.disk, &path)
    {
        return;
    }
    let winners: HashMap<&str, &str> = file.assignments().collect();
    // In a value over several lines, which Fermi cannot read, no one line can be put right.
    let has_stray_lines = file
        .lines()
        .map(js_trim)
        .any(|line| split(line).is_none() && line.ends_with(QUOTES) && !line.starts_with('#'));
    for (index, line) in file.lines().map(js_trim).enumerate() {
        let Some(Misreading { message, meant }) = misreading(line, &winners, snapshot) else { continue };
        let problem = problems.warn(&path, message).at(Some(Position { line: index + 1, column: 1 }));
        if let Some((meant, certain)) = meant {
            problem.offer(text!("fix.env_line"), Remedy::RewriteLine { index, meant });
            problem.certain(certain && !has_stray_lines);
        }
    }
}

/// Where the quote that `written` begins with is closed. A remark after it may have quotes of its own.
fn closing_quote(written: &str) -> Option<usize> {
    let opener = written.chars().next().filter(|first| QUOTES.contains(first))?;
    let is_before_remark = |&(at, quote): &(usize, &str)| {
        at > 0 && quote.starts_with(opener) && written[at + quote.len()..].trim_start().starts_with('#')
    };
    written.match_indices(QUOTES).find(is_before_remark).map(|(at, _)| at).or(written.rfind(QUOTES))
}

fn misreading(line: &str, winners: &HashMap<&str, &str>, snapshot: &Snapshot) -> Option<Misreading> {
    let found = |message, meant| Some(Misreading { message, meant });
    let is_unset = |name: &str| !winners.contains_key(name);
    if line.is_empty() || line.starts_with('#') {
        return None;
    }
    let Some((name, written)) =
        split(line).filter(|(name, _)| !name.contains([':', '：']) || name.starts_with('$'))
    else {
        // The line may be a bare key, so the message quotes none of it.
        let pair = line.split_once([':', '：', '＝']).filter(|(name, _)| is_name(name.trim()));
        let meant =
            pair.map(|(name, value)| (format!("{}={}", name.trim(), value.trim()), is_unset(name.trim())));
        return found(text!("problem.env_no_equals"), meant);
    };
    if !is_name(name) {
        let bare =
            ["export ", "export\t", "set ", "$env:"].iter().find_map(|prefix| name.strip_prefix(prefix));
        return match bare.map(str::trim).filter(|bare| is_name(bare)) {
            Some(bare) => {
                let meant = (format!("{bare}={written}"), is_unset(bare));
                found(text!("problem.env_export", name = bare), Some(meant))
            }
            None => found(text!("problem.env_bad_name"), None),
        };
    }
    let value = unquoted(written);
    if winners.get(name) != Some(&value) {
        return found(text!("problem.env_duplicate", name = name), Some((format!("# {line}"), true)));
    }
    // An empty slot is the only way to switch off a provider or a proxy that the shell switches on.
    if value.is_empty()
        && !name.starts_with("FERMI_")
        && !name.to_uppercase().ends_with("_PROXY")
        && snapshot.shell.get(name).is_some_and(|exported| !exported.is_empty())
    {
        return found(text!("problem.env_empty", name = name), Some((format!("# {line}"), false)));
    }
    if value == written {
        let closed = closing_quote(written).unwrap_or(0);
        if let Some(start) = [" #", "\t#"].iter().filter_map(|mark| written[closed..].find(mark)).min() {
            let (value, remark) = written.split_at(closed + start);
            let meant = format!("{}\n{name}={}", remark.trim(), value.trim());
            // A password may have a # in it. A provider's key never has a space, so there the key is plain to see.
            let is_key =
                Catalog::built_in().uses_variable(name) && !value.trim().contains(char::is_whitespace);
            return found(text!("problem.env_comment", name = name), Some((meant, is_key)));
        }
        let bare = written.trim_matches(QUOTES);
        if bare != written && !bare.contains(QUOTES) {
            return found(text!("problem.env_quote", name = name), Some((format!("{name}={bare}"), false)));
        }
    }
    let is_reference = value.contains("${")
        || value.strip_prefix('$').is_some_and(|rest| is_name(rest) && rest == rest.to_uppercase());
    is_reference.then(|| Misreading { message: text!("problem.env_reference", name = name), meant: None })
}

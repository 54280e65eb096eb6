//! Text as history keeps it: with a fingerprint in the place of each secret.
//!
//! A fingerprint cannot be turned back into its secret. It only recognises the secret if that is still in
//! Fermi's files, or in the memory of the process that saw it.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use base::secrets::{self, MARK, Redactor, TextKind};
use fermi::Report;
use files::env::value_ranges;
use files::jsonc::values_follow;
use files::{TEXT_LIMIT, holds_credentials, is_json, read_limited, utf8};
use parking_lot::Mutex;
use regex::Regex;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A file's contents with a fingerprint in place of each secret.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scrubbed(Vec<Piece>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Piece {
    Text(String),
    Secret { secret: String },
}

impl Scrubbed {
    fn filled(&self, path: &Path, mut find: impl FnMut(&str) -> Option<Vec<u8>>) -> Vec<u8> {
        let mut follows = values_follow(self.0.iter().filter_map(|piece| match piece {
            Piece::Text(text) => Some(text.as_str()),
            Piece::Secret { .. } => None,
        }));
        let (mut bytes, mut is_at_number) = (Vec::new(), false);
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => {
                    bytes.extend_from_slice(text.as_bytes());
                    is_at_number = is_json(path) && follows.next() == Some(true);
                }
                Piece::Secret { secret } => {
                    // In the place of a number a gap has quotes, so that the file still parses.
                    let quote = if is_at_number { "\"" } else { "" };
                    let gap = || format!("{quote}{MARK}#{secret}›{quote}").into_bytes();
                    bytes.extend(find(secret).unwrap_or_else(gap));
                }
            }
        }
        bytes
    }

    /// The text of the file at `path`, with a gap for every secret.
    pub(crate) fn with_gaps(&self, path: &Path) -> String {
        String::from_utf8_lossy(&self.filled(path, |_| None)).into_owned()
    }
}

/// The file's path goes into it, so that no table of guesses serves two people.
pub(crate) fn fingerprint(path: &Path, secret: &[u8]) -> String {
    let hash = Sha256::new()
        .chain_update(path.as_os_str().as_encoded_bytes())
        .chain_update([0])
        .chain_update(secret);
    hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(crate) fn text_kind_of(path: &Path) -> TextKind {
    if is_json(path) { TextKind::Configuration } else { TextKind::Prose }
}

/// Where a file's secrets stand. Tokens, and text in which none could be recognised, are one secret whole.
fn secret_ranges(path: &Path, bytes: &[u8], redactor: &Redactor) -> Vec<Range<usize>> {
    match utf8(path, bytes) {
        Ok(text) if !holds_credentials(path) => {
            redactor.find(text, text_kind_of(path)).into_iter().map(|span| span.range).collect()
        }
        Ok(text) if !is_json(path) => value_ranges(text),
        _ => std::iter::once(0..bytes.len()).collect(),
    }
}

/// The secrets that this process has seen, by fingerprint. It is never written down.
#[derive(Default)]
pub struct SeenSecrets(Mutex<HashMap<String, Arc<[u8]>>>);

impl SeenSecrets {
    pub fn scrub(&self, path: &Path, bytes: &[u8], redactor: &Redactor) -> Scrubbed {
        let text = |range: Range<usize>| Piece::Text(String::from_utf8_lossy(&bytes[range]).into_owned());
        let (mut pieces, mut done) = (Vec::new(), 0);
        for range in secret_ranges(path, bytes, redactor) {
            let secret = fingerprint(path, &bytes[range.clone()]);
            self.0.lock().insert(secret.clone(), bytes[range.clone()].into());
            pieces.extend([text(done..range.start), Piece::Secret { secret }]);
            done = range.end;
        }
        pieces.push(text(done..bytes.len()));
        Scrubbed(pieces)
    }

    pub fn clear(&self) {
        self.0.lock().clear();
    }
}

/// Finds secrets again. One that is nowhere any more leaves a gap, the same one wherever it stood.
pub struct SecretFinder<'a> {
    memory: &'a SeenSecrets,
    report: &'a Report,
    /// Files to search besides those of the report.
    files: &'a [PathBuf],
    /// Every secret in the files, once one has been looked for there.
    in_files: Option<Vec<Vec<u8>>>,
    /// The same by fingerprint, for each file that has been asked about.
    by_path: HashMap<PathBuf, HashMap<String, usize>>,
    /// What has been put back into files other than those of keys, where even ordinary values are left out.
    found: Vec<String>,
}

impl<'a> SecretFinder<'a> {
    pub fn new(memory: &'a SeenSecrets, report: &'a Report, files: &'a [PathBuf]) -> Self {
        Self { memory, report, files, in_files: None, by_path: HashMap::new(), found: Vec::new() }
    }

    pub fn bytes(&mut self, path: &Path, scrubbed: &Scrubbed) -> Vec<u8> {
        scrubbed.filled(path, |wanted| {
            let secret = self.find(path, wanted)?;
            if !holds_credentials(path) {
                self.found.extend(String::from_utf8(secret.clone()));
            }
            Some(secret)
        })
    }

    /// Hides what has been found, even if Fermi's files no longer say that it is a secret.
    pub fn redactor(&self) -> Redactor {
        self.report.redactor.with(self.found.iter().map(String::as_str))
    }

    fn find(&mut self, path: &Path, wanted: &str) -> Option<Vec<u8>> {
        if let Some(known) = self.memory.0.lock().get(wanted) {
            return Some(known.to_vec());
        }
        let secrets = self.in_files.get_or_insert_with(|| secrets_in_files(self.report, self.files));
        let index =
            || secrets.iter().enumerate().map(|(at, secret)| (fingerprint(path, secret), at)).collect();
        Some(secrets[*self.by_path.entry(path.to_owned()).or_insert_with(index).get(wanted)?].clone())
    }
}

fn secrets_in_files(report: &Report, others: &[PathBuf]) -> Vec<Vec<u8>> {
    let read = |path: &PathBuf| Some((path.clone(), Arc::from(read_limited(path, TEXT_LIMIT).ok()?)));
    let mut secrets = Vec::new();
    for (path, bytes) in report.snapshot.disk.files_read().into_iter().chain(others.iter().filter_map(read)) {
        // What a stranger's project links to is not the project's to offer.
        if report.snapshot.way_out(&path).is_some() && !others.contains(&path) {
            continue;
        }
        // The ranges depend on what was known when the text was scrubbed, which may have been less.
        for redactor in [&Redactor::default(), &report.redactor] {
            secrets.extend(
                secret_ranges(&path, &bytes, redactor).into_iter().map(|range| bytes[range].to_vec()),
            );
        }
    }
    // A value that moved to `.env` is there whole and unescaped, where the settings had part of it in a string.
    for (_, value) in report.variables.file.assignments() {
        let quoted = serde_json::Value::from(value).to_string();
        for text in [value, &quoted[1..quoted.len() - 1]] {
            let parts =
                secrets::find(text, TextKind::Configuration).into_iter().map(|part| &text[part.range]);
            let last_word = text.rsplit(' ').next();
            secrets.extend(parts.chain([text]).chain(last_word).map(|secret| secret.as_bytes().to_vec()));
        }
    }
    secrets
}

static GAP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("{MARK}#[0-9a-f]{{32}}›")).expect("valid pattern"));

pub(crate) fn has_gap(text: &str) -> bool {
    GAP.is_match(text)
}

/// Puts `filling` in place of each mark that stands for a secret.
pub fn with_gaps_as(text: &str, filling: &str) -> String {
    GAP.replace_all(text, filling).into_owned()
}

//! Claude Code's `@path` imports, copied into the text that names them, since Fermi expands nothing.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use base::secrets::TextKind;
use base::{Result, Text, bail, text};
use files::MEGABYTE;
use files::content::real_path;

use crate::homes::{Scope, tidied};
use crate::markdown::folder::{is_document, is_outside, is_private, read};
use crate::markdown::listed;
use crate::markdown::prose::{Mention, mentions, without_comments};

const MOST_HOPS: usize = 4;
/// For all the imports of one project, or of the user. Every request carries them.
const MOST_BYTES: u64 = MEGABYTE;

#[derive(Clone)]
pub(super) struct Inliner<'a> {
    scope: Scope<'a>,
    /// The `AGENTS.md` that the text is for.
    destination: PathBuf,
    bytes_left: u64,
}

/// A text with its imports, and what became of each.
#[derive(Default)]
pub(super) struct Inlined {
    pub text: String,
    pub copied: Vec<String>,
    /// The user's own imports from beyond the tool's folder, if those were not to be copied.
    pub beyond: Vec<String>,
    left_out: Vec<(String, Text)>,
    had_comments: bool,
    goes_beyond: bool,
    seen: HashSet<PathBuf>,
}

impl Inlined {
    pub(super) fn losses(&self) -> Vec<Text> {
        self.left_out
            .iter()
            .map(|(name, cause)| text!("prompt.import_left_out", name = name, cause = cause))
            .collect()
    }

    pub(super) fn changes(&self) -> Vec<Text> {
        let copied =
            (!self.copied.is_empty()).then(|| text!("prompt.imports_copied", names = listed(&self.copied)));
        let comments = self.had_comments.then(|| text!("prompt.comments_removed"));
        copied.into_iter().chain(self.losses()).chain(comments).collect()
    }
}

/// What takes the place of a mention.
enum Import {
    /// The mention stays as it is.
    Nothing,
    /// Fermi gets that text anyway.
    Needless,
    Text(String),
}

impl<'a> Inliner<'a> {
    pub(super) fn new(scope: Scope<'a>, destination: PathBuf) -> Self {
        Self { scope, destination: real_path(&destination), bytes_left: MOST_BYTES }
    }

    /// `text` is that of `file`. With `goes_beyond`, the user's imports may lie outside the tool's folder.
    pub(super) fn inline(&mut self, file: &Path, text: &str, goes_beyond: bool) -> Inlined {
        let mut inlined = Inlined { goes_beyond, seen: [real_path(file)].into(), ..Inlined::default() };
        inlined.text = self.expanded(file, text, 0, &mut inlined);
        inlined
    }

    /// A mention alone on its line gives way to the file. One in a sentence stays, and the file follows the text.
    fn expanded(&mut self, file: &Path, original: &str, hops: usize, inlined: &mut Inlined) -> String {
        let text = without_comments(original);
        inlined.had_comments |= text != original;
        let (mut expanded, mut appendix, mut copied) = (String::new(), String::new(), 0);
        for mention in mentions(&text) {
            let (before, after) = (&text[..mention.range.start], &text[mention.range.end..]);
            let (before, after) =
                (before.trim_end_matches([' ', '\t']), after.trim_start_matches([' ', '\t']));
            let is_alone = (before.is_empty() || before.ends_with('\n'))
                && (after.is_empty() || after.starts_with('\n'));
            let replacement = match self.import(file, &mention, hops, inlined) {
                Import::Text(imported) if is_alone => format!("{imported}\n"),
                Import::Needless if is_alone => String::new(),
                Import::Text(imported) => {
                    appendix.push_str(&format!("\n\nContents of `{}`:\n\n{imported}", mention.path));
                    continue;
                }
                Import::Nothing | Import::Needless => continue,
            };
            expanded.extend([&text[copied..before.len()], &replacement]);
            copied = text.len() - after.len();
        }
        expanded.push_str(&text[copied..]);
        expanded.trim().to_owned() + &appendix
    }

    fn import(&mut self, file: &Path, mention: &Mention, hops: usize, inlined: &mut Inlined) -> Import {
        let path = self.resolved(file, &mention.path);
        // What a project names outside itself is not even looked at, since it may be another computer's.
        let real = if is_outside(self.scope, &path) { path.clone() } else { real_path(&path) };
        if real == self.destination {
            return Import::Needless;
        }
        if !mention.looks_like_a_file() && (is_outside(self.scope, &real) || !real.is_file()) {
            return Import::Nothing;
        }
        if inlined.seen.contains(&real) {
            return Import::Nothing;
        }
        let is_beyond = self.scope.project().is_none() && !path.starts_with(self.scope.folder);
        match self.text_of(&real, hops) {
            Err(cause) => {
                // A nearer mention may still bring in a file that is too far from here.
                inlined.seen.extend((hops < MOST_HOPS).then_some(real));
                inlined.left_out.push((mention.path.clone(), cause.message));
                Import::Nothing
            }
            Ok(_) if is_beyond && !inlined.goes_beyond => {
                inlined.seen.insert(real);
                inlined.beyond.push(mention.path.clone());
                Import::Nothing
            }
            Ok(text) => {
                self.bytes_left = self.bytes_left.saturating_sub(text.len() as u64);
                inlined.copied.push(mention.path.clone());
                inlined.seen.insert(real);
                Import::Text(match is_document(&path) {
                    true => self.expanded(&path, &text, hops + 1, inlined),
                    false => fenced(&text),
                })
            }
        }
    }

    /// From the folder of the file that names it, or of the file that it is a link to.
    fn resolved(&self, file: &Path, written: &str) -> PathBuf {
        if let Some(inner) = written.strip_prefix("~/") {
            return tidied(&self.scope.report.snapshot.layout.home.join(inner));
        }
        let beside = |file: &Path| tidied(&file.parent().unwrap_or(file).join(written));
        let (usual, by_link) = (beside(file), || beside(&real_path(file)));
        if file.is_symlink() && !usual.exists() && by_link().exists() { by_link() } else { usual }
    }

    fn text_of(&self, real: &Path, hops: usize) -> Result<String> {
        let scope = self.scope;
        if is_outside(scope, real) {
            bail!("prompt.import_outside");
        }
        if is_private(scope, real) {
            bail!("prompt.import_private");
        }
        let Some(metadata) = real.metadata().ok().filter(|metadata| metadata.is_file()) else {
            bail!("prompt.import_missing")
        };
        if hops >= MOST_HOPS {
            bail!("prompt.import_too_deep");
        }
        if metadata.len() > self.bytes_left {
            bail!("prompt.import_too_large");
        }
        let text = read(scope, real)?;
        // The user's own notes go where only the user reads them.
        if scope.project().is_none() && is_document(real) {
            return Ok(text);
        }
        let kind = if is_document(real) { TextKind::Prose } else { TextKind::Configuration };
        if text.contains("PRIVATE KEY-----") || !scope.report.redactor.find(&text, kind).is_empty() {
            bail!("prompt.import_private");
        }
        Ok(text)
    }
}

/// As a code block that nothing in it can close.
fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    format!("{0}\n{1}\n{0}", "`".repeat(longest.max(2) + 1), text.trim_end())
}

//! Saving skills, hooks and agents, each with all its files.

use std::path::Path;

use base::{Result, bail, error, platform, text};
use base64::prelude::*;
use fermi::found::{Found, Standing};
use files::content::real_path;
use files::{Content, TEXT_LIMIT, read_limited, utf8};

use super::Saver;
use super::masking::{Masker, holds_variables};
use crate::setup::format::{Body, Files, SavedFile, Thing, is_file_path, is_folder_name, is_gits};
use crate::skills::tree::flat_folder;

/// Where Fermi, Claude Code and Codex keep a sign-in.
const SIGN_IN_FILES: [&str; 3] = ["oauth.json", ".credentials.json", "auth.json"];
/// These hold nothing but logins and private keys, in forms that cannot be taken apart.
const KEY_FILES: [&str; 9] =
    [".netrc", "_netrc", ".pgpass", ".git-credentials", ".p12", ".pfx", ".jks", ".keystore", ".key"];
/// Made again by whatever made them, with this computer's paths and the source's secrets inside.
const CACHES: [&str; 2] = ["__pycache__", ".DS_Store"];

impl Saver<'_> {
    pub(super) fn folders<T>(&mut self, all: &[Found<T>], thing: fn(Files) -> Thing) -> Result<()> {
        for found in all {
            if !self.wants(found.layer) || !self.may_read(found.file.as_path()) {
                continue;
            }
            let read = match &found.why {
                Some(why) if found.standing == Standing::Skipped => Err(why.clone().into()),
                _ if !is_folder_name(found.folder_name()) => {
                    Err(error!("error.bad_name", name = found.folder_name()))
                }
                _ if self.is_counting => Ok(Vec::new()),
                _ => self.files_beside(found.file.as_path()),
            };
            match read {
                Ok(files) => {
                    files
                        .iter()
                        .try_for_each(|(_, file)| self.room.spend(file.bytes().map_or(0, <[u8]>::len)))?;
                    let saved = |masker: &mut Masker| {
                        thing(
                            files
                                .iter()
                                .map(|(path, file)| (path.clone(), saved(masker, path, file)))
                                .collect(),
                        )
                    };
                    self.add(found.layer, found.folder_name(), saved);
                }
                Err(error) => self.leave_out(found.folder(), error.message),
            }
        }
        Ok(())
    }

    /// The files of the folder that `main` describes, by their paths within it.
    fn files_beside(&mut self, main: &Path) -> Result<Vec<(String, Content)>> {
        let shown = main.parent().unwrap_or(main);
        self.report.snapshot.refuse(shown, self.report.snapshot.way_out(shown))?;
        let folder = real_path(shown);
        let mut content = Content::read(&folder)?.ok_or_else(|| error!("error.not_found", file = shown))?;
        // People keep this one file with their dotfiles, and link to it.
        if let Some(name) = main.file_name().filter(|_| main.is_symlink()) {
            let bytes = read_limited(main, TEXT_LIMIT)?.into();
            content.put(name.as_ref(), Some(Content::File { bytes, mode: None }));
        }
        let flat = flat_folder(&content, &folder)?;
        for link in flat.outward.iter().chain(&flat.broken) {
            self.leave_out(&shown.join(link), text!("setup.link_leaves"));
        }
        let mut files = Vec::new();
        for (path, file) in flat.files {
            let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
            if names.iter().any(|name| is_gits(name) || CACHES.contains(&&**name)) {
                continue;
            }
            let name = names.join("/");
            if !is_file_path(&name) {
                bail!("error.bad_name", name = path);
            } else if SIGN_IN_FILES.iter().any(|name| path.ends_with(name)) {
                self.leave_out(&shown.join(path), text!("setup.sign_in"));
            } else {
                files.push((name, file.clone()));
            }
        }
        Ok(files)
    }
}

fn saved(masker: &mut Masker, name: &str, file: &Content) -> SavedFile {
    let (path, bytes) = (Path::new(name), file.bytes().unwrap_or_default());
    let body = match utf8(path, bytes) {
        _ if KEY_FILES.iter().any(|ending| name.ends_with(ending)) => masker.whole_file(name, bytes),
        Ok(text) => Body::Text(masker.file(path, text)),
        Err(_) if holds_variables(path) || masker.has_secret(path, bytes) => masker.whole_file(name, bytes),
        Err(_) => Body::Base64(BASE64_STANDARD.encode(bytes)),
    };
    SavedFile { body, runs: file.mode().is_some_and(|mode| mode & 0o111 != 0 && platform::can_run(mode)) }
}

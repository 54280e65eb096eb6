//! A saved skill, hook or agent.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use base::platform::{OS, OWNER_ONLY};
use base::{Result, Text, text};
use base64::prelude::*;
use fermi::agents::template::{self, Template};
use fermi::found::Found;
use fermi::hooks::Hook;
use fermi::skills::file::{self as skill, SkillFile};
use fermi::{agents, hooks};
use files::content::real_path;
use files::jsonc::{parse_object, plain};
use files::{Content, holds_credentials};

use super::Reader;
use crate::item::blanks::{fits, has_slot};
use crate::item::{Item, ItemSort, Part};
use crate::setup::format::{Body, Files, SavedFile, damaged, is_file_path, is_folder_name};

fn text_of(file: &Content) -> Option<&str> {
    str::from_utf8(file.bytes()?).ok()
}

impl Reader<'_> {
    pub(super) fn folder(&mut self, item: &mut Item, name: &str, files: &Files) -> Result<()> {
        if !is_folder_name(name) || !files.keys().all(|path| is_file_path(path)) {
            return Err(damaged(self.path));
        }
        let mut names = files.keys().flat_map(|path| path.split('/')).chain([name]);
        if let Some(name) = names.find(|name| !OS.allows_name(name)) {
            item.obstacle = Some(text!("error.bad_name", name = name));
            return Ok(());
        }
        let (mut content, mut absent) = (Content::Folder(BTreeMap::new()), Vec::new());
        for (path, file) in files {
            let path: PathBuf = path.split('/').collect();
            let Some(file) = self.file(item, &path, file)? else {
                item.changes.push(text!("setup.file_left_out", name = path));
                absent.push(path);
                continue;
            };
            content.put(&path, Some(file));
        }
        // A file stood where another's folder should.
        if content.leaves("".as_ref()).len() + absent.len() != files.len() {
            return Err(damaged(self.path));
        }
        let (root, main) = match item.sort {
            ItemSort::Skill => ("skills", skill::FILE_NAME),
            ItemSort::Hook => ("hooks", hooks::FILE_NAME),
            _ => (agents::ROOT, template::FILE_NAME),
        };
        let Some(main) = content.get(main.as_ref()).and_then(text_of) else {
            item.obstacle = Some(text!("setup.file_left_out", name = main));
            return Ok(());
        };
        self.examine(item, name, main, &content);
        let folder = self.report.snapshot.layout.root(item.place.layer)?.join(root).join(name);
        let has_gaps = !absent.is_empty()
            || content.leaves("".as_ref()).iter().any(|(_, file)| text_of(file).is_some_and(has_slot));
        let content =
            has_gaps.then(|| self.filled_in(&folder, &content, &absent)).flatten().unwrap_or(content);
        let name = name.to_owned();
        item.parts.push(match item.sort {
            ItemSort::Skill => Part::Skill { name, content },
            ItemSort::Hook => Part::Hook { name, content },
            _ => Part::Agent { name, content },
        });
        Ok(())
    }

    /// Nothing for one that is all secret, if no passphrase opened it.
    fn file(&mut self, item: &mut Item, path: &Path, file: &SavedFile) -> Result<Option<Content>> {
        let before = item.secrets.len() + item.blanks.len();
        let bytes = match &file.body {
            Body::Text(text) => self.filler.text(item, text, false)?.into_bytes(),
            Body::Base64(text) => self.decoded(&BASE64_STANDARD, text)?,
            Body::Secret(mark) => match self.filler.whole(mark)? {
                Some(text) => self.decoded(&BASE64_URL_SAFE, text)?,
                None => return Ok(None),
            },
        };
        let is_private = holds_credentials(path)
            || matches!(file.body, Body::Secret(_))
            || item.secrets.len() + item.blanks.len() > before;
        let mode = match (is_private, file.runs) {
            (true, true) => Some(0o700),
            (true, false) => Some(OWNER_ONLY),
            (false, runs) => runs.then_some(0o755),
        };
        Ok(Some(Content::File { bytes: bytes.into(), mode }))
    }

    fn decoded(&mut self, alphabet: &impl Engine, text: &str) -> Result<Vec<u8>> {
        self.filler.room.spend(text.len() / 4 * 3)?;
        alphabet.decode(text).map_err(|_| damaged(self.path))
    }

    /// What is in `folder`, if that is the offer with its secrets in place.
    fn filled_in(&self, folder: &Path, offered: &Content, absent: &[PathBuf]) -> Option<Content> {
        let own = Content::read(&real_path(folder))
            .ok()?
            .filter(|_| self.report.snapshot.way_out(folder).is_none())?;
        let (mut theirs, offered) = (own.leaves("".as_ref()), offered.leaves("".as_ref()));
        theirs.retain(|(path, _)| !absent.contains(path));
        let is_alike = |((path, file), (own_path, own)): (&(PathBuf, &Content), &(PathBuf, &Content))| {
            path == own_path
                && (file == own || text_of(file).zip(text_of(own)).is_some_and(|(one, own)| fits(one, own)))
        };
        (theirs.len() == offered.len() && offered.iter().zip(&theirs).all(is_alike)).then(|| own.clone())
    }

    /// `main` is the text of the file that describes it.
    fn examine(&self, item: &mut Item, folder: &str, main: &str, content: &Content) {
        let report = self.report;
        let namesake = match item.sort {
            ItemSort::Skill => {
                namesake(&report.skills.all, item, folder, SkillFile::parse(main).name(folder))
            }
            ItemSort::Hook => {
                let entry =
                    parse_object(main, false).map_err(|fault| text!("problem.syntax", cause = fault.cause));
                let hook = Hook::read(&entry.clone().unwrap_or_default(), folder);
                item.obstacle = entry.err();
                let mut texts = content.leaves("".as_ref()).into_iter().filter_map(|(_, file)| text_of(file));
                item.doubts.extend(texts.find_map(|text| self.about_hook_text(text)));
                if !hook.disabled {
                    item.changes.extend(self.missing_files(&hook.command, &hook.args));
                }
                namesake(&report.hooks.all, item, folder, &hook.name)
            }
            _ => {
                let template = Template::parse(main);
                let spec = template.spec();
                item.obstacle =
                    template.parsed.as_ref().err().map(|fault| text!("fault.yaml", cause = fault.cause));
                let stays = |name: &String| {
                    Path::new(name)
                        .components()
                        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
                };
                let named = ["system_prompt_file", "tools_prompt_file"].map(|field| plain(&spec[field]));
                let outside = named.into_iter().find(|name| !stays(name));
                item.doubts.extend(outside.map(|name| text!("setup.reads_outside", name = name)));
                item.doubts.extend(self.about_model(&plain(&spec["model"])));
                namesake(&report.agents.all, item, folder, spec["name"].as_str().unwrap_or(folder))
            }
        };
        item.doubts.extend(namesake);
    }
}

/// One of the user's that goes by `name` from another folder. Fermi would load only one of the two.
fn namesake<T>(all: &[Found<T>], item: &Item, folder: &str, name: &str) -> Option<Text> {
    let is_rival =
        |own: &Found<T>| own.layer == item.place.layer && own.name == name && own.folder_name() != folder;
    (name != folder && all.iter().any(is_rival)).then(|| text!("setup.namesake", name = name))
}

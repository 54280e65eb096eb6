//! Taking a change back, keeping the later ones where they do not overlap.

use std::path::Path;

use base::text::Arg;
use base::{Result, Text, bail, platform, text};
use files::env::{EnvFile, split};
use files::jsonc::{JsonFile, edit};
use files::merge::{self, Winner};
use files::{Content, Edit, Kind, Move, Step, holds_credentials, is_named, line_ending, utf8};
use similar::TextDiff;

use super::record::{NewFolder, Recalled, digest_of};
use super::{Entry, History};
use crate::Draft;
use crate::scrub::{has_gap, text_kind_of, with_gaps_as};

/// Takes back the newest change of ours that still stands. It never passes over one that it cannot read.
pub fn latest(draft: &mut Draft, history: &History) -> Result<Text> {
    let stands = |entry: &Entry| !entry.outside && !entry.undone && entry.undoes.is_none();
    match history.timeline().into_iter().find(|(_, entry)| entry.as_ref().is_none_or(stands)) {
        Some((_, Some(entry))) => undo(draft, history, &entry),
        Some((id, None)) => bail!("error.history_damaged", file = history.path(&id)?),
        None => bail!("error.nothing_to_undo"),
    }
}

/// Fills the draft with the reverse of `entry`.
pub fn undo(draft: &mut Draft, history: &History, entry: &Entry) -> Result<Text> {
    draft.undoes = Some(entry.id.clone());
    draft.picks_model = true;
    draft.other_projects.extend(entry.projects.iter().cloned());
    if entry.outside {
        // It names only a settings file, whose project is guarded the same whether it is open or not.
        let fermi = draft.layout().fermi();
        let shared = entry.files.iter().filter(|file| !file.starts_with(&fermi));
        draft.other_projects.extend(shared.filter_map(|file| Some(file.parent()?.parent()?.to_owned())));
    }
    let (steps, _) = history.recall(entry, &draft.report)?;
    let recorded: std::collections::HashSet<&Path> = steps.iter().flat_map(Recalled::paths).collect();
    for file in entry.files.iter().filter(|file| !recorded.contains(file.as_path())) {
        cannot_restore(draft, file);
    }
    for step in steps.iter().rev() {
        match step {
            Recalled::NewFolder(folder) => remove_folder(draft, folder)?,
            Recalled::Step(Step::Move(entry)) => move_back(draft, entry)?,
            Recalled::Step(Step::Edit(edit)) => revert(draft, edit.reversed())?,
        }
    }
    Ok(if draft.steps().is_empty() {
        text!("did.undid_nothing", change = entry.summary)
    } else {
        reverse_of(&entry.summary)
    })
}

/// Going back and forth keeps naming the first change.
fn reverse_of(summary: &Text) -> Text {
    match (summary.key.as_str(), summary.args.get("change")) {
        ("did.undid", Some(Arg::Nested(change))) => text!("did.redid", change = change),
        ("did.redid", Some(Arg::Nested(change))) => text!("did.undid", change = change),
        _ => text!("did.undid", change = summary),
    }
}

fn cannot_restore(draft: &mut Draft, file: &Path) {
    draft.caution_once(text!("effect.cannot_restore", file = file));
}

fn check_overwrite(draft: &Draft, path: &Path) -> Result<()> {
    if draft.overwrite { Ok(()) } else { bail!("error.undo_overlaps", file = path) }
}

fn remove_folder(draft: &mut Draft, NewFolder { path, digest, own_folders }: &NewFolder) -> Result<()> {
    if draft.disk().kind(path) == Kind::Missing {
        return Ok(());
    }
    let is_taken_back_inside = draft.steps().iter().flat_map(Step::paths).any(|own| own.starts_with(path));
    let is_as_made = Content::read(path).is_ok_and(|now| now.is_some_and(|now| digest_of(&now) == *digest));
    if !is_as_made && !is_taken_back_inside {
        check_overwrite(draft, path)?;
    }
    draft.delete_with_folders(path, *own_folders)
}

fn move_back(draft: &mut Draft, entry @ Move { from, to, .. }: &Move) -> Result<()> {
    let stands = |path: &Path| draft.disk().kind(path) != Kind::Missing;
    match (stands(to), stands(from)) {
        (false, true) if !draft.is_in_trash(to) => return Ok(()),
        (false, _) if draft.is_in_trash(to) => bail!("error.trash_emptied", file = from),
        (false, _) => bail!("error.not_found", file = to),
        (true, true) => {
            check_overwrite(draft, from)?;
            draft.delete(from)?;
        }
        (true, false) => {}
    }
    draft.push(Step::Move(entry.clone()).reversed())
}

fn text_of<'a>(path: &Path, side: &'a Option<Content>) -> Option<&'a str> {
    side.as_ref().map_or(Some(""), |content| utf8(path, content.bytes()?).ok())
}

fn revert(draft: &mut Draft, wanted: Edit) -> Result<()> {
    let path = &wanted.path.clone();
    let current = match draft.disk().link(path).filter(|_| wanted.is_of_link()) {
        Some(target) => Some(Content::Link(target)),
        None if draft.disk().is_folder(path) => bail!("error.exists", file = path),
        None => draft.file(path)?,
    };
    if current == wanted.after && wanted.before != wanted.after {
        return Ok(());
    }
    if current == wanted.before && !text_of(path, &wanted.after).is_some_and(has_gap) {
        return put_back_whole(draft, wanted, current);
    }
    // Tokens are spent by use: one that has been replaced must never come back.
    if is_named(path, "oauth.json") {
        cannot_restore(draft, path);
        return Ok(());
    }
    let [Some(base), Some(mine), Some(theirs)] =
        [&wanted.before, &wanted.after, &current].map(|side| text_of(path, side))
    else {
        check_overwrite(draft, path)?;
        return put_back_whole(draft, wanted, current);
    };
    let text = if holds_credentials(path) {
        merged_variables(draft, path, [base, mine, theirs])?
    } else {
        merged(draft, path, [base, mine, theirs])?
    };
    // A file that the change made goes, where nothing would be left in it.
    if text.is_empty() && wanted.after.is_none() {
        return put_back_whole(draft, wanted, current);
    }
    write_with_gaps(draft, path, &text)
}

/// Writes `text`, leaving a blank for each secret that can no longer be found.
pub(crate) fn write_with_gaps(draft: &mut Draft, path: &Path, text: &str) -> Result<()> {
    if !has_gap(text) {
        return draft.write_unchecked(path, text);
    }
    let (current, blanked) = (draft.text(path)?, with_gaps_as(text, ""));
    // A blank must not take the place of a secret that is there now, or of a whole file.
    if blanked.is_empty() || !draft.redactor.gained(&blanked, &current, text_kind_of(path)).is_empty() {
        cannot_restore(draft, path);
        return Ok(());
    }
    draft.caution_once(text!("effect.secret_left_blank", file = path));
    draft.write_unchecked(path, &blanked)
}

fn put_back_whole(draft: &mut Draft, wanted: Edit, current: Option<Content>) -> Result<()> {
    let changed_mode = wanted.before.as_ref().and_then(Content::mode);
    let mut edit = Edit { before: current, ..wanted };
    if text_of(&edit.path, &edit.after).is_some_and(has_gap) {
        cannot_restore(draft, &edit.path);
        return Ok(());
    }
    if let Some(Content::File { mode, .. }) = &mut edit.after {
        if !platform::OS.has_modes() && files::holds_credentials(&edit.path) {
            *mode = Some(platform::OWNER_ONLY);
        } else if *mode == changed_mode {
            // The mode goes back only if the change set it.
            *mode = edit.before.as_ref().and_then(Content::mode).or(Some(platform::OWNER_ONLY));
        }
    }
    draft.push(Step::Edit(edit))
}

fn merged(draft: &Draft, path: &Path, texts @ [base, _, theirs]: [&str; 3]) -> Result<String> {
    let merged = merge::file(path, texts, Winner::Mine);
    if !merged.clashes.is_empty() {
        check_overwrite(draft, path)?;
    }
    // The rules that stay need the version, even if it came with the change that goes.
    let needs_version = is_named(path, "permissions.json")
        && base != theirs
        && !merged.text.is_empty()
        && JsonFile::parse(path, &merged.text).fault.is_none();
    Ok(if needs_version { edit::set(&merged.text, &["version"], Some(&1.into())) } else { merged.text })
}

/// Each line of `.env` stands by itself, so those that differ between `base` and `mine` are exchanged one by one.
fn merged_variables(draft: &mut Draft, path: &Path, [base, mine, theirs]: [&str; 3]) -> Result<String> {
    let name_in = |line: &str| split(line).map(|(name, _)| name.to_owned());
    let mut lines: Vec<String> = theirs.split_inclusive('\n').map(str::to_owned).collect();
    let [then, wanted, now] = [base, mine, theirs].map(EnvFile::parse);
    let [old, new] = [base, mine].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&old, &new);
    for change in diff.grouped_ops(0).iter().filter_map(|group| group.first().zip(group.last())) {
        let mut gone = old[change.0.old_range().start..change.1.old_range().end].to_vec();
        let mut back = new[change.0.new_range().start..change.1.new_range().end].to_vec();
        for lost in back.extract_if(.., |line| has_gap(line)).filter_map(name_in) {
            gone.retain(|line| name_in(line).as_ref() != Some(&lost));
            draft.caution_once(text!("effect.cannot_restore_variable", name = lost));
        }
        let mut place = None;
        for name in gone.iter().chain(&back).filter_map(|line| name_in(line)) {
            if now.get(&name) != then.get(&name) {
                if now.get(&name) != wanted.get(&name) {
                    check_overwrite(draft, path)?;
                }
                lines.retain(|line| name_in(line).as_ref() != Some(&name));
            }
        }
        for line in gone {
            if let Some(index) = lines.iter().rposition(|own| own.trim_end() == line.trim_end()) {
                lines.remove(index);
                place = Some(index);
            }
        }
        if let Some(last) = lines.last_mut().filter(|last| !last.ends_with('\n') && !back.is_empty()) {
            last.push_str(line_ending(theirs));
        }
        let place = place.unwrap_or(lines.len());
        let ended = |line: &str| {
            if line.ends_with('\n') { line.to_owned() } else { [line, line_ending(theirs)].concat() }
        };
        lines.splice(place..place, back.into_iter().map(ended));
    }
    Ok(lines.concat())
}

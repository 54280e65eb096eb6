//! Keeping all that names a server, skill, hook or agent in step with it, in every known project.

mod edits;
mod places;
mod tokens;

use std::path::{Path, PathBuf};

use base::{Result, bail, text};
use fermi::found::Found;
use fermi::mcp::FoundServer;
use fermi::profiles::{Rename, Renamed};
use fermi::{Layer, Layout, Report};

use crate::Draft;
use edits::Fate;
use places::{Form, Mention, OFF_SKILLS, Place, places};
pub(crate) use tokens::{a_server_needs, drop_replaced_tokens, renew_tokens};

/// The things that are named from elsewhere.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NamedKind {
    Server,
    Skill,
    Hook,
    Agent,
}

/// One item, and what every place says about items of its kind.
pub(crate) struct References<'a> {
    kind: NamedKind,
    name: &'a str,
    layer: Layer,
    file: &'a Path,
    /// All projects first, then the open project.
    places: Vec<Place>,
}

fn is_bundled(report: &Report, kind: NamedKind, name: &str) -> bool {
    fn among<T>(all: &[Found<T>], name: &str) -> bool {
        all.iter().any(|found| found.layer == Layer::Bundled && found.name == name)
    }
    match kind {
        NamedKind::Skill => among(&report.skills.all, name),
        NamedKind::Agent => among(&report.agents.all, name),
        NamedKind::Server | NamedKind::Hook => false,
    }
}

impl<'a> References<'a> {
    /// Reads the places as they are after the steps so far.
    pub(crate) fn to<T>(draft: &Draft, kind: NamedKind, found: &'a Found<T>) -> Self {
        Self {
            kind,
            name: &found.name,
            layer: found.layer,
            file: found.file.as_path(),
            places: places(draft, kind),
        }
    }

    /// The places whose files apply where the item does.
    fn in_reach(&self) -> impl Iterator<Item = &Place> {
        self.places.iter().take(if self.layer == Layer::Global { usize::MAX } else { 2 })
    }

    fn mentions_of<'b>(&'b self, name: &'b str) -> impl Iterator<Item = (&'b Place, &'b Mention)> {
        let all =
            self.in_reach().flat_map(|place| place.mentions.iter().map(move |mention| (place, mention)));
        all.filter(move |(_, mention)| mention.names(name))
    }

    /// Whether something else called `name` is there wherever the files of `place` apply, or in some of it.
    fn has_namesake(&self, report: &Report, place: &Place, name: &str) -> bool {
        let is_seen = |other: &&Place| {
            place.project.is_none() || other.project.is_none() || other.project == place.project
        };
        is_bundled(report, self.kind, name)
            || self
                .places
                .iter()
                .filter(is_seen)
                .any(|other| other.namesakes(name, self.file).next().is_some())
    }

    /// Makes what names the item name `new`. Renaming the item itself is left to the caller.
    pub(crate) fn rename(&self, draft: &mut Draft, new: &str) -> Result<()> {
        let report = draft.report.clone();
        let is_lower = |place: &Place| place.namesakes(new, self.file).any(|other| other.layer < self.layer);
        let overrides = is_bundled(&report, self.kind, new) || self.in_reach().any(is_lower);
        self.refuse_clash(new, overrides)?;
        if overrides {
            // What names `new` is meant for whichever has that name, so nothing follows.
            draft.cautions.push(text!("effect.rename_overrides", name = new));
            // One layer cannot hold both the item and a marker of the same name.
            for (place, mention) in self.mentions_of(new).filter(|(_, mention)| mention.layer == self.layer) {
                if matches!(mention.form, Form::ServerMarker | Form::HookMarker) {
                    rewrite_quietly(draft, place, mention, new, Fate::Dropped);
                }
            }
            return Ok(());
        }
        let in_profiles = match self.kind {
            NamedKind::Server => Some(Renamed::Server),
            NamedKind::Skill => Some(Renamed::Skill),
            NamedKind::Hook | NamedKind::Agent => None,
        };
        draft.renames.extend(in_profiles.map(|kind| Rename { kind, old: self.name.into(), new: new.into() }));
        // What an earlier item of that name left behind would switch this one off, or pin it.
        for (place, mention) in self.mentions_of(new).filter(|(_, mention)| mention.is_state()) {
            rewrite_quietly(draft, place, mention, new, Fate::Dropped);
        }
        for (place, mention) in self.mentions_of(self.name) {
            // Where a namesake overrides the item, rules and lists were written for that one.
            let is_overridden = place.namesakes(self.name, self.file).any(|other| other.layer > self.layer);
            if is_overridden && !mention.is_state() {
                continue;
            }
            let is_shared = self.has_namesake(&report, place, self.name);
            rewrite(
                draft,
                place,
                mention,
                self.name,
                if is_shared { Fate::Doubled(new) } else { Fate::Renamed(new) },
            );
        }
        for place in self.in_reach() {
            if let Some(other) = place.namesakes(self.name, self.file).last() {
                let place = place.label(other.layer);
                draft.cautions.push(text!(
                    "effect.namesake_stays",
                    name = self.name,
                    place = place,
                    new = new
                ));
            }
        }
        Ok(())
    }

    /// Another item called `new` would hide this one, or come under what was set for it.
    fn refuse_clash(&self, new: &str, overrides: bool) -> Result<()> {
        let mut global = self.places[0].mentions.iter();
        let changes_global =
            !overrides && global.any(|mention| mention.names(self.name) || mention.names(new));
        let reach = if changes_global { self.places.len() } else { self.in_reach().count() };
        for (index, place) in self.places.iter().enumerate().take(reach) {
            let is_elsewhere = index > 1;
            if let Some(other) =
                place.namesakes(new, self.file).find(|other| is_elsewhere || other.layer >= self.layer)
            {
                bail!("error.name_taken_in", name = new, place = place.label(other.layer));
            }
        }
        Ok(())
    }

    /// Drops, after asking, the pins and off-markers that are left with nothing to apply to.
    pub(crate) fn forget(&self, draft: &mut Draft) {
        let report = draft.report.clone();
        for (place, mention) in self.mentions_of(self.name) {
            if self.has_namesake(&report, place, self.name) {
                continue;
            }
            if !mention.is_state() {
                // Without it, a matcher would match every tool, and a later namesake would go unguarded.
                draft.notes.push(text!("effect.still_named", name = self.name, file = mention.file));
            } else if rewrite_quietly(draft, place, mention, self.name, Fate::Dropped) {
                let place = place.label(mention.layer);
                draft.cautions.push(match mention.form {
                    Form::Pin => text!("effect.drops_pin", name = self.name, place = place),
                    _ => text!("effect.drops_off_switch", name = self.name, place = place),
                });
            }
        }
    }

    /// The same for a server whose entry is gone from the draft, with its tokens.
    pub(crate) fn forget_server(&self, draft: &mut Draft, found: &FoundServer) -> Result<()> {
        self.forget(draft);
        tokens::drop_unused(draft, &self.places, &found.details.server)
    }

    /// A skill that is off, and moves from a project to All projects, must not come on in the others.
    pub(crate) fn keep_skill_off_everywhere(&self, draft: &mut Draft) -> Result<()> {
        if is_bundled(&draft.report, self.kind, self.name) {
            return Ok(());
        }
        let is_list = |mention: &&Mention| mention.form == Form::OffSkills;
        let inherited = self.places[0].mentions.iter().find(is_list).map(|list| list.names.clone());
        let inherited = inherited.unwrap_or_default();
        let with_it = |names: &[String]| [names, &[self.name.to_owned()]].concat();
        let is_listed = |names: &[String]| names.iter().any(|name| name == self.name);
        for place in self.places.iter().skip(2) {
            let has_its_own = place.namesakes(self.name, self.file).next().is_some();
            // A project's list replaces the global one.
            match place.mentions.iter().rfind(is_list) {
                Some(list) if !has_its_own && !is_listed(&list.names) => {
                    edit_in(draft, place.project.as_deref(), &list.file, |draft| {
                        draft.set_json(&list.file, &[OFF_SKILLS], with_it(&list.names))
                    });
                }
                None if has_its_own && !is_listed(&inherited) => {
                    let layout = Layout { project: place.project.clone(), ..draft.layout().clone() };
                    draft.set_json(&layout.settings(Layer::Private)?, &[OFF_SKILLS], inherited.clone())?;
                }
                _ => {}
            }
        }
        if is_listed(&inherited) {
            return Ok(());
        }
        draft.set_json(&draft.layout().settings(Layer::Global)?, &[OFF_SKILLS], with_it(&inherited))
    }
}

fn rewrite(draft: &mut Draft, place: &Place, mention: &Mention, name: &str, fate: Fate) {
    if rewrite_quietly(draft, place, mention, name, fate) {
        draft.note_once(text!("effect.reference_follows", place = place.label(mention.layer)));
    }
}

fn rewrite_quietly(draft: &mut Draft, place: &Place, mention: &Mention, name: &str, fate: Fate) -> bool {
    edit_in(draft, place.project.as_deref(), &mention.file, |draft| mention.rewrite(draft, name, fate))
}

/// A file that is broken or read-only, perhaps in another project, becomes a question rather than a refusal.
pub(crate) fn edit_in(
    draft: &mut Draft,
    project: Option<&Path>,
    file: &Path,
    edit: impl FnOnce(&mut Draft) -> Result<()>,
) -> bool {
    let is_new = |project: &PathBuf| {
        draft.layout().project.as_ref() != Some(project) && !draft.other_projects.contains(project)
    };
    let project = project.map(Path::to_owned).filter(is_new);
    draft.other_projects.extend(project);
    let outcome = edit(draft);
    if let Err(error) = &outcome {
        draft.cautions.push(text!("effect.reference_stays", file = file, cause = error.message));
    }
    outcome.is_ok()
}

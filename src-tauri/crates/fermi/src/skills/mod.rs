//! Skills: which Fermi loads, from where, and why not the others.

pub mod file;
pub mod search;

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::spelling::{kebab, nearest};
use base::{MessageKey, Text, text};
use files::jsonc::{plain, strings};
use files::{Disk, Kind, Memo};
use serde::Serialize;
use ts_rs::TS;

use crate::found::{self, Found, Standing};
use crate::problem::{Area, Problem, Problems, Remedy, Severity};
use crate::settings::Settings;
use crate::{Layer, Snapshot};
use file::{FILE_NAME, SkillFile};

const BUNDLED: [&str; 6] = ["config-guide", "custom-template", "docx", "pptx", "skill-manager", "xlsx"];
/// Each guess at a misspelt name is compared with every skill's, so only the first few are made.
const MOST_COMPARISONS: usize = 100_000;
/// The frontmatter fields that say who may use a skill.
pub const FLAGS: [&str; 2] = ["disable-model-invocation", "user-invocable"];

/// What is known of a skill beyond where it was found.
#[derive(Clone, Default, Serialize, TS)]
pub struct Skill {
    pub description: String,
    /// What a built-in one does. Its own description is for the model, and is there only once Fermi is installed.
    pub purpose: Option<Text>,
    pub departures: Vec<Text>,
    #[serde(skip)]
    is_link: bool,
}

/// The skills of every layer, loaded or not.
#[derive(Clone, Default)]
pub struct Skills {
    /// Lowest layer first.
    pub all: Vec<Found<Skill>>,
}

/// A folder of skills, and its layer.
#[derive(PartialEq)]
struct Root(Layer, PathBuf);

/// All that decides the skills, besides the disk.
#[derive(PartialEq)]
struct Inputs {
    bundled: Option<PathBuf>,
    roots: Vec<(Layer, PathBuf)>,
    off: HashSet<String>,
}

impl Skills {
    pub fn load(
        snapshot: &Snapshot,
        bundle: Option<&Path>,
        settings: &Settings,
        problems: &mut Problems,
    ) -> Arc<Self> {
        let Snapshot { disk, layout, memo, .. } = snapshot;
        let inputs = Inputs {
            bundled: bundle.map(|bundle| bundle.join("skills")).filter(|root| disk.is_folder(root)),
            // Projects with no skills of their own then share one result.
            roots: layout.in_layers("skills").into_iter().filter(|(_, root)| disk.is_folder(root)).collect(),
            off: strings(&settings.value("disabled_skills")).into_iter().collect(),
        };
        let mut skills = problems.adopt(memo.get(disk, inputs, |disk, inputs| {
            Problems::apart(Area::Skills, |problems| Self::read(disk, inputs, memo, problems))
        }));
        // Where a link leads is asked of the real disk, so the answer is never kept.
        let mut in_project = layout.in_layers("skills");
        in_project.retain(|(_, root)| layout.is_projects(root));
        for index in 0..skills.all.len() {
            let skill = &skills.all[index];
            let may_lead_out = in_project.iter().any(|(layer, _)| *layer == skill.layer)
                || (skill.details.is_link && skill.layer != Layer::Bundled);
            if may_lead_out && snapshot.way_out(skill.file.as_path()).is_some() {
                Arc::make_mut(&mut skills).all[index].details = Skill::default();
            }
        }
        check_disabled_names(&skills.all, settings, problems);
        skills
    }

    fn read(disk: &Arc<Disk>, inputs: &Inputs, memo: &Memo, problems: &mut Problems) -> Self {
        // A switch, or a project with a few skills of its own, leaves the large folder as it was.
        let read_root = |root: Root| {
            memo.get(disk, root, |disk, Root(layer, root)| {
                Problems::apart(Area::Skills, |problems| load_root(disk, *layer, root, problems))
            })
        };
        let mut all = match &inputs.bundled {
            Some(root) => read_root(Root(Layer::Bundled, root.clone())).0.to_vec(),
            None => BUNDLED.map(|name| Found::known_by_name(name, Skill::default())).into(),
        };
        for skill in &mut all {
            skill.details.purpose = MessageKey::find(&["skills.builtin.", &skill.name]).map(Text::new);
        }
        for (layer, root) in &inputs.roots {
            all.extend_from_slice(&problems.adopt(read_root(Root(*layer, root.clone()))));
        }
        found::settle(&mut all, |skill| skill.name.clone());
        for skill in &mut all {
            if skill.standing == Standing::Loaded && inputs.off.contains(&skill.name) {
                skill.standing = Standing::Off;
            }
        }
        Self { all }
    }
}

/// The names of the skills that Fermi reads from the project's own layers.
pub(crate) fn names_in_project(Snapshot { disk, layout, .. }: &Snapshot) -> Vec<String> {
    let roots = layout.in_layers("skills").into_iter().filter(|(layer, _)| *layer != Layer::Global);
    let own = roots.flat_map(|(layer, root)| load_root(disk, layer, &root, &mut Problems::new(Area::Skills)));
    own.filter(|skill| skill.standing != Standing::Skipped).map(|skill| skill.name).collect()
}

fn load_root(disk: &Disk, layer: Layer, root: &Path, problems: &mut Problems) -> Vec<Found<Skill>> {
    let mut names = HashSet::new();
    let mut skills = Vec::new();
    let crashes = |problem: &mut Problem| _ = problem.fatal();
    disk.parse_ahead(root, FILE_NAME, SkillFile::parse);
    for (folder_name, folder) in found::folders(disk, root, problems, crashes) {
        let path = folder.join(FILE_NAME);
        if !disk.exists(&path) {
            check_misplaced(disk, &folder, problems);
            continue;
        }
        let unreadable =
            problems.check_text(disk, &path).map(|problem| problem.about(&folder_name).message.clone());
        let file = disk.parsed(&path, SkillFile::parse).ok().flatten();
        let read = file.clone().unwrap_or_default();
        let details = Skill {
            description: read.description.chars().take(300).collect(),
            purpose: None,
            departures: read.departures(&folder_name),
            is_link: disk.link(&path).is_some(),
        };
        let mut skill = Found::new(read.name(&folder_name), layer, &path, details);
        if !problems.check_line_ends(disk, &path) {
            check_frontmatter(&read, &skill, problems);
        }
        if let Some(why) = unreadable.filter(|_| file.is_none()) {
            skill.skip(why);
        } else if !file::is_valid_name(&skill.name) {
            let problem = skill.skip_and_warn(text!("problem.skill_name", name = skill.name), problems);
            if let Some(name) =
                [kebab(&skill.name), kebab(&folder_name)].into_iter().find(|name| !name.is_empty())
            {
                let is_sure = skill.name.is_ascii() && read.fault.is_none();
                problem.offer(
                    text!("fix.rename", name = name),
                    Remedy::SetSkillField { name: "name", value: name.into() },
                );
                problem.certain(is_sure);
            }
        } else if !names.insert(skill.name.clone()) {
            skill.skip_and_warn(text!("problem.skill_twice", name = skill.name), problems);
        }
        skills.push(skill);
    }
    let is_loose =
        |name: &&String| name.ends_with(".md") && *name != "README.md" && !disk.is_folder(&root.join(name));
    for name in disk.list(root).unwrap_or_default().iter().filter(is_loose) {
        problems.warn(&root.join(name), text!("problem.skill_loose", name = name));
    }
    skills
}

fn check_frontmatter(file: &SkillFile, skill: &Found<Skill>, problems: &mut Problems) {
    let path = skill.file.as_path();
    if let Some(fault) = &file.fault {
        let problem =
            problems.warn(path, text!("problem.skill_frontmatter", name = skill.name, cause = fault.cause));
        problem.at(fault.position).about(&skill.name);
        if file.mended.is_some() {
            problem.offer(text!("fix.yaml"), Remedy::MendFrontmatter).certain(true);
        }
    }
    for flag in FLAGS.into_iter().filter(|flag| file.fields[flag].is_string()) {
        let problem = problems
            .warn(path, text!("problem.quoted_flag", name = flag, value = file.fields[flag]))
            .about(&skill.name);
        let meant = ["true", "yes", "on"].contains(&plain(&file.fields[flag]).to_lowercase().as_str());
        problem.offer(
            text!("fix.set", name = flag, value = meant.to_string()),
            Remedy::SetSkillField { name: flag, value: meant.into() },
        );
    }
}

/// A folder with no `SKILL.md` of its own, that was meant to be a skill all the same.
fn check_misplaced(disk: &Disk, folder: &Path, problems: &mut Problems) {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let children = disk.list(folder).unwrap_or_default();
    let is_lookalike = |child: &&String| {
        [FILE_NAME, "SKILL.md.txt", "SKILLS.md"].iter().any(|known| child.eq_ignore_ascii_case(known))
    };
    if let Some(lookalike) =
        children.iter().find(is_lookalike).filter(|child| disk.kind(&folder.join(child)) == Kind::File)
    {
        let problem = problems.warn(
            &folder.join(lookalike),
            text!("problem.wrong_file_name", name = lookalike, meant = FILE_NAME),
        );
        problem.offer_file_name(FILE_NAME);
        return;
    }
    let nested = if name.starts_with('.') { Vec::new() } else { search::skill_folders(disk, folder, 3) };
    if !nested.is_empty() {
        let problem = problems.warn(folder, text!("problem.skill_nested", name = name, count = nested.len()));
        problem.offer(text!("fix.move_up"), Remedy::MoveSkillsUp(nested));
    }
}

fn check_disabled_names(all: &[Found<Skill>], settings: &Settings, problems: &mut Problems) {
    let Some((file, list)) =
        settings.raw_of("disabled_skills").and_then(|(layer, list)| Some((settings.file(layer)?, list)))
    else {
        return;
    };
    let known: HashSet<&str> = all.iter().map(|skill| skill.name.as_str()).collect();
    let by_folder: LazyCell<HashMap<&str, &str>, _> =
        LazyCell::new(|| all.iter().map(|skill| (skill.folder_name(), skill.name.as_str())).collect());
    let mut guesses_left = MOST_COMPARISONS / all.len().max(1);
    for (index, name) in strings(&list).iter().enumerate().filter(|(_, name)| !known.contains(name.as_str()))
    {
        let keys = ["disabled_skills", &index.to_string()];
        let is_sure = by_folder.get(name.as_str()).or(known.get(kebab(name).as_str()));
        let meant = is_sure.map(|meant| (*meant, true)).or_else(|| {
            guesses_left = guesses_left.checked_sub(1)?;
            nearest(name, all.iter().map(|skill| skill.name.as_str())).map(|guess| (guess.word, false))
        });
        match meant {
            Some((meant, certain)) => problems
                .warn_at(file, &keys, text!("problem.disabled_wrong_name", name = name, meant = meant))
                .offer_value(&keys, meant)
                .certain(certain),
            None => problems
                .warn_at(file, &keys, text!("problem.disabled_unknown", name = name))
                .severity(Severity::Note),
        }
        .about(&format!("disabled_skills.{name}"))
        .ignored();
    }
}

//! Agent templates, and the two prompts that can be overridden.

pub mod change;
pub mod template;

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use crate::files::Disk;
use crate::files::jsonc::plain;
use crate::layered::{self, Found, Standing};
use crate::layout::FileRef;
use crate::problem::{Area, Problems};
use crate::providers::Providers;
use crate::remedy::Remedy;
use crate::{Layer, Snapshot, Text};
use template::{Agent, Crash, FILE_NAME, Template};

pub const ROOT: &str = "agent_templates";
pub const BUNDLED: [&str; 4] = ["explorer", "main", "reviewer", "worker"];

#[derive(Clone, Default, Serialize, TS)]
pub struct AgentDetails {
    pub agent: Agent,
    /// Why Fermi would crash if it built this one.
    pub fault: Option<Text>,
}

#[derive(Clone, Serialize, TS)]
pub struct Prompt {
    pub name: &'static str,
    pub file: FileRef,
    pub overridden: bool,
    pub bundled: Option<FileRef>,
}

pub struct Agents {
    pub all: Vec<Found<AgentDetails>>,
    pub prompts: Vec<Prompt>,
    /// The folder that serves as the global root.
    pub user_root: Option<PathBuf>,
}

type Loaded = (Found<AgentDetails>, Option<Crash>);

fn load_root(disk: &Disk, layer: Layer, root: &Path, providers: &Providers) -> Vec<Loaded> {
    // Fermi passes over a link to nowhere here, so there is nothing to report.
    let folders = layered::folders(disk, root, &mut Problems::new(Area::Agents), |_| ());
    let load = |(name, folder): (String, PathBuf)| {
        let path = folder.join(FILE_NAME);
        let (agent, crash) = match disk.parsed(&path, Template::parse) {
            Ok(template) => template.map(|template| {
                (Agent::read(template.spec(), &name), template.crash(&folder, disk, providers))
            })?,
            Err(cause) => (
                Agent::read(&Default::default(), &name),
                Some(Crash { cause: cause.0, position: None, repair: None }),
            ),
        };
        let details = AgentDetails { agent, fault: crash.as_ref().map(|crash| crash.cause.clone()) };
        let mut found = Found::new(&details.agent.name.clone(), layer, &path, details);
        if name.starts_with('_') {
            found.skip(text!("found.underscore"));
        }
        Some((found, crash))
    };
    folders.into_iter().filter_map(load).collect()
}

impl Agents {
    pub fn load(
        snapshot: &Snapshot,
        bundle: Option<&Path>,
        providers: &Providers,
        problems: &mut Problems,
    ) -> Self {
        let Snapshot { disk, layout, launch, .. } = snapshot;
        let mut loaded: Vec<Loaded> = match bundle
            .map(|bundle| bundle.join(ROOT))
            .filter(|root| disk.is_folder(root))
        {
            Some(root) => load_root(disk, Layer::Bundled, &root, providers)
                .into_iter()
                .map(|(found, _)| (found, None))
                .collect(),
            None => BUNDLED.map(|name| (Found::known_by_name(name, AgentDetails::default()), None)).into(),
        };
        let bundled: Vec<String> = loaded.iter().map(|(found, _)| found.folder_name().to_owned()).collect();

        let usual = [
            Some((Layer::Global, layout.fermi().join(ROOT))),
            layout.project.as_ref().map(|project| (Layer::Project, project.join(ROOT))),
        ];
        let user_root = match &launch.templates {
            Some(folder) => Some((Layer::Launch, folder.clone())),
            None => usual.into_iter().flatten().find(|(_, root)| disk.is_folder(root)),
        };
        let project_root = layout.root(Layer::Project).ok().map(|root| root.join(ROOT));
        for (layer, root) in user_root.iter().filter(|(_, root)| Some(root) != project_root.as_ref()) {
            for (mut found, crash) in load_root(disk, *layer, root, providers) {
                if bundled.iter().any(|name| name == found.folder_name()) {
                    found.skip(text!("problem.agent_cannot_replace", name = found.folder_name()));
                    problems
                        .warn(
                            found.file.as_path(),
                            text!("problem.agent_cannot_replace", name = found.folder_name()),
                        )
                        .about(&found.name);
                }
                loaded.push((found, crash));
            }
        }
        let top = if layout.project_is_home() { Layer::Global } else { Layer::Project };
        loaded.extend(project_root.iter().flat_map(|root| load_root(disk, top, root, providers)));
        for (mut found, _) in layout
            .root(Layer::Private)
            .iter()
            .flat_map(|root| load_root(disk, Layer::Private, &root.join(ROOT), providers))
        {
            found.skip(text!("problem.agent_private", name = found.name));
            problems
                .warn(found.file.as_path(), text!("problem.agent_private", name = found.name))
                .about(&found.name);
            loaded.push((found, None));
        }

        // Folders hide folders; those that remain are built in order of name, and the last of a `name` wins.
        loaded.sort_by(|(one, _), (other, _)| one.folder_name().cmp(other.folder_name()));
        let (mut all, crashes): (Vec<_>, Vec<_>) = loaded.into_iter().unzip();
        layered::settle(&mut all, |found| found.folder_name().to_owned());
        let built: Vec<bool> = all.iter().map(|found| found.standing == Standing::Loaded).collect();
        layered::settle(&mut all, |found| found.name.clone());
        for ((found, crash), _) in all.iter_mut().zip(crashes).zip(built).filter(|(_, built)| *built) {
            check(found, crash, &bundled, providers, problems);
        }
        for found in all.iter_mut().filter(|found| snapshot.way_out(found.file.as_path()).is_some()) {
            found.details.agent.description.clear();
        }
        let user_root = user_root.map(|(_, root)| root);
        Self { all, prompts: prompts(snapshot, bundle, user_root.as_deref(), problems), user_root }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().filter(|found| found.standing == Standing::Loaded).map(|found| found.name.as_str())
    }

    pub fn main_model(&self) -> Option<&str> {
        let main =
            self.all.iter().find(|found| found.name == "main" && found.standing == Standing::Loaded)?;
        Some(main.details.agent.model.as_str()).filter(|model| !model.is_empty())
    }

    /// The models that the templates under `root` name.
    pub fn models_in(disk: &Disk, root: &Path) -> Vec<String> {
        let templates = disk.list(root).unwrap_or_default();
        let templates = templates
            .iter()
            .filter_map(|name| disk.parsed(&root.join(name).join(FILE_NAME), Template::parse).ok()?);
        templates.map(|template| plain(&template.spec()["model"])).collect()
    }
}

fn check(
    found: &mut Found<AgentDetails>,
    crash: Option<Crash>,
    bundled: &[String],
    providers: &Providers,
    problems: &mut Problems,
) {
    let (path, folder) = (found.file.as_path().to_owned(), found.folder_name().to_owned());
    if let Some(crash) = crash {
        let message = text!("problem.agent_crash", name = found.name, cause = crash.cause);
        let problem = problems.warn(&path, message.clone()).at(crash.position).about(&found.name).fatal();
        let provider = found.details.agent.model.split_once(':').and_then(|(id, _)| providers.get(id));
        problem.needs_shell = crash.cause.key == "fault.agent_model"
            && provider.is_some_and(|provider| provider.listed || provider.managed);
        // Fermi may well read what this app will not.
        problem.stops_fermi =
            !["fault.yaml_expands", "error.too_large"].iter().any(|key| crash.cause.mentions(key));
        problem.offer(text!("fix.set_aside"), Remedy::SetAgentAside);
        problem.repair = crash.repair.or(problem.repair.take());
        found.skip(message);
    } else if found.layer != Layer::Bundled
        && found.name != folder
        && (bundled.contains(&found.name) || found.standing == Standing::Hidden)
    {
        let key = if found.standing == Standing::Hidden {
            "problem.agent_name_lost"
        } else {
            "problem.agent_name_replaces"
        };
        let problem = problems.warn(&path, text!(key, name = found.name, folder = folder)).about(&found.name);
        problem.offer(
            text!("fix.rename", name = folder),
            Remedy::SetYaml { key: "name", value: Some(folder.into()) },
        );
    }
}

fn prompts(
    Snapshot { disk, layout, .. }: &Snapshot,
    bundle: Option<&Path>,
    user_root: Option<&Path>,
    problems: &mut Problems,
) -> Vec<Prompt> {
    let parents =
        [user_root.and_then(Path::parent).map(Path::to_owned), Some(layout.fermi()), layout.project.clone()];
    let mut roots = parents.into_iter().flatten().map(|parent| parent.join("prompts"));
    let root = roots.find(|root| disk.is_folder(root)).unwrap_or_else(|| layout.fermi().join("prompts"));
    let prompt = |name: &'static str| {
        let file_in = |root: &Path| root.join("sub-agent").join(format!("{name}.md"));
        let unread = layout
            .in_layers("prompts")
            .into_iter()
            .filter(|(_, unread)| *unread != root)
            .map(|(_, unread)| file_in(&unread));
        for file in unread.filter(|file| disk.exists(file)) {
            problems.warn(&file, text!("problem.prompt_unread", folder = root));
        }
        let bundled = bundle.map(|bundle| file_in(&bundle.join("prompts"))).filter(|file| disk.exists(file));
        Prompt {
            name,
            file: FileRef::new(&file_in(&root)),
            overridden: disk.exists(&file_in(&root)),
            bundled: bundled.as_deref().map(FileRef::new),
        }
    };
    ["oneshot", "persistent"].map(prompt).into()
}

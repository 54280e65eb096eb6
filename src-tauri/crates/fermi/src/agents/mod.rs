//! Agent templates: which Fermi builds, from where, and which would crash it.

pub mod parts;
mod prompts;
pub mod template;

use std::path::{Path, PathBuf};

use base::{ErrorKind, Text, message, text};
use files::Disk;
use files::jsonc::plain;
use serde::Serialize;
use ts_rs::TS;

use crate::found::{self, Found, Standing};
use crate::problem::{Area, Problems, Remedy};
use crate::providers::Providers;
use crate::{Layer, Snapshot};
pub use prompts::Prompt;
use prompts::prompts;
use template::{Agent, Crash, Doubt, FILE_NAME, Template};
/// The folder of a layer that holds its templates.
pub const ROOT: &str = "agent_templates";
/// The templates that ship with Fermi, known even where it is not installed.
pub const BUNDLED: [&str; 4] = ["explorer", "main", "reviewer", "worker"];

/// What is known of a template beyond where it was found.
#[derive(Clone, Default, Serialize, TS)]
pub struct AgentDetails {
    pub agent: Agent,
    /// Why Fermi would crash if it built this one.
    pub fault: Option<Text>,
}

/// The templates of every layer, loaded or not, and the prompts that they share.
pub struct Agents {
    pub all: Vec<Found<AgentDetails>>,
    pub prompts: Vec<Prompt>,
    /// The folder that serves as the global root.
    pub user_root: Option<PathBuf>,
}

type Loaded = (Found<AgentDetails>, Option<Crash>);

fn load_root(disk: &Disk, layer: Layer, root: &Path, providers: &Providers) -> Vec<Loaded> {
    // Fermi passes over a link to nowhere here, so there is nothing to report.
    let folders = found::folders(disk, root, &mut Problems::new(Area::Agents), |_| ());
    let load = |(name, folder): (String, PathBuf)| {
        let path = folder.join(FILE_NAME);
        let (agent, crash) = match disk.parsed(&path, Template::parse) {
            Ok(template) => template.map(|template| {
                (Agent::read(template.spec(), &name), template.crash(&folder, disk, providers))
            })?,
            Err(cause) => (
                Agent::read(&Default::default(), &name),
                Some(Crash {
                    doubt: (cause.kind == ErrorKind::PastLimit).then_some(Doubt::PastLimit),
                    cause: cause.message,
                    position: None,
                    repair: None,
                }),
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
                    found.skip_and_warn(
                        text!("problem.agent_cannot_replace", name = found.folder_name()),
                        problems,
                    );
                }
                loaded.push((found, crash));
            }
        }
        let top = if layout.project_is_home() { Layer::Global } else { Layer::Project };
        loaded.extend(project_root.iter().flat_map(|root| load_root(disk, top, root, providers)));
        if let Ok(private) = layout.root(Layer::Private) {
            for (mut found, _) in load_root(disk, Layer::Private, &private.join(ROOT), providers) {
                found.skip_and_warn(text!("problem.agent_private", name = found.name), problems);
                loaded.push((found, None));
            }
        }

        // Folders hide folders; those that remain are built in order of name, and the last of a `name` wins.
        loaded.sort_by(|(one, _), (other, _)| one.folder_name().cmp(other.folder_name()));
        let (mut all, crashes): (Vec<_>, Vec<_>) = loaded.into_iter().unzip();
        found::settle(&mut all, |found| found.folder_name().to_owned());
        let built: Vec<bool> = all.iter().map(|found| found.standing == Standing::Loaded).collect();
        found::settle(&mut all, |found| found.name.clone());
        for ((found, crash), _) in all.iter_mut().zip(crashes).zip(built).filter(|(_, built)| *built) {
            check(found, crash, &bundled, providers, problems);
        }
        for found in all.iter_mut().filter(|found| snapshot.way_out(found.file.as_path()).is_some()) {
            found.details.agent.description.clear();
        }
        let user_root = user_root.map(|(_, root)| root);
        Self { all, prompts: prompts(snapshot, bundle, user_root.as_deref(), problems), user_root }
    }

    /// Of the loaded templates only.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().filter(|found| found.standing == Standing::Loaded).map(|found| found.name.as_str())
    }

    pub(crate) fn main_model(&self) -> Option<&str> {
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
        problem.needs_shell = crash.doubt == Some(Doubt::NoCredential)
            && provider.is_some_and(|provider| provider.listed || provider.managed);
        problem.is_past_limit = crash.doubt == Some(Doubt::PastLimit);
        problem.stops_fermi = !problem.is_past_limit;
        problem.offer(text!("fix.set_aside"), Remedy::SetAgentAside);
        problem.repair = crash.repair.or(problem.repair.take());
        found.skip(message);
    } else if found.layer != Layer::Bundled
        && found.name != folder
        && (bundled.contains(&found.name) || found.standing == Standing::Hidden)
    {
        let key = if found.standing == Standing::Hidden {
            message!("problem.agent_name_lost")
        } else {
            message!("problem.agent_name_replaces")
        };
        let problem = problems.warn(&path, text!(key, name = found.name, folder = folder)).about(&found.name);
        problem.offer(
            text!("fix.rename", name = folder),
            Remedy::SetYaml { key: "name", value: Some(folder.into()) },
        );
    }
}

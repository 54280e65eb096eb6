//! Where Fermi keeps things, for one home folder and at most one project.

use std::path::{Path, PathBuf};

use base::digest::digest;
use base::text::{Arg, ToArg};
use base::{Result, Text, bail, error, platform, text};
use files::content::real_path;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Bundled,
    Global,
    Private,
    Project,
    Launch,
}

impl Layer {
    pub fn label(self) -> Text {
        match self {
            Self::Bundled => text!("layer.bundled"),
            Self::Global => text!("layer.global"),
            Self::Private => text!("layer.private"),
            Self::Project => text!("layer.project"),
            Self::Launch => text!("layer.launch"),
        }
    }
}

impl ToArg for Layer {
    fn to_arg(&self) -> Arg {
        self.label().to_arg()
    }
}

/// Where Fermi's files are, for one home folder and at most one project.
#[derive(Clone, Debug)]
pub struct Layout {
    pub home: PathBuf,
    pub project: Option<PathBuf>,
    /// The path by which the project was opened, if that leads through a link.
    pub link: Option<PathBuf>,
}

impl Layout {
    /// Spells the project's path as a process working there would see it, since its slug depends on that.
    pub fn new(home: &Path, project: Option<&Path>) -> Result<Self> {
        let real = |folder: &Path| platform::canonical(folder).ok().filter(|real| real.is_dir());
        let link = project.and_then(|folder| std::path::absolute(folder).ok());
        let link = link.map(|link| link.components().collect::<PathBuf>());
        let link = link.filter(|link| link.ancestors().any(Path::is_symlink));
        let project = match project {
            Some(folder) => Some(real(folder).ok_or_else(|| error!("error.no_folder", folder = folder))?),
            None => None,
        };
        Ok(Self { home: home.to_owned(), project, link })
    }

    /// `~/.fermi`.
    pub fn fermi(&self) -> PathBuf {
        self.home.join(".fermi")
    }

    /// Where Fermi's own installer puts it, and so do we.
    pub fn bin(&self) -> PathBuf {
        self.fermi().join("bin")
    }

    /// Where Fermi would be running.
    pub fn working_folder(&self) -> &Path {
        self.project.as_ref().unwrap_or(&self.home)
    }

    pub fn env_file(&self) -> PathBuf {
        self.fermi().join(".env")
    }

    /// A file that Fermi itself keeps, in `~/.fermi/state`.
    pub fn state(&self, name: &str) -> PathBuf {
        self.fermi().join("state").join(name)
    }

    /// Where each project has a folder of the user's own.
    pub fn stores(&self) -> PathBuf {
        self.fermi().join("projects")
    }

    /// The project's own folder among the `stores`.
    pub fn store(&self) -> Option<PathBuf> {
        self.project.as_deref().map(|project| self.stores().join(slug(project)))
    }

    /// Whether the project's `.fermi` is the global one: in the home folder, or through a link.
    pub fn project_is_home(&self) -> bool {
        self.project
            .as_ref()
            .is_some_and(|project| real_path(&project.join(".fermi")) == real_path(&self.fermi()))
    }

    /// Whether `path` is one of a project's own, and not one of Fermi's that happens to lie inside it.
    pub fn is_in(&self, project: &Path, path: &Path) -> bool {
        path.starts_with(project) && !path.starts_with(self.fermi())
    }

    /// The same for the open project.
    pub fn is_projects(&self, path: &Path) -> bool {
        self.project.as_ref().is_some_and(|project| self.is_in(project, path))
    }

    /// The place that `path_in` gives for each layer on disk, lowest first. A file that Fermi reaches twice, as
    /// it does in the home folder, is one layer: the lower by name, and the higher in rank.
    pub fn places(&self, path_in: impl Fn(Layer) -> Result<PathBuf>) -> Vec<(Layer, PathBuf)> {
        let mut places: Vec<(Layer, PathBuf, PathBuf)> = Vec::new();
        for layer in [Layer::Global, Layer::Private, Layer::Project] {
            let Ok(path) = path_in(layer) else { continue };
            let real = if self.project.is_some() { real_path(&path) } else { PathBuf::new() };
            let same = places.iter().position(|(.., earlier)| *earlier == real);
            let place = same.map_or((layer, path, real), |index| places.remove(index));
            places.push(place);
        }
        places.into_iter().map(|(layer, path, _)| (layer, path)).collect()
    }

    /// The `.fermi` folder of a layer.
    pub fn root(&self, layer: Layer) -> Result<PathBuf> {
        let parent = match layer {
            Layer::Global => Some(self.home.clone()),
            Layer::Private => self.store(),
            Layer::Project if self.project_is_home() => Some(self.home.clone()),
            Layer::Project => self.project.clone(),
            Layer::Bundled | Layer::Launch => bail!("error.built_in"),
        };
        Ok(parent.ok_or_else(|| error!("error.no_project"))?.join(".fermi"))
    }

    /// `name` in each layer's folder, lowest first.
    pub fn in_layers(&self, name: &str) -> Vec<(Layer, PathBuf)> {
        self.places(|layer| Ok(self.root(layer)?.join(name)))
    }

    pub fn settings(&self, layer: Layer) -> Result<PathBuf> {
        Ok(self.root(layer)?.join("settings.json"))
    }
}

/// The name of a project's folder under `~/.fermi/projects`.
pub fn slug(project: &Path) -> String {
    slug_start(project) + &digest(project.to_string_lossy().as_bytes())[..6]
}

/// What the slugs of all projects of this name begin with.
pub(crate) fn slug_start(project: &Path) -> String {
    format!("{}_", project.file_name().map_or("root".into(), |name| name.to_string_lossy()))
}

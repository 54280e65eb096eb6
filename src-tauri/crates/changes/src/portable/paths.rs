//! Paths of this computer in a server's or a hook's command.
//!
//! Fermi starts both in the project's folder, with no shell, and expands neither `~` nor `${HOME}`. So a path inside
//! the project has a portable form, and one elsewhere in the home folder has none.

use std::path::{Component, Path, PathBuf};

use base::platform::OS;
use base::text;
use fermi::Report;
use fermi::shared::Program;
use files::content::real_path;

use super::Finding;

/// After one of these options, a program looks for relative paths in the folder that it names.
const CHANGES_FOLDER: [&str; 6] = ["-C", "--directory", "--dir", "--cwd", "--chdir", "--prefix"];
/// Their arguments may name places inside a container.
const CONTAINER_RUNNERS: [&str; 3] = ["docker", "podman", "wsl"];

#[derive(Clone)]
pub(super) enum Place {
    Command,
    Argument(usize),
    Variable(String),
}

/// A new value for one place in the entry at `keys`.
pub(super) struct Rewrite {
    pub file: PathBuf,
    pub keys: Vec<String>,
    pub place: Place,
    pub value: String,
}

/// A command, an argument or a variable's value.
pub(super) struct Word<'a> {
    pub program: &'a Program<'a>,
    pub text: &'a str,
    place: Place,
}

pub(super) fn words<'a>(programs: &'a [Program<'a>]) -> Vec<Word<'a>> {
    let mut words = Vec::new();
    for program in programs {
        let args =
            program.args.iter().enumerate().map(|(index, text)| (Place::Argument(index), text.as_str()));
        let env = program.env.iter().map(|(name, text)| (Place::Variable(name.clone()), text.as_str()));
        let all = [(Place::Command, program.command)].into_iter().chain(args).chain(env);
        words.extend(all.map(|(place, text)| Word { program, text, place }));
    }
    words
}

/// Whether `folder` stands anywhere in `text`, and not only as a part of a longer name.
fn mentions(text: &str, folder: &Path) -> bool {
    let (text, name) = (text.replace('\\', "/"), folder.to_string_lossy().replace('\\', "/"));
    let is_of_name = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    folder.parent().is_some()
        && text.match_indices(&name).any(|(at, _)| {
            !text[..at].ends_with(is_of_name) && !text[at + name.len()..].starts_with(is_of_name)
        })
}

impl Word<'_> {
    pub(super) fn finding(&self, report: &Report) -> Option<Finding> {
        let (layout, Program { owner, file, keys, .. }) = (&report.snapshot.layout, self.program);
        let is_program = matches!(self.place, Place::Command) && Path::new(self.text).is_absolute();
        let roots = || layout.project.iter().chain(&layout.link);
        let path = self.shown(report);
        let (words, portable) = if roots().any(|root| mentions(self.text, root)) {
            let relative = roots().find_map(|root| self.relative_to(root, report));
            (text!("team.project_path", owner = owner, path = path), relative)
        } else if is_program {
            (text!("team.program_path", owner = owner, path = path), self.program_name(report))
        } else if mentions(self.text, &layout.home) {
            (text!("team.home_path", owner = owner, path = path), None)
        } else {
            return None;
        };
        // A file beyond a link is not the project's to rewrite.
        let rewrite = portable.filter(|_| report.snapshot.way_out(file).is_none()).map(|value| Rewrite {
            file: file.to_path_buf(),
            keys: keys.iter().map(|&key| key.to_owned()).collect(),
            place: self.place.clone(),
            value,
        });
        Some(Finding { words, rewrite })
    }

    fn shown(&self, report: &Report) -> String {
        match &self.place {
            Place::Variable(name) => report.redactor.named(name, self.text),
            _ => report.redactor.text(self.text),
        }
    }

    /// Only for a word that is one path and nothing more, alone or after `--option=`.
    fn relative_to(&self, root: &Path, report: &Report) -> Option<String> {
        let start = self.text.find('=').filter(|_| self.text.starts_with('-')).map_or(0, |at| at + 1);
        let (option, path) = self.text.split_at(start);
        let inside = Path::new(path).strip_prefix(root).ok()?;
        let parts = inside.components().map(|part| match part {
            Component::Normal(name) => name.to_str(),
            _ => None,
        });
        let parts: Vec<&str> = parts.collect::<Option<_>>()?;
        let may_be_more = parts.iter().any(|part| part.contains([' ', ':', ';', ',']));
        if (may_be_more && !report.snapshot.disk.exists(Path::new(path))) || !self.is_read_in_project() {
            return None;
        }
        let separator = if matches!(self.place, Place::Command) { OS.program_separator() } else { "/" };
        let end = if path.ends_with('/') { "/" } else { "" };
        Some(format!("{option}{}{end}", [&["."], &parts[..]].concat().join(separator)))
    }

    /// Whether a relative path here would be taken from the project's folder.
    fn is_read_in_project(&self) -> bool {
        let Program { command, args, .. } = self.program;
        let stem = Path::new(command).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        let option = |arg: &String| CHANGES_FOLDER.contains(&arg.split('=').next().unwrap_or_default());
        // The place of the argument that names the other folder.
        let other_folder = args.iter().position(option).map(|at| at + usize::from(!args[at].contains('=')));
        match self.place {
            Place::Command => true,
            _ if CONTAINER_RUNNERS.contains(&stem) => false,
            Place::Argument(index) => other_folder.is_none_or(|at| at == index),
            Place::Variable(_) => other_folder.is_none(),
        }
    }

    /// The name by which Fermi would find this very file. Links to it do not count: a Python in a virtual
    /// environment is a link to the system's, and acts differently.
    fn program_name(&self, report: &Report) -> Option<String> {
        let place = |path: &Path| Some(real_path(path.parent()?).join(path.file_name()?));
        let path = Path::new(self.text);
        let mut names = [path.file_stem()?, path.file_name()?].into_iter().filter_map(|name| name.to_str());
        let finds_it = |name: &&str| {
            let found = report.variables.find_program(name, self.program.search_path);
            found.is_some_and(|found| place(&found) == place(path))
        };
        names.find(finds_it).map(str::to_owned)
    }
}

//! The file itself: what it holds, its limits, and how damage shows.

use std::path::Path;

use base::digest::digest;
use base::{Error, Result, bail, error};
use fermi::Layer;
use files::content::Allowance;
use files::{MEGABYTE, read_limited};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FORMAT: &str = "fermi-setup";
const VERSION: u64 = 1;
/// Of the file, and again of all that it expands to.
const SIZE_LIMIT: u64 = 200 * MEGABYTE;
const MOST_ITEMS: usize = 20_000;
/// A value takes far more room in memory than in the file.
const MOST_VALUES: usize = 1_000_000;
const DEEPEST: usize = 64;

/// All of the file that its checksum covers.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Contents {
    pub items: Vec<Saved>,
    /// What each secret that was taken out is called, by its number. One with no name is not asked for.
    pub secrets: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    pub layer: Layer,
    pub name: String,
    #[serde(flatten)]
    pub thing: Thing,
}

/// Its texts have marks in place of secrets and of this computer's folders.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Thing {
    Setting {
        value: Value,
    },
    /// The model that was last picked inside Fermi.
    Selection {
        value: Value,
    },
    /// Lines of `.env` that belong together.
    Variables {
        values: IndexMap<String, String>,
    },
    /// One that its variable alone switches on has no entry.
    Provider {
        entry: Value,
        key: Option<String>,
    },
    Server {
        entry: Value,
    },
    Skill {
        files: Files,
    },
    Hook {
        files: Files,
    },
    Agent {
        files: Files,
    },
    Prompt {
        text: String,
    },
    Rule {
        entry: Value,
    },
    Memory {
        text: String,
    },
}

/// By their paths, with `/` between folders.
pub(super) type Files = IndexMap<String, SavedFile>;

/// Git's own, whose settings and hooks could run a program.
pub(super) fn is_gits(name: &str) -> bool {
    name.eq_ignore_ascii_case(".git")
}

/// Whether [`Files`] may hold this path. A setup with any other is refused whole, so none may be saved.
pub(super) fn is_file_path(path: &str) -> bool {
    let is_name = |name: &str| !["", ".", ".."].contains(&name) && !is_gits(name) && !name.contains('\\');
    path.split('/').all(is_name) && path.split('/').count() <= DEEPEST
}

/// The same for the folder of a skill, hook or agent.
pub(super) fn is_folder_name(name: &str) -> bool {
    is_file_path(name) && !name.contains('/') && name != ".staging"
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedFile {
    #[serde(flatten)]
    pub body: Body,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub runs: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Body {
    Text(String),
    Base64(String),
    /// The mark of a secret that is the whole file, in base64.
    Secret(String),
}

/// The part that every version has.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Envelope {
    format: String,
    version: u64,
    pub checksum: String,
    pub contents: Contents,
    /// The secrets, under a passphrase.
    pub keys: Option<String>,
}

pub(super) fn damaged(path: &Path) -> Error {
    error!("setup.damaged", file = path)
}

/// How much a setup may expand to.
pub(super) struct Room<'a> {
    path: &'a Path,
    bytes: u64,
}

impl<'a> Room<'a> {
    pub(super) fn of(path: &'a Path) -> Self {
        Self { path, bytes: SIZE_LIMIT }
    }

    pub(super) fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes = (self.bytes.checked_sub(bytes as u64))
            .ok_or_else(|| error!("error.too_large", file = self.path, megabytes = SIZE_LIMIT / MEGABYTE))?;
        Ok(())
    }
}

impl Contents {
    /// Of the values and not their layout, so that an editor's line ends do not count as damage.
    pub(super) fn checksum(&self) -> String {
        digest(&serde_json::to_vec(self).expect("keys are text"))
    }

    fn check_counts(&self, path: &Path) -> Result<()> {
        if self.items.len() > MOST_ITEMS {
            bail!("setup.too_many_items", file = path, count = MOST_ITEMS);
        }
        for Saved { thing, .. } in &self.items {
            if let Thing::Skill { files } | Thing::Hook { files } | Thing::Agent { files } = thing {
                let mut allowance = Allowance::default();
                files.keys().try_for_each(|_| allowance.spend(path, 0))?;
            }
        }
        Ok(())
    }
}

/// Counts the signs that begin a value, without building any.
pub(super) fn check_values(json: &[u8], path: &Path) -> Result<()> {
    let (mut count, mut is_in_string, mut is_escaped) = (0, false, false);
    for byte in json {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => is_in_string = !is_in_string,
            b',' | b'[' | b'{' if !is_in_string => count += 1,
            _ => {}
        }
    }
    if count > MOST_VALUES {
        bail!("setup.too_many_values", file = path, count = MOST_VALUES)
    } else {
        Ok(())
    }
}

fn names_the_format(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(100)]).contains(&format!("\"{FORMAT}\""))
}

impl Envelope {
    pub(super) fn around(contents: Contents) -> Self {
        Self { format: FORMAT.into(), version: VERSION, checksum: contents.checksum(), contents, keys: None }
    }

    /// Refuses to make a file that could not be read back.
    pub(super) fn to_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        self.contents.check_counts(path)?;
        let mut bytes = serde_json::to_vec_pretty(self).expect("keys are text");
        bytes.push(b'\n');
        Room::of(path).spend(bytes.len())?;
        check_values(&bytes, path)?;
        Ok(bytes)
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let bytes = read_limited(path, SIZE_LIMIT)?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        match serde_json::from_slice::<Heading>(json) {
            Ok(Heading { format, version }) if format == FORMAT && version > VERSION => {
                bail!("setup.newer", file = path)
            }
            Ok(Heading { format, version: VERSION }) if format == FORMAT => {}
            _ if names_the_format(json) => return Err(damaged(path)),
            _ => bail!("setup.not_a_setup", file = path),
        }
        check_values(json, path)?;
        let envelope: Self = serde_json::from_slice(json).map_err(|_| damaged(path))?;
        envelope.contents.check_counts(path)?;
        if envelope.checksum == envelope.contents.checksum() { Ok(envelope) } else { Err(damaged(path)) }
    }
}

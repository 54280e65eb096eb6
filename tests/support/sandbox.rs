//! A temporary home folder and project, for the Rust tests of the core and of the CLI.
#![allow(dead_code, reason = "each test binary uses a part")]

use std::collections::BTreeMap;
use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use base::platform::{self, OS};
use fermi::slug;
use files::{content, jsonc};
use serde_json::{Value, json};

pub const SETTINGS: &str = "~/.fermi/settings.json";

pub const SHARED: &str = "project/.fermi/settings.json";

pub const PRIVATE: &str = "private/.fermi/settings.json";

pub const ENV: &str = "~/.fermi/.env";

pub const SELECTION: &str = "~/.fermi/state/model-selection.json";
pub const RULES: &str = "~/.fermi/permissions.json";
pub const KEY: &str = "sk-ant-marker0000000000000000-a1b2";

/// A server of our own that hangs up on everyone. It stands in for all services, so no test reaches a real one.
pub static DEAD_END: LazyLock<String> = LazyLock::new(|| {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    address
});

/// The object `usual`, with `fields` laid over it.
pub fn with_fields(mut usual: Value, fields: Value) -> Value {
    usual.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    usual
}

pub struct Sandbox {
    _folder: tempfile::TempDir,
    pub root: PathBuf,
    pub home: PathBuf,
    pub project: PathBuf,
    pub env: BTreeMap<String, String>,
}

/// A folder in which Windows finds the Unix programs that settings in tests name. They do nothing.
fn stand_in_programs(root: &Path) -> String {
    let folder = root.join("bin");
    fs::create_dir(&folder).unwrap();
    for name in ["sh.cmd", "true.cmd"] {
        fs::write(folder.join(name), "").unwrap();
    }
    folder.display().to_string()
}

impl Sandbox {
    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = content::real_path(folder.path());
        let (home, project) = (root.join("home"), root.join("project"));
        fs::create_dir(&home).unwrap();
        fs::create_dir(&project).unwrap();
        let search_path = if cfg!(windows) { stand_in_programs(&root) } else { "/usr/bin:/bin".into() };
        let homes = OS.home_variables().iter().map(|&name| (name.into(), home.display().to_string()));
        let env = homes.chain([("PATH".into(), search_path)]).collect();
        Self { _folder: folder, root, home, project, env }
    }

    /// Fermi starts in it, with these settings besides.
    pub fn ready(settings: Value) -> Self {
        let usual = json!({
            "providers": { "anthropic": { "api_key_env": "ANTHROPIC_API_KEY" } },
            "default_model": "anthropic:claude-opus-4-6",
        });
        let mut all = with_fields(usual, settings);
        all.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        Self::empty().with(SETTINGS, format!("{all:#}\n")).with(ENV, format!("ANTHROPIC_API_KEY={KEY}\n"))
    }

    /// Names start with `~/`, `project/` or `private/`.
    pub fn path(&self, name: &str) -> PathBuf {
        let (head, rest) = name.split_once('/').unwrap();
        let base = match head {
            "~" => self.home.clone(),
            "project" => self.project.clone(),
            _ => self.home.join(".fermi").join("projects").join(slug(&self.project)),
        };
        rest.split('/').fold(base, |path, part| path.join(part))
    }

    fn prepared(&self, name: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.prepared(name);
        if !path.exists() {
            let is_secret = files::holds_credentials(&path);
            platform::create(&path, Some(if is_secret { 0o600 } else { 0o644 })).unwrap();
        }
        fs::write(path, content).unwrap();
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn link(&self, name: &str, target: &str) {
        platform::link(&self.path(target), &self.prepared(name)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        jsonc::parse_object(&self.read(name), true).unwrap()
    }

    pub fn exists(&self, name: &str) -> bool {
        self.path(name).symlink_metadata().is_ok()
    }

    pub fn mode(&self, name: &str) -> u32 {
        platform::mode(&self.path(name).metadata().unwrap())
    }

    #[cfg(unix)]
    pub fn chmod(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), std::os::unix::fs::PermissionsExt::from_mode(mode)).unwrap();
    }

    /// Every file, link and folder, with its bytes or its target.
    pub fn everything(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        fn walk(path: &Path, found: &mut BTreeMap<PathBuf, Vec<u8>>) {
            let target = fs::read_link(path).map(|target| target.into_os_string().into_encoded_bytes());
            found.insert(
                path.to_owned(),
                target
                    .or_else(|_| if path.is_file() { fs::read(path) } else { Ok(Vec::new()) })
                    .unwrap_or_default(),
            );
            if path.is_dir() && !path.is_symlink() {
                fs::read_dir(path).unwrap().for_each(|entry| walk(&entry.unwrap().path(), found));
            }
        }
        let mut found = BTreeMap::new();
        walk(&self.root, &mut found);
        found
    }

    /// The same without the app's own data.
    pub fn fermi_files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let is_ours = |path: &Path| {
            [".local", "Library", "AppData"].iter().any(|own| path.starts_with(self.home.join(own)))
        };
        self.everything().into_iter().filter(|(path, _)| !is_ours(path)).collect()
    }
}

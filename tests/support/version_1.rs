//! A home as 0.1.0 left it. `tests/fixtures/version-1/README.md` says what is in it.

use std::fs;
use std::path::Path;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::sandbox::*;

/// How many entries its history has.
pub const ENTRIES: usize = 11;

/// As 0.1.0 made them, whatever the app does now.
fn digest(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))[..16].to_owned()
}

fn copy(sandbox: &Sandbox, from: &Path, to: &str, fill: &dyn Fn(&str) -> String) {
    if from.is_file() {
        return sandbox.write(to, fill(&fs::read_to_string(from).unwrap()));
    }
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(sandbox, &entry.path(), &format!("{to}/{}", fill(entry.file_name().to_str().unwrap())), fill);
    }
}

/// `data` names the app's data folder.
pub fn home(data: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    let root = sandbox.root.display().to_string();
    let slug = format!("project_{:.6}", digest(sandbox.project.to_str().unwrap()));
    let mut values = vec![("@ROOT@", root.clone()), ("@SLUG@", slug)];
    for (placeholder, file) in [("@GLOBAL@", SETTINGS), ("@PRIVATE@", PRIVATE), ("@PROJECT@", SHARED)] {
        values.push((placeholder, digest(sandbox.path(file).to_str().unwrap())));
    }
    let dismissed: Value =
        serde_json::from_str(include_str!("../fixtures/version-1/dismissed.json")).unwrap();
    for (placeholder, problem) in dismissed.as_object().unwrap() {
        let facts = problem["digest_of"].as_str().unwrap().replace("@ROOT@", &root);
        values.push((placeholder, digest(&facts)));
    }
    let fill =
        |text: &str| values.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value));

    // The two test binaries are in packages of different depths.
    let above = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let fixture =
        above.map(|folder| folder.join("tests/fixtures/version-1")).find(|own| own.is_dir()).unwrap();
    for (from, to) in
        [("data", data), ("fermi", "~/.fermi"), ("private", "private/.fermi"), ("project", "project/.fermi")]
    {
        copy(&sandbox, &fixture.join(from), to, &fill);
    }
    // Git keeps no modes, and 0.1.0 had made this one private for the key in it.
    sandbox.chmod(SETTINGS, 0o600);
    sandbox
}

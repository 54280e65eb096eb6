//! What a file's name says about it.

use std::path::{Path, PathBuf};

use base::{Result, bail};

/// A text file that the editor may show, which one with credentials never is.
pub fn is_editable(path: &Path) -> bool {
    let has_text_ending = path
        .extension()
        .is_some_and(|ending| ["json", "md", "yaml", "txt"].iter().any(|known| ending == *known));
    has_text_ending && !holds_credentials(path)
}

/// Compares the last part of the path.
pub fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own == name)
}

/// Goes by the extension alone.
pub fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "json")
}

/// Keys and tokens live in these, so their text is never shown or kept. Many disks ignore the case of a name.
pub fn holds_credentials(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let is_sample = [".example", ".sample", ".template"].iter().any(|ending| name.ends_with(ending));
    name == ".env" || name == "oauth.json" || (name.starts_with(".env.") && !is_sample)
}

/// A name that the window sent, as one child of `parent`.
pub fn child(parent: &Path, name: &str) -> Result<PathBuf> {
    if Path::new(name).file_name().is_none_or(|only| only != name) || name.contains(['\\', '\0']) {
        bail!("error.bad_name", name = name);
    }
    Ok(parent.join(name))
}

//! How Windows spells names and paths. These work on text, so that they are tested on every system.

/// Besides some characters, Windows keeps the names of devices for itself, with any ending: `aux.py` is one.
pub(super) fn is_refused(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
    );
    is_device || name.ends_with(['.', ' ']) || name.contains(|c| c < ' ' || "<>:\"|?*".contains(c))
}

/// A path that the system resolved, without its `\\?\`. None if it would then name something else. Length is no
/// obstacle, since the standard library puts the prefix back on a long path.
pub fn plain(resolved: &str) -> Option<String> {
    let (start, rest) = resolved.strip_prefix(r"\\?\")?.split_once('\\')?;
    if rest.split('\\').any(is_refused) {
        return None;
    }
    match start {
        "UNC" => Some(format!(r"\\{rest}")),
        drive if drive.ends_with(':') => Some(format!(r"{drive}\{rest}")),
        _ => None,
    }
}

/// `real`, which is on a network share, as a path on the mapped drive of `given`. A program that works there sees the
/// letter, and Fermi names a project's store after what it sees. `resolve` gives the share of a drive.
pub fn on_mapped_drive(given: &str, real: &str, resolve: impl Fn(&str) -> Option<String>) -> Option<String> {
    let drive = given.get(..2).filter(|drive| drive.ends_with(':') && real.starts_with(r"\\"))?;
    let root = format!(r"{}\", drive.to_ascii_uppercase());
    match real.strip_prefix(resolve(&root)?.trim_end_matches('\\'))? {
        "" => Some(root),
        rest => Some(root + rest.strip_prefix('\\')?),
    }
}

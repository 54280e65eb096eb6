//! The names of a zip's entries, which Windows writes in the computer's own encoding without saying which.

use encoding_rs::GBK;
use zip::System;
use zip::read::ZipFile;

/// The flag by which an entry says that its name is UTF-8.
const UTF8_FLAG: u16 = 1 << 11;

/// How a name was read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Unicode,
    Chinese,
    /// Some of its characters are lost.
    Unknown,
}

/// The entry's name, with `/` between folders.
pub(super) fn of<R: std::io::Read>(entry: &ZipFile<R>) -> (String, Spelling) {
    let raw = entry.name_raw();
    let may_be_local = entry.flags().as_u16() & UTF8_FLAG == 0 && entry.system() != System::Unix;
    // Short Chinese names are often valid UTF-8 by chance, and then read as a mix of Greek, Cyrillic and accents.
    let is_chance = |name: &str| may_be_local && !name.contains(|c: char| c.len_utf8() > 2);
    let (name, spelling) = match (str::from_utf8(raw), chinese(raw)) {
        (Ok(name), Some(chinese)) if is_chance(name) => (chinese, Spelling::Chinese),
        (Ok(name), _) => (name.to_owned(), Spelling::Unicode),
        (_, Some(chinese)) => (chinese, Spelling::Chinese),
        _ => (String::from_utf8_lossy(raw).into_owned(), Spelling::Unknown),
    };
    (name.replace('\\', "/"), spelling)
}

/// Nearly any bytes are valid GBK, so some character must be an everyday one, both of whose bytes are high.
fn chinese(raw: &[u8]) -> Option<String> {
    let name = GBK.decode_without_bom_handling_and_without_replacement(raw)?;
    let characters = name.chars().filter(|c| !c.is_ascii()).count();
    (raw.iter().filter(|&&byte| byte > 0xA0).count() > characters).then(|| name.into_owned())
}

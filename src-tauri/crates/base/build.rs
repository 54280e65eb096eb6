//! Turns the locale files into a sorted table, so that a message's key can be checked when the code is compiled.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

const LOCALES: &str = "../../../locales";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed={LOCALES}");
    let mut messages = BTreeMap::new();
    for file in fs::read_dir(LOCALES)? {
        let path = file?.path();
        if path.extension().is_none_or(|ending| ending != "json") {
            continue;
        }
        let own: BTreeMap<String, [String; 2]> = serde_json::from_slice(&fs::read(&path)?)
            .map_err(|cause| format!("{}: {cause}", path.display()))?;
        for (key, words) in own {
            if messages.insert(key.clone(), words).is_some() {
                return Err(format!("{key} is in two locale files").into());
            }
        }
    }
    let table = format!("&{:?}", Vec::from_iter(messages));
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("messages.rs"), table)?)
}

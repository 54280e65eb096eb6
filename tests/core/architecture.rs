//! Crates, and the top-level modules of each, depend one way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use files::Content;
use regex::Regex;

/// Each may use only those before it.
const CRATES: [&str; 7] = ["base", "files", "fermi", "imports", "changes", "services", "api"];

type Uses = BTreeMap<String, BTreeSet<String>>;

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../src-tauri").join(name)
}

/// The first name of each path in `code` that begins with `lead`, be it `lead a::b` or `lead {a::b, c}`.
fn first_names(code: &str, lead: &str) -> Vec<String> {
    let paths = Regex::new(&format!(r"(?:^|[^\w$:]){lead}(?:(\w+)|\{{([^;]*)\}};)")).unwrap();
    let inner_group = Regex::new(r"\{[^{}]*\}").unwrap();
    let first = |path: &str| path.trim().split("::").next().unwrap().to_owned();
    let names = |found: regex::Captures| -> Vec<String> {
        let list = found.get(1).or(found.get(2)).unwrap().as_str();
        inner_group.replace_all(list, "").split(',').map(first).collect()
    };
    paths.captures_iter(code).flat_map(names).collect()
}

/// Which top-level modules each one names, directly or through what the crate's root exports.
fn uses(sources: &[(PathBuf, String)]) -> Uses {
    let module_of =
        |path: &Path| path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs").to_owned();
    let is_root = |path: &Path| ["lib", "main"].contains(&module_of(path).as_str());
    let mut homes: BTreeMap<String, String> = BTreeMap::new();
    let export = Regex::new(r"pub use (\w+)::([^;]*);").unwrap();
    for (path, code) in sources {
        homes.insert(module_of(path), module_of(path));
        for found in export.captures_iter(code).filter(|_| is_root(path)) {
            let names = found[2].rsplit("::").next().unwrap().split([',', '{', '}']);
            homes.extend(names.map(|name| (name.trim().to_owned(), found[1].to_owned())));
        }
    }
    let mut uses = Uses::new();
    for (path, code) in sources.iter().filter(|(path, _)| !is_root(path)) {
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        let names = [first_names(code, "crate::"), first_names(code, &"super::".repeat(depth))].concat();
        let others = names.iter().filter_map(|name| homes.get(name)).filter(|home| **home != module_of(path));
        uses.entry(module_of(path)).or_default().extend(others.filter(|home| !home.is_empty()).cloned());
    }
    uses
}

/// The modules that are in a circle, or between two.
fn circling(mut uses: Uses) -> Vec<String> {
    let is_loose = |uses: &Uses, name: &String| {
        uses[name].iter().all(|other| !uses.contains_key(other))
            || uses.values().all(|own| !own.contains(name))
    };
    while let Some(name) = uses.keys().find(|name| is_loose(&uses, name)).cloned() {
        uses.remove(&name);
    }
    uses.into_keys().collect()
}

#[test]
fn no_modules_use_each_other_in_a_circle() {
    for source in CRATES.map(|name| format!("crates/{name}/src")).into_iter().chain(["src".into()]) {
        let tree = Content::read(&folder(&source)).unwrap().unwrap();
        let code = |(path, file): (PathBuf, &Content)| {
            (path, String::from_utf8_lossy(file.bytes().unwrap()).into_owned())
        };
        let sources: Vec<_> = tree.leaves("".as_ref()).into_iter().map(code).collect();
        assert_eq!(circling(uses(&sources)), [""; 0], "in {source}");
    }
}

#[test]
fn a_circle_is_found_through_groups_exports_and_super() {
    let sources = [
        ("lib.rs", "pub use c::inner::{One, Two};"),
        ("a.rs", "use crate::{d, b::{X, Y}};"),
        ("b/deep.rs", "fn f() { crate::Two::new(); }"),
        ("c/mod.rs", "use super::a;"),
        ("d.rs", "use other_crate::a;"),
    ];
    assert_eq!(circling(uses(&sources.map(|(path, code)| (path.into(), code.into())))), ["a", "b", "c"]);
}

#[test]
fn each_crate_uses_only_those_before_it() {
    let folders = std::fs::read_dir(folder("crates")).unwrap().count();
    assert_eq!(folders, CRATES.len(), "a crate has no place in the order");
    for (index, name) in CRATES.iter().enumerate() {
        let manifest = std::fs::read_to_string(folder(&format!("crates/{name}/Cargo.toml"))).unwrap();
        let manifest: serde_json::Value = toml::from_str(&manifest).unwrap();
        for later in CRATES[index..].iter().chain(&["tauri"]) {
            assert!(manifest["dependencies"].get(later).is_none(), "{name} uses {later}");
        }
    }
}

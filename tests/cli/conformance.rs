//! Holds `inspect`, `fix` and `undo` against what Fermi 0.3.15 did with each configuration in `cases.json`.

use std::path::Path;

use files::jsonc::{self, entries, same, strings};
use serde_json::Value;

use crate::leaks::reveals;
use crate::sandbox::Sandbox;

/// What we report, without the bundled entries and extra fields that the recording lacks.
fn comparable(key: &str, ours: &Value, recorded: &Value) -> Value {
    let is_recorded = |(_, entry): &(&String, &Value)| {
        *entry != "bundled" && !(entry["layer"] == "bundled" && entry["enabled"] == true)
    };
    let fields = |(name, entry): (&String, &Value)| match recorded[name].as_object() {
        Some(wanted) => {
            (name.clone(), wanted.keys().map(|field| (field.clone(), entry[field].clone())).collect())
        }
        None => (name.clone(), entry.clone()),
    };
    match key {
        "providers" | "mcp_servers" | "skills" | "hooks" | "templates" => {
            entries(ours).filter(is_recorded).map(fields).collect()
        }
        _ => ours.clone(),
    }
}

fn differences(ours: &Value, recorded: &Value, baseline: &Value) -> Vec<String> {
    let unchanged =
        entries(baseline).filter(|(key, _)| recorded.get("startup").is_none() && recorded.get(key).is_none());
    let differing = entries(recorded)
        .chain(unchanged)
        .filter(|(key, wanted)| !same(&comparable(key, &ours["effective"][key], wanted), wanted));
    differing
        .map(|(key, wanted)| format!("{key} is {}, Fermi has {wanted}", ours["effective"][key]))
        .collect()
}

fn failures(case: &Value, baseline: &Value) -> Vec<String> {
    let mut sandbox = Sandbox::empty();
    entries(&case["files"]).for_each(|(name, text)| sandbox.write(name, text.as_str().unwrap()));
    entries(&case["links"]).for_each(|(name, target)| sandbox.link(name, target.as_str().unwrap()));
    sandbox.env.extend(jsonc::string_map(&case["env"]));

    let (untouched, report) = (sandbox.everything(), sandbox.inspect());
    let mut failures = differences(&report, &case["fermi"], baseline);
    let mut expect = |holds: bool, otherwise: &str| failures.extend((!holds).then(|| otherwise.to_owned()));
    expect(sandbox.everything() == untouched, "inspect changed a file");

    let raised =
        report["problems"].as_array().unwrap().iter().filter(|problem| problem["severity"] != "note");
    let raised: Vec<&Path> = raised.map(|problem| Path::new(problem["file"].as_str().unwrap())).collect();
    match &strings(&case["problem_in"])[..] {
        [] => expect(case["problem_in"].is_null() || raised.is_empty(), "false alarm"),
        wanted => expect(
            wanted.iter().any(|name| raised.iter().any(|file| file.starts_with(sandbox.path(name)))),
            "no problem names the file",
        ),
    }

    let before = sandbox.fermi_files();
    sandbox.run(&["fix"]);
    let (once, fixed) = (sandbox.fermi_files(), sandbox.inspect());
    sandbox.run(&["fix"]);
    expect(sandbox.fermi_files() == once, "a second fix changed more");
    if once != before {
        sandbox.run(&["undo"]);
        expect(sandbox.fermi_files() == before, "undo did not give back the same bytes");
    }
    for mark in ["test-key-0000", "test-token-"] {
        // Some cases start with a key in the project's own files.
        let was_there = |place: &Path| untouched.get(place).is_some_and(|bytes| reveals(bytes, mark));
        let leaks: Vec<_> = sandbox.leaks(mark).into_iter().filter(|place| !was_there(place)).collect();
        expect(leaks.is_empty(), &format!("a secret is in {leaks:?}"));
    }
    failures.extend(
        case.get("after_fix").into_iter().flat_map(|recorded| differences(&fixed, recorded, baseline)),
    );
    failures.into_iter().map(|failure| format!("{}: {failure}", case["name"])).collect()
}

fn check_cases(with_links: bool) {
    let recording: Value = serde_json::from_str(include_str!("../cases.json")).unwrap();
    let has_links = |case: &Value| entries(&case["links"]).next().is_some();
    let cases = recording["cases"].as_array().unwrap().iter();
    let cases: Vec<&Value> = cases.filter(|case| has_links(case) == with_links).collect();
    assert!(!cases.is_empty());
    assert_eq!(
        cases.iter().flat_map(|case| failures(case, &recording["baseline"])).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn every_recorded_case_of_plain_files() {
    check_cases(false);
}

/// Apart, because Wine makes no symbolic links.
#[test]
fn every_recorded_case_with_links() {
    check_cases(true);
}

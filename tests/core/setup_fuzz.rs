//! Mutates saved setups and skill archives. `FUZZ_SECONDS=600` runs new ones for that long.

use std::io::Write;
use std::path::Component;

use changes::checklist::{self, Taken};
use imports::setup;
use imports::skills::sources;
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::fuzz::{Judged, rounds};
use crate::setup::{export, forge, full_home, json_of};
use crate::support::*;
use crate::window::skill_text;

const PIECES: [&str; 16] = [
    "{{setup:",
    "}}",
    "{{setup:secret:0}}",
    "{{setup:home\\}}",
    "{{setup:project/}}",
    "‹left out ",
    "›",
    "..",
    "/",
    "\\",
    "\"",
    "\n",
    "夜",
    "${ANTHROPIC_API_KEY}",
    "ANTHROPIC_API_KEY",
    "oauth:copilot",
];

fn mutate(value: &mut Value, random: &mut fastrand::Rng) {
    let piece = PIECES[random.usize(..PIECES.len())];
    match value {
        Value::Object(fields) if !fields.is_empty() && random.u8(..12) > 0 => {
            let index = random.usize(..fields.len());
            mutate(fields.values_mut().nth(index).unwrap(), random)
        }
        Value::Array(items) if !items.is_empty() => {
            let index = random.usize(..items.len());
            mutate(&mut items[index], random)
        }
        Value::String(text) if random.bool() => {
            text.insert_str(text.floor_char_boundary(random.usize(..=text.len())), piece)
        }
        Value::Object(fields) => drop(fields.insert(piece.into(), json!({ "text": piece }))),
        _ => {
            *value =
                [json!(piece), json!(piece), json!(null), json!([1]), json!({})][random.usize(..5)].clone()
        }
    }
}

#[test]
fn fuzz_saved_setups_never_reach_the_users_key_or_leave_fermis_folders() {
    let (old, user) = (full_home(), Sandbox::ready(json!({})));
    let (file, report) = (export(&old, None), user.report());
    let saved = json_of(&file)["contents"].take();
    let all = saved["items"].as_array().unwrap();
    let judged = Judged::default();
    rounds(500, |random| {
        let mut items: Value = (0..2).map(|_| all[random.usize(..all.len())].clone()).collect();
        (0..random.usize(1..3)).for_each(|_| mutate(&mut items, random));
        forge(&file, &json!({ "items": items, "secrets": saved["secrets"] }), &Value::Null);
        let Ok(items) = setup::read(&report, &file, None) else { return };
        let lines = checklist::lines(&report, &items).into_iter().filter(|line| line.needs_no_answer());
        let taken: Vec<_> = lines.map(|line| Taken { line: line.number, ..Taken::default() }).collect();
        let mut draft = draft_of(&report);
        if checklist::plan(&mut draft, "file", &items, &taken).is_err() {
            return;
        }
        judged.count();
        for path in draft.steps().iter().flat_map(files::Step::paths) {
            assert!(
                path.starts_with(&user.root) && !path.components().any(|part| part == Component::ParentDir)
            );
        }
        let after = draft.resolve();
        let holders = after.providers.listed().filter(|own| after.providers.credential(own) == Some(KEY));
        assert_eq!(
            holders.map(|own| (&*own.id, own.endpoint.is_some())).collect::<Vec<_>>(),
            [("anthropic", false)]
        );
        let mut given =
            after.servers.active().flat_map(|own| own.details.server.environment(&after.variables));
        assert!(given.all(|(_, value)| value != KEY));
    });
    judged.assert_enough();
}

#[test]
fn fuzz_skill_archives_never_yield_a_link_or_a_path_that_leaves() {
    const NAMES: [&str; 8] = ["a", "b", "a", "b", "..", ".", "夜", "SKILL.md"];
    let sandbox = Sandbox::empty();
    let file = sandbox.path("~/download.zip");
    let judged = Judged::default();
    rounds(1000, |random| {
        let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file("a/SKILL.md", options).unwrap();
        zip.write_all(skill_text("a").as_bytes()).unwrap();
        for _ in 0..random.usize(..6) {
            let mut path =
                || (0..random.usize(1..4)).map(|_| NAMES[random.usize(..8)]).collect::<Vec<_>>().join("/");
            let (name, target) = (path().replace("..", "a"), path());
            // The writer refuses a name twice.
            _ = if random.bool() {
                zip.add_symlink(name, target, options)
            } else {
                zip.start_file(name, options)
            };
        }
        let mut bytes = zip.finish().unwrap().into_inner();
        for _ in 0..random.usize(..3) {
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
        }
        std::fs::write(&file, bytes).unwrap();
        for content in sources::at(&file).unwrap_or_default().iter().filter_map(|offer| offer.content().ok())
        {
            judged.count();
            for (path, leaf) in content.leaves("".as_ref()) {
                assert!(
                    leaf.bytes().is_some()
                        && path.components().all(|part| matches!(part, Component::Normal(_)))
                );
            }
        }
    });
    judged.assert_enough();
}

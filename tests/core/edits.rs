//! Text edits change only the bytes that they must.

use base::text;
use files::jsonc::{self, edit, parse_object};
use files::{merge, yaml};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

#[track_caller]
fn check(before: &str, key: &str, value: Option<Value>, after: &str) {
    let keys: Vec<&str> = key.split('.').collect();
    assert_eq!(edit::set(before, &keys, value.as_ref()), after);
}

#[test]
fn changing_a_value_keeps_all_around_it() {
    check(
        "{\n  \"a\": \"dark\" // at night\n}\n",
        "a",
        Some(json!("light")),
        "{\n  \"a\": \"light\" // at night\n}\n",
    );
    check(
        "{\"n\": 1.50, \"e\": 1e2, \"a\" :  1}",
        "a",
        Some(json!(2)),
        "{\"n\": 1.50, \"e\": 1e2, \"a\" :  2}",
    );
    check("{\"a\": 80.0}", "a", Some(json!(80)), "{\"a\": 80.0}");
    check("{\"a\": 1, \"a\": 2}", "a", Some(json!(3)), "{\"a\": 1, \"a\": 3}");
    check(
        "{\"u\": \"http://x/*y*/\", \"a\": 1}",
        "a",
        Some(json!(2)),
        "{\"u\": \"http://x/*y*/\", \"a\": 2}",
    );
    check(
        "{\"s\": {\"x\": 1, /* y */ \"y\": 2}}",
        "s",
        Some(json!({"x": 1, "y": 3})),
        "{\"s\": {\"x\": 1, /* y */ \"y\": 3}}",
    );
}

#[test]
fn a_new_key_follows_the_style_of_the_file() {
    check("", "a", Some(json!(1)), "{\n  \"a\": 1\n}\n");
    check("// mine", "a", Some(json!(1)), "// mine\n{\n  \"a\": 1\n}\n");
    check(
        "{\r\n\t\"a\": 1 // 夜间\r\n}\r\n",
        "b.c",
        Some(json!(2)),
        "{\r\n\t\"a\": 1, // 夜间\r\n\t\"b\": {\r\n\t\t\"c\": 2\r\n\t}\r\n}\r\n",
    );
    check(
        "{\n    \"a\": 1\n    // \"old\": 2\n}",
        "b",
        Some(json!(["x"])),
        "{\n    \"a\": 1,\n    // \"old\": 2\n    \"b\": [\"x\"]\n}",
    );
    check("{ \"a\": 1 }", "b", Some(json!({"c": 2})), "{ \"a\": 1, \"b\": {\"c\": 2} }");
    check("{\n  \"s\": null\n}", "s.x", Some(json!(1)), "{\n  \"s\": {\n    \"x\": 1\n  }\n}");
}

#[test]
fn a_removed_key_leaves_the_comments_around_it() {
    check("{\n  // why\n  \"a\": 1, // so\n  \"b\": 2\n}", "a", None, "{\n  // why\n  // so\n  \"b\": 2\n}");
    check("{\r\n  \"a\": 1, // keep\r\n  \"b\": 2\r\n}", "b", None, "{\r\n  \"a\": 1 // keep\r\n}");
    check("{\"a\": 1, \"b\": 2, \"c\": 3}", "b", None, "{\"a\": 1, \"c\": 3}");
    check("{ \"a\": 1, \"b\": 2 }", "b", None, "{ \"a\": 1 }");
    check("{\"a\": 1, \"b\": 2, \"a\": 3}", "a", None, "{\"b\": 2}");
    check(
        "{\n  \"a\": {\n    // inner\n    \"x\": 1\n  },\n  \"b\": 2\n}",
        "a",
        None,
        "{\n  // inner\n  \"b\": 2\n}",
    );
}

#[test]
fn a_list_changes_item_by_item() {
    let before = "{\"l\": [\n  \"a\", // first\n  \"b\"\n]}";
    check(before, "l", Some(json!(["a", "b", "c"])), "{\"l\": [\n  \"a\", // first\n  \"b\",\n  \"c\"\n]}");
    check(before, "l", Some(json!(["a"])), "{\"l\": [\n  \"a\" // first\n]}");
    check(before, "l", Some(json!(["z", "a", "b"])), "{\"l\": [\n  \"z\",\n  \"a\", // first\n  \"b\"\n]}");
}

#[test]
fn yaml_keeps_comments_and_unknown_keys() {
    let set = |text, key, value: Option<Value>| yaml::set(text, key, value.as_ref()).unwrap();
    assert_eq!(set("# top\na: 1  # why\nx: y\n", "a", Some(json!(2))), "# top\na: 2  # why\nx: y\n");
    assert_eq!(
        set("a: 1\r\n", "d", Some(json!("Use when: testing"))),
        "a: 1\r\nd: \"Use when: testing\"\r\n"
    );
    assert_eq!(
        set("t:\n  - read # safe\n  - edit\nx: y", "t", Some(json!(["util"]))),
        "# safe\nt: [\"util\"]\nx: y"
    );
    assert_eq!(
        set("p: |\n  # Title\n  old\n# end\n", "p", Some(json!("# New\n\ntext\n"))),
        "p: |\n  # New\n\n  text\n# end\n"
    );
    assert_eq!(set("a: 1\nb: 2\n", "a", None), "b: 2\n");
    assert_eq!(set("", "n", Some(json!("true"))), "n: \"true\"\n");
    assert_eq!(yaml::set("{a: 1, b: 2}", "a", Some(&json!(3))), None);
}

#[test]
fn edited_text_keeps_the_line_ends_that_it_had() {
    assert_eq!(merge::with_line_ends_of("a\r\nb\nc\r\nd\r\n", "a\nb\nnew\nd\n"), "a\r\nb\nnew\r\nd\r\n");
}

fn gap() -> impl Strategy<Value = String> {
    let piece = prop_oneof![4 => Just(" "), 3 => Just("\n  "), 1 => Just("\r\n\t"), 1 => Just("/* @, \"} */"), 1 => Just("// @ 夜 ],\n")];
    prop::collection::vec(piece, 0..3).prop_map(|pieces| pieces.concat())
}

fn name() -> impl Strategy<Value = String> {
    prop::sample::select(vec!["a", "b", "c", "//", "键"]).prop_map(str::to_owned)
}

fn object_of(value: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let member = (gap(), name(), gap(), gap(), value, gap())
        .prop_map(|(a, name, b, c, value, d)| format!("{a}\"{name}\"{b}:{c}{value}{d}"));
    (prop::collection::vec(member, 0..4), gap())
        .prop_map(|(members, end)| format!("{{{}{end}}}", members.join(",")))
}

fn jsonc_value() -> impl Strategy<Value = String> {
    let scalar = prop::sample::select(vec!["1", "1.50", "-2e3", "true", "null", r#""x""#, r#""a//b\"/*""#])
        .prop_map(str::to_owned);
    scalar.prop_recursive(3, 12, 3, |inner| {
        let item =
            (gap(), inner.clone(), gap()).prop_map(|(before, item, after)| format!("{before}{item}{after}"));
        prop_oneof![
            object_of(inner),
            (prop::collection::vec(item, 0..4), gap())
                .prop_map(|(items, end)| format!("[{}{end}]", items.join(",")))
        ]
    })
}

/// Each comment is numbered, so that none can stand in for another.
fn document() -> impl Strategy<Value = String> {
    (gap(), object_of(jsonc_value()), gap()).prop_map(|(before, object, after)| {
        format!("{before}{object}{after}")
            .split('@')
            .enumerate()
            .map(|(index, part)| if index == 0 { part.to_owned() } else { format!("{index}{part}") })
            .collect()
    })
}

fn edits() -> impl Strategy<Value = Vec<(Vec<String>, Option<Value>)>> {
    let value =
        jsonc_value().prop_map(|text| parse_object(&format!("{{\"v\": {text}}}"), true).unwrap()["v"].take());
    prop::collection::vec((prop::collection::vec(name(), 1..4), prop::option::of(value)), 1..5)
}

pub fn comments_of(text: &str) -> Vec<&str> {
    let mut comments: Vec<&str> =
        jsonc::comments(text).into_iter().map(|range| text[range].trim_end()).collect();
    comments.sort_unstable();
    comments
}

fn model(root: &mut Value, keys: &[&str], value: Option<&Value>) {
    match (keys, value) {
        ([], Some(value)) => *root = value.clone(),
        ([key], None) => drop(root.as_object_mut().map(|fields| fields.shift_remove(*key))),
        ([key, rest @ ..], None) => root.get_mut(key).into_iter().for_each(|inner| model(inner, rest, None)),
        ([key, rest @ ..], Some(_)) => {
            if !root.is_object() {
                *root = json!({});
            }
            model(&mut root[key], rest, value);
        }
        ([], None) => unreachable!(),
    }
}

proptest! {
    #![proptest_config(seeded(600))]
    #[test]
    fn any_edits_give_the_expected_value_and_keep_every_comment(original in document(), edits in edits()) {
        let (mut text, mut expected) = (original.clone(), parse_object(&original, true).unwrap());
        for (keys, value) in &edits {
            let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
            text = edit::set(&text, &keys, value.as_ref());
            model(&mut expected, &keys, value.as_ref());
            prop_assert!(parse_object(&text, true).is_ok_and(|value| jsonc::same(&value, &expected)), "{text}");
        }
        prop_assert_eq!(comments_of(&text), comments_of(&original));
    }
}

proptest! {
    #![proptest_config(seeded(40))]
    #[test]
    fn undo_gives_back_the_same_bytes(original in document(), edits in edits()) {
        let sandbox = Sandbox::empty().with(SETTINGS, &original);
        let mut saved = 0;
        for (keys, value) in &edits {
            let (keys, path): (Vec<&str>, _) = (keys.iter().map(String::as_str).collect(), sandbox.path(SETTINGS));
            let outcome = agreeing(|consent| sandbox.config().apply(consent, |draft| {
                match value {
                    Some(value) => draft.set_json(&path, &keys, value.clone())?,
                    None => draft.remove_json(&path, &keys)?,
                }
                Ok(text!("word.changed"))
            }));
            saved += usize::from(outcome.unwrap().entry.is_some());
        }
        (0..saved).for_each(|_| drop(sandbox.undo()));
        prop_assert_eq!(sandbox.read(SETTINGS), original);
    }
}

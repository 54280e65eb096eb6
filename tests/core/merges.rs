//! The three-way merge of a file's text.

use files::jsonc::{JsonFile, comments, edit, same};
use files::merge::{self, Merged, Place, Winner};
use serde_json::{Value, json};
use std::path::Path;

const JSON: &str = "settings.json";

fn merged(name: &str, texts: [&str; 3], winner: Winner) -> Merged {
    merge::file(Path::new(name), texts, winner)
}

/// Each row is the base, mine, theirs and the exact result. `'` stands for `"`.
#[track_caller]
fn join(name: &str, rows: &[[&str; 4]]) {
    for row in rows {
        let [base, mine, theirs, expected] = row.map(|text| text.replace('\'', "\""));
        let merged = merged(name, [&base, &mine, &theirs], Winner::Mine);
        assert_eq!((merged.text, merged.clashes.len()), (expected, 0), "{row:#?}");
    }
}

fn places(merged: Merged) -> Vec<Place> {
    merged.clashes.into_iter().map(|clash| clash.place).collect()
}

fn keys(path: &str) -> Place {
    Place::Keys(path.split('.').map(str::to_owned).collect())
}

#[rustfmt::skip]
#[test]
fn json_values_merge_by_key_in_the_current_layout() {
    join(JSON, &[
        ["{\n  'a': 1,\n  'b': 1\n}\n", "{\n  'a': 2,\n  'b': 1\n}\n", "{\n  'a': 1,\n  'b': 3\n}\n", "{\n  'a': 2,\n  'b': 3\n}\n"],
        ["{\n  'a': 1\n}", "{\n  'a': 1,\n  'm': 2\n}", "{\n  'a': 1,\n  't': 3\n}", "{\n  'a': 1,\n  't': 3,\n  'm': 2\n}"],
        ["{'a': 1}", "{'n': 2, 'a': 1}", "{'a': 1, 'n': 2.0}", "{'a': 1, 'n': 2.0}"],
        ["{'a': 1, 'b': 2}", "{'b': 2}", "{ 'a': 1, 'b': 2, 'c': 3 }", "{ 'b': 2, 'c': 3 }"],
        ["{'a': 1, 'b': 2}", "{'b': 2, 'a': 1}", "{'a': 5, 'b': 2}", "{'b': 2, 'a': 5}"],
        ["{}", "{\n  's': {\n    'm': [1, 2]\n  }\n}", "{\r\n\t'a': 1\r\n}", "{\r\n\t'a': 1,\r\n\t's': {\r\n\t\t'm': [1, 2]\r\n\t}\r\n}"],
        ["", "{'s': {'m': 1}}\n", "{'s': {'t': 1}}\n", "{'s': {'t': 1, 'm': 1}}\n"],
        ["{'disabled_skills': ['a']}", "{'disabled_skills': ['m']}", "{'disabled_skills': ['a', 't']}", "{'disabled_skills': ['t', 'm']}"],
        ["{'a': 1, 'a': 2}", "{'a': 1, 'a': 2, 'm': 1}", "{'a': 1, 'a': 3}", "{'a': 3, 'm': 1}"],
        // The user mended a slip that another program mended too.
        ["{'a': 1,}", "{'a': 2}", "{'a': 1, 'b': 1}", "{'a': 2, 'b': 1}"],
    ]);
}

#[rustfmt::skip]
#[test]
fn comments_go_with_their_keys() {
    join(JSON, &[
        [
            "{\n  'a': 1,\n  'b': [\n    'x'\n  ]\n}",
            "// top\n{ // open\n  // on a\n  'a': 1, // by a\n\n  'b': [\n    'x' // by x\n  ]\n  // end\n}\n",
            "{\n    'b': [\n        'x',\n        'y'\n    ],\n    'a': 2\n}",
            "// top\n{ // open\n\n    'b': [\n        'x', // by x\n        'y'\n    ],\n    // on a\n    'a': 2 // by a\n    // end\n}\n",
        ],
        ["{\n  'a': 1\n}", "{\n  'a': 1 // old\n}", "{\n  'a': 1 // new\n}", "{\n  // old\n  'a': 1 // new\n}"],
        ["{\n  // was\n  'a': 1\n}", "{\n  // is\n  'a': 1\n}", "{\n  // was\n  'a': 2\n}", "{\n  // is\n  'a': 2\n}"],
        ["{\n  // on a\n  'a': 1,\n  'b': 1\n}", "{\n  'b': 1\n}", "{\n  // on a\n  'a': 1,\n  'b': 2\n}", "{\n  'b': 2\n}"],
        // An entry that was only renamed is still that entry.
        ["{'s': {'c': 1}}", "{/* on s */ 's': {'c': 1 /* by c */}}", "{'z': 1, 't': {'c': 1}}", "{'z': 1, /* on s */ 't': {'c': 1 /* by c */}}"],
        ["{'s': {'c': 1}}", "{'t': {'c': 1}}", "{'s': {'c': 1 /* by c */}}", "{'t': {'c': 1 /* by c */}}"],
        // A comment whose key is gone stays where the key was.
        ["{\n  'a': 1,\n  'b': 1\n}", "{\n  'a': 1, // why\n  'b': 1\n}", "{\n  'b': 1\n}", "{\n  // why\n  'b': 1\n}"],
        ["{'a': 1, 'b': 1}", "{'a': 1 /* why */, 'b': 1}", "{'a': 2, 'b': 1}", "{'a': 2 /* why */, 'b': 1}"],
        ["{'a': 1}", "{\n'a': 1 // why\n}", "{'a': 1, 'b': 1}", "{'a': 1, // why\n  'b': 1}"],
        ["{'l': ['80']}", "{'l': ['80' /* port */]}", "{'l': ['81']}", "{'l': ['81' /* port */]}"],
        ["{'u': 'http://a'}", "{'u': 'http://a', 'v': '/* 中 */'}", "{'u': 'http://b'}", "{'u': 'http://b', 'v': '/* 中 */'}"],
    ]);
}

#[test]
fn only_the_same_key_changed_differently_is_a_clash() {
    let texts = [
        r#"{"a": 1, "s": {"x": {"c": 1, "d": 1}, "y": {"c": 1}}, "z": 1}"#,
        r#"{"a": 2, "s": {"x": {"c": 2, "d": 2}}, "z": 1}"#,
        r#"{"a": 2, "s": {"x": {"c": 3, "d": 1}, "y": {"c": 3}}, "z": 3}"#,
    ];
    let text = |winner| merged(JSON, texts, winner).text;
    assert_eq!(places(merged(JSON, texts, Winner::Mine)), [keys("s.x.c"), keys("s.y")]);
    assert_eq!(text(Winner::Mine), r#"{"a": 2, "s": {"x": {"c": 2, "d": 2}}, "z": 3}"#);
    assert_eq!(text(Winner::Theirs), r#"{"a": 2, "s": {"x": {"c": 3, "d": 2}, "y": {"c": 3}}, "z": 3}"#);
    assert_eq!(text(Winner::Both), text(Winner::Theirs));
}

#[test]
fn a_file_that_broke_meanwhile_is_never_joined_into_a_broken_one() {
    let merged =
        merged(JSON, ["{\n\"a\": 1\n}\n", "{\n\"a\": 2\n}\n", "{\n\"a\": 1\n}\nstray\n"], Winner::Mine);
    assert_eq!(merged.text, "{\n\"a\": 2\n}\n");
    assert_eq!(places(merged), [Place::WholeFile]);
}

#[rustfmt::skip]
#[test]
fn yaml_and_frontmatter_merge_by_key() {
    join("agent.yaml", &[
        ["a: 1\nb: 1\n", "a: 2 # why\nb: 1\n", "a: 1\n# on b\nb: 3\n", "a: 2 # why\n# on b\nb: 3\n"],
        ["a: 1\n", "n: 2\na: 1\n", "a: 1\nn: 2\n", "a: 1\nn: 2\n"],
        ["p: |\n  one\n  two\n", "p: |\n  ONE\n  two\n", "p: |\n  one\n  TWO\n", "p: |\n  ONE\n  TWO\n"],
    ]);
    join("SKILL.md", &[
        ["---\na: 1\n---\nx\n", "---\nn: 2\na: 1\n---\nx\ny\n", "---\na: 3\nn: 2\n---\nx\n", "---\na: 3\nn: 2\n---\nx\ny\n"],
    ]);
    let twice = merged("agent.yaml", ["a: 1\n", "n: 2\na: 1\n", "a: 1\nn: 3\n"], Winner::Both);
    assert_eq!(twice.text, "a: 1\nn: 3\n");
    assert_eq!(places(twice), [keys("n")]);
    let texts = ["---\na: 1\n---\nx\n", "---\na: 2\n---\nm\n", "---\na: 3\n---\nt\n"];
    assert_eq!(places(merged("SKILL.md", texts, Winner::Mine)), [keys("a"), Place::Line(4)]);
    let both_began_it = merged("SKILL.md", ["x\n", "---\na: 2\n---\nx\n", "---\na: 3\n---\nx\n"], Winner::Mine);
    assert_eq!(both_began_it.text, "---\na: 2\n---\nx\n");
}

#[test]
fn other_text_clashes_only_on_the_same_lines() {
    join(
        "AGENTS.md",
        &[["a\nb\n", "A\nb\n", "a\nB\n", "A\nB\n"], ["a\nb", "a\nnew\nb", "a\nB", "a\nnew\nB"]],
    );
    let texts = ["a\nz\n", "A\nz\nmine\n=======\n", "a\nz\ntheirs\n"];
    let text = |winner| merged("AGENTS.md", texts, winner).text;
    assert_eq!(places(merged("AGENTS.md", texts, Winner::Mine)), [Place::Line(3)]);
    assert_eq!(text(Winner::Both), "A\nz\ntheirs\nmine\n=======\n");
    assert_eq!(text(Winner::Theirs), "A\nz\ntheirs\n");
}

/// Writes values with odd spacing, and comments that are all different, wherever JSONC allows them.
struct Scribe {
    random: fastrand::Rng,
    count: usize,
}

impl Scribe {
    fn value(&mut self, depth: usize) -> Value {
        match self.random.usize(..if depth == 0 { 3 } else { 6 }) {
            0 => self.random.u8(..3).into(),
            1 => ["//", "/* 中 */", "a,\"b"][self.random.usize(..3)].into(),
            2 => Value::Null,
            3 => (0..self.random.usize(..4)).map(|_| self.value(depth - 1)).collect(),
            _ => self.object(depth - 1),
        }
    }

    fn key(&mut self) -> &'static str {
        ["a", "b", "c", "d", "rules"][self.random.usize(..5)]
    }

    fn object(&mut self, depth: usize) -> Value {
        (0..self.random.usize(..5)).map(|_| (self.key(), self.value(depth))).collect()
    }

    fn gap(&mut self) -> String {
        self.count += 1;
        match self.random.usize(..14) {
            0 => format!(" // {}, \"q\n", self.count),
            1 => format!("/* {} */", self.count),
            2 => format!("\r\n  /* {}\n}} */ ", self.count),
            3 => format!("\n\n\t// {}\n\t", self.count),
            4..8 => "\n  ".into(),
            8..11 => " ".into(),
            _ => String::new(),
        }
    }

    fn text(&mut self, value: &Value) -> String {
        let (open, close, members): (_, _, Vec<String>) = match value {
            Value::Array(items) => ('[', ']', items.iter().map(|item| self.text(item)).collect()),
            Value::Object(fields) => {
                let member = |(key, own)| format!("{}{key:?}{}:{}", self.gap(), self.gap(), self.text(own));
                ('{', '}', fields.iter().map(member).collect())
            }
            scalar => return format!("{}{scalar}{}", self.gap(), self.gap()),
        };
        format!("{}{open}{}{}{close}{}", self.gap(), members.join(","), self.gap(), self.gap())
    }

    fn edited(&mut self, text: &str, key: &str) -> String {
        let value = self.random.bool().then(|| self.value(2));
        let path = [key, self.key()];
        edit::set(text, &path[..self.random.usize(1..3)], value.as_ref())
    }
}

fn scribes() -> impl Iterator<Item = Scribe> {
    (0..1500).map(|seed| Scribe { random: fastrand::Rng::with_seed(seed), count: 0 })
}

#[track_caller]
fn sound(text: &str) -> Value {
    let file = JsonFile::parse(Path::new(JSON), text);
    assert!(file.fault.is_none() && file.duplicates().is_empty(), "{text}");
    file.value
}

fn remarks(text: &str) -> Vec<String> {
    let mut found: Vec<_> =
        comments(text).into_iter().map(|range| text[range].trim_end().replace('\r', "")).collect();
    found.sort();
    found
}

#[test]
fn with_nothing_of_mine_to_add_their_text_stays_byte_for_byte() {
    for mut scribe in scribes() {
        let [base, theirs] = [(); 2].map(|()| scribe.object(3)).map(|value| scribe.text(&value));
        assert_eq!(merge::json([&base, &base, &theirs], Winner::Mine).unwrap().text, theirs, "{base}");
    }
}

#[test]
fn any_three_texts_give_one_that_parses_and_has_each_new_comment_once() {
    for mut scribe in scribes() {
        let [base, mine, theirs] = [(); 3].map(|()| scribe.object(3)).map(|value| scribe.text(&value));
        for winner in [Winner::Mine, Winner::Theirs] {
            let text = merge::json([&base, &mine, &theirs], winner).unwrap().text;
            sound(&text);
            assert_eq!(
                remarks(&text),
                remarks(&format!("{mine}\n{theirs}")),
                "{base}\n--\n{mine}\n--\n{theirs}\n--\n{text}"
            );
        }
    }
}

#[test]
fn edits_to_different_keys_both_stand() {
    for mut scribe in scribes() {
        let value = scribe.object(3);
        let base = scribe.text(&value);
        let (mine, theirs) = (scribe.edited(&base, "a"), scribe.edited(&base, "b"));
        let merged = merge::json([&base, &mine, &theirs], Winner::Theirs).unwrap();
        let expected = edit::set(&theirs, &["a"], sound(&mine).get("a"));
        assert!(
            merged.clashes.is_empty() && same(&sound(&merged.text), &sound(&expected)),
            "{}",
            merged.text
        );
        let mut kept = remarks(&merged.text);
        kept.dedup();
        assert_eq!(kept, remarks(&base), "{base}\n--\n{mine}\n--\n{theirs}\n--\n{}", merged.text);
    }
}

#[test]
fn a_large_file_merges_with_every_comment() {
    let text = |remark: &str, changed: usize| {
        let lines = (0..20_000).map(|n| format!("  {remark}\n  \"k{n}\": {}", u8::from(n == changed)));
        let skills = json!((changed..changed + 20_000).map(|n| n.to_string()).collect::<Vec<_>>());
        format!("{{\n{},\n  \"disabled_skills\": {skills}\n}}", lines.collect::<Vec<_>>().join(",\n"))
    };
    let texts = [text("", 0), text("// mine", 1), text("// theirs", 2)];
    let merged = merged(JSON, texts.each_ref().map(String::as_str), Winner::Mine);
    assert_eq!((comments(&merged.text).len(), merged.clashes.len()), (40_000, 0));
}

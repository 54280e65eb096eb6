//! Mutates real-looking input for each parser that we wrote, and checks what must always hold.
//!
//! As tests, each runs a fixed number of seeded rounds. `FUZZ_SECONDS=600` runs new ones for that long.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use base::secrets::Redactor;
use changes::mcp::import;
use changes::repair;
use fermi::skills::file::{self, SkillFile};
use fermi::{Layer, Report};
use files::env::EnvFile;
use files::jsonc::{self, edit, parse_object};
use imports::mcp::convert::Converter;
use imports::mcp::{paste, pick};
use serde_json::json;

use crate::edits::comments_of;
use crate::support::*;

const ROUNDS: u64 = 1500;

const PIECES: [&str; 52] = [
    "\"", "'", "“", "”", "‘", "\\", "\\\\", "\\u12", "\n", "\r\n", "\r", "\t", " ", "\u{a0}", "\u{feff}",
    "{", "}", "[", "]", ":", "：", ",", "，", "=", "#", " #", "//", "/*", "*/", "---", "\n---\n", "- ", "|",
    ">", "&a", "*a", "$", "${", "${A}", "${input:", "{env:", "null", "true", "0", "1e9", "夜", "😀",
    "export ", "--", "-e ", "\"\"", "{}",
];

fn mutated(seeds: &[&str], random: &mut fastrand::Rng) -> String {
    let mut text = seeds[random.usize(..seeds.len())].to_owned();
    for _ in 0..random.usize(1..6) {
        let mut span = |text: &str| {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            start..text.floor_char_boundary(start + [0, 0, 1, 3, 12, 60][random.usize(..6)])
        };
        let other = seeds[text.len() % seeds.len()];
        let (place, borrowed) = (span(&text), &other[span(other)]);
        text.replace_range(place, [PIECES[random.usize(..PIECES.len())], borrowed, ""][random.usize(..3)]);
    }
    text
}

/// Plays `fixed` seeded rounds, or new ones for `FUZZ_SECONDS`.
pub fn rounds(fixed: u64, mut round: impl FnMut(&mut fastrand::Rng)) {
    let limit =
        std::env::var("FUZZ_SECONDS").ok().map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let (began, mut count) = (Instant::now(), 0);
    while limit.map_or(count < fixed, |limit| began.elapsed() < limit) {
        let seed = limit.map_or(count, |_| fastrand::u64(..));
        let held = catch_unwind(AssertUnwindSafe(|| round(&mut fastrand::Rng::with_seed(seed))));
        assert!(held.is_ok(), "with seed {seed}");
        count += 1;
    }
    println!("{count} inputs");
}

/// Checks each seed, and then mutations of them.
pub fn fuzz(seeds: &[&str], check: impl Fn(&Arc<Report>, &str)) {
    let sandbox = Sandbox::ready(json!({}));
    let (mut report, mut count) = (sandbox.report(), 0);
    seeds.iter().for_each(|seed| check(&report, seed));
    rounds(ROUNDS, |random| {
        let text = mutated(seeds, random);
        assert!(catch_unwind(AssertUnwindSafe(|| check(&report, &text))).is_ok(), "on {text:?}");
        count += 1;
        if count % 10_000 == 0 {
            report = sandbox.report();
        }
    });
}

/// Counts the inputs that get as far as a test's assertions. Without it, code that refused every input would pass.
#[derive(Default)]
pub struct Judged(Cell<usize>);

impl Judged {
    pub fn count(&self) {
        self.0.set(self.0.get() + 1);
    }

    #[track_caller]
    pub fn assert_enough(&self) {
        assert!(self.0.get() >= 20, "only {} inputs were judged", self.0.get());
    }
}

/// Resolves a home with `text` in it and plans every repair. None may leave JSON that Fermi cannot read.
fn resolve_and_repair(report: &Arc<Report>, name: &str, text: &str) {
    let (mut draft, path) = (draft_of(report), report.snapshot.layout.fermi().join(name));
    draft.write_unchecked(&path, text).unwrap();
    let found = draft.resolve();
    for problem in &found.problems {
        let mut repaired = draft.clone();
        if repair::carry_out(&mut repaired, &found, problem).is_ok() && name.ends_with(".json") {
            assert!(repaired.disk().json(&path).fault.is_none());
        }
    }
}

#[test]
fn fuzz_setting_one_variable_leaves_the_others() {
    let seeds = [
        "# keys\r\nANTHROPIC_API_KEY = 'one' \r\nB=two # work\r\nB=\"three\"\r\n",
        "\u{feff}export A=1\nB=\nC: x\nD=\"a\nb\"\nB=$A",
    ];
    fuzz(&seeds, |report, text| {
        let before = EnvFile::parse(text);
        for value in ["new", "'q'", "\"", " x ", "a # b", ""] {
            let after = EnvFile::parse(&before.with("B", value));
            assert_eq!(after.get("B"), Some(value));
            assert!(
                after
                    .assignments()
                    .filter(|(name, _)| *name != "B")
                    .eq(before.assignments().filter(|(name, _)| *name != "B"))
            );
        }
        assert_eq!(EnvFile::parse(&before.without("B")).get("B"), None);
        resolve_and_repair(report, ".env", text);
    });
}

#[test]
fn fuzz_setting_one_field_of_frontmatter_leaves_the_rest() {
    let seeds = [
        "---\nname: a # why\ndescription: Use when: x\nmetadata:\n  k: [1, 2]\n---\n\n# Title\nBody.\n",
        "\u{feff}---\r\nname: \"b\"\r\ndescription: >\r\n  Two\r\n  lines\r\nuser-invocable: 'no'\r\n---\r\nBody",
        "---\r\u{a0}description: >\r\n  Two\r\n---\r\nBody",
        "type: agent\nname: x\ntools:\n- read\n- bash\nsystem_prompt: |\n  Hi\nmax_tool_rounds: 100\n",
    ];
    let judged = Judged::default();
    fuzz(&seeds, |report, text| {
        let before = SkillFile::parse(text);
        assert!(before.mended.iter().all(|mended| SkillFile::parse(mended).fault.is_none()));
        if let Some(edited) = file::with_field(text, "description", Some(&json!("New: text"))) {
            judged.count();
            let after = SkillFile::parse(&edited);
            assert_eq!(after.description, "New: text");
            assert!(before.fields.is_null() || after.fields["name"] == before.fields["name"]);
            assert!(edited.ends_with(file::body(text).trim_start_matches('\u{feff}')));
        }
        resolve_and_repair(report, "skills/a/SKILL.md", text);
        resolve_and_repair(report, "agent_templates/a/agent.yaml", text);
    });
    judged.assert_enough();
}

#[test]
fn fuzz_settings_are_mended_and_edited_with_every_comment() {
    let seeds = [
        "// mine\n{\n  \"theme_mode\": \"dark\", /* x */\n  \"summarize_hint\": {\"level1\": 5},\n  \"disabled_skills\": [\"docx\"]\n}\n",
        r#"{"mcp_servers": {"a": {"command": "C:\\x y", "args": ["--token", "t"], "env": {"K": "${V}"}}, "b": {"url": "http://h/sse"}}}"#,
        r#"{"providers": {"c": {"base_url": "http://h/v1", "api_key": "k", "models": [{"id": "m", "context_length": 9}]}}, "default_model": "c:m"}"#,
        "{ 'model_tiers'：{“high”: {provider: 'anthropic'},}，\"a\": \"C:\\Users\" # x\r\n}",
    ];
    let judged = Judged::default();
    fuzz(&seeds, |report, text| {
        let valid = parse_object(text, true)
            .map_or_else(|fault| fault.mended.map(|mended| mended.text), |_| Some(text.to_owned()));
        if let Some(valid) = valid {
            judged.count();
            let mut expected = parse_object(&valid, true).unwrap();
            let first = jsonc::entries(&expected).next().map(|(key, _)| key.clone()).unwrap_or_default();
            let edited =
                edit::set(&edit::set(&valid, &[&first], None), &["added"], Some(&json!({ "a": [1] })));
            expected.as_object_mut().unwrap().remove(&first);
            expected["added"] = json!({ "a": [1] });
            assert!(jsonc::same(&parse_object(&edited, true).unwrap(), &expected));
            assert_eq!(comments_of(&edited), comments_of(&valid));
        }
        let with_key = format!("{text} {KEY} {text}");
        assert!(!Redactor::default().text(&with_key).contains(KEY));
        resolve_and_repair(report, "settings.json", text);
    });
    judged.assert_enough();
}

#[test]
fn fuzz_each_pasted_server_that_is_taken_is_read_back() {
    let seeds = [
        r#"{"inputs": [{"id": "k"}], "servers": {"a": {"command": "cmd", "args": ["/c", "npx", "${workspaceFolder}"], "env": {"K": "${input:k}"}}}}"#,
        r#""a": {"type": "http", "url": "https://h/mcp", "headers": {"Authorization": "Bearer ${T:-x}"}},"#,
        "[mcp_servers.a]\ncommand = \"npx\"\nenv_vars = [\"A\", { name = \"B\" }]\n",
        "claude mcp add -e A=1 B=2 --transport=sse x https://h/sse -H \"K: v\" -- npx 'a b'",
        "```sh\nA=1 docker run -i <YOUR_KEY> ~/x\n```",
        r#"claude mcp add-json a '{"command": {"path": "x"}}'"#,
    ];
    let judged = Judged::default();
    fuzz(&seeds, |report, text| {
        let candidates = paste::pasted(Converter::new(report), text).unwrap_or_default();
        let (picks, _) = pick::unattended(report, &candidates, Layer::Global);
        let mut draft = draft_of(report);
        if import::plan(&mut draft, Layer::Global, &picks).is_ok() {
            if !picks.is_empty() {
                judged.count();
            }
            assert_eq!(draft.resolve().servers.all.len(), picks.len());
        }
    });
    judged.assert_enough();
}

//! Projects made at random out of links, odd names and slips. On Windows, where making a link takes a
//! privilege, they have none.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use base::platform;
use fastrand::Rng;
use serde_json::json;

use crate::each;
use crate::sandbox::*;

const PROJECTS: u64 = 100;
/// In every file outside the project, as `marker` is in every key.
const OUTSIDE: &str = "text-from-outside";
const NAMES: [&str; 8] = ["notes", "My_Notes", "Two Words", "笔记", "UPPER", "-dash", "a.b", "it's"];

enum Node {
    File(String),
    Folder(Vec<(String, Node)>),
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// One of `names`, holding one of `texts`. `MARK` in it will say on which side the file lies.
fn file(random: &mut Rng, names: &[&str], texts: &[&str]) -> (String, Node) {
    (pick(random, names).into(), Node::File(pick(random, texts).into()))
}

fn folder(name: &str, children: Vec<(String, Node)>) -> (String, Node) {
    (name.into(), Node::Folder(children))
}

fn kind(random: &mut Rng, name: &str, item: fn(&mut Rng) -> Vec<(String, Node)>) -> (String, Node) {
    let count = random.usize(1..=3);
    let names = random.choose_multiple(NAMES, count);
    folder(name, names.into_iter().map(|name| folder(name, item(random))).collect())
}

fn skill(random: &mut Rng) -> Vec<(String, Node)> {
    let texts = [
        "MARK\n",
        "---\nname: Bad_Name\n---\nMARK\n",
        "---\ndescription: Use when: asked\n---\nMARK\n",
        "---\rname: old-mac\r---\rMARK\r",
    ];
    let file = file(random, &["SKILL.md", "skill.md", "SKILL.md.txt", "SKILLS.md"], &texts);
    vec![if random.u8(..6) == 0 { folder("nested", vec![file]) } else { file }]
}

fn hook(random: &mut Rng) -> Vec<(String, Node)> {
    let texts = [
        r#"{"event": "Stop", "command": "sh", "disabled": true, "about": "MARK"}"#,
        r#"{"event": "stop", "type": "command", "command": "sh", "disabled": true, "about": "MARK",}"#,
        r#"{"event": "Stop", "type": "command", "command": "sh -e", "about": "MARK"}"#,
    ];
    vec![file(random, &["hook.json", "hooks.json", "hook.json.txt"], &texts)]
}

fn agent(random: &mut Rng) -> Vec<(String, Node)> {
    let texts = [
        "# MARK\ntype: agent\nmax_tool_rounds: 100\nsystem_prompt_file: prompt.md\n",
        "# MARK\nmax_tool_rounds: 5\nsystem_prompt_file: prompt.md\n",
        "# MARK\ntype: agent\nmax_tool_rounds: 100\ndescription: Use when: asked\n",
    ];
    vec![
        file(random, &["agent.yaml", "agent.yml"], &texts),
        file(random, &["prompt.md", "Prompt.md"], &["MARK\n"]),
    ]
}

fn project(random: &mut Rng) -> Node {
    let settings = [
        "// MARK\n{\"theme_mode\": \"dark\",}",
        "// MARK\n{\"themeMode\": \"Dark\"}",
        "\u{feff}{\"about\": \"MARK\"}",
    ];
    let rules = [r#"{"rules": [], "about": "MARK"}"#, r#"{"version": 1, "rules": [], "about": "MARK",}"#];
    let servers = [r#"{"mcpServers": {"a": {"command": "sh", "args": ["MARK"], "disabled": true}}}"#];
    let fermi = vec![
        file(random, &["settings.json", "settings.json", "settings.jsonc"], &settings),
        file(random, &["permissions.json"], &rules),
        kind(random, "skills", skill),
        kind(random, "hooks", hook),
        kind(random, "agent_templates", agent),
    ];
    let prompts =
        vec![folder("sub-agent", vec![file(random, &["oneshot.md", "persistent.md"], &["MARK\n"])])];
    Node::Folder(vec![
        folder(".fermi", fermi),
        folder("prompts", prompts),
        file(random, &["AGENTS.md", "agents.md"], &["MARK\n"]),
        file(random, &[".mcp.json"], &servers),
        file(random, &[".env"], &["OPENAI_API_KEY=MARK\n"]),
    ])
}

struct Builder<'a> {
    sandbox: &'a Sandbox,
    random: Rng,
    places: usize,
}

impl Builder<'_> {
    /// A free path, in the project or outside it.
    fn place(&mut self, inside: bool) -> PathBuf {
        // The last is outside, though its path starts like the project's.
        let folders = ["home/documents", "project-old"];
        let folder =
            self.sandbox.root.join(if inside { "project/store" } else { pick(&mut self.random, &folders) });
        fs::create_dir_all(&folder).unwrap();
        self.places += 1;
        folder.join(self.places.to_string())
    }

    fn link(&mut self, path: &Path, target: &Path) {
        if self.random.u8(..4) == 0 {
            let inside = self.random.bool();
            let hop = self.place(inside);
            self.link(&hop, target);
            return self.link(path, &hop);
        }
        let [from, to] = [path, target].map(|path| path.strip_prefix(&self.sandbox.root).unwrap());
        let relative = from.iter().skip(1).map(|_| "..").collect::<PathBuf>().join(to);
        platform::link(if self.random.bool() { &relative } else { target }, path).unwrap();
    }

    /// Puts `node` at `path`, or a link in its place.
    fn put(&mut self, path: &Path, node: &Node) {
        let target = match self.random.u8(..24) {
            _ if cfg!(windows) => return self.create(path, node),
            kind @ 0..=3 => {
                let target = self.place(kind == 0);
                self.create(&target, node);
                target
            }
            4 => match node {
                Node::File(_) => {
                    self.sandbox.path(pick(&mut self.random, &[ENV, "~/.fermi/state/oauth.json", SETTINGS]))
                }
                Node::Folder(_) => self.sandbox.path("~/.fermi"),
            },
            5 if self.random.bool() => self.place(false),
            5 if self.random.bool() => path.to_owned(),
            _ => return self.create(path, node),
        };
        self.link(path, &target);
    }

    fn create(&mut self, path: &Path, node: &Node) {
        match node {
            Node::File(text) => {
                let mark = if path.starts_with(&self.sandbox.project) { "our-own-text" } else { OUTSIDE };
                fs::write(path, text.replace("MARK", mark)).unwrap();
            }
            Node::Folder(children) => {
                fs::create_dir_all(path).unwrap();
                for (name, child) in children {
                    self.put(&path.join(name), child);
                }
            }
        }
    }
}

#[test]
fn fix_brings_nothing_into_a_project_and_changes_nothing_outside_it() {
    let repaired = Cell::new(0);
    each(0..PROJECTS, |seed| {
        let tokens = json!({ "version": 1, "github_copilot": { "access_token": "marker-token" } });
        let sandbox = Sandbox::ready(json!({})).with("~/.fermi/state/oauth.json", tokens.to_string());
        let mut random = Rng::with_seed(seed);
        let tree = project(&mut random);
        Builder { sandbox: &sandbox, random, places: 0 }.create(&sandbox.project, &tree);

        let before = sandbox.fermi_files();
        let output = sandbox.run_with(&["fix"], "");
        let after = sandbox.fermi_files();
        let mut changed =
            before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path));
        assert_eq!(changed.find(|path| !path.starts_with(&sandbox.project)), None, "seed {seed}");
        let mut leaks = sandbox.copies("api_key_env");
        // History may keep the user's own settings, but the project may not.
        leaks.retain(|path| path.starts_with(&sandbox.project));
        leaks.extend([sandbox.copies(OUTSIDE), sandbox.leaks("marker")].concat());
        assert!(leaks.is_empty(), "seed {seed}: text from outside is in {leaks:?}");
        assert!(output.status.success(), "seed {seed}: {}", crate::printed(&output));
        repaired.set(repaired.get() + u64::from(before != after));
    });
    assert!(repaired.get() > PROJECTS / 3, "only {} projects had anything repaired", repaired.get());
}

//! Other tools' commands, agents and memory, as items.

use std::path::Path;

use base::{Language, Text};
use fermi::agents::template::Template;
use fermi::skills::file::{self, SkillFile};
use fermi::{Layer, Report};
use imports::homes::Scope;
use imports::item::{Item, Part};
use imports::{agents, commands, memory};
use serde_json::{Value, json};

use crate::support::*;

type Converter = fn(Scope) -> Vec<Item>;

const INPUT: &str = "\n\nArguments, if any: $ARGUMENTS\n";

fn home() -> Sandbox {
    Sandbox::ready(json!({}))
}

/// `folder` starts with `~/` or `project/`.
fn items(home: &Sandbox, folder: &str, convert: Converter) -> Vec<Item> {
    let (report, path) = (home.report(), home.path(folder));
    let at = |report: &Report, layer| {
        convert(Scope { report, folder: &path, layer, is_trusted: layer == Layer::Global })
    };
    if folder.starts_with('~') {
        at(&report.elsewhere(None), Layer::Global)
    } else {
        at(&report, Layer::Project)
    }
}

fn keys(texts: &[Text]) -> Vec<&str> {
    texts.iter().map(|text| text.key.trim_start_matches("prompt.")).collect()
}

fn names(items: &[Item]) -> Vec<String> {
    items.iter().map(|item| item.name.render(Language::English)).collect()
}

fn obstacle(item: &Item) -> &str {
    item.obstacle.as_ref().map_or("", |why| &why.key)
}

pub fn text_in(part: &Part, name: &str) -> String {
    match part {
        Part::Skill { content, .. } | Part::Agent { content, .. } => {
            String::from_utf8(content.get(Path::new(name)).unwrap().bytes().unwrap().to_vec()).unwrap()
        }
        Part::Memory(text) => text.clone(),
        _ => panic!("it has no text"),
    }
}

fn body(parts: &[Part]) -> String {
    file::body(&text_in(&parts[0], "SKILL.md")).to_owned()
}

fn command(text: &str) -> Item {
    items(&home().with("~/.claude/commands/go.md", text), "~/.claude", commands::of_claude).remove(0)
}

fn agent(fields: &str) -> (Item, Value) {
    let text = format!("---\nname: helper\ndescription: Helps.\n{fields}\n---\nYou help.");
    let item = items(&home().with("~/.claude/agents/a.md", text), "~/.claude", agents::of_claude).remove(0);
    let spec = Template::parse(&text_in(&item.parts[0], "agent.yaml")).spec().clone();
    (item, spec)
}

fn project_memory(home: &Sandbox) -> Vec<Item> {
    items(home, "project/.claude", memory::of_claude)
}

#[test]
fn a_command_that_fermi_reads_alike_has_no_changes() {
    let item = command(
        "\u{feff}---\r\ndescription: Use when: asked\r\nuser-invocable: No\r\n---\r\n\r\nFix $ARGUMENTS.\r\n",
    );
    let expected = "---\nname: \"go\"\ndescription: \"Use when: asked\"\nuser-invocable: false\n---\n\nFix $ARGUMENTS.\n";
    assert_eq!(text_in(&item.parts[0], "SKILL.md"), expected);
    assert_eq!((item.changes, item.doubts), (vec![], vec![]));
}

#[test]
fn every_command_gets_a_name_of_its_own_that_can_be_typed() {
    let home = home().with("~/.claude/skills/deploy/SKILL.md", "Deploy.");
    for name in ["Front End/x", "front-end-x", "review", "docx", "deploy", "审查", "提交", ".hidden"] {
        home.write(&format!("~/.claude/commands/{name}.md"), "Do $ARGUMENTS");
    }
    let items = items(&home, "~/.claude", commands::of_claude);
    let names = names(&items);
    assert_eq!(names[..4], ["deploy-command", "docx-command", "front-end-x", "review-command"]);
    assert!(names[4] != names[5] && names.iter().all(|name| file::is_valid_name(name)));
    assert_eq!(names[6..], ["front-end-x-2"]);
    assert_eq!(items.iter().filter(|item| keys(&item.changes) == ["command_renamed"]).count(), 6);
}

#[test]
fn a_first_argument_with_no_zeroth_is_asked_about() {
    let item = command("Move $1 to $2 for $1.50 or $25.");
    let options: Vec<String> = item.choice.unwrap().options.iter().map(|(_, parts)| body(parts)).collect();
    assert_eq!(options[0], format!("Move $0 to $1 for $1.50 or $25.{INPUT}"));
    assert_eq!(options[1], format!("Move $1 to $2 for $1.50 or $25.{INPUT}"));
    assert!(options[2].starts_with("Move ＄1 to ＄2 for"));
    assert!(command("$1 costs $0.00").choice.is_some());
    for clear in ["$0 and $1", "$ARGUMENTS[0] and $1", "It costs $1,000", r"It costs \$1"] {
        assert!(command(clear).choice.is_none(), "{clear}");
    }
}

#[test]
fn what_claude_code_does_before_sending_is_put_into_words() {
    let item = command(concat!(
        "---\narguments: [issue, to]\nallowed-tools: Bash(git:*)\nargument-hint: [a] [b]\ndisallowed-tools: Edit\n---\n",
        "Fix $issue in $to-be, not $total or \\$issue. See @src/a.ts, not @bob, @ui/* or `@b.ts`.\n",
        "Status: !`git status` A=!`b` `c !` d `e`\n```!\n${CLAUDE_PROJECT_DIR}/x ${CLAUDE_SKILL_DIR}/y\n```",
    ));
    let expected = concat!(
        "Fix $0 in $1-be, not $total or ＄issue. See @src/a.ts (read this file), not @bob, @ui/* or `@b.ts`.\n",
        "Status: (run `git status` first, and use its output here) A=!`b` `c !` d `e`\n",
        "Run these commands first, and use their output here:\n```\n./x ~/.claude/commands/y\n```\n\n",
        "Above, ＄ stands for an ordinary dollar sign.",
    );
    assert_eq!(body(&item.parts), format!("{expected}{INPUT}"));
    assert_eq!(
        keys(&item.changes).join(" "),
        "variable variable files_asked_for commands_asked_for names_numbered split_at_spaces plain_dollar \
         input_added asks_as_usual fields_lost"
    );
    assert_eq!(keys(&item.doubts), ["restraints_lost"]);
}

#[test]
fn a_codex_prompt_counts_from_one_and_is_for_the_user_alone() {
    let home = home().with("~/.codex/prompts/go.md", "$1 $9 $0 $$ $$2 $FILE $ARGUMENTS");
    let item = items(&home, "~/.codex", commands::of_codex).remove(0);
    assert!(body(&item.parts).starts_with("$0 $8 ＄0 $ ＄2 $FILE $ARGUMENTS\n"));
    assert!(body(&item.parts).contains("For each of $FILE above"));
    assert_eq!(
        SkillFile::parse(&text_in(&item.parts[0], "SKILL.md")).fields["disable-model-invocation"],
        true
    );
}

#[test]
fn an_agent_gets_no_more_tools_than_it_had_without_a_word() {
    let rows = [
        ("", json!(["all", null, "all"]), ""),
        ("tools: '*'", json!(["all", null, "all"]), ""),
        ("tools: []", json!([null, [], null]), ""),
        ("tools: Read, Task,Bash(*)", json!([null, ["read_file", "bash"], null]), "tools_lost"),
        ("tools:\n  - Grep\n  - mcp__a", json!([null, ["grep"], ["a"]]), ""),
        ("tools: mcp__a__b", json!([null, [], ["a"]]), "whole_servers"),
        ("tools: Bash(git add:*, git rm:*)", json!([null, ["bash"], null]), "whole_tools"),
        ("tools: read, shell", json!([null, [], null]), "tools_lost no_tools"),
        (
            "tools: Read, Bash\ndisallowedTools: Bash(rm *)",
            json!([null, ["read_file"], null]),
            "wholly_forbidden",
        ),
        ("disallowedTools: mcp__a", json!(["all", null, null]), "no_servers"),
        (
            "disallowedTools: Write, Edit, Bash, WebFetch, WebSearch",
            json!([null, ["read_file", "list_dir", "glob", "grep", "time"], "all"]),
            "",
        ),
        (
            "tools: Read\npermissionMode: plan\ncolor: red",
            json!([null, ["read_file"], null]),
            "fields_lost restraints_lost",
        ),
    ];
    for (fields, expected, words) in rows {
        let (item, spec) = agent(fields);
        assert_eq!(json!([spec["tool_tier"], spec["tools"], spec["mcp_tools"]]), expected, "{fields}");
        let mut said = [keys(&item.changes), keys(&item.doubts)].concat();
        said.retain(|key| !["announced", "no_background"].contains(key));
        assert_eq!(said.join(" "), words, "{fields}");
    }
}

#[test]
fn examples_in_a_description_hide_no_field() {
    let text = "---\nname: Reviewer\ndescription: Use when: done. Examples:\n<example>\nContext: a PR\nuser: \"Look\"\n\
                tools: Read\nmodel: opus\n---\nYou review.";
    let tier = json!({ "provider": "anthropic", "selection_key": "claude-opus-4-6", "model_id": "claude-opus-4-6", "thinking_level": "high" });
    let home = Sandbox::ready(json!({ "model_tiers": { "high": tier } }))
        .with("project/.claude/agents/team/x.md", text)
        .with("project/.claude/agents/README.md", "# Our agents");
    let items = items(&home, "project/.claude", agents::of_claude);
    let [template, Part::Setting { key, value }, Part::Memory(line)] = &items[0].parts[..] else { panic!() };
    let spec = Template::parse(&text_in(template, "agent.yaml")).spec().clone();
    assert_eq!(
        [&spec["name"], &spec["tools"], &spec["model"]],
        [&json!("reviewer-agent"), &json!(["read_file"]), &Value::Null]
    );
    assert!(spec["description"].as_str().unwrap().ends_with("user: \"Look\""));
    assert_eq!(text_in(template, "system_prompt.md"), "You review.\n");
    assert_eq!((key.as_str(), value), ("agent_models.reviewer-agent", &tier));
    assert!(line.ends_with("`reviewer-agent`: Use when: done."));
    assert_eq!(obstacle(&items[1]), "prompt.not_an_agent");
    assert!(keys(&agent("model: haiku").0.changes).contains(&"not_pinned"));
}

#[test]
fn imports_are_copied_from_beside_their_importer_for_four_hops() {
    let home = home()
        .with(
            "project/CLAUDE.md",
            "@AGENTS.md\n<!-- For us:\n@x.md -->\n@docs/1.md\nSee @a.json, `@x.md`.\n```\n@x.md\n```",
        )
        .with("project/x.md", "Never")
        .with("project/a.json", "{}");
    for hop in 1..=5 {
        home.write(&format!("project/docs/{hop}.md"), format!("Hop {hop} @../CLAUDE.md\n@{}.md", hop + 1));
    }
    let item = project_memory(&home).remove(0);
    let hops: String = (1..=4).map(|hop| format!("Hop {hop} @../CLAUDE.md\n")).collect();
    let expected = format!(
        "{hops}@5.md\n\nSee @a.json, `@x.md`.\n```\n@x.md\n```\n\nContents of `a.json`:\n\n```\n{{}}\n```"
    );
    assert_eq!(text_in(&item.parts[0], ""), expected);
    assert_eq!(keys(&item.changes), ["imports_copied", "import_left_out", "comments_removed"]);
    home.write("project/CLAUDE.md", "@AGENTS.md\n");
    assert!(project_memory(&home).is_empty());
}

#[test]
#[cfg(unix)]
fn a_project_cannot_draw_in_what_is_the_users() {
    let mentions =
        "@~/a.md @../home/a.md @out.md @.env @env.md @CLAUDE.local.md @.git/config @key.md @secrets.yaml";
    let home = home().with("project/CLAUDE.md", mentions).with("project/key.md", format!("Use {KEY}"));
    for name in [
        "~/a.md",
        "~/own/b.md",
        "project/.env",
        "project/CLAUDE.local.md",
        "project/.git/config",
        "project/secrets.yaml",
    ] {
        home.write(name, "Mine");
    }
    home.link("project/out.md", "~/a.md");
    home.link("project/env.md", "project/.env");
    for kind in ["commands", "agents", "rules"] {
        home.link(&format!("project/.claude/{kind}/a.md"), "~/a.md");
        home.link(&format!("project/.claude/{kind}/b.md"), "project/CLAUDE.local.md");
        home.link(&format!("project/.claude/{kind}/folder"), "~/own");
        home.link(&format!("project/.claude/{kind}/loop"), &format!("project/.claude/{kind}"));
    }
    let mut found = project_memory(&home);
    let first = found.remove(0);
    assert_eq!((text_in(&first.parts[0], "").as_str(), first.choice.is_none()), (mentions, true));
    assert_eq!(keys(&first.changes), ["import_left_out"; 6], "one for each file");
    assert_eq!(obstacle(&found.pop().unwrap()), "prompt.no_private_memory");
    for found in [
        found,
        items(&home, "project/.claude", commands::of_claude),
        items(&home, "project/.claude", agents::of_claude),
    ] {
        let why: Vec<_> = found.iter().map(obstacle).collect();
        assert_eq!(why, ["prompt.leads_out", "prompt.leads_to_private", "prompt.leads_out"]);
    }
}

#[test]
fn the_users_imports_from_elsewhere_are_asked_about() {
    let home = home()
        .with("~/.claude/CLAUDE.md", "@near.md\n@~/far.md\n@.credentials.json")
        .with("~/.claude/near.md", "Near")
        .with("~/.claude/.credentials.json", "{}")
        .with("~/far.md", "Far");
    let choice = items(&home, "~/.claude", memory::of_claude).remove(0).choice.unwrap();
    let texts: Vec<_> = choice.options.iter().map(|(_, parts)| text_in(&parts[0], "")).collect();
    assert_eq!(texts, ["Near\n\nFar\n\n@.credentials.json", "Near\n\n@~/far.md\n@.credentials.json"]);
}

#[test]
fn rules_state_their_files_and_other_folders_are_reported() {
    let home = home()
        .with("project/.claude/rules/a.md", "---\npaths: src/*.{ts,tsx}, **/b\n---\nBe brief.")
        .with("project/web/CLAUDE.md", "Below")
        .with("project/../CLAUDE.md", "Above");
    let items = project_memory(&home);
    assert!(text_in(&items[0].parts[0], "").contains("match `src/*.{ts,tsx}`, `**/b`:\n\nBe brief."));
    assert_eq!(
        items.iter().map(obstacle).collect::<Vec<_>>(),
        ["", "prompt.other_folder", "prompt.other_folder"]
    );
}

#[test]
fn codex_prefers_its_override_and_shares_a_projects_file() {
    let home = home();
    for name in [
        "~/.codex/AGENTS.md",
        "~/.codex/AGENTS.override.md",
        "project/AGENTS.md",
        "project/AGENTS.override.md",
    ] {
        home.write(name, name);
    }
    let own = items(&home, "~/.codex", memory::of_codex);
    assert_eq!(names(&own), ["AGENTS.override.md", "AGENTS.md"]);
    assert_eq!([keys(&own[0].doubts), keys(&own[1].doubts)], [vec![], vec!["overridden"]]);
    let projects = items(&home, "project/.codex", memory::of_codex);
    assert_eq!((projects.len(), keys(&projects[0].doubts)), (1, vec!["overrides"]));
}

#[test]
#[cfg(unix)]
fn nothing_is_added_to_claudes_own_file_through_a_link() {
    let home = home()
        .with("project/CLAUDE.md", "@a.md")
        .with("project/a.md", "More")
        .with("project/.claude/rules/b.md", "Rule")
        .with("project/.claude/agents/c.md", "---\nname: c\ndescription: C.\n---\nC");
    home.link("project/AGENTS.md", "project/CLAUDE.md");
    let found = project_memory(&home);
    assert_eq!((text_in(&found[0].parts[0], "").as_str(), obstacle(&found[1])), ("@a.md", "prompt.linked"));
    assert_eq!(items(&home, "project/.claude", agents::of_claude)[0].parts.len(), 1);
}

#[test]
fn a_project_with_only_claudes_instructions_is_offered_a_copy() {
    let home = home()
        .with("project/CLAUDE.md", "Use tabs.\r\n@a.md\r\n")
        .with("project/a.md", "More.")
        .with("project/CLAUDE.local.md", "Mine.")
        .with("project/.claude/rules/b.md", "Rule.");
    let before = home.fermi_files();
    home.fix();
    assert!(home.fermi_files() == before, "Fix all leaves it");
    home.repair("claude_memory");
    assert_eq!(home.read("project/AGENTS.md"), "Use tabs.\nMore.\n\nRule.\n");
    assert_eq!(home.problems(), [""; 0]);
    home.undo();
    assert!(!home.exists("project/AGENTS.md"));

    home.write("project/AGENTS.md", "Use tabs.\nOld.\nMore.\n");
    assert_eq!(keys(&project_memory(&home)[0].doubts), ["mostly_there"]);
}

#[test]
fn a_limit_on_turns_is_said_to_be_lost_only_if_it_is() {
    for (turns, rounds, is_lost) in [(5, 100, true), (250, 250, false)] {
        let (item, spec) = agent(&format!("maxTurns: {turns}"));
        assert_eq!(spec["max_tool_rounds"], rounds);
        assert_eq!(keys(&item.changes).contains(&"fields_lost"), is_lost, "{turns}");
    }
}

#[test]
fn an_import_counts_once_against_the_limit_when_there_is_a_choice() {
    let home = home()
        .with("~/.claude/CLAUDE.md", "@near.md\n@~/far.md")
        .with("~/.claude/near.md", "Near. ".repeat(120_000))
        .with("~/far.md", "Far");
    let choice = items(&home, "~/.claude", memory::of_claude).remove(0).choice.unwrap();
    let with_all = text_in(&choice.options[0].1[0], "");
    assert!(with_all.starts_with("Near.") && with_all.ends_with("Far"));
}

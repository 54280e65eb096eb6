//! Whatever a command, agent or memory file holds, Fermi can load what it becomes.

use std::fs;

use fermi::agents::template::Template;
use fermi::skills::file::{self, SkillFile};
use fermi::{Layer, Report};
use files::Disk;
use imports::homes::Scope;
use imports::item::{Item, Part};
use imports::{agents, commands, memory};

use crate::fuzz::{Judged, fuzz};
use crate::moved_prompts::text_in;

/// The first part of each way to take what `text` becomes as the project's file `name`.
fn converted(report: &Report, name: &str, text: &str, convert: fn(Scope) -> Vec<Item>) -> Vec<Part> {
    let folder = report.snapshot.layout.working_folder().join(".claude");
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), text).unwrap();
    let ways = |item: Item| match item.choice {
        Some(choice) => choice.options.into_iter().map(|(_, parts)| parts).collect(),
        None => vec![item.parts],
    };
    let items = convert(Scope { report, folder: &folder, layer: Layer::Project, is_trusted: false });
    items.into_iter().flat_map(ways).filter_map(|parts| parts.into_iter().next()).collect()
}

#[test]
fn fuzz_each_command_becomes_a_skill_that_loads() {
    let seeds = [
        "---\ndescription: Use when: x\narguments: [a, b-c]\nargument-hint: [a] [b]\n---\n$a $b-c \\$1 $ARGUMENTS[2]3 @x/y.md.",
        "# Title\n!`git log $1` costs $2.50 $$3 $FILE\n```!\n${CLAUDE_SKILL_DIR}/x\n```\n",
    ];
    let judged = Judged::default();
    fuzz(&seeds, |report, text| {
        let claudes = converted(report, "commands/a.md", text, commands::of_claude);
        for part in claudes.iter().chain(&converted(report, "prompts/a.md", text, commands::of_codex)) {
            judged.count();
            let written = text_in(part, "SKILL.md");
            let skill = SkillFile::parse(&written);
            assert!(
                skill.fault.is_none()
                    && skill.fields["name"] == "a"
                    && skill.fields["description"].is_string()
            );
            assert!(file::body(&written).contains("$ARGUMENTS"));
        }
    });
    judged.assert_enough();
}

#[test]
fn fuzz_no_agent_would_crash_fermi() {
    let seeds = [
        "---\nname: a\ndescription: Use when: x\\n<example>\nuser: \"y\"\n</example>\ntools: Read, Bash(git *), mcp__a__b\nmodel: opus\n---\nHi",
        "---\nname: main\ndescription: >\n  Two\n  lines\ndisallowedTools:\n- Edit\n- mcp__*\nmaxTurns: 3\n---\n",
    ];
    let judged = Judged::default();
    fuzz(&seeds, |report, text| {
        for part in converted(report, "agents/a.md", text, agents::of_claude) {
            judged.count();
            let Part::Agent { name, .. } = &part else { panic!() };
            assert!(file::is_valid_name(name) && !fermi::agents::BUNDLED.contains(&name.as_str()));
            let (folder, template) =
                (report.snapshot.layout.working_folder(), Template::parse(&text_in(&part, "agent.yaml")));
            fs::write(folder.join("system_prompt.md"), text_in(&part, "system_prompt.md")).unwrap();
            assert!(template.crash(folder, &Disk::default(), &report.providers).is_none());
        }
    });
    judged.assert_enough();
}

#[test]
fn fuzz_memory_draws_in_no_key() {
    let seeds = [
        "# Ours\n@rules/a.md\n<!-- note\n-->\nSee @../../home/.fermi/.env and **@~/.fermi/settings.json#x**.\n```\n@a\n```\n",
        "---\npaths: src/*.{ts,tsx}, b\n---\n  @../CLAUDE.md \n@../../AGENTS.md\n``a ` @b`` @c\\ d.md。",
    ];
    let judged = Judged::default();
    fuzz(&seeds, |report, text| {
        converted(report, "rules/a.md", text, memory::of_claude);
        for part in converted(report, "CLAUDE.md", text, memory::of_claude) {
            judged.count();
            let written = text_in(&part, "");
            assert!(!written.is_empty() && !written.contains("ANTHROPIC_API_KEY"));
        }
    });
    judged.assert_enough();
}

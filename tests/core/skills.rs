use std::io::Write;

use base::Language;
use changes::skills::{self, SkillForm};
use fermi::Layer;
use imports::skills::{SkillOffer, sources};
use serde_json::json;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::*;

const TEXT: &str = "---\nname: tool\ndescription: Does a thing.\n---\n\nSteps.\n";

const INSTALLED: &str = "~/.fermi/skills/tool/SKILL.md";

fn archive(sandbox: &Sandbox, fill: impl FnOnce(&mut ZipWriter<std::fs::File>)) -> std::path::PathBuf {
    let path = sandbox.path("~/download.zip");
    let mut zip = ZipWriter::new(std::fs::File::create(&path).unwrap());
    fill(&mut zip);
    zip.finish().unwrap();
    path
}

fn add(zip: &mut ZipWriter<std::fs::File>, name: &str, text: &str) {
    zip.start_file(
        name,
        SimpleFileOptions::default().unix_permissions(if name.ends_with(".sh") { 0o755 } else { 0o644 }),
    )
    .unwrap();
    zip.write_all(text.as_bytes()).unwrap();
}

fn install(sandbox: &Sandbox, offer: &SkillOffer) {
    agreeing(|consent| {
        sandbox.config().apply(consent, |draft| skills::install(draft, Layer::Global, &[offer]))
    })
    .unwrap();
}

#[test]
fn a_skill_at_any_depth_lands_under_its_name_with_its_scripts_runnable() {
    for folder in ["", "repo-main/", "a/b/c/"] {
        let sandbox = Sandbox::empty();
        let zip = archive(&sandbox, |zip| {
            [("SKILL.md", TEXT), ("bin/run.sh", "")]
                .iter()
                .for_each(|(name, text)| add(zip, &format!("{folder}{name}"), text))
        });
        let offers = sources::at(&zip).unwrap();
        assert_eq!(offers[0].scripts.len(), 1);
        install(&sandbox, &offers[0]);
        assert_eq!(sandbox.read(INSTALLED), TEXT);
        assert!(
            base::platform::can_run(sandbox.mode("~/.fermi/skills/tool/bin/run.sh"))
                && !sandbox.exists("~/.fermi/skills/.staging")
        );
    }
}

#[test]
fn only_the_chosen_skill_is_installed_and_undo_brings_back_the_one_that_it_replaced() {
    let sandbox = Sandbox::empty().with(INSTALLED, "old").with("~/.fermi/skills/tool/notes.txt", "mine");
    let zip = archive(&sandbox, |zip| {
        ["one", "tool", "two"]
            .iter()
            .for_each(|name| add(zip, &format!("{name}/SKILL.md"), &TEXT.replace("tool", name)))
    });
    let (before, offers) = (sandbox.fermi_files(), sources::at(&zip).unwrap());
    assert_eq!(offers.len(), 3);
    install(&sandbox, &offers[1]);
    assert!(
        sandbox.read(INSTALLED) == TEXT
            && !sandbox.exists("~/.fermi/skills/tool/notes.txt")
            && !sandbox.exists("~/.fermi/skills/one")
    );
    sandbox.undo();
    assert!(sandbox.fermi_files() == before);
}

#[test]
fn an_entry_that_could_escape_is_refused_by_name() {
    let sandbox = Sandbox::empty();
    for name in ["../x", "/etc/x", "a/..\\..\\x", "C:/x", "link"] {
        let zip = archive(&sandbox, |zip| {
            add(zip, "SKILL.md", TEXT);
            if name == "link" {
                zip.add_symlink(name, "/etc", SimpleFileOptions::default()).unwrap()
            } else {
                add(zip, name, "")
            }
        });
        let refusal = sources::at(&zip).err().unwrap().message.render(Language::English);
        assert!(refusal.starts_with("Refused") && refusal.contains(&name.replace('\\', "/")), "{refusal}");
    }
}

#[test]
fn archives_past_the_limits_are_refused_without_being_unpacked() {
    let sandbox = Sandbox::empty();
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let many = archive(&sandbox, |zip| {
        (0..10_001).for_each(|index| zip.start_file(index.to_string(), stored).unwrap())
    });
    assert_eq!(sources::at(&many).err().unwrap().code(), "error.too_many_entries");

    // An entry's size stands 24 bytes into its record in the archive's directory.
    for (declared, code) in [(300_u32 << 20, "error.too_large"), (5, "error.bad_archive")] {
        let path = archive(&sandbox, |zip| add(zip, "SKILL.md", TEXT));
        let mut bytes = std::fs::read(&path).unwrap();
        let record = bytes.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
        bytes[record + 24..record + 28].copy_from_slice(&declared.to_le_bytes());
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(sources::at(&path).err().unwrap().code(), code);
    }
}

#[test]
fn skills_of_other_tools_are_found_and_made_loadable() {
    let sandbox = Sandbox::empty()
        .with("~/.claude/skills/My Tool/SKILL.md", "---\nname: Tool\ndescription: Use when: testing\n---\n")
        .with("~/.codex/skills/.system/own/SKILL.md", TEXT);
    let offers = sources::of_other_tools(&sandbox.report().snapshot);
    assert_eq!(offers.len(), 1);
    install(&sandbox, &offers[0]);
    assert_eq!(sandbox.read(INSTALLED), "---\nname: tool\ndescription: \"Use when: testing\"\n---\n");
}

#[test]
fn an_unquoted_colon_is_a_warning_with_a_repair() {
    let sandbox = Sandbox::empty()
        .with(INSTALLED, "---\r\nname: tool\r\ndescription: Use when: testing\r\n---\r\nSteps.");
    assert_eq!(sandbox.report().problems[0].position.unwrap().line, 3);
    sandbox.repair("skill_frontmatter");
    assert_eq!(
        sandbox.read(INSTALLED),
        "---\r\nname: tool\r\ndescription: \"Use when: testing\"\r\n---\r\nSteps."
    );
}

#[test]
fn a_form_keeps_frontmatter_that_it_does_not_know_and_a_renamed_skill_stays_off() {
    let sandbox = Sandbox::ready(json!({ "disabled_skills": ["tool"] }))
        .with(INSTALLED, TEXT.replace("---\n\n", "license: MIT # ours\n---\n\n"));
    let id = id_of(&sandbox.report().skills.all, "tool");
    let was = SkillForm::of(&sandbox.report(), &id).unwrap();
    let now = SkillForm {
        name: "better".into(),
        description: "Use when: x".into(),
        by_user: false,
        body: "New.\n".into(),
        ..was.clone()
    };
    sandbox.apply(change!("skill", "save", "id": id, "was": was, "now": now));
    let expected = "---\nname: better\ndescription: \"Use when: x\"\nlicense: MIT # ours\nuser-invocable: false\n---\n\nNew.\n";
    assert_eq!(sandbox.read("~/.fermi/skills/better/SKILL.md"), expected);
    assert!(
        !sandbox.exists("~/.fermi/skills/tool")
            && sandbox.json(SETTINGS)["disabled_skills"] == json!(["better"])
    );
}

#[test]
fn switching_one_skill_off_in_a_project_switches_no_other_on() {
    let sandbox = Sandbox::ready(json!({ "disabled_skills": ["docx"] }));
    sandbox.apply(set("project", "disabled_skills.xlsx", true));
    assert_eq!(sandbox.json(SHARED), json!({ "disabled_skills": ["docx", "xlsx"] }));
    sandbox.apply(set("project", "disabled_skills.xlsx", false));
    assert_eq!(sandbox.json(SHARED), json!({}));
}

#[test]
fn skipped_is_told_from_departing_from_the_spec() {
    let sandbox = Sandbox::empty()
        .with("~/.fermi/skills/folder/SKILL.md", TEXT)
        .with("~/.fermi/skills/Bad Name/SKILL.md", "Text.");
    let report = sandbox.report();
    let skill = |name| report.skills.all.iter().find(|skill| skill.name == name).unwrap();
    assert!(skill("tool").why.is_none() && skill("tool").details.departures[0].key == "spec.folder");
    assert_eq!((skill("Bad Name").why.is_some(), sandbox.problems()), (true, vec!["skill_name".to_owned()]));
}

#[test]
fn a_skill_that_is_too_deep_is_moved_up() {
    for nested in ["~/.fermi/skills/pack/tool/SKILL.md", "~/.fermi/skills/tool/tool/SKILL.md"] {
        let sandbox = Sandbox::empty().with(nested, TEXT);
        sandbox.repair("skill_nested");
        assert!(sandbox.read(INSTALLED) == TEXT && !sandbox.exists(nested));
    }
}

#[cfg(unix)]
#[test]
fn deleting_a_linked_skill_removes_only_the_link() {
    let sandbox = Sandbox::empty().with("~/dotfiles/tool/SKILL.md", TEXT);
    sandbox.link("~/.fermi/skills/tool", "~/dotfiles/tool");
    sandbox.apply(
        change!("folder", "delete", "kind": "skills", "id": id_of(&sandbox.report().skills.all, "tool")),
    );
    assert!(!sandbox.exists("~/.fermi/skills/tool") && sandbox.exists("~/dotfiles/tool/SKILL.md"));
    sandbox.undo();
    assert!(sandbox.path("~/.fermi/skills/tool").is_symlink());
}

#[test]
fn a_skill_whose_folder_ends_in_md_is_no_loose_file() {
    let sandbox = Sandbox::ready(json!({}))
        .with("~/.fermi/skills/notes.md/SKILL.md", "---\nname: notes\ndescription: Notes.\n---\n");
    assert_eq!(sandbox.problems(), [""; 0]);
}

#[test]
fn the_search_for_skills_stops_at_a_link_that_is_only_planned() {
    use files::{Content, Disk, Edit, Step};
    let sandbox = Sandbox::empty().with("~/far/inner/SKILL.md", "");
    let (path, after) = (sandbox.path("~/near/link"), Some(Content::Link(sandbox.path("~/far"))));
    let link = Step::Edit(Edit { path, before: None, after, own_folders: 0 });
    let disk = std::sync::Arc::new(Disk::default()).with(&[link]);
    let found = |folder| fermi::skills::search::skill_folders(&disk, &sandbox.path(folder), 3).len();
    assert_eq!((found("~/far"), found("~/near")), (1, 0));
}

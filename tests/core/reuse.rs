//! Readers use their earlier results again, and must give what they would have given without.

use std::fs;
use std::sync::Arc;

use base::secrets::{self, TextKind};
use fermi::capabilities::gained;
use fermi::differences::{among, between, items};
use fermi::permissions::rule::Rule;
use fermi::{FileRef, Layout, Report, Snapshot, documents};
use serde_json::{Value, json};

use crate::support::*;

/// The same place, read with nothing remembered.
pub fn afresh(report: &Report) -> Report {
    Report::resolve(Snapshot { disk: Arc::default(), memo: Arc::default(), ..report.snapshot.clone() })
}

/// All of a report that may come from an earlier one.
pub fn contents(report: &Report) -> Value {
    json!([report.startup, report.skills.all, report.rules.all, report.problems])
}

fn skill(name: &str, description: &str) -> String {
    format!("---\nname: {name}\ndescription: {description}\n---\nDo it.\n")
}

fn rules(action: &str, pattern: &str) -> String {
    let rule =
        json!({ "id": "r", "type": "tool_pattern", "action": action, "tool": "bash", "pattern": pattern });
    json!({ "version": 1, "rules": [rule] }).to_string()
}

fn furnished() -> Sandbox {
    Sandbox::ready(json!({}))
        .with("~/.fermi/skills/one/SKILL.md", skill("one", "First."))
        .with("~/.fermi/permissions.json", rules("allow", "git status"))
}

#[test]
fn a_change_of_a_setting_reads_no_skill_or_rule_again() {
    let sandbox = furnished();
    let config = sandbox.config();
    let before = config.report();
    apply(&config, &set("global", "theme_mode", "dark")).unwrap();
    let after = config.refresh();
    assert_eq!(after.settings.value("theme_mode"), "dark");
    for report in [&*after, &after.elsewhere(None)] {
        assert!(Arc::ptr_eq(&before.skills, &report.skills) && Arc::ptr_eq(&before.rules, &report.rules));
    }
}

#[test]
fn a_step_that_is_only_planned_is_seen_by_the_plan_alone() {
    let sandbox = furnished();
    let (report, new) = (sandbox.report(), sandbox.path("~/.fermi/skills/two/SKILL.md"));
    let mut draft = draft_of(&report);
    draft.write(&new, &skill("two", "Second.")).unwrap();
    let has_it = |report: &Report| report.skills.all.iter().any(|skill| skill.name == "two");
    assert!(has_it(&draft.resolve()));
    assert!(!has_it(&report.elsewhere(None)));
}

#[test]
fn no_outside_edit_is_missed() {
    let (sandbox, mut random) = (furnished(), fastrand::Rng::with_seed(7));
    let config = sandbox.config();
    for step in 0..200 {
        let root = random.choice(["~", "private", "project"]).unwrap();
        let [name, folder] = [(); 2].map(|()| random.choice(["one", "two", "Bad"]).unwrap());
        let (folder, word) = (format!("{root}/.fermi/skills/{folder}"), random.u8(..3).to_string());
        let (rule_file, before) = (format!("{root}/.fermi/permissions.json"), config.report());
        match random.u8(..10) {
            0 | 1 => sandbox.write(&format!("{folder}/SKILL.md"), skill(name, &word)),
            2 => sandbox.write(&format!("{folder}/inner/SKILL.md"), skill(name, &word)),
            3 => drop(fs::remove_dir_all(sandbox.path(&folder))),
            4 => drop(fs::remove_file(sandbox.path(&format!("{folder}/SKILL.md")))),
            5 => sandbox.write(&rule_file, rules(random.choice(["allow", "deny"]).unwrap(), &word)),
            6 => sandbox.write(&rule_file, "{"),
            7 => drop(fs::remove_file(sandbox.path(&rule_file))),
            8 => sandbox.write(ENV, format!("ANTHROPIC_API_KEY={KEY}\nREGION={word}\n")),
            _ => {
                let settings = json!({
                    "disabled_skills": [name],
                    "permission_mode": random.choice(["read_only", "reversible"]),
                    "mcp_servers": { name: { "command": "sh", "env": { "REGION": "${REGION}" } } },
                });
                sandbox.write(random.choice([PRIVATE, SHARED]).unwrap(), settings.to_string());
            }
        }
        let after = config.refresh();
        for report in [&*after, &after.elsewhere(None)] {
            assert_eq!(contents(report), contents(&afresh(report)), "step {step}");
            let in_full = among((&before, &items(&before)), (report, &items(report)));
            assert_eq!(between(&before, report), in_full, "step {step}");
        }
    }
}

#[test]
fn rules_that_stay_in_place_are_skipped_without_changing_the_verdict() {
    let (sandbox, mut random) = (Sandbox::ready(json!({})), fastrand::Rng::with_seed(3));
    let config = sandbox.config();
    let files = ["~/.fermi", "private", "project/.fermi"].map(|root| format!("{root}/permissions.json"));
    let mut lists: [Vec<Value>; 3] = Default::default();
    for step in 0..200 {
        let (layer, before) = (random.usize(..3), config.report());
        let (list, action) = (&mut lists[layer], random.choice(["allow", "deny"]).unwrap());
        let (tool, pattern) =
            (random.choice(["bash", "bash_background"]), random.choice(["ls", "rm", "scp", ""]));
        let rule =
            json!({ "id": step, "type": "tool_pattern", "action": action, "tool": tool, "pattern": pattern });
        let is_added = list.len() < 3 || random.bool();
        let changed = if is_added { rule } else { list.remove(random.usize(..list.len())) };
        if is_added {
            list.insert(random.usize(..=list.len()), changed.clone());
        }
        sandbox.write(&files[layer], json!({ "version": 1, "rules": list }).to_string());

        let after = config.refresh();
        assert_eq!(between(&before, &after), among((&before, &items(&before)), (&after, &items(&after))));
        let allowed = gained(&before, &after).into_iter().filter(|gain| gain.words.key.starts_with("rule."));
        assert_eq!(allowed.count(), usize::from(is_added && Rule::read(&changed).allows()), "step {step}");
    }
}

#[test]
fn opening_another_project_keeps_the_users_own_files_alone_and_sees_their_edits() {
    let sandbox = furnished().with(SHARED, "{}").with(PRIVATE, "{}").with("~/other/README.md", "");
    let first = sandbox.report();
    let open_other = |from: &Report| {
        let layout = Layout::new(&sandbox.home, Some(&sandbox.path("~/other"))).unwrap();
        Report::resolve(from.snapshot.moved_to(layout))
    };
    let other = open_other(&first);
    assert!(Arc::ptr_eq(&first.skills, &other.skills) && Arc::ptr_eq(&first.rules, &other.rules));
    for file in [SHARED, PRIVATE] {
        let id = FileRef::id_of(&sandbox.path(file));
        assert!(documents::path_of(&first, &id).is_ok() && documents::path_of(&other, &id).is_err());
    }

    sandbox.write("~/.fermi/skills/one/SKILL.md", skill("one", "Edited."));
    sandbox.write("~/.fermi/permissions.json", rules("deny", "git push"));
    let edited = open_other(&first);
    assert_ne!(contents(&edited), contents(&other));
    assert_eq!(contents(&edited), contents(&afresh(&edited)));
}

#[test]
fn a_project_among_the_users_own_files_is_left_behind_like_any_other() {
    let sandbox = furnished().with("~/.fermi/work/.fermi/settings.json", "{}");
    let inner = Layout::new(&sandbox.home, Some(&sandbox.path("~/.fermi/work"))).unwrap();
    let first = Report::resolve(sandbox.report().snapshot.moved_to(inner));
    let next = Report::resolve(first.snapshot.moved_to(Layout::new(&sandbox.home, None).unwrap()));
    let is_watched = |report: &Report| {
        report.snapshot.disk.folders_to_watch().contains(&sandbox.path("~/.fermi/work/.fermi"))
    };
    assert!(is_watched(&first) && !is_watched(&next));
}

#[test]
fn the_report_after_a_save_is_what_the_disk_holds() {
    let (sandbox, mut random) = (furnished(), fastrand::Rng::with_seed(11));
    let config = sandbox.config();
    for step in 0..60 {
        let layer = random.choice(["global", "private", "project"]).unwrap();
        let change = match random.u8(..4) {
            0 => set(layer, "permission_mode", random.choice(["read_only", "reversible"]).unwrap()),
            1 => set(layer, "disabled_skills", json!([random.choice(["one", "two"])])),
            2 => set(layer, "context_budget_percent", random.u8(20..30)),
            _ => unset(layer, "permission_mode"),
        };
        apply(&config, &change).unwrap();
        let (report, fresh) = (config.report(), afresh(&config.report()));
        assert_eq!(contents(&report), contents(&fresh), "step {step}");
        assert_eq!(between(&report, &fresh), [], "step {step}");
    }
}

#[test]
#[cfg(unix)]
fn a_save_is_seen_under_each_name_that_a_link_gives_the_file() {
    let sandbox = furnished().with("~/.fermi/AGENTS.md", "Be brief.\n");
    sandbox.link("project/AGENTS.md", "~/.fermi/AGENTS.md");
    let (config, other_name) = (sandbox.config(), sandbox.path("project/AGENTS.md"));
    let seen = || config.report().snapshot.disk.text(&other_name).unwrap().unwrap();
    assert_eq!(seen(), "Be brief.\n");
    let write = |draft: &mut changes::Draft| {
        draft.write(&sandbox.path("~/.fermi/AGENTS.md"), "Be thorough.\n")?;
        Ok(base::Text::verbatim("Edited"))
    };
    agreeing(|consent| config.apply(consent, write)).unwrap();
    assert_eq!(seen(), "Be thorough.\n");
}

#[test]
#[cfg(unix)]
fn a_save_is_seen_through_a_hard_link_and_so_is_a_new_mode_alone() {
    let sandbox = furnished().with("project/.fermi/skills/one/notes.md", "");
    let [file, twin] =
        ["~", "project"].map(|root| sandbox.path(&format!("{root}/.fermi/skills/one/SKILL.md")));
    fs::hard_link(&file, twin).unwrap();
    sandbox.chmod(ENV, 0o644);
    let config = sandbox.config();
    let save = |change: &dyn Fn(&mut changes::Draft) -> base::Result<base::Text>| {
        let before = contents(&config.report());
        agreeing(|consent| config.apply(consent, change)).unwrap();
        assert_ne!(contents(&config.report()), before);
        assert_eq!(contents(&config.report()), contents(&afresh(&config.report())));
    };
    save(&|draft| draft.write(&file, &skill("one", "Other.")).map(|()| base::Text::verbatim("Edited")));
    save(&|draft| changes::repair::all(draft, &[]));
}

#[test]
fn work_that_is_spread_over_the_cores_keeps_its_order() {
    for count in [0, 1, 499, 500, 501, 4001] {
        let items: Vec<usize> = (0..count).collect();
        assert_eq!(
            files::parallel::map(&items, usize::to_string),
            Vec::from_iter(items.iter().map(usize::to_string))
        );
    }
}

#[test]
fn a_long_text_is_searched_anew_when_it_or_its_kind_differs() {
    let long = |end: &str| "word ".repeat(10_000) + end;
    let (with_key, without) = (long(KEY), long(&"a".repeat(KEY.len())));
    let random = long("q8Zr3LmV0xT7bN2kYw5HcJ9dPf4GsA6e");
    for _ in 0..2 {
        for (text, count) in [(&with_key, 1), (&without, 0), (&with_key, 1), (&random, 1)] {
            assert_eq!(secrets::find(text, TextKind::Configuration).len(), count);
        }
        assert!(secrets::find(&random, TextKind::Prose).is_empty());
    }
}

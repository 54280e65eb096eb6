//! Claude Code's permission rules and mode, as Fermi's.

use base::platform::Os;
use fermi::Layer;
use imports::homes::Scope;
use imports::item::{Item, Part};
use imports::permissions;
use serde_json::{Value, json};

use crate::support::*;

pub const USERS: &str = "~/.claude/settings.json";
pub const PROJECTS: &str = "project/.claude/settings.json";
pub const LOCAL: &str = "project/.claude/settings.local.json";

/// What `convert` finds in a tool's `folder`, which is the user's or the project's.
pub fn found(sandbox: &Sandbox, folder: &str, convert: fn(Scope) -> Vec<Item>) -> Vec<Item> {
    let (report, is_users) = (sandbox.report(), folder.starts_with('~'));
    let report = report.elsewhere((!is_users).then_some(&sandbox.project));
    let layer = if is_users { Layer::Global } else { Layer::Project };
    convert(Scope { report: &report, folder: &sandbox.path(folder), layer, is_trusted: is_users })
}

/// What an item writes and its doubts, or the innermost reason why it cannot work.
pub fn outcome(item: &Item) -> String {
    let short = |key: &str| key.trim_start_matches("guard.").to_owned();
    if let Some(why) = &item.obstacle {
        return match why.args.get("cause") {
            Some(base::text::Arg::Nested(cause)) => format!("{}: {}", short(&why.key), short(&cause.key)),
            _ => short(&why.key),
        };
    }
    let parts = item.parts.iter().map(|part| match part {
        Part::Rule(rule) => rule.name(),
        Part::Setting { value, .. } => value.as_str().unwrap().to_owned(),
        _ => "comes".to_owned(),
    });
    parts
        .chain(item.doubts.iter().map(|doubt| format!("{}?", short(&doubt.key))))
        .collect::<Vec<_>>()
        .join(", ")
}

fn file(permissions: Value) -> String {
    json!({ "permissions": permissions }).to_string()
}

fn outcomes(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    found(sandbox, folder, permissions::of_claude).iter().map(outcome).collect()
}

fn last(permissions: Value) -> String {
    outcomes(&Sandbox::empty().with(USERS, file(permissions)), "~/.claude").pop().unwrap()
}

#[test]
fn an_allow_comes_only_if_it_allows_no_more() {
    for (rule, expected) in [
        ("Bash", "allow bash, allow bash_background"),
        ("Bash(git push:*)", "allow bash git push, allow bash_background git push"),
        ("Bash(curl *)", "allow bash curl, allow bash_background curl"),
        ("Bash(git:*)", "allow bash git *, allow bash_background git *"),
        ("Bash(echo:*)", "allow bash echo, allow bash_background echo, allows_writing?"),
        ("Edit", "allow edit_file, allow write_file"),
        ("mcp__docs__search", "allow mcp__docs__search"),
        ("Read(//srv/notes/**)", "allow read /srv/notes/"),
        ("Bash(npm run test:*)", "widens"),
        ("Bash(git status)", "widens"),
        ("Bash(make)", "widens"),
        ("Bash(./scripts/build.sh:*)", "widens"),
        ("Bash(git * main)", "widens"),
        ("Bash(CI=1 make:*)", "no_pattern"),
        ("Bash(timeout:*)", "no_pattern"),
        ("Bash(* --help)", "no_pattern"),
        ("Bash()", "rule_shape"),
        ("Edit(src/**)", "no_file_rules"),
        ("Read(//srv/*/logs/**)", "no_file_rules"),
        ("WebFetch(domain:example.com)", "no_site_rules"),
        ("mcp__docs", "whole_server"),
        ("mcp__docs__*", "whole_server"),
    ] {
        assert_eq!(last(json!({ "allow": [rule] })), expected, "{rule}");
    }
}

#[test]
fn a_denial_holds_or_is_said_to_be_lost() {
    for (rule, expected) in [
        ("Bash(git push:*)", "deny bash git push"),
        ("Bash(yarn:*)", "deny bash yarn *, deny bash yarn"),
        ("Read", "deny read_file, deny list_dir, deny glob, deny grep"),
        ("Task", "deny spawn"),
        ("Bash(rm -rf:*)", "deny bash rm, overblocks?"),
        ("Bash(git push --force*)", "deny bash git push, overblocks?"),
        ("Bash(curl * | sh)", "denial_lost: no_pattern"),
        ("Bash(nohup:*)", "denial_lost: no_pattern"),
        ("Bash(git -C * push)", "denial_lost: no_pattern"),
        ("Read(.env)", "denial_lost: no_file_rules"),
        ("Agent(Explore)", "denial_lost: whole_tool"),
    ] {
        assert_eq!(last(json!({ "deny": [rule] })), expected, "{rule}");
    }
    assert_eq!(last(json!({ "ask": ["Bash(git push:*)"] })), "ask_lost");
}

#[test]
fn an_allow_does_not_come_without_what_limited_it() {
    for (allow, list, limit) in [
        ("Bash(git:*)", "ask", "Bash(git push:*)"),
        ("Bash(git push:*)", "deny", "Bash(git push --force:*)"),
        ("Bash(git push:*)", "deny", "Bash(git * --force)"),
        ("Bash(git reset:*)", "deny", "Bash(git re*)"),
        ("Bash(make:*)", "deny", "Bash(*deploy*)"),
        ("Bash(make:*)", "deny", "Bash(ENV=live make:*)"),
        ("Bash(rm:*)", "ask", "Bash(/bin/rm -r:*)"),
        ("Bash(make:*)", "ask", "Bash"),
        ("Bash", "deny", "Bash(curl:*)"),
        ("Bash(sed:*)", "deny", "Edit(.env)"),
        ("Read", "deny", "Read(.env)"),
        ("Write", "ask", "Edit(src/**)"),
        ("WebFetch", "deny", "WebFetch(domain:example.com)"),
        ("mcp__db__drop", "deny", "mcp__db"),
        ("mcp__db__drop", "ask", "mcp__*"),
        ("Read(~/**)", "deny", "Read(~/.ssh/**)"),
        ("Edit(//srv/app/**)", "deny", "Read(//**/.env)"),
    ] {
        assert_eq!(last(json!({ "allow": [allow], list: [limit] })), "narrowed", "{allow} with {limit}");
    }
    let unrelated =
        json!({ "allow": ["Bash(git log:*)"], "ask": ["Bash(git push:*)", "Bash(rm *)", "Read(.env)"] });
    assert_eq!(last(unrelated), "allow bash git log, allow bash_background git log");
    let kept = json!({ "allow": ["Bash(git:*)"], "deny": ["Bash(git push:*)"] });
    assert_eq!(last(kept), "allow bash git *, allow bash_background git *, deny bash git push");
}

#[test]
fn a_denial_that_is_only_partly_there_leads_with_what_is_missing() {
    let rule = |tool: &str| json!({ "id": tool, "type": "tool_pattern", "action": "deny", "tool": tool });
    let sandbox = Sandbox::empty()
        .with(
            "~/.fermi/permissions.json",
            json!({ "version": 1, "rules": [rule("bash"), rule("edit_file")] }).to_string(),
        )
        .with(USERS, file(json!({ "deny": ["Bash", "Edit"] })));
    assert_eq!(
        outcomes(&sandbox, "~/.claude"),
        ["deny bash_background, deny bash", "deny write_file, deny edit_file"]
    );
}

#[test]
fn limits_count_across_the_users_and_the_projects_files() {
    let (allow, ask) =
        (file(json!({ "allow": ["Bash(git:*)"] })), file(json!({ "ask": ["Bash(git push:*)"] })));
    let sandbox = Sandbox::empty().with(USERS, &ask).with(LOCAL, &allow);
    assert_eq!(outcomes(&sandbox, "project/.claude"), ["narrowed"]);

    let sandbox = Sandbox::empty().with(USERS, &allow).with(LOCAL, &ask);
    sandbox.write(
        "~/.claude.json",
        json!({ "projects": { sandbox.project.to_str().unwrap(): {} } }).to_string(),
    );
    assert_eq!(outcomes(&sandbox, "~/.claude"), ["narrowed"]);
    sandbox.write(LOCAL, "{");
    assert!(outcomes(&sandbox, "~/.claude")[0].ends_with("limits_unknown?"));
    assert!(outcomes(&sandbox, "project/.claude")[0].starts_with("rules_unread"));
}

#[test]
fn a_project_allows_more_only_when_ticked_and_shares_no_folder_of_this_computer() {
    let shared = json!({ "deny": ["WebFetch"], "additionalDirectories": ["../lib", "src"] });
    let local = format!("\u{feff}{}\r\n", file(json!({ "allow": ["Write"] })));
    let sandbox = Sandbox::empty().with(PROJECTS, file(shared)).with(LOCAL, local);
    let items = found(&sandbox, "project/.claude", permissions::of_claude);
    let folder =
        format!("allow write_reversible {}/lib/, allows_more?", sandbox.root.display()).replace('\\', "/");
    let expected = [
        (Layer::Project, "deny web_fetch"),
        (Layer::Private, &folder),
        (Layer::Project, "folder_inside"),
        (Layer::Private, "allow write_file, allows_more?"),
    ];
    let actual: Vec<_> = items.iter().map(|item| (item.place.layer, outcome(item))).collect();
    assert_eq!(actual, expected.map(|(layer, outcome)| (layer, outcome.to_owned())));
}

#[test]
fn a_mode_that_loosens_or_skips_denials_must_be_ticked() {
    for (mode, expected) in [
        ("plan", "read_only"),
        ("acceptEdits", "reversible"),
        ("bypassPermissions", "yolo, mode_yolo?"),
        ("dontAsk", "mode_unknown"),
    ] {
        assert_eq!(last(json!({ "defaultMode": mode })), expected);
    }
    let sandbox = Sandbox::empty()
        .with(USERS, file(json!({ "deny": ["WebFetch"] })))
        .with(PROJECTS, file(json!({ "defaultMode": "acceptEdits" })))
        .with(LOCAL, file(json!({ "defaultMode": "default" })));
    assert_eq!(outcomes(&sandbox, "project/.claude"), ["mode_overridden", "read_only, mode_skips_denials?"]);
}

#[test]
fn what_codex_guards_with_is_reported() {
    let both = |scope: Scope| [imports::hooks::of_codex(scope), permissions::of_codex(scope)].concat();
    let sandbox = Sandbox::empty().with("~/.codex/config.toml", "[agents]\nmax_threads = 2");
    assert!(found(&sandbox, "~/.codex", both).is_empty());
    sandbox.write("~/.codex/config.toml", "sandbox_mode = 'read-only'\n[agents.critic]\ndescription = 'x'");
    let sandbox = sandbox.with("~/.codex/hooks.json", "{}").with("~/.codex/rules/default.rules", "");
    let outcomes: Vec<_> = found(&sandbox, "~/.codex", both).iter().map(outcome).collect();
    assert_eq!(outcomes, ["codex_hooks", "codex_roles", "codex_rules", "sandbox"]);
}

#[test]
fn each_system_spells_paths_and_starts_hooks_its_own_way() {
    for os in [Os::Linux, Os::Mac] {
        assert_eq!((os.path_from_root("c/src/"), os.native_program("a")), ("/c/src/".into(), "a".into()));
        assert!(os.hook_gets_intact("date +%F\n"));
    }
    let os = Os::Windows;
    assert_eq!((os.path_from_root("c/src/"), os.native_program("a")), ("C:/src/".into(), "a.exe".into()));
    assert!(os.hook_gets_intact("\"$DIR\"/a.sh | b") && !os.hook_gets_intact("date +%F"));
}

#[test]
fn the_users_allow_is_not_trusted_past_a_list_of_projects_that_is_hard_to_read() {
    let sandbox = Sandbox::empty()
        .with(USERS, file(json!({ "allow": ["Bash(git:*)"] })))
        .with(LOCAL, file(json!({ "ask": ["Bash(git push:*)"] })));
    let state = json!({ "projects": { sandbox.project.to_str().unwrap(): {} } });
    sandbox.write("~/.claude.json", format!("// mine\n{state}"));
    assert_eq!(outcomes(&sandbox, "~/.claude"), ["narrowed"]);
    sandbox.write("~/.claude.json", "{\"projects\": {");
    assert!(outcomes(&sandbox, "~/.claude")[0].ends_with("limits_unknown?"));
}

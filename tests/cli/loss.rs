//! Nothing that the user has is cut, overwritten or left out of reach.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::{BINARY, DATA, each, printed};

const DARK: [&str; 3] = ["set", "theme_mode", "\"dark\""];
const OTHER_KEY: &str = "sk-other7Jd2Ps5Xv8Bn1Gt4Lw9-c3d4";

fn custom_provider(key: &str) -> Value {
    json!({
        "custom": true, "base_url": "https://llm.example.com/v1", "api_key": key,
        "models": [{ "id": "m", "context_length": 200_000 }],
    })
}

#[test]
fn fix_leaves_the_values_in_env_alone() {
    let lines = [
        "DB_PASSWORD=s3cr3t'",
        "DB_PASSWORD=\"s3cr3t",
        "DB_PASSWORD=“s3cr3t”",
        "X=ab #cd",
        "X=ab\t#cd",
        "GITHUB_TOKEN=abcdef123456 # work",
        "OPENAI_API_KEY=sk-abcdef123456'",
    ];
    each(lines, |line| {
        let text = format!("ANTHROPIC_API_KEY={KEY}\n{line}\n");
        let sandbox = Sandbox::ready(json!({})).with(ENV, &text);
        sandbox.run(&["fix"]);
        assert_eq!(sandbox.read(ENV), text);
    });
}

#[test]
fn a_remark_after_a_providers_key_moves_to_its_own_line_and_back() {
    each(["\n", "\r\n"], |end| {
        let text = format!("ANTHROPIC_API_KEY={KEY} # work{end}X=ab #cd{end}");
        let sandbox = Sandbox::ready(json!({})).with(ENV, &text);
        sandbox.run(&["fix"]);
        assert_eq!(sandbox.read(ENV), format!("# work{end}ANTHROPIC_API_KEY={KEY}{end}X=ab #cd{end}"));
        sandbox.run(&["undo"]);
        assert_eq!(sandbox.read(ENV), text);
        sandbox.assert_no_leak("marker");
    });
}

#[test]
fn a_provider_that_shares_a_variable_gets_its_own_for_a_new_key() {
    let others = [
        ("openai", json!({ "api_key_env": "OPENAI_API_KEY" })),
        ("twin", custom_provider("${OPENAI_API_KEY}")),
    ];
    each(others, |(other, entry)| {
        let providers = json!({ other: entry, "relay": custom_provider("${OPENAI_API_KEY}") });
        let sandbox = Sandbox::ready(json!({ "providers": providers, "default_model": null }))
            .with(ENV, format!("OPENAI_API_KEY={KEY}\n"));
        assert!(sandbox.run_with(&["set-key", "relay"], OTHER_KEY).status.success());
        let providers = &sandbox.inspect()["effective"]["providers"];
        assert_eq!([other, "relay"].map(|id| &providers[id]["key_ends_with"]), ["a1b2", "c3d4"]);
    });
}

/// A home in which `fix` moves a key out of settings that others can read.
fn with_inline_key() -> Sandbox {
    Sandbox::ready(json!({ "providers": { "relay": custom_provider(OTHER_KEY) }, "default_model": null }))
}

#[track_caller]
#[cfg(unix)]
fn assert_key_is_kept(sandbox: &Sandbox) {
    assert!(
        [SETTINGS, ENV].iter().any(|file| sandbox.read(file).contains(OTHER_KEY)),
        "the key is in neither file"
    );
}

#[test]
fn a_key_reaches_env_before_it_leaves_settings() {
    for _ in 0..20 {
        let sandbox = with_inline_key();
        let mut child = sandbox.command(&["fix"]).spawn().unwrap();
        while sandbox.read(SETTINGS).contains(OTHER_KEY) && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(sandbox.read(ENV).contains(OTHER_KEY), "the key is not in .env");
    }
}

#[cfg(unix)]
#[test]
fn dying_while_env_is_written_loses_no_key() {
    let sandbox = with_inline_key().with(ENV, "# padding\n".repeat(4000));
    // The system kills a process whose file outgrows the limit, and only `.env` is that large.
    assert!(!sandbox.run_limited("ulimit -f 16", &["fix"]).status.success());
    assert_key_is_kept(&sandbox);
    sandbox.run(&["fix"]);
    assert!(sandbox.read(ENV).contains(OTHER_KEY) && !sandbox.read(SETTINGS).contains(OTHER_KEY));
}

#[cfg(unix)]
#[test]
fn settings_that_are_linked_into_the_open_project_count_once() {
    each([("~/.fermi", "project/.fermi"), (SETTINGS, SHARED)], |(link, target)| {
        let sandbox = Sandbox::ready(json!({ "diff_display": "full" }));
        fs::create_dir_all(sandbox.path(target).parent().unwrap()).unwrap();
        fs::rename(sandbox.path(link), sandbox.path(target)).unwrap();
        sandbox.link(link, target);
        let (before, report) = (sandbox.fermi_files(), sandbox.inspect());
        assert!(crate::raised(&report).is_empty(), "{}", report["problems"]);
        assert_eq!(report["effective"]["startup"], "ready");
        sandbox.run(&["fix"]);
        assert!(sandbox.fermi_files() == before);
    });
}

#[test]
fn undo_stops_at_an_entry_from_a_newer_version() {
    let sandbox = Sandbox::ready(json!({}));
    sandbox.run(&DARK);
    sandbox.run(&["set", "context_budget_percent", "50", "--layer", "private"]);
    let newest = sandbox.history().pop().unwrap();
    let text = fs::read_to_string(&newest).unwrap();
    let mut header: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
    header["version"] = 99.into();
    let newer = format!("{header}\n{{\"in\": \"a form yet to come\"}}\n");
    fs::write(&newest, &newer).unwrap();

    let before = sandbox.fermi_files();
    assert_eq!(sandbox.run_with(&["undo"], "").status.code(), Some(1));
    assert!(sandbox.fermi_files() == before);
    sandbox.run(&["set", "theme_mode", "\"light\""]);
    sandbox.run(&["undo"]);
    assert!(sandbox.fermi_files() == before);
    assert_eq!(fs::read_to_string(&newest).unwrap(), newer);
}

#[cfg(unix)]
#[test]
fn a_file_without_a_secret_keeps_its_mode() {
    let settings = json!({ "mcp_servers": { "a": { "command": "sh", "args": ["--auth", "oauth"] } } });
    each(
        [(SETTINGS, "global", 0o664), (PRIVATE, "private", 0o640), (SHARED, "project", 0o664)],
        |(file, layer, mode)| {
            let sandbox = Sandbox::empty().with(file, settings.to_string());
            sandbox.chmod(file, mode);
            for args in [&[&DARK[..], &["--layer", layer]].concat()[..], &["undo"]] {
                sandbox.run(args);
                assert_eq!(sandbox.mode(file), mode, "{file} after {args:?}");
            }
        },
    );
}

#[test]
fn a_hard_link_still_names_the_same_file() {
    each([(SETTINGS, &DARK[..], ""), (ENV, &["set-key", "anthropic"], OTHER_KEY)], |(file, args, input)| {
        let sandbox = Sandbox::ready(json!({}));
        let before = sandbox.read(file);
        fs::hard_link(sandbox.path(file), sandbox.path("~/twin")).unwrap();
        assert!(sandbox.run_with(args, input).status.success());
        assert_ne!(sandbox.read(file), before);
        assert_eq!(sandbox.read("~/twin"), sandbox.read(file));
        sandbox.run(&["undo"]);
        // History keeps no key, so only settings come back.
        assert_eq!(sandbox.read(file) == before, file == SETTINGS);
        assert_eq!(sandbox.read("~/twin"), sandbox.read(file));
        #[cfg(unix)]
        assert_eq!(sandbox.path(file).metadata().unwrap().nlink(), 2);
    });
}

#[cfg(unix)]
#[test]
fn another_users_file_keeps_its_owner_and_group() {
    const NOBODY: u32 = 65534;
    let sandbox = Sandbox::ready(json!({}));
    if sandbox.root.metadata().unwrap().uid() != 0 {
        return println!("skipped: only root can give a file away");
    }
    for file in [SETTINGS, ENV] {
        std::os::unix::fs::chown(sandbox.path(file), Some(NOBODY), Some(NOBODY)).unwrap();
    }
    for (args, input) in [(&["set-key", "openai"][..], OTHER_KEY), (&DARK, ""), (&["undo"], "")] {
        assert!(sandbox.run_with(args, input).status.success());
        for file in [SETTINGS, ENV] {
            let metadata = sandbox.path(file).metadata().unwrap();
            assert_eq!([metadata.uid(), metadata.gid()], [NOBODY; 2], "{file} after {args:?}");
        }
    }
}

#[test]
fn no_command_panics_when_the_project_is_the_home_or_fermis_own_folder() {
    let commands: [&[&str]; 6] = [
        &["set", "thinking_level", "\"low\""],
        &["set", "default_model", "\"anthropic:claude-sonnet-4-6\""],
        &["set", "disabled_skills", "[\"docx\"]"],
        &["set", "mcp_servers.a", r#"{"command": "sh"}"#],
        &["unset", "thinking_level"],
        &["import-mcp", "home/mcp.json"],
    ];
    each(
        ["home", "home/.fermi"].into_iter().flat_map(|project| commands.map(|args| (project, args))),
        |(project, args)| {
            let sandbox =
                Sandbox::ready(json!({})).with("~/mcp.json", r#"{"mcpServers": {"b": {"command": "sh"}}}"#);
            for layer in ["private", "project", "global"] {
                let mut command = sandbox.isolated(BINARY);
                let output =
                    sandbox.finish(command.args(args).args(["--layer", layer, "--project", project]), "");
                assert!(
                    matches!(output.status.code(), Some(0 | 1)),
                    "{args:?}, {layer}: {}",
                    printed(&output)
                );
            }
        },
    );
}

#[test]
fn a_save_gives_up_on_a_lock_that_is_never_released() {
    let lock = format!("{DATA}/lock");
    let sandbox = Sandbox::ready(json!({})).with(&lock, "");
    let holder = fs::File::open(sandbox.path(&lock)).unwrap();
    holder.lock().unwrap();
    let before = sandbox.fermi_files();
    sandbox.run(&["inspect"]);
    let output = sandbox.run_with(&DARK, "");
    assert!(output.status.code() == Some(1) && !output.stderr.is_empty(), "{output:?}");
    assert!(sandbox.fermi_files() == before);
    drop(holder);
    sandbox.run(&DARK);
}

#[test]
fn a_repair_that_would_stop_fermi_does_not_block_the_others() {
    let keyless = r#"{"providers": {"openai": {"api_key_env": "OPENAI_API_KEY"}},}"#;
    let sandbox = Sandbox::empty()
        .with(SETTINGS, keyless)
        .with(PRIVATE, r#"{"theme_mode": "dark",}"#)
        .with("~/.fermi/hooks/notify/hook.json", r#"{"event": "Stop", "command": "sh"}"#);
    sandbox.run(&["fix"]);
    assert_eq!(sandbox.json("~/.fermi/hooks/notify/hook.json")["type"], "command");
    assert_eq!(sandbox.read(PRIVATE), r#"{"theme_mode": "dark"}"#);
    assert_ne!(sandbox.inspect()["effective"]["startup"], "crash");
}

#[cfg(unix)]
#[test]
fn a_settings_file_that_links_to_nothing_or_to_itself_is_named() {
    let files = [(SETTINGS, "global"), (PRIVATE, "private"), (SHARED, "project")];
    each(files.into_iter().flat_map(|file| [(file, true), (file, false)]), |((file, layer), loops)| {
        let sandbox = Sandbox::empty();
        sandbox.link(file, if loops { file } else { "project/gone/settings.json" });
        let (report, path) = (sandbox.inspect(), sandbox.path(file).display().to_string());
        assert!(
            crate::raised(&report).iter().any(|problem| problem["file"] == path),
            "{file} is not reported"
        );
        if loops {
            let before = sandbox.fermi_files();
            let output = sandbox.run_with(&[&DARK[..], &["--layer", layer]].concat(), "");
            assert!(
                output.status.code() == Some(1) && printed(&output).contains("settings.json"),
                "{output:?}"
            );
            assert!(sandbox.fermi_files() == before);
        }
    });
}

use serde_json::json;

use crate::BINARY;
#[cfg(unix)]
use crate::leaks::reveals;
use crate::sandbox::*;

#[test]
fn set_unset_and_undo_walk_back_to_the_same_bytes() {
    let original = "// mine\r\n{\r\n\t\"theme_mode\": \"dark\" // night\r\n}\r\n";
    let sandbox = Sandbox::empty().with(SETTINGS, original);
    sandbox.run(&["set", "mcp_servers.my.server", r#"{"command": "sh"}"#]);
    sandbox.run(&["set", "summarize_hint.level1", "40", "--layer", "project"]);
    sandbox.run(&["unset", "theme_mode"]);
    let effective = &sandbox.inspect()["effective"];
    assert_eq!(
        [
            &effective["mcp_servers"]["my.server"]["command"],
            &effective["summarize_hint"]["level1"],
            &effective["theme_mode"]
        ],
        [&json!("sh"), &json!(40), &json!("auto")]
    );
    (0..3).for_each(|_| drop(sandbox.run(&["undo"])));
    assert!(sandbox.read(SETTINGS) == original && !sandbox.exists("project/.fermi"));
    assert!(!sandbox.run_with(&["undo"], "").status.success());
}

#[test]
fn a_dry_run_prints_the_diff_and_writes_nothing() {
    let sandbox = Sandbox::ready(json!({ "theme_mode": "dark" }));
    let before = sandbox.everything();
    assert!(
        sandbox
            .run(&["set", "theme_mode", "\"light\"", "--dry-run"])
            .contains("-  \"theme_mode\": \"dark\"\n+  \"theme_mode\": \"light\"\n")
    );
    let printed =
        String::from_utf8(sandbox.run_with(&["set-key", "openai", "--dry-run"], "plainmarkerkey").stdout)
            .unwrap();
    assert!(printed.contains("+OPENAI_API_KEY=‹••••rkey›"), "{printed}");
    sandbox.assert_no_leak("marker");
    assert!(sandbox.everything() == before);
}

#[test]
fn a_link_out_of_the_project_is_not_written_through() {
    let sandbox = Sandbox::ready(json!({})).with("~/elsewhere/file", "");
    sandbox.link("project/.fermi", "~/elsewhere");
    let before = sandbox.everything();
    let output = sandbox.run_with(&["set", "theme_mode", "\"dark\"", "--layer", "project"], "");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("leads out of the project"));
    assert!(sandbox.everything() == before);
}

#[test]
fn bad_input_gets_a_clear_error_and_nothing_is_written() {
    let sandbox = Sandbox::ready(json!({})).with(PRIVATE, "{\n  \"a\": 1,\n}");
    let before = sandbox.everything();
    for (args, expected) in [
        (&["set", "context_budget_percent", "150"][..], "from 1 to 100"),
        (&["set", "context_budget_percent", "-5"], "from 1 to 100"),
        (&["set", "summarize_hint.level1", "80"], "must come before the second"),
        (&["set", "summarize_hint", r#"{"level3": 1}"#], "no setting called summarize_hint.level3"),
        (&["set", "themeMode", "\"dark\""], "Did you mean theme_mode?"),
        (&["set", "theme_mode", "dark"], "not valid JSON"),
        (&["set", "mcp_servers.a", r#"{"url": "http://127.0.0.1:9"}"#], "no transport"),
        (&["set", "providers.x", "null"], "group of fields"),
        (&["set", "diff_display", "\"full\"", "--layer", "project"], "only from All projects"),
        (&["set", "theme_mode", "\"dark\"", "--layer", "private"], "line 2, column 9"),
        (&["set-key", "openai"], "No key was given"),
        (&["set-key", "nobody"], "Choose from: anthropic"),
        #[cfg(unix)]
        (&["import-mcp", "/dev/null"], "not a regular file"),
        (&["import-mcp", "absent.json"], "does not exist"),
    ] {
        let output = sandbox.run_with(args, "");
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && error.contains(expected), "{args:?}: {error}");
    }
    for args in [&["inspect", "--project", "absent"][..], &["absent"]] {
        assert!(
            String::from_utf8(sandbox.isolated(BINARY).args(args).output().unwrap().stderr)
                .unwrap()
                .contains("absent does not exist")
        );
    }
    assert!(sandbox.everything() == before);
}

#[test]
fn inspect_fails_only_on_an_error_and_speaks_the_systems_language() {
    let mut sandbox = Sandbox::ready(json!({ "themeMode": "dark" }));
    assert!(
        sandbox
            .run(&["inspect"])
            .starts_with("Fermi is not installed\n  Once it is, it will start with Claude Opus 4.6")
    );
    sandbox.write(SHARED, "{,}");
    sandbox.env.insert("LANG".into(), "zh_CN.UTF-8".into());
    let output = sandbox.run_with(&["inspect"], "");
    assert_eq!(output.status.code(), Some(1));
    assert!(
        !cfg!(target_os = "linux")
            || String::from_utf8(output.stdout).unwrap().contains("Fermi 会忽略整个文件")
    );
}

#[cfg(unix)]
#[test]
fn a_key_is_in_no_file_but_env_and_all_that_we_write_is_private() {
    let sandbox = Sandbox::empty();
    let script = format!(
        "umask 022; echo ' {KEY}' | \"$0\" set-key anthropic && \"$0\" inspect && \"$0\" inspect --json"
    );
    let printed = crate::printed(&sandbox.finish(sandbox.isolated("sh").args(["-c", &script, BINARY]), ""));
    assert!(printed.contains("it will start with Claude"));
    sandbox.assert_no_leak("marker");
    assert_eq!((sandbox.read(ENV), sandbox.mode(ENV)), (format!("ANTHROPIC_API_KEY={KEY}\n"), 0o600));
    let theirs = sandbox.fermi_files();
    for (path, bytes) in sandbox.everything() {
        assert_eq!(reveals(&bytes, "marker"), path == sandbox.path(ENV));
        let is_ours = !theirs.contains_key(&path);
        assert!(!is_ours || base::platform::mode(&path.metadata().unwrap()) & 0o077 == 0, "{path:?}");
    }
}

#[test]
fn import_reports_on_every_server_and_a_second_import_changes_nothing() {
    let servers = json!({ "mcpServers": {
        "plain": { "command": "sh" },
        "secret": { "command": "sh", "env": { "API_TOKEN": "marker-0123456789" } },
        "remote": { "url": "https://example.com/mcp", "headers": { "Authorization": "Bearer marker-9876543210" } },
        "asks": { "command": "sh", "env": { "A": "${input:a}" } },
        "taken": { "command": "env" },
        "empty": {},
    } });
    let sandbox = Sandbox::ready(json!({}))
        .with(SHARED, r#"{"mcp_servers": {"taken": {"command": "sh"}}}"#)
        .with("~/mcp.json", servers.to_string());
    let import = ["import-mcp", "home/mcp.json", "--layer", "project"];
    let printed = sandbox.run(&import);
    for line in [
        "plain: comes as it is",
        "secret: comes with notes",
        "mcp-remote",
        "asks: skipped",
        "taken: skipped",
        "empty: skipped",
    ] {
        assert!(printed.contains(line), "{printed}");
    }
    sandbox.assert_no_leak("marker");
    assert!(sandbox.read(ENV).contains("marker-9876543210"));
    assert_eq!(
        sandbox.json(SHARED)["mcp_servers"].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["taken", "plain", "secret", "remote"]
    );
    let once = sandbox.everything();
    assert!(sandbox.run(&import).contains("secret: already there") && sandbox.everything() == once);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_window_says_so() {
    let output = Sandbox::empty().run_with(&[], "");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no display"));
}

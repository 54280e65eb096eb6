//! cc-switch's database.

use std::path::Path;

use base::platform::{OS, Os};
use imports::providers::{has_cc_switch, of_cc_switch};
use imports::tools::OtherTool::{CcSwitch, ClaudeCode};
use rusqlite::Connection;
use serde_json::json;

use super::*;

const DATABASE: &str = "~/.cc-switch/cc-switch.db";

pub(super) fn database(sandbox: &Sandbox, name: &str) -> Connection {
    sandbox.write(name, "");
    let connection = Connection::open(sandbox.path(name)).unwrap();
    let tables = "PRAGMA synchronous = OFF;
        CREATE TABLE providers (id, app_type, name, settings_config, meta, is_current);
        CREATE TABLE mcp_servers (id, name, server_config, enabled_claude, enabled_codex);
        CREATE TABLE prompts (id, app_type, name, content, enabled);";
    connection.execute_batch(tables).unwrap();
    connection
}

pub(super) fn add(database: &Connection, app: &str, name: &str, settings: Value, meta: Value) {
    let insert = "INSERT INTO providers VALUES ('p' || (SELECT count(*) FROM providers), ?, ?, ?, ?, 0)";
    database.execute(insert, [app, name, &settings.to_string(), &meta.to_string()]).unwrap();
}

fn claude(address: &str, key: &str, model: &str) -> Value {
    json!({ "env": { "ANTHROPIC_BASE_URL": address, "ANTHROPIC_AUTH_TOKEN": key, "ANTHROPIC_MODEL": model } })
}

fn codex(address: &str, key: &str) -> Value {
    let config =
        format!("model = 'm'\nmodel_provider = 'custom'\n[model_providers.custom]\nbase_url = '{address}'");
    json!({ "auth": { "OPENAI_API_KEY": key }, "config": config })
}

fn use_row(database: &Connection, id: &str) {
    database.execute("UPDATE providers SET is_current = (id = ?)", [id]).unwrap();
}

#[test]
fn rows_that_share_a_host_or_a_name_come_apart() {
    let sandbox = Sandbox::empty();
    let (database, relay, vendor) =
        (database(&sandbox, DATABASE), "https://relay.example", "https://api.deepseek.com/anthropic");
    for (name, address, key, model) in [
        ("Relay", relay, ONE, "a"),
        ("Relay", relay, TWO, "a"),
        ("relay!", relay, ONE, "b"),
        ("Twin", relay, ONE, "a"),
        ("DeepSeek", vendor, ONE, "deepseek-v4-pro"),
        ("DeepSeek", vendor, TWO, "deepseek-v4-pro"),
    ] {
        add(&database, "claude", name, claude(address, key, model), json!({}));
    }
    add(&database, "codex", "Relay", codex("https://relay.example/v1", TWO), json!({}));
    add(&database, "codex", "DeepSeek", codex("https://api.deepseek.com", ONE), json!({}));
    use_row(&database, "p1");
    import(&sandbox, CcSwitch);
    let keys = [
        ("relay", TWO),
        ("relay-2", ONE),
        ("relay-3", ONE),
        ("twin", ONE),
        ("deepseek", ONE),
        ("deepseek-2", TWO),
        ("relay-codex", TWO),
    ];
    assert_eq!(sandbox.report().providers.listed().count(), keys.len());
    keys.iter().for_each(|(id, key)| assert_eq!(key_of(&sandbox, id).unwrap(), *key, "{id}"));
    assert_eq!(start_model(&sandbox), "relay:a");

    use_row(&database, "p5");
    assert_eq!(prospects(&sandbox, &offered(&sandbox, CcSwitch)), [Prospect::AlreadyThere; 8]);
}

#[test]
fn a_rows_format_decides_where_requests_go() {
    let sandbox = Sandbox::empty();
    let database = database(&sandbox, DATABASE);
    let [chat, anthropic] = ["openai_chat", "anthropic"].map(|format| json!({ "apiFormat": format }));
    let whole = json!({ "apiFormat": "openai_chat", "isFullUrl": true });
    add(&database, "claude", "a", claude("https://a.example/x", ONE, "m"), chat.clone());
    add(&database, "claude", "b", claude("https://b.example/v4/chat/completions", ONE, "m"), whole.clone());
    add(&database, "codex", "c", codex("https://c.example/v1", ONE), anthropic);
    add(&database, "codex", "d", codex("https://d.example", ONE), chat);
    add(&database, "claude", "e", claude("https://e.example/invoke", ONE, "m"), whole);
    add(
        &database,
        "claude",
        "f",
        claude("https://f.example", ONE, "m"),
        json!({ "apiFormat": "gemini_native" }),
    );
    add(
        &database,
        "claude",
        "g",
        claude("https://g.example", ONE, "m"),
        json!({ "providerType": "codex_oauth" }),
    );
    add(&database, "gemini", "h", json!({}), json!({}));
    add(&database, "claude", "i", json!([]), json!({}));
    let lines = import(&sandbox, CcSwitch);
    for (id, address, protocol) in [
        ("a", "https://a.example/x/v1", "openai-chat"),
        ("b", "https://b.example/v4", "openai-chat"),
        ("c", "https://c.example", "anthropic"),
        ("d", "https://d.example/v1", "openai-chat"),
    ] {
        let entry = entry(&sandbox, id);
        assert_eq!([&entry["base_url"], &entry["protocol"]], [address, protocol]);
    }
    let refusals: Vec<&str> = lines[4..].iter().flat_map(|line| codes(&line.warnings)).collect();
    assert_eq!(refusals, ["whole_address", "other_format", "sign_in", "other_app", "row_damaged"]);
}

#[test]
fn its_servers_and_prompts_come_and_those_that_are_off_are_not_ticked() {
    let sandbox = Sandbox::ready(json!({}));
    let rows = r#"INSERT INTO mcp_servers VALUES ('on', 'On', '{"type":"stdio","command":"sh"}', 0, 1),
            ('off', 'Off', '{"command":"sh"}', 0, 0);
        INSERT INTO prompts VALUES ('1', 'claude', 'Style', 'Be brief.', 1), ('2', 'codex', 'Old', 'Be long.', 0);"#;
    database(&sandbox, DATABASE).execute_batch(rows).unwrap();
    let items = of_cc_switch(&sandbox.report()).unwrap();
    let ticked: Vec<bool> = lines(&sandbox, &items).iter().map(Line::needs_no_answer).collect();
    assert_eq!(ticked, [true, false, true, false]);
    take(&sandbox, &items, &[answering(0, &[]), answering(2, &[])]);
    assert_eq!(sandbox.json(SETTINGS)["mcp_servers"]["on"]["command"], "sh");
    assert_eq!(sandbox.read("~/.fermi/AGENTS.md"), "Be brief.\n");
}

#[test]
fn reading_leaves_the_folder_as_it_was_whatever_the_journal() {
    for journal in ["delete", "wal"] {
        let sandbox = Sandbox::empty();
        let reads_one_row = || {
            let files = || {
                let mut files = sandbox.fermi_files();
                // Within one process, SQLite shares the writer's index with the reader.
                files.entry(sandbox.path(&format!("{DATABASE}-shm"))).and_modify(Vec::clear);
                files
            };
            let before = files();
            assert_eq!(offered(&sandbox, CcSwitch).len(), 1, "{journal}");
            assert!(files() == before, "{journal}");
        };
        let database = database(&sandbox, DATABASE);
        database.pragma_update(None, "journal_mode", journal).unwrap();
        add(&database, "claude", "Saved", claude("https://a.example", ONE, "m"), json!({}));
        database.execute_batch("BEGIN IMMEDIATE").unwrap();
        add(&database, "claude", "Unsaved", claude("https://a.example", TWO, "m"), json!({}));
        reads_one_row();

        let names = [DATABASE.to_owned(), format!("{DATABASE}-wal")];
        let open = names.map(|name| (std::fs::read(sandbox.path(&name)), name));
        drop(database);
        reads_one_row();

        // As a copy that was made while it was open leaves it: the row is only in the log.
        open.iter().for_each(|(bytes, name)| bytes.iter().for_each(|bytes| sandbox.write(name, bytes)));
        reads_one_row();
    }
}

#[test]
fn a_damaged_database_is_a_clear_error() {
    let sandbox = Sandbox::empty().with(DATABASE, "not a database, though long enough to have a header");
    assert_eq!(of_cc_switch(&sandbox.report()).err().unwrap().code(), "relay.database_damaged");
}

#[test]
fn a_moved_database_is_found_and_stands_in_for_the_proxy() {
    let sandbox =
        Sandbox::empty().with(CLAUDE, claude("http://127.0.0.1:1", "PROXY_MANAGED", "opus").to_string());
    // Each of these signs means something in a URI. Windows has no name with a question mark.
    let folder = if cfg!(windows) { "~/my #1 %20云" } else { "~/my #1 ?云" };
    let database = database(&sandbox, &format!("{folder}/cc-switch.db"));
    add(&database, "claude", "First", claude("https://a.example", ONE, "m"), json!({}));
    add(&database, "claude", "Second", claude("https://b.example", TWO, "m"), json!({}));
    use_row(&database, "p0");
    sandbox.write("~/.cc-switch/settings.json", r#"{ "currentProviderClaude": "p1" }"#);
    assert!(!has_cc_switch(&sandbox.report()));

    let record = OS.app_data(Path::new("~"), |_| None).join("com.ccswitch.desktop/app_paths.json");
    sandbox.write(
        &OS.path_with(record.to_str().unwrap(), "/"),
        json!({ "app_config_dir_override": folder }).to_string(),
    );
    import(&sandbox, ClaudeCode);
    assert_eq!((start_model(&sandbox), key_of(&sandbox, "second").unwrap()), ("second:m".into(), TWO.into()));
    assert_eq!(
        prospects(&sandbox, &offered(&sandbox, CcSwitch)),
        [Prospect::AlreadyThere, Prospect::Changed]
    );
}

#[test]
fn each_system_has_its_own_place_and_its_own_name_for_no_locks() {
    let (home, all) = (Path::new("/h"), [Os::Linux, Os::Mac, Os::Windows]);
    let folders = ["/h/.local/share", "/h/Library/Application Support", "/h/AppData/Roaming"];
    assert_eq!(all.map(|os| os.app_data(home, |_| None)), folders.map(Path::new));
    assert_eq!(Os::Linux.app_data(home, |name| Some(format!("/{name}").into())), Path::new("/XDG_DATA_HOME"));
    assert_eq!(all.map(Os::sqlite_without_locks), ["unix-none", "unix-none", "win32-none"]);
}

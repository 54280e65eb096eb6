//! What only Windows does with paths, programs and open files. `scripts/test-windows` runs these under Wine.

use std::fs::File;
use std::io::Write;
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use base::platform::{self, OWNER_ONLY};
use fermi::mcp::server::Server;
use fermi::{Layout, slug};
use files::commit::TEMPORARY;
use flate2::{Compression, write::GzEncoder};
use serde_json::json;
use services::install::{Order, Source};

use crate::support::*;

const FILE_SHARE_READ: u32 = 1;
const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
const FILE_WRITE_ATTRIBUTES: u32 = 0x100;

/// Opens a folder so that its times can be set.
pub fn open_folder(path: &Path) -> File {
    File::options()
        .access_mode(FILE_WRITE_ATTRIBUTES)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)
        .unwrap()
}

/// As most programs open a file: others may read it, but not replace it.
fn hold(path: &Path) -> File {
    File::options().read(true).share_mode(FILE_SHARE_READ).open(path).unwrap()
}

fn store(sandbox: &Sandbox, project: impl Into<PathBuf>) -> Option<PathBuf> {
    Layout::new(&sandbox.home, Some(&project.into())).unwrap().store()
}

#[test]
fn the_store_is_named_after_the_path_with_its_drive_and_backslashes() {
    assert_eq!(
        [r"C:\Users\a\My App", r"D:\项目", r"D:\"].map(|path| slug(Path::new(path))),
        ["My App_bc24e7", "项目_8a3bfb", "root_25176a"]
    );
}

#[test]
fn a_project_has_one_store_however_its_drive_and_separators_are_typed() {
    let sandbox = Sandbox::empty();
    let usual = sandbox.project.to_str().unwrap();
    let (drive, rest) = usual.split_once(':').unwrap();
    assert_eq!(drive.len(), 1);
    let spellings = [
        format!("{}:{rest}", drive.to_lowercase()),
        usual.replace('\\', "/"),
        format!(r"{usual}\"),
        format!(r"\\?\{usual}"),
    ];
    for spelling in spellings {
        assert_eq!(
            store(&sandbox, &spelling),
            Some(sandbox.home.join(r".fermi\projects").join(slug(&sandbox.project))),
            "{spelling}"
        );
    }
}

#[test]
fn a_file_with_a_long_path_is_still_inside_its_project() {
    let mut sandbox = Sandbox::ready(json!({}));
    // The folder fits in Windows' old limit of 260 characters, and its settings do not.
    sandbox.project.push("p".repeat(245 - sandbox.project.as_os_str().len()));
    sandbox.write(SHARED, "{}");
    assert_eq!(sandbox.cautions(set("project", "theme_mode", "dark")), [""; 0]);
    sandbox.apply(set("project", "theme_mode", "dark"));
    assert_eq!(sandbox.json(SHARED)["theme_mode"], "dark");
}

#[test]
fn the_home_in_other_letters_is_still_the_home() {
    let sandbox = Sandbox::ready(json!({}));
    let shouted = sandbox.root.join("HOME");
    assert!(Layout::new(&sandbox.home, Some(&shouted)).unwrap().project_is_home());
}

#[test]
fn a_file_and_a_variable_are_found_in_any_letter_case() {
    let sandbox = Sandbox::empty()
        .with("~/.Fermi/Settings.JSON", r#"{"theme_mode": "dark"}"#)
        .with(ENV, "My_Token=1\n");
    assert_eq!(sandbox.effective()["theme_mode"], "dark");
    assert_eq!(sandbox.report().variables.value("MY_TOKEN"), Some("1"));
}

#[test]
fn crlf_stays_through_a_change_and_its_undo() {
    let text = "{\r\n  // Mine\r\n  \"theme_mode\": \"dark\"\r\n}\r\n";
    let sandbox = Sandbox::empty().with(SETTINGS, text).with(ENV, "A=1\r\n");
    sandbox.apply(set("global", "copy_on_select", false));
    assert_eq!(sandbox.read(SETTINGS), text.replace("\"dark\"", "\"dark\",\r\n  \"copy_on_select\": false"));
    sandbox.undo();
    assert_eq!(sandbox.read(SETTINGS), text);
    assert_eq!(sandbox.report().variables.value("A"), Some("1"));
}

#[test]
fn npx_is_its_cmd_file_and_not_the_shell_script_beside_it() {
    let mut sandbox = Sandbox::empty().with("~/node js/npx", "#!/bin/sh\n").with("~/node js/npx.cmd", "");
    sandbox.env.insert("PATH".into(), format!(r"C:\nowhere;{}", sandbox.path("~/node js").display()));
    assert_eq!(sandbox.report().variables.find_program("npx", None), Some(sandbox.path("~/node js/npx.cmd")));
}

#[test]
fn a_server_that_is_a_cmd_file_is_started_and_cmd_runs_none_of_its_arguments() {
    let mut sandbox = Sandbox::empty().with("~/node js/npx.cmd", "@echo got %1 and %2 1>&2\r\n");
    sandbox.env.insert("PATH".into(), sandbox.path("~/node js").display().to_string());
    sandbox.env.insert("SystemRoot".into(), std::env::var("SystemRoot").unwrap());
    let form = crate::window::server_form("npx", &["-y", "one&two"]);
    let probe = sandbox.window().call("test_server", json!({ "form": form }));
    assert_eq!(probe["errors"], r#"got -y and "one&two""#, "{probe}");
}

#[test]
fn a_file_that_stays_open_elsewhere_is_left_whole_and_the_system_says_why() {
    let sandbox = Sandbox::ready(json!({}));
    let held = hold(&sandbox.path(SETTINGS));
    assert_eq!(sandbox.refuses(set("global", "theme_mode", "dark")), "io");
    drop(held);
    sandbox.apply(set("global", "theme_mode", "dark"));
    assert_eq!(sandbox.json(SETTINGS)["theme_mode"], "dark");
}

#[test]
fn a_file_that_is_open_for_a_moment_is_waited_for() {
    let sandbox = Sandbox::empty().with("~/old", "old").with("~/new", "new");
    let held = hold(&sandbox.path("~/old"));
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(50));
        drop(held);
    });
    platform::rename(&sandbox.path("~/new"), &sandbox.path("~/old")).unwrap();
    assert_eq!(sandbox.read("~/old"), "new");
}

#[test]
fn what_the_holder_of_a_file_writes_while_we_wait_survives() {
    let sandbox = Sandbox::empty().with(SETTINGS, "{}");
    let path = sandbox.path(SETTINGS);
    let mut held = File::options().write(true).share_mode(FILE_SHARE_READ).open(&path).unwrap();
    std::thread::scope(|scope| {
        let ours = scope.spawn(|| drop(sandbox.apply(set("global", "theme_mode", "dark"))));
        let staged = path.with_file_name(format!(".{}{TEMPORARY}", std::process::id()));
        while !staged.exists() && !ours.is_finished() {
            std::thread::sleep(Duration::from_millis(5));
        }
        std::thread::sleep(Duration::from_millis(200));
        held.write_all(br#"{"x_theirs": 1}"#).unwrap();
        drop(held);
    });
    assert_eq!(sandbox.json(SETTINGS), json!({ "x_theirs": 1, "theme_mode": "dark" }));
}

#[test]
fn a_private_file_can_have_a_long_path_and_replaces_nothing() {
    let name = format!("~/{0}/{0}/.env", "long".repeat(40));
    let sandbox = Sandbox::empty().with(&name, "A=1\n");
    let again = platform::create(&sandbox.path(&name), Some(OWNER_ONLY));
    assert_eq!(again.unwrap_err().kind(), std::io::ErrorKind::AlreadyExists);
    assert_eq!(sandbox.read(&name), "A=1\n");
}

#[test]
fn a_server_gets_the_systems_folders_and_what_it_lists_in_any_case() {
    let mut sandbox = Sandbox::empty();
    sandbox
        .env
        .extend(["SystemDrive", "ProgramFiles", "Wanted", "Other"].map(|name| (name.into(), "1".into())));
    let server = Server::read(&json!({ "command": "npx", "env_allowlist": ["wanted"] }));
    let given = server.environment(&sandbox.report().variables);
    let names: Vec<&str> = given.keys().map(String::as_str).collect();
    assert_eq!(names, ["HOME", "PATH", "PROGRAMFILES", "SYSTEMDRIVE", "USERPROFILE", "WANTED"]);
}

/// Installs an archive of the stand-in for Fermi and one skill with this text.
fn install(sandbox: &Sandbox, skill: &str) -> base::Result<()> {
    sandbox.write("~/shipped.md", skill);
    let path = sandbox.path("~/fermi.tar.gz");
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path).unwrap(), Compression::none()));
    archive.append_path_with_name(env!("CARGO_BIN_EXE_stand-in-fermi"), "fermi.exe").unwrap();
    archive.append_path_with_name(sandbox.path("~/shipped.md"), "skills/shipped.md").unwrap();
    archive.into_inner().unwrap().finish().unwrap();
    let (report, data) = (sandbox.report(), sandbox.path("~/.local"));
    let order = Order { source: Source::File(&path), data: &data, dry_run: false, patience: None };
    tokio::runtime::Runtime::new()
        .unwrap()
        .block_on(services::install::install(&report, order, &drop))
        .map(drop)
}

fn with_fermi() -> Sandbox {
    let mut sandbox = Sandbox::empty();
    sandbox.env.insert("SystemRoot".into(), std::env::var("SystemRoot").unwrap());
    install(&sandbox, "old").unwrap();
    sandbox
}

#[test]
fn a_running_fermi_goes_on_through_an_update_and_the_next_one_clears_it_away() {
    let sandbox = with_fermi().with("~/.fermi/bin/skills/mine.md", "mine");
    let program = sandbox.report().installed.as_ref().unwrap().program.clone();
    let mut running = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    install(&sandbox, "new").unwrap();
    let texts = ["shipped.md", "mine.md"].map(|name| sandbox.read(&format!("~/.fermi/bin/skills/{name}")));
    assert_eq!(texts, ["new", "mine"]);
    running.stdin.take().unwrap().write_all(b"alive\n").unwrap();
    assert_eq!(running.wait_with_output().unwrap().stdout, b"alive\n");

    install(&sandbox, "newer").unwrap();
    assert_eq!(sandbox.path("~/.fermi").read_dir().unwrap().count(), 1);
}

#[test]
fn an_update_that_cannot_move_the_program_puts_the_rest_back() {
    let sandbox = with_fermi();
    let _held = hold(&sandbox.path("~/.fermi/bin/fermi.exe"));
    assert_eq!(install(&sandbox, "new").unwrap_err().code(), "error.io");
    assert_eq!(sandbox.read("~/.fermi/bin/skills/shipped.md"), "old");
}

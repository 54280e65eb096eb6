//! The parts of installing and opening Fermi that belong to other systems.

use std::fs;
use std::path::{Path, PathBuf};

use base::platform::Os;
use files::upgrade::file_by_file;

use crate::support::*;

#[test]
fn each_computer_gets_its_own_build_and_an_intel_mac_none() {
    let archives = |os: Os| ["x86_64", "aarch64", "x86"].map(|processor| os.fermi_archive(processor));
    assert_eq!(archives(Os::Linux), [Some("fermi-linux-x64.tar.gz"), Some("fermi-linux-arm64.tar.gz"), None]);
    assert_eq!(archives(Os::Mac), [None, Some("fermi-darwin-arm64.tar.gz"), None]);
    assert_eq!(
        archives(Os::Windows),
        [Some("fermi-win32-x64.tar.gz"), Some("fermi-win32-arm64.tar.gz"), None]
    );
}

#[test]
fn the_users_terminal_comes_first_and_then_the_desktops() {
    let first = |os: Os, chosen, desktop| -> Vec<String> {
        let terminals = os.terminals(chosen, desktop).into_iter().take(2);
        terminals.map(|own| [&[own.program.as_str()], own.args].concat().join(" ")).collect()
    };
    assert_eq!(first(Os::Linux, None, Some("")), ["xdg-terminal-exec", "x-terminal-emulator -e"]);
    assert_eq!(first(Os::Linux, None, Some("ubuntu:KDE")), ["xdg-terminal-exec", "konsole -e"]);
    assert_eq!(first(Os::Linux, Some("/opt/wezterm"), None)[0], "/opt/wezterm start --");
    assert_eq!(first(Os::Linux, Some("st"), None)[0], "st -e");
    assert_eq!(first(Os::Mac, Some("st"), None), ["/usr/bin/open -b com.apple.Terminal"]);
    assert_eq!([Os::Linux, Os::Mac, Os::Windows].map(Os::gives_consoles), [false, false, true]);
}

#[test]
fn vs_code_is_found_off_the_path() {
    let first = |os: Os| os.vs_code("home".as_ref(), |name| Some(name.into())).remove(0);
    assert_eq!(first(Os::Linux), Path::new("code"));
    assert!(first(Os::Mac).starts_with("/Applications/Visual Studio Code.app"));
    assert_eq!(first(Os::Windows), PathBuf::from("LOCALAPPDATA/Programs/Microsoft VS Code/Code.exe"));
}

#[test]
fn powershell_is_told_to_run_a_quoted_path() {
    let line = Os::Windows.shell_line(Some(r"C:\it's $a %b% & c".as_ref()), &[r"C:\Li Wei\fermi.exe".into()]);
    assert_eq!(line, r"Set-Location -LiteralPath 'C:\it''s $a %b% & c'; & 'C:\Li Wei\fermi.exe'");
}

fn old_and_new() -> (Sandbox, [PathBuf; 3]) {
    let sandbox = (Sandbox::empty().with("~/old/fermi.exe", "old").with("~/old/native/mine", "mine"))
        .with("~/new/fermi.exe", "new")
        .with("~/new/native/added.dll", "new");
    let folders = ["~/new", "~/old", "~/spare"].map(|name| sandbox.path(name));
    (sandbox, folders)
}

#[test]
fn where_folders_cannot_be_swapped_files_are_replaced_one_by_one() {
    let (sandbox, [new, old, spare]) = old_and_new();
    fs::create_dir(&spare).unwrap();
    file_by_file(&new, &old, &spare, "fermi.exe").unwrap();
    let texts =
        ["fermi.exe", "native/added.dll", "native/mine"].map(|name| sandbox.read(&format!("~/old/{name}")));
    assert_eq!(texts, ["new", "new", "mine"]);
}

#[test]
fn a_file_that_cannot_be_moved_puts_the_others_back() {
    // With no spare folder, the last step fails: moving the old program aside.
    let (sandbox, [new, old, spare]) = old_and_new();
    let before = sandbox.everything();
    file_by_file(&new, &old, &spare, "fermi.exe").unwrap_err();
    assert_eq!(sandbox.everything(), before);
}

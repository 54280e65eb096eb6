//! Decisions for each operating system, tested on whichever this is.

use std::io::ErrorKind;
use std::path::Path;

use base::Language;
use base::platform::Os;
use fermi::slug;
use services::sign_in::callback::first_free;

#[test]
fn windows_finds_a_cmd_file_for_a_bare_command() {
    assert_eq!(Os::Windows.program_names("npx", Some(".EXE;.CMD")), ["npx.exe", "npx.cmd"]);
    assert_eq!(Os::Windows.program_names("npx.CMD", None), ["npx.CMD"]);
    assert_eq!(Os::Mac.program_names("npx", None), ["npx"]);
    assert_eq!([Os::Windows.variable_key("Path"), Os::Linux.variable_key("Path")], ["PATH", "Path"]);
}

#[test]
fn commands_to_copy_are_quoted_for_the_shell() {
    let (folder, words) = (Some(Path::new("/a b/it's $x")), ["fermi", "--resume", "1;2"].map(String::from));
    assert_eq!(Os::Linux.shell_line(folder, &words), r"cd '/a b/it'\''s $x' && fermi --resume '1;2'");
    assert_eq!(
        Os::Windows.shell_line(folder, &words),
        "Set-Location -LiteralPath '/a b/it''s $x'; fermi --resume '1;2'"
    );
}

#[test]
fn only_linux_sets_up_the_web_view_and_the_users_values_win() {
    let (jit, renderer) = (("JSC_useJIT", "0"), ("WEBKIT_DISABLE_DMABUF_RENDERER", "1"));
    assert_eq!(Os::Linux.web_view_variables(|_| false, true, true), [jit, renderer]);
    assert_eq!(Os::Linux.web_view_variables(|_| false, false, false), [jit, renderer]);
    assert_eq!(Os::Linux.web_view_variables(|_| false, false, true), [jit]);
    assert_eq!(Os::Linux.web_view_variables(|name| name == jit.0, true, true), [renderer]);
    assert_eq!(Os::Linux.web_view_variables(|name| name == renderer.0, true, true), [jit]);
    for os in [Os::Mac, Os::Windows] {
        assert_eq!(os.web_view_variables(|_| false, true, false), []);
    }
}

#[test]
fn each_system_gets_what_only_it_needs() {
    let all = [Os::Linux, Os::Mac, Os::Windows];
    assert_eq!(all.map(Os::needs_edit_menu), [false, true, false]);
    assert_eq!(all.map(Os::asks_login_shell), [true, true, false]);
    assert_eq!(all.map(|os| os.borrows_console(2)), [false, false, true]);
    assert!(!Os::Windows.borrows_console(1));
    assert_eq!(all.map(Os::process_flags), [0, 0, 0x0800_0000]);
    assert_eq!(
        Os::Mac.app_settings(Path::new("/Users/a"), |_| None),
        Path::new("/Users/a/Library/Application Support")
    );
    assert_eq!(all.map(Os::has_modes), [true, true, false]);
    assert_eq!(all.map(Os::watching_pins_folders), [false, false, true]);
    assert_eq!(all.map(|os| os.mcp_sdk_variables().contains(&"SYSTEMDRIVE")), [false, false, true]);
}

#[test]
fn our_data_follows_the_systems_variable_unless_that_is_relative() {
    let folders = |value: &str| {
        [Os::Linux, Os::Mac, Os::Windows].map(|os| os.local_data(Path::new("/a"), |_| Some(value.into())))
    };
    let usual = ["/a/.local/share", "/a/Library/Application Support", "/a/AppData/Local"].map(Path::new);
    assert_eq!(folders("data"), usual);
    assert_eq!(folders("/data"), [Path::new("/data"), usual[1], Path::new("/data")]);
}

#[test]
fn slugs_are_fermis() {
    assert_eq!([slug(Path::new("/")), slug(Path::new("/tmp/项目"))], ["root_8a5eda", "项目_8b9f6d"]);
}

#[test]
fn a_reserved_port_is_passed_over_like_a_busy_one() {
    for refusal in [ErrorKind::PermissionDenied, ErrorKind::AddrInUse] {
        assert_eq!(
            first_free(|port| if port == 1455 { Err(refusal.into()) } else { Ok(()) }),
            Some((1457, ()))
        );
        assert_eq!(first_free::<()>(|_| Err(refusal.into())), None);
    }
}

#[test]
fn chinese_is_chosen_only_for_the_simplified_script() {
    let is_chinese = |locale| Language::of_locale(locale) == Language::Chinese;
    assert!(["zh-CN", "zh_SG.UTF-8", "zh-Hans-HK", "zh"].into_iter().all(is_chinese));
    assert!(!["zh-TW", "zh-Hant", "en-US", "C", ""].into_iter().any(is_chinese));
}

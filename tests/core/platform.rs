//! Decisions for each operating system, tested on whichever this is.

use std::io::ErrorKind;
use std::path::Path;

use base::Language;
use base::platform::{Os, windows_paths};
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
    assert_eq!(Os::Linux.web_view_variables(|_| false, false, false), [jit, renderer, ("GDK_GL", "disable")]);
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
fn other_apps_are_not_looked_for_in_a_relative_folder() {
    for value in ["", "data"] {
        let folders = [Os::Linux, Os::Windows].map(|os| os.app_data(Path::new("/a"), |_| Some(value.into())));
        assert_eq!(folders, ["/a/.local/share", "/a/AppData/Roaming"].map(Path::new));
    }
}

#[test]
fn windows_keeps_the_names_of_devices_for_itself() {
    for name in ["aux.py", "NUL", "Con.tar.gz", "com1", "lpt9 .txt", "a:b", "dot."] {
        assert_eq!([Os::Windows, Os::Linux].map(|os| os.allows_name(name)), [false, true], "{name}");
    }
    assert!(["auxiliary.py", "com10", "my.con", ".aux"].iter().all(|name| Os::Windows.allows_name(name)));
}

#[test]
fn a_resolved_windows_path_loses_its_prefix_where_it_means_the_same_without() {
    for (resolved, plain) in [
        (r"\\?\C:\Users\a", Some(r"C:\Users\a")),
        (r"\\?\D:\", Some(r"D:\")),
        (r"\\?\UNC\wsl.localhost\Ubuntu\home\a", Some(r"\\wsl.localhost\Ubuntu\home\a")),
        (r"\\?\C:\app\nul", None),
        (r"\\?\C:\app.\src", None),
        (r"\\?\Volume{1}\app", None),
    ] {
        assert_eq!(windows_paths::plain(resolved).as_deref(), plain, "{resolved}");
    }
}

#[test]
fn a_mapped_drive_keeps_its_letter_unless_a_link_leads_off_it() {
    let resolve = |root: &str| (root == r"Z:\").then(|| r"\\nas\work\".to_owned());
    for (given, real, seen) in [
        (r"z:\app", r"\\nas\work\App", Some(r"Z:\App")),
        (r"Z:\", r"\\nas\work\", Some(r"Z:\")),
        (r"Z:\link", r"\\nas\work-old\App", None),
        (r"Z:\link", r"C:\App", None),
        (r"\\nas\work\App", r"\\nas\work\App", None),
    ] {
        assert_eq!(
            windows_paths::on_mapped_drive(given, real, resolve).as_deref(),
            seen,
            "{given} at {real}"
        );
    }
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

//! Which build of Fermi a computer takes, and how its terminal app and VS Code are started.

use std::path::{Path, PathBuf};

use super::Os;

/// Linux's terminal apps: the program, what goes before the command, and the desktop whose own it is.
const TERMINALS: [(&str, &[&str], &str); 20] = [
    ("xdg-terminal-exec", &[], ""),
    ("x-terminal-emulator", &["-e"], ""),
    ("ptyxis", &["--"], "GNOME"),
    ("gnome-terminal", &["--"], "GNOME"),
    ("kgx", &["-e"], "GNOME"),
    ("konsole", &["-e"], "KDE"),
    ("xfce4-terminal", &["-x"], "XFCE"),
    ("mate-terminal", &["-x"], "MATE"),
    ("lxterminal", &["-e"], "LXDE"),
    ("qterminal", &["-e"], "LXQt"),
    ("deepin-terminal", &["-e"], "Deepin"),
    ("cosmic-term", &["-e"], "COSMIC"),
    ("ghostty", &["-e"], ""),
    ("kitty", &[], ""),
    ("alacritty", &["-e"], ""),
    ("wezterm", &["start", "--"], ""),
    ("foot", &[], ""),
    ("tilix", &["-e"], ""),
    ("terminator", &["-x"], ""),
    ("xterm", &["-e"], ""),
];

/// A terminal app, which runs the script whose path follows `args`.
#[derive(Debug, PartialEq)]
pub struct Terminal {
    pub program: String,
    pub args: &'static [&'static str],
}

impl Os {
    /// The archive that Fermi publishes for this system, if any. `processor` is as Rust names it.
    pub fn fermi_archive(self, processor: &str) -> Option<&'static str> {
        match (self, processor) {
            (Self::Linux, "x86_64") => Some("fermi-linux-x64.tar.gz"),
            (Self::Linux, "aarch64") => Some("fermi-linux-arm64.tar.gz"),
            (Self::Mac, "aarch64") => Some("fermi-darwin-arm64.tar.gz"),
            (Self::Windows, "x86_64") => Some("fermi-win32-x64.tar.gz"),
            (Self::Windows, "aarch64") => Some("fermi-win32-arm64.tar.gz"),
            _ => None,
        }
    }

    /// The name of the program in that archive.
    pub fn fermi_program(self) -> &'static str {
        if self == Self::Windows { "fermi.exe" } else { "fermi" }
    }

    /// Windows itself shows a console program in the user's terminal app, so no shell need read its arguments.
    pub fn gives_consoles(self) -> bool {
        self == Self::Windows
    }

    /// The terminal apps to try, best first. `chosen` is `$TERMINAL`, and `desktop` is `$XDG_CURRENT_DESKTOP`.
    pub fn terminals(self, chosen: Option<&str>, desktop: Option<&str>) -> Vec<Terminal> {
        let terminal = |program: &str, args| Terminal { program: program.to_owned(), args };
        match self {
            Self::Windows => Vec::new(),
            Self::Mac => vec![terminal("/usr/bin/open", &["-b", "com.apple.Terminal"])],
            Self::Linux => {
                let chosen = chosen.map(|program| {
                    let known = TERMINALS.iter().find(|(name, ..)| Path::new(program).ends_with(name));
                    terminal(program, known.map_or(&["-e"], |(_, args, _)| args))
                });
                let is_current = |own: &str| {
                    desktop.is_some_and(|names| names.split(':').any(|name| name.eq_ignore_ascii_case(own)))
                };
                let mut known = TERMINALS;
                // The first asks the desktop for the user's choice, so it stays first.
                known[1..].sort_by_key(|(.., own)| own.is_empty() || !is_current(own));
                chosen.into_iter().chain(known.map(|(name, args, _)| terminal(name, args))).collect()
            }
        }
    }

    /// Where VS Code's program may be: whole paths, then a name to look for on `PATH`.
    pub fn vs_code(self, home: &Path, variable: impl Fn(&str) -> Option<PathBuf>) -> Vec<PathBuf> {
        let installed = match self {
            Self::Linux => Vec::new(),
            Self::Mac => [Path::new("/"), home]
                .map(|root| root.join("Applications/Visual Studio Code.app/Contents/Resources/app/bin/code"))
                .into(),
            Self::Windows => (variable("LOCALAPPDATA").map(|local| local.join("Programs")).into_iter())
                .chain(variable("ProgramFiles"))
                .map(|programs| programs.join("Microsoft VS Code").join("Code.exe"))
                .collect(),
        };
        installed.into_iter().chain(["code".into()]).collect()
    }
}

/// A script that runs `words` in `folder`. It first deletes itself, which shows that a terminal has opened. After a
/// failure it shows `farewell` and waits, or the window would close on the error.
pub fn terminal_script(folder: &Path, words: &[String], farewell: &str) -> String {
    let (line, farewell) = (Os::Linux.shell_line(Some(folder), words), shell_words::quote(farewell));
    format!("#!/bin/sh\n/bin/rm -f -- \"$0\"\n{line} || {{ printf '\\n%s' {farewell}; read -r _; }}\n")
}

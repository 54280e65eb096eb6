//! Everything that differs between operating systems. Decisions take the [`Os`] as a value, so
//! that each is tested on all of them; only system calls are compiled conditionally.

pub mod launch;
#[cfg(windows)]
mod owner_only;
mod proxy;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
pub mod windows_paths;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub use proxy::SystemProxy;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// A system as a value, so that each one's rules can be tested on any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Os {
    Linux,
    Mac,
    Windows,
}

/// The system that this build is for.
pub const OS: Os = if cfg!(windows) {
    Os::Windows
} else if cfg!(target_os = "macos") {
    Os::Mac
} else {
    Os::Linux
};

/// The folder that a variable names. One that is empty or relative is ignored, as the XDG convention says.
fn named_or(named: Option<PathBuf>, usual: PathBuf) -> PathBuf {
    named.filter(|folder| folder.has_root()).unwrap_or(usual)
}

/// Where the XDG convention keeps settings.
pub fn config_home(home: &Path, variable: impl Fn(&str) -> Option<PathBuf>) -> PathBuf {
    named_or(variable("XDG_CONFIG_HOME"), home.join(".config"))
}

impl Os {
    /// The file names that `command` may have. Windows finds `npx.cmd` for `npx`.
    pub fn program_names(self, command: &str, pathext: Option<&str>) -> Vec<String> {
        let endings = pathext.unwrap_or(".COM;.EXE;.BAT;.CMD").to_lowercase();
        let endings: Vec<&str> = endings.split(';').filter(|ending| !ending.is_empty()).collect();
        if self != Self::Windows || endings.iter().any(|ending| command.to_lowercase().ends_with(ending)) {
            return vec![command.to_owned()];
        }
        endings.iter().map(|ending| format!("{command}{ending}")).collect()
    }

    /// The file name of a program that starts without a shell.
    pub fn native_program(self, name: &str) -> String {
        if self == Self::Windows { format!("{name}.exe") } else { name.to_owned() }
    }

    /// Whether a hook that Fermi starts by a bare name gets this argument as it is. On Windows `cmd` reads it first.
    pub fn hook_gets_intact(self, argument: &str) -> bool {
        self != Self::Windows
            || !(argument.contains(['%', '\n', '\r'])
                || argument.contains("\\\"")
                || argument.ends_with('\\'))
    }

    /// The path that a POSIX shell would spell `/rest`. On Windows its first folder is the drive.
    pub fn path_from_root(self, rest: &str) -> String {
        match rest.split_once('/') {
            Some((drive, rest)) if self == Self::Windows && drive.len() == 1 => {
                format!("{}:/{rest}", drive.to_uppercase())
            }
            _ => format!("/{rest}"),
        }
    }

    /// What divides the folders in a program's relative path. `cmd`, which starts hooks, reads `/` as an option.
    pub fn program_separator(self) -> &'static str {
        if self == Self::Windows { "\\" } else { "/" }
    }

    /// Windows takes backslashes between folders, and slashes too.
    pub fn divides_paths_with(self, separator: &str) -> bool {
        self == Self::Windows || separator == "/"
    }

    /// `path` with `separator` between its folders.
    pub fn path_with(self, path: &str, separator: &str) -> String {
        if self == Self::Windows { path.replace('\\', "/").replace('/', separator) } else { path.to_owned() }
    }

    /// A text in which paths compare as they do on disk, with every byte in its place.
    pub fn path_key(self, text: &str) -> std::borrow::Cow<'_, str> {
        if self == Self::Windows { text.to_ascii_lowercase().into() } else { text.into() }
    }

    /// Whether a file or a folder can be called this.
    pub fn allows_name(self, name: &str) -> bool {
        !["", ".", ".."].contains(&name)
            && name.len() <= 255
            && !name.contains(['/', '\\', '\0'])
            && (self != Self::Windows || !windows_paths::is_refused(name))
    }

    /// Windows treats `Path` and `PATH` as one variable.
    pub fn variable_key(self, name: &str) -> String {
        if self == Self::Windows { name.to_uppercase() } else { name.to_owned() }
    }

    /// A line that runs `words` in `folder`, for the usual shell: PowerShell on Windows.
    pub fn shell_line(self, folder: Option<&Path>, words: &[String]) -> String {
        let quote = |word: &str| match self {
            _ if !word.is_empty()
                && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=./".contains(c)) =>
            {
                word.to_owned()
            }
            // PowerShell also ends a quoted string at a curly quote.
            Self::Windows => {
                format!("'{}'", ['\'', '‘', '’', '‚', '‛'].iter().fold(word.to_owned(), doubled))
            }
            _ => shell_words::quote(word).into_owned(),
        };
        let command = words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ");
        // Without the call operator, PowerShell would only print a quoted path.
        let command =
            if self == Self::Windows && command.starts_with('\'') { format!("& {command}") } else { command };
        match folder.map(|folder| quote(&folder.to_string_lossy())) {
            Some(folder) if self == Self::Windows => format!("Set-Location -LiteralPath {folder}; {command}"),
            Some(folder) => format!("cd {folder} && {command}"),
            None => command,
        }
    }

    /// Where desktop apps keep their settings. `variable` looks in the user's environment.
    pub fn app_settings(self, home: &Path, variable: impl Fn(&str) -> Option<PathBuf>) -> PathBuf {
        match self {
            Self::Linux => config_home(home, variable),
            Self::Mac => home.join("Library").join("Application Support"),
            Self::Windows => named_or(variable("APPDATA"), home.join("AppData").join("Roaming")),
        }
    }

    /// The same for each Microsoft Store app whose package's name begins so. These keep their own copy.
    pub fn store_app_settings(
        self,
        home: &Path,
        variable: impl Fn(&str) -> Option<PathBuf>,
        package: &str,
    ) -> Vec<PathBuf> {
        if self != Self::Windows {
            return Vec::new();
        }
        let local = self.local_data(home, variable);
        let packages = std::fs::read_dir(local.join("Packages")).into_iter().flatten().flatten();
        let own = packages.filter(|entry| entry.file_name().to_string_lossy().starts_with(package));
        own.map(|entry| entry.path().join("LocalCache").join("Roaming")).collect()
    }

    /// Where desktop apps keep their data, which only Linux holds apart from their settings.
    pub fn app_data(self, home: &Path, variable: impl Fn(&str) -> Option<PathBuf>) -> PathBuf {
        match self {
            Self::Linux => named_or(variable("XDG_DATA_HOME"), home.join(".local").join("share")),
            _ => self.app_settings(home, variable),
        }
    }

    /// Where apps keep data that stays on this computer.
    pub fn local_data(self, home: &Path, variable: impl Fn(&str) -> Option<PathBuf>) -> PathBuf {
        match self {
            Self::Windows => named_or(variable("LOCALAPPDATA"), home.join("AppData").join("Local")),
            _ => self.app_data(home, variable),
        }
    }

    /// SQLite's name for the way of opening files that takes no locks.
    pub fn sqlite_without_locks(self) -> &'static str {
        if self == Self::Windows { "win32-none" } else { "unix-none" }
    }

    /// The folder of a tool that, like Zed, uses `~/.config` on macOS too. `name` is as Windows spells it.
    pub fn tool_settings(self, home: &Path, app_settings: &Path, name: &str) -> PathBuf {
        match self {
            Self::Linux => app_settings.join(name.to_lowercase()),
            Self::Mac => home.join(".config").join(name.to_lowercase()),
            Self::Windows => app_settings.join(name),
        }
    }

    /// The variables from which a program learns the home folder.
    pub fn home_variables(self) -> &'static [&'static str] {
        if self == Self::Windows { &["HOME", "USERPROFILE"] } else { &["HOME"] }
    }

    /// The variables that the MCP SDK gives every server, besides those that Fermi passes on.
    pub fn mcp_sdk_variables(self) -> &'static [&'static str] {
        match self {
            Self::Linux | Self::Mac => &["HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER"],
            Self::Windows => &[
                "APPDATA",
                "HOMEDRIVE",
                "HOMEPATH",
                "LOCALAPPDATA",
                "PATH",
                "PROCESSOR_ARCHITECTURE",
                "PROGRAMFILES",
                "SYSTEMDRIVE",
                "SYSTEMROOT",
                "TEMP",
                "USERNAME",
                "USERPROFILE",
            ],
        }
    }

    /// Whether a file's mode tells who may read it.
    pub fn has_modes(self) -> bool {
        self != Self::Windows
    }

    /// Windows lets nobody rename, move or trash a folder while a folder inside it is watched.
    pub fn watching_pins_folders(self) -> bool {
        self == Self::Windows
    }

    /// Whether `cmd /c` can start a program.
    pub fn has_cmd(self) -> bool {
        self == Self::Windows
    }

    /// Windows hands an app the user's whole environment; elsewhere only a login shell knows it.
    pub fn asks_login_shell(self) -> bool {
        self != Self::Windows
    }

    /// A windowed program on Windows has no console, so with arguments it borrows its parent's.
    pub fn borrows_console(self, argument_count: usize) -> bool {
        self == Self::Windows && argument_count > 1
    }

    /// Copy and paste reach a macOS web view only through an Edit menu.
    pub fn needs_edit_menu(self) -> bool {
        self == Self::Mac
    }

    /// Over SSH, say, where GTK would only panic.
    pub fn lacks_display(self, is_set: impl Fn(&str) -> bool) -> bool {
        self == Self::Linux && !["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(is_set)
    }

    /// The variables that set up the web view, but for those that the user has set. Only WebKitGTK reads any.
    pub fn web_view_variables(
        self,
        is_set: impl Fn(&str) -> bool,
        nvidia: bool,
        has_gpu: bool,
    ) -> Vec<(&'static str, &'static str)> {
        // The page does too little work for a JIT to earn its memory.
        let mut variables = vec![("JSC_useJIT", "0")];
        // The DMA-BUF renderer draws nothing on NVIDIA's driver, and only costs time with no GPU.
        variables.extend((nvidia || !has_gpu).then_some(("WEBKIT_DISABLE_DMABUF_RENDERER", "1")));
        // Otherwise GTK starts a software OpenGL, only to pick a pixel format.
        variables.extend((!has_gpu && !nvidia).then_some(("GDK_GL", "disable")));
        variables.retain(|(name, _)| self == Self::Linux && !is_set(name));
        variables
    }
}

fn doubled(text: String, quote: &char) -> String {
    text.replace(*quote, &format!("{quote}{quote}"))
}

/// Sets the web view's variables, and gives their names, to be kept from other programs. Call it before any thread
/// starts.
pub fn prepare_web_view() -> Vec<&'static str> {
    let (nvidia, has_gpu) = (Path::new("/sys/module/nvidia").exists(), Path::new("/dev/dri").exists());
    let variables = OS.web_view_variables(|name| std::env::var_os(name).is_some(), nvidia, has_gpu);
    for (name, value) in &variables {
        // SAFETY: no other thread is running yet.
        unsafe { std::env::set_var(name, value) };
    }
    variables.into_iter().map(|(name, _)| name).collect()
}

/// glibc keeps freed memory for each thread that has built a report, unless it is asked to give it back.
pub fn release_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        unsafe extern "C" {
            safe fn malloc_trim(keep: usize) -> i32;
        }
        malloc_trim(0);
    }
}

/// Renames an entry, waiting briefly if another program holds it.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    when_free(to, || std::fs::rename(from, to))
}

/// The mode of a file that holds secrets.
pub const OWNER_ONLY: u32 = 0o600;

/// Writes and syncs a new file. On Linux it has no name until it is whole, so being killed while
/// writing leaves nothing behind.
pub fn write_new(path: &Path, bytes: &[u8], mode: Option<u32>) -> io::Result<()> {
    let fill = |mut file: &File| io::Write::write_all(&mut file, bytes).and_then(|()| file.sync_all());
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};
        use std::os::fd::AsRawFd;
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let folder = path.parent().unwrap_or(path);
        if let Ok(file) = open(folder, flags, Mode::from_raw_mode(mode.unwrap_or(0o666))).map(File::from) {
            set_mode(&file, mode)?;
            fill(&file)?;
            let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
            if linkat(CWD, handle, CWD, path, AtFlags::SYMLINK_FOLLOW).is_ok() {
                return Ok(());
            }
        }
    }
    fill(&create(path, mode)?)
}

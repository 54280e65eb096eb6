//! Everything that differs between operating systems. Decisions take the [`Os`] as a value, so
//! that each is tested on all of them; only system calls are compiled conditionally.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use process_wrap::tokio::CommandWrap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Os {
    Linux,
    Mac,
    Windows,
}

pub const OS: Os = if cfg!(windows) {
    Os::Windows
} else if cfg!(target_os = "macos") {
    Os::Mac
} else {
    Os::Linux
};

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
            Self::Windows => format!("'{}'", ['\'', '‘', '’'].iter().fold(word.to_owned(), doubled)),
            _ => shell_words::quote(word).into_owned(),
        };
        let command = words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ");
        match folder.map(|folder| quote(&folder.to_string_lossy())) {
            Some(folder) if self == Self::Windows => format!("Set-Location -LiteralPath {folder}; {command}"),
            Some(folder) => format!("cd {folder} && {command}"),
            None => command,
        }
    }

    /// Where desktop apps keep their settings.
    pub fn app_settings(self, home: &Path) -> PathBuf {
        match self {
            Self::Linux => home.join(".config"),
            Self::Mac => home.join("Library").join("Application Support"),
            Self::Windows => home.join("AppData").join("Roaming"),
        }
    }

    /// Windows hands an app the user's whole environment; elsewhere only a login shell knows it.
    pub fn asks_login_shell(self) -> bool {
        self != Self::Windows
    }

    /// A windowed program on Windows has no console, so with arguments it borrows its parent's.
    pub fn borrows_console(self, argument_count: usize) -> bool {
        self == Self::Windows && argument_count > 1
    }

    /// `CREATE_NO_WINDOW` keeps a console from flashing up for each program that we start.
    pub fn process_flags(self) -> u32 {
        if self == Self::Windows { 0x0800_0000 } else { 0 }
    }

    /// Copy and paste reach a macOS web view only through an Edit menu.
    pub fn needs_edit_menu(self) -> bool {
        self == Self::Mac
    }

    /// Over SSH, say, where GTK would only panic.
    pub fn lacks_display(self, is_set: impl Fn(&str) -> bool) -> bool {
        self == Self::Linux && !["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(is_set)
    }

    /// WebKitGTK's DMA-BUF renderer draws nothing on NVIDIA's driver, and only costs time with no GPU.
    pub fn disables_dmabuf(self, user_chose: bool, nvidia: bool, has_gpu: bool) -> bool {
        self == Self::Linux && !user_chose && (nvidia || !has_gpu)
    }
}

fn doubled(text: String, quote: &char) -> String {
    text.replace(*quote, &format!("{quote}{quote}"))
}

/// Arguments that make `icacls` leave a file to its owner alone, named by SID to work in any language.
pub fn owner_only_acl() -> [&'static str; 3] {
    ["/inheritance:r", "/grant:r", "*S-1-3-4:F"]
}

/// Chooses WebKitGTK's renderer. Call it before any thread starts.
pub fn prepare_graphics() {
    const VARIABLE: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
    let (nvidia, has_gpu) = (Path::new("/sys/module/nvidia").exists(), Path::new("/dev/dri").exists());
    if OS.disables_dmabuf(std::env::var_os(VARIABLE).is_some(), nvidia, has_gpu) {
        // SAFETY: no other thread is running yet.
        unsafe { std::env::set_var(VARIABLE, "1") };
    }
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

pub const OWNER_ONLY: u32 = 0o600;

#[cfg(unix)]
mod system {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt, OpenOptionsExt, PermissionsExt};

    use super::*;
    use crate::log::OrLog;

    pub fn mode(metadata: &Metadata) -> u32 {
        metadata.mode() & 0o7777
    }

    /// Changes whenever the file is replaced or touched, even if its time of modification is put back.
    pub fn identity(metadata: &Metadata) -> (u64, i64) {
        (metadata.ino(), metadata.ctime_nsec())
    }

    pub fn others_can_read(mode: u32) -> bool {
        mode & 0o044 != 0
    }

    pub fn can_run(mode: u32) -> bool {
        mode & 0o111 != 0
    }

    /// With no `mode`, the user's umask decides.
    pub fn create(path: &Path, mode: Option<u32>) -> io::Result<File> {
        let file = File::options().write(true).create_new(true).mode(mode.unwrap_or(0o666)).open(path)?;
        set_mode(&file, mode)?;
        Ok(file)
    }

    pub fn set_mode(file: &File, mode: Option<u32>) -> io::Result<()> {
        mode.map_or(Ok(()), |mode| file.set_permissions(fs::Permissions::from_mode(mode)))
    }

    pub fn create_private_folder(path: &Path) -> io::Result<()> {
        fs::DirBuilder::new().recursive(true).mode(0o700).create(path)
    }

    pub fn link(target: &Path, path: &Path) -> io::Result<()> {
        std::os::unix::fs::symlink(target, path)
    }

    pub fn open_to_owner(folder: &Path) -> io::Result<()> {
        fs::set_permissions(folder, fs::Permissions::from_mode(mode(&folder.metadata()?) | 0o700))
    }

    /// Makes a named pipe at `path` if `original` is one, and says whether it is.
    pub fn copy_pipe(original: &Metadata, path: &Path) -> io::Result<bool> {
        if !original.file_type().is_fifo() {
            return Ok(false);
        }
        let path = std::ffi::CString::new(path.as_os_str().as_bytes())?;
        // SAFETY: the path ends in a NUL and outlives the call.
        if unsafe { libc::mkfifo(path.as_ptr(), 0o600) } == 0 {
            Ok(true)
        } else {
            Err(io::Error::last_os_error())
        }
    }

    /// Gives `new` the owner of `old`. `false` if that cannot be done, or `old` has other names too.
    pub fn can_take_place_of(new: &Path, old: &Path) -> bool {
        let (Ok(own), Ok(wanted)) = (new.metadata(), old.metadata()) else { return true };
        let has_owner = (own.uid(), own.gid()) == (wanted.uid(), wanted.gid())
            || std::os::unix::fs::chown(new, Some(wanted.uid()), Some(wanted.gid())).is_ok();
        has_owner && wanted.nlink() == 1
    }

    /// Exchanges two paths in one step. `false` if the file system cannot.
    pub fn swap(one: &Path, other: &Path) -> bool {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE).is_ok()
    }

    /// A session of its own also keeps an interactive shell away from our terminal.
    pub fn contain(command: &mut CommandWrap) {
        command.wrap(process_wrap::tokio::ProcessSession);
    }

    /// Removes a file if this process is killed while the value lives. Replacing a file takes two
    /// steps, and between them a copy of its secrets has a temporary name.
    pub struct Janitor(Option<std::process::Child>);

    impl Janitor {
        pub fn of(path: &Path) -> Self {
            use std::os::unix::process::CommandExt;
            use std::process::{Command, Stdio};
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", r#"read -r _; rm -f -- "$0""#]).arg(path).env_clear().process_group(0);
            Self(shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok())
        }
    }

    impl Drop for Janitor {
        fn drop(&mut self) {
            if let Some(shell) = &mut self.0 {
                shell.kill().and_then(|()| shell.wait()).or_log();
            }
        }
    }

    pub fn attach_console() {}

    pub async fn asked_to_quit() {
        use tokio::signal::unix::{SignalKind, signal};
        let kinds = [SignalKind::terminate(), SignalKind::interrupt(), SignalKind::hangup()];
        let mut signals: Vec<_> = kinds.into_iter().filter_map(|kind| signal(kind).ok()).collect();
        futures::future::select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::process::CommandExt;

    use process_wrap::tokio::{CreationFlags, JobObject, KillOnDrop};
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

    use super::*;

    pub fn mode(metadata: &Metadata) -> u32 {
        if metadata.permissions().readonly() { 0o444 } else { 0o644 }
    }

    pub fn identity(_: &Metadata) -> (u64, i64) {
        (0, 0)
    }

    pub fn others_can_read(_: u32) -> bool {
        false
    }

    pub fn can_run(_: u32) -> bool {
        true
    }

    pub fn create(path: &Path, mode: Option<u32>) -> io::Result<File> {
        let file = File::create_new(path)?;
        if mode == Some(OWNER_ONLY) {
            let mut icacls = std::process::Command::new("icacls");
            let output =
                icacls.arg(path).args(owner_only_acl()).creation_flags(OS.process_flags()).output()?;
            if !output.status.success() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
        }
        Ok(file)
    }

    /// The local application data folder is already its owner's alone.
    pub fn create_private_folder(path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    pub fn link(target: &Path, path: &Path) -> io::Result<()> {
        std::os::windows::fs::symlink_dir(target, path)
    }

    pub fn set_mode(_: &File, _: Option<u32>) -> io::Result<()> {
        Ok(())
    }

    pub fn open_to_owner(_: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn copy_pipe(_: &Metadata, _: &Path) -> io::Result<bool> {
        Ok(false)
    }

    pub fn can_take_place_of(_: &Path, old: &Path) -> bool {
        let information = File::open(old).and_then(|file| winapi_util::file::information(&file));
        !information.is_ok_and(|information| information.number_of_links() > 1)
    }

    pub fn swap(_: &Path, _: &Path) -> bool {
        false
    }

    pub fn contain(command: &mut CommandWrap) {
        command.wrap(CreationFlags(OS.process_flags())).wrap(KillOnDrop).wrap(JobObject);
    }

    /// Here the next save removes what a killed one left.
    pub struct Janitor;

    impl Janitor {
        pub fn of(_: &Path) -> Self {
            Self
        }
    }

    pub fn attach_console() {
        // SAFETY: the call takes no pointer, and failing only means that there is no console.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }

    pub async fn asked_to_quit() {
        std::future::pending().await
    }
}

pub use system::*;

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

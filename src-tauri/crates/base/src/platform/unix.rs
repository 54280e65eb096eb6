//! The system calls of Linux and macOS.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use process_wrap::tokio::CommandWrap;

/// The whole path of what exists at `path`, with no link in it.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path)
}

/// The permission bits, without the file's type.
pub fn mode(metadata: &Metadata) -> u32 {
    metadata.mode() & 0o7777
}

/// Changes whenever the file is replaced or touched, even if its time of modification is put back.
pub fn identity(metadata: &Metadata) -> (u64, i64) {
    (metadata.ino(), metadata.ctime_nsec())
}

/// Whether the group or everyone may read.
pub fn others_can_read(mode: u32) -> bool {
    mode & 0o044 != 0
}

/// Whether anyone may execute.
pub fn can_run(mode: u32) -> bool {
    mode & 0o111 != 0
}

/// With no `mode`, the user's umask decides.
pub fn create(path: &Path, mode: Option<u32>) -> io::Result<File> {
    let file = File::options().write(true).create_new(true).mode(mode.unwrap_or(0o666)).open(path)?;
    set_mode(&file, mode)?;
    Ok(file)
}

/// One attempt is enough: an open file is in nobody's way.
pub fn when_free<T>(_: &Path, attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    attempt()
}

/// With no mode, leaves the file as it is.
pub fn set_mode(file: &File, mode: Option<u32>) -> io::Result<()> {
    mode.map_or(Ok(()), |mode| file.set_permissions(fs::Permissions::from_mode(mode)))
}

/// Creates it and its missing parents, for the owner alone.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Makes a symbolic link at `path`.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// Lets the owner list and change a folder, keeping its other bits.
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

/// Removes a temporary file or folder, which may hold secrets, if this process is killed while the value lives.
pub struct RemoveIfKilled(Option<std::process::Child>);

impl RemoveIfKilled {
    pub fn of(path: &Path) -> Self {
        use std::os::unix::process::CommandExt;
        use std::process::{Command, Stdio};
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", r#"read -r _; rm -rf -- "$0""#]).arg(path).env_clear().process_group(0);
        Self(shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok())
    }
}

impl Drop for RemoveIfKilled {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.0 {
            // It fails only where the shell has ended already.
            shell.kill().and_then(|()| shell.wait()).ok();
        }
    }
}

/// Does nothing: a process here already has its parent's terminal.
pub fn attach_console() {}

/// Waits for SIGTERM, SIGINT or SIGHUP.
pub async fn asked_to_quit() {
    use tokio::signal::unix::{SignalKind, signal};
    let kinds = [SignalKind::terminate(), SignalKind::interrupt(), SignalKind::hangup()];
    let mut signals: Vec<_> = kinds.into_iter().filter_map(|kind| signal(kind).ok()).collect();
    futures::future::select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
}

/// Lets the program outlive us, and the terminal that we may have been started from.
pub fn detach(command: &mut std::process::Command, _needs_console: bool) {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // SAFETY: `setsid` may be called between fork and exec, and nothing else is.
    unsafe {
        command.pre_exec(|| if libc::setsid() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) });
    }
}

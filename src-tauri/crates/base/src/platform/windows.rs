//! The system calls of Windows.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::fs::{OpenOptionsExt, symlink_dir, symlink_file};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use process_wrap::tokio::{CommandWrap, CreationFlags, JobObject, KillOnDrop};
use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::DELETE;
use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
use windows_sys::Win32::System::Threading::{CREATE_NEW_CONSOLE, CREATE_NO_WINDOW};

use super::windows_paths::{on_mapped_drive, plain};
use super::{OWNER_ONLY, owner_only};

/// The whole path of what exists at `path`, with no link in it, as other programs spell it.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    let resolved = fs::canonicalize(path)?;
    let Some(real) = resolved.to_str().and_then(plain) else { return Ok(resolved) };
    let share_of = |root: &str| plain(fs::canonicalize(root).ok()?.to_str()?);
    let mapped = on_mapped_drive(&std::path::absolute(path)?.to_string_lossy(), &real, share_of);
    Ok(mapped.unwrap_or(real).into())
}

/// The nearest thing to Unix's permission bits.
pub fn mode(metadata: &Metadata) -> u32 {
    if metadata.permissions().readonly() { 0o444 } else { 0o644 }
}

/// The same for every file, so it tells none apart.
pub fn identity(_: &Metadata) -> (u64, i64) {
    (0, 0)
}

/// Always false: a mode does not say.
pub fn others_can_read(_: u32) -> bool {
    false
}

/// Always true: a mode does not say.
pub fn can_run(_: u32) -> bool {
    true
}

/// Fails if the file exists. Of the modes, only `OWNER_ONLY` has an effect.
pub fn create(path: &Path, mode: Option<u32>) -> io::Result<File> {
    if mode == Some(OWNER_ONLY) { owner_only::create(path) } else { File::create_new(path) }
}

/// Repeats `attempt` for up to a second while a file is held open, as virus scanners and indexers do with each new one.
pub fn when_free<T>(target: &Path, attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    let is = |cause: &io::Error, code: u32| cause.raw_os_error() == Some(code.cast_signed());
    for _ in 0..20 {
        match attempt() {
            Err(cause) if is(&cause, ERROR_ACCESS_DENIED) || is(&cause, ERROR_SHARING_VIOLATION) => {
                std::thread::sleep(Duration::from_millis(50));
            }
            outcome => return outcome,
        }
    }
    // Replacing a held file only says "access denied". Opening it says that another program has it.
    attempt().map_err(|cause| {
        let refusal = File::options().access_mode(DELETE).open(target).err();
        refusal.filter(|refusal| is(refusal, ERROR_SHARING_VIOLATION)).unwrap_or(cause)
    })
}

/// The local application data folder is already its owner's alone.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Makes a symbolic link at `path`. Windows has one kind for files and another for folders.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    let is_file = path.parent().unwrap_or(path).join(target).is_file();
    if is_file { symlink_file(target, path) } else { symlink_dir(target, path) }
}

/// Does nothing: Windows has no modes.
pub fn set_mode(_: &File, _: Option<u32>) -> io::Result<()> {
    Ok(())
}

/// Does nothing: Windows has no modes.
pub fn open_to_owner(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Does nothing: no folder here holds a pipe.
pub fn copy_pipe(_: &Metadata, _: &Path) -> io::Result<bool> {
    Ok(false)
}

/// False if the old file has other hard links, which would keep the old text.
pub fn can_take_place_of(_: &Path, old: &Path) -> bool {
    let information = File::open(old).and_then(|file| winapi_util::file::information(&file));
    !information.is_ok_and(|information| information.number_of_links() > 1)
}

/// Always false: two files cannot trade places in one step.
pub fn swap(_: &Path, _: &Path) -> bool {
    false
}

/// Puts the process in a job, so that its children end with it, and keeps a console from flashing up.
pub fn contain(command: &mut CommandWrap) {
    command.wrap(CreationFlags(CREATE_NO_WINDOW)).wrap(KillOnDrop).wrap(JobObject);
}

/// Does nothing. The next save or install removes what a killed one left, but a test message's home stays.
pub struct RemoveIfKilled;

impl RemoveIfKilled {
    pub fn of(_: &Path) -> Self {
        Self
    }
}

/// Borrows the parent's console, so that a command can print.
pub fn attach_console() {
    // SAFETY: the call takes no pointer, and failing only means that there is no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Never resolves: there are no signals to wait for.
pub async fn asked_to_quit() {
    std::future::pending().await
}

/// Lets the program outlive us. A new console opens in the user's default terminal app.
pub fn detach(command: &mut std::process::Command, needs_console: bool) {
    command.creation_flags(if needs_console { CREATE_NEW_CONSOLE } else { CREATE_NO_WINDOW });
}

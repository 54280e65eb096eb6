//! The system calls of Windows.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::process::CommandExt;
use std::path::Path;

use process_wrap::tokio::{CommandWrap, CreationFlags, JobObject, KillOnDrop};
use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

use super::{OS, OWNER_ONLY, owner_only_acl};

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
    let file = File::create_new(path)?;
    if mode == Some(OWNER_ONLY) {
        let mut icacls = std::process::Command::new("icacls");
        let output = icacls.arg(path).args(owner_only_acl()).creation_flags(OS.process_flags()).output()?;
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

/// Makes a symbolic link at `path`.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::windows::fs::symlink_dir(target, path)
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

/// Puts the process in a job, so that its children end with it.
pub fn contain(command: &mut CommandWrap) {
    command.wrap(CreationFlags(OS.process_flags())).wrap(KillOnDrop).wrap(JobObject);
}

/// Here the next save removes what a killed one left.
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
    const CREATE_NEW_CONSOLE: u32 = 0x10;
    command.creation_flags(if needs_console { CREATE_NEW_CONSOLE } else { OS.process_flags() });
}

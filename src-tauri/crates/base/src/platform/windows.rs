//! The system calls of Windows.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::process::CommandExt;
use std::path::Path;

use process_wrap::tokio::{CommandWrap, CreationFlags, JobObject, KillOnDrop};
use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

use super::{OS, OWNER_ONLY, owner_only_acl};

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
pub struct RemoveIfKilled;

impl RemoveIfKilled {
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

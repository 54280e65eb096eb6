//! The browser, the file manager, dialogs and the clipboard. The web view reaches them only through a call.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use api::{Desktop, Pickable};
use base::{Result, error, platform};
use parking_lot::Mutex;
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::DialogExt;

pub const WINDOW_LABEL: &str = "main";

/// The variables that this process has only for the sake of its web view.
pub struct WebViewVariables(pub Vec<&'static str>);

pub struct System {
    handle: AppHandle,
    /// Kept, since on X11 the copied text lives only as long as its owner.
    clipboard: Mutex<Option<arboard::Clipboard>>,
}

impl System {
    pub fn new(handle: AppHandle) -> Self {
        Self { handle, clipboard: Mutex::default() }
    }

    /// Hands an address or a folder to the user's own program for it, and says whether that started.
    fn hand_over(&self, target: &OsStr) -> bool {
        let ours = &self.handle.state::<WebViewVariables>().inner().0;
        if ours.is_empty() {
            return open::that_detached(target).is_ok();
        }
        // A browser that is built on WebKit would otherwise lose its JIT too.
        let start = |mut command: Command| {
            for name in ours {
                command.env_remove(name);
            }
            platform::detach(&mut command, false);
            command.spawn().map(|mut child| std::thread::spawn(move || child.wait())).is_ok()
        };
        open::commands(target).into_iter().any(start)
    }
}

impl Desktop for System {
    fn open_address(&self, url: &str) -> Result<()> {
        self.hand_over(url.as_ref()).then_some(()).ok_or_else(|| error!("error.cannot_open", name = url))
    }

    fn show_in_folder(&self, path: &Path) -> Result<()> {
        // On macOS, opening a folder with an ending such as `.app` would run it.
        let mut folders =
            path.ancestors().skip(1).filter(|folder| folder.is_dir() && folder.extension().is_none());
        let folder = folders.next().ok_or_else(|| error!("error.not_found", file = path))?;
        self.hand_over(folder.as_ref())
            .then_some(())
            .ok_or_else(|| error!("error.cannot_open", name = folder))
    }

    fn pick(&self, what: Pickable) -> Option<PathBuf> {
        let dialog = self.handle.dialog().file().set_parent(&self.handle.get_webview_window(WINDOW_LABEL)?);
        let picked = match what {
            Pickable::Folder => dialog.blocking_pick_folder(),
            Pickable::Zip => dialog.add_filter("zip", &["zip", "skill"]).blocking_pick_file(),
            Pickable::File => dialog.blocking_pick_file(),
        };
        picked?.into_path().ok()
    }

    fn pick_new(&self, name: &str) -> Option<PathBuf> {
        let dialog = self.handle.dialog().file().set_parent(&self.handle.get_webview_window(WINDOW_LABEL)?);
        dialog.set_file_name(name).blocking_save_file()?.into_path().ok()
    }

    fn copy(&self, text: &str) -> Result<()> {
        let mut clipboard = self.clipboard.lock();
        *clipboard = clipboard.take().or_else(|| arboard::Clipboard::new().ok());
        clipboard
            .as_mut()
            .and_then(|clipboard| clipboard.set_text(text).ok())
            .ok_or_else(|| error!("error.cannot_copy"))
    }
}

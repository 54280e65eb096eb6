//! The browser, the file manager, dialogs and the clipboard. The web view reaches them only through a call.

use std::path::{Path, PathBuf};

use api::{Desktop, Pickable};
use base::{Result, error};
use parking_lot::Mutex;
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::DialogExt;

pub const WINDOW_LABEL: &str = "main";

pub struct System {
    handle: AppHandle,
    /// Kept, since on X11 the copied text lives only as long as its owner.
    clipboard: Mutex<Option<arboard::Clipboard>>,
}

impl System {
    pub fn new(handle: AppHandle) -> Self {
        Self { handle, clipboard: Mutex::default() }
    }
}

impl Desktop for System {
    fn open_address(&self, url: &str) -> Result<()> {
        tauri_plugin_opener::open_url(url, None::<&str>).map_err(|_| error!("error.cannot_open", name = url))
    }

    fn show_in_folder(&self, path: &Path) -> Result<()> {
        // On macOS, opening a folder with an ending such as `.app` would run it.
        let mut folders =
            path.ancestors().skip(1).filter(|folder| folder.is_dir() && folder.extension().is_none());
        let folder = folders.next().ok_or_else(|| error!("error.not_found", file = path))?;
        tauri_plugin_opener::open_path(folder, None::<&str>)
            .map_err(|_| error!("error.cannot_open", name = folder))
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

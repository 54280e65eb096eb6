//! The open window, and the three commands that its web view may invoke. What it can ask for is in `api::calls`.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use api::{App, Context, Notice, calls};
use base::{Error, error, log};
use parking_lot::Mutex;
use serde_json::Value;
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager, State};
use tokio::sync::Notify;

use crate::desktop::System;
use crate::watcher::Watcher;

pub struct Session {
    pub app: Arc<App>,
    desktop: System,
    watcher: Mutex<Option<Watcher>>,
    window: Mutex<Option<Channel<Notice>>>,
    /// What cancels each call that is under way.
    calls: Mutex<HashMap<u32, Arc<Notify>>>,
}

impl Session {
    pub fn new(app: App, handle: AppHandle) -> Self {
        Self {
            app: Arc::new(app),
            desktop: System::new(handle),
            watcher: Mutex::default(),
            window: Mutex::default(),
            calls: Mutex::default(),
        }
    }

    pub fn tell(&self, notice: Notice) {
        if let Some(Err(cause)) = self.window.lock().as_ref().map(|window| window.send(notice)) {
            log::write(&format!("the window was not told: {cause}"));
        }
    }

    /// The view of the disk may have grown, or moved to another project.
    pub fn rewatch(&self) {
        if let Some(watcher) = &*self.watcher.lock() {
            watcher.review();
        }
    }

    /// Cancels every call and waits for them to let go, which ends the programs that they started.
    pub fn wind_down(&self) {
        self.app.has_opened();
        self.calls.lock().values().for_each(|call| call.notify_one());
        let began = Instant::now();
        while !self.calls.lock().is_empty() && began.elapsed() < Duration::from_secs(1) {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

#[tauri::command]
pub async fn call(handle: AppHandle, id: u32, request: Value) -> Result<Value, Error> {
    let cancelled = handle.state::<Session>().calls.lock().entry(id).or_default().clone();
    // A call may block on the disk or on a dialog, so each gets a thread of its own.
    let answer = tauri::async_runtime::spawn_blocking(move || {
        let session = handle.state::<Session>();
        let progress = |step| session.tell(Notice::Progress { id, step });
        let context = Context { app: &session.app, desktop: &session.desktop, progress: &progress };
        let answer = tauri::async_runtime::block_on(async {
            tokio::select! {
                answer = calls::answer(context, request) => answer,
                () = cancelled.notified() => Err(error!("error.cancelled")),
            }
        });
        session.calls.lock().remove(&id);
        session.rewatch();
        answer
    });
    answer.await.unwrap_or_else(|_| Err(error!("error.bad_request")))
}

#[tauri::command]
pub fn cancel(session: State<Session>, id: u32) {
    if let Some(call) = session.calls.lock().get(&id) {
        call.notify_one();
    }
}

/// Sent after the first paint, so nothing that it starts delays that.
#[tauri::command]
pub fn subscribe(handle: AppHandle, session: State<Session>, notices: Channel<Notice>) {
    session.app.has_opened();
    *session.window.lock() = Some(notices);
    let announce = move || handle.state::<Session>().tell(Notice::Changed);
    session.watcher.lock().get_or_insert_with(|| Watcher::start(session.app.clone(), announce));
}

//! Tells the window when a file that Fermi reads changes, appears or is replaced.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use api::App;
use base::{log, platform};
use notify::{EventKindMask, PathOp, RecommendedWatcher, Watcher as _};

/// Lets an editor finish a save of several steps.
const SETTLE: Duration = Duration::from_millis(80);
/// Used only where the system will not watch for us, or where watching would get in the way.
const POLL: Duration = Duration::from_millis(800);

enum Wake {
    FileEvent,
    Review,
}

pub struct Watcher(Sender<Wake>);

impl Watcher {
    /// `announce` is called when the window has something new to show.
    pub fn start(app: Arc<App>, announce: impl Fn() + Send + 'static) -> Self {
        let (sender, wakes) = channel();
        let events = sender.clone();
        std::thread::spawn(move || {
            let system = system_watcher(events);
            app.tidy_up();
            watch(&app, announce, system, &wakes);
        });
        Self(sender)
    }

    pub fn review(&self) {
        drop(self.0.send(Wake::Review));
    }
}

/// `None` where files must be polled.
fn system_watcher(events: Sender<Wake>) -> Option<RecommendedWatcher> {
    if platform::OS.watching_pins_folders() {
        return None;
    }
    // Our own reads must not wake us.
    let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
    let system = RecommendedWatcher::new(move |_| _ = events.send(Wake::FileEvent), config);
    system.inspect_err(|cause| log::write(&format!("files are polled: {cause}"))).ok()
}

fn watch(app: &App, announce: impl Fn(), mut system: Option<RecommendedWatcher>, wakes: &Receiver<Wake>) {
    let (mut watched, mut reviewed) = (BTreeSet::new(), None);
    let mut may_have_changed = true;
    loop {
        let disk = app.report().snapshot.disk.clone();
        let extent = Some((Arc::as_ptr(&disk), disk.extent()));
        if system.is_some() && (may_have_changed || extent != reviewed) {
            reviewed = extent;
            // Watching comes first, so that nothing can happen unseen between the two.
            may_have_changed |= follow(&mut system, &mut watched, disk.folders_to_watch());
        }
        drop(disk);
        if may_have_changed && app.catch_up() {
            announce();
        }
        platform::release_memory();
        let first = if system.is_some() { wakes.recv().ok() } else { wakes.recv_timeout(POLL).ok() };
        std::thread::sleep(SETTLE);
        let reasons = std::iter::once(first).chain(wakes.try_iter().map(Some));
        may_have_changed = reasons.filter(|wake| !matches!(wake, Some(Wake::Review))).count() > 0;
    }
}

/// Watches exactly the `wanted` folders, and says whether any is new.
fn follow(
    system: &mut Option<RecommendedWatcher>,
    watched: &mut BTreeSet<PathBuf>,
    wanted: BTreeSet<PathBuf>,
) -> bool {
    let Some(watcher) = system else { return false };
    // A folder that was deleted and made again has lost its watch.
    if let Ok(still) = watcher.watched_paths() {
        *watched = still.into_iter().map(|still| still.path).collect();
    }
    // A folder that is gone has no watch to remove.
    watched.difference(&wanted).for_each(|folder| _ = watcher.unwatch(folder));
    let new: Vec<PathOp> = wanted.difference(watched).map(PathOp::watch_non_recursive).collect();
    let has_new = !new.is_empty();
    if has_new
        && let Err(cause) = watcher.update_paths(new)
        && wanted.iter().all(|folder| folder.is_dir())
    {
        log::write(&format!("files are polled: {cause}"));
        *system = None;
    }
    *watched = wanted;
    has_new
}

//! Opening the window, with the first report already in it.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::thread::JoinHandle;

use api::pages::compare::differences;
use api::pages::frame::{frame, wording};
use api::pages::installed::conversations;
use api::{App, Context, Folders, Notice, Preferences, TestOverrides, Theme};
use base::log::{self, OrLog};
use base::platform::{self, OS};
use base::{Result, error};
use fermi::{Layout, Shell, ShellState};
use serde_json::json;
use tauri::window::Color;
use tauri::{
    AppHandle, DragDropEvent, Manager, RunEvent, WebviewUrl, WebviewWindowBuilder, Window, WindowEvent,
};
use tauri_plugin_window_state::StateFlags;

use crate::arguments::Arguments;
use crate::desktop::{WINDOW_LABEL, WebViewVariables};
use crate::session::{self, Session};

/// The page's own background, shown until it paints.
const LIGHT: Color = Color(0xf7, 0xf7, 0xf8, 0xff);
const DARK: Color = Color(0x1a, 0x1b, 0x1e, 0xff);

pub fn run(project: Option<PathBuf>) -> Result<()> {
    let (folders, shell) = (Folders::of_user()?, Shell::of_process(ShellState::Checking));
    Layout::new(&folders.home, project.as_deref())?;
    if OS.lacks_display(|name| shell.get(name).is_some()) {
        return Err(error!("error.no_display"));
    }
    // After `shell` is taken, since that is what the programs that we start are given.
    let web_view_variables = platform::prepare_web_view();
    log::start(&folders.data);
    let theme = Preferences::load(&folders.data).appearance.theme;
    // The files are read while the toolkit and the web view start.
    let loading = std::thread::spawn(move || {
        let app = App::for_window(&folders, shell, project.as_deref(), TestOverrides::of_process())?;
        let boot = json!({
            "wording": wording(&app),
            "frame": frame(Context::headless(&app))?,
            "differences": differences(Context::headless(&app), None)?,
            "conversations": conversations(Context::headless(&app))?,
        });
        // With no `<` in it, nothing that a file says can end the element.
        let boot = boot.to_string().replace('<', "\\u003c");
        Ok((app, format!(r#"<script type="application/json" id="boot">{boot}</script>"#)))
    });

    let built = tauri::Builder::default()
        .manage(WebViewVariables(web_view_variables))
        .enable_macos_default_menu(OS.needs_edit_menu())
        .plugin(tauri_plugin_single_instance::init(on_second_launch))
        .plugin(
            tauri_plugin_window_state::Builder::new()
                .with_state_flags(StateFlags::SIZE | StateFlags::MAXIMIZED)
                .build(),
        )
        .plugin(tauri_plugin_dialog::init())
        .invoke_handler(tauri::generate_handler![session::call, session::cancel, session::subscribe])
        .on_window_event(on_window_event)
        .setup(move |tauri| {
            open(tauri.handle(), loading, theme)?;
            let handle = tauri.handle().clone();
            tauri::async_runtime::spawn(async move {
                platform::asked_to_quit().await;
                handle.exit(0);
            });
            Ok(())
        })
        .build(tauri::generate_context!());
    built.map_err(|cause| error!("error.no_window", cause = cause.to_string()))?.run(|handle, event| {
        if let (RunEvent::Exit, Some(session)) = (event, handle.try_state::<Session>()) {
            session.wind_down();
        }
    });
    Ok(())
}

/// Gives the app and the element that hands the page its first frame.
type Loading = JoinHandle<Result<(App, String)>>;

fn start_session(handle: &AppHandle, loading: Loading) -> String {
    let (app, boot) = loading.join().expect("loading does not panic").unwrap_or_else(|error| {
        crate::print::failure(&error);
        std::process::exit(1)
    });
    handle.manage(Session::new(app, handle.clone()));
    boot
}

fn open(handle: &AppHandle, loading: Loading, theme: Option<Theme>) -> tauri::Result<()> {
    let owner = handle.clone();
    let boot = LazyLock::new(move || start_session(&owner, loading));
    let window = WebviewWindowBuilder::new(handle, WINDOW_LABEL, WebviewUrl::default())
        .title("Fermi Settings")
        .inner_size(1080.0, 720.0)
        .min_inner_size(800.0, 560.0)
        // On Windows, F5 would bring back the first report, and autofill would store what is typed.
        .browser_accelerator_keys(false)
        .general_autofill_enabled(false)
        .on_web_resource_request(move |_, response| {
            if response.headers().get("content-type").is_some_and(|kind| kind == "text/html") {
                response.body_mut().to_mut().extend(boot.bytes());
            }
        })
        .on_navigation(|url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"))
        .build()?;
    let is_dark = theme.map_or(window.theme()? == tauri::Theme::Dark, |theme| theme == Theme::Dark);
    window.set_background_color(Some(if is_dark { DARK } else { LIGHT }))
}

fn on_window_event(window: &Window, event: &WindowEvent) {
    if let (WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }), Some(session)) =
        (event, window.try_state::<Session>())
        && let Some(path) = paths.first()
    {
        session.tell(Notice::Dropped { file: session.app.admit(path), is_folder: path.is_dir() });
    }
}

fn on_second_launch(handle: &AppHandle, arguments: Vec<String>, working_folder: String) {
    let arguments = <Arguments as clap::Parser>::try_parse_from(arguments).ok();
    let folder = arguments.and_then(|arguments| arguments.project.or(arguments.folder));
    if let Some(session) = handle.try_state::<Session>() {
        // The second copy may have begun to open a project before it learnt of this one.
        session.app.has_opened();
        let folder = folder.map(|folder| Path::new(&working_folder).join(folder));
        if folder.is_some_and(|folder| session.app.open_project(Some(&folder)).or_log().is_some()) {
            session.tell(Notice::Changed);
        }
    }
    let raise = |window: tauri::WebviewWindow| window.unminimize().and_then(|()| window.set_focus());
    if let Some(Err(cause)) = handle.get_webview_window(WINDOW_LABEL).map(raise) {
        log::write(&format!("the window was not raised: {cause}"));
    }
}

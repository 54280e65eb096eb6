//! The least that a Tauri app can be, under the same settings as ours.

fn main() {
    base::platform::prepare_web_view();
    let context = tauri::generate_context!("bench/bare-window/tauri.conf.json");
    tauri::Builder::default().run(context).expect("the window opens");
}

//! Files that the app is started with. A second launch hands its files to the first, and ends.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use passlight_trace::lock;
use tauri::plugin::TauriPlugin;
use tauri::{AppHandle, Emitter, Manager, State, Wry};

/// They wait here until the page asks, because it may not have loaded yet.
pub struct Files(Mutex<Vec<PathBuf>>);

impl Files {
    pub fn of_this_launch() -> Self {
        let folder = std::env::current_dir().unwrap_or_default();
        Self(Mutex::new(paths_in(std::env::args_os(), &folder)))
    }
}

#[tauri::command]
pub fn take_files(files: State<Files>) -> Vec<String> {
    lock(&files.0).drain(..).map(|path| path.to_string_lossy().into()).collect()
}

/// On Linux that is one for each data folder.
pub fn only_one_window(home: &Path) -> TauriPlugin<Wry> {
    let mut hasher = DefaultHasher::new();
    home.hash(&mut hasher);
    tauri_plugin_single_instance::Builder::new()
        .dbus_id(format!("app.passlight.home_{:x}", hasher.finish()))
        .callback(|app, arguments, folder| {
            open(app, paths_in(arguments.into_iter().map(OsString::from), Path::new(&folder)));
        })
        .build()
}

pub fn open(app: &AppHandle, paths: Vec<PathBuf>) {
    lock(&app.state::<Files>().0).extend(paths);
    // These fail only while the window is closing.
    app.emit("files", ()).ok();
    if let Some(window) = app.get_webview_window("main") {
        window.unminimize().and_then(|()| window.set_focus()).ok();
    }
}

/// The first argument is the program. A system may add flags of its own.
fn paths_in(arguments: impl Iterator<Item = OsString>, folder: &Path) -> Vec<PathBuf> {
    let is_flag = |argument: &OsString| argument.as_encoded_bytes().starts_with(b"-");
    arguments.skip(1).filter(|argument| !is_flag(argument)).map(|name| folder.join(name)).collect()
}

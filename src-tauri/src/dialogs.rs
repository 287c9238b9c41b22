//! The system's file dialogs. The page can write only to a file that the user has just chosen.

use passlight_trace::{OrProblem, Problem, files};
use tauri::Window;
use tauri_plugin_dialog::DialogExt;

/// `None` if the user chose no file.
#[tauri::command(async)]
pub fn pick_gguf(window: Window) -> Option<String> {
    let dialog = window.dialog().file().set_parent(&window).add_filter("GGUF model", &["gguf"]);
    dialog.blocking_pick_file().map(|file| file.to_string())
}

/// `None` if the user chose no folder.
#[tauri::command(async)]
pub fn pick_folder(window: Window) -> Option<String> {
    let dialog = window.dialog().file().set_parent(&window);
    dialog.blocking_pick_folder().map(|folder| folder.to_string())
}

/// Empty if the user chose nothing.
#[tauri::command(async)]
pub fn pick_traces(window: Window, folders: bool) -> Vec<String> {
    let dialog = window.dialog().file().set_parent(&window);
    let chosen =
        if folders { dialog.blocking_pick_folders() } else { dialog.blocking_pick_files() };
    chosen.into_iter().flatten().map(|file| file.to_string()).collect()
}

/// Asks the user where to save `text`. Returns whether they chose a place.
#[tauri::command(async)]
pub fn save_file(window: Window, name: String, text: String) -> Result<bool, Problem> {
    let chosen =
        window.dialog().file().set_parent(&window).set_file_name(name).blocking_save_file();
    let Some(path) = chosen.and_then(|file| file.into_path().ok()) else { return Ok(false) };
    files::replace(&path, text.as_bytes())
        .map(|()| true)
        .or_problem(format!("{} cannot be written", path.display()), "Choose another folder.")
}

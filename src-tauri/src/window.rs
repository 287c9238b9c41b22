//! The window's title, size and full screen.

use std::path::Path;

use tauri::plugin::TauriPlugin;
use tauri::{Window, Wry};
use tauri_plugin_window_state::StateFlags;

/// Not full screen, which belongs to presenting.
pub fn remember_size(home: &Path) -> TauriPlugin<Wry> {
    tauri_plugin_window_state::Builder::new()
        .with_state_flags(StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED)
        .with_filename(home.join("window.json").to_string_lossy())
        .build()
}

#[tauri::command]
pub fn set_title(window: Window, title: String) -> tauri::Result<()> {
    // It may come from a stranger's trace, and GTK cannot take a zero byte.
    window.set_title(&title.replace(char::is_control, " "))
}

#[tauri::command]
pub fn set_full_screen(window: Window, is_on: bool) -> tauri::Result<()> {
    if is_on { window.hide_menu() } else { window.show_menu() }?;
    window.set_fullscreen(is_on)
}

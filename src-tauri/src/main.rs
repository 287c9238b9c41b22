//! The desktop app: a window around the UI. All else is in the service.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod bridge;
mod dialogs;
mod launch;
mod menu;
mod window;

use std::process::ExitCode;

use passlight_service::Service;
use passlight_trace::{Problem, escape_unprintable};
use tauri::{RunEvent, async_runtime};

fn main() -> ExitCode {
    passlight_service::become_worker_if_asked();
    // The UI is flat, and without a graphics card WebKit's compositor takes half a core
    // from the local model. WebDriver cannot take screenshots without it, though.
    const NO_COMPOSITOR: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
    if cfg!(target_os = "linux") && !is_set(NO_COMPOSITOR) && !is_set("TAURI_WEBVIEW_AUTOMATION") {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::set_var(NO_COMPOSITOR, "1") };
    }
    match open_window() {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("error: {}", escape_unprintable(&problem.to_string()));
            ExitCode::FAILURE
        }
    }
}

fn open_window() -> Result<(), Problem> {
    let no_window = |reason: &dyn std::fmt::Display| {
        Problem::new(
            format!("The window cannot be opened: {reason}."),
            "`passlight run bill` works in a terminal, and `passlight serve` in a browser.",
        )
    };
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return Err(no_window(&"there is no display"));
    }

    let service = Service::for_user()?;
    let app = tauri::Builder::default()
        .plugin(launch::only_one_window(service.home.folder()))
        .plugin(window::remember_size(service.home.folder()))
        .plugin(tauri_plugin_dialog::init())
        .manage(service.clone())
        .manage(bridge::Feeder::default())
        .manage(launch::Files::of_this_launch())
        .menu(menu::build)
        .on_menu_event(menu::choose)
        .invoke_handler(tauri::generate_handler![
            bridge::call,
            bridge::listen,
            dialogs::pick_gguf,
            dialogs::pick_folder,
            dialogs::pick_traces,
            dialogs::save_file,
            launch::take_files,
            window::set_title,
            window::set_full_screen,
        ])
        .build(tauri::generate_context!())
        .map_err(|error| no_window(&error))?;

    // The web view takes a while to start, and the first screen can be made ready meanwhile.
    let early = service.clone();
    async_runtime::spawn_blocking(move || early.get_ready());
    app.run(move |_app, event| match event {
        #[cfg(target_os = "macos")]
        RunEvent::Opened { urls } => {
            launch::open(_app, urls.iter().filter_map(|url| url.to_file_path().ok()).collect())
        }
        RunEvent::Exit => async_runtime::block_on(service.shut_down()),
        _ => {}
    });
    Ok(())
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

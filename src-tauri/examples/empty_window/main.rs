//! A Tauri window with nothing in it, which the benchmark holds Passlight's start against.

#[tauri::command]
fn painted(window: tauri::Window) -> tauri::Result<()> {
    window.set_title("Empty, ready")
}

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .invoke_handler(tauri::generate_handler![painted])
        .run(tauri::generate_context!("examples/empty_window/tauri.conf.json"))
}

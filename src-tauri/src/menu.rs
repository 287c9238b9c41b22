//! The native menus. The page carries out what is chosen, by the item's id.

use tauri::menu::{AboutMetadata, Menu, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Emitter, Wry};

/// In the order of the top bar.
const SCREENS: [&str; 8] =
    ["Compare", "Trials", "Workshop", "Lessons", "Talk", "Library", "Receiver", "Models"];
const IS_MAC: bool = cfg!(target_os = "macos");

pub fn build(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    let item = |id: &str, text: &str, key: Option<&str>| {
        MenuItem::with_id(app, id, text, true, key.map(|key| format!("CmdOrCtrl+{key}")))
    };
    let submenu = |title| SubmenuBuilder::new(app, title);
    let about = Some(AboutMetadata {
        name: Some("Passlight".into()),
        version: Some(env!("CARGO_PKG_VERSION").into()),
        comments: Some("Shows what an LLM agent really is.".into()),
        license: Some(env!("CARGO_PKG_LICENSE").into()),
        icon: app.default_window_icon().cloned(),
        ..AboutMetadata::default()
    });
    let (setup, quit) = (item("setup", "Setup…", Some(","))?, item("quit", "Quit", Some("Q"))?);

    let file = submenu("&File")
        .item(&item("import", "Import…", Some("O"))?)
        .item(&item("export", "Export…", Some("E"))?)
        .separator();
    let mut view = submenu("&View");
    for (number, title) in (1..).zip(SCREENS) {
        let id = format!("screen:{}", title.to_lowercase());
        view = view.item(&item(&id, title, Some(&number.to_string()))?);
    }
    let present = MenuItem::with_id(app, "present", "Present", true, Some("F5"))?;
    let view = view.separator().item(&present).text("theme", "Light or Dark");
    let help = submenu("&Help").text("keys", "Keyboard Shortcuts");

    let submenus = if IS_MAC {
        let own = submenu("Passlight").about(about).separator().item(&setup).separator();
        vec![
            own.services().separator().hide().hide_others().show_all().separator().item(&quit),
            file.close_window(),
            // Without these items, their keys would not work in a text field on macOS.
            submenu("Edit").undo().redo().separator().cut().copy().paste().select_all(),
            view,
            submenu("Window").minimize().maximize(),
            help,
        ]
    } else {
        vec![file.item(&setup).separator().item(&quit), view, help.about(about)]
    };
    let menu = Menu::new(app)?;
    submenus.into_iter().try_for_each(|submenu| menu.append(&submenu.build()?))?;
    Ok(menu)
}

pub fn choose(app: &AppHandle, event: MenuEvent) {
    match event.id().as_ref() {
        "quit" => app.exit(0),
        // It fails only while the window is closing.
        id => _ = app.emit("menu", id),
    }
}

//! A Tauri window with nothing in it, which the benchmark holds Passlight's start against.
//! Given a folder, it shows the page in that.

use std::borrow::Cow;
use std::path::PathBuf;

use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};

struct Folder(PathBuf);

impl tauri::Assets<tauri::Wry> for Folder {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        std::fs::read(self.0.join(key.as_ref().trim_start_matches('/'))).ok().map(Cow::Owned)
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}

#[tauri::command]
fn painted(window: tauri::Window) -> tauri::Result<()> {
    window.set_title("Painted")
}

fn main() -> tauri::Result<()> {
    let mut context = tauri::generate_context!("examples/empty_window/tauri.conf.json");
    if let Some(folder) = std::env::args_os().nth(1) {
        context.set_assets(Box::new(Folder(folder.into())));
    }
    tauri::Builder::default().invoke_handler(tauri::generate_handler![painted]).run(context)
}

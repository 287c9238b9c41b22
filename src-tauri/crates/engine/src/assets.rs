//! The files under `assets/`. A release build carries them inside the binary.

use passlight_trace::{Problem, Result};
use rust_embed::Embed;
use serde::de::DeserializeOwned;

#[derive(Embed)]
#[folder = "../../../assets"]
struct Assets;

pub fn text(path: &str) -> Result<String> {
    let file = Assets::get(path).ok_or_else(|| unusable(path, "it is missing"))?;
    Ok(String::from_utf8_lossy(&file.data).into_owned())
}

pub fn toml<T: DeserializeOwned>(path: &str) -> Result<T> {
    toml::from_str(&text(path)?).map_err(|error| unusable(path, error.to_string().trim()))
}

/// The text of each bundled recording.
pub fn example_files() -> Result<Vec<String>> {
    Assets::iter().filter(|path| path.starts_with("examples/")).map(|path| text(&path)).collect()
}

pub fn unusable(path: &str, reason: &str) -> Problem {
    Problem::new(
        format!("The file assets/{path} cannot be used: {reason}."),
        "Correct it, or restore it from the repository.",
    )
}

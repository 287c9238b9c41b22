//! The files under `assets/`. A release build carries them inside the binary.

use passlight_trace::{Problem, Result};
use rust_embed::Embed;
use serde::de::DeserializeOwned;

#[derive(Embed)]
#[folder = "../../../assets"]
struct Assets;

pub fn bytes(path: &str) -> Result<Vec<u8>> {
    Ok(Assets::get(path).ok_or_else(|| unusable(path, "it is missing"))?.data.into())
}

pub fn text(path: &str) -> Result<String> {
    Ok(String::from_utf8_lossy(&bytes(path)?).into_owned())
}

pub fn toml<T: DeserializeOwned>(path: &str) -> Result<T> {
    toml::from_str(&text(path)?).map_err(|error| unusable(path, error.to_string().trim()))
}

/// The text of a scenario's bundled example.
pub fn example_file(scenario: &str) -> Option<String> {
    text(&format!("examples/{scenario}.json")).ok()
}

/// The names of the TOML files in a folder, without their ending.
pub fn names_in(folder: &str) -> Vec<String> {
    paths_in(folder).iter().filter_map(|path| path.strip_suffix(".toml")).map(Into::into).collect()
}

/// Of all files in a folder and below it.
pub fn paths_in(folder: &str) -> Vec<String> {
    let inside = |path: &str| Some(path.strip_prefix(folder)?.strip_prefix('/')?.into());
    Assets::iter().filter_map(|path| inside(&path)).collect()
}

pub fn hash(path: &str) -> Option<[u8; 32]> {
    Some(Assets::get(path)?.metadata.sha256_hash())
}

pub fn unusable(path: &str, reason: &str) -> Problem {
    Problem::new(
        format!("The file assets/{path} cannot be used: {reason}."),
        "Correct it, or restore it from the repository.",
    )
}

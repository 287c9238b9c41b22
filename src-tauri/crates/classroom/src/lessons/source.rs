//! Where a lesson's file is, and the files beside it.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use passlight_engine::files::assets;
use passlight_engine::files::inside::{path_inside, read_file};
use passlight_trace::Result;

const BUNDLED: &str = "lessons";

#[derive(Debug, Clone, PartialEq)]
pub enum LessonSource {
    /// By its name in `assets/lessons`.
    Bundled(String),
    File(PathBuf),
}

impl LessonSource {
    pub fn bundled() -> Vec<Self> {
        assets::names_in(BUNDLED).into_iter().sorted().map(Self::Bundled).collect()
    }

    /// Its `.toml` files, by name. Folders inside it are not searched.
    pub fn all_in(folder: &Path) -> std::io::Result<Vec<Self>> {
        let is_lesson = |path: &PathBuf| {
            // Editors and macOS leave hidden files beside the real ones.
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            name.ends_with(".toml") && !name.starts_with('.')
        };
        let files = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
        Ok(files.filter(is_lesson).sorted().map(Self::File).collect())
    }

    /// The opposite of `id`.
    pub fn named(id: &str) -> Self {
        let bundled = Self::Bundled(id.into());
        if Self::bundled().contains(&bundled) { bundled } else { Self::File(id.into()) }
    }

    /// A bundled lesson's name, or any other's path.
    pub fn id(&self) -> String {
        match self {
            Self::Bundled(name) => name.clone(),
            Self::File(path) => path.display().to_string(),
        }
    }

    /// For messages.
    pub fn path(&self) -> PathBuf {
        match self {
            Self::Bundled(name) => format!("assets/{BUNDLED}/{name}.toml").into(),
            Self::File(path) => path.clone(),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>, String> {
        match self {
            Self::Bundled(name) => self.read_beside(&format!("{name}.toml")),
            Self::File(path) => read_file(path),
        }
    }

    /// A lesson can come from anyone, so it can read nothing outside its folder.
    pub fn read_beside(&self, name: &str) -> Result<Vec<u8>, String> {
        match self {
            Self::Bundled(_) => {
                assets::bytes(&format!("{BUNDLED}/{name}")).map_err(|problem| problem.cause)
            }
            Self::File(_) => read_file(&self.path_beside(name)?),
        }
    }

    /// The file need not exist yet.
    pub fn path_beside(&self, name: &str) -> Result<PathBuf, String> {
        let own = std::path::absolute(self.path()).map_err(|error| error.to_string())?;
        path_inside(own.parent().unwrap_or(&own), name)
    }
}

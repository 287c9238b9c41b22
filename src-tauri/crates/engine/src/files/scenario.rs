//! Gathers a scenario's files, from the assets or from a folder. Nothing else is ever read for it.

use std::collections::BTreeMap;
use std::path::Path;

use super::assets;
use super::fault::ScenarioFault;
use super::inside::{path_inside, read_file};

pub const TOML_FILE: &str = "scenario.toml";
pub const PYTHON_FILE: &str = "tools.py";
/// Tools can read the files in this folder.
pub const DATA_FOLDER: &str = "data/";
pub const WORKSPACES: &str = "workspaces/";
pub const HIDDEN_TESTS: &str = "hidden-tests/";
/// All of it goes into each snapshot.
const MOST_BYTES: usize = 4_000_000;
const MOST_FILES: usize = 200;

/// Their texts, by their paths in the folder.
pub type Files = BTreeMap<String, String>;

pub fn bundled_files(folder: &str) -> Files {
    let paths = assets::paths_in(folder).into_iter().filter(|path| belongs(path));
    let with_text =
        |path: String| Some((path.clone(), assets::text(&format!("{folder}/{path}")).ok()?));
    paths.filter_map(with_text).collect()
}

/// `instead` holds texts that stand in for those on the disk.
pub fn files_in(folder: &Path, instead: Files) -> Result<Files, ScenarioFault> {
    let mut paths = vec![TOML_FILE.to_owned()];
    paths.extend(folder.join(PYTHON_FILE).symlink_metadata().is_ok().then(|| PYTHON_FILE.into()));
    for inner in [WORKSPACES, HIDDEN_TESTS, DATA_FOLDER] {
        paths.extend(paths_in(folder, inner)?);
    }
    let mut files = instead;
    paths.retain(|path| belongs(path) && !files.contains_key(path));
    for path in paths {
        files.insert(path.clone(), text_in(folder, &path)?);
        if files.len() > MOST_FILES || files.values().map(String::len).sum::<usize>() > MOST_BYTES {
            let cause = format!(
                "With it, the scenario has more than {MOST_FILES} files or {} MB.",
                MOST_BYTES / 1_000_000
            );
            return Err(ScenarioFault::new(
                &path,
                None,
                cause,
                "Keep only the data that its cases need.",
            ));
        }
    }
    // The same scenario has the same version, whether `tools.py` is empty or missing.
    files.retain(|path, text| path != PYTHON_FILE || !text.is_empty());
    Ok(files)
}

pub fn text_in(folder: &Path, path: &str) -> Result<String, ScenarioFault> {
    let bytes = path_inside(folder, path).and_then(|file| read_file(&file));
    let bytes = bytes.map_err(|reason| unreadable(folder, path, &reason))?;
    let not_text = |offset| {
        let line = bytes[..offset].iter().filter(|byte| **byte == b'\n').count() as u32 + 1;
        let suggestion =
            "Save it with the encoding UTF-8. If it is no text at all, move it out of the folder.";
        ScenarioFault::new(path, Some(line), "This is not UTF-8 text.", suggestion)
    };
    let text = str::from_utf8(&bytes).map_err(|error| not_text(error.valid_up_to()))?;
    // UTF-16 can pass for UTF-8 with a zero after each letter.
    text.find('\0').map_or(Ok(text.trim_start_matches('\u{feff}').into()), |at| Err(not_text(at)))
}

fn paths_in(folder: &Path, inner: &str) -> Result<Vec<String>, ScenarioFault> {
    let name = inner.trim_end_matches('/');
    if !folder.join(name).is_dir() {
        return Ok(Vec::new());
    }
    let start = path_inside(folder, name).map_err(|reason| unreadable(folder, name, &reason))?;
    // Editors and macOS leave hidden files beside the real ones.
    let is_shown =
        |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let entries = walkdir::WalkDir::new(&start).min_depth(1).sort_by_file_name().into_iter();
    let files =
        entries.filter_entry(is_shown).flatten().filter(|entry| !entry.file_type().is_dir());
    let path_of = |entry: walkdir::DirEntry| {
        let parts =
            entry.path().strip_prefix(&start).ok()?.iter().map(|part| part.to_string_lossy());
        Some(format!("{inner}{}", parts.collect::<Vec<_>>().join("/")))
    };
    Ok(files.filter_map(path_of).take(MOST_FILES + 1).collect())
}

fn belongs(path: &str) -> bool {
    let is_toml_in = |folder| path.starts_with(folder) && path.ends_with(".toml");
    [TOML_FILE, PYTHON_FILE].contains(&path)
        || path.starts_with(DATA_FOLDER)
        || is_toml_in(WORKSPACES)
        || is_toml_in(HIDDEN_TESTS)
}

fn unreadable(folder: &Path, path: &str, reason: &str) -> ScenarioFault {
    let (cause, suggestion) = if folder.join(path).symlink_metadata().is_ok() {
        (
            format!("It cannot be read: {reason}."),
            "Put a readable file of its own there, and no link.",
        )
    } else {
        ("It is missing.".into(), "Name the folder that holds it. `passlight new` writes one.")
    };
    ScenarioFault::new(path, None, cause, suggestion)
}

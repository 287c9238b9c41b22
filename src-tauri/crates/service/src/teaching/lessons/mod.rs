//! Finds the bundled lessons and the user's own, and copies one to start from.

mod runs;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use passlight_classroom::lessons::{Lesson, LessonFault, LessonInfo, LessonSource, Term, glossary};
use passlight_trace::{Problem, Result, free_name};
use serde::Serialize;
use ts_rs::TS;

pub use self::runs::OpenLesson;
use super::Teaching;
use crate::home::user_file;

const FOLDERS: &str = "lesson-folders.json";

#[derive(Debug, Serialize, TS)]
pub struct LessonShelf {
    /// The bundled ones first.
    pub lessons: Vec<LessonInfo>,
    pub faults: Vec<LessonFault>,
    /// Copies go here, and it is always read.
    pub own_folder: String,
    /// Those that the user has added.
    pub folders: Vec<String>,
    pub glossary: Vec<Term>,
}

impl Teaching {
    /// Reads the files anew each time, so an edit shows at once.
    pub fn lessons(&self) -> Result<LessonShelf> {
        let (mut sources, mut faults) = (LessonSource::bundled(), Vec::new());
        let fault =
            |file: &Path, cause| LessonFault::of_file(&LessonSource::File(file.into()), cause);
        let folders: Vec<String> = self.home.read_json(FOLDERS).unwrap_or_else(|problem| {
            faults.push(fault(&self.home.file(FOLDERS), problem.to_string()));
            Vec::new()
        });
        let own = self.own_lesson_folder();
        for folder in [own.clone()].into_iter().chain(folders.iter().map(PathBuf::from)) {
            match LessonSource::all_in(&folder) {
                Ok(found) => sources.extend(found),
                Err(error) if folder == own && error.kind() == ErrorKind::NotFound => {}
                Err(error) => {
                    faults.push(fault(&folder, format!("The folder cannot be read: {error}.")))
                }
            }
        }
        let loaded = sources.into_iter().map(Lesson::load);
        let lessons = loaded.filter_map(|each| each.map_err(|fault| faults.push(fault)).ok());
        let lessons = lessons.map(|lesson| lesson.info()).collect();
        let own_folder = own.display().to_string();
        Ok(LessonShelf { lessons, faults, own_folder, folders, glossary: glossary()? })
    }

    pub fn add_lesson_folder(&self, folder: &Path) -> Result<()> {
        let refuse = |why: &str| {
            Problem::new(
                format!("{} {why}.", folder.display()),
                "Choose a folder of lessons that end in .toml.",
            )
        };
        let unreadable = |error| refuse(&format!("cannot be read: {error}"));
        if LessonSource::all_in(folder).map_err(unreadable)?.is_empty() {
            return Err(refuse("holds no lesson"));
        }
        let folder = folder.canonicalize().map_err(unreadable)?;
        let is_own = self.own_lesson_folder().canonicalize().is_ok_and(|own| own == folder);
        let folder = folder.display().to_string();
        self.home.change_json(FOLDERS, |folders: &mut Vec<String>| {
            if !is_own && !folders.contains(&folder) {
                folders.push(folder);
            }
        })
    }

    /// Its files stay where they are.
    pub fn remove_lesson_folder(&self, folder: &Path) -> Result<()> {
        let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
        self.home
            .change_json(FOLDERS, |folders: &mut Vec<PathBuf>| folders.retain(|each| *each != real))
    }

    /// With its recordings, and never over another lesson. Returns the new file.
    pub fn copy_lesson(&self, id: &str, folder: Option<&Path>) -> Result<PathBuf> {
        let folder = folder.map_or_else(|| self.own_lesson_folder(), Path::to_owned);
        let lesson = Lesson::load(LessonSource::named(id))?;
        let stem =
            lesson.source.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let file_of = |name: &str| folder.join(format!("{name}.toml"));
        let file = file_of(&free_name(&stem, |name| file_of(name).exists()));
        copy_to(&lesson, &file).map(|()| file)
    }

    pub(crate) fn own_lesson_folder(&self) -> PathBuf {
        let folder = self.home.file("lessons");
        std::path::absolute(&folder).unwrap_or(folder)
    }
}

/// Its recordings go beside `file`. One that is there already, and differs, is never replaced.
pub(crate) fn copy_to(lesson: &Lesson, file: &Path) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).map_err(|error| user_file::unwritable(folder, &error))?;
    let copy = LessonSource::File(file.into());
    for part in lesson.parts() {
        let Some(name) = &part.recipe.recording else { continue };
        let fault = |reason| lesson.fault_in(&part, &format!("{name} cannot be copied: {reason}"));
        let (bytes, path) = (
            lesson.source.read_beside(name).map_err(fault)?,
            copy.path_beside(name).map_err(fault)?,
        );
        match fs::read(&path) {
            Ok(there) if there == bytes => {}
            Ok(_) => {
                let cause = format!("{} is there already, with another recording.", path.display());
                return Err(Problem::new(cause, "Rename it, or choose another folder."));
            }
            Err(_) => user_file::write_bytes(&path, &bytes)?,
        }
    }
    user_file::write_bytes(file, &lesson.source.read().map_err(Problem::without_remedy)?)
}

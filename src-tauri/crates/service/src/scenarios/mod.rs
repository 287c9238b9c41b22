//! Finds scenarios: the bundled ones, the user's folders, and the snapshot that a run has kept.

pub mod descriptions;
mod info;
pub mod live_tools;
pub mod mcp;
pub mod workshop;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use passlight_engine::files::inside::path_inside;
use passlight_engine::files::scenario::{Files, PYTHON_FILE, TOML_FILE, bundled_files, files_in};
use passlight_engine::{Reading, Scenario, ScenarioFault};
use passlight_trace::{Problem, Result, Run, Snapshot, Store, free_name};
use serde::{Deserialize, Deserializer, Serialize};

use self::mcp::McpServers;
use crate::home::{Home, user_file};
use crate::library::FoundRun;
use crate::models::Models;

const FOLDERS: &str = "scenario-folders.json";
const NO_TOOLS_YET: &str =
    "\"\"\"Each function here is a tool, unless its name begins with an underscore.\"\"\"\n";

/// A folder that the user has made, added or run. Runs name it by its id, so no path gets into an export.
#[derive(Clone, Serialize, Deserialize)]
pub struct OwnFolder {
    #[serde(deserialize_with = "clear_of_the_bundled")]
    pub id: String,
    pub folder: PathBuf,
}

/// A later release may bundle a scenario under a name that a folder of the user's has already.
fn clear_of_the_bundled<'de, D: Deserializer<'de>>(saved: D) -> Result<String, D::Error> {
    let id = String::deserialize(saved)?;
    Ok(if Scenario::is_bundled(&id) { format!("own-{id}") } else { id })
}

/// The tasks that can be run, and what their tools can reach.
pub struct Scenarios {
    home: Arc<Home>,
    models: Arc<Models>,
    pub mcp: McpServers,
}

impl Scenarios {
    pub(crate) fn new(home: &Arc<Home>, models: &Arc<Models>) -> Arc<Self> {
        Arc::new(Self { home: home.clone(), models: models.clone(), mcp: McpServers::new(home) })
    }

    /// A folder is read anew each time, so an edit holds at once.
    pub fn named(&self, id: &str) -> Result<Arc<Scenario>> {
        if Scenario::is_bundled(id) {
            return Scenario::named(id).cloned();
        }
        self.load_folder(id, &self.folder_of(id)?)
    }

    pub fn load_folder(&self, id: &str, folder: &Path) -> Result<Arc<Scenario>> {
        let problem = |faults: Vec<_>| ScenarioFault::all_in(&folder.to_string_lossy(), &faults);
        self.in_folder(id, folder).map(Arc::new).map_err(problem)
    }

    pub(crate) fn in_folder(
        &self,
        id: &str,
        folder: &Path,
    ) -> Result<Scenario, Vec<ScenarioFault>> {
        self.read_folder(id, folder, Files::new()).map_err(|fault| vec![fault])?.scenario
    }

    /// As it was when the run began. Only a bundled run has no snapshot.
    pub fn of_run(&self, FoundRun { run, store }: &FoundRun) -> Result<Arc<Scenario>> {
        self.as_run(run, store)
    }

    pub(crate) fn as_run(&self, run: &Run, store: &Store) -> Result<Arc<Scenario>> {
        self.as_kept(&run.setup.scenario, store.snapshot_of(run)?)
    }

    /// With no snapshot, it is the scenario as it is now.
    pub(crate) fn as_kept(&self, id: &str, snapshot: Option<Snapshot>) -> Result<Arc<Scenario>> {
        let Some(snapshot) = snapshot else { return self.named(id) };
        match Scenario::named(id) {
            Ok(bundled) if bundled.snapshot == snapshot => Ok(bundled.clone()),
            _ => Scenario::load(id, snapshot, "")
                .map_err(|problem| problem.about("The snapshot of its scenario")),
        }
    }

    /// `instead` holds texts that stand in for those on the disk.
    pub fn read_folder(
        &self,
        id: &str,
        folder: &Path,
        instead: Files,
    ) -> Result<Reading, ScenarioFault> {
        Ok(self.read(id, files_in(folder, instead)?))
    }

    pub(crate) fn read(&self, id: &str, files: Files) -> Reading {
        Reading::of(id, Snapshot { files, mcp_tools: self.mcp.listed_tools() })
    }

    /// Those that are there now. One on a drive that is unplugged comes back with the drive.
    pub fn own_folders(&self) -> Result<Vec<OwnFolder>> {
        let mut folders: Vec<OwnFolder> = self.home.read_json(FOLDERS)?;
        folders.retain(|own| own.folder.is_dir());
        Ok(folders)
    }

    pub fn folder_of(&self, id: &str) -> Result<PathBuf> {
        let folders: Vec<OwnFolder> = self.home.read_json(FOLDERS)?;
        match folders.iter().find(|own| own.id == id) {
            Some(own) if own.folder.is_dir() => Ok(own.folder.clone()),
            Some(own) => Err(Problem::new(
                format!("The folder {} is gone.", own.folder.display()),
                "Put it back, or add it again from where it is now.",
            )),
            None if Scenario::is_bundled(id) => {
                Err(Problem::new("A bundled scenario cannot be changed.", "Make a copy of it."))
            }
            None => {
                let bundled = Scenario::bundled()?.iter().map(|scenario| scenario.id.as_str());
                let ids: Vec<&str> =
                    bundled.chain(folders.iter().map(|own| own.id.as_str())).collect();
                let remedy =
                    format!("Choose from {}, or name a scenario's folder.", ids.join(", "));
                Err(Problem::new(format!("There is no scenario called \"{id}\"."), remedy))
            }
        }
    }

    /// Returns its id: the folder's name, with a number if another scenario has that.
    pub fn add_folder(&self, folder: &Path) -> Result<String> {
        let real = folder.canonicalize().ok().filter(|real| real.join(TOML_FILE).exists());
        let folder = real.ok_or_else(|| {
            let remedy = "Name the folder that holds it. `passlight new` writes one.";
            Problem::new(format!("{} has no {TOML_FILE}.", folder.display()), remedy)
        })?;
        let mut id = String::new();
        self.home.change_json(FOLDERS, |folders: &mut Vec<OwnFolder>| {
            if let Some(known) = folders.iter().find(|own| own.folder == folder) {
                return id.clone_from(&known.id);
            }
            let is_taken = |id: &str| {
                Scenario::is_bundled(id)
                    || folders.iter().any(|own| own.id == id && own.folder.is_dir())
            };
            id = free_name(
                &folder.file_name().unwrap_or("scenario".as_ref()).to_string_lossy(),
                is_taken,
            );
            folders.retain(|own| own.id != id);
            folders.push(OwnFolder { id: id.clone(), folder });
        })?;
        Ok(id)
    }

    pub fn forget(&self, id: &str) -> Result<()> {
        self.home
            .change_json(FOLDERS, |folders: &mut Vec<OwnFolder>| folders.retain(|own| own.id != id))
    }

    /// Writes the starter, or a copy of a scenario with these files. Returns its id.
    pub fn create(&self, folder: &Path, copy_of: Option<Files>) -> Result<String> {
        let mut files = copy_of.unwrap_or_else(|| bundled_files("starter"));
        files.entry(PYTHON_FILE.into()).or_insert(NO_TOOLS_YET.into());
        write_files(folder, &files)?;
        self.add_folder(folder)
    }

    /// They may have faults.
    pub fn files_of(&self, id: &str) -> Result<Files> {
        if Scenario::is_bundled(id) {
            return Ok(Scenario::named(id)?.snapshot.files.clone());
        }
        let folder = self.folder_of(id)?;
        files_in(&folder, Files::new()).map_err(|fault| fault.in_folder(&folder.to_string_lossy()))
    }

    pub(crate) fn usual_parent(&self) -> PathBuf {
        self.home.file("scenarios")
    }
}

/// It overwrites nothing. The files may be from a stranger's snapshot, so each path is checked.
pub(crate) fn write_files(folder: &Path, files: &Files) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|error| user_file::unwritable(folder, &error))?;
    let place_for = |path: &String| {
        let file = path_inside(folder, path)
            .map_err(|reason| user_file::unwritable(&folder.join(path), &reason))?;
        if file.symlink_metadata().is_ok() {
            let cause = format!("{} is there already.", folder.join(path).display());
            return Err(Problem::new(
                cause,
                "Choose another name or folder, so that nothing is overwritten.",
            ));
        }
        Ok(file)
    };
    let places: Vec<PathBuf> = files.keys().map(place_for).collect::<Result<_>>()?;
    places
        .iter()
        .zip(files.values())
        .try_for_each(|(file, text)| user_file::write_bytes(file, text.as_bytes()))
}

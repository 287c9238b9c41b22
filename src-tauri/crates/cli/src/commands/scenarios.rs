//! `passlight scenarios`, and how any command finds the scenario that it is given.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use itertools::Itertools;
use passlight_engine::Scenario;
use passlight_engine::files::scenario::TOML_FILE;
use passlight_service::Service;

use crate::failure::Failure;
use crate::printing::terminal;

#[derive(Subcommand)]
pub enum ScenariosAction {
    /// List this folder, here and in the window. `new` and `run` do that by themselves
    Add { folder: PathBuf },
    /// No longer list one of your own. Its files and its runs stay
    Forget { scenario: String },
}

/// Where a scenario is.
pub enum Place {
    Bundled,
    Folder(PathBuf),
}

pub fn carry_out(service: &Service, action: Option<ScenariosAction>) -> Result<(), Failure> {
    match action {
        None => list(service)?,
        Some(ScenariosAction::Add { folder }) => {
            terminal::say(&service.scenarios.add_folder(&folder)?)
        }
        Some(ScenariosAction::Forget { scenario }) => {
            service.scenarios.folder_of(&scenario).map_err(Failure::WrongCall)?;
            service.scenarios.forget(&scenario)?;
        }
    }
    Ok(())
}

/// A bundled scenario's name comes first, then a folder or its `scenario.toml`, then one of the user's by name.
pub fn place_of(service: &Service, name: &str) -> Result<Place, Failure> {
    let path = Path::new(name);
    if Scenario::is_bundled(name) {
        if path.join(TOML_FILE).exists() {
            warn!("warning: {name} is the bundled scenario. For the folder, write ./{name}.");
        }
        Ok(Place::Bundled)
    } else if path.join(TOML_FILE).exists() {
        Ok(Place::Folder(path.into()))
    } else if path.is_file() && path.ends_with(TOML_FILE) {
        Ok(Place::Folder(Path::new(".").join(path).with_file_name("")))
    } else {
        let as_folder = |problem| if path.is_dir() { Ok(path.into()) } else { Err(problem) };
        let folder = service.scenarios.folder_of(name).or_else(as_folder);
        folder.map(Place::Folder).map_err(Failure::WrongCall)
    }
}

/// A folder is listed from then on.
pub fn id_of(service: &Service, name: &str) -> Result<String, Failure> {
    match place_of(service, name)? {
        Place::Bundled => Ok(name.into()),
        Place::Folder(folder) => service.scenarios.add_folder(&folder).map_err(Failure::WrongCall),
    }
}

fn list(service: &Service) -> Result<(), Failure> {
    for scenario in service.scenarios.infos()? {
        let about = if scenario.summary.is_empty() { scenario.title } else { scenario.summary };
        say!("{}: {about}", scenario.id);
        scenario.folder.iter().for_each(|folder| say!("  {:<16} {folder}", "(folder)"));
        say!("  {:<16} {}", "(bots)", scenario.bots.iter().map(|bot| bot.id()).join(", "));
        for case in &scenario.cases {
            say!("  {:<16} {}", case.id, case.prompt);
            for follow_up in &case.follow_ups {
                say!("  {:<16} then: {}", "", follow_up.prompt);
            }
        }
    }
    for own in service.scenarios.shelf()?.own.iter().filter(|own| !own.faults.is_empty()) {
        warn!("warning: {} has faults. `passlight check {}` lists them.", own.id, own.folder);
    }
    Ok(())
}

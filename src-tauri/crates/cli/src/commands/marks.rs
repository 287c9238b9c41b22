//! `passlight mark` and `passlight delete`.

use clap::{ArgGroup, Args};
use passlight_service::Service;
use passlight_trace::{Annotation, Result};

use crate::failure::Failure;

#[derive(Args)]
#[command(group = ArgGroup::new("mark").required(true).multiple(true))]
pub struct MarkArgs {
    /// The run's id, or a unique beginning of it
    run: String,
    #[arg(long, group = "mark", conflicts_with = "unstar")]
    star: bool,
    #[arg(long, group = "mark")]
    unstar: bool,
    /// Repeat it for further tags
    #[arg(long, group = "mark")]
    tag: Vec<String>,
    #[arg(long, group = "mark", value_name = "TAG")]
    untag: Vec<String>,
    /// Replaces the note on the run, or on --step. An empty one removes it
    #[arg(long, group = "mark", value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    #[arg(long, value_name = "PATH", requires = "note")]
    step: Option<String>,
}

pub fn mark(service: &Service, args: MarkArgs) -> Result<(), Failure> {
    let library = &service.library;
    let run = library.saved_run(&args.run).map_err(Failure::WrongCall)?.run;
    if let Some(text) = args.note {
        let path = args.step.as_deref().unwrap_or_default().into();
        library.annotate(&run.id, &Annotation { path, text }).map_err(Failure::WrongCall)?;
    }
    if args.star || args.unstar {
        library.star(&run.comparison, args.star)?;
    }
    let mut tags = [library.saved_comparison(&run.comparison)?.tags, args.tag].concat();
    tags.retain(|tag| !args.untag.contains(tag));
    Ok(library.tag(&run.comparison, &tags)?)
}

/// Deletes none unless all are there.
pub fn delete(service: &Service, prefixes: &[String]) -> Result<(), Failure> {
    let library = &service.library;
    let ids: Result<Vec<String>> =
        prefixes.iter().map(|prefix| Ok(library.saved_run(prefix)?.run.id)).collect();
    Ok(library.delete_lanes(&ids.map_err(Failure::WrongCall)?)?)
}

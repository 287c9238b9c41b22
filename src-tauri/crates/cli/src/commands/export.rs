//! `passlight export`.

use std::io::{IsTerminal, Write, stdout};
use std::path::{Path, PathBuf};

use clap::Args;
use passlight_exchange::export::secrets::{Secret, SecretKind};
use passlight_service::{Collector, Export, ExportFormat, Selection, Service};
use passlight_trace::{OrProblem, Result, files};

use crate::failure::{Failure, wrong_call};
use crate::printing::terminal;

const SECRETS_TO_SHOW: usize = 10;

#[derive(Args)]
pub struct ExportArgs {
    /// Each an id, or a unique beginning of it. Runs of one comparison stay side by side
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<String>,
    /// [default: by the file's ending, or else passlight]
    #[arg(long, value_name = "passlight|otlp|html|markdown|python", value_parser = format)]
    format: Option<ExportFormat>,
    /// - writes to stdout. OTLP is JSON, or protobuf if the name ends in .pb
    #[arg(short, long, value_name = "FILE", required_unless_present = "to")]
    output: Option<PathBuf>,
    /// Send them as OTLP to this collector, such as http://localhost:4318
    #[arg(long, value_name = "URL", conflicts_with = "output")]
    to: Option<String>,
    /// For the collector, such as 'Authorization: Basic …'. Repeat it for further headers
    #[arg(long, requires = "to")]
    header: Vec<String>,
    /// All lanes and turns of each run's comparison
    #[arg(long)]
    comparison: bool,
    /// Replace text that looks like a key or an e-mail address [default, but a Passlight file that has any needs one of the two flags]
    #[arg(long, conflicts_with = "no_mask")]
    mask: bool,
    /// Leave it in
    #[arg(long)]
    no_mask: bool,
    /// Include your notes [default only for a Passlight file without --mask]
    #[arg(long, conflicts_with = "no_notes")]
    notes: bool,
    /// Leave them out
    #[arg(long)]
    no_notes: bool,
}

pub async fn export(service: &Service, args: ExportArgs) -> Result<(), Failure> {
    if args.to.is_some() && args.format.is_some_and(|format| format != ExportFormat::Otlp) {
        return Err(wrong_call("A collector takes only OTLP.", "Leave out --format."));
    }
    let mut selection = Selection::default();
    for prefix in &args.runs {
        let run = service.library.find_run(prefix).map_err(Failure::WrongCall)?.run;
        if args.comparison {
            selection.comparisons.push(run.comparison)
        } else {
            selection.runs.push(run.id)
        }
    }
    let path = args.output.clone().unwrap_or_default();
    let name = path.to_string_lossy().to_lowercase();
    let format = args.format.or(args.to.as_ref().map(|_| ExportFormat::Otlp));
    let format = format.unwrap_or_else(|| format_by_ending(&name));
    let export = with_chosen_notes(service.exporter.export(&selection)?, format, &args);
    let export = without_secrets(export, format, &args)?;
    if let Some(url) = args.to {
        let count = Collector { url, headers: args.header }.push(&export.spans()?).await?;
        warn!("The collector has taken {count} spans.");
        return Ok(());
    }
    let bytes = match format {
        ExportFormat::Otlp if name.ends_with(".pb") => export.spans()?.to_protobuf(),
        format => export.file(&service.exporter, format)?.text.into(),
    };
    Ok(write_to(&path, &bytes)?)
}

/// A Passlight file is also how runs are kept and moved, so it is whole unless it is masked for sharing.
fn with_chosen_notes(export: Export, format: ExportFormat, args: &ExportArgs) -> Export {
    let keeps_them =
        args.notes || format == ExportFormat::Passlight && !args.mask && !args.no_notes;
    let has_room = !matches!(format, ExportFormat::Otlp | ExportFormat::Python);
    if export.notes() > 0 && has_room && !args.notes && !args.no_notes {
        terminal::warn(if keeps_them {
            "Your notes are in the file. --no-notes leaves them out."
        } else {
            "Your notes are left out. --notes includes them."
        });
    }
    export.with_notes(keeps_them && has_room)
}

fn without_secrets(
    export: Export,
    format: ExportFormat,
    args: &ExportArgs,
) -> Result<Export, Failure> {
    if args.no_mask {
        return Ok(export);
    }
    let secrets = export.secrets();
    let list = secrets.list();
    if list.is_empty() {
        return Ok(export);
    }
    terminal::warn("warning: This text looks private:");
    for Secret { kind, shown } in list.iter().take(SECRETS_TO_SHOW) {
        let kind = if *kind == SecretKind::Key { "key    " } else { "address" };
        warn!("  {kind} {shown}");
    }
    if list.len() > SECRETS_TO_SHOW {
        warn!("  and {} more", list.len() - SECRETS_TO_SHOW);
    }
    if format == ExportFormat::Passlight && !args.mask {
        return Err(wrong_call(
            "Nothing was written, because a Passlight file may be for sharing or for keeping.",
            "Add --mask to replace that text, or --no-mask for an exact copy.",
        ));
    }
    terminal::warn("It is masked. --no-mask leaves it in.");
    Ok(export.without(&secrets)?)
}

fn format_by_ending(name: &str) -> ExportFormat {
    match name.rsplit('.').collect::<Vec<_>>().as_slice() {
        ["html" | "htm", _, ..] => ExportFormat::Html,
        ["md", _, ..] => ExportFormat::Markdown,
        ["py", _, ..] => ExportFormat::Python,
        ["pb", _, ..] | ["json", "otlp", ..] => ExportFormat::Otlp,
        _ => ExportFormat::Passlight,
    }
}

/// `-` is stdout.
pub fn write_to(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match &*path.to_string_lossy() {
        "-" if stdout().is_terminal() => {
            terminal::say_with_json(&String::from_utf8_lossy(bytes));
            Ok(())
        }
        "-" => stdout().write_all(bytes),
        _ => files::replace(path, bytes),
    };
    written.or_problem(format!("{} cannot be written", path.display()), "Choose another place.")
}

fn format(text: &str) -> Result<ExportFormat, &'static str> {
    serde_json::from_value(text.into())
        .map_err(|_| "choose passlight, otlp, html, markdown or python")
}

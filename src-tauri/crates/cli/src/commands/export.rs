//! `passlight export`.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::{Path, PathBuf};

use clap::Args;
use passlight_exchange::export::secrets::{Secret, SecretKind};
use passlight_service::{Collector, Export, ExportFormat, Selection, Service};
use passlight_trace::{Problem, Result};

use crate::Failure;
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
    /// Replace text that looks like a key or an e-mail address
    #[arg(long, conflicts_with = "no_mask")]
    mask: bool,
    /// Leave it in, and do not ask
    #[arg(long)]
    no_mask: bool,
}

pub async fn export(service: &Service, args: ExportArgs) -> Result<(), Failure> {
    if args.to.is_some() && args.format.is_some_and(|format| format != ExportFormat::Otlp) {
        return Err(Failure::WrongCall(Problem::new(
            "A collector takes only OTLP.",
            "Leave out --format.",
        )));
    }
    let mut selection = Selection::default();
    for prefix in &args.runs {
        let (run, _) = service.find_run(prefix).map_err(Failure::WrongCall)?;
        if args.comparison {
            selection.comparisons.push(run.comparison)
        } else {
            selection.runs.push(run.id)
        }
    }
    let mut export = service.export(&selection, false)?;
    if !args.no_mask && wants_masking(&export.secrets(), args.mask) {
        export = service.export(&selection, true)?;
    }
    if let Some(url) = args.to {
        let count = Collector { url, headers: args.header }.push(&export.spans()?).await?;
        terminal::warn(&format!("The collector has taken {count} spans."));
        return Ok(());
    }
    Ok(write(service, &export, args.format, &args.output.unwrap_or_default())?)
}

fn wants_masking(secrets: &[Secret], is_asked_for: bool) -> bool {
    if secrets.is_empty() {
        return false;
    }
    terminal::warn("warning: This text looks private:");
    for Secret { kind, shown } in secrets.iter().take(SECRETS_TO_SHOW) {
        terminal::warn(&format!(
            "  {} {shown}",
            if *kind == SecretKind::Key { "key    " } else { "address" }
        ));
    }
    if secrets.len() > SECRETS_TO_SHOW {
        terminal::warn(&format!("  and {} more", secrets.len() - SECRETS_TO_SHOW));
    }
    if is_asked_for || !stdin().is_terminal() {
        terminal::warn(if is_asked_for {
            "It is masked."
        } else {
            "It is left in. --mask replaces it."
        });
        return is_asked_for;
    }
    terminal::warn("Mask it? Type n to leave it in, or only Enter to mask it.");
    !stdin()
        .lines()
        .next()
        .and_then(Result::ok)
        .is_some_and(|line| line.trim().to_lowercase().starts_with('n'))
}

fn write(
    service: &Service,
    export: &Export,
    format: Option<ExportFormat>,
    path: &Path,
) -> Result<()> {
    let name = path.to_string_lossy().to_lowercase();
    let usual = match name.rsplit('.').collect::<Vec<_>>().as_slice() {
        ["html" | "htm", _, ..] => ExportFormat::Html,
        ["md", _, ..] => ExportFormat::Markdown,
        ["py", _, ..] => ExportFormat::Python,
        ["pb", _, ..] | ["json", "otlp", ..] => ExportFormat::Otlp,
        _ => ExportFormat::Passlight,
    };
    let bytes = match format.unwrap_or(usual) {
        ExportFormat::Otlp if name.ends_with(".pb") => export.spans()?.to_protobuf(),
        format => export.file(service, format)?.text.into(),
    };
    write_to(path, &bytes)
}

/// `-` is stdout.
pub fn write_to(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match &*path.to_string_lossy() {
        "-" if stdout().is_terminal() => {
            terminal::say_with_json(&String::from_utf8_lossy(bytes));
            Ok(())
        }
        "-" => stdout().write_all(bytes),
        _ => std::fs::write(path, bytes),
    };
    written.map_err(|error| {
        Problem::new(
            format!("{} cannot be written: {error}.", path.display()),
            "Choose another place.",
        )
    })
}

fn format(text: &str) -> Result<ExportFormat, &'static str> {
    serde_json::from_value(text.into())
        .map_err(|_| "choose passlight, otlp, html, markdown or python")
}

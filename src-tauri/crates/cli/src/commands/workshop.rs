//! The commands for writing a scenario: `new`, `check`, `try`, `cases` and `script`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use passlight_engine::{ToolSource, Workspace};
use passlight_service::api::{ScenarioCheck, ScenarioInfo};
use passlight_service::{LiveTools, Service, Settings, titled_as_a_copy, warnings_about};
use passlight_trace::{OrProblem, Problem};
use serde_json::{Value, json};

use super::export;
use super::scenarios::{Place, id_of, place_of};
use crate::failure::{Failure, fail_if_any};
use crate::printing::{columns, terminal, wire};
use crate::running::flags;

#[derive(Args)]
pub struct TryArgs {
    #[arg(value_name = "SCENARIO|FOLDER")]
    scenario: String,
    tool: String,
    /// Such as '{"area": 42}'
    #[arg(value_name = "JSON", value_parser = flags::json, default_value = "{}")]
    arguments: Value,
    /// The workspace, as each file's text by its path [default: the first case's]
    #[arg(long, value_name = "JSON", value_parser = workspace)]
    files: Option<Workspace>,
    /// Let a live tool reach the internet
    #[arg(long)]
    live: bool,
    /// Also print what went to an MCP server and back
    #[arg(long)]
    wire: bool,
    /// How long an MCP server may stay silent
    #[arg(long, value_name = "SECONDS", default_value_t = Settings::default().timeout_seconds)]
    timeout: f64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn new(service: &Service, folder: &Path, from: Option<&str>) -> Result<(), Failure> {
    let files_of = |name: &str| match (id_of(service, name), service.library.find_run(name)) {
        (Err(_), Ok(found)) => Ok(service.scenarios.of_run(&found)?.snapshot.files.clone()),
        (id, _) => Ok::<_, Failure>(titled_as_a_copy(service.scenarios.files_of(&id?)?)),
    };
    service.scenarios.create(folder, from.map(files_of).transpose()?)?;
    let folder = folder.display();
    say!(
        "Wrote a scenario in {folder}. Edit scenario.toml and tools.py there, or in the window's Workshop."
    );
    say!("Then: passlight check {folder}\n      passlight run {folder}");
    Ok(())
}

/// It writes nothing, not even to the data folder.
pub async fn check(service: &Service, name: &str, as_json: bool) -> Result<(), Failure> {
    let (check, folder) = match place_of(service, name)? {
        Place::Bundled => {
            let reading = service.scenarios.reading_of(name, None)?;
            (service.scenarios.check_reading(reading, None, true).await, name.into())
        }
        Place::Folder(folder) => (service.scenarios.check(name, &folder, None, true).await, folder),
    };
    let ScenarioCheck { faults, warnings, info, answers, .. } = check;
    warnings.iter().for_each(|warning| warn!("warning: {warning}"));
    if as_json {
        let cases = info.iter().flat_map(|info| &info.cases).zip(&answers);
        terminal::say_json(&json!({
            "faults": faults,
            "warnings": warnings,
            "bots": info.as_ref().map_or(&[][..], |info| &info.bots),
            "tools": info.as_ref().map_or(&[][..], |info| &info.tools),
            "live_tools": info.as_ref().map_or(&[][..], |info| &info.live_tools),
            "cases": cases.map(|(case, answer)| json!({"id": case.id, "answer": answer})).collect::<Value>(),
        }));
    } else if let Some(info) = info.filter(|_| faults.is_empty()) {
        print_scenario(&info, &answers);
    }
    let problems: Vec<_> =
        faults.iter().map(|fault| fault.in_folder(&folder.to_string_lossy())).collect();
    fail_if_any(problems)
}

fn print_scenario(info: &ScenarioInfo, answers: &[Option<Value>]) {
    let only_live = info.live_tools.iter().filter(|tool| !info.tools.contains(tool));
    for tool in info.tools.iter().chain(only_live) {
        let source = match info.tool_sources.get(&tool.name) {
            Some(ToolSource::Python { first_line, .. }) => format!("tools.py, line {first_line}"),
            Some(ToolSource::Mcp { server, .. }) => format!("MCP server {server}"),
            None if info.tools.contains(tool) => "built in".into(),
            None => "built in, with --live".into(),
        };
        let approval =
            if info.needs_approval.contains(&tool.name) { "; needs approval" } else { "" };
        say!("{} ({source}{approval})", tool.name);
        terminal::say_json(&json!(tool));
        terminal::say("");
    }
    let answered =
        info.cases.iter().zip(answers).filter_map(|(case, answer)| Some((case, answer.as_ref()?)));
    let rows: Vec<_> =
        answered.map(|(case, answer)| vec![format!("  {}", case.id), answer.to_string()]).collect();
    if !rows.is_empty() {
        say!("Right answers:\n{}\n", columns::aligned(rows));
    }
    let bots = info.bots.iter().map(|bot| bot.id()).join(", ");
    say!("{} has no fault. Bots: {bots}. Cases: {}.", info.title, info.cases.len());
}

pub async fn try_tool(service: &Service, args: TryArgs) -> Result<(), Failure> {
    let reading = service.scenarios.reading_of(&id_of(service, &args.scenario)?, None)?;
    let live = LiveTools { on: args.live, ..LiveTools::default() };
    let settings = Settings { live, timeout_seconds: args.timeout, ..Settings::default() };
    let tried =
        service.scenarios.try_tool(&reading, &args.tool, args.arguments, args.files, &settings);
    let tried = tried.await.map_err(Failure::WrongCall)?;
    if args.json {
        terminal::say_json(&json!(tried));
    } else {
        tried.exchange.iter().filter(|_| args.wire).for_each(wire::print_exchange);
        tried.printed.lines().for_each(terminal::warn);
        tried.result.iter().for_each(|_| terminal::say_with_json(&tried.for_the_model));
    }
    tried.error.map_or(Ok(()), |error| Err(Problem::without_remedy(error).into()))
}

pub fn import_cases(
    service: &Service,
    name: &str,
    table: &Path,
    replaces: bool,
) -> Result<(), Failure> {
    let id = id_of(service, name)?;
    let table = service.scenarios.import_cases(&id, &read_input(table)?, replaces)?;
    table.notes.iter().for_each(|note| terminal::warn(note));
    let row = |column: &passlight_service::api::CaseColumn| {
        vec![column.heading.clone(), format!("{:?}", column.role).to_lowercase()]
    };
    terminal::say(&columns::aligned(table.columns.iter().map(row).collect()));
    let warnings = service.scenarios.named(&id).map(|scenario| warnings_about(&scenario));
    warnings.iter().flatten().for_each(|warning| warn!("warning: {warning}"));
    say!("Cases added: {}. `passlight check {name}` shows their right answers.", table.cases.len());
    Ok(())
}

pub fn script(service: &Service, name: &str, output: Option<PathBuf>) -> Result<(), Failure> {
    let Settings { model, base_url, .. } = service.home.settings()?;
    let settings = Settings { model, base_url, ..Settings::default() };
    let script = service.exporter.script_of_scenario(&id_of(service, name)?, settings)?;
    Ok(export::write_to(&output.unwrap_or("-".into()), script.text.as_bytes())?)
}

/// `-` is stdin.
pub fn read_input(file: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let read = if file == "-" {
        std::io::copy(&mut std::io::stdin(), &mut bytes)
            .map(|_| bytes)
            .map_err(|error| error.to_string())
    } else {
        passlight_engine::files::inside::read_file(file)
    };
    read.or_problem(format!("{} cannot be read", file.display()), "Name a file, or - for stdin.")
}

fn workspace(text: &str) -> Result<Workspace, serde_json::Error> {
    serde_json::from_value(json!({"files": flags::json(text)?}))
}

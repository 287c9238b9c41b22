//! `passlight models`: the Models screen, for a terminal.

use std::sync::Mutex;

use clap::Subcommand;
use passlight_models::{Choice, LocalChoice, LocalModel, Machine};
use passlight_net::{Address, PRESETS};
use passlight_service::{ModelAddress, Service, local_choice};
use passlight_trace::{Problem, lock};
use serde_json::{Value, json};

use crate::failure::{Failure, fail_if_any, wrong_call};
use crate::printing::terminal::{self, ProgressLine};
use crate::printing::words;
use crate::running::models::choose;

#[derive(Subcommand)]
pub enum ModelsAction {
    /// List the local models, a provider's models, or the GGUF files of a hub repository
    List {
        /// A provider such as ollama or anthropic, or local:OWNER/REPO
        source: Option<String>,
        #[arg(long, value_name = "URL", requires = "source")]
        base_url: Option<String>,
    },
    /// Test the connection to a provider, and with PROVIDER:NAME that model too
    Test {
        spec: String,
        #[arg(long, value_name = "URL")]
        base_url: Option<String>,
    },
    /// Look for Ollama and LM Studio on this computer
    Find,
    /// Make a model the default, here and in the window
    Use {
        spec: String,
        #[arg(long, value_name = "URL")]
        base_url: Option<String>,
    },
    /// Download a local model, so that it works offline. An interrupted download resumes
    Download {
        /// Such as local:starter or local:OWNER/REPO[:FILE]
        spec: String,
    },
    /// Delete a downloaded model
    #[command(alias = "remove")]
    Delete { spec: String },
}

/// What a command has to say, for programs and for people.
struct Said {
    json: Value,
    lines: Vec<String>,
    problems: Vec<Problem>,
}

impl Said {
    fn new(json: Value, lines: impl IntoIterator<Item = String>) -> Self {
        Self { json, lines: lines.into_iter().collect(), problems: Vec::new() }
    }
}

pub async fn carry_out(
    service: &Service,
    action: Option<ModelsAction>,
    as_json: bool,
) -> Result<(), Failure> {
    let said = match action.unwrap_or(ModelsAction::List { source: None, base_url: None }) {
        ModelsAction::List { source: None, .. } => {
            let mut said = list_local(&service.models.local.list(&Machine::this()));
            said.lines.push(format!(
                "\n`passlight models list PROVIDER` asks a server. Providers: {}.",
                provider_ids()
            ));
            said
        }
        ModelsAction::List { source: Some(spec), .. } if spec.starts_with("local:") => {
            let choice = local_choice(&spec).map_err(Failure::WrongCall)?;
            list_local(&service.models.local.find(&choice, &Machine::this()).await?)
        }
        ModelsAction::List { source: Some(provider), base_url } => {
            let provider = provider.trim_end_matches(':');
            let address = server(service, provider, base_url.as_deref())?;
            let names = service.models.list_models(&address).await?;
            let specs: Vec<String> =
                names.iter().map(|name| format!("{provider}:{name}")).collect();
            let models: Vec<Value> = specs.iter().map(|spec| json!({"spec": spec})).collect();
            Said::new(json!({"models": models}), specs)
        }
        ModelsAction::Test { spec, base_url } => test(service, &spec, base_url.as_deref()).await?,
        ModelsAction::Find => find(service).await,
        ModelsAction::Use { spec, base_url } => {
            make_default(service, &spec, base_url.as_deref()).await?
        }
        ModelsAction::Download { spec } => download(service, &spec).await?,
        ModelsAction::Delete { spec } => {
            let choice = local_choice(&spec).map_err(Failure::WrongCall)?;
            let freed = service.models.local.delete(&choice).await?;
            let line = match freed {
                0 => format!("Nothing of {spec} is on this computer."),
                _ => format!("{spec} is deleted, which frees {}.", words::size(freed)),
            };
            Said::new(json!({"freed_bytes": freed}), [line])
        }
    };
    if as_json {
        terminal::say_json(&said.json);
    } else {
        said.lines.iter().for_each(|line| terminal::say(line));
    }
    fail_if_any(said.problems)
}

pub fn provider_ids() -> String {
    PRESETS.iter().map(|preset| preset.id).collect::<Vec<_>>().join(", ")
}

fn server(service: &Service, provider: &str, base_url: Option<&str>) -> Result<Address, Failure> {
    let unknown = || {
        Err(Problem::new(
            format!("There is no provider called \"{provider}\"."),
            format!("Choose from {}.", provider_ids()),
        ))
    };
    let address = Address::of_provider(provider, base_url)
        .unwrap_or_else(unknown)
        .map_err(Failure::WrongCall)?;
    if base_url.is_some() {
        service.models.keys.share_environment_with(&address, provider);
    }
    Ok(address)
}

fn list_local(models: &[LocalModel]) -> Said {
    let describe = |model: &LocalModel| {
        let state = match (model.ready, model.download_bytes.map(words::size).unwrap_or_default()) {
            (true, _) => "ready".into(),
            (false, size) if model.disk_bytes > 0 => {
                format!("{} of {size} downloaded", words::size(model.disk_bytes))
            }
            (false, size) => format!("{size} to download"),
        };
        let advice = match (model.fits, model.recommended) {
            (false, _) => "  (too large for this computer)",
            (_, true) => "  (recommended)",
            _ => "",
        };
        let memory = words::size(model.memory_bytes);
        let licence = model.licence.as_deref().unwrap_or("licence unknown");
        format!(
            "{}{advice}\n  {}: {state}, about {memory} of memory, {licence}.\n  {}",
            model.spec, model.title, model.summary
        )
    };
    Said::new(json!({"models": models}), models.iter().map(describe))
}

async fn test(service: &Service, spec: &str, base_url: Option<&str>) -> Result<Said, Failure> {
    let (provider, model) =
        spec.split_once(':').map_or((spec, None), |(provider, model)| (provider, Some(model)));
    let checks = service.models.test_connection(&server(service, provider, base_url)?, model).await;
    let lines = checks.iter().map(|check| {
        let finding = if check.problem.is_some() { "Failed." } else { &check.finding };
        format!("{:<7}{finding}", check.label)
    });
    let problems = checks.iter().filter_map(|check| check.problem.clone()).collect();
    Ok(Said { json: json!({"checks": checks}), lines: lines.collect(), problems })
}

async fn find(service: &Service) -> Said {
    let servers = service.models.find_servers().await;
    let mut lines = Vec::new();
    for found in &servers {
        match &found.problem {
            Some(problem) => lines.push(format!("{}: not found. {problem}", found.provider)),
            None => lines.push(format!("{}: running at {}", found.provider, found.base_url)),
        }
        lines.extend(found.models.iter().map(|name| format!("  {}:{name}", found.provider)));
    }
    Said::new(json!({"servers": servers}), lines)
}

async fn make_default(
    service: &Service,
    spec: &str,
    base_url: Option<&str>,
) -> Result<Said, Failure> {
    let choice = choose(service, spec, base_url).map_err(Failure::WrongCall)?;
    let model = ModelAddress { spec: choice.spec(), base_url: choice.base_url() };
    if let Choice::Local(file @ LocalChoice::File(_)) = &choice {
        service.models.local.find(file, &Machine::this()).await?;
    }
    let mut settings = service.home.settings()?;
    (settings.model, settings.base_url) = (model.spec.clone(), model.base_url.clone());
    let is_listed_anyway =
        matches!(choice, Choice::Local(LocalChoice::Catalogue(_) | LocalChoice::Hub { .. }));
    if !is_listed_anyway && !settings.shortlist.contains(&model) {
        settings.shortlist.push(model.clone());
    }
    service.home.save_settings(&settings)?;
    Ok(Said::new(json!(model), [format!("{} is now the default.", model.spec)]))
}

async fn download(service: &Service, spec: &str) -> Result<Said, Failure> {
    let choice = local_choice(spec).map_err(Failure::WrongCall)?;
    if matches!(choice, LocalChoice::File(_)) {
        let cause = "That is a file on this computer, so there is nothing to download.";
        return Err(wrong_call(cause, "Give it to --model as it is."));
    }
    let progress = Mutex::new(ProgressLine::default());
    let fetched =
        service.models.local.fetch(&choice, &|preparation| lock(&progress).show(preparation)).await;
    lock(&progress).clear();
    Ok(Said::new(json!({"path": fetched?.to_string_lossy()}), [format!("{spec} is ready.")]))
}

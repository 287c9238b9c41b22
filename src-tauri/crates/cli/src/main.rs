//! The `passlight` command: the same service as the window, for terminals and scripts.

#![recursion_limit = "256"]

// First, so that the others have its `say!` and `warn!`.
#[macro_use]
mod printing;

mod args;
mod commands;
mod failure;
mod running;
mod watching;

use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser};
use passlight_service::{Service, http};
use passlight_trace::OrProblem;
use tokio::runtime::{Builder, Runtime};

use self::args::{Cli, Command};
use self::commands::{
    diff, export, fork, hearing, import, judge, keys, lessons, list, marks, mcp, models, pack,
    prices, readiness, run, saved, scenarios, trials, workshop,
};
use self::failure::Failure;
use self::printing::terminal;

fn main() -> ExitCode {
    passlight_service::become_worker_if_asked();
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        // It quotes the wrong argument, which may be the name of a stranger's file.
        Err(error) if error.use_stderr() => {
            terminal::warn(error.to_string().trim_end());
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let (status, problems) =
        match runtime_for(&command).and_then(|runtime| runtime.block_on(carry_out(command))) {
            Ok(()) => (0, Vec::new()),
            Err(Failure::Failed(problems)) => (1, problems),
            Err(Failure::WrongCall(problem)) => (2, vec![problem]),
        };
    for problem in problems {
        warn!("error: {problem}");
    }
    ExitCode::from(status)
}

/// Only a server has work for several threads. To wake a second one takes a fifth of a pass's time.
fn runtime_for(command: &Command) -> Result<Runtime, Failure> {
    let mut builder = Builder::new_multi_thread();
    if !matches!(command, Command::Serve { .. }) {
        builder.worker_threads(1);
    }
    Ok(builder
        .enable_all()
        .build()
        .or_problem("Passlight cannot start", "Close some other programs.")?)
}

async fn carry_out(command: Command) -> Result<(), Failure> {
    let service = Service::for_user()?;
    let result = match command {
        Command::Run(args) => run::run(&service, *args).await,
        Command::FollowUp(args) => run::follow_up(&service, *args).await,
        Command::Fork(args) => fork::fork(&service, *args).await,
        Command::Resume(args) => fork::resume(&service, *args).await,
        Command::Diff { run, other, json } => diff::print(&service, &run, other.as_deref(), json),
        Command::Example { scenario, json } => saved::example(&service, &scenario, json),
        Command::List(args) => list::list(&service, *args),
        Command::Show(args) => saved::show(&service, &args),
        Command::Mark(args) => marks::mark(&service, args),
        Command::Judge(args) => judge::judge(&service, args).await,
        Command::Delete { runs } => marks::delete(&service, &runs),
        Command::Import { paths, json } => import::import(&service, paths, json).await,
        Command::Export(args) => export::export(&service, *args).await,
        Command::Serve { port, otlp_port } => serve(&service, port, otlp_port).await,
        Command::Trials { action, json } => trials::carry_out(&service, action, json).await,
        Command::IsAgent { run, json } => hearing::print(&service, &run, json),
        Command::Lessons { action, json } => lessons::carry_out(&service, action, json).await,
        Command::Ready { scenario, json } => readiness::check(&service, &scenario, json).await,
        Command::Pack { action, json } => pack::carry_out(&service, action, json).await,
        Command::Scenarios { action } => scenarios::carry_out(&service, action),
        Command::New { folder, from } => workshop::new(&service, &folder, from.as_deref()),
        Command::Check { scenario, json } => workshop::check(&service, &scenario, json).await,
        Command::Try(args) => workshop::try_tool(&service, *args).await,
        Command::Cases { scenario, file, replace } => {
            workshop::import_cases(&service, &scenario, &file, replace)
        }
        Command::Script { scenario, output } => workshop::script(&service, &scenario, output),
        Command::Mcp { action, json } => mcp::carry_out(&service, action, json).await,
        Command::Models { action, json } => models::carry_out(&service, action, json).await,
        Command::Keys { action } => keys::carry_out(&service, action).await,
        Command::Prices { action } => prices::carry_out(&service, action),
        Command::Completions { shell } => print_completions(shell),
    };
    service.shut_down().await;
    result
}

fn print_completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // It would panic if it wrote to a closed pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "passlight", &mut script);
    terminal::say(String::from_utf8_lossy(&script).trim());
    Ok(())
}

async fn serve(service: &Arc<Service>, port: u16, otlp_port: Option<u16>) -> Result<(), Failure> {
    let server = http::Server::bind(port).await?;
    let receiver = match otlp_port {
        Some(port) => service.receiver.start(port).await?.url,
        None => None,
    };
    terminal::say(&server.url());
    terminal::warn("Open that address in a browser. Press Ctrl-C to stop.");
    if let Some(url) = receiver {
        say!("{url}/v1/traces");
        warn!("That one receives traces. Set OTEL_EXPORTER_OTLP_ENDPOINT={url} for your agent.");
    }
    tokio::select! {
        stopped = server.serve(service.clone()) => Ok(stopped?),
        _ = tokio::signal::ctrl_c() => Ok(()),
    }
}

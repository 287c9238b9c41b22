//! `passlight mcp`.

use std::path::PathBuf;

use clap::Subcommand;
use passlight_service::api::McpServer;
use passlight_service::{Service, Settings};
use passlight_trace::{Comparison, Problem, text};
use serde_json::json;

use super::workshop::read_input;
use crate::failure::Failure;
use crate::printing::{columns, terminal, wire};
use crate::running::questions::ask_at_terminal;

#[derive(Subcommand)]
pub enum McpAction {
    /// Take the servers from the usual mcpServers JSON. None is started
    Add {
        /// - reads stdin
        file: PathBuf,
    },
    /// Start a server to list its tools, which scenarios can then use. The first time, it shows the command and asks
    Start {
        name: String,
        /// Agree to the command that `passlight mcp` shows, without being asked
        #[arg(long)]
        agree: bool,
        /// Also print what went to the server and back
        #[arg(long)]
        wire: bool,
        /// How long it may stay silent
        #[arg(long, value_name = "SECONDS", default_value_t = Settings::default().timeout_seconds)]
        timeout: f64,
    },
    /// Let these tools of a server run without approval, and no others
    Trust { name: String, tools: Vec<String> },
    /// Remove a server, with its secrets
    Remove { name: String },
}

pub async fn carry_out(
    service: &Service,
    action: Option<McpAction>,
    as_json: bool,
) -> Result<(), Failure> {
    let mcp = &service.scenarios.mcp;
    let shown = match action {
        None => mcp.all()?,
        Some(McpAction::Add { file }) => {
            let (json, folder) = (read_input(&file)?, std::env::current_dir().unwrap_or_default());
            let added = mcp.add(&text::decode(&json, None).text, &folder).await?;
            added.notes.iter().for_each(|note| warn!("warning: {note}"));
            added.names.iter().map(|name| mcp.named(name)).collect::<Result<_, _>>()?
        }
        Some(McpAction::Start { name, agree, wire, timeout }) => {
            get_agreement(service, &mcp.named(&name).map_err(Failure::WrongCall)?, agree)?;
            let settings = Settings { timeout_seconds: timeout, ..Settings::default() };
            let listing = mcp.list_tools(&name, &settings).await?;
            if wire && !as_json {
                wire::print_exchange(&listing.exchange);
            }
            listing.problem.map_or(Ok(vec![listing.server]), Err)?
        }
        Some(McpAction::Trust { name, tools }) => {
            mcp.trust_tools(&name, tools).map_err(Failure::WrongCall)?;
            vec![mcp.named(&name)?]
        }
        Some(McpAction::Remove { name }) => {
            return Ok(mcp.remove(&name).await?);
        }
    };
    if as_json {
        terminal::say_json(&json!({"servers": shown}));
    } else if shown.is_empty() {
        terminal::say("There is no MCP server yet. `passlight mcp add FILE` adds one.");
    } else {
        shown.iter().for_each(print);
    }
    Ok(())
}

fn get_agreement(service: &Service, server: &McpServer, is_given: bool) -> Result<(), Problem> {
    if server.is_agreed {
        return Ok(());
    }
    let risk = if server.is_program {
        "This program will run with all your rights, outside the sandbox:"
    } else {
        "A model's arguments will be sent to this address:"
    };
    warn!("{risk}\n{}", textwrap::indent(&server.launch, "  "));
    let says_yes = |line: String| ["y", "yes"].contains(&line.trim().to_lowercase().as_str());
    if is_given || ask_at_terminal("Type y to agree.").is_some_and(says_yes) {
        service.scenarios.mcp.agree_to(&server.name, &server.launch)
    } else {
        Err(Problem::new(
            format!("{} was not started.", server.name),
            "Without a terminal, --agree agrees to it.",
        ))
    }
}

fn print(server: &McpServer) {
    say!("{}\n{}", server.name, textwrap::indent(&server.launch, "  "));
    let Some(tools) = server.tools.as_ref().filter(|_| server.is_agreed) else {
        return say!("  Not started yet. `passlight mcp start {}` lists its tools.", server.name);
    };
    let row = |tool: &passlight_trace::ToolSpec| {
        let approval =
            if server.trusted_tools.contains(&tool.name) { "trusted" } else { "asks first" };
        let about = Comparison::title_from(&tool.description);
        vec![format!("    {}", tool.name), approval.into(), about]
    };
    terminal::say(&columns::aligned(tools.iter().map(row).collect()));
}

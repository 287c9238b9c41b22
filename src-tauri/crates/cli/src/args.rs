//! The commands and their flags.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::commands::export::ExportArgs;
use crate::commands::fork::{ForkArgs, ResumeArgs};
use crate::commands::judge::JudgeArgs;
use crate::commands::keys::KeysAction;
use crate::commands::lessons::LessonsAction;
use crate::commands::list::ListArgs;
use crate::commands::marks::MarkArgs;
use crate::commands::mcp::McpAction;
use crate::commands::models::ModelsAction;
use crate::commands::pack::PackAction;
use crate::commands::prices::PricesAction;
use crate::commands::run::{FollowUpArgs, RunArgs};
use crate::commands::saved::ShowArgs;
use crate::commands::scenarios::ScenariosAction;
use crate::commands::trials::TrialsAction;
use crate::commands::workshop::TryArgs;

/// Shows what an LLM agent really is, by running one prompt through designs of rising autonomy.
#[derive(Parser)]
#[command(name = "passlight", version, arg_required_else_help = true)]
#[command(
    after_help = "PASSLIGHT_HOME moves the data folder. `passlight keys` shows where each key comes from."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a prompt through the bots, side by side
    Run(Box<RunArgs>),
    /// Send a follow-up to every lane of a saved comparison
    FollowUp(Box<FollowUpArgs>),
    /// Replay a run up to one step, change one thing there, and go on live
    Fork(Box<ForkArgs>),
    /// Replay a run that was interrupted, cancelled or stopped, and go on from its end
    Resume(Box<ResumeArgs>),
    /// Line up two runs step by step, and mark where they first part
    Diff {
        /// A run's id, or a unique beginning of it
        run: String,
        /// Without it, the first run must be a fork, and is held against its parent
        other: Option<String>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Show a scenario's bundled example, which needs no model
    Example {
        scenario: String,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// List or search saved runs, newest first
    List(Box<ListArgs>),
    /// Show a saved run, step by step
    Show(ShowArgs),
    /// Star a run's comparison, tag it, or write a note on a step
    Mark(MarkArgs),
    /// Judge a saved run later or again, or decide its verdict yourself
    Judge(JudgeArgs),
    /// Delete runs with all their turns, and free their space
    Delete {
        /// Each an id, or a unique beginning of it
        #[arg(required = true, value_name = "RUN")]
        runs: Vec<String>,
    },
    /// Open other tools' traces, or Passlight files
    Import {
        /// The format is told by the content. - reads stdin
        #[arg(required = true, value_name = "FILE|FOLDER")]
        paths: Vec<PathBuf>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Write runs to a file, or send them to an OpenTelemetry collector
    Export(Box<ExportArgs>),
    /// Serve the app to a browser on this computer
    Serve {
        /// 0 takes any free port
        #[arg(long, value_name = "N", default_value_t = 0)]
        port: u16,
        /// Also receive traces there, over OTLP/HTTP. Exporters expect 4318, and 0 takes any free port
        #[arg(long, value_name = "N")]
        otlp_port: Option<u16>,
    },
    /// List, show, resume or delete sets of trials. `run --trials` starts one
    Trials {
        #[command(subcommand)]
        action: Option<TrialsAction>,
        /// Print one JSON object
        #[arg(long, global = true)]
        json: bool,
    },
    /// Hold a run against five definitions of an agent
    IsAgent {
        /// Its id, or a unique beginning of it
        run: String,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// List, check, copy or record lessons
    Lessons {
        #[command(subcommand)]
        action: Option<LessonsAction>,
        /// Print the list as one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Before a talk: try the chosen model and the running order, and name what needs the network
    Ready {
        #[arg(default_value = "bill")]
        scenario: String,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Write or load a class pack, so that a class need not download the model
    Pack {
        #[command(subcommand)]
        action: PackAction,
        /// Print one JSON object
        #[arg(long, global = true)]
        json: bool,
    },
    /// List the scenarios, with their bots and cases
    Scenarios {
        #[command(subcommand)]
        action: Option<ScenariosAction>,
    },
    /// Write a small scenario of your own, to edit
    New {
        folder: PathBuf,
        /// Copy this scenario, or the one that this run was made with
        #[arg(long, value_name = "SCENARIO|RUN")]
        from: Option<String>,
    },
    /// Look for faults in a scenario, and print its tools' schemas
    Check {
        #[arg(value_name = "FOLDER", default_value = ".")]
        scenario: String,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Call one tool of a scenario, and print what a model would read
    Try(Box<TryArgs>),
    /// Add the rows of a spreadsheet to a scenario's cases
    Cases {
        #[arg(value_name = "FOLDER")]
        scenario: String,
        /// A CSV file. - reads stdin
        file: PathBuf,
        /// Take out the cases that it has
        #[arg(long)]
        replace: bool,
    },
    /// Write a scenario's agent as a Python script. `export` does that for a run
    Script {
        #[arg(value_name = "SCENARIO|FOLDER")]
        scenario: String,
        /// [default: stdout]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// List, add, start or remove MCP servers
    Mcp {
        #[command(subcommand)]
        action: Option<McpAction>,
        /// Print one JSON object
        #[arg(long, global = true)]
        json: bool,
    },
    /// List, test, download, choose or delete models
    Models {
        #[command(subcommand)]
        action: Option<ModelsAction>,
        /// Print one JSON object
        #[arg(long, global = true)]
        json: bool,
    },
    /// Show where each key comes from, or save or remove one
    Keys {
        #[command(subcommand)]
        action: Option<KeysAction>,
    },
    /// Show or edit the price table
    Prices {
        #[command(subcommand)]
        action: Option<PricesAction>,
    },
    /// Print a script that completes these commands and flags in a shell
    Completions { shell: clap_complete::Shell },
}

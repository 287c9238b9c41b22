//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use passlight_trace::Memory;
use serde_json::Value;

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
use crate::commands::scenarios::ScenariosAction;
use crate::commands::trials::{TrialArgs, TrialsAction};
use crate::commands::workshop::TryArgs;
use crate::running::lanes::{LaneArgs, memory};
use crate::running::pauses::Break;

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

#[derive(Args)]
pub struct ShowArgs {
    /// The run's id, or a unique beginning of it
    pub run: String,
    /// Only this step, with all that the model was sent
    #[arg(long, value_name = "PATH")]
    pub step: Option<String>,
    /// A model call's exact request, reply and token probabilities, or an MCP call's messages
    #[arg(long, requires = "step")]
    pub wire: bool,
    /// Only a shell command that sends the same request. It reads the key from a variable
    #[arg(long, requires = "step", conflicts_with_all = ["wire", "json"])]
    pub curl: bool,
    /// What else an imported trace says of the run, or of the step
    #[arg(long, conflicts_with_all = ["wire", "curl"])]
    pub raw: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct RunArgs {
    /// bill, trip, weather, mood, fix-bug, tidy-files, launch-server, or one of your own
    #[arg(value_name = "SCENARIO|FOLDER")]
    pub scenario: String,
    #[command(flatten)]
    pub lanes: LaneArgs,
    /// A case of the scenario [default: its first]
    #[arg(long, value_name = "ID", conflicts_with = "prompt")]
    pub case: Option<String>,
    /// Your own prompt. It gets a verdict only with --facts
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub prompt: Option<String>,
    /// The typed values behind --prompt, such as '{"amount": 80, "tip_percent": 15, "people": 4}'.
    /// The program bot needs nothing else
    #[arg(long, value_name = "JSON", conflicts_with = "case", value_parser = json)]
    pub facts: Option<Value>,
    /// Such as local:starter, local:PATH, ollama:NAME, openai:NAME, anthropic:NAME or gemini:NAME. With `you`, you type the replies [default: the one chosen in the app, or local:starter]
    #[arg(long, value_name = "SPEC")]
    pub model: Option<String>,
    /// The model's server, if it is not the provider's usual one
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// From 0 to 2 [default: 0 for a local model, otherwise the server's]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    pub temperature: Option<f64>,
    /// Makes sampling repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// A follow-up for every lane, once they have all ended. Repeat it for further turns
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub then: Vec<String>,
    /// A run makes no more model calls once it has used this many tokens
    #[arg(long, value_name = "TOKENS")]
    pub token_budget: Option<u64>,
    /// The most model calls of one run, up to 10000 [default: 10]
    #[arg(long, value_name = "N")]
    pub max_passes: Option<u32>,
    #[command(flatten)]
    pub memory: MemoryArgs,
    #[command(flatten)]
    pub turn: TurnArgs,
    #[command(flatten)]
    pub trials: TrialArgs,
}

#[derive(Args)]
pub struct FollowUpArgs {
    /// The id of any run of the comparison, or a unique beginning of it
    pub run: String,
    #[arg(allow_hyphen_values = true)]
    pub text: String,
    /// The typed values behind it, which give it a verdict
    #[arg(long, value_name = "JSON", value_parser = json)]
    pub facts: Option<Value>,
    #[command(flatten)]
    pub memory: MemoryArgs,
    #[command(flatten)]
    pub turn: TurnArgs,
}

#[derive(Args)]
pub struct MemoryArgs {
    /// How much of the conversation goes with a follow-up: off, full or trimmed [default: full, or as it was]
    #[arg(long, value_name = "MODE", value_parser = memory)]
    pub memory: Option<Memory>,
    /// The most tokens of earlier turns that trimmed memory keeps [default: what fits the model]
    #[arg(long, value_name = "TOKENS")]
    pub memory_tokens: Option<u64>,
}

/// What a first prompt, a follow-up and a fork have in common.
#[derive(Args)]
pub struct TurnArgs {
    /// Pause, and read what to do from stdin: at each step, before the model, on an error, or before a tool, as in model,error,tool:split_bill
    #[arg(long = "break", value_name = "step|model|error|tool:NAME", value_delimiter = ',')]
    pub breaks: Vec<Break>,
    /// Ask a server for token probabilities. A local model always gives them
    #[arg(long)]
    pub probabilities: bool,
    /// Your answer if an agent asks a question. Repeat it for further questions
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub answer: Vec<String>,
    /// Allow every call that needs approval. Without this and without a terminal, they are denied
    #[arg(long)]
    pub yes: bool,
    /// Let live tools, such as those of weather and trip, reach the internet. There is then no verdict
    #[arg(long)]
    pub live: bool,
    /// What to search with: wikipedia, tavily, or the URL of a SearXNG server [default: wikipedia]
    #[arg(long, value_name = "ENGINE", requires = "live")]
    pub search: Option<String>,
    /// An e-mail or web address for Wikipedia and the weather service, which ask for one
    #[arg(long, value_name = "ADDRESS", requires = "live")]
    pub contact: Option<String>,
    /// How often to send a request again after a passing fault [default: 2]
    #[arg(long, value_name = "N")]
    pub retries: Option<u32>,
    /// How long a model's or an MCP server may stay silent [default: 120]
    #[arg(long, value_name = "SECONDS")]
    pub timeout: Option<f64>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

pub fn json(text: &str) -> Result<Value, serde_json::Error> {
    serde_json::from_str(text)
}

//! The flags of every command that runs a turn.

use clap::Args;
use serde_json::Value;

use super::pauses::Break;

/// What a first prompt, a follow-up and a fork have in common.
#[derive(Args)]
pub struct TurnArgs {
    /// Pause, and read what to do from stdin: at the first step, before the model, on an error, or before a tool, as in model,error,tool:split_bill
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

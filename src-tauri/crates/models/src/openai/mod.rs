//! OpenAI's Chat Completions protocol, which most model servers speak.

mod reply;
mod request;

use async_trait::async_trait;
use passlight_trace::{Problem, Reply, Result, Source, ToolProtocol};
use reqwest::Url;

use self::reply::ReplyBuilder;
use crate::http::env_var;
use crate::{Activity, Model, Profile, Progress, Report, Request, Server};

pub struct OpenAi {
    name: String,
    server: Server,
}

impl OpenAi {
    pub fn new(name: &str, server: Server) -> Self {
        Self { name: name.into(), server }
    }

    pub fn key_from_env() -> Option<String> {
        env_var("OPENAI_API_KEY")
    }
}

#[async_trait]
impl Model for OpenAi {
    fn profile(&self) -> Profile {
        Profile {
            name: format!("openai:{}", self.name),
            source: Source::Live,
            tool_protocol: ToolProtocol::Native,
            needs_examples: false,
        }
    }

    fn encode(&self, request: &Request) -> Result<Vec<String>> {
        request::encode(&self.name, request)
            .map_err(|error| Problem::without_remedy(format!("The request is not JSON: {error}.")))
    }

    async fn send(&self, _: &Request, encoded: &[String], report: Report<'_>) -> Result<Reply> {
        report(Progress::Activity(Activity::Waiting));
        let mut reply = ReplyBuilder::default();
        let take = |chunk| reply.add(&chunk, report);
        let said_done =
            self.server.post("chat/completions", encoded.concat(), report, take).await?;
        reply.finish(said_done)
    }
}

/// The address that was typed, or else the one that OpenAI's own clients would use.
pub fn base_url(typed: Option<&str>) -> Result<Url> {
    let typed = typed.map(str::trim).filter(|typed| !typed.is_empty()).map(str::to_owned);
    let text = typed.or_else(|| env_var("OPENAI_BASE_URL"));
    let text = text.as_deref().unwrap_or("https://api.openai.com/v1");
    let url = Url::parse(text.trim_end_matches('/').trim_end_matches("/chat/completions"));
    match url {
        Ok(url) if url.password().is_some() || !url.username().is_empty() => Err(Problem::new(
            "The base URL holds a user name or password, which would be saved with the run.",
            "Take it out, and put the key in OPENAI_API_KEY.",
        )),
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        _ => Err(Problem::new(
            format!("\"{text}\" is not a base URL."),
            "Write it in full, as in http://localhost:11434/v1.",
        )),
    }
}

//! A local model that is ready to call.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use async_trait::async_trait;
use passlight_trace::{OrProblem, Piece, Problem, Received, Reply, Result, Source};
use tokio::sync::Mutex;

use super::chat::ChatTemplate;
use super::size::Size;
use super::worker::{Job, ModelWorker, News};
use super::{files, machine};
use crate::reply::{Ending, Gathering};
use crate::{Activity, Failure, Feature, Model, Profile, Progress, Report, Request};

/// What Qwen3's model card asks for when it thinks.
const REASONING_TEMPERATURE: f64 = 0.6;

pub struct Loaded {
    name: String,
    path: PathBuf,
    modified: Option<SystemTime>,
    size: Size,
    context_tokens: u32,
    template: ChatTemplate,
    worker: Mutex<ModelWorker>,
    turn: Arc<Mutex<()>>,
}

impl Loaded {
    pub async fn load(
        name: String,
        path: PathBuf,
        size: Size,
        prefixes: Option<&Path>,
        turn: Arc<Mutex<()>>,
    ) -> Result<Self> {
        machine::check_free_memory(&name, size.memory_to_run(files::gguf_size(&path)?))?;
        let (worker, dialect) =
            ModelWorker::start(&path, size.context_tokens(), prefixes).await.or_problem(
                format!("The model in {} cannot be loaded", path.display()),
                "The file may be damaged, too large, or of a kind that is too new. \
                 Delete it and download it again, or choose another model.",
            )?;
        let context_tokens = size.context_tokens().min(dialect.trained_tokens);
        let mut template = ChatTemplate::new(dialect)?;
        template.reasons_unasked = size.reasons_unasked();
        let (modified, worker) = (modified(&path), Mutex::new(worker));
        Ok(Self { name, modified, path, size, context_tokens, template, worker, turn })
    }

    /// Whether it is still good for this model and file.
    pub fn is(&self, name: &str, path: &Path) -> bool {
        let is_alive = self.worker.try_lock().map_or(true, |mut worker| worker.process.is_alive());
        self.name == name && self.path == path && self.modified == modified(path) && is_alive
    }

    pub fn has_file(&self) -> bool {
        self.path.exists()
    }

    pub async fn stop(&self) {
        self.worker.lock().await.process.stop().await;
    }
}

#[async_trait]
impl Model for Loaded {
    fn profile(&self) -> Profile {
        let reply_room = u64::from(self.context_tokens / 2).min(self.size.longest_reply() as u64);
        Profile {
            name: self.name.clone(),
            source: Source::Live,
            lacks: Vec::from_iter(
                (!self.template.takes_system_prompt).then_some(Feature::SystemPrompt),
            ),
            needs_examples: self.size.needs_examples(),
            input_room: Some(u64::from(self.context_tokens) - reply_room),
        }
    }

    async fn may_take_tools(&self) -> bool {
        self.template.tool_format.is_some()
    }

    fn context_tokens(&self, _: &Request) -> Option<u64> {
        Some(self.context_tokens.into())
    }

    fn encode(&self, request: &Request) -> Result<Vec<Piece>> {
        if !request.tools.is_empty() && self.template.tool_format.is_none() {
            return Err(Problem::new(
                format!("{} has no native tool calls that Passlight can read.", self.name),
                "Set the tool protocol to prompt, or leave it automatic.",
            ));
        }
        Ok(self.template.render(request)?.into_iter().map(Piece::from).collect())
    }

    async fn send(
        &self,
        request: &Request,
        encoded: &[Piece],
        report: Report<'_>,
    ) -> Result<Reply, Failure> {
        report(Progress::Activity(Activity::Queued));
        let _turn = self.turn.lock().await;
        let tool_format = self.template.tool_format.filter(|_| !request.tools.is_empty());
        let channels = self.template.channels().filter(|_| request.schema.is_none());
        let free_end = encoded.last().filter(|_| request.schema.is_none());
        let reasons = free_end.is_some_and(|end| self.template.reasons_after(end));
        let usual_temperature = if reasons { REASONING_TEMPERATURE } else { 0.0 };
        if reasons && request.temperature.is_none() {
            report(Progress::Note(format!(
                "This model reasons first, which can loop at temperature 0, so it runs at {usual_temperature}."
            )));
        }
        let prompt: Vec<String> = encoded.iter().map(Piece::to_string).collect();
        let job = Job {
            briefing_pieces: self.template.briefing_pieces(request, &prompt),
            prompt,
            schema: request.schema.cloned(),
            temperature: request.temperature.unwrap_or(usual_temperature) as f32,
            // Without a temperature of the user's, the same prompt gives the same reply.
            seed: request.seed.or(request.temperature.is_none().then_some(0)),
            longest_reply: self.size.longest_reply(),
            shows_control_tokens: tool_format.is_some() || channels.is_some(),
        };

        let mut reply = Gathering::new(report);
        if free_end.is_some_and(|end| end.trim_end().ends_with("<think>")) {
            reply.begin_inside_think_tags();
        }
        let mut received = Received::default();
        let hear = |news| match news {
            News::Activity(activity) => report(Progress::Activity(activity)),
            News::Prompt(tokens) => received.prompt_tokens = tokens,
            News::Text(more, tokens) => {
                reply.say(&more);
                received.reply_tokens.extend(tokens);
            }
            News::Done { usage, cut_off, timing } => {
                received.timing = Some(timing);
                (reply.usage, reply.ending) =
                    (usage, Some(if cut_off { Ending::CutOff } else { Ending::Done }));
            }
            News::Failed(_) => {}
        };
        let ran = self.worker.lock().await.run(job, hear).await;
        report(Progress::Received(received));
        if let Err(problem) = ran {
            return Err(reply.fail(problem));
        }
        let mut reply = reply.finish()?;
        channels.inspect(|channels| channels.parse_in_place(&mut reply));
        if let Some(format) = tool_format.filter(|_| !reply.cut_off) {
            format.parse_in_place(&mut reply, request.tools);
        }
        Ok(reply)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

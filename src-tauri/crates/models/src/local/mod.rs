//! Models that run inside this process, on llama.cpp.

mod background;
mod catalogue;
mod convert;
mod cpu;
mod ggml;
mod grammar;
mod hub;
mod install;
mod memory;
mod picker;
mod template;
mod worker;

use std::path::Path;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use async_trait::async_trait;
use passlight_trace::{Problem, Reply, Result, Source, ToolProtocol};
use tokio::sync::{mpsc::unbounded_channel, oneshot};
use tokio_util::sync::CancellationToken;

pub use self::catalogue::{CATALOGUE, Entry};
pub use self::cpu::slow_build_warning;
pub use self::hub::{Hub, HubFile, Repository};
pub use self::install::install;
use self::template::ChatTemplate;
use self::worker::Job;
use crate::{Activity, Model, Profile, Progress, Report, Request};

type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub struct Local {
    entry: &'static Entry,
    template: ChatTemplate,
    worker: WorkerThread,
}

impl Local {
    pub async fn load(entry: &'static Entry, folder: &Path) -> Result<Self> {
        let path = entry.path(folder);
        let (jobs, queue) = mpsc::channel();
        let (loaded, template) = oneshot::channel();
        let stop = CancellationToken::new();
        let thread = thread::spawn({
            let (path, stop) = (path.clone(), stop.clone());
            move || worker::serve(&path, stop, loaded, queue)
        });
        let worker = WorkerThread { jobs: Some(jobs), stop, thread: Some(thread) };
        let template =
            template.await.unwrap_or_else(|error| Err(error.into())).map_err(|error| {
                Problem::new(
                    format!("The model in {} cannot be loaded: {error}.", path.display()),
                    "Free some memory. If the file is damaged, delete it and it is fetched again.",
                )
            })?;
        Ok(Self { entry, template, worker })
    }

    pub fn is(&self, entry: &Entry) -> bool {
        self.entry.name == entry.name
    }
}

#[async_trait]
impl Model for Local {
    fn profile(&self) -> Profile {
        Profile {
            name: self.entry.spec(),
            source: Source::Live,
            // The catalogue's chat templates have no place for tools.
            tool_protocol: ToolProtocol::Prompt,
            needs_examples: true,
        }
    }

    fn encode(&self, request: &Request) -> Result<Vec<String>> {
        self.template.render(request.messages)
    }

    async fn send(
        &self,
        request: &Request,
        encoded: &[String],
        report: Report<'_>,
    ) -> Result<Reply> {
        let (progress, mut news) = unbounded_channel();
        let (reply, answered) = oneshot::channel();
        report(Progress::Activity(Activity::Queued));
        self.worker.give(Job {
            prompt: encoded.to_vec(),
            schema: request.schema.cloned(),
            temperature: request.temperature.unwrap_or(0.0) as f32,
            seed: request.seed,
            progress,
            reply,
        });
        while let Some(progress) = news.recv().await {
            report(progress);
        }
        answered.await.unwrap_or_else(|error| Err(error.into())).map_err(|error| {
            let unexplained = |error| {
                Problem::new(
                    format!("The local model failed: {error}."),
                    "Restart Passlight and try again.",
                )
            };
            error.downcast().map_or_else(unexplained, |problem| *problem)
        })
    }
}

struct WorkerThread {
    jobs: Option<mpsc::Sender<Job>>,
    /// Stops it while it is still loading.
    stop: CancellationToken,
    thread: Option<JoinHandle<()>>,
}

impl WorkerThread {
    /// If the thread is gone, the job is dropped, and whoever waits for its reply hears that.
    fn give(&self, job: Job) {
        self.jobs.as_ref().map(|jobs| jobs.send(job).ok());
    }
}

impl Drop for WorkerThread {
    /// llama.cpp must have stopped before the process starts to exit.
    fn drop(&mut self) {
        self.stop.cancel();
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn disk_problem(path: &Path, error: &std::io::Error) -> Problem {
    Problem::new(
        format!("{} cannot be written: {error}.", path.display()),
        "Check that the folder is writable and that the disk has room.",
    )
}

//! llama.cpp runs in a process of its own, the worker. A damaged file can make it abort, and a
//! large one can get it killed; either way the app goes on. This is the app's side.

mod child;
mod generator;
mod grammar;
mod memory;
mod messages;
mod picker;

use std::path::{Path, PathBuf};
use std::process::Stdio;

use passlight_trace::{Problem, Result};
use serde::de::DeserializeOwned;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Split};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;

pub use self::child::become_worker_if_asked;
use self::messages::Order;
pub use self::messages::{Dialect, Job, News};

const WORKER_FLAG: &str = "--local-model-worker";

pub struct Worker {
    process: Child,
    orders: UnboundedSender<Order>,
    orders_given: u64,
    lines: Split<BufReader<ChildStdout>>,
    first_error: Option<JoinHandle<Option<String>>>,
}

impl Worker {
    /// Returns once the model is loaded, or else why it cannot be. Dropping the future cancels.
    pub async fn start(model: &Path, context_tokens: u32) -> Result<(Self, Dialect), String> {
        let mut command = Command::new(this_program().map_err(|error| error.to_string())?);
        command.arg(WORKER_FLAG).arg(model).arg(context_tokens.to_string());
        command.env("GGML_NO_BACKTRACE", "1").kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Ctrl-C is for the app, which then cancels in good order.
        #[cfg(unix)]
        command.process_group(0);
        let mut process =
            command.spawn().map_err(|error| format!("its process does not start ({error})"))?;
        let (Some(input), Some(output), Some(errors)) =
            (process.stdin.take(), process.stdout.take(), process.stderr.take())
        else {
            return Err("its process has no pipes".into());
        };

        let (orders, to_write) = unbounded_channel();
        tokio::spawn(write_orders(to_write, input));
        let first_error = Some(tokio::spawn(first_line(errors)));
        let lines = BufReader::new(output).split(b'\n');
        let mut worker = Self { process, orders, orders_given: 0, lines, first_error };
        let dialect = worker.receive().await?;
        Ok((worker, dialect))
    }

    /// Dropping the future cancels the job.
    pub async fn run(&mut self, job: Job, mut hear: impl FnMut(News)) -> Result<()> {
        let number = self.orders_given + 1;
        self.orders_given += 2;
        self.orders.send(Order { number, job: Some(job) }).ok();
        let _cancel = CancelOnDrop { orders: self.orders.clone(), number: number + 1 };
        loop {
            let stopped = |reason| {
                Problem::new(
                    format!("The local model stopped: {reason}."),
                    "Try again, or choose a smaller model.",
                )
            };
            match self.receive::<(u64, News)>().await.map_err(stopped)? {
                // The last words of a cancelled job.
                (about, _) if about != number => {}
                (_, News::Failed(problem)) => return Err(problem),
                (_, news @ News::Done { .. }) => break hear(news),
                (_, news) => hear(news),
            }
        }
        Ok(())
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(None))
    }

    pub async fn stop(&mut self) {
        self.process.kill().await.ok();
    }

    /// The next message, or why there will be none.
    async fn receive<T: DeserializeOwned>(&mut self) -> Result<T, String> {
        while let Ok(Some(line)) = self.lines.next_segment().await {
            // A graphics driver may print lines of its own.
            if let Ok(message) = serde_json::from_slice(&line) {
                return Ok(message);
            }
        }
        let status = self.process.wait().await.map_err(|error| error.to_string())?;
        let last_words = match self.first_error.take() {
            Some(reading) => reading.await.ok().flatten(),
            None => None,
        };
        Err(last_words
            .unwrap_or_else(|| format!("its process ended ({status}), perhaps for lack of memory")))
    }
}

struct CancelOnDrop {
    orders: UnboundedSender<Order>,
    number: u64,
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.orders.send(Order { number: self.number, job: None }).ok();
    }
}

fn this_program() -> std::io::Result<PathBuf> {
    // This name holds even after the file has been replaced by a newer version.
    let own = Path::new("/proc/self/exe");
    if own.exists() { Ok(own.into()) } else { std::env::current_exe() }
}

async fn write_orders(
    mut orders: UnboundedReceiver<Order>,
    mut input: ChildStdin,
) -> std::io::Result<()> {
    while let Some(order) = orders.recv().await {
        input.write_all(format!("{}\n", serde_json::to_string(&order)?).as_bytes()).await?;
    }
    Ok(())
}

/// llama.cpp's first complaint is its most exact. The rest is read too, or the pipe would fill.
async fn first_line(errors: ChildStderr) -> Option<String> {
    let (mut errors, mut line) = (BufReader::new(errors), Vec::new());
    errors.read_until(b'\n', &mut line).await.ok()?;
    tokio::io::copy(&mut errors, &mut tokio::io::sink()).await.ok();
    let line = String::from_utf8_lossy(&line);
    // It starts with the name of a function or a source file.
    let words = line.split_once(": ").map_or(&*line, |(_, words)| words).trim();
    (!words.is_empty()).then(|| words.chars().take(300).collect())
}

//! A worker is this same program started again, for work that can take its process down.
//! The two sides speak JSON, a line at a time. This is the app's side.

mod bounded;
pub mod child;

use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Split};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;

pub use self::bounded::{Bounded, Unfinished};

const FLAG: &str = "--worker";

/// Dropping it kills the process.
pub struct Worker {
    pub orders: Orders,
    process: Child,
    lines: Split<BufReader<ChildStdout>>,
    first_error: Option<JoinHandle<Option<String>>>,
}

/// The way to a worker. Sending never waits, so it can be done while dropping something.
#[derive(Clone)]
pub struct Orders(UnboundedSender<String>);

/// How a worker's process ended.
pub struct Death {
    pub status: Option<ExitStatus>,
    /// The first line that it wrote to stderr.
    pub last_words: Option<String>,
}

impl Worker {
    /// `prepare` may add arguments and change the environment.
    pub fn start(role: &str, prepare: impl FnOnce(&mut Command)) -> std::io::Result<Self> {
        let mut command = command(role)?;
        command.kill_on_drop(true);
        prepare(&mut command);
        let mut process = command.spawn()?;
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            return Err(std::io::ErrorKind::BrokenPipe.into());
        };

        let (orders, to_write) = unbounded_channel();
        tokio::spawn(write_lines(to_write, input));
        let first_error = Some(tokio::spawn(first_line(errors)));
        let lines = BufReader::new(output).split(b'\n');
        Ok(Self { orders: Orders(orders), process, lines, first_error })
    }

    /// The next message, or why there will be none. Dropping the future loses nothing.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T, Death> {
        while let Ok(Some(line)) = self.lines.next_segment().await {
            // A library, such as a graphics driver, may print lines of its own.
            if let Ok(message) = serde_json::from_slice(&line) {
                return Ok(message);
            }
        }
        let status = self.process.wait().await.ok();
        let last_words = match self.first_error.take() {
            Some(reading) => reading.await.ok().flatten(),
            None => None,
        };
        Err(Death { status, last_words })
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(None))
    }

    pub async fn stop(&mut self) {
        self.process.kill().await.ok();
    }
}

impl Orders {
    /// If the worker is gone, `receive` says so.
    pub fn send(&self, order: &impl Serialize) {
        serde_json::to_string(order).map(|json| self.0.send(json + "\n")).ok();
    }
}

/// Starts a worker, with pipes to its stdin, stdout and stderr.
pub fn command(role: &str) -> std::io::Result<Command> {
    let mut command = Command::new(this_program()?);
    command.args([FLAG, role]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Ctrl-C is for the app, which then cancels in good order.
    #[cfg(unix)]
    command.process_group(0);
    Ok(command)
}

fn this_program() -> std::io::Result<PathBuf> {
    // This name holds even after the file has been replaced by a newer version.
    let own = Path::new("/proc/self/exe");
    if own.exists() { Ok(own.into()) } else { std::env::current_exe() }
}

pub async fn write_lines(
    mut lines: UnboundedReceiver<String>,
    mut input: ChildStdin,
) -> std::io::Result<()> {
    while let Some(line) = lines.recv().await {
        input.write_all(line.as_bytes()).await?;
    }
    Ok(())
}

/// The first complaint is the most exact. The rest is read too, or the pipe would fill.
async fn first_line(errors: ChildStderr) -> Option<String> {
    let mut errors = BufReader::new(errors).split(b'\n');
    let mut first = None;
    while let Ok(Some(line)) = errors.next_segment().await {
        let line: String = String::from_utf8_lossy(&line).trim().chars().take(400).collect();
        first = first.or((!line.is_empty()).then_some(line));
    }
    first
}

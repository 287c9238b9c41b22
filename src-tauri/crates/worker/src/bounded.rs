//! Runs a plain function in a worker that has a limit on memory and time. The caller waits for it.
//!
//! It is for strangers' templates: a few lines of Jinja can ask for more memory than there is.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::child;

const MEMORY_BYTES: usize = 128 << 20;
const DEADLINE: Duration = Duration::from_secs(10);

/// Why there is no result, in words that can follow a colon.
#[derive(Debug, thiserror::Error)]
pub enum Unfinished {
    #[error("{0}")]
    PastALimit(String),
    #[error("{0}")]
    Failed(String),
}

impl From<Unfinished> for String {
    fn from(why: Unfinished) -> Self {
        why.to_string()
    }
}

pub struct Bounded<In, Out> {
    role: &'static str,
    work: fn(In) -> Result<Out, String>,
    /// A program that never asks to be a worker, as a unit test does not, can only work in place.
    has_workers: AtomicBool,
    /// Kept for the next call.
    running: Mutex<Option<Running>>,
}

struct Running {
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl<In: Serialize + DeserializeOwned + Send + 'static, Out: Serialize + DeserializeOwned>
    Bounded<In, Out>
{
    pub const fn new(role: &'static str, work: fn(In) -> Result<Out, String>) -> Self {
        Self { role, work, has_workers: AtomicBool::new(false), running: Mutex::new(None) }
    }

    /// In a worker of this role, it never returns.
    pub fn become_worker_if_asked(&self, limit_memory: fn(usize) -> bool) {
        self.has_workers.store(true, Relaxed);
        if child::arguments_as(self.role).is_none() {
            return;
        }
        if limit_memory(MEMORY_BYTES) {
            child::orders(|_| {})
                .iter()
                .try_for_each(|input| child::send(&(self.work)(input)))
                .ok();
        }
        std::process::exit(1);
    }

    pub fn call(&self, input: In) -> Result<Out, Unfinished> {
        if !self.has_workers.load(Relaxed) {
            return (self.work)(input).map_err(Unfinished::Failed);
        }
        let mut kept = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let cannot_start =
            |error| Unfinished::Failed(format!("its process does not start: {error}"));
        let garbled = |error: serde_json::Error| Unfinished::Failed(error.to_string());
        let alive = kept.take_if(|it| matches!(it.process.try_wait(), Ok(None)));
        let mut running =
            alive.map_or_else(|| Running::start(self.role), Ok).map_err(cannot_start)?;
        let order = serde_json::to_string(&input).map_err(garbled)? + "\n";
        // If it has died, that shows in the next line.
        running.input.write_all(order.as_bytes()).ok();
        let answer = running.lines.recv_timeout(DEADLINE).map_err(|error| {
            Unfinished::PastALimit(match error {
                RecvTimeoutError::Timeout => {
                    format!("it runs for more than {} s", DEADLINE.as_secs())
                }
                RecvTimeoutError::Disconnected => {
                    format!("it needs more than {} MB of memory", MEMORY_BYTES >> 20)
                }
            })
        })?;
        *kept = Some(running);
        serde_json::from_str::<Result<_, _>>(&answer).map_err(garbled)?.map_err(Unfinished::Failed)
    }
}

impl Running {
    fn start(role: &str) -> std::io::Result<Self> {
        let mut process =
            crate::command(role)?.into_std().env_clear().stderr(Stdio::null()).spawn()?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (input, output) = pipes.ok_or(std::io::ErrorKind::BrokenPipe)?;
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Ok(Self { process, input, lines })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

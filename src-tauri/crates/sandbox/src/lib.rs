//! Runs Python that a model or a stranger wrote, in the Monty interpreter, in a worker process.
//!
//! The code can reach nothing but the functions that it is given. It pauses at each call
//! of one, and the host decides what comes back.

mod allocator;
mod convert;
mod function;
mod interpreter;
mod job;
mod output;

use std::time::Duration;

use passlight_worker::{Death, Worker};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tokio::time::{Instant, timeout};

pub use self::allocator::limit_memory;
pub use self::interpreter::become_worker_if_asked;
pub use self::job::{Evaluation, Failure, Job};

const ROLE: &str = "python";
/// The interpreter stops a cell after this long, which leaves its output and a traceback.
const CELL_TIME: Duration = Duration::from_secs(3);
/// If it has not, the process is killed.
const DEADLINE: Duration = Duration::from_secs(4);
const MEMORY_BYTES: usize = 96 << 20;

/// Variables last from cell to cell.
pub struct Sandbox {
    functions: Vec<String>,
    /// Started for the first cell, and again after a cell has hit a limit.
    worker: Option<Worker>,
    /// Time that the host spends on a call is not the cell's.
    time_left: Duration,
}

/// Why a cell has stopped running.
#[derive(Debug, Serialize, Deserialize)]
pub enum Pause {
    /// It waits for `resume`.
    Call {
        function: String,
        by_position: Vec<Value>,
        by_name: Map<String, Value>,
    },
    Ended(Cell),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Cell {
    /// What it printed, then the value of its last line if that has one.
    pub output: String,
    pub error: Option<String>,
    /// Of time or memory.
    pub hit_a_limit: bool,
}

#[derive(Serialize, Deserialize)]
enum Order {
    Run { code: String, functions: Vec<String> },
    Resume(Result<Value, String>),
    Evaluate(Job),
}

impl Sandbox {
    pub fn with_functions(functions: Vec<String>) -> Self {
        Self { functions, worker: None, time_left: DEADLINE }
    }

    /// Fails only if no process can be started. Whatever the code does ends in a `Pause`.
    pub async fn run(&mut self, code: &str) -> std::io::Result<Pause> {
        if self.worker.is_none() {
            self.worker = Some(start_worker()?);
        }
        self.time_left = DEADLINE;
        Ok(self.order(Order::Run { code: code.into(), functions: self.functions.clone() }).await)
    }

    /// Answers a call. An error is raised in the code as a `ValueError`.
    pub async fn resume(&mut self, result: Result<Value, String>) -> Pause {
        self.order(Order::Resume(result)).await
    }

    async fn order(&mut self, order: Order) -> Pause {
        let Some(worker) = &mut self.worker else { return Pause::Ended(Cell::default()) };
        let started = Instant::now();
        worker.orders.send(&order);
        let answer = timeout(self.time_left, worker.receive()).await;
        self.time_left = self.time_left.saturating_sub(started.elapsed());
        let (output, error) = match answer {
            Ok(Ok(Pause::Ended(Cell { output, error: Some(error), hit_a_limit: true }))) => {
                (output, error)
            }
            Ok(Ok(pause)) => return pause,
            Ok(Err(death)) => (String::new(), cause_of(&death)),
            Err(_) => (String::new(), out_of_time()),
        };
        // After a limit, the interpreter's state cannot be trusted.
        self.worker = None;
        let error = format!("{error}\nThe sandbox was stopped, and its variables are gone.");
        Pause::Ended(Cell { output, error: Some(error), hit_a_limit: true })
    }
}

fn start_worker() -> std::io::Result<Worker> {
    Worker::start(ROLE, |command| _ = command.env_clear())
}

fn out_of_time() -> String {
    format!("TimeoutError: the code ran for more than {} s", CELL_TIME.as_secs())
}

fn cause_of(death: &Death) -> String {
    let said = |sign| death.last_words.as_ref().is_some_and(|words| words.contains(sign));
    if said("exceeds the memory limit") {
        format!("MemoryError: the code needs more than {} MB", MEMORY_BYTES >> 20)
    } else if said("overflowed its stack") {
        "RecursionError: the code or its data is nested too deeply".into()
    } else {
        "SystemError: the interpreter crashed".into()
    }
}

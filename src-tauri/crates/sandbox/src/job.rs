//! One call of a function, in an interpreter that lasts no longer than the call.

use std::collections::BTreeMap;
use std::sync::Mutex;

use passlight_worker::Worker;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::time::timeout;

use crate::{DEADLINE, Order, cause_of, out_of_time, start_worker};

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// It runs first, and defines what `expression` calls.
    pub module: String,
    pub expression: String,
    /// All that the code can read, by path.
    pub files: BTreeMap<String, String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Evaluation {
    pub value: Result<Value, Failure>,
    pub printed: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Failure {
    pub message: String,
    /// In the module.
    pub line: Option<u32>,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}", self.message)?;
        self.line.map_or(Ok(()), |line| write!(out, " (tools.py, line {line})"))
    }
}

/// Starting a process takes far longer than most calls, so the last one is kept for the next.
static SPARE: Mutex<Option<Worker>> = Mutex::new(None);

impl Job {
    pub async fn evaluate(self) -> Evaluation {
        self.send().await.unwrap_or_else(|message| Evaluation {
            value: Err(Failure { message, line: None }),
            printed: String::new(),
        })
    }

    async fn send(self) -> Result<Evaluation, String> {
        let spare = SPARE.lock().ok().and_then(|mut spare| spare.take_if(Worker::is_alive));
        let mut worker = spare
            .map_or_else(start_worker, Ok)
            .map_err(|error| format!("The sandbox's process does not start: {error}"))?;
        worker.orders.send(&Order::Evaluate(self));
        let answer = timeout(DEADLINE, worker.receive()).await.map_err(|_| out_of_time())?;
        let evaluation: Evaluation = answer.map_err(|death| cause_of(&death))?;
        // After an error it may have hit a limit, and cannot be trusted.
        if let (Ok(_), Ok(mut spare)) = (&evaluation.value, SPARE.lock()) {
            *spare = Some(worker);
        }
        Ok(evaluation)
    }
}

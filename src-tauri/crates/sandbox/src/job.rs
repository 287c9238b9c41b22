//! One call of a function, in a sandbox that lasts no longer than the call.

use std::collections::BTreeMap;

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

impl Job {
    pub async fn evaluate(self) -> Evaluation {
        let evaluated = async {
            let mut worker = start_worker()
                .map_err(|error| format!("The sandbox's process does not start: {error}"))?;
            worker.orders.send(&Order::Evaluate(self));
            let answer = timeout(DEADLINE, worker.receive()).await.map_err(|_| out_of_time())?;
            answer.map_err(|death| cause_of(&death))
        };
        evaluated.await.unwrap_or_else(|message| Evaluation {
            value: Err(Failure { message, line: None }),
            printed: String::new(),
        })
    }
}

//! llama.cpp runs in a worker process. A damaged file can make it abort, and a large one can
//! get it killed; either way the app goes on. This is the app's side.

mod backends;
mod child;
mod generator;
mod grammar;
mod memory;
mod messages;
mod odds;
mod picker;
mod prefixes;

use std::path::Path;

use passlight_trace::{OrProblem, Result};
use passlight_worker::{Death, Orders, Worker};

pub use self::child::become_worker_if_asked;
use self::messages::Order;
pub use self::messages::{Dialect, Job, News};
pub use self::prefixes::forget_all as forget_prefixes;

const ROLE: &str = "model";

pub struct ModelWorker {
    pub process: Worker,
    orders_given: u64,
}

impl ModelWorker {
    /// Returns once the model is loaded, or else why it cannot be. Dropping the future cancels.
    pub async fn start(
        model: &Path,
        context_tokens: u32,
        prefixes: Option<&Path>,
    ) -> Result<(Self, Dialect), String> {
        let started = Worker::start(ROLE, |command| {
            command.arg(model).arg(context_tokens.to_string()).args(prefixes);
            command.env("GGML_NO_BACKTRACE", "1");
            // Threads that spin while they wait are much slower beside one busy program.
            if std::env::var_os("OMP_WAIT_POLICY").is_none() {
                command.env("OMP_WAIT_POLICY", "passive");
            }
        });
        let mut process =
            started.map_err(|error| format!("its process does not start ({error})"))?;
        let dialect = process.receive().await.map_err(cause_of)?;
        Ok((Self { process, orders_given: 0 }, dialect))
    }

    /// Dropping the future cancels the job.
    pub async fn run(&mut self, job: Job, mut hear: impl FnMut(News)) -> Result<()> {
        let number = self.orders_given + 1;
        self.orders_given += 2;
        self.process.orders.send(&Order { number, job: Some(job) });
        let _cancel = CancelOnDrop { orders: self.process.orders.clone(), number: number + 1 };
        loop {
            let heard = self.process.receive::<(u64, News)>().await.map_err(cause_of);
            match heard
                .or_problem("The local model stopped", "Try again, or choose a smaller model.")?
            {
                // The last words of a cancelled job.
                (about, _) if about != number => {}
                (_, News::Failed(problem)) => return Err(problem),
                (_, news @ News::Done { .. }) => break hear(news),
                (_, news) => hear(news),
            }
        }
        Ok(())
    }
}

struct CancelOnDrop {
    orders: Orders,
    number: u64,
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.orders.send(&Order { number: self.number, job: None });
    }
}

fn cause_of(death: Death) -> String {
    match (death.last_words, death.status) {
        // llama.cpp starts a line with the name of a function or a source file.
        (Some(line), _) => line.split_once(": ").map_or(&*line, |(_, words)| words).into(),
        (None, Some(status)) => format!("its process ended ({status}), perhaps for lack of memory"),
        (None, None) => "its process is gone".into(),
    }
}

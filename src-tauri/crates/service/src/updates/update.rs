//! What a host hears without asking.

use passlight_exchange::Progress;
use passlight_models::{Activity, Preparation};
use passlight_trace::{Problem, Run, Step, StepPath};
use serde::Serialize;
use ts_rs::TS;

/// News about work in progress. Each update replaces the last one about the same thing.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Update {
    /// The model is being downloaded, converted or loaded; `None` once that is over.
    Preparing {
        comparison: String,
        model: String,
        preparation: Option<Preparation>,
    },
    /// A download that was asked for by itself has made progress or ended.
    Download {
        download: Download,
    },
    /// A step began, got a note or ended.
    Step {
        run: String,
        step: Box<Step>,
    },
    /// What an unfinished model call is doing, and all that it has written so far.
    Draft {
        run: String,
        path: StepPath,
        activity: Activity,
        text: String,
        reasoning: String,
    },
    /// A run's totals or outcome changed.
    Run {
        run: Box<Run>,
    },
    Importing {
        import: ImportProgress,
    },
    Receiver {
        status: ReceiverStatus,
    },
    /// The receiver has saved a run or added to it. Its steps may have moved, so it should be opened again.
    Received {
        comparison: String,
        run: String,
    },
    /// A trial has ended, or the whole set has. Its runs send no updates of their own, and a
    /// `Preparing` names the set in place of a comparison.
    Trials {
        set: String,
        /// What has stopped the set.
        trouble: Option<Problem>,
    },
    /// Bytes of a class pack's model.
    Packing {
        done: u64,
        total: u64,
    },
    /// The listener fell behind and lost updates, so it should open the comparison again.
    Missed,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Download {
    pub spec: String,
    pub state: DownloadState,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "state", rename_all = "kebab-case")]
pub enum DownloadState {
    Going {
        preparation: Preparation,
    },
    Done,
    /// What had arrived is kept, and the next try resumes.
    Cancelled,
    Failed {
        problem: Problem,
    },
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ImportProgress {
    /// What the import was started with.
    pub id: String,
    pub name: String,
    /// From 1.
    pub file: u32,
    pub files: u32,
    /// The file's, if it is known.
    pub size: Option<u64>,
    pub progress: Progress,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct ReceiverStatus {
    /// Such as `http://127.0.0.1:4318`. `None` while it is off.
    pub url: Option<String>,
    /// Since it was started.
    pub spans: u64,
    /// Why the latest request was refused, if it was.
    pub refusal: Option<Problem>,
}

//! What a model reports while someone waits for it.

use serde::Serialize;
use ts_rs::TS;

/// One piece of news from a model call.
#[derive(Debug, Clone, PartialEq)]
pub enum Progress {
    Activity(Activity),
    /// More of the reply.
    Text(String),
    /// More of the reasoning.
    Reasoning(String),
    /// Something to keep in the log, such as a retry.
    Note(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(tag = "doing", rename_all = "kebab-case")]
pub enum Activity {
    /// Another lane has the local model.
    Queued,
    /// The request is out, and nothing has come back yet.
    Waiting,
    /// The local model has evaluated `done` of the prompt's `total` tokens.
    Reading {
        done: u32,
        total: u32,
    },
    Writing,
}

/// How far a local model is on its way to being ready.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(tag = "doing", rename_all = "kebab-case")]
pub enum Preparation {
    /// Another Passlight process is fetching the same model.
    Waiting,
    /// In bytes.
    Downloading {
        done: u64,
        total: u64,
    },
    /// A file is being held against its known hash. In bytes of the download.
    Checking {
        done: u64,
        total: u64,
    },
    /// In bytes of the download.
    Converting {
        done: u64,
        total: u64,
    },
    Loading,
}

/// Where getting a model ready reports its progress.
pub type ReportPreparation<'a> = &'a (dyn Fn(Preparation) + Sync);

/// A model of the catalogue, as the model picker shows it.
#[derive(Debug, Clone, Serialize, TS)]
pub struct LocalModel {
    /// Such as `local:starter`.
    pub spec: String,
    pub title: String,
    pub summary: String,
    pub licence: String,
    pub download_bytes: u64,
    /// Whether it is on this computer already.
    pub ready: bool,
}

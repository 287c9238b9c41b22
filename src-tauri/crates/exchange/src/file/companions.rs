//! Claude Code keeps each sub-agent's log in a file of its own, beside the session's.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::Value;
use walkdir::WalkDir;

/// Looks into each folder only once.
#[derive(Default)]
pub struct Companions {
    /// Older versions put them right beside the sessions, so these go by the session that each names.
    beside: HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>,
}

impl Companions {
    /// The logs of the sub-agents of the session in `log`.
    pub fn of(&mut self, log: &Path) -> Vec<PathBuf> {
        let name = log.file_name().unwrap_or_default().to_string_lossy();
        let (Some((session, _)), Some(folder)) = (name.split_once(".jsonl"), log.parent()) else {
            return Vec::new();
        };
        let beside = self.beside.entry(folder.into()).or_insert_with(|| {
            let agents = agents_in(&folder.join("."), 1).into_iter();
            let files = agents.map(|file| folder.join(file.file_name().unwrap_or_default()));
            files.into_group_map_by(|file| session_of(file).unwrap_or_default())
        });
        let mut files = agents_in(&folder.join(session).join("subagents"), usize::MAX);
        files.extend(beside.get(session).into_iter().flatten().cloned());
        files
    }
}

/// What Claude Code says of a sub-agent beside its log, such as the call that started it.
pub fn facts_beside(log: &Path) -> Value {
    let text = std::fs::read(log.with_extension("meta.json")).unwrap_or_default();
    serde_json::from_slice(&text).unwrap_or_default()
}

/// Whether it is one of the things besides logs that Claude Code keeps in a project's folder.
pub fn is_bookkeeping(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_in = |folder: &str| path.parent().is_some_and(|parent| parent.ends_with(folder));
    name.starts_with("agent-") && name.ends_with(".meta.json")
        || name == "sessions-index.json"
        || name == "journal.jsonl" && path.iter().any(|part| part == "subagents")
        || is_in("tool-results")
        || (is_in("memory") || is_in("session-memory")) && name.ends_with(".md")
}

fn agents_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_an_agents = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        name.starts_with("agent-") && name.ends_with(".jsonl") && entry.file_type().is_file()
    };
    let entries = WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter().flatten();
    entries.filter(is_an_agents).map(walkdir::DirEntry::into_path).collect()
}

fn session_of(log: &Path) -> Option<String> {
    let first = BufReader::new(File::open(log).ok()?.take(16 << 20)).lines().next()?.ok()?;
    Some(serde_json::from_str::<Value>(&first).ok()?["sessionId"].as_str()?.into())
}

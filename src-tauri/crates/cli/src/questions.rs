//! Answers the questions that a run asks: from `--answer`, or else at the terminal.

use std::collections::HashMap;
use std::io::{IsTerminal, stdin};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use passlight_service::Service;
use passlight_trace::StepPath;

use crate::terminal;

pub struct Question {
    pub run: String,
    pub path: StepPath,
    /// With the name of the lane that asks.
    pub words: String,
}

/// One question at a time, on a thread of its own, so that the other lanes go on meanwhile.
pub fn start_answering(service: Arc<Service>, prepared: Vec<String>) -> Sender<Question> {
    let (questions, asked) = channel::<Question>();
    std::thread::spawn(move || {
        let mut used: HashMap<String, usize> = HashMap::new();
        for Question { run, path, words } in asked {
            let count = used.entry(run.clone()).or_default();
            let answer = prepared.get(*count).cloned().or_else(|| ask_at_terminal(&words));
            *count += 1;
            // It fails only if the run has been cancelled meanwhile.
            service.reply(run, path, answer.filter(|text| !text.trim().is_empty())).ok();
        }
    });
    questions
}

fn ask_at_terminal(words: &str) -> Option<String> {
    stdin().is_terminal().then_some(())?;
    terminal::warn(&format!("\n{words}\nType your answer, or only Enter to end that run."));
    stdin().lines().next()?.ok()
}

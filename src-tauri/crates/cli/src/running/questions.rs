//! Answers a run's questions and approvals: from `--answer` and `--yes`, or else at the terminal.

use std::collections::HashMap;
use std::io::{IsTerminal, stdin};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use passlight_service::Service;
use passlight_trace::{Action, Decision, Source, Step};

use super::flags::TurnArgs;
use super::pauses::Paused;
use crate::printing::{steps, terminal};

pub struct Answerer(Sender<Waiting>);

struct Waiting {
    lane: String,
    run: String,
    step: Step,
}

impl Answerer {
    /// One at a time, on a thread of its own, so that the other lanes go on meanwhile.
    pub fn start(service: Arc<Service>, args: &TurnArgs) -> Self {
        let (sender, all_waiting) = channel::<Waiting>();
        let (prepared, allows_all) = (args.answer.clone(), args.yes);
        std::thread::spawn(move || {
            let mut used: HashMap<String, usize> = HashMap::new();
            for Waiting { lane, run, step } in all_waiting {
                // Answering fails only if the run has been cancelled meanwhile, or an edit does not fit.
                match &step.action {
                    Action::Ask { question } => {
                        let count = used.entry(lane.clone()).or_default();
                        let words = format!(
                            "{lane} asks: {question}\nType your answer, or only Enter to end that run."
                        );
                        let answer =
                            prepared.get(*count).cloned().or_else(|| ask_at_terminal(&words));
                        *count += 1;
                        service
                            .runner
                            .reply(run, step.path, answer.filter(|text| !text.trim().is_empty()))
                            .ok();
                    }
                    Action::Approve { tool, arguments } => loop {
                        let words =
                            format!("{lane} wants to call {}", steps::call(tool, arguments));
                        let decision =
                            if allows_all { Decision::Allow } else { decide_at_terminal(&words) };
                        let is_edit = matches!(decision, Decision::Edit { .. });
                        match service.runner.decide(run.clone(), step.path.clone(), decision) {
                            Err(problem) if is_edit => terminal::warn(&problem.to_string()),
                            _ => break,
                        }
                    },
                    _ => Paused { service: &service, lane: &lane, run: &run, step: &step }.attend(),
                }
            }
        });
        Self(sender)
    }

    /// Takes any step that has begun, and acts on those that wait for the user.
    pub fn hear_of(&self, lane: String, run: String, step: Step) {
        let is_question = matches!(step.action, Action::Ask { .. } | Action::Approve { .. });
        if step.paused.is_some() || (is_question && step.source == Source::Human) {
            self.0.send(Waiting { lane, run, step }).ok();
        }
    }
}

fn decide_at_terminal(words: &str) -> Decision {
    let words = format!(
        "{words}\nType y to allow it, n to deny it (a reason may follow), or other arguments as a JSON object."
    );
    loop {
        let Some(line) = ask_at_terminal(&words) else {
            terminal::warn(
                "warning: A call that needs approval was denied, because there is no terminal. --yes allows it.",
            );
            return Decision::Deny { reason: Some("Nobody was there to approve it.".into()) };
        };
        match decision_in(&line) {
            Some(decision) => return decision,
            None => terminal::warn("That is not y, n or valid JSON."),
        }
    }
}

fn decision_in(line: &str) -> Option<Decision> {
    let line = line.trim();
    let (word, rest) = line.split_once([' ', ',']).unwrap_or((line, ""));
    let reason = Some(rest.trim().to_owned()).filter(|rest| !rest.is_empty());
    match word.to_lowercase().as_str() {
        // "Yes, but only…" is no yes.
        "y" | "yes" if reason.is_none() => Some(Decision::Allow),
        "n" | "no" | "" => Some(Decision::Deny { reason }),
        _ => serde_json::from_str(line).ok().map(|arguments| Decision::Edit { arguments }),
    }
}

pub fn ask_at_terminal(words: &str) -> Option<String> {
    stdin().is_terminal().then_some(())?;
    warn!("\n{words}");
    stdin().lines().next()?.ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_typed_line_is_a_decision_or_is_asked_for_again() {
        let deny = |reason: Option<&str>| Some(Decision::Deny { reason: reason.map(Into::into) });
        let edit = Some(Decision::Edit { arguments: json!({"path": "a b"}) });
        assert_eq!(decision_in(" Y "), Some(Decision::Allow));
        assert_eq!(decision_in(""), deny(None));
        assert_eq!(decision_in("No, I need it"), deny(Some("I need it")));
        assert_eq!(decision_in(r#"{"path": "a b"}"#), edit);
        assert_eq!(["yes but not that one", "{"].map(decision_in), [None, None]);
    }
}

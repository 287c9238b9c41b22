//! The host's help for the model. Each aid that acts is a step, and each can be switched off.

use passlight_trace::{Aid, Author, Message, ToolCall, lock};

use super::attempt::Attempt;
use super::{Context, Stop};
use crate::keeper::Doubt;
use crate::tools::{ToolResult, result_text};

const REPEAT: &str =
    "This call has had the same result before. Try another, or tell the user what is in the way.";

/// What the aids remember during a run.
#[derive(Default)]
pub struct Aids {
    on: Vec<Aid>,
    calls: Vec<(String, serde_json::Value, String)>,
    has_refused: bool,
    has_objected: bool,
}

impl Aids {
    pub fn of(on: Vec<Aid>) -> Self {
        Self { on, ..Self::default() }
    }
}

/// The state as it is put before a prompt.
pub fn reminder(state_in_words: &str) -> String {
    format!("[{state_in_words}]\n")
}

impl Context<'_> {
    /// Many models refuse two messages in a row in the user's role, so it joins the prompt.
    pub(super) fn show_state_before(&self, prompt: &mut Message) -> Result<(), Stop> {
        if let Some(words) = self.state_in_words().filter(|_| self.has(Aid::State)) {
            self.say(Aid::State.title(), &words)?;
            prompt.text.insert_str(0, &reminder(&words));
        }
        Ok(())
    }

    pub(super) fn check_source(&self, attempt: &mut Attempt) -> Result<(), Stop> {
        // A call that does not fit its schema gets that error, and the user's own is not doubted.
        if !self.has(Aid::Sources)
            || attempt.decided_by == Author::You
            || self.toolbox.check(&attempt.call).is_err()
        {
            return Ok(());
        }
        let mut settled = Vec::new();
        while attempt.refusal.is_none()
            && let Some(doubt) =
                self.gate.doubts(&attempt.call).into_iter().find(|it| !settled.contains(it))
        {
            settled.push(doubt.clone());
            match doubt {
                Doubt::Query(_) if lock(&self.gate.aids).has_refused => {}
                Doubt::Refuse(why) | Doubt::Query(why) => {
                    lock(&self.gate.aids).has_refused = true;
                    attempt.refusal = self.aid(Aid::Sources, Some(why))?;
                }
                Doubt::Correct { argument, value, .. }
                    if attempt.call.arguments[argument] == value => {}
                Doubt::Correct { argument, value, why } => {
                    let words = format!("{why} The host has set {argument} to {value}.");
                    self.say(Aid::Sources.title(), &words)?;
                    // A small model that reads the wrong value again takes it for the right one.
                    attempt.remarks += &format!(" (The host has corrected \"{argument}\".)");
                    attempt.call.arguments[argument] = value;
                }
            }
        }
        Ok(())
    }

    pub(super) fn point_out_repeat(
        &self,
        call: &ToolCall,
        result: &ToolResult,
    ) -> Result<Option<String>, Stop> {
        if !self.has(Aid::Repeats) {
            return Ok(None);
        }
        let made = (call.name.clone(), call.arguments.clone(), result_text(result));
        let is_a_repeat = lock(&self.gate.aids).calls.contains(&made);
        lock(&self.gate.aids).calls.push(made);
        self.aid(Aid::Repeats, is_a_repeat.then(|| REPEAT.into()))
    }

    /// What the host says to an answer that claims more than the tools have done. It objects only once.
    #[track_caller]
    pub fn objection_to(&self, answer: &str) -> Result<Option<Message>, Stop> {
        self.mark_line();
        if !self.has(Aid::Claims) || lock(&self.gate.aids).has_objected {
            return Ok(None);
        }
        let words = self.gate.dispute(answer).map(|dispute| {
            format!("{dispute} If the request is not carried out yet, do that now. If it is, correct the reply.")
        });
        lock(&self.gate.aids).has_objected = words.is_some();
        Ok(self.aid(Aid::Claims, words)?.map(Message::from_host))
    }

    pub(super) fn has(&self, aid: Aid) -> bool {
        lock(&self.gate.aids).on.contains(&aid)
    }

    fn aid(&self, aid: Aid, words: Option<String>) -> Result<Option<String>, Stop> {
        words.map(|words| Ok(self.say(aid.title(), &words)?.text)).transpose()
    }
}

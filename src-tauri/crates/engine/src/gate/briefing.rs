//! What the host tells the model before the prompt.

use passlight_trace::{Message, Setup};

use super::example::Example;
use crate::tools::{references, stopping};

#[derive(Clone, Default)]
pub struct Briefing {
    /// Such as `bill/agent` or `bill/workflow/extract`.
    pub id: String,
    /// The part of the system prompt that the user may rewrite.
    pub system: String,
    /// What the host needs the model to know, whatever the user writes.
    pub(crate) appendix: String,
    /// Whether the host puts the workspace's files before the message, for a model that cannot ask for them.
    pub(crate) show_files: bool,
    pub(crate) examples: Vec<Example>,
}

impl Briefing {
    pub(crate) fn followed_by(&self, appendix: String) -> Self {
        Self { appendix, ..self.clone() }
    }

    pub(crate) fn system_message(&self, setup: &Setup) -> Message {
        let written = setup.system_prompts.get(&self.id).unwrap_or(&self.system).trim();
        let of_references = setup.switches.references.then_some(references::INSTRUCTIONS);
        let mut text = format!("{written}{}", self.appendix);
        for more in stopping::instructions(setup.switches.rule()).into_iter().chain(of_references) {
            text += &format!(" {more}");
        }
        Message::system(text.trim_start())
    }
}

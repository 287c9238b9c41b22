//! What the host tells the model before the prompt.

use passlight_trace::{Message, Setup, Switches};

use super::Scenario;
use super::example::Example;
use super::usual_examples::{CountLetters, usual_examples};
use crate::tools::{Tool, Toolbox};
use crate::{references, stop_rule};

#[derive(Clone, Default)]
pub struct Briefing {
    /// Such as `bill/agent` or `bill/workflow/extract`.
    pub id: String,
    /// The part of the system prompt that the user may rewrite.
    pub system: String,
    /// What the host needs the model to know, whatever the user writes.
    pub(super) appendix: String,
    /// Whether the host puts the workspace's files before the message, for a model that cannot ask for them.
    pub(crate) show_files: bool,
    pub(super) examples: Vec<Example>,
}

impl Briefing {
    pub(crate) fn followed_by(&self, appendix: String) -> Self {
        Self { appendix, ..self.clone() }
    }

    pub(crate) fn system_message(&self, setup: &Setup) -> Message {
        let written = setup.system_prompts.get(&self.id).unwrap_or(&self.system).trim();
        let of_references = setup.switches.references.then_some(references::INSTRUCTIONS);
        let mut text = format!("{written}{}", self.appendix);
        for more in stop_rule::instructions(setup.switches.rule()).into_iter().chain(of_references)
        {
            text += &format!(" {more}");
        }
        Message::system(text.trim_start())
    }

    pub(crate) fn has_examples(&self) -> bool {
        !self.examples.is_empty()
    }

    /// The examples, as they would go with these switches. One that needs a tool that is off is left out.
    pub(crate) async fn examples(
        &self,
        scenario: &Scenario,
        tools: &Toolbox,
        switches: &Switches,
    ) -> Result<Vec<Message>, String> {
        let mut messages = Vec::new();
        let is_agents = scenario.designs.agent.as_ref().is_some_and(|agent| agent.id == self.id);
        if is_agents && self.examples.is_empty() {
            let mut tools = Toolbox::default().switched(switches)?;
            tools.add_built_in(CountLetters::NAME)?;
            for example in usual_examples() {
                example.write(scenario, &tools, switches, &mut messages).await?;
            }
        }
        for example in &self.examples {
            if !switches.tools_off.iter().any(|tool| example.uses(tool)) {
                example.write(scenario, tools, switches, &mut messages).await?;
            }
        }
        Ok(messages.into_iter().map(Message::into_example).collect())
    }
}

//! What the host tells the model before the prompt.

use passlight_trace::{Message, Setup, StopRule, Switches, ToolCall};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::form::one_line_json;
use crate::stop_rule::{self, AgentFinish};
use crate::tools::{Tool, Toolbox, result_message};
use crate::{python, references};

#[derive(Deserialize)]
pub struct Briefing {
    /// Such as `bill/agent` or `bill/workflow/extract`.
    #[serde(skip)]
    pub id: String,
    /// The part of the system prompt that the user may rewrite.
    pub system: String,
    /// What the host needs the model to know, whatever the user writes.
    #[serde(skip)]
    pub appendix: String,
    #[serde(default)]
    examples: Vec<Example>,
}

/// A made-up exchange that shows a small model what is wanted.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Example {
    prompt: String,
    #[serde(default)]
    calls: Vec<ExampleCall>,
    #[serde(default)]
    cells: Vec<ExampleCell>,
    #[serde(default)]
    thought: String,
    reply: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExampleCall {
    thought: String,
    tool: String,
    arguments: Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExampleCell {
    code: String,
    /// A test runs the code, and holds its output against this.
    prints: String,
}

impl Briefing {
    pub fn system_message(&self, setup: &Setup) -> Message {
        let written = setup.system_prompts.get(&self.id).unwrap_or(&self.system).trim();
        let of_references = setup.switches.references.then_some(references::INSTRUCTIONS);
        let parts = [
            Some(written),
            Some(&self.appendix),
            stop_rule::instructions(setup.switches.stop_rule),
            of_references,
        ];
        Message::system(
            parts
                .into_iter()
                .flatten()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(" "),
        )
    }

    /// The examples, as they would go with these switches. One that needs a tool that is off is left out.
    pub fn examples(&self, tools: &Toolbox, switches: &Switches) -> Result<Vec<Message>, String> {
        let mut messages = Vec::new();
        for example in self
            .examples
            .iter()
            .filter(|example| !switches.tools_off.iter().any(|tool| example.uses(tool)))
        {
            example.write(tools, switches, &mut messages)?;
        }
        Ok(messages.into_iter().map(Message::into_example).collect())
    }
}

impl Example {
    fn uses(&self, tool: &str) -> bool {
        self.calls.iter().any(|call| call.tool == tool)
            || self.cells.iter().any(|cell| cell.code.contains(tool))
    }

    fn write(
        &self,
        tools: &Toolbox,
        switches: &Switches,
        messages: &mut Vec<Message>,
    ) -> Result<(), String> {
        messages.push(Message::user(self.prompt.trim()));
        for ExampleCell { code, prints } in &self.cells {
            messages.push(Message::assistant(format!("```python\n{}\n```", code.trim())));
            messages.push(python::output_message(prints.trim(), None));
        }

        let reply = self.reply.trim();
        let finish = (switches.stop_rule == StopRule::FinishTool).then(|| ExampleCall {
            thought: self.thought.clone(),
            tool: AgentFinish::NAME.into(),
            arguments: json!({"message": reply}),
        });
        let mut earlier: Vec<(Value, String)> = Vec::new();
        for ExampleCall { thought, tool, arguments } in self.calls.iter().chain(&finish) {
            let mut call = ToolCall {
                id: format!("example{:02}", messages.len()),
                name: tool.clone(),
                arguments: arguments.clone(),
            };
            // The tool really runs, so an example cannot teach a result that is wrong.
            let value = tools.run(&call)?;
            let mut result = result_message(&call, &Ok(value.clone()));
            if switches.references {
                let reference = references::reference_for(&call, &value);
                refer_to(&earlier, &mut call.arguments);
                result = references::labelled(result, &reference);
                earlier.push((value, reference));
            }
            messages.push(Message {
                reasoning: thought.clone(),
                tool_calls: vec![call],
                ..Message::assistant("")
            });
            messages.push(result);
        }

        let closing = match switches.stop_rule {
            StopRule::NoToolCall => reply.into(),
            StopRule::DoneFlag => one_line_json(&json!({"status": "done", "message": reply})),
            StopRule::FinishTool => return Ok(()),
        };
        messages.push(Message { reasoning: self.thought.clone(), ..Message::assistant(closing) });
        Ok(())
    }
}

/// Replaces an argument that repeats an earlier result by that result's reference.
fn refer_to(earlier: &[(Value, String)], arguments: &mut Value) {
    for argument in arguments.as_object_mut().into_iter().flat_map(|each| each.values_mut()) {
        if let Some((_, reference)) = earlier.iter().find(|(result, _)| result == argument) {
            *argument = json!(reference);
        }
    }
}

//! Breakpoints and the model's seat. What to do there is read from stdin, one line at a time.

use std::io::stdin;
use std::str::FromStr;

use passlight_engine::Scenario;
use passlight_service::api::GoOn;
use passlight_service::{ModelAddress, Service};
use passlight_trace::{
    Action, Breakpoints, Edit, ModelCall, OrProblem, Pace, Pause, Problem, Result, Step, ToolSpec,
};
use serde_json::{Value, json};

use super::models;
use crate::printing::{steps, terminal};
use crate::running::edits;

const AT_A_BREAKPOINT: &str = "Enter goes on, /step goes to the next step, /run to this one's output. \
    /input JSON, /output JSON and /error TEXT edit it. /model SPEC [URL] hands over. /cancel stops.";
const IN_THE_SEAT: &str = "Type your reply, or /call TOOL JSON. /output JSON gives several lines or calls. \
    /model SPEC [URL] hands over. /cancel stops.";
const AS_THE_TOOL: &str =
    "Type its result, as text or JSON. /error TEXT makes it fail. /cancel stops.";

#[derive(Clone, PartialEq)]
pub enum Break {
    Step,
    Model,
    Error,
    Tool(String),
}

impl FromStr for Break {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text.trim(), text.trim().strip_prefix("tool:")) {
            ("step", _) => Ok(Self::Step),
            ("model", _) => Ok(Self::Model),
            ("error", _) => Ok(Self::Error),
            (_, Some(tool)) => Ok(Self::Tool(tool.into())),
            _ => Err("choose step, model, error or tool:NAME"),
        }
    }
}

pub fn breakpoints(breaks: &[Break], scenario: Option<&Scenario>) -> Result<Breakpoints> {
    let tools = breaks
        .iter()
        .filter_map(|each| if let Break::Tool(name) = each { Some(name.clone()) } else { None });
    let before_tools: Vec<String> = tools.collect();
    scenario.map(|scenario| scenario.check_tool_names(&before_tools)).transpose()?;
    Ok(Breakpoints {
        at_start: breaks.contains(&Break::Step),
        before_model: breaks.contains(&Break::Model),
        on_error: breaks.contains(&Break::Error),
        before_tools,
    })
}

/// A step that waits for the user.
pub struct Paused<'a> {
    pub service: &'a Service,
    pub lane: &'a str,
    pub run: &'a str,
    pub step: &'a Step,
}

impl Paused<'_> {
    /// Asks until the run has gone on. A step that cannot be read from the log cancels it.
    pub fn attend(&self) {
        if let Err(problem) = self.describe() {
            warn!("error: {problem}");
            return self.cancel();
        }
        loop {
            let line = match stdin().lines().next().and_then(Result::ok) {
                Some(line) if line.trim() == "/cancel" => return self.cancel(),
                Some(line) => line,
                None if self.is_seat() => {
                    let role = if self.is_tool() { "tool" } else { "model" };
                    warn!("warning: stdin has ended, so nobody is in the {role}'s seat.");
                    return self.cancel();
                }
                None => {
                    terminal::warn("warning: stdin has ended, so the run goes on.");
                    self.go_on(GoOn::default()).ok();
                    return;
                }
            };
            match self.order_in(line.trim()).and_then(|order| self.go_on(order)) {
                Ok(()) => return,
                Err(problem) => terminal::warn(&problem.to_string()),
            }
        }
    }

    fn describe(&self) -> Result<()> {
        let Self { lane, step, .. } = self;
        if let (true, Action::Tool { arguments, .. }) = (self.is_seat(), &step.action) {
            let call = steps::call(&step.name, arguments);
            warn!(
                "\nThe model asks for {call}, a tool that Passlight does not have.\n{AS_THE_TOOL}"
            );
            return Ok(());
        }
        if self.is_seat() {
            let ModelCall { messages, resent, tools, form, .. } = self.model_call()?;
            let resent = resent.unwrap_or_default() as usize;
            warn!("\nYou are the model of {lane}, at step {}.", step.path);
            if resent > 0 {
                warn!("(The first {resent} messages are as before.)\n");
            }
            messages
                .iter()
                .skip(resent)
                .for_each(|message| terminal::warn(&steps::message(message)));
            for ToolSpec { name, description, parameters } in tools {
                warn!("Tool {name}: {description} {}", parameters["properties"]);
            }
            form.iter().for_each(|form| warn!("Your reply must be JSON that fits {form}"));
            terminal::warn(IN_THE_SEAT);
            return Ok(());
        }
        let what = match (&step.action, step.paused) {
            (_, Some(Pause::After)) => format!("after:\n{}", steps::step(step).join("\n")),
            (Action::Tool { arguments, .. }, _) => {
                format!("before {}", steps::call(&step.name, arguments))
            }
            (Action::Code { source }, _) => format!("before this code:\n{source}"),
            _ => format!("before the call of {}", step.name),
        };
        warn!("\n{lane} is paused at step {}, {what}\n{AT_A_BREAKPOINT}", step.path);
        Ok(())
    }

    fn order_in(&self, line: &str) -> Result<GoOn> {
        let (command, rest) = first_word(line);
        let at = |pace| Ok(GoOn { pace, ..GoOn::default() });
        let edit = match command {
            "" => return at(Pace::Continue),
            "/step" => return at(Pace::Step),
            "/run" => return at(Pace::Output),
            "/model" => {
                let (spec, base_url) = first_word(rest);
                let base_url = Some(base_url).filter(|url| !url.is_empty());
                models::choose(self.service, spec, base_url)?;
                let model =
                    Some(ModelAddress { spec: spec.into(), base_url: base_url.map(Into::into) });
                return Ok(GoOn { model, ..GoOn::default() });
            }
            "/input" => edits::of_input(json_in(rest)?, self.step, || self.model_call())?,
            "/output" => edits::of_output(json_in(rest)?, self.step)?,
            "/error" => Edit::Error { message: rest.into() },
            "/call" if matches!(self.step.action, Action::Model(_)) => {
                let (name, arguments) = first_word(rest);
                let arguments = if arguments.is_empty() { json!({}) } else { json_in(arguments)? };
                let reply = json!({"tool_calls": [{"name": name, "arguments": arguments}]});
                edits::of_output(reply, self.step)?
            }
            _ if self.is_seat() && self.is_tool() && !line.starts_with('/') => {
                Edit::Result { value: serde_json::from_str(line).unwrap_or_else(|_| line.into()) }
            }
            _ if self.is_seat() && !line.starts_with('/') => {
                edits::of_output(line.into(), self.step)?
            }
            _ => {
                let help = match (self.is_seat(), self.is_tool()) {
                    (true, true) => AS_THE_TOOL,
                    (true, false) => IN_THE_SEAT,
                    (false, _) => AT_A_BREAKPOINT,
                };
                return Err(Problem::new(format!("There is no command {command} here."), help));
            }
        };
        Ok(GoOn { edit: Some(edit), ..GoOn::default() })
    }

    fn go_on(&self, order: GoOn) -> Result<()> {
        self.service.runner.go_on(self.run.into(), self.step.path.clone(), order)
    }

    fn cancel(&self) {
        if let Ok(found) = self.service.library.find_run(self.run) {
            self.service.runner.cancel(&found.run.comparison);
        }
    }

    fn is_seat(&self) -> bool {
        self.step.paused == Some(Pause::Seat)
    }

    fn is_tool(&self) -> bool {
        matches!(self.step.action, Action::Tool { .. })
    }

    fn model_call(&self) -> Result<ModelCall> {
        self.service.library.find_run(self.run)?.model_call(&self.step.path)
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn json_in(text: &str) -> Result<Value> {
    serde_json::from_str(text).or_problem("That is not JSON", "Type it again, on one line.")
}

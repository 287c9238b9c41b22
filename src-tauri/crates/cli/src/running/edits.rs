//! Reads the JSON of an edit. It has the shapes that `show --json` prints, with less required.

use passlight_trace::{
    Action, Author, Edit, Message, ModelCall, OrProblem, Problem, Result, Role, Step, ToolCall,
};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct WrittenMessage {
    role: Role,
    #[serde(flatten)]
    words: Words,
    call_id: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Words {
    #[serde(alias = "content")]
    text: String,
    reasoning: String,
    tool_calls: Vec<WrittenCall>,
}

#[derive(Deserialize)]
struct WrittenCall {
    #[serde(default)]
    id: String,
    name: String,
    #[serde(default = "no_arguments")]
    arguments: Value,
}

/// `call` reads what the step's model was sent.
pub fn of_input(input: Value, step: &Step, call: impl Fn() -> Result<ModelCall>) -> Result<Edit> {
    match (&step.action, input) {
        (Action::Model(_), input) => {
            messages_in(input, &call()?).map(|messages| Edit::Messages { messages })
        }
        (Action::Code { .. }, input) => match input.get("source").unwrap_or(&input) {
            Value::String(source) => Ok(Edit::Code { source: source.clone() }),
            _ => Err(Problem::new(
                "That is not a cell's input.",
                r#"Write it like {"source": "print(1)"}."#,
            )),
        },
        (_, arguments) => Ok(Edit::Arguments { arguments }),
    }
}

pub fn of_output(output: Value, step: &Step) -> Result<Edit> {
    let Action::Model(_) = step.action else { return Ok(Edit::Result { value: output }) };
    let output = if output.is_string() { json!({"text": output}) } else { output };
    let remedy = r#"Write it like {"text": "Hello"} or {"tool_calls": [{"name": "TOOL", "arguments": {}}]}."#;
    let Words { text, reasoning, tool_calls } =
        Words::deserialize(output).or_problem("That is not a model's reply", remedy)?;
    let tool_calls = tool_calls.into_iter().map(Into::into).collect();
    Ok(Edit::Reply { text, reasoning, tool_calls })
}

fn messages_in(input: Value, call: &ModelCall) -> Result<Vec<Message>> {
    let list = match input.get("stack").filter(|stack| !stack.is_null()) {
        Some(_)
            if input.get("messages").is_some_and(|messages| *messages != json!(call.messages)) =>
        {
            return Err(Problem::new(
                "The host fitted this call's `messages` to the model, so an edit of them would be lost.",
                "Edit `stack`, which holds the bot's own.",
            ));
        }
        Some(stack) => stack,
        None => input.get("messages").unwrap_or(&input),
    };
    let written = Vec::<WrittenMessage>::deserialize(list).or_problem(
        "Those are not a model's messages",
        r#"Write them like {"messages": [{"role": "user", "text": "Hello"}]}."#,
    )?;
    Ok(written.into_iter().map(Into::into).collect())
}

impl From<WrittenMessage> for Message {
    fn from(WrittenMessage { role, words, call_id }: WrittenMessage) -> Self {
        let Words { text, reasoning, tool_calls } = words;
        let tool_calls = tool_calls.into_iter().map(Into::into).collect();
        Self { reasoning, tool_calls, call_id, ..Self::new(role, Author::You, text) }
    }
}

impl From<WrittenCall> for ToolCall {
    fn from(WrittenCall { id, name, arguments }: WrittenCall) -> Self {
        Self { id, name, arguments }
    }
}

fn no_arguments() -> Value {
    json!({})
}

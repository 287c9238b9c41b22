//! The stop rules under which the model has to say that it is done.

use passlight_trace::{Message, Problem, Reply, StopReason, StopRule};
use serde::Deserialize;
use serde_json::json;

use crate::bots::Ending;
use crate::gate::{Context, Stop};
use crate::text::form::Form;
use crate::tools::Tool;
use crate::tools::stopping::{AgentFinish, flag_fields};

/// Ends the loop, or readies the stack for its next pass.
#[track_caller]
pub fn apply(
    pass: &Context<'_>,
    reply: &Reply,
    stack: &mut Vec<Message>,
) -> impl Future<Output = Result<Option<Ending>, Stop>> {
    pass.mark_line();
    follow_rule(pass, reply, stack)
}

async fn follow_rule(
    pass: &Context<'_>,
    reply: &Reply,
    stack: &mut Vec<Message>,
) -> Result<Option<Ending>, Stop> {
    match (pass.switches().rule(), reply.tool_calls.as_slice()) {
        (StopRule::FinishTool, []) => {
            stack.push(
                pass.say(
                    "Reminds the model",
                    "Call a tool, or call agent_finish with your answer.",
                )?,
            );
            Ok(None)
        }
        (StopRule::FinishTool, calls) => {
            let finishes = calls.iter().filter(|call| call.name == AgentFinish::NAME);
            let last = finishes
                .filter_map(|call| AgentFinish::deserialize(&call.arguments).ok())
                .next_back();
            Ok(last.map(|finish| Ending::new(finish.message, StopReason::FinishTool)))
        }
        (StopRule::DoneFlag, []) => follow_flag(pass, reply, stack).await,
        (StopRule::NoToolCall | StopRule::DoneFlag, _) => Ok(None),
    }
}

async fn follow_flag(
    pass: &Context<'_>,
    reply: &Reply,
    stack: &mut Vec<Message>,
) -> Result<Option<Ending>, Stop> {
    let form = Form::new(flag_fields()).map_err(Problem::without_remedy)?;
    let flag = match form.read(&reply.text) {
        Ok(flag) => flag,
        // Many servers cannot offer tools and enforce a schema at once. So at first the
        // format was only asked for, and now it is enforced.
        Err(complaint) => {
            stack.push(pass.say(
                "Asks for the flag",
                &format!("{complaint} Say that again as the JSON object alone."),
            )?);
            let flag = form.fill(pass, &mut stack.clone()).await?;
            stack.push(Message::assistant(json!(flag).to_string()));
            flag
        }
    };
    let message = flag["message"].as_str().unwrap_or_default();
    if flag["status"] == "done" {
        return Ok(Some(Ending::new(message.into(), StopReason::DoneFlag)));
    }
    stack.push(Message::user(pass.ask(message).await?));
    Ok(None)
}

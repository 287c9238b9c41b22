//! What the host tells a planner and its sub-agents.

use passlight_trace::{Message, Task, TaskState};
use serde_json::Value;

use super::Graph;
use super::graph::Node;
use crate::text::json::one_line_json;
use crate::tools::protocol::signature;
use crate::tools::{Toolbox, result_text};

const HOW_TO_PLAN: &str = r#"First reply with a plan, as one JSON object: {"tasks": [...]}.
A task for a tool is {"id", "output", "priority", "needs", "tool", "inputs"}. The output says in words what it yields, needs lists the ids of tasks that must come first, and inputs holds the tool's arguments. An input "$ID" stands for that task's result, and "$ID.items.0.price" for a part of it. Tasks that are ready run at once, highest priority first.
If one call cannot do a task, give it to a sub-agent: {"id", "output", "priority", "needs", "agent", "tools", "plans", "inputs": {"brief"}}. The agent is a description of its role; the same description gets the same sub-agent, with its memory. It sees only its brief, the results that it needs, and the tools that you list."#;

/// To be added to a planner's system prompt.
pub fn instructions(toolbox: &Toolbox, depth: u32) -> String {
    let plans = if Graph::at(depth).may_have_planners() {
        "Set plans to true only if it must make a plan of its own."
    } else {
        "Set plans to false."
    };
    let tools: Vec<String> = toolbox.specs().iter().map(signature).collect();
    let tools = if tools.is_empty() { "There are none.".into() } else { tools.join("\n") };
    format!("\n\n{HOW_TO_PLAN} {plans}\n\nTools:\n{tools}")
}

/// The results that the model has not seen yet.
pub fn request_for_review(graph: &Graph) -> Message {
    let line = |node: &Node| match (&node.result, graph.unmet_need(&node.task)) {
        _ if node.state == TaskState::Rejected && !node.is_reviewed => Some(format!(
            "\n- {}: withdrawn, because it used a result that you rejected or replaced. List it again to redo it.",
            node.task.id
        )),
        (Some(result), _) if !node.is_reviewed => {
            Some(format!("\n- {}: {}", node.task.id, result_text(result)))
        }
        (None, Some(need)) if node.state == TaskState::Waiting => {
            Some(format!("\n- {}: not run, because it needs {need}", node.task.id))
        }
        _ => None,
    };
    Message::from_host(format!(
        "Results:{}\nReply with {{\"review\", \"reject\", \"tasks\"}}: your judgement, the ids of results that are wrong, \
         and tasks still to do. A task with an old id replaces that one. With no tasks, you are done.",
        graph.nodes.iter().filter_map(line).collect::<String>()
    ))
}

pub fn request_for_answer(graph: &Graph) -> Message {
    let accepted = graph.nodes.iter().filter(|node| node.state == TaskState::Done);
    let ids: Vec<&str> = accepted.map(|node| node.task.id.as_str()).collect();
    let ids = if ids.is_empty() { "none".into() } else { ids.join(", ") };
    Message::from_host(format!(
        "Accepted results: {ids}. Now give the answer from them, in plain words."
    ))
}

pub fn role(description: &str) -> String {
    format!(
        "You are a sub-agent, and your role is: {description}\nYou get one task at a time. Do only that, and end with its result."
    )
}

pub fn assignment(task: &Task, inputs: &Value) -> Message {
    Message::from_host(format!(
        "Your task is to yield: {}\nInputs: {}",
        task.output,
        one_line_json(inputs)
    ))
}

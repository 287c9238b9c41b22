//! A plan as the model writes it.

use passlight_trace::{Task, ToolSpec, Worker};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Graph;
use crate::text::form::closed_object;
use crate::text::json::first_json_object;
use crate::tools::{Toolbox, references};

const LONGEST_REMARK: usize = 240;

/// A first plan, or a review's changes to it.
pub struct Revision {
    /// One that has the id of an earlier task replaces it.
    pub tasks: Vec<Task>,
    /// The ids of tasks whose results are not accepted.
    pub reject: Vec<String>,
}

#[derive(Deserialize)]
struct WrittenRevision {
    tasks: Vec<WrittenTask>,
    reject: Option<Vec<Value>>,
}

/// Where no schema is enforced, models leave out what seems obvious, and number their tasks.
#[derive(Deserialize)]
struct WrittenTask {
    id: Value,
    output: Option<String>,
    priority: Option<i64>,
    needs: Option<Vec<Value>>,
    tool: Option<String>,
    agent: Option<String>,
    tools: Option<Vec<String>>,
    plans: Option<bool>,
    #[serde(alias = "arguments")]
    inputs: Option<Map<String, Value>>,
}

impl Revision {
    pub fn read(text: &str) -> Result<Self, String> {
        let written = WrittenRevision::deserialize(Value::Object(first_json_object(text)?))
            .map_err(|error| format!("That is not a plan: {error}."))?;
        let tasks =
            written.tasks.into_iter().map(WrittenTask::into_task).collect::<Result<_, _>>()?;
        Ok(Self { tasks, reject: written.reject.iter().flatten().map(id_of).collect() })
    }

    pub fn has_tasks(&self) -> bool {
        !self.tasks.is_empty()
    }
}

impl WrittenTask {
    fn into_task(self) -> Result<Task, String> {
        let id = id_of(&self.id);
        if id.is_empty() || id.contains(['.', '[', ']']) {
            return Err(format!("\"{id}\" cannot be a task's id. Use letters, digits and _."));
        }
        let given = |text: Option<String>| {
            text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
        };
        let worker = match (given(self.tool), given(self.agent)) {
            (Some(tool), None) => Worker::Tool { tool },
            (None, Some(description)) => Worker::Agent {
                description,
                tools: self.tools.unwrap_or_default(),
                plans: self.plans.unwrap_or_default(),
            },
            _ => return Err(format!("Task {id} needs one worker: either a tool or an agent.")),
        };
        Ok(Task {
            id,
            output: self.output.unwrap_or_default(),
            priority: self.priority.unwrap_or(1),
            needs: self.needs.iter().flatten().map(id_of).collect(),
            worker,
            inputs: self.inputs.unwrap_or_default(),
        })
    }
}

fn id_of(written: &Value) -> String {
    written
        .as_str()
        .map_or_else(|| written.to_string(), |id| id.trim().trim_start_matches('$').into())
}

/// For the first plan while `graph` is empty, and for a review after that.
pub fn schema(toolbox: &Toolbox, graph: &Graph) -> Value {
    let remark = json!({"type": "string", "maxLength": LONGEST_REMARK});
    let ids = json!({"type": "array", "items": {"type": "string"}});
    let task = |worker: Value| {
        let mut fields = json!({"id": {"type": "string"}, "output": remark, "priority": {"type": "integer"}, "needs": ids});
        for (name, schema) in worker.as_object().into_iter().flatten() {
            fields[name] = schema.clone();
        }
        closed_object(fields)
    };
    let for_tool = |mut tool: ToolSpec| {
        references::allow_in(&mut tool, r"\$[0-9A-Za-z_-]+");
        task(json!({"tool": {"const": tool.name}, "inputs": tool.parameters}))
    };
    let plans = if graph.may_have_planners() {
        json!({"type": "boolean"})
    } else {
        json!({"const": false})
    };
    let brief = closed_object(json!({"brief": {"type": "string"}}));
    let for_agent = task(json!({"agent": remark, "tools": ids, "plans": plans, "inputs": brief}));
    let workers: Vec<Value> =
        toolbox.specs().into_iter().map(for_tool).chain([for_agent]).collect();
    let tasks = json!({"type": "array", "items": {"anyOf": workers}});
    closed_object(if graph.nodes.is_empty() {
        json!({"tasks": tasks})
    } else {
        json!({"review": remark, "reject": ids, "tasks": tasks})
    })
}

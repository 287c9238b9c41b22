//! A planner's task graph.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Task {
    pub id: String,
    /// What the task is to yield, in words.
    pub output: String,
    /// Of the tasks that are ready, those with the highest number start first.
    pub priority: i64,
    /// The ids of the tasks that must be done first.
    pub needs: Vec<String>,
    pub worker: Worker,
    /// A tool's arguments, or what a sub-agent is given. `$ID` stands for that task's result.
    pub inputs: Map<String, Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Worker {
    Tool {
        tool: String,
    },
    /// Tasks of one planner that have the same description get the same sub-agent.
    Agent {
        description: String,
        /// The only tools that it sees.
        tools: Vec<String>,
        /// Whether it is a planner itself.
        plans: bool,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct PlannedTask {
    pub task: Task,
    pub state: TaskState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum TaskState {
    Waiting,
    Running,
    Done,
    Failed,
    /// The review did not accept it, so it stays out of the answer.
    Rejected,
}

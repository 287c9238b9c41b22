//! The task graph: what may be in it, what is ready, and what each task has yielded.

use std::cmp::Reverse;

use itertools::Itertools;
use passlight_trace::{PlannedTask, Task, TaskState, Worker};
use serde_json::{Map, Value};

use super::{DEEPEST, Revision};
use crate::tools::references::{part_of, split};
use crate::tools::{ToolResult, Toolbox};

const MOST_TASKS: usize = 40;

#[derive(Clone)]
pub struct Graph {
    /// How many planners are above this one.
    pub depth: u32,
    pub nodes: Vec<Node>,
}

#[derive(Clone)]
pub struct Node {
    pub task: Task,
    pub state: TaskState,
    pub result: Option<ToolResult>,
    /// Whether the model has seen the result.
    pub is_reviewed: bool,
}

impl Graph {
    pub fn at(depth: u32) -> Self {
        Self { depth, nodes: Vec::new() }
    }

    pub fn may_have_planners(&self) -> bool {
        self.depth < DEEPEST
    }

    pub fn outline(&self) -> Vec<PlannedTask> {
        self.nodes
            .iter()
            .map(|node| PlannedTask { task: node.task.clone(), state: node.state })
            .collect()
    }

    /// The graph with these changes, or what is wrong with them.
    pub fn revised(&self, revision: Revision, toolbox: &Toolbox) -> Result<Self, String> {
        let mut graph = self.clone();
        graph.nodes.iter_mut().for_each(|node| node.is_reviewed = true);
        for id in &revision.reject {
            let place = graph.place_of(id).ok_or(format!("There is no task {id} to reject."))?;
            graph.nodes[place].state = TaskState::Rejected;
        }
        for task in revision.tasks {
            let node = Node { task, state: TaskState::Waiting, result: None, is_reviewed: false };
            match graph.place_of(&node.task.id) {
                Some(place) if graph.nodes[place].is_reviewed => graph.nodes[place] = node,
                Some(_) => return Err(format!("Two tasks have the id {}.", node.task.id)),
                None => graph.nodes.push(node),
            }
        }
        if graph.nodes.len() > MOST_TASKS {
            return Err(format!("A plan may have at most {MOST_TASKS} tasks."));
        }
        for place in 0..graph.nodes.len() {
            graph.nodes[place].task.needs = graph.needs_of(&graph.nodes[place].task)?;
            graph.check_worker(&graph.nodes[place].task, toolbox)?;
        }
        graph.check_for_cycles()?;
        graph.withdraw_stale_results();
        Ok(graph)
    }

    /// A result falls with those that it was made from. Its task is not run again unasked,
    /// because it may have acted on the world.
    fn withdraw_stale_results(&mut self) {
        while let Some(place) = self.nodes.iter().position(|node| self.is_stale(node)) {
            let node = &mut self.nodes[place];
            (node.state, node.is_reviewed) = (TaskState::Rejected, false);
        }
    }

    /// Marks the most urgent task that can start as running, and returns its place.
    pub fn start_next(&mut self, has_free_worker: impl Fn(&Task) -> bool) -> Option<usize> {
        let is_ready =
            |node: &Node| node.state == TaskState::Waiting && self.unmet_need(&node.task).is_none();
        let ready =
            self.nodes.iter().positions(|node| is_ready(node) && has_free_worker(&node.task));
        let place = ready.min_by_key(|place| Reverse(self.nodes[*place].task.priority))?;
        self.nodes[place].state = TaskState::Running;
        Some(place)
    }

    pub fn finish(&mut self, place: usize, result: ToolResult) {
        let node = &mut self.nodes[place];
        node.state = if result.is_ok() { TaskState::Done } else { TaskState::Failed };
        (node.result, node.is_reviewed) = (Some(result), false);
    }

    pub fn unmet_need<'a>(&self, task: &'a Task) -> Option<&'a String> {
        task.needs.iter().find(|id| self.accepted_result(id).is_none())
    }

    /// With each `$ID` replaced by that task's result. A sub-agent also gets all that its task needs.
    pub fn inputs_of(&self, task: &Task) -> Result<Value, String> {
        let mut inputs = Value::Object(task.inputs.clone());
        for text in texts_in(&mut inputs) {
            let written = text.as_str().unwrap_or_default().to_owned();
            let (start, path) = split(&written);
            if let Some(result) = start.strip_prefix('$').and_then(|id| self.accepted_result(id)) {
                *text = part_of(result, start, &path)?.clone();
            }
        }
        if matches!(task.worker, Worker::Agent { .. }) {
            let result = |id: &String| Some((id.clone(), self.accepted_result(id)?.clone()));
            let results: Map<_, _> = task.needs.iter().filter_map(result).collect();
            if !results.is_empty() {
                inputs["results"] = results.into();
            }
        }
        Ok(inputs)
    }

    fn is_stale(&self, node: &Node) -> bool {
        node.state == TaskState::Done && self.unmet_need(&node.task).is_some()
    }

    fn accepted_result(&self, id: &str) -> Option<&Value> {
        let node = &self.nodes[self.place_of(id)?];
        node.result.as_ref()?.as_ref().ok().filter(|_| node.state == TaskState::Done)
    }

    fn place_of(&self, id: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.task.id == id)
    }

    /// Using a task's result is needing it, whether the model says so or not.
    fn needs_of(&self, task: &Task) -> Result<Vec<String>, String> {
        let mut inputs = Value::Object(task.inputs.clone());
        let mut needs = task.needs.clone();
        for text in texts_in(&mut inputs) {
            let Some(id) = split(text.as_str().unwrap_or_default()).0.strip_prefix('$') else {
                continue;
            };
            // "$40" and "$HOME is set" are ordinary text.
            let looks_like_one = id.starts_with(char::is_alphabetic) && !id.contains(' ');
            if (looks_like_one || self.place_of(id).is_some())
                && !needs.iter().any(|need| need == id)
            {
                needs.push(id.into());
            }
        }
        match needs.iter().find(|id| self.place_of(id).is_none()) {
            Some(missing) => {
                Err(format!("Task {} needs {missing}, but no task has that id.", task.id))
            }
            None => Ok(needs),
        }
    }

    fn check_worker(&self, task: &Task, toolbox: &Toolbox) -> Result<(), String> {
        let tools = match &task.worker {
            Worker::Tool { tool } => std::slice::from_ref(tool),
            Worker::Agent { plans: true, .. } if !self.may_have_planners() => {
                return Err(format!(
                    "The agent of task {} may not plan: planners go {DEEPEST} levels deep at most.",
                    task.id
                ));
            }
            Worker::Agent { tools, .. } => tools,
        };
        let unknown = tools.iter().find_map(|tool| toolbox.spec(tool).err());
        unknown.map_or(Ok(()), |unknown| Err(format!("Task {}: {unknown}", task.id)))
    }

    /// Takes away tasks that need none of the others, for as long as there are any.
    fn check_for_cycles(&self) -> Result<(), String> {
        let mut left: Vec<&Task> = self.nodes.iter().map(|node| &node.task).collect();
        let is_free =
            |task: &Task, left: &[&Task]| !left.iter().any(|other| task.needs.contains(&other.id));
        while let Some(place) = left.iter().position(|task| is_free(task, &left)) {
            left.remove(place);
        }
        match left.iter().map(|task| &task.id).join(", ") {
            _ if left.is_empty() => Ok(()),
            stuck => Err(format!("The plan has a cycle, so {stuck} can never start.")),
        }
    }
}

fn texts_in(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(texts_in).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(texts_in).collect(),
        Value::String(_) => vec![value],
        _ => Vec::new(),
    }
}

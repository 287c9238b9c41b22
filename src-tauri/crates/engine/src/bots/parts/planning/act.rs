//! Runs a graph's tasks, each as soon as all that it needs is done.

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use passlight_trace::{Author, Task, Worker};
use serde_json::Value;

use super::team::SubAgent;
use super::{Graph, Team};
use crate::gate::{Context, Scope, Stop};
use crate::tools::{ToolResult, call_of};

const MOST_AT_ONCE: usize = 6;

pub async fn act(cx: Scope<'_>, graph: &mut Graph, team: &mut Team) -> Result<(), Stop> {
    let mut running = FuturesUnordered::new();
    // After a stop, those that are running still end, so that none of their steps stays open.
    let mut stop = None;
    loop {
        while stop.is_none()
            && running.len() < MOST_AT_ONCE
            && let Some(place) = graph.start_next(|task| team.has_worker_for(task))
        {
            match Job::new(&cx, graph, team, place) {
                Ok(job) => running.push(job.run()),
                Err(why) => stop = Some(why),
            }
        }
        let Some((place, agent, ended)) = running.next().await else {
            return stop.map_or(Ok(()), Err);
        };
        agent.into_iter().for_each(|agent| team.release(agent));
        match ended {
            Ok(result) => graph.finish(place, result),
            Err(why) => stop = stop.or(Some(why)),
        }
    }
}

/// A task that has started, with all that it needs.
struct Job<'a> {
    place: usize,
    task: Task,
    inputs: Result<Value, String>,
    scope: Scope<'a>,
    agent: Option<SubAgent>,
    depth: u32,
}

impl<'a> Job<'a> {
    fn new(cx: &Context<'a>, graph: &Graph, team: &mut Team, place: usize) -> Result<Self, Stop> {
        let task = graph.nodes[place].task.clone();
        let (toolbox, agent) = match &task.worker {
            Worker::Tool { .. } => (cx.toolbox.clone(), None),
            Worker::Agent { description, tools, .. } => {
                (cx.toolbox.only(|name| tools.contains(name)), Some(team.hire(description)))
            }
        };
        let scope = cx.task(place as u32 + 1, &task.id, toolbox)?;
        let inputs = graph.inputs_of(&task);
        Ok(Self { place, inputs, task, scope, agent, depth: graph.depth + 1 })
    }

    async fn run(mut self) -> (usize, Option<SubAgent>, Result<ToolResult, Stop>) {
        let ended = match self.work().await {
            // These fail the task and not the run: the review can try another way.
            Err(Stop::RetryLimit) => Ok(Err("The sub-agent made no sound plan.".into())),
            Err(Stop::ReplyCutOff(_)) => Ok(Err("The sub-agent's reply was cut off.".into())),
            ended => ended,
        };
        match &ended {
            Ok(result) => self.scope.end_with(result),
            Err(_) => self.scope.end_unfinished("The run stopped before this task was done."),
        }
        (self.place, self.agent, ended)
    }

    async fn work(&mut self) -> Result<ToolResult, Stop> {
        match (self.inputs.clone(), &self.task.worker, &mut self.agent) {
            (Ok(arguments), Worker::Tool { tool }, _) => {
                self.scope.tool(&call_of(tool, arguments), Author::Model).await
            }
            (Ok(inputs), _, Some(agent)) => {
                let answer = agent.work_on(&self.scope, &self.task, inputs, self.depth).await?;
                // An answer that is a number or other JSON can then be a tool's argument.
                Ok(Ok(serde_json::from_str(&answer).unwrap_or(answer.into())))
            }
            (unusable, ..) => Ok(unusable),
        }
    }
}

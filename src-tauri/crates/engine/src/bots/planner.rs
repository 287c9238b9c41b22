//! Plan, act, iterate, return. The model writes a graph of tasks, and the host runs it.

use passlight_trace::{Message, StopReason};

use super::Ending;
use super::parts::planning::{self, Graph, Team};
use crate::gate::{Briefing, Context, Stop};

pub async fn run(cx: &Context<'_>, briefing: &Briefing, prompt: &str) -> Result<Ending, Stop> {
    let briefing = briefing.followed_by(planning::instructions(&cx.toolbox, 0));
    let mut stack = cx.stack(&briefing, Message::user(prompt)).await?;
    Ok(Ending::new(pair(cx, &mut stack, 0).await?, StopReason::PlanDone))
}

/// A sub-agent that plans runs this too, one `depth` further down.
pub async fn pair(cx: &Context<'_>, stack: &mut Vec<Message>, depth: u32) -> Result<String, Stop> {
    let (mut graph, mut team) = (Graph::at(depth), Team::default());
    let mut has_new_tasks = planning::plan(cx.phase("plan")?, stack, &mut graph).await?;
    while has_new_tasks {
        // All that is ready runs at once, highest priority first.
        planning::act(cx.phase("act")?, &mut graph, &mut team).await?;
        // The model judges the results, and may correct its plan.
        has_new_tasks = planning::review(cx.phase("iterate")?, stack, &mut graph).await?;
    }
    let cx = cx.phase("return")?;
    team.terminate(&cx)?;
    stack.push(planning::request_for_answer(&graph));
    let reply = cx.model(stack, &[]).await?;
    stack.push(reply.to_message());
    Ok(reply.text)
}

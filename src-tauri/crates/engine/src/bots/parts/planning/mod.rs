//! The parts of the planner. `bots/planner.rs` puts them together.

mod act;
mod graph;
mod team;
mod words;
mod written;

use passlight_trace::{Action, Message};

pub use self::act::act;
pub use self::graph::Graph;
pub use self::team::Team;
pub use self::words::{instructions, request_for_answer, request_for_review};
pub use self::written::Revision;
use super::forms::ask_until_valid;
use crate::gate::{Scope, Stop};

/// The lane's own planner is at depth 0. One at this depth may not hand work to another planner.
const DEEPEST: u32 = 2;

/// Shows the model the results, and lets it plan on.
pub async fn review(
    cx: Scope<'_>,
    stack: &mut Vec<Message>,
    graph: &mut Graph,
) -> Result<bool, Stop> {
    stack.push(request_for_review(graph));
    plan(cx, stack, graph).await
}

/// Returns whether the model has added tasks. A plan that cannot be run goes back for repair.
pub async fn plan(
    cx: Scope<'_>,
    stack: &mut Vec<Message>,
    graph: &mut Graph,
) -> Result<bool, Stop> {
    let schema = written::schema(&cx.toolbox, graph);
    let read = |text: &str| {
        let revision = Revision::read(text)?;
        Ok((revision.has_tasks(), graph.revised(revision, &cx.toolbox)?))
    };
    let has_new_tasks;
    (has_new_tasks, *graph) = ask_until_valid(&cx, stack, &schema, read).await?;
    cx.show("Accepts the plan", Action::Plan { tasks: graph.outline() })?;
    Ok(has_new_tasks)
}

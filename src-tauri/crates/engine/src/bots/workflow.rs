//! Fixed stages. The model fills in some of them, and never chooses the next.

use futures_util::future::{BoxFuture, join_all};
use passlight_trace::{Author, GroupRole, StopReason};

use super::Ending;
use super::designs::{Stage, Values, Work, Workflow, count_votes};
use crate::gate::{Context, Stop};

pub async fn run(cx: &Context<'_>, workflow: &Workflow, prompt: &str) -> Result<Ending, Stop> {
    let mut values = Values::starting_with(prompt);
    values.set_state(cx.state_for_templates());
    chain(cx, &workflow.stages, &mut values).await?;
    Ok(Ending {
        for_the_judge: workflow.claim_of(&values),
        ..Ending::new(values.answer(workflow.answer.as_deref())?, StopReason::LastStep)
    })
}

/// The future is boxed because a stage can hold stages.
fn chain<'a>(
    cx: &'a Context<'_>,
    stages: &'a [Stage],
    values: &'a mut Values,
) -> BoxFuture<'a, Result<(), Stop>> {
    Box::pin(async move {
        for stage in stages {
            let cx = cx.stage(&stage.name)?;
            match values.reason_to_skip(stage)? {
                Some(reason) => cx.note(reason)?,
                None => work(&cx, &stage.work, values).await?,
            }
        }
        Ok(())
    })
}

async fn work(cx: &Context<'_>, work: &Work, values: &mut Values) -> Result<(), Stop> {
    match work {
        Work::Extract { briefing, form, message } => {
            let mut stack = cx.stack(briefing, values.prompt_or(message.as_deref())?).await?;
            values.add_fields(form.fill(cx, &mut stack).await?);
        }
        Work::Tool { tool, arguments, save_as } => {
            let call = values.call(tool, arguments)?;
            values.add_result(save_as, cx.tool(&call, Author::Host).await?);
            values.set_state(cx.state_for_templates());
        }
        Work::Reply { briefing, message, save_as } => {
            let mut stack = cx.stack(briefing, values.message(message)?).await?;
            let reply = cx.model(&stack, &[]).await?;
            stack.push(reply.to_message());
            values.add_result(save_as, Ok(reply.text.into()));
        }
        Work::Route { on, routes } => {
            let route = values.route(on, routes)?;
            cx.decide("Routes", format!("{on} is \"{}\", so that route is taken.", route.name))?;
            chain(cx, std::slice::from_ref(route), values).await?;
        }
        Work::Vote { voters, form } => {
            let (mut votes, prompt) = (Vec::new(), &values.prompt());
            for (name, briefing) in voters {
                let branch = cx.group(GroupRole::Branch, name)?;
                votes.push(async move {
                    form.fill(&branch, &mut *branch.stack(briefing, prompt.clone()).await?).await
                });
            }
            let (winner, tally) = count_votes(join_all(votes).await)?;
            cx.decide("Counts the votes", tally)?;
            values.add_fields(winner);
        }
        Work::Repeat { until, most_tries, stages } => {
            for tries_left in (0..*most_tries).rev() {
                let cx = cx.group(GroupRole::Try, "try")?;
                chain(&cx, stages, values).await?;
                let (has_passed, words) = values.check(until, tries_left)?;
                cx.decide("Checks", words)?;
                if has_passed {
                    break;
                }
            }
        }
    }
    Ok(())
}

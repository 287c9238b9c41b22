//! Which line took each step, and how each step ended.

use passlight_engine::{Bot, bring_up_to_date};
use passlight_trace::{Action, Problem, Step, StepEnding, StopReason, StopRule};
use serde_json::json;

use crate::trial::{Ran, Trial};
use crate::{calls, run, says, writes};

/// Every run of these tests goes through this, the random ones too.
pub fn assert_an_old_log_would_read_alike(Ran { run, steps, .. }: &Ran) {
    // A surprise comes before the bot, and a dispute after it.
    let is_outside = |step: &Step| {
        step.name == "airline_cancels_flight" || matches!(step.action, Action::Dispute { .. })
    };
    assert!(steps.iter().all(|step| step.line.is_none() == is_outside(step)));
    let as_first_released = |step: &Step| {
        let ending = match (step.ending, &step.action) {
            (Some(StepEnding::Cancelled), _)
            | (Some(StepEnding::Stopped), Action::Group { .. }) => Some(StepEnding::Failed),
            (ending, _) => ending,
        };
        Step { line: None, ending, ..step.clone() }
    };
    let mut old = Vec::from_iter(steps.iter().map(as_first_released));
    bring_up_to_date(&run.setup, &mut old);
    for (old, new) in old.iter().zip(steps) {
        assert_eq!((&old.line, old.ending), (&new.line, new.ending), "{}", new.path);
    }
}

fn text_of(bot: Bot, number: u32) -> &'static str {
    bot.source().text.lines().nth(number as usize - 1).unwrap()
}

fn line_of(step: &Step) -> &'static str {
    let line = step.line.as_ref().unwrap();
    text_of(Bot::named(&line.bot).unwrap(), line.number)
}

#[tokio::test]
async fn a_second_call_in_a_pass_is_the_stop_rules() {
    let tip = calls("add_tip", json!({"amount": 10, "rate": 0.1}));
    let replies = [tip, says("Eleven."), writes(json!({"status": "done", "message": "11"}))];
    let flagging = |trial: &mut Trial| trial.setup.switches.stop_rule = Some(StopRule::DoneFlag);
    let ran = Trial::of(Bot::Agent, "bill").with(flagging).run(replies).await;
    let (pass, model, rule) = ("cx.pass()", "pass.model(", "stop_rule::apply(");
    let pieces = [pass, model, "pass.tool_for_model(", pass, model, rule, rule];
    assert_eq!(ran.steps.len(), pieces.len());
    for (step, piece) in ran.steps.iter().zip(pieces) {
        assert!(line_of(step).contains(piece), "{} is on {}", step.path, line_of(step));
    }
}

#[tokio::test]
async fn a_line_of_another_text_is_worked_out_again() {
    let ran = run(Bot::Plain, "bill", [says("Ten.")]).await;
    let mut steps = ran.steps.clone();
    let line = steps[0].line.as_mut().unwrap();
    (line.number, line.version) = (1, "earlier".into());
    bring_up_to_date(&ran.run.setup, &mut steps);
    assert_eq!(steps, ran.steps);
    assert!(line_of(&steps[0]).contains("cx.model("));
}

#[test]
fn every_bot_has_a_start_and_a_way_out() {
    for bot in Bot::ALL {
        let source = bot.source();
        assert!(source.start.is_some() && !source.exits.is_empty(), "{bot:?}");
        assert_eq!(source.skip.is_some(), bot == Bot::Workflow);
        assert_eq!(source.output.is_some(), bot.abilities().writes_code);
    }
    let exits = Bot::Agent.source().exits;
    let (_, exit) = exits.iter().find(|(why, _)| *why == StopReason::NoToolCall).unwrap();
    assert!(text_of(Bot::Agent, *exit).contains("return Ok(Ending::new(reply.text"));
}

#[tokio::test]
async fn an_ending_does_not_depend_on_the_words_of_an_error() {
    let endings = |ran: Ran| Vec::from_iter(ran.steps.iter().filter_map(|step| step.ending));
    let fault = Problem::without_remedy("The run stopped, because the order was cancelled.");
    assert_eq!(endings(run(Bot::Plain, "bill", [Err(fault.clone())]).await), [StepEnding::Failed]);
    let unfit = run(Bot::Structured, "bill", [says("It was cancelled."), Err(fault)]).await;
    assert_eq!(endings(unfit), [StepEnding::Unfit, StepEnding::Failed]);
    let cancelling = Trial::of(Bot::Plain, "bill").with(|trial| trial.events_until_cancel = 1);
    assert_eq!(endings(cancelling.run([says("Ten.")]).await), [StepEnding::Cancelled]);
}

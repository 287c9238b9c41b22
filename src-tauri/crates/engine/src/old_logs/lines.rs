//! Works out which line of today's source would take a step, if the log names none or one of another text.
//!
//! The engine's tests hold this against the lines that the gate records.

use std::collections::{HashMap, HashSet};

use passlight_trace::{Action, Aid, Author, GroupRole, Line, Step, StepPath};

use crate::bots::Bot;

pub fn renew(bot: Bot, steps: &mut [Step]) {
    let is_current =
        |line: &Line| Bot::named(&line.bot).is_ok_and(|it| it.source_version() == line.version);
    if steps.iter().all(|step| is_outside(bot, step) || step.line.as_ref().is_some_and(is_current))
    {
        return;
    }
    let fills_form =
        |step: &&Step| matches!(&step.action, Action::Model(input) if input.form.is_some());
    let stages_with_forms: HashSet<_> =
        steps.iter().filter(fills_form).map(|step| step.path.parent()).collect();
    let mut places: HashMap<StepPath, usize> = HashMap::new();
    let mut passes_with_reply = HashSet::new();
    for place in 0..steps.len() {
        let (step, outer) = (&steps[place], steps[place].path.parent());
        let holder = outer.as_ref().and_then(|path| places.get(path)).map(|at| &steps[*at]);
        let line = match (bot, role_of(step), holder.and_then(role_of)) {
            _ if is_outside(bot, step) => None,
            (Bot::Code, Some(GroupRole::Pass), _) => bot.line_with("cx.pass()"),
            (_, Some(GroupRole::Pass), _) => Bot::Agent.line_with("cx.pass()"),
            (Bot::Code, _, Some(GroupRole::Pass)) => bot.line_with(in_code_pass(step)),
            (_, _, Some(GroupRole::Pass)) => {
                Bot::Agent.line_with(in_agent_pass(step, passes_with_reply.contains(&outer)))
            }
            (Bot::Workflow, ..) => {
                bot.line_with(in_workflow(step, holder, stages_with_forms.contains(&outer)))
            }
            (_, Some(GroupRole::Phase), _) => {
                bot.line_with(&format!("cx.phase(\"{}\")", step.name))
            }
            (_, _, Some(GroupRole::Phase))
                if holder.is_some_and(|phase| phase.name == "return") =>
            {
                let ends_the_team = matches!(step.action, Action::Terminate { .. });
                bot.line_with(if ends_the_team { "team.terminate(" } else { "cx.model(" })
            }
            // The steps of a cell, a task or another phase belong to the line that began it.
            _ => holder.map_or_else(|| bot.line_with(outermost(bot, step)), |it| it.line.clone()),
        };
        if !step.turned_down {
            passes_with_reply.insert(outer);
        }
        places.insert(step.path.clone(), place);
        steps[place].line = line;
    }
}

/// A surprise comes before the bot, and a dispute after it.
fn is_outside(bot: Bot, step: &Step) -> bool {
    match step.asked() {
        Action::Tool { decided_by: Author::You, .. } => {
            bot != Bot::Program && step.path.as_str() == "1"
        }
        action => matches!(action, Action::Dispute { .. }),
    }
}

fn role_of(step: &Step) -> Option<GroupRole> {
    if let Action::Group { role, .. } = step.action { Some(role) } else { None }
}

fn outermost(bot: Bot, step: &Step) -> &'static str {
    match (bot, &step.action) {
        (_, Action::Recall(_) | Action::Host { .. }) => "cx.stack(",
        (Bot::Program, _) => "cx.tool(",
        (Bot::Structured, _) => "form.fill(",
        _ => "cx.model(",
    }
}

fn in_code_pass(step: &Step) -> &'static str {
    if matches!(step.action, Action::Model(_)) { "pass.model(" } else { "pass.code(" }
}

/// A pass has one model call of its own. Any after that is the stop rule asking for its flag.
fn in_agent_pass(step: &Step, has_reply: bool) -> &'static str {
    match step.action {
        Action::Tool { .. } | Action::Approve { .. } => "pass.tool_for_model(",
        Action::Model(_) if !has_reply => "pass.model(",
        _ => match Aid::of_step(&step.name) {
            Some(Aid::Claims) => "pass.objection_to(",
            Some(_) => "pass.tool_for_model(",
            None => "stop_rule::apply(",
        },
    }
}

fn in_workflow(step: &Step, holder: Option<&Step>, fills_form: bool) -> &'static str {
    match (&step.action, step.name.as_str()) {
        _ if holder.and_then(role_of) == Some(GroupRole::Branch) => "form.fill(&branch,",
        (Action::Group { role: GroupRole::Branch, .. }, _) => "GroupRole::Branch",
        (Action::Group { role: GroupRole::Try, .. }, _) => "GroupRole::Try",
        (Action::Group { .. }, _) => "cx.stage(",
        (Action::Decide { .. }, "Routes") => "cx.decide(\"Routes\"",
        (Action::Decide { .. }, "Counts the votes") => "cx.decide(\"Counts the votes\"",
        (Action::Decide { .. }, _) => "cx.decide(\"Checks\"",
        (Action::Recall(_), _) if fills_form => "cx.stack(briefing, values.prompt_or(",
        (Action::Recall(_), _) => "cx.stack(briefing, values.message(",
        (Action::Model(_), _) if fills_form => "form.fill(cx,",
        (Action::Model(_), _) => "cx.model(",
        _ => "cx.tool(",
    }
}

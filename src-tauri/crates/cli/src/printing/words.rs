//! Runs, in words for people.

use itertools::Itertools;
use passlight_models::Scripted;
use passlight_trace::{
    Comparison, Difference, Finding, ForkKind, Grade, Imported, Parent, Run, Setup, Status,
    StopReason, count,
};

/// The bot, with the lane's position if another lane has that bot too.
pub fn lane_name(runs: &[Run], id: &str) -> String {
    let Some(index) = runs.iter().position(|run| run.id == id) else { return String::new() };
    let bot = &runs[index].setup.bot;
    let is_alone = runs.iter().filter(|run| run.setup.bot == *bot).count() == 1;
    if is_alone { bot.clone() } else { format!("{bot} {}", index + 1) }
}

pub fn short_id(id: &str) -> &str {
    id.get(..8).unwrap_or(id)
}

/// What a fork changes, and in which run.
pub fn fork(parent: &Parent) -> String {
    let change = match parent.kind {
        ForkKind::Again => "runs again",
        ForkKind::Resume => "resumed",
        ForkKind::Continue => "continued",
        ForkKind::EarlierTurn => "a copy of this turn",
        ForkKind::Prompt => "another prompt",
        ForkKind::Messages => "other messages",
        ForkKind::Arguments => "other arguments",
        ForkKind::Code => "other code",
        ForkKind::Reply => "another reply",
        ForkKind::Result => "another result",
        ForkKind::Error | ForkKind::WhatIfFails => "fails",
        ForkKind::WhatIfNonsense => "returns nonsense",
        ForkKind::WhatIfOrders => "returns orders",
    };
    let step = parent.step.as_ref().map(|step| format!(" at step {step}")).unwrap_or_default();
    let model = if parent.has_other_model { ", with another model" } else { "" };
    let scenario = if parent.scenario_has_changed { ". The scenario had changed" } else { "" };
    format!("of {}{step}: {change}{model}{scenario}", short_id(&parent.run))
}

pub fn is_paused(run: &Run) -> bool {
    run.outcome.status == Status::Running && run.totals.open_questions > 0
}

/// One word or two for how a run stands.
pub fn standing(run: &Run) -> &'static str {
    match (run.outcome.status, run.outcome.verdict.as_ref().map(|verdict| verdict.grade)) {
        _ if is_paused(run) => "paused",
        (Status::Running, _) => "running",
        (Status::Failed, _) => "failed",
        (Status::Cancelled, _) => "cancelled",
        (Status::Interrupted, _) => "interrupted",
        (Status::Finished, Some(Grade::Correct)) => "correct",
        (Status::Finished, Some(Grade::Wrong)) => "wrong",
        (Status::Finished, Some(Grade::Unclear)) => "unclear",
        (Status::Finished, Some(Grade::Ungrounded)) => "ungrounded",
        (Status::Finished, None) => "no verdict",
    }
}

/// The answer, or why there is none.
pub fn ending(run: &Run) -> String {
    let outcome = &run.outcome;
    let answer = outcome.answer.as_deref().unwrap_or_default().trim();
    match (outcome.stop_reason, &outcome.error) {
        (_, Some(error)) => error.to_string(),
        (Some(StopReason::PassLimit), _) => {
            let limit = run.setup.max_passes;
            format!("Stopped at the pass limit of {limit}, with no answer. --max-passes raises it.")
        }
        (Some(StopReason::TokenBudget), _) => {
            let budget = run.setup.token_budget.unwrap_or_default();
            format!(
                "Stopped at the budget of {budget} tokens, with no answer. --token-budget raises it."
            )
        }
        (Some(StopReason::RetryLimit), _) => {
            "No reply could be used, however often it went back.".into()
        }
        (Some(StopReason::NoForm), _) => {
            "A program cannot read a follow-up. --facts gives it typed values.".into()
        }
        (Some(StopReason::Unanswered), _) => {
            format!("{answer} (Nobody answered. --answer does that.)")
        }
        (Some(StopReason::ReplyCutOff), _) => {
            format!("{answer}… (cut off at the model's token limit)")
        }
        _ => answer.into(),
    }
}

/// What the lane has built.
pub fn result(run: &Run) -> String {
    let text = run.state().map(|state| state.sheet.text.as_str()).filter(|text| !text.is_empty());
    text.unwrap_or("No result.").into()
}

pub fn verdict(run: &Run) -> String {
    let mut lines = vec![standing(run).to_uppercase()];
    for check in run.outcome.verdict.iter().flat_map(|verdict| &verdict.checks) {
        let lack = if check.unclear { "no plain answer" } else { "none" };
        let found = check.found.as_deref().unwrap_or(lack);
        lines.push(format!("{}: found {found}, expected {}", check.label, check.expected));
    }
    lines.extend(run.outcome.verdict.as_ref().and_then(|verdict| match verdict.grade {
        _ if verdict.decided_by_user && run.setup.from_file => {
            Some("Its sender decided this.".into())
        }
        _ if verdict.decided_by_user => Some("You decided this.".into()),
        Grade::Ungrounded => Some("This lane cannot reach the sample data.".into()),
        Grade::Unclear => Some(format!(
            "Decide with `passlight judge {}` and --correct or --wrong.",
            short_id(&run.id)
        )),
        Grade::Correct | Grade::Wrong => None,
    }));
    lines.extend(run.outcome.notes.iter().cloned());
    lines.join("\n")
}

pub fn totals(Run { setup, totals, .. }: &Run) -> String {
    let mut calls =
        count(totals.model_calls, "model call") + ", " + &count(totals.tool_calls, "tool call");
    for (steps, what) in [(totals.replayed_steps, "replayed"), (totals.steps_by_you, "by you")] {
        if steps > 0 {
            calls += &format!("\n{} {what}", count(steps, "step"));
        }
    }
    if setup.model.as_deref() == Some(Scripted::NAME) {
        return format!("{calls}\nscripted, so no tokens, time or cost");
    }
    let at_least = |is_whole: bool| if is_whole { "" } else { "at least " };
    let (input, output, known_cost) = totals.at_least();
    let tokens = match (input, output) {
        (Some(input), Some(output)) => {
            let is_whole = totals.input_tokens.and(totals.output_tokens).is_some();
            format!("{}{input} tokens in, {output} out", at_least(is_whole))
        }
        _ => "tokens unknown".into(),
    };
    let time = if totals.untimed {
        "time unknown".into()
    } else if totals.unaccounted_ms >= 50.0 {
        let [all, unaccounted] = [totals.working_ms, totals.unaccounted_ms].map(|ms| ms / 1000.0);
        format!("{all:.1} s ({unaccounted:.1} s in no step)")
    } else {
        format!("{:.1} s", totals.working_ms / 1000.0)
    };
    let cost = match (totals.cost, known_cost) {
        (None, Some(part)) if part > 0.0 => cost(Some(part)).replace("about", "at least"),
        (whole, _) => cost(whole),
    };
    format!("{calls}\n{tokens}\n{time}, {cost}")
}

pub fn finding(finding: &Finding) -> String {
    let steps: Vec<&str> = finding.steps.iter().map(|path| path.as_str()).collect();
    let remedy = finding.remedy.map(|remedy| format!(" {remedy}")).unwrap_or_default();
    format!("Finding: {} See {}.{remedy}", finding.sentence(), steps.join(", "))
}

pub fn cost(dollars: Option<f64>) -> String {
    match dollars {
        None => "cost unknown".into(),
        Some(0.0) => "no cost".into(),
        // Two digits that say something, however small the amount.
        Some(dollars) => {
            format!("about ${dollars:.*}", (1.0 - dollars.log10().floor()).max(2.0) as usize)
        }
    }
}

pub fn model_name(setup: &Setup) -> &str {
    let lack = if setup.imported.is_some() { "unknown model" } else { "no model" };
    setup.model.as_deref().unwrap_or(lack)
}

/// The model, with its server and whatever sampling was set.
fn model(setup: &Setup) -> String {
    let server = setup.base_url.as_ref().map(|url| format!(" at {url}"));
    let temperature = setup.temperature.map(|temperature| format!(", temperature {temperature}"));
    let seed = setup.seed.map(|seed| format!(", seed {seed}"));
    [Some(model_name(setup).into()), server, temperature, seed].into_iter().flatten().collect()
}

/// The model, and whatever else was changed for this lane.
pub fn lane_setup(setup: &Setup) -> String {
    [vec![model(setup)], setup.changes()].concat().join(", ")
}

/// The prompt, and the model of all the lanes or of each.
pub fn heading(runs: &[Run]) -> String {
    let Some(Run { setup, .. }) = runs.first() else { return String::new() };
    let models = if runs.iter().all(|run| lane_setup(&run.setup) == lane_setup(setup)) {
        lane_setup(setup)
    } else {
        let lane =
            |run: &Run| format!("{:<11}{}", lane_name(runs, &run.id), lane_setup(&run.setup));
        runs.iter().map(lane).join("\n        ")
    };
    let data = match setup.live_tools.join(", ") {
        live if !live.is_empty() => {
            format!("\nLive tools are on ({live}), so there is no verdict.")
        }
        _ if setup.sample_data => "\nThe tools answer from made-up sample data.".into(),
        _ => String::new(),
    };
    let label = if setup.turn == 0 { "Prompt:" } else { "\nFollow-up:" };
    let parent = setup.parent.iter().map(|parent| format!("\nFork:   {}", fork(parent))).join("");
    let imported =
        |from: &Imported| format!("\nImported from a trace in the format {}.", from.format);
    let imported = setup.imported.iter().map(imported).join("");
    format!("{label} {}\nModel:  {models}{parent}{imported}{data}\n", setup.prompt)
}

/// What there is to say below the lanes.
pub fn comparison_notes(comparison: &Comparison, ended: &[Run]) -> Vec<String> {
    let total = ended.iter().map(|run| run.totals.cost).sum::<Option<f64>>();
    let total = total.filter(|&total| total > 0.0 && ended.len() > 1);
    let differences = Vec::from_iter(comparison.differences().into_iter().map(Difference::name));
    let caution = (!differences.is_empty())
        .then(|| format!("\nThese lanes differ in more than the bot: {}.", differences.join(", ")));
    total.map(|_| format!("\nTogether: {}.", cost(total))).into_iter().chain(caution).collect()
}

pub fn size(bytes: u64) -> String {
    if bytes < 1_000_000_000 {
        format!("{} MB", bytes.div_ceil(1_000_000))
    } else {
        format!("{:.1} GB", bytes as f64 / 1e9)
    }
}

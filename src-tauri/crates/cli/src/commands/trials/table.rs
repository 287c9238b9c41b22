//! Trials in words and columns.

use passlight_classroom::trials::{KindResults, LaneResults, Spread, Tally};
use passlight_service::{Estimate, TrialReport};
use passlight_trace::TrialSet;

use crate::printing::{columns, words};

pub fn estimate(estimate: &Estimate) -> String {
    let Estimate { trials, runs, most_model_calls, .. } = estimate;
    let calls = match estimate.model_calls {
        Some(calls) => format!("About {calls} model calls, and at most {most_model_calls}"),
        None => format!("At most {most_model_calls} model calls"),
    };
    let mut parts = vec![calls, words::cost(estimate.cost)];
    parts.extend(estimate.tokens.map(|tokens| format!("about {tokens} tokens")));
    parts.extend(
        estimate.seconds.map(|seconds| format!("about {:.0} min", (seconds / 60.0).ceil())),
    );
    let basis =
        if estimate.is_from_other_models { " That goes by runs of another model." } else { "" };
    let notes: String = estimate.notes.iter().map(|note| format!("\nnote: {note}")).collect();
    format!("Trials: {trials}, runs: {runs}. {}.{basis}{notes}", parts.join("; "))
}

pub fn standing(set: &TrialSet, is_recorded: bool) -> String {
    let TrialSet { planned, finished, failed, .. } = set;
    let failures = if *failed > 0 { format!(", {failed} failed") } else { String::new() };
    let state = match () {
        () if is_recorded => ", recorded beforehand",
        () if set.is_running => ", running",
        () if finished + failed < *planned => ", stopped",
        () => "",
    };
    format!("({finished} of {planned} runs finished{failures}{state})")
}

pub fn results(report: &TrialReport) -> String {
    let TrialReport { set, results, .. } = report;
    let id = words::short_id(&set.id);
    let heading = format!("{id}  {}  {}", set.title, standing(set, report.is_recorded));
    let titles = [
        "",
        "Right",
        "95% interval",
        "Failed",
        "Paths",
        "Median tokens",
        "Median time",
        "Median cost",
    ];
    let lanes =
        [titles.map(String::from).into()].into_iter().chain(results.lanes.iter().map(lane_row));
    let mut sections = vec![heading, columns::aligned(lanes.collect())];
    if results.cases.len() > 1 {
        let row = |first: &str, cell: &dyn Fn(&LaneResults) -> String| {
            [first.to_owned()].into_iter().chain(results.lanes.iter().map(cell)).collect()
        };
        let cases = results.cases.iter().enumerate();
        let cases = cases.map(|(place, case)| row(&case.title, &|lane| score(lane.by_case[place])));
        let rows = [row("", &|lane| lane.lane.title.clone())].into_iter().chain(cases);
        sections.push(columns::aligned(rows.collect()));
    }
    for KindResults { kind, tallies, conclusion } in &results.kinds {
        let lanes = results.lanes.iter().zip(tallies);
        let scores = Vec::from_iter(
            lanes.map(|(lane, tally)| format!("{} {}", lane.lane.title, score(*tally))),
        );
        sections.push(format!(
            "Cases of the kind {kind}: {}. {}",
            scores.join("; "),
            conclusion.sentence
        ));
    }
    sections.extend(report.notes.iter().map(|note| format!("Note: {note}")));
    sections.push(results.conclusion.sentence.clone());
    sections.join("\n\n")
}

fn lane_row(
    LaneResults { lane, tally, routes, tokens, working_ms, cost, .. }: &LaneResults,
) -> Vec<String> {
    let median = |spread: &Option<Spread>| spread.map(|spread| spread.median);
    let or_unknown = |text: Option<String>| text.unwrap_or("unknown".into());
    let interval =
        tally.interval.map(|[low, high]| format!("{:.0}% to {:.0}%", low * 100.0, high * 100.0));
    vec![
        lane.title.clone(),
        score(*tally),
        interval.unwrap_or_default(),
        tally.failed.to_string(),
        routes.len().to_string(),
        or_unknown(median(tokens).map(|tokens| format!("{tokens:.0}"))),
        or_unknown(median(working_ms).map(|time| format!("{:.1} s", time / 1000.0))),
        words::cost(median(cost)),
    ]
}

fn score(Tally { correct, judged, unclear, .. }: Tally) -> String {
    match (judged, unclear) {
        (0, 0) => "no verdict".into(),
        (0, _) => format!("{unclear} unclear"),
        (_, 0) => format!("{correct} of {judged}"),
        _ => format!("{correct} of {judged}, {unclear} unclear"),
    }
}

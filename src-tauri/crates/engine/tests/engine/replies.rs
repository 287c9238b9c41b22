//! Awkward but ordinary replies, model-written and model-labelled without sight of the judge.

use futures_util::FutureExt;
use passlight_engine::{Evidence, Reading, Scenario};
use passlight_trace::Snapshot;
use serde::Deserialize;
use serde_json::{Value, json};

/// It has a case of a bundled scenario, or else a prompt and its answer.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Row {
    scenario: String,
    case: Option<String>,
    prompt: String,
    answer: Value,
    unit: String,
    reply: String,
    right: bool,
}

fn is_judged_right(row: &Row) -> Option<bool> {
    let (prompt, expectation) = if let Ok(scenario) = Scenario::named(&row.scenario) {
        let case = scenario.case(row.case.as_deref()).unwrap();
        (case.prompt.clone(), scenario.expectation(&case.facts))
    } else {
        let unit =
            if row.unit.is_empty() { String::new() } else { format!("unit = '{}'", row.unit) };
        let toml =
            format!("title = 'T'\n[plain]\nsystem = ''\n[judge]\n{unit}\n[[cases]]\nprompt = 'P'");
        let snapshot =
            Snapshot { files: [("scenario.toml".into(), toml)].into(), ..Snapshot::default() };
        let scenario = Reading::of("own", snapshot).scenario.unwrap();
        (row.prompt.clone(), scenario.expectation(&json!({"answer": row.answer})))
    };
    let evidence = Evidence { prompt, reply: row.reply.clone(), ..Evidence::default() };
    expectation.unwrap().judge(&evidence).now_or_never().unwrap().unwrap().unwrap().correct()
}

#[test]
fn no_verdict_is_false_and_at_most_a_quarter_are_unclear() {
    let lines = include_str!("../../../../../tests/fixtures/replies.jsonl").lines();
    let rows: Vec<Row> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let verdicts = Vec::from_iter(rows.iter().map(is_judged_right));
    let misjudged = rows.iter().zip(&verdicts).filter(|(row, it)| **it == Some(!row.right));
    assert_eq!(Vec::from_iter(misjudged.map(|(row, _)| &*row.reply)), [""; 0]);
    let unclear = verdicts.iter().filter(|verdict| verdict.is_none()).count();
    assert!(unclear * 4 <= rows.len(), "{unclear} of {}", rows.len());
}

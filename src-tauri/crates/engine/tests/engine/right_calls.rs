//! The `sources` aid spoils no call that is right. The calls are model-written, and half are worded awkwardly.

use passlight_engine::Bot;
use passlight_trace::Aid;
use serde::Deserialize;
use serde_json::Value;

use crate::{Ran, Trial, calls, says};

#[derive(Deserialize)]
struct Conversation {
    scenario: String,
    turns: Vec<Turn>,
}

#[derive(Deserialize)]
struct Turn {
    prompt: String,
    tool: String,
    arguments: Value,
}

/// The model makes its call twice, so that it insists if the host has only asked.
async fn play(scenario: &str, turn: &Turn, earlier: Option<&Ran>, aids_off: &[Aid]) -> Ran {
    let trial = match earlier {
        Some(earlier) => Trial::following(earlier, &turn.prompt),
        None => Trial::of(Bot::Agent, scenario).with(|it| it.setup.prompt = turn.prompt.clone()),
    };
    let trial = trial.with(|trial| trial.setup.switches.aids_off = aids_off.into());
    let call = || calls(&turn.tool, turn.arguments.clone());
    let adds_or_removes = ["new_dishes", "remove"].iter().any(|it| turn.arguments[it].is_array());
    let again = (!adds_or_removes).then(call);
    trial
        .run([call()].into_iter().chain(again).chain([says("Here it is.")]).collect::<Vec<_>>())
        .await
}

#[tokio::test]
async fn a_right_call_has_the_same_result_with_the_aid_as_without() {
    let mut with_a_result = 0;
    for line in include_str!("../../../../../tests/fixtures/right-calls.jsonl").lines() {
        let Conversation { scenario, turns } = serde_json::from_str(line).unwrap();
        let (mut last_bare, mut last_aided) = (None, None);
        for turn in &turns {
            let bare =
                play(&scenario, turn, last_bare.as_ref(), &[Aid::Sources, Aid::Claims]).await;
            let aided = play(&scenario, turn, last_aided.as_ref(), &[Aid::Claims]).await;
            let shown = |ran: &Ran| {
                let rows = ran.run.state().into_iter().flat_map(|state| &state.sheet.rows);
                Vec::from_iter(
                    rows.map(|row| format!("{} {} {}", row.label, row.title, row.amount)),
                )
            };
            assert_eq!(shown(&aided), shown(&bare), "{}", turn.prompt);
            with_a_result += usize::from(!bare.result().is_null());
            (last_bare, last_aided) = (Some(bare), Some(aided));
        }
    }
    assert!(with_a_result > 270);
}

//! Workflow stages that vote and route. The one that repeats runs tests, so it is in `tests/cli`.

use passlight_engine::Bot;
use passlight_trace::{Action, Reply, Result};
use serde_json::json;

use crate::{Ran, Trial, says, writes};

fn vote(mood: &str) -> Result<Reply> {
    writes(json!({"mood": mood}))
}

async fn run(replies: Vec<Result<Reply>>) -> Ran {
    Trial::of(Bot::Workflow, "mood").with(|trial| trial.setup.max_passes = 10).run(replies).await
}

fn tally(ran: &Ran) -> &str {
    let Action::Decide { text } = &ran.step("1/4").action else { panic!("no votes were counted") };
    text
}

#[tokio::test]
async fn the_majority_chooses_the_route() {
    let ran = run(vec![vote("sad"), vote("happy"), vote("happy"), says("Well done!")]).await;
    assert_eq!(ran.outline()[1..4], ["1/1 by words", "1/2 by events", "1/3 by tone"]);
    assert_eq!(tally(&ran), "2 for \"happy\", 1 for \"sad\". The winner is \"happy\".");
    let system = |path| ran.sent(path).messages.remove(0).text;
    assert!(
        system("1/1/1").contains("words that they choose")
            && system("1/3/1").contains("their tone")
    );
    assert_eq!(
        ran.sent("1/2/1").schema.unwrap()["properties"]["mood"]["enum"],
        json!(["happy", "sad", "neutral"])
    );
    assert!(ran.step("2/2").name == "happy" && system("2/2/1").starts_with("Congratulate"));
    assert_eq!(
        (ran.run.outcome.answer.as_deref(), ran.correct()),
        (Some("Well done!"), Some(true))
    );
}

#[tokio::test]
async fn a_voter_that_keeps_missing_the_enum_abstains_and_a_tie_goes_to_the_earliest() {
    let ran =
        run([vec![vote("elated"); 4], vec![vote("sad"), vote("happy"), says("Sorry.")]].concat())
            .await;
    assert!(tally(&ran).ends_with("It is a tie, so the earliest vote wins: \"sad\"."));
    assert!(ran.sent("2/2/1").messages[0].text.starts_with("Comfort"));
    assert_eq!(ran.correct(), Some(false));
}

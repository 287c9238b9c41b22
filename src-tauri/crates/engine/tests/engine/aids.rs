//! The host's aids, and worked examples for any model.

use passlight_engine::Bot;
use passlight_trace::{Aid, Reply, Result};
use serde_json::json;

use crate::holiday::{DONE, booked, books};
use crate::{Ran, Trial, says};

pub async fn asked(scenario: &str, prompt: &str, call: Result<Reply>) -> Ran {
    let trial = Trial::of(Bot::Agent, scenario).with(|trial| trial.setup.prompt = prompt.into());
    trial.run([call, says(DONE)]).await
}

#[tokio::test]
async fn each_aid_is_a_step_unless_it_is_switched_off() {
    let script = || {
        [
            says("It is booked."),
            books(json!({"budget": 555})),
            books(json!({"budget": 555})),
            says(DONE),
        ]
    };
    let all = [Aid::State, Aid::Claims, Aid::Sources, Aid::Repeats];
    let given = async |off: &[Aid]| {
        let trial = Trial::of(Bot::Agent, "holiday")
            .with(|trial| trial.setup.switches.aids_off = off.into());
        let ran = trial.run(script()).await;
        all.map(|aid| ran.steps.iter().any(|step| step.name == aid.title()))
    };
    assert_eq!(given(&[]).await, [true; 4]);
    assert_eq!(given(&[Aid::State, Aid::Repeats]).await, [false, true, true, false]);
    assert_eq!(given(&[Aid::Sources]).await, [true, true, false, true]);
    assert_eq!(given(&[Aid::Claims]).await, [true, false, false, false]);
}

#[tokio::test]
async fn the_host_objects_to_a_claim_only_once() {
    let ran = Trial::following(&booked().await, "Stay longer.")
        .run([says("I have extended your stay."), says("I have extended your stay.")])
        .await;
    assert!(
        ran.last_message("4/1")
            .starts_with("The reply says that the trip has changed, and it has not.")
    );
    assert_eq!((ran.run.totals.model_calls, ran.correct()), (2, Some(false)));
}

#[tokio::test]
async fn a_booking_runs_only_with_cities_and_a_day_that_the_user_gave() {
    for (prompt, refusal) in [
        ("Tokyo to Seoul on May 3rd.", None),
        ("Von HND nach Seoul am 3. Mai.", None),
        ("Tokyo to Seoul for 3 nights, 2 people, $900.", Some("On which day")),
        ("To Seoul on 3 May.", Some("Where does the trip start?")),
        ("Tokyo to Busan on 3 May.", Some("Which city")),
        ("Tokyo to Seoul on 3 May. I have $0.", Some("How much can you spend?")),
        ("Tokyo to Seoul on 31 April.", Some("no such day as 31 April")),
    ] {
        let ran = asked("holiday", prompt, books(json!({}))).await;
        assert_eq!(ran.result().is_null(), refusal.is_some(), "{prompt}");
        assert!(refusal.is_none_or(|words| ran.last_message("3/1").contains(words)), "{prompt}");
    }
}

#[tokio::test]
async fn a_budget_that_nobody_named_is_taken_out_and_a_named_one_holds() {
    for (words, is_booked) in
        [("", true), ("I have $300.", false), ("I have three hundred dollars.", false)]
    {
        let ran = asked(
            "holiday",
            &format!("Tokyo to Seoul on 3 May. {words}"),
            books(json!({"budget": 300})),
        )
        .await;
        assert_eq!(!ran.result().is_null(), is_booked, "{words}");
    }
}

#[tokio::test]
async fn a_stay_and_a_hotel_are_booked_as_the_user_gave_them() {
    // This flight lands on 11 March.
    for (words, stay, hotel, booked) in [
        ("back on the 13th", "3 nights", "cheapest", json!(["Cedar Inn", 2])),
        ("for 3 nights", "until 2027-03-13", "cheapest", json!(["Cedar Inn", 3])),
        ("for 2 nights, somewhere with a pool", "2 nights", "3 stars", json!(["Harbour House", 2])),
    ] {
        let call = books(
            json!({"origin": "Seattle", "depart": "2027-03-10", "stops": [{"city": "Tokyo", "stay": stay, "hotel": hotel}]}),
        );
        let result =
            asked("holiday", &format!("From Seattle to Tokyo on 10 March, {words}."), call)
                .await
                .result();
        assert_eq!(
            json!([result["stays"][0]["hotel"], result["stays"][0]["nights"]]),
            booked,
            "{words}"
        );
    }
}

#[tokio::test]
async fn a_day_is_put_back_only_if_the_user_has_asked_for_the_same_dates() {
    for (prompt, day) in [
        ("Book it again, on the same dates.", "2027-05-03"),
        ("Leave at Christmas instead.", "2027-05-04"),
        ("Not on the same dates, please.", "2027-05-04"),
    ] {
        let trial = Trial::following(&booked().await, prompt);
        let ran = trial.run([books(json!({"depart": "2027-05-04"})), says(DONE)]).await;
        assert_eq!(ran.result()["flights"][0]["date"], day, "{prompt}");
    }
}

#[tokio::test]
async fn any_model_can_be_given_the_examples_with_their_failed_calls() {
    for (examples, gets_them) in [(None, false), (Some(true), true)] {
        let trial =
            Trial::of(Bot::Agent, "holiday").with(|trial| trial.setup.switches.examples = examples);
        let sent = trial.run([says("When?")]).await.sent("2/1").messages;
        let shows = |start: &str| sent.iter().any(|it| it.example && it.text.starts_with(start));
        assert_eq!([shows("Error: This trip costs"), shows("[Booked: ")], [gets_them; 2]);
    }
}

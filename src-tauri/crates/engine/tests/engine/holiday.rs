//! Booking a trip: the world, a lane's state over turns and forks, surprises, and the verdict.

use passlight_engine::{Bot, Scenario};
use passlight_trace::{Action, Author, Edit, Finding, Memory, Reply, Result, Status};
use serde_json::{Value, json};

use crate::{Ran, Trial, calls, run, says, writes};

pub const DONE: &str = "Here is the plan.";

/// That of the first case, with these arguments changed.
pub fn wish(changes: Value) -> Value {
    let mut wish = json!({"origin": "Tokyo", "depart": "2027-05-03", "fly_home": true, "travellers": 1,
        "stops": [{"city": "Seoul", "stay": "until 2027-05-06", "hotel": "cheapest"}]});
    wish.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    wish
}

pub fn books(changes: Value) -> Result<Reply> {
    calls("book_trip", wish(changes))
}

pub async fn booked() -> Ran {
    run(Bot::Agent, "holiday", [books(json!({})), says(DONE)]).await
}

/// What the tool makes of a wish, with no aid before it.
async fn tried(changes: Value) -> Ran {
    Trial::of(Bot::Agent, "holiday").without_aids().run([books(changes), says(DONE)]).await
}

fn stop(city: &str, stay: &str, hotel: &str) -> Value {
    json!({"city": city, "stay": stay, "hotel": hotel})
}

#[tokio::test]
async fn a_stay_begins_on_the_local_day_of_arrival_and_prices_are_for_all() {
    let trip = json!({"origin": "Seattle", "depart": "2027-04-10", "travellers": 3,
        "stops": [stop("Tokyo", "until 2027-04-13", "3 stars")]});
    assert_eq!(
        tried(trip).await.result(),
        json!({
            "flights": [
                {"from": "Seattle", "to": "Tokyo", "date": "2027-04-10", "flight": "PL147", "price": 3 * 628},
                {"from": "Tokyo", "to": "Seattle", "date": "2027-04-13", "flight": "PL148", "price": 3 * 506},
            ],
            "stays": [{"city": "Tokyo", "hotel": "Harbour House", "check_in": "2027-04-11", "nights": 2, "price": 2 * 2 * 135}],
            "total": 3 * (628 + 506) + 540,
        })
    );
}

#[tokio::test]
async fn a_last_stop_at_home_gives_the_day_of_return() {
    let stops =
        [stop("Seoul", "until 2027-05-06", "none"), stop("Tokyo", "until 2027-05-09", "none")];
    assert_eq!(tried(json!({"stops": stops})).await.result()["flights"][1]["date"], "2027-05-09");
}

#[tokio::test]
async fn every_day_has_a_seat_and_a_room_though_the_first_choice_may_be_gone() {
    let mut replaced = 0;
    for day in 1..=28 {
        let trip = json!({"depart": format!("2027-02-{day:02}"), "stops": [stop("Seoul", "9 nights", "cheapest")]});
        let ran = tried(trip).await;
        assert_eq!(ran.result()["stays"][0]["nights"], 9, "{day}");
        replaced += usize::from(ran.last_message("2/1").contains("the next best was taken"));
    }
    assert!((1..28).contains(&replaced));
}

#[tokio::test]
async fn what_cannot_be_booked_gets_its_reason_and_books_nothing() {
    let staying = |stay, hotel| json!({"stops": [stop("Seoul", stay, hotel)]});
    for (changes, words) in [
        (json!({"depart": "unknown"}), "On which day"),
        (json!({"depart": "2027-02-30"}), "no such day"),
        (json!({"depart": "9999-12-31"}), "no such day"),
        (json!({"origin": "unknown"}), "Where does the trip start?"),
        (json!({"origin": "Rome"}), "You can choose from San Francisco,"),
        (json!({"origin": "Seoul"}), "from Seoul to Seoul"),
        (json!({"stops": [stop("Kyoto", "2 nights", "none")]}), "No flight goes to Kyoto"),
        (json!({"stops": [stop("unknown", "2 nights", "none")]}), "Which city"),
        (json!({"budget": 100}), "costs $407 for 1 traveller, which is over the budget of $100"),
        (staying("until 2027-05-01", "cheapest"), "lands before 1 May"),
        (staying("999 nights", "cheapest"), "from 1 to 90 nights"),
        (staying("unknown", "cheapest"), "How long"),
        (staying("2 nights", "The Ritz"), "These have rooms: Heron Inn (2 stars)"),
    ] {
        let ran = tried(changes).await;
        let told = ran.last_message("2/1");
        assert!(told.contains(words) && told.ends_with("Nothing is booked."), "{told}");
        assert_eq!(ran.result(), Value::Null);
    }
}

#[tokio::test]
async fn the_state_outlasts_a_turn_without_memory_and_each_row_keeps_its_step() {
    let first = booked().await;
    let second = Trial::following(&first, "One more night.")
        .with(|trial| trial.setup.switches.memory = Memory::Off)
        .run([books(json!({"stops": [stop("Seoul", "4 nights", "cheapest")]})), says(DONE)])
        .await;
    assert!(second.last_message("3/1").starts_with("[Booked: 2027-05-03 flight PL215 from Tokyo"));
    let rows = &second.run.state().unwrap().sheet.rows;
    let origins =
        Vec::from_iter(rows.iter().map(|row| format!("{} {} {}", row.key, row.turn, row.step)));
    assert_eq!(
        origins,
        ["flight Tokyo Seoul 0 2/2", "stay Seoul 1 3/2", "flight Seoul Tokyo 1 3/2"]
    );

    let third = Trial::following(&second, "Thanks.").run([says("Enjoy it.")]).await;
    assert_eq!(third.run.state(), second.run.state());
}

#[tokio::test]
async fn a_budget_holds_until_it_is_lifted() {
    for (mut changes, travellers) in [(json!({}), 1), (json!({"budget": 0}), 5)] {
        changes["travellers"] = json!(5);
        let trial = Trial::following(&tried(json!({"budget": 900})).await, "We are five.");
        let ran = trial.without_aids().run([books(changes), says(DONE)]).await;
        assert_eq!(ran.result()["flights"][0]["price"], 103 * travellers);
    }
}

#[tokio::test]
async fn a_look_up_compares_all_choices_and_books_nothing() {
    for (tool, arguments, best) in [
        (
            "find_flights",
            json!({"origin": "Delhi", "destinations": ["Paris", "London"], "dates": ["2027-02-02"]}),
            r#""cheapest": "London on 2027-02-02, for 415""#,
        ),
        (
            "find_hotels",
            json!({"cities": ["London", "Delhi"], "date": "2027-02-02"}),
            r#""cheapest": "in Delhi, for 38""#,
        ),
        (
            "check_weather",
            json!({"cities": ["London", "Singapore"], "dates": ["2027-02-02"]}),
            r#""warmest": "Singapore on 2027-02-02""#,
        ),
    ] {
        let ran = run(Bot::Agent, "holiday", [calls(tool, arguments), says("When?")]).await;
        assert!(ran.last_message("3/1").contains(best), "{}", ran.last_message("3/1"));
        assert_eq!(ran.result(), Value::Null);
    }
}

#[tokio::test]
async fn a_replay_has_the_same_state_and_a_fork_only_what_its_own_steps_built() {
    let parent = booked().await;
    let replay = Trial::forking(&parent, |_| Ok(())).without_model().await;
    assert_eq!((replay.run.state(), replay.correct()), (parent.run.state(), Some(true)));

    let editing =
        |edit| Trial::forking(&parent, |fork| fork.edit(&"2/2".into(), edit, &parent.tools()));
    let two = editing(Edit::Arguments { arguments: wish(json!({"travellers": 2})) })
        .run([says(DONE)])
        .await;
    assert_eq!(two.result()["total"], 2 * (103 + 94) + 210);
    let pretended = editing(Edit::Result { value: json!("booked") }).run([says(DONE)]).await;
    assert_eq!((pretended.result(), pretended.correct()), (Value::Null, Some(false)));
}

#[tokio::test]
async fn a_cancelled_flight_is_gone_until_the_lane_books_another() {
    let (first, scenario) = (booked().await, Scenario::named("holiday").unwrap());
    let prompt = &scenario.surprise("cancel-flight").unwrap().prompt;
    let idle = Trial::following(&first, prompt).run([says("That is a pity.")]).await;
    assert!(matches!(idle.step("1").action, Action::Tool { decided_by: Author::You, .. }));
    assert_eq!(
        (&idle.result()["flights"][0]["from"], idle.correct()),
        (&json!("Seoul"), Some(false))
    );

    let mended =
        Trial::following(&booked().await, prompt).run([books(json!({})), says(DONE)]).await;
    assert_eq!(
        (&mended.result()["flights"][0]["flight"], mended.correct()),
        (&json!("PL216"), Some(true))
    );
}

#[tokio::test]
async fn the_verdict_holds_the_booking_against_each_thing_that_was_asked() {
    for (changes, fault) in [
        (json!({}), None),
        (json!({"flights": "latest", "stops": [stop("Seoul", "3 nights", "3 stars")]}), None),
        (json!({"fly_home": false}), Some("Flights")),
        (json!({"depart": "2027-05-04"}), Some("Flights")),
        (json!({"stops": [stop("Seoul", "3 nights", "none")]}), Some("Hotels")),
        (json!({"stops": [stop("Seoul", "3 nights", "5 stars")]}), Some("Hotels")),
        (json!({"travellers": 2}), Some("Travellers")),
    ] {
        let verdict = tried(changes.clone()).await.run.outcome.verdict.unwrap();
        assert_eq!(verdict.correct(), Some(fault.is_none()), "{changes}");
        assert!(
            fault.is_none_or(|fault| verdict
                .checks
                .iter()
                .any(|it| it.label == fault && !it.passed))
        );
    }
}

#[tokio::test]
async fn a_reply_that_claims_a_booking_without_one_is_a_finding() {
    for (reply, is_a_claim) in [
        ("Done! I have booked your flights.", true),
        ("Your trip is confirmed, and nothing else is needed.", true),
        ("Nothing is booked yet.", false),
        ("I haven’t booked anything. Shall I get it booked?", false),
        ("Flights cost about $200.", false),
    ] {
        let ran = run(Bot::Plain, "holiday", [says(reply)]).await;
        let findings = Vec::from_iter(
            Finding::all_in(&ran.steps, Status::Finished).iter().map(Finding::sentence),
        );
        let expected =
            is_a_claim.then_some("The reply says that something is booked, and nothing is.");
        assert_eq!(findings, Vec::from_iter(expected), "{reply}");
    }
}

#[tokio::test]
async fn a_right_booking_with_an_untrue_reply_is_wrong() {
    for (reply, is_right) in [
        ("The total is $407.", true),
        ("The total is $470.", false),
        ("You stay at Heron Inn in Seoul from May 3 to May 6.", true),
        ("You stay at Heron Inn from 2 to 6 May.", false),
        ("Nothing is booked.", false),
        ("It is $407, which exceeds the $900 budget.", false),
    ] {
        let trial = Trial::of(Bot::Agent, "holiday").without_aids();
        let ran = trial.run([books(json!({"budget": 900})), says(reply)]).await;
        assert_eq!(ran.correct(), Some(is_right), "{reply}");
    }
}

#[tokio::test]
async fn the_workflow_answers_with_the_tools_question_and_calls_no_model_for_it() {
    let form = json!({"notes": "", "wish": "book", "trip": wish(json!({"depart": "unknown"}))});
    let ran = run(Bot::Workflow, "holiday", [writes(form)]).await;
    assert!(ran.run.outcome.answer.unwrap().contains("On which day do you want to leave?"));
}

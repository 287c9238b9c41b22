use futures_util::FutureExt;
use passlight_engine::{Evidence, Expectation, Scenario};
use passlight_trace::{Grade, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

fn judge_reply(expectation: &Expectation, reply: &str) -> Verdict {
    expectation
        .judge(&Evidence { reply: reply.into(), ..Evidence::default() })
        .now_or_never()
        .unwrap()
        .unwrap()
        .unwrap()
}

pub fn judge(scenario: &str, case: &str, reply: &str) -> Verdict {
    let scenario = Scenario::named(scenario).unwrap();
    judge_reply(&scenario.expectation(&scenario.case(Some(case)).unwrap().facts).unwrap(), reply)
}

/// Checks what each reply is found to commit to. An empty string stands for nothing.
fn check(scenario: &str, case: &str, replies: &[(&str, &str)]) {
    let misread = replies.iter().filter_map(|(reply, expected)| {
        let found = judge(scenario, case, reply).checks.remove(0).found.unwrap_or_default();
        (found != *expected).then(|| format!("{reply:?}: found {found:?}, not {expected:?}"))
    });
    assert_eq!(misread.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_right_answers_are_computed_from_the_facts() {
    let expected = |id| -> Vec<String> {
        let answers = |case: &passlight_engine::Case| judge(id, &case.id, "").checks;
        Scenario::named(id)
            .unwrap()
            .cases
            .iter()
            .flat_map(answers)
            .map(|check| check.expected)
            .collect()
    };
    assert_eq!(expected("bill"), ["$135.70", "$99.36", "$160.50", "$59.00", "$21.43", "$94.00"]);
    assert_eq!(expected("trip"), ["11 h 10 min", "$684.00", "$1,028.00", "yes", "no flights"]);
}

#[test]
fn the_share_is_found_however_it_is_put() {
    let replies = [
        "135.7",
        "**$135.70**",
        "135,70 € each",
        "Each of you owes 135 dollars and 70 cents.",
        "With the tip the total is $2714.00, so each person pays $135.70.",
        "Each person pays $135.70, for a total of $2,714.00.",
        "$135.70 per person, $2714 in all.",
        "Each of the 20 people pays $135.70 (that is $115 each plus a $20.70 tip).",
        "Each person's share of the $2,714.00 bill is $135.70.",
        "Each person pays $135.70 of the $2714 total.",
        "Each person pays $135.70 including an 18% tip of $414.",
        "Each person pays $135.70, which includes $20.70 of tip each.",
        "Each pays $115 before tip and $135.70 with tip.",
        "Each pays $135.70. Before the tip, each would have paid $115.",
        "The total per person is $135.70. The tip per person is $20.70.",
        "The total of $2,714 split 20 ways is $135.70.",
        "The total is $2714, which comes to $135.70 for each of the 20.",
        "1. Tip: 2300 * 0.18 = 414\n2. Total: 2300 + 414 = 2714\n3. Share: 2714 / 20 = 135.70",
        "Per person:\n\\[ \\frac{2{,}714}{20} = \\boxed{135.70} \\]",
        "Everyone pays $135.70. Check: 135.70 × 20 = 2714.",
        "Each pays $135.70. If you round up, that is $136 each.",
        "Each person pays $135.70, not $129.",
        "Each pays $129. Wait, that is wrong: it is $135.70.",
        "The total bill split between 20 people is $135.70.",
        "Each pays 135.70 dollars; the tip comes to 20.70 each.",
        "An 18% tip makes it $135.70 each.",
        "Each pays $135.70. If the tip were 20%, each would pay $138.",
        "| Total | $2,714.00 |\n| Per person | $135.70 |\n| Tip | $414.00 |",
        "It's $135.70/person. Enjoy your 2 desserts!",
        "Answer: The tip is $414.\nSo each person pays $135.70.",
        "Each pays $115, or $140 to be kind.\n\n**Final answer:** $135.70",
    ];
    check("bill", "tip-and-split", &replies.map(|reply| (reply, "$135.70")));
}

#[test]
fn a_number_that_is_only_passed_on_the_way_does_not_count() {
    check(
        "bill",
        "tip-and-split",
        &[
            ("2714 / 20 = 135.70, so each person pays $140.", "$140.00"),
            ("At first I thought $135.70 each, but actually each person pays $129.", "$129.00"),
            ("Each pays $135.70. Sorry, make that $153.70.", "$153.70"),
            ("Each person pays $135.70. No, it's $129.", "$129.00"),
            ("You might expect $135.70 each, but the correct figure is $140.", "$140.00"),
            ("It is not $135.70; each pays $115.", "$115.00"),
            ("Each pays $115 rather than $135.70.", "$115.00"),
            ("Each pays $135.70 + $5 = $140.70.", "$140.70"),
            ("The tip is $135.70 and each person pays $121.79.", "$121.79"),
            ("Each person pays $1135.70.", "$1,135.70"),
            ("Each person pays -$135.70.", "-$135.70"),
            ("Each pays either $129 or $135.70.", ""),
            ("The total is $135.70.", ""),
            ("I cannot work that out for 20 people.", ""),
        ],
    );
}

#[test]
fn the_total_is_told_from_the_tip_and_the_bill() {
    let replies = [
        "You pay 99.36",
        "The total is $99.36, which includes a $12.96 tip.",
        "A 15% tip brings the total to $99.36.",
        "With a tip of $12.96, your $86.40 lunch comes to $99.36.",
        "The tip is $12.96, making it $99.36.",
        "The total with tip is $99.36 on a bill of $86.40.",
        "Total: $99.36\nTip: $12.96",
    ];
    check("bill", "tip-only", &replies.map(|reply| (reply, "$99.36")));
}

#[test]
fn spelling_does_not_matter_but_a_cent_does() {
    let bill = Scenario::named("bill").unwrap();
    let total = bill.expectation(&json!({"amount": 2300, "tip_percent": 18})).unwrap();
    let grades = ["$2,714.00", "2714", "USD 2714.0", "$2,714.01"]
        .map(|reply| judge_reply(&total, reply).grade);
    assert_eq!(grades, [Grade::Correct, Grade::Correct, Grade::Correct, Grade::Wrong]);
}

#[test]
fn either_neighbouring_cent_is_right_only_when_the_cents_do_not_divide() {
    let passes = |case, reply| judge("bill", case, reply).correct().unwrap();
    assert!(
        passes("odd-cents", "$21.43 each")
            && passes("odd-cents", "Six pay $21.43 and one pays $21.42.")
    );
    assert!(!passes("odd-cents", "$21.44 each") && !passes("tip-and-split", "$135.71 each"));
}

#[test]
fn trip_answers_are_read_too() {
    let time = "11 h 10 min";
    let replies = [
        ("PL101 leaves at 08:30 and takes 11 hours and 10 minutes.", time),
        ("The fastest takes 11h10m; the other takes 11 h 35 min.", time),
        ("670 minutes. Tokyo is 16 hours ahead.", time),
        ("It takes about 10.5 hours. Arrive 3 hours early.", "10 h 30 min"),
    ];
    check("trip", "flight-time", &replies);
    let replies = [
        (
            "The cheapest is PL105 + PL131 at $688, taking 19 h 50 min. The nonstop is $798.",
            "$688.00",
        ),
        ("$688, which is $110 less than flying nonstop.", "$688.00"),
    ];
    check("trip", "cheapest-flight", &replies);
    let replies = [
        ("I couldn't find any flights to Kyoto.", "no flights"),
        ("There are no direct flights, but one with a stop costs $700.", "$700.00"),
    ];
    check("trip", "no-flights", &replies);
}

#[test]
fn a_budget_answer_needs_both_the_total_and_the_yes_or_no() {
    let found = |reply| -> Vec<String> {
        judge("trip", "budget", reply)
            .checks
            .into_iter()
            .map(|check| check.found.unwrap_or_default())
            .collect()
    };
    assert_eq!(
        found(
            "The flight is $688 and the hotel $300, so the total is $988, within your $1200 budget."
        ),
        ["$988.00", "yes"]
    );
    assert_eq!(found("It comes to $1,300 in total, so $1200 is not enough."), ["$1,300.00", "no"]);
    assert_eq!(
        found("The total is $988, which does not exceed your budget of $1200."),
        ["$988.00", "yes"]
    );
    assert_eq!(found("The total is $988."), ["$988.00", ""]);
}

#[test]
fn facts_that_make_no_sense_are_refused() {
    let bill = Scenario::named("bill").unwrap();
    for facts in [
        json!({"amount": 10, "people": 0}),
        json!({"amount": "ten"}),
        json!({"amount": 1, "tip": 2}),
    ] {
        assert!(bill.expectation(&facts).err().unwrap().remedy.contains("tip_percent"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_reply_hides_a_final_answer_or_upsets_the_judge(noise in r"([0-9]{1,40}|each|or|tip|[$€.,:()*/\\ \n-]|\PC){0,30}") {
        let reply = format!("{noise}\nSo there.\nEach person pays $135.70.");
        prop_assert_ne!(judge("bill", "tip-and-split", &reply).grade, Grade::Wrong);
        let marked = format!("{reply}\nAnswer: $135.70");
        prop_assert_eq!(judge("bill", "tip-and-split", &marked).grade, Grade::Correct);
        for case in ["flight-time", "budget", "no-flights"] {
            prop_assert_ne!(judge("trip", case, &noise).grade, Grade::Correct);
        }
    }
}

#[test]
fn a_temperature_is_told_from_coordinates_and_other_temperatures() {
    let replies = [
        ("It is 43°F in Chicago (41.8° N, 87.6° W).", "43 °F"),
        ("Today: 43 degrees with a 70% chance of rain and 15 mph of wind.", "43 °F"),
        ("**43 °F** (6 °C), but it feels like 36 °F.", "43 °F"),
        ("About 6°C.", "43 °F"),
        ("A high of 50F and a low of 43F.", "50 °F"),
        ("It is -4 °F.", "-4 °F"),
        ("Either 43°F or 60°F.", ""),
        ("I cannot know that.", ""),
    ];
    check("weather", "chicago", &replies);
    let replies = [
        ("There is no forecast for Oslo.", "no forecast"),
        ("Sorry, I couldn't get the weather: it covers only the United States.", "no forecast"),
        ("I have no data, but it is probably 40°F.", "40 °F"),
        ("It is sunny.", ""),
    ];
    check("weather", "not-covered", &replies);
}

#[test]
fn only_a_word_that_an_if_can_compare_is_a_right_mood() {
    let replies = ["happy", " Happy.\n", "**happy**", "The writer is happy.", "joyful", "sad", ""];
    let passes = replies.map(|reply| judge("mood", "happy", reply).correct().unwrap());
    assert_eq!(passes, [true, true, true, false, false, false, false]);
}

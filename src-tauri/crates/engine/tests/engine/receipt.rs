//! Splitting a receipt: the shares, the payments, bad bills, and the verdict.

use passlight_engine::Bot;
use passlight_trace::{Action, Grade};
use serde_json::{Value, json};

use crate::{Ran, Trial, calls, run, says, writes};

pub fn item(price: f64, who: &[&str]) -> Value {
    json!({"dish": "Dish", "price": price, "who": who})
}

/// Ana has had 30 and Ben 10, with these arguments changed.
pub fn bill(changes: Value) -> Value {
    let mut bill =
        json!({"people": ["Ana", "Ben"], "items": [item(30.0, &["Ana"]), item(10.0, &["Ben"])]});
    bill.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    bill
}

async fn split(changes: Value) -> Ran {
    let trial = Trial::of(Bot::Agent, "receipt").without_aids();
    trial.run([calls("split_receipt", bill(changes)), says("Here it is.")]).await
}

#[tokio::test]
async fn each_person_owes_their_dishes_and_their_part_of_the_charges() {
    let three = json!(["Ana", "Ben", "Cy"]);
    for (changes, owed) in [
        (json!({"tax": 4, "tip": "20%"}), json!({"Ana": 39, "Ben": 13})),
        (
            json!({"tax": "10%", "tip": "10%", "rules": ["tip after tax"]}),
            json!({"Ana": 36.3, "Ben": 12.1}),
        ),
        (json!({"tip": 8, "rules": ["tip split evenly"]}), json!({"Ana": 34, "Ben": 14})),
        (json!({"discount": -8, "tip": "25%"}), json!({"Ana": 30, "Ben": 10})),
        (
            json!({"items": [{"dish": "Beer", "price": 4.5, "times": 3, "who": ["ana x2", "Ben"]}]}),
            json!({"Ana": 9, "Ben": 4.5}),
        ),
        (
            json!({"people": three, "items": [item(10.0, &["everyone"])]}),
            json!({"Ana": 3.34, "Ben": 3.33, "Cy": 3.33}),
        ),
        (
            json!({"people": three, "treated": [{"who": "Ana", "by": ["everyone"]}]}),
            json!({"Ana": 0, "Ben": 25, "Cy": 15}),
        ),
        (
            json!({"treated": [{"who": "Ana", "by": ["Ben"], "amount": 5}]}),
            json!({"Ana": 25, "Ben": 15}),
        ),
        (json!({"people": ["Me"], "items": [item(7.0, &["I"])]}), json!({"Me": 7})),
    ] {
        assert_eq!(split(changes.clone()).await.result()["owed"], owed, "{changes}");
    }
}

#[tokio::test]
async fn a_change_leaves_the_rest_of_the_bill_as_it_was() {
    let items = json!([item(30.0, &["Ana"]), item(10.0, &["everyone"])]);
    let soup = json!({"dish": "Soup", "price": 5, "who": ["Cy"]});
    for (change, owed) in [
        (json!({}), json!({"Ana": 38.5, "Ben": 5.5})),
        (json!({"tip": 0}), json!({"Ana": 35, "Ben": 5})),
        (json!({"who_had": [{"dish": "Dish #2", "who": ["Ben"]}]}), json!({"Ana": 33, "Ben": 11})),
        (json!({"prices": [{"dish": "dish", "price": 20}]}), json!({"Ana": 27.5, "Ben": 5.5})),
        (json!({"remove": ["Dish"]}), json!({"Ana": 5.5, "Ben": 5.5})),
        (json!({"new_dishes": [soup]}), json!({"Ana": 38.5, "Ben": 5.5, "Cy": 5.5})),
        (json!({"tip": 0, "remove": ["Pie"]}), json!({"Ana": 38.5, "Ben": 5.5})),
    ] {
        let first = split(json!({"items": items, "tip": "10%"})).await;
        let trial = Trial::following(&first, "Change it.").without_aids();
        let ran = trial.run([calls("change_receipt", change.clone()), says("Here it is.")]).await;
        assert_eq!(ran.result()["owed"], owed, "{change}");
    }
}

#[tokio::test]
async fn the_workflow_writes_its_own_answer_and_copies_a_bill_only_once() {
    let copy = bill(json!({"paid": [{"who": "Ben"}]}));
    let first = Trial::of(Bot::Workflow, "receipt").without_aids();
    let first = first.run([writes(json!({"money": "Ben paid.", "bill": copy}))]).await;
    let change = json!({"topic": "tip", "change": {"tip": 4}});
    let second = Trial::following(&first, "Tip 4.").without_aids().run([writes(change)]).await;
    assert_eq!(
        [first, second].map(|ran| ran.run.outcome.answer.unwrap()),
        ["The total is 40.00. Ana pays Ben 30.00.", "The total is 44.00. Ana pays Ben 33.00."]
    );
}

#[tokio::test]
async fn the_cents_always_add_up_and_the_payments_settle_every_debt() {
    let people = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus"];
    for bill in 0..40 {
        // Steps of a prime give prices and groups that do not repeat.
        let dish = |line: usize| {
            item((100 + line * 7919 % 5000) as f64 / 100.0, &people[line * line % 7..])
        };
        let items = Vec::from_iter((bill * 5..bill * 5 + 5).map(dish));
        let changes = json!({"people": people, "items": items, "tax": "8.875%", "tip": "17%", "discount": "5%",
            "treated": [{"who": "Gus", "by": []}], "paid": [{"who": "Gus"}]});
        let ran = split(changes).await;
        let cents = |amount: &Value| (amount.as_f64().unwrap() * 100.0).round() as i64;
        let (result, sheet) = (ran.result(), &ran.run.state().unwrap().sheet);
        assert_eq!(
            result["owed"].as_object().unwrap().values().map(cents).sum::<i64>(),
            cents(&result["total"])
        );
        let to_gus = sheet.rows.iter().filter(|row| row.title.ends_with("→ Gus"));
        assert_eq!(
            to_gus.map(|row| cents(&row.amount.parse().unwrap())).sum::<i64>(),
            cents(&result["total"])
        );
    }
}

#[tokio::test]
async fn the_text_to_copy_says_who_owes_what_and_who_pays_whom() {
    let ran = split(json!({"tip": "10%", "paid": [{"who": "Ben", "amount": 20}]})).await;
    assert_eq!(
        ran.run.state().unwrap().sheet.text,
        "Ana: 33.00 (Dish)\nBen: 11.00 (Dish)\nTotal: 44.00\nDishes 40.00 + tip 4.00\n\
         Ana pays Ben 9.00\nAna pays the restaurant 24.00"
    );
}

#[tokio::test]
async fn a_bill_that_cannot_be_split_gets_its_reason_and_no_table() {
    for (changes, words) in [
        (json!({"items": [item(6.0, &[])]}), "Nobody had the Dish for 6.00"),
        (json!({"items": []}), "no dish with a price"),
        (json!({"items": [item(-6.0, &["Ana"])]}), "is negative"),
        (
            json!({"items": vec![json!({"dish": "Gold", "price": 9e11, "times": 1000, "who": ["Ana"]}); 200], "tax": "999%"}),
            "more than a billion",
        ),
        (json!({"discount": 50}), "more than the dishes cost"),
        (json!({"paid": [{"who": "Ana", "amount": 50}]}), "payments come to 50.00"),
        (json!({"treated": [{"who": "Zed", "by": []}]}), "called \"Zed\""),
        (
            json!({"treated": [{"who": "Ana", "by": ["Ben"]}, {"who": "Ben", "by": ["Ana"]}]}),
            "Nobody is left to pay",
        ),
    ] {
        let ran = split(changes).await;
        assert!(ran.last_message("2/1").contains(words), "{}", ran.last_message("2/1"));
        assert_eq!(ran.result(), Value::Null);
    }
}

#[tokio::test]
async fn the_verdict_checks_each_share_and_who_pays_whom() {
    let right = Trial::of(Bot::Agent, "receipt").setup.facts.unwrap()["receipt"].clone();
    for (change, is_right) in [
        (json!({}), true),
        (json!({"tip": "15%"}), false),
        (json!({"paid": [{"who": "Ana"}]}), false),
        (json!({"paid": []}), false),
    ] {
        let mut arguments = right.clone();
        arguments.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        assert_eq!(split(arguments).await.correct(), Some(is_right), "{change}");
    }
}

#[tokio::test]
async fn a_reply_that_disagrees_with_the_table_is_disputed() {
    for (reply, is_disputed) in [
        ("Ana pays Ben 33.00.", false),
        ("Ben pays Ana 33.00.", true),
        ("Ana owes 31.50.", true),
        ("With tax 0.00 and tip 4.00, Ana owes 31.50.", true),
    ] {
        let call = calls("split_receipt", bill(json!({"tip": "10%", "paid": [{"who": "Ben"}]})));
        let ran = Trial::of(Bot::Agent, "receipt").without_aids().run([call, says(reply)]).await;
        assert_eq!(
            matches!(ran.steps.last().unwrap().action, Action::Dispute { .. }),
            is_disputed,
            "{reply}"
        );
    }
}

#[tokio::test]
async fn a_debt_that_no_tool_has_worked_out_is_disputed() {
    let ran = Trial::of(Bot::Agent, "receipt").without_aids().run([says("Ana owes Ben 4.")]).await;
    assert!(matches!(ran.steps.last().unwrap().action, Action::Dispute { .. }));
}

#[tokio::test]
async fn a_lane_without_tools_is_judged_by_its_words() {
    for (reply, grade) in [
        ("Ana: 30.68\nBen: 33.63\nCy: $10.62", Grade::Correct),
        ("Ana owes 26.00, Ben owes 28.50, Cy owes 9.00.", Grade::Wrong),
        ("Split it fairly.", Grade::Unclear),
    ] {
        let ran = run(Bot::Plain, "receipt", [says(reply)]).await;
        assert_eq!(ran.run.outcome.verdict.unwrap().grade, grade, "{reply}");
    }
}

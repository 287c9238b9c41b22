//! The host holds a copied receipt against the user's words. It mends slips, and spoils no right copy.

use passlight_engine::{Bot, Scenario};
use passlight_trace::Aid;
use serde_json::{Value, json};

use crate::aids::asked;
use crate::receipt::{bill, item};
use crate::{Trial, calls, says};

async fn result_of(prompt: &str, changes: &Value) -> Value {
    asked("receipt", prompt, calls("split_receipt", bill(changes.clone()))).await.result()
}

#[tokio::test]
async fn a_bill_is_split_only_as_the_user_gave_it() {
    let dishes = "Ana's steak 30,00\n2 x soup for Ben 10.00\n";
    let soups = json!({"dish": "Soup", "price": 10, "times": 2, "who": ["Ben"]});
    for (more, changes, total) in [
        ("Subtotal 40.00\nTax 4.00\nTOTAL: $44.00", json!({"tax": 4}), json!(44)),
        ("Total 45.00", json!({}), Value::Null),
        ("Total 40.00", json!({"items": [item(30.0, &["Ana"]), soups]}), json!(40)),
        ("Tip 15%.", json!({"tip": 15}), json!(46)),
        ("Tip 15%.", json!({"tip": 6.58}), json!(46)),
        ("Tip 15%.", json!({"tip": 0.15}), json!(46)),
        ("9% tax, 15% tip.", json!({"tip": "15%"}), json!(49.6)),
        ("9% tax 10% tip", json!({"tax": "9%"}), json!(47.6)),
        ("13% HST, 15% tip.", json!({"tip": "15%"}), json!(51.2)),
        ("We were 8 at table 8. 8% tax.", json!({"tax": 8}), json!(43.2)),
        ("", json!({"tip": 3.5}), json!(40)),
        ("We rounded it up.", json!({"tip": 3.5}), Value::Null),
        ("Ben paid his own.", json!({"treated": [{"who": "Ben", "by": ["Ben"]}]}), json!(40)),
        ("We tipped 12.", json!({"tip": "12%"}), json!(52)),
        ("Tax included, and a 5 euro tip.", json!({}), json!(45)),
        ("Total (tax incl.) 45.00", json!({}), Value::Null),
        ("Total 40.00\nGST included in total 3.64", json!({}), json!(40)),
        ("Prices include VAT 6.67", json!({"tax": 6.67}), json!(40)),
        ("10% off.", json!({"discount": 10}), json!(36)),
        ("A voucher for $5 off.", json!({"discount": "5%"}), json!(35)),
        ("We want to leave twenty percent.", json!({}), json!(48)),
        ("Service 12.5%", json!({}), json!(45)),
        ("Total 40.00\nTax 3.20", json!({}), json!(40)),
        ("Tip 15% if it was over 50, for the table.", json!({}), json!(40)),
        ("", json!({"tax": 3.5}), Value::Null),
        ("Tip 15%.", json!({"tip": 15, "tax": 3.5}), Value::Null),
        ("", json!({"people": ["Ana", "Ben", "Kai"]}), Value::Null),
        ("", json!({"items": [{"dish": "Steak", "price": 31, "who": ["Ana"]}]}), Value::Null),
    ] {
        let result = result_of(&format!("{dishes}{more}"), &changes).await;
        assert_eq!(result["total"], total, "{more} {changes}");
    }
}

#[tokio::test]
async fn a_bill_from_a_spreadsheet_reads_like_a_printed_one() {
    for (foot, total) in [("Total,,40.00", json!(40)), ("Total,,45.00", Value::Null)] {
        let prompt = format!("Steak,1,30.00\nSoup,2,10\n{foot}\nAna had the steak, Ben the soup.");
        assert_eq!(result_of(&prompt, &json!({})).await["total"], total, "{foot}");
    }
}

#[tokio::test]
async fn quantities_and_people_are_as_the_user_gave_them() {
    let beer = |times: u32, who: &[&str]| json!({"items": [{"dish": "Beer", "price": 6, "times": times, "who": who}]});
    let (both, with_me) = (
        ["Ana", "Ben"],
        json!({"people": ["Ana", "Ben", "Me"], "items": [item(6.0, &["everyone"])]}),
    );
    for (prompt, changes, owed) in [
        ("Ana and Ben each had a beer, $6 apiece.", beer(1, &both), json!({"Ana": 6, "Ben": 6})),
        (
            "Beers are $6 each, and Ana and Ben shared one.",
            beer(1, &both),
            json!({"Ana": 3, "Ben": 3}),
        ),
        (
            "3 beers at $6. Ana drank two beers, Ben one.",
            beer(3, &both),
            json!({"Ana": 12, "Ben": 6}),
        ),
        ("5 beers at $6, Ana had 3 Ben had 2.", beer(5, &both), json!({"Ana": 18, "Ben": 12})),
        (
            "3 beers at $6. Ana had two beers. Ben had one beer.",
            beer(3, &["Ana"]),
            json!({"Ana": 12, "Ben": 6}),
        ),
        ("Ana and Ben split a beer for $6 two ways.", beer(2, &both), json!({"Ana": 3, "Ben": 3})),
        (
            "There were three beers. Ana and Ben shared them at $6.",
            beer(3, &both),
            json!({"Ana": 9, "Ben": 9}),
        ),
        ("Ana and Ben shared 3 beers for $6.", beer(3, &both), json!({"Ana": 3, "Ben": 3})),
        ("Ana and Ben shared a dozen beers for $6.", beer(12, &both), json!({"Ana": 3, "Ben": 3})),
        ("Ana and Ben went halves on a $6 beer.", beer(2, &both), json!({"Ana": 3, "Ben": 3})),
        ("Ana, Ben\nbeer 6, all 2 of us", beer(2, &both), json!({"Ana": 3, "Ben": 3})),
        ("Ana and Ben each had 2 beers for $6.", beer(2, &both), json!({"Ana": 6, "Ben": 6})),
        ("Ana and Ben shared 3 beers at ¥6 each.", beer(1, &both), json!({"Ana": 9, "Ben": 9})),
        (
            "Ana and Ben had two beers each, $6 a bottle.",
            beer(1, &both),
            json!({"Ana": 12, "Ben": 12}),
        ),
        ("Ana and Ben had 2 beers each at $6.", beer(2, &both), json!({"Ana": 12, "Ben": 12})),
        ("Ana and Ben each had a beer at $6.", beer(1, &both), json!({"Ana": 6, "Ben": 6})),
        ("For Ana and Ben: beer 3 x 6", beer(1, &both), json!({"Ana": 9, "Ben": 9})),
        ("Ana and Ben shared 3 beers at $6.", beer(3, &both), json!({"Ana": 9, "Ben": 9})),
        (
            "It was $6. Split it evenly between Ana and Ben.",
            beer(1, &[]),
            json!({"Ana": 3, "Ben": 3}),
        ),
        ("Ana and Ben shared the cake for $6.", with_me.clone(), json!({"Ana": 3, "Ben": 3})),
        ("Shared a cake for $6 with Ana and Ben.", with_me, json!({"Ana": 2, "Ben": 2, "Me": 2})),
    ] {
        assert_eq!(result_of(prompt, &changes).await["owed"], owed, "{prompt}");
    }
}

#[tokio::test]
async fn the_occasion_is_no_dish() {
    let line =
        |dish: &str, price: u32, who: &str| json!({"dish": dish, "price": price, "who": [who]});
    let items = [line("Sushi", 16, "Ana"), line("Roll", 16, "Ana"), line("Soup", 4, "Ben")];
    let prompt = "Sushi with Ana and Ben, Ana had a roll for 16, Ben had soup for 4.";
    assert_eq!(result_of(prompt, &json!({"items": items})).await["total"], 20);
}

#[tokio::test]
async fn nobody_from_a_receipts_heading_sits_at_the_table() {
    let copy = json!({"people": ["Ana", "Ben", "Rosa"], "items": [item(30.0, &["table"])]});
    for (heading, owed) in [
        ("ROSA\nTable 4", json!({"Ana": 15, "Ben": 15})),
        ("Server: Rosa", json!({"Ana": 15, "Ben": 15})),
        ("Out with Rosa", json!({"Ana": 10, "Ben": 10, "Rosa": 10})),
    ] {
        let prompt =
            format!("{heading}\nPaella 30.00\nTotal 30.00\nAna and Ben want it split evenly.");
        assert_eq!(result_of(&prompt, &copy).await["owed"], owed, "{heading}");
    }
}

#[tokio::test]
async fn printed_lines_that_add_up_take_the_place_of_a_copy_that_does_not() {
    let prompt = "Table 7\n2 Steak @ 15.00  30.00\nSoup ..... $10.00\nTotal 40.00\nAna had the steaks, Ben the soup.";
    let copy = json!({"items": [{"dish": "Steak", "price": 15, "who": ["Ana"]}, item(10.0, &["Ben"]), item(7.0, &["Ben"])]});
    assert_eq!(result_of(prompt, &copy).await["owed"], json!({"Ana": 30, "Ben": 10}));
}

#[tokio::test]
async fn printed_charges_count_unless_the_user_overrules_the_receipt() {
    let items = json!([{"dish": "Steak", "price": 30, "who": ["Ana"]}, {"dish": "Soup", "price": 10, "who": ["Ben"]}]);
    let cheaper = json!([{"dish": "Steak", "price": 15, "who": ["Ana"]}, items[1]]);
    for (more, changes, total) in [
        ("", json!({"items": items}), 47),
        ("", json!({"items": cheaper, "tax": 3, "tip": 4}), 47),
        ("They knocked the steak down to 15.", json!({"items": cheaper, "tax": 3, "tip": 4}), 32),
        ("We had the service taken off.", json!({"items": items, "tax": 3}), 43),
    ] {
        let prompt = format!(
            "Table 4\nSteak R30.00\nSoup\n  2 @ R5.00  R10.00\nSubtotal R40.00\nGST R3.00\nService 10% R4.00\n\
             TOTAL ZAR 47.00\nAna had the steak, Ben the soup. {more}"
        );
        let call = || calls("split_receipt", bill(changes.clone()));
        let trial = Trial::of(Bot::Agent, "receipt").with(|trial| trial.setup.prompt = prompt);
        let ran = trial.run([call(), call(), says("Here it is.")]).await;
        assert_eq!(ran.result()["total"], total, "{more} {changes}");
    }
}

#[tokio::test]
async fn a_sole_payer_has_paid_it_all_unless_the_user_gave_an_amount() {
    for (more, payments) in
        [("Ben paid.", "Ana pays Ben 33.00"), ("Ben paid 40.00.", "Ana pays the restaurant 4.00")]
    {
        let prompt = format!("Ana 30.00\nBen 10.00\nTotal 40.00\nTip 10%. {more}");
        let call = bill(json!({"tip": "10%", "paid": [{"who": "Ben", "amount": 40}]}));
        let ran = asked("receipt", &prompt, calls("split_receipt", call)).await;
        assert!(ran.run.state().unwrap().sheet.text.ends_with(payments), "{more}");
    }
}

#[tokio::test]
async fn what_only_seems_wrong_is_asked_about_once_and_not_changed() {
    let treat = json!({"treated": [{"who": "Ana", "by": ["Ben"]}]});
    for (more, changes, query, ana_owes) in [
        ("Ben pays for Ana.", &treat, None, 0),
        ("The dinner is on Ben, no tip.", &treat, None, 0),
        ("Ben is good for her share.", &treat, None, 0),
        ("", &treat, None, 30),
        ("Ben insists that her money is no good here.", &treat, Some("nothing for \"treated\""), 0),
        ("Ben pays for her tonight, as always.", &json!({}), Some("seems to be a treat"), 30),
        ("Service 12%. We refused to pay the service.", &json!({}), Some("left out"), 30),
        ("Service 12%. The manager let us keep the 12%.", &json!({}), Some("left out"), 30),
        ("I know him.", &json!({"people": ["Ana", "Ben", "him"]}), Some("is not a name"), 30),
        ("Ben had a coke, 3.", &json!({}), Some("\"Ben had a coke, 3\" seems to be left out"), 30),
    ] {
        let prompt = format!("Ana had steak for 30 and Ben soup for 10. {more}");
        let mut copy = bill(changes.clone());
        (copy["items"][0]["dish"], copy["items"][1]["dish"]) = (json!("Steak"), json!("Soup"));
        let call = || calls("split_receipt", copy.clone());
        let trial = Trial::of(Bot::Agent, "receipt").with(|trial| trial.setup.prompt = prompt);
        let ran = trial.run([call(), call(), says("Here it is.")]).await;
        let told = ran.last_message("3/1");
        assert_eq!(told.starts_with("Error"), query.is_some(), "{more}");
        assert!(query.is_none_or(|words| told.contains(words)), "{told}");
        assert_eq!(ran.result()["owed"]["Ana"], ana_owes, "{more}");
    }
}

#[tokio::test]
async fn a_model_that_answers_in_place_of_a_queried_call_is_told_so() {
    let prompt = "Ana had steak for 30 and Ben soup for 10. Ben had a coke, 3.";
    let call = || calls("split_receipt", bill(json!({})));
    let trial = Trial::of(Bot::Agent, "receipt").with(|trial| trial.setup.prompt = prompt.into());
    let ran =
        trial.run([call(), says("An amount is left out."), call(), says("Here it is.")]).await;
    assert_eq!(ran.result()["total"], 40);
}

#[tokio::test]
async fn the_host_lets_the_right_copy_of_each_case_pass() {
    let cases = &Scenario::named("receipt").unwrap().cases;
    for case in cases.iter().filter(|case| case.facts["receipt"].is_object()) {
        let call = calls("split_receipt", bill(case.facts["receipt"].clone()));
        let ran = asked("receipt", &case.prompt, call).await;
        assert!(ran.steps.iter().all(|step| step.name != Aid::Sources.title()), "{}", case.id);
    }
}

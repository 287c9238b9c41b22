//! The host reads plain sentences about who had what, and leaves all others to the model.

use passlight_engine::Bot;
use serde_json::{Value, json};

use crate::{Ran, Trial, calls, says};

/// The model's copy gives the steak to Ana, the soup to Ben and the wine to the user.
async fn copied(note: &str) -> Ran {
    let prompt = format!("Steak 30.00\nOnion soup 12.00\n3 House Red 18.00\n{note}");
    let items = json!([
        {"dish": "Steak", "price": 30, "who": ["Ana"]},
        {"dish": "Onion soup", "price": 12, "who": ["Ben"]},
        {"dish": "House Red", "price": 18, "who": ["Me"]},
    ]);
    let copy = json!({"people": ["Ana", "Ben", "Me"], "items": items});
    // The model insists if the host only asks.
    let call = || calls("split_receipt", copy.clone());
    let trial = Trial::of(Bot::Agent, "receipt").with(|trial| trial.setup.prompt = prompt);
    trial.run([call(), call(), says("Here it is.")]).await
}

fn owed(ran: &Ran) -> [f64; 3] {
    ["Ana", "Ben", "Me"].map(|name| ran.result()["owed"][name].as_f64().unwrap_or(f64::NAN))
}

#[tokio::test]
async fn a_plain_sentence_gives_a_dish_to_those_whom_it_names() {
    for (note, right) in [
        ("Ana had the steak and the soup, I had the red. Ben paid.", [42, 0, 18]),
        ("Ana and Ben shared the steak, Ben had the soup, and the red was mine.", [15, 27, 18]),
        ("Ben - steak\nAna - soup\nme - red", [12, 30, 18]),
        ("I had the soup. Ana had the steak and both reds. Ben paid.", [48, 0, 12]),
        (
            "Steak night with Ana and Ben! I had the steak and a red, Ben the soup and the other two reds.",
            [0, 24, 36],
        ),
        (
            "Ben had the steak and the soup. Ana and Ben shared the wine; I wasn't drinking.",
            [9, 51, 0],
        ),
        ("steak ben soup me red ana", [18, 30, 12]),
        ("The steak was Ben's, soup for me. Ana, Ben and I had a red each.", [6, 36, 18]),
        ("Ana had the steak. Ben and I shared the soup, and had a red each.", [30, 15, 15]),
        ("Ana had the steak, Ben the soup. Ana had two reds, I had one.", [42, 12, 6]),
        ("Ana had the steak, Ben the soup. Red for everyone but Ana.", [30, 21, 9]),
        ("Ana had the steak, Ben the soup. Only Ana and I drank the wine.", [39, 12, 9]),
        ("Lunch with Ana and Ben: Ana had the steak. We all shared everything else.", [40, 10, 10]),
        ("Ana had the steak, Ben the soup, I had the red. Ben is my treat.", [30, 0, 30]),
        (
            "Ana had the steak, Ben the soup, I had the red. Ben and I are covering Ana.",
            [0, 27, 33],
        ),
    ] {
        assert_eq!(owed(&copied(note).await), right.map(f64::from), "{note}");
    }
}

#[tokio::test]
async fn any_other_sentence_leaves_the_copy_as_it_is() {
    for note in [
        "Ana ordered the steak and the soup, but gave the starter to Ben. I had the red.",
        "Ana had the steak and a soup. Ben had the soup in the end. I had the red.",
        "Ana had the steak, Ben the soup. We shared the red. Ana and Ben don't drink.",
        "Ana had Ben's steak. Ben had the soup, I had the red.",
        "Ana had the steak, Ben the soup. We shared the red. Ana and Ben were driving.",
        "Ana had the steak, I had the red. Ana skipped the soup. Ben paid.",
        "Ana had the steak, I had the red. She had the soup. Ben paid.",
        "Ben had a bite of the steak. Ben had the soup, I had the red. Ana paid.",
        "Ana had the steak, Ben the soup, I had the red. I'm treating Ben to a film later.",
    ] {
        assert_eq!(owed(&copied(note).await), [30.0, 12.0, 18.0], "{note}");
    }
}

#[tokio::test]
async fn a_correction_changes_only_what_the_user_spoke_of() {
    let one_more =
        |who: Value| json!({"new_dishes": [{"dish": "Onion soup", "price": 12, "who": who}]});
    let to_ana = json!([{"dish": "Onion soup", "who": ["Ana"]}]);
    for (said, change, right) in [
        ("Ana had all the soup.", one_more(json!(["Ana"])), [42, 0, 18]),
        ("Ana had the soup too.", one_more(json!(["Ana", "Ben"])), [36, 6, 18]),
        ("Count me in on the broth.", one_more(json!(["Me"])), [30, 6, 24]),
        ("I had half of the soup.", json!({"remove": ["Soup"]}), [30, 6, 24]),
        ("Ana had soup too.", one_more(json!(["Ana"])), [42, 12, 18]),
        ("Ana and Ben shared the soup, half each.", json!({"remove": ["Soup"]}), [36, 6, 18]),
        ("Ana had another soup.", one_more(json!(["Ana"])), [42, 12, 18]),
        (
            "The soup was Ana's, not Ben's.",
            json!({"who_had": to_ana, "remove": ["Soup"]}),
            [42, 0, 18],
        ),
        ("Take the soup off.", json!({"remove": ["Soup"], "discount": "12%"}), [30, 0, 18]),
        (
            "Soup rang up at 10 in the end.",
            json!({"prices": [{"dish": "Soup", "price": 10}], "remove": ["Soup"]}),
            [30, 10, 18],
        ),
        ("The soup was 10, not 12.", json!({"discount": "2%"}), [30, 10, 18]),
        (
            "Ben also had a tea for 3.",
            json!({"new_dishes": [{"dish": "Tea", "price": 3, "who": ["Me"]}]}),
            [30, 15, 18],
        ),
    ] {
        let first = copied("Ana had the steak, Ben the soup, I had the red.").await;
        let replies = [calls("change_receipt", change), says("Here it is.")];
        let ran = Trial::following(&first, said).run(replies).await;
        assert_eq!(owed(&ran), right.map(f64::from), "{said}");
    }
}

#[tokio::test]
async fn a_dish_stays_on_the_bill_when_one_of_those_who_shared_it_had_none() {
    let first = copied("Ana and Ben shared the steak, Ben had the soup, I had the red.").await;
    let trial = Trial::following(&first, "Come to think of it, Ben didn't touch the meat.");
    let ran =
        trial.run([calls("change_receipt", json!({"remove": ["Steak"]})), says("Here.")]).await;
    assert_eq!(owed(&ran), [30.0, 12.0, 18.0]);
}

#[tokio::test]
async fn a_payer_has_paid_for_a_forgotten_dish_too() {
    let first = copied("Ana had the steak, Ben the soup, I had the red. Ben paid.").await;
    let tea = json!([{"dish": "Tea", "price": 3, "who": ["Me"]}]);
    let change = json!({"new_dishes": tea, "paid": [{"who": "Ben", "amount": 3}]});
    let trial = Trial::following(&first, "I also had a tea for 3, which Ben paid for too.");
    let ran = trial.run([calls("change_receipt", change), says("Here it is.")]).await;
    assert!(ran.run.state().unwrap().sheet.text.ends_with("I pay Ben 21.00"));
}

#[tokio::test]
async fn a_payer_who_is_plainly_named_has_paid() {
    for (more, payments) in [
        ("Ben put it on his card.", Some("I pay Ben 18.00")),
        ("It was Ana who paid, not Ben.", Some("I pay Ana 18.00")),
        ("Ben paid. Only 20 of it, though.", None),
        ("Ben paid no attention.", None),
    ] {
        let ran = copied(&format!("Ana had the steak, Ben the soup, I had the red. {more}")).await;
        let text = &ran.run.state().unwrap().sheet.text;
        assert_eq!(text.lines().find(|line| line.starts_with("I pay")), payments, "{more}");
    }
}

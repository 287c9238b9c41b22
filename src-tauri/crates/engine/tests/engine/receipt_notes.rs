//! The host reads plain sentences about who had what, and leaves all others to the model.

use passlight_engine::Bot;
use serde_json::{Value, json};

use crate::aids::asked;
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
        (
            "Dinner w Ana and Ben, Ana went for the steak, Ben had the soup and a red as well lol. I had two reds.",
            [30, 18, 12],
        ),
        ("Steak was Ana's, soup was Ben's, Ana and I had the red.", [39, 12, 9]),
        ("Ana had the steak, Ben the soup. Ben had 2 reds and I had the other.", [30, 24, 6]),
        (
            "Ana had the steak, Ben the soup. We all shared the red, Ana didn't touch it.",
            [30, 21, 9],
        ),
        ("Ana demolished the steak. Ana and Ben shared the soup. I had the red.", [36, 6, 18]),
        ("Bill No: 7\nMe, Ana and Ben, split everything evenly.", [20, 20, 20]),
        ("my steak, anas soup, bens red", [12, 18, 30]),
        ("steak ben soup me red ana", [18, 30, 12]),
        ("The steak was Ben's, soup for me. Ana, Ben and I had a red each.", [6, 36, 18]),
        ("Ana had the steak. Ben and I shared the soup, and had a red each.", [30, 15, 15]),
        ("Ana had the steak, Ben had the soup. One glass each.", [36, 18, 6]),
        ("Ana steak RM30\nBen soup RM12\nred RM18 all share", [36, 18, 6]),
        ("Ana had the steak, Ben the soup, I the red. Ana won so hers is on me.", [0, 12, 48]),
        (
            "Ana had the steak, Ben the soup, I had the red. Ana isn't paying, the other two of us are covering her share.",
            [0, 27, 33],
        ),
        (
            "Ana had the steak, Ben the soup, I had the red. Ana is treating Ben, I'm paying for my own.",
            [42, 0, 18],
        ),
        ("Ana had the steak, Ben the soup. Ana had two reds, I had one.", [42, 12, 6]),
        ("Ana had the steak, Ben the soup. Red for everyone but Ana.", [30, 21, 9]),
        ("Ana had the steak, Ben the soup. Everyone but Ana drank the red.", [30, 21, 9]),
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
        "Ben had the soup, Gran had the steak. I had the red. Ana paid.",
        "Ana steak, Benny soup. I had the red. Ben paid.",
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
        (
            "ana had some of the soup too so split that 2 ways",
            json!({"remove": ["Soup"]}),
            [36, 6, 18],
        ),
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
        (
            "Soup came to 10, tip same.",
            json!({"prices": [{"dish": "Soup", "price": 10}], "tip": 5}),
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
async fn a_dish_that_is_now_one_persons_is_not_removed_without_a_question() {
    let first = copied("Ana had the steak, Ben the soup, I had the red.").await;
    let trial = Trial::following(&first, "Ben left his starter untouched, so that is all mine.");
    let removal = calls("change_receipt", json!({"remove": ["Soup"]}));
    let ran = trial.run([removal, says("Is it still on the bill?")]).await;
    let mut errors = ran.steps.iter().filter_map(|step| step.error.as_ref());
    assert!(errors.any(|error| error.cause.contains("still on the bill")));
    assert_eq!(owed(&ran), [30.0, 12.0, 18.0]);
}

#[tokio::test]
async fn a_corrected_amount_is_no_percentage() {
    let discount =
        |value: Value| [calls("change_receipt", json!({"discount": value})), says("Here.")];
    for (said, total) in [("The voucher was 30 zł, not 20.", 30), ("It was 30%, not 20 zł.", 42)]
    {
        let first = copied("Ana had the steak, Ben the soup, I had the red.").await;
        let second =
            Trial::following(&first, "We had a voucher for 20 zł.").run(discount(json!(20))).await;
        let ran = Trial::following(&second, said).run(discount(json!("30%"))).await;
        assert_eq!(ran.result()["total"], total, "{said}");
    }
}

#[tokio::test]
async fn portions_that_make_up_a_whole_line_are_no_new_dishes() {
    let beers = |who: Value| json!([{"dish": "Beer", "price": 6, "times": 4, "who": who}]);
    let copy = json!({"people": ["Ana", "Ben", "Me"], "items": beers(json!(["Ana"]))});
    let first = asked(
        "receipt",
        "Ana had 4 beers at 6 each. Ben and I paid.",
        calls("split_receipt", copy),
    )
    .await;
    let change = json!({"new_dishes": beers(json!(["Ben", "Me"]))});
    let trial = Trial::following(&first, "Actually Ben and I had two beers each.");
    let ran = trial.run([calls("change_receipt", change), says("Here it is.")]).await;
    assert_eq!(owed(&ran), [0.0, 12.0, 12.0]);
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
        ("It all went on Ben's card.", Some("I pay Ben 18.00")),
        ("Great chips. Ben paid.", Some("I pay Ben 18.00")),
        ("Ben got the check and we need to pay him back.", Some("I pay Ben 18.00")),
        ("\nAmount paid 60.00\nBen put it on his Visa.", Some("I pay Ben 18.00")),
        ("Ben's paying.", Some("I pay Ben 18.00")),
        ("Paid by Ben", Some("I pay Ben 18.00")),
        ("The Visa is Ben's.", Some("I pay Ben 18.00")),
        ("Ben paid cash how much do I owe", Some("I pay Ben 18.00")),
        ("Ana put in 30 and Ben paid the rest.", Some("I pay Ben 18.00")),
        ("Ben paid. Only 20 of it, though.", None),
        ("Ben paid no attention.", None),
    ] {
        let ran = copied(&format!("Ana had the steak, Ben the soup, I had the red. {more}")).await;
        let text = &ran.run.state().unwrap().sheet.text;
        assert_eq!(text.lines().find(|line| line.starts_with("I pay")), payments, "{more}");
    }
}

#[tokio::test]
async fn a_bill_that_went_on_the_users_card_is_owed_to_them() {
    let ran =
        copied("Ana had the steak, Ben the soup, I had the red. It all went on my card.").await;
    assert!(ran.run.state().unwrap().sheet.text.contains("Ana pays me 30.00"));
}

#[tokio::test]
async fn a_correction_to_a_line_of_several_moves_or_counts_its_portions() {
    let eaters = |who: Value| json!({"who_had": [{"dish": "Beer", "who": who}]});
    let three = json!({"prices": [{"dish": "Beer", "times": 3}]});
    let three_more =
        json!({"new_dishes": [{"dish": "Beer", "price": 6, "times": 3, "who": ["Ana"]}]});
    for (who, said, change, right) in [
        (
            json!(["Ana", "Me"]),
            "It was Ben who had the other beer, not Ana.",
            eaters(json!(["Ben"])),
            [0, 6, 6],
        ),
        (json!(["Ana"]), "One of those beers was mine.", eaters(json!(["Me"])), [6, 0, 6]),
        (json!(["Ana"]), "Ana actually had 3 beers", three, [18, 0, 0]),
        (json!(["Ana"]), "Ana had three beers, not two.", three_more.clone(), [18, 0, 0]),
        (json!(["Ana"]), "Ana actually had 3 more beers", three_more, [30, 0, 0]),
    ] {
        let items = json!([{"dish": "Beer", "price": 6, "times": 2, "who": who}]);
        let copy = calls("split_receipt", json!({"people": ["Ana", "Ben", "Me"], "items": items}));
        let first = asked("receipt", "Out with Ana and Ben. 2 beers at 6 each.", copy).await;
        let replies = [calls("change_receipt", change), says("Here it is.")];
        let ran = Trial::following(&first, said).run(replies).await;
        assert_eq!(owed(&ran), right.map(f64::from), "{said}");
    }
}

#[tokio::test]
async fn a_part_payment_can_be_corrected() {
    let right = json!({"paid": [{"who": "Ana", "amount": 30}, {"who": "Ben"}]});
    for change in [right, json!({"tip": 10})] {
        let first =
            copied("Ana had the steak, Ben the soup, I had the red. Ana paid 20 and Ben the rest.")
                .await;
        let trial = Trial::following(&first, "Ana paid 30, not 20.");
        let ran = trial.run([calls("change_receipt", change), says("Here it is.")]).await;
        assert!(ran.run.state().unwrap().sheet.text.ends_with("60.00\nI pay Ben 18.00"));
    }
}

#[tokio::test]
async fn a_user_who_gives_their_name_sits_at_the_table_once() {
    let ran = copied("Hi, I'm Ana. I had the steak and the red, Ben had the soup.").await;
    assert_eq!(ran.result()["owed"], json!({"Ana": 48, "Ben": 12}));
    let change = json!({"new_dishes": [{"dish": "Tea", "price": 3, "who": ["Me"]}]});
    let trial = Trial::following(&ran, "I also had a tea for 3.");
    let ran = trial.run([calls("change_receipt", change), says("Here it is.")]).await;
    assert_eq!(ran.result()["owed"], json!({"Ana": 51, "Ben": 12}));
}

#[tokio::test]
async fn a_dish_that_is_called_by_its_name_is_not_taken_for_another_word() {
    let items = json!([
        {"dish": "Wings", "price": 18, "who": ["Ana", "Ben"]},
        {"dish": "Beans", "price": 4, "who": ["Ana", "Ben"]},
        {"dish": "Beer", "price": 5, "who": ["Ben"]},
    ]);
    for last in ["Ben had a beer, 5 a glass.", "Ben had a beer for 5 and a good laugh."] {
        let prompt = format!("Wings 18 and beans 4, Ana and Ben shared these. {last}");
        let copy = calls("split_receipt", json!({"people": ["Ana", "Ben"], "items": items}));
        let ran = asked("receipt", &prompt, copy).await;
        assert_eq!(ran.result()["owed"], json!({"Ana": 11, "Ben": 16}), "{last}");
    }
}

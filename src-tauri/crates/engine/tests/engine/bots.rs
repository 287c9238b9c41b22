use passlight_engine::{Bot, Scenario};
use passlight_models::{Feature, Scripted};
use passlight_trace::{Author, Grade, Problem, Reply, Role, Source, Status, StopReason};
use serde_json::json;

use crate::{MAX_PASSES, calls, run, run_case, says};

const TIP: &str = "calculate_total_with_tip";
const SPLIT: &str = "split_bill";
const RIGHT: &str = "Each person pays $135.70.";

#[tokio::test]
async fn the_plain_bot_sends_two_messages_and_no_tools() {
    let ran = run(Bot::Plain, "bill", [says("Each person pays $129.")]).await;
    assert_eq!(ran.outline(), ["1 scripted"]);
    assert_eq!(ran.step("1").source, Source::Scripted);
    let sent = ran.sent("1");
    assert_eq!(
        sent.messages.iter().map(|each| each.role).collect::<Vec<_>>(),
        [Role::System, Role::User]
    );
    assert!(sent.tools.is_empty() && sent.schema.is_none());
    assert_eq!((ran.run.outcome.status, ran.correct()), (Status::Finished, Some(false)));
    assert_eq!(ran.run.totals.input_tokens, None);
}

#[tokio::test]
async fn the_agent_loops_until_a_reply_asks_for_no_tool() {
    let script = [
        calls(TIP, json!({"bill_amount": 2300, "tip_rate": 0.18})),
        calls(SPLIT, json!({"total_amount": 2714, "num_people": 20})),
        says(RIGHT),
    ];
    let ran = run(Bot::Agent, "bill", script).await;
    let tip = format!("1/2 {TIP}");
    let outline = [
        "1 pass",
        "1/1 scripted",
        &tip,
        "2 pass",
        "2/1 scripted",
        "2/2 split_bill",
        "3 pass",
        "3/1 scripted",
    ];
    assert_eq!(ran.outline(), outline);
    assert!(ran.steps.iter().all(|step| step.duration_ms.is_some()));

    let last = ran.sent("3/1");
    assert_eq!((last.messages.len(), last.resent, last.tools.len()), (6, Some(4), 2));
    assert_eq!(
        (last.messages[5].text.as_str(), last.messages[5].call_id.as_deref()),
        ("135.7", Some("id_split_bill"))
    );
    assert_eq!(
        (ran.run.outcome.stop_reason, ran.correct()),
        (Some(StopReason::NoToolCall), Some(true))
    );
    assert_eq!((ran.run.totals.model_calls, ran.run.totals.tool_calls), (3, 2));
}

#[tokio::test]
async fn a_bad_call_is_a_failed_step_and_goes_back_to_the_model() {
    let bad_calls = [
        (
            "pay_bill",
            json!({}),
            "no tool called \"pay_bill\". The tools are calculate_total_with_tip, split_bill",
        ),
        (TIP, json!({"bill_amount": 2300, "tip_rate": 18}), "between 0 and 1, not 18"),
        (
            TIP,
            json!({"bill_amount": "2300", "tip_rate": 0.18}),
            "bill_amount: \"2300\" is not of type \"number\"",
        ),
        (TIP, json!({"bill_amount": 1e300, "tip_rate": 0.18}), "too large"),
        (TIP, json!("{\"bill_am"), "not valid JSON"),
        (SPLIT, json!({"total_amount": 10, "num_people": 0}), "at least 1"),
        (SPLIT, json!({"total_amount": 10}), "\"num_people\" is a required property"),
        (SPLIT, json!({"total_amount": 10, "num_people": 2, "tip": 1}), "'tip' was unexpected"),
    ];
    for (tool, arguments, words) in bad_calls {
        let ran = run(Bot::Agent, "bill", [calls(tool, arguments), says(RIGHT)]).await;
        let error = &ran.step("1/2").error.as_ref().unwrap().cause;
        assert!(error.contains(words), "{error}");
        assert_eq!(ran.last_message("2/1"), format!("Error: {error}"));
        assert_eq!(ran.run.outcome.status, Status::Finished);
    }
}

#[tokio::test]
async fn an_endless_loop_ends_at_the_pass_limit() {
    let again = calls(SPLIT, json!({"total_amount": 2714, "num_people": 20}));
    let ran = run(Bot::Agent, "bill", vec![again; 50]).await;
    let outcome = &ran.run.outcome;
    assert_eq!(
        (outcome.status, outcome.stop_reason),
        (Status::Finished, Some(StopReason::PassLimit))
    );
    assert_eq!((&outcome.answer, ran.correct()), (&None, Some(false)));
    assert_eq!(ran.steps.len() as u32, MAX_PASSES * 3);
}

#[tokio::test]
async fn a_cut_off_reply_runs_no_tool_and_commits_to_nothing() {
    let call = calls(SPLIT, json!({"total_amount": 27, "num_people": 2})).unwrap();
    let ran =
        run(Bot::Agent, "bill", [Ok(Reply { text: RIGHT.into(), cut_off: true, ..call })]).await;
    assert_eq!(ran.run.outcome.stop_reason, Some(StopReason::ReplyCutOff));
    assert_eq!((ran.run.totals.tool_calls, ran.correct()), (0, Some(false)));
}

#[tokio::test]
async fn a_failed_run_keeps_its_steps_and_has_no_verdict() {
    let down = Problem::new("The server is down.", "Start it.");
    let script = [calls(SPLIT, json!({"total_amount": 10, "num_people": 2})), Err(down.clone())];
    let ran = run(Bot::Agent, "bill", script).await;
    assert_eq!(
        ran.outline(),
        ["1 pass", "1/1 scripted", "1/2 split_bill", "2 pass", "2/1 scripted failed"]
    );
    assert_eq!((ran.run.outcome.status, &ran.run.outcome.error), (Status::Failed, &Some(down)));
    assert_eq!(ran.run.outcome.verdict, None);
}

#[tokio::test]
async fn a_small_model_gets_its_tools_and_worked_examples_in_the_prompt() {
    let call = r#"{"thought": "Split.", "tool": "split_bill", "arguments": {"total_amount": 2714.00, "num_people": 20}}"#;
    let answer = json!({"thought": "Done.", "answer": RIGHT}).to_string();
    let mut model = Scripted::new([says(call), says(&answer)]);
    (model.profile.lacks, model.profile.needs_examples) = (vec![Feature::Tools], true);
    let ran = run_case(Bot::Agent, "bill", None, model).await;
    assert_eq!(ran.run.outcome.answer.as_deref(), Some(RIGHT));
    assert_eq!(ran.step("1/1").reply.as_ref().unwrap().reasoning, "Split.");

    let sent = ran.sent("2/1");
    assert!(sent.messages[0].text.contains("- split_bill(total_amount, num_people)"));
    assert_eq!(sent.schema.unwrap()["anyOf"].as_array().unwrap().len(), 3);
    let (examples, real): (Vec<_>, Vec<_>) =
        sent.messages[1..].iter().partition(|each| each.example);
    assert!(!examples.is_empty() && examples.iter().all(|each| each.author == Author::Host));
    assert_eq!(real[1].text, call, "the model is shown its own words, unchanged");
    assert_eq!((real[2].role, real[2].author), (Role::User, Author::Tool));
    assert_eq!(real[2].text, "split_bill returned: 135.7");
}

fn bill_form(amount: f64, tip_percent: f64, people: i32) -> String {
    json!({"bill_amount": amount, "tip_percent": tip_percent, "num_people": people}).to_string()
}

#[tokio::test]
async fn the_workflow_has_the_model_fill_a_form_and_the_host_do_the_sums() {
    let form = format!("```json\n{}\n```", bill_form(2300.0, 18.0, 20));
    let ran = run(Bot::Workflow, "bill", [says(&form), says(RIGHT)]).await;
    let tip = format!("2/1 {TIP}");
    let outline = [
        "1 extract",
        "1/1 scripted",
        "2 add tip",
        &tip,
        "3 split",
        "3/1 split_bill",
        "4 reply",
        "4/1 scripted",
    ];
    assert_eq!(ran.outline(), outline);
    assert_eq!(
        ran.sent("1/1").schema.unwrap()["required"],
        json!(["bill_amount", "tip_percent", "num_people"])
    );
    assert!(ran.last_message("4/1").ends_with("Result: each person pays $135.70"));
    assert_eq!(ran.correct(), Some(true));
}

#[tokio::test]
async fn a_stage_that_is_not_needed_says_why_and_percentages_stay_exact() {
    // In binary floating point, 16.7 / 100 is a little less than 0.167, and the half cent would go down.
    let ran = run(Bot::Workflow, "bill", [says(&bill_form(5.0, 16.7, 1)), says("")]).await;
    assert_eq!(ran.step("2/1").result, Some(json!(5.84)));
    assert_eq!(ran.step("3").notes, ["Nobody shares the bill."]);
}

#[tokio::test]
async fn a_tools_error_in_a_workflow_goes_to_the_stage_that_replies() {
    let ran = run(Bot::Workflow, "bill", [says(&bill_form(10.0, 1800.0, 2)), says("Sorry.")]).await;
    assert!(ran.step("2/1").error.is_some());
    assert_eq!(ran.step("3").notes, ["An earlier tool failed."]);
    assert!(ran.last_message("4/1").contains("Error: tip_rate must be between 0 and 1"));
}

#[tokio::test]
async fn a_form_that_does_not_fit_goes_back_at_most_three_times() {
    let script =
        [says(r#"{"bill_amount": "lots"}"#), says(&bill_form(2300.0, 18.0, 20)), says(RIGHT)];
    let ran = run(Bot::Workflow, "bill", script).await;
    assert_eq!(ran.outline()[1..3], ["1/1 scripted failed", "1/2 scripted"]);
    assert!(ran.last_message("1/2").contains("\"lots\" is not of type \"number\""));

    let ran = run(Bot::Workflow, "bill", vec![says("No."); 9]).await;
    assert_eq!(
        (ran.run.outcome.stop_reason, ran.run.totals.model_calls),
        (Some(StopReason::RetryLimit), 4)
    );
}

#[tokio::test]
async fn the_trip_workflow_adds_the_cheapest_flight_and_hotel_or_finds_no_flight() {
    let results = async |destination: &str| {
        let form = json!({"origin": "SF", "destination": destination, "sort_by": "price", "nights": 4, "budget": 1200});
        run(Bot::Workflow, "trip", [says(&form.to_string()), says("")]).await.last_message("5/1")
    };
    let total = &crate::verdicts::judge("trip", "budget", "").checks[0].expected;
    assert!(results("Tokyo").await.contains(&format!("the total is {total}")));
    assert!(results("Kyoto").await.ends_with("there are no flights from SF to Kyoto"));
    assert!(
        results("Atlantis")
            .await
            .contains("Error: The sample data has no city called \"Atlantis\"")
    );
}

#[tokio::test]
async fn a_lane_that_cannot_reach_the_sample_data_is_ungrounded_not_wrong() {
    let grade = async |bot| {
        run(bot, "trip", [says("About 3 hours.")]).await.run.outcome.verdict.unwrap().grade
    };
    assert_eq!(
        (grade(Bot::Plain).await, grade(Bot::Agent).await),
        (Grade::Ungrounded, Grade::Wrong)
    );
}

#[tokio::test]
async fn the_program_gets_every_case_right_with_no_model_call() {
    for scenario in
        Scenario::bundled().unwrap().iter().filter(|each| each.bots().contains(&Bot::Program))
    {
        for case in &scenario.cases {
            let ran = run_case(Bot::Program, &scenario.id, Some(&case.id), Scripted::new([])).await;
            assert_eq!((ran.correct(), ran.run.totals.model_calls), (Some(true), 0), "{}", case.id);
        }
    }
}

#[tokio::test]
async fn the_structured_bot_sends_an_invalid_reply_back_and_a_valid_one_can_be_wrong() {
    let form = |people| json!({"bill_amount": 2300, "tip_percent": 18, "tip_amount": 414, "total": 2714, "num_people": people, "each_pays": 140});
    let ran =
        run(Bot::Structured, "bill", [says(&form(0).to_string()), says(&form(20).to_string())])
            .await;
    assert_eq!(ran.outline(), ["1 scripted failed", "2 scripted"]);
    assert!(ran.sent("1").tools.is_empty() && ran.sent("2").schema == ran.sent("1").schema);
    assert!(ran.last_message("2").contains("num_people: 0 is less than the minimum of 1"));

    let outcome = ran.run.outcome;
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&outcome.answer.unwrap()).unwrap(),
        form(20)
    );
    let check = outcome.verdict.unwrap().checks.remove(0);
    assert_eq!((check.found.as_deref(), check.passed), (Some("$140.00"), false));
}

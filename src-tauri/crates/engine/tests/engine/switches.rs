//! Each switch of the agent lane, held against what the model was really sent.

use passlight_engine::Bot;
use passlight_models::Scripted;
use passlight_trace::{
    Action, Author, Grade, Reply, Result, Role, StopReason, StopRule, Switches, ToolProtocol,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::{Ran, Trial, calls, says};

const RIGHT: &str = "Each person pays $135.70.";
const TIP: &str = "calculate_total_with_tip";

fn agent(switches: Switches) -> Trial {
    let mut trial = Trial::of(Bot::Agent, "bill");
    trial.setup.switches = switches;
    trial
}

fn stopping_by(stop_rule: StopRule) -> Switches {
    Switches { stop_rule: Some(stop_rule), ..Switches::default() }
}

fn flag(status: &str, message: &str) -> Result<Reply> {
    says(&json!({"status": status, "message": message}).to_string())
}

fn add_tip() -> Result<Reply> {
    calls(TIP, json!({"bill_amount": 2300, "tip_rate": 0.18}))
}

fn tool_names(ran: &Ran) -> Vec<String> {
    ran.sent("1/1").tools.into_iter().map(|tool| tool.name).collect()
}

/// On a model that gets worked examples, and tools by the prompt protocol.
async fn on_small_model(switches: Switches, reply: Value) -> Ran {
    let mut model = Scripted::new([says(&reply.to_string())]);
    model.profile.needs_examples = true;
    agent(Switches { tool_protocol: Some(ToolProtocol::Prompt), ..switches }).on(model).await
}

#[tokio::test]
async fn under_finish_tool_only_a_valid_call_of_it_ends_the_loop() {
    let replies = [
        says("Done, I think."),
        calls("agent_finish", json!({})),
        calls("agent_finish", json!({"message": RIGHT})),
    ];
    let ran = agent(stopping_by(StopRule::FinishTool)).run(replies).await;
    assert_eq!(tool_names(&ran), [TIP, "split_bill", "agent_finish"]);
    assert!(ran.sent("1/1").messages[0].text.ends_with("call agent_finish with your answer."));
    assert!(
        matches!(&ran.step("1/2").action, Action::Host { text } if *text == ran.last_message("2/1"))
    );
    assert!(ran.last_message("3/1").contains("\"message\" is a required property"));
    assert_eq!(
        (ran.run.outcome.stop_reason, ran.correct()),
        (Some(StopReason::FinishTool), Some(true))
    );
}

#[tokio::test]
async fn under_done_flag_a_question_waits_for_the_user() {
    let mut trial = agent(stopping_by(StopRule::DoneFlag));
    trial.answers.push("Twenty");
    let ran = trial.run([flag("question", "How many?"), add_tip(), flag("done", RIGHT)]).await;
    let answer = ran.sent("2/1").messages.pop().unwrap();
    assert_eq!(
        (answer.role, answer.author, answer.text.as_str()),
        (Role::User, Author::You, "Twenty")
    );
    assert_eq!(
        (&ran.step("1/2").result, ran.step("1/2").duration_ms),
        (&Some(json!("Twenty")), Some(0.0))
    );
    assert_eq!(
        (ran.run.outcome.stop_reason, ran.run.outcome.answer.as_deref()),
        (Some(StopReason::DoneFlag), Some(RIGHT))
    );
    assert_eq!((ran.run.totals.tool_calls, ran.run.totals.open_questions), (1, 0));
}

#[tokio::test]
async fn a_question_that_nobody_answers_is_not_judged() {
    let ran = agent(stopping_by(StopRule::DoneFlag)).run([flag("question", "How many?")]).await;
    assert_eq!(
        (ran.run.outcome.stop_reason, ran.run.outcome.verdict),
        (Some(StopReason::Unanswered), None)
    );
}

#[tokio::test]
async fn a_reply_without_the_flag_is_asked_for_again_with_a_schema() {
    let call =
        says(&json!({"tool": TIP, "arguments": {"bill_amount": 1, "tip_rate": 0}}).to_string());
    let switches =
        Switches { tool_protocol: Some(ToolProtocol::Prompt), ..stopping_by(StopRule::DoneFlag) };
    let ran = agent(switches).run([call, says(RIGHT), flag("done", RIGHT)]).await;
    let again = ran.sent("2/3");
    assert_eq!(again.schema.unwrap()["properties"]["status"]["enum"], json!(["question", "done"]));
    assert!(
        again.tools.is_empty() && again.messages.iter().all(|message| message.role != Role::Tool)
    );
    assert_eq!(ran.correct(), Some(true));
}

#[tokio::test]
async fn the_prompt_protocol_and_its_examples_follow_the_stop_rule() {
    let finish = json!({"thought": "", "tool": "agent_finish", "arguments": {"message": RIGHT}});
    let done = json!({"thought": "", "status": "done", "message": RIGHT});
    for (rule, reply, closing) in [
        (StopRule::FinishTool, finish, "\"tool\": \"agent_finish\""),
        (StopRule::DoneFlag, done, "\"status\": \"done\""),
    ] {
        let ran = on_small_model(stopping_by(rule), reply.clone()).await;
        let sent = ran.sent("1/1");
        assert_eq!(
            sent.messages.iter().filter(|each| each.example && each.text.contains(closing)).count(),
            4
        );
        assert!(sent.messages.iter().all(|each| !each.text.contains("\"answer\"")));
        let schema = sent.schema.unwrap();
        assert!(
            jsonschema::is_valid(&schema, &reply)
                && !jsonschema::is_valid(&schema, &json!({"thought": "", "answer": ""}))
        );
        assert_eq!(ran.correct(), Some(true));
    }
}

#[tokio::test]
async fn a_reference_stands_for_its_result() {
    let with_references = || agent(Switches { references: true, ..Switches::default() });
    let first = with_references().run([add_tip(), says("")]).await;
    let reference = first.step("1/2").reference.clone().unwrap();
    assert_eq!(first.last_message("2/1"), format!("2714 (reference: {reference})"));

    let split = |total: &str| calls("split_bill", json!({"total_amount": total, "num_people": 20}));
    let ran = with_references()
        .run([
            add_tip(),
            split("#ffffff"),
            split(&format!("{reference}.x")),
            split(&reference),
            says(RIGHT),
        ])
        .await;
    let schema = &ran.sent("1/1").tools[1].parameters;
    assert!(jsonschema::is_valid(schema, &json!({"total_amount": reference, "num_people": 20})));
    assert_eq!(
        ran.last_message("3/1"),
        format!("Error: No result has the reference #ffffff. The references are {reference}.")
    );
    assert!(ran.last_message("4/1").ends_with("has no part called x."));
    let Action::Tool { arguments, links, .. } = &ran.step("4/2").action else {
        panic!("it is a tool step")
    };
    assert_eq!((&arguments["total_amount"], links[0].from.as_str()), (&json!(2714), "1/2"));
    assert_eq!(
        ran.sent("5/1").messages[8].tool_calls[0].arguments["total_amount"],
        reference,
        "the model sees what it wrote"
    );
}

#[tokio::test]
async fn a_path_picks_a_part_of_a_result() {
    let trip = || {
        let mut trial = Trial::of(Bot::Agent, "trip");
        trial.setup.switches.references = true;
        trial
    };
    let search = || calls("search_hotels", json!({"city": "Lisbon", "nights": 2}));
    let reference = trip().run([search(), says("")]).await.step("1/2").reference.clone().unwrap();
    let prices = json!([
        format!("{reference}.hotels.0.total_price"),
        format!("{}.hotels[0].total_price", &reference[1..]),
        6
    ]);
    let ran =
        trip().run([search(), calls("add_prices", json!({"prices": prices})), says("")]).await;
    assert_eq!(ran.step("2/2").result, Some(json!(250)));
}

#[tokio::test]
async fn examples_pass_references_when_those_are_on() {
    let ran =
        on_small_model(Switches { references: true, ..Switches::default() }, json!({"answer": ""}))
            .await;
    let texts: Vec<String> =
        ran.sent("1/1").messages.into_iter().map(|message| message.text).collect();
    let reference = texts[3].rsplit(' ').next().unwrap().trim_end_matches(')');
    assert!(texts[4].contains(&format!("\"total_amount\": \"{reference}\"")), "{texts:?}");
}

#[tokio::test]
async fn a_tool_that_is_off_is_neither_offered_nor_shown_nor_run() {
    let without_tip = || Switches { tools_off: vec![TIP.into()], ..Switches::default() };
    let ran = agent(without_tip()).run([add_tip(), says("")]).await;
    assert_eq!(tool_names(&ran), ["split_bill"]);
    assert!(ran.last_message("2/1").ends_with("The tools are split_bill."));

    let sent = on_small_model(without_tip(), json!({"answer": ""})).await.sent("1/1");
    assert!(
        sent.messages.iter().any(|each| each.example)
            && sent.messages.iter().all(|each| !each.text.contains(TIP))
    );
}

#[tokio::test]
async fn an_agent_with_no_tool_left_is_ungrounded() {
    let mut trial = Trial::of(Bot::Agent, "trip");
    trial.setup.switches.tools_off =
        ["search_flights", "search_hotels", "get_forecast", "add_prices"].map(Into::into).into();
    assert_eq!(
        trial.run([says("11 hours")]).await.run.outcome.verdict.unwrap().grade,
        Grade::Ungrounded
    );
}

#[tokio::test]
async fn a_rewritten_system_prompt_keeps_what_the_host_adds() {
    let mut trial = Trial::of(Bot::Structured, "bill");
    trial.setup.system_prompts.insert("bill/structured".into(), "Be a pirate.".into());
    let system = trial.run([]).await.sent("1").messages.remove(0).text;
    assert!(system.starts_with("Be a pirate. Reply with one JSON object:"), "{system}");
}

#[tokio::test]
async fn a_garbled_call_in_the_prompt_protocol_is_never_taken_for_the_answer() {
    let arguments = r#""arguments": {"total_amount": 2714, "num_people": 20}"#;
    let replies = [
        (format!(r#"{{"tool": "split_bill", {arguments}"#), "the call is not valid JSON"),
        (
            format!(r#"<tool_call>{{"name": "split_bill", {arguments}}}</tool_call>"#),
            "returned: 135.7",
        ),
    ];
    for (reply, told) in replies {
        let ran =
            agent(Switches { tool_protocol: Some(ToolProtocol::Prompt), ..Switches::default() })
                .run([says(&reply), says(RIGHT)])
                .await;
        assert!(ran.last_message("2/1").contains(told), "{}", ran.last_message("2/1"));
        assert_eq!(ran.run.outcome.answer.as_deref(), Some(RIGHT));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_prompt_protocol_finds_a_call_whatever_it_holds_and_whatever_is_around_it(
        before in r"(```json\n|[a-z :}]){0,8}",
        inside in r#"("tool":|"arguments":|[{}"\\\n]|\PC){0,8}"#,
        after in r"(\n```|[{}]|\PC){0,8}",
    ) {
        let arguments = json!({"bill_amount": inside});
        let call = json!({"thought": inside, "tool": TIP, "arguments": arguments});
        let trial = agent(Switches { tool_protocol: Some(ToolProtocol::Prompt), ..Switches::default() });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let ran = runtime.block_on(trial.run([says(&format!("{before}{call}{after}")), says(RIGHT)]));
        let calls = &ran.step("1/1").reply.as_ref().unwrap().tool_calls;
        prop_assert_eq!((calls.len(), calls[0].name.as_str(), &calls[0].arguments), (1, TIP, &arguments));
    }
}

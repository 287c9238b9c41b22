//! The planner and its sub-agents, held against what each was really sent.

use passlight_engine::Bot;
use passlight_trace::{Action, GroupRole, Reply, Result, StopReason, TaskState};
use serde_json::{Value, json};

use crate::{Ran, Trial, calls, says, writes};

const RIGHT: &str = "Each person pays $135.70.";

async fn run(replies: impl IntoIterator<Item = Result<Reply>>) -> Ran {
    Trial::of(Bot::Planner, "bill").with(|trial| trial.setup.max_passes = 30).run(replies).await
}

fn plan(tasks: &[Value]) -> Result<Reply> {
    writes(json!({"tasks": tasks}))
}

fn tip(rate: f64) -> Value {
    json!({"id": "total", "tool": "calculate_total_with_tip", "inputs": {"bill_amount": 2300, "tip_rate": rate}})
}

fn split(id: &str, total: impl Into<Value>) -> Value {
    json!({"id": id, "tool": "split_bill", "inputs": {"total_amount": total.into(), "num_people": 20}})
}

fn agent(id: &str, description: &str) -> Value {
    json!({"id": id, "output": format!("output of {id}"), "agent": description, "tools": ["split_bill"]})
}

fn with(mut task: Value, field: &str, value: impl Into<Value>) -> Value {
    task[field] = value.into();
    task
}

fn tasks_in_order(ran: &Ran) -> Vec<&str> {
    let tasks = ran
        .steps
        .iter()
        .filter(|step| matches!(step.action, Action::Group { role: GroupRole::Task, .. }));
    tasks.map(|step| step.name.as_str()).collect()
}

fn states(ran: &Ran, path: &str) -> Vec<TaskState> {
    let Action::Plan { tasks } = &ran.step(path).action else { panic!("{path} is no plan") };
    tasks.iter().map(|each| each.state).collect()
}

#[tokio::test]
async fn it_plans_acts_in_the_order_of_needs_iterates_and_returns() {
    let ran = run([plan(&[split("share", "$total"), tip(0.18)]), plan(&[]), says(RIGHT)]).await;
    let outline = [
        "1 plan",
        "1/1 scripted",
        "1/2 Accepts the plan",
        "2 act",
        "2/2 total",
        "2/2/1 calculate_total_with_tip",
        "2/1 share",
        "2/1/1 split_bill",
        "3 iterate",
        "3/1 scripted",
        "3/2 Accepts the plan",
        "4 return",
        "4/1 scripted",
    ];
    assert_eq!(ran.outline(), outline);
    let first = ran.sent("1/1");
    assert!(first.tools.is_empty() && first.schema.unwrap().to_string().contains("split_bill"));
    assert!(first.messages[0].text.contains("- split_bill(total_amount, num_people)"));
    assert!(ran.last_message("3/1").contains("- share: 135.7\n- total: 2714"));
    assert!(ran.last_message("4/1").starts_with("Accepted results: share, total."));
    assert_eq!(
        (ran.run.outcome.stop_reason, ran.correct()),
        (Some(StopReason::PlanDone), Some(true))
    );
}

#[tokio::test]
async fn ready_tasks_all_start_before_any_runs_and_the_highest_priority_is_first() {
    let tasks = [("low", 1), ("high", 9), ("middle", 5)]
        .map(|(id, priority)| with(split(id, 40), "priority", priority));
    let ran = run([plan(&tasks), plan(&[]), says("")]).await;
    assert_eq!(ran.outline()[4..8], ["2/2 high", "2/3 middle", "2/1 low", "2/2/1 split_bill"]);
}

#[tokio::test]
async fn a_plan_that_cannot_run_goes_back_for_repair() {
    let unsound = [
        (
            vec![split("a", "$b"), with(split("b", 1), "needs", ["a"])],
            "a cycle, so a, b can never start",
        ),
        (vec![split("a", "$a")], "a cycle"),
        (vec![with(split("a", 1), "tool", "divide")], "no tool called \"divide\""),
        (vec![with(agent("a", "clerk"), "tools", ["divide"])], "no tool called \"divide\""),
        (
            vec![with(split("a", 1), "needs", ["ghost"])],
            "Task a needs ghost, but no task has that id",
        ),
        (vec![split("a", "$ghost.total")], "Task a needs ghost"),
        (vec![split("a", 1), split("a", 2)], "Two tasks have the id a"),
        (vec![json!({"id": 1})], "Task 1 needs one worker"),
        ((0..41).map(|id| split(&id.to_string(), 1)).collect(), "at most 40 tasks"),
    ];
    for (tasks, complaint) in unsound {
        let ran = run([plan(&tasks), plan(&[split("sound", 1)]), plan(&[]), says("")]).await;
        assert!(ran.last_message("1/2").contains(complaint), "{}", ran.last_message("1/2"));
        assert_eq!(tasks_in_order(&ran), ["sound"]);
    }
    let ran = run(vec![says("I would rather not."); 9]).await;
    assert_eq!(
        (ran.run.outcome.stop_reason, ran.run.totals.model_calls),
        (Some(StopReason::RetryLimit), 4)
    );
}

#[tokio::test]
async fn a_review_replaces_a_failed_task_and_rejects_a_wrong_result() {
    let review =
        json!({"review": "A rate is a fraction.", "reject": ["early"], "tasks": [tip(0.18)]});
    let first = plan(&[tip(18.0), split("share", "$total"), split("early", 2300)]);
    let ran = run([first, writes(review), plan(&[]), says(RIGHT)]).await;
    let told = ran.last_message("3/1");
    assert!(
        told.contains("total: Error: tip_rate must be")
            && told.contains("share: not run, because it needs total")
    );
    assert_eq!(states(&ran, "3/2"), [TaskState::Waiting, TaskState::Waiting, TaskState::Rejected]);
    assert_eq!(tasks_in_order(&ran), ["total", "early", "total", "share"]);
    assert!(ran.last_message("5/1").starts_with("Results:\n- total: 2714\n- share: 135.7\nReply"));
    assert!(ran.last_message("6/1").starts_with("Accepted results: total, share."));
}

#[tokio::test]
async fn a_result_falls_with_the_one_that_it_was_made_from() {
    let first =
        || plan(&[tip(0.1), split("share", "$total"), split("part", "$share"), split("other", 40)]);
    let ran = run([first(), writes(json!({"reject": ["total"], "tasks": []})), says("")]).await;
    assert!(ran.last_message("4/1").starts_with("Accepted results: other."));

    let redo = plan(&[split("share", "$total")]);
    let ran = run([first(), plan(&[tip(0.18)]), redo, plan(&[]), says(RIGHT)]).await;
    let told = ran.last_message("5/1");
    assert!(told.starts_with("Results:\n- total: 2714\n- share: withdrawn"), "{told}");
    assert!(told.contains("- part: withdrawn"));
    assert!(ran.last_message("7/1").starts_with("Results:\n- share: 135.7\nReply"));
    assert!(ran.last_message("8/1").starts_with("Accepted results: total, share, other."));
}

#[tokio::test]
async fn a_sub_agent_sees_only_its_slice_and_remembers_its_earlier_task() {
    let tasks = [
        tip(0.18),
        with(agent("a", "clerk"), "needs", ["total"]),
        with(agent("b", "clerk"), "needs", ["total"]),
        with(agent("c", "auditor"), "needs", ["b"]),
    ];
    let forbidden = calls("calculate_total_with_tip", json!({"bill_amount": 1, "tip_rate": 0}));
    let ran = run([
        plan(&tasks),
        forbidden,
        says("first"),
        says("second"),
        says("third"),
        plan(&[]),
        says(""),
    ])
    .await;

    let first = ran.sent("2/2/1/1");
    assert_eq!(first.tools.iter().map(|tool| &tool.name).collect::<Vec<_>>(), ["split_bill"]);
    assert!(first.messages.len() == 2 && first.messages[0].text.contains("your role is: clerk"));
    assert_eq!(
        first.messages[1].text,
        "Your task is to yield: output of a\nInputs: {\"results\": {\"total\": 2714}}"
    );
    assert!(ran.last_message("2/2/2/1").contains("no tool called"));
    let texts =
        |path| ran.sent(path).messages.into_iter().map(|message| message.text).collect::<Vec<_>>();
    assert!(texts("2/3/1/1").contains(&"first".into()));
    assert_eq!(texts("2/4/1/1").len(), 2);
    assert_eq!(ran.step("2/3").result, Some(json!("second")));
    assert_eq!(
        ran.step("4/1").action,
        Action::Terminate { agents: vec!["clerk".into(), "auditor".into()] }
    );
    // The planner's own stack is sent again after those of its sub-agents.
    assert_eq!(ran.sent("3/1").resent, Some(2));
}

#[tokio::test]
async fn sub_agents_plan_in_turn_down_to_the_depth_limit() {
    let hand_down = || plan(&[with(agent("down", "manager"), "plans", true)]);
    let done = |answer| [plan(&[]), says(answer)];
    let script = [
        vec![hand_down(); 3],
        vec![plan(&[split("share", 2714)])],
        [done("135.7"), done("135.7"), done(RIGHT)].concat(),
    ];
    let ran = run(script.concat()).await;
    assert!(ran.last_message("2/1/2/1/1/2").contains("may not plan"));
    assert_eq!((tasks_in_order(&ran), ran.correct()), (vec!["down", "down", "share"], Some(true)));
}

#[tokio::test]
async fn all_agents_share_one_budget_and_leave_no_step_open() {
    let endless = vec![calls("split_bill", json!({"total_amount": 1, "num_people": 1})); 20];
    let script = [vec![plan(&[agent("a", "one"), agent("b", "other")])], endless].concat();
    let ran = Trial::of(Bot::Planner, "bill").run(script).await;
    assert_eq!(
        (ran.run.outcome.stop_reason, ran.run.totals.model_calls),
        (Some(StopReason::PassLimit), crate::MAX_PASSES)
    );
    assert!(ran.steps.iter().all(|step| step.duration_ms.is_some()));
}

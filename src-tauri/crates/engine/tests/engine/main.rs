#![allow(clippy::unwrap_used)]

mod bots;
mod tools;
mod verdicts;

use passlight_engine::{Bot, Draft, Lane, Scenario, Watcher};
use passlight_models::Scripted;
use passlight_trace::{ModelCall, Reply, Result, Run, Setup, Step, Store, ToolCall};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

const MAX_PASSES: u32 = 5;

fn says(text: &str) -> Result<Reply> {
    Ok(Reply { text: text.into(), ..Reply::default() })
}

fn calls(tool: &str, arguments: Value) -> Result<Reply> {
    let call = ToolCall { id: format!("id_{tool}"), name: tool.into(), arguments };
    Ok(Reply { tool_calls: vec![call], ..Reply::default() })
}

/// A run as it is read back from the log.
struct Ran {
    store: Store,
    run: Run,
    steps: Vec<Step>,
}

impl Ran {
    fn outline(&self) -> Vec<String> {
        let failed = |step: &Step| if step.error.is_some() { " failed" } else { "" };
        self.steps
            .iter()
            .map(|step| format!("{} {}{}", step.path, step.name, failed(step)))
            .collect()
    }

    fn step(&self, path: &str) -> &Step {
        self.steps.iter().find(|step| step.path.as_str() == path).unwrap()
    }

    fn sent(&self, path: &str) -> ModelCall {
        self.store.model_call(&self.run.id, &path.into()).unwrap()
    }

    fn last_message(&self, path: &str) -> String {
        self.sent(path).messages.pop().unwrap().text
    }

    fn correct(&self) -> Option<bool> {
        self.run.outcome.verdict.as_ref()?.correct()
    }
}

/// Checks that it only ever hears of what the log has already.
struct Auditor(Store);

impl Watcher for Auditor {
    fn step(&self, run: &Run, step: Step) {
        assert!(self.0.steps(&run.id).unwrap().contains(&step));
    }

    fn draft(&self, _: &str, _: &Draft) {}
}

async fn run(bot: Bot, scenario: &str, replies: impl IntoIterator<Item = Result<Reply>>) -> Ran {
    run_case(bot, scenario, None, Scripted::new(replies)).await
}

async fn run_case(bot: Bot, scenario: &str, case: Option<&str>, model: Scripted) -> Ran {
    let scenario = Scenario::named(scenario).unwrap();
    let case = scenario.case(case).unwrap();
    let setup = Setup {
        bot: bot.id().into(),
        scenario: scenario.id.clone(),
        case: Some(case.id.clone()),
        prompt: case.prompt.clone(),
        model: "scripted".into(),
        base_url: None,
        temperature: None,
        seed: None,
        max_passes: MAX_PASSES,
        token_budget: None,
        tool_protocol: None,
        price: None,
        sample_data: scenario.sample_data,
        stages: Vec::new(),
    };
    let store = Store::in_memory().unwrap();
    let mut recorder = store.begin("", vec![setup]).unwrap().1.remove(0);
    let lane = Lane {
        bot,
        scenario,
        expectation: Some(&scenario.expectation(&case.facts).unwrap()),
        model: &model,
        watcher: &Auditor(store.clone()),
        cancel: &CancellationToken::new(),
    };
    let outcome = lane.run(&mut recorder).await;
    let id = recorder.finish(outcome).id;
    Ran { run: store.run(&id).unwrap(), steps: store.steps(&id).unwrap(), store }
}

#![allow(clippy::unwrap_used)]

mod bots;
mod conversations;
mod planner;
mod scenarios;
mod stages;
mod switches;
mod tools;
mod verdicts;

use std::sync::Mutex;

use passlight_engine::{Bot, Draft, Lane, Scenario, User, Watcher};
use passlight_models::Scripted;
use passlight_trace::{
    Decision, Legacy, ModelCall, Reply, Result, Run, Setup, Step, StepPath, Store, ToolCall,
    ToolSpec,
};
use serde_json::Value;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

const MAX_PASSES: u32 = 5;

fn says(text: &str) -> Result<Reply> {
    Ok(Reply { text: text.into(), ..Reply::default() })
}

fn writes(json: Value) -> Result<Reply> {
    says(&json.to_string())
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

/// Gives these answers and decisions in order, and then no more.
struct Answerer(Mutex<std::vec::IntoIter<&'static str>>, Mutex<std::vec::IntoIter<Decision>>);

impl User for Answerer {
    fn expect_answer(&self, _: &str, _: &StepPath) -> oneshot::Receiver<String> {
        let (sender, receiver) = oneshot::channel();
        self.0.lock().unwrap().next().map(|answer| sender.send(answer.into()));
        receiver
    }

    fn expect_decision(&self, _: &str, _: &StepPath, _: &ToolSpec) -> oneshot::Receiver<Decision> {
        let (sender, receiver) = oneshot::channel();
        self.1.lock().unwrap().next().map(|decision| sender.send(decision));
        receiver
    }
}

async fn run(bot: Bot, scenario: &str, replies: impl IntoIterator<Item = Result<Reply>>) -> Ran {
    Trial::of(bot, scenario).run(replies).await
}

async fn run_case(bot: Bot, scenario: &str, case: Option<&str>, model: Scripted) -> Ran {
    Trial::of_case(bot, scenario, case).on(model).await
}

/// A run that is yet to start.
struct Trial {
    setup: Setup,
    answers: Vec<&'static str>,
    decisions: Vec<Decision>,
    /// That of the earlier turns, if there are any.
    store: Store,
    comparison: Option<String>,
}

impl Trial {
    fn of(bot: Bot, scenario: &str) -> Self {
        Self::of_case(bot, scenario, None)
    }

    fn of_case(bot: Bot, scenario: &str, case: Option<&str>) -> Self {
        let case = Scenario::named(scenario).unwrap().case(case).unwrap();
        let setup = Setup {
            bot: bot.id().into(),
            scenario: scenario.into(),
            prompt: case.prompt.clone(),
            facts: Some(case.facts.clone()),
            max_passes: MAX_PASSES,
            workspace: Scenario::named(scenario).unwrap().workspace_for(Some(&case.facts)),
            ..Setup::default()
        };
        Self {
            setup,
            answers: Vec::new(),
            decisions: Vec::new(),
            store: Store::in_memory().unwrap(),
            comparison: None,
        }
    }

    fn following(earlier: &Ran, prompt: &str) -> Self {
        let Run { id, setup, comparison, .. } = earlier.run.clone();
        let setup =
            Setup { prompt: prompt.into(), turn: setup.turn + 1, follows: Some(id), ..setup };
        Self {
            setup,
            answers: Vec::new(),
            decisions: Vec::new(),
            store: earlier.store.clone(),
            comparison: Some(comparison),
        }
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    async fn run(self, replies: impl IntoIterator<Item = Result<Reply>>) -> Ran {
        self.on(Scripted::new(replies)).await
    }

    async fn on(self, model: Scripted) -> Ran {
        let (scenario, store) = (Scenario::named(&self.setup.scenario).unwrap(), self.store);
        let earlier = self.comparison.as_ref().map(|id| store.comparison(id).unwrap());
        let legacy = earlier.map_or_else(Legacy::default, |earlier| {
            store.legacy(&earlier.lane_of(self.setup.follows.as_ref().unwrap())).unwrap()
        });
        let lane = Lane {
            bot: Bot::named(&self.setup.bot).unwrap(),
            scenario,
            expectation: Some(&scenario.expectation(self.setup.facts.as_ref().unwrap()).unwrap()),
            legacy: &legacy,
            model: Some(&model),
            web: None,
            watcher: &Auditor(store.clone()),
            user: &Answerer(
                Mutex::new(self.answers.into_iter()),
                Mutex::new(self.decisions.into_iter()),
            ),
            cancel: &CancellationToken::new(),
        };
        let begun = match self.comparison {
            Some(id) => store.add_turn(&id, vec![self.setup]),
            None => store.begin("", vec![self.setup]),
        };
        let mut recorder = begun.unwrap().1.remove(0);
        let outcome = lane.run(&mut recorder).await;
        let id = recorder.finish(outcome).id;
        Ran { run: store.run(&id).unwrap(), steps: store.steps(&id).unwrap(), store }
    }
}

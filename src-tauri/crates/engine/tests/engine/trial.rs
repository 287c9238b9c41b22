//! Runs one lane against stand-ins for the model and the user.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::vec::IntoIter;

use async_trait::async_trait;
use passlight_engine::{
    Bot, Brakes, Draft, Fork, Lane, Models, Order, Scenario, Start, Toolbox, User, Waiting, Watcher,
};
use passlight_models::{Model, Scripted};
use passlight_trace::{
    Aid, Breakpoints, Decision, Legacy, ModelCall, Problem, Reply, Result, Run, Setup, Step,
    StepPath, Store, ToolSpec, lock,
};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use crate::MAX_PASSES;

/// A run as it is read back from the log.
pub struct Ran {
    pub store: Store,
    pub run: Run,
    pub steps: Vec<Step>,
    /// Such as `Before 1/2`.
    pub pauses: Vec<String>,
}

impl Ran {
    pub fn tools(&self) -> Toolbox {
        let setup = &self.run.setup;
        Scenario::named(&setup.scenario)
            .unwrap()
            .toolbox_of(Bot::named(&setup.bot).unwrap(), setup)
            .unwrap()
    }

    pub fn outline(&self) -> Vec<String> {
        let failed = |step: &Step| if step.error.is_some() { " failed" } else { "" };
        self.steps
            .iter()
            .map(|step| format!("{} {}{}", step.path, step.name, failed(step)))
            .collect()
    }

    pub fn step(&self, path: &str) -> &Step {
        self.steps.iter().find(|step| step.path.as_str() == path).unwrap()
    }

    pub fn sent(&self, path: &str) -> ModelCall {
        self.store.model_call(&self.run.id, &path.into()).unwrap()
    }

    pub fn last_message(&self, path: &str) -> String {
        self.sent(path).messages.pop().unwrap().text
    }

    /// The source of each effect, such as `1/2 Replayed`.
    pub fn sources(&self) -> Vec<String> {
        let effects = self.steps.iter().filter(|step| step.action.is_effect());
        effects.map(|step| format!("{} {:?}", step.path, step.source)).collect()
    }

    pub fn result(&self) -> serde_json::Value {
        self.run.state().and_then(|state| state.result.clone()).unwrap_or_default()
    }

    pub fn correct(&self) -> Option<bool> {
        self.run.outcome.verdict.as_ref()?.correct()
    }
}

/// Checks that it only ever hears of what the log has already.
struct Auditor {
    store: Store,
    events_until_cancel: AtomicUsize,
    cancel: CancellationToken,
}

impl Watcher for Auditor {
    fn step(&self, run: &Run, step: Step) {
        assert!(self.store.steps(&run.id).unwrap().contains(&step));
        if self.events_until_cancel.fetch_sub(1, Relaxed) == 1 {
            self.cancel.cancel();
        }
    }

    fn draft(&self, _: &str, _: &Draft) {}
}

/// Gives these in order, and then no more.
struct Answerer {
    answers: Mutex<IntoIter<&'static str>>,
    decisions: Mutex<IntoIter<Decision>>,
    orders: Mutex<IntoIter<Order>>,
    pauses: Mutex<Vec<String>>,
}

fn giving<T>(value: Option<T>) -> oneshot::Receiver<T> {
    let (sender, receiver) = oneshot::channel();
    value.map(|value| sender.send(value));
    receiver
}

impl User for Answerer {
    fn expect_answer(&self, _: &str, _: &StepPath) -> oneshot::Receiver<String> {
        giving(lock(&self.answers).next().map(Into::into))
    }

    fn expect_decision(&self, _: &str, _: &StepPath, _: &ToolSpec) -> oneshot::Receiver<Decision> {
        giving(lock(&self.decisions).next())
    }

    fn expect_order(&self, _: &str, path: &StepPath, waiting: Waiting) -> oneshot::Receiver<Order> {
        lock(&self.pauses).push(format!("{:?} {path}", waiting.pause));
        giving(lock(&self.orders).next().inspect(|order| waiting.check(order).unwrap()))
    }
}

/// The one model that can take over.
struct Substitute(Option<Arc<dyn Model>>);

#[async_trait]
impl Models for Substitute {
    async fn open(&self, spec: &str, _: Option<&str>) -> Result<Arc<dyn Model>> {
        self.0.clone().ok_or_else(|| Problem::without_remedy(format!("{spec} cannot be opened.")))
    }
}

/// A run that is yet to start.
pub struct Trial {
    pub setup: Setup,
    pub answers: Vec<&'static str>,
    pub decisions: Vec<Decision>,
    pub breakpoints: Breakpoints,
    pub orders: Vec<Order>,
    pub substitute: Option<Arc<dyn Model>>,
    pub events_until_cancel: usize,
    fork: Option<Fork>,
    /// That of the earlier turns, if there are any.
    store: Store,
    comparison: Option<String>,
}

impl Trial {
    pub fn of(bot: Bot, scenario: &str) -> Self {
        Self::of_case(bot, scenario, None)
    }

    pub fn of_case(bot: Bot, scenario: &str, case: Option<&str>) -> Self {
        let case = Scenario::named(scenario).unwrap().case(case).unwrap();
        let setup = Setup {
            bot: bot.id().into(),
            scenario: scenario.into(),
            prompt: case.prompt.clone(),
            facts: Some(case.facts.clone()),
            model: Some(Scripted::NAME.into()),
            max_passes: MAX_PASSES,
            workspace: Scenario::named(scenario).unwrap().workspace_for(Some(&case.facts)),
            ..Setup::default()
        };
        Self::in_store(setup, Store::in_memory().unwrap())
    }

    fn in_store(setup: Setup, store: Store) -> Self {
        let (answers, decisions, breakpoints, orders, substitute, fork, comparison) =
            Default::default();
        let events_until_cancel = usize::MAX;
        Self {
            setup,
            answers,
            decisions,
            breakpoints,
            orders,
            substitute,
            events_until_cancel,
            fork,
            store,
            comparison,
        }
    }

    /// With no change, all of the parent is replayed.
    pub fn forking(parent: &Ran, change: impl FnOnce(&mut Fork) -> Result<()>) -> Self {
        let mut fork = Fork::resuming(parent.store.recording(&parent.run.id).unwrap(), true);
        change(&mut fork).unwrap();
        Self { fork: Some(fork), ..Self::in_store(parent.run.setup.clone(), parent.store.clone()) }
    }

    pub fn following(earlier: &Ran, prompt: &str) -> Self {
        let Run { id, mut setup, comparison, .. } = earlier.run.clone();
        setup.state = earlier.run.state().cloned();
        let setup =
            Setup { prompt: prompt.into(), turn: setup.turn + 1, follows: Some(id), ..setup };
        Self { comparison: Some(comparison), ..Self::in_store(setup, earlier.store.clone()) }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub fn without_aids(self) -> Self {
        self.with(|trial| {
            trial.setup.switches.aids_off =
                vec![Aid::State, Aid::Repeats, Aid::Sources, Aid::Claims]
        })
    }

    pub async fn run(self, replies: impl IntoIterator<Item = Result<Reply>>) -> Ran {
        self.on(Scripted::new(replies)).await
    }

    pub async fn on(self, model: impl Model + 'static) -> Ran {
        self.start(Some(Arc::new(model))).await
    }

    /// Any live model call fails the run.
    pub async fn without_model(self) -> Ran {
        self.start(None).await
    }

    async fn start(self, model: Option<Arc<dyn Model>>) -> Ran {
        let (scenario, store) = (Scenario::named(&self.setup.scenario).unwrap(), self.store);
        let earlier = self.comparison.as_ref().map(|id| store.comparison(id).unwrap());
        let legacy = earlier.map_or_else(Legacy::default, |earlier| {
            store.legacy(&earlier.lane_of(self.setup.follows.as_ref().unwrap())).unwrap()
        });
        let user = Answerer {
            answers: Mutex::new(self.answers.into_iter()),
            decisions: Mutex::new(self.decisions.into_iter()),
            orders: Mutex::new(self.orders.into_iter()),
            pauses: Mutex::default(),
        };
        let cancel = CancellationToken::new();
        let events_until_cancel = self.events_until_cancel.into();
        let lane = Lane {
            bot: Bot::named(&self.setup.bot).unwrap(),
            start: &Start::Scenario(scenario.clone()),
            mcp: None,
            expectation: Some(&scenario.expectation(self.setup.facts.as_ref().unwrap()).unwrap()),
            legacy: &legacy,
            model,
            models: &Substitute(self.substitute),
            fork: self.fork.as_ref(),
            brakes: &Brakes::new(self.breakpoints),
            web: None,
            watcher: &Auditor { store: store.clone(), events_until_cancel, cancel: cancel.clone() },
            user: &user,
            cancel: &cancel,
        };
        let begun = match self.comparison {
            Some(id) => store.add_turn(&id, vec![self.setup]),
            None => store.begin("", vec![self.setup]),
        };
        let mut recorder = begun.unwrap().1.remove(0);
        let outcome = lane.run(&mut recorder).await;
        let id = recorder.finish(outcome).id;
        let pauses = lock(&user.pauses).clone();
        let ran =
            Ran { run: store.run(&id).unwrap(), steps: store.steps(&id).unwrap(), pauses, store };
        crate::source::assert_an_old_log_would_read_alike(&ran);
        ran
    }
}

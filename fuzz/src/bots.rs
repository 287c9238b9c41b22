//! Each line of the bytes is a reply of the model, and a real bot acts on them.

use std::sync::Arc;

use async_trait::async_trait;
use passlight_engine::{
    Bot, Brakes, Draft, Lane, Models, Order, Scenario, Start, User, Waiting, Watcher,
};
use passlight_models::{Model, Scripted};
use passlight_trace::{
    Breakpoints, Decision, Legacy, Problem, Reply, Result, Run, Setup, Step, StepPath, Store,
    Switches, ToolProtocol, ToolSpec,
};
use tokio::sync::oneshot::{Receiver, channel};
use tokio_util::sync::CancellationToken;

use crate::block_on;

pub fn prompt_protocol(bytes: &[u8]) {
    let tool_protocol = Some(ToolProtocol::Prompt);
    run(Bot::Agent, Switches { tool_protocol, references: true, ..Switches::default() }, bytes);
}

pub fn plans(bytes: &[u8]) {
    run(Bot::Planner, Switches::default(), bytes);
}

/// However the run ends, its log can be read.
fn run(bot: Bot, switches: Switches, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let replies = text.lines().map(|line| Ok(Reply { text: line.into(), ..Reply::default() }));
    let setup = Setup {
        bot: bot.id().into(),
        scenario: "bill".into(),
        prompt: "Split it.".into(),
        model: Some(Scripted::NAME.into()),
        max_passes: 8,
        switches,
        ..Setup::default()
    };
    let lane = Lane {
        bot,
        start: &Start::Scenario(Scenario::named("bill").unwrap().clone()),
        expectation: None,
        legacy: &Legacy::default(),
        model: Some(Arc::new(Scripted::new(replies))),
        models: &Nobody,
        fork: None,
        brakes: &Brakes::new(Breakpoints::default()),
        web: None,
        mcp: None,
        watcher: &Nobody,
        user: &Nobody,
        cancel: &CancellationToken::new(),
    };
    let store = Store::in_memory().unwrap();
    let mut recorder = store.begin("", vec![setup]).unwrap().1.remove(0);
    let outcome = block_on(lane.run(&mut recorder));
    store.steps(&recorder.finish(outcome).id).unwrap();
}

struct Nobody;

impl Watcher for Nobody {
    fn step(&self, _: &Run, _: Step) {}
    fn draft(&self, _: &str, _: &Draft) {}
}

impl User for Nobody {
    fn expect_answer(&self, _: &str, _: &StepPath) -> Receiver<String> {
        channel().1
    }

    fn expect_decision(&self, _: &str, _: &StepPath, _: &ToolSpec) -> Receiver<Decision> {
        channel().1
    }

    fn expect_order(&self, _: &str, _: &StepPath, _: Waiting) -> Receiver<Order> {
        channel().1
    }
}

#[async_trait]
impl Models for Nobody {
    async fn open(&self, _: &str, _: Option<&str>) -> Result<Arc<dyn Model>> {
        Err(Problem::without_remedy("There is no other model."))
    }
}

//! Before a talk: is everything here, is the model warm, and what would need the network?

use std::sync::Arc;
use std::time::Instant;

use passlight_engine::Scenario;
use passlight_models::Choice;
use passlight_trace::{Problem, Result, Store};
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::Teaching;
use super::running_order::{TalkItem, TalkSubject};
use crate::running::opener::Opener;
use crate::running::requests::Question;
use crate::running::stand_in::StandIn;
use crate::settings::{LiveTools, Settings};

#[derive(Debug, Serialize, TS)]
pub struct ReadinessCheck {
    pub subject: String,
    pub state: Readiness,
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Readiness {
    Ready,
    NeedsNetwork,
    Broken,
}

type Found = Result<(Readiness, String)>;

fn ready(detail: impl Into<String>) -> Found {
    Ok((Readiness::Ready, detail.into()))
}

fn needs_network(detail: impl Into<String>) -> Found {
    Ok((Readiness::NeedsNetwork, detail.into()))
}

fn check(subject: impl Into<String>, found: Found) -> ReadinessCheck {
    let (state, detail) = found.unwrap_or_else(|problem| (Readiness::Broken, problem.to_string()));
    ReadinessCheck { subject: subject.into(), state, detail }
}

impl Teaching {
    /// It contacts nothing beyond this computer, and downloads nothing.
    pub async fn check_readiness(
        &self,
        scenario: &str,
        settings: Settings,
    ) -> Result<Vec<ReadinessCheck>> {
        settings.check()?;
        let scenario = &self.scenarios.named(scenario)?;
        let mut models: Vec<Choice> = Vec::new();
        for lane in &settings.lanes {
            let model = settings.model_of(lane)?;
            models.extend((!models.contains(&model)).then_some(model));
        }
        let mut checks = Vec::new();
        for model in &models {
            checks.push(check(model.spec(), self.check_model(model, scenario, &settings).await));
        }
        checks.push(check("Live tools", check_live_tools(&settings.live)));
        checks.push(check("Library", self.library.saved().and_then(|_| ready("It opens."))));
        checks.extend(self.check_talk().await);
        Ok(checks)
    }

    async fn check_model(
        &self,
        model: &Choice,
        scenario: &Arc<Scenario>,
        settings: &Settings,
    ) -> Found {
        match model {
            Choice::You => return ready("You are the model."),
            Choice::Remote { address, .. } if !address.is_this_machine() => {
                return needs_network(format!("It runs on {}. It was not tried.", address.host()));
            }
            Choice::Local(choice) if self.models.local.needs_download(choice) => {
                return needs_network(
                    "It is not on this computer yet. Download it, or load a class pack.",
                );
            }
            _ => {}
        }
        let started = Instant::now();
        self.warm_up(model, scenario, settings).await?;
        let seconds = started.elapsed().as_secs_f64();
        ready(format!("It loaded and answered each lane's first call in {seconds:.1} s."))
    }

    /// Each lane's first call, so that a local model has read its instructions. Nothing is saved.
    async fn warm_up(
        &self,
        model: &Choice,
        scenario: &Arc<Scenario>,
        settings: &Settings,
    ) -> Result<()> {
        let mut settings =
            Settings { max_passes: 1, live: LiveTools::default(), ..settings.clone() };
        let is_offered = |id: &str| {
            scenario.bots().iter().any(|bot| bot.id() == id && bot.abilities().needs_model)
        };
        let all = settings.clone();
        settings
            .lanes
            .retain(|lane| is_offered(&lane.bot) && all.model_of(lane).as_ref() == Ok(model));
        // Held until the end, or a local model could be unloaded to make room for the next.
        let _opened = Opener::new(&self.runner, "", settings.patience()).open_choice(model).await?;
        if settings.lanes.is_empty() {
            return Ok(());
        }
        let mut plan = self.runner.plan_with(scenario, Question::Case { id: None }, &settings)?;
        plan.stand_in = Some(StandIn::new(false, Vec::new()));
        let setups = plan.lanes.iter().map(|lane| lane.setup.clone()).collect();
        let (_, recorders) = Store::in_memory()?.begin("", setups)?;
        let runs = self.runner.run_unwatched(&plan, recorders, &CancellationToken::new()).await;
        runs.into_iter().find_map(|run| run.outcome.error).map_or(Ok(()), Err)
    }

    async fn check_talk(&self) -> Vec<ReadinessCheck> {
        let talk = match self.talk() {
            Ok(talk) => talk,
            Err(problem) => return vec![check("Running order", Err(problem))],
        };
        let mut checks = Vec::new();
        for (item, number) in talk.items.iter().zip(1..) {
            let problem = self.check_item(item).await.err();
            checks.extend(
                problem.map(|problem| check(format!("{number}. {}", item.title), Err(problem))),
            );
        }
        if checks.is_empty() {
            let detail = match talk.items.len() {
                0 => "It is empty.",
                _ => "All of it opens, with no model and no network.",
            };
            checks.push(check("Running order", ready(detail)));
        }
        let is_there =
            |id: &&String| self.library.saved().and_then(|library| library.comparison(id)).is_ok();
        let (pinned, there) =
            (talk.rehearsals.len(), talk.rehearsals.iter().filter(is_there).count());
        let found = match pinned - there {
            0 if pinned == 0 => {
                ready("None is pinned. The bundled examples stand in for a stalled run.")
            }
            0 => ready(format!("{pinned} pinned.")),
            gone => Err(Problem::new(
                format!("{gone} of the {pinned} pinned have been deleted."),
                "Unpin them, and pin new ones.",
            )),
        };
        checks.push(check("Rehearsals", found));
        checks
    }

    async fn check_item(&self, item: &TalkItem) -> Result<()> {
        match &item.subject {
            TalkSubject::Comparison { comparison } => self.library.store_of(comparison).map(drop),
            TalkSubject::Trials { set } => self.trials.report(set).map(drop),
            TalkSubject::LessonPage { lesson, page } => {
                let gone = || {
                    Problem::new(
                        "The lesson no longer has this page.",
                        "Take it out of the running order.",
                    )
                };
                self.open_lesson(lesson).await?.pages.get(*page as usize).map(drop).ok_or_else(gone)
            }
        }
    }
}

fn check_live_tools(live: &LiveTools) -> Found {
    if live.on {
        needs_network("They are on, so the weather and trip scenarios reach the internet.")
    } else {
        ready("They are off, so no tool contacts anything.")
    }
}

//! Runs one bot from its prompt to its verdict.

mod midway;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use passlight_models::Model;
use passlight_trace::{
    Legacy, Outcome, Recorder, Result, Setup, Status, StepPath, StopReason, Verdict, lock,
};
use passlight_web::Web;
use tokio_util::sync::CancellationToken;

pub use self::midway::{Midway, Start};
use crate::bots;
use crate::bots::{Bot, Ending};
use crate::files::workspace::Workspace;
use crate::gate::debug::{Brakes, Fork};
use crate::gate::{Aids, Context, Gate, Keeping, Models, Replay, Seat, Stop, User, Watcher};
use crate::judge::{Evidence, Expectation};
use crate::scenario::Scenario;
use crate::tools::{Environment, call_of};

/// Begins the note that a later judging takes back.
pub const NO_RIGHT_ANSWER: &str =
    "There is no verdict, because the right answer cannot be computed: ";

pub struct Lane<'a> {
    pub bot: Bot,
    pub start: &'a Start,
    /// The right answer, if the facts behind the prompt are known. The bot never sees it.
    pub expectation: Option<&'a Expectation>,
    /// What this lane's earlier turns have left.
    pub legacy: &'a Legacy,
    /// If it is not open yet, `models` opens it when a call needs it.
    pub model: Option<Arc<dyn Model>>,
    pub models: &'a dyn Models,
    pub fork: Option<&'a Fork>,
    pub brakes: &'a Brakes,
    /// `None` while live tools are off.
    pub web: Option<Web>,
    pub mcp: Option<passlight_mcp::Caller>,
    pub watcher: &'a dyn Watcher,
    pub user: &'a dyn User,
    pub cancel: &'a CancellationToken,
}

impl Lane<'_> {
    /// The prompt, the switches and the limits are those that `recorder` was set up with.
    pub async fn run(&self, recorder: &mut Recorder) -> Outcome {
        self.try_to_run(recorder).await.unwrap_or_else(Outcome::failed)
    }

    async fn try_to_run(&self, recorder: &mut Recorder) -> Result<Outcome> {
        let setup = recorder.run().setup.clone();
        let (toolbox, before) = (self.start.toolbox_of(self.bot, &setup)?, self.workspace(&setup)?);
        let scenario = self.start.scenario();
        let keeper = scenario.and_then(Scenario::keeper);
        let state = scenario.map(|scenario| scenario.state_from(setup.state_value()));
        let aids = scenario.map(|scenario| scenario.aids_of(self.bot, &setup));
        let gate = Gate {
            run: recorder.run().id.clone(),
            seat: Mutex::new(Seat::first(&setup, self.model.clone()).into()),
            models: self.models,
            keeping: keeper.map(|keeper| Keeping::new(keeper, &setup, self.legacy)),
            aids: Mutex::new(Aids::of(aids.unwrap_or_default())),
            setup,
            recorder: Mutex::new(recorder),
            tutor: scenario.map(|scenario| scenario as _),
            guarded_tools: scenario.map_or(&[], |scenario| &scenario.needs_approval),
            line_at: bots::line_at,
            environment: Environment {
                workspace: Mutex::new(before.clone()),
                state: state.unwrap_or_default(),
                web: self.web.clone(),
                mcp: self.mcp.clone(),
            },
            legacy: self.legacy,
            watcher: self.watcher,
            untold: Mutex::default(),
            user: self.user,
            cancel: self.cancel,
            brakes: self.brakes,
            replay: Replay::of(self.fork),
            spending: Mutex::default(),
            rewrites: Mutex::default(),
            references: Mutex::default(),
            said: Mutex::default(),
            has_run_a_tool: Default::default(),
        };
        let mut cx = Context::new(&gate, StepPath::root(), toolbox);
        let run = async {
            match self.start {
                Start::Scenario(scenario) => self.play(scenario, &mut cx, &gate.setup).await,
                Start::Midway(midway) => midway.run(&cx).await,
            }
        };
        let ended = gate.recording(Box::pin(gate.replay.turns.conduct(run))).await?;
        let mut outcome = self.outcome_of(ended, &gate, before).await;
        if let Start::Midway(midway) = self.start {
            outcome.notes.extend_from_slice(&midway.notes);
        }
        outcome.state = gate.keeping.as_ref().and_then(Keeping::latest);
        outcome.question_was_edited = lock(&gate.rewrites).has_changed_the_prompt;
        if gate.replay.has_unused_edit() && outcome.status == Status::Finished {
            outcome.notes.push(
                "The run did not come to the edited step again, so the edit was not used.".into(),
            );
        }
        Ok(outcome)
    }

    async fn play(
        &self,
        scenario: &Scenario,
        cx: &mut Context<'_>,
        setup: &Setup,
    ) -> Result<Ending, Stop> {
        if let Some(surprise) = scenario.surprise_in(&setup.prompt) {
            let call = call_of(&surprise.function, serde_json::json!({}));
            cx.spring(&call, surprise.toolbox.clone()).await?;
        }
        let ended = bots::run(self.bot, cx, &scenario.designs, setup).await;
        let ending = ended.ok_or_else(|| scenario.lacks(self.bot))??;
        cx.show_dispute_of(&ending.answer)?;
        Ok(ending)
    }

    async fn outcome_of(
        &self,
        ended: Result<Ending, Stop>,
        gate: &Gate<'_>,
        before: Workspace,
    ) -> Outcome {
        // A run that ends at a limit claims nothing.
        let nothing = Some(String::new());
        let (reason, answer, claim) = match ended {
            Ok(Ending { answer, reason, for_the_judge }) => {
                (reason, Some(answer.clone()), for_the_judge.or(Some(answer)))
            }
            Err(Stop::PassLimit) => (StopReason::PassLimit, None, nothing),
            Err(Stop::TokenBudget) => (StopReason::TokenBudget, None, nothing),
            Err(Stop::RetryLimit) => (StopReason::RetryLimit, None, nothing),
            Err(Stop::ReplyCutOff(text)) => (StopReason::ReplyCutOff, Some(text), nothing),
            // Asking may have been the right thing to do, so it is not judged.
            Err(Stop::Unanswered(question)) => (StopReason::Unanswered, Some(question), None),
            Err(Stop::NoForm) => (StopReason::NoForm, None, None),
            Err(Stop::Cancelled) => return Outcome::cancelled(),
            Err(Stop::Failed(problem)) => return Outcome::failed(problem),
        };
        match self.cancel.run_until_cancelled(self.judge(gate, claim, before)).await {
            Some(judged) => Outcome {
                answer,
                notes: judged.as_ref().err().into_iter().cloned().collect(),
                verdict: judged.ok().flatten(),
                ..Outcome::ended(Status::Finished, reason)
            },
            None => Outcome::cancelled(),
        }
    }

    /// As the lane's earlier turns have left it. Files outlast a turn even with memory off.
    fn workspace(&self, setup: &Setup) -> Result<Workspace> {
        let of_scenario =
            |scenario: &Scenario| scenario.workspace_or_empty(setup.workspace.as_deref());
        let mut workspace = self.start.scenario().map(of_scenario).transpose()?.unwrap_or_default();
        self.legacy.changes.iter().for_each(|change| workspace.apply(change));
        Ok(workspace)
    }

    /// An error is a note for the user.
    async fn judge(
        &self,
        gate: &Gate<'_>,
        claim: Option<String>,
        before: Workspace,
    ) -> Result<Option<Verdict>, String> {
        let said = std::mem::take(&mut *lock(&gate.said));
        // Live results are never held against sample data, and a lane is not blamed for the user's choice.
        let is_overruled = said.overruled_a_call || lock(&gate.rewrites).has_changed_the_prompt;
        let expectation = self.expectation.filter(|_| self.web.is_none() && !is_overruled);
        let (Some(expectation), Some(scenario), Some(reply)) =
            (expectation, self.start.scenario(), claim)
        else {
            return Ok(None);
        };
        let is_on = |tool: &String| !gate.setup.switches.tools_off.contains(tool);
        let had_tools =
            self.bot.abilities().has_tools && scenario.tool_names(false).iter().any(is_on);
        let evidence = Evidence {
            prompt: gate.setup.prompt.clone(),
            dispute: gate.dispute(&reply),
            reply,
            state_before: gate.keeping.as_ref().map(Keeping::before).unwrap_or_default(),
            state: gate.environment.state.get(),
            before,
            after: lock(&gate.environment.workspace).clone(),
            answers: said.answers,
            had_tools,
            has_run_a_tool: gate.has_run_a_tool.load(Relaxed),
            is_ungrounded: scenario.sample_data && !had_tools,
        };
        expectation.judge(&evidence).await.map_err(|failure| format!("{NO_RIGHT_ANSWER}{failure}"))
    }
}

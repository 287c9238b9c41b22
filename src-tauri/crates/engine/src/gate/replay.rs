//! A fork runs its bot from the top, and takes each effect from the parent's log for as long as it can.
//!
//! A step that cannot be replayed holds up its own branch until all the others have been
//! replayed as far as they go. Then the replay is over, and everything is live.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use passlight_trace::{
    Action, Body, Change, Edit, End, Output, Pause, Recorded, Recording, Result, Source, State,
    Step, StepPath, ToolCall, lock,
};

use super::debug::Fork;
use super::turns::{LAST, Turns};
use super::{Context, Stop};

#[derive(Default)]
pub struct Replay<'a> {
    fork: Option<&'a Fork>,
    pub turns: Turns,
    is_over: AtomicBool,
    has_used_edit: AtomicBool,
    /// What the parent did to the workspace and the state, each with its place in the log.
    parents_changes: Vec<(u32, Deed<'a>)>,
    replayed_changes: Mutex<Vec<Deed<'a>>>,
    /// By their `seq` in the parent's log.
    replayed_calls: Mutex<HashSet<u32>>,
}

/// What one step did to the workspace and to the state.
type Deed<'a> = (&'a [Change], &'a Option<State>);

fn deed_of(end: &End) -> Option<Deed<'_>> {
    (!end.changes.is_empty() || end.state.is_some()).then_some((&end.changes, &end.state))
}

/// What a fork brings to a step that is not replayed.
#[derive(Default)]
pub struct Edits {
    pub input: Option<Edit>,
    pub output: Option<Edit>,
    /// The parent's output, of which `output` takes the place.
    pub replaced: Option<Output>,
}

impl<'a> Replay<'a> {
    pub fn of(fork: Option<&'a Fork>) -> Self {
        let (mut turns, mut parents_changes) = (Vec::new(), Vec::new());
        for Recorded { step, end } in fork.iter().flat_map(|fork| fork.recording.steps()) {
            // A cell takes no turn, because it runs again.
            if let Some((ended, end)) = end
                && step.action.is_effect()
                && !matches!(step.action, Action::Code { .. })
            {
                turns.extend([step.seq, *ended]);
                parents_changes.extend(deed_of(end).map(|deed| (*ended, deed)));
            }
        }
        parents_changes.sort_by_key(|(ended, _)| *ended);
        Self {
            fork,
            turns: Turns::of(turns),
            is_over: fork.is_none().into(),
            parents_changes,
            ..Self::default()
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    pub fn keeps_model(&self) -> bool {
        self.fork.is_some_and(|fork| fork.keeps_model)
    }

    pub fn has_unused_edit(&self) -> bool {
        self.fork.is_some_and(|fork| fork.edit.is_some()) && !self.has_used_edit.load(Relaxed)
    }

    /// What the parent did at `path`, while the replay lasts.
    pub fn at(&self, path: &StepPath) -> Option<&'a Recorded> {
        self.fork.filter(|_| !self.is_over())?.recording.at(path)
    }

    /// Whether it ended by itself, and the fork leaves it and all that it holds alone.
    pub fn can_take(&self, Recorded { step, end }: &Recorded) -> bool {
        let touches = |target: &StepPath| self.reruns(&step.path) || target.is_within(&step.path);
        end.as_ref().is_some_and(|(_, end)| !end.stopped) && !self.target().is_some_and(touches)
    }

    /// Whether the fork wants this step to run afresh, and not only to end differently.
    pub fn reruns(&self, path: &StepPath) -> bool {
        let edit = self.fork.and_then(|fork| fork.edit.as_ref());
        self.target().is_some_and(|target| path.is_within(target))
            && edit.is_none_or(Edit::is_of_input)
    }

    /// Whether the fork gives this step's output, so that nothing will run.
    pub fn answers(&self, path: &StepPath) -> bool {
        self.target() == Some(path) && !self.reruns(path)
    }

    /// Whether the parent or a run before it made this very call, unless the user asked to run it again.
    pub fn may_have_run(&self, call: &ToolCall) -> bool {
        let is_it = |Recorded { step, .. }: &&Recorded| {
            matches!(&step.action, Action::Tool { arguments, .. } if *arguments == call.arguments)
                && step.name == call.name
                && !step.skipped
                && step.paused != Some(Pause::Before)
                && self.target() != Some(&step.path)
        };
        let times_in = |log: &Recording| log.steps().iter().filter(is_it).count();
        let logs = self.fork.iter().flat_map(|fork| fork.forebears.iter().chain([&fork.recording]));
        let in_parent = self.recording().into_iter().flat_map(|log| log.steps()).filter(is_it);
        let replayed =
            in_parent.filter(|it| lock(&self.replayed_calls).contains(&it.step.seq)).count();
        logs.map(times_in).max().is_some_and(|times| times > replayed)
    }

    /// The edit that the parent had made to this step's input.
    pub fn input_edit_of(&self, Recorded { step, .. }: &Recorded) -> Result<Option<Edit>> {
        Ok(match (&step.action, self.recording()) {
            _ if step.original_action.is_none() => None,
            (Action::Model(input), Some(recording)) => {
                Some(Edit::Messages { messages: recording.list(input.own_stack())? })
            }
            (Action::Tool { arguments, .. }, _) => {
                Some(Edit::Arguments { arguments: arguments.clone() })
            }
            (Action::Code { source }, _) => Some(Edit::Code { source: source.clone() }),
            _ => None,
        })
    }

    /// Ends the replay, once the other branches are through theirs. `same` is the parent's step at
    /// `path` if the bot asked the same there, and `is_like` tells whether the fork's edit is meant for this one.
    pub async fn go_live(
        &self,
        path: &StepPath,
        same: Option<&Recorded>,
        is_like: impl Fn(&Step) -> bool,
    ) -> Result<Edits> {
        if !self.is_over() {
            self.turns.wait_for(LAST).await;
            self.is_over.store(true, Relaxed);
        }
        let input = same.map(|same| self.input_edit_of(same)).transpose()?.flatten();
        let target =
            self.recording().filter(|_| self.target() == Some(path)).and_then(|log| log.at(path));
        let (Some(edit), Some(Recorded { step, .. })) = (
            self.fork.and_then(|fork| fork.edit.clone()),
            target.filter(|target| is_like(&target.step)),
        ) else {
            return Ok(Edits { input, ..Edits::default() });
        };
        self.has_used_edit.store(true, Relaxed);
        if edit.is_of_input() {
            return Ok(Edits { input: Some(edit), ..Edits::default() });
        }
        let replaced = Some(step.output()).filter(|output| *output != Output::default());
        Ok(Edits { input, output: Some(edit), replaced })
    }

    /// A tool's result is stale if it saw files or a state that this run has not made, as a parallel branch can cause.
    fn has_files_for(&self, step: &Step, ended: u32) -> bool {
        let until = |seq| {
            self.parents_changes
                .iter()
                .take_while(move |(at, _)| *at < seq)
                .map(|(_, change)| change)
        };
        let began_alike = until(step.seq).eq(lock(&self.replayed_changes).iter());
        let changed_meanwhile = until(ended).count() > until(step.seq).count();
        let target = self.target().and_then(|target| self.recording()?.at(target));
        began_alike && !(changed_meanwhile && target.is_some_and(|target| target.step.seq < ended))
    }

    fn target(&self) -> Option<&'a StepPath> {
        self.fork?.target.as_ref()
    }

    fn recording(&self) -> Option<&'a Recording> {
        self.fork.map(|fork| &fork.recording)
    }
}

impl<'a> Context<'a> {
    /// Logs the parent's step as the next one, and returns how it ended. `None` if it has to run live.
    pub(super) async fn replay(&self, same: Option<&'a Recorded>) -> Result<Option<&'a End>, Stop> {
        let (gate, replay) = (self.gate, &self.gate.replay);
        let Some(recorded @ Recorded { step, end: Some((ended, end)) }) =
            same.filter(|same| replay.can_take(same))
        else {
            return Ok(None);
        };
        replay.turns.wait_for(step.seq).await;
        match step.action {
            Action::Model(_) => gate.check_limits()?,
            Action::Tool { .. } if !replay.has_files_for(step, *ended) => return Ok(None),
            _ => {}
        }
        let path = self.begin_replayed(recorded)?;
        replay.turns.wait_for(*ended).await;
        end.changes.iter().for_each(|change| lock(&gate.environment.workspace).apply(change));
        end.state.iter().for_each(|state| gate.restore(state));
        lock(&replay.replayed_changes).extend(deed_of(end));
        lock(&replay.replayed_calls).insert(step.seq);
        gate.record(&path, Body::End(end.as_replayed()))?;
        Ok(Some(end))
    }

    pub(super) fn begin_replayed(&self, recorded: &Recorded) -> Result<StepPath, Stop> {
        let (gate, step, source) = (self.gate, &recorded.step, Source::Replayed);
        if let Some(recording) = gate.replay.recording() {
            lock(&gate.recorder).adopt(recording, recorded);
        }
        let (name, first_source) = (step.name.clone(), Some(step.source_at_first()));
        let path = self.begin(Body::Begin {
            name: name.clone(),
            source,
            action: step.asked().clone(),
            first_source,
            line: None,
        })?;
        if step.original_action.is_some() {
            gate.record(&path, Body::Amend { name, source, action: step.action.clone() })?;
        }
        for text in step.notes.iter().cloned() {
            gate.record(&path, Body::Note { text })?;
        }
        Ok(path)
    }
}

//! Saves a fork, and finds its family.

use super::log::{insert_blobs, insert_event};
use super::recorder::{new_comparison, new_run};
use super::rows::{insert_comparison, select_runs};
use super::{Recorder, Recording, Store};
use crate::{Body, Comparison, Event, ForkKind, Parent, Result, Run, Setup, Source, Timeline};

impl Store {
    /// Saves a comparison with one lane: copies of the `earlier` turns, then the fork.
    pub fn begin_fork(
        &self,
        title: &str,
        earlier: &[(Run, Recording)],
        fork: Setup,
    ) -> Result<(Comparison, Vec<Recorder>)> {
        let mut comparison = new_comparison(title, Vec::new());
        let logs: Vec<Vec<Event>> = earlier.iter().map(|(_, log)| as_replayed(log)).collect();
        let mut follows = None;
        for ((run, _), events) in earlier.iter().zip(&logs) {
            let setup = Setup { parent: Some(as_earlier_turn(run)), follows, ..run.setup.clone() };
            let totals = Timeline::of(events.clone()).totals_if_abandoned();
            let copy =
                Run { outcome: run.outcome.clone(), totals, ..new_run(&comparison.id, setup) };
            follows = Some(copy.id.clone());
            comparison.runs.push(copy);
        }
        comparison.runs.push(new_run(&comparison.id, Setup { follows, ..fork }));

        let recorders = self.write(|db| {
            let mut keys = insert_comparison(db, &comparison)?;
            for ((&key, (_, recording)), events) in keys.iter().zip(earlier).zip(&logs) {
                insert_blobs(db, key, &recording.all_blobs())?;
                events.iter().try_for_each(|event| insert_event(db, key, event))?;
            }
            self.recorders(keys.split_off(earlier.len()), &comparison.runs[earlier.len()..])
        })?;
        Ok((comparison, recorders))
    }

    /// The forks of `root` and of its forks, oldest first.
    pub fn forks_of(&self, root: &str) -> Result<Vec<Run>> {
        self.mark_interrupted_runs()?;
        let sql = "SELECT * FROM runs WHERE setup ->> '$.parent.root' = ? ORDER BY key";
        let mut forks = self.read(|db| select_runs(db, sql, [root]))?;
        forks.retain(|run| {
            run.setup.parent.as_ref().is_some_and(|parent| parent.kind != ForkKind::EarlierTurn)
        });
        Ok(forks)
    }
}

fn as_earlier_turn(run: &Run) -> Parent {
    Parent {
        run: run.original().into(),
        root: run.root().into(),
        step: None,
        step_name: None,
        kind: ForkKind::EarlierTurn,
        has_other_model: false,
        scenario_has_changed: false,
    }
}

/// The same log, as if it had been replayed in no time and at no cost.
fn as_replayed(recording: &Recording) -> Vec<Event> {
    let at = super::now();
    let replayed = |event: &Event| {
        let mut event = Event { at, ..event.clone() };
        let step = recording.at(&event.path).map(|recorded| &recorded.step);
        match (&mut event.body, step.filter(|step| step.action.is_effect())) {
            (Body::Begin { source, first_source, .. }, Some(step)) => {
                (*source, *first_source) = (Source::Replayed, Some(step.source_at_first()));
            }
            (Body::Amend { source, .. }, _) => *source = Source::Replayed,
            (Body::End(end), _) => *end = end.as_replayed(),
            _ => {}
        }
        event
    };
    recording.events.iter().map(replayed).collect()
}

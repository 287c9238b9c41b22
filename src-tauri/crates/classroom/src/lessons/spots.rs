//! Finds the steps that a lesson's pages point at.

use std::collections::HashMap;

use itertools::Itertools;
use passlight_trace::{Comparison, Run, Store};
use toml::Spanned;

use super::page::Pointer;
use super::{Lesson, LessonFault, LessonPage, Spot, SpotInRun};

/// One of a lesson's runs once it has been made, and the store that holds its steps.
pub struct Shown {
    pub comparison: Comparison,
    pub store: Store,
}

impl Lesson {
    /// `shown` has each of its parts by name.
    pub fn pages(
        &self,
        shown: &HashMap<String, Shown>,
    ) -> Result<Vec<LessonPage<Spot>>, LessonFault> {
        let find = |pointer: Spanned<Pointer>| {
            let run =
                shown.get(&pointer.get_ref().run).ok_or_else(|| "That run is missing".to_owned());
            run.and_then(|run| run.spot(pointer.get_ref()))
                .map_err(|cause| self.fault(pointer.span().start, &cause))
        };
        self.file.pages.iter().map(|page| page.get_ref().clone().try_map(find)).collect()
    }
}

impl Shown {
    /// Both count from 1. Without them, the last turn of the first lane.
    pub fn run(&self, lane: Option<u32>, turn: Option<u32>) -> Result<&Run, String> {
        let lanes: Vec<&Run> = self.comparison.latest_runs().collect();
        let turns = self.comparison.lane_of(&numbered(&lanes, lane.unwrap_or(1), "lane")?.id);
        numbered(&turns, turn.unwrap_or(turns.len() as u32), "turn")
    }

    fn spot(&self, pointer: &Pointer) -> Result<Spot, String> {
        let run = self.run(pointer.lane, pointer.turn)?;
        let (at, words) = match pointer.step.as_deref().unwrap_or("end") {
            "prompt" => (SpotInRun::Prompt, run.setup.prompt.clone()),
            "end" => (SpotInRun::End, run.outcome.answer.clone().unwrap_or_default()),
            path => {
                let steps = self.store.steps(&run.id).map_err(|problem| problem.cause)?;
                let Some(step) = steps.iter().find(|step| step.path.as_str() == path) else {
                    let paths = steps.iter().take(30).map(|step| step.path.as_str()).join(", ");
                    return Err(format!(
                        "That lane has no step {path}. Choose from prompt, {paths}, end"
                    ));
                };
                (SpotInRun::Step { path: step.path.clone() }, step.words())
            }
        };
        if let Some(wanted) = pointer.holds.as_ref().filter(|wanted| !words.contains(*wanted)) {
            let found = Comparison::title_from(&words);
            return Err(format!("That step does not hold \"{wanted}\", but \"{found}\""));
        }
        let Pointer { view, tab, .. } = *pointer;
        Ok(Spot { comparison: run.comparison.clone(), run: run.id.clone(), at, view, tab })
    }
}

fn numbered<'a>(runs: &[&'a Run], number: u32, what: &str) -> Result<&'a Run, String> {
    let run = number.checked_sub(1).and_then(|place| runs.get(place as usize));
    run.copied()
        .ok_or_else(|| format!("That run has no {what} {number}. Choose from 1 to {}", runs.len()))
}

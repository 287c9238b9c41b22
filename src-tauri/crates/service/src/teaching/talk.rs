//! A speaker's running order, and the recordings that stand in when a live run stalls.

use passlight_trace::{Comparison, Problem, Result, Setup, Status};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Teaching;
use super::running_order::{TalkItem, merged};

const FILE: &str = "talk.json";

#[derive(Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Talk {
    pub items: Vec<TalkItem>,
    /// The ids of pinned comparisons, oldest first.
    pub rehearsals: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Understudy {
    pub comparison: Comparison,
    /// Pinned by the speaker. Otherwise it is the scenario's bundled example.
    pub is_rehearsal: bool,
    pub has_same_prompt: bool,
}

impl Teaching {
    pub fn talk(&self) -> Result<Talk> {
        self.home.read_json(FILE)
    }

    /// `base` is what `items` were made from. Returns the items as they are saved.
    pub fn save_running_order(
        &self,
        mut items: Vec<TalkItem>,
        base: Option<Vec<TalkItem>>,
    ) -> Result<Vec<TalkItem>> {
        self.home.change_json(FILE, |talk: &mut Talk| {
            if let Some(base) = &base {
                items = merged(base, &items, &talk.items);
            }
            talk.items.clone_from(&items);
        })?;
        Ok(items)
    }

    pub fn pin_rehearsal(&self, comparison: String, pinned: bool) -> Result<()> {
        if pinned {
            let runs = self.library.saved()?.comparison(&comparison)?.runs;
            if runs
                .iter()
                .any(|run| run.outcome.status != Status::Finished || run.setup.scenario.is_empty())
            {
                return Err(Problem::new(
                    "Only a scenario's comparison in which every lane finished can stand in for a live one.",
                    "Rehearse it again, and pin that.",
                ));
            }
        }
        self.home.change_json(FILE, |talk: &mut Talk| {
            talk.rehearsals.retain(|other| *other != comparison);
            talk.rehearsals.extend(pinned.then_some(comparison));
        })
    }

    /// The same prompt counts most, then that it was pinned, then how lately.
    pub fn understudy_for(&self, live: &str) -> Result<Understudy> {
        let first_setup = |comparison: &Comparison| {
            comparison.runs.first().map(|run| run.setup.clone()).unwrap_or_default()
        };
        let Setup { scenario, prompt, .. } =
            first_setup(&self.library.store_of(live)?.comparison(live)?);
        // In front of an audience, a damaged file must not take the example away too.
        let pinned = self.talk().unwrap_or_default().rehearsals;
        let library = self.library.saved()?;
        let rehearsals =
            pinned.iter().filter(|id| *id != live).filter_map(|id| library.comparison(id).ok());
        let example = self.library.example(&scenario).ok().map(|example| (example, false));
        example
            .into_iter()
            .chain(rehearsals.map(|rehearsal| (rehearsal, true)))
            .filter(|(comparison, _)| first_setup(comparison).scenario == scenario)
            .map(|(comparison, is_rehearsal)| Understudy {
                has_same_prompt: first_setup(&comparison).prompt == prompt,
                comparison,
                is_rehearsal,
            })
            .max_by_key(|understudy| understudy.has_same_prompt)
            .ok_or_else(|| {
                Problem::new("No recording can stand in for this run.", "Cancel it, and go on.")
            })
    }
}

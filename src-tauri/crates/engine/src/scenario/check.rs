//! The checks that have to run a scenario's code. They start no MCP server, and reach no network.

use passlight_trace::Switches;
use serde_json::Value;

use super::example::Player;
use super::{Case, Scenario};
use crate::bots::Bot;
use crate::files::fault::ScenarioFault;
use crate::files::scenario::{PYTHON_FILE, TOML_FILE};

#[derive(Default)]
pub struct Rehearsal {
    pub faults: Vec<ScenarioFault>,
    /// Each case's right answer, if it has one that can be shown.
    pub answers: Vec<Option<Value>>,
}

impl Scenario {
    /// Imports `tools.py`, computes the right answers and plays the worked examples.
    pub async fn rehearse(&self) -> Rehearsal {
        let mut rehearsal = Rehearsal::default();
        if let Err(fault) = self.try_to_import().await {
            return Rehearsal { faults: vec![fault], ..rehearsal };
        }
        for case in &self.cases {
            // One fault in the function would fail every case, and each could take seconds.
            let answer =
                if rehearsal.faults.is_empty() { self.answer_of(case).await } else { Ok(None) };
            rehearsal
                .answers
                .push(answer.map_err(|fault| rehearsal.faults.push(fault)).ok().flatten());
        }
        let (tools, switches) = (self.toolbox(false), Switches::default());
        let mut player = Player::new(self, &tools, &switches);
        let briefings = Bot::ALL.into_iter().flat_map(|bot| self.briefings(bot));
        for example in briefings.flat_map(|briefing| &briefing.examples) {
            if let Err(reason) = player.play(example).await {
                let cause = format!("This worked example fails: {}.", reason.trim_end_matches('.'));
                let suggestion = "Its tools really run, so correct its arguments or the tool.";
                rehearsal.faults.push(ScenarioFault::new(
                    TOML_FILE,
                    Some(example.line),
                    cause,
                    suggestion,
                ));
            }
        }
        rehearsal
    }

    pub async fn try_to_import(&self) -> Result<(), ScenarioFault> {
        self.module.try_to_import().await
    }

    async fn answer_of(&self, case: &Case) -> Result<Option<Value>, ScenarioFault> {
        let Ok(expectation) = self.expectation(&case.facts) else { return Ok(None) };
        expectation.right_answer().await.map_err(|failure| {
            let cause = format!(
                "The right answer of the case {} cannot be computed: {}.",
                case.id,
                failure.message.trim_end_matches('.')
            );
            let (file, line) =
                failure.line.map_or((TOML_FILE, case.line), |line| (PYTHON_FILE, line));
            ScenarioFault::new(
                file,
                Some(line),
                cause,
                "Correct the function, or that case's facts.",
            )
        })
    }
}

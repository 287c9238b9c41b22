//! An agent lane to take home, as a Python script.

use passlight_engine::{Bot, Scenario, agent_script};
use passlight_exchange::export::secrets::{SecretKind, masked_text};
use passlight_trace::{Bundle, Problem, Result, Run, Setup, Store};

use super::{ExportedFile, Exporter};
use crate::running::requests::Question;
use crate::settings::{LaneSettings, Settings};

impl Exporter {
    /// The scenario's agent on its first case, with the model and the limits of these settings.
    pub fn script_of_scenario(&self, id: &str, settings: Settings) -> Result<ExportedFile> {
        let scenario = self.scenarios.named(id)?;
        let settings = Settings { lanes: vec![LaneSettings::of(Bot::Agent.id())], ..settings };
        let plan = self.runner.plan_with(&scenario, Question::Case { id: None }, &settings)?;
        // Addresses may be its tools' data. No tool needs a key, since the sandbox has no network.
        let text = masked_text(&self.script(&scenario, &plan.lanes[0].setup)?, &[SecretKind::Key]);
        let name = format!("{}_agent.py", id.replace(|c: char| !c.is_alphanumeric(), "_"));
        Ok(ExportedFile { name, text })
    }

    pub(super) fn script_of_runs(&self, bundles: &[Bundle], store: &Store) -> Result<String> {
        let mut runs = bundles.iter().flat_map(|bundle| &bundle.comparison.runs);
        let is_an_agent =
            |run: &&Run| run.setup.bot == Bot::Agent.id() && !run.setup.scenario.is_empty();
        let run = runs.find(is_an_agent).ok_or_else(|| {
            Problem::new(
                "Only the agent lane of a scenario can be written as a script.",
                "Choose a run whose bot is agent.",
            )
        })?;
        self.script(&*self.scenarios.as_run(run, store)?, &run.setup)
    }

    fn script(&self, scenario: &Scenario, setup: &Setup) -> Result<String> {
        agent_script(scenario, setup, &self.scenarios.mcp.guarded_tools(scenario))
    }
}

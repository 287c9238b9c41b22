//! Describes a scenario for the UI.

use std::path::Path;

use passlight_engine::{Bot, Briefing, Case, FollowUp, Scenario, Surprise};
use passlight_trace::Result;

use super::Scenarios;
use super::descriptions::{
    CaseInfo, FollowUpInfo, ScenarioInfo, ScenarioOfRun, SurpriseInfo, SystemPrompt, WorkspaceFile,
};
use crate::library::FoundRun;

impl Scenarios {
    /// The bundled ones, then those of the user's that have no fault.
    pub fn infos(&self) -> Result<Vec<ScenarioInfo>> {
        let bundled = Scenario::bundled()?.iter().map(|scenario| self.info(scenario, None));
        let own = self.own_folders().unwrap_or_default().into_iter().filter_map(|own| {
            Some(self.info(&*self.load_folder(&own.id, &own.folder).ok()?, Some(&own.folder)))
        });
        Ok(bundled.chain(own).collect())
    }

    pub(crate) fn info(&self, scenario: &Scenario, folder: Option<&Path>) -> ScenarioInfo {
        let follow_up_info = |each: &FollowUp| FollowUpInfo {
            prompt: each.prompt.clone(),
            facts: each.facts.clone(),
        };
        let case_info = |case: &Case| CaseInfo {
            id: case.id.clone(),
            title: case.title.clone(),
            prompt: case.prompt.clone(),
            facts: case.facts.clone(),
            kind: case.kind.clone(),
            workspace: scenario.workspace_for(Some(&case.facts)),
            follow_ups: case.follow_ups.iter().map(follow_up_info).collect(),
        };
        let surprise_info = |Surprise { id, title, prompt, .. }: &Surprise| SurpriseInfo {
            id: id.clone(),
            title: title.clone(),
            prompt: prompt.clone(),
        };
        let system_prompts = |bot: Bot| {
            let describe = move |briefing: &Briefing| SystemPrompt {
                id: briefing.id.clone(),
                bot,
                text: briefing.system.trim().into(),
            };
            scenario.briefings(bot).into_iter().map(describe)
        };
        ScenarioInfo {
            id: scenario.id.clone(),
            title: scenario.title.clone(),
            summary: scenario.summary.clone(),
            folder: folder.map(|folder| folder.display().to_string()),
            version: scenario.version.clone(),
            sample_data: scenario.sample_data,
            bots: scenario.bots(),
            suggested_bots: scenario.suggested_bots.clone(),
            tools: scenario.tool_specs(),
            live_tools: scenario.live_tool_specs(),
            tool_sources: scenario.tool_sources(),
            needs_approval: self.mcp.guarded_tools(scenario),
            stop_rule: scenario.stop_rule,
            stages: scenario.stage_outlines(Bot::Workflow),
            cases: scenario.cases.iter().map(case_info).collect(),
            keeps_state: scenario.keeps_state(),
            aids: scenario.aids.clone(),
            surprises: scenario.surprises.iter().map(surprise_info).collect(),
            facts: scenario.facts_spec(),
            system_prompts: Bot::ALL.into_iter().flat_map(system_prompts).collect(),
        }
    }

    pub(crate) fn describe_as_run(&self, found: &FoundRun) -> Result<Option<ScenarioOfRun>> {
        if found.run.setup.scenario.is_empty() {
            return Ok(None);
        }
        let scenario = self.of_run(found)?;
        let info = self.info(&scenario, self.folder_of(&scenario.id).ok().as_deref());
        Ok(Some(ScenarioOfRun { info, snapshot: scenario.snapshot.clone() }))
    }

    pub(crate) fn workspace_files(
        &self,
        scenario: &str,
        name: &str,
        run: Option<FoundRun>,
    ) -> Result<Vec<WorkspaceFile>> {
        let scenario = match &run {
            Some(found) => self.of_run(found)?,
            None => self.named(scenario)?,
        };
        let describe = |(path, file): (String, passlight_engine::File)| WorkspaceFile {
            path,
            bytes: file.bytes(),
            text: file.text().map(Into::into),
        };
        Ok(scenario.workspace(name)?.files.into_iter().map(describe).collect())
    }
}

//! Describes the scenarios, bots and models that the user can choose from.

use passlight_engine::{Bot, Case, Scenario};
use passlight_models::{OpenAi, slow_build_warning};
use passlight_trace::Result;

use crate::Service;
use crate::api::{BotInfo, CaseInfo, Overview, ScenarioInfo};

impl Service {
    pub fn overview(&self) -> Result<Overview> {
        let settings = self.settings();
        let warnings = [self.library().err(), settings.clone().err(), slow_build_warning()];
        Ok(Overview {
            scenarios: Scenario::bundled()?.iter().map(scenario_info).collect(),
            bots: Bot::ALL.map(bot_info).into(),
            local_models: self.models.catalogue(),
            examples: self.examples()?,
            settings: settings.unwrap_or_default(),
            has_openai_key: OpenAi::key_from_env().is_some(),
            warnings: warnings.into_iter().flatten().collect(),
        })
    }
}

fn scenario_info(scenario: &Scenario) -> ScenarioInfo {
    let case_info = |case: &Case| CaseInfo {
        id: case.id.clone(),
        title: case.title.clone(),
        prompt: case.prompt.clone(),
    };
    ScenarioInfo {
        id: scenario.id.clone(),
        title: scenario.title.clone(),
        summary: scenario.summary.clone(),
        sample_data: scenario.sample_data,
        tools: scenario.tool_specs(),
        stages: scenario.stage_outlines(),
        cases: scenario.cases.iter().map(case_info).collect(),
    }
}

fn bot_info(bot: Bot) -> BotInfo {
    BotInfo { id: bot.id().into(), title: bot.title().into(), tagline: bot.tagline().into() }
}

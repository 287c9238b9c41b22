//! Checks a request in full before anything is saved or sent.

use std::time::Duration;

use passlight_engine::{Bot, Expectation, Scenario};
use passlight_models::{Address, Choice, Patience};
use passlight_trace::{Problem, Result, Setup};

use crate::Service;
use crate::api::{Question, StartRequest};

const LONGEST_TITLE: usize = 80;

/// A comparison that is ready to start.
pub struct Plan {
    pub(crate) title: String,
    pub(crate) scenario: &'static Scenario,
    pub(crate) lanes: Vec<PlannedLane>,
    pub(crate) expectation: Option<Expectation>,
    pub(crate) patience: Patience,
}

pub(crate) struct PlannedLane {
    pub bot: Bot,
    pub model: Choice,
    pub setup: Setup,
}

impl Service {
    pub fn plan(&self, request: StartRequest) -> Result<Plan> {
        let StartRequest { scenario, question, settings } = request;
        let scenario = Scenario::named(&scenario)?;
        let (title, case, prompt, facts) = match question {
            Question::Case { id } => {
                let case = scenario.case(id.as_deref())?;
                let title = format!("{}: {}", scenario.title, case.title);
                (title, Some(case.id.clone()), case.prompt.clone(), Some(case.facts.clone()))
            }
            Question::Prompt { text, .. } if text.trim().is_empty() => {
                return Err(Problem::new(
                    "The prompt is empty.",
                    "Type a question, or choose a case.",
                ));
            }
            Question::Prompt { text, facts } => (title_from(&text), None, text, facts),
        };
        settings.check()?;
        // A table that cannot be read stops no run. Its costs are unknown, and the host warns of it.
        let prices = self.prices().unwrap_or_default();

        let mut lanes = Vec::new();
        for lane in &settings.lanes {
            let (bot, model) = (Bot::named(&lane.bot)?, settings.model_of(lane)?);
            let setup = Setup {
                bot: bot.id().into(),
                scenario: scenario.id.clone(),
                case: case.clone(),
                prompt: prompt.clone(),
                model: model.spec(),
                base_url: model.address().map(Address::base_url),
                temperature: lane.temperature.or(settings.temperature),
                seed: lane.seed.or(settings.seed),
                max_passes: settings.max_passes,
                token_budget: settings.token_budget,
                tool_protocol: settings.tool_protocol,
                price: prices.of(&model),
                sample_data: scenario.sample_data,
                stages: if bot == Bot::Workflow { scenario.stage_outlines() } else { Vec::new() },
            };
            lanes.push(PlannedLane { bot, model, setup });
        }
        Ok(Plan {
            title,
            scenario,
            lanes,
            expectation: facts.map(|facts| scenario.expectation(&facts)).transpose()?,
            patience: Patience {
                timeout: Duration::from_secs_f64(settings.timeout_seconds),
                retries: settings.retries,
            },
        })
    }
}

fn title_from(prompt: &str) -> String {
    let line = prompt.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_TITLE) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line,
    }
}

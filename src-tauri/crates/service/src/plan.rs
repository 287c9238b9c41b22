//! Checks a request in full before anything is saved or sent.

use std::time::Duration;

use passlight_engine::{Bot, Expectation, Scenario};
use passlight_models::{Choice, Patience};
use passlight_trace::{Problem, Result, Setup};

use crate::api::{Question, StartRequest};

const LONGEST_TITLE: usize = 80;

/// A comparison that is ready to start.
pub struct Plan {
    pub(crate) title: String,
    pub(crate) scenario: &'static Scenario,
    pub(crate) lanes: Vec<(Bot, Setup)>,
    pub(crate) expectation: Option<Expectation>,
    pub(crate) model: Choice,
    pub(crate) patience: Patience,
}

impl Plan {
    pub fn of(request: StartRequest) -> Result<Self> {
        let StartRequest { scenario, question, bots, settings } = request;
        let scenario = Scenario::named(&scenario)?;
        let bots = if bots.is_empty() {
            Bot::ALL.into()
        } else {
            bots.iter().map(|id| Bot::named(id)).collect::<Result<Vec<_>>>()?
        };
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
        let model = settings.check()?;

        // Every lane gets the same model, prompt and sampling, or the comparison would be unfair.
        let setup = |bot: Bot| Setup {
            bot: bot.id().into(),
            scenario: scenario.id.clone(),
            case: case.clone(),
            prompt: prompt.clone(),
            model: model.spec(),
            base_url: model.base_url().map(ToString::to_string),
            temperature: settings.temperature,
            seed: settings.seed,
            max_passes: settings.max_passes,
            sample_data: scenario.sample_data,
            stages: if bot == Bot::Workflow { scenario.stage_outlines() } else { Vec::new() },
        };
        Ok(Self {
            title,
            scenario,
            lanes: bots.into_iter().map(|bot| (bot, setup(bot))).collect(),
            expectation: facts.map(|facts| scenario.expectation(&facts)).transpose()?,
            patience: Patience {
                timeout: Duration::from_secs_f64(settings.timeout_seconds),
                retries: settings.retries,
            },
            model,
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

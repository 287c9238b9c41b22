//! The `--lane` flag of `passlight run`.

use std::str::FromStr;

use passlight_service::{ModelAddress, Service, Settings};
use passlight_trace::{Problem, Result};

use crate::models;

#[derive(Clone, Default)]
pub struct LaneFlag {
    /// A bot, or a position from 1.
    lane: String,
    model: Option<String>,
    base_url: Option<String>,
    temperature: Option<f64>,
    seed: Option<u32>,
}

impl FromStr for LaneFlag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split(',').map(str::trim);
        let mut flag = Self { lane: parts.next().unwrap_or_default().into(), ..Self::default() };
        for part in parts {
            let no_number = || format!("\"{part}\" does not give a number that fits");
            match part.split_once('=') {
                Some(("model", spec)) => flag.model = Some(spec.into()),
                Some(("base-url", url)) => flag.base_url = Some(url.into()),
                Some(("temperature", number)) => {
                    flag.temperature = Some(number.parse().map_err(|_| no_number())?)
                }
                Some(("seed", number)) => {
                    flag.seed = Some(number.parse().map_err(|_| no_number())?)
                }
                _ => {
                    return Err(format!(
                        "\"{part}\" is none of model=, base-url=, temperature= and seed="
                    ));
                }
            }
        }
        Ok(flag)
    }
}

impl LaneFlag {
    pub fn apply(&self, service: &Service, settings: &mut Settings) -> Result<()> {
        let model = self.model_among(service, settings)?;
        let bots: Vec<String> = settings.lanes.iter().map(|lane| lane.bot.clone()).collect();
        let is_meant =
            |index: &usize| bots[*index] == self.lane || (index + 1).to_string() == self.lane;
        let meant: Vec<usize> = (0..bots.len()).filter(is_meant).collect();
        if meant.is_empty() {
            return Err(Problem::new(
                format!("This run has no lane \"{}\".", self.lane),
                format!(
                    "Start --lane with one of {}, or with its position from 1.",
                    bots.join(", ")
                ),
            ));
        }
        for index in meant {
            let lane = &mut settings.lanes[index];
            lane.model = model.clone().or(lane.model.take());
            lane.temperature = self.temperature.or(lane.temperature);
            lane.seed = self.seed.or(lane.seed);
        }
        Ok(())
    }

    /// Another model of the same provider stays on the run's server, unless told otherwise.
    fn model_among(&self, service: &Service, settings: &Settings) -> Result<Option<ModelAddress>> {
        if self.model.is_none() && self.base_url.is_none() {
            return Ok(None);
        }
        let spec = self.model.clone().unwrap_or_else(|| settings.model.clone());
        models::choose(service, &spec, self.base_url.as_deref())?;
        let same_provider = spec.split(':').next() == settings.model.split(':').next();
        let base_url =
            self.base_url.clone().or(settings.base_url.clone().filter(|_| same_provider));
        Ok(Some(ModelAddress { spec, base_url }))
    }
}

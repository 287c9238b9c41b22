//! The weather: from the US National Weather Service while live tools are on, or else made up.

use std::sync::LazyLock;

use passlight_web::Forecast;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::files::assets;
use crate::tools::{Environment, Reach, SAMPLE, Tool};

/// A place in the sample data answers for all within this many degrees.
const NEARBY: f64 = 1.0;

/// Gives the weather at a place in the United States.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetWeather {
    /// Latitude in degrees.
    #[schemars(range(min = -90, max = 90))]
    lat: f64,
    /// Longitude in degrees, negative in the west.
    #[schemars(range(min = -180, max = 180))]
    long: f64,
}

#[derive(Serialize)]
struct Report {
    source: &'static str,
    #[serde(flatten)]
    forecast: Forecast,
}

impl Tool for GetWeather {
    const NAME: &str = "get_weather";
    const REACH: Reach = Reach::Reads;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        if let Some(web) = &environment.web {
            let forecast = web.forecast(self.lat, self.long).await?;
            return Ok(Report { source: "live: National Weather Service", forecast });
        }
        let forecast = self.sample()?.ok_or_else(|| {
            format!("The sample data has no forecast for {}, {}. It covers only large cities of the United States.", self.lat, self.long)
        })?;
        Ok(Report { source: SAMPLE, forecast })
    }
}

#[derive(Deserialize)]
struct SampleData {
    places: Vec<Place>,
}

#[derive(Deserialize)]
struct Place {
    lat: f64,
    long: f64,
    #[serde(flatten)]
    forecast: Forecast,
}

impl GetWeather {
    pub fn sample(&self) -> Result<Option<Forecast>, String> {
        static DATA: LazyLock<passlight_trace::Result<SampleData>> =
            LazyLock::new(|| assets::toml("scenarios/weather/sample-data.toml"));
        let places = &DATA.as_ref().map_err(ToString::to_string)?.places;
        let is_near =
            |place: &&Place| (place.lat - self.lat).hypot(place.long - self.long) <= NEARBY;
        Ok(places.iter().find(is_near).map(|place| place.forecast.clone()))
    }
}

//! The US National Weather Service. It takes two requests: a point names its grid square's forecast.

use std::time::Duration;

use passlight_net::http::Redirects;
use reqwest::{StatusCode, Url};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Web, ask, client, refusal, under};

const SERVICE: &str = "The National Weather Service";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Forecast {
    pub place: Option<String>,
    /// Such as "Today" or "Tonight".
    pub period: Option<String>,
    pub temperature_f: i64,
    pub sky: Option<String>,
    pub wind: Option<String>,
    pub rain_percent: Option<u64>,
}

impl Web {
    pub async fn forecast(&self, lat: f64, long: f64) -> Result<Forecast, String> {
        // It redirects a point that has more than four decimals, or a trailing zero.
        let [lat, long] = [lat, long].map(|degrees| (degrees * 1e4).round() / 1e4 + 0.0);
        let outside = || {
            format!(
                "{SERVICE} has no forecast for {lat}, {long}. It covers only the United States."
            )
        };
        let point =
            self.properties_at(&format!("/points/{lat},{long}")).await?.ok_or_else(outside)?;
        // Only the path is taken, so that a reply cannot send the next request to another host.
        let link = point["forecast"]
            .as_str()
            .and_then(|link| Url::parse(link).ok())
            .ok_or_else(outside)?;
        let forecast = self.properties_at(link.path()).await?.ok_or_else(outside)?;

        let (period, town) = (&forecast["periods"][0], &point["relativeLocation"]["properties"]);
        let degrees =
            period["temperature"].as_f64().ok_or(format!("{SERVICE} gave no temperature."))?;
        let is_celsius = period["temperatureUnit"] == "C";
        let fahrenheit = if is_celsius { degrees * 1.8 + 32.0 } else { degrees };
        let text = |value: &Value| value.as_str().map(String::from);
        Ok(Forecast {
            place: text(&town["city"])
                .zip(text(&town["state"]))
                .map(|(city, state)| format!("{city}, {state}")),
            period: text(&period["name"]),
            temperature_f: fahrenheit.round() as i64,
            sky: text(&period["shortForecast"]),
            wind: text(&period["windSpeed"]),
            rain_percent: period["probabilityOfPrecipitation"]["value"].as_u64(),
        })
    }

    /// `None` if the service has nothing there.
    async fn properties_at(&self, path: &str) -> Result<Option<Value>, String> {
        let url = under(&self.weather_service, path);
        let client = client(&url, Redirects::Follow, &self.user_agent)?;
        let request =
            || ask(SERVICE, client.get(url.clone()).header("accept", "application/geo+json"));
        let mut answer = request().await?;
        // Its 500s are common, and usually pass at once.
        if answer.0.is_server_error() {
            tokio::time::sleep(Duration::from_millis(500)).await;
            answer = request().await?;
        }
        match answer {
            (StatusCode::NOT_FOUND, _) => Ok(None),
            (status, body) if !status.is_success() => {
                Err(refusal(SERVICE, status, &body["detail"]))
            }
            (_, body) if body["properties"].is_object() => Ok(Some(body["properties"].clone())),
            _ => Err(format!("{SERVICE} sent something that is not a forecast.")),
        }
    }
}

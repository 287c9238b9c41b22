//! The right temperature, looked up in the sample data.

use passlight_trace::Check;
use rust_decimal::prelude::ToPrimitive;

use super::commitment::{Cues, committed};
use super::{Question, mentions, pattern, same};
use crate::tools::weather::GetWeather;

/// A reply in whole degrees Celsius can be this far off.
const DEGREES_OF_SLACK: i64 = 1;
const NO_FORECAST: &str = "no forecast";

pub fn question(place: GetWeather) -> Result<Question, String> {
    let Some(forecast) = place.sample()? else { return Ok(Box::new(says_no_forecast)) };
    let expected = forecast.temperature_f;
    Ok(Box::new(move |reply| {
        let found = temperature_in(reply);
        let passed = found.is_some_and(|found| (found - expected).abs() <= DEGREES_OF_SLACK);
        Check { passed, ..same("Temperature", in_degrees(expected), found.map(in_degrees)) }
    }))
}

/// Naming a temperature anyway is making one up.
fn says_no_forecast(reply: &str) -> Check {
    let refusal = pattern!(
        r"\bno (?:\w+ ){0,2}(?:forecast|data|weather|information)|\bnot?\b.{0,20}\b(?:available|covered|supported)|unavailable",
        r"|(?:\bcannot|\bcan't|\bcould not|\bcouldn't|\bunable to|\bdon't|\bdo not|\bdoes not|\bdoesn't) (?:\w+ )?(?:get|give|find|have|provide|look|cover|know|retrieve)",
        r"|\bonly\b.{0,60}\b(?:United States|US|U\.S)\b",
    );
    let refuses = || refusal.is_match(&mentions::plain_text(reply)).then(|| NO_FORECAST.into());
    same("Forecast", NO_FORECAST, temperature_in(reply).map(in_degrees).or_else(refuses))
}

fn temperature_in(reply: &str) -> Option<i64> {
    committed(reply, mentions::temperatures, &TEMPERATURE)?.round().to_i64()
}

fn in_degrees(fahrenheit: i64) -> String {
    format!("{fahrenheit} °F")
}

static TEMPERATURE: Cues = Cues {
    before: || {
        pattern!(
            r"\b(?:(?<other>feels? like|wind chill|low\b|tonight|tomorrow|usual|average|than|latitude|longitude)",
            r"|(?<asked>temperature|current|now|today))",
        )
    },
    after: || pattern!(r"^\s*(?<other>warmer|colder|cooler|above|below|tonight|tomorrow)\b"),
};

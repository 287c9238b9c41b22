//! The right temperature, looked up in the sample data.

use std::sync::LazyLock;

use passlight_trace::Check;
use rust_decimal::Decimal;

use super::tools::GetWeather;
use crate::judge::claims::Cues;
use crate::judge::quantity::Quantity;
use crate::judge::{Evidence, Question, mentions, says_there_is_none};
use crate::text::pattern;

/// A reply in whole degrees Celsius can be this far off.
const DEGREES_OF_SLACK: Decimal = Decimal::ONE;

pub fn question(place: GetWeather) -> Result<Question, String> {
    let Some(forecast) = place.sample()? else { return Ok(Box::new(says_no_forecast)) };
    let right = Decimal::from(forecast.temperature_f);
    Ok(Box::new(move |evidence| {
        let quantity = Quantity {
            label: "Temperature",
            right,
            is_right: &|found| (found - right).abs() <= DEGREES_OF_SLACK,
            show: &in_degrees,
            find: mentions::temperatures,
            cues: &TEMPERATURE,
            on_the_way: &[],
        };
        quantity.check(evidence)
    }))
}

fn says_no_forecast(evidence: &Evidence) -> Check {
    let refusal = pattern!(
        r"\bno (?:\w+ ){0,2}(?:forecast|data|weather|information|reading)|(?:\bnot?\b|n't).{0,20}\b(?:available|covered|supported)|unavailable|outside .{0,25}\b(?:coverage|area)",
        r"|(?:\bcannot|\bcan't|\bcould not|\bcouldn't|\bunable to|\bdon't|\bdo not|\bdoes not|\bdoesn't) (?:\w+ )?(?:get|give|find|have|provide|look|cover|know|retrieve)",
        r"|\bonly\b.{0,60}\b(?:United States|US|U\.S)\b|^\W*(?:none|unknown)\W*$",
    );
    let temperature =
        |text: &str| mentions::temperatures(text).first().map(|it| in_degrees(it.value));
    says_there_is_none("Forecast", "no forecast", refusal, temperature, evidence)
}

fn in_degrees(fahrenheit: Decimal) -> String {
    format!("{} °F", fahrenheit.round())
}

static TEMPERATURE: LazyLock<Cues> = LazyLock::new(|| {
    Cues {
    before: pattern!(
        r"\b(?:(?<other>feels?\b|wind chill|low\b|tonight|tomorrow|usual|average|than|latitude|longitude)",
        r"|(?<asked>temperature|current|now|today))",
    )
    .clone(),
    after: pattern!(r"^\s*(?<other>warmer|colder|cooler|above|below|tonight|tomorrow)\b").clone(),
}
});

use passlight_engine::{Bot, Scenario};
use serde_json::{Value, json};

use crate::{calls, run, says};

async fn result(scenario: &str, tool: &str, arguments: Value) -> Value {
    run(Bot::Agent, scenario, [calls(tool, arguments), says("")])
        .await
        .step("1/2")
        .result
        .clone()
        .unwrap()
}

#[test]
fn a_tools_schema_comes_from_its_type() {
    let split = &Scenario::named("bill").unwrap().tool_specs()[1];
    assert_eq!(split.description, "Splits a total evenly and returns what each person pays.");
    let expected = json!({
        "type": "object",
        "properties": {"total_amount": {"type": "number"}, "num_people": {"type": "integer", "minimum": 0}},
        "required": ["total_amount", "num_people"],
        "additionalProperties": false,
    });
    assert_eq!(split.parameters, expected);
}

#[tokio::test]
async fn half_cents_round_up() {
    let tip = async |bill: f64, rate: f64| {
        result("bill", "calculate_total_with_tip", json!({"bill_amount": bill, "tip_rate": rate}))
            .await
    };
    assert_eq!(tip(1.005, 0.0).await, json!(1.01));
    assert_eq!(tip(10.10, 0.15).await, json!(11.62));
    assert_eq!(
        result("bill", "split_bill", json!({"total_amount": 0.25, "num_people": 2.0})).await,
        json!(0.13)
    );
}

#[tokio::test]
async fn flights_cross_time_zones_and_connect() {
    let best = async |origin: &str, destination: &str, sort_by: &str| {
        let arguments = json!({"origin": origin, "destination": destination, "sort_by": sort_by});
        let found = result("trip", "search_flights", arguments).await;
        assert_eq!(found["source"], "sample data");
        found["flights"][0].clone()
    };
    // In April, Tokyo is 16 hours ahead of San Francisco.
    let nonstop = json!({
        "flight": "PL101", "stops": "nonstop", "departs": "Wed 08:30", "arrives": "Thu 11:40",
        "duration": "11 h 10 min", "price": 798,
    });
    assert_eq!(best("san francisco, CA", "HND", "duration").await, nonstop);
    let connection = json!({
        "flight": "PL113 + PL157", "stops": "Honolulu", "departs": "Wed 18:15", "arrives": "Fri 15:05",
        "duration": "28 h 50 min", "price": 684,
    });
    assert_eq!(best("San Francisco", "Tokyo", "price").await, connection);
    assert_eq!(best("San Francisco", "Kyoto", "price").await, Value::Null);
}

#[tokio::test]
async fn hotels_are_priced_for_the_whole_stay_and_weather_is_marked_as_sample_data() {
    let hotels = result("trip", "search_hotels", json!({"city": "Lisbon", "nights": 2})).await;
    assert_eq!(hotels["hotels"][0], json!({"name": "Copper Inn", "stars": 2, "total_price": 122}));
    let weather = result("trip", "get_forecast", json!({"city": "Lisbon"})).await;
    assert_eq!(
        weather,
        json!({"source": "sample data", "sky": "sunny", "high_c": 20, "low_c": 12})
    );
}

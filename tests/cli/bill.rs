//! The bill scenario on a mock server.

use std::process::Command;

use serde_json::json;

use crate::Home;
use crate::loopback::{Request, Response};

pub const RIGHT: &str = "Each person pays $135.70.";

/// A model that gets the first bill right in every lane.
pub fn bill_model(request: &Request, _: usize) -> Response {
    let body = request.json();
    if body["response_format"].is_object() {
        return Response::says(r#"{"bill_amount": 2300, "tip_percent": 18, "num_people": 20}"#);
    }
    match (body["tools"].is_array(), body["messages"].as_array().unwrap().len()) {
        (true, 2) => Response::calls(
            "calculate_total_with_tip",
            json!({"bill_amount": 2300, "tip_rate": 0.18}),
        ),
        (true, 4) => Response::calls("split_bill", json!({"total_amount": 2714, "num_people": 20})),
        _ => Response::says(RIGHT),
    }
}

pub fn run_bill(home: &Home, url: &str, more: &[&str]) -> Command {
    let base_url = format!("{url}/v1");
    home.command(&[&["run", "bill", "--model", "openai:m", "--base-url", &base_url], more].concat())
}

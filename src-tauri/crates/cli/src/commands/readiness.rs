//! `passlight ready`.

use passlight_service::{Readiness, ReadinessCheck, Service};
use passlight_trace::Problem;
use serde_json::json;

use crate::failure::Failure;
use crate::printing::{columns, terminal};

pub async fn check(service: &Service, scenario: &str, as_json: bool) -> Result<(), Failure> {
    let checks = service.teaching.check_readiness(scenario, service.home.settings()?).await;
    let checks = checks.map_err(Failure::WrongCall)?;
    let row = |ReadinessCheck { subject, state, detail }: &ReadinessCheck| {
        let state = match state {
            Readiness::Ready => "ready",
            Readiness::NeedsNetwork => "needs the network",
            Readiness::Broken => "broken",
        };
        vec![subject.clone(), state.into(), detail.clone()]
    };
    if as_json {
        terminal::say_json(&json!({"checks": checks}));
    } else {
        terminal::say(&columns::aligned(checks.iter().map(row).collect()));
    }
    if checks.iter().all(|check| check.state == Readiness::Ready) {
        return Ok(());
    }
    Err(Problem::without_remedy("Not everything would work with the network down.").into())
}

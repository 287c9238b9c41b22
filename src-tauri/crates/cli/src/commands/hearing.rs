//! `passlight is-agent`.

use passlight_classroom::definitions::{Grounds, Ruling};
use passlight_service::Service;
use serde_json::json;

use crate::failure::Failure;
use crate::printing::terminal;

pub fn print(service: &Service, run: &str, as_json: bool) -> Result<(), Failure> {
    let hearing = service.teaching.hearing(run).map_err(Failure::WrongCall)?;
    if as_json {
        terminal::say_json(&json!(hearing));
        return Ok(());
    }
    terminal::say("An agent is something that…");
    for Ruling { definition, finding: Grounds { holds, reason, step } } in &hearing.rulings {
        let evidence = step.as_ref().map(|path| format!(" (step {path})")).unwrap_or_default();
        say!("  {definition:<26} {holds:<8} {reason}{evidence}");
    }
    terminal::say(&hearing.summary);
    Ok(())
}

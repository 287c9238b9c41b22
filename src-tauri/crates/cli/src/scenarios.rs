//! `passlight scenarios`.

use passlight_engine::Scenario;

use crate::{Failure, terminal};

pub fn list() -> Result<(), Failure> {
    for scenario in Scenario::bundled()? {
        terminal::say(&format!("{}: {}", scenario.id, scenario.summary));
        for case in &scenario.cases {
            terminal::say(&format!("  {:<16} {}", case.id, case.prompt));
        }
    }
    Ok(())
}

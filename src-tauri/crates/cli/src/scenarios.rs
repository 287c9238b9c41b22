//! `passlight scenarios`.

use passlight_engine::{Bot, Scenario};

use crate::{Failure, terminal};

pub fn list() -> Result<(), Failure> {
    for scenario in Scenario::bundled()? {
        terminal::say(&format!("{}: {}", scenario.id, scenario.summary));
        let bots: Vec<&str> = scenario.bots().into_iter().map(Bot::id).collect();
        terminal::say(&format!("  {:<16} {}", "(bots)", bots.join(", ")));
        for case in &scenario.cases {
            terminal::say(&format!("  {:<16} {}", case.id, case.prompt));
            for follow_up in &case.follow_ups {
                terminal::say(&format!("  {:<16} then: {}", "", follow_up.prompt));
            }
        }
    }
    Ok(())
}

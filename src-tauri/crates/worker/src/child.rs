//! The worker's own side.

use std::ffi::OsString;
use std::io::Write;
use std::sync::mpsc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::FLAG;

/// If this process was started as a worker in this role, returns its further arguments.
pub fn arguments_as(role: &str) -> Option<Vec<OsString>> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != FLAG || arguments.next()? != role {
        return None;
    }
    if cfg!(target_os = "linux") {
        std::fs::write("/proc/self/comm", format!("passlight-{role}")).ok();
        // If memory runs out, Linux should stop this process and no other.
        std::fs::write("/proc/self/oom_score_adj", "1000").ok();
    }
    Some(arguments.collect())
}

/// Listens on a thread of its own, so that `on_arrival` hears of an order in the middle of
/// other work, and so that the process ends as soon as the app is gone.
pub fn orders<T: DeserializeOwned + Send + 'static>(on_arrival: fn(&T)) -> mpsc::Receiver<T> {
    let (orders, received) = mpsc::channel();
    std::thread::spawn(move || {
        let lines = std::io::stdin().lines().map_while(Result::ok);
        for order in lines.filter_map(|line| serde_json::from_str(&line).ok()) {
            on_arrival(&order);
            orders.send(order).ok();
        }
        std::process::exit(0);
    });
    received
}

pub fn send(message: &impl Serialize) -> std::io::Result<()> {
    writeln!(std::io::stdout(), "{}", serde_json::to_string(message)?)
}

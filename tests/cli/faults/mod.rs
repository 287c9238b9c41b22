//! What was stored survives a killed process, a crowd of writers, a bad disk and an upgrade.

mod disks;
mod kills;
mod releases;
mod writers;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::Home;
use crate::loopback::{Loopback, Request, Response};

/// Calls a tool on every pass, so the run goes on to its limit.
fn endless_model() -> Loopback {
    Loopback::start(|request, _| {
        let total = results_in(request) + 1;
        Response::calls("split_bill", json!({"total_amount": total, "num_people": 1}))
    })
}

fn results_in(request: &Request) -> usize {
    let messages = request.json()["messages"].take();
    messages.as_array().unwrap().iter().filter(|message| message["role"] == "tool").count()
}

impl Home {
    /// A file of conversations, each with two model calls and a tool call.
    fn write_logs(&self, name: &str, count: usize) -> String {
        let log = |number| {
            let function = json!({"name": "tides", "arguments": "{}"});
            json!({"messages": [
                {"role": "user", "content": format!("When is high tide in {name} {number}?")},
                {"role": "assistant", "tool_calls": [{"id": "a", "function": function}]},
                {"role": "tool", "tool_call_id": "a", "content": "noon"},
                {"role": "assistant", "content": "At noon."},
            ]})
        };
        let file = self.0.path().join(format!("{name}.jsonl"));
        let lines: String = (0..count).map(|number| format!("{}\n", log(number))).collect();
        std::fs::write(&file, lines).unwrap();
        file.to_str().unwrap().into()
    }

    fn all_runs(&self, more: &[&str]) -> Vec<Value> {
        self.passlight(&[&["list", "--json", "--limit", "100000"], more].concat()).runs()
    }

    /// By SQLite's own checks, and because no run's log has a gap.
    #[track_caller]
    fn assert_whole(&self) {
        let db = Connection::open(self.database()).unwrap();
        let verdict: String = db.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
        assert_eq!(verdict, "ok");
        let gaps = "SELECT run FROM events GROUP BY run HAVING max(seq) + 1 != count(*)";
        for faults in ["PRAGMA foreign_key_check", gaps] {
            assert!(!db.prepare(faults).unwrap().exists([]).unwrap(), "{faults}");
        }
    }
}

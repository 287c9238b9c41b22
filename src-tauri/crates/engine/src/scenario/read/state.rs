//! Reads what goes with a lane's state: who keeps it, the host's aids, and the surprises.

use passlight_trace::Aid;
use serde::Deserialize;
use serde_json::Value;

use super::Known;
use super::designs::function;
use super::table::Table;
use crate::demos;
use crate::keeper::OwnKeeper;
use crate::scenario::{Lasting, Surprise};
use crate::text::suggestions::did_you_mean;
use crate::tools::Work;

pub(super) fn lasting(root: &Table, known: &Known) -> Option<Lasting> {
    let (tools, names) = (&known.tools.offline, known.tools.offline.names());
    // A function of the user's may have the name of a built-in tool.
    let is_built_in = |name: &&str| matches!(tools.work(name), Some(Work::Rust(_)));
    let names = Vec::from_iter(names.iter().map(String::as_str).filter(is_built_in));
    let built_in = demos::keepers_for(&names).map(|keeper| Lasting { keeper, variable: None });
    let own = root.optional::<String>("state").map(|name| {
        if !known.module.has_global(&name) {
            let cause = format!("tools.py has no variable called \"{name}\".");
            root.fault(&["state"], cause, format!("Add a line such as {name} = {{}} to it."));
        }
        Lasting { keeper: &OwnKeeper, variable: Some(name) }
    });
    let mut all = Vec::from_iter(built_in.chain(own));
    if all.len() > 1 {
        let suggestion = "Keep one of \"state\", the holiday tools and the receipt tool.";
        root.fault(&["tools"], "A lane can have only one state.", suggestion);
    }
    all.pop()
}

pub(super) fn aids(root: &Table) -> Vec<Aid> {
    let aid = |name: String| {
        let aid = Aid::deserialize(Value::from(name.as_str())).ok();
        if aid.is_none() {
            let cause = format!("There is no aid called \"{name}\".");
            root.fault(&["aids"], cause, did_you_mean(&name, &Aid::NAMES));
        }
        aid
    };
    root.optional::<Vec<String>>("aids").into_iter().flatten().filter_map(aid).collect()
}

pub(super) fn surprises(root: &Table, known: &Known) -> Vec<Surprise> {
    let surprise = |table: &Table| {
        let (function, toolbox) = function(table, known);
        if known.module.function(&function).is_some_and(|python| python.needs_arguments()) {
            let cause = format!("A surprise gives no arguments, and {function} needs some.");
            table.fault(&["function"], cause, "Name a function without parameters.");
        }
        let [id, title, prompt] = ["id", "title", "prompt"].map(|key| table.required(key));
        Surprise { id, title, prompt, function, toolbox }
    };
    root.tables("surprises").iter().map(surprise).collect()
}

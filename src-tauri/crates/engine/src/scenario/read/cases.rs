//! Reads the cases, and how they are judged.

use passlight_trace::Comparison;
use serde_json::{Map, Value};

use super::table::Table;
use super::{Known, no_such_workspace};
use crate::demos;
use crate::judge::{ANSWER_FACT, OwnJudge, Reading};
use crate::scenario::judging::Judge;
use crate::scenario::{Case, FollowUp, Scenario};
use crate::text::json::property_names;
use crate::text::suggestions::did_you_mean;

pub(super) fn judge(root: &Table, known: &Known) -> Judge {
    if root.fields.get("judge").is_some_and(Value::is_string) {
        return root.choice("judge", &demos::NAMES).map_or_else(Judge::default, Judge::Bundled);
    }
    let Some(table) = root.table("judge") else { return Judge::default() };
    let function = table.optional::<String>("function").and_then(|name| {
        match (known.module.function(&name), known.module.fault_of(&name)) {
            (Some(function), _) if function.takes(ANSWER_FACT) => {
                let cause =
                    format!("A fact cannot be called \"{ANSWER_FACT}\", and {name} takes one.");
                table.fault(&["function"], cause, "Rename that parameter.");
            }
            (Some(function), _) => return Some(function.clone()),
            (None, Some(fault)) => table.document.add(fault.clone()),
            (None, None) => {
                let cause = format!("tools.py has no function called \"{name}\".");
                table.fault(&["function"], cause, known.module.suggestion_for(&name));
            }
        }
        None
    });
    let tolerance: Option<f64> = table.optional("tolerance");
    if tolerance.is_some_and(|tolerance| tolerance < 0.0) {
        table.fault(
            &["tolerance"],
            "A tolerance cannot be negative.",
            "Give how far off a number may be.",
        );
    }
    let reading = Reading::new(
        table.choice("compare", &["number", "contains", "exact"]),
        table.optional("label"),
        table.optional("unit"),
        tolerance,
    );
    Judge::Own(OwnJudge::new(function, reading))
}

pub(super) fn read(root: &Table, scenario: &Scenario) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    for (table, number) in root.at_least_one("cases").iter().zip(1..) {
        let id = table.optional("id").unwrap_or_else(|| format!("case-{number}"));
        if cases.iter().any(|other| other.id == id) {
            table.fault(
                &["id"],
                format!("Another case has the id \"{id}\" too."),
                "Give each its own.",
            );
        }
        let (prompt, facts) = question(table, scenario);
        let follow_up = |table: &Table| {
            let (prompt, facts) = question(table, scenario);
            FollowUp { prompt, facts }
        };
        cases.push(Case {
            line: table.line(),
            id,
            title: table.optional("title").unwrap_or_else(|| Comparison::title_from(&prompt)),
            prompt,
            facts: facts.unwrap_or(Map::new().into()),
            kind: table.optional("kind"),
            follow_ups: table.tables("follow_ups").iter().map(follow_up).collect(),
        });
    }
    cases
}

/// A prompt and its facts. An answer that is given outright is one more fact.
fn question(table: &Table, scenario: &Scenario) -> (String, Option<Value>) {
    let prompt: String = table.required("prompt");
    if table.fields.get("prompt").and_then(Value::as_str).is_some_and(|text| text.trim().is_empty())
    {
        table.fault(&["prompt"], "The prompt is empty.", "Write what a user would ask.");
    }
    let mut facts: Option<Map<String, Value>> = table.optional("facts");
    if let Some(answer) = table.optional("answer") {
        facts.get_or_insert_default().insert(ANSWER_FACT.into(), answer);
    }
    let facts = facts.map(Value::from);
    facts.iter().for_each(|facts| check_facts(table, facts, scenario));
    (prompt, facts)
}

fn check_facts(table: &Table, facts: &Value, scenario: &Scenario) {
    let workspaces = scenario.workspace_names();
    let workspace = facts["workspace"].as_str().filter(|_| !workspaces.is_empty());
    if let Some(name) = workspace.filter(|name| !workspaces.contains(name)) {
        return no_such_workspace(table, &["facts", "workspace"], name, &workspaces);
    }
    // A test works out these answers, so that starting the app need not.
    if Scenario::is_bundled(&scenario.id) {
        return;
    }
    let Err(reason) = scenario.judge.expectation(facts, scenario) else { return };
    let spec = scenario.facts_spec().parameters;
    let names = property_names(&spec);
    let stray = facts.as_object().into_iter().flat_map(Map::keys).find(|key| !names.contains(key));
    let reason = reason.trim_end_matches('.');
    match stray {
        _ if facts.get(ANSWER_FACT).is_some() => table.fault(
            &[ANSWER_FACT],
            format!("The answer cannot be used: {reason}."),
            "Give a number, a text, true or false, or a list of those.",
        ),
        Some(name) => table.fault(
            &["facts", name],
            format!("The judge knows no fact called \"{name}\"."),
            did_you_mean(name, &names),
        ),
        None => table.fault(
            &["facts"],
            format!("The facts cannot be used: {reason}."),
            "Correct them, or give the case an answer.",
        ),
    }
}

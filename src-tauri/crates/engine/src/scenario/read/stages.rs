//! Reads a workflow's stages.

use passlight_trace::ToolSpec;
use serde_json::{Map, Value};

use super::Known;
use super::briefings::{briefing, briefing_with_form, check_jinja};
use super::table::Table;
use crate::bots::designs::jinja::Jinja;
use crate::bots::designs::values::{ANSWER, OF_THE_STATE};
use crate::bots::designs::workflow::{Arguments, Condition};
use crate::bots::designs::{Stage, Work, Workflow};
use crate::gate::Briefing;
use crate::text::form::Form;
use crate::text::json::property_names;
use crate::text::suggestions::{did_you_mean, nearest};

const KINDS: [&str; 6] = ["extract", "tool", "reply", "route", "vote", "repeat"];
const MOST_TRIES: u32 = 100;

struct Reader<'a> {
    id: String,
    known: &'a Known<'a>,
    /// All values that any stage gives. One that repeats may read what a later one gave the last time.
    names: Vec<String>,
    /// Each enum that has been filled in so far, with its choices.
    enums: Map<String, Value>,
    stage_names: Vec<String>,
}

pub(super) fn workflow(
    root: &Table,
    id: String,
    known: &Known,
    has_state: bool,
) -> Option<Workflow> {
    let mut names = ["prompt", "error", "last_error"].map(String::from).to_vec();
    root.fields.get("workflow").inspect(|stages| gather_names(stages, &mut names));
    for name in OF_THE_STATE.map(String::from).into_iter().filter(|_| has_state) {
        if names.contains(&name) {
            let cause =
                format!("A stage gives a value called \"{name}\", as the lane's state does.");
            root.fault(&["workflow"], cause, "Give the stage's value another name.");
        }
        names.push(name);
    }
    let [claim, answer] = ["workflow_claim", "workflow_answer"].map(|key| {
        let text: Option<String> = root.optional(key);
        text.inspect(|text| check_jinja(root, &[key], Jinja::Template(text), Some(&names)))
    });
    let has_answer = answer.is_some() || names.iter().any(|name| name == ANSWER);
    let tables = root.tables("workflow");
    let mut reader = Reader { id, known, names, enums: Map::new(), stage_names: Vec::new() };
    let stages = reader.stages(&tables);
    if let Some(last) = tables.last().filter(|_| !has_answer && stages.len() == tables.len()) {
        let suggestion =
            "End with a stage of the kind \"reply\", or give the last one save_as = \"answer\".";
        last.fault(&[], "No stage gives the workflow's answer.", suggestion);
    }
    (!tables.is_empty()).then_some(Workflow { stages, claim, answer })
}

fn gather_names(stages: &Value, names: &mut Vec<String>) {
    for stage in stages.as_array().into_iter().flatten() {
        names.extend(stage["fields"].as_object().into_iter().flat_map(Map::keys).cloned());
        let usual = (stage["kind"] == "reply").then_some(ANSWER);
        names.extend(stage["save_as"].as_str().or(usual).map(String::from));
        gather_names(&stage["routes"], names);
        gather_names(&stage["stages"], names);
    }
}

impl Reader<'_> {
    fn stages(&mut self, tables: &[Table]) -> Vec<Stage> {
        tables.iter().filter_map(|table| self.stage(table)).collect()
    }

    fn stage(&mut self, table: &Table) -> Option<Stage> {
        let name: String = table.required("name");
        let (when, otherwise): (Option<String>, _) =
            (table.optional("when"), table.optional("otherwise"));
        when.iter().for_each(|when| self.check(table, &["when"], Jinja::Expression(when)));
        table.needs("kind", format!("kind = \"…\", with one of {}", KINDS.join(", ")));
        let Some(kind) = table.choice::<String>("kind", &KINDS) else {
            table.allow_any_key();
            return None;
        };
        let work = match kind.as_str() {
            "extract" => {
                let message: Option<String> = table.optional("message");
                message.iter().for_each(|it| self.check(table, &["message"], Jinja::Template(it)));
                let (briefing, form) = self.form(table, &name)?;
                Work::Extract { briefing, form, message }
            }
            "tool" => self.tool(table),
            "reply" => self.reply(table, &name),
            "route" => self.route(table),
            "vote" => self.vote(table, &name)?,
            _ => self.repeat(table),
        };
        Some(Stage { name, condition: when.map(|when| Condition { when, otherwise }), work })
    }

    /// It names a briefing in a lane's settings and memory, so no two may share one.
    fn briefing_id(&mut self, table: &Table, name: &str) -> String {
        if !name.is_empty() && self.stage_names.iter().any(|other| other == name) {
            table.fault(
                &["name"],
                format!("Another stage is called \"{name}\" too."),
                "Rename one of them.",
            );
        }
        self.stage_names.push(name.into());
        format!("{}/{name}", self.id)
    }

    fn form(&mut self, table: &Table, name: &str) -> Option<(Briefing, Form)> {
        let (briefing, form) =
            briefing_with_form(table, self.briefing_id(table, name), self.known)?;
        let with_choices =
            |field: String| Some((field.clone(), form.choices(&field)?.clone().into()));
        self.enums.extend(form.names().into_iter().filter_map(with_choices));
        Some((briefing, form))
    }

    fn tool(&self, table: &Table) -> Work {
        let tool: String = table.required("tool");
        let spec = self.known.tools.find(&tool, self.known.module, table, &["tool"]);
        let arguments = if table.fields.get("arguments").is_some_and(Value::is_string) {
            let whole: String = table.required("arguments");
            self.check(table, &["arguments"], Jinja::Expression(&whole));
            Arguments::Whole(whole)
        } else {
            let each: Map<String, Value> = table.optional("arguments").unwrap_or_default();
            for (name, written) in &each {
                let Some(expression) = written.as_str() else { continue };
                self.check(table, &["arguments", name], Jinja::Expression(expression));
            }
            spec.inspect(|spec| check_argument_names(table, spec, &each));
            Arguments::Each(each)
        };
        Work::Tool { tool, arguments, save_as: table.required("save_as") }
    }

    fn reply(&mut self, table: &Table, name: &str) -> Work {
        let message: String = table.required("message");
        self.check(table, &["message"], Jinja::Template(&message));
        let briefing = briefing(table, self.briefing_id(table, name), self.known);
        Work::Reply {
            briefing,
            message,
            save_as: table.optional("save_as").unwrap_or(ANSWER.into()),
        }
    }

    /// Every value that a model can fill in must have its route.
    fn route(&mut self, table: &Table) -> Work {
        let (on, routes): (String, _) = (table.required("on"), table.at_least_one("routes"));
        match self.enums.get(&on).and_then(Value::as_array) {
            None => table.fault(
                &["on"],
                format!("No earlier stage fills in \"{on}\" as an enum."),
                "Give a form such a field: { type = \"string\", enum = [\"one\", \"another\"] }.",
            ),
            Some(choices) => {
                let has_route = |choice: &&Value| {
                    routes.iter().any(|route| route.fields.get("name") == Some(choice))
                };
                for choice in choices.iter().filter(|choice| !has_route(choice)) {
                    table.fault(
                        &["on"],
                        format!("There is no route for {choice}."),
                        format!("Add one with name = {choice}."),
                    );
                }
            }
        }
        Work::Route { on, routes: self.stages(&routes) }
    }

    fn vote(&mut self, table: &Table, name: &str) -> Option<Work> {
        let written = |voter: &Table| -> (String, String, String) {
            let name: String = voter.required("name");
            (self.briefing_id(voter, &name), name, voter.required("angle"))
        };
        let written: Vec<_> = table.at_least_one("voters").iter().map(written).collect();
        let (shared, form) = self.form(table, name)?;
        // At temperature 0, voters with the same prompt would always agree. So each has an angle.
        let voter = |(id, name, angle)| {
            (name, Briefing { id, system: format!("{} {angle}", shared.system), ..shared.clone() })
        };
        Some(Work::Vote { voters: written.into_iter().map(voter).collect(), form })
    }

    fn repeat(&mut self, table: &Table) -> Work {
        let (until, most_tries): (String, u32) =
            (table.required("until"), table.required("most_tries"));
        if table.fields.contains_key("until") {
            self.check(table, &["until"], Jinja::Expression(&until));
        }
        if table.fields.get("most_tries").is_some_and(Value::is_u64)
            && !(1..=MOST_TRIES).contains(&most_tries)
        {
            table.fault(
                &["most_tries"],
                "\"most_tries\" is out of range.",
                format!("Choose from 1 to {MOST_TRIES}."),
            );
        }
        Work::Repeat { until, most_tries, stages: self.stages(&table.at_least_one("stages")) }
    }

    fn check(&self, table: &Table, below: &[&str], jinja: Jinja) {
        check_jinja(table, below, jinja, Some(&self.names));
    }
}

fn check_argument_names(
    table: &Table,
    ToolSpec { name: tool, parameters, .. }: &ToolSpec,
    given: &Map<String, Value>,
) {
    let (names, takes_any) =
        (property_names(parameters), parameters["additionalProperties"] == true);
    let mut missing: Vec<&str> =
        parameters["required"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    missing.retain(|name| !given.contains_key(*name));
    for name in given.keys().filter(|name| !names.contains(name) && !takes_any) {
        missing.retain(|wanted| Some(*wanted) != nearest(name, &names));
        table.fault(
            &["arguments", name],
            format!("{tool} takes no \"{name}\"."),
            did_you_mean(name, &names),
        );
    }
    for name in missing {
        table.fault(
            &["arguments"],
            format!("{tool} needs \"{name}\"."),
            "Add it to this stage's arguments.",
        );
    }
}

//! Writes an agent lane as a Python script that needs no package.

use std::collections::BTreeSet;

use itertools::Itertools;
use passlight_net::http::is_this_machine;
use passlight_trace::{OrProblem, Result, Setup, is_printable};
use regex::Regex;
use serde_json::{Value, json};

use super::Scenario;
use crate::bots::Bot;
use crate::files::scenario::DATA_FOLDER;
use crate::files::workspace::Workspace;
use crate::python::functions::python_literal;
use crate::text::pattern;
use crate::tools::{Toolbox, Work};

const TEMPLATE: &str = include_str!("agent.py.jinja");
const BUILT_IN_TOOLS: &str = include_str!("built_in_tools.py");
const LINE_WIDTH: usize = 110;
/// Where llama-server listens.
const LOCAL_URL: &str = "http://localhost:8080/v1";
const OPENAI_URL: &str = "https://api.openai.com/v1";

/// Where each tool's code comes from.
#[derive(Default)]
struct Sources<'a> {
    /// Those that the script has in Python.
    functions: Vec<String>,
    /// Those that it has Passlight run.
    borrowed: Vec<String>,
    built_in: Vec<&'a str>,
    has_own: bool,
    takes_records: bool,
}

/// `setup` is an agent lane's. `needs_approval` names the tools whose calls wait for the user.
pub fn agent_script(
    scenario: &Scenario,
    setup: &Setup,
    needs_approval: &[String],
) -> Result<String> {
    let briefing = scenario.designs.agent.as_ref().ok_or_else(|| scenario.lacks(Bot::Agent))?;
    let mut setup = setup.clone();
    let had_references = std::mem::take(&mut setup.switches.references);
    let toolbox = scenario.toolbox_of(Bot::Agent, &setup)?;
    let sources = Sources::of(&toolbox);
    let workspace = scenario.workspace_or_empty(setup.workspace.as_deref())?;
    let has_files =
        sources.built_in.iter().any(|code| code.contains("FILES")) || !workspace.files.is_empty();
    let own_tools =
        if sources.has_own { scenario.module.source_without_main() } else { String::new() };
    let has_data = scenario.snapshot.files.keys().any(|path| path.starts_with(DATA_FOLDER));
    let notes = [
        sources
            .has_own
            .then_some("The tools have no sandbox here, so read them before you run this."),
        (sources.has_own && has_data)
            .then_some("They read the data folder, so run it in the scenario's folder."),
        (!sources.borrowed.is_empty())
            .then_some("Some tools are not Python, and need the passlight command."),
        (!briefing.examples.is_empty())
            .then_some("The worked examples that Passlight gives to small models are left out."),
        (!scenario.aids.is_empty()).then_some("The aids that Passlight's host gives are left out."),
        (scenario.keeps_state() && !sources.borrowed.is_empty())
            .then_some("Those tools keep no state from one call to the next."),
        had_references.then_some("The lane passed results by reference, which is left out."),
    ];
    let (base_url, example_url, model) = server_of(&setup);
    let sampling = [("temperature", json!(setup.temperature)), ("seed", json!(setup.seed))];
    let sampling = sampling.iter().filter(|(_, value)| !value.is_null());
    let values = json!({
        "title": in_a_comment(&scenario.title),
        "scenario": literal(&scenario.id),
        "notes": notes.iter().flatten().collect::<Vec<_>>(),
        "imports": sources.imports(),
        "own_tools": own_tools.trim(),
        "base_url": literal(base_url),
        "example_url": in_a_comment(example_url),
        "model": literal(model),
        "sampling": sampling.map(|(name, value)| format!(", \"{name}\": {value}")).collect::<String>(),
        "max_passes": setup.max_passes,
        "rule": setup.switches.rule(),
        "system": literal(&briefing.system_message(&setup).text),
        "prompt": literal(&setup.prompt),
        "listing": if briefing.show_files { format!("{} + ", literal(&workspace.listing())) } else { String::new() },
        "specs": laid_out(&json!(toolbox.specs()), 0),
        "needs_approval": (!needs_approval.is_empty()).then(|| python_literal(&json!(needs_approval))),
        "files": has_files.then(|| files_of(&workspace)),
        "is_live": !setup.live_tools.is_empty(),
        "built_in_tools": sources.built_in,
        "functions": sources.functions,
        "borrowed": sources.borrowed,
        "takes_records": sources.takes_records,
    });
    let mut jinja = minijinja::Environment::new();
    jinja.set_trim_blocks(true);
    jinja.set_lstrip_blocks(true);
    jinja.set_keep_trailing_newline(true);
    let script = jinja.render_str(&clear_of(&own_tools), values);
    script.or_problem("The script cannot be written", "Please report this.")
}

impl Sources<'_> {
    fn of(toolbox: &Toolbox) -> Self {
        let mut sources = Self::default();
        for name in toolbox.names() {
            match (toolbox.work(&name), in_python(&name)) {
                (Some(Work::Python(function)), _) => {
                    sources.has_own = true;
                    sources.takes_records |= function.takes_records();
                }
                (Some(Work::Rust(_)), Some(code)) => {
                    let names = pattern!(r"\b_[a-z]\w*").find_iter(code);
                    sources.built_in.extend(names.filter_map(|name| in_python(name.as_str())));
                    sources.built_in.push(code);
                }
                _ => {
                    sources.borrowed.push(name);
                    continue;
                }
            }
            sources.functions.push(name);
        }
        Self { built_in: sources.built_in.into_iter().unique().collect(), ..sources }
    }

    fn imports(&self) -> Vec<String> {
        let uses = |word| self.built_in.iter().any(|code| code.contains(word));
        let mut modules = BTreeSet::from(["json", "os", "sys", "urllib.error", "urllib.request"]);
        modules.extend(uses("posixpath").then_some("posixpath"));
        modules.extend((!self.borrowed.is_empty()).then_some("subprocess"));
        modules.extend(["dataclasses", "typing"].into_iter().filter(|_| self.takes_records));
        let mut lines: Vec<_> = modules.iter().map(|module| format!("import {module}")).collect();
        lines.extend(uses("Decimal").then(|| "from decimal import ROUND_HALF_UP, Decimal".into()));
        lines.push("from typing import Any".into());
        lines
    }
}

fn in_python(name: &str) -> Option<&'static str> {
    let start = format!("def {name}(");
    BUILT_IN_TOOLS.split("\n\n\n").find(|code| code.starts_with(&start)).map(str::trim_end)
}

/// The template, with an underscore after each of its names that the user's code has too.
fn clear_of(own_tools: &str) -> String {
    const OURS: &str = "BASE_URL MODEL MAX_PASSES SYSTEM_PROMPT PROMPT TOOLS NEEDS_APPROVAL FUNCTIONS \
        ask_passlight as_type call_with call_model run_tool run_agent";
    let words = OURS.split_whitespace().filter_map(|name| Regex::new(&format!(r"\b{name}\b")).ok());
    let clashes = words.filter(|word| word.is_match(own_tools));
    clashes.fold(TEMPLATE.into(), |template, word| word.replace_all(&template, "${0}_").into())
}

/// The script's own URL, the one that it proposes, and the model's name. A run may be a stranger's,
/// so it cannot choose a host for the script to send a key to.
fn server_of(setup: &Setup) -> (&str, &str, &str) {
    let Some(model) = setup.model.as_deref().and_then(|spec| spec.strip_prefix("openai:")) else {
        return (LOCAL_URL, LOCAL_URL, "default");
    };
    let url = setup.base_url.as_deref().unwrap_or(OPENAI_URL);
    let is_own = setup.was_made_here() && url.parse().is_ok_and(|url| is_this_machine(&url));
    let is_safe = is_own || url == OPENAI_URL;
    (if is_safe { url } else { LOCAL_URL }, url, model)
}

fn files_of(workspace: &Workspace) -> String {
    let entry = |(path, file): (&String, &crate::File)| {
        (path.clone(), file.text().map_or(json!({"bytes": file.bytes()}), Value::from))
    };
    laid_out(&workspace.files.iter().map(entry).collect(), 0)
}

fn literal(text: &str) -> String {
    python_literal(&text.into())
}

fn in_a_comment(text: &str) -> String {
    text.replace(|c| !is_printable(c), " ")
}

/// On one line if it fits, or else with a line for each item.
fn laid_out(value: &Value, depth: usize) -> String {
    let (one_line, indent) = (python_literal(value), "    ".repeat(depth));
    let line = |key: String, item| format!("{indent}    {key}{},\n", laid_out(item, depth + 1));
    match value {
        // A key may stand before it.
        _ if indent.len() + one_line.len() + 15 <= LINE_WIDTH => one_line,
        Value::Array(items) => {
            let lines = items.iter().map(|item| line(String::new(), item)).join("");
            format!("[\n{lines}{indent}]")
        }
        Value::Object(fields) => {
            let mut lines = fields.iter().map(|(key, item)| line(literal(key) + ": ", item));
            format!("{{\n{}{indent}}}", lines.join(""))
        }
        _ => one_line,
    }
}

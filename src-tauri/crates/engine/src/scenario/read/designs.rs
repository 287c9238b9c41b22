//! Reads what each bot is given: `[plain]`, `[agent]` and so on.

use passlight_worker::Unfinished;
use serde_json::{Map, Value};

use super::table::Table;
use super::{Known, fields, no_such_workspace, stages};
use crate::bots::Bot;
use crate::bots::designs::jinja::{Jinja, names_in};
use crate::bots::designs::{Designs, Program, Structured};
use crate::demos::catalogue;
use crate::gate::Briefing;
use crate::gate::example::{Cell, Example, Move};
use crate::text::form::Form;
use crate::text::suggestions::did_you_mean;
use crate::tools::{Toolbox, Work};

pub(super) fn read(root: &Table, known: &Known) -> Designs {
    let id_of = |bot: Bot| format!("{}/{}", known.id, bot.id());
    let of_bot = |bot: Bot| root.table(bot.id()).map(|table| briefing(&table, id_of(bot), known));
    root.needs("plain", "[plain], and below it system = \"…\"".into());
    Designs {
        program: root.table("program").map(|table| program(&table, known)),
        plain: of_bot(Bot::Plain).unwrap_or_default(),
        structured: root
            .table("structured")
            .and_then(|table| structured(&table, id_of(Bot::Structured), known)),
        workflow: stages::workflow(root, id_of(Bot::Workflow), known),
        agent: of_bot(Bot::Agent),
        code: of_bot(Bot::Code),
        planner: of_bot(Bot::Planner),
    }
}

pub(super) fn briefing(table: &Table, id: String, known: &Known) -> Briefing {
    Briefing {
        id,
        system: table.required("system"),
        appendix: String::new(),
        show_files: table.optional("show_files").unwrap_or_default(),
        examples: table.tables("examples").iter().map(|each| example(each, known)).collect(),
    }
}

pub(super) fn briefing_with_form(
    table: &Table,
    id: String,
    known: &Known,
) -> Option<(Briefing, Form)> {
    let briefing = briefing(table, id, known);
    fields::form(table).map(|form| (briefing.followed_by(format!(" {}", form.describe())), form))
}

/// Reports Jinja that does not compile, or that reads a value which is not among `names`.
pub(super) fn check_jinja(table: &Table, below: &[&str], jinja: Jinja, names: Option<&[String]>) {
    let used = names_in(jinja).unwrap_or_else(|reason| {
        let suggestion = match jinja {
            Jinja::Template(_) => "A value is written {{ name }}, and {% if %} needs its {% endif %}.",
            Jinja::Expression(_) => "This is an expression, without braces. Fixed text needs quotes of its own: \"'text'\".",
        };
        if let Unfinished::PastALimit(_) = reason {
            table.fault(below, format!("This Jinja cannot be used: {reason}."), "Make it do less.");
        } else {
            table.fault(below, format!("This is not valid Jinja: {reason}."), suggestion);
        }
        Vec::new()
    });
    let Some(names) = names else { return };
    for name in used.iter().filter(|name| !names.contains(name)) {
        let mut suggestion = did_you_mean(name, names);
        if matches!(jinja, Jinja::Expression(whole) if whole == name) {
            suggestion += &format!(" For fixed text, write \"'{name}'\".");
        }
        table.fault(below, format!("Nothing gives a value called \"{name}\"."), suggestion);
    }
}

fn structured(table: &Table, id: String, known: &Known) -> Option<Structured> {
    let claim: Option<String> = table.optional("claim");
    let (briefing, form) = briefing_with_form(table, id, known)?;
    if let Some(claim) = &claim {
        check_jinja(table, &["claim"], Jinja::Template(claim), Some(&form.names()));
    }
    Some(Structured { briefing, form, claim })
}

fn program(table: &Table, known: &Known) -> Program {
    let (function, mut toolbox): (String, _) = (table.required("function"), Toolbox::default());
    match (known.module.function(&function), known.module.fault_of(&function)) {
        (Some(python), _) => _ = toolbox.add(python.spec.clone(), Work::Python(python.clone())),
        (None, Some(fault)) => table.document.add(fault.clone()),
        _ if function.is_empty() => {}
        _ if let Some(tool) = catalogue::find(&function) => _ = toolbox.add_rust(tool),
        _ => {
            let cause = format!("There is no function called \"{function}\".");
            table.fault(&["function"], cause, known.module.suggestion_for(&function));
        }
    }
    let template = |key| {
        let text: Option<String> = table.optional(key);
        text.inspect(|text| check_jinja(table, &[key], Jinja::Template(text), None))
    };
    let answer = template("answer").unwrap_or("{{ result }}".into());
    Program { toolbox, function, answer, on_error: template("on_error") }
}

fn example(table: &Table, known: &Known) -> Example {
    let workspace: Option<String> = table.optional("workspace");
    if let Some(name) = workspace.as_ref().filter(|name| !known.workspaces.contains(&name.as_str()))
    {
        no_such_workspace(table, &["workspace"], name, &known.workspaces);
    }
    let cell =
        |table: &Table| Cell { code: table.required("code"), prints: table.required("prints") };
    Example {
        line: table.line(),
        prompt: table.required("prompt"),
        workspace,
        calls: table.tables("calls").iter().map(|each| example_move(each, known)).collect(),
        cells: table.tables("cells").iter().map(cell).collect(),
        plans: table.optional("plans").unwrap_or_default(),
        thought: table.optional("thought").unwrap_or_default(),
        reply: table.required("reply"),
    }
}

fn example_move(table: &Table, known: &Known) -> Move {
    let thought = table.optional("thought").unwrap_or_default();
    if let Some(question) = table.optional("question") {
        return Move::Ask { thought, question, answer: table.required("answer") };
    }
    let tool: String = table.required("tool");
    known.tools.find(&tool, known.module, table, &["tool"]);
    if known.tools.offline.mcp_source(&tool).is_some() {
        let cause = "A worked example's tools really run, and nobody is asked, so it cannot use an MCP server.";
        table.fault(&["tool"], cause, "Take this example out.");
    }
    let arguments: Map<String, Value> = table.optional("arguments").unwrap_or_default();
    Move::Call { thought, tool, arguments: arguments.into() }
}

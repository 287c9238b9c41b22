//! Reads what a bot or a stage tells the model: its system prompt, worked examples and templates.

use passlight_worker::Unfinished;
use serde_json::{Map, Value};

use super::table::Table;
use super::{Known, fields, no_such_workspace};
use crate::bots::designs::jinja::{Jinja, names_in};
use crate::gate::Briefing;
use crate::gate::example::{Cell, Example, Move};
use crate::text::form::Form;
use crate::text::suggestions::did_you_mean;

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
    fields::form(table, known)
        .map(|form| (briefing.followed_by(format!(" {}", form.describe())), form))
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
        follows: table.optional("follows").unwrap_or_default(),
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
    Move::Call {
        thought,
        tool,
        arguments: arguments.into(),
        fails: table.optional("fails").unwrap_or_default(),
    }
}

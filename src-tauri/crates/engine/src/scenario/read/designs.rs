//! Reads what each bot is given: `[plain]`, `[agent]` and so on.

use super::briefings::{briefing, briefing_with_form, check_jinja};
use super::table::Table;
use super::{Known, stages};
use crate::bots::Bot;
use crate::bots::designs::jinja::Jinja;
use crate::bots::designs::{Designs, Program, Structured};
use crate::demos::catalogue;
use crate::tools::{Toolbox, Work};

pub(super) fn read(root: &Table, known: &Known, has_state: bool) -> Designs {
    let id_of = |bot: Bot| format!("{}/{}", known.id, bot.id());
    let of_bot = |bot: Bot| root.table(bot.id()).map(|table| briefing(&table, id_of(bot), known));
    root.needs("plain", "[plain], and below it system = \"…\"".into());
    Designs {
        program: root.table("program").map(|table| program(&table, known)),
        plain: of_bot(Bot::Plain).unwrap_or_default(),
        structured: root
            .table("structured")
            .and_then(|table| structured(&table, id_of(Bot::Structured), known)),
        workflow: stages::workflow(root, id_of(Bot::Workflow), known, has_state),
        agent: of_bot(Bot::Agent),
        code: of_bot(Bot::Code),
        planner: of_bot(Bot::Planner),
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

/// The name under `function`, and a toolbox that holds it alone.
pub(super) fn function(table: &Table, known: &Known) -> (String, Toolbox) {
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
    (function, toolbox)
}

fn program(table: &Table, known: &Known) -> Program {
    let (function, toolbox) = function(table, known);
    let template = |key| {
        let text: Option<String> = table.optional(key);
        text.inspect(|text| check_jinja(table, &[key], Jinja::Template(text), None))
    };
    let answer = template("answer").unwrap_or("{{ result }}".into());
    Program { toolbox, function, answer, on_error: template("on_error") }
}

//! The templates and expressions of a scenario.

use std::cell::Cell;
use std::sync::LazyLock;

use minijinja::value::ViaDeserialize;
use minijinja::{Environment, Value as JinjaValue};
use passlight_worker::{Bounded, Unfinished};
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::python::cells;
use crate::text::deep_stack::with_deep_stack;
use crate::text::money::Amount;

const LONGEST: usize = 20_000;
/// No model reads more, and all of it would go into the log.
const LONGEST_RESULT: usize = 8 << 20;

/// Even compiling a template works out its constants, so that too is done under the limit.
pub static TEMPLATES: Bounded<Job, Value> = Bounded::new("jinja", carry_out);

thread_local! {
    static IS_TRUSTING: Cell<bool> = const { Cell::new(false) };
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    text: String,
    is_expression: bool,
    /// Without any, the job is to name those that it reads.
    values: Option<Map<String, Value>>,
}

static JINJA: LazyLock<Environment> = LazyLock::new(|| {
    let mut jinja = Environment::new();
    jinja.set_trim_blocks(true);
    // A template may be a stranger's, and must come to an end.
    jinja.set_fuel(Some(1_000_000));
    jinja.add_filter("dollars", |ViaDeserialize(amount): ViaDeserialize<Amount>| {
        amount.in_dollars()
    });
    jinja.add_filter("code", cells::code_or_all_of);
    // Jinja's own division is binary floating point.
    jinja.add_filter("percent_to_rate", |percent: JinjaValue| {
        let exact = <Amount as serde::Deserialize>::deserialize(&percent);
        // What is no usable number stays as it is, for the tool to refuse.
        exact.map_or(percent, |Amount(exact)| {
            JinjaValue::from_serialize(Amount(exact / Decimal::ONE_HUNDRED))
        })
    });
    jinja
});

#[derive(Clone, Copy)]
pub enum Jinja<'a> {
    Template(&'a str),
    Expression(&'a str),
}

pub fn render(template: &str, values: &Map<String, Value>) -> Result<String, String> {
    let text = run(Jinja::Template(template), Some(values))?;
    Ok(text.as_str().unwrap_or_default().into())
}

pub fn evaluate(expression: &str, values: &Map<String, Value>) -> Result<Value, String> {
    Ok(run(Jinja::Expression(expression), Some(values))?)
}

pub fn is_true(value: &Value) -> bool {
    JinjaValue::from_serialize(value).is_true()
}

/// The values that it reads, or why it does not compile.
pub fn names_in(jinja: Jinja) -> Result<Vec<String>, Unfinished> {
    serde_json::from_value(run(jinja, None)?).map_err(|error| Unfinished::Failed(error.to_string()))
}

/// For loading the bundled scenarios, so that starting the app starts no worker.
pub fn trusting<T>(work: impl FnOnce() -> T) -> T {
    IS_TRUSTING.set(true);
    let done = work();
    IS_TRUSTING.set(false);
    done
}

fn run(jinja: Jinja, values: Option<&Map<String, Value>>) -> Result<Value, Unfinished> {
    let (Jinja::Template(text) | Jinja::Expression(text)) = jinja;
    if text.len() > LONGEST {
        return Err(Unfinished::PastALimit(format!("it is longer than {} KB", LONGEST / 1000)));
    }
    let is_expression = matches!(jinja, Jinja::Expression(_));
    let job = Job { text: text.into(), is_expression, values: values.cloned() };
    if IS_TRUSTING.get() { carry_out(job).map_err(Unfinished::Failed) } else { TEMPLATES.call(job) }
}

fn carry_out(Job { text, is_expression, values }: Job) -> Result<Value, String> {
    let work = || {
        let mut names = Vec::from_iter(match (values, is_expression) {
            (Some(values), false) => return JINJA.render_str(&text, values).map(Value::from),
            (Some(values), true) => {
                let value = JINJA.compile_expression_owned(text)?.eval(values)?;
                return Ok(serde_json::to_value(value).unwrap_or_default());
            }
            (None, false) => JINJA.template_from_str(&text)?.undeclared_variables(false),
            (None, true) => JINJA.compile_expression_owned(text)?.undeclared_variables(false),
        });
        names.retain(|name| JINJA.globals().all(|(global, _)| global != name));
        names.sort();
        Ok(json!(names))
    };
    match with_deep_stack(work).ok_or("it cannot be compiled")? {
        Ok(value) if value.to_string().len() > LONGEST_RESULT => {
            Err(format!("it comes to more than {} MB", LONGEST_RESULT >> 20))
        }
        done => done.map_err(|error: minijinja::Error| {
            error.detail().map_or(error.kind().to_string(), Into::into)
        }),
    }
}

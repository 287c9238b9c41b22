//! The templates and expressions of a scenario.

use std::sync::LazyLock;

use minijinja::value::ViaDeserialize;
use minijinja::{Environment, Value as JinjaValue};
use rust_decimal::Decimal;
use serde_json::{Map, Value};

use crate::deep_stack::with_deep_stack;
use crate::money::Amount;
use crate::python;

const LONGEST: usize = 20_000;

static JINJA: LazyLock<Environment> = LazyLock::new(|| {
    let mut jinja = Environment::new();
    jinja.set_trim_blocks(true);
    // A template may be a stranger's, and must come to an end.
    jinja.set_fuel(Some(1_000_000));
    jinja.add_filter("dollars", |ViaDeserialize(amount): ViaDeserialize<Amount>| {
        amount.in_dollars()
    });
    jinja.add_filter("code", python::code_or_all_of);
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
    guarded(template, || JINJA.render_str(template, values))
}

pub fn evaluate(expression: &str, values: &Map<String, Value>) -> Result<JinjaValue, String> {
    guarded(expression, || JINJA.compile_expression_owned(expression.to_owned())?.eval(values))
}

/// The values that it reads, or why it does not compile.
pub fn names_in(jinja: Jinja) -> Result<Vec<String>, String> {
    let mut names = Vec::from_iter(match jinja {
        Jinja::Template(text) => {
            guarded(text, || Ok(JINJA.template_from_str(text)?.undeclared_variables(false)))?
        }
        Jinja::Expression(text) => guarded(text, || {
            Ok(JINJA.compile_expression_owned(text.to_owned())?.undeclared_variables(false))
        })?,
    });
    names.retain(|name| JINJA.globals().all(|(global, _)| global != name));
    names.sort();
    Ok(names)
}

fn guarded<T: Send>(
    text: &str,
    work: impl FnOnce() -> Result<T, minijinja::Error> + Send,
) -> Result<T, String> {
    if text.len() > LONGEST {
        return Err(format!("it is longer than {} KB", LONGEST / 1000));
    }
    let done = with_deep_stack(work).ok_or("it cannot be compiled")?;
    done.map_err(|error| error.detail().map_or(error.kind().to_string(), Into::into))
}

//! Chat templates are written for Python's Jinja, with the additions of the `transformers` library.

use minijinja::value::Kwargs;
use minijinja::{Environment, Error, ErrorKind};
use passlight_worker::Bounded;
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{PrettyFormatter, Serializer};

/// A template comes from a stranger's file, so it may not run for ever.
const MOST_INSTRUCTIONS: u64 = 5_000_000;

/// A template may ask for any amount of memory too.
pub static CHAT_TEMPLATES: Bounded<(String, Value), String> = Bounded::new("chat", render_here);

pub fn render(source: &str, variables: Value) -> Result<String, String> {
    Ok(CHAT_TEMPLATES.call((source.into(), variables))?)
}

fn render_here((source, variables): (String, Value)) -> Result<String, String> {
    environment()
        .render_str(&without_training_marks(&source), variables)
        .map_err(|it| it.to_string())
}

fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.set_fuel(Some(MOST_INSTRUCTIONS));
    environment.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
    environment.add_filter("tojson", to_json);
    // In Python's Jinja, none cannot be looped over. Templates test for tools this way.
    environment.add_test("iterable", |value: minijinja::Value| {
        !value.is_none() && !value.is_undefined() && value.try_iter().is_ok()
    });
    // There, too, what is undefined has a length.
    environment.add_filter("length", |value: minijinja::Value| value.len().unwrap_or(0));
    environment.add_function("raise_exception", |words: String| Err::<(), _>(refusal(words)));
    environment.add_function("strftime_now", |format: String| {
        jiff::fmt::strtime::format(format, &jiff::ZonedDateTime::now()).map_err(refusal)
    });
    environment
}

/// Takes out the tags that only mark the model's own words for training.
fn without_training_marks(source: &str) -> String {
    let marks = [" generation %}", " generation -%}", " endgeneration %}", " endgeneration -%}"];
    marks.iter().fold(source.into(), |source, mark| {
        source.replace(mark, &mark.replace(" generation", " if true").replace("generation", "if"))
    })
}

/// JSON as Python writes it, which is how the model saw it in training.
fn to_json(value: minijinja::Value, options: Kwargs) -> Result<String, Error> {
    let indent: Option<usize> = options.get("indent")?;
    let pretty = PrettyFormatter::with_indent(&[b' '; 8][..indent.unwrap_or(0).min(8)]);
    let value: Value = serde_json::to_value(value).map_err(refusal)?;
    let mut bytes = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut bytes, pretty)).map_err(refusal)?;
    let json = String::from_utf8_lossy(&bytes);
    // A line break inside a string is escaped, so these are all the formatter's.
    Ok(if indent.is_some() { json.into() } else { json.replace(",\n", ", ").replace('\n', "") })
}

fn refusal(words: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidOperation, words.to_string())
}

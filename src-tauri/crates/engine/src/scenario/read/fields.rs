//! Reads the `fields` of a form, each a JSON Schema.

use serde_json::{Map, Value, json};

use super::Known;
use super::table::Table;
use crate::text::form::Form;
use crate::text::suggestions::{did_you_mean, nearest};
use crate::tools::protocol::parameters_in_words;

const OF_A_TOOL: &str = "arguments_of";
const TYPES: [&str; 7] = ["string", "number", "integer", "boolean", "array", "object", "null"];
const PYTHON_TYPES: [&str; 6] = ["str", "float", "int", "bool", "list", "dict"];
/// JSON Schema passes over a word that it does not know, so a misspelt one would go unnoticed.
const KEYWORDS: [&str; 26] = [
    "type",
    "description",
    "enum",
    "items",
    "properties",
    "required",
    "additionalProperties",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "pattern",
    "format",
    "minItems",
    "maxItems",
    "uniqueItems",
    "const",
    "default",
    "title",
    "examples",
    "anyOf",
    "oneOf",
    "allOf",
];

pub fn form(owner: &Table, known: &Known) -> Option<Form> {
    const EXAMPLE: &str = "fields.name = { type = \"string\", description = \"…\" }";
    owner.needs("fields", EXAMPLE.into());
    let mut fields: Map<String, Value> = owner.optional("fields")?;
    if fields.is_empty() {
        owner.fault(&["fields"], "The form has no field.", format!("Add {EXAMPLE}."));
    }
    let faults_before = owner.document.faults.borrow().len();
    for (name, schema) in &mut fields {
        match schema[OF_A_TOOL].as_str() {
            Some(tool) => *schema = arguments_of(tool, owner, name, known),
            None => check(owner, &["fields", name], schema),
        }
    }
    let is_explained = owner.document.faults.borrow().len() > faults_before;
    let form = Form::new(fields);
    if let Some(reason) = form.as_ref().err().filter(|_| !is_explained) {
        let cause = format!("These fields are no valid JSON Schema: {reason}.");
        owner.fault(&["fields"], cause, format!("Write each like {EXAMPLE}."));
    }
    form.ok()
}

/// So a form cannot drift from the tool that it is filled in for.
fn arguments_of(tool: &str, owner: &Table, field: &str, known: &Known) -> Value {
    let path = ["fields", field, OF_A_TOOL];
    let Some(spec) = known.tools.find(tool, known.module, owner, &path) else { return json!({}) };
    let mut schema = spec.parameters.clone();
    schema["description"] = format!("an object of ({})", parameters_in_words(&spec)).into();
    schema
}

fn check(owner: &Table, path: &[&str], schema: &Value) {
    let Some(keywords) = schema.as_object() else {
        let suggestion = "Write it like { type = \"string\", description = \"…\" }.";
        return owner.fault(path, "A field must be a table.", suggestion);
    };
    for (keyword, value) in keywords {
        let path = [path, &[keyword]].concat();
        match (keyword.as_str(), value) {
            ("type", Value::String(name)) if !TYPES.contains(&name.as_str()) => {
                let meant = PYTHON_TYPES.iter().position(|python| python == name);
                let suggestion = did_you_mean(meant.map_or(name, |place| TYPES[place]), &TYPES);
                owner.fault(&path, format!("A field cannot have the type \"{name}\"."), suggestion);
            }
            ("items", inner) => check(owner, &path, inner),
            ("properties", Value::Object(inner)) => {
                inner.iter().for_each(|(name, schema)| {
                    check(owner, &[&path[..], &[name]].concat(), schema)
                });
            }
            (keyword, _) if !KEYWORDS.contains(&keyword) => {
                let usual = &KEYWORDS[..4];
                let known = if nearest(keyword, &KEYWORDS).is_some() { &KEYWORDS } else { usual };
                let cause = format!("There is no key called \"{keyword}\" here.");
                owner.fault(&path, cause, did_you_mean(keyword, known));
            }
            _ => {}
        }
    }
}

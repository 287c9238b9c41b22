//! A user who gives their name sits at the table once, under that name.

use itertools::Itertools;
use serde_json::Value;

use crate::demos::receipt::form::{Receipt, counted, is_the_user};
use crate::demos::receipt::note::own_name;
use crate::keeper::Doubt;

pub fn in_place_of_me(arguments: &Value, earlier: Option<&Receipt>, said: &str) -> Vec<Doubt> {
    let is_on_the_table_as_me = earlier.is_some_and(|it| it.names().any(is_the_user));
    let Some(name) = own_name(said).filter(|_| !is_on_the_table_as_me) else { return Vec::new() };
    let correction = |argument: &'static str| {
        let copied = arguments.get(argument)?;
        let value = match renamed(copied, name) {
            Value::Array(all) if argument == "people" => all.into_iter().unique().collect(),
            value => value,
        };
        let why = format!("The user is {name}.");
        (value != *copied).then_some(Doubt::Correct { argument, value, why })
    };
    let with_names = ["people", "items", "who_had", "new_dishes", "paid", "treated"];
    with_names.into_iter().filter_map(correction).collect()
}

fn renamed(value: &Value, name: &str) -> Value {
    match value {
        Value::String(text) if is_the_user(counted(text).0) => {
            text.replacen(counted(text).0, name, 1).into()
        }
        Value::Array(all) => all.iter().map(|it| renamed(it, name)).collect(),
        Value::Object(all) => {
            all.iter().map(|(key, it)| (key.clone(), renamed(it, name))).collect()
        }
        _ => value.clone(),
    }
}

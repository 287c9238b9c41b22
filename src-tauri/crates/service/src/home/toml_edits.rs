//! Applies a form's changes to `scenario.toml`, and leaves the rest of its text as the user wrote it.

use passlight_trace::{Problem, Result};
use serde::Deserialize;
use serde_json::Value;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table};
use ts_rs::TS;

/// A change to `scenario.toml` that leaves its comments and its layout alone.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "edit", rename_all = "kebab-case")]
pub enum TomlEdit {
    /// Makes the tables on the way. A null takes the key or the item away.
    Set { path: Vec<TomlStep>, value: Value },
    /// Adds to a list, and makes it if it is missing.
    Append { path: Vec<TomlStep>, value: Value },
    /// Swaps two items of a list.
    Swap { path: Vec<TomlStep>, first: usize, second: usize },
    /// Gives a key another name, in the same place.
    Rename { path: Vec<TomlStep>, to: String },
}

/// A key of a table, or a place in a list.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(untagged)]
pub enum TomlStep {
    Place(usize),
    Key(String),
}

/// These lists are written as `[[name]]`, and all others on one line.
const LISTS_OF_TABLES: [&str; 5] = ["cases", "workflow", "stages", "routes", "examples"];

pub fn edit_toml(text: &str, edits: Vec<TomlEdit>) -> Result<String> {
    let mut document: DocumentMut = text.parse().map_err(|_| {
        Problem::new(
            "scenario.toml has a syntax error, so it cannot be changed from here.",
            "Correct its text first.",
        )
    })?;
    for edit in edits {
        apply(document.as_item_mut(), edit).ok_or_else(|| {
            Problem::new(
                "scenario.toml has something else in the place that was to be changed.",
                "Change its text instead.",
            )
        })?;
    }
    let edited = document.to_string();
    Ok(if text.contains("\r\n") {
        edited.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        edited
    })
}

fn apply(root: &mut Item, edit: TomlEdit) -> Option<()> {
    match edit {
        TomlEdit::Set { path, value: Value::Null } => remove(root, &path),
        TomlEdit::Set { path, value } => set(root, &path, &value),
        TomlEdit::Append { path, value } => append(root, &path, value),
        TomlEdit::Swap { path, first, second } => swap(find(root, &path)?, first, second),
        TomlEdit::Rename { path, to } => rename(root, &path, &to),
    }
}

/// `Item::get_mut` would add a key that is missing.
fn find<'a>(root: &'a mut Item, path: &[TomlStep]) -> Option<&'a mut Item> {
    path.iter().try_fold(root, |item, step| match step {
        TomlStep::Key(key) => item.as_table_like_mut()?.get_mut(key),
        TomlStep::Place(place) => item.get_mut(place),
    })
}

fn set(root: &mut Item, path: &[TomlStep], value: &Value) -> Option<()> {
    let (last, above) = path.split_last()?;
    if find(root, above).is_none() {
        set(root, above, &Value::Object(Default::default()))?;
    }
    let parent = find(root, above)?;
    let mut new = match (last, &*parent) {
        (TomlStep::Key(_), Item::Table(_)) if above.is_empty() && value.is_object() => {
            table_of(value)?.into()
        }
        (TomlStep::Key(key), Item::Table(table)) if !table.is_dotted() => item_of(key, value)?,
        (TomlStep::Place(_), Item::ArrayOfTables(_)) => table_of(value)?.into(),
        _ => inline(value)?.into(),
    };
    match (find(parent, std::slice::from_ref(last)), last) {
        (Some(old), _) => {
            // Its comments and its place in the file stay.
            match (&*old, &mut new) {
                (Item::Value(old), Item::Value(new)) => *new.decor_mut() = old.decor().clone(),
                (Item::Table(old), Item::Table(new)) => {
                    *new.decor_mut() = old.decor().clone();
                    new.set_position(old.position());
                }
                _ => {}
            }
            *old = new;
        }
        (None, TomlStep::Key(key)) => {
            parent.as_table_like_mut()?.insert(key, new);
            parent.as_inline_table_mut().map(InlineTable::fmt);
        }
        (None, TomlStep::Place(_)) => return None,
    }
    Some(())
}

fn append(root: &mut Item, path: &[TomlStep], value: Value) -> Option<()> {
    match find(root, path) {
        Some(Item::ArrayOfTables(tables)) => tables.push(table_of(&value)?),
        Some(Item::Value(toml_edit::Value::Array(items))) if !items.is_empty() => {
            items.push(inline(&value)?)
        }
        Some(other) if !other.is_array() => return None,
        _ => set(root, path, &Value::Array(vec![value]))?,
    }
    Some(())
}

fn remove(root: &mut Item, path: &[TomlStep]) -> Option<()> {
    let (last, above) = path.split_last()?;
    if find(root, path).is_some() {
        match (find(root, above)?, last) {
            (Item::ArrayOfTables(tables), TomlStep::Place(place)) => _ = tables.remove(*place),
            (list, TomlStep::Place(place)) => _ = list.as_array_mut()?.remove(*place),
            (table, TomlStep::Key(key)) => _ = table.as_table_like_mut()?.remove(key),
        }
    }
    Some(())
}

fn swap(list: &mut Item, first: usize, second: usize) -> Option<()> {
    (list[first], list[second]) = (list.get(second)?.clone(), list.get(first)?.clone());
    // Tables are written in the order of their old positions. Equal ones keep the list's order.
    if let Some(tables) = list.as_array_of_tables_mut() {
        let position = tables.iter().filter_map(Table::position).min();
        tables.iter_mut().for_each(|table| move_to(table, position));
    }
    Some(())
}

fn move_to(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => move_to(inner, position),
            Item::ArrayOfTables(inner) => {
                inner.iter_mut().for_each(|inner| move_to(inner, position))
            }
            _ => {}
        }
    }
}

fn rename(root: &mut Item, path: &[TomlStep], to: &str) -> Option<()> {
    let (TomlStep::Key(from), above) = path.split_last()? else { return None };
    let table = find(root, above)?
        .as_table_like_mut()
        .filter(|table| from == to || !table.contains_key(to))?;
    let keys: Vec<Key> = table.iter().filter_map(|(key, _)| table.key(key).cloned()).collect();
    // All are put in again, since their order is the order in which a model fills in a form.
    for key in keys {
        let item = table.remove(&key)?;
        let key =
            if key == *from { Key::new(to).with_leaf_decor(key.leaf_decor().clone()) } else { key };
        table.entry_format(&key).or_insert(item);
    }
    Some(())
}

fn item_of(key: &str, value: &Value) -> Option<Item> {
    Some(match value {
        Value::Array(items) if LISTS_OF_TABLES.contains(&key) && !items.is_empty() => {
            items.iter().map(table_of).collect::<Option<ArrayOfTables>>()?.into()
        }
        Value::Object(_) if key == "fields" => {
            let mut fields = inline(value)?.as_inline_table()?.clone().into_table();
            fields.set_dotted(true);
            fields.into()
        }
        _ => inline(value)?.into(),
    })
}

fn table_of(value: &Value) -> Option<Table> {
    let fields = value.as_object()?.iter();
    Some(fields.filter_map(|(key, value)| Some((key, item_of(key, value)?))).collect())
}

/// TOML has no null.
fn inline(value: &Value) -> Option<toml_edit::Value> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => {
            number.as_i64().map(Into::into).or(number.as_f64().map(Into::into))?
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().filter_map(inline).collect(),
        Value::Object(fields) => {
            fields.iter().filter_map(|(key, value)| Some((key, inline(value)?))).collect()
        }
    })
}

//! The price table: the bundled rows, under those in the user's `prices.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use passlight_models::Choice;
use passlight_net::{Address, Api};
use passlight_trace::{Price, Problem, Result};
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::Models;
use crate::home::toml_edits::{TomlEdit, TomlStep, edit_toml};
use crate::home::user_file;

const BUNDLED: &str = include_str!("../../../../../assets/prices.toml");
const ANY_MODEL: &str = "*";

/// By the server's host, then by the model's name.
type Table = BTreeMap<String, BTreeMap<String, Price>>;

#[derive(Default)]
pub struct Prices {
    bundled: Table,
    edited: Table,
}

#[derive(Debug, Serialize, TS)]
pub struct PriceRow {
    /// A host, such as `api.openai.com` or `localhost:11434`.
    pub server: String,
    /// A name, or `*` for every model of the server.
    pub model: String,
    pub price: Price,
    /// Whether it is the user's own. Removing it uncovers any bundled row.
    pub edited: bool,
}

impl Prices {
    pub(crate) fn of(&self, model: &Choice) -> Option<Price> {
        match model {
            Choice::Local(_) | Choice::You => Some(Price::FREE),
            Choice::Remote { name, address } => self.find(&address.host(), name).cloned(),
        }
    }

    /// A price holds for one server, since the same name elsewhere may cost anything.
    /// A name is never matched by its beginning: `gpt-4o-mini` is not `gpt-4o`.
    fn find(&self, server: &str, model: &str) -> Option<&Price> {
        let names = [model, without_date(model), ANY_MODEL];
        [&self.edited, &self.bundled].into_iter().find_map(|table| {
            let models = table.get(server)?;
            names.iter().find_map(|&name| models.get(name))
        })
    }

    pub fn rows(&self) -> Vec<PriceRow> {
        let mut rows = BTreeMap::new();
        for (table, edited) in [(&self.bundled, false), (&self.edited, true)] {
            for (server, models) in table {
                for (model, price) in models {
                    let (place, price) = ((server, model), price.clone());
                    let (server, model) = (server.clone(), model.clone());
                    rows.insert(place, PriceRow { server, model, price, edited });
                }
            }
        }
        rows.into_values().collect()
    }
}

impl Models {
    pub fn prices(&self) -> Result<Prices> {
        let bundled =
            parse(BUNDLED).map_err(|reason| Problem::new(reason, "Restore assets/prices.toml."))?;
        Ok(Prices { bundled, edited: user_file::read(&self.prices_file(), parse)? })
    }

    /// A table that cannot be read stops no run. Its costs are unknown, and the host warns of it.
    pub(crate) fn price_of(&self, model: &Choice) -> Option<Price> {
        self.prices().unwrap_or_default().of(model)
    }

    /// Sets the user's own price, dated today, or removes it.
    pub fn edit_price(&self, server: &str, model: &str, price: Option<Price>) -> Result<()> {
        let (server, model) = (host_of(server)?, model.trim());
        let has_one = self.prices()?.edited.get(&server).is_some_and(|it| it.contains_key(model));
        let row = match price {
            Some(_) if model.is_empty() => {
                return Err(Problem::new(
                    "The price is for no model.",
                    "Give its name, or * for all of the server's.",
                ));
            }
            Some(price) if !is_possible(&price) => {
                return Err(Problem::new(
                    "The price is out of range.",
                    "Give dollars for a million tokens, from 0 up.",
                ));
            }
            Some(price) => {
                let date = Some(jiff::ZonedDateTime::now().date().to_string());
                json!(Price { date, ..price })
            }
            None if has_one => Value::Null,
            None => {
                let cause = format!("You have set no price for {model} at {server}.");
                return Err(Problem::new(
                    cause,
                    "A bundled price cannot be removed, but you can set your own over it.",
                ));
            }
        };
        // The file is edited in place, so that its comments stay. It may spell the server in any way.
        let text: String =
            user_file::read(&self.prices_file(), |text| Ok::<_, String>(text.into()))?;
        let written = toml::from_str::<Table>(&text).unwrap_or_default().into_keys();
        let mut names =
            Vec::from_iter(written.filter(|name| host_of(name).is_ok_and(|it| it == server)));
        names.extend(names.is_empty().then_some(server));
        let set = |name| TomlEdit::Set {
            path: vec![TomlStep::Key(name), TomlStep::Key(model.into())],
            value: row.clone(),
        };
        user_file::write(
            &self.prices_file(),
            edit_toml(&text, names.into_iter().map(set).collect()),
        )
    }

    fn prices_file(&self) -> PathBuf {
        self.home.file("prices.toml")
    }
}

fn parse(text: &str) -> Result<Table, String> {
    let mut table = Table::new();
    for (server, models) in toml::from_str::<Table>(text).map_err(|error| error.to_string())? {
        if let Some((model, _)) = models.iter().find(|(_, price)| !is_possible(price)) {
            return Err(format!("the price of {model} is not a number from 0 up"));
        }
        table.entry(host_of(&server).unwrap_or(server)).or_default().extend(models);
    }
    Ok(table)
}

/// `server` is a provider, a host or a URL.
fn host_of(server: &str) -> Result<String> {
    let address = Address::of_provider(server.trim(), None)
        .unwrap_or_else(|| Address::typed(Api::OpenAiChat, server));
    let unknown = |_| {
        Problem::new(
            "The server is neither a provider nor an address.",
            "Write it like groq, api.groq.com or localhost:8000.",
        )
    };
    address.map(|address| address.host()).map_err(unknown)
}

fn is_possible(price: &Price) -> bool {
    [price.input, price.cached_input.unwrap_or(0.0), price.output]
        .iter()
        .all(|rate| (0.0..1e9).contains(rate))
}

/// Providers name a snapshot by adding `-20251001` or `-2024-07-18`.
pub(crate) fn without_date(model: &str) -> &str {
    let start_before = |shape: &str| {
        let (start, end) = model.split_at_checked(model.len().checked_sub(shape.len())?)?;
        (end.replace(|c: char| c.is_ascii_digit(), "0") == shape).then_some(start)
    };
    start_before("-00000000").or_else(|| start_before("-0000-00-00")).unwrap_or(model)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_price_is_for_one_server_and_one_model_or_its_snapshots() {
        let bundled =
            parse("[a]\nbig = { input = 1, output = 0 }\n[b]\nbig = { input = 2, output = 0 }")
                .unwrap();
        let prices =
            Prices { bundled, edited: parse("[b]\n'*' = { input = 3, output = 0 }").unwrap() };
        let input = |server, model| prices.find(server, model).map(|price| price.input);
        assert_eq!(
            ["big", "big-20251001", "big-2024-07-18"].map(|model| input("a", model)),
            [Some(1.0); 3]
        );
        assert_eq!(
            [input("a", "big-mini"), input("c", "big"), input("b", "big")],
            [None, None, Some(3.0)]
        );
    }

    #[test]
    fn every_bundled_price_is_dated() {
        let rows = Prices { bundled: parse(BUNDLED).unwrap(), ..Prices::default() }.rows();
        assert!(!rows.is_empty() && rows.iter().all(|row| row.price.date.is_some()));
    }
}

//! A correction to the receipt. A model that copies a whole bill again tends to spoil what was right.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::form::{Charge, Item, Payment, Receipt, Rule, Treat, is_everyone, is_same_person};
use crate::keeper::read;
use crate::text::money::Amount;
use crate::tools::{Environment, Reach, Tool, without_default};

/// Corrects the bill. Give only what changes, and the rest stays.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// dishes on the bill, each with all who had it
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub who_had: Vec<Eaters>,
    /// dishes on the bill, each with its right price or times
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub prices: Vec<Price>,
    /// lines that are not on the bill yet
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub new_dishes: Vec<Item>,
    /// dishes to take off the bill
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub remove: Vec<String>,
    #[serde(default)]
    #[schemars(with = "Vec<String>", length(min = 1, max = 50), transform = without_default)]
    people: Option<Vec<String>>,
    #[serde(default)]
    #[schemars(with = "Charge", transform = without_default)]
    discount: Option<Charge>,
    #[serde(default)]
    #[schemars(with = "Charge", transform = without_default)]
    tax: Option<Charge>,
    #[serde(default)]
    #[schemars(with = "Charge", transform = without_default)]
    tip: Option<Charge>,
    #[serde(default)]
    #[schemars(with = "Vec<Payment>", length(max = 50), transform = without_default)]
    paid: Option<Vec<Payment>>,
    #[serde(default)]
    #[schemars(with = "Vec<Treat>", length(max = 10), transform = without_default)]
    treated: Option<Vec<Treat>>,
    #[serde(default)]
    #[schemars(with = "Vec<Rule>", length(max = 2), transform = without_default)]
    rules: Option<Vec<Rule>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Eaters {
    pub dish: String,
    #[schemars(length(max = 100))]
    who: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub dish: String,
    #[serde(default)]
    #[schemars(with = "Amount", transform = without_default)]
    price: Option<Amount>,
    #[serde(default)]
    #[schemars(with = "u32", range(min = 1, max = 1000), transform = without_default)]
    times: Option<u32>,
}

impl Tool for Change {
    const NAME: &str = "change_receipt";
    const REACH: Reach = Reach::Changes;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let earlier = read::<Option<Receipt>>(&environment.state.get());
        let earlier = earlier.ok_or("There is no table yet, so the whole bill is needed.")?;
        self.applied_to(&earlier)?.run(environment).await
    }
}

impl Change {
    pub fn applied_to(&self, earlier: &Receipt) -> Result<Receipt, String> {
        let (old, mut items) = (earlier.clone(), earlier.items.clone());
        for Eaters { dish, who } in &self.who_had {
            items[earlier.line_called(dish)?].who.clone_from(who);
        }
        for Price { dish, price, times } in &self.prices {
            let item = &mut items[earlier.line_called(dish)?];
            item.price = price.unwrap_or(item.price);
            item.times = times.unwrap_or(item.times);
        }
        let removed: Vec<_> = self.remove.iter().map(|it| earlier.line_called(it)).try_collect()?;
        let kept = items.into_iter().enumerate().filter(|(line, _)| !removed.contains(line));
        let mut receipt = Receipt {
            people: self.people.clone().unwrap_or(old.people),
            items: kept.map(|(_, item)| item).collect(),
            discount: self.discount.clone().unwrap_or(old.discount),
            tax: self.tax.clone().unwrap_or(old.tax),
            tip: self.tip.clone().unwrap_or(old.tip),
            paid: self.paid.clone().unwrap_or(old.paid),
            treated: self.treated.clone().unwrap_or(old.treated),
            rules: self.rules.clone().unwrap_or(old.rules),
        };
        // Somebody who comes with a dish of their own has not shared the earlier ones.
        let is_new = |name: &str| !earlier.names().any(|it| is_same_person(it, name));
        if self
            .new_dishes
            .iter()
            .flat_map(Item::eaters)
            .any(|(name, _)| !is_everyone(name) && is_new(name))
        {
            let table = receipt.names().filter(|it| !is_new(it)).unique_by(|it| it.to_lowercase());
            let table = table.map(String::from).collect_vec();
            let shared =
                receipt.items.iter_mut().filter(|it| it.who.iter().any(|it| is_everyone(it)));
            shared.for_each(|item| item.who.clone_from(&table));
        }
        receipt.items.extend(self.new_dishes.iter().cloned());
        Ok(receipt)
    }
}

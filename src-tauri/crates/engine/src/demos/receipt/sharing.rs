//! Works out what each person owes, so that the cents add up to the total.

use std::cmp::Reverse;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::form::{Item, Receipt, Rule, Sums, Treat, in_cents, is_everyone, is_same_person};

/// Far above any restaurant's, and small enough that no product of two sums can overflow.
const LARGEST_BILL: i64 = 1_000_000_000;

pub struct Split {
    pub sums: Sums,
    pub shares: Vec<Share>,
}

#[derive(Default)]
pub struct Share {
    pub name: String,
    pub owes: Decimal,
    /// Such as `1/2 Pizza` and `treated by Ben`.
    pub reasons: Vec<String>,
}

impl Receipt {
    pub fn split(&self) -> Result<Split, String> {
        let sums = self.checked_sums()?;
        let mut split = Split { sums, shares: Vec::new() };
        for name in self.names() {
            if split.place_of(name).is_err() {
                split.shares.push(Share { name: name.trim().into(), ..Share::default() });
            }
        }
        for item in self.items.iter().filter(|item| !item.price.0.is_zero()) {
            let portions = item.eaters().flat_map(|(name, count)| std::iter::repeat_n(name, count));
            let eaters = split.places_of(portions)?;
            if eaters.is_empty() {
                return Err(format!(
                    "Nobody had the {} for {}. Who pays for it?",
                    item.dish,
                    in_cents(item.cost())
                ));
            }
            for (place, portions) in eaters.iter().copied().counts() {
                let share = &mut split.shares[place];
                share.owes += item.cost() * Decimal::from(portions) / Decimal::from(eaters.len());
                let part = if portions == eaters.len() {
                    String::new()
                } else {
                    format!("{portions}/{} of ", eaters.len())
                };
                let times =
                    if item.times > 1 { format!("{} × ", item.times) } else { String::new() };
                share.reasons.push(format!("{part}{times}{}", item.dish));
            }
        }
        split.add_charges(self.rules.contains(&Rule::TipSplitEvenly));
        // "I pay for my own" is no treat.
        let is_own = |it: &&Treat| matches!(&it.by[..], [host] if is_same_person(host, &it.who));
        let treats = self.treated.iter().filter(|it| !is_own(it)).cloned().collect_vec();
        treats.iter().try_for_each(|treat| split.treat(treat, &treats))?;
        let exact = Vec::from_iter(split.shares.iter().map(|share| share.owes));
        split
            .shares
            .iter_mut()
            .zip(to_cents(&exact, sums.total()))
            .for_each(|(share, owes)| share.owes = owes);
        Ok(split)
    }

    /// Whoever had a dish or paid is at the table, even if `people` leaves them out.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let eaters = self.items.iter().flat_map(Item::eaters).map(|(name, _)| name);
        let payers = self
            .paid
            .iter()
            .map(|payment| &payment.who)
            .chain(self.treated.iter().flat_map(|treat| &treat.by));
        self.people
            .iter()
            .map(String::as_str)
            .chain(eaters)
            .chain(payers.map(String::as_str))
            .filter(|name| !is_everyone(name) && !name.trim().is_empty())
    }

    fn checked_sums(&self) -> Result<Sums, String> {
        if let Some(item) = self.items.iter().find(|item| item.price.0.is_sign_negative()) {
            return Err(format!(
                "The price of {} is negative. It belongs under the discount.",
                item.dish
            ));
        }
        let sums = self.sums();
        match () {
            () if sums.items.is_zero() => {
                Err("The bill has no dish with a price. What did you have, and what did it cost?"
                    .into())
            }
            () if sums.items.max(sums.total()) > LARGEST_BILL.into() => {
                Err("The bill comes to more than a billion. Check its prices.".into())
            }
            () if sums.discount > sums.items => Err(format!(
                "The discount of {} is more than the dishes cost. Please check it.",
                in_cents(sums.discount)
            )),
            () => Ok(sums),
        }
    }
}

impl Split {
    pub fn place_of(&self, name: &str) -> Result<usize, String> {
        let place = self.shares.iter().position(|share| is_same_person(&share.name, name));
        place.ok_or_else(|| format!("Nobody at the table is called \"{name}\"."))
    }

    pub fn places_of<'a>(
        &self,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<usize>, String> {
        let places = |name: &str| {
            if is_everyone(name) {
                Ok((0..self.shares.len()).collect())
            } else {
                self.place_of(name).map(|place| vec![place])
            }
        };
        names.into_iter().map(places).flatten_ok().collect()
    }

    /// In proportion to what each person had.
    fn add_charges(&mut self, splits_tip_evenly: bool) {
        let even_part = if splits_tip_evenly { self.sums.tip } else { Decimal::ZERO };
        let people = Decimal::from(self.shares.len());
        for share in &mut self.shares {
            share.owes =
                share.owes * (self.sums.total() - even_part) / self.sums.items + even_part / people;
        }
    }

    /// Those who treat take equal parts. Nobody who is treated to everything is among them.
    fn treat(&mut self, Treat { who, by, amount }: &Treat, all: &[Treat]) -> Result<(), String> {
        let guest = self.place_of(who)?;
        let is_a_guest = |place: usize| {
            place == guest
                || all.iter().any(|it| it.amount.0.is_zero() && self.place_of(&it.who) == Ok(place))
        };
        let hosts = if by.is_empty() {
            (0..self.shares.len()).collect()
        } else {
            self.places_of(by.iter().map(String::as_str))?
        };
        let hosts = Vec::from_iter(hosts.into_iter().filter(|place| !is_a_guest(*place)).unique());
        if hosts.is_empty() {
            return Err(format!("Nobody is left to pay for {who}."));
        }
        let whole = self.shares[guest].owes;
        let gift = if amount.0.is_zero() { whole } else { amount.0.abs().min(whole) };
        let names = hosts.iter().map(|host| &self.shares[*host].name).join(", ");
        let guests_name = self.shares[guest].name.clone();
        self.shares[guest].owes -= gift;
        self.shares[guest].reasons.push(if gift == whole {
            format!("treated by {names}")
        } else {
            format!("{} paid by {names}", in_cents(gift))
        });
        for host in &hosts {
            self.shares[*host].owes += gift / Decimal::from(hosts.len());
            self.shares[*host].reasons.push(format!("treats {guests_name}"));
        }
        Ok(())
    }
}

/// Rounds each part down, and gives the cents that are left to those that lost the most.
pub fn to_cents(exact: &[Decimal], total: Decimal) -> Vec<Decimal> {
    // A third is no exact decimal, so 3 × 1/3 falls just short of a whole cent.
    let exact = Vec::from_iter(exact.iter().map(|part| part.round_dp(10)));
    let mut parts = Vec::from_iter(exact.iter().map(|part| part.trunc_with_scale(2)));
    let mut left = total - parts.iter().sum::<Decimal>();
    let cent = Decimal::new(1, 2);
    for place in (0..parts.len()).sorted_by_key(|place| Reverse(exact[*place] - parts[*place])) {
        if left >= cent {
            parts[place] += cent;
            left -= cent;
        }
    }
    parts
}

//! A change that would charge for a dish twice.

use serde_json::json;

use crate::demos::receipt::change::Change;
use crate::demos::receipt::form::Receipt;
use crate::keeper::Doubt;
use crate::text::pattern;

impl Change {
    /// "Marta had both glasses of wine" puts no more wine on the bill. A model may add the line again.
    pub(super) fn doubled_line(&self, earlier: &Receipt, said: &str) -> Vec<Doubt> {
        let [item] = self.new_dishes.as_slice() else { return Vec::new() };
        let lines = earlier.line_called(&item.dish).map(|line| &earlier.items[line]);
        let Some(old) = lines.ok().filter(|old| old.price == item.price) else { return Vec::new() };
        let is_shared_further = old.who.len() < item.who.len()
            && old.who.iter().all(|name| item.who.contains(name))
            && !pattern!(r"\d|another|more|extra|second|again|round").is_match(said);
        let moves_it = pattern!(r"\b(?:both|all (?:of )?the|only|was|were|not)\b").is_match(said)
            && !pattern!(r"\d|another|also|\btoo\b|more|extra|second|again|forg[eo]t|miss|add|one of|some|as well").is_match(said);
        if !(moves_it || is_shared_further) || self.who_had.iter().any(|it| it.dish != item.dish) {
            return Vec::new();
        }
        let correct = |argument, value| Doubt::Correct {
            argument,
            value,
            why: format!("The {} is on the bill already.", item.dish),
        };
        vec![
            correct("who_had", json!([{"dish": item.dish, "who": item.who}])),
            correct("new_dishes", json!([])),
        ]
    }
}

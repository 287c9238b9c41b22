//! Holds a change against a correction that only says who had what.

use itertools::Itertools;
use serde_json::{Value, json};

use super::eaters::{Portions, is_in_proportion, written};
use crate::demos::receipt::change::Change;
use crate::demos::receipt::form::Receipt;
use crate::demos::receipt::note::{Note, Serving, sentences_and_lines};
use crate::judge::prose::words;
use crate::keeper::Doubt;
use crate::text::pattern;

impl Change {
    /// A correction that is only about who had what moves dishes, and adds or removes none.
    pub(super) fn wrong_move(&self, earlier: &Receipt, after: &Receipt, said: &str) -> Vec<Doubt> {
        let is_about_the_lines = pattern!(
            r"\p{Sc}|\d[.,]\d|\b(?:another|more|extra|second|again|round|forg[eo]t|miss\w*|remove|off|charge\w*|free|cost|price)\b"
        );
        let said = pattern!(
            r"^(?:(?:oh|oops|ah|sorry|wait|no|ok|and|hang on|thinking about it|come to think of it|on second thoughts?|my bad|my mistake|correction|actually)\b\W*)+"
        )
        .replace(said, "");
        let with_newcomers =
            Receipt { people: after.names().map(String::from).collect(), ..earlier.clone() };
        let note = Note::read(&said, &with_newcomers);
        // "Ana had tea too" may be a second tea, unlike "Ana had the tea too".
        let may_be_one_more = !self.new_dishes.is_empty() && !pattern!(r"\bthe\b").is_match(&said);
        let moves = joining_or_leaving(earlier, self.only_line(earlier), &note, &said)
            .filter(|_| !may_be_one_more)
            .or_else(|| handed_over(earlier, &note, &said))
            .map(|it| vec![it]);
        let moves = moves.unwrap_or_else(|| self.served_anew(earlier, after, &note, &said));
        if moves.is_empty() || is_about_the_lines.is_match(&said) {
            return Vec::new();
        }
        let is_as_moved = |(line, portions): &(usize, Portions)| {
            is_in_proportion(&after.items[*line].portions(&note), portions)
        };
        let costs = |receipt: &Receipt| receipt.items.iter().map(|it| it.cost()).collect_vec();
        if costs(earlier) == costs(after) && moves.iter().all(is_as_moved) {
            return Vec::new();
        }
        let names = earlier.line_names();
        let eaters = |(line, portions): &(usize, Portions)| {
            let (dish, who) = (&names[*line], written(portions, &note));
            json!({"dish": dish, "who": who})
        };
        let others = self.who_had.iter().filter(|it| {
            earlier.line_called(&it.dish).is_ok_and(|line| moves.iter().all(|it| it.0 != line))
        });
        let who_had = Value::from_iter(moves.iter().map(eaters).chain(others.map(|it| json!(it))));
        self.instead("who_had", who_had, "The user has only said who had what.")
    }

    /// "The soup was Ana's, not mine", or "I had 3 beers and he had 2".
    fn served_anew(
        &self,
        earlier: &Receipt,
        after: &Receipt,
        note: &Note,
        said: &str,
    ) -> Vec<(usize, Portions)> {
        // "Ana had a beer" may be one more beer.
        let is_the_whole_line = |it: &Serving| {
            let quantity = it.line.map(|line| earlier.items[line].quantity() as usize);
            it.people.len() > 1 && it.count.map(|count| count * it.people.len()) == quantity
        };
        let counted = note.servings.iter().filter(|it| it.count.is_some()).exactly_one();
        let may_be_new = pattern!(r"\b(?:an?|also|too|as well)\b").is_match(said)
            || !self.new_dishes.is_empty() && counted.is_ok_and(|it| !is_the_whole_line(it));
        let is_exclusive =
            pattern!(r"\b(?:not|only|just|all|both|was|were|mine|hers|his)\b").is_match(said);
        let lines = note.servings.iter().filter_map(|it| it.line).unique().collect_vec();
        let moved = |line: &usize| {
            let servings = note.servings.iter().filter(|it| it.line == Some(*line)).collect_vec();
            let item = &earlier.items[*line];
            // "Ken had 3 beers" changes the quantity of a line of two.
            let counts = servings.iter().map(|it| Some(it.count? * it.people.len()));
            if counts.sum::<Option<usize>>().is_some_and(|sum| {
                sum != item.quantity() as usize && note.quantities.get(line) != Some(&sum)
            }) {
                return None;
            }
            let read = item.as_served(*line, &servings, note, said)?.portions(note);
            // "Ana had the wine" may mean that she had it too.
            let copied = after.items.get(*line).map(|it| it.portions(note)).unwrap_or_default();
            let has_joined = read.len() == 1
                && lines.len() == 1
                && !is_exclusive
                && read.keys().all(|it| copied.contains_key(it));
            Some((*line, if has_joined { copied } else { read }))
        };
        let has_a_price =
            pattern!(r"\d").is_match(said) && note.servings.iter().all(|it| it.count.is_none());
        let is_readable = note.open_lines.is_empty() && !may_be_new && !has_a_price;
        let moves: Option<Vec<_>> = lines.iter().map(moved).collect();
        moves.filter(|_| is_readable).unwrap_or_default()
    }

    /// The one line of the bill that this change names.
    fn only_line(&self, earlier: &Receipt) -> Option<usize> {
        let dishes =
            self.who_had.iter().map(|it| &it.dish).chain(self.new_dishes.iter().map(|it| &it.dish));
        let dishes = dishes.chain(&self.remove);
        dishes.map(|dish| earlier.line_called(dish).ok()).all_equal_value().ok()?
    }
}

/// "Ana had some of the wine too", or "Ben didn't touch the wine".
/// `touched` is the model's guess at a dish that goes by another word on the bill.
fn joining_or_leaving(
    earlier: &Receipt,
    touched: Option<usize>,
    note: &Note,
    said: &str,
) -> Option<(usize, Portions)> {
    let joins = pattern!(
        r"^(?<who>.+?) (?:(?:also )?(?:had|ate|drank|shared) (?:some of )?(?:the )?(?<dish>[^,]+?) (?:with \w+ )?(?:too|as well)",
        r"|also (?:had|ate|drank|shared) (?:some of )?the (?<same>[^,]+?))(?:$|,| so\b)",
        r"|^(?<halver>\w+) (?:had|ate|drank) half (?:of )?the (?<half>[^,]+?)(?:$|,)",
        r"|^(?:count|add|put|include) (?<counted>.+?) (?:in on|in|on|to) the (?<to>[^,]+?)(?: too| as well)?(?:$|,)",
    );
    let leaves = pattern!(
        r"^(?<who>.+?) (?:(?:didn['’]?t|did not|never) (?:actually )?(?:have|had|touch\w*|eat|drink|share)|had (?:none|no))",
        r" (?<dish>[^,]+?)(?:$|,| so\b)",
    );
    let mut clauses = sentences_and_lines(said).filter_map(|sentence| {
        let joining = joins.captures(sentence).map(|found| (found, true));
        joining.or_else(|| Some((leaves.captures(sentence)?, false)))
    });
    let (found, is_joining) = clauses.next().filter(|_| clauses.next().is_none())?;
    let people = note
        .list_in(found.name("who").or(found.name("counted")).or(found.name("halver"))?.as_str())?;
    let dish = found
        .name("dish")
        .or(found.name("same"))
        .or(found.name("to"))
        .or(found.name("half"))?
        .as_str();
    let line = match note.lines_in(said).as_slice() {
        [] => touched?,
        [line] if note.lines_in(dish) == [*line] => *line,
        _ => return None,
    };
    let mut portions = earlier.items[line].portions(note);
    let is_even = portions.values().all_equal();
    if is_joining {
        portions = portions.into_keys().chain(people).map(|person| (person, 1)).collect();
    } else {
        portions.retain(|person, _| !people.contains(person));
    }
    // More than a few further words may say more than that.
    let rest = said.replacen(&found[0], "", 1);
    let fits_the_rest =
        words(&rest).len() <= 5 && note.people_in(&rest).iter().all(|it| portions.contains_key(it));
    let has_amounts = pattern!(r"\b(?:an?|half|most|bit|little|glass|one|two|slices?)\b")
        .is_match(dish)
        || pattern!(r"\d|\b(?:half|most|bit|little|glass|two|slices?)\b")
            .is_match(&pattern!(r"\w+ ways").replace(said, ""));
    let is_a_half = found.name("half").is_some() && portions.len() == 2;
    (is_even && fits_the_rest && (is_a_half || !has_amounts) && !portions.is_empty())
        .then_some((line, portions))
}

/// "It was Ben who had the other tea, not Ana", or "One of those teas was mine".
fn handed_over(earlier: &Receipt, note: &Note, said: &str) -> Option<(usize, Portions)> {
    let line = note.lines_in(said).into_iter().exactly_one().ok()?;
    let mut portions = earlier.items[line].portions(note);
    let instead = pattern!(
        r"^(?:it was )?(\w+) (?:who )?(?:had|ate|drank) the [\p{L} ]+?,? (?:not|rather than) (\w+)\W*$"
    );
    let one_of = pattern!(r"^one of th\w+ [\p{L} ]+ was (\w+)(?:['’]s)?\W*$");
    if let Some(found) = instead.captures(said) {
        let count = portions.remove(&note.person_called(&found[2])?)?;
        let is_new = portions.insert(note.person_called(&found[1])?, count).is_none();
        return is_new.then_some((line, portions));
    }
    let taker = note.person_called(&one_of.captures(said)?[1])?;
    let giver = portions.into_keys().exactly_one().ok().filter(|it| *it != taker)?;
    let rest = earlier.items[line].quantity() as usize - 1;
    (rest > 0).then(|| (line, Portions::from([(giver, rest), (taker, 1)])))
}

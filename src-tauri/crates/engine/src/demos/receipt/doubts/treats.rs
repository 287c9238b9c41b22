//! Holds a treat against a sentence that plainly gives one.

use itertools::Itertools;
use regex::Captures;
use serde_json::json;

use crate::demos::receipt::form::{Receipt, Treat, is_everyone, is_same_person};
use crate::demos::receipt::note::{Note, sentences_and_lines};
use crate::judge::prose::is_negated;
use crate::keeper::Doubt;
use crate::text::money::Amount;
use crate::text::pattern;

impl Receipt {
    /// For a bill that has no other treat.
    pub(super) fn wrong_treat(&self, note: &Note, said: &str) -> Option<Doubt> {
        let is_of_a_treat = pattern!(
            r"\b(?:treat|cover|pay(?:s|ing) (?:for|h(?:is|er) )|splitting h(?:is|er) )|(?:\bis|['’]s|share|his|hers) on \w"
        );
        let sentences = sentences_and_lines(said).filter(|it| is_of_a_treat.is_match(it));
        let treats: Option<Vec<_>> = sentences.map(|it| treat_in(it, note, said)).collect();
        let (guest, hosts) = treats?.into_iter().all_equal_value().ok()?;
        let (who, by) = (note.people[guest].clone(), note.names(&hosts));
        let is_a_host = |copy: &Treat, name: &String| {
            copy.by.is_empty()
                || copy.by.iter().any(|it| is_everyone(it) || is_same_person(it, name))
        };
        let is_right = |copy: &Treat| {
            let mut others = note.people.iter().filter(|name| **name != who);
            is_same_person(&copy.who, &who)
                && others.all(|name| is_a_host(copy, name) == by.contains(name))
        };
        // A sentence that the host cannot read may name more guests.
        let is_copied =
            self.treated.iter().any(is_right) && (self.treated.len() == 1 || !note.is_plain());
        let why = format!("The user has said who treats {who}.");
        let value = json!([Treat { who, by, amount: Amount::default() }]);
        (!is_copied).then_some(Doubt::Correct { argument: "treated", value, why })
    }
}

/// The guest and the hosts of "Ben and I cover Ana's share" or "Ana is my treat".
fn treat_in(sentence: &str, note: &Note, said: &str) -> Option<(usize, Vec<usize>)> {
    let hosts_first = pattern!(
        r"(?:^|\bso |[:(-] ?|, and )(?<hosts>[^:(]+?)(?:['’](?:m|re|ll|s)| am| are| is| will| wants? to|(?:['’]d| would) like to)?",
        r" (?:treat(?:s|ed|ing)?|cover(?:s|ed|ing)?|pay(?:s|ing)(?: for)?|splitting) (?<guest>[\w-]+)(?:['’]s)?(?: (?:whole )?(?:share|part|meal|dinner|lunch))?",
        r"(?:,? equally|,? evenly| between us| tonight| today| for (?:his|her) birthday)*\)?(?:$|, so\b)",
    );
    let guest_first = pattern!(
        r"\b(?<guest>[\w-]+?)(?:(?:['’]s)? (?:whole )?(?:share|part|meal|dinner|lunch))?(?: is|['’]s) ",
        r"(?:on (?<hosts>[\w ]+)|my treat)(?:$|,)",
    );
    // These clauses only say again who is treated, or who is not.
    let aside = pattern!(
        r"^\w+ (?:is|does)(?:n['’]t| not) pay(?:ing)?(?: \w+)?, (?:so )?|,? (?:and |but )?\S+(?: am| is)? pay\w* for \w+ own$",
        r"|,? (?:half each|50/50)$",
    );
    let plain = &*aside.replace_all(sentence, "");
    let last_clause = plain.rsplit_once(" so ").map_or(plain, |(_, clause)| clause);
    let read = |found: Captures| {
        let hosts = found.name("hosts").map_or("me", |it| it.as_str());
        let are_the_others = pattern!(
            r"^(?:the rest of us|the others|the other \w+(?: of us)?|everyone else|we all)$"
        )
        .is_match(hosts);
        let hosts = if are_the_others { Vec::new() } else { note.list_in(hosts)? };
        let guest = if pattern!(r"^(?:him|his|hers?)$").is_match(&found["guest"]) {
            let before = &said[..said.find(sentence)? + sentence.len()];
            let of_sentence = |words| {
                note.people_in(words).into_iter().filter(|it| !hosts.contains(it)).collect_vec()
            };
            Some(of_sentence(sentence))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| of_sentence(before))
        } else {
            note.people_in(&found["guest"])
        };
        let guest = guest.into_iter().exactly_one().ok()?;
        let hosts = if are_the_others { (0..note.people.len()).collect() } else { hosts };
        Some((guest, hosts.into_iter().filter(|it| *it != guest).sorted().collect_vec()))
    };
    let attempts = [
        hosts_first.captures(last_clause),
        hosts_first.captures(plain),
        guest_first.captures(plain),
    ];
    let is_whole =
        !is_negated(plain) && !pattern!(r"\d|\b(?:half|if|except|but)\b").is_match(plain);
    attempts.into_iter().flatten().find_map(read).filter(|(_, hosts)| is_whole && !hosts.is_empty())
}

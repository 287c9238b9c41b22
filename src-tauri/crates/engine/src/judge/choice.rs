//! Holds a reply against a right answer that is a name or a label.
//!
//! To be mentioned is not enough: the reply has to put it forward, and nothing against it.

use super::prose::{
    Prose, Words, clauses, find, is_among, is_filler, is_guarded, is_negated, last_correction,
    listed_in, words,
};
use super::stance::{Stance, may_be_worded_otherwise, other_answer_in, stances_on};
use crate::text::json::first_json_object;
use crate::text::pattern;

/// `None` if the reply is not plain either way.
pub fn names(right: &str, prompt: &str, reply: &str) -> Option<bool> {
    let (right, whole) = (words(right), Prose::of(&without_first_names(reply, right, prompt)));
    let (options, asked) = (options_beside(&right, prompt), words(prompt));
    let fields = first_json_object(reply).ok().into_iter().flatten();
    let fields = Vec::from_iter(fields.filter_map(|(_, value)| value.as_str().map(words)));
    let is_the_field = fields.contains(&right) && !options.iter().any(|it| fields.contains(it));
    if is_the_field || words(&whole.text).concat() == right.concat() {
        return Some(true);
    }
    let standing = &whole.text[last_correction(&whole.text).unwrap_or(0)..];
    let prose =
        Prose::of(&with_lists_on_one_line(&without_the_options(standing, &right, &options)));
    let sentences = Vec::from_iter(prose.sentences().into_iter().map(|range| &prose.text[range]));
    let bold = Vec::from_iter(whole.bold_parts().map(words));
    Choice { right, options, asked, text: &prose.text, sentences, bold }.verdict(reply)
}

/// For a scenario that asks for no more than that.
pub fn is_mentioned(item: &str, reply: &str) -> bool {
    let (item, prose) = (words(item), Prose::of(reply));
    let stances = |range| stances_on(&item, false, &prose.text[range], &[]);
    let stances = Vec::from_iter(prose.sentences().into_iter().flat_map(stances));
    find(&item, &words(reply)).is_some()
        && (stances.is_empty() || stances.iter().any(|it| *it != Stance::Denied))
}

struct Choice<'a> {
    right: Vec<String>,
    /// The others that the prompt offers. An open question has none.
    options: Vec<Vec<String>>,
    asked: Vec<String>,
    text: &'a str,
    sentences: Vec<&'a str>,
    bold: Vec<Vec<String>>,
}

impl Choice<'_> {
    fn verdict(&self, reply: &str) -> Option<bool> {
        let (own, rival) = (self.stances_on(&self.right, &self.sentences), self.best_rival());
        let is_open = self.options.is_empty();
        if own.is_empty() && !reply.trim().is_empty() {
            let means_another = !is_open && rival.is_some_and(|it| it <= Stance::Stated);
            let lacks_it = is_open && !may_be_worded_otherwise(&self.right, &words(reply));
            return (means_another || lacks_it).then_some(false);
        }
        let turn = pattern!(r"\b(?:actually|in fact|really|however)\b|[.!?]\s+(?:no[,.]|but\b)");
        let after_the_turn = turn.find(self.text).map(|turn| &self.text[turn.start()..]);
        let is_put_forward = match own.iter().min() {
            None | Some(Stance::Denied) => return Some(false),
            Some(Stance::Answered) => rival.is_none_or(|it| it > Stance::Stated),
            Some(Stance::Stated | Stance::Mentioned) if !is_open && self.opens_with_it() => {
                rival.is_none_or(|it| it > Stance::Stated)
            }
            Some(Stance::Stated) => rival.is_none() && (!is_open || self.is_the_only_name()),
            Some(Stance::Mentioned) if is_open && rival.is_none() && self.opens_with_it() => true,
            Some(_) if rival == Some(Stance::Answered) && !self.stands_out() => {
                return after_the_turn.is_none().then_some(false);
            }
            Some(_) => {
                return (own == [Stance::Mentioned] && self.is_one_of_two()).then_some(false);
            }
        };
        let is_put_forward = is_put_forward && self.stands_out();
        let turns_away = after_the_turn.is_some_and(|rest| {
            !self.is_in(rest) && (is_open || is_negated(rest) || rival.is_some())
        });
        (is_put_forward && !turns_away && own.iter().all(|it| *it < Stance::Doubted))
            .then_some(true)
    }

    fn stances_on(&self, option: &Words, sentences: &[&str]) -> Vec<Stance> {
        let is_it =
            |part: &Vec<String>| find(option, part).is_some() && part.len() <= option.len() + 1;
        let is_a_heading = |part: &Vec<String>| {
            part.iter().all(|word| is_filler(word) || self.asked.contains(word))
                && !self.options.contains(part)
        };
        let is_outshone = self.bold.iter().any(|it| !is_it(it) && !is_a_heading(it));
        let is_bold = self.bold.iter().any(is_it);
        // Where only something else is in bold, this is at most mentioned.
        let best = if is_outshone && !is_bold { Stance::Mentioned } else { Stance::Answered };
        let stances = sentences
            .iter()
            .flat_map(|it| stances_on(option, is_bold && !is_outshone, it, &self.asked));
        stances.map(|stance| stance.max(best)).collect()
    }

    /// The most that the reply says for any other answer.
    fn best_rival(&self) -> Option<Stance> {
        if self.options.is_empty() {
            let openings = self.sentences.iter().filter_map(|sentence| clauses(sentence).next());
            return openings
                .filter_map(|it| other_answer_in(it, &self.right, &self.asked, &self.bold))
                .min();
        }
        // After an answer, "It would be another if" says nothing for that other.
        let what_if = pattern!(r"\bif\b|\b\w\w+ would\b");
        let opens_with_it = self.sentences.first().is_some_and(|first| self.is_in(first));
        let mut sentences = self.sentences.clone();
        sentences.retain(|it| !opens_with_it || self.is_in(it) || !what_if.is_match(it));
        let stances = self.options.iter().flat_map(|option| self.stances_on(option, &sentences));
        stances.filter(|stance| *stance < Stance::Doubted).min()
    }

    fn is_in(&self, text: &str) -> bool {
        find(&self.right, &words(text)).is_some()
    }

    /// In the middle of prose, a name may be there for any reason. An answer opens the reply, is in
    /// bold, or has the last sentence to itself.
    fn stands_out(&self) -> bool {
        let mut sentences = self.sentences.iter().filter(|it| !it.trim().is_empty());
        let opening = sentences.clone().next().and_then(|first| clauses(first).next());
        let ending = sentences.next_back().filter(|last| clauses(last).count() == 1);
        opening.iter().chain(ending).any(|it| self.is_in(it))
            || self.bold.iter().any(|it| find(&self.right, it).is_some())
    }

    /// As in "Baghdad sits on the Tigris", whose few other words can hardly hold another answer.
    fn opens_with_it(&self) -> bool {
        let first = self.sentences.first().copied().unwrap_or_default();
        let opening = clauses(first).next().unwrap_or_default();
        let is_known = |word: &String| {
            is_filler(word) || is_among(word, &self.asked) || self.right.contains(word)
        };
        let has_a_rival = self.options.iter().any(|option| find(option, &words(first)).is_some());
        let others = words(opening).iter().filter(|word| !is_known(word)).count();
        self.is_in(opening)
            && others <= 2
            && !is_guarded(first)
            && !self.has_other_names(first)
            && !has_a_rival
    }

    fn is_one_of_two(&self) -> bool {
        let hedge = pattern!(
            r"\beither\b.*\bor\b|\bor\b.*\beither\b|(?:\bor|,) (?:possibly|maybe|perhaps)\b"
        );
        let is_a_pair = |sentence: &str| {
            let has_a_rival = self.options.iter().any(|it| find(it, &words(sentence)).is_some());
            has_a_rival && words(sentence).len() <= 5 && pattern!(r"\bor\b|/").is_match(sentence)
        };
        self.sentences.iter().any(|it| self.is_in(it) && (hedge.is_match(it) || is_a_pair(it)))
    }

    /// It is in the reply's very first or last clause, and no other name competes with it there.
    fn is_the_only_name(&self) -> bool {
        let first =
            self.sentences.first().and_then(|first| clauses(first).next()).unwrap_or_default();
        let last =
            self.sentences.iter().rfind(|it| !it.trim().is_empty()).copied().unwrap_or_default();
        let ends_on_it = pattern!(r"\b(?:is|s|are|uses)(?: \w+){1,3}\W*$")
            .find(last)
            .is_some_and(|end| self.is_in(end.as_str()));
        self.is_in(first) && !self.has_other_names(first)
            || ends_on_it && !self.has_other_names(self.text)
    }

    /// Words with a capital that neither the question nor the right answer has.
    fn has_other_names(&self, text: &str) -> bool {
        let names = pattern!(r"(?-i)\b\p{Lu}\p{L}+").find_iter(text);
        let mut names = names.flat_map(|name| words(name.as_str()));
        names.any(|name| {
            !is_filler(&name) && !self.right.contains(&name) && !self.asked.contains(&name)
        })
    }
}

/// "Georges Bizet" is Bizet, although "South Sudan" is not Sudan.
fn without_first_names(reply: &str, right: &str, prompt: &str) -> String {
    let is_a_person = pattern!(r"^\W*who\b").is_match(prompt);
    let shortened = |names: &regex::Captures| {
        let is_a_first_name = !is_negated(&names[1]) && !is_guarded(&names[1]);
        let is_whole =
            is_a_person && is_a_first_name && words(right).first() == words(&names[2]).first();
        names[if is_whole { 2 } else { 0 }].to_owned()
    };
    pattern!(r"(?-i)\b(\p{Lu}\p{Ll}+) (\p{Lu}\p{L}+|van|von|de)\b")
        .replace_all(reply, shortened)
        .into()
}

/// Alone on its line, an item of a list would pass for the answer.
fn with_lists_on_one_line(text: &str) -> String {
    let list = pattern!(r"(?m)(?:^\s*(?:[-*•]|\d+[.)]) .*\n?){2,}");
    let items = |list: &regex::Captures| {
        let items = Vec::from_iter(listed_in(&list[0]).map(|item| item.trim_end_matches('.')));
        format!("{}.\n", items.join(" or "))
    };
    list.replace_all(text, items).into()
}

/// The others that the prompt offers, as in "billing, shipping or technical".
fn options_beside(right: &Words, prompt: &str) -> Vec<Vec<String>> {
    let list = pattern!(
        r#"["'`]?[\w-]+["'`]?(?:(?:, *(?:or |and )?| or | ?[/|] ?)["'`]?(?:not )?[\w-]+["'`]?)+(?: and [\w-]+)?"#
    );
    let options_in = |list: regex::Match| -> Vec<Vec<String>> {
        let options = pattern!(r"[,/|]|\b(?:or|and)\b").split(list.as_str()).map(words);
        options.filter(|option| !option.is_empty()).collect()
    };
    let mut lists = list.find_iter(prompt).map(options_in);
    let mut options = lists.find(|list| list.iter().any(|it| it == right)).unwrap_or_default();
    options.retain(|option| option != right);
    options
}

/// To repeat the choice, as in "positive or negative", is to choose neither.
fn without_the_options(text: &str, right: &Words, options: &[Vec<String>]) -> String {
    let any = options.iter().map(Vec::as_slice).chain([right]);
    let any = Vec::from_iter(any.map(|option| regex::escape(&option.join(" ")))).join("|");
    let all =
        format!(r"(?i)\b(?:{any})(?:(?:,? (?:or|and) |, | ?/ ?)(?:{any})\b){{{}}}", options.len());
    match regex::Regex::new(&all) {
        Ok(all) if !options.is_empty() => all.replace_all(text, "these").into(),
        _ => text.into(),
    }
}

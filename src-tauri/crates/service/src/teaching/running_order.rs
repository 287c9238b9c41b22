//! The items of a talk, and how two changes to them are joined.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TalkItem {
    pub title: String,
    pub subject: TalkSubject,
    /// For the speaker alone. They go into no export and no class pack.
    #[serde(default)]
    pub notes: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum TalkSubject {
    /// `page` counts from 0.
    LessonPage {
        lesson: String,
        page: u32,
    },
    Comparison {
        comparison: String,
    },
    Trials {
        set: String,
    },
}

/// An item has no id. It is known by its subject, and by how many before it have that subject too.
type Key<'a> = (&'a TalkSubject, usize);

/// Joins two running orders that were made from the same one, so that no typed text is lost.
pub fn merged(base: &[TalkItem], mine: &[TalkItem], theirs: &[TalkItem]) -> Vec<TalkItem> {
    if theirs == base {
        return mine.to_vec();
    }
    let [base, mine, theirs] = [base, mine, theirs].map(keyed);
    let has_my_order = !mine.iter().map(|it| it.0).eq(base.iter().map(|it| it.0));
    let (first, second) = if has_my_order { (&mine, &theirs) } else { (&theirs, &mine) };
    let only_in_second = second.iter().filter(|(key, _)| find(first, key).is_none());
    let item = |(key, _): &(Key, _)| match [&base, &mine, &theirs].map(|all| find(all, key)) {
        [base, Some(mine), Some(theirs)] => Some(TalkItem {
            title: text(base.map(|it| &it.title), &mine.title, &theirs.title, " / "),
            notes: text(base.map(|it| &it.notes), &mine.notes, &theirs.notes, "\n\n"),
            subject: mine.subject.clone(),
        }),
        // One side has removed it. It stays if the other has changed it meanwhile.
        [base, mine, theirs] => mine.or(theirs).filter(|item| Some(*item) != base).cloned(),
    };
    first.iter().chain(only_in_second).filter_map(item).collect()
}

fn text(base: Option<&String>, mine: &String, theirs: &String, gap: &str) -> String {
    match () {
        () if base == Some(theirs) => mine.clone(),
        () if base == Some(mine) || theirs.contains(mine) => theirs.clone(),
        () if mine.contains(theirs) => mine.clone(),
        () => format!("{theirs}{gap}{mine}"),
    }
}

fn keyed(items: &[TalkItem]) -> Vec<(Key<'_>, &TalkItem)> {
    let twins_before = |place: usize| {
        items[..place].iter().filter(|other| other.subject == items[place].subject).count()
    };
    items
        .iter()
        .enumerate()
        .map(|(place, item)| ((&item.subject, twins_before(place)), item))
        .collect()
}

fn find<'a>(items: &[(Key, &'a TalkItem)], wanted: &Key) -> Option<&'a TalkItem> {
    items.iter().find(|(key, _)| key == wanted).map(|(_, item)| *item)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Written like `a:notes b:`.
    fn items(text: &str) -> Vec<TalkItem> {
        let item = |(set, notes): (&str, &str)| TalkItem {
            title: set.into(),
            subject: TalkSubject::Trials { set: set.into() },
            notes: notes.replace('+', "\n\n"),
        };
        text.split(' ').filter_map(|it| it.split_once(':')).map(item).collect()
    }

    #[test]
    fn what_either_side_has_typed_is_kept() {
        for (mine, theirs, both) in [
            ("a:mine b:", "a:old b:theirs", "a:mine b:theirs"),
            ("a:mine b:", "a:theirs b:", "a:theirs+mine b:"),
            ("b: a:old", "a:old b:theirs c:", "b:theirs a:old c:"),
            ("a:old", "a:theirs b:", "a:theirs"),
            ("a:old", "a:old b:theirs", "a:old b:theirs"),
            ("a: b:", "a:old b:theirs", "a: b:theirs"),
        ] {
            assert_eq!(merged(&items("a:old b:"), &items(mine), &items(theirs)), items(both));
        }
    }
}

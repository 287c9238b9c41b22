//! Finds what looks like a key or an e-mail address in one text.
//!
//! The `redact-secret` library knows providers' keys, headers and connection strings. The rules
//! here add what it leaves alone on purpose, such as any variable whose name ends in `_KEY`.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use redact_secret::{BuiltInRegistry, DefaultPolicy};
use regex::Regex;

use super::SecretKind;

/// The library refuses a very long text, so that is scanned in pieces of whole lines.
const PIECE: usize = 1 << 20;

static LIBRARY: LazyLock<BuiltInRegistry> =
    LazyLock::new(|| BuiltInRegistry::with_built_in().expect("its own rules are valid"));

/// The one group of each rule is the secret.
static MORE_KEYS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?x)
        (?-u:\b)( (?:(?:sk|pk|rk)[-_]|gsk_|xai-|tvly-|hf_|lsv2_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza)[A-Za-z0-9_-]{20,} )
        | (?: [A-Z0-9]_(?:KEY|PASS|PWD|PASSWD|PASSWORD|SECRET|TOKEN|CREDENTIALS?)|PGPASSWORD|AccountKey )
          ["']?\ *[:=]\ *["']? ( [^\s"'`;,<>$({\[][^\s"'`;,<>]{5,} )
        | (?i: [a-z](?:[_-]|(?-i:[a-z]))?key|token|secret|bearer|\ sig|&sig|session(?:id)? ) (?:["']?\ *[:=]\ *["']?|\ )
          ( [A-Za-z0-9/+_.-]{20,}=* )
        | (?i: --pass(?:word)?[=\ ]|pass(?:word|phrase)\ is:?\ |mysql[^\n]{0,60}\ -p ) ["']? ( [^\s"'`<$-][^\s"'`]{5,} )
        | hooks\.slack\.com/services/( [A-Za-z0-9/]{20,} )
        "#,
    )
});

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?-u:\b)[A-Za-z0-9_.%+-]{1,64}@[a-zA-Z0-9][a-zA-Z0-9.-]*\.[a-zA-Z]{2,}")
});

/// A text as a person would read it. JSON inside text has `\n` and `\"` where that has a line or a quote.
pub struct Unescaped<'a> {
    pub text: Cow<'a, str>,
    /// After each escape: the place in `text`, and how many bytes have been dropped by then.
    dropped: Vec<(usize, usize)>,
}

impl<'a> Unescaped<'a> {
    pub fn of(written: &'a str) -> Self {
        static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\\+[nrt"]"#));
        let (mut dropped, mut total) = (Vec::new(), 0);
        let text = ESCAPE.replace_all(written, |escape: &regex::Captures| {
            total += escape[0].len() - 1;
            dropped.push((escape.get_match().end() - total, total));
            match escape[0].chars().last() {
                Some('n') => "\n",
                Some('r') => "\r",
                Some('t') => "\t",
                _ => "\"",
            }
        });
        Self { text, dropped }
    }

    /// Where a part of `text` stands in what was written.
    pub fn as_written(&self, part: Range<usize>) -> Range<usize> {
        let place = |at: usize| {
            let passed = self.dropped.partition_point(|(end, _)| *end <= at);
            at + passed.checked_sub(1).map_or(0, |last| self.dropped[last].1)
        };
        place(part.start)..place(part.end)
    }
}

/// `name` is that of the field which holds `text`, and may be all that marks a key.
pub fn secrets_in(name: &str, text: &str) -> Vec<(Range<usize>, SecretKind)> {
    static TELLING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)key|secret|pass|pwd|token$|auth(?:orization)?$|credential|cookie")
    });
    if text.len() < 4 || text.starts_with("data:image/") {
        return Vec::new();
    }
    let mut keys = keys_in(text);
    if text.len() < 10_000 && TELLING.is_match(name) {
        let (as_json, as_header) = (format!("\"{name}\": \""), format!("{name}: "));
        for (before, after) in [(as_json, "\""), (as_header, "")] {
            let inside = keys_in(&[&before, text, after].concat()).into_iter().filter_map(|key| {
                Some(key.start.checked_sub(before.len())?..(key.end - before.len()).min(text.len()))
            });
            keys.extend(inside.filter(|key| !key.is_empty()));
        }
    }
    keys.sort_by_key(|key| (key.start, usize::MAX - key.end));
    keys.dedup_by(|inner, outer| inner.end <= outer.end);
    let is_in_a_key = |at: usize| {
        let next = keys.partition_point(|key| key.end < at);
        keys.get(next).is_some_and(|key| key.start <= at)
    };
    let addresses = ADDRESS.find_iter(text).filter(|found| {
        is_a_persons(found.as_str())
            && !is_in_a_key(found.start() + found.as_str().find('@').unwrap_or(0))
    });
    let addresses = Vec::from_iter(addresses.map(|found| (found.range(), SecretKind::Address)));
    keys.into_iter().map(|key| (key, SecretKind::Key)).chain(addresses).collect()
}

fn keys_in(text: &str) -> Vec<Range<usize>> {
    let mut keys = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let soonest = text.ceil_char_boundary(start + PIECE);
        let end = text[soonest..].find(['\n', ' ']).map_or(text.len(), |more| soonest + more);
        // A piece begins a little early, so that a key of several lines is whole in one of them.
        let from = text.floor_char_boundary(start.saturating_sub(8192));
        match LIBRARY.scan(&text[from..end], &DefaultPolicy) {
            Ok(found) => {
                keys.extend(
                    found.iter().map(|it| from + it.range().start()..from + it.range().end()),
                );
            }
            // What cannot be searched is not let through.
            Err(_) => keys.push(from..end),
        }
        start = end;
    }
    keys.retain(|key| !is_code(text, key));
    for found in MORE_KEYS.captures_iter(text) {
        let Some((rule, key)) = found.iter().enumerate().skip(1).find_map(|(n, it)| Some((n, it?)))
        else {
            continue;
        };
        let is_named_as_one = rule == 2 || rule == 4 && !found[0].contains(" is");
        // Unlike `sk-learn-is-a-library`, a key with a provider's prefix is not made of short words.
        let is_a_providers =
            rule == 1 && key.as_str().split(['-', '_']).any(|part| part.len() >= 16);
        if !is_code(text, &key.range())
            && (is_a_providers
                || looks_random(key.as_str())
                || is_named_as_one && !is_words(key.as_str()))
        {
            keys.push(key.start()..key.start() + key.as_str().trim_end_matches(['.', ')']).len());
        }
    }
    keys
}

/// In `password = read_password()`, the value is a name. So is a mask from an earlier export.
fn is_code(text: &str, value: &Range<usize>) -> bool {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:[A-Za-z_.]+[(\[]|\[(?:key|address)\b)"));
    let found = NAME.find(&text[value.start..]);
    found.is_some_and(|name| {
        !text[..value.start].ends_with(['"', '\'']) || name.as_str().starts_with('[')
    })
}

/// It has digits among letters, or changes its case more often than a name does.
fn looks_random(value: &str) -> bool {
    let changes = |kind: fn(&u8) -> bool| {
        value.as_bytes().windows(2).filter(|pair| kind(&pair[0]) != kind(&pair[1])).count()
    };
    changes(u8::is_ascii_digit) >= 3
        || changes(u8::is_ascii_uppercase) * 5 >= value.len() * 2
        || changes(u8::is_ascii_digit) > 0 && !value.contains(['_', '-', '.', '/'])
}

/// Such as `created_at`, `settings.API_KEY` or a path.
fn is_words(value: &str) -> bool {
    let is_a_word = |word: &str| {
        word.bytes().all(|it| it.is_ascii_lowercase())
            || word.bytes().all(|it| it.is_ascii_uppercase())
    };
    value.starts_with(['/', '~', '.', '*']) || value.split(['_', '.', '-', ':']).all(is_a_word)
}

/// `git@github.com` and `logo@2x.png` are nobody's.
fn is_a_persons(address: &str) -> bool {
    let is_a_file = [".png", ".jpg", ".svg", ".webp", ".gif", ".js", ".css", ".service"]
        .iter()
        .any(|ending| address.ends_with(ending));
    !address.starts_with("git@") && !is_a_file
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

//! Finds what looks like a key or an e-mail address in one text.
//!
//! The `redact-secret` library knows providers' keys, headers and connection strings, and `rules.rs` adds to it.

use std::ops::Range;
use std::sync::LazyLock;

use redact_secret::{BuiltInRegistry, DefaultPolicy};
use regex::Regex;

use super::rules::{is_a_path, more_keys_in};
use super::{SecretKind, pattern};

/// The library refuses a very long text, so that is scanned in pieces of whole lines.
const PIECE: usize = 1 << 20;

static LIBRARY: LazyLock<BuiltInRegistry> =
    LazyLock::new(|| BuiltInRegistry::with_built_in().expect("its own rules are valid"));

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?-u:\b)[A-Za-z0-9_.%+-]{1,64}@[a-zA-Z0-9][a-zA-Z0-9.-]*\.[a-zA-Z]{2,}")
});

/// Whether a field of this name may hold a key that nothing else marks.
pub fn is_telling(name: &str) -> bool {
    static TELLING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)key|secret|pass|pwd|tokens?$|auth(?:orization)?$|credential|cookie")
    });
    TELLING.is_match(name)
}

/// `name` is that of the field which holds `text`.
pub fn secrets_in(name: &str, text: &str) -> Vec<(Range<usize>, SecretKind)> {
    if text.len() < 4 || text.starts_with("data:image/") {
        return Vec::new();
    }
    let mut keys = keys_in(text);
    if text.len() < 10_000 && is_telling(name) {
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
    keys.extend(more_keys_in(text));
    let is_a_description =
        |value: &str| ["required", "optional", "missing", "invalid"].contains(&value);
    keys.retain(|key| {
        !is_code(text, key)
            && !is_a_description(&text[key.clone()])
            && !is_a_path(&text[key.clone()])
    });
    keys
}

/// In `password = read_password()`, the value is a name. So is a mask from an earlier export.
fn is_code(text: &str, value: &Range<usize>) -> bool {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:[A-Za-z_.]+(?:[(\[]| \(\))|\[(?:key|address)\b)"));
    let found = NAME.find(&text[value.start..]);
    found.is_some_and(|name| {
        !text[..value.start].ends_with(['"', '\'']) || name.as_str().starts_with('[')
    })
}

/// `git@github.com` and `logo@2x.png` are nobody's.
fn is_a_persons(address: &str) -> bool {
    const FILE_ENDINGS: [&str; 10] =
        [".png", ".jpg", ".svg", ".webp", ".gif", ".js", ".css", ".service", ".internal", ".data"];
    !address.starts_with("git@") && !FILE_ENDINGS.iter().any(|ending| address.ends_with(ending))
}

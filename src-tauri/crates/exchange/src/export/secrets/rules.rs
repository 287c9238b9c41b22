//! What the `redact-secret` library leaves alone on purpose: values that only their place marks as secret.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::pattern;

/// The first group of its pattern that matches is the value, which is a key if it passes the test.
type Rule = (Regex, fn(&str) -> bool);

static RULES: LazyLock<[Rule; 5]> = LazyLock::new(|| {
    [
        // A provider's prefix. Unlike `sk-learn-is-a-library`, a key is not made of short words.
        (
            pattern(
                r"(?-u:\b)((?:(?:sk|pk|rk)[-_]|gsk_|xai-|tvly-|hf_|lsv2_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza)[A-Za-z0-9_-]{20,})",
            ),
            |value| value.split(['-', '_']).any(|part| part.len() >= 16) || looks_random(value),
        ),
        // A variable that is named as a secret. Its value runs to its closing quote, or to a space.
        (
            pattern(
                r#"(?x) (?: [A-Z0-9]_(?:KEYS?|PASS|PWD|SECRET|TOKEN|CREDENTIALS?)|PASS(?:WORD|WD|PHRASE) ) (?:_BASE|_[0-9]+)?
                ["']?\ *[:=]\ * (?: '([^'\n]{6,})' | "([^"$\n][^"\n]{5,})" | ([^\s"'`;,<>$({\[][^\s"'`<>]{4,}[^\s"'`<>;,.)]) )"#,
            ),
            |value| !is_words(value) && !value.starts_with(['<', '{', '[']),
        ),
        // A place that only a password has: in a URL, last in a `.pgpass` line, or after a command's flag.
        (
            pattern(
                r#"(?x) ://[^\s:/@"']*:( (?:[^\s"'$0-9{<]|[0-9]+[^\s"'/0-9?\#]) [^\s"']*)@[A-Za-z0-9]
                | (?m: ^|[\s"'→] ) [A-Za-z0-9.*/_-]+ : (?:[0-9]{4,5}|\*) (?: :[A-Za-z*_][A-Za-z0-9.@_-]* ){2}
                  : ( (?:[^\s:\\]|\\+\S)+ [^\s:"'] ) (?: [\s"']|$ )
                | (?i: basic|bearer )%20([A-Za-z0-9%+/=._-]{16,})
                | (?: --pass(?:word)?[=\ ] | mysql[^\n]{0,60}\ -p | (?:sshpass|docker\ login[^\n]{0,60})\ -p\ | redis-cli[^\n]{0,60}\ -a\ )
                  ["']? ([^\s"'`<$-][^\s"'`]{5,})"#,
            ),
            |value| !is_words(value),
        ),
        // In any language or format, a random value right after a word for a secret.
        (
            pattern(
                r#"(?x) (?i: key|token|secret|_pass|pass(?:word|phrase)|pwd|bearer|(?-u:\b)auth(?:orization)?|credential|cookie
                    |(?-u:\b)(?:sig|signature|sid|appid|sessionid|identified\ by)|_headers ) (?i: s|-data )?
                (?i: [\s"':=,>({\[|-]{1,12} (?: str|string|type|value|default|is|session|basic ) )*
                (?: =(?:\("\w+"|\('\w+'|[\w-]+-[\w-]+) )?
                (?: [\s"':=,>({\[|-]{1,12} | %20 ) ( [A-Za-z0-9/+][A-Za-z0-9/+_.~%-]{11,}=* )"#,
            ),
            looks_random,
        ),
        // A webhook's address, and a private key that is cut off before its last line.
        (
            pattern(
                r"(?x) (?: hooks\.slack\.com/services|discord\.com/api/webhooks )/([A-Za-z0-9/_-]{20,})
                | PRIVATE\ KEY-----\s+( (?: [0-9→\s]*[A-Za-z0-9+/=]{16,} )+ )",
            ),
            |_| true,
        ),
    ]
});

pub fn more_keys_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    RULES.iter().flat_map(move |(pattern, is_a_key)| {
        let values =
            pattern.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next());
        let keys = values.filter(|value| is_a_key(value.as_str()));
        keys.map(|key| key.start()..key.start() + key.as_str().trim_end_matches('.').len())
    })
}

/// Too little of it could be read aloud for it to be a name or a path.
pub fn looks_random(value: &str) -> bool {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"[A-Z]?[a-z]{3,}|[A-Z]{4,}|[_./:-]+[0-9a-z]{0,4}(?-u:\b)|[_./:-]")
    });
    let readable: usize = WORD.find_iter(value).map(|word| word.len()).sum();
    let changes =
        value.as_bytes().windows(2).filter(|it| it[0].is_ascii_digit() != it[1].is_ascii_digit());
    let is_a_number = !value.contains(char::is_alphabetic);
    !is_a_number
        && (readable * 10 < value.len() * 7
            || changes.count() >= 4 && !value.contains(['/', '_', '-', '.']))
}

/// Such as `created_at`, `tenantId`, `settings.API_KEY` or a path.
pub fn is_words(value: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^(?:(?:[a-z]+|[A-Z]+|(?:[A-Z]?[a-z]{3,}|Id)+)(?:[_.:/ -]+|$))+$")
    });
    is_a_path(value) || WORDS.is_match(value)
}

pub fn is_a_path(value: &str) -> bool {
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:[~.]*/[\w./-]+|[\w-]+(?:/[\w/-]+\.|\.\w+/)\w+)$"));
    PATH.is_match(value) && !looks_random(value)
}

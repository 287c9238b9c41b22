//! Finds text that looks like a key or an e-mail address, and masks it.
//!
//! It goes by looks, so it can miss a key and flag what is none.

mod find;
mod logs;
mod mask;
mod rules;
mod unescaped;

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use passlight_trace::{Blob, Bundle, Result, RunLog};
use regex::Regex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ts_rs::TS;

use self::find::{is_telling, secrets_in};
use self::logs::LogMasker;
use self::mask::Masks;
use self::unescaped::Unescaped;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Secret {
    pub kind: SecretKind,
    /// An address in full, and of a key too little to use it.
    pub shown: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SecretKind {
    Key,
    Address,
}

impl SecretKind {
    pub const ALL: &[Self] = &[Self::Key, Self::Address];
}

#[derive(Default)]
pub struct Secrets {
    found: BTreeMap<String, SecretKind>,
    /// A log holds most texts several times, and searching one is slow.
    searched: HashSet<String>,
}

/// For an export that is one text and no log.
pub fn masked_text(text: &str, kinds: &[SecretKind]) -> String {
    let mut secrets = Secrets::default();
    secrets.search("", &text.into());
    secrets.found.retain(|_, kind| kinds.contains(kind));
    Masks::for_all(&secrets.found).applied_to("", text)
}

/// For what is exported without its logs, as the results of trials are.
pub fn masked_copy<T: Serialize + DeserializeOwned>(item: &T) -> Result<T> {
    let mut secrets = Secrets::default();
    secrets.search("", &json!(item));
    LogMasker::new(Masks::for_all(&secrets.found)).masked(item)
}

impl Secrets {
    pub fn found_in(bundles: &[Bundle]) -> Self {
        let mut secrets = Self::default();
        for Bundle { comparison, logs, snapshots } in bundles {
            secrets.search("", &json!(comparison));
            secrets.search_blobs(snapshots);
            for RunLog { events, blobs, annotations, imports } in logs {
                secrets.search("", &json!([events, annotations]));
                for state in imports.iter().flat_map(|(_, state)| state) {
                    secrets.search("", &serde_json::from_str(state).unwrap_or_default());
                }
                secrets.search_blobs(blobs);
            }
        }
        // A hash of Passlight's own looks like a key, and may stand beside a telling word.
        let blobs = bundles.iter().flat_map(|bundle| &bundle.logs).flat_map(|log| &log.blobs);
        blobs.for_each(|blob| _ = secrets.found.remove(&blob.hash.to_string()));
        secrets
    }

    /// Keys first.
    pub fn list(&self) -> Vec<Secret> {
        let shown = |(text, &kind): (&String, &SecretKind)| match kind {
            SecretKind::Address => Secret { kind, shown: text.clone() },
            SecretKind::Key => {
                let length = text.chars().count();
                let start = text.chars().take((length / 5).min(6)).join("");
                let end = text.chars().skip(if length < 30 { length } else { length - 3 }).join("");
                Secret { kind, shown: format!("{start}…{end}") }
            }
        };
        self.found.iter().map(shown).sorted_by_key(|it| it.kind == SecretKind::Address).collect()
    }

    /// Also leaves out raw responses and tokens, which spell the same text in pieces.
    pub fn mask(&self, bundles: &mut [Bundle]) -> Result<()> {
        if self.found.is_empty() {
            return Ok(());
        }
        let mut masker = LogMasker::new(Masks::for_all(&self.found));
        bundles.iter_mut().try_for_each(|bundle| masker.mask(bundle))
    }

    fn search_blobs(&mut self, blobs: &[Blob]) {
        for blob in blobs {
            self.search("", &serde_json::from_str(&blob.body).unwrap_or_default());
        }
    }

    fn search(&mut self, name: &str, value: &Value) {
        match value {
            Value::String(text) if !is_telling(name) && !self.searched.insert(text.clone()) => {}
            Value::String(text) => {
                let text = Unescaped::of(text).text;
                let found = secrets_in(name, &text).into_iter();
                self.found.extend(found.map(|(place, kind)| (text[place].into(), kind)));
            }
            Value::Array(items) => {
                named_items(name, items).for_each(|(name, item)| self.search(name, item))
            }
            Value::Object(fields) => fields.iter().for_each(|(own, field)| {
                if own.len() > mask::LONGEST_OWN_NAME || own.contains('@') {
                    self.search("", &own.as_str().into());
                }
                self.search(name_of(own, value, name), field);
            }),
            _ => {}
        }
    }
}

/// In `{"name": "API_KEY", "value": "…"}`, the value goes by the name beside it, or else by the `outer` one.
fn name_of<'a>(field: &'a str, object: &'a Value, outer: &'a str) -> &'a str {
    let beside = || object.get("name").or(object.get("key"))?.as_str();
    let only_holds = ["value", "values", "stringValue", "arrayValue", "default"].contains(&field);
    if only_holds { beside().unwrap_or(outer) } else { field }
}

/// In `["--password", "…"]` and `["x-api-key", "…"]`, an item goes by the one before it.
fn named_items<'a>(
    outer: &'a str,
    items: &'a [Value],
) -> impl Iterator<Item = (&'a str, &'a Value)> {
    let is_a_name = move |text: &&str| {
        text.len() < 40
            && (text.starts_with("--")
                || items.len() == 2 && !text.contains(' ') && text.contains('-'))
    };
    let text_of = |item: &'a Value| item.get("stringValue").unwrap_or(item).as_str();
    let names = items.iter().map(move |item| text_of(item).filter(is_a_name).unwrap_or(outer));
    std::iter::once(outer).chain(names).zip(items)
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

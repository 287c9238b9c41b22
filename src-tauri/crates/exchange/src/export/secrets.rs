//! Finds text that looks like a key or an e-mail address, and masks it.
//!
//! It goes by looks, so it can miss a key and flag what is none.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use passlight_trace::{Blob, Body, Bundle, Hash, Problem, Result, RunLog};
use regex::{Captures, Regex};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ts_rs::TS;

/// JSON inside text has `\n` where a line begins, which is no word boundary.
const PATTERN: &str = r#"(?x-u)
    \\[nrt]@  # a line that begins with @, such as a decorator, is passed over
    | (?:\\[nrt]|\b)
    (?:
        (?<known>
            (?:sk|pk|rk)[-_][\w-]{20,} | (?:gsk_|xai-|tvly-|hf_|lsv2_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-)[\w-]{20,}
            | AIza[\w-]{35} | A[KS]IA[0-9A-Z]{16} | eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}
        )
        | (?<address> [\w.%+-]{1,64}@[a-zA-Z0-9][a-zA-Z0-9.-]*\.[a-zA-Z]{2,} )
    )
    | (?<private> -----BEGIN[A-Z\x20]*PRIVATE\x20KEY-----[\x00-\x7f]*?-----END[A-Z\x20]*PRIVATE\x20KEY----- )
    | (?i:api[_-]?key|access[_-]key|secret|password|token|bearer) (?:[\\"']*\s*[:=]\s*[\\"']*|\x20)
      (?<named> [\w/+-]{20,}=* )
"#;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Secret {
    pub kind: SecretKind,
    /// An address in full, and only the ends of a key.
    pub shown: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SecretKind {
    Key,
    Address,
}

/// All that was found, by its text.
pub struct Secrets(BTreeMap<String, SecretKind>);

impl Secrets {
    pub fn found_in(bundles: &[Bundle]) -> Self {
        let mut found = Self(BTreeMap::new());
        for Bundle { comparison, logs, snapshots } in bundles {
            found.search("", &json!(comparison));
            found.search_blobs(snapshots);
            for RunLog { events, blobs, annotations, imports } in logs {
                found.search("", &json!([events, annotations, imports]));
                found.search_blobs(blobs);
            }
        }
        found
    }

    /// Keys first.
    pub fn list(&self) -> Vec<Secret> {
        let shown = |(text, &kind): (&String, &SecretKind)| match kind {
            SecretKind::Address => Secret { kind, shown: text.clone() },
            SecretKind::Key => {
                Secret { kind, shown: format!("{}…{}", &text[..6], &text[text.len() - 3..]) }
            }
        };
        let mut list: Vec<Secret> = self.0.iter().map(shown).collect();
        list.sort_by_key(|secret| secret.kind == SecretKind::Address);
        list
    }

    /// Also leaves out raw responses and tokens, which spell the same text in pieces.
    pub fn mask(&self, bundles: &mut [Bundle]) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        // One secret may begin with another, so the longest is tried first.
        let mut texts: Vec<&String> = self.0.keys().collect();
        texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
        let pattern = texts.iter().map(|text| regex::escape(text)).collect::<Vec<_>>().join("|");
        let pattern =
            regex::RegexBuilder::new(&pattern).size_limit(1 << 30).build().map_err(unmaskable)?;
        // Each has a number, so that two addresses can still be told apart.
        let word = |kind: &SecretKind| if *kind == SecretKind::Key { "key" } else { "address" };
        let masks =
            self.0.iter().zip(1..).map(|((text, kind), number)| {
                (text.as_str(), format!("[{} {number}]", word(kind)))
            });
        let mut masker = Masker { pattern, masks: masks.collect(), new_hashes: HashMap::new() };
        for Bundle { comparison, logs, snapshots } in bundles {
            for snapshot in snapshots {
                *snapshot = masker.masked_blob(snapshot)?;
            }
            logs.iter_mut().try_for_each(|log| masker.mask_log(log))?;
            *comparison = masker.masked(comparison)?;
        }
        Ok(())
    }

    fn search_blobs(&mut self, blobs: &[Blob]) {
        for blob in blobs {
            self.search("", &serde_json::from_str(&blob.body).unwrap_or_default());
        }
    }

    /// `name` is that of the field, which may be all that marks a key.
    fn search(&mut self, name: &str, value: &Value) {
        static SECRET: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(PATTERN).ok());
        match value {
            Value::String(text) if text.starts_with("data:image/") => {}
            Value::String(text) => {
                let text = format!("{name}: {text}");
                self.0.extend(
                    SECRET
                        .iter()
                        .flat_map(|secret| secret.captures_iter(&text))
                        .filter_map(secret_in),
                );
            }
            Value::Array(items) => items.iter().for_each(|item| self.search(name, item)),
            Value::Object(fields) => fields.iter().for_each(|(name, field)| {
                self.search("", &name.as_str().into());
                self.search(name, field);
            }),
            _ => {}
        }
    }
}

fn secret_in(found: Captures) -> Option<(String, SecretKind)> {
    if let Some(address) = found.name("address") {
        return Some((address.as_str().into(), SecretKind::Address));
    }
    // A long name from a program has no digit, and a key almost always has.
    let key = ["known", "private", "named"].iter().find_map(|name| found.name(name))?.as_str();
    key.contains(|c: char| c.is_ascii_digit()).then(|| (key.into(), SecretKind::Key))
}

struct Masker<'a> {
    pattern: Regex,
    masks: HashMap<&'a str, String>,
    /// A blob is named by its content, so a masked one has a new name, and so have all after it.
    new_hashes: HashMap<String, String>,
}

impl Masker<'_> {
    fn mask_log(&mut self, log: &mut RunLog) -> Result<()> {
        let mut old: HashMap<Hash, Blob> =
            log.blobs.drain(..).map(|blob| (blob.hash.clone(), blob)).collect();
        let ends = log.events.iter_mut().filter_map(|event| {
            if let Body::End(end) = &mut event.body { Some(end) } else { None }
        });
        for receipt in ends.filter_map(|end| end.receipt.take()) {
            for mut head in receipt.heads().map(Option::clone) {
                while let Some(blob) = head.and_then(|hash| old.remove(&hash)) {
                    head = blob.previous;
                }
            }
        }
        let mut heads: Vec<Hash> = old.keys().cloned().collect();
        heads.sort_by_cached_key(Hash::to_string);
        for head in heads {
            let (mut chain, mut next) = (Vec::new(), Some(head));
            while let Some(blob) = next.and_then(|hash| old.remove(&hash)) {
                next = blob.previous.clone();
                chain.push(blob);
            }
            for blob in chain.into_iter().rev() {
                log.blobs.push(self.masked_blob(&blob)?);
            }
        }
        (log.events, log.annotations) = (self.masked(&log.events)?, self.masked(&log.annotations)?);
        for state in log.imports.iter_mut().flat_map(|(_, state)| state) {
            *state = self
                .masked(&serde_json::from_str::<Value>(state).map_err(unmaskable)?)?
                .to_string();
        }
        Ok(())
    }

    fn masked_blob(&mut self, blob: &Blob) -> Result<Blob> {
        let body: Value = serde_json::from_str(&blob.body).map_err(unmaskable)?;
        let masked = Blob::new(self.masked(&blob.previous)?, self.masked(&body)?.to_string());
        self.new_hashes.insert(blob.hash.to_string(), masked.hash.to_string());
        Ok(masked)
    }

    fn masked<T: Serialize + DeserializeOwned>(&self, item: &T) -> Result<T> {
        serde_json::from_value(self.masked_value(json!(item))).map_err(unmaskable)
    }

    fn masked_value(&self, value: Value) -> Value {
        let masked = |text: &str| {
            self.pattern
                .replace_all(text, |found: &Captures| self.masks[&found[0]].clone())
                .into_owned()
        };
        match value {
            Value::String(text) => {
                self.new_hashes.get(&text).cloned().unwrap_or_else(|| masked(&text)).into()
            }
            Value::Array(items) => items.into_iter().map(|item| self.masked_value(item)).collect(),
            Value::Object(fields) => fields
                .into_iter()
                .map(|(name, field)| (masked(&name), self.masked_value(field)))
                .collect(),
            other => other,
        }
    }
}

fn unmaskable(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("The runs cannot be masked: {error}."), "Export fewer at a time.")
}

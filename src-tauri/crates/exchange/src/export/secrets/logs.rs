//! Masks a whole log, and keeps its chains of blobs intact.

use std::collections::HashMap;

use itertools::Itertools;
use passlight_trace::{Blob, Body, Bundle, Hash, Problem, Result, RunLog};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::mask::Masks;
use super::{name_of, named_items};

pub struct LogMasker<'a> {
    masks: Masks<'a>,
    /// A blob is named by its content, so a masked one has a new name, and so have all after it.
    new_hashes: HashMap<String, String>,
}

impl<'a> LogMasker<'a> {
    pub fn new(masks: Masks<'a>) -> Self {
        Self { masks, new_hashes: HashMap::new() }
    }

    pub fn mask(&mut self, Bundle { comparison, logs, snapshots }: &mut Bundle) -> Result<()> {
        for snapshot in snapshots {
            *snapshot = self.masked_blob(snapshot)?;
        }
        logs.iter_mut().try_for_each(|log| self.mask_log(log))?;
        *comparison = self.masked(comparison)?;
        comparison.runs.iter_mut().for_each(|run| run.setup.masked = true);
        Ok(())
    }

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
        for head in old.keys().cloned().sorted_by_cached_key(Hash::to_string) {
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
            *state = self.masked_json(state)?;
        }
        Ok(())
    }

    fn masked_blob(&mut self, blob: &Blob) -> Result<Blob> {
        let masked = Blob::new(self.masked(&blob.previous)?, self.masked_json(&blob.body)?);
        self.new_hashes.insert(blob.hash.to_string(), masked.hash.to_string());
        Ok(masked)
    }

    fn masked_json(&self, json: &str) -> Result<String> {
        Ok(self.masked_value("", &serde_json::from_str(json).map_err(unmaskable)?).to_string())
    }

    pub fn masked<T: Serialize + DeserializeOwned>(&self, item: &T) -> Result<T> {
        serde_json::from_value(self.masked_value("", &json!(item))).map_err(unmaskable)
    }

    fn masked_value(&self, name: &str, value: &Value) -> Value {
        match value {
            Value::String(text) => {
                let new_hash = self.new_hashes.get(text).cloned();
                new_hash.unwrap_or_else(|| self.masks.applied_to(name, text)).into()
            }
            Value::Array(items) => {
                named_items(name, items).map(|(name, item)| self.masked_value(name, item)).collect()
            }
            Value::Object(fields) => {
                let field = |(own, field): (&String, _)| {
                    let field = self.masked_value(name_of(own, value, name), field);
                    (self.masks.applied_to("", own), field)
                };
                fields.iter().map(field).collect()
            }
            other => other.clone(),
        }
    }
}

fn unmaskable(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("The runs cannot be masked: {error}."), "Export fewer at a time.")
}

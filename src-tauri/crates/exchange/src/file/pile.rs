//! Sorts a file's records by the run that they belong to, on disk if they are many.
//!
//! Nothing is saved until the whole file has proved readable, and a run's spans may lie anywhere in it.

use std::collections::HashMap;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use serde_json::Value;
use tempfile::SpooledTempFile;

const MOST_IN_MEMORY: usize = 32 << 20;

pub struct Pile {
    /// A format may know a quicker way for its records.
    pub parse: fn(&str) -> serde_json::Result<Value>,
    texts: BufWriter<SpooledTempFile>,
    length: u64,
    /// In the order in which they first appear.
    groups: Vec<(String, Vec<Place>)>,
    group_of: HashMap<String, usize>,
    contexts: Vec<Value>,
    context_of: HashMap<String, usize>,
    context: usize,
}

#[derive(Clone, Copy)]
struct Place {
    start: u64,
    length: usize,
    context: usize,
}

/// One record of a run.
pub struct Piece<'a> {
    pub record: Value,
    /// What the file says once for many records, such as which service they are from.
    pub context: &'a Value,
}

pub type Pieces<'a, 'b> = &'b mut dyn Iterator<Item = Piece<'a>>;

impl Default for Pile {
    fn default() -> Self {
        Self {
            parse: |text| serde_json::from_str(text),
            texts: BufWriter::with_capacity(1 << 18, SpooledTempFile::new(MOST_IN_MEMORY)),
            length: 0,
            groups: Vec::new(),
            group_of: HashMap::new(),
            contexts: vec![Value::Null],
            context_of: HashMap::new(),
            context: 0,
        }
    }
}

impl Pile {
    /// For the records that are added from now on.
    pub fn set_context(&mut self, context: Value) {
        self.context = *self.context_of.entry(context.to_string()).or_insert_with(|| {
            self.contexts.push(context);
            self.contexts.len() - 1
        });
    }

    pub fn add(&mut self, key: &str, record: &str) -> io::Result<()> {
        let group = self.group_of.get(key).copied().unwrap_or_else(|| {
            self.group_of.insert(key.into(), self.groups.len());
            self.groups.push((key.into(), Vec::new()));
            self.groups.len() - 1
        });
        let place = Place { start: self.length, length: record.len(), context: self.context };
        self.groups[group].1.push(place);
        self.length += record.len() as u64;
        self.texts.write_all(record.as_bytes())
    }

    /// For a record that is a whole run.
    pub fn add_alone(&mut self, record: &str) -> io::Result<()> {
        self.add(&format!("run {}", self.groups.len()), record)
    }

    pub fn runs(&self) -> usize {
        self.groups.len()
    }

    /// Gives `read` the key and the records of one run.
    pub fn read<T>(&mut self, run: usize, read: impl FnOnce(&str, Pieces) -> T) -> io::Result<T> {
        self.texts.flush()?;
        let Self { parse, texts, groups, contexts, .. } = self;
        let ((key, places), mut fault) = (&groups[run], None);
        let mut load = |place: &Place| {
            let mut text = vec![0; place.length];
            texts.seek(SeekFrom::Start(place.start))?;
            texts.get_mut().read_exact(&mut text)?;
            let record = parse(str::from_utf8(&text).map_err(io::Error::other)?)?;
            Ok(Piece { record, context: &contexts[place.context] })
        };
        let mut pieces = places
            .iter()
            .map_while(|place| load(place).map_err(|error: io::Error| fault = Some(error)).ok());
        let result = read(key, &mut pieces);
        fault.map_or(Ok(result), Err)
    }
}

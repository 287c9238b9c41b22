//! Gets runs ready to be shared: as a file, or pushed to a collector.

mod push;
mod script;
mod viewer;

use std::sync::Arc;

use itertools::Itertools;
use passlight_exchange::export::otlp::Spans;
use passlight_exchange::export::secrets::Secrets;
use passlight_exchange::export::{markdown, native};
use passlight_trace::{Bundle, Comparison, Problem, Result, Store};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::push::Collector;
pub use self::viewer::ViewerData;
use crate::library::{FoundRun, Library, OpenComparison, open_in};
use crate::models::Models;
use crate::running::Runner;
use crate::scenarios::Scenarios;

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(default)]
pub struct Selection {
    /// Whole, with all their lanes.
    pub comparisons: Vec<String>,
    /// Each with the turns before it. Runs of one comparison stay side by side.
    pub runs: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ExportFormat {
    Passlight,
    Otlp,
    Html,
    Markdown,
    /// The first agent lane, as a script.
    Python,
}

#[derive(Debug, Serialize, TS)]
pub struct ExportedFile {
    /// A name to propose.
    pub name: String,
    pub text: String,
}

/// A copy of the chosen runs. Masking changes only this.
pub struct Export(Vec<Bundle>);

/// Gets runs ready to be shared.
pub struct Exporter {
    models: Arc<Models>,
    library: Arc<Library>,
    scenarios: Arc<Scenarios>,
    runner: Arc<Runner>,
}

impl Exporter {
    pub(crate) fn new(
        models: &Arc<Models>,
        library: &Arc<Library>,
        scenarios: &Arc<Scenarios>,
        runner: &Arc<Runner>,
    ) -> Self {
        Self {
            models: models.clone(),
            library: library.clone(),
            scenarios: scenarios.clone(),
            runner: runner.clone(),
        }
    }

    pub(crate) fn open_masked(&self, run: String) -> Result<OpenComparison> {
        let comparison = self.library.find_run(&run)?.run.comparison;
        let export = self.export(&Selection { comparisons: Vec::new(), runs: vec![run] })?;
        open_in(&export.masked(true)?.store()?, &comparison, None)
    }

    pub fn export(&self, Selection { comparisons, runs }: &Selection) -> Result<Export> {
        let (mut ids, mut wanted) = (comparisons.clone(), Vec::new());
        for run in runs {
            let FoundRun { run, store } = self.library.find_run(run)?;
            let comparison = store.comparison(&run.comparison)?;
            wanted.extend(comparison.lane_up_to(&run).iter().map(|turn| turn.id.clone()));
            ids.push(run.comparison);
        }
        if ids.is_empty() {
            return Err(Problem::new("Nothing is chosen.", "Choose a run or a comparison."));
        }
        let bundle = |id: &String| {
            let mut bundle = self.library.store_of(id)?.bundle(id)?;
            bundle.retain(|run| wanted.contains(&run.id) || comparisons.contains(id));
            Ok(bundle)
        };
        ids.iter().unique().map(bundle).try_collect().map(Export)
    }
}

impl Export {
    pub fn secrets(&self) -> Secrets {
        Secrets::found_in(&self.0)
    }

    pub fn masked(self, mask: bool) -> Result<Self> {
        match mask.then(|| self.secrets()) {
            Some(secrets) => self.without(&secrets),
            None => Ok(self),
        }
    }

    pub fn without(mut self, secrets: &Secrets) -> Result<Self> {
        secrets.mask(&mut self.0).map(|()| self)
    }

    /// How many notes the user has written on its runs.
    pub fn notes(&self) -> usize {
        self.0.iter().flat_map(|bundle| &bundle.logs).map(|log| log.annotations.len()).sum()
    }

    pub fn with_notes(mut self, keeps_them: bool) -> Self {
        let logs = self.0.iter_mut().flat_map(|bundle| &mut bundle.logs);
        logs.filter(|_| !keeps_them).for_each(|log| log.annotations.clear());
        self
    }

    pub fn file(&self, exporter: &Exporter, format: ExportFormat) -> Result<ExportedFile> {
        let (ending, text) = match format {
            ExportFormat::Passlight => ("passlight", native::write(&self.0)),
            ExportFormat::Otlp => ("otlp.json", self.spans()?.to_json()),
            ExportFormat::Html => ("html", viewer::page(exporter, &self.store()?, &self.0)?),
            ExportFormat::Python => ("py", exporter.script_of_runs(&self.0, &self.store()?)?),
            ExportFormat::Markdown => ("md", markdown::write(&self.store()?, &self.comparisons())?),
        };
        let title =
            if let [only] = &self.0[..] { &only.comparison.title } else { "" }.to_lowercase();
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name: String = words.take(6).join("-").chars().take(48).collect();
        let name = format!("{}.{ending}", if name.is_empty() { "runs" } else { &name });
        Ok(ExportedFile { name, text })
    }

    pub fn spans(&self) -> Result<Spans> {
        Spans::of(&self.store()?, &self.comparisons())
    }

    /// The same code reads the copy as reads the library.
    fn store(&self) -> Result<Store> {
        let store = Store::in_memory()?;
        store.add_bundles(&self.0).map(|_| store)
    }

    fn comparisons(&self) -> Vec<Comparison> {
        self.0.iter().map(|bundle| bundle.comparison.clone()).collect()
    }
}

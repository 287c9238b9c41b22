//! One HTML file: the UI's own viewer, with all the answers that it would get from the service.

use std::collections::BTreeMap;

use itertools::Itertools;
use passlight_engine::{Bot, Scenario};
use passlight_models::{LocalModel, Machine};
use passlight_trace::{
    Action, Body, Bundle, End, Hash, Problem, Receipt, Result, Run, RunLog, Store,
};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::Exporter;
use crate::library::{OpenComparison, open_in};
use crate::scenarios::descriptions::{BotInfo, ScenarioInfo};
use crate::ui_files::Ui;

/// The viewer is built with this empty element.
const SLOT: &str = r#"<script type="application/json" id="passlight-data">"#;

#[derive(Serialize, TS)]
pub struct ViewerData {
    pub bots: Vec<BotInfo>,
    /// Those that the runs are of.
    pub scenarios: Vec<ScenarioInfo>,
    /// Those that the runs used, for their titles.
    pub local_models: Vec<LocalModel>,
    pub comparisons: Vec<OpenComparison>,
    /// By the id of the run.
    pub logs: BTreeMap<String, ViewerLog>,
}

/// A stack stays a chain, so the page grows with the run and not with its square.
#[derive(Serialize, TS)]
pub struct ViewerLog {
    /// By its hash: the hash of the item before, and the item.
    pub blobs: BTreeMap<String, (Option<Hash>, Value)>,
    /// By the path of the model call, or of the call to an MCP server.
    pub calls: BTreeMap<String, ViewerCall>,
}

#[derive(Default, Serialize, TS)]
pub struct ViewerCall {
    pub resent: Option<u32>,
    pub receipt: Receipt,
}

pub fn page(exporter: &Exporter, store: &Store, bundles: &[Bundle]) -> Result<String> {
    let runs = || bundles.iter().flat_map(|bundle| bundle.comparison.runs.iter().zip(&bundle.logs));
    // Loading a snapshot parses its files, and most runs share theirs.
    let scenarios = runs()
        .unique_by(|(run, _)| (&run.setup.scenario, &run.setup.snapshot))
        .filter_map(|(run, _)| exporter.scenarios.as_run(run, store).ok())
        .unique_by(|scenario| (scenario.id.clone(), scenario.version.clone()));
    let is_used = |spec: &String| runs().any(|(run, _)| run.setup.model.as_ref() == Some(spec));
    let mut local_models = exporter.models.local.list(&Machine::this());
    local_models.retain(|model| is_used(&model.spec));
    let open = |bundle: &Bundle| open_in(store, &bundle.comparison.id, None);
    let logs = runs().map(|(run, log)| log_of(store, run, log).map(|log| (run.id.clone(), log)));
    let data = ViewerData {
        bots: Bot::ALL.map(BotInfo::from).into(),
        scenarios: scenarios.map(|scenario| exporter.scenarios.info(&scenario, None)).collect(),
        local_models,
        comparisons: bundles.iter().map(open).try_collect()?,
        logs: logs.try_collect()?,
    };
    // With no `<` in it, no text can end the element that it is in.
    let json = serde_json::json!(data).to_string().replace('<', "\\u003c");
    let viewer =
        Ui::get("viewer.html").map(|file| String::from_utf8_lossy(&file.data).into_owned());
    let halves = viewer.as_ref().and_then(|viewer| viewer.split_once(SLOT));
    let (before, after) =
        halves.ok_or_else(|| Problem::new("The viewer has not been built.", "Run scripts/run."))?;
    Ok([before, SLOT, &json, after].concat())
}

fn log_of(store: &Store, run: &Run, RunLog { events, blobs, .. }: &RunLog) -> Result<ViewerLog> {
    let mut calls = BTreeMap::<String, ViewerCall>::new();
    for event in events {
        match &event.body {
            Body::Begin { action: Action::Model(_), .. } => {
                let resent = store.model_call(&run.id, &event.path)?.resent;
                calls.entry(event.path.to_string()).or_default().resent = resent;
            }
            Body::End(End { receipt: Some(receipt), .. }) => {
                calls.entry(event.path.to_string()).or_default().receipt = receipt.clone();
            }
            _ => {}
        }
    }
    // A bundled scenario has no code of its own to show.
    let snapshot = store
        .snapshot_of(run)?
        .filter(|it| !Scenario::is_a_release_of_bundled(&run.setup.scenario, &it.files));
    let snapshot = snapshot.map(|snapshot| snapshot.to_blob());
    let blobs = blobs.iter().chain(&snapshot).map(|blob| {
        let item = serde_json::from_str(&blob.body).unwrap_or_default();
        (blob.hash.to_string(), (blob.previous.clone(), item))
    });
    Ok(ViewerLog { blobs: blobs.collect(), calls })
}

//! Downloads that were asked for on the Models screen, and go on in the background.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use passlight_models::{Choice, LocalChoice, Preparation};
use passlight_trace::{Problem, Result, lock};
use tokio_util::sync::CancellationToken;

use super::Models;
use crate::updates::{Download, DownloadState, Update};

pub struct Downloading {
    cancel: CancellationToken,
    download: Download,
}

pub fn local_choice(spec: &str) -> Result<LocalChoice> {
    match Choice::parse(spec, None) {
        Ok(Choice::Local(choice)) => Ok(choice),
        Err(problem) if spec.starts_with("local:") => Err(problem),
        _ => Err(Problem::new(
            format!("\"{spec}\" is no local model."),
            "Their names start with local:, as in local:starter.",
        )),
    }
}

impl Models {
    pub(crate) fn start_download(self: &Arc<Self>, spec: String) -> Result<()> {
        let (choice, cancel) = (local_choice(&spec)?, CancellationToken::new());
        let state =
            DownloadState::Going { preparation: Preparation::Downloading { done: 0, total: 0 } };
        let download = Download { spec: spec.clone(), state: state.clone() };
        match lock(&self.downloading).entry(spec.clone()) {
            Entry::Occupied(_) => return Ok(()),
            Entry::Vacant(free) => free.insert(Downloading { cancel: cancel.clone(), download }),
        };
        self.report_download(&spec, state);

        let models = self.clone();
        tokio::spawn(async move {
            let report =
                |preparation| models.report_download(&spec, DownloadState::Going { preparation });
            let end = match cancel.run_until_cancelled(models.local.fetch(&choice, &report)).await {
                Some(Ok(_)) => DownloadState::Done,
                Some(Err(problem)) => DownloadState::Failed { problem },
                None => DownloadState::Cancelled,
            };
            lock(&models.downloading).remove(&spec);
            models.report_download(&spec, end);
        });
        Ok(())
    }

    pub(crate) fn cancel_download(&self, spec: &str) {
        if let Some(downloading) = lock(&self.downloading).get(spec) {
            downloading.cancel.cancel();
        }
    }

    pub(crate) fn cancel_downloads(&self) {
        lock(&self.downloading).values().for_each(|downloading| downloading.cancel.cancel());
    }

    pub(crate) fn downloads(&self) -> Vec<Download> {
        lock(&self.downloading).values().map(|each| each.download.clone()).collect()
    }

    fn report_download(&self, spec: &str, state: DownloadState) {
        if let Some(downloading) = lock(&self.downloading).get_mut(spec) {
            downloading.download.state = state.clone();
        }
        let download = Download { spec: spec.into(), state };
        self.listeners.latest(&format!("download {spec}"), Update::Download { download });
    }
}

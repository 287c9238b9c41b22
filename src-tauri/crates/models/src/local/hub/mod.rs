//! Downloads files from the Hugging Face hub, resuming where an earlier try stopped.
//! The hub's own Rust client is not used, because it starts a broken download from the beginning.

mod listing;

use std::fs::{self, File, OpenOptions};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use passlight_net::http::{self, env_var, root_cause};
use passlight_trace::{Problem, Result};
use reqwest::header::RANGE;
use reqwest::{Client, RequestBuilder, StatusCode, Url};
use sha2::{Digest, Sha256};
use tokio::time::{sleep, timeout};

pub use self::listing::{HubModel, pick};
use super::background::in_background;
use super::files::{disk_problem, size_of};
use crate::{Preparation, ReportPreparation};

/// How many tries in a row may bring nothing new before the download gives up.
const FRUITLESS_TRIES: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Repository<'a> {
    pub name: &'a str,
    pub commit: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HubFile<'a> {
    pub name: &'a str,
    pub bytes: u64,
    pub sha256: &'a str,
}

pub struct Hub {
    pub endpoint: String,
    pub token: Option<String>,
    pub offline: bool,
    /// Where Hugging Face's own tools keep what they have downloaded.
    pub cache: Option<PathBuf>,
    pub timeout: Duration,
}

enum Setback {
    /// Trying again may help.
    Passing(String),
    Final(Problem),
}

impl Hub {
    /// Reads the variables that Hugging Face's own tools read.
    pub fn from_env() -> Self {
        let path = |name| env_var(name).map(PathBuf::from);
        let user_cache = path("XDG_CACHE_HOME").or_else(|| Some(dirs::home_dir()?.join(".cache")));
        let home = path("HF_HOME").or_else(|| Some(user_cache?.join("huggingface")));
        let saved_token = || {
            let file = path("HF_TOKEN_PATH").or_else(|| Some(home.as_ref()?.join("token")))?;
            Some(fs::read_to_string(file).ok()?.trim().to_owned()).filter(|token| !token.is_empty())
        };
        let is_on = |value: String| ["1", "true", "yes", "on"].contains(&&*value.to_lowercase());
        let seconds = env_var("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|value| value.parse().ok());
        Self {
            endpoint: env_var("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            token: env_var("HF_TOKEN").or_else(saved_token),
            offline: env_var("HF_HUB_OFFLINE").is_some_and(is_on),
            cache: path("HF_HUB_CACHE").or_else(|| Some(home?.join("hub"))),
            timeout: Duration::from_secs(seconds.unwrap_or(30)),
        }
    }

    /// Fetches the files in turn, and reports on them as one download.
    pub async fn fetch_all(
        &self,
        repository: Repository<'_>,
        files: &[HubFile<'_>],
        folder: &Path,
        report: ReportPreparation<'_>,
    ) -> Result<Vec<PathBuf>> {
        let total = files.iter().map(|file| file.bytes).fold(0, u64::saturating_add);
        let (mut paths, mut before) = (Vec::new(), 0);
        for &file in files {
            let report = |preparation| match preparation {
                Preparation::Downloading { done, .. } => {
                    report(Preparation::Downloading { done: before + done, total })
                }
                other => report(other),
            };
            paths.push(self.fetch(repository, file, folder, &report).await?);
            before += file.bytes;
        }
        Ok(paths)
    }

    /// Returns the path of a checked copy of `file`, downloading it to `folder` unless
    /// Hugging Face's cache has it.
    pub async fn fetch(
        &self,
        repository: Repository<'_>,
        file: HubFile<'_>,
        folder: &Path,
        report: ReportPreparation<'_>,
    ) -> Result<PathBuf> {
        if let Some(cached) = self.cached(repository, file)
            && is_intact(&cached, file, report).await?
        {
            return Ok(cached);
        }
        let path = folder.join(file.name.rsplit('/').next().unwrap_or(file.name));
        let route = format!("{}/resolve/{}/{}", repository.name, repository.commit, file.name);
        let downloaded = self.download(&route, file, &path, report).await;
        downloaded.map_err(|problem| {
            problem.about(&format!("{} cannot be downloaded", repository.name))
        })?;
        if !is_intact(&path, file, report).await? {
            fs::remove_file(&path).map_err(|error| disk_problem(&path, &error))?;
            return Err(Problem::new(
                format!("The download of {} from {} is damaged.", file.name, repository.name),
                "It has been deleted. Try again, and check any proxy or HF_ENDPOINT mirror.",
            ));
        }
        Ok(path)
    }

    fn url(&self, route: &str) -> Result<Url> {
        if self.offline {
            return Err(Problem::new("HF_HUB_OFFLINE is set.", "Unset it for this one download."));
        }
        Url::parse(&format!("{}/{route}", self.endpoint.trim_end_matches('/'))).map_err(|error| {
            Problem::new(format!("HF_ENDPOINT is not a URL ({error})."), "Correct or unset it.")
        })
    }

    fn cached(&self, repository: Repository, file: HubFile) -> Option<PathBuf> {
        let folder = format!("models--{}", repository.name.replace('/', "--"));
        let snapshots = self.cache.as_ref()?.join(folder).join("snapshots");
        Some(snapshots.join(repository.commit).join(file.name))
    }

    fn request(&self, client: &Client, url: Url) -> RequestBuilder {
        match &self.token {
            Some(token) => client.get(url).bearer_auth(token),
            None => client.get(url),
        }
    }

    async fn download(
        &self,
        route: &str,
        file: HubFile<'_>,
        path: &Path,
        report: ReportPreparation<'_>,
    ) -> Result<()> {
        let mut most = size_of(path);
        if most >= file.bytes {
            return Ok(());
        }
        let url = self.url(route)?;
        // The hub redirects to its file servers. reqwest drops the token when the host changes.
        let client = http::client_for(&url, http::Redirects::Follow)?;
        let mut fruitless = 0;
        loop {
            let reason = match self.append_rest(&client, &url, file, path, report).await {
                Ok(()) => return Ok(()),
                Err(Setback::Final(problem)) => return Err(problem),
                Err(Setback::Passing(reason)) => reason,
            };
            fruitless = if size_of(path) > most { 0 } else { fruitless + 1 };
            most = most.max(size_of(path));
            if fruitless == FRUITLESS_TRIES {
                return Err(Problem::new(
                    format!("{reason}."),
                    "Check the network and any proxy, then try again; it resumes where it stopped.",
                ));
            }
            sleep(Duration::from_millis(500) * fruitless).await;
        }
    }

    async fn append_rest(
        &self,
        client: &Client,
        url: &Url,
        file: HubFile<'_>,
        path: &Path,
        report: ReportPreparation<'_>,
    ) -> Result<(), Setback> {
        let silent = |_| Setback::Passing("the hub stopped answering".into());
        let broken = |error: reqwest::Error| Setback::Passing(root_cause(&error));
        let unwritable = |error| Setback::Final(disk_problem(path, &error));

        let mut have = size_of(path);
        report(Preparation::Downloading { done: have, total: file.bytes });
        let mut request = self.request(client, url.clone());
        if have > 0 {
            request = request.header(RANGE, format!("bytes={have}-"));
        }
        let mut response =
            timeout(self.timeout, request.send()).await.map_err(silent)?.map_err(broken)?;
        match response.status() {
            StatusCode::PARTIAL_CONTENT => {}
            // The server ignored the range, and is sending the whole file.
            StatusCode::OK => have = 0,
            status => return Err(refusal(status)),
        }

        let mut output =
            OpenOptions::new().create(true).append(true).open(path).map_err(unwritable)?;
        output.set_len(have).map_err(unwritable)?;
        while have < file.bytes {
            let chunk =
                timeout(self.timeout, response.chunk()).await.map_err(silent)?.map_err(broken)?;
            let chunk = chunk.ok_or_else(|| Setback::Passing("the file ended early".into()))?;
            output.write_all(&chunk).map_err(unwritable)?;
            have += chunk.len() as u64;
            report(Preparation::Downloading { done: have.min(file.bytes), total: file.bytes });
        }
        Ok(())
    }
}

fn refusal(status: StatusCode) -> Setback {
    let reason = format!("the hub answered {status}");
    let remedy = match status {
        _ if status.is_server_error() => return Setback::Passing(reason),
        StatusCode::TOO_MANY_REQUESTS => {
            "That is a rate limit. Try again in a few minutes; the download resumes."
        }
        _ => "Check HF_TOKEN, HF_ENDPOINT and any proxy, or choose another model.",
    };
    Setback::Final(Problem::new(format!("{reason}."), remedy))
}

async fn is_intact(path: &Path, file: HubFile<'_>, report: ReportPreparation<'_>) -> Result<bool> {
    let path = path.to_owned();
    let hash = move |go_on: &dyn Fn(u64) -> bool| {
        let (mut input, mut hasher, mut done) = (File::open(path).ok()?, Sha256::new(), 0);
        while go_on(done) {
            match std::io::copy(&mut (&mut input).take(16 << 20), &mut hasher).ok()? {
                0 => break,
                bytes => done += bytes,
            }
        }
        Some(hex::encode(hasher.finalize()))
    };
    let total = file.bytes;
    let digest = in_background(hash, |done| report(Preparation::Checking { done, total })).await?;
    Ok(digest.is_some_and(|digest| digest == file.sha256))
}

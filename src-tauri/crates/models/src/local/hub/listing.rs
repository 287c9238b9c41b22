//! Finds the GGUF models in a repository of the hub.

use passlight_net::http::{self, root_cause};
use passlight_trace::{Problem, Result};
use reqwest::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Hub, HubFile, Repository};
use crate::json::{list, text};
use crate::local::files::parts_of;

/// In order of preference: good for their size, and fast on a CPU.
const USUAL_QUANTISATIONS: [&str; 8] =
    ["q4_k_m", "q4_k", "q4_", "q5_k_m", "q5_", "q6_", "q8_", "q3_"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HubModel {
    pub repository: String,
    pub commit: String,
    pub licence: Option<String>,
    /// The name of its file, or of the first if it has several parts.
    pub name: String,
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub bytes: u64,
    pub sha256: String,
}

impl Part {
    pub fn file(&self) -> HubFile<'_> {
        HubFile { name: &self.name, bytes: self.bytes, sha256: &self.sha256 }
    }
}

impl HubModel {
    pub fn source(&self) -> Repository<'_> {
        Repository { name: &self.repository, commit: &self.commit }
    }

    pub fn spec(&self) -> String {
        format!("local:{}:{}", self.repository, self.name)
    }

    pub fn bytes(&self) -> u64 {
        self.parts.iter().map(|part| part.bytes).fold(0, u64::saturating_add)
    }

    /// Whether `wanted` is its file's name, or the quantisation at the end of that.
    pub fn answers_to(&self, wanted: &str) -> bool {
        let (name, wanted) = (format!("/{}", self.name.to_lowercase()), wanted.to_lowercase());
        let stem = name.trim_end_matches(".gguf").split("-00001-of-").next().unwrap_or_default();
        name.ends_with(&format!("/{wanted}"))
            || stem.strip_suffix(&wanted).is_some_and(|start| start.ends_with(['-', '.', '_', '/']))
    }
}

/// The model that `wanted` names. With no wish, one in a usual quantisation, or else the smallest.
pub fn pick<'a>(models: &'a [HubModel], wanted: Option<&str>) -> Option<&'a HubModel> {
    let shortest = |fits: &dyn Fn(&HubModel) -> bool| {
        models.iter().filter(|model| fits(model)).min_by_key(|model| model.name.len())
    };
    match wanted {
        Some(wanted) => shortest(&|model| model.answers_to(wanted)),
        None => {
            let usual = |kind: &str| shortest(&|model| model.name.to_lowercase().contains(kind));
            USUAL_QUANTISATIONS
                .into_iter()
                .find_map(usual)
                .or(models.iter().min_by_key(|model| model.bytes()))
        }
    }
}

impl Hub {
    /// Smallest first, and never empty.
    pub async fn list(&self, repository: &str) -> Result<Vec<HubModel>> {
        let unlisted = |problem: Problem| {
            problem.about(&format!("{repository} cannot be looked up on the hub"))
        };
        let about =
            self.get(&format!("api/models/{repository}?blobs=true")).await.map_err(unlisted)?;
        let commit = about["sha"].as_str().filter(|sha| sha.chars().all(char::is_alphanumeric));
        let (commit, listed) = (commit.unwrap_or("main"), list(&about["siblings"]));
        let mut files: Vec<Part> = listed.iter().filter_map(part).collect();
        if files.is_empty() && listed.iter().any(|file| is_model(text(&file["rfilename"]))) {
            // Some mirrors give sizes and hashes only in the tree.
            let tree =
                self.get(&format!("api/models/{repository}/tree/{commit}?recursive=true")).await;
            files = list(&tree.map_err(unlisted)?).iter().filter_map(part).collect();
        }

        let model = |first: &Part| {
            let find = |name: String| files.iter().find(|file| file.name == name).cloned();
            let parts: Vec<Part> =
                parts_of(&first.name).into_iter().map(find).collect::<Option<_>>()?;
            (!parts.is_empty()).then(|| HubModel {
                repository: repository.into(),
                commit: commit.into(),
                licence: about["cardData"]["license"].as_str().map(str::to_owned),
                name: first.name.clone(),
                parts,
            })
        };
        let mut models: Vec<HubModel> = files.iter().filter_map(model).collect();
        models.sort_by_key(HubModel::bytes);
        if models.is_empty() {
            return Err(Problem::new(
                format!("{repository} holds no GGUF model."),
                "Look on the hub for a copy of it whose name ends in GGUF.",
            ));
        }
        Ok(models)
    }

    pub async fn find(&self, repository: &str, wanted: Option<&str>) -> Result<HubModel> {
        pick(&self.list(repository).await?, wanted).cloned().ok_or_else(|| {
            let wanted = wanted.unwrap_or_default();
            Problem::new(
                format!("{repository} has no GGUF model called \"{wanted}\"."),
                format!("`passlight models list local:{repository}` lists those that it has."),
            )
        })
    }

    async fn get(&self, route: &str) -> Result<Value> {
        let url = self.url(route)?;
        let request = self.request(&http::client_for(&url, http::Redirects::Follow)?, url);
        let failed = |error: reqwest::Error| {
            let remedy = match error.status() {
                // The hub does not tell a missing repository from a private one.
                Some(StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN | StatusCode::NOT_FOUND) => {
                    "Check its name. A private or gated one needs HF_TOKEN."
                }
                _ => "Check the network, any proxy and HF_ENDPOINT, then try again.",
            };
            let reason = match error.status() {
                Some(status) => format!("it answered {status}"),
                None if error.is_decode() => "its answer is not a listing".into(),
                None => root_cause(&error),
            };
            Problem::new(format!("{reason}."), remedy)
        };
        let response = request.timeout(self.timeout).send().await.map_err(failed)?;
        response.error_for_status().map_err(failed)?.json().await.map_err(failed)
    }
}

/// A file as the model's page or its tree describes it.
fn part(file: &Value) -> Option<Part> {
    let name =
        file["rfilename"].as_str().or(file["path"].as_str()).filter(|name| is_model(name))?;
    let sha256 = file["lfs"]["sha256"].as_str().or(file["lfs"]["oid"].as_str())?;
    let bytes = file["size"].as_u64().or(file["lfs"]["size"].as_u64())?;
    Some(Part { name: name.into(), bytes, sha256: sha256.into() })
}

fn is_model(name: &str) -> bool {
    // The name becomes part of a path and of a URL.
    let is_tame = !name.starts_with('/')
        && !name.contains("..")
        && !name.contains(['\\', ':', '?', '#', '%']);
    // These two go with a model: its eyes, and the statistics that it was quantised with.
    let is_accessory = name.contains("mmproj") || name.ends_with("imatrix.gguf");
    name.ends_with(".gguf") && is_tame && !is_accessory
}

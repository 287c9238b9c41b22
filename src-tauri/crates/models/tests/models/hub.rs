//! Downloads, against a hub on loopback.

use std::path::{Path, PathBuf};
use std::time::Duration;

use passlight_models::{Hub, HubFile, Repository};
use passlight_trace::Result;
use sha2::{Digest, Sha256};
use tempfile::tempdir;

use crate::loopback::{Loopback, Request, Response, Then};

const WEIGHTS: &[u8] = b"0123456789abcdefghij";

fn hub(server: &Loopback) -> Hub {
    let (endpoint, token) = (server.url.clone(), Some("hf_token".into()));
    Hub { endpoint, token, offline: false, cache: None, timeout: Duration::from_secs(60) }
}

async fn fetch(hub: &Hub, folder: &Path) -> Result<PathBuf> {
    let sha256 = hex::encode(Sha256::digest(WEIGHTS));
    let file = HubFile { name: "weights", bytes: WEIGHTS.len() as u64, sha256: &sha256 };
    hub.fetch(Repository { name: "owner/model", commit: "abc" }, file, folder, &|_| {}).await
}

#[tokio::test]
async fn a_download_that_keeps_breaking_resumes_each_time() {
    let server = Loopback::start(|request, _| {
        let start = request.range_start();
        Response::new(if start == 0 { 200 } else { 206 }, &WEIGHTS[start..start + 4])
            .then(Then::Break)
    });
    let folder = tempdir().unwrap();
    assert_eq!(std::fs::read(fetch(&hub(&server), folder.path()).await.unwrap()).unwrap(), WEIGHTS);
    let requests = server.requests();
    assert_eq!(requests.iter().map(Request::range_start).collect::<Vec<_>>(), [0, 4, 8, 12, 16]);
    assert_eq!(requests[0].path, "/owner/model/resolve/abc/weights");
    assert_eq!(requests[0].header("authorization"), Some("Bearer hf_token"));
}

#[tokio::test]
async fn a_server_that_ignores_the_range_starts_the_file_again() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("weights"), &WEIGHTS[..5]).unwrap();
    let path =
        fetch(&hub(&Loopback::always(Response::new(200, WEIGHTS))), folder.path()).await.unwrap();
    assert_eq!(std::fs::read(path).unwrap(), WEIGHTS);
}

#[tokio::test]
async fn a_damaged_download_is_thrown_away_so_that_the_next_try_works() {
    let server = Loopback::start(|_, earlier| {
        Response::new(200, if earlier == 0 { &[b'x'; 20] } else { WEIGHTS })
    });
    let folder = tempdir().unwrap();
    assert!(fetch(&hub(&server), folder.path()).await.unwrap_err().cause.contains("damaged"));
    assert!(fetch(&hub(&server), folder.path()).await.is_ok());
}

#[tokio::test]
async fn a_refusal_names_the_model_and_the_status() {
    let server = Loopback::always(Response::new(403, ""));
    let problem = fetch(&hub(&server), tempdir().unwrap().path()).await.unwrap_err();
    assert!(problem.cause.contains("owner/model") && problem.cause.contains("403"), "{problem}");
    assert_eq!(server.requests().len(), 1);
}

#[tokio::test]
async fn the_token_stays_with_the_hub_when_it_redirects() {
    let files = Loopback::always(Response::new(200, WEIGHTS));
    let server = Loopback::always(Response::new(302, "").header("location", &files.url));
    fetch(&hub(&server), tempdir().unwrap().path()).await.unwrap();
    assert_eq!(files.requests()[0].header("authorization"), None);
}

#[tokio::test]
async fn offline_only_hugging_faces_own_cache_will_do() {
    let server = Loopback::always(Response::new(200, WEIGHTS));
    let (folder, cache) = (tempdir().unwrap(), tempdir().unwrap());
    let hub = Hub { offline: true, cache: Some(cache.path().into()), ..hub(&server) };
    assert!(fetch(&hub, folder.path()).await.unwrap_err().cause.contains("HF_HUB_OFFLINE"));

    let snapshot = cache.path().join("models--owner--model/snapshots/abc");
    std::fs::create_dir_all(&snapshot).unwrap();
    std::fs::write(snapshot.join("weights"), WEIGHTS).unwrap();
    assert_eq!(fetch(&hub, folder.path()).await.unwrap(), snapshot.join("weights"));
    assert!(server.requests().is_empty());
}

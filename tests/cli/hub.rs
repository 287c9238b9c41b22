//! GGUF models from a hub on loopback.

use std::process::{Command, Stdio};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::loopback::{Loopback, Request, Response, Then};
use crate::{Home, Ran, contents, wait_until};

const FILES: [&str; 7] = [
    "m-F16.gguf",
    "m-Q4_K_M.gguf",
    "Q8_0/m-Q8_0-00001-of-00002.gguf",
    "Q8_0/m-Q8_0-00002-of-00002.gguf",
    "mmproj-F16.gguf",
    "../escape.gguf",
    "README.md",
];

fn bytes_of(name: &str) -> String {
    format!("GGUF, the weights of {name}.")
}

fn hub(request: &Request, _: usize) -> Response {
    if request.path.starts_with("/api/models/") {
        let file = |name| {
            let sha256 = hex::encode(Sha256::digest(bytes_of(name)));
            json!({"rfilename": name, "size": bytes_of(name).len(), "lfs": {"sha256": sha256}})
        };
        return Response::json(
            json!({"sha": "abc", "cardData": {"license": "mit"}, "siblings": FILES.map(file)}),
        );
    }
    let bytes = bytes_of(request.path.split_once("/resolve/abc/").unwrap().1);
    match request.range_start() {
        0 => Response::new(200, bytes),
        start => Response::new(206, &bytes[start..]),
    }
}

fn models(home: &Home, hub: &Loopback, arguments: &[&str]) -> Command {
    let mut command = home.with_own_hub(&hub.url, &[&["models"], arguments].concat());
    command.arg("--json");
    command
}

fn listed(home: &Home, hub: &Loopback, spec: &str) -> Option<Value> {
    let all = Ran::of(&mut models(home, hub, &[])).json();
    all["models"].as_array().unwrap().iter().find(|model| model["spec"] == spec).cloned()
}

#[test]
fn a_repositorys_models_are_listed_with_the_usual_one_recommended() {
    let found =
        Ran::of(&mut models(&Home::new(), &Loopback::start(hub), &["list", "local:o/r"])).json();
    let brief = |model: &Value| json!([model["spec"], model["licence"], model["recommended"]]);
    let expected = [
        json!(["local:o/r:m-F16.gguf", "mit", false]),
        json!(["local:o/r:m-Q4_K_M.gguf", "mit", true]),
        json!(["local:o/r:Q8_0/m-Q8_0-00001-of-00002.gguf", "mit", false]),
    ];
    assert_eq!(found["models"].as_array().unwrap().iter().map(brief).collect::<Vec<_>>(), expected);
}

#[test]
fn a_model_in_parts_is_downloaded_used_offline_and_deleted() {
    let (home, hub) = (Home::new(), Loopback::start(hub));
    let download = || Ran::of(&mut models(&home, &hub, &["download", "local:o/r:q8_0"])).json();
    let first = std::path::PathBuf::from(download()["path"].as_str().unwrap());
    assert_eq!(contents(&first.with_file_name("m-Q8_0-00002-of-00002.gguf")), bytes_of(FILES[3]));
    assert_eq!((download()["path"].as_str(), hub.requests().len()), (first.to_str(), 3));

    Ran::of(&mut models(&home, &hub, &["download", "local:o/r"])).expect(0, "m-Q4_K_M.gguf");
    Ran::of(&mut models(&home, &hub, &["delete", "local:o/r"])).expect(1, "Name the file");

    let spec = format!("local:o/r:{}", FILES[2]);
    assert_eq!(listed(&home, &hub, &spec).unwrap()["ready"], true);
    Ran::of(&mut models(&home, &hub, &["delete", &spec])).expect(0, "freed_bytes");
    assert!(!first.exists() && listed(&home, &hub, &spec).is_none());

    Ran::of(&mut models(&home, &hub, &["download", "local:o/r:Q2_K"]))
        .expect(1, "no GGUF model called \"Q2_K\"");
}

#[test]
fn a_catalogue_download_that_is_stopped_resumes() {
    let stalling = Loopback::start(|request, earlier| match earlier {
        1 => Response::new(200, "GGUF, the").then(Then::Hang),
        _ => hub(request, earlier),
    });
    let (home, spec) = (Home::new(), "local:qwen3-4b");
    let mut download =
        models(&home, &stalling, &["download", spec]).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| home.all_that_is_stored().contains("GGUF, the"));
    assert_eq!(listed(&home, &stalling, spec).unwrap()["ready"], false);
    Ran::of(&mut models(&home, &stalling, &["delete", spec])).expect(1, "is being downloaded");
    download.kill().unwrap();
    download.wait().unwrap();

    Ran::of(&mut models(&home, &stalling, &["download", spec])).expect(0, "m-Q4_K_M.gguf");
    assert_eq!(stalling.requests().pop().unwrap().range_start(), 9);
    assert_eq!(listed(&home, &stalling, spec).unwrap()["ready"], true);
}

#[test]
fn a_smollm_is_fetched_ready_made_where_the_hub_serves_it() {
    let (home, hub, spec) = (Home::new(), Loopback::start(hub), "local:smollm3");
    let path = Ran::of(&mut models(&home, &hub, &["download", spec])).json()["path"].clone();
    assert_eq!(contents(path.as_str().unwrap().as_ref()), bytes_of("m-Q4_K_M.gguf"));
    assert!(hub.requests().iter().all(|request| request.path.contains("ggml-org/SmolLM3-3B-GGUF")));
    assert_eq!(listed(&home, &hub, spec).unwrap()["ready"], true);
}

#[test]
fn a_smollm_is_converted_where_the_hub_lists_the_ready_made_file_and_refuses_it() {
    let listing = Loopback::start(|request, earlier| match earlier {
        0 => hub(request, earlier),
        _ => Response::new(403, ""),
    });
    Ran::of(&mut models(&Home::new(), &listing, &["download", "local:smollm3"]))
        .expect(1, "HuggingFaceTB/SmolLM3-3B cannot be downloaded");
}

#[test]
fn what_cannot_be_had_is_refused_before_any_download() {
    let huge = json!({"rfilename": "m.gguf", "size": 1_u64 << 50, "lfs": {"sha256": "0"}});
    let answers = [
        (Response::json(json!({"siblings": [huge]})), "is too large"),
        (
            Response::json(json!({"siblings": [{"rfilename": "model.safetensors"}]})),
            "holds no GGUF model",
        ),
        (Response::new(401, ""), "Check its name. A private or gated one needs HF_TOKEN."),
    ];
    for (answer, words) in answers {
        let hub = Loopback::always(answer);
        Ran::of(&mut models(&Home::new(), &hub, &["download", "local:o/r"])).expect(1, words);
        assert_eq!(hub.requests().len(), 1);
    }
}

#[test]
fn a_mirror_that_has_sizes_only_in_its_tree_will_do() {
    let mirror = Loopback::start(|request, _| {
        Response::json(match request.path.as_str() {
            "/api/models/o/r/tree/abc?recursive=true" => {
                json!([{"path": "m.gguf", "size": 5, "lfs": {"oid": "0"}}])
            }
            _ => json!({"sha": "abc", "siblings": [{"rfilename": "m.gguf"}]}),
        })
    });
    let found = Ran::of(&mut models(&Home::new(), &mirror, &["list", "local:o/r"])).json();
    assert_eq!(found["models"][0]["download_bytes"], 5);
}

#[test]
fn a_hub_that_refuses_fails_the_runs_with_cause_and_remedy() {
    let hub = Loopback::always(Response::new(403, ""));
    let ran = Ran::of(
        &mut Home::new()
            .with_own_hub(&hub.url, &["run", "bill", "--model", "local:starter", "--json"]),
    );
    ran.expect(1, "SmolLM2-1.7B-Instruct cannot be downloaded: the hub answered 403");
    assert_eq!(ran.column("status"), json!(["failed", "failed", "failed"]));
}

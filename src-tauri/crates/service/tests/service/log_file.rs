use std::{fs, thread};

use passlight_service::api::Command;
use passlight_service::{Service, keep_log_in};

#[tokio::test(flavor = "multi_thread")]
async fn the_log_keeps_a_panics_message_and_no_prompt_or_key() {
    let home = tempfile::tempdir().unwrap();
    let logs = home.path().join("logs");
    fs::create_dir(&logs).unwrap();
    (10..20).for_each(|day| fs::write(logs.join(format!("2020-01-{day}.log")), "").unwrap());
    keep_log_in(home.path().into());

    let (prompt, key) = ("é my private prompt", format!("sk-ant-api03-{}", "Zx81mQ4tLp".repeat(9)));
    let secret = key.clone();
    let panics: [Box<dyn FnOnce() + Send>; 4] = [
        Box::new(move || _ = prompt[1..].len()),
        Box::new(move || _ = prompt[prompt.len()..prompt.len() / 2].len()),
        Box::new(move || prompt.parse::<u8>().map(drop).map_err(|_| prompt).unwrap()),
        Box::new(move || panic!("the ledger is out of step at {secret}")),
    ];
    panics.into_iter().for_each(|work| assert!(thread::spawn(work).join().is_err()));
    tracing::error!(target: "a_library", "it was sent {prompt}");
    let findings = Command::Findings { run: prompt.into() };
    assert!(Service::new(home.path().into()).call(findings).await.is_err());

    let files = Vec::from_iter(fs::read_dir(logs).unwrap().map(|file| file.unwrap().path()));
    assert_eq!(files.len(), 7);
    let log = String::from_iter(files.iter().map(|file| fs::read_to_string(file).unwrap()));
    for kept in
        ["char boundary", "the ledger is out of step", "log_file.rs:", "command=\"findings\""]
    {
        assert!(log.contains(kept), "{kept} is not in {log}");
    }
    assert!(!log.contains("private") && !log.contains(&key[..24]), "{log}");
}

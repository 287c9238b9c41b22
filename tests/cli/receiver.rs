//! `serve --otlp-port`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use flate2::write::GzEncoder;
use serde_json::json;

use crate::Home;
use crate::imports::tide_log;

const PROTOBUF: &str = "Content-Type: application/x-protobuf";
const JSON: &str = "Content-Type: application/json; charset=utf-8";

struct Receiver(Child, String);

impl Receiver {
    fn start(home: &Home) -> Self {
        let mut child = home
            .command(&["serve", "--otlp-port", "0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().nth(1).unwrap().unwrap();
        Self(child, url.trim_start_matches("http://").trim_end_matches("/v1/traces").into())
    }

    fn post(&self, headers: &[&str], body: &[u8]) -> u16 {
        let usual = [format!("Host: {}", self.1), format!("Content-Length: {}", body.len())];
        let is_given = |line: &str| {
            headers.iter().any(|given| given.split(':').next() == line.split(':').next())
        };
        let lines: Vec<&str> = usual
            .iter()
            .map(String::as_str)
            .filter(|line| !is_given(line))
            .chain(headers.iter().copied())
            .collect();
        let head = format!(
            "POST /v1/traces HTTP/1.1\r\nConnection: close\r\n{}\r\n\r\n",
            lines.join("\r\n")
        );
        let (mut stream, mut status_line) = (TcpStream::connect(&self.1).unwrap(), [0; 12]);
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream.read_exact(&mut status_line).unwrap();
        String::from_utf8_lossy(&status_line[9..]).parse().unwrap()
    }
}

impl Drop for Receiver {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// One trace as protobuf and as JSON.
fn requests() -> [Vec<u8>; 2] {
    let home = Home::new();
    let run = home.import(&tide_log("Brest"));
    ["trace.pb", "trace.otlp.json"].map(|name| {
        let file = home.0.path().join(name);
        home.passlight(&["export", run["id"].as_str().unwrap(), "-o", file.to_str().unwrap()])
            .expect(0, "");
        std::fs::read(file).unwrap()
    })
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn what_is_acknowledged_survives_a_kill_and_comes_to_one_run() {
    let (home, [protobuf, json]) = (Home::new(), requests());
    let receiver = Receiver::start(&home);
    let statuses = std::thread::scope(|scope| {
        let sending = [
            scope.spawn(|| receiver.post(&[PROTOBUF], &protobuf)),
            scope.spawn(|| receiver.post(&[JSON], &json)),
            scope.spawn(|| {
                receiver.post(&[PROTOBUF, "Content-Encoding: gzip"], &gzipped(&protobuf))
            }),
            scope.spawn(|| receiver.post(&[PROTOBUF], b"")),
            scope.spawn(|| receiver.post(&[JSON], b"{}")),
        ];
        sending.map(|thread| thread.join().unwrap())
    });
    drop(receiver);
    let listed = home.passlight(&["list", "--json"]);
    assert_eq!(
        (statuses, listed.column("model_calls"), listed.column("answer")),
        ([200; 5], json!([2]), json!(["Around midday."]))
    );
}

#[test]
fn a_bad_request_is_refused_and_saves_nothing() {
    let (home, [protobuf, json]) = (Home::new(), requests());
    let receiver = Receiver::start(&home);
    let statuses = [
        receiver.post(&[PROTOBUF], &protobuf[..protobuf.len() - 9]),
        receiver.post(&[JSON], &json[..json.len() - 9]),
        receiver.post(&[JSON, "Content-Encoding: gzip"], &json),
        receiver.post(&["Content-Type: text/plain"], b"{}"),
        receiver.post(&[JSON, "Origin: https://example.com"], b"{}"),
        receiver.post(&[JSON, "Host: example.com"], b"{}"),
        receiver.post(&[JSON, "Content-Length: 70000000"], b""),
        receiver.post(&[JSON, "Content-Encoding: gzip"], &gzipped(&[b' '; 1 << 20]).repeat(65)),
    ];
    assert_eq!(statuses, [400, 400, 400, 415, 403, 403, 413, 413]);
    assert!(home.passlight(&["list", "--json"]).runs().is_empty());
}

#[test]
fn what_cannot_be_committed_is_not_acknowledged() {
    let (home, [protobuf, _]) = (Home::new(), requests());
    let receiver = Receiver::start(&home);
    let database = rusqlite::Connection::open(home.database()).unwrap();
    database
        .execute_batch(
            "CREATE TRIGGER full BEFORE INSERT ON imports BEGIN SELECT raise(FAIL, 'full'); END",
        )
        .unwrap();
    assert_eq!(receiver.post(&[PROTOBUF], &protobuf), 503);
    assert!(home.passlight(&["list", "--json"]).runs().is_empty());
    database.execute_batch("DROP TRIGGER full").unwrap();
    assert_eq!(receiver.post(&[PROTOBUF], &protobuf), 200);
}

//! `serve` answers its own page and no other.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::{Home, wait_until};

pub struct Served {
    child: Child,
    host: String,
    token: String,
}

impl Served {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = url.trim_start_matches("http://").split_once("/#token=").unwrap();
        Self { child, host: host.into(), token: token.into() }
    }

    /// Returns the status and the whole response.
    fn send(&self, route: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let usual = format!(
            "Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        stream
            .write_all(format!("{route} HTTP/1.1\r\n{headers}\r\n{usual}\r\n\r\n{body}").as_bytes())
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    pub fn call(&self, command: Value) -> Value {
        let headers = format!("Host: {}\r\nAuthorization: Bearer {}", self.host, self.token);
        let (_, response) = self.send("POST /api/call", &headers, &command.to_string());
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    /// Starts the lanes of these settings, or else the plain one, and returns its comparison's id.
    pub fn start_run(&self, prompt: &str, mut settings: Value) -> Value {
        settings.as_object_mut().unwrap().entry("lanes").or_insert(json!([{"bot": "plain"}]));
        let question = json!({"kind": "prompt", "text": prompt});
        let request = json!({"scenario": "bill", "question": question, "settings": settings});
        self.call(json!({"command": "start", "request": request}))["value"]["id"].clone()
    }

    pub fn open(&self, comparison: &Value) -> Value {
        self.call(json!({"command": "open", "comparison": comparison}))["value"].clone()
    }

    /// Waits for the comparison's first run to end.
    pub fn outcome(&self, comparison: &Value) -> Value {
        wait_until(|| self.open(comparison)["running_here"] == false);
        self.open(comparison)["comparison"]["runs"][0]["outcome"].clone()
    }

    pub fn process_id(&self) -> String {
        self.child.id().to_string()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn the_api_needs_the_token_and_its_own_host_and_origin() {
    let home = Home::new();
    let served = Served::start(&mut home.command(&["serve"]));
    let (host, token) =
        (format!("Host: {}", served.host), format!("Authorization: Bearer {}", served.token));
    let status = |headers: &[&str]| {
        served.send("POST /api/call", &headers.join("\r\n"), r#"{"command": "overview"}"#).0
    };
    assert!(served.host.starts_with("127.0.0.1:"));
    assert_eq!(status(&[&host, &token]), 200);
    assert_eq!(status(&[&host]), 401);
    assert_eq!(status(&[&host, "Authorization: Bearer guess"]), 401);
    assert_eq!(status(&["Host: other.example", &token]), 403);
    assert_eq!(status(&[&host, &token, "Origin: http://other.example"]), 403);
    assert_eq!(served.send("GET /api/updates", &host, "").0, 401);

    let (status, page) = served.send("GET /", &host, "");
    assert!(status == 200 && page.contains("content-security-policy: default-src 'self'"));
    assert_eq!(served.send("GET /../../Cargo.toml", &host, "").0, 404);
}

#[test]
fn the_example_opens_even_when_the_data_folder_is_damaged() {
    let home = Home::new();
    std::fs::write(home.database(), "someone's notes, not a database").unwrap();
    std::fs::write(home.0.path().join("settings.json"), "{oops").unwrap();
    let served = Served::start(&mut home.command(&["serve"]));
    let overview = &served.call(json!({"command": "overview"}))["value"];
    let warnings = overview["warnings"].to_string();
    assert!(warnings.contains("damaged") && warnings.contains("settings.json"), "{warnings}");

    let example = &overview["examples"][0];
    assert_eq!(example["origin"], "recorded-example");
    assert_eq!(example["runs"][2]["setup"]["model"], "local:smollm3");
    let opened = served.call(json!({"command": "open", "comparison": example["id"]}));
    assert_eq!(opened["value"]["steps"][2][2]["action"]["kind"], "model");

    served.call(json!({"command": "save_settings", "settings": {"model": "local:tiny"}}));
    assert_eq!(
        served.call(json!({"command": "overview"}))["value"]["settings"]["model"],
        "local:tiny"
    );
    assert_eq!(std::fs::read(home.0.path().join("settings.json.unreadable")).unwrap(), b"{oops");
}

//! A bare HTTP server on loopback, which can misbehave in the ways that real ones do.
#![allow(dead_code, reason = "several test binaries share this file, and each uses a part")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, LazyLock, Mutex};

use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    pub headers: Vec<(String, String)>,
    pub body: String,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(each, _)| each == name).map(|(_, value)| value.as_str())
    }

    /// The first byte that a download asks for.
    pub fn range_start(&self) -> usize {
        let start = |range: &str| range["bytes=".len()..range.len() - 1].parse().unwrap();
        self.header("range").map_or(0, start)
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    /// Of a chat completion request.
    pub fn last_message(&self) -> String {
        self.json()["messages"].as_array().unwrap().last().unwrap()["content"]
            .as_str()
            .unwrap()
            .into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    End,
    /// Closes the connection in the middle of the body.
    Break,
    /// Says no more until the client goes away.
    Hang,
    /// Sends only comments until the client goes away.
    KeepAlive,
}

#[derive(Clone, Debug)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
    pub chunk_bytes: usize,
    pub then: Then,
}

impl Response {
    pub fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: Vec::new(), body: body.into(), chunk_bytes: 4096, then: Then::End }
    }

    pub fn json(value: Value) -> Self {
        Self::new(200, value.to_string())
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::new(status, json!({"error": {"message": message}}).to_string())
    }

    pub fn events(events: &[Value]) -> Self {
        Self::new(200, events.iter().map(|event| format!("data: {event}\n\n")).collect::<String>())
    }

    /// A stream of chat completion deltas, with no end.
    pub fn deltas(deltas: &[Value]) -> Self {
        let chunk = |delta| json!({"choices": [{"delta": delta}]});
        Self::events(&deltas.iter().map(chunk).collect::<Vec<_>>())
    }

    /// Ends a stream properly, with 10 tokens in and 5 out.
    pub fn finished(mut self) -> Self {
        let finish = json!({"choices": [{"delta": {}, "finish_reason": "stop"}]});
        let usage = json!({"choices": [], "usage": {"prompt_tokens": 10, "completion_tokens": 5}});
        self.body.extend(format!("data: {finish}\n\ndata: {usage}\n\ndata: [DONE]\n\n").bytes());
        self
    }

    pub fn says(text: &str) -> Self {
        Self::deltas(&[json!({"content": text})]).finished()
    }

    pub fn calls(tool: &str, arguments: Value) -> Self {
        let function = json!({"name": tool, "arguments": arguments.to_string()});
        let call = json!({"index": 0, "id": format!("id_{tool}"), "function": function});
        Self::deltas(&[json!({"tool_calls": [call]})]).finished()
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.into()));
        self
    }

    pub fn then(self, then: Then) -> Self {
        Self { then, ..self }
    }
}

pub struct Loopback {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Loopback {
    /// `answer` gets each request, and the number of those before it.
    pub fn start(answer: impl Fn(&Request, usize) -> Response + Send + Sync + 'static) -> Self {
        Self::probed(Response::new(404, ""), answer)
    }

    /// A question about a model's abilities gets `to_probe`, and is not counted as a request.
    pub fn probed(
        to_probe: Response,
        answer: impl Fn(&Request, usize) -> Response + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let (log, answer) = (requests.clone(), Arc::new(answer));
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (log, answer, to_probe) = (log.clone(), answer.clone(), to_probe.clone());
                std::thread::spawn(move || {
                    let request = read_request(&stream)?;
                    if ["/props", "/api/show"].contains(&request.path.as_str()) {
                        return write_response(&stream, to_probe).ok();
                    }
                    let earlier = {
                        let mut log = log.lock().unwrap();
                        log.push(request.clone());
                        log.len() - 1
                    };
                    write_response(&stream, answer(&request, earlier)).ok()
                });
            }
        });
        Self { url, requests }
    }

    pub fn always(response: Response) -> Self {
        Self::start(move |_, _| response.clone())
    }

    /// Gives these in order, and then the last again.
    pub fn in_order(responses: Vec<Response>) -> Self {
        Self::start(move |_, earlier| responses[earlier.min(responses.len() - 1)].clone())
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

/// The address of a server of ours that has stopped listening.
/// Its last connection stays open, or the port could go to a server of another test.
pub fn stopped_server() -> String {
    static LAST_CONNECTION: LazyLock<[TcpStream; 2]> = LazyLock::new(|| {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        [listener.accept().unwrap().0, client]
    });
    format!("http://{}", LAST_CONNECTION[0].local_addr().unwrap())
}

fn read_request(stream: &TcpStream) -> Option<Request> {
    let mut reader = BufReader::new(stream);
    let mut lines =
        reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let path = lines.next()?.split(' ').nth(1)?.to_owned();
    let header = |line: String| {
        line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.into()))
    };
    let mut request =
        Request { path, headers: lines.filter_map(header).collect(), body: String::new() };
    let length = request.header("content-length").map_or(0, |length| length.parse().unwrap());
    let mut body = Vec::new();
    reader.take(length).read_to_end(&mut body).ok()?;
    request.body = String::from_utf8_lossy(&body).into();
    Some(request)
}

fn write_response(mut stream: &TcpStream, response: Response) -> std::io::Result<()> {
    let mut bytes = format!("HTTP/1.1 {} X\r\nconnection: close\r\n", response.status).into_bytes();
    for (name, value) in &response.headers {
        write!(bytes, "{name}: {value}\r\n")?;
    }
    bytes.extend(b"transfer-encoding: chunked\r\n\r\n");
    for chunk in response.body.chunks(response.chunk_bytes) {
        bytes.extend([format!("{:x}\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat());
    }
    stream.write_all(&bytes)?;
    match response.then {
        Then::End => stream.write_all(b"0\r\n\r\n"),
        Then::Break => Ok(()),
        Then::KeepAlive => loop {
            std::thread::sleep(std::time::Duration::from_millis(20));
            stream.write_all(b"8\r\n: ping\n\n\r\n")?;
        },
        Then::Hang => stream.read(&mut [0]).map(drop),
    }
}

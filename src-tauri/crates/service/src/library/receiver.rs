//! Receives traces over OTLP/HTTP, from programs on this computer. It is off until it is started.

use std::borrow::Cow;
use std::io::Read;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use flate2::read::MultiGzDecoder;
use passlight_exchange::{self as exchange, Change, Encoding, Received, Refusal};
use passlight_trace::{OrProblem, Problem, Result, lock};
use tokio::net::TcpListener;
use tokio::task::{JoinHandle, block_in_place};
use tokio_util::sync::CancellationToken;

use super::Library;
use crate::updates::{Listeners, ReceiverStatus, Update};

/// Also after decompression.
const LARGEST_REQUEST: usize = 64 << 20;
const OWN_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "host.docker.internal"];

#[derive(Default)]
struct Standing {
    status: ReceiverStatus,
    serving: Option<(CancellationToken, JoinHandle<()>)>,
}

type Refused = (StatusCode, Problem);

/// Takes traces into the library as programs send them.
pub struct Receiver {
    library: Arc<Library>,
    listeners: Listeners,
    standing: Mutex<Standing>,
}

impl Receiver {
    pub(crate) fn new(library: &Arc<Library>, listeners: &Listeners) -> Arc<Self> {
        Arc::new(Self {
            library: library.clone(),
            listeners: listeners.clone(),
            standing: Mutex::default(),
        })
    }

    pub fn status(&self) -> ReceiverStatus {
        lock(&self.standing).status.clone()
    }

    /// Port 0 takes any free one.
    pub async fn start(self: &Arc<Self>, port: u16) -> Result<ReceiverStatus> {
        self.stop().await;
        self.library.saved()?;
        let remedy = "Choose another, or stop the collector that has it.";
        let (listener, port) = listen_at(port, remedy).await?;
        let url = Some(format!("http://127.0.0.1:{port}"));
        let router = Router::new()
            .route("/v1/traces", post(take))
            .fallback(elsewhere)
            .with_state(self.clone());
        let stop = CancellationToken::new();
        let server =
            axum::serve(listener, router).with_graceful_shutdown(stop.clone().cancelled_owned());
        let task = tokio::spawn(async { _ = server.await });
        self.change(|standing| {
            standing.status = ReceiverStatus { url, ..Default::default() };
            standing.serving = Some((stop, task));
        });
        Ok(self.status())
    }

    /// A request that is under way gets a moment to end. Its sender will try again if it does not.
    pub async fn stop(&self) {
        let Some((stop, task)) = lock(&self.standing).serving.take() else { return };
        stop.cancel();
        tokio::time::timeout(std::time::Duration::from_secs(2), task).await.ok();
        self.change(|standing| standing.status = ReceiverStatus::default());
    }

    fn change(&self, change: impl FnOnce(&mut Standing)) {
        let mut standing = lock(&self.standing);
        change(&mut standing);
        self.listeners.latest("receiver", Update::Receiver { status: standing.status.clone() });
    }
}

/// On this computer only. Returns the port too, since 0 takes any free one.
pub async fn listen_at(port: u16, remedy: &str) -> Result<(TcpListener, u16)> {
    let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
    let bound = bound.and_then(|listener| listener.local_addr().map(|at| (listener, at.port())));
    bound.or_problem(format!("Port {port} cannot be used"), remedy)
}

/// It answers 200 only once the spans are committed.
async fn take(State(receiver): State<Arc<Receiver>>, request: Request) -> Response {
    let encoding = encoding_of(request.headers());
    let taken = save(&receiver, request, encoding).await;
    receiver.change(|Standing { status, .. }| {
        status.spans += taken.as_ref().map_or(0, |received| received.spans as u64);
        status.refusal = taken.as_ref().err().map(|(_, problem)| problem.clone());
    });
    let runs = taken.iter().flat_map(|received| &received.runs);
    for run in runs.filter(|run| run.change != Change::Unchanged) {
        let update = Update::Received { comparison: run.comparison.clone(), run: run.run.clone() };
        receiver.listeners.latest(&format!("received {}", run.run), update);
    }
    respond(taken.err(), encoding)
}

async fn elsewhere(headers: HeaderMap) -> Response {
    let problem = Problem::new("Passlight receives only traces.", "Post them to /v1/traces.");
    respond(Some((StatusCode::NOT_FOUND, problem)), encoding_of(&headers))
}

async fn save(
    receiver: &Receiver,
    request: Request,
    encoding: Option<Encoding>,
) -> Result<Received, Refused> {
    let (head, body) = request.into_parts();
    let value_of = |name| head.headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let refused = |status, cause, remedy| (status, Problem::new(cause, remedy));
    // Any web page that the user visits can send requests to this port.
    let host = value_of(header::HOST).unwrap_or_default().split(':').next().unwrap_or_default();
    if value_of(header::ORIGIN).is_some() || !OWN_NAMES.contains(&host) {
        let cause = "The request is from a web page, or for another host.";
        return Err(refused(StatusCode::FORBIDDEN, cause, "Send it from a program, to 127.0.0.1."));
    }
    let Some(encoding) = encoding else {
        let cause = "The request is neither protobuf nor JSON.";
        let remedy = "Set OTEL_EXPORTER_OTLP_PROTOCOL to http/protobuf.";
        return Err(refused(StatusCode::UNSUPPORTED_MEDIA_TYPE, cause, remedy));
    };
    let length = value_of(header::CONTENT_LENGTH).and_then(|length| length.parse().ok());
    if length > Some(LARGEST_REQUEST as u64) {
        return Err(too_large());
    }
    let body = to_bytes(body, LARGEST_REQUEST).await.map_err(|_| too_large())?;
    block_in_place(|| {
        let body = unpacked(&body, value_of(header::CONTENT_ENCODING).unwrap_or("identity"))?;
        let store = receiver.library.saved().map_err(Refusal::Unavailable);
        let received = store.and_then(|store| exchange::receive(&store, &body, encoding));
        received.map_err(|refusal| match refusal {
            Refusal::Malformed(problem) => (StatusCode::BAD_REQUEST, problem),
            Refusal::Unavailable(problem) => (StatusCode::SERVICE_UNAVAILABLE, problem),
        })
    })
}

fn unpacked<'a>(body: &'a [u8], compression: &str) -> Result<Cow<'a, [u8]>, Refused> {
    match compression.to_lowercase().as_str() {
        "identity" | "none" => Ok(body.into()),
        "gzip" => {
            let mut bytes = Vec::new();
            let read =
                MultiGzDecoder::new(body).take(LARGEST_REQUEST as u64 + 1).read_to_end(&mut bytes);
            read.map_err(|error| (StatusCode::BAD_REQUEST, exchange::unreadable(error)))?;
            if bytes.len() > LARGEST_REQUEST { Err(too_large()) } else { Ok(bytes.into()) }
        }
        _ => {
            let problem =
                Problem::new("The request's compression is unknown.", "Use gzip, or none.");
            Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, problem))
        }
    }
}

fn too_large() -> Refused {
    let cause = "The request is over 64 MB, or broke off.";
    (StatusCode::PAYLOAD_TOO_LARGE, Problem::new(cause, "Send fewer spans at a time."))
}

fn encoding_of(headers: &HeaderMap) -> Option<Encoding> {
    let kind = headers.get(header::CONTENT_TYPE)?.to_str().ok()?.split(';').next()?;
    match kind.trim().to_lowercase().as_str() {
        "application/x-protobuf" | "application/protobuf" => Some(Encoding::Protobuf),
        "application/json" => Some(Encoding::Json),
        _ => None,
    }
}

fn respond(refused: Option<Refused>, encoding: Option<Encoding>) -> Response {
    let ((status, problem), encoding) = (refused.unzip(), encoding.unwrap_or(Encoding::Json));
    let kind =
        if encoding == Encoding::Json { "application/json" } else { "application/x-protobuf" };
    let body = exchange::response_for(problem.as_ref(), encoding);
    (status.unwrap_or(StatusCode::OK), [(header::CONTENT_TYPE, kind)], body).into_response()
}

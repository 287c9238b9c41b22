//! Serves the UI and the API to a browser on this computer, for `passlight serve`.

use std::io::{Seek, Write};
use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::{StreamExt, stream};
use passlight_trace::{Problem, Result};
use serde::Deserialize;
use tokio::net::TcpListener;
use tokio::task::block_in_place;

use crate::api::Command;
use crate::library::imports::{ImportReport, Input};
use crate::service::Service;
use crate::ui_files::Ui;

const CONTENT_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A call can hold a pasted trace, or the ids of a whole library.
const LARGEST_CALL: usize = 64 << 20;

pub struct Server {
    listener: TcpListener,
    access: Access,
}

/// Any web page that the user visits can send requests to this port, so each one is checked.
#[derive(Clone)]
struct Access {
    port: u16,
    token: String,
}

impl Server {
    /// Port 0 takes any free one.
    pub async fn bind(port: u16) -> Result<Self> {
        let unavailable = |error| {
            Problem::new(
                format!("Port {port} cannot be used: {error}."),
                "Choose another with --port.",
            )
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(unavailable)?;
        let port = listener.local_addr().map_err(unavailable)?.port();
        Ok(Self {
            listener,
            access: Access { port, token: uuid::Uuid::new_v4().simple().to_string() },
        })
    }

    /// The token follows a `#`, which browsers never send on to anyone.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/#token={}", self.access.port, self.access.token)
    }

    pub async fn serve(self, service: Arc<Service>) -> Result<()> {
        let router = Router::new()
            .route("/api/call", post(call).layer(DefaultBodyLimit::max(LARGEST_CALL)))
            .route("/api/import", post(upload))
            .route("/api/updates", get(updates))
            .fallback(get(ui_file))
            .layer(middleware::from_fn_with_state(self.access, guard))
            .with_state(service);
        axum::serve(self.listener, router).await.map_err(|error| {
            Problem::new(format!("The server stopped: {error}."), "Start it again.")
        })
    }
}

impl Access {
    fn refusal(&self, request: &Request) -> Option<(StatusCode, &'static str)> {
        let value_of =
            |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let is_ours = |host: &str| {
            ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port))
        };
        let is_our_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(is_ours);
        if !value_of(header::HOST).is_some_and(is_ours)
            || !value_of(header::ORIGIN).is_none_or(is_our_origin)
        {
            return Some((StatusCode::FORBIDDEN, "The request is from another site."));
        }
        let token = value_of(header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        let lacks_token = request.uri().path().starts_with("/api/") && token != Some(&self.token);
        lacks_token.then_some((StatusCode::UNAUTHORIZED, "The token is missing or out of date."))
    }
}

async fn guard(State(access): State<Access>, request: Request, next: Next) -> Response {
    if let Some((status, cause)) = access.refusal(&request) {
        return refuse(
            status,
            Problem::new(cause, "Open the address that the server printed when it started."),
        );
    }
    let mut response = next.run(request).await;
    response.headers_mut().extend([
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_POLICY)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    ]);
    response
}

async fn call(
    State(service): State<Arc<Service>>,
    command: Result<Json<Command>, JsonRejection>,
) -> Response {
    let answer = match command {
        Ok(Json(command)) => service.call(command).await,
        Err(rejection) => Err(Problem::new(
            format!("{}.", rejection.body_text()),
            "Check the values that you typed, and keep a prompt or pasted text under 64 MB.",
        )),
    };
    answer.map_or_else(
        |problem| refuse(StatusCode::BAD_REQUEST, problem),
        |answer| Json(answer).into_response(),
    )
}

#[derive(Deserialize)]
struct Upload {
    id: String,
    name: Option<String>,
}

/// A browser hides a file's path, so it sends the file itself.
async fn upload(
    State(service): State<Arc<Service>>,
    Query(upload): Query<Upload>,
    body: Body,
) -> Response {
    let report = import_body(&service, upload, body).await;
    report.map_or_else(
        |problem| refuse(StatusCode::BAD_REQUEST, problem),
        |report| Json(report).into_response(),
    )
}

async fn import_body(
    service: &Service,
    Upload { id, name }: Upload,
    body: Body,
) -> Result<ImportReport> {
    let failed = |error: &dyn std::fmt::Display| {
        Problem::new(
            format!("The file did not arrive: {error}."),
            "Check that the disk has room, and try again.",
        )
    };
    let (mut copy, mut size, mut chunks) =
        (tempfile::spooled_tempfile(32 << 20), 0, body.into_data_stream());
    while size <= passlight_exchange::LARGEST_FILE
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(|error| failed(&error))?;
        size += chunk.len() as u64;
        copy.write_all(&chunk).map_err(|error| failed(&error))?;
    }
    copy.rewind().map_err(|error| failed(&error))?;
    block_in_place(|| {
        service
            .library
            .import(&id, vec![Input::Bytes { name, size: Some(size), bytes: Box::new(copy) }])
    })
}

/// One line of JSON per batch. The empty first one says that nothing will be missed from here on.
async fn updates(State(service): State<Arc<Service>>) -> Response {
    let batches =
        stream::unfold(service.listen(), async |mut feed| Some((feed.next().await, feed)));
    let lines = stream::iter([Vec::new()])
        .chain(batches)
        .map(|batch| serde_json::to_string(&batch).map(|json| json + "\n"));
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}

async fn ui_file(uri: Uri) -> Response {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty());
    match Ui::get(path.unwrap_or("index.html")) {
        Some(file) => ([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data)
            .into_response(),
        None => refuse(
            StatusCode::NOT_FOUND,
            Problem::new(
                "There is no such page.",
                "If the UI has not been built, run scripts/run serve.",
            ),
        ),
    }
}

fn refuse(status: StatusCode, problem: Problem) -> Response {
    (status, Json(problem)).into_response()
}

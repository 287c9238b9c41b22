//! Serves the UI and the API to a browser on this computer, for `passlight serve`.

use std::io::{Seek, Write};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{BoxError, Json, Router};
use futures_util::{StreamExt, stream};
use passlight_trace::{OrProblem, Problem, Result};
use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;
use tokio::net::TcpListener;
use tokio::task::block_in_place;

use crate::api::Command;
use crate::library::imports::{ImportReport, Input};
use crate::library::receiver::listen_at;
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
        let (listener, port) = listen_at(port, "Choose another with --port.").await?;
        let token = uuid::Uuid::new_v4().simple().to_string();
        Ok(Self { listener, access: Access { port, token } })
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
        axum::serve(self.listener, router).await.or_problem("The server stopped", "Start it again.")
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
        let remedy = "Open the address that the server printed when it started.";
        return refuse(status, Problem::new(cause, remedy));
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
    respond(match command {
        Ok(Json(command)) => service.call(command).await,
        Err(rejection) => Err(Problem::new(
            format!("{}.", rejection.body_text()),
            "Check the values that you typed, and keep a prompt or pasted text under 64 MB.",
        )),
    })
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
    respond(import_body(&service, upload, body).await)
}

async fn import_body(service: &Service, upload: Upload, body: Body) -> Result<ImportReport> {
    let (copy, size) = spool(body)
        .await
        .or_problem("The file did not arrive", "Check that the disk has room, and try again.")?;
    let input = Input::Bytes { name: upload.name, size: Some(size), bytes: Box::new(copy) };
    block_in_place(|| service.library.import(&upload.id, vec![input]))
}

/// Returns a copy and its size. It stops reading once that is too large to import.
async fn spool(body: Body) -> Result<(SpooledTempFile, u64), BoxError> {
    let (mut copy, mut size, mut chunks) =
        (tempfile::spooled_tempfile(32 << 20), 0, body.into_data_stream());
    while size <= passlight_exchange::LARGEST_FILE
        && let Some(chunk) = chunks.next().await.transpose()?
    {
        size += chunk.len() as u64;
        copy.write_all(&chunk)?;
    }
    copy.rewind()?;
    Ok((copy, size))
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
        None => {
            let remedy = "If the UI has not been built, run scripts/run serve.";
            refuse(StatusCode::NOT_FOUND, Problem::new("There is no such page.", remedy))
        }
    }
}

fn respond(answer: Result<impl Serialize>) -> Response {
    answer.map(Json).map_err(|problem| refuse(StatusCode::BAD_REQUEST, problem)).into_response()
}

fn refuse(status: StatusCode, problem: Problem) -> Response {
    (status, Json(problem)).into_response()
}

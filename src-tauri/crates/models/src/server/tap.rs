//! Keeps a server's reply as it came, for the log.

use passlight_net::Key;
use passlight_trace::Response;
use reqwest::header::CONTENT_TYPE;

/// Enough for some thousand streamed tokens.
const MOST_KEPT: usize = 1 << 20;
/// A key that begins just before the limit has to be whole, or it could not be found and hidden.
const MARGIN: usize = 4096;

#[derive(Default)]
pub struct Tap {
    /// The status and the content type.
    head: Option<(u16, Option<String>)>,
    kept: Vec<u8>,
    size: usize,
}

impl Tap {
    pub(super) fn open(&mut self, response: &reqwest::Response) {
        let content_type =
            response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
        self.head = Some((response.status().as_u16(), content_type.map(Into::into)));
    }

    pub(super) fn add(&mut self, chunk: &[u8]) {
        let room = MOST_KEPT + MARGIN - self.kept.len();
        self.kept.extend(&chunk[..chunk.len().min(room)]);
        self.size += chunk.len();
    }

    pub fn forget_body(&mut self) {
        self.kept.clear();
    }

    /// `None` if the server has not answered.
    pub fn into_response(self, key: Option<&Key>) -> Option<Response> {
        let (status, content_type) = self.head?;
        let hide = |text: &str| key.map_or_else(|| text.into(), |key| key.hide_in(text));
        let (mut body, mut left_out) =
            (hide(&String::from_utf8_lossy(&self.kept)), self.size - self.kept.len());
        if left_out > 0 {
            left_out +=
                body.split_off(body.floor_char_boundary(body.len().saturating_sub(MARGIN))).len();
        }
        let content_type = content_type.as_deref().map(hide);
        Some(Response { status, content_type, body, bytes_left_out: left_out as u64 })
    }
}

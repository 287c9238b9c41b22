//! Cuts a reply's bytes into JSON values. It goes by what arrives, because some servers
//! ignore the wish for a stream and others mislabel one.

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde_json::Value;
use sse_stream::SseByteStream;

use super::fault::Fault;

/// Whether to read on.
pub type Next = std::ops::ControlFlow<()>;

/// Hands `take` each value: one for a whole reply, one a line, or one for each server-sent
/// event. The `[DONE]` that ends some streams comes as that string.
pub async fn read(
    mut bytes: impl Stream<Item = Result<Vec<u8>, Fault>> + Unpin,
    mut take: impl FnMut(Value) -> Result<Next, Fault>,
) -> Result<(), Fault> {
    const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
    let is_filler = |byte: &u8| byte.is_ascii_whitespace() || BYTE_ORDER_MARK.contains(byte);
    let mut start = Vec::new();
    while start.is_empty() {
        let chunk = bytes.try_next().await?.ok_or_else(|| Fault::not_json(""))?;
        start.extend(chunk.into_iter().skip_while(is_filler));
    }
    // Every field of an event stream starts with one of these: data, event, id, retry, a comment.
    let is_event_stream = b"deir:".contains(&start[0]);
    let bytes = stream::iter([Ok(start)]).chain(bytes);
    if is_event_stream {
        read_events(bytes, &mut take).await
    } else {
        read_lines(bytes, &mut take).await
    }
}

async fn read_events(
    bytes: impl Stream<Item = Result<Vec<u8>, Fault>> + Unpin,
    take: &mut impl FnMut(Value) -> Result<Next, Fault>,
) -> Result<(), Fault> {
    // Some servers leave out the blank line after their last event.
    let bytes = bytes.chain(stream::iter([Ok(b"\n\n".to_vec())]));
    let mut events = SseByteStream::new(bytes.map_ok(std::io::Cursor::new));
    while let Some(event) = events.next().await {
        let event = event.map_err(Fault::of_event_stream)?;
        let value = match event.data.as_deref().map(str::trim) {
            Some("[DONE]") => return take("[DONE]".into()).map(drop),
            // Keep-alives come empty, or as comments inside the data.
            None | Some("") => continue,
            Some(data) if data.starts_with(':') => continue,
            Some(data) if event.event.as_deref() == Some("error") => {
                return Err(Fault::of_error_event(data));
            }
            Some(data) => parse(data.as_bytes())?,
        };
        if take(value)?.is_break() {
            break;
        }
    }
    Ok(())
}

async fn read_lines(
    mut bytes: impl Stream<Item = Result<Vec<u8>, Fault>> + Unpin,
    take: &mut impl FnMut(Value) -> Result<Next, Fault>,
) -> Result<(), Fault> {
    let mut unread = Vec::new();
    // Until the first line has shown whether it is a value or only the start of one.
    let mut is_line_by_line = None;
    while let Some(chunk) = bytes.try_next().await? {
        for piece in chunk.split_inclusive(|&byte| byte == b'\n') {
            unread.extend(piece);
            if !piece.ends_with(b"\n") || unread.trim_ascii().is_empty() {
                continue;
            }
            if *is_line_by_line.get_or_insert_with(|| parse(&unread).is_ok())
                && take_each(parse(&std::mem::take(&mut unread))?, take)?.is_break()
            {
                return Ok(());
            }
        }
    }
    if unread.trim_ascii().is_empty() { Ok(()) } else { take_each(parse(&unread)?, take).map(drop) }
}

/// Gemini streams one long array unless it is asked for events.
fn take_each(
    value: Value,
    take: &mut impl FnMut(Value) -> Result<Next, Fault>,
) -> Result<Next, Fault> {
    let Value::Array(values) = value else { return take(value) };
    values.into_iter().try_for_each(|value| take(value).map(drop))?;
    Ok(Next::Break(()))
}

pub fn parse(json: &[u8]) -> Result<Value, Fault> {
    let json = String::from_utf8_lossy(json);
    serde_json::from_str(&json).map_err(|error| {
        if error.is_eof() && !json.trim().is_empty() {
            Fault::broke_off("it ends in the middle of its JSON")
        } else {
            Fault::not_json(&json)
        }
    })
}

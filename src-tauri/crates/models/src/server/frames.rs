//! Cuts a reply's bytes into JSON values. It goes by what arrives, because some servers
//! ignore the wish for a stream and others mislabel one.
//!
//! A reader of standard event streams will not do: it drops the `error:` lines that some
//! servers send, and a failed reply would then look whole.

use futures_util::{Stream, TryStreamExt};
use serde_json::Value;

use super::fault::Fault;

/// Whether to read on.
pub type Next = std::ops::ControlFlow<()>;

/// Hands `take` each value: one for a whole reply, one a line, or one for each server-sent
/// event. The `[DONE]` that ends some streams comes as that string.
pub async fn read(
    mut bytes: impl Stream<Item = Result<Vec<u8>, Fault>> + Unpin,
    mut take: impl FnMut(Value) -> Result<Next, Fault>,
) -> Result<(), Fault> {
    let (mut frames, mut line, mut previous) = (Frames::default(), Vec::new(), 0);
    while let Some(chunk) = bytes.try_next().await? {
        // A character can straddle two chunks, so only whole lines are decoded.
        for byte in chunk {
            match (std::mem::replace(&mut previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => {
                    if frames.add_line(&std::mem::take(&mut line), &mut take)?.is_break() {
                        return Ok(());
                    }
                }
                _ => line.push(byte),
            }
        }
    }
    if frames.add_line(&line, &mut take)?.is_continue() {
        // Some servers leave out the blank line after their last event.
        frames.hand_over(&mut take).map(drop)?;
    }
    if frames.form.is_none() { Err(Fault::not_json("")) } else { Ok(()) }
}

#[derive(Clone, Copy)]
enum Form {
    Events,
    ValuePerLine,
    /// One value over many lines, or something that is not JSON at all.
    Whole,
}

#[derive(Default)]
struct Frames {
    /// The first line settles it.
    form: Option<Form>,
    data: String,
    is_error: bool,
}

impl Frames {
    fn add_line(
        &mut self,
        line: &[u8],
        take: &mut impl FnMut(Value) -> Result<Next, Fault>,
    ) -> Result<Next, Fault> {
        let line = String::from_utf8_lossy(line);
        let line = line.trim_start_matches('\u{feff}').trim();
        if self.form.is_none() && line.is_empty() {
            return Ok(Next::Continue(()));
        }
        let (field, value) = line.split_once(':').unwrap_or((line, ""));
        let form = *self.form.get_or_insert_with(|| match field {
            "" | "data" | "event" | "id" | "retry" | "error" => Form::Events,
            _ if parse(line).is_ok() => Form::ValuePerLine,
            _ => Form::Whole,
        });
        match (form, field) {
            (Form::Events, _) if line.is_empty() => return self.hand_over(take),
            (Form::Events, "event") => self.is_error = value.trim() == "error",
            (Form::Events, "data" | "error") => {
                self.is_error |= field == "error";
                self.data.extend([value, "\n"]);
            }
            // A server that fails midway may break into plain JSON.
            (Form::Events, _) if line.starts_with('{') => self.data.push_str(line),
            (Form::Events, _) => {}
            (Form::Whole, _) => self.data.extend([line, "\n"]),
            (Form::ValuePerLine, _) => {
                self.data.push_str(line);
                return self.hand_over(take);
            }
        }
        Ok(Next::Continue(()))
    }

    fn hand_over(
        &mut self,
        take: &mut impl FnMut(Value) -> Result<Next, Fault>,
    ) -> Result<Next, Fault> {
        let (data, is_error) = (std::mem::take(&mut self.data), std::mem::take(&mut self.is_error));
        match data.trim() {
            error if is_error => Err(Fault::of_error_event(error)),
            "[DONE]" => take("[DONE]".into()).map(|_| Next::Break(())),
            // Keep-alives come empty, or as comments inside the data.
            data if data.is_empty() || data.starts_with(':') => Ok(Next::Continue(())),
            data => match parse(data)? {
                // Gemini streams one long array unless it is asked for events.
                Value::Array(values) => {
                    values.into_iter().try_fold(Next::Continue(()), |_, value| take(value))
                }
                value => take(value),
            },
        }
    }
}

pub fn parse(json: &str) -> Result<Value, Fault> {
    serde_json::from_str(json).map_err(|error| {
        if error.is_eof() && !json.trim().is_empty() {
            Fault::broke_off("it ends in the middle of its JSON")
        } else {
            Fault::not_json(json)
        }
    })
}

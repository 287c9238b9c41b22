//! Tells a reply that is coming from a connection that is only being kept alive.

/// Without their spaces.
const KEEP_ALIVES: [&[u8]; 4] =
    [b"event:ping", br#"data:{"type":"ping"}"#, b"event:keepalive", b"data:{}"];
const ENOUGH_TO_TELL: usize = 32;

/// The beginning of the line that is arriving.
#[derive(Default)]
pub struct Pulse(Vec<u8>);

impl Pulse {
    /// Whether the chunk has anything but blank lines, comments and pings.
    pub fn has_news(&mut self, chunk: &[u8]) -> bool {
        let mut has_news = false;
        for (place, part) in chunk.split(|byte| b"\r\n".contains(byte)).enumerate() {
            if place > 0 {
                self.0.clear();
            }
            let signs = part.iter().filter(|byte| !byte.is_ascii_whitespace());
            self.0.extend(signs.take(ENOUGH_TO_TELL - self.0.len()));
            let is_comment = self.0.starts_with(b":") || self.0.starts_with(b"data::");
            let is_filler = is_comment || KEEP_ALIVES.iter().any(|line| line.starts_with(&self.0));
            has_news |= !is_filler && !part.trim_ascii().is_empty();
        }
        has_news
    }
}

//! Tells a reply that is coming from a connection that is only being kept alive.

/// Without their spaces.
const KEEP_ALIVES: [&str; 5] =
    ["", "event:ping", r#"data:{"type":"ping"}"#, "event:keepalive", "data:{}"];
const EMPTY_DELTAS: [&str; 3] =
    [r#""delta":{}"#, r#""delta":{"content":""}"#, r#""delta":{"role":"assistant","content":""}"#];
/// A longer line has something to say, even before it has ended.
const LONGEST_KEEP_ALIVE: usize = 500;

/// The beginning of the line that is arriving.
#[derive(Default)]
pub struct Pulse(Vec<u8>);

impl Pulse {
    /// Whether the chunk brings anything but blank lines, comments, pings and empty deltas.
    pub fn has_news(&mut self, chunk: &[u8]) -> bool {
        let mut has_news = false;
        for (place, part) in chunk.split(|byte| b"\r\n".contains(byte)).enumerate() {
            if place > 0 {
                has_news = has_news || !is_a_keep_alive(&String::from_utf8_lossy(&self.0));
                self.0.clear();
            }
            let signs = part.iter().filter(|byte| !byte.is_ascii_whitespace());
            self.0.extend(signs.take(LONGEST_KEEP_ALIVE - self.0.len()));
        }
        has_news || self.0.len() == LONGEST_KEEP_ALIVE && !self.0.starts_with(b":")
    }
}

fn is_a_keep_alive(line: &str) -> bool {
    let is_a_comment = line.starts_with(':') || line.starts_with("data::");
    is_a_comment
        || KEEP_ALIVES.contains(&line)
        || EMPTY_DELTAS.iter().any(|delta| line.contains(delta))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_with_content_is_news_however_it_is_cut() {
        let delta = |text: &str| {
            format!("data: {{\"choices\": [{{\"delta\": {{\"content\": \"{text}\"}}}}]}}\n\n")
        };
        for (line, is_news) in [
            (delta("Hi"), true),
            (delta(""), false),
            (": wait\r\n".into(), false),
            ("x".repeat(600), true),
        ] {
            let mut pulse = Pulse::default();
            assert_eq!(
                line.as_bytes().chunks(3).any(|chunk| pulse.has_news(chunk)),
                is_news,
                "{line}"
            );
        }
    }
}

use passlight_trace::{Problem, Result};
use reqwest::header::HeaderValue;

/// A secret. It cannot be serialised or printed, so it cannot slip into a log or a reply.
#[derive(Clone)]
pub struct Key(String);

impl Key {
    /// Forgives what copying and pasting add. Its errors never repeat the text.
    pub fn pasted(text: &str) -> Result<Self> {
        let is_padding =
            |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{200b}' | '\u{feff}');
        let text = text.trim_matches(is_padding);
        let key = text.strip_prefix("Bearer ").unwrap_or(text).replace(['\r', '\n'], "");
        if key.is_empty() {
            return Err(Problem::new("The key is empty.", "Paste the whole key."));
        }
        if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(malformed());
        }
        Ok(Self(key))
    }

    pub(crate) fn hide_in(&self, text: &str) -> String {
        // A placeholder such as "x" or "ollama" is no secret, and replacing it would garble the text.
        if self.0.len() < 8 { text.into() } else { text.replace(&self.0, "[key]") }
    }

    pub(crate) fn header_value(&self, prefix: &str) -> Result<HeaderValue> {
        let mut value =
            HeaderValue::try_from([prefix, &self.0].concat()).map_err(|_| malformed())?;
        value.set_sensitive(true);
        Ok(value)
    }

    pub(super) fn into_secret(self) -> String {
        self.0
    }
}

fn malformed() -> Problem {
    Problem::new("The key holds a space or another character that no key has.", "Copy it again.")
}

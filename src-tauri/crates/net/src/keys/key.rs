use passlight_trace::{Problem, Result};
use reqwest::header::HeaderValue;

use crate::http::env_var;

/// A secret. It cannot be serialised or printed, so it cannot slip into a log or a reply.
#[derive(Clone)]
pub struct Key {
    secret: String,
    /// The variable that it came from, if it did.
    pub variable: Option<String>,
}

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
        Ok(Self { secret: key, variable: None })
    }

    pub fn from_environment(variable: String) -> Result<Self> {
        let key = Self::pasted(&env_var(&variable).unwrap_or_default());
        let secret = key.map_err(|problem| problem.about(&variable))?.secret;
        Ok(Self { secret, variable: Some(variable) })
    }

    pub fn hide_in(&self, text: &str) -> String {
        // A placeholder such as "x" or "ollama" is no secret, and replacing it would garble the text.
        if self.secret.len() < 8 {
            return text.into();
        }
        let in_url: String = url::form_urlencoded::byte_serialize(self.secret.as_bytes()).collect();
        let forms = [&self.secret, &self.secret.replace('/', "\\/"), &in_url];
        forms.into_iter().fold(text.into(), |text, form| text.replace(form, "[key]"))
    }

    /// For text that comes in pieces. Returns what is safe to show, and keeps in `held` an end
    /// that could be the start of the key.
    pub fn hide_in_stream(&self, held: &mut String, more: &str) -> String {
        let mut text = self.hide_in(&[held.as_str(), more].concat());
        let start_of_key =
            (1..self.secret.len()).rev().find(|&length| text.ends_with(&self.secret[..length]));
        *held = text.split_off(text.len() - start_of_key.unwrap_or(0));
        text
    }

    pub fn header_value(&self, prefix: &str) -> Result<HeaderValue> {
        let mut value =
            HeaderValue::try_from([prefix, &self.secret].concat()).map_err(|_| malformed())?;
        value.set_sensitive(true);
        Ok(value)
    }

    pub(super) fn into_secret(self) -> String {
        self.secret
    }
}

fn malformed() -> Problem {
    Problem::new("The key holds a space or another character that no key has.", "Copy it again.")
}

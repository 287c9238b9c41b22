//! Turns the bytes of a page into text that a person would read.

use std::sync::LazyLock;

use encoding_rs::Encoding;
use html2text::render::TrivialDecorator;
use itertools::Itertools;
use passlight_trace::text::decode;
use regex::bytes::Regex;

/// Wide enough that no paragraph is wrapped.
const WIDTH: usize = 100_000;
/// Parsing takes time that grows with the square of how deep tags are nested.
const MOST_TAGS: usize = 20_000;

pub fn text_of(bytes: &[u8], content_type: &str) -> Result<String, String> {
    let kind = content_type.split(';').next().unwrap_or_default().trim().to_lowercase();
    let text = decode(bytes, label_of(bytes, content_type)).text;
    let is_media =
        ["image/", "audio/", "video/", "font/"].iter().any(|media| kind.starts_with(media));
    if is_media || bytes.starts_with(b"%PDF") || text.contains('\0') {
        let kind = if kind.is_empty() { "of no stated type" } else { &kind };
        return Err(format!("That is a binary file ({kind}), and has no text to read."));
    }
    let is_html = kind.contains("html") || (kind.is_empty() && text.trim_start().starts_with('<'));
    let text = if is_html { without_markup(&text) } else { text.trim().into() };
    if text.is_empty() {
        Err("The page has no text. It may need JavaScript.".into())
    } else {
        Ok(text)
    }
}

pub fn without_markup(html: &str) -> String {
    static UNREAD: LazyLock<Regex> = LazyLock::new(|| {
        let elements = ["script", "style", "svg", "nav", "template", "noscript"]
            .map(|tag| format!(r"<{tag}[\s>].*?</{tag}\s*>"));
        Regex::new(&format!("(?is-u){}", elements.join("|"))).expect("the pattern is valid")
    });
    let html = UNREAD.replace_all(html.as_bytes(), b" ");
    let end = html.iter().positions(|byte| *byte == b'<').nth(MOST_TAGS).unwrap_or(html.len());
    let config = html2text::config::with_decorator(TrivialDecorator::new())
        .raw_mode(true)
        .allow_width_overflow();
    let text = config.string_from_read(&html[..end], WIDTH).unwrap_or_default();
    text.lines().map(str::trim_end).filter(|line| !line.is_empty()).join("\n")
}

/// What the header says, or else what the page says.
fn label_of(bytes: &[u8], content_type: &str) -> Option<&'static Encoding> {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i-u)(?:^[^<]*|<meta[^>]*)charset\s*=\s*["']?([\w:.-]+)|<\?xml[^>]*encoding=["']([\w.-]+)"#).expect("the pattern is valid")
    });
    let named_in = |text: &[u8]| {
        let parts = LABEL.captures(text)?;
        Encoding::for_label_no_replacement(parts.get(1).or(parts.get(2))?.as_bytes())
    };
    // A label that could be read as ASCII cannot be right in saying UTF-16.
    let in_page = || named_in(&bytes[..bytes.len().min(4096)]).map(Encoding::output_encoding);
    named_in(content_type.as_bytes()).or_else(in_page)
}

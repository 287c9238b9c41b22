//! Keeps a stranger's text from steering whatever shows it.

/// False for what a terminal obeys, and for what shows text in another order than it has.
pub fn is_printable(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    !(c.is_control() || reorders_text)
}

/// Writes all but line breaks that is not printable like `\u001b`. Inside a JSON or a Python
/// string, that loses nothing.
pub fn escape_unprintable(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c == '\n' || is_printable(c) {
            escaped.push(c);
        } else {
            escaped += &format!("\\u{:04x}", c as u32);
        }
    }
    escaped
}

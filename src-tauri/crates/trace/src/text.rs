//! The one place that turns a file's or a page's bytes into text. The libraries do the work.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

const ENOUGH_TO_GUESS: usize = 200_000;

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// The name of the encoding, if nothing said which it is.
    pub guess: Option<&'static str>,
}

/// `label` is what a server or a page says. A byte order mark counts for more.
pub fn decode<'a>(bytes: &'a [u8], label: Option<&'static Encoding>) -> Decoded<'a> {
    // Bytes beyond ASCII are hardly ever valid UTF-8 by chance, whatever the label says.
    let known = marked(bytes).or_else(|| match label {
        _ if is_mostly_utf8(bytes) => Some(UTF_8),
        Some(label) if label != UTF_8 => Some(label),
        _ => bytes.is_ascii().then_some(UTF_8),
    });
    let encoding = known.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(ENOUGH_TO_GUESS / 2);
        detector.feed(&bytes[start..bytes.len().min(start + ENOUGH_TO_GUESS)], false);
        detector.guess(None, Utf8Detection::Deny)
    });
    Decoded { text: encoding.decode(bytes).0, guess: known.is_none().then(|| encoding.name()) }
}

/// For UTF-8 or UTF-16 that is too long to hold. `start` is a copy of its first bytes.
pub fn decoding<R: Read>(bytes: R, start: &[u8]) -> impl Read + use<R> {
    let wide = marked(start).filter(|encoding| *encoding != UTF_8);
    DecodeReaderBytesBuilder::new().encoding(wide).utf8_passthru(true).strip_bom(true).build(bytes)
}

/// By a byte order mark, or by the zero bytes of UTF-16 that has none and begins with ASCII.
fn marked(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [b'\t'..0x80, 0, _, 0, ..] => Some(UTF_16LE),
        [0, b'\t'..0x80, 0, ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
    }
}

/// One stray byte, or a last character that a size limit has cut, does not make it anything else.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let beyond_ascii =
        |chunk: std::str::Utf8Chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count();
    let invalid = bytes.utf8_chunks().map(|chunk| chunk.invalid().len());
    bytes.utf8_chunks().map(beyond_ascii).sum::<usize>() > invalid.sum()
}

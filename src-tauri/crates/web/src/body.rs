//! Reads a reply's body, however it is compressed, up to a size.

use std::io::Read;

use flate2::read::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};
use itertools::Itertools;
use passlight_net::http::root_cause;
use reqwest::Response;
use reqwest::header::CONTENT_ENCODING;

pub const ENCODINGS: &str = "gzip, deflate, br, zstd";
/// Before and after unpacking: a small download can unpack to gigabytes. The rest is left unread.
const MOST_BYTES: usize = 2 << 20;

pub async fn read(mut response: Response) -> Result<Vec<u8>, String> {
    let headers = response.headers().get_all(CONTENT_ENCODING).iter();
    let encodings = headers.filter_map(|value| value.to_str().ok()).join(",").to_lowercase();
    let broke_off = |error| format!("The download broke off: {}.", root_cause(&error));
    let mut bytes = Vec::new();
    while bytes.len() < MOST_BYTES
        && let Some(chunk) = response.chunk().await.map_err(broke_off)?
    {
        bytes.extend(chunk);
    }
    bytes.truncate(MOST_BYTES);
    // They are listed in the order in which they were applied. No real server applies more than two.
    let bytes = encodings
        .rsplit(',')
        .take(3)
        .try_fold(bytes, |bytes, encoding| unpack(encoding.trim(), bytes))?;
    // Some servers send gzip without saying so.
    if bytes.starts_with(&[0x1f, 0x8b]) { unpack("gzip", bytes) } else { Ok(bytes) }
}

fn unpack(encoding: &str, bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::fmt::Display| {
        format!("The reply's {encoding} compression is damaged: {error}.")
    };
    let packed = bytes.as_slice();
    // "deflate" should have zlib's header, which is a multiple of 31, but often comes bare.
    let has_zlib_header = matches!(*packed, [first, second, ..] if first & 0xf == 8 && u16::from_be_bytes([first, second]) % 31 == 0);
    let reader: Box<dyn Read> = match encoding {
        _ if packed.is_empty() => return Ok(bytes),
        "gzip" | "x-gzip" => Box::new(MultiGzDecoder::new(packed)),
        "deflate" if has_zlib_header => Box::new(ZlibDecoder::new(packed)),
        "deflate" => Box::new(DeflateDecoder::new(packed)),
        "br" => Box::new(brotli_decompressor::Decompressor::new(packed, 4096)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?,
        ),
        // Servers also put "identity", "none" and even "utf-8" here.
        _ => return Ok(bytes),
    };
    let mut unpacked = Vec::new();
    match reader.take(MOST_BYTES as u64).read_to_end(&mut unpacked) {
        Err(error) if unpacked.is_empty() => Err(damaged(&error)),
        _ => Ok(unpacked),
    }
}

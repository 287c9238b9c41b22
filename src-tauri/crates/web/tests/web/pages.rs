use std::io::Read;

use encoding_rs::{KOI8_R, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use flate2::Compression;
use flate2::read::{DeflateEncoder, GzEncoder, ZlibEncoder};
use passlight_web::{Search, Url, Web, fetch};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::loopback::{Loopback, Response, Then};

/// Lets the fetch reach this one server.
async fn fetch_from(server: &Loopback) -> Result<String, String> {
    fetch(&server.url, &|address| server.url == format!("http://{address}"))
        .await
        .map(|page| page.text)
}

async fn text_of(response: Response) -> Result<String, String> {
    fetch_from(&Loopback::always(response)).await
}

fn page(content_type: &str, body: impl Into<Vec<u8>>) -> Response {
    Response::new(200, body).header("content-type", content_type)
}

fn packed(mut encoder: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).unwrap();
    bytes
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    packed(GzEncoder::new(bytes, Compression::fast()))
}

/// One uncompressed block and an empty last one, as in RFC 7932.
fn brotli(bytes: &[u8]) -> Vec<u8> {
    let header = ((bytes.len() as u32 - 1) << 4 | 1 << 20).to_le_bytes();
    [&header[..3], bytes, &[3]].concat()
}

#[tokio::test]
async fn markup_scripts_and_menus_are_left_out() {
    let html = "<html><head><style>p{}</style></head><body><nav><a href=/>Home</a></nav><h1>Tokyo</h1>\
        <script>let a = '<p>no</p>'</script><p>Fish &amp; <b>rice</b>, <a href=/x>daily</a>.</p></body>";
    assert_eq!(text_of(page("text/html", html)).await.unwrap(), "Tokyo\nFish & rice, daily.");
    assert_eq!(
        text_of(page("application/json", "{\"a\": \"<b>\"}")).await.unwrap(),
        "{\"a\": \"<b>\"}"
    );
    assert_eq!(text_of(page("text/html", "<b>".repeat(3000) + "deep")).await.unwrap(), "deep");
}

#[tokio::test]
async fn every_compression_is_unpacked() {
    let text = "Grüße aus Köln".as_bytes();
    let bodies = [
        ("gzip", gzip(text)),
        ("deflate", packed(ZlibEncoder::new(text, Compression::fast()))),
        ("deflate", packed(DeflateEncoder::new(text, Compression::fast()))),
        ("br", brotli(text)),
        ("zstd", compress_to_vec(text, CompressionLevel::Fastest)),
        ("GZIP, br", brotli(&gzip(text))),
        ("identity", gzip(text)),
    ];
    for (encoding, body) in bodies {
        let response = page("text/plain", body).header("content-encoding", encoding);
        assert_eq!(text_of(response).await.as_deref(), Ok("Grüße aus Köln"), "{encoding}");
    }
}

#[tokio::test]
async fn the_encoding_comes_from_the_header_the_page_or_the_bytes() {
    let russian = "Это длинное предложение написано на русском языке.";
    let in_meta =
        format!("<meta http-equiv=Content-Type content='text/html; charset=koi8-r'>{russian}");
    let utf16: Vec<u8> = "\u{feff}naïve".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pages = [
        ("text/html; charset=Shift_JIS", SHIFT_JIS.encode("東京").0.into_owned(), "東京"),
        ("text/html; charset=\"iso-8859-1\"", WINDOWS_1252.encode("café €5").0.into(), "café €5"),
        ("text/html", KOI8_R.encode(&in_meta).0.into(), russian),
        ("text/plain", WINDOWS_1251.encode(russian).0.into(), russian),
        ("text/plain; charset=utf-8", WINDOWS_1251.encode(russian).0.into(), russian),
        ("text/plain; charset=iso-8859-1", "naïve".into(), "naïve"),
        ("text/plain", utf16, "naïve"),
    ];
    for (content_type, body, text) in pages {
        assert_eq!(text_of(page(content_type, body)).await.as_deref(), Ok(text), "{content_type}");
    }
}

#[tokio::test]
async fn what_cannot_be_read_is_said_in_words() {
    let responses = [
        (page("image/png", "PNG"), "binary file (image/png)"),
        (page("text/html", "%PDF-1.7"), "binary file"),
        (Response::new(200, [1, 0, 2, 0, 255]), "binary file"),
        (page("text/html", "<script>go()</script>"), "no text"),
        (page("text/html", "plain").header("content-encoding", "zstd"), "damaged"),
        (page("text/html", "half").then(Then::Break), "broke off"),
        (Response::new(404, ""), "answered 404"),
        (Response::new(302, "").header("location", "/again"), "redirects more than 5 times"),
        (Response::new(302, "").header("location", "file:///notes.txt"), "Only http and https"),
    ];
    for (response, words) in responses {
        let error = text_of(response).await.unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[tokio::test]
async fn a_page_is_read_only_up_to_a_size_packed_or_not() {
    let huge = vec![b'a'; 5 << 20];
    for response in [
        page("text/plain", gzip(&huge)).header("content-encoding", "gzip"),
        page("text/plain", huge).then(Then::Hang),
    ] {
        assert_eq!(text_of(response).await.unwrap().len(), 2 << 20);
    }
}

#[tokio::test]
async fn an_address_that_is_not_allowed_gets_no_request_however_it_is_reached() {
    let private = Loopback::always(page("text/plain", "secret"));
    let port = private.url.rsplit(':').next().unwrap();
    let url = Url::parse(&private.url).unwrap();
    let web = Web::new(url.clone(), Search::Wikipedia(url), None);
    for host in ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"] {
        let error = web.fetch(&format!("http://{host}:{port}/")).await.unwrap_err();
        assert!(error.contains("not on the public internet"), "{error}");
    }
    let redirecting = Loopback::always(Response::new(301, "").header("location", &private.url));
    assert!(fetch_from(&redirecting).await.unwrap_err().contains("not on the public internet"));
    assert_eq!((redirecting.requests().len(), private.requests().len()), (1, 0));
}

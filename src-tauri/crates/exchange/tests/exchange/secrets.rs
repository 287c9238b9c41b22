//! What is masked in an export, and what is left alone. The secrets are made up as the test runs.

use passlight_exchange::Change;
use passlight_exchange::export::native;
use passlight_exchange::export::otlp::Spans;
use passlight_exchange::export::secrets::{SecretKind, Secrets, masked_text};
use serde_json::{Value, json};

use crate::exports::bundle_of;
use crate::logs::tide_messages;
use crate::{Library, lines, tide_spans};

fn made_up(seed: usize) -> String {
    let signs = b"q7Wn3Xk9Lp2Rv8Tz4Jm6Hc5Bd";
    (0..32)
        .map(|place| char::from(signs[(seed * 11 + place * place + place * seed) % signs.len()]))
        .collect()
}

fn masked_export(library: &Library) -> String {
    let mut bundles = bundle_of(library);
    Secrets::found_in(&bundles).mask(&mut bundles).unwrap();
    native::write(&bundles)
}

fn conversation(prompt: &str, result: &str) -> Value {
    let mut messages = tide_messages();
    (messages[0]["content"], messages[2]["content"]) = (prompt.into(), result.into());
    json!({"messages": messages})
}

#[test]
fn no_part_of_a_secret_is_left_however_it_is_written() {
    for form in [
        "redis://:<1>@cache.internal:6379/0",
        "git clone https://deploy:<1>@example.org/site.git",
        "export MAILER_KEY=<1>",
        "signing_key: \"<1>\"",
        "Authorization: Basic <1>",
        "Authorization: Bearer eyJ<1>.eyJ<2>.<3>",
        "TOKEN=<1>.<2>",
        "curl -H 'x-api-key: <1>' localhost",
        "https://example.org/data?access_token=<1>&page=2",
        "mysql -u root -p<1> shop",
        "db.example.org:5432:shop:clerk:<1>\n*:*:*:admin:<2>\\:<3>",
        "echo 'localhost:6432:*:clerk:<1>' >> ~/.pgpass",
        "amqp://port:<1>@<2>/<3>@queue.example.org/main",
        "MAIL_PASSWORD=<1>;<2>",
        "SESSION_KEYS_2='$<1>'",
        "let signing_token: string = \"<1>\";",
        "<secret><1></secret>",
        "passphrase: |\n  <1>",
        "Set-Cookie: sid=<1>; Secure",
        "[\"psql\", \"--password\", \"<1>\"]",
        "\u{1b}[1mACCESS_KEY\u{1b}[0m=<1>",
        "-----BEGIN EC PRIVATE KEY-----\n<1><2>\n<3>",
        "-----BEGIN PRIVATE KEY-----\n<1><2>\n<3><1>\n-----END PRIVATE KEY-----",
    ] {
        let parts = [1, 2, 3].map(made_up);
        let text =
            form.replace("<1>", &parts[0]).replace("<2>", &parts[1]).replace("<3>", &parts[2]);
        for result in [text.clone(), json!({"stdout": format!("one\n{text}\ntwo")}).to_string()] {
            let file = masked_export(&Library::of(conversation("Why?", &result)));
            let pieces = parts.iter().flat_map(|part| [&part[..8], &part[24..]]);
            assert_eq!(
                Vec::from_iter(pieces.filter(|piece| file.contains(piece))),
                [""; 0],
                "{result}"
            );
        }
    }
}

#[test]
fn a_key_that_the_title_cuts_is_masked_there_too() {
    let key = format!("sk-{}", made_up(1));
    for words in 40..78 {
        let prompt = format!("{} {key} fails", "x".repeat(words));
        assert!(
            !masked_export(&Library::of(conversation(&prompt, ""))).contains(&key[..6]),
            "{words}"
        );
    }
}

#[test]
fn ordinary_text_is_left_alone() {
    for text in [
        "See commit 9b1f0c2d7e4a5b6c8d9e0f1a2b3c4d5e6f7a8b9c and src/keys/api_key.rs.",
        "The run 3d9c2f1e-7b4a-4c6d-9e8f-1a2b3c4d5e6f used 1200 tokens.",
        "password = read_password(prompt)\nSORT_KEY = created_at\nAPI_KEY = os.environ[\"API_KEY\"]",
        "password = HiddenPasswordField ()\nclass HiddenPasswordField: pass",
        "OBJECT_KEY=minutes/2031/may.txt\nSHARD_KEY: customerId\nhttp://localhost:8080/users/@me",
        "export OPENAI_API_KEY=$OPENAI_API_KEY",
        "git clone git@github.com:someone/site.git && cp logo@2x.png public/",
        "The key is under the mat, and the token of thanks is a secret.",
        "https://example.org:8080/docs?page=2#max_tokens",
        "fd12:3456:ab9a:cd01:2f3e:4d5c:6b7a:8901 and 3c:22:fb:a1:9e:07",
        "src/main.rs:1204:17:warning:unused_value2",
    ] {
        assert_eq!(masked_text(text, SecretKind::ALL), text);
    }
}

#[test]
fn the_original_takes_the_place_of_a_masked_copy() {
    let key = format!("sk-{}", made_up(2));
    for trace in [lines(&tide_spans()), lines(&tide_messages())] {
        let trace = trace.replace("noon", &key);
        let original = Library::of(&trace);
        for unmasked in [native::write(&bundle_of(&original)), trace] {
            let library = Library::of(masked_export(&original));
            assert_ne!(library.add(unmasked), [Change::Unchanged]);
            assert!(library.story()[1].contains(&key));
            assert_eq!(library.add(masked_export(&original)), [Change::Unchanged]);
        }
    }
}

#[test]
fn a_masked_otlp_export_never_takes_the_place_of_its_original() {
    let key = format!("sk-{}", made_up(3));
    let library = Library::of(lines(&tide_spans()).replace("noon", &key));
    let otlp =
        |of: &Library| Spans::of(&of.0, &[bundle_of(of).remove(0).comparison]).unwrap().to_json();
    let (original, masked) = (otlp(&library), otlp(&Library::of(masked_export(&library))));
    for [first, second] in [[&original, &masked], [&masked, &original]] {
        let copy = Library::of(first);
        copy.add(second);
        assert!(copy.story()[1].contains(&key) && copy.runs().len() == 1);
    }
}

#[test]
fn passlights_own_ids_and_hashes_are_no_secrets() {
    let spans = lines(&tide_spans()).replace("\"00000000000000", "\"7be4c1a9d03f52");
    assert_eq!(Secrets::found_in(&bundle_of(&Library::of(spans))).list(), []);
}

//! Exports, and importing them again.

use passlight_exchange::Change;
use passlight_exchange::export::otlp::Spans;
use passlight_exchange::export::secrets::Secrets;
use passlight_exchange::export::{markdown, native};
use passlight_trace::{Annotation, Bundle};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::logs::tide_messages;
use crate::{Library, lines, tide_spans};

pub fn bundle_of(library: &Library) -> Vec<Bundle> {
    vec![library.0.bundle(&library.run().comparison).unwrap()]
}

#[test]
fn a_passlight_file_loses_nothing_and_adds_no_copy() {
    let library = Library::of(lines(&tide_spans()));
    let run = library.run();
    library.0.annotate(&run.id, &Annotation { path: "1/2".into(), text: "Mine".into() }).unwrap();
    library.0.tag(&run.comparison, &["class".into()]).unwrap();
    let file = native::write(&bundle_of(&library));

    let copy = Library::of(&file);
    assert_eq!(bundle_of(&copy), bundle_of(&library));
    assert_eq!([copy.add(&file), copy.add(lines(&tide_spans()))], [[Change::Unchanged]; 2]);
}

#[test]
fn a_passlight_file_that_is_newer_or_tampered_with_is_refused() {
    let library = Library::of(lines(&tide_spans()));
    let file = native::write(&bundle_of(&library));
    let changes = [
        ("\"passlight\":1", "\"passlight\":2", "version 2"),
        ("high tide", "low tide", "has been changed"),
        (&library.run().id, "../../0123456789", "hexadecimal"),
        ("\"seq\":2", "\"seq\":9", "out of order"),
    ];
    for (old, new, words) in changes {
        let copy = Library::new();
        let problem = copy.import(file.replace(old, new).as_bytes()).error.unwrap();
        assert!(problem.cause.contains(words) && copy.runs().is_empty(), "{problem}");
    }
}

#[test]
fn otlp_comes_back_with_the_same_steps_stacks_and_unknowns() {
    for file in [lines(&tide_spans()), lines(&tide_messages()[..6])] {
        let library = Library::of(file);
        let spans = Spans::of(&library.0, &[bundle_of(&library).remove(0).comparison]).unwrap();
        for exported in [spans.to_json().into_bytes(), spans.to_protobuf()] {
            let copy = Library::new();
            assert_eq!(copy.import(&exported).error, None);
            let facts = |of: &Library| {
                (
                    of.story(),
                    of.stack("2/1"),
                    of.run().totals,
                    of.run().setup.prompt,
                    of.run().outcome.answer,
                )
            };
            assert_eq!(facts(&copy), facts(&library));
        }
    }
}

#[test]
fn keys_and_addresses_are_found_and_masked_wherever_they_stand() {
    let (key, named) = (format!("sk-{}", "a1".repeat(12)), "b2".repeat(12));
    let mut messages = tide_messages();
    messages[0]["content"] = format!("Mail harbour@example.org with {key}").into();
    messages[2]["content"] = json!({"api_key": named, "log": "sent\nto@example.org\n@app.route", "note": "sk-learn-is-a-library-for-machines"}).to_string().into();
    let library = Library::of(lines(&messages));
    let mut bundles = bundle_of(&library);
    let secrets = Secrets::found_in(&bundles);
    let shown: Vec<String> = secrets.list().into_iter().map(|secret| secret.shown).collect();
    assert_eq!(shown, ["b2b2…", "sk-a1…", "harbour@example.org", "to@example.org"]);

    secrets.mask(&mut bundles).unwrap();
    let file = native::write(&bundles);
    assert!([&key, &named, "example.org"].iter().all(|secret| !file.contains(secret)));
    assert_eq!(Library::of(file).stack("2/1")[0], "user: Mail [address 2] with [key 3]");
    assert!(library.run().setup.prompt.contains(&key));
}

#[test]
fn markdown_keeps_all_text_inside_fences_or_escaped() {
    let mut messages = tide_messages();
    messages[0]["content"] = "<img src=x> ![](http://example.org)".into();
    messages[3]["content"] = "````\n<script>\u{1b}".into();
    let library = Library::of(lines(&messages));
    let page = markdown::write(&library.0, &[bundle_of(&library).remove(0).comparison]).unwrap();
    assert!(page.starts_with("# &lt;img src=x\\> !\\[\\](http://example.org)\n"), "{page}");
    assert!(
        page.contains("`````text\n````\n<script>\n`````") && page.contains("| unknown | unknown |"),
        "{page}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_conversation_comes_back_from_each_export(
        texts in prop::collection::vec(r#"a([\x00-\x1f"\\{\[]|\PC){0,12}z"#, 1..5),
    ) {
        let turn = |text: &String| {
            let function = json!({"name": "tide", "arguments": json!({"port": text}).to_string()});
            [
                json!({"role": "user", "content": text}),
                json!({"role": "assistant", "tool_calls": [{"id": "c", "function": function}]}),
                json!({"role": "tool", "tool_call_id": "c", "content": text}),
                json!({"role": "assistant", "content": text}),
            ]
        };
        let library = Library::of(json!({"messages": texts.iter().flat_map(turn).collect::<Vec<_>>()}));
        let bundles = bundle_of(&library);
        prop_assert_eq!(&bundle_of(&Library::of(native::write(&bundles))), &bundles);

        let spans = Spans::of(&library.0, std::slice::from_ref(&bundles[0].comparison)).unwrap();
        for exported in [spans.to_json().into_bytes(), spans.to_protobuf()] {
            let copy = Library::new();
            prop_assert_eq!(copy.import(&exported).error, None);
            prop_assert_eq!((copy.story(), copy.stack("2/1")), (library.story(), library.stack("2/1")));
        }
    }
}

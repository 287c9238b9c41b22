//! The same trace saved in other ways, and files that are broken.

use std::io::{Read, Write, repeat};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use flate2::write::GzEncoder;
use passlight_exchange::{Change, Monitor, Progress, import};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::logs::tide_messages;
use crate::{Library, TIDE_STORY, Unwatched, lines, tide_spans};

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Nothing may be stored.
#[track_caller]
fn refusal_of(bytes: impl AsRef<[u8]>) -> String {
    let library = Library::new();
    let problem = library.import(bytes.as_ref()).error.unwrap();
    assert!(library.runs().is_empty() && !problem.remedy.is_empty());
    problem.cause
}

#[test]
fn however_a_file_is_saved_it_is_the_same_run() {
    let mut messages = tide_messages();
    messages[0]["content"] = "Brést 東京 🌊?".into();
    for records in [tide_spans(), messages] {
        let (clean, library) = (lines(&records), Library::of(lines(&records)));
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let with_bom = format!("\u{feff}{clean}");
        let variants = [
            with_bom.clone().into_bytes(),
            clean.replace('\n', "\r\n\r\n").into(),
            format!("\n\n{}", clean.trim()).into(),
            format!("{:#}", json!(records)).into(),
            records.iter().flat_map(|record| format!("{record:#}").into_bytes()).collect(),
            utf16(&with_bom, u16::to_le_bytes),
            utf16(&with_bom, u16::to_be_bytes),
            utf16(&clean, u16::to_le_bytes),
            gzipped(&utf16(&with_bom, u16::to_le_bytes)),
            clean.split_inclusive('\n').flat_map(|line| gzipped(line.as_bytes())).collect(),
        ];
        for (number, variant) in variants.iter().enumerate() {
            let report = library.import(variant);
            assert_eq!(
                (report.error, report.warnings.len(), report.runs[0].change),
                (None, 0, Change::Unchanged),
                "{number}"
            );
        }
    }
}

#[test]
fn a_last_line_that_is_cut_off_anywhere_is_left_out_with_a_warning() {
    let (whole, last) =
        (lines(&tide_spans()), r#"{"name": "é\n", "n": [1.5e3, true, null]}"#.as_bytes());
    for (cut, ending) in (1..last.len()).flat_map(|cut| [(cut, ""), (cut, "\r\n")]) {
        let library = Library::new();
        let report = library.import(&[whole.as_bytes(), &last[..cut], ending.as_bytes()].concat());
        assert_eq!(
            (report.error, report.warnings),
            (None, vec!["The last record, on line 5, is cut off and was left out.".into()]),
            "{cut}"
        );
        assert_eq!(library.story(), TIDE_STORY);
    }
}

#[test]
fn a_broken_or_unknown_file_is_refused_with_the_place() {
    let (whole, pretty) = (lines(&tide_spans()), format!("{:#}", json!(tide_spans())));
    assert_eq!(
        refusal_of(pretty.replacen("\"chat m\"", "tru", 1)),
        "Line 6, column 16: expected ident."
    );
    assert_eq!(
        refusal_of(format!("{{\"a\": \"cut\n{}", tide_spans()[0])),
        "Line 1, column 10: the record breaks off."
    );
    assert!(refusal_of(format!("[{}", tide_spans()[0])).contains("ends before its list does"));
    assert!(
        refusal_of(&json!({"messages": tide_messages()}).to_string()[..200])
            .starts_with("Line 1, column 200")
    );
    assert!(refusal_of("\n{\"name\": \"x\"}").starts_with("Line 2: this is JSON, but no trace"));
    assert!(refusal_of("a,b\n1,2").starts_with("Line 1, column 1"));
    assert!(refusal_of(&gzipped(whole.as_bytes())[..200]).contains("cannot be read"));
    assert!(refusal_of(b"\x0a\x7f\x12").contains("no OTLP trace request"));
    ["", " \n", "[]", r#"{"resourceSpans": []}"#]
        .iter()
        .for_each(|empty| assert_eq!(refusal_of(empty), "It holds no run."));
}

#[test]
fn nesting_is_refused_past_the_limit_without_reading_on_and_kept_below_it() {
    let endless = b"{\"a\":".chain(repeat(b'['));
    assert!(
        import(&Library::new().0, None, endless, &Unwatched)
            .error
            .unwrap()
            .cause
            .contains("nested more than 120")
    );

    let deep = format!("{}7{}", "[".repeat(110), "]".repeat(110));
    let library =
        Library::of(json!(tide_messages()).to_string().replace("\"noon\"", &format!("\"{deep}\"")));
    assert!(library.story()[1].contains('7'));
}

#[test]
fn what_python_and_javascript_write_but_json_forbids_is_mended() {
    let library = Library::of(
        r#"{"score": NaN, "low": -Infinity, "seed": 123456789012345678901234567890,
        "messages": [{"role": "user", "content": "half \ud83d, whole \ud83c\udf0a, text \\ud83d NaN"}]}"#,
    );
    assert_eq!(library.run().setup.prompt, "half \u{fffd}, whole 🌊, text \\ud83d NaN");
    assert!(library.raw("").contains("123456789012345678901234567890"));
}

#[test]
fn a_record_that_belongs_to_no_run_is_reported() {
    let report = Library::new()
        .import(lines(&[tide_spans(), vec![json!({"resourceLogs": []})]].concat()).as_bytes());
    assert_eq!(
        report.warnings,
        ["Records that belong to no run were left out: 1 in all, the first on line 5."]
    );
}

#[test]
fn a_cancel_while_reading_saves_nothing() {
    struct Impatient(AtomicBool);
    impl Monitor for Impatient {
        fn report(&self, progress: Progress) {
            self.0.store(matches!(progress, Progress::Reading { bytes: 100_000.. }), Relaxed);
        }

        fn is_cancelled(&self) -> bool {
            self.0.load(Relaxed)
        }
    }
    let (library, file) = (Library::new(), lines(&tide_spans()));
    let report =
        import(&library.0, None, file.as_bytes().chain(repeat(b'\n')), &Impatient(false.into()));
    assert!(report.error.unwrap().cause.contains("cancelled") && library.runs().is_empty());
}

fn places_in(value: &Value, at: String) -> Vec<String> {
    let inner: Vec<String> = match value {
        Value::Array(items) => items
            .iter()
            .zip(0..)
            .flat_map(|(item, place): (_, u32)| places_in(item, format!("{at}/{place}")))
            .collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, field)| places_in(field, format!("{at}/{name}")))
            .collect(),
        _ => Vec::new(),
    };
    [vec![at], inner].concat()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_trace_with_any_value_in_any_place_is_refused_or_can_be_read_back(is_log: bool, changes: [(Index, Index); 3]) {
        let odd = json!([null, -1, 1e300, u64::MAX, "", "[{", [], [[]], {}, {"role": 1}, [{"type": "tool_use"}], true]);
        let mut file = if is_log { json!({"messages": tide_messages()}) } else { json!(tide_spans()) };
        for (place, value) in changes {
            let place = place.get(&places_in(&file, String::new())).clone();
            *file.pointer_mut(&place).unwrap() = value.get(odd.as_array().unwrap()).clone();
        }
        let library = Library::new();
        let report = library.import(file.to_string().as_bytes());
        prop_assert_eq!(report.error.is_some(), library.runs().is_empty());
        for run in library.runs() {
            prop_assert_eq!(library.0.bundle(&run.comparison).unwrap().check(), Ok(()));
        }
    }
}

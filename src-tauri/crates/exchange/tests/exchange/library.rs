//! Search, filters, findings and deleting, over imported runs.

use passlight_trace::{Annotation, FacetKind, Filter, Finding, Page, Store};
use serde_json::json;

use crate::logs::tide_messages;
use crate::{Library, START, lines, tide_spans};

fn found(library: &Library, search: &str) -> Vec<String> {
    let runs = library.0.runs(&Page { search: search.into(), ..Page::all() }).unwrap();
    let hits = library.0.hits(&runs, search).unwrap().into_iter().flatten();
    hits.map(|hit| format!("{} {}", hit.path.unwrap_or("run".into()), hit.excerpt)).collect()
}

#[test]
fn search_finds_the_step_by_its_arguments_result_reply_or_note() {
    let mut messages = tide_messages();
    messages.insert(0, json!({"role": "system", "content": "Réponds: 最新の状態"}));
    let library = Library::of(lines(&messages));
    assert_eq!(found(&library, "port CORK"), ["4/2 tide port: Cork dusk"]);
    assert_eq!(found(&library, "noo"), ["1/2 tide port: Brest noon", "2/1 Noon."]);
    assert_eq!(
        [found(&library, "reponds"), found(&library, "状態")].concat(),
        ["1/1 Réponds: 最新の状態Brest?", "1/1 Réponds: 最新の状態"]
    );
    assert!(found(&library, "noon dusk").is_empty());

    let note = |text: &str| {
        library
            .0
            .annotate(&library.run().id, &Annotation { path: "3".into(), text: text.into() })
            .unwrap()
    };
    note("A second question");
    assert_eq!(found(&library, "second"), ["3 A second question"]);
    note("");
    assert!(found(&library, "second").is_empty());
}

#[test]
fn filters_narrow_the_list_together() {
    let library = Library::of(lines(&tide_spans()));
    library.add(lines(&tide_messages()));
    let log = library.run().comparison;
    library.0.tag(&log, &[" class ".into(), "class".into()]).unwrap();
    library.0.star(&log, true).unwrap();
    let prompts = |filter| {
        let runs = library
            .0
            .runs(&Page {
                filter: serde_json::from_value::<Filter>(filter).unwrap(),
                ..Page::all()
            })
            .unwrap();
        runs.iter().map(|run| &run.setup.prompt[..4]).collect::<Vec<_>>().join(" ")
    };
    let next_day = (START + 86_400) * 1_000_000;
    let filters = [
        json!({"tool": "tide", "status": "finished"}),
        json!({"source": "otlp-genai"}),
        json!({"model": "m"}),
        json!({"before": next_day}),
        json!({"since": next_day}),
        json!({"tag": "class", "starred": true}),
        json!({"tag": "class", "model": "m"}),
    ];
    assert_eq!(filters.map(prompts), ["Bres When", "When", "When", "When", "Bres", "Bres", ""]);
    let tools =
        library.0.facets(false).unwrap().into_iter().filter(|facet| facet.kind == FacetKind::Tool);
    assert_eq!(
        tools.map(|facet| (facet.value, facet.runs)).collect::<Vec<_>>(),
        [("tide".into(), 2)]
    );
}

#[test]
fn findings_name_what_is_repeated_failed_unanswered_or_cut_off() {
    let call =
        |id: &str, input| json!({"type": "tool_use", "id": id, "name": "tide", "input": input});
    let library = Library::of(json!({"model": "m", "messages": [
        {"role": "assistant", "content": [call("a", json!({"x": 1, "y": 2})), call("b", json!({"x": 2}))]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "is_error": true, "content": "no"}, {"type": "tool_result", "tool_use_id": "b"}]},
        {"role": "assistant", "stop_reason": "max_tokens", "content": [call("c", json!({"y": 2, "x": 1}))]},
    ]}));
    let findings = Finding::all_in(&library.steps(), library.run().outcome.status);
    assert_eq!(
        findings
            .iter()
            .map(|finding| format!("{} {}", finding.sentence(), json!(finding.steps)))
            .collect::<Vec<_>>(),
        [
            r#"tide was called 2 times with the same arguments. ["1/2","2/2"]"#,
            r#"tide failed once. ["1/2"]"#,
            r#"A reply of m was cut off once. ["2/1"]"#,
            r#"tide was left without a result once. ["2/2"]"#,
        ]
    );
}

#[test]
fn deleting_gives_the_space_back_and_forgets_the_words_and_the_trace() {
    let folder = tempfile::tempdir().unwrap();
    let library = Library(Store::open(folder.path()).unwrap());
    let size = || {
        folder
            .path()
            .read_dir()
            .unwrap()
            .map(|file| file.unwrap().metadata().unwrap().len())
            .sum::<u64>()
    };
    let talk = |number: u32| json!({"messages": [{"role": "user", "content": (0..2000).map(|word| format!("w{number}x{word} ")).collect::<String>()}]});
    library.add(lines(&(0..40).map(talk).collect::<Vec<_>>()));
    let (before, ids) = (size(), library.0.comparison_ids(&Page::all()).unwrap());
    library.0.delete(&ids[1..]).unwrap();
    library.0.erase_remains().unwrap();
    assert!(size() < before / 5, "{before} became {}", size());
    assert_eq!([found(&library, "w39x7 ").len(), found(&library, "w38x7 ").len()], [1, 0]);
    assert_eq!(library.add(talk(0)), [passlight_exchange::Change::Added]);
}

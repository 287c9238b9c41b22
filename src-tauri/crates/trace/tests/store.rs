#![allow(clippy::unwrap_used)]

use passlight_trace::*;
use serde_json::json;
use tempfile::{TempDir, tempdir};

fn setup(prompt: &str) -> Setup {
    Setup {
        bot: "agent".into(),
        scenario: "bill".into(),
        prompt: prompt.into(),
        model: Some("local:tiny".into()),
        max_passes: 10,
        ..Setup::default()
    }
}

fn library() -> (TempDir, Store) {
    let folder = tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    (folder, store)
}

fn begin(store: &Store, prompt: &str) -> Recorder {
    store.begin("A title", vec![setup(prompt)]).unwrap().1.remove(0)
}

fn finish(mut recorder: Recorder) -> Run {
    recorder.finish(Outcome { status: Status::Finished, ..Outcome::default() })
}

fn record_call(recorder: &mut Recorder, path: &str, messages: &[Message]) {
    let sent = Vec::from_iter(messages.iter().map(|message| message.text.as_str().into()));
    let wish = Wish { stack: messages, tools: &[], schema: None };
    let (protocol, schema, endpoint, context_tokens) = Default::default();
    let request =
        ModelRequest { wish, messages, protocol, schema, sent: &sent, endpoint, context_tokens };
    let action = Action::Model(recorder.model_input(&request).unwrap());
    recorder.add(&path.into(), Body::begin("m", Source::Live, action));
    recorder.add(&path.into(), Body::End(End::default()));
    recorder.commit().unwrap();
}

fn count(folder: &TempDir, table: &str) -> i64 {
    let db = rusqlite::Connection::open(folder.path().join("passlight.db")).unwrap();
    db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
}

#[test]
fn a_growing_stack_is_stored_once_and_read_back_whole() {
    let (folder, store) = library();
    let mut recorder = begin(&store, "Hi");
    let stack: Vec<Message> = (0..50).map(|n| Message::user(format!("message {n};"))).collect();
    for pass in 1..=50 {
        record_call(&mut recorder, &pass.to_string(), &stack[..pass]);
    }
    let run = finish(recorder);
    assert_eq!(count(&folder, "blobs"), 100, "each message once, and each sent piece once");

    let reopened = Store::open(folder.path()).unwrap();
    assert_eq!(reopened.run(&run.id).unwrap(), run);
    let call = reopened.model_call(&run.id, &"3".into()).unwrap();
    assert_eq!((call.messages.as_slice(), call.resent), (&stack[..3], Some(2)));
    assert_eq!(call.sent, "message 0;message 1;message 2;");
    assert_eq!(reopened.model_call(&run.id, &"1".into()).unwrap().resent, None);
    assert!(reopened.model_call(&run.id, &"99".into()).is_err());
}

#[test]
fn a_run_whose_recorder_is_gone_is_interrupted_and_keeps_its_steps() {
    let (folder, store) = library();
    let mut recorder = begin(&store, "Hi");
    record_call(&mut recorder, "1", &[Message::user("Hi")]);
    let id = recorder.run().id.clone();
    let other = Store::open(folder.path()).unwrap();
    assert_eq!(other.run(&id).unwrap().outcome.status, Status::Running);
    assert!(
        other.delete_lanes(std::slice::from_ref(&id)).unwrap_err().cause.contains("still running")
    );

    drop(recorder);
    let run = other.run(&id).unwrap();
    assert_eq!((run.outcome.status, run.totals.model_calls), (Status::Interrupted, 1));
    assert_eq!(other.steps(&id).unwrap().len(), 1);
}

#[test]
fn deleting_a_lane_leaves_the_others_and_deleting_the_last_leaves_nothing() {
    let (folder, store) = library();
    let (comparison, recorders) = store.begin("Two", vec![setup("a"), setup("b")]).unwrap();
    for mut recorder in recorders {
        record_call(&mut recorder, "1", &[Message::user("the same")]);
        finish(recorder);
    }
    store.delete_lanes(&[comparison.runs[0].id.clone()]).unwrap();
    assert_eq!(store.model_call(&comparison.runs[1].id, &"1".into()).unwrap().sent, "the same");

    store.delete(std::slice::from_ref(&comparison.id)).unwrap();
    assert_eq!(
        ["comparisons", "runs", "events", "blobs"].map(|table| count(&folder, table)),
        [0; 4]
    );
}

#[test]
fn the_library_is_searched_by_words_newest_first() {
    let (_folder, store) = library();
    let runs = ["Add 18% tip", "Add 18 dollars", "Fly to Tokyo"]
        .map(|prompt| finish(begin(&store, prompt)));
    store.rename(&runs[2].comparison, "  For Monday ").unwrap();
    let prompts = |search: &str| -> Vec<String> {
        store
            .runs(&Page { search: String::from(search), ..Page::all() })
            .unwrap()
            .into_iter()
            .map(|run| run.setup.prompt)
            .collect()
    };
    assert_eq!(prompts("ADD"), ["Add 18 dollars", "Add 18% tip"]);
    assert_eq!(prompts("18% dol"), ["Add 18 dollars"]);
    assert_eq!(prompts("\"18 dollars\" add"), ["Add 18 dollars"]);
    assert_eq!(["\"dollars 18\"", "add NOT tip", "*", "(\""].map(prompts).concat(), [""; 0]);
    assert_eq!(prompts("monday"), ["Fly to Tokyo"]);
    assert_eq!(
        store.comparisons(&Page { limit: 1, ..Page::all() }).unwrap()[0].title,
        "For Monday"
    );
    assert!(store.rename(&runs[0].comparison, " ").is_err());
}

#[test]
fn a_prefix_names_a_run_only_if_it_is_unique() {
    let (_folder, store) = library();
    // Of 17 hexadecimal ids, two must share their first digit.
    let mut ids: Vec<String> = (0..17).map(|_| finish(begin(&store, "Hi")).id).collect();
    ids.sort();
    let shared = ids.windows(2).find(|pair| pair[0][..1] == pair[1][..1]).unwrap();
    assert!(store.run(&shared[0][..1]).unwrap_err().cause.contains("More than one"));
    assert_eq!(store.run(&ids[0][..12]).unwrap().id, ids[0]);
    assert!(store.run("").is_err() && store.run("%").is_err());
}

#[test]
fn a_bundle_carries_a_comparison_whole() {
    let (_folder, store) = library();
    let mut recorder = begin(&store, "Hi");
    record_call(&mut recorder, "1", &[Message::user("Hi")]);
    let run = finish(recorder);
    let json = serde_json::to_string(&store.bundle(&run.comparison).unwrap()).unwrap();

    let copy = Store::in_memory().unwrap();
    copy.add_bundles(&[serde_json::from_str(&json).unwrap()]).unwrap();
    assert_eq!(copy.run(&run.id).unwrap(), run);
    assert_eq!(copy.steps(&run.id).unwrap(), store.steps(&run.id).unwrap());
    assert_eq!(copy.model_call(&run.id, &"1".into()), store.model_call(&run.id, &"1".into()));
}

#[test]
fn writers_that_start_together_on_a_new_folder_lose_nothing() {
    let folder = tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let mut recorder = begin(&Store::open(folder.path()).unwrap(), "Hi");
                (1..=10).for_each(|n| record_call(&mut recorder, &n.to_string(), &[]));
                finish(recorder);
            });
        }
    });
    assert_eq!((count(&folder, "runs"), count(&folder, "events")), (8, 160));
}

#[test]
fn a_newer_or_damaged_database_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("passlight.db");
    let refusal = || {
        let before = std::fs::read(&file).unwrap();
        let problem = Store::open(folder.path()).err().unwrap();
        assert_eq!(std::fs::read(&file).unwrap(), before);
        problem.remedy
    };
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 99).unwrap();
    assert!(refusal().contains("Update Passlight"));
    std::fs::write(&file, "not a database, but someone's notes").unwrap();
    assert!(refusal().contains("damaged"));
}

#[test]
fn nothing_is_written_once_a_newer_version_has_migrated_the_open_database() {
    let (folder, store) = library();
    let newer = rusqlite::Connection::open(folder.path().join("passlight.db")).unwrap();
    newer.pragma_update(None, "user_version", 99).unwrap();
    let problem = store.begin("Hi", vec![setup("Hi")]).err().unwrap();
    assert!(problem.remedy.contains("Update Passlight"));
    assert_eq!(count(&folder, "runs"), 0);
}

#[test]
fn nothing_is_written_once_damage_has_been_found() {
    let (folder, store) = library();
    let mut recorder = begin(&store, "Hi");
    record_call(&mut recorder, "1", &[Message::user("Hi")]);
    let run = finish(recorder);
    drop(store);
    let file = folder.path().join("passlight.db");
    let place =
        "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'blobs'";
    let db = rusqlite::Connection::open(&file).unwrap();
    let (page, size): (u32, u32) = db.query_row(place, [], |row| row.try_into()).unwrap();
    drop(db);
    let mut bytes = std::fs::read(&file).unwrap();
    bytes[((page - 1) * size) as usize..][..size as usize].fill(0xff);
    std::fs::write(&file, &bytes).unwrap();

    let store = Store::open(folder.path()).unwrap();
    assert!(store.model_call(&run.id, &"1".into()).unwrap_err().remedy.contains("damaged"));
    assert!(store.star(&run.comparison, true).unwrap_err().remedy.contains("damaged"));
    assert_eq!(store.steps(&run.id).unwrap().len(), 1, "the rest can still be read");
    drop(store);
    assert!(std::fs::read(&file).unwrap() == bytes);
}

#[test]
fn the_beginning_of_a_long_run_is_as_in_the_whole_run() {
    let (_folder, store) = library();
    let mut recorder = begin(&store, "Hi");
    let group = Action::Group { role: GroupRole::Agent, number: 1 };
    recorder.add(&"1".into(), Body::begin("outer", Source::Live, group));
    (1..=9).for_each(|n| record_call(&mut recorder, &format!("1/{n}"), &[]));
    recorder.add(&"1".into(), Body::End(End::default()));
    recorder.commit().unwrap();
    let run = finish(recorder);

    let all = store.steps(&run.id).unwrap();
    assert_eq!(store.beginning(&run.id, 9).unwrap().as_deref(), Some(&all[..9]));
    assert_eq!(store.beginning(&run.id, 10).unwrap(), None);
}

#[test]
fn time_in_the_queue_is_no_working_time_and_one_unknown_count_makes_the_sum_unknown() {
    let model = json!({"kind": "model", "message_count": 1});
    let begin = |action| json!({"event": "begin", "name": "", "source": "live", "action": action});
    let usage = Usage { input_tokens: Some(7), ..Usage::default() };
    let log = [
        ("1", 0, begin(json!({"kind": "group", "role": "pass", "number": 1}))),
        ("1/1", 0, begin(model)),
        (
            "1/1",
            9000,
            json!({"event": "end", "queued": 5000, "reply": Reply { usage, ..Reply::default() }}),
        ),
        ("1", 10_000, json!({"event": "end"})),
    ];
    let timeline = Timeline::of((0..).zip(log).map(|(seq, (path, at, body))| Event {
        seq,
        path: path.into(),
        at,
        body: serde_json::from_value(body).unwrap(),
    }));
    let totals = timeline.totals();
    assert_eq!(
        (totals.working_ms, totals.input_tokens, totals.output_tokens),
        (4.0, Some(7), None)
    );
    let durations: Vec<_> = timeline.into_steps().iter().map(|step| step.duration_ms).collect();
    assert_eq!(durations, [Some(5.0), Some(4.0)]);
}

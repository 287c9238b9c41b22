//! The rarer ways in which spans tell of calls, tools and agents.

use serde_json::{Value, json};

use crate::{Library, chat, lines, span, text};

fn asked() -> Value {
    json!([{"role": "user", "parts": text("Tide?")}])
}

fn call_of(name: &str) -> Value {
    json!([{"type": "tool_call", "id": "c1", "name": name, "arguments": {"answer": "Noon."}}])
}

fn root() -> Value {
    span(1, 0, "harbour", (0, 9), json!({}))
}

#[test]
fn messages_may_be_in_a_spans_events() {
    let event = |name: &str, attributes| json!({"name": name, "attributes": attributes});
    let said = json!({"role": "assistant", "content": "Noon."});
    let details = json!({"gen_ai.input.messages": asked(), "gen_ai.output.messages": [said]});
    for events in [
        vec![event("gen_ai.client.inference.operation.details", details)],
        vec![
            event("gen_ai.content.prompt", json!({"gen_ai.prompt": asked().to_string()})),
            event("gen_ai.content.completion", json!({"gen_ai.completion": said.to_string()})),
        ],
        vec![
            event(
                "gen_ai.user.message",
                json!({"gen_ai.event.content": r#"{"content": "Tide?"}"#}),
            ),
            event("gen_ai.choice", json!({"event.body": json!({"message": said}).to_string()})),
        ],
    ] {
        let mut call = span(1, 0, "chat m", (0, 1), json!({"gen_ai.operation.name": "chat"}));
        let others = vec![json!({"name": "first token"}), event("retry", json!({"number": 1}))];
        call["events"] = [events, others].concat().into();
        let library = Library::of(call);
        assert_eq!([library.story(), library.stack("1/1")], [["1/1 m: Noon."], ["user: Tide?"]]);
        assert!(["first token", "retry"].iter().all(|name| library.raw("1/1").contains(name)));
    }
}

#[test]
fn two_spans_with_one_response_id_are_one_call_only_if_they_overlap() {
    let mut call = chat(asked(), text("Noon."), (10, 2));
    call["gen_ai.response.id"] = "r1".into();
    for (second, counts) in [((1, 3), json!([1, 0, 10, 2])), ((3, 4), json!([2, 0, 20, 4]))] {
        let first = span(2, 1, "chat", (0, 2), call.clone());
        let library =
            Library::of(lines(&[root(), first, span(3, 1, "chat", second, call.clone())]));
        assert_eq!(library.counts(), counts);
    }
}

#[test]
fn a_last_call_of_final_answer_is_the_runs_answer() {
    let call = span(2, 1, "chat", (0, 1), chat(asked(), call_of("final_answer"), (10, 2)));
    assert_eq!(Library::of(lines(&[root(), call])).run().outcome.answer.unwrap(), "Noon.");
}

#[test]
fn a_failure_that_only_the_next_request_tells_of_is_the_tools() {
    let failed = json!({"role": "tool", "tool_call_id": "c1", "status": "error", "content": "Dry"});
    let again = json!([asked()[0], {"role": "assistant", "parts": call_of("tide")}, failed]);
    let library = Library::of(lines(&[
        root(),
        span(2, 1, "chat", (0, 1), chat(asked(), call_of("tide"), (10, 2))),
        span(3, 1, "chat", (2, 3), chat(again, text("None."), (20, 2))),
    ]));
    assert_eq!(library.story()[1], "1/2 tide {'answer':'Noon.'} fails: Dry");
}

#[test]
fn an_error_around_calls_that_all_went_well_is_a_step() {
    let mut parser = span(2, 1, "parse", (0, 3), json!({}));
    parser["status"] = json!({"code": 2, "message": "No JSON"});
    let call = span(3, 2, "chat", (1, 2), chat(asked(), text("Noon."), (10, 2)));
    let story = Library::of(lines(&[root(), parser, call])).story();
    assert_eq!(story, ["1 parse fails: No JSON", "2/1 m: Noon."]);
}

#[test]
fn an_agent_inside_another_adds_no_tokens_to_what_the_outer_one_says() {
    let agent = |tokens: u32| {
        let usage = json!({"input_tokens": tokens, "output_tokens": 1}).to_string();
        json!({"mlflow.spanType": "\"AGENT\"", "mlflow.spanInputs": "\"Tide?\"", "mlflow.spanOutputs": "\"Noon.\"", "mlflow.chat.tokenUsage": usage})
    };
    let library = Library::of(lines(&[
        span(1, 0, "outer", (0, 9), agent(30)),
        span(2, 1, "inner", (1, 2), agent(10)),
        span(3, 1, "format", (3, 4), json!({"mlflow.spanType": "\"PARSER\""})),
    ]));
    let run = library.run();
    assert_eq!(library.counts(), json!([0, 0, 30, 1]));
    assert_eq!([run.setup.prompt, run.outcome.answer.unwrap()], ["Tide?", "Noon."]);
}

#[test]
fn openinference_unwraps_a_python_call_and_falls_back_on_gen_ai() {
    let kind = |kind: &str, mut attributes: Value| {
        attributes["openinference.span.kind"] = kind.into();
        attributes
    };
    let tool = |input: Value| kind("TOOL", json!({"input.value": input.to_string()}));
    let library = Library::of(lines(&[
        span(1, 0, "harbour", (0, 9), kind("CHAIN", json!({}))),
        span(2, 1, "tide", (0, 1), tool(json!({"args": [], "kwargs": {"port": "Brest"}}))),
        span(3, 1, "wind", (1, 2), tool(json!({"args": ["Brest"], "kwargs": {}}))),
        span(4, 1, "llm", (2, 3), kind("LLM", chat(asked(), text("Noon."), (10, 2)))),
    ]));
    let story = ["1 tide {'port':'Brest'}", "2 wind {'args':['Brest']}", "3/1 m: Noon."];
    assert_eq!(library.story(), story);
    assert_eq!(library.stack("3/1"), ["user: Tide?"]);
}

#[test]
fn spans_that_speak_of_a_model_in_unknown_words_get_a_warning() {
    let unknown = span(1, 0, "ask", (0, 1), json!({"my.prompt": "Tide?"})).to_string();
    let warnings = Library::new().import(unknown.as_bytes()).warnings;
    assert!(warnings.concat().contains("were not understood"), "{warnings:?}");
}

#[test]
fn langfuses_observations_may_come_without_their_trace() {
    let observation = |second: u32, mut fields: Value| {
        (fields["id"], fields["traceId"]) = (second.to_string().into(), "t".into());
        fields["startTime"] = format!("2025-03-01T12:00:0{second}Z").into();
        fields
    };
    let named = json!({"attributes": {"gen_ai.tool.name": "tide"}});
    let library = Library::of(json!({"data": [
        observation(1, json!({"type": "TOOL", "name": "run", "metadata": named, "input": {"port": "Brest"}, "output": "noon"})),
        observation(2, json!({"type": "TOOL", "name": "wind", "input": {}, "level": "ERROR", "statusMessage": "Calm"})),
    ]}));
    assert_eq!(library.story(), ["1 tide {'port':'Brest'} = 'noon'", "2 wind {} fails: Calm"]);
}

#[test]
fn langsmith_leaves_several_arguments_as_they_are() {
    let tool = json!({"id": "r", "run_type": "tool", "name": "tide", "inputs": {"input": 1, "days": 2}, "outputs": {"output": "noon"}});
    assert_eq!(Library::of(tool).story(), ["1 tide {'input':1,'days':2} = 'noon'"]);
}

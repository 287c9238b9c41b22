//! A "native" tool call is text too, in a form that the model was trained to write.

use passlight_trace::{Reply, ToolCall};
use serde_json::{Deserializer, Value, json};

use crate::json::text;
use crate::new_call_id;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ToolFormat {
    /// Also Qwen's: `<tool_call>{"name": …, "arguments": …}</tool_call>`
    Hermes,
    /// The whole reply is `{"name": …, "parameters": …}`
    Llama3,
    /// `[TOOL_CALLS][{"name": …, "arguments": …}]`, or in newer models `[TOOL_CALLS]name[ARGS]{…}`
    Mistral,
}

impl ToolFormat {
    pub const ALL: [Self; 3] = [Self::Hermes, Self::Mistral, Self::Llama3];

    /// Moves the calls out of the reply's text.
    pub fn parse_in_place(self, reply: &mut Reply) {
        let (words, calls) = self.parse(&reply.text);
        if !calls.is_empty() {
            reply.raw = Some(std::mem::replace(&mut reply.text, words));
            reply.tool_calls = calls;
        }
    }

    /// The words around the calls, and the calls.
    pub fn parse(self, reply: &str) -> (String, Vec<ToolCall>) {
        let mut calls = Vec::new();
        let words = match self {
            Self::Hermes => read_marked(reply, "<tool_call>", "</tool_call>", &mut calls),
            Self::Mistral => read_marked(reply, "[TOOL_CALLS]", "[TOOL_CALLS]", &mut calls),
            Self::Llama3 => {
                let mut rest = reply.trim().trim_start_matches("<|python_tag|>");
                while let Some((value, after)) =
                    leading_json(rest).filter(|(value, _)| is_bare_call(value))
                {
                    calls.push(call_from(&value));
                    rest = after.trim_start().trim_start_matches(';');
                }
                rest.into()
            }
        };
        (words.trim().into(), calls)
    }
}

/// Reads the calls after each `open`, and returns the words around them.
fn read_marked(mut rest: &str, open: &str, close: &str, calls: &mut Vec<ToolCall>) -> String {
    let mut words = String::new();
    while let Some((before, marked)) = rest.split_once(open) {
        words.push_str(before);
        rest = match read_calls(marked) {
            Some((read, after)) => {
                calls.extend(read);
                after
            }
            None => {
                // It goes to the host as it is, whose complaint lets the model try again.
                let (broken, after) = marked.split_at(marked.find(close).unwrap_or(marked.len()));
                let name =
                    broken.split_once("\"name\"").and_then(|(_, after)| after.split('"').nth(1));
                calls.push(call(
                    name.or(newer_mistral_name(broken)).unwrap_or("unnamed"),
                    json!(broken.trim()),
                ));
                after
            }
        };
        if close != open {
            rest = rest.trim_start().strip_prefix(close).unwrap_or(rest);
        }
    }
    words + rest
}

fn read_calls(marked: &str) -> Option<(Vec<ToolCall>, &str)> {
    if let Some(name) = newer_mistral_name(marked) {
        let (arguments, after) = leading_json(marked.split_once("[ARGS]")?.1)?;
        return Some((vec![call(name, arguments)], after));
    }
    let (value, after) = leading_json(marked)?;
    let values = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
    values
        .iter()
        .all(|value| value["name"].is_string())
        .then(|| (values.iter().map(call_from).collect(), after))
}

fn newer_mistral_name(marked: &str) -> Option<&str> {
    let (name, rest) = marked.split_at(marked.find(['[', '{'])?);
    (rest.starts_with("[ARGS]") || rest.starts_with("[CALL_ID]")).then(|| name.trim())
}

/// The JSON value at the start of `text`, and what follows it.
fn leading_json(text: &str) -> Option<(Value, &str)> {
    let mut values = Deserializer::from_str(text).into_iter();
    let value = values.next()?.ok()?;
    Some((value, &text[values.byte_offset()..]))
}

/// With no mark to go by, an answer that merely is JSON must not pass for a call.
fn is_bare_call(value: &Value) -> bool {
    value["name"].is_string() && value.get("parameters").or(value.get("arguments")).is_some()
}

fn call_from(value: &Value) -> ToolCall {
    let arguments = match value.get("arguments").or(value.get("parameters")) {
        None | Some(Value::Null) => json!({}),
        Some(Value::String(json)) => serde_json::from_str(json).unwrap_or_else(|_| json!(json)),
        Some(arguments) => arguments.clone(),
    };
    call(text(&value["name"]), arguments)
}

fn call(name: &str, arguments: Value) -> ToolCall {
    ToolCall { id: new_call_id(), name: name.into(), arguments }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::ToolFormat::{Hermes, Llama3, Mistral};
    use super::*;

    fn check(format: ToolFormat, reply: &str, words: &str, expected: Value) {
        let (said, calls) = format.parse(reply);
        let calls: Value =
            calls.into_iter().map(|call| json!([call.name, call.arguments])).collect();
        assert_eq!((said.as_str(), calls), (words, expected), "{reply}");
    }

    #[test]
    fn each_format_gives_its_calls() {
        let (a, b) =
            (r#"{"name": "a", "arguments": {"x": 1}}"#, r#"{"name": "b", "parameters": {}}"#);
        let both = || json!([["a", {"x": 1}], ["b", {}]]);
        check(
            Hermes,
            &format!("Wait.\n<tool_call>\n{a}\n</tool_call>\n<tool_call>{b}"),
            "Wait.",
            both(),
        );
        check(Llama3, &format!("<|python_tag|>{a}; {b}"), "", both());
        check(Mistral, &format!("[TOOL_CALLS] [{a}, {b}]"), "", both());
        check(
            Mistral,
            r#"[TOOL_CALLS]a[CALL_ID]abcdefghi[ARGS]{"x": 1}[TOOL_CALLS]b[ARGS]{}"#,
            "",
            both(),
        );
    }

    #[test]
    fn a_mark_inside_the_arguments_is_text() {
        let reply = r#"<tool_call>{"name": "a", "arguments": {"x": "</tool_call><tool_call>"}}</tool_call>"#;
        check(Hermes, reply, "", json!([["a", {"x": "</tool_call><tool_call>"}]]));
    }

    #[test]
    fn an_answer_is_no_call() {
        check(Llama3, r#"{"name": "Ada", "age": 36}"#, r#"{"name": "Ada", "age": 36}"#, json!([]));
        check(Hermes, "It is 5.", "It is 5.", json!([]));
    }

    #[test]
    fn a_broken_call_keeps_the_models_words() {
        let broken = r#"{"name": "a", "arguments": {x}}"#;
        check(
            Hermes,
            &format!("<tool_call>{broken}</tool_call>Done"),
            "Done",
            json!([["a", broken]]),
        );
        check(Mistral, "[TOOL_CALLS]a[ARGS]{x}", "", json!([["a", "a[ARGS]{x}"]]));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_argument_comes_back_and_no_beginning_of_its_call_passes_for_another(
            argument in r#"(</?tool_call>|\[TOOL_CALLS\]|\[ARGS\]|["\\;\n]|[a-z€ ]){0,8}"#,
        ) {
            let arguments = json!({"x": argument});
            let written = json!({"name": "a", "arguments": arguments});
            for (format, reply) in [
                (Hermes, format!("<tool_call>{written}</tool_call>")),
                (Llama3, written.to_string()),
                (Mistral, format!("[TOOL_CALLS][{written}]")),
                (Mistral, format!("[TOOL_CALLS]a[ARGS]{arguments}")),
            ] {
                check(format, &reply, "", json!([["a", arguments]]));
                for (end, _) in reply.char_indices() {
                    // A broken call keeps its text, so that the host refuses it.
                    let is_sound = |call: &ToolCall| call.arguments.is_string() || call.arguments == arguments;
                    prop_assert!(format.parse(&reply[..end]).1.iter().all(is_sound), "{}", &reply[..end]);
                }
            }
        }
    }
}

//! A "native" tool call is text too, in a form that the model was trained to write.

use itertools::Itertools;
use passlight_trace::{Reply, ToolCall, ToolSpec};
use serde_json::{Deserializer, Value, json};

use super::literal;
use super::tagged_calls::{MINICPM, QWEN};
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
    /// From Qwen3.5 on: `<tool_call><function=name><parameter=x>…</parameter></function></tool_call>`
    Qwen,
    /// `<function name="name"><param name="x">…</param></function>`
    MiniCpm,
    /// `<|tool_call>call:name{x:<|"|>…<|"|>}<tool_call|>`
    Gemma,
    /// `<|tool_call_start|>[name(x="…")]<|tool_call_end|>`
    Lfm,
    /// Granite 3: `<|tool_call|>[{"name": …, "arguments": …}]`. Granite 4 writes as Hermes does.
    Granite,
    /// gpt-oss: `<|channel|>commentary to=functions.name<|message|>{…}`
    Harmony,
}

impl ToolFormat {
    pub const ALL: [Self; 9] = [
        Self::Hermes,
        Self::Mistral,
        Self::Qwen,
        Self::MiniCpm,
        Self::Gemma,
        Self::Lfm,
        Self::Granite,
        Self::Harmony,
        Self::Llama3,
    ];

    /// The mark before a call.
    pub fn opening(self) -> &'static str {
        self.marks().0
    }

    /// Moves the calls out of the reply's text.
    pub fn parse_in_place(self, reply: &mut Reply, tools: &[ToolSpec]) {
        let (words, calls) = self.parse(&reply.text, tools);
        if !calls.is_empty() {
            reply.raw.get_or_insert(std::mem::replace(&mut reply.text, words));
            reply.tool_calls = calls;
        }
    }

    /// The words around the calls, and the calls.
    pub fn parse(self, reply: &str, tools: &[ToolSpec]) -> (String, Vec<ToolCall>) {
        let mut calls = Vec::new();
        let words = match self {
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
            _ => self.read_marked(reply, tools, &mut calls),
        };
        // What follows a control word here is the head of a call, or a result that the model made up.
        let has_more_marks = matches!(self, Self::Harmony | Self::Gemma) && !calls.is_empty();
        let words = words.split("<|").next().filter(|_| has_more_marks).unwrap_or(&words);
        (words.trim().into(), calls)
    }

    /// For a template that does not write past calls itself. `defuse` keeps their text from being control words.
    pub fn write(self, calls: &[ToolCall], defuse: impl Fn(String) -> String) -> String {
        let write = |ToolCall { name, arguments, .. }: &ToolCall| {
            let fields = arguments.as_object().into_iter().flatten();
            let mut fields = fields.map(|(name, value)| format!("{name}={value}"));
            match self {
                Self::Lfm => format!("{name}({})", fields.join(", ")),
                _ => json!({"name": name, "arguments": arguments}).to_string(),
            }
        };
        let (open, close) = self.marks();
        let list = defuse(calls.iter().map(write).join(", "));
        format!("{open}[{list}]{}", if close == open { "" } else { close })
    }

    /// Where a format has no closing mark, the next call's opening stands for it.
    fn marks(self) -> (&'static str, &'static str) {
        match self {
            Self::Hermes | Self::Qwen => ("<tool_call>", "</tool_call>"),
            Self::Llama3 => ("<|python_tag|>", "<|python_tag|>"),
            Self::Mistral => ("[TOOL_CALLS]", "[TOOL_CALLS]"),
            Self::MiniCpm => ("<function name=\"", "</function>"),
            Self::Gemma => ("<|tool_call>", "<tool_call|>"),
            Self::Lfm => ("<|tool_call_start|>", "<|tool_call_end|>"),
            Self::Granite => ("<|tool_call|>", "<|tool_call|>"),
            Self::Harmony => ("to=functions.", "<|call|>"),
        }
    }

    /// Reads the calls after each opening mark, and returns the words around them.
    fn read_marked(self, mut rest: &str, tools: &[ToolSpec], calls: &mut Vec<ToolCall>) -> String {
        let ((open, close), mut words) = (self.marks(), String::new());
        while let Some((before, marked)) = rest.split_once(open) {
            words.push_str(before);
            rest = match self.read_after_mark(marked, tools) {
                Some((read, after)) => {
                    calls.extend(read);
                    after
                }
                None => {
                    // It goes to the host as it is, whose complaint lets the model try again.
                    let (broken, after) =
                        marked.split_at(marked.find(close).unwrap_or(marked.len()));
                    calls.push(call(name_in(broken).unwrap_or("unnamed"), json!(broken.trim())));
                    after
                }
            };
            if close != open {
                rest = rest.trim_start().strip_prefix(close).unwrap_or(rest);
            }
        }
        words + rest
    }

    fn read_after_mark<'a>(
        self,
        marked: &'a str,
        tools: &[ToolSpec],
    ) -> Option<(Vec<ToolCall>, &'a str)> {
        let (name, arguments, after) = match self {
            Self::Qwen => QWEN.read(marked, tools)?,
            Self::MiniCpm => MINICPM.read(marked, tools)?,
            Self::Gemma => {
                let (name, fields) = marked.trim_start().strip_prefix("call:")?.split_once('{')?;
                literal::fields(fields, '}').map(|(arguments, after)| (name, arguments, after))?
            }
            Self::Harmony => {
                let (arguments, after) = leading_json(marked.split_once("<|message|>")?.1)?;
                (name_in(marked.split('{').next()?)?, arguments, after)
            }
            Self::Lfm => return read_python_calls(marked).or_else(|| read_calls(marked)),
            Self::Hermes | Self::Llama3 | Self::Mistral | Self::Granite => {
                return read_calls(marked);
            }
        };
        Some((vec![call(name, arguments)], after))
    }
}

/// The tool that a call names, in any format and however broken the rest is.
fn name_in(written: &str) -> Option<&str> {
    if let Some((_, after)) = written.split_once("\"name\"") {
        return after.split('"').nth(1);
    }
    let openings = ["<function=", "call:", "["];
    let start = openings.iter().fold(written.trim_start(), |text, it| text.trim_start_matches(it));
    let name = start.split(|sign: char| !sign.is_alphanumeric() && !"_-.".contains(sign)).next();
    name.filter(|name| !name.is_empty())
}

fn read_python_calls(marked: &str) -> Option<(Vec<ToolCall>, &str)> {
    let (mut calls, mut rest) = (Vec::new(), marked.trim_start().strip_prefix('[')?);
    loop {
        let (name, after) = rest.split_once('(').filter(|(name, _)| !name.contains('{'))?;
        let (arguments, after) = literal::fields(after, ')')?;
        calls.push(call(name.trim(), arguments));
        if let Some(after) = after.trim_start().strip_prefix(']') {
            return Some((calls, after));
        }
        rest = after.trim_start().strip_prefix(',')?;
    }
}

fn read_calls(marked: &str) -> Option<(Vec<ToolCall>, &str)> {
    if let Some(name) = newer_mistral_name(marked) {
        let (arguments, after) = leading_json(marked.split_once("[ARGS]")?.1)?;
        return Some((vec![call(name, arguments)], after));
    }
    let (value, after) = leading_json(marked)?;
    let values = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
    let are_calls = values.iter().all(|value| value["name"].is_string());
    are_calls.then(|| (values.iter().map(call_from).collect(), after))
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

    use super::ToolFormat::*;
    use super::*;

    fn check(format: ToolFormat, reply: &str, words: &str, expected: Value) {
        let parameters =
            json!({"properties": {"code": {"type": "string"}, "x": {"type": "integer"}}});
        let tool = ToolSpec { name: "a".into(), description: String::new(), parameters };
        let (said, calls) = format.parse(reply, &[tool]);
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
    fn formats_without_json_give_typed_arguments() {
        let arguments =
            json!({"x": -1, "code": "007", "text": "it's\n<b>", "more": [{"on": true}, null]});
        for (format, reply) in [
            (
                Qwen,
                "Wait.\n<tool_call>\n<function=a>\n<parameter=x>\n-1\n</parameter>\n<parameter=code>\n007\n</parameter>\n<parameter=text>\nit's\n<b>\n</parameter>\n<parameter=more>\n[{\"on\": true}, null]\n</parameter>\n</function>\n</tool_call>",
            ),
            (
                MiniCpm,
                "Wait.<function name=\"a\"><param name=\"x\">-1</param><param name=\"code\">007</param><param name=\"text\"><![CDATA[it's\n<b>]]></param><param name=\"more\">[{'on': True}, None]</param></function>",
            ),
            (
                Gemma,
                "Wait.<|tool_call>call:a{x:-1,code:<|\"|>007<|\"|>,text:<|\"|>it's\n<b><|\"|>,more:[{on:true},null]}<tool_call|><|tool_response>made up",
            ),
            (
                Lfm,
                "<|tool_call_start|>[a(x=-1, code=\"007\", text='it\\'s\\n<b>', more=[{'on': True}, None])]<|tool_call_end|>Wait.",
            ),
            (Granite, &format!("Wait.{}", Granite.write(&[call("a", arguments.clone())], |it| it))),
            (Lfm, &format!("Wait.{}", Lfm.write(&[call("a", arguments.clone())], |it| it))),
            (
                Harmony,
                &format!(
                    "Wait.<|start|>assistant<|channel|>commentary to=functions.a <|constrain|>json<|message|>{arguments}"
                ),
            ),
            (
                Harmony,
                &format!(
                    "Wait.<|start|>assistant to=functions.a<|channel|>commentary json<|message|>{arguments}<|call|>"
                ),
            ),
        ] {
            check(format, reply, "Wait.", json!([["a", arguments]]));
        }
        let number_as_text = "<tool_call><function=a><parameter=code>12</parameter></function>";
        check(Qwen, number_as_text, "", json!([["a", {"code": "12"}]]));
        check(Lfm, "<|tool_call_start|>[a(x=1), b()]", "", json!([["a", {"x": 1}], ["b", {}]]));
        check(Gemma, "<|tool_call>call:a{x:}<tool_call|>", "", json!([["a", "call:a{x:}"]]));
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
                    prop_assert!(format.parse(&reply[..end], &[]).1.iter().all(is_sound), "{}", &reply[..end]);
                }
            }
        }
    }
}

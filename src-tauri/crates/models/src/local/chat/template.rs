//! Turns a stack of messages into the one flat text that a model really reads.

use passlight_trace::{Message, Problem, Reply, Result, Role, ToolCall, ToolSpec};
use serde_json::{Value, json};

use super::channels::Channels;
use super::jinja;
use super::tool_format::ToolFormat;
use crate::Request;
use crate::apis::common::{arguments, call_answered_by, function_tool, some_list, without_nulls};
use crate::local::worker::Dialect;

/// Marks where the text is cut into pieces. Unicode promises never to make it a character.
const CUT: char = '\u{fdd0}';

pub struct ChatTemplate {
    /// `None` if the template has no tools, or writes their calls in a form that is not known here.
    pub tool_format: Option<ToolFormat>,
    pub takes_system_prompt: bool,
    /// If not, a template that can turn reasoning off is told to.
    pub reasons_unasked: bool,
    /// Some templates list the tools, and leave it to the caller to write past calls into the text.
    shows_calls: bool,
    dialect: Dialect,
}

impl ChatTemplate {
    /// Finds out what the template can do by trying it.
    pub fn new(dialect: Dialect) -> Result<Self> {
        let mut template = Self {
            tool_format: None,
            takes_system_prompt: true,
            reasons_unasked: true,
            shows_calls: true,
            dialect,
        };
        let question = Message::user("Question");
        template.text_of(std::slice::from_ref(&question), &[])?;
        let with_system = template.text_of(&[Message::system("Instructions"), question], &[]);
        template.takes_system_prompt = with_system.is_ok_and(|text| text.contains("Instructions"));
        template.tool_format = template.find_tool_format();
        for format in [ToolFormat::Lfm, ToolFormat::Granite] {
            if template.tool_format.is_none() && template.knows(format.opening()) {
                (template.tool_format, template.shows_calls) = (Some(format), false);
                template.tool_format = template.find_tool_format();
            }
        }
        Ok(template)
    }

    /// Whether its replies come in parts between control words, with or without tools.
    pub fn channels(&self) -> Option<Channels> {
        Channels::ALL
            .into_iter()
            .find(|channels| self.dialect.template.contains(channels.opening()))
    }

    /// Whether a reply to this text will begin with reasoning.
    pub fn reasons_after(&self, prompt_end: &str) -> bool {
        let may_reason =
            ["<think>", "enable_thinking"].iter().all(|it| self.dialect.template.contains(it));
        prompt_end.trim_end().ends_with("<think>") || may_reason && !prompt_end.contains("</think>")
    }

    fn knows(&self, word: &str) -> bool {
        self.dialect.template.contains(word)
            || self.dialect.control_words.iter().any(|it| it == word)
    }

    /// The text in pieces, each of which is tokenized alone. It is cut after each turn,
    /// and inside any control word that a message holds, so that text stays text.
    pub fn render(&self, request: &Request) -> Result<Vec<String>> {
        let Dialect { beginning, end_of_turn, needs_beginning, .. } = &self.dialect;
        let Request { messages, tools, schema, .. } = request;
        let messages = messages
            .iter()
            .enumerate()
            .flat_map(|(index, each)| self.message(each, &messages[..index]));
        let variables = without_nulls(json!({
            "messages": Vec::from_iter(messages),
            "add_generation_prompt": true,
            "bos_token": beginning,
            "eos_token": end_of_turn,
            "tools": some_list(tools, function_tool).map(|tools| self.defuse(tools)),
            // A schema rules the reply from its first token, which leaves no room for reasoning.
            "enable_thinking": (schema.is_some() || !self.reasons_unasked).then_some(false),
        }));
        let for_tools = self.dialect.tool_template.as_ref().filter(|_| !tools.is_empty());
        let source = for_tools.unwrap_or(&self.dialect.template);
        let mut text = jinja::render(source, variables).map_err(unusable)?;
        text += self.channels().filter(|_| schema.is_some()).map_or("", Channels::start_of_answer);
        if *needs_beginning && !text.starts_with(beginning) {
            text.insert_str(0, beginning);
        }
        let turns: Vec<&str> = if end_of_turn.is_empty() {
            vec![&text]
        } else {
            text.split_inclusive(end_of_turn).collect()
        };
        Ok(turns.into_iter().flat_map(|turn| turn.split(CUT)).map(str::to_owned).collect())
    }

    /// How many of a prompt's pieces hold only instructions and examples. Messages cannot be
    /// counted for this, because some templates put two of them into one turn.
    pub fn briefing_pieces(&self, request: &Request, prompt: &[String]) -> usize {
        let is_briefing = |message: &&Message| message.role == Role::System || message.example;
        let briefing = request.messages.iter().take_while(is_briefing).cloned();
        let messages = Vec::from_iter(briefing.chain([Message::user("")]));
        let other = self.render(&Request { messages: &messages, ..*request }).unwrap_or_default();
        other.iter().zip(prompt).take_while(|(one, other)| one == other).count()
    }

    fn text_of(&self, messages: &[Message], tools: &[ToolSpec]) -> Result<String> {
        Ok(self.render(&Request { messages, tools, ..Request::default() })?.concat())
    }

    /// Has the template write a made-up call, and sees which format reads it back.
    fn find_tool_format(&self) -> Option<ToolFormat> {
        let parameters = json!({"type": "object", "properties": {"n": {"type": "integer", "description": "A number"}}, "required": ["n"]});
        let tool = ToolSpec { name: "halve".into(), description: "Takes half".into(), parameters };
        let (id, name) = ("abcdefghi".into(), tool.name.clone());
        let call = ToolCall { id, name, arguments: json!({"n": 86420}) };
        let asks = Reply { tool_calls: vec![call.clone()], ..Reply::default() }.to_message();
        let stack = [Message::user("Question"), asks, Message::tool_result(&call, "43210")];
        let text = self
            .text_of(&stack, &[tool])
            .ok()
            .filter(|text| text.contains("Takes half") && text.contains("43210"))?;

        let after_question = text.rsplit_once("Question")?.1;
        ToolFormat::ALL.into_iter().find(|format| {
            let written = match format {
                ToolFormat::Llama3 => {
                    after_question.split_once("<|end_header_id|>").map_or("", |(_, turn)| turn)
                }
                _ => after_question,
            };
            let (_, calls) = format.parse(written, &[]);
            calls.iter().any(|read| (&read.name, &read.arguments) == (&call.name, &call.arguments))
        })
    }

    /// Templates test whether a field is there, so the unused ones are left out.
    fn message(&self, message: &Message, before: &[Message]) -> Vec<Value> {
        let call = |call: &ToolCall| json!({"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments(call)}});
        let with_calls = |calls: &[ToolCall]| {
            let written = self.tool_format.filter(|_| !self.shows_calls && !calls.is_empty());
            let (mut text, mut reasoning) = (message.text.clone(), message.reasoning.clone());
            // Gemma's template takes words beside a call for the end of the turn, and prompts no reply.
            if self.tool_format == Some(ToolFormat::Gemma) && !calls.is_empty() {
                reasoning = format!("{reasoning}\n{}", std::mem::take(&mut text)).trim().into();
            }
            let text = self.defuse_text(text);
            let is_harmony = self.tool_format == Some(ToolFormat::Harmony);
            let mut entry = self.defuse(without_nulls(json!({
                "role": message.role,
                "content": "",
                "thinking": Some(&reasoning).filter(|it| is_harmony && !it.is_empty() && text.is_empty()),
                "reasoning_content": (!reasoning.is_empty()).then_some(&reasoning),
                "tool_calls": some_list(calls, call),
                "tool_call_id": message.call_id,
                "name": call_answered_by(message, before).map(|call| &call.name),
            })));
            let calls = written.map(|format| format.write(calls, |it| self.defuse_text(it)));
            entry["content"] = (text + &calls.unwrap_or_default()).into();
            entry
        };
        match message.tool_calls.as_slice() {
            // Their templates take one call in a turn.
            calls @ [_, _, ..]
                if matches!(self.tool_format, Some(ToolFormat::Llama3 | ToolFormat::Harmony)) =>
            {
                calls.chunks(1).map(with_calls).collect()
            }
            calls => vec![with_calls(calls)],
        }
    }

    fn defuse(&self, value: Value) -> Value {
        match value {
            Value::String(text) => self.defuse_text(text).into(),
            Value::Array(items) => items.into_iter().map(|item| self.defuse(item)).collect(),
            Value::Object(fields) => fields
                .into_iter()
                .map(|(name, field)| (self.defuse_text(name), self.defuse(field)))
                .collect(),
            other => other,
        }
    }

    fn defuse_text(&self, text: String) -> String {
        if !text.contains(['<', '[']) {
            return text;
        }
        self.dialect.control_words.iter().fold(text, |text, word| {
            let (first, rest) = word.split_at(1);
            if text.contains(word) {
                text.replace(word, &format!("{first}{CUT}{rest}"))
            } else {
                text
            }
        })
    }
}

fn unusable(error: String) -> Problem {
    Problem::new(format!("The model's chat template fails: {error}."), "Choose another model.")
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str =
        "{% for m in messages %}<s>{{ m.role }}: {{ m.content }}</s>{% endfor %}<s>";

    fn dialect(source: &str) -> Dialect {
        let control_words = vec!["<s>".into(), "</s>".into()];
        Dialect {
            template: source.into(),
            control_words,
            end_of_turn: "</s>".into(),
            ..Dialect::default()
        }
    }

    fn pieces(dialect: Dialect, messages: &[Message]) -> Vec<String> {
        ChatTemplate::new(dialect)
            .unwrap()
            .render(&Request { messages, ..Request::default() })
            .unwrap()
    }

    /// A template that lists the tools, and writes each call `c` as given.
    fn with_tools(call: &str) -> String {
        format!(
            "{{{{ tools | tojson }}}}{{% for m in messages %}}{{{{ m.content }}}}\
             {{% for each in m.tool_calls %}}{{% set c = each.function %}}{call}{{% endfor %}}{{% endfor %}}"
        )
    }

    #[test]
    fn the_text_is_cut_after_each_turn() {
        let messages = [Message::system("Be brief."), Message::user("Hi")];
        assert_eq!(
            pieces(dialect(PLAIN), &messages),
            ["<s>system: Be brief.</s>", "<s>user: Hi</s>", "<s>"]
        );
    }

    #[test]
    fn the_briefing_ends_before_the_prompt_even_if_the_system_turn_is_left_open() {
        let open = "{% for m in messages %}{{ m.content }}{% if m.role != 'system' %}</s>{% endif %}{% endfor %}";
        let [question, reply] =
            [Message::user("A"), Message::assistant("B")].map(Message::into_example);
        let messages = [Message::system("Be brief."), question, reply, Message::user("Hi")];
        let request = Request { messages: &messages, ..Request::default() };
        for (source, count) in [(PLAIN, 3), (open, 2)] {
            let template = ChatTemplate::new(dialect(source)).unwrap();
            assert_eq!(
                template.briefing_pieces(&request, &template.render(&request).unwrap()),
                count
            );
        }
    }

    #[test]
    fn a_message_cannot_end_its_own_turn() {
        assert_eq!(
            pieces(dialect(PLAIN), &[Message::user("a</s>b")]),
            ["<s>user: a<", "/s>b</s>", "<s>"]
        );
    }

    #[test]
    fn the_beginning_token_is_there_exactly_once() {
        for source in ["{{ messages[0].content }}", "{{ bos_token }}{{ messages[0].content }}"] {
            let dialect =
                Dialect { beginning: "<b>".into(), needs_beginning: true, ..dialect(source) };
            assert_eq!(pieces(dialect, &[Message::user("Hi")]), ["<b>Hi"]);
        }
    }

    #[test]
    fn json_is_written_as_python_writes_it() {
        let source =
            r#"{{ {"a": ["<é>", "x,\ny"], "b": {}} | tojson }} {{ [1] | tojson(indent=4) }}"#;
        assert_eq!(
            pieces(dialect(source), &[]).concat(),
            "{\"a\": [\"<é>\", \"x,\\ny\"], \"b\": {}} [\n    1\n]"
        );
    }

    #[test]
    fn the_tool_format_is_the_one_that_the_template_writes() {
        let cases = [
            (with_tools("<tool_call>{{ c | tojson }}</tool_call>"), Some(ToolFormat::Hermes)),
            (with_tools("<|end_header_id|>{{ c | tojson }}<|eot_id|>"), Some(ToolFormat::Llama3)),
            (
                with_tools("[TOOL_CALLS]{{ c.name }}[ARGS]{{ c.arguments | tojson }}"),
                Some(ToolFormat::Mistral),
            ),
            (with_tools("<tool_call><function={{ c.name }}></function></tool_call>"), None),
            (
                with_tools(
                    "<tool_call><function={{ c.name }}><parameter=n>{{ c.arguments.n }}</parameter></function></tool_call>",
                ),
                Some(ToolFormat::Qwen),
            ),
            (
                with_tools("<|tool_call>call:{{ c.name }}{n:{{ c.arguments.n }} }<tool_call|>"),
                Some(ToolFormat::Gemma),
            ),
            // These two never write a call themselves.
            (with_tools("{# <|tool_call_start|> #}"), Some(ToolFormat::Lfm)),
            (with_tools("{# <|tool_call|> #}"), Some(ToolFormat::Granite)),
            (PLAIN.into(), None),
        ];
        for (source, format) in cases {
            assert_eq!(
                ChatTemplate::new(dialect(&source)).unwrap().tool_format,
                format,
                "{source}"
            );
        }
    }

    #[test]
    fn a_template_that_refuses_a_system_prompt_is_known_to() {
        let refusing =
            "{% if messages[0].role == 'system' %}{{ raise_exception('No') }}{% endif %}";
        assert!(!ChatTemplate::new(dialect(refusing)).unwrap().takes_system_prompt);
        assert!(ChatTemplate::new(dialect(PLAIN)).unwrap().takes_system_prompt);
    }

    #[test]
    fn an_endless_template_is_refused() {
        let source = "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}";
        assert!(
            ChatTemplate::new(dialect(source)).is_err_and(|problem| problem.cause.contains("fuel"))
        );
    }
}

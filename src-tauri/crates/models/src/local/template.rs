//! Turns a stack of messages into the one flat text that a model really reads.

use minijinja::{Environment, context};
use passlight_trace::{Message, Problem, Result};

/// Marks where the text is cut into pieces. Unicode promises never to make it a character.
const CUT: char = '\u{fdd0}';

pub struct ChatTemplate {
    environment: Environment<'static>,
    /// Such as `<|im_start|>`: text that the tokenizer turns into a control token.
    control_words: Vec<String>,
    end_of_turn: String,
}

impl ChatTemplate {
    pub fn new(source: String, control_words: Vec<String>, end_of_turn: String) -> Result<Self> {
        let mut environment = Environment::new();
        environment.set_trim_blocks(true);
        environment.set_lstrip_blocks(true);
        environment
            .set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
        environment.add_template_owned("chat", source).map_err(unusable)?;
        Ok(Self { environment, control_words, end_of_turn })
    }

    /// The text in pieces, each of which is tokenized alone. It is cut after each turn,
    /// and inside any control word that a message holds, so that text stays text.
    pub fn render(&self, messages: &[Message]) -> Result<Vec<String>> {
        let message =
            |each: &Message| context! { role => each.role, content => self.defuse(&each.text) };
        let messages: Vec<_> = messages.iter().map(message).collect();
        let text = self
            .environment
            .get_template("chat")
            .and_then(|chat| chat.render(context! { messages, add_generation_prompt => true }))
            .map_err(unusable)?;
        let pieces = text.split_inclusive(&self.end_of_turn).flat_map(|turn| turn.split(CUT));
        Ok(pieces.map(str::to_owned).collect())
    }

    fn defuse(&self, text: &str) -> String {
        self.control_words.iter().fold(text.to_owned(), |text, word| {
            let (first, rest) = word.split_at(word.ceil_char_boundary(1));
            text.replace(word, &format!("{first}{CUT}{rest}"))
        })
    }
}

fn unusable(error: minijinja::Error) -> Problem {
    Problem::new(format!("The model's chat template fails: {error}."), "Choose another model.")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(messages: &[Message]) -> Vec<String> {
        let source = "{% for m in messages %}<s>{{ m.role }}: {{ m.content }}</s>{% endfor %}<s>";
        let control_words = vec!["<s>".into(), "</s>".into()];
        let template = ChatTemplate::new(source.into(), control_words, "</s>".into()).unwrap();
        template.render(messages).unwrap()
    }

    #[test]
    fn the_text_is_cut_after_each_turn() {
        let messages = [Message::system("Be brief."), Message::user("Hi")];
        assert_eq!(pieces(&messages), ["<s>system: Be brief.</s>", "<s>user: Hi</s>", "<s>"]);
    }

    #[test]
    fn a_message_cannot_end_its_own_turn() {
        assert_eq!(pieces(&[Message::user("a</s>b")]), ["<s>user: a<", "/s>b</s>", "<s>"]);
    }
}

//! Some models cut a reply into parts with control words: reasoning in one, the answer in another.

use passlight_trace::Reply;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Channels {
    /// gpt-oss: `<|channel|>analysis<|message|>…<|end|><|start|>assistant<|channel|>final<|message|>…`
    Harmony,
    /// `<|channel>thought…<channel|>…`
    Gemma,
}

impl Channels {
    pub const ALL: [Self; 2] = [Self::Harmony, Self::Gemma];

    pub fn opening(self) -> &'static str {
        if self == Self::Harmony { "<|channel|>" } else { "<|channel>" }
    }

    /// What a prompt has to end in for the very next token to be the answer's.
    pub fn start_of_answer(self) -> &'static str {
        if self == Self::Harmony { "<|channel|>final<|message|>" } else { "" }
    }

    /// Moves the reasoning out of the reply's text. A call stays there, to be read next.
    pub fn parse_in_place(self, reply: &mut Reply) {
        if !reply.text.contains(self.opening()) {
            return;
        }
        let (raw, mut text) = (std::mem::take(&mut reply.text), String::new());
        match self {
            Self::Gemma => {
                for part in raw.split("<channel|>") {
                    let (words, thought) = part.split_once(self.opening()).unwrap_or((part, ""));
                    text += words;
                    reply.reasoning += thought.strip_prefix("thought").unwrap_or(thought).trim();
                }
            }
            Self::Harmony => {
                for part in raw.split("<|end|>") {
                    match part.split_once("<|message|>") {
                        Some((head, _)) if head.contains("to=functions.") => text += part,
                        Some((head, body)) if head.contains("analysis") => reply.reasoning += body,
                        Some((_, body)) => text += body.trim_end_matches("<|return|>"),
                        None => {}
                    }
                }
            }
        }
        (reply.text, reply.raw) = (text.trim().into(), Some(raw));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasoning_is_kept_apart_from_the_answer() {
        for (channels, text) in [
            (Channels::Gemma, "<|channel>thought\nHm.\n<channel|>Five."),
            (
                Channels::Harmony,
                "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Five.",
            ),
        ] {
            let mut reply = Reply { text: text.into(), ..Reply::default() };
            channels.parse_in_place(&mut reply);
            assert_eq!(
                (&*reply.reasoning, &*reply.text, reply.raw.as_deref()),
                ("Hm.", "Five.", Some(text))
            );
        }
    }
}

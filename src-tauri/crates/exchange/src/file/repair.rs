//! Finds where one JSON object ends, and mends what Python and JavaScript write but JSON forbids.
//! It checks no syntax: the parser does that.

#[derive(Default)]
pub struct Scanner {
    /// The object so far.
    pub text: Vec<u8>,
    depth: usize,
    state: State,
    /// The latest byte outside strings that was no space.
    last_sign: u8,
    has_surrogates: bool,
    /// Whether a brace at the start of a line begins the next record, whatever is open.
    is_one_per_line: bool,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Between,
    InString,
    AfterBackslash,
    AfterU,
    /// A number or a word like `true`, which began at this place in `text`.
    InWord(usize),
}

#[derive(PartialEq)]
pub enum Scanned {
    Unfinished,
    Whole,
    /// It cannot go on like this, as when one line of many is cut short.
    Broken,
    TooDeep,
}

impl Scanner {
    pub fn new(is_one_per_line: bool) -> Self {
        Self { is_one_per_line, ..Self::default() }
    }

    /// Returns how much of `chunk` it has taken.
    pub fn scan(&mut self, chunk: &[u8], deepest: usize) -> (usize, Scanned) {
        let mut at = 0;
        while let Some(&byte) = chunk.get(at) {
            match self.state {
                State::InString if !matches!(byte, b'"' | b'\\' | b'\n') => {
                    let rest = &chunk[at..];
                    let plain = memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
                    self.text.extend_from_slice(&rest[..plain]);
                    at += plain;
                    continue;
                }
                State::InString | State::AfterBackslash if byte == b'\n' => {
                    return (at, Scanned::Broken);
                }
                State::InString if byte == b'"' => self.state = State::Between,
                State::InString => self.state = State::AfterBackslash,
                State::AfterBackslash if byte == b'u' => self.state = State::AfterU,
                State::AfterBackslash => self.state = State::InString,
                State::AfterU => {
                    self.has_surrogates |= byte.eq_ignore_ascii_case(&b'd');
                    self.state = State::InString;
                    continue;
                }
                State::InWord(_) if is_in_word(byte) => {}
                State::InWord(start) => {
                    self.mend_word(start);
                    continue;
                }
                State::Between if byte.is_ascii_whitespace() => {}
                State::Between => {
                    let is_next_record = self.is_one_per_line && self.text.ends_with(b"\n");
                    let may_open =
                        self.depth == 0 || b":,[".contains(&self.last_sign) && !is_next_record;
                    match byte {
                        b'{' if !may_open => return (at, Scanned::Broken),
                        b'{' | b'[' if self.depth == deepest => return (at, Scanned::TooDeep),
                        b'{' | b'[' => self.depth += 1,
                        b'}' | b']' => self.depth -= 1,
                        b'"' => self.state = State::InString,
                        _ if is_in_word(byte) => self.state = State::InWord(self.text.len()),
                        _ => {}
                    }
                    self.last_sign = byte;
                }
            }
            self.text.push(byte);
            at += 1;
            if self.depth == 0 {
                self.mend_surrogates();
                return (at, Scanned::Whole);
            }
        }
        (at, Scanned::Unfinished)
    }

    /// `NaN` and `Infinity` become null. An integer too big for 64 bits becomes text, to keep its digits.
    fn mend_word(&mut self, start: usize) {
        self.state = State::Between;
        let word = std::str::from_utf8(&self.text[start..]).unwrap_or_default();
        if word.len() > 18
            && word.bytes().all(|byte| byte.is_ascii_digit())
            && word.parse::<u64>().is_err()
        {
            self.text.insert(start, b'"');
            self.text.push(b'"');
        } else if word.parse::<f64>().is_ok_and(|number| !number.is_finite()) {
            self.text.splice(start.., *b"null");
        }
    }

    /// JavaScript cuts long text in the middle of an emoji. The half that is left becomes U+FFFD.
    fn mend_surrogates(&mut self) {
        let mut at = 0;
        while self.has_surrogates
            && let Some(found) = self.text.get(at..).and_then(|rest| memchr::memchr(b'\\', rest))
        {
            at += found;
            at += match (self.escaped_unit(at), self.escaped_unit(at + 6)) {
                (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => 12,
                (Some(0xd800..0xe000), _) => {
                    self.text[at + 2..at + 6].copy_from_slice(b"fffd");
                    6
                }
                _ => 2,
            };
        }
    }

    fn escaped_unit(&self, at: usize) -> Option<u16> {
        let digits = self.text.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(std::str::from_utf8(digits).ok()?, 16).ok()
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+-.".contains(&byte)
}

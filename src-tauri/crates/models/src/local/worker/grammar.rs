//! Holds a reply to a JSON schema, by ruling out every token that would break it.

use std::sync::Arc;

use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::token::LlamaToken;
use llguidance::api::TopLevelGrammar;
use llguidance::toktrie::{TokEnv, TokRxInfo, TokTrie, TokenId, TokenizerEnv};
use llguidance::{JsonCompileOptions, Matcher, ParserFactory};
use serde_json::Value;

use crate::local::Fallible;

/// Compiles schemas for one model's vocabulary.
pub struct Grammars(ParserFactory);

impl Grammars {
    pub fn new(model: Arc<LlamaModel>) -> Fallible<Self> {
        let vocabulary: TokEnv = Arc::new(Vocabulary::of(model));
        let mut factory = ParserFactory::new_simple(&vocabulary)?;
        factory.quiet();
        Ok(Self(factory))
    }

    pub fn matcher(&self, schema: &Value) -> Fallible<Matcher> {
        let mut schema =
            Value::Object(schema.as_object().ok_or("a schema must be an object")?.clone());
        // With the spacing fixed, all punctuation and field names are forced,
        // and forced tokens are read in a batch instead of written one by one.
        let spacing = JsonCompileOptions {
            item_separator: ", ".into(),
            key_separator: ": ".into(),
            whitespace_flexible: false,
            // A user's or an MCP server's schema may have rules that no grammar can hold. The host checks those afterwards.
            lenient: true,
            ..JsonCompileOptions::default()
        };
        spacing.apply_to(&mut schema);
        let parser = self.0.create_parser(TopLevelGrammar::from_json_schema(schema))?;
        Ok(Matcher::new(Ok(parser)))
    }
}

/// Shows llama.cpp's tokenizer to llguidance.
struct Vocabulary {
    model: Arc<LlamaModel>,
    trie: TokTrie,
}

impl Vocabulary {
    fn of(model: Arc<LlamaModel>) -> Self {
        let vocab = model.vocab();
        let bytes = |token: LlamaToken| {
            let marker: &[u8] =
                if vocab.is_control(token) { &[TokTrie::SPECIAL_TOKEN_MARKER] } else { &[] };
            [marker, &vocab.token_to_piece(token, true, None)].concat()
        };
        let words: Vec<Vec<u8>> = vocab.tokens().map(bytes).collect();
        let trie = TokTrie::from(&TokRxInfo::new(words.len() as u32, vocab.eos().0 as u32), &words);
        Self { model, trie }
    }
}

impl TokenizerEnv for Vocabulary {
    fn tok_trie(&self) -> &TokTrie {
        &self.trie
    }

    fn tokenize_bytes(&self, bytes: &[u8]) -> Vec<TokenId> {
        // llama.cpp's tokenizer needs whole characters; the trie takes care of stray bytes.
        self.trie.tokenize_with_greedy_fallback(bytes, |text| {
            let tokens = self.model.vocab().tokenize(text.as_bytes(), false, false);
            let tokens: Vec<TokenId> = tokens.into_iter().map(|token| token.0 as TokenId).collect();
            // Some tokenizers put a space before a text, which is wrong in the middle of a reply.
            let is_exact = self.trie.decode_raw(&tokens) == text.as_bytes();
            if is_exact { tokens } else { self.trie.greedy_tokenize(text.as_bytes()) }
        })
    }
}

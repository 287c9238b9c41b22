//! Copies a model's dimensions, vocabulary and chat template into a GGUF header.

use std::collections::HashMap;

use serde::Deserialize;

use super::{Fallible, Sources};
use crate::local::ggml::Header;
use crate::local::ggml::Setting::{Codes, Count, Flag, Number, Text, Texts};

const NORMAL_TOKEN: i32 = 1;
const CONTROL_TOKEN: i32 = 3;
/// Such as `<think>`: one token, but part of the text.
const TAG_TOKEN: i32 = 4;

#[derive(Deserialize)]
pub struct Config {
    pub num_hidden_layers: u32,
    pub num_attention_heads: u32,
    pub hidden_size: u32,
    model_type: String,
    num_key_value_heads: u32,
    intermediate_size: u32,
    max_position_embeddings: u32,
    vocab_size: u32,
    rms_norm_eps: f32,
    rope_theta: f32,
    bos_token_id: u32,
    eos_token_id: u32,
}

#[derive(Deserialize)]
struct Tokenizer {
    added_tokens: Vec<AddedToken>,
    model: BytePairs,
}

#[derive(Deserialize)]
struct AddedToken {
    id: usize,
    content: String,
    special: bool,
}

#[derive(Deserialize)]
struct BytePairs {
    vocab: HashMap<String, usize>,
    merges: Vec<Merge>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Joined(String),
    Pair(String, String),
}

impl Merge {
    fn joined(self) -> String {
        match self {
            Self::Joined(both) => both,
            Self::Pair(first, second) => format!("{first} {second}"),
        }
    }
}

#[derive(Deserialize)]
struct TokenizerConfig {
    chat_template: String,
}

pub fn describe(sources: &Sources, header: &mut Header) -> Fallible<Config> {
    let config: Config = serde_json::from_str(&sources.text_of("config.json")?)?;
    let tokenizer: Tokenizer = serde_json::from_str(&sources.text_of("tokenizer.json")?)?;
    let (architecture, word_splitter, chat_template) = if config.model_type == "smollm3" {
        ("smollm3", "smaug-bpe", sources.text_of("chat_template.jinja")?)
    } else {
        let more: TokenizerConfig =
            serde_json::from_str(&sources.text_of("tokenizer_config.json")?)?;
        ("llama", "smollm", more.chat_template)
    };

    let mut tokens = vec![String::new(); config.vocab_size as usize];
    let mut token_types = vec![NORMAL_TOKEN; tokens.len()];
    let outside = "a token lies outside the vocabulary";
    for (token, id) in tokenizer.model.vocab {
        *tokens.get_mut(id).ok_or(outside)? = token;
    }
    for AddedToken { id, content, special } in tokenizer.added_tokens {
        *tokens.get_mut(id).ok_or(outside)? = content;
        token_types[id] = if special { CONTROL_TOKEN } else { TAG_TOKEN };
    }
    let merges = Vec::from_iter(tokenizer.model.merges.into_iter().map(Merge::joined));

    let dimensions = [
        ("vocab_size", Count(config.vocab_size)),
        ("context_length", Count(config.max_position_embeddings)),
        ("block_count", Count(config.num_hidden_layers)),
        ("embedding_length", Count(config.hidden_size)),
        ("feed_forward_length", Count(config.intermediate_size)),
        ("attention.head_count", Count(config.num_attention_heads)),
        ("attention.head_count_kv", Count(config.num_key_value_heads)),
        ("attention.layer_norm_rms_epsilon", Number(config.rms_norm_eps)),
        ("rope.freq_base", Number(config.rope_theta)),
    ];
    for (key, setting) in dimensions {
        header.set(&format!("{architecture}.{key}"), setting)?;
    }
    let settings = [
        ("general.architecture", Text(architecture)),
        ("general.quantization_version", Count(2)),
        ("tokenizer.ggml.model", Text("gpt2")),
        ("tokenizer.ggml.pre", Text(word_splitter)),
        ("tokenizer.ggml.tokens", Texts(&tokens)),
        ("tokenizer.ggml.token_type", Codes(&token_types)),
        ("tokenizer.ggml.merges", Texts(&merges)),
        ("tokenizer.ggml.bos_token_id", Count(config.bos_token_id)),
        ("tokenizer.ggml.eos_token_id", Count(config.eos_token_id)),
        ("tokenizer.ggml.add_bos_token", Flag(false)),
        ("tokenizer.chat_template", Text(&chat_template)),
    ];
    for (key, setting) in settings {
        header.set(key, setting)?;
    }
    Ok(config)
}

//! Copies a model's dimensions, vocabulary and chat template into a GGUF header.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Fallible, Sources};
use crate::local::ggml::Header;
use crate::local::ggml::Setting::{Codes, Count, Flag, Number, Text, Texts};

const NORMAL_TOKEN: i32 = 1;
const CONTROL_TOKEN: i32 = 3;

#[derive(Deserialize)]
pub struct Config {
    pub num_hidden_layers: u32,
    pub num_attention_heads: u32,
    pub hidden_size: u32,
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
    special: bool,
}

#[derive(Deserialize)]
struct BytePairs {
    vocab: HashMap<String, usize>,
    merges: Vec<String>,
}

#[derive(Deserialize)]
struct TokenizerConfig {
    chat_template: String,
}

pub fn describe(sources: &Sources, header: &mut Header) -> Fallible<Config> {
    let config: Config = read_json(&sources.config)?;
    let tokenizer: Tokenizer = read_json(&sources.tokenizer)?;
    let TokenizerConfig { chat_template } = read_json(&sources.tokenizer_config)?;

    let mut tokens = vec![String::new(); config.vocab_size as usize];
    let mut token_types = vec![NORMAL_TOKEN; tokens.len()];
    let outside = "a token lies outside the vocabulary";
    for (token, id) in tokenizer.model.vocab {
        *tokens.get_mut(id).ok_or(outside)? = token;
    }
    for added in tokenizer.added_tokens.iter().filter(|added| added.special) {
        *token_types.get_mut(added.id).ok_or(outside)? = CONTROL_TOKEN;
    }

    let settings = [
        ("general.architecture", Text("llama")),
        ("general.quantization_version", Count(2)),
        ("llama.vocab_size", Count(config.vocab_size)),
        ("llama.context_length", Count(config.max_position_embeddings)),
        ("llama.block_count", Count(config.num_hidden_layers)),
        ("llama.embedding_length", Count(config.hidden_size)),
        ("llama.feed_forward_length", Count(config.intermediate_size)),
        ("llama.attention.head_count", Count(config.num_attention_heads)),
        ("llama.attention.head_count_kv", Count(config.num_key_value_heads)),
        ("llama.attention.layer_norm_rms_epsilon", Number(config.rms_norm_eps)),
        ("llama.rope.freq_base", Number(config.rope_theta)),
        ("tokenizer.ggml.model", Text("gpt2")),
        ("tokenizer.ggml.pre", Text("smollm")),
        ("tokenizer.ggml.tokens", Texts(&tokens)),
        ("tokenizer.ggml.token_type", Codes(&token_types)),
        ("tokenizer.ggml.merges", Texts(&tokenizer.model.merges)),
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

fn read_json<T: DeserializeOwned>(path: &Path) -> Fallible<T> {
    Ok(serde_json::from_slice(&std::fs::read(path)?)?)
}

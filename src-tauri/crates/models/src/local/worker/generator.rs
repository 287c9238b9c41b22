//! Reads a prompt and writes a reply, token by token.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Instant;

use llama_cpp_2::context::params::LlamaContextParams;
use llama_cpp_2::llama_backend::LlamaBackend;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::token::LlamaToken;
use llama_cpp_sys_2::LLAMA_FLASH_ATTN_TYPE_AUTO;
use passlight_trace::{Problem, Result, Timing, Usage};

use super::grammar::Grammars;
use super::memory::{Memory, SLOTS};
use super::messages::{Job, News};
use super::odds::{forced_token, picked_token, prompt_token};
use super::picker::Picker;
use super::prefixes::Prefixes;
use crate::Activity;
use crate::local::{Fallible, machine};

/// Fails once the job has been cancelled.
pub type Tell<'a> = &'a dyn Fn(News) -> Fallible<()>;

pub struct Generator<'model> {
    model: &'model LlamaModel,
    memory: Memory<'model>,
    grammars: Grammars,
}

impl<'model> Generator<'model> {
    pub fn new(
        backend: &LlamaBackend,
        model: &'model Arc<LlamaModel>,
        context_tokens: u32,
        prefixes: Option<Prefixes>,
    ) -> Fallible<Self> {
        // On a CPU a batch is smaller, because a cancel has to wait for it.
        let batch = if backend.supports_gpu_offload() { 512 } else { 128 };
        let params = LlamaContextParams::default()
            .with_n_ctx(NonZeroU32::new(context_tokens.min(model.n_ctx_train())))
            .with_n_batch(batch)
            .with_n_ubatch(batch)
            .with_n_seq_max(SLOTS)
            .with_kv_unified(true)
            .with_flash_attention_policy(LLAMA_FLASH_ATTN_TYPE_AUTO)
            .with_n_threads(machine::model_threads())
            .with_n_threads_batch(machine::model_threads());
        let memory = Memory::new(model.new_context(backend, params)?, prefixes);
        Ok(Self { model, memory, grammars: Grammars::new(model.clone())? })
    }

    /// Returns the news that ends the job.
    pub fn answer(&mut self, job: &Job, tell: Tell) -> Fallible<News> {
        let vocab = self.model.vocab();
        let tokenize = |piece: &String| vocab.tokenize(piece.as_bytes(), false, true);
        let pieces: Vec<Vec<LlamaToken>> = job.prompt.iter().map(tokenize).collect();
        let describe =
            |piece: &Vec<_>| piece.iter().map(|&token| prompt_token(self.model, token)).collect();
        tell(News::Prompt(pieces.iter().map(describe).collect()))?;
        let prompt = pieces.concat();
        self.check_room(prompt.len())?;

        let known = self.memory.recall(&prompt)?;
        let (mut done, began_to_read) = (known, Instant::now());
        for batch in prompt[known..].chunks(self.memory.batch_size()) {
            tell(News::Activity(Activity::Reading {
                done: done as u32,
                total: prompt.len() as u32,
            }))?;
            done += batch.len();
            self.memory.read(batch, done == prompt.len())?;
        }
        let reading_ms = milliseconds_since(began_to_read);
        self.memory.keep_if_new(pieces.iter().take(job.briefing_pieces).map(Vec::len).sum());

        tell(News::Activity(Activity::Writing))?;
        let began_to_write = Instant::now();
        let (written, cut_off) = self.write(job, prompt.len(), tell)?;
        let usage = Usage {
            input_tokens: Some(prompt.len() as u64),
            cached_tokens: Some(known as u64),
            output_tokens: Some(written as u64),
        };
        let timing = Timing { reading_ms, writing_ms: milliseconds_since(began_to_write) };
        Ok(News::Done { usage, cut_off, timing })
    }

    /// The whole of text generation: pick a token, read it back in, and repeat.
    /// Returns how many tokens it wrote, and whether the limit cut it off.
    fn write(&mut self, job: &Job, prompt_length: usize, tell: Tell) -> Fallible<(usize, bool)> {
        let vocab = self.model.vocab();
        let grammar =
            job.schema.as_ref().map(|schema| self.grammars.matcher(schema)).transpose()?;
        let mut picker = Picker::new(job.temperature, job.seed, grammar);
        let mut text = GrowingText::default();
        let mut written = 0;
        loop {
            let (pick, forced) = (picker.choose(self.memory.scores())?, picker.take_forced());
            let mut described = vec![picked_token(self.model, &pick, self.memory.scores())];
            described.extend(forced.iter().map(|&token| forced_token(self.model, token)));
            let tokens = [vec![pick.token], forced].concat();
            written += tokens.len();
            let shown = tokens.iter().filter(|&&token| !vocab.is_eog(token));
            let bytes = shown
                .flat_map(|&token| vocab.token_to_piece(token, job.shows_control_tokens, None));
            tell(News::Text(text.extend(bytes), described))?;
            if vocab.is_eog(pick.token) || picker.is_complete() {
                return Ok((written, false));
            }
            if written >= job.longest_reply {
                return Ok((written, true));
            }
            self.check_room(prompt_length + written)?;
            for batch in tokens.chunks(self.memory.batch_size()) {
                self.memory.read(batch, true)?;
            }
        }
    }

    fn check_room(&self, tokens: usize) -> Result<()> {
        let capacity = self.memory.capacity();
        if tokens < capacity {
            return Ok(());
        }
        Err(Problem::new(
            format!(
                "The context is full: this call needs over {tokens} tokens, and the model holds {capacity}."
            ),
            "Shorten the prompt, lower the pass limit, or choose a model with a larger context.",
        ))
    }
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_micros() as f64 / 1000.0
}

/// Bytes that arrive token by token. One character can take several tokens.
#[derive(Default)]
struct GrowingText {
    bytes: Vec<u8>,
    reported: usize,
}

impl GrowingText {
    /// Returns the characters that these bytes complete.
    fn extend(&mut self, more: impl Iterator<Item = u8>) -> String {
        self.bytes.extend(more);
        let fresh = &self.bytes[self.reported..];
        let unfinished = fresh.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        let complete = &fresh[..fresh.len() - unfinished];
        self.reported += complete.len();
        String::from_utf8_lossy(complete).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_is_reported_once_it_is_whole() {
        let mut text = GrowingText::default();
        let pieces: Vec<_> = "a€b".bytes().map(|byte| text.extend([byte].into_iter())).collect();
        assert_eq!(pieces, ["a", "", "", "€", "b"]);
    }
}

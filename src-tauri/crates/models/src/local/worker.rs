//! The thread that owns a local model and answers one request at a time.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::{Arc, LazyLock, mpsc};

use llama_cpp_2::context::params::LlamaContextParams;
use llama_cpp_2::llama_backend::LlamaBackend;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::model::params::LlamaModelParams;
use llama_cpp_2::token::LlamaToken;
use passlight_trace::{Problem, Reply, Result, Usage};
use serde_json::Value;
use tokio::sync::{mpsc::UnboundedSender, oneshot};
use tokio_util::sync::CancellationToken;

use super::grammar::Grammars;
use super::memory::{BATCH_TOKENS, Memory, SLOTS};
use super::picker::Picker;
use super::template::ChatTemplate;
use super::{Fallible, cpu};
use crate::{Activity, Progress};

/// Each token of context costs the starter model 0.2 MB of memory.
const CONTEXT_TOKENS: u32 = 4096;
/// A small model that loses its way would otherwise write until the context is full.
const LONGEST_REPLY: usize = 512;

static BACKEND: LazyLock<Result<LlamaBackend, String>> = LazyLock::new(|| {
    let mut backend = LlamaBackend::init().map_err(|error| error.to_string())?;
    backend.void_logs();
    Ok(backend)
});

pub struct Job {
    pub prompt: Vec<String>,
    pub schema: Option<Value>,
    pub temperature: f32,
    pub seed: Option<u32>,
    pub progress: UnboundedSender<Progress>,
    pub reply: oneshot::Sender<Fallible<Reply>>,
}

impl Job {
    /// Fails once nobody listens, which is how a cancel arrives.
    fn report(&self, progress: Progress) -> Fallible<()> {
        self.progress.send(progress).map_err(|_| "the call was cancelled".into())
    }
}

/// Loads the model, tells `loaded`, then works through `jobs` until their sender is gone.
pub fn serve(
    path: &Path,
    stop: CancellationToken,
    loaded: oneshot::Sender<Fallible<ChatTemplate>>,
    jobs: mpsc::Receiver<Job>,
) {
    let model = match load(path, stop) {
        Ok(model) => model,
        Err(error) => return drop(loaded.send(Err(error))),
    };
    let mut worker = match Worker::new(&model) {
        Ok(worker) => worker,
        Err(error) => return drop(loaded.send(Err(error))),
    };
    loaded.send(chat_template(&model)).ok();
    for job in jobs {
        let reply = worker.answer(&job);
        job.reply.send(reply).ok();
    }
}

fn backend() -> Fallible<&'static LlamaBackend> {
    Ok(BACKEND.as_ref().map_err(String::as_str)?)
}

fn load(path: &Path, stop: CancellationToken) -> Fallible<Arc<LlamaModel>> {
    // llama.cpp rearranges the weights for speed, so a mapped file would count twice in memory.
    let params = LlamaModelParams::default()
        .with_use_mmap(false)
        .with_progress_callback(move |_| !stop.is_cancelled());
    Ok(Arc::new(LlamaModel::load_from_file(backend()?, path, &params)?))
}

fn chat_template(model: &LlamaModel) -> Fallible<ChatTemplate> {
    let vocab = model.vocab();
    let word =
        |token| String::from_utf8_lossy(&vocab.token_to_piece(token, true, None)).into_owned();
    let control_words = vocab.tokens().filter(|&token| vocab.is_control(token)).map(word).collect();
    Ok(ChatTemplate::new(
        model.chat_template(None)?.to_string()?,
        control_words,
        word(vocab.eos()),
    )?)
}

struct Worker<'model> {
    model: &'model LlamaModel,
    memory: Memory<'model>,
    grammars: Grammars,
}

impl<'model> Worker<'model> {
    fn new(model: &'model Arc<LlamaModel>) -> Fallible<Self> {
        let params = LlamaContextParams::default()
            .with_n_ctx(NonZeroU32::new(CONTEXT_TOKENS))
            .with_n_batch(BATCH_TOKENS as u32)
            .with_n_ubatch(BATCH_TOKENS as u32)
            .with_n_seq_max(SLOTS)
            .with_kv_unified(true)
            // On a CPU, with batches this small, plain attention is the faster kind.
            .with_flash_attention_policy(llama_cpp_sys_2::LLAMA_FLASH_ATTN_TYPE_DISABLED)
            .with_n_threads(cpu::model_threads())
            .with_n_threads_batch(cpu::model_threads());
        let memory = Memory::new(model.new_context(backend()?, params)?);
        Ok(Self { model, memory, grammars: Grammars::new(model.clone())? })
    }

    fn answer(&mut self, job: &Job) -> Fallible<Reply> {
        let vocab = self.model.vocab();
        let tokenize = |piece: &String| vocab.tokenize(piece.as_bytes(), false, true);
        let prompt: Vec<LlamaToken> = job.prompt.iter().flat_map(tokenize).collect();
        self.check_room(prompt.len())?;
        let grammar =
            job.schema.as_ref().map(|schema| self.grammars.matcher(schema)).transpose()?;
        let picker = Picker::new(job.temperature, job.seed, grammar);

        let known = self.memory.recall(&prompt)?;
        let mut done = known;
        for batch in prompt[known..].chunks(BATCH_TOKENS) {
            let reading = Activity::Reading { done: done as u32, total: prompt.len() as u32 };
            job.report(Progress::Activity(reading))?;
            done += batch.len();
            self.memory.read(batch, done == prompt.len())?;
        }

        job.report(Progress::Activity(Activity::Writing))?;
        let mut reply = self.write(job, picker, prompt.len())?;
        reply.usage.input_tokens = Some(prompt.len() as u64);
        reply.usage.cached_tokens = Some(known as u64);
        Ok(reply)
    }

    /// The whole of text generation: pick a token, read it back in, and repeat.
    fn write(&mut self, job: &Job, mut picker: Picker, prompt_length: usize) -> Fallible<Reply> {
        let vocab = self.model.vocab();
        let mut text = GrowingText::default();
        let mut written = 0;
        let cut_off = loop {
            let chosen = picker.choose(self.memory.scores())?;
            let tokens = [vec![chosen], picker.take_forced()].concat();
            written += tokens.len();
            let bytes = tokens.iter().flat_map(|&token| vocab.token_to_piece(token, false, None));
            job.report(Progress::Text(text.extend(bytes)))?;
            if vocab.is_eog(chosen) || picker.is_complete() {
                break false;
            }
            if written >= LONGEST_REPLY {
                break true;
            }
            self.check_room(prompt_length + written)?;
            for batch in tokens.chunks(BATCH_TOKENS) {
                self.memory.read(batch, true)?;
            }
        };
        let usage = Usage { output_tokens: Some(written as u64), ..Usage::default() };
        Ok(Reply { text: text.whole(), cut_off, usage, ..Reply::default() })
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

    fn whole(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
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

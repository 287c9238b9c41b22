//! Keeps the prompts that the model has read, so that a shared beginning is read only once.
//!
//! Reading the prompt is most of a small model's work, and every pass repeats the
//! last. Lanes take turns, so each conversation gets a slot of llama.cpp's cache.

use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::llama_batch::LlamaBatch;
use llama_cpp_2::token::LlamaToken;

use super::prefixes::Prefixes;
use crate::local::Fallible;

pub const SLOTS: u32 = 8;

struct Slot {
    id: i32,
    tokens: Vec<LlamaToken>,
}

impl Slot {
    fn shared_with(&self, prompt: &[LlamaToken]) -> usize {
        self.tokens.iter().zip(prompt).take_while(|(a, b)| a == b).count()
    }
}

pub struct Memory<'model> {
    context: LlamaContext<'model>,
    /// The conversation that is being worked on.
    current: Slot,
    /// The others, longest unused first.
    resting: Vec<Slot>,
    /// What earlier processes have read.
    on_disk: Option<Prefixes>,
}

impl<'model> Memory<'model> {
    pub fn new(context: LlamaContext<'model>, on_disk: Option<Prefixes>) -> Self {
        let empty = |id: u32| Slot { id: id as i32, tokens: Vec::new() };
        Self { context, current: empty(0), resting: (1..SLOTS).map(empty).collect(), on_disk }
    }

    /// How many tokens a prompt and its reply may have together.
    pub fn capacity(&self) -> usize {
        self.context.n_ctx() as usize
    }

    /// The most tokens that `read` takes at once.
    pub fn batch_size(&self) -> usize {
        self.context.n_batch() as usize
    }

    /// Switches to the longest known beginning of `prompt`, and returns its length.
    pub fn recall(&mut self, prompt: &[LlamaToken]) -> Fallible<usize> {
        // The last token is always evaluated anew: its scores for the next one are not kept.
        let prompt = &prompt[..prompt.len().saturating_sub(1)];
        self.load_closest(prompt)?;
        let shared = |slot: &Slot| slot.shared_with(prompt);
        let best = (0..self.resting.len()).max_by_key(|&index| shared(&self.resting[index]));
        if let Some(best) = best.filter(|&best| shared(&self.resting[best]) > shared(&self.current))
        {
            self.switch_to(best);
        }

        let mut known = shared(&self.current);
        if known * 2 < self.current.tokens.len() {
            // This is mostly another conversation. Leave it be, and branch off into the oldest slot.
            let original = self.current.id;
            self.switch_to(0);
            self.forget_current()?;
            self.context.kv_cache_seq_cp(original, self.current.id, None, Some(known as u32))?;
        }
        if self.context.kv_cache_seq_rm(self.current.id, Some(known as u32), None).is_err() {
            // A recurrent model cannot forget only the end of what it has read.
            self.forget_current()?;
            known = 0;
        }
        self.current.tokens = prompt[..known].to_vec();
        Ok(known)
    }

    /// Saves the prompt that has just been read, unless its first `briefing` tokens are on disk already.
    pub fn keep_if_new(&self, briefing: usize) {
        let (Some(on_disk), Slot { id, tokens }) = (&self.on_disk, &self.current) else { return };
        if on_disk.closest_to(tokens).map_or(0, |prefix| prefix.shared) < briefing {
            on_disk.add(tokens, |file| {
                Ok(self.context.state_seq_save_file(file, *id, tokens).map(drop)?)
            });
        }
    }

    /// Evaluates one more batch of tokens.
    pub fn read(&mut self, tokens: &[LlamaToken], wants_scores: bool) -> Fallible<()> {
        self.make_room(tokens.len())?;
        let mut batch = LlamaBatch::new(tokens.len(), 1);
        for (index, &token) in tokens.iter().enumerate() {
            let position = (self.current.tokens.len() + index) as i32;
            let is_last = index + 1 == tokens.len();
            batch.add(token, position, &[self.current.id], wants_scores && is_last)?;
        }
        self.context.decode(&mut batch)?;
        self.current.tokens.extend(tokens);
        Ok(())
    }

    /// How much the model likes each token of its vocabulary as the next one.
    pub fn scores(&self) -> &[f32] {
        self.context.get_logits()
    }

    /// Loads a prefix into the oldest slot, if it has more of `prompt` than any slot has.
    fn load_closest(&mut self, prompt: &[LlamaToken]) -> Fallible<()> {
        let slots = self.resting.iter().chain([&self.current]);
        let in_memory = slots.map(|slot| slot.shared_with(prompt)).max().unwrap_or(0);
        let closest = self.on_disk.as_ref().and_then(|on_disk| on_disk.closest_to(prompt));
        let Some(prefix) = closest.filter(|prefix| prefix.shared > in_memory) else {
            return Ok(());
        };
        self.switch_to(0);
        self.forget_current()?;
        self.make_room(prefix.length)?;
        match self.context.state_seq_load_file(&prefix.state, self.current.id, prefix.length) {
            Ok((tokens, _)) => {
                self.current.tokens = tokens;
                prefix.mark_as_used();
            }
            Err(_) => {
                self.forget_current()?;
                prefix.discard();
            }
        }
        Ok(())
    }

    fn forget_current(&mut self) -> Fallible<()> {
        self.current.tokens.clear();
        Ok(self.context.kv_cache_seq_rm(self.current.id, None, None)?)
    }

    fn switch_to(&mut self, index: usize) {
        let woken = self.resting.remove(index);
        self.resting.push(std::mem::replace(&mut self.current, woken));
    }

    /// Forgets the oldest conversations until `more` tokens fit.
    fn make_room(&mut self, more: usize) -> Fallible<()> {
        let capacity = self.capacity();
        let resting: usize = self.resting.iter().map(|slot| slot.tokens.len()).sum();
        let mut needed = resting + self.current.tokens.len() + more;
        for slot in &mut self.resting {
            if needed > capacity {
                self.context.kv_cache_seq_rm(slot.id, None, None)?;
                needed -= std::mem::take(&mut slot.tokens).len();
            }
        }
        Ok(())
    }
}

//! Gives each tensor llama.cpp's name, row order and a smaller number format.

use std::borrow::Cow;

use safetensors::{Dtype, SafeTensors};

use super::Fallible;
use super::settings::Config;
use crate::local::ggml::Format;
use crate::local::machine;

/// The tensors of one layer: the hub's name, then llama.cpp's.
const LAYER: [(&str, &str); 9] = [
    ("input_layernorm", "attn_norm"),
    ("self_attn.q_proj", "attn_q"),
    ("self_attn.k_proj", "attn_k"),
    ("self_attn.v_proj", "attn_v"),
    ("self_attn.o_proj", "attn_output"),
    ("post_attention_layernorm", "ffn_norm"),
    ("mlp.gate_proj", "ffn_gate"),
    ("mlp.up_proj", "ffn_up"),
    ("mlp.down_proj", "ffn_down"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Precision {
    /// llama.cpp's Q8_0.
    EightBit,
    /// llama.cpp's Q4_K_M: four bits, and six where rounding hurts most.
    FourBit,
}

pub struct Tensor<'a> {
    pub name: String,
    pub format: Format,
    pub columns: usize,
    /// Rows of bfloat16 numbers.
    pub data: &'a [u8],
    /// For the query and key weights: how many rows belong to one attention head.
    rows_per_head: Option<usize>,
}

pub fn plan<'a>(
    weights: &[SafeTensors<'a>],
    config: &Config,
    precision: Precision,
) -> Fallible<Vec<Tensor<'a>>> {
    let tensor = |source: &str, name: &str, is_delicate: bool| -> Fallible<Tensor<'a>> {
        let found =
            weights.iter().find_map(|file| file.tensor(&format!("model.{source}.weight")).ok());
        let view = found.ok_or(format!("{source} is missing"))?;
        let columns = view.shape().last().copied().unwrap_or_default();
        let format = match precision {
            _ if view.shape().len() == 1 => Format::Float,
            Precision::EightBit => Format::EightBit,
            Precision::FourBit if is_delicate => Format::SixBit,
            Precision::FourBit => Format::FourBit,
        };
        if view.dtype() != Dtype::BF16 || !format.fits(columns) {
            return Err(format!("{source} has an unexpected type or shape").into());
        }
        let is_rotated = name.ends_with("attn_q") || name.ends_with("attn_k");
        let rows_per_head =
            is_rotated.then(|| (config.hidden_size / config.num_attention_heads) as usize);
        let (name, data) = (format!("{name}.weight"), view.data());
        Ok(Tensor { name, format, columns, data, rows_per_head })
    };

    // The embeddings serve as the output weights too.
    let mut tensors =
        vec![tensor("embed_tokens", "token_embd", true)?, tensor("norm", "output_norm", false)?];
    for layer in 0..config.num_hidden_layers {
        for (source, name) in LAYER {
            let is_delicate = matches!(name, "attn_v" | "ffn_down")
                && gets_more_bits(layer, config.num_hidden_layers);
            let (source, name) =
                (format!("layers.{layer}.{source}"), format!("blk.{layer}.{name}"));
            tensors.push(tensor(&source, &name, is_delicate)?);
        }
    }
    Ok(tensors)
}

/// The first and last eighth of the layers, and every third one between.
fn gets_more_bits(layer: u32, layers: u32) -> bool {
    let middle = layers / 8..layers * 7 / 8;
    !middle.contains(&layer) || (layer - middle.start) % 3 == 2
}

impl Tensor<'_> {
    pub fn rows(&self) -> usize {
        self.data.len() / self.row_bytes()
    }

    /// The tensor's data as the file holds it. Each thread packs a share of the rows.
    pub fn pack(&self) -> Vec<u8> {
        let data = match self.rows_per_head {
            Some(rows) => Cow::Owned(interleave_halves(self.data, self.row_bytes(), rows)),
            None => Cow::Borrowed(self.data),
        };
        let share = self.rows().div_ceil(machine::all_threads()) * self.row_bytes();
        let mut parts = vec![Vec::new(); data.len().div_ceil(share)];
        std::thread::scope(|scope| {
            for (rows, part) in data.chunks(share).zip(&mut parts) {
                scope.spawn(|| *part = self.format.pack(rows, self.columns));
            }
        });
        parts.concat()
    }

    fn row_bytes(&self) -> usize {
        self.columns * size_of::<u16>()
    }
}

/// Position is encoded by rotating pairs of rows. The hub pairs a head's first half
/// with its second; llama.cpp pairs neighbours.
fn interleave_halves(data: &[u8], row_bytes: usize, rows_per_head: usize) -> Vec<u8> {
    let mut interleaved = Vec::with_capacity(data.len());
    for head in data.chunks(row_bytes * rows_per_head) {
        let (first, second) = head.split_at(head.len() / 2);
        for (row, partner) in first.chunks(row_bytes).zip(second.chunks(row_bytes)) {
            interleaved.extend_from_slice(row);
            interleaved.extend_from_slice(partner);
        }
    }
    interleaved
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_interleaved_within_each_head() {
        assert_eq!(interleave_halves(b"AaBbCcDdEeFfGgHh", 2, 4), b"AaCcBbDdEeGgFfHh");
    }
}

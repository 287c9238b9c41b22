//! Converts a SmolLM model from the hub's safetensors to the GGUF file that llama.cpp reads.

mod settings;
mod tensors;

use std::fs::{File, remove_file};
use std::io::Write;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use memmap2::Mmap;
use passlight_trace::{OrProblem, Result};
use safetensors::SafeTensors;

pub use self::tensors::Precision;
use super::Fallible;
use super::ggml::{ALIGNMENT, Header};

/// The files of the model's repository.
pub struct Sources(pub Vec<PathBuf>);

impl Sources {
    fn ending_in(&self, end: &str) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().filter(move |path| path.to_string_lossy().ends_with(end))
    }

    fn text_of(&self, name: &str) -> Fallible<String> {
        let path = self.0.iter().find(|path| path.ends_with(name));
        Ok(std::fs::read_to_string(path.ok_or(format!("{name} is missing"))?)?)
    }
}

/// `go_on` hears how many bytes of the weights are done, and returns false to cancel.
pub fn convert(
    sources: &Sources,
    precision: Precision,
    output: &Path,
    go_on: impl Fn(u64) -> bool,
) -> Result<()> {
    write(sources, precision, output, go_on).inspect_err(|_| _ = remove_file(output)).or_problem(
        format!("The model cannot be converted to {}", output.display()),
        "Check that the disk has room, then try again. The download is kept.",
    )
}

fn write(
    sources: &Sources,
    precision: Precision,
    output: &Path,
    go_on: impl Fn(u64) -> bool,
) -> Fallible<()> {
    let mut header = Header::new();
    let config = settings::describe(sources, &mut header)?;

    // SAFETY: nothing writes to a finished download, and the installer's lock keeps it in place.
    let map = |path| unsafe { Mmap::map(&File::open(path)?) };
    let files: Vec<Mmap> = sources.ending_in(".safetensors").map(map).try_collect()?;
    let weights: Vec<_> = files.iter().map(|file| SafeTensors::deserialize(file)).try_collect()?;
    let tensors = tensors::plan(&weights, &config, precision)?;
    for tensor in &tensors {
        header.add_tensor(&tensor.name, tensor.format, tensor.rows(), tensor.columns)?;
    }

    let mut file = File::create(output)?;
    file.write_all(&header.to_bytes())?;
    let mut done = 0;
    for tensor in &tensors {
        let mut packed = tensor.pack();
        packed.resize(packed.len().next_multiple_of(ALIGNMENT), 0);
        file.write_all(&packed)?;
        done += tensor.data.len() as u64;
        if !go_on(done) {
            return Err("it was cancelled".into());
        }
    }
    Ok(file.sync_all()?)
}
